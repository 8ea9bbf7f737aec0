//! What the journal says of an entry that is to be undone.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::journal::Depth;
use super::{ChronicleId, Store, Stored, json};
use crate::rules::desk::share_of;
use crate::rules::facts::{Change, Closing, Entry, Extent, Headline, History, Undoing, scenes_in};
use crate::rules::limits;
use crate::rules::model::{
    CharacterId, Deed, EntryId, Kind, Order, Period, PersonId, Placement, Row, Scene, mark,
};

/// A later entry that stands on one, with the marks of the records that it does so by.
struct Tie {
    headline: Headline,
    marks: BTreeSet<String>,
}

impl Store {
    /// An entry and all that stands on it, however indirectly. Unless they are `together`, or if
    /// they cannot be, the rest are left standing on it.
    pub(super) async fn recall_undo(
        &self,
        id: ChronicleId,
        number: EntryId,
        together: bool,
    ) -> Stored<History> {
        let Some((mut first, _)) = self.undoing(id, number, true).await? else {
            return Ok(History::default());
        };
        let direct = self.standing_on(id, &first).await?;
        let listed = direct
            .iter()
            .rev()
            .map(|(entry, tie)| (*entry, tie.headline.clone()));
        match self.chain(id, &first, &direct).await? {
            Some(chain) if together => first.chain = chain,
            Some(chain) if chain.is_empty() && first.closing.is_some() => {
                let kept = |(entry, headline)| (entry, Headline::SetAside(Box::new(headline)));
                first.stood_on = listed.map(kept).collect();
            }
            Some(chain) => first.stood_on = chain.iter().map(Undoing::listed).collect(),
            None => first.stood_on = listed.collect(),
        }
        Ok(History {
            rows: self.records_for(id, &first).await?,
            undoing: Some(first),
            past: None,
        })
    }

    /// What is left of an entry, with the place that each change has among all of its own.
    async fn undoing(
        &self,
        id: ChronicleId,
        number: EntryId,
        may_reopen: bool,
    ) -> Stored<Option<(Undoing, Vec<usize>)>> {
        let Some(entry) = self.entry(id, number, Depth::Whole).await? else {
            return Ok(None);
        };
        let closing = if may_reopen {
            self.closing(id, &entry).await?
        } else {
            None
        };
        let sql = "SELECT value FROM shares, json_each(places) WHERE chronicle = $1 AND entry = $2";
        let query = sqlx::query_scalar(sql).bind(id).bind(number.0);
        let taken: Vec<u32> = query.fetch_all(&self.readers).await?;
        let left = entry.body.into_changes().into_iter().enumerate();
        let (places, changes): (Vec<_>, Vec<_>) = left
            .filter(|(place, _)| !taken.contains(&(*place as u32)))
            .unzip();

        let sql = "SELECT character FROM entry_characters WHERE chronicle = $1 AND entry = $2
                   AND character IN (SELECT id FROM characters WHERE chronicle = $1)";
        let query = sqlx::query_scalar(sql).bind(id).bind(number.0);
        let characters = query.fetch_all(&self.readers).await?;
        let undoing = Undoing {
            entry: number,
            kind: entry.kind,
            headline: entry.headline,
            characters: characters.into_iter().map(CharacterId).collect(),
            extent: if closing.is_some() {
                Extent::Reopened
            } else {
                Extent::Whole
            },
            undone_by: entry.undone_by,
            chain: Vec::new(),
            stood_on: Vec::new(),
            told: self.told(id, number).await?,
            erased: self.erased_among(&changes).await?,
            changes,
            closing,
        };
        Ok(Some((undoing, places)))
    }

    /// `None` unless it is a close that stands, and that kept its reasoning.
    async fn closing(&self, id: ChronicleId, entry: &Entry) -> Stored<Option<Box<Closing>>> {
        let (Some(reckoning), Some(opened)) = (entry.reckoning(), first_opened(entry.changes()))
        else {
            return Ok(None);
        };
        let period = opened - 1;
        let sql = "SELECT number FROM entries INDEXED BY entries_by_kind
                   WHERE chronicle = $1 AND kind = 'Override' AND number > $2 AND undone_by IS NULL
                   AND headline ->> '$.Amended.label' = 'ResultChanged' ORDER BY number";
        let query = sqlx::query_scalar(sql).bind(id).bind(entry.number.0);
        let mut overrulings = Vec::new();
        for number in query.fetch_all(&self.readers).await? {
            let changes = self.changes(id, EntryId(number)).await?;
            // The first order that such an entry changes is the one that it overrules.
            if matches!(changes.first().map(Change::row), Some(Row::Order(order)) if order.period == period)
            {
                overrulings.push((EntryId(number), changes));
            }
        }
        Ok(Some(Box::new(Closing {
            period,
            at: entry.at,
            reckoning: reckoning.clone(),
            since: self
                .first_changes(id, entry.number, "holdings", "%")
                .await?,
            overrulings,
        })))
    }

    /// What has to go with an entry, newest first. `None` if that is too much, or cannot be undone.
    async fn chain(
        &self,
        id: ChronicleId,
        first: &Undoing,
        direct: &BTreeMap<EntryId, Tie>,
    ) -> Stored<Option<Vec<Undoing>>> {
        let mut chain = Vec::<Undoing>::new();
        let mut gone = Vec::new();
        let mut to_read = BTreeMap::<EntryId, BTreeSet<String>>::new();
        let mut may_reopen = true;
        loop {
            let last = chain.last().unwrap_or(first);
            if let Some(closing) = &last.closing {
                // C3: a reopening sets aside all that stands on a close, but for the next close.
                to_read.extend(
                    self.closed_by(id, closing.period + 1)
                        .await?
                        .map(|next| (next, BTreeSet::new())),
                );
            } else {
                let indirect;
                let ties = if chain.is_empty() {
                    direct
                } else {
                    indirect = self.standing_on(id, last).await?;
                    &indirect
                };
                for (entry, tie) in ties {
                    to_read
                        .entry(*entry)
                        .or_default()
                        .extend(tie.marks.iter().cloned());
                }
                gone.extend(last.changes.iter().cloned());
                may_reopen &= last.kind != Kind::Close;
            }
            let Some(later) = self.next_link(id, &mut to_read, &gone, may_reopen).await? else {
                chain.reverse();
                return Ok(Some(chain));
            };
            // Reopening a close would not bring back the results that it replaced.
            let is_judged_anew = later.kind == Kind::Close && !closes_under_words(first).is_empty();
            if is_judged_anew
                || matches!(later.kind, Kind::Undo | Kind::Erasure)
                || chain.len() == limits::UNDO_CHAIN
            {
                return Ok(None);
            }
            chain.push(later);
        }
    }

    /// The oldest entry still to be read that loses anything, narrowed to what it loses (C2).
    async fn next_link(
        &self,
        id: ChronicleId,
        to_read: &mut BTreeMap<EntryId, BTreeSet<String>>,
        gone: &[Change],
        may_reopen: bool,
    ) -> Stored<Option<Undoing>> {
        while let Some((entry, ties)) = to_read.pop_first() {
            let (mut later, places) = self
                .undoing(id, entry, may_reopen)
                .await?
                .ok_or(sqlx::Error::RowNotFound)?;
            let lookouts = self.lookouts(id, &later).await?;
            match share_of(&later, gone, &ties, &lookouts) {
                Some(share) if share.is_empty() => continue,
                Some(share) => {
                    later.narrow_to(&share);
                    later.extent =
                        Extent::Share(share.iter().map(|place| places[*place]).collect());
                }
                None => {}
            }
            return Ok(Some(later));
        }
        Ok(None)
    }

    /// The Watches and Follows that saw an entry's action, and that have not been taken back.
    async fn lookouts(&self, id: ChronicleId, action: &Undoing) -> Stored<Vec<Placement>> {
        let mut lookouts = Vec::new();
        if !action
            .changes
            .iter()
            .any(|change| matches!(change.row(), Row::Lead(_)))
        {
            return Ok(lookouts);
        }
        let relied_on = "deed < $2 + 0 AND coalesce(effect -> 'Watch', effect -> 'Follow') IS NOT NULL AND EXISTS (
            SELECT 1 FROM marks m WHERE (m.chronicle, m.mark, m.changed, m.entry) = ($1, format('placements:[%d,%d]', sphere, deed), 0, $2 + 0))";
        for row in self
            .rows_where(id, "placements", relied_on, action.entry.0.to_string())
            .await?
        {
            if let Row::Placement(placed) = row {
                lookouts.push(placed);
            }
        }
        Ok(lookouts)
    }

    /// What an undo may change and memory does not hold: each move's story, and a reopened cycle.
    async fn records_for(&self, id: ChronicleId, first: &Undoing) -> Stored<Vec<Row>> {
        let mut scenes = Vec::new();
        let mut contacts = Vec::new();
        let mut traced = BTreeSet::new();
        for part in first.parts() {
            let overrulings = part.closing.iter().flat_map(|closing| &closing.overrulings);
            for change in part
                .changes
                .iter()
                .chain(overrulings.flat_map(|(_, changes)| changes))
            {
                match change.row() {
                    Row::Contact(contact) if part.closing.is_some() => {
                        contacts.push((contact.holder, contact.number))
                    }
                    Row::Deed(deed) => traced.extend(deed.traces()),
                    _ => {}
                }
            }
            match &part.closing {
                Some(closing) => scenes.extend(scenes_in(&[], Some(&closing.reckoning.judged))),
                None => scenes.extend(scenes_in(&part.changes, None)),
            }
        }
        let mut rows = self.story_of(id, &scenes).await?;
        rows.extend(self.contacts(id, &contacts).await?);
        rows.extend(self.deeds(id, &traced).await?);

        let ends = first.parts().filter_map(|part| first_opened(&part.changes));
        if let Some(reopened) = ends
            .min()
            .map(|opened| opened.saturating_sub(1).to_string())
        {
            rows.extend(
                self.rows_where(id, "periods", "number >= $2 - 1", reopened.clone())
                    .await?,
            );
            for table in ["orders", "aids", "leftovers", "late_levels", "recesses"] {
                rows.extend(
                    self.rows_where(id, table, "period >= $2 + 0", reopened.clone())
                        .await?,
                );
            }
        }
        Ok(rows)
    }

    /// The people whom undoing these changes would bring back, and who have since been erased.
    async fn erased_among(&self, changes: &[Change]) -> Stored<Vec<PersonId>> {
        let people = changes.iter().filter_map(|change| match &change.before {
            Some(Row::Character(character)) => character.player,
            Some(Row::Request(request)) => request.person,
            _ => None,
        });
        let mut erased = people.unique().collect_vec();
        let known = self.people(&erased).await?;
        erased.retain(|id| known.iter().all(|person| person.id != *id));
        Ok(erased)
    }

    /// The later entries that changed what this one changed or relied on what it
    /// made. An undo and its target cancel out, except against a redo, which needs whatever its
    /// records stand on to be there still.
    async fn standing_on(
        &self,
        id: ChronicleId,
        undoing: &Undoing,
    ) -> Stored<BTreeMap<EntryId, Tie>> {
        let is_redo = undoing.kind == Kind::Undo;
        let mut touched = Vec::new();
        let mut made = Vec::new();
        let mut needed = Vec::new();
        let judged_anew = closes_under_words(undoing);
        let mut closed = judged_anew.clone();
        for change in &undoing.changes {
            touched.push(change.row().mark());
            // A level is made anew each time that it changes: what was paid from it stands on that.
            if change.before.is_none() || matches!(change.row(), Row::Holding(_)) {
                made.push(change.row().mark());
            }
            // C3: a later period always stands on the end of the one before.
            if let (None, Some(Row::Period(opened))) = (&change.before, &change.after) {
                touched.push(mark::<Period>(&(opened.number + 1)));
            }
            // A close stands on every change to its orders, or one could come back unjudged.
            if let Row::Order(order) = change.row() {
                closed.push(mark::<Period>(&(order.period + 1)));
            }
            if is_redo {
                needed.extend(change.row().stands_on());
                // C1: words come back only to the result that they told of.
                touched.extend(match change.row().scene() {
                    Some(Scene::Deed(deed)) => Some(mark::<Deed>(&deed)),
                    Some(Scene::Order(key)) => {
                        Some(mark::<Order>(&((key.character, key.period), key.number)))
                    }
                    _ => None,
                });
            }
        }
        let sql = "
            WITH wanted (mark, changed, only_kind) AS (
                SELECT value, 1, NULL FROM json_each($3)
                UNION SELECT value, 0, NULL FROM json_each($4)
                UNION SELECT value, 1, 'Undo' FROM json_each($5)
                UNION SELECT value, 1, 'Close' FROM json_each($7))
            SELECT number, headline, json_group_array(w.mark) FROM wanted w
            CROSS JOIN marks m ON (m.chronicle, m.mark, m.changed) = ($1, w.mark, w.changed) AND m.entry > $2
            CROSS JOIN entries e ON (e.chronicle, e.number) = ($1, m.entry)
            WHERE (undone_by IS NULL OR (kind = 'Close' AND w.mark IN (SELECT value FROM json_each($8))))
            AND ifnull(only_kind, kind) = kind AND CASE kind
                WHEN 'Redo' THEN false
                WHEN 'Undo' THEN $6 AND undoes < $2 AND m.changed
                ELSE true END
            GROUP BY number ORDER BY number DESC LIMIT 10000";
        let rows: Vec<(u32, String, String)> = sqlx::query_as(sql)
            .bind(id)
            .bind(undoing.entry.0)
            .bind(json(&touched)?)
            .bind(json(&made)?)
            .bind(json(&needed)?)
            .bind(is_redo)
            .bind(json(&closed)?)
            .bind(json(&judged_anew)?)
            .fetch_all(&self.readers)
            .await?;
        let mut later = BTreeMap::new();
        for (number, headline, marks) in rows {
            let tie = Tie {
                headline: serde_json::from_str(&headline)?,
                marks: serde_json::from_str(&marks)?,
            };
            later.insert(EntryId(number), tie);
        }
        Ok(later)
    }
}

/// C1: for a redo, the marks that a close leaves on the cycles whose cards and words it would bring
/// back. Any close since, even one that was reopened, may have given their orders other results.
fn closes_under_words(undoing: &Undoing) -> Vec<String> {
    let mut marks = Vec::new();
    for change in undoing
        .changes
        .iter()
        .filter(|_| undoing.kind == Kind::Undo)
    {
        if let story @ (Row::Request(_) | Row::Passage(_) | Row::Clipping(_)) = change.row()
            && let Some(Scene::Order(order)) = story.scene()
        {
            marks.push(mark::<Period>(&(order.period + 1)));
        }
    }
    marks
}

/// The number of the first period that these changes opened.
fn first_opened(changes: &[Change]) -> Option<u32> {
    let opened = changes
        .iter()
        .filter_map(|change| match (&change.before, &change.after) {
            (None, Some(Row::Period(period))) => Some(period.number),
            _ => None,
        });
    opened.min()
}
