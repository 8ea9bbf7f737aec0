//! The next question of a draft, or its summary.

use super::{Ask, Draft, Tap};
use crate::intent::Own;
use crate::rules::allies::plan::Plan;
use crate::rules::allies::uses::{Purse, Source};
use crate::rules::command::{Play, Who};
use crate::rules::facts::Refused;
use crate::rules::influence::view::Budget;
use crate::rules::model::{Order, System};
use crate::words::View;
use crate::words::message::{Choice, MENU, Message};
use crate::words::player::forms::Form;
use crate::words::player::{allies, home, influence, odds};
use crate::words::text::{count, escape, quote};

/// The first step, for the menu of `/me`.
pub fn places(view: View) -> Vec<Choice> {
    let mut choices = choices(view, &Draft::default(), Ask::Place);
    if choices.len() > MENU {
        choices[MENU - 1] = Choice::new("More…", "", Draft::default().open(view.character));
    }
    choices
}

fn choices(view: View, draft: &Draft, ask: Ask) -> Vec<Choice> {
    view.answers(draft, ask)
        .map(|it| Choice::new(it.label, it.note, it.draft.open(view.character)))
        .collect()
}

pub fn screen(view: View, draft: &Draft) -> Refused<Message> {
    view.game.actor(view.caller, &Who::Id(view.character))?;
    view.game.month_is_open(view.now)?;
    draft
        .offer
        .map(|offer| view.game.open_offer(view.character, offer))
        .transpose()?;
    if let Some(sphere) = &draft.sphere {
        view.game.find_place(sphere, draft.city.as_deref())?;
    }
    let system = view.game.system();
    let listing = draft.listing(system);
    let place = view
        .place(draft)
        .map(|place| view.game.place_name(place).to_string());
    let title: Vec<String> = place
        .into_iter()
        .chain(listing.map(|listing| listing.label.into()))
        .collect();
    let message = view.message(if title.is_empty() {
        "Make a move".into()
    } else {
        title.join(" · ")
    });
    let message = message.lines(listing.map(|listing| listing.blurb));
    let message = match draft.asking.or(draft.missing(system)) {
        Some(ask) => question(view, message, draft, ask)?,
        None => summary(view, message, draft)?,
    };
    let message = draft.back(system).into_iter().fold(message, |it, back| {
        it.button("Back", back.open(view.character))
    });
    Ok(message.button("Home", Own::HOME.of(view.character)))
}

fn question(view: View, message: Message, draft: &Draft, ask: Ask) -> Refused<Message> {
    let is_allies = view.game.system() == System::Allies;
    let prompt = match ask {
        Ask::Place if is_allies => "Which Type?",
        Ask::Place => "Which Influence?",
        Ask::Move => "What will you do?",
        Ask::Action if is_allies => "Which action?",
        Ask::Action => "Which endeavor?",
        Ask::Target if draft.tap == Some(Tap::Assist) => "To which category?",
        Ask::Target => "Who?",
        Ask::Number if draft.tap == Some(Tap::CheckType) => "Which level?",
        Ask::Number if is_allies => "Which lead?",
        Ask::Number => "Which contact?",
        Ask::Amount if is_allies => "How many uses?",
        Ask::Amount if matches!(draft.tap, Some(Tap::Grow | Tap::Combine | Tap::Assist)) => {
            "How many actions?"
        }
        Ask::Amount => "How strong? At home, each point costs an action.",
        Ask::Extra if is_allies => {
            "Spend extra uses in case Growth is Blocked? They get you past a Block of that size, and are spent even if \
             there is none."
        }
        Ask::Extra => "How much Boost? It gets you past a Block of that size.",
        Ask::Conceal => "How much Conceal? It hides this from a Watch of that size.",
        Ask::Aid => "How much of the price should aid pay?",
        Ask::Source => "Which of your Allies pay?",
        Ask::Venue => "In which city?",
    };
    let choices = choices(view, draft, ask);
    if choices.is_empty() && ask == Ask::Amount {
        // The least that could be asked for gives the reason.
        view.settle(&Draft {
            amount: Some(if is_allies { 1 } else { 4 }),
            ..draft.clone()
        })?;
    }
    if choices.is_empty() && ask == Ask::Move {
        view.settle(&Draft {
            tap: Some(Tap::Buy),
            ..draft.clone()
        })?;
    }
    let means = view
        .place(draft)
        .filter(|_| ask == Ask::Move)
        .map(|place| match is_allies {
            true => format!(
                "{}\n{}",
                home::holding(view, place),
                allies::returning(view.game.period().returns())
            ),
            false => influence::budget(&view.game.budget(view.character, place)),
        });
    let chosen = [&draft.action, &draft.target]
        .into_iter()
        .flatten()
        .map(|name| format!("**{}**", escape(name)));
    let pages = choices.len().div_ceil(MENU);
    let page = draft.page.min(pages.saturating_sub(1));
    Ok(message
        .lines(means)
        .lines(subject(view, draft))
        .lines(chosen)
        .paragraph([if choices.is_empty() {
            "There is nothing that you can do here for now."
        } else {
            prompt
        }])
        .menu("Choose…", choices.into_iter().skip(page * MENU))
        .turning(page, pages, |page| {
            Draft {
                page,
                ..draft.clone()
            }
            .open(view.character)
        }))
}

/// The contact that an Influence order is aimed at, or what its Grow is for.
fn subject(view: View, draft: &Draft) -> Option<String> {
    let game = Some(view.game).filter(|game| game.system() == System::Influence)?;
    if draft.tap == Some(Tap::Grow) {
        let Budget {
            level,
            banked,
            next_costs,
            ..
        } = game.budget(view.character, view.place(draft)?);
        return Some(format!(
            "Level {} takes {}, and you have banked {banked}.",
            level + 1,
            next_costs?
        ));
    }
    game.contacts
        .get(&(view.character, draft.number?))
        .map(|it| influence::contact_line(&game.contact_view(it)))
}

fn summary(view: View, message: Message, draft: &Draft) -> Refused<Message> {
    let View {
        game,
        caller,
        character,
        now,
    } = view;
    let settled = view.settle(draft)?;
    let (message, changeable): (_, &[_]) = match settled.with_some_details().play(game.system()) {
        Play::Move(chosen) => {
            let message = move_summary(
                view,
                message,
                draft,
                &game.plan(caller, character, &chosen, now)?,
            );
            let changeable: &[_] = match draft.tap {
                Some(Tap::Grow) => &[
                    ("Change uses", Ask::Amount),
                    ("Pay from", Ask::Source),
                    ("Padding", Ask::Extra),
                ],
                _ => &[("Change uses", Ask::Amount), ("Pay from", Ask::Source)],
            };
            (message, changeable)
        }
        Play::Order(filing) => {
            let message = order_summary(
                view,
                message,
                &game.draft_order(caller, character, &filing, now)?,
            );
            let changeable: &[_] = match draft.tap {
                Some(Tap::Use) => &[
                    ("Boost", Ask::Extra),
                    ("Conceal", Ask::Conceal),
                    ("Aid", Ask::Aid),
                    ("City", Ask::Venue),
                ],
                Some(Tap::Block | Tap::Watch | Tap::Defend) => &[
                    ("Change actions", Ask::Amount),
                    ("Aid", Ask::Aid),
                    ("City", Ask::Venue),
                ],
                Some(Tap::Combine | Tap::Assist) => &[("Change actions", Ask::Amount)],
                _ => &[("Change actions", Ask::Amount), ("Aid", Ask::Aid)],
            };
            (message, changeable)
        }
        Play::Brace { uses, .. } => (
            message.paragraph([format!(
                "Up to {} on each Defense. Nothing is spent now.",
                count(uses, "use")
            )]),
            &[],
        ),
        Play::BuyAllies { .. } | Play::BuyInfluence { .. } => {
            let level = view
                .place(draft)
                .map_or(0, |place| game.level(character, place));
            let words = format!(
                "Level {level} → {}. Your storyteller takes the experience when they approve.",
                level + 1
            );
            (message.paragraph([words]), &[])
        }
        _ => (message.paragraph(["This costs nothing now."]), &[]),
    };

    let unwritten = draft.needs_details() && draft.details.is_none();
    let writing = Form::Details {
        character,
        draft: Box::new(draft.clone()),
    };
    let takes_details = draft.needs_details()
        || (draft.tap == Some(Tap::Attack) && game.system() == System::Allies);
    let message = match unwritten {
        true => message
            .paragraph(["Next, tell the storytellers what you are trying to do."])
            .main_button("Write details", writing),
        false => message
            .paragraph([quote(draft.details.as_deref().unwrap_or_default())])
            .main_button("Confirm", settled.confirmed(game.system()).by(character))
            .when(takes_details, |it| it.button("Edit details", writing)),
    };
    let toggled = Draft {
        secret: !draft.secret,
        ..draft.clone()
    };
    let can_toggle =
        matches!(settled.play(game.system()), Play::Move(_)) && view.settle(&toggled).is_ok();
    let message = message.when(can_toggle, |it| {
        it.button(
            if draft.secret { "Openly" } else { "Secretly" },
            toggled.open(character),
        )
    });
    // Combine is always another way to pay, but only worth offering beside a second source or a gift.
    let worth_asking = |ask| {
        view.answers(draft, ask)
            .nth(if ask == Ask::Source { 2 } else { 1 })
            .is_some()
            || (ask == Ask::Source && gifted(view, draft))
    };
    let changeable = changeable.iter().filter(|(_, ask)| worth_asking(*ask));
    Ok(changeable.fold(message, |it, (label, ask)| {
        it.button(
            *label,
            Draft {
                asking: Some(*ask),
                ..draft.clone()
            }
            .open(character),
        )
    }))
}

fn gifted(view: View, draft: &Draft) -> bool {
    view.game.gifts_left(view.character).any(|(gift, _)| {
        view.place(draft)
            .is_none_or(|place| place.sphere == gift.sphere)
    })
}

fn move_summary(view: View, message: Message, draft: &Draft, plan: &Plan) -> Message {
    let game = view.game;
    let paid = plan.payment.by_source();
    let drawn = |source: Source| {
        paid.iter()
            .find(|(from, _)| *from == source)
            .map_or(0, |(_, uses)| *uses)
    };
    let after: Vec<_> = game
        .purses(plan.actor, plan.sphere)
        .into_iter()
        .map(|it| Purse {
            left: it.left - drawn(it.source),
            ..it
        })
        .collect();
    let lead = draft
        .number
        .filter(|_| draft.tap == Some(Tap::Trace))
        .and_then(|number| game.leads.get(&(plan.actor, number)));
    let aimed = game
        .aim_name(plan.act, plan.aim)
        .map_or_else(String::new, |aim| format!(" ({aim})"));
    message
        .paragraph([format!(
            "**{}**{aimed}{}",
            game.act_name(plan.act),
            if plan.secret { ", secretly" } else { "" }
        )])
        .lines(lead.map(|lead| format!("Lead {}: {}.", lead.number, allies::clue(&lead.clue))))
        .line(format!(
            "Costs {}; then {}.",
            allies::paid(&game.sphere_name(plan.sphere), &paid),
            allies::purses(&after)
        ))
        .when(plan.act.is_rolled(), |it| {
            it.paragraph(odds::chances(game, plan))
        })
}

fn order_summary(view: View, message: Message, order: &Order) -> Message {
    let game = view.game;
    let earlier = game
        .orders_of(order.character)
        .find(|it| it.number == order.number);
    let (own, aid) = earlier.map_or((0, 0), |it| (it.own(), it.aid));
    let budget = game.budget(order.character, order.place());
    let after = Budget {
        left: budget.left + own - order.own(),
        aid_left: budget.aid_left + aid - order.aid,
        ..budget
    };
    let shown = game.order_view(order);
    message
        .paragraph([format!("**{}**", influence::order(&shown))])
        .line(format!(
            "Costs {}{}.",
            influence::price(&shown),
            if earlier.is_some() {
                ", counting what you filed before"
            } else {
                ""
            }
        ))
        .line(format!("Then: {}", influence::budget(&after)))
}
