//! An Influence player's own budgets, orders and contacts, as they know them.

use itertools::Itertools;

use crate::rules::facts::{AimView, Budget, ContactView, OrderView};
use crate::rules::model::{
    Aid, CharacterId, Contact, Game, Measure, Names, Order, OrderAim, OrderState, Place,
};
use crate::rules::rulebook::{Budgeting, Unused};

impl Game {
    /// This month's orders that stand.
    pub fn orders_of(&self, character: CharacterId) -> impl DoubleEndedIterator<Item = &Order> {
        self.orders
            .of((character, self.period().number))
            .filter(|order| order.state != OrderState::Withdrawn)
    }

    /// How many of the character's endeavors wait for the close.
    pub(in crate::rules) fn sealed_endeavors(&self, character: CharacterId) -> usize {
        self.orders_of(character)
            .filter(|order| order.state == OrderState::Sealed)
            .filter(|order| matches!(order.aim, OrderAim::Act { .. }))
            .count()
    }

    /// I7: aid lasts for the month in which it is given.
    pub(super) fn aids_of(&self, character: CharacterId) -> impl Iterator<Item = &Aid> {
        let period = self.period().number;
        self.aids
            .of(character)
            .filter(move |aid| aid.period == period)
    }

    /// All the aid that an Influence has been given this month, spent or not.
    pub fn aid_given(&self, character: CharacterId, place: Place) -> u32 {
        self.aids_of(character)
            .filter(|aid| aid.place() == place)
            .map(|aid| aid.actions)
            .sum()
    }

    /// I4: an Influence has its level's actions each month. Unused actions lapse.
    pub fn budget(&self, character: CharacterId, place: Place) -> Budget {
        let mut own_spent = 0;
        let mut aid_spent = 0;
        for order in self
            .orders_of(character)
            .filter(|order| order.place() == place)
        {
            own_spent += order.own();
            aid_spent += order.aid;
        }
        let numbers = &self.rulebook().influence;
        let level = self.level_this_month(character, place);
        let kept = self.kept_actions(character, place);
        let actions = numbers.actions_at(level) + kept;
        let earlier = self.spent_earlier(character, place);
        Budget {
            place: self.place_name(place),
            level,
            actions,
            kept: (numbers.unused == Unused::Kept || kept > 0).then_some(kept),
            earlier: (numbers.budget == Budgeting::Monthly).then_some(earlier),
            left: actions.saturating_sub(earlier + own_spent),
            aid_left: self.aid_given(character, place).saturating_sub(aid_spent),
            banked: self.held(character, place, Measure::Growth),
            next_costs: numbers.growth_from(level),
        }
    }

    /// Wherever the character has a level, a bank, aid or an order.
    pub fn influences(&self, character: CharacterId) -> Vec<Place> {
        let mut places = self.places_of(character);
        places.extend(self.aids_of(character).map(Aid::place));
        places.extend(self.orders_of(character).map(Order::place));
        places.into_iter().unique().collect()
    }

    /// The budget of each of the character's Influences.
    pub fn budgets(&self, character: CharacterId) -> Vec<Budget> {
        self.influences(character)
            .into_iter()
            .map(|place| self.budget(character, place))
            .collect()
    }

    /// The contact that an order pursues.
    pub(super) fn contact_of(&self, order: &Order) -> Option<&Contact> {
        self.contacts.get(&(order.character, order.aim.contact()?))
    }

    /// An order, as its owner knows it.
    pub fn order_view(&self, order: &Order) -> OrderView {
        let named = self.contact_of(order).filter(|contact| contact.named);
        self.names_for(order.character)
            .order(order, named.map(|contact| contact.other))
    }

    /// A contact, as its holder knows it, with what it would cost to pursue.
    pub fn contact_view(&self, contact: &Contact) -> ContactView {
        let mut view = self.names_for(contact.holder).contact(contact);
        if self.level(contact.holder, contact.place()) > 0 {
            view.rate = Some(self.distance(contact.city, contact.venue).rate);
        }
        view.is_too_new = contact.is_too_new(self.period().number);
        view
    }
}

impl Names<'_> {
    /// An order under these names. `pursued` is who its contact is, if that is known.
    pub fn order(self, order: &Order, pursued: Option<CharacterId>) -> OrderView {
        let aim = match order.aim.clone() {
            OrderAim::Act {
                action,
                boost,
                conceal,
                details,
            } => AimView::Act {
                action: self.action(action),
                boost,
                conceal,
                details,
            },
            OrderAim::Block(action) => AimView::Block(self.action(action)),
            OrderAim::Guard(ward) if ward == order.character => AimView::Guard(None),
            OrderAim::Guard(ward) => AimView::Guard(Some(self.character(ward))),
            OrderAim::Watch(quarry) => AimView::Watch(quarry.map(|action| self.action(action))),
            OrderAim::Trace(contact) => AimView::Trace(contact),
            OrderAim::Attack(contact) => AimView::Attack {
                contact,
                name: pursued.map(|other| self.character(other)),
            },
            OrderAim::Follow(contact) => AimView::Follow {
                contact,
                name: pursued.map(|other| self.character(other)),
            },
            OrderAim::Conceal => AimView::Conceal,
            OrderAim::Grow => AimView::Grow,
            OrderAim::Gift(recipient) => AimView::Gift(self.character(recipient)),
            OrderAim::Assist(sphere) => AimView::Assist(self.sphere(sphere)),
        };
        OrderView {
            number: order.number,
            sphere: self.sphere(order.sphere),
            city: (order.city != self.home()).then(|| self.city(order.city)),
            aim,
            venue: (order.venue != order.city).then(|| self.city(order.venue)),
            effect: order.effect,
            stealth: order.stealth,
            book: self.book(),
            price: order.price,
            aid: order.aid,
            state: order.state,
            standing: order.standing,
        }
    }

    /// I13, I14: a contact under these names. It is anonymous until a Trace puts a name to it.
    pub fn contact(self, contact: &Contact) -> ContactView {
        ContactView {
            number: contact.number,
            place: self.place(Place {
                sphere: contact.sphere,
                city: contact.venue,
            }),
            name: contact.named.then(|| self.character(contact.other)),
            meeting: contact.meeting,
            action: contact.meeting.action().map(|action| self.action(action)),
            month: contact.month,
            attackable: contact.can_be_attacked(self.book()),
            book: self.book(),
            giver: contact.meeting.giver().map(|giver| self.character(giver)),
            is_too_new: false,
            rate: None,
        }
    }
}
