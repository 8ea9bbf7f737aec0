//! Steering what is held for game night: sending it, rewriting it, or dropping it.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{sending, withdrawal};
use crate::rules::facts::{Change, StoryHeadline};
use crate::rules::model::{Kind, Passage, PassageId, PassageKind, Request, Verdict};
use crate::rules::story::{CharacterId, StoryRefusal};
use crate::rules::{Game, Ledger, Refusal, Refused, ensure, limits};

/// Some of the held words.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Held {
    All,
    For(CharacterId),
    These(Vec<PassageId>),
}

impl Held {
    /// C3: what is set aside with a reopened close waits for that.
    pub fn among(&self, game: &Game) -> Refused<Vec<Passage>> {
        let is_meant = |words: &&Passage| match self {
            Self::All => true,
            Self::For(character) => words.character == *character,
            Self::These(ids) => ids.contains(&words.id),
        };
        let mut meant = game.held_passages().filter(is_meant).cloned().collect_vec();
        match self {
            Self::These(_) => ensure(!meant.is_empty(), StoryRefusal::NoLongerHeld.into())?,
            Self::All | Self::For(_) => {
                ensure(!meant.is_empty(), StoryRefusal::NothingHeld.into())?
            }
        }
        meant.retain(|words| !game.is_set_aside(words.scene));
        ensure(!meant.is_empty(), StoryRefusal::SetAside.into())?;
        Ok(meant)
    }
}

pub(super) fn release(ledger: &mut Ledger, which: &Held) -> Refused {
    let held = which.among(ledger)?;
    let readers = held.iter().map(|words| words.character).unique().count();
    sending::send(ledger, held);
    ledger.file_under(Kind::Story);
    ledger.title(StoryHeadline::Released(readers));
    Ok(())
}

pub(super) fn edit(ledger: &mut Ledger, passages: &[PassageId], typed: &str) -> Refused {
    let held = Held::These(passages.to_vec()).among(ledger)?;
    let text = Some(limits::required(typed, limits::NARRATION)?);
    ensure(
        held.iter().any(|words| words.text != text),
        Refusal::NothingToChange,
    )?;
    for words in held {
        ledger.put(Passage {
            text: text.clone(),
            author: ledger.caller.person,
            ..words
        });
    }
    ledger.file_under(Kind::Story);
    ledger.title(StoryHeadline::HeldEdited);
    Ok(())
}

/// A player still waits for an outcome that is dropped, so its card goes back in the queue.
pub(super) fn drop(ledger: &mut Ledger, passages: &[PassageId]) -> Refused {
    for words in Held::These(passages.to_vec()).among(ledger)? {
        if words.kind != PassageKind::Outcome {
            ledger.remove(words);
            continue;
        }
        if let Some(card) = words.awaited.clone() {
            let answered = Request {
                verdict: Some(
                    words
                        .text
                        .as_ref()
                        .map_or(Verdict::Routine, |_| Verdict::Narrated),
                ),
                decided_by: words.author,
                ..(*card).clone()
            };
            // An answered card is not in memory, so the journal is given both sides.
            ledger.apply(Change {
                before: Some(answered.into()),
                after: Some((*card).into()),
            });
        }
        if let Some(line) = words
            .scene
            .and_then(|scene| ledger.clipping_of(scene))
            .cloned()
        {
            withdrawal::withdraw_line(ledger, line);
        }
        withdrawal::keep_as_draft(ledger, words);
    }
    ledger.file_under(Kind::Story);
    ledger.title(StoryHeadline::HeldDropped);
    Ok(())
}
