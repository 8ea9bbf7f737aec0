//! Who has spent what this period.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::intent::{Desk, Door};
use crate::rules::desk::orders::Turnout;
use crate::rules::desk::{Laggards, Task};
use crate::rules::model::{CharacterId, Game, Names, System};
use crate::words::message::{Message, Tone};
use crate::words::text::{count, month};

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
        if own.is_on_paper {
            line += " · on paper";
        }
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
    let any = |whom| turnout.iter().any(|own| own.is_among(whom));
    screen
        .when(any(Laggards::Unstarted), |screen| {
            screen.main_button("Remind", Task::Remind(Laggards::Unstarted))
        })
        .when(any(Laggards::Unfinished), |screen| {
            screen.button("Remind the rest", Task::Remind(Laggards::Unfinished))
        })
}

/// The cycle's sealed orders, in place of a post for each.
pub(super) fn summed_up(game: &Game) -> Message {
    let period = game.period();
    let by_category = game
        .filed_orders()
        .counts_by(|order| game.names().sphere(order.sphere));
    let total: usize = by_category.values().sum();
    let categories = by_category
        .into_iter()
        .sorted()
        .map(|(category, orders)| format!("{category} {orders}"));
    Message::new(
        Tone::Plain,
        format!(
            "{} sealed for {}",
            count(total, "order"),
            month(period.month)
        ),
    )
    .line(tally(&game.turnout(), System::Influence))
    .line(categories.format(" · ").to_string())
    .footer("Each is whole in the audit, and in its character's file.")
    .button("Desk", Door::Desk)
}
