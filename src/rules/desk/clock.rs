//! A storyteller's hand on the calendar.

use jiff::ToSpan;

use super::bulletin::{announce, period_end};
use crate::rules::facts::{Bulletin, PeriodEnd, Refusal, Refused, SettingRefusal, ensure};
use crate::rules::influence;
use crate::rules::ledger::Ledger;
use crate::rules::model::{DAY, Days, Kind, Pause, Period, PeriodName, Stage, System, Time};
use crate::rules::rulebook::{Deadline, Rulebook};

/// How far off a deadline may be. One beyond it is a mistyped year.
const FURTHEST: i64 = 366 * DAY;

/// G3: while the chronicle is paused no timer runs, no period ends, and players' actions are
/// refused. Players are told.
pub(super) fn pause(ledger: &mut Ledger) -> Refused {
    ensure(!ledger.is_paused(), Refusal::AlreadyPaused(true))?;
    ledger.file_under(Kind::Setting);
    ledger.put(Pause {
        since: Some(ledger.now),
        ..ledger.pause()
    });
    announce(ledger, Bulletin::Paused);
    Ok(())
}

/// G3: each timer goes on from where it stopped, and a period whose end fell in the pause gets
/// back the time that it had left. Players are told.
pub(super) fn resume(ledger: &mut Ledger) -> Refused {
    let pause = ledger.pause();
    let since = pause.since.ok_or(Refusal::AlreadyPaused(false))?;
    let restored = end_given_back(ledger);
    let lasted = ledger.now.0 - since.0;
    ledger.file_under(Kind::Setting);
    ledger.put(Pause {
        since: None,
        total: pause.total + lasted,
        resumed: ledger.now,
    });
    let end = restored.map(|ends| postpone(ledger, ends));
    announce(ledger, Bulletin::Resumed(end));
    Ok(())
}

/// If the period's end has fallen in this pause: now, plus the time that it had left.
fn end_given_back(ledger: &Ledger) -> Option<Time> {
    let since = ledger.pause().since?;
    let ends = ledger.period().ends?;
    (since < ends && ends <= ledger.now).then(|| ledger.now + (ends.0 - since.0))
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
    ledger.file_under(Kind::Refresh);
    ledger.put(ledger.next_period(opens));
    crate::rules::allies::lapse::tell_of_refresh(ledger);
}

/// Counts from the period's end or, if that would still leave it in the past, from now. Either
/// unlocks a locked month.
pub(super) fn extend(ledger: &mut Ledger, days: Days) -> Refused {
    let ends = ledger.period().ends.ok_or(Refusal::ManualRefresh)?;
    ensure(ledger.recess().is_none(), SettingRefusal::InRecess.into())?;
    // In calendar days, so that midnight stays midnight across a change of the clocks.
    let zone = ledger.zone();
    let days_after = |from: Time| {
        let local = zone.to_datetime(from.timestamp());
        Time::local(local.saturating_add(i64::from(days.get()).days()), &zone)
    };
    let mut later = days_after(end_given_back(ledger).unwrap_or(ends));
    if later <= ledger.now {
        later = days_after(ledger.now);
    }
    let planned = ledger.planned_end().unwrap_or(ends);
    let total = (later.date(&zone) - planned.date(&zone)).get_days();
    let end = postpone(ledger, later);
    announce(
        ledger,
        Bulletin::Extended {
            end,
            days: days.get(),
            total: total.unsigned_abs(),
        },
    );
    Ok(())
}

/// G3: a pause or an extension moves one end, and later ones keep to the series. The new end gets
/// its own reminder.
fn postpone(ledger: &mut Ledger, ends: Time) -> PeriodEnd {
    let period = ledger.period();
    let month = match period.month {
        PeriodName::Month(_) => period.month,
        _ => PeriodName::Ending(ends.last_day(&ledger.zone())),
    };
    ledger.put(Period {
        month,
        ends: Some(ends),
        stage: Stage::with_time_left(ledger.now, ends),
        planned: ledger.planned_end(),
        ..period
    });
    period_end(ledger, ends)
}

/// Passes over the coming end: orders and spent uses stand until the end after it.
pub(super) fn skip(ledger: &mut Ledger) -> Refused {
    let period = ledger.period();
    let passed_over = period.ends.ok_or(Refusal::ManualRefresh)?;

    let ends = ledger
        .end_of_next(passed_over.max(ledger.now))
        .ok_or(Refusal::ManualRefresh)?;
    ledger.put(ledger.period_until(period.number, Some(ends), ledger.now));
    announce(ledger, Bulletin::Skipped(period_end(ledger, ends)));
    Ok(())
}

/// G3: a deadline is when the present period ends, and later ends follow from it.
pub(super) fn set_deadline(ledger: &mut Ledger, deadline: Deadline) -> Refused {
    let now = ledger.now;
    let ends = deadline.moment(&ledger.zone());
    ensure(ends > now, SettingRefusal::PastDeadline(ends).into())?;
    ensure(
        ends <= now + FURTHEST,
        SettingRefusal::DistantDeadline.into(),
    )?;
    let is_so = ledger.rulebook().deadline == Some(deadline) && ledger.period().ends == Some(ends);
    ensure(!is_so, Refusal::NothingToChange)?;

    ledger.file_under(Kind::Setting);
    ledger.put(Rulebook {
        deadline: Some(deadline),
        ..*ledger.rulebook()
    });
    ledger.put(ledger.period_until(ledger.period().number, Some(ends), now));
    let bulletin = Bulletin::Deadline {
        end: period_end(ledger, ends),
        then: ledger.end_after(ends),
    };
    announce(ledger, bulletin);
    Ok(())
}
