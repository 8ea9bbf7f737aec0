//! I5: a close that is undone reopens its month for storytellers alone.

use crate::rules::desk::clock;
use crate::rules::facts::{CorrectionNotice, Notice, Refusal, Refused, Undoing};
use crate::rules::ledger::Ledger;
use crate::rules::model::{Days, Recess, System};

/// Players who have read their report know how the month goes, so none may file until a storyteller
/// says so.
pub fn begin_if_close_undone(ledger: &mut Ledger, undoing: &Undoing) {
    let period = ledger.period().number;
    if ledger.system() != System::Influence || period >= ledger.before.period().number {
        return;
    }
    let mut readers = Vec::new();
    for told in &undoing.told {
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
