//! What a file is taken for, and what it then says.

use std::borrow::Cow;
use std::collections::{BTreeMap, HashSet};

use serde::{Deserialize, Serialize};
use strum::Display;

use super::actions::{self, ListColumn, RowsAre};
use super::cast::{self, Glossary, Roster};
use super::findings::{Findings, Question, Remarks};
use super::listing::Listing;
use super::problem::{Problem, excerpt, quoted};
use super::table::Grid;
use super::{TimeLimit, Upload, Vocabulary, grapevine, house_rules, orders, outcomes, rumours};
use crate::rules::desk::Written;
use crate::rules::model::{CityId, Game, ListRow, System, fold};
use crate::rules::rulebook::Setting;
use crate::rules::story::Rumour;

/// The heading that a storyteller gives a column to have it passed over.
const LEFT_OUT: &str = "Leave it out";
/// Added to such a heading, so that it means nothing.
pub(super) const LEFT_OUT_MARK: &str = " (left out)";

/// What a table can be.
#[derive(Clone, Copy, Debug, Display, PartialEq, Eq, Serialize, Deserialize)]
pub enum SheetKind {
    #[strum(to_string = "a roster")]
    Roster,
    #[strum(to_string = "an action list")]
    ActionList,
    #[strum(to_string = "house rules")]
    HouseRules,
    #[strum(to_string = "a sheet of rumours")]
    Rumours,
    #[strum(to_string = "a sheet of outcomes")]
    Outcomes,
    #[strum(to_string = "a sheet of orders")]
    Orders,
}

/// What a file says.
#[derive(Debug, PartialEq)]
pub enum Contents {
    Roster(Roster),
    ActionList(Vec<ListRow>),
    HouseRules(Vec<Setting>),
    Rumours(Vec<Rumour>),
    Outcomes(Vec<Written>),
    Orders(Vec<orders::PaperOrder>),
}

/// The chronicle that a file is read for.
pub struct Destination {
    pub vocabulary: Vocabulary,
    /// The names of its characters, folded.
    pub characters: HashSet<String>,
    /// The names on its action list, folded.
    pub actions: HashSet<String>,
}

impl Destination {
    pub fn of(game: &Game) -> Self {
        let characters = game.characters.all().map(|character| &character.name);
        let actions = game.actions.all().map(|action| &action.name);
        Self {
            vocabulary: Vocabulary::of(game),
            characters: characters.map(|name| name.folded().to_owned()).collect(),
            actions: actions.map(|name| name.folded().to_owned()).collect(),
        }
    }
}

/// What the storyteller has said about a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Choices {
    pub kind: Option<SheetKind>,
    /// The one tab to read.
    pub tab: Option<String>,
    /// Headings of the file, each with the one of [`meanings`] that it stands for.
    pub headings: BTreeMap<String, String>,
    /// Where holdings are that name no city. `None` is the home city.
    pub city: Option<CityId>,
    /// Whether characters are wanted although no level was read.
    pub without_levels: bool,
    /// Whether rows that hold only a name are left out.
    pub without_bare_names: bool,
}

/// What became of a file.
#[derive(Debug, PartialEq)]
pub struct Reading {
    /// What it says, or everything that stops its import.
    pub contents: Result<Contents, Vec<Problem>>,
    pub remarks: Remarks,
}

/// Reads a whole file.
pub fn read(
    source: &Upload,
    context: &Destination,
    choices: &Choices,
    deadline: TimeLimit,
) -> Reading {
    let mut findings = Findings::default();
    let contents = match source {
        Upload::Grapevine(file) => {
            grapevine::roster(file, context, choices, &mut findings).map(Contents::Roster)
        }
        Upload::Tables(tables) => {
            let tables = with_chosen_headings(tables, choices);
            let glossary = Glossary::new(&context.vocabulary, deadline);
            read_tables(&tables, &glossary, context, choices, &mut findings)
        }
    };
    if let Err(late) = deadline.check() {
        return Reading {
            contents: Err(vec![late]),
            remarks: Remarks::default(),
        };
    }
    let contents = findings.check(contents);
    let (errors, remarks) = findings.finish();
    Reading {
        contents: contents.filter(|_| errors.is_empty()).ok_or(errors),
        remarks,
    }
}

/// The headings that a storyteller can give a column, the likeliest first.
pub fn meanings(vocabulary: &Vocabulary) -> Vec<String> {
    let (list, sphere) = match vocabulary.system {
        System::Allies => ("Allies", "Type"),
        System::Influence => ("Influences", "Category"),
    };
    let general = [
        LEFT_OUT,
        "Character",
        "Player",
        "Standing",
        "Notes",
        list,
        sphere,
        "Level",
        "Action",
    ];
    let mut fields = vocabulary.fields();
    fields.retain(|field| cast::is_everyday(*field, vocabulary));
    fields.sort_by_key(|field| cast::likelihood(*field));
    let headings = fields.into_iter().map(|field| vocabulary.heading(field));
    general
        .map(String::from)
        .into_iter()
        .chain(headings)
        .collect()
}

fn with_chosen_headings<'a>(tables: &'a [Grid], choices: &Choices) -> Cow<'a, [Grid]> {
    if choices.headings.is_empty() {
        return Cow::Borrowed(tables);
    }
    let mut tables = tables.to_vec();
    for table in &mut tables {
        // Further down, the same words are no heading.
        let mut unmet = choices.headings.clone();
        for cell in table.rows.iter_mut().flat_map(|row| &mut row.cells) {
            match unmet.remove(cell) {
                Some(meaning) if meaning == LEFT_OUT => *cell = format!("{cell}{LEFT_OUT_MARK}"),
                Some(meaning) => *cell = meaning,
                None => {}
            }
        }
    }
    Cow::Owned(tables)
}

/// Reads every tab that is of the same kind as the first.
fn read_tables(
    tables: &[Grid],
    glossary: &Glossary,
    context: &Destination,
    choices: &Choices,
    findings: &mut Findings,
) -> Result<Contents, Problem> {
    let mut guesses: Vec<(&Grid, Guess)> = tables
        .iter()
        .take_while(|_| !glossary.deadline.has_passed())
        .filter_map(|table| Some((table, Guess::of(table, glossary, context)?)))
        .collect();
    if guesses.len() > 1 {
        for tab in guesses.iter().filter_map(|(table, _)| table.tab.as_ref()) {
            findings.offer_tab(tab);
        }
    }
    if choices.tab.is_some() {
        guesses.retain(|(table, _)| table.tab == choices.tab);
    }
    let Some(&(first, guess)) = guesses.first() else {
        return Err(no_headings(tables, findings));
    };
    if guess.is_doubtful {
        findings.ask(Question::RosterOrList);
    }
    let Some(kind) = choices.kind.or(guess.kind) else {
        return Err(looks_like_characters(first));
    };

    let is_alike = |other: &Guess| other.kind == guess.kind || other.kind.is_none();
    let alike = guesses.iter().filter(|(_, other)| is_alike(other));
    let chosen: Vec<&Grid> = alike.map(|(table, _)| *table).collect();
    let unread = tables
        .iter()
        .filter(|table| chosen.iter().all(|read| read.tab != table.tab));
    let unread: Vec<&String> = unread.filter_map(|table| table.tab.as_ref()).collect();
    if !unread.is_empty() && choices.tab.is_none() {
        let tabs = quoted(unread);
        findings.note(format!("Tabs left out, for not being {kind}: {tabs}."));
    }

    Ok(match kind {
        SheetKind::Roster => {
            Contents::Roster(cast::read(&chosen, glossary, context, choices, findings)?)
        }
        SheetKind::HouseRules => Contents::HouseRules(house_rules::read(
            &chosen,
            context.vocabulary.system,
            findings,
        )),
        SheetKind::Orders => Contents::Orders(orders::read(&chosen, findings)),
        SheetKind::Outcomes => Contents::Outcomes(outcomes::read(&chosen, findings)),
        SheetKind::Rumours => {
            Contents::Rumours(rumours::read(&chosen, &context.vocabulary, findings))
        }
        SheetKind::ActionList => {
            Contents::ActionList(actions::read(&chosen, &context.vocabulary, findings))
        }
    })
}

/// What a table seems to be.
#[derive(Clone, Copy)]
struct Guess {
    /// `None` where the storyteller must say.
    kind: Option<SheetKind>,
    /// Whether it could be a roster or an action list.
    is_doubtful: bool,
}

impl Guess {
    /// Each kind of sheet is recognised here. Those with the most telling headings come first.
    fn of(table: &Grid, glossary: &Glossary, context: &Destination) -> Option<Self> {
        if outcomes::recognises(table) {
            return Some(Self::sure(SheetKind::Outcomes));
        }
        if orders::recognises(table) {
            return Some(Self::sure(SheetKind::Orders));
        }
        if rumours::recognises(table) {
            return Some(Self::sure(SheetKind::Rumours));
        }
        if house_rules::recognises(table) {
            return Some(Self::sure(SheetKind::HouseRules));
        }
        if let Some(guess) = Self::of_list(table, glossary, context) {
            return Some(guess);
        }
        cast::recognises(table, glossary).then_some(Self::sure(SheetKind::Roster))
    }

    fn sure(kind: SheetKind) -> Self {
        Self {
            kind: Some(kind),
            is_doubtful: false,
        }
    }

    /// For a table with the headings of an action list and none that only a roster has.
    fn of_list(table: &Grid, glossary: &Glossary, context: &Destination) -> Option<Self> {
        let listing = Listing::<ListColumn>::find(table)?;
        let column = actions::name_column(&listing)?;
        let headings = || listing.headings().filled().map(|(_, heading)| heading);
        if headings().any(|heading| glossary.is_only_of_rosters(heading)) {
            return None;
        }
        if !listing.has(ListColumn::Level) {
            // "Type" and "Name" could head either, but a roster has no use for the word "Sphere".
            let says_sphere = headings().any(|heading| fold(heading) == "sphere");
            let is_list = says_sphere || column == ListColumn::Action;
            return is_list.then_some(Self::sure(SheetKind::ActionList));
        }
        let kind = match actions::judge(&listing, context) {
            RowsAre::Actions if column != ListColumn::Name => {
                return Some(Self::sure(SheetKind::ActionList));
            }
            RowsAre::Actions => Some(SheetKind::ActionList),
            RowsAre::Characters => Some(SheetKind::Roster),
            RowsAre::Unsure => None,
        };
        Some(Self {
            kind,
            is_doubtful: true,
        })
    }
}

fn no_headings(tables: &[Grid], findings: &mut Findings) -> Problem {
    let Some(row) = tables.iter().find_map(Grid::widest_row) else {
        return Problem::file("No row of headings was found: the file is empty.");
    };
    for (_, heading) in row.filled() {
        findings.doubt(heading);
    }
    Problem::file(format!(
        "No row of headings was found. Row {} has {}. A roster needs a Name or Character column; \
         an action list needs Sphere, Level and Name.",
        row.number,
        quoted(row.filled().map(|(_, heading)| heading))
    ))
}

fn looks_like_characters(table: &Grid) -> Problem {
    let example = Listing::<ListColumn>::find(table).and_then(|listing| {
        let column = actions::name_column(&listing)?;
        listing
            .records()
            .find_map(|row| row.get(column))
            .map(excerpt)
    });
    Problem::file(format!(
        "The headings are an action list's, but names such as \"{}\" look like characters. Every \
         player can read an action list, so say which this is.",
        example.unwrap_or_default()
    ))
}
