//! Reading back through the journal a stretch at a time, so that memory does not grow with the
//! years.

use std::collections::BTreeSet;

use super::journal::Depth;
use super::records::newest_of_each;
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Entry, EntryBody, Filter, Step};
use crate::rules::model::{Act, CharacterId, EntryId, Game, Kind, Row, Scene};
use crate::rules::views::Annals;

/// The most entries in one stretch.
const STRETCH: u32 = 250;

/// A walk back through the entries that a filter lets through.
pub struct Lookback<'a> {
    store: &'a Store,
    id: ChronicleId,
    game: &'a Game,
    /// What is still to be read.
    filter: Filter,
    /// The closes that stand, newest first.
    closes: Vec<EntryId>,
    /// The one that judged the orders of the stretch in hand.
    close: Option<Entry>,
}

/// Some entries of one period, newest first.
pub struct Stretch<'a> {
    pub entries: Vec<Entry>,
    /// The game, with all of the past that the entries speak of.
    game: Game,
    close: Option<&'a Entry>,
}

impl Stretch<'_> {
    pub fn annals(&self) -> Annals<'_> {
        Annals::of(&self.game, self.close)
    }
}

/// The records that some entries speak of, by their keys.
#[derive(Default)]
struct Mentions {
    deeds: BTreeSet<EntryId>,
    contacts: BTreeSet<(CharacterId, u32)>,
    scenes: Vec<Scene>,
}

impl Mentions {
    fn add(&mut self, entry: &Entry) {
        self.deeds.insert(entry.number);
        for change in entry.changes() {
            match change.row() {
                Row::Deed(deed) => _ = self.deeds.insert(deed.entry),
                Row::Lead(lead) => _ = self.deeds.insert(lead.deed),
                Row::Contact(contact) => _ = self.contacts.insert((contact.holder, contact.number)),
                Row::Order(order) if entry.kind != Kind::Close => {
                    self.scenes.push(order.scene());
                    let pursued = order.aim.contact().map(|number| (order.character, number));
                    self.contacts.extend(pursued);
                }
                _ => {}
            }
        }
        for step in entry.steps() {
            if let Step::Acted(attempt) = step {
                self.deeds
                    .extend(attempt.blockers.iter().map(|(_, placed)| placed));
            }
        }
    }
}

impl Lookback<'_> {
    /// `None` when there is nothing older.
    pub async fn next(&mut self) -> Stored<Option<Stretch<'_>>> {
        let (store, id) = (self.store, self.id);
        let mut entries = store
            .entries(id, &self.filter, STRETCH, Depth::Whole)
            .await?;
        let Some(newest) = entries.first() else {
            return Ok(None);
        };
        let close = self.close_after(newest.number);
        entries.retain(|entry| self.close_after(entry.number) == close);
        self.filter.from = entries.last().map(|oldest| EntryId(oldest.number.0 - 1));
        self.take_up(close).await?;

        let mut mentions = Mentions::default();
        for entry in &entries {
            mentions.add(entry);
        }
        Ok(Some(Stretch {
            entries,
            game: store.recall_mentioned(id, self.game, mentions).await?,
            close: self.close.as_ref(),
        }))
    }

    fn close_after(&self, entry: EntryId) -> Option<EntryId> {
        self.closes.iter().copied().rfind(|close| *close >= entry)
    }

    async fn take_up(&mut self, close: Option<EntryId>) -> Stored {
        if self.close.as_ref().map(|held| held.number) == close {
            return Ok(());
        }
        self.close = None;
        if let Some(number) = close {
            self.close = self.store.entry(self.id, number, Depth::Whole).await?;
        }
        // Only its verdicts are wanted.
        if let Some(EntryBody::Facts { changes, .. }) =
            self.close.as_mut().map(|held| &mut held.body)
        {
            *changes = Vec::new();
        }
        Ok(())
    }
}

impl Store {
    pub async fn look_back<'a>(
        &'a self,
        id: ChronicleId,
        game: &'a Game,
        filter: Filter,
    ) -> Stored<Lookback<'a>> {
        let sql = "SELECT number FROM entries INDEXED BY entries_by_kind
                   WHERE chronicle = $1 AND kind = 'Close' AND undone_by IS NULL ORDER BY number DESC";
        let closes = sqlx::query_scalar(sql)
            .bind(id)
            .fetch_all(&self.readers)
            .await?;
        Ok(Lookback {
            store: self,
            id,
            game,
            filter,
            closes: closes.into_iter().map(EntryId).collect(),
            close: None,
        })
    }

    async fn recall_mentioned(
        &self,
        id: ChronicleId,
        game: &Game,
        mut mentions: Mentions,
    ) -> Stored<Game> {
        let mut rows = self.deeds(id, &mentions.deeds).await?;
        let mut traced = BTreeSet::new();
        for row in &rows {
            if let Row::Deed(deed) = row {
                mentions.scenes.push(Scene::Deed(deed.entry));
                traced.extend(deed.traces());
            }
        }
        rows.extend(self.deeds(id, &traced).await?);
        mentions.deeds.extend(traced);
        let witnesses = "(holder, number) IN (
            SELECT holder, number FROM leads INDEXED BY leads_by_deed
            WHERE chronicle = $1 AND deed IN (SELECT value FROM json_each($2)))";
        rows.extend(
            self.rows_where(id, "leads", witnesses, json(&mentions.deeds)?)
                .await?,
        );
        rows.extend(
            self.contacts(id, &Vec::from_iter(mentions.contacts))
                .await?,
        );
        let passages = self.passages(id, &mentions.scenes).await?;
        rows.extend(passages.into_iter().map(Row::from));
        Ok(game.with(&rows))
    }

    async fn deeds(&self, id: ChronicleId, entries: &BTreeSet<EntryId>) -> Stored<Vec<Row>> {
        let condition = "entry IN (SELECT value FROM json_each($2))";
        self.rows_where(id, "deeds", condition, json(entries)?)
            .await
    }

    /// The game with every period, and with so many of each character's newest leads and contacts.
    pub async fn recall_beliefs(&self, id: ChronicleId, game: &Game, each: u32) -> Stored<Game> {
        let mut rows = self
            .rows_where(id, "periods", "true", String::new())
            .await?;
        for table in ["leads", "contacts"] {
            let condition = format!("(holder, number) IN ({})", newest_of_each(table, each));
            rows.extend(
                self.rows_where(id, table, &condition, String::new())
                    .await?,
            );
        }
        let mut led_to = BTreeSet::new();
        for row in &rows {
            if let Row::Lead(lead) = row {
                led_to.insert(lead.deed);
            }
        }
        rows.extend(self.deeds(id, &led_to).await?);
        Ok(game.with(&rows))
    }

    /// How often each character has taken each action since the last refresh.
    pub async fn deeds_this_period(&self, id: ChronicleId) -> Stored<Vec<(CharacterId, Act, u32)>> {
        let sql = "
            SELECT actor, act, count(*) FROM deeds WHERE chronicle = $1 AND entry > ifnull((
                SELECT number FROM entries INDEXED BY entries_by_kind
                WHERE chronicle = $1 AND kind = 'Refresh' AND undone_by IS NULL
                ORDER BY number DESC LIMIT 1), 0)
            GROUP BY actor, act";
        let rows: Vec<(u32, String, u32)> = sqlx::query_as(sql)
            .bind(id)
            .fetch_all(&self.readers)
            .await?;
        let mut taken = Vec::new();
        for (actor, act, times) in rows {
            taken.push((CharacterId(actor), serde_json::from_str(&act)?, times));
        }
        Ok(taken)
    }
}
