//! A lead or a contact that is withdrawn unread must leave no gap in its holder's numbers, as the
//! gap would say that it had been there.
//!
//! While the holder has seen none of the later ones, it changes places with them in every record,
//! notice and entry, as if it had come last. Undo and redo then need no special case. Once they
//! have seen a later number, the earlier one counts as read, and they are told that it is undone.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use sqlx::{AssertSqlSafe, SqliteConnection};

use super::packed::{pack, unpack};
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Account, Change, Notice};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, Contact, EntryId, Lead, Record, Row};

/// One character's leads, or their contacts.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Series {
    table: &'static str,
    holder: CharacterId,
}

impl Series {
    /// The series that a record belongs to, and its number there.
    fn of(row: &mut Row) -> Option<(Self, &mut u32)> {
        let table = row.table();
        match row {
            Row::Lead(Lead { holder, number, .. })
            | Row::Contact(Contact { holder, number, .. }) => Some((
                Self {
                    table,
                    holder: *holder,
                },
                number,
            )),
            _ => None,
        }
    }

    fn mark(self, number: u32) -> String {
        format!("{}:[{},{number}]", self.table, self.holder.0)
    }

    /// The numbers that it holds above this one.
    async fn after(
        self,
        database: &mut SqliteConnection,
        id: ChronicleId,
        number: u32,
    ) -> Stored<Vec<u32>> {
        let sql = format!(
            "SELECT number FROM {} WHERE chronicle = $1 AND holder = $2 AND number > $3 ORDER BY 1",
            self.table
        );
        let query = sqlx::query_scalar(AssertSqlSafe(sql))
            .bind(id)
            .bind(self.holder.0)
            .bind(number);
        Ok(query.fetch_all(database).await?)
    }
}

impl Store {
    /// Whether a character has been shown a lead or a contact that was numbered after those of
    /// this notice.
    pub(super) async fn has_seen_later(
        &self,
        id: ChronicleId,
        entry: EntryId,
        holder: CharacterId,
        notice: &Notice,
    ) -> Stored<bool> {
        let Some(&number) = notice.trails().last() else {
            return Ok(false);
        };
        let mut reading = self.readers.acquire().await?;
        let mut marks = Vec::new();
        for table in [Lead::TABLE, Contact::TABLE] {
            let series = Series { table, holder };
            let later = series.after(&mut reading, id, number).await?;
            marks.extend(later.into_iter().map(|number| series.mark(number)));
        }
        let sql = "
            SELECT EXISTS (
                SELECT 1 FROM json_each($4) wanted
                CROSS JOIN marks m ON (m.chronicle, m.mark, m.changed) = ($1, wanted.value, 1)
                CROSS JOIN notices n ON (n.chronicle, n.entry) = ($1, m.entry)
                WHERE m.entry > $2 AND n.character = $3 AND (n.state = 'Read' OR n.glimpsed))";
        let query = sqlx::query_scalar(sql)
            .bind(id)
            .bind(entry.0)
            .bind(holder.0)
            .bind(json(&marks)?);
        Ok(query.fetch_one(&mut *reading).await?)
    }
}

/// Closes the gaps that an undo's changes have left, once they are written.
pub(super) async fn close_gaps(
    database: &mut SqliteConnection,
    id: ChronicleId,
    undone: EntryId,
    ruling: &Ruling,
) -> Stored {
    let mut removed = BTreeMap::<Series, Vec<u32>>::new();
    // C3: what is only set aside keeps its number.
    let is_gone =
        |change: &&Change| change.after.is_none() && !ruling.carried.contains(&change.row().mark());
    for change in ruling.changes.iter().filter(is_gone) {
        if let Some((series, number)) = Series::of(&mut change.row().clone()) {
            removed.entry(series).or_default().push(*number);
        }
    }
    for (series, mut gone) in removed {
        gone.sort();
        let later = series.after(database, id, gone[0]).await?;
        if later.is_empty() {
            continue;
        }
        let new_order = [later.as_slice(), &gone].concat();
        let numbers = new_order.iter().copied().sorted();
        let moves = Renumbering {
            id,
            series,
            since: undone,
            moves: new_order.iter().copied().zip(numbers).collect(),
        };
        if moves.rewrite_notices(database).await? {
            moves.rewrite_records(database, &later).await?;
            moves.rewrite_journal(database).await?;
        }
    }
    Ok(())
}

struct Renumbering {
    id: ChronicleId,
    series: Series,
    /// The entry that is undone. No earlier one knows of these numbers.
    since: EntryId,
    /// Each old number, with its new one.
    moves: BTreeMap<u32, u32>,
}

impl Renumbering {
    fn apply(&self, number: &mut u32) {
        *number = self.moves.get(number).copied().unwrap_or(*number);
    }

    /// Does nothing, and says so, unless each number is known only from a notice that is unseen.
    async fn rewrite_notices(&self, database: &mut SqliteConnection) -> Stored<bool> {
        let sql = "SELECT rowid, facts FROM notices
                   WHERE chronicle = $1 AND character = $2 AND entry >= $3
                   AND state <> 'Read' AND NOT glimpsed AND facts IS NOT NULL";
        let query = sqlx::query_as(sql)
            .bind(self.id)
            .bind(self.series.holder.0)
            .bind(self.since.0);
        let unseen: Vec<(i64, Vec<u8>)> = query.fetch_all(&mut *database).await?;

        let mut covered = BTreeSet::new();
        let mut rewritten = Vec::new();
        for (row, facts) in unseen {
            let mut notice: Notice = unpack(&facts)?;
            let mut moved = notice.trails_mut();
            moved.retain(|number| self.moves.contains_key(number));
            if moved.is_empty() {
                continue;
            }
            for number in moved {
                covered.insert(*number);
                self.apply(number);
            }
            rewritten.push((row, pack(&notice)?));
        }
        if covered.len() < self.moves.len() {
            return Ok(false);
        }
        for (row, facts) in rewritten {
            let query = sqlx::query("UPDATE notices SET facts = $2 WHERE rowid = $1");
            query.bind(row).bind(facts).execute(&mut *database).await?;
        }
        Ok(true)
    }

    /// Each moves down into a number that has just been freed.
    async fn rewrite_records(&self, database: &mut SqliteConnection, later: &[u32]) -> Stored {
        for old in later {
            let sql = format!(
                "UPDATE {} SET number = $4 WHERE chronicle = $1 AND holder = $2 AND number = $3",
                self.series.table
            );
            let query = sqlx::query(AssertSqlSafe(sql))
                .bind(self.id)
                .bind(self.series.holder.0);
            query
                .bind(old)
                .bind(self.moves[old])
                .execute(&mut *database)
                .await?;
        }
        Ok(())
    }

    async fn rewrite_journal(&self, database: &mut SqliteConnection) -> Stored {
        let mut marked = Vec::new();
        for (&old, &new) in &self.moves {
            let sql = "DELETE FROM marks WHERE chronicle = $1 AND mark = $2 AND entry >= $3
                       RETURNING entry, changed";
            let query = sqlx::query_as(sql)
                .bind(self.id)
                .bind(self.series.mark(old))
                .bind(self.since.0);
            let rows: Vec<(u32, bool)> = query.fetch_all(&mut *database).await?;
            marked.extend(
                rows.into_iter()
                    .map(|(entry, changed)| (new, entry, changed)),
            );
        }
        for &(number, entry, changed) in &marked {
            let query = sqlx::query("INSERT INTO marks VALUES ($1, $2, $3, $4)").bind(self.id);
            query
                .bind(self.series.mark(number))
                .bind(changed)
                .bind(entry)
                .execute(&mut *database)
                .await?;
        }
        let entries: BTreeSet<u32> = marked.iter().map(|(_, entry, _)| *entry).collect();
        for entry in entries {
            self.rewrite_entry(database, entry).await?;
        }
        Ok(())
    }

    async fn rewrite_entry(&self, database: &mut SqliteConnection, entry: u32) -> Stored {
        let sql = "SELECT facts FROM entries WHERE chronicle = $1 AND number = $2";
        let query = sqlx::query_scalar(sql).bind(self.id).bind(entry);
        let facts: Vec<u8> = query.fetch_one(&mut *database).await?;
        let (account, mut changes): (Account, Vec<Change>) = unpack(&facts)?;
        for change in &mut changes {
            for row in change.before.iter_mut().chain(&mut change.after) {
                if let Some((series, number)) = Series::of(row)
                    && series == self.series
                {
                    self.apply(number);
                }
            }
        }
        let sql = "UPDATE entries SET facts = $3 WHERE chronicle = $1 AND number = $2";
        let query = sqlx::query(sql)
            .bind(self.id)
            .bind(entry)
            .bind(pack(&(account, changes))?);
        query.execute(database).await?;
        Ok(())
    }
}
