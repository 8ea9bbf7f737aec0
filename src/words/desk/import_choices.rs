//! What a storyteller can say about how a file is read: its kind, alphabet, tabs and columns, and
//! what to add for it.

use itertools::Itertools;

use super::import::FileRead;
use crate::intent::{ImportStep, Importing};
use crate::roster::{ColumnUse, Missing, SheetKind};
use crate::rules::desk::SKILL_OF_NEW_TYPES;
use crate::rules::model::{Name, System, fold};
use crate::words::message::{Choice, Message, Tone};
use crate::words::text::{and, clip, escape, some_of};

pub(super) const MAX_LABEL: usize = 80;

impl FileRead<'_> {
    /// Adds the menu that every screen of a file has, the most pressing choices first.
    pub fn with_choices(&self, mut screen: Message) -> Message {
        let (importing, missing) = (self.importing, &self.findings.missing);
        if *missing != Missing::default() {
            let names = missing
                .spheres
                .iter()
                .chain(&missing.cities)
                .map(Name::as_str);
            let label = clip(&format!("Add {}", some_of(names, 3)), MAX_LABEL);
            screen = screen.button(label, importing.step(ImportStep::Add(missing.clone())));
        }
        let (read, unread): (Vec<_>, Vec<_>) = self
            .findings
            .columns
            .iter()
            .sorted_by_key(|(_, used)| *used != ColumnUse::Unclear)
            .partition(|(_, used)| matches!(used, ColumnUse::Read(_)));
        let choices = itertools::chain!(
            self.kinds().filter(|_| self.kind.is_none()),
            self.alphabets(),
            unread.into_iter().filter_map(|column| self.column(column)),
            self.kinds().filter(|_| self.kind.is_some()),
            self.tabs(),
            single_additions(missing, importing, self.game.system()),
            read.into_iter().filter_map(|column| self.column(column)),
        );
        let prompt = if self.kind.is_some() {
            "Change how it is read…"
        } else {
            "It is…"
        };
        screen
            .menu(prompt, choices)
            .over_rows(2)
            .drawn_by(importing.step(ImportStep::Preview))
    }

    fn kinds(&self) -> impl Iterator<Item = Choice> {
        let others = SheetKind::of(self.game.system())
            .filter(|kind| self.is_spreadsheet && Some(*kind) != self.kind);
        others.map(|kind| {
            let note = match kind {
                SheetKind::Roster => "Characters and their levels",
                SheetKind::ActionList => {
                    "What can be done at each level. Every player can read it."
                }
                SheetKind::Orders => "What characters do this cycle",
                SheetKind::Rumours => "Each is heard only by those who hold its level",
                SheetKind::Outcomes => "What came of the moves in the queue",
                SheetKind::HouseRules => "The chronicle's numbers and choices",
            };
            let preview = self
                .importing
                .preview_with(|next| next.choices.kind = Some(kind));
            Choice::new(format!("It is {kind}"), note, preview)
        })
    }

    fn alphabets(&self) -> impl Iterator<Item = Choice> {
        let all = self.findings.alphabets.iter().enumerate();
        all.filter(|(at, _)| *at != self.importing.choices.alphabet)
            .map(|(at, (name, words))| {
                Choice::new(
                    *name,
                    words,
                    self.importing
                        .preview_with(|next| next.choices.alphabet = at),
                )
            })
    }

    fn tabs(&self) -> impl Iterator<Item = Choice> {
        let tabs = self.findings.tabs.iter().cloned().map(Some).chain([None]);
        tabs.filter(|tab| *tab != self.importing.choices.tab)
            .map(|tab| {
                let label = tab
                    .as_ref()
                    .map_or("Every tab".into(), |tab| format!("Only the tab {tab}"));
                Choice::new(
                    label,
                    "",
                    self.importing.preview_with(|next| next.choices.tab = tab),
                )
            })
    }

    fn column(&self, (heading, used): &(String, ColumnUse)) -> Option<Choice> {
        let note = match used {
            ColumnUse::Unclear => "Say what this column is".into(),
            ColumnUse::Unread => "This column is left out".into(),
            ColumnUse::Read(meaning) => format!("This column is read as {meaning}"),
        };
        let step = self
            .importing
            .step(ImportStep::Column(self.kind?, heading.clone()));
        Some(Choice::new(clip(heading, MAX_LABEL), note, step))
    }
}

/// Where several names are unknown, some may be no sphere or city at all.
fn single_additions(missing: &Missing, importing: &Importing, system: System) -> Vec<Choice> {
    if missing.spheres.len() + missing.cities.len() < 2 {
        return Vec::new();
    }
    let sphere = match system {
        System::Allies => "As a Type",
        System::Influence => "As a category",
    };
    let choice = |name: &Name, note: &str, only: Missing| {
        Choice::new(
            format!("Add only {}", name.as_str()),
            note,
            importing.step(ImportStep::Add(only)),
        )
    };
    let spheres = missing.spheres.iter().map(|name| {
        choice(
            name,
            sphere,
            Missing {
                spheres: vec![name.clone()],
                cities: Vec::new(),
            },
        )
    });
    let cities = missing.cities.iter().map(|name| {
        choice(
            name,
            "As a city",
            Missing {
                spheres: Vec::new(),
                cities: vec![name.clone()],
            },
        )
    });
    spheres.chain(cities).collect()
}

/// The menu of what one column can be.
pub fn column(importing: &Importing, heading: &str, meanings: &[String]) -> Message {
    let choice = |meaning: &String| {
        let preview = importing.preview_with(|next| {
            next.choices.headings.insert(fold(heading), meaning.clone());
        });
        let note = match meaning.as_str() {
            "Allies" | "Influences" => "Several holdings in one cell",
            "Notes" => "For storytellers only. Several columns can be kept there.",
            "Timestamp" => "When the row was sent, so that it goes in only once",
            _ => "",
        };
        Choice::new(meaning, note, preview)
    };
    Message::new(Tone::Plain, "What is this column?")
        .line(format!(
            "Say what “{}” holds. It is remembered for the next import of this spreadsheet.",
            escape(heading)
        ))
        .menu("It holds…", meanings.iter().map(choice))
        .button("Back to the preview", importing.step(ImportStep::Preview))
}

/// Heads a preview with what was just added for it.
pub fn added(preview: Message, missing: &Missing, system: System) -> Message {
    let mut lines = vec![format!(
        "Added {}.",
        and(missing.spheres.iter().chain(&missing.cities))
    )];
    if system == System::Allies {
        lines.push(format!(
            "A new Type is attacked and defended with {SKILL_OF_NEW_TYPES}: `/chronicle type` changes that."
        ));
    }
    if !missing.cities.is_empty() {
        lines
            .push("A new city is on the home city's continent: `/chronicle city` moves it.".into());
    }
    let body = format!("{}\n\n{}", lines.join(" "), preview.body);
    Message { body, ..preview }
}
