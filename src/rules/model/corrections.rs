//! What a chronicle remembers of its storytellers' corrections.

use jiff::civil::Date;
use serde::{Deserialize, Serialize};

use super::{CharacterId, EntryId, Game, Insight, Source, SphereId};
use crate::rules::Time;
use crate::rules::model::{
    Contact, Holding, MoveResult, Movement, Order, OrderKey, OrderState, Period, PersonId, Request,
    RequestId, Row, Scene,
};

/// Uses that a storyteller gave back. They come on top of one period's allowance, and lapse with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refund {
    pub character: CharacterId,
    pub id: u32,
    pub period: u32,
    pub sphere: SphereId,
    pub source: Source,
    pub uses: u32,
    /// The entry that had spent them.
    pub entry: EntryId,
}

/// I5: a month whose close was undone is open to storytellers alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recess {
    pub period: u32,
    /// Who had read their report, and so knows how the month would go.
    pub readers: Vec<CharacterId>,
}

/// C3: what a reopened close keeps until its cycle is closed again. The cycle's cards and words
/// stay in their own tables meanwhile, out of play.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SetAside {
    pub period: u32,
    /// Each close of the cycle, and its reopening. The entries between are the next cycle's.
    pub spans: Vec<(EntryId, EntryId)>,
    /// The day that a late order is dated.
    pub last_day: Date,
    /// What the close had judged, in the order of their keys.
    pub orders: Vec<(Order, MoveResult)>,
    #[serde(default)]
    pub insights: Vec<(OrderKey, Insight)>,
    pub movements: Vec<Movement>,
    pub contacts: Vec<Contact>,
    pub reports: Vec<ReadReport>,
    /// The cycle that the close had opened.
    pub next: Period,
    /// Where the calendar then put that one's end. If it no longer does, the cycle is made anew.
    pub series_end: Option<Time>,
    /// Its orders, and all else that belongs to it.
    pub records: Vec<Row>,
    /// Those of its orders that a close would already have found void.
    pub unfit: Vec<OrderKey>,
    /// Its assists that wait for approval.
    pub assists: Vec<RequestId>,
    pub shifts: Vec<Shift>,
}

/// Finds one notice in an inbox.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct NoticeKey {
    pub entry: EntryId,
    pub place: u32,
}

/// A report that its reader has seen.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReadReport {
    pub character: CharacterId,
    pub notice: NoticeKey,
    /// How many attempts their Watches noticed, which can be more than their contacts show.
    pub attempts: u32,
}

/// A change to a number that came after the close, and so must not count at it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Shift {
    /// The number as it stood at the close.
    pub from: Holding,
    pub by: i32,
    /// What the number was when the close was reopened.
    pub left: u32,
}

impl Shift {
    /// What is left to add to a number that went into the close as `value`. A storyteller may have
    /// made the same change again, so that it would count.
    pub fn left_to_make(&self, value: u32) -> i32 {
        let is_made = value == self.from.value.saturating_add_signed(self.by);
        if is_made { 0 } else { self.by }
    }
}

/// Something that a storyteller has just done, and that another would not mean to do again.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RecentTask {
    pub digest: u32,
    pub person: PersonId,
    pub until: Time,
}

impl SetAside {
    /// The contacts whose numbers are spoken for: its own, and those of any later close.
    pub fn reserved_contacts(&self) -> Vec<&Contact> {
        let mut contacts = Vec::from_iter(&self.contacts);
        for record in &self.records {
            if let Row::SetAside(later) = record {
                contacts.extend(later.reserved_contacts());
            }
        }
        contacts
    }

    /// An order as the close found it, with its result.
    pub fn former(&self, key: OrderKey) -> Option<&(Order, MoveResult)> {
        let found = self
            .orders
            .binary_search_by_key(&key, |(order, _)| order.order_key());
        found.ok().map(|place| &self.orders[place])
    }
}

impl Game {
    /// What waits for the cycle in play to be closed again, if it has been closed before.
    pub fn set_aside(&self) -> Option<&SetAside> {
        self.set_asides.last()
    }

    /// C3: whether a move's card and words wait for that.
    pub fn is_set_aside(&self, scene: Option<Scene>) -> bool {
        match (self.set_aside(), scene) {
            (Some(aside), Some(Scene::Order(key))) => {
                key.period > aside.period || aside.former(key).is_some()
            }
            _ => false,
        }
    }

    /// The same, of any request.
    pub fn has_set_aside(&self, request: &Request) -> bool {
        let order = request
            .scene()
            .and_then(Scene::order)
            .and_then(|key| self.orders.get(&key));
        let is_unjudged = order.is_some_and(|order| {
            order.state == OrderState::Sealed && order.period == self.period().number
        });
        self.is_set_aside(request.scene())
            || (is_unjudged && self.set_aside().is_some())
            || self
                .set_aside()
                .is_some_and(|aside| aside.assists.contains(&request.id))
    }

    /// The recess that the month in play is in, if any.
    pub fn recess(&self) -> Option<&Recess> {
        self.recesses.get(&self.periods.last()?.number)
    }

    /// The uses given back to one source in this period.
    pub fn refunded(&self, character: CharacterId, sphere: SphereId, source: Source) -> u32 {
        let period = self.period().number;
        self.refunds
            .of(character)
            .filter(|refund| {
                refund.period == period && refund.sphere == sphere && refund.source == source
            })
            .map(|refund| refund.uses)
            .sum()
    }
}
