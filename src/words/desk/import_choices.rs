//! What a storyteller can say about a file: its kind, tabs and columns, what to add for it, and
//! whose value holds where it differs from play.

use itertools::Itertools;

use crate::intent::{ImportStep, Importing, Intent};
use crate::roster::merge::{Cell, CellValue, Conflict, Preferences, Why, Winner};
use crate::roster::{Missing, Question, Remarks, SheetKind, Vocabulary};
use crate::rules::desk::SKILL_OF_NEW_TYPES;
use crate::rules::model::{Game, Name, System};
use crate::words::message::{Choice, MENU, Message, Tone};
use crate::words::text::{and, clip, escape, some_of};

/// How many values a preview lists under one heading. **Choose** lists them all.
const CLASHES_LISTED: usize = 15;
const MAX_LABEL: usize = 80;

/// Adds the buttons and the menu that a file's remarks call for. `taken_for` is `None` for a file
/// that was stopped.
pub(super) fn offer(
    mut message: Message,
    remarks: &Remarks,
    importing: &Importing,
    taken_for: Option<SheetKind>,
    system: System,
) -> Message {
    let missing = &remarks.missing;
    if *missing != Missing::default() {
        let names = missing
            .spheres
            .iter()
            .chain(&missing.cities)
            .map(Name::as_str);
        let label = clip(&format!("Add {}", some_of(names, 3)), MAX_LABEL);
        message = message.button(label, importing.step(ImportStep::Add(missing.clone())));
    }
    for question in &remarks.questions {
        message = match question {
            Question::RosterOrList => either_kind(message, importing, taken_for),
            Question::WithoutLevels => message.button(
                "Import with no levels…",
                importing.preview_with(|next| next.choices.without_levels = true),
            ),
            Question::BareNames => message.button(
                "Leave out the bare names",
                importing.preview_with(|next| next.choices.without_bare_names = true),
            ),
        };
    }
    let mut choices = tabs(remarks, importing);
    choices.extend(single_additions(missing, importing, system));
    let prompt = if choices.is_empty() {
        "Say what a column is"
    } else {
        "Change how it is read"
    };
    choices.extend(columns(remarks, importing));
    message
        .menu(prompt, choices)
        .drawn_by(importing.step(ImportStep::Preview))
}

fn either_kind(
    mut message: Message,
    importing: &Importing,
    taken_for: Option<SheetKind>,
) -> Message {
    for kind in [SheetKind::Roster, SheetKind::ActionList] {
        if taken_for != Some(kind) {
            let preview = importing.preview_with(|next| next.choices.kind = Some(kind));
            message = message.button(format!("It is {kind}"), preview);
        }
    }
    message
}

fn tabs(remarks: &Remarks, importing: &Importing) -> Vec<Choice> {
    let tabs = remarks.tabs.iter().cloned().map(Some).chain([None]);
    let others = tabs.filter(|tab| *tab != importing.choices.tab);
    let choice = |tab: Option<String>| {
        let label = tab
            .as_ref()
            .map_or("Every tab".into(), |tab| format!("Only the tab {tab}"));
        Choice::new(
            label,
            "",
            importing.preview_with(|next| next.choices.tab = tab),
        )
    };
    others.map(choice).collect()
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

fn columns(remarks: &Remarks, importing: &Importing) -> Vec<Choice> {
    let explained = &importing.choices.headings;
    let headings = explained.keys().chain(&remarks.doubtful).unique();
    let choice = |heading: &String| {
        let note = match explained.get(heading) {
            Some(meaning) => format!("Now: {meaning}"),
            None => "Say what this column is".to_owned(),
        };
        let step = ImportStep::Column(heading.clone());
        Choice::new(clip(heading, MAX_LABEL), note, importing.step(step))
    };
    headings.map(choice).collect()
}

/// The menu of what one column can be.
pub fn column(importing: &Importing, heading: &str, meanings: &[String]) -> Message {
    let choice = |meaning: &String| {
        let preview = importing.preview_with(|next| {
            next.choices
                .headings
                .insert(heading.to_owned(), meaning.clone());
        });
        let note = match meaning.as_str() {
            "Allies" | "Influences" => "Several holdings in one cell",
            "Type" | "Category" | "Level" => "Where each holding or action has a row",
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

/// Lists the values on which the file and play differ, with the buttons that settle them.
pub(super) fn with_clashes(
    mut message: Message,
    clashes: &[Conflict],
    importing: &Importing,
    game: &Game,
) -> Message {
    let vocabulary = Vocabulary::of(game);
    for (why, alike) in &clashes.iter().chunk_by(|clash| clash.why) {
        let mut lines: Vec<String> = alike
            .map(|clash| clash_line(clash, game, &vocabulary))
            .collect();
        // A value that only play has changed is safe, so a long list of them can be cut.
        if why == Why::PlayChanged && lines.len() > CLASHES_LISTED {
            let more = lines.split_off(CLASHES_LISTED).len();
            lines.push(format!("And {more} more."));
        }
        message = message.section(clash_heading(why), lines);
    }
    for (winner, label) in [
        (Winner::File, "Take the file's values"),
        (Winner::Play, "Keep play's values"),
    ] {
        if clashes.iter().any(|clash| clash.winner != winner) {
            let all = Preferences {
                all: Some(winner),
                ..Preferences::default()
            };
            message = message.button(label, importing.preview_with(|next| next.preferences = all));
        }
    }
    if clashes.len() > 1 {
        message = message.button("Choose one by one", importing.step(ImportStep::Clashes));
    }
    message
}

/// The menu that switches one value at a time.
pub fn clashes(importing: &Importing, clashes: &[Conflict], game: &Game) -> Message {
    let vocabulary = Vocabulary::of(game);

    let choice = |(place, clash): (usize, &Conflict)| {
        let label = format!(
            "{}: {}",
            game.character(clash.character).name.as_str(),
            cell(clash.cell, &vocabulary)
        );
        let note = match clash.winner {
            Winner::Play => format!("Take the file's {}", value(clash.file)),
            Winner::File => format!("Keep play's {}", value(clash.play)),
        };
        let switched = Importing {
            preferences: importing.preferences.switching(clash),
            ..importing.clone()
        };
        let same_page = Intent::More {
            screen: Box::new(switched.step(ImportStep::Clashes)),
            page: place / MENU,
        };
        Choice::new(clip(&label, MAX_LABEL), note, same_page).listed_as(clash_line(
            clash,
            game,
            &vocabulary,
        ))
    };
    Message::new(Tone::Plain, "The file, or play?")
        .main_button("Back to the preview", importing.step(ImportStep::Preview))
        .menu("Switch one", clashes.iter().enumerate().map(choice))
}

fn clash_heading(why: Why) -> &'static str {
    match why {
        Why::BothChanged => "⚠️ Changed both in the file and in play",
        Why::NoRecord => "⚠️ Changed in play, with no earlier import to compare",
        Why::SinceExport => "⚠️ Changed in play since that export",
        Why::PlayChanged => "Changed in play, and not in the file",
    }
}

fn clash_line(clash: &Conflict, game: &Game, vocabulary: &Vocabulary) -> String {
    let file = value(clash.file);
    let play = value(clash.play);
    let outcome = match clash.winner {
        Winner::Play => format!("stays {play} (the file has {file})"),
        Winner::File => format!("becomes the file's {file} (play has {play})"),
    };
    let name = &game.character(clash.character).name;
    format!(
        "- **{name}**: {} {outcome}",
        escape(&cell(clash.cell, vocabulary))
    )
}

fn cell(cell: Cell, vocabulary: &Vocabulary) -> String {
    match cell {
        Cell::Standing => "Standing".into(),
        Cell::Number(field) => vocabulary.heading(field),
    }
}

fn value(value: CellValue) -> String {
    match value {
        CellValue::Standing(standing) => standing.to_string(),
        CellValue::Number(Some(number)) => number.to_string(),
        CellValue::Number(None) => "blank".into(),
    }
}
