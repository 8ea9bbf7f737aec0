//! What storytellers wrote, as the log, the audit and their own replies tell it.

use itertools::Itertools;

use super::talk::quoted;
use crate::rules::facts::{Change, Requester, StoryHeadline, StoryStep};
use crate::rules::model::{Caption, Names, Passage, PassageKind, Row, Speaker};
use crate::words::player::talk::{caption, captioned};
use crate::words::text::{and, count, person, quote, rich_quote};

fn party(with: &Requester) -> String {
    match with {
        Requester::Character(name) => name.to_string(),
        Requester::Person(asker) => person(*asker),
    }
}

/// An entry of the story, in a line.
pub(super) fn title(headline: &StoryHeadline) -> String {
    match headline {
        StoryHeadline::Spoke {
            speaker,
            with,
            caption,
            ..
        } => {
            let title = match speaker {
                Speaker::Player => format!("Question · {}", party(with)),
                Speaker::Storyteller => format!("Sent to {}", party(with)),
            };
            captioned(&title, caption)
        }
        StoryHeadline::Explained(entry) => format!("Explained: entry {}", entry.0),
        StoryHeadline::TalkEnded(with) => format!("Done: the exchange with {}", party(with)),
        StoryHeadline::Narrated {
            character,
            caption: about,
            is_edit,
        } => {
            let word = if *is_edit { "Edited" } else { "Narrated" };
            format!(
                "{word}: {character} · {}",
                caption(about).unwrap_or_default()
            )
        }
        StoryHeadline::Told(reader) => format!("Words for {reader}"),
        StoryHeadline::Rumour { sphere, level } => format!("Rumour: {sphere} {level}"),
        StoryHeadline::Rumours { count: all, .. } => count(*all, "rumour"),
        StoryHeadline::Answered { sphere, action, .. } => {
            format!("One answer for all: {action} ({sphere})")
        }
        StoryHeadline::Released(readers) => format!("Release to {}", count(*readers, "character")),
        StoryHeadline::HeldEdited => "Held words are edited".into(),
        StoryHeadline::HeldDropped => "Held words are dropped".into(),
        StoryHeadline::NewsChannel(_) => "The news channel is set".into(),
        StoryHeadline::Team(team) => super::narrators::title(team),
        StoryHeadline::GazetteEdited => "The gazette is edited".into(),
        StoryHeadline::Published { is_gazette: true } => "Published: the gazette".into(),
        StoryHeadline::Published { is_gazette: false } => "Published: news".into(),
    }
}

/// What a title leaves out.
pub(super) fn summary(headline: &StoryHeadline, changes: &[Change]) -> Option<String> {
    Some(match headline {
        StoryHeadline::Team(team) => super::narrators::summary(team)?,
        StoryHeadline::HeldDropped
            if changes
                .iter()
                .any(|change| matches!(change.row(), Row::Request(_))) =>
        {
            "Its card is back in the queue.".into()
        }
        StoryHeadline::Spoke { entry, .. } => format!("About entry {}.", (*entry)?.0),
        StoryHeadline::Rumour { .. } if changes.is_empty() => {
            "Nobody holds that much, so nobody hears it.".into()
        }
        StoryHeadline::Rumours { unheard, .. } if *unheard > 0 => {
            format!("Nobody holds enough to hear {unheard} of them.")
        }
        StoryHeadline::Answered {
            waiting, stands, ..
        } => {
            let answered = count(*waiting, "waiting card");
            if *stands {
                format!("It answers {answered}, and each new success until the period ends.")
            } else {
                format!("It answers {answered} from the last close. The next close starts afresh.")
            }
        }
        StoryHeadline::NewsChannel(channel) => format!(
            "`/story news` and `/story gazette` post in <#{channel}>, after a preview. Pauses, \
             deadlines and changes of rule are announced there, never with their reason."
        ),
        _ => return None,
    })
}

/// What was said, noted or published.
pub(super) fn step(step: &StoryStep) -> Option<String> {
    match step {
        StoryStep::Wrote => None,
        StoryStep::Said(speaker, text) => Some(quoted(*speaker, text)),
        StoryStep::Erased => Some("Its writer has erased these words.".into()),
        StoryStep::Noted(text) => Some(note(text)),
        StoryStep::Published(text) => Some(rich_quote(text)),
    }
}

/// A player's note.
pub fn note(text: &str) -> String {
    format!("Note, for storytellers only:\n{}", quote(text))
}

/// Whether `changed` speaks for this change.
pub(super) fn tells_of(change: &Change) -> bool {
    matches!(
        change.row(),
        Row::Narrator(_)
            | Row::Passage(_)
            | Row::StockAnswer(_)
            | Row::Clipping(_)
            | Row::NewsChannel(_)
    )
}

/// The words that an entry wrote or took back, with whom they are for. Words that many are given
/// are shown once.
pub(super) fn changed(changes: &[Change], names: Names) -> Vec<String> {
    let mut written = Vec::new();
    let mut withdrawn = Vec::new();
    let mut lines = Vec::new();
    for change in changes {
        match (&change.after, change.row()) {
            (Some(_), Row::Passage(passage)) => written.push(passage),
            (None, Row::Passage(passage)) => withdrawn.push(names.character(passage.character)),
            (Some(_), Row::Clipping(seen)) if seen.fate.is_some() => lines.push(format!(
                "A line leaves the gazette:\n{}",
                rich_quote(&seen.text)
            )),
            (Some(_), Row::Clipping(seen)) => lines.push(format!(
                "What the city sees, kept for the gazette:\n{}",
                rich_quote(&seen.text)
            )),
            (None, Row::Clipping(_)) => lines.push("A line leaves the gazette.".into()),
            (Some(_), Row::StockAnswer(answer)) if written.is_empty() => {
                lines.push(rich_quote(&answer.text));
            }
            (None, Row::StockAnswer(answer)) => {
                let action = names.action(answer.action);
                lines.push(format!("{action} no longer has one answer for all."));
            }
            (Some(_), Row::Narrator(narrator)) => {
                lines.push(super::narrators::remit(narrator, names))
            }
            (None, Row::Narrator(_)) => lines.push("A narrator is given no more cards.".into()),
            (None, Row::NewsChannel(_)) => lines.push("There is no news channel now.".into()),
            _ => {}
        }
    }
    if !withdrawn.is_empty() {
        let readers = and(withdrawn.into_iter().sorted().dedup());
        lines.push(format!("The words for {readers} are taken back."));
    }
    [passages(&written, names), lines].concat()
}

/// Each text once, under its readers.
pub fn passages(all: &[&Passage], names: Names) -> Vec<String> {
    let alike = |passage: &Passage| (passage.text.clone(), passage.held, passage.kind);
    let mut groups = all.iter().into_group_map_by(|passage| alike(passage));
    let mut lines = Vec::new();
    for passage in all {
        let Some(group) = groups.remove(&alike(passage)) else {
            continue;
        };
        let readers = group.iter().map(|each| names.character(each.character));
        let readers = and(readers.sorted().dedup());
        let mut heading = match (passage.kind, &passage.text) {
            (PassageKind::Rumour, _) => format!("Heard by {readers}"),
            (PassageKind::Withdrawn, Some(_)) if passage.caption != Caption::Words => {
                format!("Withdrawn from {readers}, and kept as a draft")
            }
            (PassageKind::Withdrawn, _) => format!("Withdrawn from {readers}"),
            (_, Some(_)) => format!("In these words, to {readers}"),
            (_, None) => format!("Routine, for {readers}"),
        };
        if passage.lead.is_some() {
            heading += ", with a lead";
        }
        if passage.held {
            heading += " (held until the release)";
        }
        lines.push(match &passage.text {
            Some(text) => format!("{heading}:\n{}", rich_quote(text)),
            None => format!("{heading}."),
        });
    }
    lines
}
