//! Random commands of players. Most are legal, and some are not.

use strum::IntoEnumIterator;

use super::{Hand, Luck, Recipe, chronicle, draw, recipe, with_journal};
use crate::rules::allies::plan::{Effort, Move, Verb};
use crate::rules::command::{Command, Personal, PersonalKind};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    Actions, Concern, Level, OrderKind, Place, Quarry, Route, Sheet, Source, SphereId, System,
};
use crate::rules::play::{Condition, Play, PlayKind, SealedOrder};
use crate::rules::rulebook::Book;

/// Something that the hand's player might ask for.
pub fn command(luck: &mut Luck, hand: &Hand) -> Command {
    if luck.one_in(12) {
        return Command::Personal(draw(
            PersonalKind::iter().flat_map(|kind| wishes(kind, hand)),
            luck,
            hand,
        ));
    }
    draw(
        PlayKind::iter().flat_map(|kind| recipes(kind, hand)),
        luck,
        hand,
    )
    .by(hand.character())
}

/// Any one order.
pub fn filing(luck: &mut Luck, hand: &Hand) -> Filing {
    match draw(ORDERS.iter().copied(), luck, hand) {
        Play::Order(filing) => filing,
        other => unreachable!("{other:?} is no order"),
    }
}

/// There is no wildcard here, so that a new play cannot be left out of the generated games.
fn recipes(kind: PlayKind, hand: &Hand) -> Vec<Recipe<Play>> {
    use PlayKind as Kind;
    let is_allies = hand.system() == System::Allies;
    match kind {
        Kind::Move | Kind::Brace | Kind::Share | Kind::BuyAllies if !is_allies => Vec::new(),
        Kind::Order
        | Kind::ShareContact
        | Kind::Withdraw
        | Kind::Keep
        | Kind::RepeatOrders
        | Kind::GrowTheRest
        | Kind::BuyInfluence
            if is_allies =>
        {
            Vec::new()
        }

        Kind::Move => MOVES.to_vec(),
        Kind::Brace => vec![recipe(2, |luck, hand| {
            Some(Play::Brace {
                sphere: hand.sphere(luck),
                uses: luck.uses(0..=3),
                source: luck.pick([None, None, Some(Source::Domain), Some(Source::Combine)])?,
            })
        })],
        Kind::Share => vec![recipe(4, |luck, hand| {
            Some(Play::Share {
                lead: hand.number(luck, hand.dossier.leads().map(|lead| lead.number))?,
                to: hand.target(luck)?,
            })
        })],
        Kind::BuyAllies => vec![recipe(2, |luck, hand| {
            Some(Play::BuyAllies {
                sphere: hand.sphere(luck),
            })
        })],
        Kind::Order => ORDERS.to_vec(),
        Kind::ShareContact => vec![recipe(8, |luck, hand| {
            Some(Play::ShareContact {
                contact: contact(luck, hand, true).filter(|_| is_dark_epics(luck, hand))?,
                to: hand.target(luck)?,
            })
        })],
        Kind::Withdraw => vec![recipe(2, |luck, hand| {
            let orders = hand.dossier.orders().into_iter();
            Some(Play::Withdraw {
                order: hand.number(luck, orders.map(|order| order.number))?,
            })
        })],
        Kind::Keep => vec![recipe(3, |luck, hand| {
            let orders = hand.dossier.orders().into_iter();
            Some(Play::Keep {
                order: hand.number(luck, orders.map(|order| order.number))?,
                standing: !luck.one_in(4),
            })
        })],
        Kind::RepeatOrders => vec![recipe(2, |_, _| Some(Play::RepeatOrders))],
        Kind::GrowTheRest => vec![recipe(1, |_, _| Some(Play::GrowTheRest))],
        Kind::BuyInfluence => vec![recipe(2, |luck, hand| {
            Some(Play::BuyInfluence {
                place: hand.place(luck),
            })
        })],
        Kind::OffList => vec![recipe(4, |luck, hand| {
            Some(Play::OffList {
                system: hand.system(),
                route: Route {
                    city: None,
                    venue: (hand.system() == System::Influence).then(|| hand.city(luck)),
                },
                sphere: hand.sphere(luck),
                details: luck.words(),
            })
        })],
        Kind::DropOffer => vec![recipe(2, |luck, hand| {
            Some(Play::DropOffer(hand.offer(luck)?))
        })],
        Kind::ChangeSheet => vec![recipe(1, |luck, hand| {
            let sheet = Sheet {
                values: vec![chronicle::value(luck, hand.game)],
                ..Sheet::default()
            };
            Some(Play::ChangeSheet {
                sheet,
                why: luck.words(),
            })
        })],
        Kind::While if is_allies => vec![recipe(8, take_up_offer)],
        Kind::While => vec![
            recipe(8, take_up_offer),
            recipe(2, |luck, hand| {
                let orders = hand.dossier.orders().into_iter();
                let old = SealedOrder {
                    month: hand.dossier.public.period().number,
                    number: hand.number(luck, orders.map(|order| order.number))?,
                };
                let new = order(luck, hand, |_, _| Some(OrderVerb::Conceal))?;
                Some(new.only_while(Condition::Replacing(old)))
            }),
        ],
        Kind::Noted => with_journal(hand, 3, |luck, hand| {
            let plays = if hand.system() == System::Allies {
                MOVES
            } else {
                ORDERS
            };
            Some(Play::Noted(
                luck.words(),
                Box::new(draw(plays.iter().copied(), luck, hand)),
            ))
        }),
    }
}

fn wishes(kind: PersonalKind, hand: &Hand) -> Vec<Recipe<Personal>> {
    match kind {
        PersonalKind::Claim => vec![recipe(2, |luck, hand| {
            Some(Personal::Claim(hand.target(luck)?))
        })],
        PersonalKind::Withdraw => vec![recipe(1, |luck, hand| {
            let request = match hand.strangers {
                Some(strangers) => *luck.pick(&strangers.requests)?,
                None => luck.pick(hand.dossier.requests())?.id,
            };
            Some(Personal::Withdraw(request))
        })],
        PersonalKind::Switch => vec![recipe(1, |luck, hand| {
            Some(Personal::Switch(hand.target(luck)?))
        })],
        PersonalKind::Create => vec![recipe(2, |luck, _| {
            let name = luck.pick(chronicle::SPARE_NAMES)?.into();
            Some(Personal::Create(Sheet {
                name,
                ..Sheet::default()
            }))
        })],
        PersonalKind::Ask => vec![recipe(6, |luck, hand| {
            Some(Personal::Ask {
                character: Some(hand.character()),
                concern: Concern {
                    entry: hand.has_journal.then_some(hand.game.newest),
                    ..Concern::GENERAL
                },
                text: luck.words(),
            })
        })],
        PersonalKind::Erase => {
            with_journal(hand, 1, |luck, _| luck.one_in(2).then_some(Personal::Erase))
        }
    }
}

const MOVES: &[Recipe<Play>] = &[
    (20, |luck, hand| {
        allies(luck, hand, |luck, sphere| {
            Some(Verb::Use {
                action: hand.action(luck, sphere)?,
                details: luck.words(),
            })
        })
    }),
    (10, |luck, hand| {
        allies(luck, hand, |luck, sphere| {
            Some(Verb::Block {
                action: hand.act(luck, sphere)?,
            })
        })
    }),
    (10, |luck, hand| {
        allies(luck, hand, |luck, sphere| {
            Some(Verb::Watch {
                action: hand.act(luck, sphere)?,
            })
        })
    }),
    (3, |luck, hand| {
        allies(luck, hand, |luck, sphere| {
            Some(Verb::ReadBlock {
                action: hand.act(luck, sphere)?,
            })
        })
    }),
    (10, |luck, hand| {
        allies(luck, hand, |luck, _| {
            Some(Verb::Attack {
                target: hand.target(luck)?,
                details: luck.words(),
            })
        })
    }),
    (4, |luck, hand| {
        allies(luck, hand, |luck, sphere| {
            Some(Verb::Combine {
                to: hand.target(luck)?,
                action: hand.act(luck, sphere)?,
            })
        })
    }),
    (5, |luck, hand| {
        allies(luck, hand, |luck, _| {
            Some(Verb::Follow {
                target: hand.target(luck)?,
            })
        })
    }),
    (4, |luck, hand| {
        allies(luck, hand, |luck, _| {
            Some(Verb::CheckHold {
                target: hand.target(luck)?,
            })
        })
    }),
    (4, |luck, hand| {
        allies(luck, hand, |luck, _| {
            Some(Verb::CheckType {
                level: Level::new(luck.number(1..=6)).ok()?,
            })
        })
    }),
    (15, |luck, hand| {
        let lead = hand.number(luck, hand.dossier.leads().map(|lead| lead.number))?;
        allies(luck, hand, |_, _| Some(Verb::Trace { lead }))
    }),
    (3, |luck, hand| {
        allies(luck, hand, |_, _| Some(Verb::Defend))
    }),
    (4, |luck, hand| {
        allies(luck, hand, |luck, _| {
            Some(Verb::Grow {
                padding: luck.uses(0..=2),
            })
        })
    }),
];

const ORDERS: &[Recipe<Play>] = &[
    (20, |luck, hand| {
        order(luck, hand, |luck, place| {
            Some(OrderVerb::Act {
                endeavor: hand.action(luck, place.sphere)?,
                details: luck.words(),
                boost: luck.actions(0..=2),
            })
        })
    }),
    (8, |luck, hand| {
        order(luck, hand, |luck, place| {
            Some(OrderVerb::Block {
                endeavor: hand.action(luck, place.sphere)?,
            })
        })
    }),
    (8, |luck, hand| {
        order(luck, hand, |luck, place| {
            Some(OrderVerb::Watch(Quarry::Endeavor(
                hand.action(luck, place.sphere)?,
            )))
        })
    }),
    (15, |luck, hand| {
        let kind = luck
            .pick(OrderKind::WATCHABLE)
            .filter(|_| is_dark_epics(luck, hand))?;
        order(luck, hand, |_, _| {
            Some(OrderVerb::Watch(Quarry::Kind(kind)))
        })
    }),
    (30, |luck, hand| {
        let contact = contact(luck, hand, true).filter(|_| is_dark_epics(luck, hand))?;
        order(luck, hand, |_, _| Some(OrderVerb::Follow { contact }))
    }),
    (6, |luck, hand| {
        let target = hand.target(luck).filter(|_| luck.one_in(2));
        order(luck, hand, |_, _| Some(OrderVerb::Guard { target }))
    }),
    (15, |luck, hand| {
        let contact = contact(luck, hand, false)?;
        order(luck, hand, |_, _| Some(OrderVerb::Trace { contact }))
    }),
    (25, |luck, hand| {
        let contact = contact(luck, hand, true)?;
        order(luck, hand, |_, _| Some(OrderVerb::Attack { contact }))
    }),
    (5, |luck, hand| {
        order(luck, hand, |_, _| Some(OrderVerb::Conceal))
    }),
    (4, |luck, hand| {
        order(luck, hand, |_, _| Some(OrderVerb::Grow))
    }),
    (4, |luck, hand| {
        order(luck, hand, |luck, _| {
            Some(OrderVerb::Combine {
                to: hand.target(luck)?,
            })
        })
    }),
    (3, |luck, hand| {
        order(luck, hand, |luck, _| {
            Some(OrderVerb::Assist {
                to: hand.sphere(luck),
            })
        })
    }),
];

fn allies(
    luck: &mut Luck,
    hand: &Hand,
    verb: impl FnOnce(&mut Luck, SphereId) -> Option<Verb>,
) -> Option<Play> {
    let sphere = hand.sphere(luck);
    let verb = verb(luck, sphere)?;
    let is_rolled = !matches!(
        verb,
        Verb::Block { .. } | Verb::Defend | Verb::Grow { .. } | Verb::Combine { .. }
    );
    let uses = luck.uses(1..=4);
    let source = luck.particular([Source::Combine, Source::Domain]);
    let effort = Effort {
        uses: (luck.amount(1..=3) > 1).then_some(uses),
        secret: is_rolled && luck.amount(1..=3) == 1,
        source: source.filter(|_| luck.amount(1..=6) == 1),
    };
    Some(Play::Move(Move {
        sphere,
        verb,
        effort,
    }))
}

fn order(
    luck: &mut Luck,
    hand: &Hand,
    verb: impl FnOnce(&mut Luck, Place) -> Option<OrderVerb>,
) -> Option<Play> {
    let place = hand.place(luck);
    let verb = verb(luck, place)?;
    let can_travel = matches!(
        verb,
        OrderVerb::Act { .. }
            | OrderVerb::Block { .. }
            | OrderVerb::Watch(_)
            | OrderVerb::Guard { .. }
            | OrderVerb::Combine { .. }
    );
    let actions = match verb {
        OrderVerb::Act { .. } => Actions::NONE,
        OrderVerb::Attack { .. } => luck.actions(3..=8),
        _ => luck.actions(1..=4),
    };
    let can_hide = match verb {
        OrderVerb::Act { .. } => true,
        OrderVerb::Attack { .. }
        | OrderVerb::Block { .. }
        | OrderVerb::Follow { .. }
        | OrderVerb::Grow
        | OrderVerb::Watch(_) => is_dark_epics(luck, hand),
        _ => false,
    };
    let stealth = luck.actions(0..=if can_hide { 2 } else { 0 });
    let aid_left = hand.dossier.budget(place).aid_left;
    Some(Play::Order(Filing {
        place,
        venue: can_travel.then(|| hand.city(luck)),
        verb,
        actions,
        stealth,
        aid: luck.actions(0..=aid_left.min(2)),
    }))
}

/// Now and then its orders are also tried where they must be refused.
fn is_dark_epics(luck: &mut Luck, hand: &Hand) -> bool {
    luck.one_in(20) || hand.dossier.public.book() == Book::DarkEpics
}

fn contact(luck: &mut Luck, hand: &Hand, to_attack: bool) -> Option<u32> {
    let contacts = hand.dossier.contacts();
    let suited = contacts.filter(|contact| contact.attackable == to_attack);
    hand.number(luck, suited.map(|contact| contact.number))
}

fn take_up_offer(luck: &mut Luck, hand: &Hand) -> Option<Play> {
    let offer = hand.offer(luck)?;
    let open = hand.game.open_offer(hand.character(), offer).ok();
    let (sphere, action) = match open.and_then(|open| open.matter.action()) {
        Some(offered) => (hand.game.action(offered).sphere, offered),
        None => {
            let sphere = hand.sphere(luck);
            (sphere, hand.action(luck, sphere)?)
        }
    };
    let details = luck.words();
    let play = match hand.system() {
        System::Allies => Play::Move(Move {
            sphere,
            verb: Verb::Use { action, details },
            effort: Effort::default(),
        }),
        System::Influence => Play::Order(Filing {
            place: hand.dossier.public.home(sphere),
            venue: None,
            verb: OrderVerb::Act {
                endeavor: action,
                details,
                boost: Actions::NONE,
            },
            actions: Actions::NONE,
            stealth: Actions::NONE,
            aid: Actions::NONE,
        }),
    };
    Some(play.only_while(Condition::Offered {
        offer,
        quoted: None,
    }))
}
