//! The past as storytellers look back on it: what each entry did, and what came of that.

use std::collections::BTreeMap;

use crate::rules::facts::{Change, Entry, EntryBody, Judgement, Reckoning, Step};
use crate::rules::model::{
    CharacterId, Deed, Game, Kind, Order, OrderKey, Passage, PassageKind, Row, Scene,
};

/// A game that holds some of its history, indexed for looking back.
pub struct Annals<'a> {
    pub game: &'a Game,
    outcomes: BTreeMap<Scene, &'a Passage>,
    verdicts: BTreeMap<OrderKey, &'a Judgement>,
}

/// The move that an entry made.
#[derive(Clone, Copy)]
pub enum EntryMove<'a> {
    Deed(&'a Deed),
    Order(&'a Order),
}

impl EntryMove<'_> {
    pub fn actor(self) -> CharacterId {
        match self {
            Self::Deed(deed) => deed.actor,
            Self::Order(order) => order.character,
        }
    }

    pub fn scene(self) -> Scene {
        match self {
            Self::Deed(deed) => Scene::Deed(deed.entry),
            Self::Order(order) => order.scene(),
        }
    }
}

impl Entry {
    /// Empty for one that has only words.
    pub fn steps(&self) -> &[Step] {
        match &self.body {
            EntryBody::Facts { account, .. } => &account.steps,
            _ => &[],
        }
    }

    pub fn changes(&self) -> &[Change] {
        match &self.body {
            EntryBody::Facts { changes, .. } | EntryBody::Worded { changes, .. } => changes,
            EntryBody::NotLoaded => &[],
        }
    }

    /// Whether it is part of the story: neither undone, nor an undoing.
    pub fn stands(&self) -> bool {
        self.undone_by.is_none() && !matches!(self.kind, Kind::Undo | Kind::Redo)
    }

    /// What it decided, if it is a close that stands.
    pub fn reckoning(&self) -> Option<&Reckoning> {
        self.steps().iter().find_map(|step| match step {
            Step::Closed { reckoning, .. } if self.stands() => Some(&**reckoning),
            _ => None,
        })
    }
}

impl<'a> Annals<'a> {
    /// `close` is the one whose verdicts are wanted.
    pub fn of(game: &'a Game, close: Option<&'a Entry>) -> Self {
        let outcomes = game
            .passages
            .all()
            .filter(|passage| passage.kind == PassageKind::Outcome);
        let judged = close
            .into_iter()
            .filter_map(Entry::reckoning)
            .flat_map(|closed| &closed.judged);
        Self {
            game,
            outcomes: outcomes
                .filter_map(|passage| Some((passage.scene?, passage)))
                .collect(),
            verdicts: judged
                .map(|judged| (judged.order.order_key(), &judged.verdict))
                .collect(),
        }
    }

    /// The action or order that an entry made, with any later change to its result.
    pub fn doing<'e>(&self, entry: &'e Entry) -> Option<EntryMove<'e>>
    where
        'a: 'e,
    {
        if let Some(deed) = self.game.deeds.get(&entry.number) {
            return Some(EntryMove::Deed(deed));
        }
        if !entry.kind.is_move() && entry.kind != Kind::Order {
            return None;
        }
        entry
            .changes()
            .iter()
            .find_map(|change| match change.row() {
                Row::Deed(deed) => Some(EntryMove::Deed(deed)),
                Row::Order(order) => Some(EntryMove::Order(order)),
                _ => None,
            })
    }

    /// What a storyteller wrote of it.
    pub fn outcome(&self, doing: EntryMove) -> Option<&'a str> {
        self.outcomes.get(&doing.scene())?.text.as_deref()
    }

    /// What the close made of an order.
    pub fn verdict(&self, order: &Order) -> Option<&'a Judgement> {
        self.verdicts.get(&order.order_key()).copied()
    }

    /// Whom it was really aimed at, whatever its actor knew.
    pub fn target(&self, doing: EntryMove) -> Option<CharacterId> {
        match doing {
            EntryMove::Deed(deed) => match deed.traces() {
                Some(traced) => Some(self.game.deeds.get(&traced)?.actor),
                None => deed.target(),
            },
            EntryMove::Order(order) => match order.aim.contact() {
                Some(number) => Some(self.game.contacts.get(&(order.character, number))?.other),
                None => order.aim.character(),
            },
        }
    }
}

/// The period in play before an entry, given the one in play after it.
pub fn period_before(entry: &Entry, after: u32) -> u32 {
    if !entry.stands() {
        return after;
    }
    let mut before = after;
    for change in entry.changes() {
        if let (None, Some(Row::Period(opened))) = (&change.before, &change.after) {
            before = before.min(opened.number.saturating_sub(1));
        }
    }
    before.max(1)
}
