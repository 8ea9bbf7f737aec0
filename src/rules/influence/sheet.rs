//! I5 and I7: what a player does to their order sheet.

use super::filing::{Filing, Intention, MOST_ACTIONS};
use crate::rules::facts::{Kind, Notice, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Aid, CharacterId, Game, Matter, Measure, Order, OrderAim, OrderState, Period, Place, Stage,
};

pub fn file(ledger: &mut Ledger, character: CharacterId, filing: &Filing) -> Refused {
    let mut order = ledger.draft_order(ledger.caller, character, filing, ledger.now)?;
    let added = ledger
        .orders_of(character)
        .any(|earlier| earlier.number == order.number);
    ledger.within(order.sphere);
    ledger.rely_on_level(character, order.place(), Measure::Level);
    ledger.kind = match order.aim {
        OrderAim::Act { .. } => Kind::Action,
        OrderAim::Block(_) => Kind::Block,
        OrderAim::Guard(_) => Kind::Defend,
        OrderAim::Watch(_) => Kind::Watch,
        OrderAim::Trace(_) => Kind::Trace,
        OrderAim::Attack(_) => Kind::Attack,
        OrderAim::Grow => Kind::Growth,
        OrderAim::Gift(_) | OrderAim::Assist(_) => Kind::Combine,
        OrderAim::Conceal => Kind::Order,
    };
    match order.aim {
        OrderAim::Act { action, .. } => ledger.take_up_offer(character, action),
        OrderAim::Gift(recipient) => {
            order.state = OrderState::Given;
            give_aid(
                ledger,
                Some(character),
                recipient,
                order.place(),
                order.effect,
            );
        }
        OrderAim::Assist(sphere) => {
            ledger.put(order.clone());
            let place = Place {
                sphere,
                city: order.city,
            };
            let matter = Matter::Assist {
                place,
                from: order.sphere,
                actions: order.effect,
                order: order.number,
            };
            return ledger.ask(Some(character), None, matter);
        }
        _ => {}
    }
    let drawn_on = ledger
        .before
        .aids
        .of(character)
        .filter(|aid| order.aid > 0 && aid.period == order.period);
    drawn_on
        .filter(|aid| (aid.sphere, aid.city) == (order.sphere, order.city))
        .for_each(|aid| ledger.rely(aid));
    ledger.put(order.clone());
    let budget = ledger.budget(character, order.place());
    let notice = Notice::Filed {
        order: ledger.order_view(&order),
        added,
        budget,
        locks: ledger.period().ends,
    };
    if order.state == OrderState::Given {
        ledger.reply(character, notice)
    } else {
        ledger.acknowledge(character, notice)
    }
    Ok(())
}

/// Turns `actions` into half as much aid, and tells whoever gets it.
pub fn give_aid(
    ledger: &mut Ledger,
    donor: Option<CharacterId>,
    character: CharacterId,
    place: Place,
    actions: u32,
) {
    let aid = add_aid(ledger, character, place, actions);
    ledger.tell(
        character,
        Notice::Aided {
            donor: donor.map(|it| ledger.name(it)),
            place: ledger.place_name(place),
            aid,
            usable: ledger.level(character, place) > 0,
        },
    );
}

pub fn add_aid(
    ledger: &mut Ledger,
    character: CharacterId,
    Place { sphere, city }: Place,
    actions: u32,
) -> u32 {
    let (id, period) = (ledger.new_id(), ledger.period().number);
    ledger.put(Aid {
        character,
        id,
        period,
        sphere,
        city,
        actions: actions / 2,
    });
    actions / 2
}

impl Game {
    pub fn find_order(&self, character: CharacterId, number: u32) -> Refused<Order> {
        let found = self
            .orders_of(character)
            .find(|order| order.number == number);
        found.cloned().ok_or(Refusal::NoSuch {
            noun: "order",
            number,
        })
    }
}

pub fn withdraw(ledger: &mut Ledger, character: CharacterId, number: u32) -> Refused {
    ledger.month_is_open(ledger.now)?;
    let order = ledger.find_order(character, number)?;
    ensure(order.state == OrderState::Sealed, Refusal::CannotWithdraw)?;
    ledger.kind = Kind::Order;
    strike(ledger, &order);
    let budget = ledger.budget(character, order.place());
    ledger.acknowledge(
        character,
        Notice::Withdrawn {
            order: ledger.order_view(&order),
            budget,
        },
    );
    // What is off the list could not otherwise be filed again.
    if let OrderAim::Act {
        action, details, ..
    } = &order.aim
        && !ledger.action(*action).listed
    {
        ledger.offer(character, ledger.before.action(*action), details);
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
    ledger.lapse(|request| {
        request.character == Some(order.character)
            && matches!(request.matter, Matter::Assist { order: number, .. } if number == order.number)
    });
}

/// Files last month's orders again, where they are still legal and not yet on the sheet. Gifts are not repeated.
pub fn repeat(ledger: &mut Ledger, character: CharacterId) -> Refused {
    ledger.month_is_open(ledger.now)?;
    let game = ledger.before;
    let same = |a: &Order, b: &Order| (a.place(), a.venue, &a.aim) == (b.place(), b.venue, &b.aim);
    let last_month = game
        .orders
        .of((character, game.period().number - 1))
        .filter(|old| {
            !matches!(old.aim, OrderAim::Gift(_) | OrderAim::Assist(_))
                && !matches!(old.state, OrderState::Withdrawn | OrderState::Granted)
                && !game.orders_of(character).any(|new| same(old, new))
        });
    let (mut orders, mut skipped) = (Vec::new(), Vec::new());
    for old in last_month {
        let nameable = old
            .aim
            .action()
            .is_none_or(|action| game.action(action).listed)
            && old.aim.character().is_none_or(|it| {
                it == character || game.targets(ledger.caller).any(|t| t.id == it)
            });
        let aid = old.aid.min(ledger.budget(character, old.place()).aid_left);
        let again = Intention {
            place: old.place(),
            venue: old.venue,
            aim: old.aim.clone(),
            effect: old.effect,
            aid,
        };
        match ledger.price(character, again, ledger.now) {
            Ok(order) if nameable => {
                orders.push(ledger.order_view(&order));
                ledger.put(order);
            }
            _ => skipped.push(game.order_view(old)),
        }
    }
    ensure(!orders.is_empty(), Refusal::NothingToRepeat)?;
    ledger.kind = Kind::Order;
    ledger.acknowledge(
        character,
        Notice::FiledMany {
            orders,
            skipped,
            budgets: ledger.budgets(character),
        },
    );
    Ok(())
}

pub fn grow_the_rest(ledger: &mut Ledger, character: CharacterId) -> Refused {
    ledger.month_is_open(ledger.now)?;
    let mut orders = Vec::new();
    for place in ledger.influences(character) {
        let budget = ledger.budget(character, place);
        let growing = ledger
            .orders_of(character)
            .filter(|order| order.place() == place && order.aim == OrderAim::Grow);
        let room = MOST_ACTIONS.saturating_sub(growing.map(|order| order.price + order.aid).sum());
        let own = budget.left.min(room);
        let aid = budget.aid_left.min((room - own) / 2);
        let rest = Intention {
            place,
            venue: place.city,
            aim: OrderAim::Grow,
            effect: own + aid,
            aid,
        };
        if let Ok(order) = ledger.price(character, rest, ledger.now) {
            orders.push(ledger.order_view(&order));
            ledger.put(order);
        }
    }
    ensure(!orders.is_empty(), Refusal::NothingLeft)?;
    ledger.kind = Kind::Growth;
    ledger.acknowledge(
        character,
        Notice::FiledMany {
            orders,
            skipped: Vec::new(),
            budgets: ledger.budgets(character),
        },
    );
    Ok(())
}

/// One reminder to each player who has actions left.
pub fn remind(ledger: &mut Ledger) {
    let (game, period) = (ledger.before, ledger.period());
    ledger.kind = Kind::Reminder;
    ledger.put(Period {
        stage: Stage::Reminded,
        ..period
    });
    for character in game
        .characters
        .all()
        .filter(|character| character.player.is_some())
    {
        let mut budgets = game.budgets(character.id);
        budgets.retain(|budget| budget.level > 0 && budget.left + budget.aid_left > 0);
        if let Some(locks) = period.ends.filter(|_| !budgets.is_empty()) {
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
