//! What a character can do with the orders that they have filed, this month and last.

use super::Dossier;
use crate::rules::facts::{History, Notice, OrderView, Refusal, Refused, ensure};
use crate::rules::model::{Blanks, Order, OrderState, Row};
use crate::rules::play::{Play, SealedOrder};
use crate::rules::rule;

impl<'a> Dossier<'a> {
    /// The character's own orders that can be changed, newest first, each with how it reads.
    pub fn changeable_orders(&self) -> impl Iterator<Item = (&'a Order, OrderView)> + use<'a> {
        let game = self.game();
        let orders = game.orders_of(self.character).rev();
        orders
            .filter(|order| game.can_change(order) && game.check_book(order).is_ok())
            .map(|order| (order, game.order_view(order)))
    }

    /// The numbers of those that the close would void, as things stand.
    pub fn unfit_orders(&self) -> Vec<u32> {
        self.game().unfit_orders(self.character)
    }

    /// Those that can be kept from month to month, or are, newest first.
    pub fn keepable_orders(&self) -> Vec<OrderView> {
        let game = self.game();
        let orders = game.orders_of(self.character).rev();
        let unfit = self.unfit_orders();
        orders
            .filter(|order| {
                order.standing || (game.can_keep(order) && !unfit.contains(&order.number))
            })
            .map(|order| game.order_view(order))
            .collect()
    }

    /// What repeating last month would file now.
    pub fn repeatable_orders(&self) -> Vec<OrderView> {
        let repeat = Play::RepeatOrders.by(self.character);
        let public = self.public;
        let tried = rule(
            public.game,
            &History::default(),
            public.caller,
            &repeat,
            public.now,
            &mut Blanks,
        );
        let dispatches = tried.into_iter().flat_map(|ruling| ruling.dispatches);
        let mut repeated = Vec::new();
        for dispatch in dispatches {
            if let Notice::FiledMany { orders, .. } = dispatch.notice {
                repeated.extend(orders);
            }
        }
        repeated
    }

    /// Looks at the dossier as it would be with an order withdrawn, if one is given.
    pub fn without<T>(
        &self,
        replaced: Option<SealedOrder>,
        look: impl FnOnce(&Dossier) -> Refused<T>,
    ) -> Refused<T> {
        let Some(replaced) = replaced else {
            return look(self);
        };
        let period = self.public.period();
        ensure(
            replaced.month == period.number,
            Refusal::OtherMonth(period.month),
        )?;
        let old = self.game().find_order(self.character, replaced.number)?;
        ensure(self.game().can_change(&old), Refusal::CannotWithdraw)?;
        let withdrawn = Row::from(Order {
            state: OrderState::Withdrawn,
            ..old
        });
        let game = self.game().with(&[withdrawn]);
        look(&Dossier::of(
            &game,
            self.public.caller,
            self.character,
            self.public.now,
        )?)
    }
}
