//! C3 for storytellers: a reopened close, the way to a late order, and what differs at the end.

use itertools::Itertools;

use super::amendment::move_result;
use super::breach::warning;
use super::reckoning;
use crate::intent::{Intent, Own};
use crate::rules::desk::Task;
use crate::rules::facts::{Account, Differences};
use crate::rules::model::{Contact, Field, Game, MoveResult, Names, Order, Shift, System};
use crate::words::message::{Choice, Message, Tone, Weight};
use crate::words::player::influence;
use crate::words::text::{and, count, some_of};

/// What a reopening keeps.
pub(super) fn kept(
    cards: usize,
    texts: usize,
    orders: usize,
    shifts: &[Shift],
    names: Names,
) -> Vec<String> {
    let counted = [
        (texts, "written text"),
        (cards, "waiting card"),
        (orders, "later order"),
    ];
    let parts = counted
        .into_iter()
        .filter(|(number, _)| *number > 0)
        .map(|(number, what)| count(number, what))
        .collect_vec();
    let mut lines = vec![
        "No player is told of the reopening. Closing again tells only those whose report changes."
            .to_owned(),
    ];
    if !parts.is_empty() {
        lines.push(format!("Set aside until then: {}.", and(parts)));
    }
    if !shifts.is_empty() {
        let shifts = shifts.iter().map(|Shift { from, by, .. }| {
            let field = Field::held(from.sphere, from.city, from.measure);
            format!(
                "{}'s {} {by:+}",
                names.character(from.character),
                names.field(System::Influence, field)
            )
        });
        lines.push(format!(
            "Changed after the close, and made again after the next: {}.",
            some_of(shifts, 15)
        ));
    }
    lines
}

pub(super) fn add_differences(
    post: Message,
    differences: &Differences,
    account: &Account,
    names: Names,
) -> Message {
    if *differences == Differences::default() {
        return post.line("No result differs from the close that was reopened.");
    }
    let whose = |order: &Order| {
        format!(
            "{}: {}",
            names.character(order.character),
            influence::order(&account.order_view(order, names))
        )
    };
    let orders = differences
        .orders
        .iter()
        .map(|(order, was, now)| match (was, now) {
            (Some(was), _) => format!(
                "{}: {} → {}",
                whose(order),
                move_result(*was),
                move_result(*now)
            ),
            (None, MoveResult::Stood) => format!("{} (new)", whose(order)),
            (None, _) => format!("{} (new): {}", whose(order), move_result(*now)),
        });
    let levels = differences
        .levels
        .iter()
        .map(|(character, place, was, now)| {
            format!(
                "{}'s {} ends at {now}, not {was}",
                names.character(*character),
                names.place(*place)
            )
        });
    let contacts = |all: &[Contact]| {
        all.iter()
            .map(|contact| reckoning::contact(contact, names))
            .collect_vec()
    };
    let insights = differences
        .insights
        .iter()
        .map(|order| format!("{} finds out something else", whose(order)));
    post.section("What differs", orders.chain(insights).chain(levels))
        .section("Contacts gained", contacts(&differences.gained))
        .section("Contacts lost", contacts(&differences.lost))
        .section(
            "Later orders that no longer fit, and are void",
            differences.voided.iter().map(whose),
        )
}

/// Adds the ways on from a cycle that is shut to players: a late order, the close, or letting them in.
pub fn with_ways_on(mut screen: Message, game: &Game) -> Message {
    if let Some(recess) = game.recess() {
        let readers = some_of(
            recess
                .readers
                .iter()
                .map(|reader| game.names().character(*reader)),
            30,
        );
        let who = match recess.readers.len() {
            0 => "Nobody had read their report.".into(),
            _ => warning(format!(
                "{readers} had read their report, and could file with what it told them."
            )),
        };
        screen = screen.section("Players cannot file or withdraw", ["You can: pick whose order it is. **Close again** ends this, with a late order or without.", &who]);
    }
    let mut cast = game
        .characters
        .all()
        .filter(|character| !character.is_retired())
        .collect_vec();
    cast.sort_by_key(|character| &character.name);
    let choices = cast
        .iter()
        .map(|character| Choice::new(character.name.as_str(), "", Own::HOME.of(character.id)));
    with_close_again(screen, game)
        .when(game.recess().is_some(), |screen| {
            screen.weighted(Weight::Danger, "Reopen for players", Task::Reopen)
        })
        .menu("Whose order?", choices)
        .over_rows(3)
        .drawn_by(Intent::LateOrder(game.period().number))
}

pub fn with_close_again(screen: Message, game: &Game) -> Message {
    screen.main_button("Close again", Intent::Close(game.period().number))
}

/// What **Late order** shows of a cycle that is open already.
pub fn already_open(game: &Game) -> Message {
    with_ways_on(Message::new(Tone::Plain, title(game)), game)
}

pub fn title(game: &Game) -> String {
    format!("{} is reopened", game.period().month.title())
}

/// On a close's post and its reply. `game` is the one that it left.
pub fn with_late_order(post: Message, game: &Game) -> Message {
    post.button("Late order", Intent::LateOrder(game.period().number - 1))
}
