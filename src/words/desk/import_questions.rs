//! What a file leaves open, in words, with the buttons that settle it.

use super::import_choices::MAX_LABEL;
use crate::intent::{ImportStep, Importing, Intent};
use crate::roster::{Ambiguity, Findings, Listed, Question, Resolution};
use crate::words::message::{Choice, MENU, Message, Tone};
use crate::words::text::{clip, escape};

/// How many places are read out under one question. **Choose one by one** lists more.
const PLACES_LISTED: usize = 15;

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
            "Changed in play, and different in the file",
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
        Ambiguity::NamePassedOn => (
            "A name has since been given to another. Is the file from before that?",
            &[
                (Take, "It has the old names", "the old names"),
                (Leave, "It has today's names", "today's names"),
            ],
        ),
        Ambiguity::NewName => (
            "A name has just been given to another. Do these rows mean today's?",
            &[
                (Take, "They have today's names", "today's names"),
                (Leave, "Leave them out, to mend", "left out"),
            ],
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
            "These were sent in an earlier cycle. Are they meant for this one? An order for the last needs the desk's Late order first",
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

/// Adds each ambiguity's places, and a button for each other way to settle them all.
pub(super) fn add<'a>(
    mut screen: Message,
    importing: &Importing,
    questions: impl IntoIterator<Item = (&'a Ambiguity, &'a Listed<Question>)>,
) -> Message {
    let mut has_several = false;
    for (&ambiguity, asked) in questions {
        let (heading, ways) = words(ambiguity);
        let more = (asked.first.len() + asked.more).saturating_sub(PLACES_LISTED);
        let lines = asked.first.iter().take(PLACES_LISTED);
        let lines = lines.map(|question| line(question, ways));
        screen = screen.section(
            &format!("⚠️ {heading}"),
            lines.chain((more > 0).then(|| format!("And {more} more."))),
        );
        for &(resolution, label, _) in ways {
            let differs = |question: &Question| question.resolution != Some(resolution);
            if asked.first.iter().any(differs) {
                let preview = importing
                    .preview_with(|next| next.choices.resolutions.set(ambiguity, None, resolution));
                screen = screen.button(label, preview);
            }
        }
        has_several |= can_be_told_apart(ambiguity, asked);
    }
    screen.when(has_several, |screen| {
        screen.button("Choose one by one", importing.step(ImportStep::OneByOne))
    })
}

fn can_be_told_apart(ambiguity: Ambiguity, asked: &Listed<Question>) -> bool {
    asked.first.len() > 1 && words(ambiguity).1.len() > 1
}

fn line(question: &Question, ways: &[Way]) -> String {
    let about = escape(&question.about.to_string());
    let settled = ways
        .iter()
        .find(|(way, ..)| Some(*way) == question.resolution);
    match settled {
        Some((.., outcome)) => format!("- {about} → **{outcome}**"),
        None => format!("- {about}"),
    }
}

/// The screen that settles one place apart from the others.
pub fn one_by_one(importing: &Importing, findings: &Findings) -> Message {
    let mut choices = Vec::new();
    for (&ambiguity, asked) in &findings.questions {
        if !can_be_told_apart(ambiguity, asked) {
            continue;
        }
        let (heading, ways) = words(ambiguity);
        for (at, question) in asked.first.iter().enumerate() {
            // A place is listed once, with its first choice.
            let mut listed = line(question, ways);
            if at == 0 {
                listed = format!("**{heading}**\n{listed}");
            }
            let about = &question.about;
            for &(resolution, way, _) in ways {
                if question.resolution == Some(resolution) {
                    continue;
                }
                let mut next = importing.clone();
                next.choices
                    .resolutions
                    .set(ambiguity, Some(about), resolution);
                let same_page = Intent::More {
                    screen: Box::new(next.step(ImportStep::OneByOne)),
                    page: choices.len() / MENU,
                };
                let place = clip(&about.place(), MAX_LABEL - way.len() - ": ".len());
                let choice = Choice::new(format!("{place}: {way}"), about.message(), same_page);
                choices.push(choice.listed_as(std::mem::take(&mut listed)));
            }
        }
    }
    Message::new(Tone::Plain, "One by one")
        .main_button("Back to the preview", importing.step(ImportStep::Preview))
        .menu("Change one", choices)
}
