//! A correction, for storytellers: what it did, and the button for what usually follows.

use super::breach::warning;
use super::deed::roll;
use super::reopening;
use super::title::title;
use crate::intent::{Door, Intent};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Account, Correction};
use crate::rules::limits::UNDO_CHAIN;
use crate::rules::model::{EntryId, LineFate, Names, Standing};
use crate::rules::views::{Aftermath, LooseEnd};
use crate::words::message::Message;
use crate::words::player::influence;
use crate::words::text::{count, rich_quote};

/// Adds a correction's own part to its post.
pub(super) fn add(post: Message, mended: &Correction, account: &Account, names: Names) -> Message {
    match mended {
        Correction::RolledAgain {
            roll: only,
            defense: None,
        } => post.line(roll(only)),
        Correction::RolledAgain {
            roll: attack,
            defense: Some(defense),
        } => post
            .line(format!("Attack: {}", roll(attack)))
            .line(format!("Defense: {}", roll(defense))),
        Correction::Reopened {
            cards,
            texts,
            orders,
            shifts,
            ..
        } => post.lines(reopening::kept(*cards, *texts, *orders, shifts, names)),
        Correction::ClosedAgain(differences) => {
            reopening::add_differences(post, differences, account, names)
        }
        Correction::LineStays(fate, text) => {
            let why = match fate {
                LineFate::Published => {
                    "This line is already published, and stays in the news channel. `/story news` can correct it:"
                }
                _ => {
                    "This line was edited out of the gazette, or reworded. If `/story gazette` still tells of it, remove it by hand:"
                }
            };
            post.line(warning(why)).line(rich_quote(text))
        }
        Correction::UndidChain(chain) => {
            let entries = chain
                .iter()
                .map(|(entry, headline)| format!("Entry {}: {}", entry.0, title(headline)));
            let rest = post.body.clone();
            Message {
                body: String::new(),
                ..post
            }
            .section("Undone with it", entries)
            .paragraph([rest])
        }
    }
}

/// The refusal of an undo that later play stands on, with the way to undo that too.
pub fn stood_on(refused: Message, command: &Command) -> Message {
    match as_chain(command) {
        Some((_, all)) => refused.main_button("Undo all of them", Intent::Preview(all)),
        None => refused.paragraph([format!(
            "They cannot go together: with all that stands on them they are more than \
             {UNDO_CHAIN}, or one is an undo or an erasure."
        )]),
    }
}

/// The entry that a plain undo is of, and the command that takes all that stands on it too.
pub fn as_chain(command: &Command) -> Option<(EntryId, Command)> {
    let Command::Desk {
        task: Task::Undo { entry },
        reason,
    } = command
    else {
        return None;
    };
    let all = Command::Desk {
        task: Task::UndoChain(*entry),
        reason: reason.clone(),
    };
    Some((*entry, all))
}

/// Adds to a storyteller's reply what is left to decide.
pub fn next_steps(mut reply: Message, aftermath: &Aftermath) -> Message {
    if aftermath.stranded > 0 {
        let held = count(aftermath.stranded, "text");
        reply = reply
            .paragraph([format!("Still held from before: {held}.")])
            .main_button("Release", Door::Release);
    }
    if let Some(character) = aftermath.hidden {
        reply = reply.button(
            "Show to players",
            Task::Stand {
                character,
                standing: Standing::Npc,
            },
        );
    }
    if let Some(entry) = aftermath.unreturned {
        reply = reply
            .paragraph(["Its uses were an earlier period's, so the undo does not return them."])
            .button("Give back the uses", Task::Refund(entry));
    }
    if let Some(retirement) = &aftermath.retirement {
        if !retirement.loose_ends.is_empty() {
            let open = retirement.loose_ends.iter().map(loose_end);
            reply = reply
                .section("Left open, and running on", open)
                .main_button("End them all", Task::EndAffairs(retirement.character));
        }
        if retirement.name_is_missed {
            reply = reply
                .paragraph(["Their name has left players' lists, which players can notice."])
                .button(
                    "Keep the name listed",
                    Task::RetireSecretly(retirement.character),
                );
        }
    }
    reply
}

fn loose_end(open: &LooseEnd) -> String {
    match open {
        LooseEnd::Attack { target, sphere } => format!("Attack on {target}'s {sphere}"),
        LooseEnd::Effect(effect) => effect.to_string(),
        LooseEnd::Order(order) => influence::order(order),
    }
}
