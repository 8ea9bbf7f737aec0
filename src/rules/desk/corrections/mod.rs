//! Putting play right after the fact, telling only those whom it touches.

mod orders;
mod recess;
mod retire;
mod send_back;

pub(super) use recess::{begin_if_close_undone, reopen};
pub(super) use retire::{end_affairs, retire_secretly};
pub(super) use send_back::send_back;

use super::overrides;
use crate::rules::allies::again;
use crate::rules::facts::{
    Correction, CorrectionNotice, Event, History, Notice, Numbered, Past, Refusal, Refused, ensure,
};
use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, EntryId, Kind, Refund, Row, Spend};

/// What the journal says of the entry that is to be corrected.
fn past(history: &History, entry: EntryId) -> Refused<&Past> {
    history.past.as_ref().ok_or(Refusal::NoSuch {
        noun: Numbered::Entry,
        number: entry.0,
    })
}

/// Decides the result of an order, before or after its close.
pub(super) fn order_result(
    ledger: &mut Ledger,
    entry: EntryId,
    (character, order): (Option<CharacterId>, Option<u32>),
    succeeds: bool,
    history: &History,
) -> Refused {
    let past = past(history, entry)?;
    let order = orders::find(ledger, entry, past, character, order)?;
    orders::change_result(ledger, &order, succeeds, past)
}

/// The same uses buy the same dice, and the sheet gives the rest anew. The new result stands, better
/// or worse.
pub(super) fn roll_again(ledger: &mut Ledger, entry: EntryId, history: &History) -> Refused {
    let past = past(history, entry)?;
    let deed = ledger
        .before
        .deeds
        .get(&entry)
        .ok_or(Refusal::NotAnAction(entry))?;
    let again = again::roll(ledger, deed, past)?;
    ledger.concerns_in(deed.actor, deed.sphere);
    ledger.note(Event::Mended(Correction::RolledAgain {
        roll: again.roll,
        defense: again.defense,
    }));
    if deed.outcome == Some(again.outcome) {
        return Ok(());
    }
    overrides::change_result(ledger, entry, again.outcome)
}

/// What an entry spent of a character's own is given back once. Gifts lapse with their period.
pub(super) fn refund(ledger: &mut Ledger, entry: EntryId, history: &History) -> Refused {
    let past = past(history, entry)?;
    let was_refunded = ledger.refunds.all().any(|refund| refund.entry == entry);
    ensure(
        !was_refunded && past.kind != Kind::Undo,
        Refusal::NothingToGiveBack,
    )?;
    for change in &past.changes {
        let Some(Row::Spend(spend)) = &change.after else {
            continue;
        };
        let came_back_by_undo = past.is_undone && spend.period == ledger.period().number;
        if spend.uses > 0 && spend.gift.is_none() && !came_back_by_undo {
            ledger.check_character(spend.character)?;
            give_back(ledger, spend, entry);
        }
    }
    ensure(
        ledger.changes().next().is_some(),
        Refusal::NothingToGiveBack,
    )
}

/// Adds a spend's uses to the period in play, and tells their owner.
pub(super) fn give_back(ledger: &mut Ledger, spend: &Spend, entry: EntryId) {
    let Spend {
        character,
        sphere,
        source,
        ..
    } = *spend;
    let uses = spend.uses.unsigned_abs();
    let period = ledger.period();
    let id = ledger.new_id();
    ledger.put(Refund {
        character,
        id,
        period: period.number,
        sphere,
        source,
        uses,
        entry,
    });
    ledger.within(sphere);
    let notice = CorrectionNotice::Refunded {
        sphere: ledger.sphere_name(sphere),
        uses,
        lapses: period.returns(),
    };
    ledger.tell(character, Notice::Mended(notice));
}
