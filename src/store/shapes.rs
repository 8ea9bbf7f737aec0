//! The statements that turn a table's rows into records and back, made from the schema at start-up.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use itertools::Itertools;
use serde::de::value::Error;
use serde::de::{DeserializeOwned, Deserializer, Error as _, Visitor};
use sqlx::SqlitePool;

use super::{StoreError, Stored, json};
use crate::rules::facts::Change;
use crate::rules::model::{EachTable, Record, Row};

/// The statements of every table of records.
pub(super) struct Shapes(HashMap<&'static str, Shape>);

struct Shape {
    /// Ends in `WHERE chronicle = $1`, and gives each row as a `Row` in JSON.
    select: String,
    /// These two take a chronicle (`$1`) and a JSON array of rows (`$2`).
    upsert: String,
    delete: String,
}

/// A statement, and the JSON array of rows that is its `$2`.
pub(super) struct Write<'a> {
    pub sql: &'a str,
    pub rows: String,
}

#[derive(sqlx::FromRow)]
struct TableColumn {
    name: String,
    /// `INT` is a flag and `ANY` is JSON, as the first migration says.
    kind: String,
    is_key: bool,
}

impl Shapes {
    /// Fails if a record has a field that its table lacks, or the reverse.
    pub(super) async fn read(database: &SqlitePool) -> Stored<Self> {
        let sql = "SELECT name, type AS kind, pk > 0 AS is_key FROM pragma_table_info($1)
                   WHERE name <> 'chronicle'";
        let mut fields = Fields::default();
        Row::each_table(&mut fields);

        let mut shapes = HashMap::new();
        for &(table, record) in Row::TABLES {
            let columns: Vec<TableColumn> =
                sqlx::query_as(sql).bind(table).fetch_all(database).await?;
            let names: BTreeSet<&str> = columns.iter().map(|column| column.name.as_str()).collect();
            if names != fields.0[table] {
                return Err(StoreError::Shape(table));
            }
            let shape = Shape {
                select: select(table, record, &columns),
                upsert: upsert(table, record, &columns),
                delete: delete(table, record, &columns),
            };
            shapes.insert(table, shape);
        }
        Ok(Self(shapes))
    }

    pub(super) fn select(&self, table: &str) -> &str {
        &self.0[table].select
    }

    /// The statements that these changes need: removals first, and one to a table.
    pub(super) fn writes(&self, changes: &[Change]) -> Stored<Vec<Write<'_>>> {
        let mut batches = BTreeMap::<_, Vec<&Row>>::new();
        for change in changes {
            let is_kept = change.after.is_some();
            batches
                .entry((is_kept, change.row().table()))
                .or_default()
                .push(change.row());
        }
        let mut writes = Vec::new();
        for ((is_kept, table), rows) in batches {
            let shape = &self.0[table];
            let sql = if is_kept {
                &shape.upsert
            } else {
                &shape.delete
            };
            writes.push(Write {
                sql,
                rows: json(&rows)?,
            });
        }
        Ok(writes)
    }
}

impl TableColumn {
    fn quoted(&self) -> String {
        format!("\"{}\"", self.name)
    }

    /// Its name and its value, as arguments of `json_object`.
    fn read(&self) -> String {
        let column = self.quoted();
        let value = match self.kind.as_str() {
            "INT" => format!("json(iif({column}, 'true', 'false'))"),
            "ANY" => format!("json({column})"),
            _ => column,
        };
        format!("'{}', {value}", self.name)
    }

    /// Its value in one row that was sent.
    fn sent(&self, record: &str) -> String {
        let operator = if self.kind == "ANY" { "->" } else { "->>" };
        format!("sent.value {operator} '$.{record}.{}'", self.name)
    }
}

fn select(table: &str, record: &str, columns: &[TableColumn]) -> String {
    let fields = columns.iter().map(TableColumn::read).join(", ");
    format!(
        "SELECT json_object('{record}', json_object({fields})) FROM {table} WHERE chronicle = $1"
    )
}

fn upsert(table: &str, record: &str, columns: &[TableColumn]) -> String {
    let names = columns.iter().map(TableColumn::quoted).join(", ");
    let values = columns.iter().map(|column| column.sent(record)).join(", ");
    let updates = columns
        .iter()
        .filter(|column| !column.is_key)
        .map(|column| format!("{0} = excluded.{0}", column.quoted()))
        .join(", ");
    // A record may be all key.
    let resolution = if updates.is_empty() {
        "NOTHING".to_owned()
    } else {
        format!("UPDATE SET {updates}")
    };
    format!(
        "INSERT INTO {table} (chronicle, {names}) SELECT $1, {values} FROM jsonb_each($2) sent
         WHERE true ON CONFLICT DO {resolution}"
    )
}

fn delete(table: &str, record: &str, columns: &[TableColumn]) -> String {
    let mut names = "chronicle".to_owned();
    let mut values = "$1".to_owned();
    for key in columns.iter().filter(|column| column.is_key) {
        names += &format!(", {}", key.quoted());
        values += &format!(", {}", key.sent(record));
    }
    format!("DELETE FROM {table} WHERE ({names}) IN (SELECT {values} FROM jsonb_each($2) sent)")
}

/// The fields of each table's record.
#[derive(Default)]
struct Fields(HashMap<&'static str, BTreeSet<&'static str>>);

impl EachTable for Fields {
    fn table<R: Record + DeserializeOwned>(&mut self) {
        let fields = self.0.entry(R::TABLE).or_default();
        R::deserialize(FieldNames(fields)).ok();
    }
}

/// Learns a struct's fields from serde, by being asked for them.
struct FieldNames<'a>(&'a mut BTreeSet<&'static str>);

impl<'de> Deserializer<'de> for FieldNames<'_> {
    type Error = Error;

    fn deserialize_struct<V: Visitor<'de>>(
        self,
        _: &str,
        fields: &'static [&'static str],
        visitor: V,
    ) -> Result<V::Value, Error> {
        self.0.extend(fields);
        self.deserialize_any(visitor)
    }

    fn deserialize_any<V: Visitor<'de>>(self, _: V) -> Result<V::Value, Error> {
        Err(Error::custom("only the names were wanted"))
    }

    serde::forward_to_deserialize_any! {
        bool i8 i16 i32 i64 u8 u16 u32 u64 f32 f64 char str string bytes byte_buf option unit
        unit_struct newtype_struct seq tuple tuple_struct map enum identifier ignored_any
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::store::Store;

    #[tokio::test]
    async fn a_table_that_differs_from_its_record_stops_the_start() {
        for drift in [
            "ALTER TABLE braces ADD COLUMN mood TEXT",
            "ALTER TABLE characters DROP COLUMN hint",
        ] {
            let folder = tempfile::tempdir().unwrap();
            let store = Store::open(&folder.path().join("game.db")).await.unwrap();
            sqlx::query(drift).execute(&store.writer).await.unwrap();
            assert!(matches!(
                Shapes::read(&store.writer).await,
                Err(StoreError::Shape(_))
            ));
        }
    }
}
