//! The past as storytellers look back on it: what each entry did, and what came of that.

use std::collections::{BTreeMap, BTreeSet};

use crate::rules::facts::{
    Change, Entry, EntryBody, Judged, Judgement, Reckoning, Step, scenes_in,
};
use crate::rules::model::{
    ActionId, CharacterId, CityId, Clipping, Contact, Deed, EntryId, Game, Kind, Lead, MoveResult,
    Order, OrderAim, OrderKey, OrderState, Outcome, Passage, PassageKind, Record, Request, Row,
    Scene, Verdict,
};

/// A game that holds some of its history, indexed for looking back.
pub struct Annals<'a> {
    pub game: &'a Game,
    outcomes: BTreeMap<Scene, &'a Passage>,
    lines: BTreeMap<Scene, &'a Clipping>,
    sent_back: BTreeSet<Scene>,
    judged: BTreeMap<OrderKey, &'a Judged>,
    /// Every lead, by the deed that it leads to.
    leads: BTreeMap<EntryId, Vec<&'a Lead>>,
    /// The contacts that have been Traced, by whom they are with.
    traced: BTreeMap<CharacterId, Vec<&'a Contact>>,
    /// Each cycle's Blocks, and the attempts that were Blocked, by their endeavor and their city.
    blockings: BTreeMap<(u32, ActionId, CityId), Vec<&'a Order>>,
}

/// A move as one thing, and as it now stands: whatever shows a move reads this.
pub struct MoveFile<'a> {
    pub actor: CharacterId,
    /// Whom it was really aimed at, whatever its actor knew.
    pub target: Option<CharacterId>,
    pub result: MoveResult,
    /// What a storyteller wrote of it, unless that has been withdrawn.
    pub outcome: Option<&'a Passage>,
    /// Its newest line for the gazette, whatever became of that.
    pub line: Option<&'a Clipping>,
    /// Who else knows of it: its donors, and whoever noticed it or has a lead to it.
    pub witnesses: BTreeSet<CharacterId>,
    /// Those of them who know whose it was.
    pub sure: BTreeSet<CharacterId>,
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

    /// The moves that it is about, and that can still be written of.
    pub fn scenes(&self) -> Vec<Scene> {
        if !self.stands() || self.kind == Kind::Talk {
            return Vec::new();
        }
        let mut scenes = scenes_in(
            self.changes(),
            self.reckoning().map(|closed| &closed.judged[..]),
        );
        for change in self.changes() {
            if let Row::Order(order) = change.row()
                && order.state == OrderState::Withdrawn
            {
                scenes.retain(|scene| *scene != order.scene());
            }
        }
        scenes
    }

    /// What it decided, if it is a close that stands.
    pub fn reckoning(&self) -> Option<&Reckoning> {
        match &self.body {
            EntryBody::Facts { account, .. } if self.stands() => account.reckoning(),
            _ => None,
        }
    }
}

impl<'a> Annals<'a> {
    /// `judged` are the verdicts on the orders that will be asked about.
    pub fn of(game: &'a Game, judged: &'a [Judged]) -> Self {
        let outcomes = game
            .passages
            .all()
            .filter(|passage| passage.kind == PassageKind::Outcome);
        let sent_back = game
            .requests
            .all()
            .filter(|card| card.verdict == Some(Verdict::Declined));
        let mut leads = BTreeMap::<_, Vec<_>>::new();
        for lead in game.leads.all() {
            leads.entry(lead.deed).or_default().push(lead);
        }
        let mut traced = BTreeMap::<_, Vec<_>>::new();
        for contact in game.contacts.all().filter(|contact| contact.named) {
            traced.entry(contact.other).or_default().push(contact);
        }
        let mut blockings = BTreeMap::<_, Vec<_>>::new();
        for Judged { order, verdict, .. } in judged {
            let order = game
                .orders
                .get(&order.key())
                .filter(|today| today.ruled().is_some())
                .unwrap_or(order);
            let is_in_one = match order.aim {
                OrderAim::Block(_) => *verdict == Judgement::Stood,
                _ => order.result(Some(verdict)) == MoveResult::Decided(Outcome::Blocked),
            };
            if let Some(action) = order.aim.action().filter(|_| is_in_one) {
                blockings
                    .entry((order.period, action, order.venue))
                    .or_default()
                    .push(order);
            }
        }
        Self {
            game,
            traced,
            blockings,
            outcomes: outcomes
                .filter_map(|passage| Some((passage.scene?, passage)))
                .collect(),
            lines: game
                .clippings
                .all()
                .filter_map(|line| Some((line.scene?, line)))
                .collect(),
            sent_back: sent_back.filter_map(Request::scene).collect(),
            judged: judged
                .iter()
                .map(|judged| (judged.order.order_key(), judged))
                .collect(),
            leads,
        }
    }

    /// The action that an entry took, or the orders that it filed or changed.
    pub fn moves<'e>(&self, entry: &'e Entry) -> Vec<EntryMove<'e>>
    where
        'a: 'e,
    {
        if let Some(deed) = self.game.deeds.get(&entry.number) {
            return vec![EntryMove::Deed(deed)];
        }
        if !entry.kind.is_move() && entry.kind != Kind::Order {
            return Vec::new();
        }
        let moves = entry
            .changes()
            .iter()
            .filter_map(|change| match change.row() {
                Row::Deed(deed) => Some(EntryMove::Deed(
                    self.game
                        .deeds
                        .get(&deed.entry)
                        .filter(|_| entry.stands())
                        .unwrap_or(deed),
                )),
                Row::Order(order) => Some(EntryMove::Order(order)),
                _ => None,
            });
        moves.collect()
    }

    /// A move whose record was recalled.
    pub fn move_in(&self, scene: Scene) -> Option<EntryMove<'a>> {
        match scene {
            Scene::Deed(entry) => self.game.deeds.get(&entry).map(EntryMove::Deed),
            Scene::Order(_) => self.game.orders.get(&scene.order()?).map(EntryMove::Order),
            Scene::Card(_) => None,
        }
    }

    /// One of an entry's moves. If the entry is undone, another may since have had the same number.
    pub fn file_in(&self, entry: &Entry, doing: EntryMove) -> MoveFile<'a> {
        let file = self.file(doing);
        if entry.undone_by.is_none() {
            return file;
        }
        MoveFile {
            result: MoveResult::Undone,
            outcome: None,
            line: None,
            witnesses: BTreeSet::new(),
            sure: BTreeSet::new(),
            ..file
        }
    }

    pub fn file(&self, doing: EntryMove) -> MoveFile<'a> {
        let scene = doing.scene();
        let (mut witnesses, mut sure) = (BTreeSet::new(), BTreeSet::new());
        let result = match doing {
            EntryMove::Deed(deed) => {
                witnesses.extend(&deed.donors);
                witnesses.extend(self.leads_to(deed.entry).map(|lead| lead.holder));
                witnesses.extend(deed.target().filter(|_| self.has_warned(deed)));
                sure.extend(&deed.donors);
                let solved = self.leads_to(deed.entry).filter(|lead| lead.is_solved());
                sure.extend(solved.map(|lead| lead.holder));
                deed.outcome.map_or(MoveResult::Open, MoveResult::Decided)
            }
            EntryMove::Order(order) => {
                witnesses = self.who_noticed(order);
                // A contact fits any order like the one that made it, so they must also have noticed this one.
                sure.extend(
                    self.who_traced(order)
                        .filter(|holder| witnesses.contains(holder)),
                );
                if let Some(judged) = self.judged.get(&order.order_key()) {
                    witnesses.extend(&judged.followers);
                    sure.extend(&judged.followers);
                }
                self.result_of(order, self.verdict(order))
            }
        };
        MoveFile {
            actor: doing.actor(),
            target: self.target(doing),
            result: if self.sent_back.contains(&scene) {
                MoveResult::SentBack
            } else {
                result
            },
            outcome: self.outcomes.get(&scene).copied(),
            line: self.lines.get(&scene).copied(),
            witnesses,
            sure,
        }
    }

    /// I13: whoever Watched an order, was Attacked by it, or met it at a Block.
    fn who_noticed(&self, order: &Order) -> BTreeSet<CharacterId> {
        let Some(judged) = self.judged.get(&order.order_key()) else {
            return BTreeSet::new();
        };
        let mut noticed = BTreeSet::from_iter(judged.watchers.iter().copied());
        match &judged.verdict {
            Judgement::Endeavor {
                noticed: watchers, ..
            } => noticed.extend(watchers),
            Judgement::Attack {
                victim, level: 1.., ..
            } => noticed.extend([victim]),
            _ => {}
        }
        let stops = |block: &Order, attempt: &Order| matches!((&block.aim, &attempt.aim), (OrderAim::Block(_), OrderAim::Act { boost, .. }) if *boost < block.effect);
        let blocking = order
            .aim
            .action()
            .and_then(|action| self.blockings.get(&(order.period, action, order.venue)));
        if let Some(all) =
            blocking.filter(|all| all.iter().any(|one| one.order_key() == order.order_key()))
        {
            let met = all
                .iter()
                .filter(|other| stops(order, other) || stops(other, order));
            noticed.extend(met.map(|other| other.character));
        }
        noticed.remove(&order.character);
        noticed
    }

    /// I14: whoever has put a name to a contact that an order could have made.
    fn who_traced(&self, order: &Order) -> impl Iterator<Item = CharacterId> {
        let month = self
            .game
            .periods
            .get(&order.period)
            .map(|period| period.month);
        let traced = self.traced.get(&order.character).into_iter().flatten();
        traced
            .filter(move |contact| Some(contact.month) == month && contact.came_from(order))
            .map(|contact| contact.holder)
    }

    /// Whether it is an open Attack whose target has been told of it.
    pub(super) fn has_warned(&self, deed: &Deed) -> bool {
        let open = self.game.attacks.get(&deed.entry);
        open.is_some_and(|open| open.told)
    }

    /// What its close made of an order.
    pub fn verdict(&self, order: &Order) -> Option<&'a Judgement> {
        Some(&self.judged.get(&order.order_key())?.verdict)
    }

    /// An order's result, with any later word of a storyteller's.
    pub fn result_of(&self, order: &Order, verdict: Option<&Judgement>) -> MoveResult {
        self.game
            .orders
            .get(&order.key())
            .unwrap_or(order)
            .result(verdict)
    }

    pub(super) fn leads_to(&self, deed: EntryId) -> impl Iterator<Item = &'a Lead> {
        self.leads.get(&deed).into_iter().flatten().copied()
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
