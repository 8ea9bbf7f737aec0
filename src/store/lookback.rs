//! Reading back through the journal a stretch at a time, so that memory does not grow with the
//! years.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::journal::Depth;
use super::records::newest_of_each;
use super::story::CARDS_OF_SCENES;
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Entry, Filter, Judged, Step};
use crate::rules::model::{Act, CharacterId, EntryId, Game, Kind, Order, Row, Scene, Time};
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
    /// The verdicts on the orders of these cycles, kept from one stretch to the next.
    verdicts: (BTreeSet<u32>, Arc<[Judged]>),
}

/// Some entries of one period, newest first.
pub struct Stretch {
    pub entries: Vec<Entry>,
    /// The game, with all of the past that the entries speak of.
    game: Game,
    judged: Arc<[Judged]>,
}

impl Stretch {
    pub fn annals(&self) -> Annals<'_> {
        Annals::of(&self.game, &self.judged)
    }
}

/// The records that some entries speak of, by their keys.
#[derive(Default)]
struct Mentions {
    deeds: BTreeSet<EntryId>,
    contacts: BTreeSet<(CharacterId, u32)>,
    scenes: Vec<Scene>,
    /// The cycles of the orders that were filed, and of those that were judged.
    filed_in: BTreeSet<u32>,
    judged_in: BTreeSet<u32>,
}

impl Mentions {
    fn add_order(&mut self, order: &Order) {
        self.scenes.push(order.scene());
        self.filed_in.insert(order.period);
        self.contacts
            .extend(order.aim.contact().map(|number| (order.character, number)));
    }

    fn add(&mut self, entry: &Entry) {
        self.deeds.insert(entry.number);
        for change in entry.changes() {
            match change.row() {
                Row::Deed(deed) => _ = self.deeds.insert(deed.entry),
                Row::Lead(lead) => _ = self.deeds.insert(lead.deed),
                Row::Contact(contact) => _ = self.contacts.insert((contact.holder, contact.number)),
                Row::Order(order) if entry.kind != Kind::Close => self.add_order(order),
                _ => {}
            }
        }
        let judged = entry.reckoning().and_then(|closed| closed.judged.first());
        self.judged_in
            .extend(judged.map(|judged| judged.order.period));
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
    pub async fn next(&mut self) -> Stored<Option<Stretch>> {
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

        let mut mentions = Mentions::default();
        for entry in &entries {
            mentions.add(entry);
        }
        if !mentions.filed_in.is_subset(&self.verdicts.0) {
            // The old ones go first, as each cycle's can be large.
            self.verdicts = Default::default();
            self.verdicts = (
                mentions.filed_in.clone(),
                store.judged_in(id, &mentions.filed_in).await?,
            );
        }
        Ok(Some(Stretch {
            entries,
            game: store.recall_mentioned(id, self.game, mentions).await?,
            judged: self.verdicts.1.clone(),
        }))
    }

    fn close_after(&self, entry: EntryId) -> Option<EntryId> {
        self.closes.iter().copied().rfind(|close| *close >= entry)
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
            verdicts: Default::default(),
        })
    }

    /// All that the view of one move needs, with the entry of its action.
    pub async fn recall_move(&self, id: ChronicleId, game: &Game, scene: Scene) -> Stored<Stretch> {
        let entry = match scene.deed() {
            Some(taken) => self.entry(id, taken, Depth::Whole).await?,
            None => None,
        };
        self.recall_scenes(id, game, &[scene], entry).await
    }

    /// All that a list of moves needs. Of an action, that is its deed and whether it was sent back.
    pub async fn recall_moves(
        &self,
        id: ChronicleId,
        game: &Game,
        scenes: &[Scene],
    ) -> Stored<Stretch> {
        let (actions, others): (Vec<Scene>, Vec<Scene>) =
            scenes.iter().partition(|scene| scene.deed().is_some());
        let taken = actions.iter().filter_map(|scene| scene.deed());
        let mut rows = self.deeds(id, &taken.collect()).await?;
        let sent_back = format!("{CARDS_OF_SCENES} AND +verdict = 'Declined'");
        rows.extend(
            self.rows_where(id, "requests", &sent_back, json(&actions)?)
                .await?,
        );
        self.recall_scenes(id, &game.with(&rows), &others, None)
            .await
    }

    async fn recall_scenes(
        &self,
        id: ChronicleId,
        game: &Game,
        scenes: &[Scene],
        entry: Option<Entry>,
    ) -> Stored<Stretch> {
        let mut game = game.clone();
        let mut mentions = Mentions::default();
        for &scene in scenes {
            if scene
                .order()
                .is_none_or(|key| game.orders.get(&key).is_none())
            {
                game = game.with(&self.recall_scene(id, scene).await?);
            }
            if let Some(order) = scene.order().and_then(|key| game.orders.get(&key)) {
                mentions.add_order(order);
            }
        }
        if let Some(entry) = &entry {
            mentions.add(entry);
        }
        let judged = self.judged_in(id, &mentions.filed_in).await?;
        let game = self.recall_mentioned(id, &game, mentions).await?;
        Ok(Stretch {
            entries: Vec::from_iter(entry),
            game,
            judged,
        })
    }

    /// A cycle's orders, with all that their views need.
    pub async fn recall_cycle(&self, id: ChronicleId, game: &Game, period: u32) -> Stored<Stretch> {
        let orders = self
            .rows_where(id, "orders", "period = $2 + 0", period.to_string())
            .await?;
        let mut mentions = Mentions::default();
        for row in &orders {
            if let Row::Order(order) = row {
                mentions.add_order(order);
            }
        }
        Ok(Stretch {
            entries: Vec::new(),
            judged: self.judged_in(id, &mentions.filed_in).await?,
            game: self
                .recall_mentioned(id, &game.with(&orders), mentions)
                .await?,
        })
    }

    /// The entries that ended the last two periods, the later first. One that has not ended gives 0.
    pub async fn last_two_ends(&self, id: ChronicleId) -> Stored<[EntryId; 2]> {
        let sql = "SELECT number FROM entries INDEXED BY entries_by_kind
            WHERE chronicle = $1 AND kind IN ('Refresh', 'Close') AND undone_by IS NULL
            ORDER BY number DESC LIMIT 2";
        let ends: Vec<u32> = sqlx::query_scalar(sql)
            .bind(id)
            .fetch_all(&self.readers)
            .await?;
        Ok([0, 1].map(|at| EntryId(ends.get(at).copied().unwrap_or(0))))
    }

    /// The newest actions of one character, or else of anyone.
    pub async fn newest_deeds(
        &self,
        id: ChronicleId,
        actor: Option<CharacterId>,
        most: usize,
    ) -> Stored<Vec<EntryId>> {
        let sql = match actor {
            Some(_) => {
                "SELECT d.entry FROM entry_characters c CROSS JOIN deeds d USING (chronicle, entry)
            WHERE chronicle = $1 AND character = $2 AND actor = $2 ORDER BY c.entry DESC LIMIT $3"
            }
            None => {
                "SELECT entry FROM deeds WHERE chronicle = $1 AND $2 IS NULL ORDER BY entry DESC LIMIT $3"
            }
        };
        let query = sqlx::query_scalar(sql)
            .bind(id)
            .bind(actor.map(|actor| actor.0))
            .bind(most as u32);
        Ok(query
            .fetch_all(&self.readers)
            .await?
            .into_iter()
            .map(EntryId)
            .collect())
    }

    /// When the period in play was opened.
    pub async fn period_began(&self, id: ChronicleId) -> Stored<Option<(EntryId, Time)>> {
        let sql = "SELECT max(number), at FROM entries INDEXED BY entries_by_kind
            WHERE chronicle = $1 AND kind IN ('Refresh', 'Close') AND undone_by IS NULL";
        let (entry, at): (Option<u32>, Option<i64>) = sqlx::query_as(sql)
            .bind(id)
            .fetch_one(&self.readers)
            .await?;
        Ok(entry.map(EntryId).zip(at.map(Time)))
    }

    async fn judged_in(&self, id: ChronicleId, periods: &BTreeSet<u32>) -> Stored<Arc<[Judged]>> {
        let mut judged = Vec::new();
        for period in periods {
            judged.extend(
                self.close_of(id, *period)
                    .await?
                    .into_iter()
                    .flat_map(|close| close.judged)
                    .flatten(),
            );
        }
        Ok(judged.into())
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
        rows.extend(self.leads_to(id, &mentions.deeds).await?);
        rows.extend(
            self.contacts(id, &Vec::from_iter(mentions.contacts))
                .await?,
        );
        rows.extend(self.story_of(id, &mentions.scenes).await?);
        if !mentions.filed_in.is_empty() {
            let cycles = json(&mentions.filed_in)?;
            let wanted = "number IN (SELECT value FROM json_each($2))";
            let traced = format!(
                "(holder, number) IN (SELECT holder, number FROM contacts INDEXED BY named_contacts
                WHERE chronicle = $1 AND named AND month IN (SELECT month FROM periods WHERE chronicle = $1 AND {wanted}))"
            );
            rows.extend(
                self.rows_where(id, "contacts", &traced, cycles.clone())
                    .await?,
            );
            rows.extend(self.rows_where(id, "periods", wanted, cycles).await?);
        }
        let periods = json(&(&mentions.filed_in | &mentions.judged_in))?;
        let changed = "period IN (SELECT value FROM json_each($2)) AND state <> 'Sealed'";
        rows.extend(self.rows_where(id, "orders", changed, periods).await?);
        Ok(game.with(&rows))
    }

    pub(super) async fn leads_to(
        &self,
        id: ChronicleId,
        deeds: &BTreeSet<EntryId>,
    ) -> Stored<Vec<Row>> {
        let condition = "(holder, number) IN (
            SELECT holder, number FROM leads INDEXED BY leads_by_deed
            WHERE chronicle = $1 AND deed IN (SELECT value FROM json_each($2)))";
        self.rows_where(id, "leads", condition, json(deeds)?).await
    }

    pub(super) async fn deeds(
        &self,
        id: ChronicleId,
        entries: &BTreeSet<EntryId>,
    ) -> Stored<Vec<Row>> {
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
