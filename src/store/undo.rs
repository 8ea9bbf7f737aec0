//! What the journal says of an entry that is to be undone.

use crate::rules::model::{Period, mark};
use std::collections::BTreeMap;

use itertools::Itertools;

use super::journal::Depth;
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Change, Headline, Undoing};
use crate::rules::limits;
use crate::rules::model::{CharacterId, EntryId, Kind, PersonId, Row};

impl Store {
    pub(super) async fn undoing(
        &self,
        id: ChronicleId,
        number: EntryId,
    ) -> Stored<Option<Undoing>> {
        let Some(entry) = self.entry(id, number, Depth::Headlines).await? else {
            return Ok(None);
        };
        let changes = self.changes(id, number).await?;

        let sql = "SELECT character FROM entry_characters WHERE chronicle = $1 AND entry = $2
                   AND character IN (SELECT id FROM characters WHERE chronicle = $1)";
        let characters = sqlx::query_scalar(sql)
            .bind(id)
            .bind(number.0)
            .fetch_all(&self.readers)
            .await?;

        Ok(Some(Undoing {
            kind: entry.kind,
            headline: entry.headline,
            characters: characters.into_iter().map(CharacterId).collect(),
            undone_by: entry.undone_by,
            chain: Vec::new(),
            stood_on: self.standing_on(id, number, entry.kind, &changes).await?,
            told: self.told(id, number).await?,
            erased: self.erased_among(&changes).await?,
            changes,
        }))
    }

    /// An entry and all that stands on it, however indirectly, as if they were one entry. If they
    /// are too many, or one can never be undone, they are left standing on it.
    pub(super) async fn undoing_chain(
        &self,
        id: ChronicleId,
        number: EntryId,
    ) -> Stored<Option<Undoing>> {
        let Some(mut first) = self.undoing(id, number).await? else {
            return Ok(None);
        };
        let mut chain = BTreeMap::new();
        let mut to_read = first.stood_on.iter().map(|(entry, _)| *entry).collect_vec();
        while let Some(entry) = to_read.pop() {
            if chain.contains_key(&entry) {
                continue;
            }
            let later = self
                .undoing(id, entry)
                .await?
                .ok_or(sqlx::Error::RowNotFound)?;
            if matches!(later.kind, Kind::Undo | Kind::Erasure) || chain.len() == limits::UNDO_CHAIN
            {
                return Ok(Some(first));
            }
            to_read.extend(later.stood_on.iter().map(|(entry, _)| *entry));
            chain.insert(entry, later);
        }

        first.stood_on.clear();
        for (entry, later) in chain {
            first.chain.insert(0, (entry, later.headline));
            first.changes.extend(later.changes);
            first.characters.extend(later.characters);
            first.told.extend(later.told);
            first.erased.extend(later.erased);
        }
        Ok(Some(first))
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

    /// The later entries, newest first, that changed what this one changed or relied on what it
    /// made. An undo and its target cancel out, except against a redo, which needs whatever its
    /// records stand on to be there still.
    async fn standing_on(
        &self,
        id: ChronicleId,
        number: EntryId,
        kind: Kind,
        changes: &[Change],
    ) -> Stored<Vec<(EntryId, Headline)>> {
        let is_redo = kind == Kind::Undo;
        let mut touched = Vec::new();
        let mut made = Vec::new();
        let mut needed = Vec::new();
        for change in changes {
            touched.push(change.row().mark());
            // A level is made anew each time that it changes: what was paid from it stands on that.
            if change.before.is_none() || matches!(change.row(), Row::Holding(_)) {
                made.push(change.row().mark());
            }
            // C3: a later period always stands on the end of the one before.
            if let (None, Some(Row::Period(opened))) = (&change.before, &change.after) {
                touched.push(mark::<Period>(&(opened.number + 1)));
            }
            if is_redo {
                needed.extend(change.row().stands_on());
            }
        }
        let sql = "
            WITH wanted (mark, changed, only_undos) AS (
                SELECT value, 1, false FROM json_each($3)
                UNION SELECT value, 0, false FROM json_each($4)
                UNION SELECT value, 1, true FROM json_each($5))
            SELECT DISTINCT number, headline FROM wanted w
            CROSS JOIN marks m ON (m.chronicle, m.mark, m.changed) = ($1, w.mark, w.changed) AND m.entry > $2
            CROSS JOIN entries e ON (e.chronicle, e.number) = ($1, m.entry)
            WHERE undone_by IS NULL AND CASE kind
                WHEN 'Redo' THEN false
                WHEN 'Undo' THEN $6 AND undoes < $2 AND m.changed
                ELSE NOT only_undos
            END
            ORDER BY number DESC LIMIT 10000";
        let rows: Vec<(u32, String)> = sqlx::query_as(sql)
            .bind(id)
            .bind(number.0)
            .bind(json(&touched)?)
            .bind(json(&made)?)
            .bind(json(&needed)?)
            .bind(is_redo)
            .fetch_all(&self.readers)
            .await?;
        let mut later = Vec::new();
        for (number, headline) in rows {
            later.push((EntryId(number), serde_json::from_str(&headline)?));
        }
        Ok(later)
    }
}
