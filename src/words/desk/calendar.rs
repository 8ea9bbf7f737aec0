//! What a storyteller is told of the calendar, by the chronicle's own clocks.

use jiff::tz::TimeZone;

use super::{agenda, reopening};
use crate::intent::{Desk, Form, Intent};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Bulletin, PeriodEnd};
use crate::rules::model::{DAY, Days, Game, Period, Surprise, System, Time};
use crate::rules::rulebook::{
    Budgeting, Deadline, HouseRule, InfluenceNumbers, Refresh, Rulebook, Setting,
};
use crate::rules::views::Agenda;
use crate::words::message::{Choice, Message, Tone};
use crate::words::player::notice::extended_in_all;
use crate::words::terms;
use crate::words::terms::zone_name;
use crate::words::text::{count, escape, local_time, relative, written_time};

/// The desk's **Calendar**.
pub fn screen(game: &Game, agenda: &Agenda, now: Time) -> Message {
    const SHOWN: usize = 3;
    let zone = game.zone();
    let ends = game.coming_ends(now).take(SHOWN).map(|end| {
        let passed = if end <= now { " (passed)" } else { "" };
        let when = terms::capitalised(&local_deadline(end, &zone));
        format!("- {when}{passed}")
    });
    let heading = format!(
        "The next ends, in {}",
        escape(&zone_name(&game.settings().zone))
    );
    let mut screen = Message::new(Tone::Plain, "Calendar")
        .line(agenda::standing(agenda))
        .section(&heading, ends);
    let has_end = agenda.period.ends.is_some();
    if has_end && game.recess().is_none() {
        let has_passed = agenda.period.ends.is_some_and(|ends| ends <= now);
        let since = if has_passed { "from now" } else { "later" };
        let later = |days: Days| {
            Choice::new(
                format!("{} {since}", count(days.get(), "day")),
                "Later ends stay as they are",
                Task::Extend { days },
            )
        };
        screen = screen.menu(
            "Move this end only…",
            [1, 2, 3, 7, 14].into_iter().flat_map(Days::new).map(later),
        );
    }
    screen = screen
        .button("New deadline", Form::Deadline)
        .when(has_end, |screen| {
            screen.button("Skip this end", Intent::Preview(Task::Skip.into()))
        })
        .button("How often", Desk::HouseRule(cadence_rule(agenda.system)));
    if agenda.is_paused {
        return screen.main_button("Resume", Task::Resume);
    }
    screen = screen.button("Pause", Intent::Preview(Task::Pause.into()));
    match agenda.system {
        System::Allies => screen.button("Refresh now", refresh(agenda.period, now, None)),
        System::Influence if game.recess().is_some() => {
            screen.button("Late order", Intent::LateOrder(agenda.period.number))
        }
        System::Influence => screen
            .button("Close", Intent::Close(agenda.period.number))
            .when(agenda.period.number > 1, |screen| {
                reopening::with_late_order(screen, game)
            }),
    }
}

/// A refresh ends everybody's period, so one that comes more than a day early is previewed.
pub fn refresh(period: Period, now: Time, reason: Option<String>) -> Intent {
    let command = Command::Desk {
        task: Task::Refresh,
        reason,
    };
    if period.returns().is_some_and(|ends| now + DAY < ends) {
        Intent::Preview(command)
    } else {
        Intent::Do(command)
    }
}

pub fn early_refresh() -> String {
    super::breach::warning(
        "This ends the period now for everybody, and what they have not spent lapses.",
    )
}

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

fn cadence_rule(system: System) -> HouseRule {
    match system {
        System::Allies => HouseRule::Refresh,
        System::Influence => HouseRule::Cycle,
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
        "- The calendar: `{}` is {cadence}. **Calendar** sets when {ends}, to fit your game nights.",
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
    lines.push("The desk's **Settings** has these, and every other number.".into());
    lines
}

/// I4: what a cycle that is shorter than a month does to the budget, with the way to keep it monthly.
pub(super) fn with_budget(reply: Message, numbers: &InfluenceNumbers) -> Message {
    let effect = match numbers.cycle {
        Refresh::WEEKLY => "more than quadruples",
        Refresh::FORTNIGHTLY => "doubles",
        Refresh::Weeks(3) => "adds nearly half to",
        Refresh::Weeks(4) => "adds a thirteenth month to",
        _ => return reply,
    };
    if numbers.budget == Budgeting::Monthly {
        return reply.paragraph([
            "The cycles of a calendar month share one budget, as `budget` is monthly.",
        ]);
    }
    let words = format!(
        "Each cycle has a whole budget, so this {effect} every Influence's actions. With `budget` set to `monthly`, a month's cycles share one."
    );
    reply.paragraph([super::breach::warning(words)]).button(
        "One budget a month",
        Task::HouseRule(Setting::Budget(Budgeting::Monthly)),
    )
}

/// For words that could be several deadlines.
pub fn which_deadline(game: &Game, readings: &[Deadline], reason: &Option<String>) -> Message {
    let zone = game.zone();
    let mut question = Message::new(Tone::Alert, "Which deadline?").line(format!(
        "That could be more than one time in {}. Nothing is changed, and nobody is told, until you pick.",
        escape(&zone_name(&game.settings().zone))
    ));
    for deadline in readings {
        let ends = deadline.moment(&zone);
        let label = match deadline.at {
            Some(_) => local_time(ends, &zone),
            None => deadline.day.strftime("End of %A %-d %B").to_string(),
        };
        let command = Command::Desk {
            task: Task::Deadline(*deadline),
            reason: reason.clone(),
        };
        question = question
            .line(format!("- {label} ({})", relative(ends)))
            .button(label, command);
    }
    question.button("Cancel", Intent::Cancel)
}

/// For the preview of a deadline that may be a slip of the hand.
pub fn surprise(game: &Game, deadline: Deadline, now: Time) -> Option<String> {
    let zone = game.zone();
    let ends = deadline.moment(&zone);
    let why = match game.surprise_in(ends, now)? {
        Surprise::Soon => "less than six hours away",
        Surprise::Far => "more than two periods away",
    };
    Some(super::breach::warning(format!(
        "{} is {why}. Is that what you mean?",
        written_time(ends, &zone)
    )))
}
