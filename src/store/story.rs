//! Passages and conversations, which stay on disk until they are read.

use sqlx::types::Json;
use sqlx::{AssertSqlSafe, SqliteConnection};

use super::packed::{pack, unpack};
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Account, Audience, Change, Event, Step, StoryStep, Utterance};
use crate::rules::ledger::Ruling;
use crate::rules::model::{
    Attack, CharacterId, Concern, EntryId, OrderKey, Passage, PersonId, Request, Row, Scene,
    Speaker, Speech, Time, Verdict, mark,
};

/// One message of a conversation, with where it belongs.
pub struct StoredSpeech {
    /// The entry that it concerns.
    pub about: Option<EntryId>,
    /// The order whose card it was begun from. That card's entry is the whole close.
    pub order: Option<OrderKey>,
    pub with: Audience,
    pub by_narrator: bool,
    pub speech: Speech,
}

/// A condition on `requests`, whose `$2` is a list of scenes.
pub(super) const CARDS_OF_SCENES: &str = "id IN (
    SELECT id FROM requests INDEXED BY cards_by_move
    WHERE chronicle = $1 AND coalesce(matter -> '$.Outcome.order', matter -> '$.Outcome.deed')
        IN (SELECT coalesce(value -> 'Order', value -> 'Deed') FROM json_each($2)))";

/// The columns of a `TalkRow`.
const TALK: &str = "
    SELECT *, ifnull(author = concern ->> 'narrator', 0) AS by_narrator,
        (SELECT nullif(matter -> '$.Outcome.order', 'null') FROM requests
            WHERE chronicle = talk.chronicle AND id = talk.concern ->> 'card') AS of_order";

#[derive(sqlx::FromRow)]
struct TalkRow {
    about: Option<u32>,
    of_order: Option<Json<OrderKey>>,
    by_narrator: bool,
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
            order: row.of_order.map(|order| order.0),
            by_narrator: row.by_narrator,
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

/// G10: the messages of a character's conversations stay with the person who played them.
pub(super) async fn leave_talk_behind(
    database: &mut SqliteConnection,
    id: ChronicleId,
    changes: &[Change],
) -> Stored {
    let sql = "
        UPDATE notices SET character = NULL, person = $3 WHERE chronicle = $1 AND character = $2
            AND EXISTS (SELECT 1 FROM talk t WHERE (t.chronicle, t.entry) = ($1, notices.entry) AND +t.character = $2);
        UPDATE talk SET character = NULL, person = $3 WHERE chronicle = $1 AND character = $2";
    for change in changes {
        if let (Some(Row::Character(was)), Some(Row::Character(is))) =
            (&change.before, &change.after)
            && let Some(former) = was.player.filter(|former| is.player != Some(*former))
        {
            let query = sqlx::query(sql).bind(id).bind(was.id.0).bind(former.0);
            query.execute(&mut *database).await?;
        }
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
        rows.extend(self.story_of(id, &[scene]).await?);
        Ok(rows)
    }

    /// The cards, the words and the gazette's lines of these moves, whatever became of them.
    pub(super) async fn story_of(&self, id: ChronicleId, scenes: &[Scene]) -> Stored<Vec<Row>> {
        let of_scenes = "scene IN (SELECT value FROM json_each($2))";
        let mut rows = Vec::new();
        for (table, condition) in [
            ("passages", of_scenes),
            ("clippings", of_scenes),
            ("requests", CARDS_OF_SCENES),
        ] {
            if !scenes.is_empty() {
                rows.extend(
                    self.rows_where(id, table, condition, json(&scenes)?)
                        .await?,
                );
            }
        }
        Ok(rows)
    }

    /// C1: all that was withdrawn from a character, with its lines for the gazette.
    pub async fn drafts_for(&self, id: ChronicleId, character: CharacterId) -> Stored<Vec<Row>> {
        let drafts = "kind = 'Withdrawn' AND character = $2 + 0";
        let mut rows = self
            .rows_where(id, "passages", drafts, character.0.to_string())
            .await?;
        let scenes = Vec::from_iter(rows.iter().filter_map(Row::scene));
        rows.extend(self.story_of(id, &scenes).await?);
        Ok(rows)
    }

    /// The storytellers' entries that have changed a move since this one, and that stand.
    pub async fn corrections_of(
        &self,
        id: ChronicleId,
        scene: Scene,
        since: EntryId,
    ) -> Stored<Vec<EntryId>> {
        let mut marks = vec![scene.mark()];
        for row in self.story_of(id, &[scene]).await? {
            if matches!(&row, Row::Request(card) if card.verdict == Some(Verdict::Declined)) {
                marks.push(row.mark());
            }
        }
        let sql = "
            SELECT DISTINCT number FROM json_each($2) wanted
            CROSS JOIN marks m ON (m.chronicle, m.mark, m.changed) = ($1, wanted.value, 1)
            CROSS JOIN entries e ON (e.chronicle, e.number) = ($1, m.entry)
            WHERE m.entry > $3 AND undone_by IS NULL AND +kind IN ('Override', 'Decision') ORDER BY number";
        let query = sqlx::query_scalar(sql)
            .bind(id)
            .bind(json(&marks)?)
            .bind(since.0);
        Ok(query
            .fetch_all(&self.readers)
            .await?
            .into_iter()
            .map(EntryId)
            .collect())
    }

    /// The entry that rolled the Attack which this one declared, if that stands.
    pub async fn roll_of(&self, id: ChronicleId, declared: EntryId) -> Stored<Option<EntryId>> {
        let sql = "
            SELECT min(number) FROM entries WHERE chronicle = $1 AND undone_by IS NULL AND undoes IS NULL
            AND number IN (
                SELECT entry FROM marks WHERE (chronicle, mark, changed) = ($1, $3, 1) AND entry > $2
                INTERSECT SELECT entry FROM marks WHERE (chronicle, mark, changed) = ($1, $4, 1))";
        let query = sqlx::query_scalar(sql)
            .bind(id)
            .bind(declared.0)
            .bind(mark::<Attack>(&declared))
            .bind(Scene::Deed(declared).mark());
        let roll: Option<u32> = query.fetch_one(&self.readers).await?;
        Ok(roll.map(EntryId))
    }

    /// The entry in which a scene's action was taken, its order filed or its card made.
    pub async fn origin(&self, id: ChronicleId, scene: Scene) -> Stored<Option<EntryId>> {
        if let Scene::Deed(entry) = scene {
            return Ok(Some(entry));
        }
        // An order's number is given again if its filing is undone.
        let sql = "
            SELECT number FROM marks m CROSS JOIN entries e USING (chronicle)
            WHERE chronicle = $1 AND mark = $2 AND changed = 1 AND number = m.entry
                AND (undone_by IS NULL OR kind = 'Close') AND undoes IS NULL
            ORDER BY m.entry LIMIT 1";
        let entry = sqlx::query_scalar(sql)
            .bind(id)
            .bind(scene.mark())
            .fetch_optional(&self.readers)
            .await?;
        Ok(entry.map(EntryId))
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
        let sql = format!("{TALK} FROM talk WHERE chronicle = $1 AND {condition} ORDER BY entry");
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

    /// All that was said from the cards of an order.
    pub async fn talk_on_card_of(
        &self,
        id: ChronicleId,
        order: OrderKey,
    ) -> Stored<Vec<StoredSpeech>> {
        let condition = "character = $2 AND of_order IS NOT NULL";
        let mut talk = self.talk_where(id, condition, order.character.0).await?;
        talk.retain(|said| said.order == Some(order));
        Ok(talk)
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
        let sql = format!(
            "{TALK} FROM talk INDEXED BY talk_by_subject
                   WHERE chronicle = $1 AND about BETWEEN $2 AND $3 ORDER BY entry"
        );
        let query = sqlx::query_as::<_, TalkRow>(AssertSqlSafe(sql))
            .bind(id)
            .bind(oldest.0)
            .bind(newest.0);
        let rows = query.fetch_all(&self.readers).await?;
        Ok(rows.into_iter().map(StoredSpeech::from).collect())
    }
}
