//! A character's longer lists: the sheet, the order sheet, and leads or contacts.

use itertools::Itertools;

use super::forms::Form;
use super::tap::{Draft, Tap};
use super::{allies, influence};
use crate::intent::Own;
use crate::rules::command::{Condition, Play, Who};
use crate::rules::model::{Field, Game, Lead, Name, Order, OrderState, Sheet, System};
use crate::words::View;
use crate::words::message::{Choice, Message};
use crate::words::text::{count, dots, month, plain, quote, relative};

/// How many leads or contacts make a page, which is also a menu.
pub const TRAILS: usize = 12;

/// `Manipulation 3`, for each number that is not 0.
pub fn values(game: &Game, sheet: &Sheet) -> Vec<String> {
    let words = crate::roster::Vocabulary::of(game);
    let shown = sheet
        .values
        .iter()
        .filter_map(|(field, value)| Some((field, value.filter(|value| *value > 0)?)));
    shown
        .map(|(field, value)| format!("{} {value}", Name::new(&words.heading(*field))))
        .collect()
}

pub fn sheet(view: View, page: usize) -> Message {
    let View {
        game, character, ..
    } = view;
    let words = crate::roster::Vocabulary::of(game);
    let (traits, held): (Vec<_>, Vec<_>) = game
        .sheet(character)
        .values
        .into_iter()
        .partition(|it| matches!(it.0, Field::Trait(_)));
    let line = |(field, value): (Field, Option<u32>)| {
        let (heading, value) = (Name::new(&words.heading(field)), value.unwrap_or(0));
        let counted = matches!(field, Field::Held { measure, .. } if measure.comes_from_play());
        let counted =
            counted || (matches!(field, Field::Trait(_)) && game.system() == System::Influence);
        if counted {
            format!("{heading} {value}")
        } else {
            format!("{heading} {value} {}", dots(value))
        }
    };
    let is_spent = |field| matches!(field, Field::Held { measure, .. } if measure.is_spent());
    let total = game.total_levels(character);
    let unit = if game.system() == System::Allies {
        "Standard dot"
    } else {
        "level"
    };
    let cap = game.level_cap(character).map_or_else(String::new, |cap| {
        format!(", of the {cap} that you may hold")
    });
    view.message("Character sheet")
        .lines(
            traits
                .into_iter()
                .filter(|(_, value)| *value != Some(0))
                .map(line),
        )
        .paragraph(held.into_iter().filter(|it| !is_spent(it.0)).map(line))
        .paragraph([format!("{} in all{cap}.", count(total, unit))])
        .paged(page, |page| Own::Sheet { page }.of(character))
        .button(
            "Ask for a change",
            Form::Change {
                who: Who::Id(character),
                typed: Vec::new(),
            },
        )
        .button("Home", Own::HOME.of(character))
}

pub fn orders(view: View, page: usize) -> Message {
    let View {
        game,
        character,
        now,
        ..
    } = view;
    let (period, zone) = (game.period(), game.zone());
    let open = !game.is_locked(now) && !game.is_paused();
    let locks = match (open, game.is_paused()) {
        (true, _) => influence::locks(period.ends),
        (_, true) => "The chronicle is paused, so no order can be filed or withdrawn.".into(),
        _ => "The month is locked until a storyteller closes it.".into(),
    };
    let message = view
        .message(format!("Orders for {}", month(period.month)))
        .line(locks);
    let message = game
        .influences(character)
        .into_iter()
        .fold(message, |message, place| {
            let orders = game
                .orders_of(character)
                .filter(|it| it.place() == place)
                .map(|it| game.order_view(it));
            let lines = orders.flat_map(|it| {
                [
                    influence::numbered(&it),
                    quote(&crate::words::text::clip(influence::details(&it), 100)),
                ]
            });
            message.paragraph(
                [influence::budget(&game.budget(character, place))]
                    .into_iter()
                    .chain(lines),
            )
        });

    let this_month = |play: Play| {
        play.only_while(Condition::Month(period.number))
            .by(character)
    };
    let sealed = game
        .orders_of(character)
        .rev()
        .filter(|it| open && it.state == OrderState::Sealed)
        .map(|it| {
            let note = plain(&influence::order(&game.order_view(it)), &zone);
            Choice::new(
                format!("Withdraw order {}", it.number),
                note,
                this_month(Play::Withdraw { order: it.number }),
            )
        });
    let allowed = |play: &Play| {
        crate::rules::would_accept(game, view.caller, &play.clone().by(character), now).is_ok()
    };
    let shortcuts = [
        ("Repeat last month", Play::RepeatOrders),
        ("Grow with the rest", Play::GrowTheRest),
    ];
    let message = message
        .line(if game.influences(character).is_empty() {
            "You hold no Influence yet. `/influence buy` asks for a first level."
        } else {
            ""
        })
        .paged(page, |page| Own::Orders { page }.of(character))
        .menu("Withdraw an order…", sealed)
        .when(open, |it| {
            it.main_button("New order", Draft::default().open(character))
        });
    let shortcuts = shortcuts.into_iter().filter(|(_, play)| allowed(play));
    shortcuts
        .fold(message, |it, (label, play)| {
            it.button(label, this_month(play))
        })
        .button("Home", Own::HOME.of(character))
}

/// An order with all that its player wrote, as plain text.
pub fn order_in_full(game: &Game, order: &Order) -> String {
    let order = game.order_view(order);
    format!(
        "{} {}",
        plain(&influence::order(&order), &game.zone()),
        influence::details(&order)
    )
    .trim_end()
    .into()
}

pub fn lead(lead: &Lead) -> String {
    format!(
        "`{}` {}, {}",
        lead.number,
        allies::clue(&lead.clue),
        relative(lead.clue.at)
    )
}

/// Leads or contacts, newest first.
pub fn trails(view: View, page: usize) -> Message {
    let View {
        game, character, ..
    } = view;
    let (message, total) = if game.system() == System::Allies {
        let leads = game
            .leads
            .of(character)
            .rev()
            .skip(page * TRAILS)
            .take(TRAILS)
            .collect_vec();
        let trace = |it: &&Lead| {
            let draft = Draft {
                number: Some(it.number),
                ..Draft::of(Tap::Trace)
            };
            Choice::new(
                format!("Trace lead {}", it.number),
                plain(&allies::clue(&it.clue), &game.zone()),
                draft.open(character),
            )
        };
        let message = view
            .message("Leads")
            .line("Things that you know happened. A Trace may show who was behind one.");
        let total = game
            .leads
            .of(character)
            .next_back()
            .map_or(0, |newest| newest.number as usize);
        (
            message
                .paragraph(leads.iter().copied().map(lead))
                .menu("Trace a lead…", leads.iter().map(trace)),
            total,
        )
    } else {
        let contacts = game
            .contacts
            .of(character)
            .rev()
            .skip(page * TRAILS)
            .take(TRAILS)
            .map(|it| game.contact_view(it))
            .collect_vec();
        let message = view
            .message("Contacts")
            .lines(contacts.iter().map(influence::contact_line));
        (
            influence::pursue(message, &contacts, character),
            game.contacts.of(character).count(),
        )
    };
    message
        .turning(page, total.div_ceil(TRAILS), |page| {
            Own::Leads { page }.of(character)
        })
        .button("Home", Own::HOME.of(character))
}
