//! An Influence player's own budgets, orders and contacts, as they know them. See `notice` for why these hold no ids.

use itertools::Itertools;
use jiff::civil::Date;

use crate::rules::model::{
    CharacterId, Contact, Game, Measure, Meeting, Name, Order, OrderAim, OrderState, Place,
};

#[derive(Clone, Debug)]
pub struct Budget {
    pub place: Name,
    pub level: u32,
    pub left: u32,
    pub aid_left: u32,
    pub banked: u32,
    /// I16: what the next level costs, where there is one.
    pub next_costs: Option<u32>,
}

impl Budget {
    pub fn actions(&self) -> u32 {
        actions_of(self.level)
    }
}

/// I4.
pub fn actions_of(level: u32) -> u32 {
    2 * level
}

#[derive(Clone, Debug)]
pub struct OrderView {
    pub number: u32,
    pub sphere: Name,
    /// Only where it is not the home city.
    pub city: Option<Name>,
    pub aim: AimView,
    /// Only where it is not the Influence's own city.
    pub venue: Option<Name>,
    pub effect: u32,
    pub price: u32,
    pub aid: u32,
    pub state: OrderState,
}

#[derive(Clone, Debug)]
pub enum AimView {
    Act {
        action: Name,
        boost: u32,
        conceal: u32,
        details: String,
    },
    Block(Name),
    /// `None` is your own Influence.
    Guard(Option<Name>),
    Watch(Name),
    Trace(u32),
    Attack {
        contact: u32,
        name: Option<Name>,
    },
    Conceal,
    Grow,
    Gift(Name),
    Assist(Name),
}

#[derive(Clone, Debug)]
pub struct ContactView {
    pub number: u32,
    pub place: Name,
    pub name: Option<Name>,
    pub meeting: Meeting,
    pub action: Option<Name>,
    pub month: Date,
    pub attackable: bool,
    /// I6: what each point of an order on it costs; `None` if the Influence that met it has no level now.
    pub rate: Option<u32>,
}

/// I16.
pub fn growth_price(level: u32) -> Option<u32> {
    (1..=9).contains(&level).then_some((level * level).max(6))
}

impl Game {
    /// This month's orders that stand.
    pub fn orders_of(&self, character: CharacterId) -> impl DoubleEndedIterator<Item = &Order> {
        self.orders
            .of((character, self.period().number))
            .filter(|order| order.state != OrderState::Withdrawn)
    }

    pub fn aid_given(&self, character: CharacterId, place: Place) -> u32 {
        let here = (self.period().number, place.sphere, place.city);
        self.aids
            .of(character)
            .filter(|aid| (aid.period, aid.sphere, aid.city) == here)
            .map(|aid| aid.actions)
            .sum()
    }

    pub fn budget(&self, character: CharacterId, place: Place) -> Budget {
        let orders = || {
            self.orders_of(character)
                .filter(|order| order.place() == place)
        };
        let level = self.level(character, place);
        Budget {
            place: self.place_name(place),
            level,
            left: actions_of(level).saturating_sub(orders().map(Order::own).sum()),
            aid_left: self
                .aid_given(character, place)
                .saturating_sub(orders().map(|order| order.aid).sum()),
            banked: self.held(character, place, Measure::Growth),
            next_costs: growth_price(level),
        }
    }

    /// Wherever the character has a level, a bank, aid or an order.
    pub fn influences(&self, character: CharacterId) -> Vec<Place> {
        let aids = self
            .aids
            .of(character)
            .filter(|aid| aid.period == self.period().number);
        let aided = aids.map(|aid| Place {
            sphere: aid.sphere,
            city: aid.city,
        });
        let ordered = self.orders_of(character).map(Order::place);
        self.places_of(character)
            .into_iter()
            .chain(aided)
            .chain(ordered)
            .unique()
            .collect()
    }

    pub fn budgets(&self, character: CharacterId) -> Vec<Budget> {
        self.influences(character)
            .into_iter()
            .map(|place| self.budget(character, place))
            .collect()
    }

    pub fn order_view(&self, order: &Order) -> OrderView {
        let action = |id| self.action(id).name.clone();
        let aim = match order.aim.clone() {
            OrderAim::Act {
                action: id,
                boost,
                conceal,
                details,
            } => AimView::Act {
                action: action(id),
                boost,
                conceal,
                details,
            },
            OrderAim::Block(id) => AimView::Block(action(id)),
            OrderAim::Guard(ward) => {
                AimView::Guard((ward != order.character).then(|| self.name(ward)))
            }
            OrderAim::Watch(id) => AimView::Watch(action(id)),
            OrderAim::Trace(contact) => AimView::Trace(contact),
            OrderAim::Attack(contact) => {
                let known = self
                    .contacts
                    .get(&(order.character, contact))
                    .filter(|known| known.named);
                AimView::Attack {
                    contact,
                    name: known.map(|known| self.name(known.other)),
                }
            }
            OrderAim::Conceal => AimView::Conceal,
            OrderAim::Grow => AimView::Grow,
            OrderAim::Gift(recipient) => AimView::Gift(self.name(recipient)),
            OrderAim::Assist(sphere) => AimView::Assist(self.sphere_name(sphere)),
        };
        OrderView {
            number: order.number,
            sphere: self.sphere_name(order.sphere),
            city: (order.city != self.settings().home).then(|| self.city_name(order.city)),
            aim,
            venue: (order.venue != order.city).then(|| self.city_name(order.venue)),
            effect: order.effect,
            price: order.price,
            aid: order.aid,
            state: order.state,
        }
    }

    pub fn contact_view(&self, contact: &Contact) -> ContactView {
        let action = match contact.meeting {
            Meeting::Seen { action, .. }
            | Meeting::BlockedYou(action)
            | Meeting::YouBlocked(action) => Some(action),
            _ => None,
        };
        let held = self.level(
            contact.holder,
            Place {
                sphere: contact.sphere,
                city: contact.city,
            },
        ) > 0;
        ContactView {
            number: contact.number,
            place: self.place_name(Place {
                sphere: contact.sphere,
                city: contact.venue,
            }),
            name: contact.named.then(|| self.name(contact.other)),
            meeting: contact.meeting,
            action: action.map(|id| self.action(id).name.clone()),
            month: contact.month,
            attackable: contact.can_be_attacked(),
            rate: held.then(|| self.distance(contact.city, contact.venue).0),
        }
    }
}
