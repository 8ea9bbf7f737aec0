//! I5 and I7: what a player does to their order sheet.

use super::contest::scene_of;
use super::filing::Filing;
use super::price::{Intention, actions_taken};
use crate::rules::Caller;
use crate::rules::facts::{Notice, Numbered, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Aid, CharacterId, Game, Kind, Matter, Measure, Order, OrderAim, OrderState, Period, Place,
    Route, SphereId, Stage,
};
use crate::rules::rulebook::InfluenceNumbers;

impl Game {
    /// One of this month's orders, by its number on the character's sheet.
    pub fn find_order(&self, character: CharacterId, number: u32) -> Refused<Order> {
        let found = self
            .orders_of(character)
            .find(|order| order.number == number);
        found.cloned().ok_or(Refusal::NoSuch {
            noun: Numbered::Order,
            number,
        })
    }
}

/// I5: an order is sealed until the close. I7: a gift is made at once, and cannot be taken back.
pub fn file(ledger: &mut Ledger, character: CharacterId, filing: &Filing) -> Refused {
    let mut order = ledger.draft_order(ledger.caller, character, filing, ledger.now)?;
    ledger.room_to_write(character)?;
    let added = ledger
        .orders_of(character)
        .any(|earlier| earlier.number == order.number);
    ledger.file_under(kind_of(&order.aim));
    ledger.within(order.sphere);
    ledger.rely_on_level(character, order.place(), Measure::Level);
    match order.aim {
        OrderAim::Assist(helped) => return ask_to_assist(ledger, &order, helped),
        OrderAim::Act { action, .. } => ledger.take_up_offer(character, action),
        OrderAim::Gift(recipient) => {
            order.state = OrderState::Given;
            give_aid(
                ledger,
                Some(character),
                recipient,
                scene_of(&order),
                order.effect,
            );
        }
        _ => {}
    }
    rely_on_aid(ledger, &order);
    if let Some(other) = order.aim.character() {
        ledger.rely_on_name(character, other);
    }
    ledger.put(order.clone());

    let notice = Notice::Filed {
        order: ledger.order_view(&order),
        added,
        budget: ledger.budget(character, order.place()),
        locks: ledger.period().ends,
        locked: ledger
            .month_is_open(Caller::default(), ledger.now)
            .err()
            .map(|_| ledger.period().month),
    };
    if order.state == OrderState::Given {
        ledger.reply(character, notice);
    } else {
        ledger.acknowledge(character, notice);
    }
    Ok(())
}

fn kind_of(aim: &OrderAim) -> Kind {
    match aim {
        OrderAim::Act { .. } => Kind::Action,
        OrderAim::Block(_) => Kind::Block,
        OrderAim::Guard(_) => Kind::Defend,
        OrderAim::Watch(_) => Kind::Watch,
        OrderAim::Follow(_) => Kind::Follow,
        OrderAim::Trace(_) => Kind::Trace,
        OrderAim::Attack(_) => Kind::Attack,
        OrderAim::Grow => Kind::Growth,
        OrderAim::Gift(_) | OrderAim::Assist(_) => Kind::Combine,
        OrderAim::Conceal => Kind::Order,
    }
}

/// An order that spends aid stands on the entries that gave it.
fn rely_on_aid(ledger: &mut Ledger, order: &Order) {
    if order.aid == 0 {
        return;
    }
    for aid in ledger.before.aids_of(order.character) {
        if aid.place() == order.place() {
            ledger.rely(aid);
        }
    }
}

/// I7: moving actions to another of your categories needs a storyteller's approval. The order
/// holds the actions meanwhile.
fn ask_to_assist(ledger: &mut Ledger, order: &Order, helped: SphereId) -> Refused {
    ledger.put(order.clone());
    let matter = Matter::Assist {
        place: Place {
            sphere: helped,
            city: order.city,
        },
        from: order.sphere,
        actions: order.effect,
        order: order.number,
    };
    ledger.ask(Some(order.character), None, matter)
}

/// I7: a gift is accepted whatever its recipient holds, and they are told.
pub fn give_aid(
    ledger: &mut Ledger,
    donor: Option<CharacterId>,
    recipient: CharacterId,
    place: Place,
    actions: u32,
) {
    let aid = add_aid(ledger, recipient, place, actions);
    let notice = Notice::Aided {
        donor: donor.map(|donor| ledger.reveal(recipient, donor).name),
        place: ledger.place_name(place),
        aid,
        usable: ledger.level(recipient, place) > 0,
    };
    ledger.tell(recipient, notice);
}

/// I7: actions become half as much aid, in one category and city, for this month. Returns the aid.
pub fn add_aid(ledger: &mut Ledger, character: CharacterId, place: Place, actions: u32) -> u32 {
    let aid = actions / InfluenceNumbers::AID_RATE;
    let id = ledger.new_id();
    ledger.put(Aid {
        character,
        id,
        period: ledger.period().number,
        sphere: place.sphere,
        city: place.city,
        actions: aid,
    });
    aid
}

/// I5: a sealed order can be withdrawn until the month locks.
pub fn withdraw(ledger: &mut Ledger, character: CharacterId, number: u32) -> Refused {
    ledger.month_is_open(ledger.caller, ledger.now)?;
    let order = ledger.find_order(character, number)?;
    ensure(order.state == OrderState::Sealed, Refusal::CannotWithdraw)?;
    ledger.file_under(Kind::Order);
    strike(ledger, &order);
    let notice = Notice::Withdrawn {
        order: ledger.order_view(&order),
        budget: ledger.budget(character, order.place()),
    };
    ledger.acknowledge(character, notice);

    // What is off the list could not otherwise be filed again.
    if let OrderAim::Act {
        action, details, ..
    } = &order.aim
        && !ledger.action(*action).listed
    {
        let route = Route {
            city: Some(order.city),
            venue: Some(order.venue),
        };
        ledger.offer(character, ledger.before.action(*action), details, route);
    }
    Ok(())
}

/// Takes an order off the sheet, and with it any request that it stood for.
pub fn strike(ledger: &mut Ledger, order: &Order) {
    ledger.within(order.sphere);
    ledger.put(Order {
        state: OrderState::Withdrawn,
        ..order.clone()
    });
    let game = Game::clone(ledger);
    ledger.lapse(|request| match request.matter {
        Matter::Assist { order: number, .. } if !game.has_set_aside(request) => {
            request.character == Some(order.character) && number == order.number
        }
        _ => false,
    });
}

/// Files last month's orders again, where they are still legal.
pub fn repeat(ledger: &mut Ledger, character: CharacterId) -> Refused {
    ledger.month_is_open(ledger.caller, ledger.now)?;
    let game = ledger.before;
    let last_month = game.period().number - 1;
    let mut orders = Vec::new();
    let mut skipped = Vec::new();
    for old in game.orders.of((character, last_month)) {
        if !is_worth_repeating(game, old) {
            continue;
        }
        match filed_again(ledger, old) {
            Ok(order) => {
                orders.push(ledger.order_view(&order));
                ledger.put(order);
            }
            Err(_) => skipped.push(game.order_view(old)),
        }
    }
    ensure(!orders.is_empty(), Refusal::NothingToRepeat)?;
    ledger.file_under(Kind::Order);
    let budgets = ledger.budgets(character);
    ledger.acknowledge(
        character,
        Notice::FiledMany {
            orders,
            skipped,
            budgets,
        },
    );
    Ok(())
}

/// Gifts are not repeated, nor what its owner did not stand by, nor what is on the sheet already.
fn is_worth_repeating(game: &Game, old: &Order) -> bool {
    let was_given = matches!(old.aim, OrderAim::Gift(_) | OrderAim::Assist(_));
    let was_own = !matches!(
        old.state,
        OrderState::Withdrawn | OrderState::Granted | OrderState::SentBack
    );
    let is_filed = game
        .orders_of(old.character)
        .any(|new| new.has_subject_of(old));
    was_own && !was_given && !is_filed
}

/// An old order at today's price, with as much of its aid as there is.
pub(super) fn filed_again(ledger: &Ledger, old: &Order) -> Refused<Order> {
    if let Some(endeavor) = old.aim.action() {
        ledger.check_listed(old.sphere, endeavor)?;
    }
    if let Some(ward) = old.aim.character()
        && ward != old.character
    {
        // At a close, a player's order reaches no further than they could aim it themselves.
        let is_played = ledger.character(old.character).player.is_some();
        let caller = if is_played {
            ledger.caller.as_player()
        } else {
            ledger.caller
        };
        ledger.check_target_of(caller, Some(old.character), ward)?;
    }
    let aid_left = ledger.budget(old.character, old.place()).aid_left;
    let again = Intention {
        place: old.place(),
        venue: old.venue,
        aim: old.aim.clone(),
        effect: old.effect,
        stealth: old.stealth,
        aid: old.aid.min(aid_left),
    };
    ledger.price(old.character, again, ledger.now)
}

/// Puts whatever actions are left, in every Influence, into Grow.
pub fn grow_the_rest(ledger: &mut Ledger, character: CharacterId) -> Refused {
    ledger.month_is_open(ledger.caller, ledger.now)?;
    let mut orders = Vec::new();
    for place in ledger.influences(character) {
        let rest = most_growth(ledger, character, place);
        if let Ok(order) = ledger.price(character, rest, ledger.now) {
            orders.push(ledger.order_view(&order));
            ledger.put(order);
        }
    }
    ensure(!orders.is_empty(), Refusal::NothingLeft)?;
    ledger.file_under(Kind::Growth);
    let budgets = ledger.budgets(character);
    ledger.acknowledge(
        character,
        Notice::FiledMany {
            orders,
            skipped: Vec::new(),
            budgets,
        },
    );
    Ok(())
}

/// As much more Grow as I8 allows: the Influence's own actions first, and then its aid.
fn most_growth(game: &Game, character: CharacterId, place: Place) -> Intention {
    let growing = game
        .orders_of(character)
        .filter(|order| order.place() == place && order.aim == OrderAim::Grow);
    let taken: u32 = growing.map(actions_taken).sum();
    let room = game.rulebook().influence.order_cap.saturating_sub(taken);
    let budget = game.budget(character, place);
    let own = budget.left.min(room);
    let aid = budget
        .aid_left
        .min((room - own) / InfluenceNumbers::AID_RATE);
    Intention {
        place,
        venue: place.city,
        aim: OrderAim::Grow,
        effect: own + aid,
        stealth: 0,
        aid,
    }
}

/// One reminder to each player who has actions left.
pub fn remind(ledger: &mut Ledger) {
    let game = ledger.before;
    let period = game.period();
    ledger.file_under(Kind::Reminder);
    ledger.put(Period {
        stage: Stage::Reminded,
        ..period
    });
    // In a recess no player can file.
    let Some(locks) = period.ends.filter(|_| game.recess().is_none()) else {
        return;
    };
    for character in game
        .characters
        .all()
        .filter(|character| character.player.is_some())
    {
        let mut budgets = game.budgets(character.id);
        budgets.retain(|budget| budget.level > 0 && budget.left + budget.aid_left > 0);
        if !budgets.is_empty() {
            ledger.tell(
                character.id,
                Notice::Reminder {
                    month: period.month,
                    locks,
                    budgets,
                },
            );
        }
    }
}
