//! A sealed order as a draft, so that it can be changed.

use super::{Draft, Tap};
use crate::rules::model::{Act, Actions, Basic, Order, OrderAim, Quarry};
use crate::rules::play::SealedOrder;
use crate::rules::rulebook::Book;

impl Draft {
    /// The draft that would file an order again, in its own place. A gift or an assist has none.
    pub fn changing(order: &Order, book: Book) -> Option<Self> {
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
            stealth: Actions::new(order.cover()).ok()?,
            aid: Actions::new(order.aid).ok()?,
            replaces: Some(SealedOrder {
                month: order.period,
                number: order.number,
            }),
            ..Self::default()
        };
        draft.tap = Some(match &order.aim {
            OrderAim::Act { boost, details, .. } => {
                draft.actions = None;
                draft.boost = Actions::new(*boost).ok()?;

                draft.details = Some(details.clone());
                Tap::Use
            }
            OrderAim::Block(_) => Tap::Block,
            OrderAim::Guard(_) if book == Book::DarkEpics => {
                draft.target = None;
                Tap::Defend
            }
            OrderAim::Guard(_) => Tap::Guard,
            OrderAim::Follow(_) => Tap::Follow,
            OrderAim::Watch(Quarry::Kind(kind)) => {
                draft.kind = Some(*kind);
                Tap::Watch
            }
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
