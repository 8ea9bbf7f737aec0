//! Putting play right after the fact, telling only those whom it touches.

mod orders;
mod recess;
mod retire;

pub(super) use recess::begin_if_close_undone;
use serde::{Deserialize, Serialize};

use super::{overrides, undo};
use crate::rules::allies::again;
use crate::rules::facts::{
    Event, History, MendNotice, Mended, Notice, Numbered, Past, Refusal, Refused, ensure,
};
use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, EntryId, Kind, Need, Refund, Row, Spend, System};

/// A storyteller's mending.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Mend {
    /// Decides the result of an order, before or after its close. Where the entry holds several
    /// orders, `character` and `order` say which.
    Order {
        entry: EntryId,
        character: Option<CharacterId>,
        order: Option<u32>,
        succeeds: bool,
    },
    /// Rolls an action again, by the sheet as it now stands.
    RollAgain(EntryId),
    /// Gives back the uses that an entry spent, in whichever period that was.
    Refund(EntryId),
    /// Undoes an entry together with all that stands on it.
    UndoChain(EntryId),
    /// Retires a character, if they are not already, and keeps their name in players' lists.
    RetireSecretly(CharacterId),
    /// Ends a character's open Attacks, running effects and sealed orders.
    EndAffairs(CharacterId),
    /// Lets players file again in a month whose close was undone.
    Reopen,
}

impl Mend {
    pub(super) fn system(self) -> Option<System> {
        match self {
            Self::Order { .. } | Self::Reopen => Some(System::Influence),
            Self::RollAgain(_) | Self::Refund(_) => Some(System::Allies),
            Self::UndoChain(_) | Self::RetireSecretly(_) | Self::EndAffairs(_) => None,
        }
    }

    pub(super) fn needs(self) -> Option<Need> {
        match self {
            Self::Order { entry, .. } | Self::RollAgain(entry) | Self::Refund(entry) => {
                Some(Need::Past(entry))
            }
            Self::UndoChain(entry) => Some(Need::UndoChain(entry)),
            Self::RetireSecretly(_) | Self::EndAffairs(_) | Self::Reopen => None,
        }
    }

    pub(super) fn edits_sheets(self) -> bool {
        matches!(
            self,
            Self::Order { .. } | Self::RollAgain(_) | Self::UndoChain(_)
        )
    }
}

pub(super) fn carry_out(ledger: &mut Ledger, mend: Mend, history: &History) -> Refused {
    let past = |entry: EntryId| {
        history.past.as_ref().ok_or(Refusal::NoSuch {
            noun: Numbered::Entry,
            number: entry.0,
        })
    };
    match mend {
        Mend::Order {
            entry,
            character,
            order,
            succeeds,
        } => {
            let past = past(entry)?;
            let order = orders::find(ledger, entry, past, character, order)?;
            orders::change_result(ledger, &order, succeeds, past)
        }
        Mend::RollAgain(entry) => roll_again(ledger, entry, past(entry)?),
        Mend::Refund(entry) => refund(ledger, entry, past(entry)?),
        Mend::UndoChain(entry) => undo::undo(ledger, entry, history),
        Mend::RetireSecretly(character) => retire::secretly(ledger, character),
        Mend::EndAffairs(character) => retire::end_affairs(ledger, character),
        Mend::Reopen => recess::reopen(ledger),
    }
}

/// The same uses buy the same dice, and the sheet gives the rest anew. The new result stands, better
/// or worse.
fn roll_again(ledger: &mut Ledger, entry: EntryId, past: &Past) -> Refused {
    let deed = ledger
        .before
        .deeds
        .get(&entry)
        .ok_or(Refusal::NotAnAction(entry))?;
    let again = again::roll(ledger, deed, past)?;
    ledger.concerns_in(deed.actor, deed.sphere);
    ledger.note(Event::Mended(Mended::RolledAgain {
        roll: again.roll,
        defense: again.defense,
    }));
    if deed.outcome == Some(again.outcome) {
        return Ok(());
    }
    overrides::change_result(ledger, entry, again.outcome)
}

/// What an entry spent of a character's own is given back once. Gifts lapse with their period.
fn refund(ledger: &mut Ledger, entry: EntryId, past: &Past) -> Refused {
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
    let notice = MendNotice::Refunded {
        sphere: ledger.sphere_name(sphere),
        uses,
        lapses: period.returns(),
    };
    ledger.tell(character, Notice::Mended(notice));
}
