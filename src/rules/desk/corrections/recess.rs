//! I5: a close that is undone reopens its month for storytellers alone.

use std::collections::BTreeMap;

use crate::rules::desk::clock;
use crate::rules::facts::{CorrectionNotice, Notice, Refusal, Refused, Undoing};
use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, Days, OrderState, Recess, Row, SetAside, System};

/// Players who have read their report know how the month goes, so none may file until a storyteller
/// says so.
pub fn begin_if_close_undone(ledger: &mut Ledger, undoing: &Undoing) {
    let period = ledger.period().number;
    let has_gone_back = period < ledger.before.period().number;
    if ledger.system() != System::Influence || !has_gone_back || ledger.set_aside().is_some() {
        return;
    }
    let mut readers = Vec::new();
    for told in undoing.parts().flat_map(|part| &part.told) {
        if told.seen
            && ledger.characters.get(&told.character).is_some()
            && !readers.contains(&told.character)
        {
            readers.push(told.character);
        }
    }
    ledger.put(Recess { period, readers });
}

/// A month that has reached its end is given another day, or reopening it would change nothing.
pub fn reopen(ledger: &mut Ledger) -> Refused {
    let recess = ledger.recess().ok_or(Refusal::NothingToChange)?.clone();
    ledger.remove(recess);
    withdraw_reports(ledger);
    if ledger.is_locked(ledger.now) {
        return clock::extend(ledger, Days::LEAST);
    }
    let notice = Notice::Mended(CorrectionNotice::Reopened {
        locks: ledger.period().ends,
    });
    for character in ledger.before.characters.all() {
        if character.player.is_some() && !character.is_retired() {
            ledger.tell(character.id, notice.clone());
        }
    }
    Ok(())
}

/// C3: players hear of a reopening only now. Their reports no longer hold, whatever the close finds.
fn withdraw_reports(ledger: &mut Ledger) {
    let Some(aside) = ledger.before.set_aside() else {
        return;
    };
    ledger
        .retractions
        .notices
        .extend(aside.reports.iter().map(|read| read.notice));
    ledger.put(SetAside {
        reports: Vec::new(),
        ..aside.clone()
    });

    let mut filed = BTreeMap::<CharacterId, usize>::new();
    for record in &aside.records {
        if let Row::Order(order) = record
            && order.state != OrderState::Withdrawn
            && !order.standing
        {
            *filed.entry(order.character).or_default() += 1;
        }
    }
    for (owner, orders) in filed {
        if ledger.characters.get(&owner).is_some() {
            ledger.tell(
                owner,
                Notice::Mended(CorrectionNotice::OrdersSetAside(orders)),
            );
        }
    }
}
