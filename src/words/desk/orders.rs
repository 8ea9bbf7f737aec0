//! Who has spent what this period.

use std::collections::BTreeMap;

use crate::intent::{Desk, Intent};
use crate::rules::desk::Task;
use crate::rules::desk::orders::Turnout;
use crate::rules::model::{CharacterId, Names, System};
use crate::words::message::{Message, Tone};
use crate::words::text::count;

/// How many have not begun, are part of the way, and have finished.
pub fn tally(turnout: &[Turnout], system: System) -> String {
    let [nothing, some, all] = sorted(turnout).map(|group| group.len());
    let verb = match system {
        System::Allies => "Spent",
        System::Influence => "Filed",
    };
    format!("{verb} nothing: {nothing} · some: {some} · all: {all}")
}

fn sorted(turnout: &[Turnout]) -> [Vec<Turnout>; 3] {
    let (mut nothing, mut some, mut all) = (Vec::new(), Vec::new(), Vec::new());
    for own in turnout {
        if !own.has_begun {
            nothing.push(*own);
        } else if own.left > 0 {
            some.push(*own);
        } else {
            all.push(*own);
        }
    }
    [nothing, some, all]
}

/// `/st orders`. `hours` is the downtime that each character's rolled actions have taken.
pub fn screen(
    turnout: &[Turnout],
    hours: &BTreeMap<CharacterId, u32>,
    system: System,
    names: Names,
    page: usize,
) -> Message {
    let unit = match system {
        System::Allies => "use",
        System::Influence => "action",
    };
    let line = |own: &Turnout| {
        let mut line = names.character(own.character).to_string();
        if own.left > 0 {
            line += &format!(" · {} left", count(own.left, unit));
        }
        if let Some(hours) = hours.get(&own.character) {
            line += &format!(" · {} of downtime", count(*hours, "hour"));
        }
        line
    };
    let mut screen = Message::new(Tone::Plain, "Who has acted").line(tally(turnout, system));
    for (heading, mut group) in ["Nothing yet", "Some", "All"]
        .into_iter()
        .zip(sorted(turnout))
    {
        group.sort_by_key(|own| names.character(own.character));
        screen = screen.section(heading, group.iter().map(line));
    }
    screen = screen.paged(page, Desk::Turnout);
    if turnout.iter().any(|own| own.left > 0) {
        screen = screen.main_button("Remind", Intent::Do(Task::Remind.into()));
    }
    screen
}
