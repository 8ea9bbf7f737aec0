//! A storyteller's hand on the calendar.

use jiff::ToSpan;

use crate::rules::facts::{Notice, Refusal, Refused, ensure};
use crate::rules::influence;
use crate::rules::ledger::Ledger;
use crate::rules::model::{Days, Kind, Pause, Period, Stage, System, Time, month_after};

/// G3: while the chronicle is paused no timer runs, no period ends, and players' actions are
/// refused.
pub(super) fn pause(ledger: &mut Ledger) -> Refused {
    ensure(!ledger.is_paused(), Refusal::AlreadyPaused(true))?;
    ledger.kind = Kind::Setting;
    ledger.put(Pause {
        since: Some(ledger.now),
        ..ledger.pause()
    });
    Ok(())
}

/// G3: each timer goes on from where it stopped.
pub(super) fn resume(ledger: &mut Ledger) -> Refused {
    let pause = ledger.pause();
    let since = pause.since.ok_or(Refusal::AlreadyPaused(false))?;
    let lasted = ledger.now.0 - since.0;
    ledger.kind = Kind::Setting;
    ledger.put(Pause {
        since: None,
        total: pause.total + lasted,
        resumed: ledger.now,
    });
    Ok(())
}

/// A3, I5: a storyteller may end the period at once, early or late.
pub(super) fn end_period(ledger: &mut Ledger) -> Refused {
    ensure(!ledger.is_paused(), Refusal::Paused)?;
    let now = ledger.now;
    match ledger.system() {
        System::Allies => refresh(ledger, now),
        System::Influence => influence::close::close(ledger, now),
    }
    Ok(())
}

/// A3: spent uses return when the period ends, and nothing carries over. Spends and gifts belong to
/// their period, so opening the next is all that it takes.
pub(in crate::rules) fn refresh(ledger: &mut Ledger, opens: Time) {
    let ended = ledger.period();
    ledger.kind = Kind::Refresh;
    ledger.put(ledger.period_from(ended.number + 1, ended.month, opens));
}

/// Counts from the period's end or, if that has passed, from now, which unlocks a locked month.
pub(super) fn extend(ledger: &mut Ledger, days: Days) -> Refused {
    let period = ledger.period();
    let from = period.ends.ok_or(Refusal::ManualRefresh)?.max(ledger.now);
    // In calendar days, so that midnight stays midnight across a change of the clocks.
    let local = from.timestamp().to_zoned_datetime(ledger.zone());
    let later = local.saturating_add(i64::from(days.get()).days());
    let ends = Time(later.timestamp().as_second());
    // Nobody is reminded twice of one month.
    let stage = match period.stage {
        Stage::Open => Stage::with_time_left(ledger.now, ends),
        Stage::Reminded | Stage::Waiting => Stage::Reminded,
    };
    reschedule(
        ledger,
        Period {
            ends: Some(ends),
            stage,
            ..period
        },
    );
    Ok(())
}

/// Passes over the coming end: orders and spent uses stand until the end after it.
pub(super) fn skip(ledger: &mut Ledger) -> Refused {
    let period = ledger.period();
    let ends = period.ends.ok_or(Refusal::ManualRefresh)?;
    let from = match ledger.system() {
        System::Allies => ends.max(ledger.now),
        System::Influence => ledger.now,
    };
    let longer = ledger.period_from(period.number, month_after(period.month), from);
    reschedule(ledger, longer);
    Ok(())
}

/// Moves the period's end, and tells every player.
fn reschedule(ledger: &mut Ledger, period: Period) {
    ledger.put(period);
    let Some(ends) = period.ends else { return };
    let notice = Notice::Rescheduled {
        system: ledger.system(),
        month: period.month,
        ends,
    };
    for character in ledger.before.characters.all() {
        if character.player.is_some() && !character.is_retired() {
            ledger.tell(character.id, notice.clone());
        }
    }
}
