//! How a storyteller's words reach their readers: at once, or together at a release.

use std::collections::BTreeMap;

use crate::rules::allies::witness;
use crate::rules::facts::{Notice, Refused, SentPassage, StoryRefusal, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{Caption, CharacterId, Passage, PassageId, PassageKind};
use crate::rules::rulebook::Outcomes;

/// New words by the caller, about no scene in particular.
pub(super) fn passage(
    ledger: &mut Ledger,
    reader: CharacterId,
    kind: PassageKind,
    caption: Caption,
) -> Passage {
    Passage {
        id: PassageId(ledger.new_id()),
        character: reader,
        scene: None,
        kind,
        caption,
        details: String::new(),
        text: None,
        author: ledger.caller.person,
        held: false,
        sent: None,
        awaited: None,
        lead: None,
    }
}

/// With `outcomes` held, what storytellers write waits, and no player is told that it exists.
/// C6: a correction to words that have been sent is never held.
pub(super) fn send_or_hold(ledger: &mut Ledger, passages: Vec<Passage>) {
    let holds = ledger.rulebook().outcomes != Outcomes::AtOnce;
    let (held, sent): (Vec<_>, Vec<_>) = passages
        .into_iter()
        .partition(|passage| holds && passage.sent.is_none());
    send(ledger, sent);
    for passage in held {
        ledger.concerns(passage.character);
        ledger.put(Passage {
            held: true,
            ..passage
        });
    }
}

/// Refuses a ruling that leaves more held than memory should keep.
pub(super) fn check_room(ledger: &Ledger) -> Refused {
    check_batch(ledger.held_passages().count())
}

/// Refuses more passages than one entry should send.
pub(super) fn check_batch(passages: usize) -> Refused {
    ensure(
        passages <= limits::PASSAGES,
        StoryRefusal::TooMuchHeld.into(),
    )
}

/// Each reader gets one message, with all that is for them.
pub(super) fn send(ledger: &mut Ledger, passages: Vec<Passage>) {
    let mut by_reader = BTreeMap::<CharacterId, Vec<SentPassage>>::new();
    for passage in passages {
        let mut telling = SentPassage::from(&passage);
        if let Some(promised) = passage.lead {
            telling.lead = Some(witness::grant(ledger, passage.character, promised));
        }
        by_reader
            .entry(passage.character)
            .or_default()
            .push(telling);
        ledger.put(Passage {
            held: false,
            sent: Some(ledger.entry()),
            awaited: None,
            lead: None,
            ..passage
        });
    }
    for (reader, tellings) in by_reader {
        let notice = match <[SentPassage; 1]>::try_from(tellings) {
            Ok([only]) => Notice::Narrated(only),
            Err(several) => Notice::Tidings(several),
        };
        ledger.tell(reader, notice);
    }
}
