//! A month's close for the storytellers: exceptions first, then the whole reasoning.

use itertools::Itertools;

use super::story;
use crate::rules::influence::close::{Fate, Flaw, Judged, Judgement, Movement, Reckoning};
use crate::rules::model::Game;
use crate::words::message::{Message, Tone};
use crate::words::player::influence;
use crate::words::text::{and, count, month};

pub fn reckoning(game: &Game, closed: &Reckoning) -> Message {
    let (void, stood): (Vec<&Judged>, Vec<&Judged>) = closed
        .judged
        .iter()
        .partition(|it| matches!(it.verdict, Judgement::Void(_)));
    let (stuck, moved): (Vec<&Movement>, Vec<&Movement>) = closed
        .movements
        .iter()
        .partition(|it| !matches!(it.fate, Fate::Lost | Fate::Grew));
    let exceptions = stuck
        .into_iter()
        .sorted_by_key(|it| it.fate != Fate::Tied)
        .map(|it| movement(game, it));
    let exceptions = exceptions.chain(closed.breaches.iter().map(|it| story::breach(game, it)));
    let exceptions: Vec<_> = exceptions
        .chain(void.into_iter().map(|it| judged(game, it)))
        .map(|it| format!("⚠️ {it}"))
        .collect();
    let stood = stood
        .into_iter()
        .sorted_by_key(|it| (&game.character(it.order.character).name, it.order.number));
    let contacts = closed.contacts.iter().map(|it| {
        format!(
            "{} {}: {} (it is {})",
            game.name(it.holder),
            it.number,
            influence::contact(&game.contact_view(it)),
            game.name(it.other)
        )
    });
    let tally = [
        count(closed.judged.len(), "order"),
        count(closed.contacts.len(), "new contact"),
        count(moved.len(), "change") + " of level",
    ];
    Message::new(Tone::Plain, format!("Close of {}", month(closed.month)))
        .line(if closed.early {
            "⚠️ This is before the month's end, so players lose the days that are left."
        } else {
            ""
        })
        .line(format!(
            "{}. {} opens next.",
            and(tally),
            month(game.period().month)
        ))
        .line(if exceptions.is_empty() {
            "No exceptions."
        } else {
            ""
        })
        .section("Exceptions", exceptions)
        .section("Levels", moved.into_iter().map(|it| movement(game, it)))
        .section("Orders", stood.map(|it| judged(game, it)))
        .section("Contacts", contacts)
}

fn judged(game: &Game, Judged { order, verdict }: &Judged) -> String {
    let word = |succeeded: &bool, otherwise| if *succeeded { "Success" } else { otherwise };
    let why = match verdict {
        Judgement::Stood => String::new(),
        Judgement::Endeavor {
            block,
            succeeded,
            noticed,
        } => {
            let block = if *block > 0 {
                format!(", against a Block of {block}")
            } else {
                String::new()
            };
            let seen = and(noticed.iter().map(|it| game.name(*it)));
            format!(
                " → {}{block}{}",
                word(succeeded, "Blocked"),
                if seen.is_empty() {
                    seen
                } else {
                    format!("; noticed by {seen}")
                }
            )
        }
        Judgement::Trace {
            other,
            conceal,
            succeeded,
        } => {
            format!(
                " → {}, against {}'s Conceal of {conceal}",
                word(succeeded, "Failure"),
                game.name(*other)
            )
        }
        Judgement::Attack {
            victim,
            level,
            guard,
            succeeded,
        } => {
            format!(
                " → {}, against {}'s level {level} and Guard of {guard}",
                word(succeeded, "Failure"),
                game.name(*victim)
            )
        }
        Judgement::Void(Flaw::Level) => " → void: illegal at the level now held".into(),
        Judgement::Void(Flaw::Budget) => {
            " → void: illegal, as the budget no longer covers it".into()
        }
        Judgement::Void(Flaw::Unapproved) => " → void: the assist was never approved".into(),
    };
    format!(
        "{}: {}{why}",
        game.name(order.character),
        influence::order(&game.order_view(order))
    )
}

fn movement(game: &Game, movement: &Movement) -> String {
    let Movement {
        from, to, banked, ..
    } = movement;
    let whose = format!(
        "{}'s {}",
        game.name(movement.character),
        game.place_name(movement.place)
    );
    let lost = format!("lost {} to Attack", count(movement.losses, "level"));
    match movement.fate {
        Fate::Lost => format!("{whose}: {from} → {to}, {lost}"),
        Fate::Grew if movement.losses > 0 => {
            format!("{whose}: {from} → {to}, grew with {banked} banked and {lost}")
        }
        Fate::Grew => format!("{whose}: {from} → {to}, grew with {banked} banked"),
        Fate::Capped => {
            format!("{whose} stays {from} with {banked} banked: their Traits allow no more levels.")
        }
        Fate::NoSeat => format!(
            "{whose} stays {from} with {banked} banked: level {} is full.",
            from + 1
        ),
        Fate::Tied => {
            format!(
                "{whose} is tied at {banked} banked for the last seats at level {}, which stay empty.",
                from + 1
            )
        }
    }
}
