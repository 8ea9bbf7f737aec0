//! What is so, worked out from the journal alone, and not by the code that is being tested.

use std::collections::{BTreeMap, BTreeSet};

use super::super::workbench::Workbench;
use crate::rules::facts::{Entry, Judgement, Step};
use crate::rules::model::{
    CharacterId, Deed, EntryId, Kind, OrderKey, OrderState, Outcome, Row, Scene, Verdict,
};
use crate::store::journal::Depth;

/// How a move stands, as far as words about it could be wrong.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Stands {
    Pending,
    Worked(bool),
    /// Undone, withdrawn or sent back.
    Gone,
}

/// Words about a move, and how that stood when they were written.
#[derive(Debug)]
pub struct Claim {
    /// `None` is the gazette.
    pub reader: Option<CharacterId>,
    pub scene: Scene,
    pub stood: Stands,
}

#[derive(Default)]
pub struct Truth {
    /// Every record that there is, however old, by its mark.
    pub rows: BTreeMap<String, Row>,
    pub entries: Vec<Entry>,
    pub last_close: Option<EntryId>,
    /// What the newest close of its cycle made of each order.
    pub verdicts: BTreeMap<OrderKey, Judgement>,
    pub claims: BTreeMap<String, Vec<Claim>>,
    /// Those who have changed hands, or have been an NPC or retired.
    pub recast: BTreeSet<CharacterId>,
}

impl Truth {
    /// Takes in the entries since it last looked, and returns how many they are.
    pub async fn catch_up(&mut self, bench: &Workbench) -> usize {
        let known = self.entries.len();
        for number in known as u32 + 1..=bench.game().await.newest.0 {
            let entry = bench
                .referee
                .store
                .entry(bench.id, EntryId(number), Depth::Whole);
            self.take_in(entry.await.unwrap().unwrap());
        }
        self.entries.len() - known
    }

    fn take_in(&mut self, entry: Entry) {
        for change in entry.changes() {
            match &change.after {
                Some(row) => self.rows.insert(row.mark(), row.clone()),
                None => self.rows.remove(&change.row().mark()),
            };
            match (&change.before, change.row()) {
                (None, Row::Order(filed)) if entry.stands() && entry.kind != Kind::Close => {
                    _ = self.verdicts.remove(&filed.order_key())
                }
                // G2: what a witness was told outlasts its player's own change of mind.
                (Some(_), Row::Order(order))
                    if entry.kind == Kind::Order && order.state == OrderState::Withdrawn =>
                {
                    for claims in self.claims.values_mut() {
                        claims.retain(|claim| {
                            claim.scene != order.scene()
                                || claim.reader.is_none_or(|reader| reader == order.character)
                        });
                    }
                }
                (Some(Row::Character(was)), _) => _ = self.recast.insert(was.id),
                _ => {}
            }
        }
        for step in entry.steps() {
            if let Step::Closed { reckoning, .. } = step {
                self.last_close = Some(entry.number);
                let closed = self.period() - 1;
                self.verdicts.retain(|order, _| order.period != closed);
                let judged = reckoning.judged.iter();
                self.verdicts.extend(
                    judged.map(|judged| (judged.order.order_key(), judged.verdict.clone())),
                );
            }
        }
        for change in entry.changes().iter().filter(|_| entry.stands()) {
            if let Some((text, reader, scene)) = change.after.as_ref().and_then(words_of)
                && change
                    .before
                    .as_ref()
                    .and_then(words_of)
                    .is_none_or(|(was, ..)| was != text)
            {
                let stood = self.stands(scene);
                self.claims.entry(text.clone()).or_default().push(Claim {
                    reader,
                    scene,
                    stood,
                });
            }
        }
        self.entries.push(entry);
    }

    pub fn entry(&self, number: EntryId) -> &Entry {
        &self.entries[number.0 as usize - 1]
    }

    pub fn periods(&self) -> BTreeSet<u32> {
        let numbers = self.table("periods").map(|row| match row {
            Row::Period(period) => period.number,
            _ => unreachable!(),
        });
        numbers.collect()
    }

    pub fn period(&self) -> u32 {
        self.periods().pop_last().unwrap()
    }

    pub fn table(&self, name: &str) -> impl Iterator<Item = &Row> {
        self.rows
            .range(format!("{name}:")..format!("{name};"))
            .map(|(_, row)| row)
    }

    /// The last few deeds, and the cards of any move that has been answered.
    pub fn newest_moves(&self) -> Vec<Row> {
        let mut rows = Vec::new();
        for table in ["deeds", "requests"] {
            let mut moves = Vec::from_iter(self.table(table).filter(|row| row.scene().is_some()));
            moves.sort_by_key(|row| row.scene());
            rows.extend(moves.into_iter().rev().take(8).cloned());
        }
        rows
    }

    pub fn stands(&self, scene: Scene) -> Stands {
        let was_sent_back = |row: &Row| matches!(row, Row::Request(card) if card.scene() == Some(scene) && card.verdict == Some(Verdict::Declined));
        if self.table("requests").any(was_sent_back) {
            return Stands::Gone;
        }
        let mark = scene.mark();
        match self
            .rows
            .get(&mark)
            .or_else(|| set_aside(self.table("set_asides"), &mark))
        {
            Some(Row::Deed(deed)) => self.of_deed(deed),
            Some(Row::Order(order)) => match (order.state, self.verdicts.get(&order.order_key())) {
                (OrderState::Withdrawn | OrderState::SentBack, _) => Stands::Gone,
                (OrderState::Succeeded, _) => Stands::Worked(true),
                (OrderState::Blocked, _) => Stands::Worked(false),
                (
                    _,
                    Some(
                        Judgement::Endeavor { succeeded, .. }
                        | Judgement::Trace { succeeded, .. }
                        | Judgement::Attack { succeeded, .. },
                    ),
                ) => Stands::Worked(*succeeded),
                _ => Stands::Pending,
            },
            _ => Stands::Gone,
        }
    }

    /// A33: an ordinary success in Tracing a secret action reads as a failure.
    fn of_deed(&self, deed: &Deed) -> Stands {
        let traced = deed
            .traces()
            .and_then(|traced| self.rows.get(&Scene::Deed(traced).mark()));
        let is_secret = matches!(traced, Some(Row::Deed(traced)) if traced.secret);
        match deed.outcome {
            None => Stands::Pending,
            Some(outcome) => Stands::Worked(
                outcome == Outcome::Exceptional || (outcome == Outcome::Success && !is_secret),
            ),
        }
    }

    /// Whether all that these words said to this reader has stopped being so.
    pub fn belies(&self, text: &str, reader: Option<CharacterId>) -> bool {
        let claims = self.claims.get(text).into_iter().flatten();
        let own = Vec::from_iter(claims.filter(|claim| claim.reader == reader));
        let is_false = |claim: &&Claim| match (claim.stood, self.stands(claim.scene)) {
            (Stands::Gone, _) => false,
            (Stands::Pending, now) => now == Stands::Gone,
            (then, now) => then != now,
        };
        !own.is_empty() && own.iter().all(is_false)
    }
}

fn words_of(row: &Row) -> Option<(&String, Option<CharacterId>, Scene)> {
    match row {
        Row::Passage(words) => Some((words.text.as_ref()?, Some(words.character), words.scene?)),
        Row::Clipping(line) => Some((&line.text, None, line.scene?)),
        _ => None,
    }
}

/// A record that a reopened close is keeping.
fn set_aside<'a>(rows: impl Iterator<Item = &'a Row>, mark: &str) -> Option<&'a Row> {
    let mut to_open = Vec::from_iter(rows);
    while let Some(row) = to_open.pop() {
        match row {
            Row::SetAside(aside) => to_open.extend(&aside.records),
            _ if row.mark() == mark => return Some(row),
            _ => {}
        }
    }
    None
}

/// Each generated word in a text.
pub fn words_in(text: &str) -> impl Iterator<Item = &str> {
    let words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
    words.filter(|word| {
        word.len() == 11
            && word.starts_with('w')
            && word[1..].bytes().all(|digit| digit.is_ascii_digit())
    })
}
