//! Passages and conversations, which stay on disk until they are read.

use std::collections::HashMap;

use sqlx::{AssertSqlSafe, SqliteConnection};

use super::inbox::Filed;
use super::packed::{pack, unpack};
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Account, Audience, Change, Edition, Event, Step, StoryStep, Utterance};
use crate::rules::ledger::Ruling;
use crate::rules::model::{
    CharacterId, Concern, EntryId, Order, Passage, PersonId, Request, Row, Scene, Speaker, Speech,
    Time, mark,
};

/// One message of a conversation, with where it belongs.
pub struct StoredSpeech {
    /// The entry that it concerns.
    pub about: Option<EntryId>,
    pub with: Audience,
    pub speech: Speech,
}

#[derive(sqlx::FromRow)]
struct TalkRow {
    about: Option<u32>,
    character: Option<u32>,
    person: Option<u32>,
    by_player: bool,
    author: Option<u32>,
    at: i64,
    text: String,
}

impl From<TalkRow> for StoredSpeech {
    fn from(row: TalkRow) -> Self {
        let with = match row.character {
            Some(character) => CharacterId(character).into(),
            None => PersonId(row.person.unwrap_or_default()).into(),
        };
        let speaker = if row.by_player {
            Speaker::Player
        } else {
            Speaker::Storyteller
        };
        Self {
            about: row.about.map(EntryId),
            with,
            speech: Speech {
                speaker,
                author: row.author.map(PersonId),
                at: Time(row.at),
                text: row.text,
            },
        }
    }
}

/// The columns `character` and `person`.
fn party(with: Audience) -> (Option<u32>, Option<u32>) {
    match with {
        Audience::Character(character) => (Some(character.0), None),
        Audience::Person(person) => (None, Some(person.0)),
    }
}

/// Keeps whatever was said in a ruling. A conversation about a card belongs with the entry that
/// made the card.
pub(super) async fn add_talk(
    database: &mut SqliteConnection,
    id: ChronicleId,
    ruling: &Ruling,
) -> Stored {
    let sql = "
        INSERT INTO talk VALUES ($1, $2, coalesce($3, (
            SELECT min(entry) FROM marks WHERE chronicle = $1 AND mark = $4 AND changed = 1)),
            $5, $6, $7, $8, $9, $10, $11)";
    for event in &ruling.events {
        let Event::Said(said) = event else {
            continue;
        };
        let Utterance {
            with,
            concern,
            speech,
        } = said;
        let (character, person) = party(*with);
        sqlx::query(sql)
            .bind(id)
            .bind(ruling.game.newest.0)
            .bind(concern.entry.map(|entry| entry.0))
            .bind(concern.card.map(|card| mark::<Request>(&card)))
            .bind(character)
            .bind(person)
            .bind(json(concern)?)
            .bind(speech.speaker == Speaker::Player)
            .bind(speech.author.map(|author| author.0))
            .bind(speech.at.0)
            .bind(&speech.text)
            .execute(&mut *database)
            .await?;
    }
    Ok(())
}

/// Removes all that a person said as a player, from the journal and from inboxes too.
pub(super) async fn erase_talk(database: &mut SqliteConnection, person: PersonId) -> Stored {
    let sql = "SELECT chronicle, number, facts FROM talk t CROSS JOIN entries e USING (chronicle)
               WHERE author = $1 AND by_player AND number = t.entry";
    let entries: Vec<(ChronicleId, u32, Vec<u8>)> = sqlx::query_as(sql)
        .bind(person.0)
        .fetch_all(&mut *database)
        .await?;
    for (chronicle, number, facts) in entries {
        let (mut account, changes): (Account, Vec<Change>) = unpack(&facts)?;
        for step in &mut account.steps {
            if matches!(step, Step::Story(StoryStep::Said(..))) {
                *step = Step::Story(StoryStep::Erased);
            }
        }
        let sql = "
            UPDATE entries SET facts = $3 WHERE chronicle = $1 AND number = $2;
            DELETE FROM outbox WHERE chronicle = $1 AND entry = $2;
            DELETE FROM notices WHERE chronicle = $1 AND entry = $2;
            DELETE FROM talk WHERE chronicle = $1 AND entry = $2";
        sqlx::query(sql)
            .bind(chronicle)
            .bind(number)
            .bind(pack(&(account, changes))?)
            .execute(&mut *database)
            .await?;
    }
    Ok(())
}

impl Store {
    /// The rows of a table that meet a condition, whose `$2` is `wanted`.
    pub(super) async fn rows_where(
        &self,
        id: ChronicleId,
        table: &str,
        condition: &str,
        wanted: String,
    ) -> Stored<Vec<Row>> {
        let sql = format!("{} AND {condition}", self.shapes.select(table));
        let stored: Vec<String> = sqlx::query_scalar(AssertSqlSafe(sql))
            .bind(id)
            .bind(wanted)
            .fetch_all(&self.readers)
            .await?;
        let rows = stored.iter().map(|row| serde_json::from_str(row));
        Ok(rows.collect::<Result<_, _>>()?)
    }

    async fn passages_where(
        &self,
        id: ChronicleId,
        condition: &str,
        wanted: String,
    ) -> Stored<Vec<Passage>> {
        let mut passages = Vec::new();
        for row in self.rows_where(id, "passages", condition, wanted).await? {
            if let Row::Passage(passage) = row {
                passages.push(passage);
            }
        }
        passages.sort_by_key(|passage| passage.id);
        Ok(passages)
    }

    /// All that was written of these scenes, oldest first.
    pub async fn passages(&self, id: ChronicleId, scenes: &[Scene]) -> Stored<Vec<Passage>> {
        let condition = "scene IN (SELECT value FROM json_each($2))";
        self.passages_where(id, condition, json(&scenes)?).await
    }

    /// The passages whose present version an entry sent.
    pub async fn passages_sent(&self, id: ChronicleId, entry: EntryId) -> Stored<Vec<Passage>> {
        self.passages_where(id, "sent = $2", entry.0.to_string())
            .await
    }

    /// The record of what was done in a scene, and all that was written of it.
    pub(super) async fn recall_scene(&self, id: ChronicleId, scene: Scene) -> Stored<Vec<Row>> {
        let (table, condition) = match scene {
            Scene::Deed(_) => ("deeds", "entry = $2 ->> 'Deed'"),
            Scene::Card(_) => ("requests", "id = $2 ->> 'Card'"),
            Scene::Order(_) => (
                "orders",
                "period = $2 ->> '$.Order.period' AND character = $2 ->> '$.Order.character'
                 AND number = $2 ->> '$.Order.number'",
            ),
        };
        let mut rows = self.rows_where(id, table, condition, json(&scene)?).await?;
        let passages = self.passages(id, &[scene]).await?;
        rows.extend(passages.into_iter().map(Row::from));
        rows.extend(self.cards_sent_back(id, scene).await?);
        Ok(rows)
    }

    /// A scene's cards that were sent back.
    pub(super) async fn cards_sent_back(&self, id: ChronicleId, scene: Scene) -> Stored<Vec<Row>> {
        let condition = "verdict = 'Declined' AND (matter ->> '$.Outcome.deed' = $2 ->> 'Deed'
                         OR matter -> '$.Outcome.order' = $2 -> 'Order')";
        self.rows_where(id, "requests", condition, json(&scene)?)
            .await
    }

    /// The entry in which a scene's action was taken, its order filed or its card made.
    pub async fn origin(&self, id: ChronicleId, scene: Scene) -> Stored<Option<EntryId>> {
        let record = match scene {
            Scene::Deed(entry) => return Ok(Some(entry)),
            Scene::Order(key) => mark::<Order>(&((key.character, key.period), key.number)),
            Scene::Card(card) => mark::<Request>(&card),
        };
        // An order's number is given again if its filing is undone.
        let sql = "
            SELECT number FROM marks m CROSS JOIN entries e USING (chronicle)
            WHERE chronicle = $1 AND mark = $2 AND changed = 1 AND number = m.entry
                AND undone_by IS NULL AND undoes IS NULL
            ORDER BY m.entry LIMIT 1";
        let entry = sqlx::query_scalar(sql)
            .bind(id)
            .bind(record)
            .fetch_optional(&self.readers)
            .await?;
        Ok(entry.map(EntryId))
    }

    /// The close that judged an order, if one has.
    pub async fn close_of(&self, id: ChronicleId, order: &Order) -> Stored<Option<EntryId>> {
        let sql = "
            SELECT number FROM marks m CROSS JOIN entries e USING (chronicle)
            WHERE chronicle = $1 AND mark = $2 AND number = m.entry
                AND kind = 'Close' AND undone_by IS NULL";
        let entry = sqlx::query_scalar(sql)
            .bind(id)
            .bind(Row::from(order.clone()).mark())
            .fetch_optional(&self.readers)
            .await?;
        Ok(entry.map(EntryId))
    }

    /// Takes the words out of each telling that has been replaced or withdrawn, so that its reader
    /// has only what holds.
    pub(super) async fn mark_replaced(&self, id: ChronicleId, inbox: &mut [Filed]) -> Stored {
        let tellings = inbox
            .iter_mut()
            .flat_map(|filed| filed.notice.tellings_mut());
        let passages: Vec<u32> = tellings.map(|telling| telling.passage.0).collect();
        if passages.is_empty() {
            return Ok(());
        }
        let sql = "SELECT id, iif(kind = 'Withdrawn', NULL, sent) FROM passages
                   WHERE chronicle = $1 AND sent IS NOT NULL AND id IN (SELECT value FROM json_each($2))";
        let newest: Vec<(u32, Option<u32>)> = sqlx::query_as(sql)
            .bind(id)
            .bind(json(&passages)?)
            .fetch_all(&self.readers)
            .await?;
        let newest: HashMap<u32, Option<u32>> = newest.into_iter().collect();
        for filed in inbox {
            for telling in filed.notice.tellings_mut() {
                telling.version = match newest.get(&telling.passage.0) {
                    Some(None) => Edition::Withdrawn,
                    Some(Some(sent)) if *sent > filed.entry.0 => Edition::Replaced,
                    _ => continue,
                };
                telling.text = None;
            }
        }
        Ok(())
    }

    /// What the conversation was about in which this entry said something to, or for, this party.
    pub async fn concern_of(
        &self,
        id: ChronicleId,
        entry: EntryId,
        with: Audience,
    ) -> Stored<Option<Concern>> {
        let sql = "SELECT concern FROM talk
                   WHERE chronicle = $1 AND entry = $2 AND +character IS $3 AND +person IS $4";
        let (character, person) = party(with);
        let stored: Option<String> = sqlx::query_scalar(sql)
            .bind(id)
            .bind(entry.0)
            .bind(character)
            .bind(person)
            .fetch_optional(&self.readers)
            .await?;
        Ok(stored.as_deref().map(serde_json::from_str).transpose()?)
    }

    async fn talk_where(
        &self,
        id: ChronicleId,
        condition: &str,
        wanted: u32,
    ) -> Stored<Vec<StoredSpeech>> {
        let sql = format!("SELECT * FROM talk WHERE chronicle = $1 AND {condition} ORDER BY entry");
        let rows: Vec<TalkRow> = sqlx::query_as(AssertSqlSafe(sql))
            .bind(id)
            .bind(wanted)
            .fetch_all(&self.readers)
            .await?;
        Ok(rows.into_iter().map(StoredSpeech::from).collect())
    }

    /// All that was said about an entry or, if it is itself a message, in its conversation.
    pub async fn talk_of(&self, id: ChronicleId, entry: EntryId) -> Stored<Vec<StoredSpeech>> {
        let condition = "rowid IN (
            SELECT rowid FROM talk WHERE chronicle = $1 AND about = $2
            UNION SELECT other.rowid FROM talk own CROSS JOIN talk other USING (chronicle, concern)
            WHERE chronicle = $1 AND own.entry = $2
                AND other.character IS own.character AND other.person IS own.person)";
        self.talk_where(id, condition, entry.0).await
    }

    /// All that a person has said as a player.
    pub async fn talk_by(&self, id: ChronicleId, person: PersonId) -> Stored<Vec<StoredSpeech>> {
        self.talk_where(id, "by_player AND author = $2", person.0)
            .await
    }

    /// All that was said about the entries from `oldest` to `newest`.
    pub async fn talk_about(
        &self,
        id: ChronicleId,
        oldest: EntryId,
        newest: EntryId,
    ) -> Stored<Vec<StoredSpeech>> {
        let sql = "SELECT * FROM talk INDEXED BY talk_by_subject
                   WHERE chronicle = $1 AND about BETWEEN $2 AND $3 ORDER BY entry";
        let query = sqlx::query_as::<_, TalkRow>(sql)
            .bind(id)
            .bind(oldest.0)
            .bind(newest.0);
        let rows = query.fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(StoredSpeech::from).collect())
    }
}
