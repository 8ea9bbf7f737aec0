//! What a file is taken for, and what it then says.

use std::collections::{BTreeMap, HashSet};

use itertools::Itertools;
use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::budget::{Size, TimeLimit};
use super::cast::{self, Glossary, Roster};
use super::findings::{Ambiguity, Findings, Resolution, Resolutions};
use super::kind::{self, SheetKind};
use super::listing::Listing;
use super::orders::OrderWord;
use super::problem::{Problem, excerpt};
use super::source::{Opened, Upload};
use super::table::Grid;
use super::workbook::UNSAVED;
use super::{SheetRow, Vocabulary, actions, cell, grapevine, house_rules, outcomes};
use crate::rules::desk::Written;
use crate::rules::model::{CityId, Game, ListRow, MAX_NAME, fold};
use crate::rules::rulebook::Setting;

/// What a file says. Orders and rumours are read on once it is known which rows have come in before.
#[derive(Debug, PartialEq)]
pub enum Contents {
    Roster(Roster),
    ActionList(Vec<ListRow>),
    HouseRules(Vec<Setting>),
    Outcomes(Vec<Written>),
    Rumours(Vec<SheetRow>),
    Orders(Vec<SheetRow>),
}

/// The chronicle that a file is read for.
#[derive(Clone)]
pub struct Destination {
    pub vocabulary: Vocabulary,
    /// The names of its characters, folded.
    pub characters: HashSet<String>,
    /// The names on its action list, folded.
    pub actions: HashSet<String>,
    /// All the Notes that it has, or has exported.
    pub notes: String,
    /// The day that its period is named after.
    pub month: Date,
}

impl Destination {
    pub fn of(game: &Game) -> Self {
        let characters = game.characters.all().map(|character| &character.name);
        let actions = game.actions.all().map(|action| &action.name);
        let notes = game
            .characters
            .all()
            .filter_map(|character| game.notes_on(character.id));
        Self {
            vocabulary: Vocabulary::of(game),
            notes: itertools::join(notes, "\n"),
            month: game.period().month.day(),
            characters: characters.map(|name| name.folded().to_owned()).collect(),
            actions: actions.map(|name| name.folded().to_owned()).collect(),
        }
    }

    /// The same, with its names as a roster or a list means them, since those are kept for months.
    fn as_named_in_the_file(&self, findings: &mut Findings) -> Self {
        let mut meant = self.clone();
        let passed_on = self.vocabulary.names_passed_on().into_iter();
        let changes = passed_on
            .map(|(name, first)| format!("{} was called \"{}\".", first.as_str(), name.as_str()));
        let changes = itertools::join(changes, " ");
        meant.vocabulary.is_of_before = !changes.is_empty()
            && findings.ask(Ambiguity::NamePassedOn, Problem::file(changes)) == Resolution::Take;
        meant
    }

    pub(super) fn has_character(&self, text: &str) -> bool {
        self.characters.contains(&fold(&excerpt(text)))
    }

    /// Whether a cell is the name of anything in the chronicle, or of an order.
    pub(super) fn knows(&self, text: &str) -> bool {
        text.len() <= 4 * MAX_NAME
            && (self.has_character(text)
                || self.actions.contains(&fold(text))
                || self.vocabulary.sphere(text).is_some()
                || self.vocabulary.city(text).is_some()
                || OrderWord::read(text).is_some())
    }

    /// A character's name. One that the chronicle has may be as odd as it likes.
    pub(super) fn name(&self, text: &str) -> Result<String, String> {
        let is_void = cell::is_placeholder(text) || text.contains("??");
        if is_void && !self.has_character(text) {
            return Err(format!("\"{}\" is not a name.", excerpt(text)));
        }
        cell::name(text)
    }
}

/// What the storyteller has said about a file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Choices {
    pub kind: Option<SheetKind>,
    /// The one tab to read.
    pub tab: Option<String>,
    /// Folded headings of the file, each with the one of [`SheetKind::meanings`] that it stands for.
    pub headings: BTreeMap<String, String>,
    /// Where holdings are that name no city. `None` is the home city.
    pub city: Option<CityId>,
    /// Its place among [`Findings::alphabets`].
    pub alphabet: usize,
    pub resolutions: Resolutions,
}

/// What became of a file.
#[derive(Debug)]
pub struct Reading {
    /// `None` until the storyteller says.
    pub kind: Option<SheetKind>,
    /// `None` if it has no kind, or its findings stop it.
    pub contents: Option<Contents>,
    pub findings: Findings,
}

/// Reads a whole file.
pub fn read(
    upload: Upload,
    context: &Destination,
    choices: &Choices,
    deadline: TimeLimit,
) -> Reading {
    let mut findings = Findings::given(&choices.resolutions);
    let mut kind = None;
    let contents = match upload.decoded(choices.alphabet, &mut findings) {
        Opened::Grapevine(file) => {
            kind = Some(SheetKind::Roster);
            let context = &context.as_named_in_the_file(&mut findings);
            grapevine::roster(&file, context, choices, &mut findings)
                .map(|cast| Some(Contents::Roster(cast)))
        }
        Opened::Tables(mut tables) => prepare(&mut tables, context, &mut findings).and_then(|()| {
            let glossary = Glossary::new(&context.vocabulary, choices.headings.clone(), deadline);
            let Some((taken_for, chosen)) =
                choose(&tables, &glossary, context, choices, &mut findings)
            else {
                return Ok(None);
            };
            kind = Some(taken_for);
            read_as(
                taken_for,
                &chosen,
                context,
                choices,
                deadline,
                &mut findings,
            )
            .map(Some)
        }),
    };
    if deadline.has_passed() {
        findings = Findings::default();
    }
    let contents = findings.check(deadline.check().and(contents)).flatten();
    Reading {
        kind,
        contents: contents.filter(|_| !findings.is_stopped()),
        findings,
    }
}

/// Says what was hidden, drops the empty tabs, and writes out each ditto mark.
fn prepare(
    tables: &mut Vec<Grid>,
    context: &Destination,
    findings: &mut Findings,
) -> Result<(), Problem> {
    let mut size = Size::default();
    for table in tables.iter_mut() {
        if table.is_hidden {
            findings.leave_out("Hidden tabs", table.tab.as_deref().unwrap_or_default());
        }
        for &number in &table.hidden_rows {
            findings.leave_out(
                "Hidden, filtered or struck out",
                &table.problem_at(number, "").place(),
            );
        }
        if table.texts_mut().any(|text| text == UNSAVED) {
            findings.warn(Problem::file(format!(
                "Some formulas were never worked out, and read as {UNSAVED} Open the file in a spreadsheet, and save it again."
            )));
        }
        table.repeat_dittos(
            |text| cell::is_ditto(text) && !context.has_character(text),
            &mut size,
        )?;
    }
    tables.retain(|table| !table.rows.is_empty());
    if tables.is_empty() {
        return Err(Problem::file(
            "No row of headings was found: the file is empty.",
        ));
    }
    Ok(())
}

/// The kind that the storyteller has said, or else the only one that the first tab to fit any
/// fits; and the tabs of that kind.
fn choose<'a>(
    tables: &'a [Grid],
    glossary: &Glossary,
    context: &Destination,
    choices: &Choices,
    findings: &mut Findings,
) -> Option<(SheetKind, Vec<&'a Grid>)> {
    if tables.len() > 1 {
        findings
            .tabs
            .extend(tables.iter().filter_map(|table| table.tab.clone()));
    }
    let wanted = tables
        .iter()
        .filter(|table| choices.tab.is_none() || table.tab == choices.tab);
    let fitted = wanted
        .map(|table| (table, kind::fitting(table, glossary, context)))
        .collect_vec();
    let first = fitted.iter().find(|(_, kinds)| !kinds.is_empty());
    let Some(kind) = choices
        .kind
        .or_else(|| first?.1.iter().copied().exactly_one().ok())
    else {
        if Listing::find(first?.0, SheetKind::ActionList, glossary)?.is_grid() {
            findings.warn(Problem::file(
                "A grid can hold actions or rumours. To have it read at once, put the title \"Action list\" or \"Rumours\" above it.",
            ));
        }
        return None;
    };

    let is_sure =
        |kinds: &[SheetKind]| kinds == [kind] || choices.kind.is_some() && kinds.contains(&kind);
    let mut chosen = fitted
        .iter()
        .filter(|(_, kinds)| is_sure(kinds))
        .map(|(table, _)| *table)
        .collect_vec();
    if chosen.is_empty() {
        // Tabs that fit no kind are read together only if they have the same headings.
        let headings = |table| super::heading::row(table, glossary).map(|row| &row.cells);
        let fullest = fitted
            .iter()
            .rev()
            .map(|(table, _)| *table)
            .max_by_key(|table| table.cells())?;
        chosen.extend(
            fitted
                .iter()
                .map(|(table, _)| *table)
                .filter(|table| headings(table) == headings(fullest)),
        );
    }
    for table in tables
        .iter()
        .filter(|table| chosen.iter().all(|read| read.tab != table.tab))
    {
        findings.leave_out("Other tabs", table.tab.as_deref().unwrap_or_default());
    }
    Some((kind, chosen))
}

fn read_as(
    kind: SheetKind,
    tables: &[&Grid],
    context: &Destination,
    choices: &Choices,
    deadline: TimeLimit,
    findings: &mut Findings,
) -> Result<Contents, Problem> {
    let system = context.vocabulary.system;
    if !SheetKind::of(system).contains(&kind) {
        return Err(Problem::file(format!(
            "This is {kind}, which {system} has no use for."
        )));
    }
    let context = match kind {
        SheetKind::Roster | SheetKind::ActionList => &context.as_named_in_the_file(findings),
        _ => context,
    };
    let glossary = &Glossary::new(&context.vocabulary, choices.headings.clone(), deadline);
    let mut records = Vec::new();
    for table in tables.iter().filter(|_| kind != SheetKind::Roster) {
        if let Some(listing) = Listing::find(table, kind, glossary) {
            listing.read(&mut records, context, findings)?;
        }
    }
    Ok(match kind {
        SheetKind::Roster => {
            Contents::Roster(cast::read(tables, glossary, context, choices, findings)?)
        }
        SheetKind::ActionList => Contents::ActionList(actions::read(&records, context, findings)?),
        SheetKind::HouseRules => {
            Contents::HouseRules(house_rules::read(&records, system, findings))
        }
        SheetKind::Outcomes => Contents::Outcomes(outcomes::read(&records, findings)),
        SheetKind::Rumours => Contents::Rumours(records),
        SheetKind::Orders => Contents::Orders(records),
    })
}
