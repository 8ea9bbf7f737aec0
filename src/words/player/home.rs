//! `/me`: what a character has, what is running, and what they can do.

use itertools::Itertools;

use super::{allies, influence, notice, tap};
use crate::intent::{Guide, Own};
use crate::rules::allies::uses::Source;
use crate::rules::model::{Bar, Matter, Measure, Place, Request, System};
use crate::words::View;
use crate::words::message::Message;
use crate::words::text::{count, dots, month, relative};

/// How many of a long list are shown here. The rest are a button away.
const FEW: usize = 3;

pub fn home(view: View, page: usize, unread: u32) -> Message {
    let View {
        game,
        character,
        now,
        ..
    } = view;
    let state = match game.character(character) {
        it if it.is_retired() => "Retired: this character takes no more actions.",
        _ if game.is_paused() => {
            "⏸️ The chronicle is paused: no timer runs, and no action can be taken."
        }
        _ if game.is_locked(now) => {
            "🔒 The month has ended. Orders open again when a storyteller closes it."
        }
        _ => "",
    };
    let message = Message {
        about: String::new(),
        ..view.message(game.name(character).to_string())
    }
    .line(state)
    .when(unread > 0, |it| {
        it.line(format!(
            "📬 {} in your inbox.",
            count(unread, "unread message")
        ))
    });
    let (message, trails) = match game.system() {
        _ if game.character(character).is_retired() => (message, None),
        System::Allies => (
            allies_home(view, message),
            game.leads.of(character).next().map(|_| "Leads"),
        ),
        System::Influence => (
            influence_home(view, message),
            game.contacts.of(character).next().map(|_| "Contacts"),
        ),
    };
    let waiting = game.waiting(character).collect_vec();
    let (offers, asked): (Vec<_>, Vec<_>) = waiting
        .into_iter()
        .partition(|it| matches!(it.matter, Matter::Offer { .. }));
    let subject = |request: &Request| match request.matter {
        Matter::Outcome { .. } => format!(
            "{}: it worked, story to come",
            notice::subject(&game.subject(request))
        ),
        Matter::Offer { .. } => notice::subject(&game.subject(request)),
        _ => format!("Your request: {}", notice::subject(&game.subject(request))),
    };
    let more = (asked.len() > 10).then(|| format!("and {} more", asked.len() - 10));
    message
        .section(
            "Waiting for you to confirm, in your inbox",
            offers.into_iter().map(subject),
        )
        .section(
            "Waiting for a storyteller",
            asked.into_iter().take(10).map(subject).chain(more),
        )
        .paged(page, |page| Own::Home { page }.of(character))
        .when(state.is_empty(), |it| {
            it.menu("Make a move…", tap::places(view))
        })
        .when(game.system() == System::Influence, |it| {
            it.button("Orders", Own::Orders { page: 0 }.of(character))
        })
        .when(trails.is_some(), |it| {
            it.button(
                trails.unwrap_or_default(),
                Own::Leads { page: 0 }.of(character),
            )
        })
        .button("Inbox", Own::Inbox { skip: 0 }.of(character))
        .button("Sheet", Own::Sheet { page: 0 }.of(character))
        .button("Rules", Guide::Rules(None))
}

pub(super) fn holding(view: View, place: Place) -> String {
    let View {
        game, character, ..
    } = view;
    let purses = game.purses(character, place.sphere);
    let others = purses
        .iter()
        .filter(|it| it.source != Source::Standard)
        .map(|it| format!(" · {} {}", it.source, it.level));
    let (level, banked) = (
        game.held(character, place, Measure::Level),
        game.held(character, place, Measure::Growth),
    );
    let growth = game
        .growth_needed(character, place.sphere)
        .filter(|_| banked > 0);
    let braced = Some(game.braced(character, place.sphere)).filter(|uses| *uses > 0);
    format!(
        "**{}** {}{}\nUses: {}{}{}",
        game.sphere_name(place.sphere),
        dots(level),
        others.format(""),
        allies::purses(&purses),
        growth.map_or_else(String::new, |needed| format!(
            " · Growth {banked} of {needed}"
        )),
        braced.map_or_else(String::new, |uses| format!(" · braced with up to {uses}")),
    )
}

fn allies_home(view: View, message: Message) -> Message {
    let View {
        game,
        character,
        now,
        ..
    } = view;
    let (clock, until) = (game.game_time(now), |ends| {
        relative(game.real_time(ends, now))
    });
    let held = game
        .places_of(character)
        .into_iter()
        .filter(|it| !game.purses(character, it.sphere).is_empty())
        .collect_vec();
    let closing = if held.is_empty() {
        "You hold no Allies yet. Pick a Type below to ask for a first dot.".into()
    } else {
        allies::returning(game.period().returns())
    };

    let own = game
        .placements
        .all()
        .filter(|it| it.owner == character && it.ends > clock)
        .sorted_by_key(|it| it.ends);
    let running = own.map(|it| {
        format!(
            "{}, ends {}",
            game.effect_name(it.sphere, it.effect),
            until(it.ends)
        )
    });
    let attacks = game.attacks.all().filter_map(|it| {
        let (sphere, due) = (
            || game.sphere_name(it.deed.sphere),
            || it.due.map_or("when a storyteller says".into(), until),
        );
        match (
            it.deed.actor == character,
            it.told && it.target() == character,
        ) {
            (true, _) => Some(format!(
                "Your Attack on {}'s {}, decided {}",
                game.name(it.target()),
                sphere(),
                due()
            )),
            (_, true) => Some(format!(
                "⚔️ Your {} is under attack, decided {}",
                sphere(),
                due()
            )),
            _ => None,
        }
    });
    let limits = game.limits_on(character, now).map(|it| match it.bar {
        Bar::LockOut => format!(
            "Locked out of {}, ends {}",
            game.sphere_name(it.sphere),
            until(it.ends)
        ),
        Bar::Week { target, .. } => {
            format!(
                "You can Attack {}'s {} again {}",
                game.name(target),
                game.sphere_name(it.sphere),
                until(it.ends)
            )
        }
    });
    let modifiers = game.modifiers.of(character).map(|it| {
        allies::modifier(
            it.dice,
            "your",
            it.sphere.map(|sphere| game.sphere_name(sphere)).as_ref(),
        )
    });
    let gifts = game.gifts_left(character).map(|(gift, left)| {
        let uses = count(left, &format!("{} use", game.sphere_name(gift.sphere)));
        format!(
            "{uses} from {}, for “{}”",
            game.name(gift.donor),
            game.act_name(gift.act)
        )
    });
    message
        .paragraph(
            held.into_iter()
                .map(|place| holding(view, place))
                .chain([closing]),
        )
        .section(
            "Running",
            attacks.chain(running).chain(limits).chain(modifiers),
        )
        .section("Gifts", gifts)
        .section(
            "Newest leads",
            game.leads
                .of(character)
                .rev()
                .take(FEW)
                .map(super::lists::lead),
        )
}

fn influence_home(view: View, message: Message) -> Message {
    let View {
        game,
        character,
        now,
        ..
    } = view;
    let (budgets, period) = (game.budgets(character), game.period());
    let none = budgets.is_empty().then(|| {
        "You hold no Influence yet. Pick a category below to ask for a first level.".into()
    });
    let orders = game
        .orders_of(character)
        .map(|it| influence::numbered(&game.order_view(it)));
    let locks = if game.is_locked(now) || game.is_paused() {
        String::new()
    } else {
        influence::locks(period.ends)
    };
    let contacts = game
        .contacts
        .of(character)
        .rev()
        .take(FEW)
        .map(|it| influence::contact_line(&game.contact_view(it)));
    message
        .section(
            &month(period.month),
            budgets
                .iter()
                .map(influence::budget)
                .chain(none)
                .chain([locks]),
        )
        .section("Sealed orders", orders)
        .section("Newest contacts", contacts)
}
