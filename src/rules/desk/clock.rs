//! A storyteller's hand on the calendar (G3, A3, I5).

use jiff::ToSpan;

use crate::rules::facts::{Kind, Notice, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{Pause, Period, REMINDER, Stage, System, Time, month_after};
use crate::rules::{influence, timer};

pub fn pause(ledger: &mut Ledger) -> Refused {
    ensure(!ledger.is_paused(), Refusal::AlreadyPaused(true))?;
    ledger.kind = Kind::Setting;
    ledger.put(Pause {
        since: Some(ledger.now),
        ..ledger.pause()
    });
    Ok(())
}

pub fn resume(ledger: &mut Ledger) -> Refused {
    let Pause {
        since: Some(since),
        total,
        ..
    } = ledger.pause()
    else {
        return Err(Refusal::AlreadyPaused(false));
    };
    ledger.kind = Kind::Setting;
    ledger.put(Pause {
        since: None,
        total: total + (ledger.now.0 - since.0),
        resumed: ledger.now,
    });
    Ok(())
}

pub fn end_period(ledger: &mut Ledger) -> Refused {
    ensure(!ledger.is_paused(), Refusal::Paused)?;
    let now = ledger.now;
    match ledger.system() {
        System::Allies => timer::refresh(ledger, now),
        System::Influence => influence::close::close(ledger, now),
    }
    Ok(())
}

/// Counts from the period's end or, if that has passed, from now, which unlocks a locked month.
pub fn extend(ledger: &mut Ledger, days: u32) -> Refused {
    let period = ledger.period();
    let from = period.ends.ok_or(Refusal::ManualRefresh)?.max(ledger.now);
    // In calendar days, so that midnight stays midnight across a change of the clocks.
    let ends = from
        .timestamp()
        .to_zoned_datetime(ledger.zone())
        .saturating_add(i64::from(days).days());
    let ends = Time(ends.timestamp().as_second());
    let unreminded = period.stage == Stage::Open && ledger.now + REMINDER < ends;
    reschedule(
        ledger,
        Period {
            ends: Some(ends),
            stage: if unreminded {
                Stage::Open
            } else {
                Stage::Reminded
            },
            ..period
        },
    );
    Ok(())
}

/// Passes over the coming end: orders and spent uses stand until the end after it.
pub fn skip(ledger: &mut Ledger) -> Refused {
    let period = ledger.period();
    let ends = period.ends.ok_or(Refusal::ManualRefresh)?;
    let from = if ledger.system() == System::Allies {
        ends.max(ledger.now)
    } else {
        ledger.now
    };
    reschedule(
        ledger,
        ledger.period_from(period.number, month_after(period.month), from),
    );
    Ok(())
}

fn reschedule(ledger: &mut Ledger, period: Period) {
    ledger.put(period);
    let playing = ledger
        .before
        .characters
        .all()
        .filter(|it| it.player.is_some() && !it.is_retired());
    for (character, ends) in playing.filter_map(|it| Some((it.id, period.ends?))) {
        ledger.tell(
            character,
            Notice::Rescheduled {
                system: ledger.system(),
                month: period.month,
                ends,
            },
        );
    }
}
