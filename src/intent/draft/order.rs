//! A sealed order as a draft, so that it can be changed.

use super::{Draft, Tap};
use crate::rules::model::{Act, Actions, Basic, Order, OrderAim};
use crate::rules::play::SealedOrder;

impl Draft {
    /// The draft that would file an order again, in its own place. A gift or an assist has none.
    pub fn changing(order: &Order) -> Option<Self> {
        let mut draft = Self {
            sphere: Some(order.sphere),
            city: Some(order.city),
            venue: (order.venue != order.city).then_some(order.venue),
            action: order
                .aim
                .action()
                .map(|action| Act::Basic(Basic::List(action))),
            target: order.aim.character(),
            number: order.aim.contact(),
            actions: Actions::new(order.effect).ok(),
            aid: Actions::new(order.aid).ok()?,
            replaces: Some(SealedOrder {
                month: order.period,
                number: order.number,
            }),
            ..Self::default()
        };
        draft.tap = Some(match &order.aim {
            OrderAim::Act {
                boost,
                conceal,
                details,
                ..
            } => {
                draft.actions = None;
                draft.boost = Actions::new(*boost).ok()?;
                draft.conceal = Actions::new(*conceal).ok()?;
                draft.details = Some(details.clone());
                Tap::Use
            }
            OrderAim::Block(_) => Tap::Block,
            OrderAim::Guard(_) => Tap::Defend,
            OrderAim::Watch(_) => Tap::Watch,
            OrderAim::Trace(_) => Tap::Trace,
            OrderAim::Attack(_) => Tap::Attack,
            OrderAim::Conceal => Tap::Conceal,
            OrderAim::Grow => Tap::Grow,
            OrderAim::Gift(_) | OrderAim::Assist(_) => return None,
        });
        Some(draft)
    }
}
