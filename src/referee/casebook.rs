//! The casebook: a walk back through the journal, which gathers each move's entries on its card.

use std::cell::LazyCell;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::Call;
use crate::intent::{CasebookMark, Desk};
use crate::rules::facts::{Entry, Filter, Headline, Step, StoryHeadline};
use crate::rules::model::{
    EntryId, Kind, OrderAim, OrderState, PassageId, PassageKind, Row, Scene, System, Time,
};
use crate::rules::views::{Annals, period_before};
use crate::store::Stored;
use crate::store::lookback::Stretch;
use crate::words::casebook::{self, Leaf, LeafKind, Margin, Pen, Sequel, Spoken};
use crate::words::desk::audit::{self, WordedEntry};
use crate::words::desk::export;
use crate::words::message::{FILE, Message};

/// How many leads or contacts a casebook shows: of one character, and of them all.
const MOST_BELIEFS: (usize, usize) = (30, 6_000);
/// An entry about more moves than this is no correction of any one.
const MOST_CORRECTED: usize = 20;

/// The leaves so far, newest first.
struct Walk<'a> {
    pen: Pen<'a>,
    leaves: Vec<Leaf>,
    /// For each leaf, where a later part would begin with it.
    marks: Vec<(Time, CasebookMark)>,
    bytes: usize,
    /// The period in play, and how many of its orders have their cards.
    period: u32,
    orders_done: u32,
    /// For the moves that are still to be met.
    sequels: BTreeMap<Scene, Sequel>,
    /// The same for words, which may since have been released, rewritten or dropped.
    rewordings: BTreeMap<PassageId, Sequel>,
}

impl Walk<'_> {
    fn add(&mut self, leaf: Leaf, at: Time, entry: EntryId) {
        self.bytes += leaf.size();
        self.leaves.push(leaf);
        let (period, orders_done) = (self.period, self.orders_done);
        self.marks.push((
            at,
            CasebookMark {
                entry,
                period,
                orders_done,
            },
        ));
    }

    /// Two are read whatever their size, so that there is one to show and one to go on from.
    fn is_full(&self) -> bool {
        self.bytes > FILE && self.leaves.len() > 1
    }

    /// An entry's own card, which is empty if it belongs on a move's.
    fn card(&mut self, annals: &Annals, entry: &Entry, margin: Margin) -> String {
        if let Some(deed) = annals
            .game
            .deeds
            .get(&entry.number)
            .filter(|_| entry.stands())
        {
            let sequel = self.sequels.remove(&Scene::Deed(entry.number));
            return self
                .pen
                .deed(annals, entry, deed, margin, sequel.unwrap_or_default());
        }
        if let Some(Step::Clashed(clash)) = entry
            .steps()
            .first()
            .filter(|_| entry.stands() && entry.kind != Kind::Override)
        {
            let sequel = self.sequels.entry(Scene::Deed(clash.declared)).or_default();
            self.pen.note_clash(sequel, entry);
            sequel.talk.extend(margin.talk);
            return String::new();
        }
        let parts = parts_of_moves(entry);
        if let [first, others @ ..] = &parts[..]
            && (others.is_empty() || margin.talk.is_empty())
        {
            self.sequels
                .entry(*first)
                .or_default()
                .talk
                .extend(margin.talk);
            for scene in parts {
                self.sequels
                    .entry(scene)
                    .or_default()
                    .entries
                    .push(entry.number);
            }
            return String::new();
        }
        if is_shown_elsewhere(entry) {
            return String::new();
        }
        let sequel = self.note_corrections(entry, &margin.worded);
        self.pen.other(annals, entry, &margin, &sequel)
    }

    /// Notes what an entry did to earlier moves and words, and gives what has become of its own words.
    fn note_corrections(&mut self, entry: &Entry, worded: &WordedEntry) -> Sequel {
        let correction = LazyCell::new(|| self.pen.correction(entry, worded));
        if entry.kind != Kind::Close
            && let scenes = entry.scenes()
            && scenes.len() <= MOST_CORRECTED
        {
            for scene in scenes {
                self.sequels
                    .entry(scene)
                    .or_default()
                    .history
                    .push(correction.clone());
            }
        }
        let mut own = None;
        for change in entry.changes().iter().filter(|_| entry.stands()) {
            match (change.row(), &change.before) {
                (Row::Passage(words), None) => own = own.or(self.rewordings.remove(&words.id)),
                (Row::Passage(words), Some(_)) if words.kind != PassageKind::Outcome => {
                    self.rewordings
                        .entry(words.id)
                        .or_default()
                        .history
                        .push(correction.clone());
                }
                _ => {}
            }
        }
        own.unwrap_or_default()
    }
}

/// The moves of an entry that only files orders or writes outcomes. Their cards say all that it did.
fn parts_of_moves(entry: &Entry) -> Vec<Scene> {
    let is_filing = entry.kind.is_move() || entry.kind == Kind::Order;
    let is_writing = matches!(entry.kind, Kind::Story | Kind::Decision);
    let mut scenes = Vec::new();
    for change in entry.changes().iter().filter(|_| entry.stands()) {
        match (change.row(), &change.before) {
            (Row::Order(order), _) if is_filing => scenes.push(order.scene()),
            (Row::Passage(words), _) if is_writing && words.kind == PassageKind::Outcome => {
                match words.scene {
                    Some(scene @ (Scene::Deed(_) | Scene::Order(_))) => scenes.push(scene),
                    _ => return Vec::new(),
                }
            }
            (Row::Passage(_), _) | (Row::Request(_), None) => return Vec::new(),
            _ => {}
        }
    }
    scenes
}

/// A reminder is no part of the story, and talk about an entry is on that entry's card.
fn is_shown_elsewhere(entry: &Entry) -> bool {
    entry.kind == Kind::Reminder
        || matches!(
            entry.headline,
            Headline::Story(StoryHeadline::Spoke { entry: Some(_), .. })
        )
}

impl Call<'_> {
    /// As many whole periods as one file holds, back from now or from a mark.
    pub(super) async fn casebook(&self, from: Option<CasebookMark>) -> Stored<Message> {
        let Walk { leaves, marks, .. } = self.walk_back(from).await?;
        let each = MOST_BELIEFS
            .0
            .min(MOST_BELIEFS.1 / self.game.characters.count().max(1));
        let believing = self
            .store
            .recall_beliefs(self.id, &self.game, each as u32)
            .await?;
        let periods = leaves.iter().map(|leaf| leaf.period).collect_vec();
        let mut bytes = 0;
        let fitting = leaves.iter().take_while(|leaf| {
            bytes += leaf.size();
            bytes <= FILE
        });
        let mut kept = whole_periods(&periods, fitting.count().max(1));
        let file = loop {
            let is_whole = from.is_none() && kept == leaves.len();
            let file = casebook::book(&believing, &leaves[..kept], is_whole, self.now);
            if file.len() <= FILE || kept <= 1 {
                break file;
            }
            kept = whole_periods(&periods, kept - kept.div_ceil(10));
        };
        let rest = marks
            .get(kept)
            .map(|(at, mark)| (*at, Desk::Casebook(Some(*mark))));
        Ok(export::casebook(file, rest))
    }

    async fn walk_back(&self, from: Option<CasebookMark>) -> Stored<Walk<'_>> {
        let mut walk = Walk {
            pen: Pen::of(&self.game),
            leaves: Vec::new(),
            marks: Vec::new(),
            bytes: 0,
            period: from.map_or(self.game.period().number, |mark| mark.period),
            orders_done: from.map_or(0, |mark| mark.orders_done),
            sequels: BTreeMap::new(),
            rewordings: BTreeMap::new(),
        };
        let filter = Filter {
            from: Some(from.map_or(self.game.newest, |mark| mark.entry)),
            ..Filter::default()
        };
        let mut lookback = self.store.look_back(self.id, &self.game, filter).await?;
        while !walk.is_full() {
            let Some(stretch) = lookback.next().await? else {
                self.add_orders(&mut walk, self.game.settings().founded, EntryId(0))
                    .await?;
                break;
            };
            self.add_entries(&mut walk, &stretch).await?;
        }
        Ok(walk)
    }

    async fn add_entries(&self, walk: &mut Walk<'_>, stretch: &Stretch) -> Stored {
        let entries = &stretch.entries;
        let (newest, oldest) = (entries[0].number, entries[entries.len() - 1].number);
        let annals = stretch.annals();
        let mut filing = self.store.filing(self.id, oldest, newest).await?;
        let mut talk = BTreeMap::<Option<EntryId>, Vec<Spoken>>::new();
        for said in self.store.talk_about(self.id, oldest, newest).await? {
            let place = match said.order {
                Some(order) => &mut walk.sequels.entry(Scene::Order(order)).or_default().talk,
                None => talk.entry(said.about).or_default(),
            };
            place.push(Spoken {
                speech: said.speech,
                by_narrator: said.by_narrator,
            });
        }
        let mut encounters = annals
            .encounters(entries)
            .into_iter()
            .into_group_map_by(|made| made.entry);
        let worded = self
            .word_entries(annals.game, entries, audit::for_casebook)
            .await?;
        for (entry, worded) in entries.iter().zip(worded) {
            let before = period_before(entry, walk.period);
            if before < walk.period {
                self.add_orders(walk, entry.at, entry.number).await?;
            }
            let (sphere, characters) = filing.remove(&entry.number).unwrap_or_default();
            let talk = talk.remove(&Some(entry.number)).unwrap_or_default();
            let card = walk.card(
                &annals,
                entry,
                Margin {
                    worded,
                    sphere,
                    characters,
                    talk,
                },
            );
            let leaf = match entry.kind {
                // A close belongs to the period that it ends.
                Kind::Close if entry.stands() => Leaf::new(before, LeafKind::Close, card),
                _ => Leaf::new(walk.period, LeafKind::Other, card),
            };
            walk.add(
                leaf.of(entry, encounters.remove(&entry.number).unwrap_or_default()),
                entry.at,
                entry.number,
            );
            if before < walk.period {
                (walk.period, walk.orders_done) = (before, 0);
            }
        }
        Ok(())
    }

    /// The orders of the period whose entries have all been read. `next` is the entry before them.
    async fn add_orders(&self, walk: &mut Walk<'_>, at: Time, next: EntryId) -> Stored {
        if self.game.system() != System::Influence || walk.is_full() {
            return Ok(());
        }
        let cycle = self
            .store
            .recall_cycle(self.id, &self.game, walk.period)
            .await?;
        let annals = cycle.annals();
        let period = walk.period;
        let orders = annals
            .game
            .orders
            .all()
            .filter(|order| order.period == period);
        let orders = orders
            .sorted_by_key(|order| (!matches!(order.aim, OrderAim::Attack(_)), order.sphere))
            .collect_vec();
        let blocks = orders.iter().copied().filter(|order| {
            matches!(order.aim, OrderAim::Block(_)) && order.state != OrderState::Withdrawn
        });
        let blocks = blocks.into_group_map_by(|block| (block.aim.action(), block.venue));
        for order in &orders[orders.len().min(walk.orders_done as usize)..] {
            let met = blocks
                .get(&(order.aim.action(), order.venue))
                .map_or(&[][..], Vec::as_slice);
            let sequel = walk.sequels.remove(&order.scene()).unwrap_or_default();
            let card = walk.pen.order(&annals, order, met, &sequel);
            walk.add(Leaf::new(period, LeafKind::Order, card), at, next);
            walk.orders_done += 1;
        }
        Ok(())
    }
}

/// How many of the newest entries to keep: at most `most`, ending with a whole period if any fits.
fn whole_periods(periods: &[u32], most: usize) -> usize {
    let Some(split) = periods.get(most) else {
        return periods.len();
    };
    let whole = periods.iter().position(|period| period == split);
    whole.filter(|kept| *kept > 0).unwrap_or(most)
}

#[cfg(test)]
mod tests {
    use super::whole_periods;

    #[test]
    fn a_long_history_is_cut_between_periods() {
        let periods = [3, 3, 2, 2, 2, 1];
        assert_eq!(whole_periods(&periods, 6), 6);
        assert_eq!(whole_periods(&periods, 5), 5);
        assert_eq!(whole_periods(&periods, 4), 2);
        assert_eq!(whole_periods(&periods, 1), 1);
    }
}
