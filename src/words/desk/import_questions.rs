//! What a file leaves open, in words, with the buttons that settle it.

use super::import::FileRead;
use super::import_choices::MAX_LABEL;
use crate::roster::{Ambiguity, Listed, Question, Resolution};
use crate::words::message::{Choice, Message};
use crate::words::text::{clip, escape};

/// How many places are read out under one question. The menu has more.
const PLACES_LISTED: usize = 10;

/// A resolution, its button, and what is said of a place once it holds there.
type Way = (Resolution, &'static str, &'static str);

/// What is in doubt, and the ways to settle it.
fn words(ambiguity: Ambiguity) -> (&'static str, &'static [Way]) {
    use Resolution::{Leave, Replace, Take};
    match ambiguity {
        Ambiguity::BareName => (
            "A row with only a name may be a character, or a note",
            &[
                (
                    Take,
                    "Keep the bare names",
                    "a character with a blank sheet",
                ),
                (Leave, "Leave out the bare names", "left out"),
            ],
        ),
        Ambiguity::Title => (
            "Is this the title of those under it?",
            &[
                (Take, "It is their title", "their title"),
                (Leave, "It says nothing of them", "not their title"),
            ],
        ),
        Ambiguity::Tag => (
            "Is the word in brackets their standing?",
            &[
                (Take, "It is their standing", "their standing"),
                (Leave, "It is part of the name", "part of the name"),
            ],
        ),
        Ambiguity::Edited => (
            "Changed in play, and otherwise in the file",
            &[
                (Leave, "Keep play's values", "play's stays"),
                (Take, "Take the file's values", "the file's is taken"),
            ],
        ),
        Ambiguity::Section => (
            "Are the rows under this title meant to go in?",
            &[
                (Take, "Take the rows under it", "taken"),
                (Leave, "Leave out the rows under it", "left out"),
            ],
        ),
        Ambiguity::AllOlder => (
            "Dated before this cycle",
            &[
                (Take, "Take the older rows", "taken"),
                (Leave, "Skip the older rows", "skipped"),
            ],
        ),
        Ambiguity::BareHolding => (
            "These have no level. Write one, as in `Health x2`, or say that each is 1",
            &[(Take, "Each is level 1", "level 1")],
        ),
        Ambiguity::UnknownCity => (
            "This chronicle has no such city. Add it, or say that it is the home city",
            &[(Take, "It is the home city", "the home city")],
        ),
        Ambiguity::NoLevels => (
            "It was taken for a roster, but no level was read. Say what a column is, or go on without",
            &[(Take, "Import with no levels…", "no levels")],
        ),
        Ambiguity::Lines => (
            "A cell of several lines may be several actions",
            &[
                (Take, "Split at each line", "split"),
                (Leave, "Keep the lines together", "one action"),
            ],
        ),
        Ambiguity::Semicolons => (
            "Are these several actions, or one?",
            &[
                (Take, "Split at semicolons", "split"),
                (Leave, "Keep each cell whole", "one action"),
            ],
        ),
        Ambiguity::SwallowedRows => (
            "A cell holds what look like other rows, as stray quotation marks would make it",
            &[
                (Leave, "Leave out those rows", "left out"),
                (Take, "They are meant as written", "as written"),
            ],
        ),
        Ambiguity::Surplus => (
            "What are the other actions for?",
            &[
                (Take, "Boost with the rest", "the rest is Boost"),
                (Leave, "Pay only the price", "only the price is paid"),
            ],
        ),
        Ambiguity::AlreadyIn => (
            "Already filed or sent",
            &[
                (Leave, "Skip what is already in", "skipped"),
                (Take, "Take them a second time", "taken again"),
            ],
        ),
        Ambiguity::EarlierCycle => (
            "These were sent in an earlier cycle. Are they meant for this one? For the last, first press the desk's Late order",
            &[
                (Take, "Take them this cycle", "taken"),
                (Leave, "Skip the old rows", "skipped"),
            ],
        ),
        Ambiguity::Repeat => (
            "Sent twice",
            &[
                (Leave, "Leave out the repeats", "left out"),
                (Take, "Take the repeats too", "taken too"),
            ],
        ),
        Ambiguity::Correction => (
            "Does the later row correct the earlier?",
            &[
                (Replace, "The later row stands", "it takes its place"),
                (Leave, "The earlier row stands", "left out"),
                (Take, "Take both rows", "both are taken"),
            ],
        ),
        Ambiguity::Addition => (
            "Beside an order that is already filed",
            &[
                (Take, "Add to what is filed", "added to it"),
                (Replace, "Replace what is filed", "it takes its place"),
                (Leave, "Keep only what is filed", "left out"),
            ],
        ),
    }
}

/// Adds one ambiguity's places, and a button for each other way to settle them all.
pub(super) fn add(
    mut screen: Message,
    file: &FileRead,
    ambiguity: Ambiguity,
    asked: &Listed<Question>,
) -> Message {
    let (heading, ways) = words(ambiguity);
    let line = |question: &Question| {
        let about = escape(&question.about.to_string());
        match ways
            .iter()
            .find(|(resolution, ..)| Some(*resolution) == question.resolution)
        {
            Some((.., outcome)) => format!("- {about} → **{outcome}**"),
            None => format!("- {about}"),
        }
    };
    let more = (asked.first.len() + asked.more).saturating_sub(PLACES_LISTED);
    let lines = asked.first.iter().take(PLACES_LISTED).map(line);
    screen = screen.section(
        &format!("⚠️ {heading}"),
        lines.chain((more > 0).then(|| format!("And {more} more."))),
    );
    for &(resolution, label, _) in ways {
        if asked
            .first
            .iter()
            .any(|question| question.resolution != Some(resolution))
        {
            let preview = file
                .importing
                .preview_with(|next| next.choices.resolutions.set(ambiguity, None, resolution));
            screen = screen.button(label, preview);
        }
    }
    screen
}

/// The entries of the menu that settle one place apart from the others.
pub(super) fn one_by_one(file: &FileRead) -> Vec<Choice> {
    let mut choices = Vec::new();
    for (&ambiguity, asked) in &file.findings.questions {
        let ways = words(ambiguity).1;
        if asked.first.len() == 1 || ways.len() == 1 {
            continue;
        }
        for (question, &(resolution, _, outcome)) in itertools::iproduct!(&asked.first, ways) {
            if question.resolution != Some(resolution) {
                let about = &question.about;
                let preview = file.importing.preview_with(|next| {
                    next.choices
                        .resolutions
                        .set(ambiguity, Some(about), resolution)
                });
                let label = clip(&format!("{}: {outcome}", about.place()), MAX_LABEL);
                choices.push(Choice::new(label, about.message(), preview));
            }
        }
    }
    choices
}
