//! I17: the close of a month, in one entry.

use std::collections::BTreeMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use itertools::Itertools;
use jiff::civil::Date;

use super::contest::{Contest, block_met};
use super::view::actions_of;
use super::{growth, report};
use crate::rules::breach::Breach;
use crate::rules::facts::{Event, Kind, Notice, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    CharacterId, Contact, Game, Matter, Measure, Order, OrderAim, OrderState, Place, Time,
    month_after,
};

/// The whole reasoning of a close, for the storytellers.
#[derive(Clone, Debug)]
pub struct Reckoning {
    pub month: Date,
    pub early: bool,
    pub judged: Vec<Judged>,
    pub contacts: Vec<Contact>,
    pub movements: Vec<Movement>,
    pub breaches: Vec<Breach>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Judged {
    pub order: Order,
    pub verdict: Judgement,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Judgement {
    /// An order with no outcome of its own, such as a Block.
    Stood,
    Endeavor {
        block: u32,
        succeeded: bool,
        noticed: Vec<CharacterId>,
    },
    Trace {
        other: CharacterId,
        conceal: u32,
        succeeded: bool,
    },
    Attack {
        victim: CharacterId,
        level: u32,
        guard: u32,
        succeeded: bool,
    },
    Void(Flaw),
}

/// How an override since the filing made an order illegal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flaw {
    Level,
    Budget,
    /// An assist that no storyteller approved in time.
    Unapproved,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Movement {
    pub character: CharacterId,
    pub place: Place,
    pub from: u32,
    pub to: u32,
    pub losses: u32,
    /// Before any price was paid.
    pub banked: u32,
    pub fate: Fate,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fate {
    Lost,
    /// Paid for a level, whatever it also lost.
    Grew,
    /// I2.
    Capped,
    NoSeat,
    Tied,
}

/// Closes the month. `today` decides which one opens.
pub fn close(ledger: &mut Ledger, today: Time) {
    let (game, period) = (ledger.before, ledger.period());
    ledger.kind = Kind::Close;
    let (orders, void) = legal_orders(game);
    orders.iter().for_each(|order| ledger.rely(*order));

    let Contest {
        mut judged,
        contacts,
        victors,
    } = Contest::run(game, &orders);
    for Judged { order, verdict } in &judged {
        match (
            verdict,
            order
                .aim
                .contact()
                .and_then(|number| game.contacts.get(&(order.character, number))),
        ) {
            (
                Judgement::Endeavor {
                    succeeded: true,
                    noticed,
                    ..
                },
                _,
            ) if order.state == OrderState::Sealed => {
                queue_outcome(ledger, order, Some(noticed.clone()));
            }
            (
                Judgement::Trace {
                    succeeded: true, ..
                },
                Some(contact),
            ) => ledger.put(Contact {
                named: true,
                ..contact.clone()
            }),
            _ => {}
        }
    }
    judged.extend(void);
    let contacts = shuffled(game, contacts)
        .into_iter()
        .map(|contact| add_contact(ledger, contact))
        .collect();
    let movements = growth::settle(ledger, &orders, &victors);
    ledger.lapse(|request| matches!(request.matter, Matter::Assist { .. }));
    ledger.put(ledger.period_from(period.number + 1, month_after(period.month), today));

    let early = period.ends.is_some_and(|ends| today < ends);
    let reckoning = Reckoning {
        month: period.month,
        early,
        judged,
        contacts,
        movements,
        breaches: ledger.breaches(),
    };
    report::send_all(ledger, &reckoning);
    ledger.note(Event::Closed(Box::new(reckoning)));
}

/// The orders that resolve, and those that are void. Where a budget no longer covers them all, the dearest go first.
fn legal_orders(game: &Game) -> (Vec<&Order>, Vec<Judged>) {
    let (mut legal, mut void) = (Vec::new(), Vec::new());
    for character in game.characters.all().map(|character| character.id) {
        let mut purses = BTreeMap::new();
        let cheapest_first = |it: &&Order| {
            (
                it.state == OrderState::Sealed,
                it.price,
                it.aid,
                it.venue,
                it.aim.clone(),
                it.filed,
            )
        };
        for order in game.orders_of(character).sorted_by_key(cheapest_first) {
            // What a retired character filed still runs its course.
            let level = game.held(character, order.place(), Measure::Level);
            let (own, aid) = purses
                .entry(order.place())
                .or_insert_with(|| (actions_of(level), game.aid_given(character, order.place())));
            let flaw = match order.aim {
                _ if order.state != OrderState::Sealed => None,
                OrderAim::Assist(_) => Some(Flaw::Unapproved),
                _ if level < order.needs || (order.aim == OrderAim::Grow && level == 10) => {
                    Some(Flaw::Level)
                }
                _ => (order.own() > *own || order.aid > *aid).then_some(Flaw::Budget),
            };
            match flaw {
                Some(flaw) => void.push(Judged {
                    order: order.clone(),
                    verdict: Judgement::Void(flaw),
                }),
                None => {
                    (*own, *aid) = (
                        own.saturating_sub(order.own()),
                        aid.saturating_sub(order.aid),
                    );
                    legal.push(order);
                }
            }
        }
    }
    (legal, void)
}

/// I13: ordered by what their holder knows, and then by a hash that says nothing of their owners or of the filing.
fn shuffled(game: &Game, contacts: Vec<Contact>) -> Vec<Contact> {
    let mut repeats = BTreeMap::<_, u32>::new();
    let keyed = contacts.into_iter().map(|it| {
        let (known, hidden) = (
            (it.holder, it.sphere, it.city, it.venue, it.meeting),
            (it.other, it.other_city),
        );
        let repeat = repeats
            .entry((known, hidden))
            .and_modify(|count| *count += 1)
            .or_default();
        let mut hasher = DefaultHasher::new();
        (game.settings().salt, it.month, known, hidden, *repeat).hash(&mut hasher);
        ((known, hasher.finish()), it)
    });
    keyed
        .sorted_by_key(|(key, _)| *key)
        .map(|(_, contact)| contact)
        .collect()
}

pub(in crate::rules) fn add_contact(ledger: &mut Ledger, contact: Contact) -> Contact {
    let number = ledger
        .contacts
        .of(contact.holder)
        .next_back()
        .map_or(1, |newest| newest.number + 1);
    let contact = Contact { number, ..contact };
    ledger.put(contact.clone());
    contact
}

/// G5.
fn queue_outcome(ledger: &mut Ledger, order: &Order, noticed: Option<Vec<CharacterId>>) {
    if let OrderAim::Act {
        action, details, ..
    } = order.aim.clone()
    {
        let place = Place {
            sphere: order.sphere,
            city: order.venue,
        };
        let matter = Matter::Outcome {
            place,
            action,
            details,
            deed: None,
            roll: None,
            noticed,
        };
        ledger.enqueue(Some(order.character), None, matter);
    }
}

/// Resolves one endeavor now, against the Blocks filed so far or by a `verdict`. Watches wait for the close.
pub(in crate::rules) fn resolve_early(
    ledger: &mut Ledger,
    order: &Order,
    verdict: Option<bool>,
) -> Refused {
    let OrderAim::Act {
        action,
        boost,
        details,
        ..
    } = &order.aim
    else {
        return Err(Refusal::NotAnEndeavor);
    };
    let (legal, _) = legal_orders(ledger.before);
    ensure(
        verdict.is_some() || legal.contains(&order),
        Refusal::WouldBeVoid,
    )?;
    let block = block_met(&legal, order);
    let succeeded = verdict.unwrap_or(*boost >= block);
    let state = if succeeded {
        OrderState::Succeeded
    } else {
        OrderState::Blocked
    };
    ensure(
        order.state == OrderState::Sealed || (verdict.is_some() && state != order.state),
        Refusal::NothingToChange,
    )?;
    if succeeded {
        queue_outcome(ledger, order, None);
    } else if order.state == OrderState::Succeeded {
        let same = |it: &Matter| matches!(it, Matter::Outcome { action: a, details: d, .. } if (a, d) == (action, details));
        let newest = ledger
            .waiting(order.character)
            .filter(|request| same(&request.matter))
            .last()
            .map(|it| it.id);
        ledger.lapse(|request| Some(request.id) == newest);
    }
    let order = Order {
        state,
        ..order.clone()
    };
    ledger.put(order.clone());
    ledger.concerns_in(order.character, order.sphere);
    ledger.tell(
        order.character,
        Notice::ResolvedEarly {
            order: ledger.order_view(&order),
            succeeded,
        },
    );
    ledger.note(Event::ResolvedEarly { order, block });
    Ok(())
}
