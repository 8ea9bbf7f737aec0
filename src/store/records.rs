//! Game records to rows and back. The statements are made from the schema, so a record and its table cannot drift
//! apart unnoticed: a field with no column fails to load.

use std::collections::{BTreeMap, HashMap};

use futures_util::TryStreamExt;
use itertools::Itertools;
use sqlx::{AssertSqlSafe, SqliteConnection, SqlitePool};

use super::{ChronicleId, Store, Stored, json};
use crate::rules::ledger::Change;
use crate::rules::model::{CharacterId, Deed, EntryId, Game, RequestId, Row, Time};

struct Shape {
    /// Ends in `WHERE chronicle = $1`, and gives each row as a `Row` in JSON.
    select: String,
    /// These two take a chronicle (`$1`) and a JSON array of rows (`$2`).
    upsert: String,
    delete: String,
}

pub(super) struct Shapes(HashMap<&'static str, Shape>);

impl Shapes {
    pub(super) async fn read(database: &SqlitePool) -> Stored<Self> {
        let mut shapes = HashMap::new();
        for (table, record) in Row::TABLES {
            let columns = sqlx::query_as(
                "SELECT name, type, pk > 0 FROM pragma_table_info($1) WHERE name <> 'chronicle'",
            );
            shapes.insert(
                *table,
                Shape::of(
                    table,
                    record,
                    &columns.bind(table).fetch_all(database).await?,
                ),
            );
        }
        Ok(Self(shapes))
    }

    /// Each statement that these changes need, with its rows.
    pub(super) fn writes(&self, changes: &[Change]) -> Stored<Vec<(&str, String)>> {
        let mut batches = BTreeMap::<_, Vec<&Row>>::new();
        for change in changes {
            batches
                .entry((change.after.is_some(), change.row().table()))
                .or_default()
                .push(change.row());
        }
        let sql = |kept, table| {
            if kept {
                self.0[table].upsert.as_str()
            } else {
                self.0[table].delete.as_str()
            }
        };
        batches
            .into_iter()
            .map(|((kept, table), rows)| Ok((sql(kept, table), json(&rows)?)))
            .collect()
    }
}

impl Shape {
    fn of(table: &str, record: &str, columns: &[(String, String, bool)]) -> Self {
        let read = columns.iter().map(|(name, kind, _)| match kind.as_str() {
            "INT" => format!("'{name}', json(iif(\"{name}\", 'true', 'false'))"),
            "ANY" => format!("'{name}', json(\"{name}\")"),
            _ => format!("'{name}', \"{name}\""),
        });
        let sent = |(name, kind, _): &(String, String, bool)| {
            format!(
                "sent.value {} '$.{record}.{name}'",
                if kind == "ANY" { "->" } else { "->>" }
            )
        };
        let quoted = |(name, ..): &(String, String, bool)| format!("\"{name}\"");
        let (keys, rest): (Vec<_>, Vec<_>) = columns.iter().partition(|(.., is_key)| *is_key);
        let (names, values) = (
            columns.iter().map(quoted).join(", "),
            columns.iter().map(sent).join(", "),
        );
        let updates = rest
            .into_iter()
            .map(quoted)
            .map(|name| format!("{name} = excluded.{name}"))
            .join(", ");
        let key_names: String = keys
            .iter()
            .map(|key| format!(", {}", quoted(key)))
            .collect();
        let key_values: String = keys.iter().map(|key| format!(", {}", sent(key))).collect();
        Self {
            select: format!(
                "SELECT json_object('{record}', json_object({})) FROM {table} WHERE chronicle = $1",
                read.format(", ")
            ),
            upsert: format!(
                "INSERT INTO {table} (chronicle, {names}) SELECT $1, {values} FROM jsonb_each($2) sent WHERE true
                 ON CONFLICT DO UPDATE SET {updates}"
            ),
            delete: format!(
                "DELETE FROM {table} WHERE (chronicle{key_names}) IN (SELECT $1{key_values} FROM jsonb_each($2) sent)"
            ),
        }
    }
}

/// Which of a table's rows a command can touch without asking, given the period (`$2`) and the game's clock (`$3`).
fn live(table: &str) -> &'static str {
    match table {
        "periods" => "number >= $2 - 1",
        "orders" => "period >= $2 - 1",
        "spends" | "gifts" | "aids" => "period = $2",
        "placements" | "limits" => "ends > $3",
        "requests" => "verdict IS NULL",
        "deeds" => "false",
        // Enough to number the next lead, and to show the newest in `/me`.
        "leads" => {
            "(holder, number) IN (
                SELECT c.id, (SELECT max(number) FROM leads WHERE chronicle = $1 AND holder = c.id) - back.value
                FROM characters c, json_each('[0, 1, 2]') back WHERE c.chronicle = $1)"
        }
        _ => "true",
    }
}

/// History that is left on disk until a command names it.
#[derive(Clone, Copy, Debug)]
pub enum Recall {
    /// With its deed.
    Lead(CharacterId, u32),
    NewestLeads(CharacterId, u32),
    /// With the one that it traced.
    Deed(EntryId),
    Request(RequestId),
}

impl Store {
    async fn read_into(
        &self,
        database: &mut SqliteConnection,
        game: &mut Game,
        (table, condition): (&str, &str),
        (id, first, second): (ChronicleId, u32, i64),
    ) -> Stored {
        let sql = format!("{} AND {condition}", self.shapes.0[table].select);
        let mut rows = sqlx::query_scalar::<_, String>(AssertSqlSafe(sql))
            .bind(id)
            .bind(first)
            .bind(second)
            .fetch(database);
        while let Some(row) = rows.try_next().await? {
            game.insert(serde_json::from_str(&row)?);
        }
        Ok(())
    }

    /// A chronicle's live records. Their number follows the size of the cast, not the length of the history.
    pub async fn load(&self, id: ChronicleId, now: Time) -> Stored<Game> {
        let mut reading = self.readers.begin().await?;
        let sql = "SELECT newest, serial, (SELECT coalesce(max(number), 0) FROM periods WHERE chronicle = $1)
                   FROM chronicles WHERE id = $1";
        let (newest, serial, period) = sqlx::query_as(sql)
            .bind(id)
            .fetch_optional(&mut *reading)
            .await?
            .unwrap_or_default();
        let mut game = Game {
            newest: EntryId(newest),
            serial,
            ..Game::default()
        };
        for (table, _) in Row::TABLES {
            let clock = game.game_time(now).0;
            self.read_into(
                &mut reading,
                &mut game,
                (table, live(table)),
                (id, period, clock),
            )
            .await?;
        }
        Ok(game)
    }

    pub async fn recall(&self, id: ChronicleId, game: &mut Game, wanted: Recall) -> Stored {
        let mut reading = self.readers.acquire().await?;
        let (rows, first, second) = match wanted {
            Recall::Lead(holder, number) => {
                (("leads", "holder = $2 AND number = $3"), holder.0, number)
            }
            Recall::NewestLeads(holder, most) => (
                ("leads", "holder = $2 ORDER BY number DESC LIMIT $3"),
                holder.0,
                most,
            ),
            Recall::Deed(entry) => (("deeds", "entry = $2"), entry.0, 0),
            Recall::Request(request) => (("requests", "id = $2"), request.0, 0),
        };
        self.read_into(&mut reading, game, rows, (id, first, second.into()))
            .await?;
        let leads_to = match wanted {
            Recall::Lead(holder, number) => game.leads.get(&(holder, number)).map(|lead| lead.deed),
            Recall::Deed(entry) => game.deeds.get(&entry).and_then(Deed::traces),
            _ => None,
        };
        if let Some(deed) = leads_to {
            self.read_into(&mut reading, game, ("deeds", "entry = $2"), (id, deed.0, 0))
                .await?;
        }
        Ok(())
    }
}
