//! Loading a chronicle: its live records at once, and its history as a command needs it.

use futures_util::TryStreamExt;
use sqlx::{AssertSqlSafe, SqliteConnection};

use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Change, History};
use crate::rules::model::{CharacterId, EntryId, Game, Name, Need, PersonId, RECENT, Row, Time};

/// Some of a table's rows. The condition's `$1` is the chronicle, and `$2` and `$3` are `values`.
struct Selection<'a> {
    table: &'a str,
    condition: &'a str,
    values: [i64; 2],
}

/// Which of a table's rows are live, given the period (`$2`) and the game's clock (`$3`).
/// `Game::let_go` keeps memory to the same.
fn live(table: &str) -> String {
    match table {
        "periods" => "number >= $2 - 1".into(),
        "orders" => "period >= $2 - 1".into(),
        "spends" | "refunds" | "recesses" | "gifts" | "aids" | "leftovers" | "late_levels" => {
            "period = $2".into()
        }
        "placements" | "limits" | "known_blocks" => "ends > $3".into(),
        "requests" => "verdict IS NULL".into(),
        "deeds" => "false".into(),
        "passages" => or_of_this_cycle(table, "held = 1"),
        "clippings" => or_of_this_cycle(table, "fate IS NULL"),
        "leads" => format!("(holder, number) IN ({})", newest_of_each("leads", RECENT)),
        "contacts" => format!(
            "(holder, number) IN ({} UNION
                SELECT character, coalesce(aim ->> '$.Trace', aim ->> '$.Attack', aim ->> '$.Follow') FROM orders
                WHERE chronicle = $1 AND period >= $2 - 1)",
            newest_of_each("contacts", RECENT)
        ),
        _ => "true".into(),
    }
}

/// Those that meet a condition, and all that are about this cycle's orders or later ones. Each has an index.
fn or_of_this_cycle(table: &str, condition: &str) -> String {
    format!(
        "id IN (SELECT id FROM {table} WHERE chronicle = $1 AND {condition}
                UNION SELECT id FROM {table} INDEXED BY {table}_by_period WHERE chronicle = $1 AND scene ->> '$.Order.period' >= $2)"
    )
}

/// The holder and the number of each character's newest leads or contacts.
pub(super) fn newest_of_each(table: &str, most: u32) -> String {
    format!(
        "SELECT recent.holder, recent.number FROM characters c CROSS JOIN {table} recent
         WHERE c.chronicle = $1 AND recent.chronicle = $1 AND recent.holder = c.id AND recent.number IN (
             SELECT number FROM {table} WHERE chronicle = $1 AND holder = c.id
             ORDER BY number DESC LIMIT {most})"
    )
}

impl Selection<'_> {
    fn of(table: &'static str, condition: &'static str, first: u32, second: u32) -> Self {
        Self {
            table,
            condition,
            values: [first.into(), second.into()],
        }
    }

    fn deed(entry: EntryId) -> Self {
        Self::of("deeds", "entry = $2", entry.0, 0)
    }
}

impl Store {
    async fn read(
        &self,
        database: &mut SqliteConnection,
        id: ChronicleId,
        wanted: Selection<'_>,
    ) -> Stored<Vec<Row>> {
        let sql = format!(
            "{} AND {}",
            self.shapes.select(wanted.table),
            wanted.condition
        );
        let mut stored = sqlx::query_scalar::<_, String>(AssertSqlSafe(sql))
            .bind(id)
            .bind(wanted.values[0])
            .bind(wanted.values[1])
            .fetch(database);
        let mut rows = Vec::new();
        while let Some(row) = stored.try_next().await? {
            rows.push(serde_json::from_str(&row)?);
        }
        Ok(rows)
    }

    /// A chronicle's live records.
    pub async fn load(&self, id: ChronicleId, now: Time) -> Stored<Game> {
        let mut reading = self.readers.begin().await?;
        let sql = "SELECT newest, serial, (SELECT coalesce(max(number), 0) FROM periods WHERE chronicle = $1)
                   FROM chronicles WHERE id = $1";
        let counts = sqlx::query_as(sql)
            .bind(id)
            .fetch_optional(&mut *reading)
            .await?;
        let (newest, serial, period) = counts.unwrap_or_default();
        let mut game = Game {
            newest: EntryId(newest),
            serial,
            ..Game::default()
        };

        for (table, _) in Row::TABLES {
            // The pause is loaded before the tables whose rows end by the game's clock.
            let values = [period, game.game_time(now).0];
            let wanted = Selection {
                table,
                condition: &live(table),
                values,
            };
            for row in self.read(&mut reading, id, wanted).await? {
                game.insert(row);
            }
        }

        let sql = "SELECT p.id, p.name FROM requests r JOIN people p ON p.id = r.person
                     WHERE chronicle = $1 AND verdict IS NULL AND p.name IS NOT NULL";
        let claimants: Vec<(u32, String)> = sqlx::query_as(sql)
            .bind(id)
            .fetch_all(&mut *reading)
            .await?;
        for (person, name) in claimants {
            game.claimants
                .insert_mut(PersonId(person), Name::new(&name));
        }

        let sql = "SELECT id, until, name FROM former_names WHERE chronicle = $1";
        let former: Vec<(u32, u32, String)> = sqlx::query_as(sql)
            .bind(id)
            .fetch_all(&mut *reading)
            .await?;
        for (named, until, name) in former {
            game.former_names
                .insert_mut((named, EntryId(until)), Name::new(&name));
        }
        Ok(game)
    }

    /// Some contacts, each by its holder and its number.
    pub(super) async fn contacts(
        &self,
        id: ChronicleId,
        keys: &[(CharacterId, u32)],
    ) -> Stored<Vec<Row>> {
        let condition = "(holder, number) IN (SELECT value ->> 0, value ->> 1 FROM json_each($2))";
        self.rows_where(id, "contacts", condition, json(&keys)?)
            .await
    }

    /// Writes records that are no part of play, and so of no entry.
    pub async fn write_records(&self, id: ChronicleId, changes: &[Change]) -> Stored {
        for write in self.shapes.writes(changes)? {
            let query = sqlx::query(AssertSqlSafe(write.sql.to_owned()));
            self.write_unsynced(query.bind(id).bind(write.rows)).await?;
        }
        Ok(())
    }

    /// The history that a command or a screen has said it needs.
    pub async fn recall(&self, id: ChronicleId, need: Need) -> Stored<History> {
        const NUMBERED: &str = "holder = $2 AND number = $3";
        const NEWEST: &str = "holder = $2 ORDER BY number DESC LIMIT $3";
        let wanted = match need {
            Need::Lead(holder, number) => Selection::of("leads", NUMBERED, holder.0, number),
            Need::NewestLeads(holder, most) => Selection::of("leads", NEWEST, holder.0, most),
            Need::Contact(holder, number) => Selection::of("contacts", NUMBERED, holder.0, number),
            Need::NewestContacts(holder, most) => Selection::of("contacts", NEWEST, holder.0, most),
            Need::NamedContacts(holder, other) => Selection::of(
                "contacts",
                "holder = $2 AND other = $3 AND named",
                holder.0,
                other.0,
            ),
            Need::Contacts(ref keys) => {
                return Ok(History {
                    rows: self.contacts(id, keys).await?,
                    ..History::default()
                });
            }
            Need::Deed(entry) => Selection::deed(entry),
            Need::Request(request) => Selection::of("requests", "id = $2", request.0, 0),
            Need::Scene(scene) => {
                return Ok(History {
                    rows: self.recall_scene(id, scene).await?,
                    ..History::default()
                });
            }
            Need::Undo(entry) => return self.recall_undo(id, entry, false).await,
            Need::UndoChain(entry) => return self.recall_undo(id, entry, true).await,
            Need::Past(entry) => return self.recall_past(id, entry).await,
        };
        let mut reading = self.readers.acquire().await?;
        let mut rows = self.read(&mut reading, id, wanted).await?;
        let leads_to = match (&need, rows.first()) {
            (Need::Lead(..), Some(Row::Lead(lead))) => Some(lead.deed),
            (Need::Deed(_), Some(Row::Deed(deed))) => deed.traces(),
            _ => None,
        };
        if let Some(Row::Deed(trace)) = rows.first()
            && let Some(number) = trace.lead
        {
            let followed = Selection::of("leads", NUMBERED, trace.actor.0, number);
            rows.extend(self.read(&mut reading, id, followed).await?);
        }
        if let Some(entry) = leads_to {
            rows.extend(self.read(&mut reading, id, Selection::deed(entry)).await?);
        }
        drop(reading);
        if let Some(Row::Request(request)) = rows.first()
            && let Some(scene) = request.scene()
        {
            rows.extend(self.story_of(id, &[scene]).await?);
        }
        Ok(History {
            rows,
            ..History::default()
        })
    }
}
