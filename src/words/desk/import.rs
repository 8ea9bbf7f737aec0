//! The screens of a file: whatever stands in its way, and then the one preview that every kind has.

use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;

use super::account::{self, Tense};
use super::breach::warning;
use super::{import_effects, import_questions};
use crate::intent::{ImportStep, Importing};
use crate::roster::{
    self, ColumnUse, Findings, LEFT_OUT, Layout, Listed, Problem, Roster, SheetKind,
};
use crate::rules::account::Tally;
use crate::rules::facts::{Account, Caution};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, Game, Origin, Row, fold};
use crate::rules::story::Rumour;
use crate::words::message::{FILE, Message, Tone, Weight};
use crate::words::player::caution;
use crate::words::refusal::not_done;
use crate::words::text::{count, escape, month, some_of};

const RESPENDS: &str = "The file marks uses as spent that are not spent now. If it is from before \
                        the last refresh, delete its Spent columns.";
/// How many things are named under one reason. The rest are counted.
const NAMED: usize = 20;

/// What a file holds that is to go in.
pub enum FileHolds {
    Roster(RosterSummary),
    Actions(usize),
    HouseRules(usize),
    Rumours(Vec<Rumour>),
    Outcomes(usize),
    /// Whose each order is, and what it is warned of.
    Orders(Vec<(CharacterId, Vec<Caution>)>),
}

/// What a preview says of a roster.
pub struct RosterSummary {
    layout: Layout,
    pub origin: Origin,
    characters: usize,
    holdings: usize,
    levels: u32,
}

impl RosterSummary {
    pub fn of(roster: &Roster) -> Self {
        Self {
            layout: roster.layout,
            origin: Origin::Spreadsheet,
            characters: roster.sheets.len(),
            holdings: roster.levels().count(),
            levels: roster.levels().sum(),
        }
    }
}

impl FileHolds {
    pub fn rows(&self) -> usize {
        match self {
            Self::Roster(roster) => roster.characters,
            Self::Actions(rows) | Self::HouseRules(rows) | Self::Outcomes(rows) => *rows,
            Self::Rumours(rumours) => rumours.len(),
            Self::Orders(orders) => orders.len(),
        }
    }
}

/// The ruling that importing a file would be.
#[derive(Clone, Copy)]
pub struct Rehearsal<'a> {
    pub before: &'a Game,
    pub ruling: &'a Ruling,
    pub account: &'a Account,
    pub digest: u64,
}

/// A file, as far as it has been read.
pub struct FileRead<'a> {
    pub importing: &'a Importing,
    pub kind: Option<SheetKind>,
    /// Grapevine's files can be only one thing.
    pub is_spreadsheet: bool,
    pub findings: &'a Findings,
    pub game: &'a Game,
}

/// For a file that could not be opened at all.
pub fn unreadable(problem: &Problem) -> Message {
    to_mend(&[problem], 1)
}

fn to_mend(problems: &[&Problem], in_all: usize) -> Message {
    let mend = count(in_all, "problem");
    not_done(format!(
        "Nothing was imported. Mend {mend} in the file, and send it again:"
    ))
    .lines(listed(problems, in_all))
}

fn listed(problems: &[&Problem], in_all: usize) -> Vec<String> {
    let lines = problems
        .iter()
        .map(|problem| format!("- {}", escape(&problem.to_string())));
    let more = in_all - problems.len();
    lines
        .chain((more > 0).then(|| format!("And {more} more.")))
        .collect()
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

/// A question is no refusal, so that its answer replaces it on the screen.
fn question(what: &str) -> Message {
    Message::new(Tone::Alert, format!("Not done yet: {what}"))
}

impl FileRead<'_> {
    /// The first thing that must be settled before there is a preview. `good` rows could go in.
    pub fn obstacle(&self, good: usize) -> Option<Message> {
        let findings = self.findings;
        let errors = findings.errors.first.iter().collect_vec();
        let unclear = findings.columns_that(&ColumnUse::Unclear);
        let takes_the_good_rows = self.importing.without_refused && good > 0;
        let screen = if !unclear.is_empty() {
            self.ask_columns(&unclear)
        } else if !errors.is_empty() {
            to_mend(&errors, errors.len() + findings.errors.more).paragraph(self.taken_for())
        } else if self.kind.is_none() {
            question("what is this file?").line("Its headings fit more than one kind of sheet, or none. Say which it is, and you get a preview.")
        } else if let Some(open) = findings.open {
            let screen = question("a question").lines(self.taken_for());
            import_questions::add(
                screen,
                self.importing,
                findings.questions.range(open..=open),
            )
        } else if !findings.refused.is_empty() && !takes_the_good_rows {
            self.refused_rows(good)
        } else {
            return None;
        };
        let screen = screen
            .section("Warnings", self.warnings())
            .section("Left out", self.left_out());
        Some(self.with_choices(screen))
    }

    pub fn taken_for(&self) -> Option<String> {
        let kind = self.kind.filter(|_| self.is_spreadsheet)?;
        Some(format!(
            "It is read as {kind}. The menu can change that, or what a column is."
        ))
    }

    fn ask_columns(&self, unclear: &[&str]) -> Message {
        let without = self.importing.preview_with(|next| {
            next.choices.headings.extend(
                unclear
                    .iter()
                    .map(|heading| (fold(heading), LEFT_OUT.to_owned())),
            );
        });
        let headings = some_of(
            unclear
                .iter()
                .map(|heading| format!("“{}”", escape(heading))),
            NAMED,
        );
        question("what is this column?")
            .line(format!("{headings} could change what a row means. Pick each in the menu, and say what it is."))
            .lines(self.taken_for())
            .button(if unclear.len() == 1 { "Go on without it" } else { "Go on without them" }, without)
    }

    fn refused_rows(&self, good: usize) -> Message {
        let refused = &self.findings.refused;
        let problems = self.first_refusals();
        let only_good = self
            .importing
            .preview_with(|next| next.without_refused = true);
        let screen = to_mend(&problems, refused.len()).paragraph(self.taken_for());
        // Another answer may be all that a row needs.
        let screen = import_questions::add(screen, self.importing, &self.findings.questions);
        self.with_refused(screen).when(good > 0, |screen| {
            screen.main_button("Take the good rows…", only_good)
        })
    }

    fn first_refusals(&self) -> Vec<&Problem> {
        let first = self.findings.refused.iter().take(NAMED);
        first.map(|(_, problem)| problem).collect()
    }

    fn with_refused(&self, screen: Message) -> Message {
        let refused = &self.findings.refused;
        let Some(kind) = self.kind.filter(|_| !refused.is_empty()) else {
            return screen;
        };
        let sheet = roster::refused_csv(refused, kind, self.game.system());
        // A long preview may need the rest of what Discord allows.
        screen.when(sheet.len() < FILE / 4, |screen| {
            screen
                .line("The attached sheet has the refused rows, to mend and send.")
                .file("refused-rows.csv", sheet)
        })
    }

    /// For a file with no row to take.
    pub fn nothing_new(&self) -> Message {
        let screen = Message::new(Tone::Alert, "Nothing to import").lines(self.taken_for());
        self.with_choices(self.with_findings(screen, Vec::new()))
    }

    /// What needs a second look goes above the rows, which can be many.
    pub fn preview(&self, held: &FileHolds, rehearsal: &Rehearsal) -> Message {
        let Rehearsal {
            ruling, account, ..
        } = *rehearsal;
        let importing = self.importing;
        let only_remembers = ruling
            .changes
            .iter()
            .all(|change| matches!(change.row(), Row::Imported(_)));
        let is_export =
            matches!(held, FileHolds::Roster(roster) if roster.origin == Origin::Export);
        let has_changes = !(ruling.changes.is_empty() || only_remembers && is_export);
        let tally = Tally::of(rehearsal.before, &ruling.changes);

        let mut preview = match has_changes {
            true => account::heading(account, Tense::Preview),
            false => Message::new(Tone::Alert, "Nothing to import"),
        };
        preview = preview
            .lines(import_effects::stakes(held, rehearsal))
            .paragraph(self.totals(held, tally));
        preview = self.with_findings(preview, rehearsal_warnings(held, rehearsal, tally));
        if matches!(held, FileHolds::Actions(_)) && !importing.replaces {
            preview = preview.button(
                "Replace the whole list…",
                importing.preview_with(|next| next.replaces = true),
            );
        }
        if !has_changes {
            let is_story = matches!(held, FileHolds::Outcomes(_));
            return self.with_choices(preview.when(is_story, |screen| {
                screen.paragraph(import_effects::rows(held, rehearsal))
            }));
        }
        preview = match only_remembers {
            true => preview.paragraph([
                "No sheet changes. Confirm remembers this file, to compare the next one with.",
            ]),
            false => preview.section("As it will be", import_effects::rows(held, rehearsal)),
        };
        self.with_confirm(self.with_choices(preview), rehearsal.digest)
    }

    /// Confirm is for this ruling, shown in these words.
    fn with_confirm(&self, mut preview: Message, digest: u64) -> Message {
        let mut hasher = DefaultHasher::new();
        (digest, &preview.body).hash(&mut hasher);
        // Small enough to pass through SQLite's JSON whole.
        let confirm = self.importing.step(ImportStep::Confirm {
            shown: hasher.finish() >> 1,
        });
        let weight = if self.importing.replaces {
            Weight::Danger
        } else {
            Weight::Main
        };
        preview = preview.weighted(weight, "Confirm", confirm);
        preview.buttons.rotate_right(1);
        preview.button("Cancel", self.importing.step(ImportStep::Cancel))
    }

    /// What the file was taken for, and how much of it is new.
    fn totals(&self, held: &FileHolds, Tally { added, changed, .. }: Tally) -> Vec<String> {
        let rows = |noun| count(held.rows(), noun);
        let same = held.rows().saturating_sub(added + changed);
        let tally = |noun| {
            format!(
                "The file holds {}: {added} to add, {changed} to change, and {same} as they are.",
                rows(noun)
            )
        };
        let mut lines = vec![match held {
            FileHolds::Roster(roster) => {
                let (levels, holdings) = (
                    count(roster.levels, "level"),
                    count(roster.holdings, "holding"),
                );
                format!(
                    "Read as {}: {levels} in {holdings}. {}",
                    roster.layout,
                    tally("character")
                )
            }
            FileHolds::Rumours(_) => format!("Read as {}.", rows("rumour")),
            FileHolds::Outcomes(_) => format!("Read as {}.", rows("outcome")),
            FileHolds::Orders(_) => {
                format!(
                    "Read as {}, for {}. Each player gets a receipt.",
                    rows("order"),
                    month(self.game.period().month)
                )
            }
            FileHolds::HouseRules(_) => format!(
                "Read as house rules. The file sets {}, and any others stay as they are.",
                rows("rule")
            ),
            FileHolds::Actions(_) if self.importing.replaces => {
                format!("The file's {} will be the whole list.", rows("action"))
            }
            FileHolds::Actions(_) => format!("Read as an action list. {}", tally("action")),
        }];
        let choices = &self.importing.choices;
        lines.extend(self.findings.notes.iter().map(|note| escape(note)));
        if let Some(city) = choices.city.and_then(|city| self.game.cities.get(&city)) {
            lines.push(format!("Holdings that name no city are in {}.", city.name));
        }
        for (heading, used) in &self.findings.columns {
            if let (Some(meaning), ColumnUse::Read(_)) =
                (choices.headings.get(&fold(heading)), used)
            {
                lines.push(format!(
                    "As you said, “{}” is {}.",
                    escape(heading),
                    escape(meaning)
                ));
            }
        }
        lines
    }

    fn with_findings(&self, mut screen: Message, more_warnings: Vec<String>) -> Message {
        screen = screen.section("Warnings", self.warnings().into_iter().chain(more_warnings));
        screen = import_questions::add(screen, self.importing, &self.findings.questions);
        let refused = &self.findings.refused;
        let problems = self.first_refusals();
        screen = screen
            .section("Left out", self.left_out())
            .section("Refused", listed(&problems, refused.len()));
        self.with_refused(screen)
    }

    fn warnings(&self) -> Vec<String> {
        let Findings {
            warnings,
            alphabets,
            ..
        } = self.findings;
        let mut lines = Vec::new();
        if let Some((alphabet, words)) = alphabets.get(self.importing.choices.alphabet) {
            lines.push(format!(
                "The file is not Unicode (UTF-8), so its alphabet is unknown. As {alphabet}, it has “{}”. If that is wrong, pick another in the menu.",
                escape(words)
            ));
        }
        lines.extend(
            warnings
                .first
                .iter()
                .map(|problem| escape(&problem.to_string())),
        );
        lines.extend((warnings.more > 0).then(|| format!("And {} more.", warnings.more)));
        lines.into_iter().map(warning).collect()
    }

    fn left_out(&self) -> Vec<String> {
        let unread = self.findings.columns_that(&ColumnUse::Unread);
        let mut lines = Vec::new();
        if !unread.is_empty() {
            lines.push(format!(
                "- Ignored columns: {}",
                unread.into_iter().map(escape).join(", ")
            ));
        }
        for (reason, Listed { first, more }) in &self.findings.left_out {
            let named = first.iter().take(NAMED).map(|what| escape(what)).join("; ");
            match (first.len() + more).saturating_sub(NAMED) {
                0 => lines.push(format!("- {reason}: {named}")),
                more => lines.push(format!("- {reason}: {named}; and {more} more")),
            }
        }
        lines
    }
}

fn rehearsal_warnings(held: &FileHolds, rehearsal: &Rehearsal, tally: Tally) -> Vec<String> {
    let game = &rehearsal.ruling.game;
    let mut warnings = account::warnings(rehearsal.account, game.names());
    warnings.extend(tally.respends.then(|| warning(RESPENDS)));
    if let FileHolds::Orders(orders) = held {
        for (character, cautions) in orders {
            let to_them = |each| {
                warning(format!(
                    "For **{}**: {}",
                    game.name(*character),
                    caution::words(each)
                ))
            };
            warnings.extend(cautions.iter().map(to_them));
        }
    }
    warnings
}
