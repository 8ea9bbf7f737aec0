//! What the journal says of an entry that is to be mended.

use std::collections::{BTreeMap, BTreeSet};

use super::journal::Depth;
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Change, History, LastClose, Past, Then, scenes_in};
use crate::rules::model::{Attack, Deed, EntryId, MoveKind, Need, Pause, Period, Row, Time, mark};

/// The most later actions that a Watch is given reports of, when it is ruled a success.
const MOST_MISSED: u32 = 2_000;

impl Store {
    /// An entry, with its deed and its story, what was given back for it, and the last close.
    pub(super) async fn recall_past(&self, id: ChronicleId, number: EntryId) -> Stored<History> {
        let mut history = Box::pin(self.recall(id, Need::Deed(number))).await?;
        let Some(entry) = self.entry(id, number, Depth::Headlines).await? else {
            return Ok(history);
        };
        let sql = "SELECT max(number) - 1 FROM periods WHERE chronicle = $1";
        let last_period = sqlx::query_scalar(sql)
            .bind(id)
            .fetch_one(&self.readers)
            .await?;
        let mut past = Past {
            kind: entry.kind,
            is_undone: entry.undone_by.is_some(),
            changes: self.changes(id, number).await?,
            clash: self.clash_of(id, number).await?,
            last_close: self.close_of(id, last_period).await?,
            then: Then::default(),
        };
        let own_close = past
            .last_close
            .as_ref()
            .filter(|close| close.entry == number);
        let scenes = scenes_in(
            &past.changes,
            own_close.and_then(|close| close.judged.as_deref()),
        );
        let mut rows = self.story_of(id, &scenes).await?;
        rows.extend(
            self.rows_where(id, "refunds", "entry = $2", number.0.to_string())
                .await?,
        );
        let last_month = "month = (SELECT month FROM periods WHERE chronicle = $1 AND number = $2)";
        rows.extend(
            self.rows_where(id, "contacts", last_month, last_period.to_string())
                .await?,
        );

        if let Some(Row::Deed(deed)) = history.rows.first() {
            past.then = self.then(id, deed, entry.at).await?;
            let missed = past.then.later.iter().map(|(_, later)| later.entry);
            rows.extend(self.leads_to(id, &missed.chain([number]).collect()).await?);
        }
        history.rows.extend(rows);
        history.past = Some(past);
        Ok(history)
    }

    /// The changes of the entry that last touched the open Attack that this one declared.
    async fn clash_of(&self, id: ChronicleId, declared: EntryId) -> Stored<Vec<Change>> {
        let sql = "SELECT max(entry) FROM marks m CROSS JOIN entries e USING (chronicle)
                   WHERE chronicle = $1 AND mark = $2 AND changed = 1 AND number = m.entry AND undone_by IS NULL AND undoes IS NULL";
        let query = sqlx::query_scalar(sql)
            .bind(id)
            .bind(mark::<Attack>(&declared));
        let rolled: Option<u32> = query.fetch_one(&self.readers).await?;
        // With no defense window, the declaration made the rolls.
        self.changes(id, rolled.map_or(declared, EntryId)).await
    }

    /// C5: only what this kind of action turns on is read.
    async fn then(&self, id: ChronicleId, deed: &Deed, at: Time) -> Stored<Then> {
        let since = self.first_changes(id, deed.entry, "pauses", "%").await?;
        let mut then = Then {
            at,
            since,
            ..Then::default()
        };
        match deed.act.kind() {
            MoveKind::CheckHold | MoveKind::CheckType => {
                let levels = format!("%,{},%,\"Level\"]", deed.sphere.0);
                then.since.extend(
                    self.first_changes(id, deed.entry, "holdings", &levels)
                        .await?,
                );
            }
            MoveKind::ReadBlock | MoveKind::Attack => {
                let running = "deed < $2 ->> 0 AND sphere = $2 ->> 1
                    AND ends > ($2 ->> 2) - ifnull((SELECT total FROM pauses WHERE chronicle = $1), 0)";
                for row in self
                    .rows_where(
                        id,
                        "placements",
                        running,
                        json(&(deed.entry, deed.sphere, at))?,
                    )
                    .await?
                {
                    if let Row::Placement(placed) = row {
                        then.placements.push(placed);
                    }
                }
            }
            MoveKind::Watch | MoveKind::Follow => {
                then.later = self.actions_since(id, deed).await?;
                then.pauses = self.pauses_since(id, deed.entry).await?;
            }
            _ => {}
        }
        Ok(then)
    }

    async fn pauses_since(&self, id: ChronicleId, since: EntryId) -> Stored<Vec<Pause>> {
        let sql = "SELECT entry FROM marks WHERE chronicle = $1 AND mark = $2 AND changed = 1 AND entry > $3 ORDER BY entry";
        let query = sqlx::query_scalar(sql)
            .bind(id)
            .bind(mark::<Pause>(&()))
            .bind(since.0);
        let mut pauses = Vec::new();
        for entry in query.fetch_all(&self.readers).await? {
            for change in self.changes(id, EntryId(entry)).await? {
                if let Some(Row::Pause(pause)) = change.after {
                    pauses.push(pause);
                }
            }
        }
        Ok(pauses)
    }

    /// What a storyteller placed was no action, and nobody saw it.
    async fn actions_since(&self, id: ChronicleId, deed: &Deed) -> Stored<Vec<(Time, Deed)>> {
        let sql = "
            SELECT d.entry, at FROM deeds d CROSS JOIN entries e ON (e.chronicle, e.number) = (d.chronicle, d.entry)
            WHERE d.chronicle = $1 AND d.entry > $2 AND d.sphere = $3 AND kind <> 'Override' ORDER BY d.entry LIMIT $4";
        let query = sqlx::query_as(sql)
            .bind(id)
            .bind(deed.entry.0)
            .bind(deed.sphere.0)
            .bind(MOST_MISSED);
        let taken: BTreeMap<u32, i64> = query.fetch_all(&self.readers).await?.into_iter().collect();
        let mut later = Vec::new();
        for row in self
            .deeds(id, &taken.keys().copied().map(EntryId).collect())
            .await?
        {
            if let Row::Deed(deed) = row {
                later.push((Time(taken[&deed.entry.0]), deed));
            }
        }
        later.sort_by_key(|(_, deed)| deed.entry);
        Ok(later)
    }

    /// The first change after an entry to each record of a table, among those whose marks are `like`
    /// this. What it found is how the record stood at that entry.
    pub(super) async fn first_changes(
        &self,
        id: ChronicleId,
        since: EntryId,
        table: &str,
        like: &str,
    ) -> Stored<Vec<Change>> {
        let sql = "
            SELECT min(entry), mark FROM marks
            WHERE chronicle = $1 AND mark BETWEEN $3 || ':' AND $3 || ';' AND mark LIKE $4 AND changed = 1 AND entry > $2
            GROUP BY mark";
        let query = sqlx::query_as(sql)
            .bind(id)
            .bind(since.0)
            .bind(table)
            .bind(like);
        let mut wanted = BTreeMap::<u32, BTreeSet<String>>::new();
        for (entry, mark) in query.fetch_all(&self.readers).await? {
            wanted.entry(entry).or_default().insert(mark);
        }
        let mut first = Vec::new();
        for (entry, marks) in wanted {
            let changes = self.changes(id, EntryId(entry)).await?;
            first.extend(
                changes
                    .into_iter()
                    .filter(|change| marks.contains(&change.row().mark())),
            );
        }
        Ok(first)
    }

    /// The entry of a cycle's close, if it has one that stands.
    pub async fn closed_by(&self, id: ChronicleId, period: u32) -> Stored<Option<EntryId>> {
        let sql = "
            SELECT number FROM marks m CROSS JOIN entries e USING (chronicle)
            WHERE chronicle = $1 AND mark = $2 AND changed = 1 AND number = m.entry AND kind = 'Close' AND undone_by IS NULL
            ORDER BY m.entry LIMIT 1";
        let query = sqlx::query_scalar(sql)
            .bind(id)
            .bind(mark::<Period>(&(period + 1)));
        Ok(query.fetch_optional(&self.readers).await?.map(EntryId))
    }

    pub(super) async fn close_of(&self, id: ChronicleId, period: u32) -> Stored<Option<LastClose>> {
        let Some(entry) = self.closed_by(id, period).await? else {
            return Ok(None);
        };
        let close = self
            .entry(id, entry, Depth::Whole)
            .await?
            .ok_or(sqlx::Error::RowNotFound)?;
        let judged = close.reckoning().map(|closed| closed.judged.clone());
        Ok(Some(LastClose {
            entry,
            judged,
            changes: close.body.into_changes(),
        }))
    }
}
