//! The values on which a file and play differ, and whose is to hold.

use itertools::Itertools;

use super::import_choices::MAX_LABEL;
use crate::intent::{ImportStep, Importing, Intent};
use crate::roster::Vocabulary;
use crate::roster::merge::{Cell, CellValue, Conflict, Preferences, Why, Winner};
use crate::rules::model::Game;
use crate::words::message::{Choice, MENU, Message, Tone};
use crate::words::text::{clip, escape};

/// How many values a preview lists under one heading. **Choose** lists them all.
const CLASHES_LISTED: usize = 15;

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
                all: winner,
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
pub fn one_by_one(importing: &Importing, clashes: &[Conflict], game: &Game) -> Message {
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
