//! The desk: where the period stands, and what waits, in the order that it wants doing.

use super::{checkup, orders};
use crate::intent::{Desk, Door, Form, Intent, Picker, Pile};
use crate::rules::desk::Task;
use crate::rules::facts::{Refusal, StoryRefusal};
use crate::rules::model::{Authority, Caller, Game, Names, Scene, System};
use crate::rules::views::{Agenda, Stall};
use crate::words::message::{Message, Tone, Weight};
use crate::words::refusal::not_done;
use crate::words::text::{count, moment, month, relative};

/// The jobs that leave no trace in the game.
pub struct Errands {
    pub has_slips: bool,
    /// How many levels Grapevine has yet to hear of.
    pub levels: usize,
}

/// One thing that waits: its line, and its button.
struct Job {
    line: String,
    label: &'static str,
    intent: Intent,
}

impl Job {
    fn new(line: String, label: &'static str, intent: impl Into<Intent>) -> Self {
        Self {
            line,
            label,
            intent: intent.into(),
        }
    }
}

/// `/desk`.
pub fn desk(agenda: &Agenda, errands: &Errands, names: Names) -> Message {
    let mut screen = Message::new(Tone::Plain, "The desk").line(standing(agenda));
    let jobs = jobs(agenda, errands, names);
    if jobs.is_empty() {
        screen = screen.paragraph(["Nothing waits for you."]);
    }
    screen = screen.section(
        "Waiting for you",
        jobs.iter().map(|job| format!("- {}", job.line)),
    );
    for (place, job) in jobs.into_iter().enumerate() {
        let weight = if place == 0 {
            Weight::Main
        } else {
            Weight::Plain
        };
        screen = screen.weighted(weight, job.label, job.intent);
    }
    // What is not yet due has its button, and no line.
    let is_early = !agenda.is_near_its_end;
    let last_close = agenda.period.number - u32::from(!agenda.is_reopened);
    let can_reopen = agenda.system == System::Influence && last_close > 0;
    with_doors(screen)
        .when(is_early && has_idlers(agenda), |screen| {
            screen.button("Who is late", Door::Turnout)
        })
        .when(is_early && can_close_early(agenda), |screen| {
            screen.button("Close", Intent::Close(agenda.period.number))
        })
        .when(can_reopen, |screen| {
            screen.button("Late order", Intent::LateOrder(last_close))
        })
}

fn can_close_early(agenda: &Agenda) -> bool {
    agenda.is_open && agenda.orders > 0
}

fn has_idlers(agenda: &Agenda) -> bool {
    agenda.is_open && agenda.turnout.iter().any(|own| !own.has_begun)
}

/// The desk as it is posted before a deadline.
pub fn briefing(desk: Message, agenda: &Agenda) -> Message {
    let title = match agenda.system {
        System::Allies => "Briefing: uses return soon".into(),
        System::Influence => format!("Briefing: {} locks soon", month(agenda.period.month)),
    };
    Message {
        title,
        tone: Tone::Alert,
        ..desk
    }
}

/// It says nothing that could grow stale.
pub fn pinned() -> Message {
    let post = Message::new(Tone::Plain, "The desk")
        .line("**Desk** shows where the game stands and what waits for you, as `/desk` does anywhere. Only you see what it opens.")
        .main_button("Desk", Door::Desk);
    with_doors(post)
}

/// A press replaces the screen that it came from, so each one leads back.
pub fn with_way_back(screen: Message) -> Message {
    screen.button("Desk", Door::Desk)
}

/// For a **Close** of a cycle that is no longer the one in play.
pub fn another_month(game: &Game) -> Message {
    with_way_back(not_done(format!(
        "That close has been made since, or set aside. The one in play is {}.",
        month(game.period().month)
    )))
}

/// Adds the button that mends a refusal, for a reader who may press it.
pub fn with_remedy(refused: Message, why: &Refusal, reader: Caller) -> Message {
    match why {
        Refusal::NoChronicle if reader.has(Authority::Manager) => {
            refused.main_button("Set up", Door::SetUp)
        }
        Refusal::Story(StoryRefusal::NoNewsChannel) => {
            refused.main_button("News channel", Desk::Choose(Picker::News))
        }
        _ => refused,
    }
}

fn with_doors(screen: Message) -> Message {
    screen
        .button("Queue", Door::Queue)
        .button("Characters", Door::Characters)
        .button("Calendar", Door::Calendar)
        .button("The city", Door::City)
        .button("Settings", Door::Settings)
}

/// Where the period stands, in a line.
pub(super) fn standing(agenda: &Agenda) -> String {
    let (name, ends) = match agenda.system {
        System::Allies => (format!("Period {}", agenda.period.number), "uses return"),
        System::Influence => (agenda.period.month.title(), "orders lock"),
    };
    let state = match agenda.period.returns() {
        _ if agenda.is_paused => "⏸️ paused".into(),
        _ if !agenda.is_open => "🔒 locked".into(),
        Some(at) => format!("{ends} {}, on {}", relative(at), moment(at)),
        None => format!("{ends} when you say"),
    };
    format!("**{name}** · {state}")
}

fn jobs(agenda: &Agenda, errands: &Errands, names: Names) -> Vec<Job> {
    let mut jobs = Vec::new();
    if agenda.is_paused {
        jobs.push(Job::new("Play is paused".into(), "Resume", Task::Resume));
    }
    if agenda.cast == 0 {
        let line = "There are no characters yet. Add them, bring a roster with `/chronicle import`, or let players create their own.";
        jobs.push(Job::new(
            line.into(),
            "Add a character",
            Form::sheet_of(None),
        ));
    }
    let cards = |pile, (one, many), label, door| match agenda.waiting(pile) {
        0 => None,
        1 => Some(Job::new(format!("1 {one}"), label, door)),
        size => Some(Job::new(format!("{size} {many}"), label, door)),
    };
    let decisions = [
        (
            Pile::Characters,
            ("claim or sheet to approve", "claims and sheets to approve"),
            "Claims",
            Door::Claims,
        ),
        (
            Pile::Purchases,
            ("purchase to approve", "purchases to approve"),
            "Purchases",
            Door::Purchases,
        ),
        (
            Pile::Assists,
            ("assist to approve", "assists to approve"),
            "Assists",
            Door::Assists,
        ),
        (
            Pile::Requests,
            (
                "request or NPC's card to answer",
                "requests and NPCs' cards to answer",
            ),
            "Requests",
            Door::Requests,
        ),
        (
            Pile::Questions,
            ("question to answer", "questions to answer"),
            "Questions",
            Door::Questions,
        ),
    ];
    for (pile, nouns, label, door) in decisions {
        jobs.extend(cards(pile, nouns, label, door));
    }
    if has_idlers(agenda) && agenda.is_near_its_end {
        jobs.push(Job::new(
            orders::tally(&agenda.turnout, agenda.system),
            "Who is late",
            Door::Turnout,
        ));
    }
    jobs.extend(ending(agenda, names));
    jobs.extend(cards(
        Pile::Outcomes,
        ("outcome to write", "outcomes to write"),
        "Outcomes",
        Door::Outcomes,
    ));
    if agenda.held > 0 {
        jobs.push(Job::new(
            format!("{} held for game night", count(agenda.held, "text")),
            "Release",
            Door::Release,
        ));
    }
    if agenda.lines > 0 {
        jobs.push(Job::new(
            format!("{} for the gazette", count(agenda.lines, "line")),
            "Gazette",
            Door::Gazette,
        ));
    }
    if errands.has_slips {
        jobs.push(Job::new(
            "Players' slips to print".into(),
            "Slips",
            Door::Slips,
        ));
    }
    if errands.levels > 0 {
        let line = format!(
            "{} to take back to Grapevine",
            count(errands.levels, "level")
        );
        jobs.push(Job::new(line, "Levels", Door::Levels));
    }
    jobs
}

/// The close, and whatever else no timer will move.
fn ending(agenda: &Agenda, names: Names) -> Vec<Job> {
    let mut jobs = Vec::new();
    let orders = count(agenda.orders, "order");
    for stall in &agenda.stalled {
        jobs.push(match *stall {
            Stall::LockedMonth(_) => Job::new(
                format!("The close, of {orders}"),
                "Close",
                Intent::Close(agenda.period.number),
            ),
            Stall::Reopened(_) => {
                let line = "A reopened close. No player can file until you make it again.";
                Job::new(
                    line.into(),
                    "Close again",
                    Intent::Close(agenda.period.number),
                )
            }
            Stall::RefreshUndone => {
                Job::new(checkup::stall(stall, names), "Refresh", Door::Calendar)
            }
            Stall::Attack { attacker, entry } => {
                let line = format!(
                    "{}'s Attack, to roll or to decide",
                    names.character(attacker)
                );
                Job::new(line, "Attack", Desk::of_move(Scene::Deed(entry)))
            }
        });
    }
    // The next is on the desk once the first is decided.
    jobs.dedup_by_key(|job| job.label);
    if can_close_early(agenda) && agenda.is_near_its_end {
        jobs.push(Job::new(
            format!("The close, of {orders} so far"),
            "Close",
            Intent::Close(agenda.period.number),
        ));
    }
    jobs
}
