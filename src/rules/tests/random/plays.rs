//! Random commands of players. Most are legal, and some are not.

use super::{Hand, Luck, Recipe, chronicle, draw};
use crate::rules::allies::plan::{Effort, Move, Verb};
use crate::rules::command::{Command, Condition, Personal, Play, SealedOrder};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{Actions, Level, Place, Route, Sheet, Source, SphereId, System};

/// Something that the hand's player might ask for.
pub fn command(luck: &mut Luck, hand: &Hand) -> Command {
    if luck.one_in(25) {
        return super::story::question(luck, hand);
    }
    if luck.one_in(25) {
        return Command::Personal(draw(&[PERSONAL], luck, hand));
    }
    let moves = match hand.system() {
        System::Allies => ALLIES,
        System::Influence => INFLUENCE,
    };
    draw(&[moves, PAPERWORK], luck, hand).by(hand.character())
}

const ALLIES: &[Recipe<Play>] = &[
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
    (2, |luck, hand| {
        Some(Play::Brace {
            sphere: hand.sphere(luck),
            uses: luck.uses(0..=3),
            source: luck.pick([None, None, Some(Source::Domain), Some(Source::Combine)])?,
        })
    }),
    (4, |luck, hand| {
        Some(Play::Share {
            lead: hand.number(luck, hand.dossier.leads().map(|lead| lead.number))?,
            to: hand.target(luck)?,
        })
    }),
    (2, |luck, hand| {
        Some(Play::BuyAllies {
            sphere: hand.sphere(luck),
        })
    }),
];

const INFLUENCE: &[Recipe<Play>] = &[
    (20, |luck, hand| {
        order(luck, hand, |luck, place| {
            Some(OrderVerb::Act {
                endeavor: hand.action(luck, place.sphere)?,
                details: luck.words(),
                boost: luck.actions(0..=2),
                conceal: luck.actions(0..=2),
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
            Some(OrderVerb::Watch {
                endeavor: hand.action(luck, place.sphere)?,
            })
        })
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
    (2, |luck, hand| {
        let orders = hand.dossier.orders().into_iter();
        Some(Play::Withdraw {
            order: hand.number(luck, orders.map(|order| order.number))?,
        })
    }),
    (3, |luck, hand| {
        let orders = hand.dossier.orders().into_iter();
        Some(Play::Keep {
            order: hand.number(luck, orders.map(|order| order.number))?,
            standing: !luck.one_in(4),
        })
    }),
    (2, |luck, hand| {
        let orders = hand.dossier.orders().into_iter();
        let old = SealedOrder {
            month: hand.dossier.public.period().number,
            number: hand.number(luck, orders.map(|order| order.number))?,
        };
        let new = order(luck, hand, |_, _| Some(OrderVerb::Conceal))?;
        Some(new.only_while(Condition::Replacing(old)))
    }),
    (2, |_, _| Some(Play::RepeatOrders)),
    (1, |_, _| Some(Play::GrowTheRest)),
    (2, |luck, hand| {
        Some(Play::BuyInfluence {
            place: hand.place(luck),
        })
    }),
];

const PAPERWORK: &[Recipe<Play>] = &[
    (4, |luck, hand| {
        Some(Play::OffList {
            system: hand.system(),
            route: Route {
                city: None,
                venue: (hand.system() == System::Influence).then(|| hand.city(luck)),
            },
            sphere: hand.sphere(luck),
            details: luck.words(),
        })
    }),
    (2, |luck, hand| Some(Play::DropOffer(hand.offer(luck)?))),
    (8, take_up_offer),
    (1, |luck, hand| {
        let sheet = Sheet {
            values: vec![chronicle::value(luck, hand.game)],
            ..Sheet::default()
        };
        Some(Play::ChangeSheet {
            sheet,
            why: luck.words(),
        })
    }),
];

const PERSONAL: &[Recipe<Personal>] = &[
    (2, |luck, hand| Some(Personal::Claim(hand.target(luck)?))),
    (1, |luck, hand| {
        let request = match hand.strangers {
            Some(strangers) => *luck.pick(&strangers.requests)?,
            None => luck.pick(hand.dossier.requests())?.id,
        };
        Some(Personal::Withdraw(request))
    }),
    (1, |luck, hand| Some(Personal::Switch(hand.target(luck)?))),
    (2, |luck, _| {
        let name = luck.pick(chronicle::SPARE_NAMES)?.into();
        Some(Personal::Create(Sheet {
            name,
            ..Sheet::default()
        }))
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
            | OrderVerb::Watch { .. }
            | OrderVerb::Guard { .. }
            | OrderVerb::Combine { .. }
    );
    let actions = match verb {
        OrderVerb::Act { .. } => Actions::NONE,
        OrderVerb::Attack { .. } => luck.actions(3..=8),
        _ => luck.actions(1..=4),
    };
    let aid_left = hand.dossier.budget(place).aid_left;
    Some(Play::Order(Filing {
        place,
        venue: can_travel.then(|| hand.city(luck)),
        verb,
        actions,
        aid: luck.actions(0..=aid_left.min(2)),
    }))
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
                conceal: Actions::NONE,
            },
            actions: Actions::NONE,
            aid: Actions::NONE,
        }),
    };
    Some(play.only_while(Condition::Offered {
        offer,
        quoted: None,
    }))
}
