//! Putting play right after the fact, telling only those whom it touches.

mod orders;
mod recess;
mod reopening;
mod retire;
mod send_back;
mod share;

use std::collections::BTreeMap;

pub(super) use recess::{begin_if_close_undone, reopen};
pub(super) use reopening::{check_not_set_aside, set_close_aside};
pub(super) use retire::{end_affairs, retire_secretly};
pub(super) use send_back::send_back;
pub use share::share_of;

use super::overrides;
use crate::rules::allies::again;
use crate::rules::facts::{
    Correction, CorrectionNotice, Event, History, Notice, Numbered, Past, Refusal, Refused, ensure,
};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    CharacterId, EntryId, Kind, Refund, Row, Scene, Source, Spend, SphereId,
};
use crate::rules::story;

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
    story::outcome::check_in_play(ledger, order.scene())?;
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
    story::outcome::check_in_play(ledger, Scene::Deed(entry))?;
    let again = again::roll(ledger, deed, past)?;
    ledger.concerns_in(deed.actor, deed.sphere);
    ledger.note(Event::Mended(Correction::RolledAgain {
        roll: again.roll.clone(),
        defense: again.defense,
    }));
    if deed.outcome == Some(again.outcome) {
        return Ok(());
    }
    overrides::change_result(ledger, entry, again.outcome, Some(again.roll), history)
}

/// C4: what an entry spent is given back once, each use to where it came from.
pub(super) fn refund(ledger: &mut Ledger, entry: EntryId, history: &History) -> Refused {
    refund_up_to(ledger, entry, u32::MAX, history)
}

/// `most` limits the uses that come back from an earlier period.
fn refund_up_to(ledger: &mut Ledger, entry: EntryId, mut most: u32, history: &History) -> Refused {
    let past = past(history, entry)?;
    let was_refunded = ledger.refunds.all().any(|refund| refund.entry == entry);
    ensure(
        !was_refunded && past.kind != Kind::Undo,
        Refusal::NothingToGiveBack,
    )?;
    let mut returned = BTreeMap::<(CharacterId, SphereId), u32>::new();
    for change in &past.changes {
        let Some(Row::Spend(spend)) = &change.after else {
            continue;
        };
        let is_of_this_period = spend.period == ledger.period().number;
        let came_back_by_undo = past.is_undone && is_of_this_period;
        if spend.uses <= 0 || came_back_by_undo {
            continue;
        }
        ledger.check_character(spend.character)?;
        let mut uses = spend.uses.unsigned_abs();
        if !is_of_this_period {
            uses = uses.min(most);
            most -= uses;
        }
        let goes_to_gift = spend.gift.is_some() && is_of_this_period;
        let is_in_its_gift =
            goes_to_gift && !ledger.spends_of(spend.character).any(|own| own == spend);
        if uses == 0 || is_in_its_gift {
            continue;
        }
        if goes_to_gift {
            ledger.remove(spend.clone());
        } else {
            give_back(ledger, spend, uses, entry);
        }
        *returned.entry((spend.character, spend.sphere)).or_default() += uses;
    }
    ensure(!returned.is_empty(), Refusal::NothingToGiveBack)?;

    for ((character, sphere), uses) in returned {
        ledger.within(sphere);
        let notice = CorrectionNotice::Refunded {
            sphere: ledger.sphere_name(sphere),
            uses,
            lapses: ledger.period().returns(),
        };
        ledger.tell(character, Notice::Mended(notice));
    }
    Ok(())
}

/// Adds some of a spend's uses to the period in play.
fn give_back(ledger: &mut Ledger, spend: &Spend, uses: u32, entry: EntryId) {
    // A gift that has lapsed cannot take its uses back, so they join the actor's own.
    let own = ledger.purses(spend.character, spend.sphere);
    let source = match (spend.gift, own.first()) {
        (Some(_), Some(purse)) => purse.source,
        (Some(_), None) => Source::Standard,
        (None, _) => spend.source,
    };
    let id = ledger.new_id();
    ledger.put(Refund {
        character: spend.character,
        id,
        period: ledger.period().number,
        sphere: spend.sphere,
        source,
        uses,
        entry,
    });
}
