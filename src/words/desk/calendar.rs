//! What a storyteller is told of the calendar, by the chronicle's own clocks.

use jiff::tz::TimeZone;

use crate::rules::facts::{Bulletin, PeriodEnd};
use crate::rules::model::{System, Time};
use crate::rules::rulebook::Rulebook;
use crate::words::player::notice::extended_in_all;
use crate::words::terms::zone_name;
use crate::words::text::{escape, local_time};

/// What a bulletin adds to the changes of its entry.
pub(super) fn announced(bulletin: &Bulletin) -> Vec<String> {
    match bulletin {
        Bulletin::Paused | Bulletin::Resumed(None) => Vec::new(),
        Bulletin::Resumed(Some(end)) => vec![
            "Its end fell in the pause, so it gets back the time that it had left.".into(),
            local_end(end),
        ],
        Bulletin::Extended { end, days, total } => {
            let mut lines = vec![local_end(end)];
            lines.extend(extended_in_all(*days, *total));
            lines
        }
        Bulletin::Skipped(end) => vec![local_end(end)],
        Bulletin::Deadline { end, then } => {
            let series = match then {
                Some(then) => format!(
                    "The next is {}, and later ones follow. The house rule `{}` sets how often.",
                    local_deadline(*then, &zone(&end.zone)),
                    cadence_rule(end.system)
                ),
                None => "No other follows until you set it.".into(),
            };
            vec![local_end(end), series]
        }
        Bulletin::Rules { end, .. } => end.iter().map(local_end).collect(),
    }
}

fn zone(name: &str) -> TimeZone {
    TimeZone::get(name).unwrap_or(TimeZone::UTC)
}

/// Midnight is given between its two days, since people count it with either.
fn local_deadline(at: Time, zone: &TimeZone) -> String {
    let last = at.last_day(zone);
    let next = at.date(zone);
    if last == next {
        return local_time(at, zone);
    }
    let day = "%A %-d %B";
    format!(
        "midnight between {} and {}",
        last.strftime(day),
        next.strftime(day)
    )
}

fn local_end(end: &PeriodEnd) -> String {
    format!(
        "That is {} in {}.",
        local_deadline(end.at, &zone(&end.zone)),
        escape(&zone_name(&end.zone))
    )
}

fn cadence_rule(system: System) -> &'static str {
    match system {
        System::Allies => "refresh",
        System::Influence => "cycle",
    }
}

/// What a set-up's clocks read, so that a wrong zone is seen at once.
pub fn time_there(now: Time, name: &str) -> String {
    format!(
        "It is now {} in {}.",
        local_time(now, &zone(name)),
        escape(&zone_name(name))
    )
}

/// The few choices that a new chronicle should look at before play.
pub fn first_choices(system: System, rulebook: &Rulebook) -> Vec<String> {
    let (cadence, ends) = match system {
        System::Allies => (rulebook.refresh, "uses return"),
        System::Influence => (rulebook.influence.cycle, "orders lock"),
    };
    let mut lines = vec![format!(
        "- The calendar: `{}` is {cadence}. `/chronicle deadline` sets when {ends}, to fit your game nights.",
        cadence_rule(system)
    )];
    match system {
        System::Allies => lines.extend([
            format!(
                "- `attack_limit` is {}. Only `per-target` stops a crowd from attacking one \
                 character at once.",
                rulebook.attack_limit
            ),
            format!(
                "- `humanity` is {}. `strict` caps the dice from extra uses too, and `off` caps \
                 nothing.",
                rulebook.humanity
            ),
        ]),
        System::Influence => lines.push(format!(
            "- `close` is {}. With `automatic`, orders resolve as soon as they lock.",
            rulebook.close
        )),
    }
    lines.push("`/chronicle rule` sets these, and every other number.".into());
    lines
}
