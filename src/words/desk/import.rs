//! What is said of a file, beside the preview of what it would change.

use itertools::Itertools;

use super::account::{self, Tense};
use super::breach::warning;
use super::{import_choices, writing};
use crate::intent::{ImportStep, Importing};
use crate::roster::merge::{Conflict, Merged};
use crate::roster::{Layout, Problem, Remarks, Roster, SheetKind, Vocabulary};
use crate::rules::account::Tally;
use crate::rules::facts::{Account, Change, Headline};
use crate::rules::model::{Character, CharacterId, Game, Origin, Row, Standing, System, fold};
use crate::words::message::{Message, Tone, Weight};
use crate::words::refusal::not_done;
use crate::words::text::{count, escape, some_of};

const RESPENDS: &str = "The file marks uses as spent that are not spent now. If it is from before \
                        the last refresh, delete its Spent columns.";
/// How many characters a preview shows whole.
const SAMPLES: usize = 3;

/// What a file was taken for, and how much of it there is.
pub enum FileHolds {
    Roster(RosterSummary),
    Actions(usize),
    HouseRules(usize),
    Rumours(usize),
    Outcomes(usize),
    Orders(usize),
}

/// What a preview says of a roster.
pub struct RosterSummary {
    layout: Layout,
    pub origin: Origin,
    characters: usize,
    holdings: usize,
    levels: u32,
    /// The first few who hold anything: their id if they are known, and their name in the file.
    samples: Vec<(Option<CharacterId>, String)>,
    clashes: Vec<Conflict>,
}

impl RosterSummary {
    pub fn of(roster: &Roster) -> Self {
        Self {
            layout: roster.layout,
            origin: Origin::Spreadsheet,
            characters: roster.sheets.len(),
            holdings: roster.levels().count(),
            levels: roster.levels().sum(),
            samples: Vec::new(),
            clashes: Vec::new(),
        }
    }

    /// Adds what came of setting it against the chronicle.
    pub fn add_merged(&mut self, merged: &Merged) {
        self.origin = merged.origin;
        self.clashes.clone_from(&merged.clashes);
        let holders = merged.arrivals.iter().filter(|arrival| {
            arrival
                .said
                .values
                .iter()
                .any(|(field, _)| field.place().is_some())
        });
        let samples = holders.map(|arrival| (arrival.character, fold(&arrival.sheet.name)));
        self.samples = samples.take(SAMPLES).collect();
    }
}

impl FileHolds {
    fn kind(&self) -> SheetKind {
        match self {
            Self::Outcomes(_) => SheetKind::Outcomes,
            Self::Orders(_) => SheetKind::Orders,
            Self::Rumours(_) => SheetKind::Rumours,
            Self::Roster(_) => SheetKind::Roster,
            Self::Actions(_) => SheetKind::ActionList,
            Self::HouseRules(_) => SheetKind::HouseRules,
        }
    }

    /// The values on which it differs from play.
    pub fn clashes(&self) -> &[Conflict] {
        match self {
            Self::Roster(roster) => &roster.clashes,
            _ => &[],
        }
    }
}

/// A file that was read, and the ruling that importing it would be.
pub struct ImportPreview<'a> {
    pub importing: &'a Importing,
    /// The ruling's digest, for Confirm.
    pub shown: u64,
    pub account: &'a Account,
    pub changes: &'a [Change],
    /// The game as the import would leave it.
    pub after: &'a Game,
    pub tally: Tally,
    pub held: &'a FileHolds,
    pub remarks: &'a Remarks,
}

/// For a file that could not be opened at all.
pub fn unreadable(problems: &[Problem]) -> Message {
    let mend = count(problems.len(), "problem");
    let listed = problems
        .iter()
        .map(|problem| format!("- {}", escape(&problem.to_string())));
    not_done(format!(
        "Nothing was imported. Mend {mend} in the file, and send it again:"
    ))
    .lines(listed)
}

/// For a file that was opened and cannot be imported as it was read.
pub fn stopped(
    problems: &[Problem],
    remarks: &Remarks,
    importing: &Importing,
    system: System,
) -> Message {
    let message = unreadable(problems).section("Warnings", file_warnings(remarks));
    let message = import_choices::offer(message, remarks, importing, None, system);
    if message.intents().is_empty() {
        return message;
    }
    message.paragraph(["Or say below how it should be read."])
}

pub fn gone() -> Message {
    not_done("That file is no longer kept. Send it again with `/chronicle import`.")
}

pub fn cancelled() -> Message {
    Message::new(Tone::Plain, "Cancelled").line("Nothing was imported.")
}

pub fn changed(importing: &Importing) -> Message {
    not_done("Things have changed since that preview, so nothing was done.")
        .button("Preview again", importing.step(ImportStep::Preview))
}

/// What needs a second look goes above the list of changes, which can be long.
pub fn preview(import: &ImportPreview) -> Message {
    let ImportPreview {
        importing,
        remarks,
        after,
        ..
    } = *import;
    let only_remembers = !import.changes.is_empty()
        && import
            .changes
            .iter()
            .all(|change| matches!(change.row(), Row::Imported(_)));
    let is_export =
        matches!(import.held, FileHolds::Roster(roster) if roster.origin == Origin::Export);
    let has_changes = !(import.changes.is_empty() || only_remembers && is_export);

    let mut preview = Message::new(Tone::Alert, "Nothing to import");
    if has_changes {
        let weight = if importing.replaces {
            Weight::Danger
        } else {
            Weight::Main
        };
        let confirm = importing.step(ImportStep::Confirm {
            shown: import.shown,
        });
        preview =
            account::heading(import.account, Tense::Preview).weighted(weight, "Confirm", confirm);
    }
    if matches!(import.held, FileHolds::Actions(_)) && !importing.replaces {
        let replacing = importing.preview_with(|next| next.replaces = true);
        preview = preview.button("Replace the whole list…", replacing);
    }

    preview = preview
        .lines(totals(import))
        .lines(notes(import))
        .section("As they will be", samples(import))
        .section("Warnings", warnings(import));
    preview = import_choices::with_clashes(preview, import.held.clashes(), importing, after);
    preview = import_choices::offer(
        preview,
        remarks,
        importing,
        Some(import.held.kind()),
        after.system(),
    );
    if !has_changes {
        return preview;
    }
    let changes = if only_remembers {
        vec!["No sheet changes. Confirm remembers this file, to compare the next one with.".into()]
    } else {
        change_lines(import)
    };
    preview
        .section("Changes", changes)
        .button("Cancel", importing.step(ImportStep::Cancel))
}

fn change_lines(import: &ImportPreview) -> Vec<String> {
    let names = import.after.names();
    let mut lines = account::change_lines(import.account, import.changes, names);
    lines.extend(account::closing_lines(
        import.account,
        names,
        Tense::Preview,
    ));
    lines
}

/// A file of a storyteller's words, each with its readers.
fn words_read(import: &ImportPreview, held: &str) -> Vec<String> {
    let mut lines = vec![format!("Read as {held}.")];
    if let Headline::Story(headline) = &import.account.headline {
        lines.extend(writing::summary(headline, import.changes));
    }
    lines.extend(writing::changed(import.changes, import.after.names()));
    lines
}

/// What the file was taken for, and how much of it is new.
fn totals(import: &ImportPreview) -> Vec<String> {
    let Tally { added, changed, .. } = import.tally;
    let tally = |rows: usize, noun: &str| {
        let same = rows.saturating_sub(added + changed);
        format!(
            "The file holds {}: {added} to add, {changed} to change, and {same} as they are.",
            count(rows, noun)
        )
    };
    match import.held {
        FileHolds::Roster(roster) => vec![
            format!(
                "Read as {}: {} in {}.",
                roster.layout,
                count(roster.levels, "level"),
                count(roster.holdings, "holding")
            ),
            tally(roster.characters, "character"),
        ],
        FileHolds::Rumours(rumours) => words_read(import, &count(*rumours, "rumour")),
        FileHolds::Outcomes(outcomes) => words_read(import, &count(*outcomes, "outcome")),
        FileHolds::Orders(orders) => vec![format!(
            "Read as {}. Each player gets a receipt.",
            count(*orders, "order")
        )],
        FileHolds::HouseRules(rules) => vec![format!(
            "Read as house rules. The file sets {}, and any others stay as they are.",
            count(*rules, "rule")
        )],
        FileHolds::Actions(actions) if import.importing.replaces => {
            vec![format!(
                "The file's {} will be the whole list.",
                count(*actions, "action")
            )]
        }
        FileHolds::Actions(actions) => vec![
            "Read as an action list, which every player can see in `/rules`.".into(),
            tally(*actions, "action"),
        ],
    }
}

fn notes(import: &ImportPreview) -> Vec<String> {
    let choices = &import.importing.choices;
    let mut notes: Vec<String> = import
        .remarks
        .notes
        .iter()
        .map(|note| escape(note))
        .collect();
    if let Some(tab) = &choices.tab {
        notes.push(format!("Only the tab “{}” is read.", escape(tab)));
    }
    if let Some(city) = choices.city.and_then(|city| import.after.cities.get(&city)) {
        notes.push(format!("Holdings that name no city are in {}.", city.name));
    }
    for (heading, meaning) in &choices.headings {
        notes.push(format!(
            "As you said of “{}”: {}.",
            escape(heading),
            escape(meaning)
        ));
    }
    if !import.remarks.ignored.is_empty() {
        let ignored = import.remarks.ignored.iter().map(|heading| escape(heading));
        notes.push(format!("Ignored columns: {}.", some_of(ignored, 30)));
    }
    notes
}

/// A few characters whole, unless the changes are no more than that.
fn samples(import: &ImportPreview) -> Vec<String> {
    let FileHolds::Roster(roster) = import.held else {
        return Vec::new();
    };
    if roster.characters <= SAMPLES && import.tally.added == roster.characters {
        return Vec::new();
    }
    let game = import.after;
    let vocabulary = Vocabulary::of(game);
    let find = |(id, name): &(Option<CharacterId>, String)| match id {
        Some(id) => game.characters.get(id),
        None => game
            .characters
            .all()
            .find(|character| character.name.folded() == name),
    };
    let line = |character: &Character| {
        let values = game.sheet(character.id).values.into_iter();
        let held =
            values.filter(|(field, _)| field.measure().is_some_and(|measure| !measure.is_spent()));
        let mut parts = held.map(|(field, value)| {
            format!(
                "{} {}",
                escape(&vocabulary.heading(field)),
                value.unwrap_or(0)
            )
        });
        let held = Some(parts.join(", ")).filter(|held| !held.is_empty());
        let held = held.as_deref().unwrap_or("nothing");
        match character.standing {
            Standing::Played => format!("- **{}**: {held}", character.name),
            standing => format!("- **{}** ({standing}): {held}", character.name),
        }
    };
    roster.samples.iter().filter_map(find).map(line).collect()
}

fn file_warnings(remarks: &Remarks) -> Vec<String> {
    let warnings = remarks.warnings.iter();
    warnings
        .map(|problem| warning(escape(&problem.to_string())))
        .collect()
}

fn warnings(import: &ImportPreview) -> Vec<String> {
    let mut warnings = file_warnings(import.remarks);
    if import.tally.respends {
        warnings.push(warning(RESPENDS));
    }
    warnings.extend(account::warnings(import.account, import.after.names()));
    warnings
}
