//! What is still to be sent. Each person, and each chronicle's log, is a lane of its own, sent in
//! order.

use super::inbox::StoredNotice;
use super::retract::lapse;
use super::{ChronicleId, Store, Stored};
use crate::rules::facts::{Audience, Lapse, Notice};
use crate::rules::model::{CharacterId, EntryId, PersonId, RequestId};
use crate::words::message::Post;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Person(PersonId),
    Log(ChronicleId),
    News(ChronicleId),
}

/// Word for the courier that a lane has mail, and whose it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ticket {
    pub lane: Lane,
    pub chronicle: ChronicleId,
    pub urgency: Urgency,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Urgency {
    /// Someone is waiting for it.
    Live,
    /// One of many, such as a month's reports, or left over from earlier.
    Bulk,
}

impl Ticket {
    /// For a live DM.
    pub fn dm(chronicle: ChronicleId, to: PersonId) -> Self {
        Self {
            lane: Lane::Person(to),
            chronicle,
            urgency: Urgency::Live,
        }
    }

    /// For a live post.
    pub fn log(chronicle: ChronicleId) -> Self {
        Self {
            lane: Lane::Log(chronicle),
            chronicle,
            urgency: Urgency::Live,
        }
    }

    /// For a post in the public channel.
    pub fn news(chronicle: ChronicleId) -> Self {
        Self {
            lane: Lane::News(chronicle),
            ..Self::log(chronicle)
        }
    }

    pub fn bulk(self) -> Self {
        Self {
            urgency: Urgency::Bulk,
            ..self
        }
    }
}

/// Something to send.
pub struct Outgoing {
    pub id: i64,
    pub chronicle: ChronicleId,
    pub server: u64,
    pub server_name: String,
    pub nonce: String,
    pub entry: EntryId,
    pub content: Content,
    /// Whether its reader has already seen what it says, in a reply or in their inbox.
    pub is_read: bool,
    pub lapse: Option<Lapse>,
    /// The other notices of the same correction, as far as they still hold.
    pub bundled: Vec<Notice>,
    /// C6: if it corrects a DM that has gone, the id of each message that this took.
    pub edits: Option<Vec<u64>>,
    /// How many parts of a long DM have gone.
    pub parts_sent: usize,
    /// Whether its lane held nothing after it.
    pub is_last: bool,
}

/// What a letter carries.
pub enum Content {
    Post(Post),
    /// One of its entry's notices, to be worded as it is sent.
    Notice(Audience, Notice),
}

#[derive(sqlx::FromRow)]
struct OutboxRow {
    id: i64,
    chronicle: ChronicleId,
    entry: u32,
    server: u64,
    name: String,
    nonce: String,
    post: Option<String>,
    is_read: bool,
    parts_sent: u32,
    lapse: Option<String>,
    edits: Option<String>,
    bundle: Option<String>,
    #[sqlx(flatten)]
    notice: StoredNotice,
}

impl OutboxRow {
    fn content(&self) -> Stored<Content> {
        Ok(match &self.post {
            Some(post) => Content::Post(serde_json::from_str(post)?),
            None => Content::Notice(self.notice.audience(), self.notice.notice()?),
        })
    }
}

/// What became of a letter.
#[derive(Clone, Copy)]
pub enum Receipt {
    /// One part of a DM has gone, as this message if Discord's answer could be read.
    Part { message: Option<u64>, is_last: bool },
    /// Its words reached their reader.
    Read,
    /// It is a request's card, and is now this message of this channel.
    Card {
        request: RequestId,
        channel: u64,
        message: u64,
    },
    /// Whatever it said is still in the inbox, unread.
    Dropped,
}

impl Store {
    /// A bulk ticket for each lane that has anything to send.
    pub async fn lanes(&self) -> Stored<Vec<Ticket>> {
        let sql = "
            SELECT person, min(chronicle), news FROM outbox o CROSS JOIN chronicles c ON c.id = chronicle
            WHERE server > 0 AND NOT suspended
            GROUP BY person, iif(person IS NULL, chronicle, 0), news";
        let rows: Vec<(Option<u32>, ChronicleId, bool)> =
            sqlx::query_as(sql).fetch_all(&self.readers).await?;
        let ticket = |(person, chronicle, is_news)| match person {
            Some(person) => Ticket::dm(chronicle, PersonId(person)).bulk(),
            None if is_news => Ticket::news(chronicle).bulk(),
            None => Ticket::log(chronicle).bulk(),
        };
        Ok(rows.into_iter().map(ticket).collect())
    }

    /// The letter at the head of a lane.
    pub async fn next_letter(&self, lane: Lane) -> Stored<Option<Outgoing>> {
        let (person, log) = match lane {
            Lane::Person(person) => (Some(person.0), ChronicleId(0)),
            Lane::Log(chronicle) | Lane::News(chronicle) => (None, chronicle),
        };
        let sql = concat!(
            "
            SELECT o.id, chronicle, entry, server, name, nonce, post, character, n.person,
                facts, words, parts_sent, bundle, state IS 'Read' AS is_read,
                   iif(is_edit, iif(sent_to = o.person, messages, '[]'), NULL) AS edits, ",
            lapse!(),
            " AS lapse
            FROM outbox o LEFT JOIN notices n USING (chronicle, entry, place)
            CROSS JOIN chronicles c ON c.id = chronicle
            WHERE o.person IS $1 AND iif(o.person IS NULL, o.chronicle, 0) = $2 AND news = $3
                AND server > 0 AND NOT suspended
            ORDER BY o.id LIMIT 2"
        );
        loop {
            let rows: Vec<OutboxRow> = sqlx::query_as(sql)
                .bind(person)
                .bind(log)
                .bind(matches!(lane, Lane::News(_)))
                .fetch_all(&self.readers)
                .await?;
            let is_last = rows.len() == 1;
            let Some(row) = rows.into_iter().next() else {
                return Ok(None);
            };
            let id = row.id;
            if let Ok(mut content) = row.content() {
                let mut bundled = self.bundled_with(&row).await?;
                if let Content::Notice(to, notice) = &mut content {
                    let all = std::iter::once(notice).chain(&mut bundled);
                    let all = all.map(|notice| (EntryId(row.entry), *to, notice));
                    self.bring_up_to_date(row.chronicle, all.collect()).await?;
                }
                return Ok(Some(Outgoing {
                    id,
                    chronicle: row.chronicle,
                    server: row.server,
                    server_name: row.name,
                    nonce: row.nonce,
                    entry: EntryId(row.entry),
                    content,
                    bundled,
                    is_read: row.is_read,
                    lapse: row.lapse.and_then(|lapse| lapse.parse().ok()),
                    edits: row.edits.as_deref().map(serde_json::from_str).transpose()?,
                    parts_sent: row.parts_sent as usize,
                    is_last,
                }));
            }
            tracing::error!(
                "a damaged message was dropped from the outbox, as it would hold up all behind it"
            );
            sqlx::query("DELETE FROM outbox WHERE id = $1")
                .bind(id)
                .execute(self.writer()?)
                .await?;
        }
    }

    /// One that is damaged is left out.
    async fn bundled_with(&self, first: &OutboxRow) -> Stored<Vec<Notice>> {
        let Some(places) = &first.bundle else {
            return Ok(Vec::new());
        };
        let sql = concat!(
            "SELECT character, person, facts, words FROM notices n WHERE chronicle = $1 AND entry = $2
                AND place IN (SELECT value FROM json_each($3) WHERE key > 0) AND (",
            lapse!(),
            ") IS NULL ORDER BY place"
        );
        let query = sqlx::query_as(sql)
            .bind(first.chronicle)
            .bind(first.entry)
            .bind(places);
        let others: Vec<StoredNotice> = query.fetch_all(&self.readers).await?;
        Ok(others.iter().flat_map(StoredNotice::notice).collect())
    }

    /// Whether a post's entry has DMs that are still to go. They were written just before it.
    pub async fn follows_unsent_dms(&self, post: &Outgoing) -> Stored<bool> {
        let sql = "
            SELECT EXISTS (SELECT 1 FROM outbox WHERE id BETWEEN $1 - 20 AND $1
                           AND chronicle = $2 AND entry = $3 AND place IS NOT NULL AND NOT is_edit)";
        let query = sqlx::query_scalar(sql)
            .bind(post.id)
            .bind(post.chronicle)
            .bind(post.entry.0);
        Ok(query.fetch_one(&self.readers).await?)
    }

    /// The characters that an entry wrote to in vain, because their players have left.
    pub async fn absent_readers(
        &self,
        id: ChronicleId,
        entry: EntryId,
    ) -> Stored<Vec<CharacterId>> {
        let sql = "
            SELECT DISTINCT c.id FROM notices n
            CROSS JOIN characters c ON c.chronicle = n.chronicle AND c.id = n.character
            CROSS JOIN absences a ON a.person = c.player AND a.chronicle = c.chronicle
            WHERE n.chronicle = $1 AND entry = $2 AND +state = 'Unread'";
        let query = sqlx::query_scalar(sql).bind(id).bind(entry.0);
        let absent: Vec<u32> = query.fetch_all(&self.readers).await?;
        Ok(absent.into_iter().map(CharacterId).collect())
    }

    /// Queues a post for the log that belongs to no entry.
    pub async fn add_post(&self, id: ChronicleId, post: &Post) -> Stored {
        let query = sqlx::query("INSERT INTO outbox (chronicle, entry, post) VALUES ($1, 0, $2)");
        query
            .bind(id)
            .bind(super::json(post)?)
            .execute(self.writer()?)
            .await?;
        Ok(())
    }

    pub async fn file_receipt(&self, letter: &Outgoing, receipt: Receipt) -> Stored {
        let mut writing = self.begin().await?;
        if let Receipt::Part { message, is_last } = receipt {
            let sql = "
                UPDATE outbox SET parts_sent = $2 WHERE id = $1;
                UPDATE notices SET sent_to = o.person, messages = json_insert(ifnull(messages, '[]'), '$[#]', $3)
                FROM outbox o WHERE o.id = $1 AND $3 IS NOT NULL AND (o.chronicle, o.entry, o.place) = (notices.chronicle, notices.entry, notices.place)";
            let query = sqlx::query(sql)
                .bind(letter.id)
                .bind(letter.parts_sent as u32 + 1);
            query
                .bind(message.map(u64::cast_signed))
                .execute(&mut *writing)
                .await?;
            if !is_last {
                return Ok(writing.commit().await?);
            }
        }
        let (request, channel, message) = match receipt {
            Receipt::Card {
                request,
                channel,
                message,
            } => (Some(request.0), channel, message),
            _ => (None, 0, 0),
        };
        let sql = "
            UPDATE notices SET state = 'Read' WHERE $2 AND state = 'Unread'
                AND (chronicle, entry, place) IN (
                    SELECT o.chronicle, o.entry, part.value
                    FROM outbox o CROSS JOIN notices sent USING (chronicle, entry, place),
                        json_each(ifnull(sent.bundle, sent.place)) part
                    WHERE o.id = $1);
            INSERT OR REPLACE INTO cards SELECT chronicle, $3, $4, $5 FROM outbox WHERE id = $1 AND $3 IS NOT NULL;
            DELETE FROM outbox WHERE id = $1";
        let query = sqlx::query(sql)
            .bind(letter.id)
            .bind(matches!(receipt, Receipt::Read | Receipt::Part { .. }))
            .bind(request);
        query
            .bind(channel.cast_signed())
            .bind(message.cast_signed())
            .execute(&mut *writing)
            .await?;
        Ok(writing.commit().await?)
    }

    /// Queues a DM to whoever has lately done a storyteller's work, as a bot cannot list a role's
    /// members. Answering a card is not counted, since a narrator does that too.
    pub async fn tell_storytellers(&self, id: ChronicleId, post: &Post) -> Stored<Vec<PersonId>> {
        let sql = "
            INSERT INTO outbox (chronicle, entry, person, post)
            SELECT DISTINCT $1, 0, person, $2 FROM (
                SELECT person FROM entries WHERE chronicle = $1 AND person IS NOT NULL
                    AND kind IN ('Setting', 'Override', 'Import', 'Close', 'Refresh') ORDER BY number DESC LIMIT 200)
            RETURNING person";
        let told: Vec<u32> = sqlx::query_scalar(sql)
            .bind(id)
            .bind(super::json(post)?)
            .fetch_all(self.writer()?)
            .await?;
        Ok(told.into_iter().map(PersonId).collect())
    }

    /// The channel and the message of a request's card.
    pub async fn card(&self, id: ChronicleId, request: RequestId) -> Stored<Option<(u64, u64)>> {
        let sql = "SELECT channel, message FROM cards WHERE chronicle = $1 AND request = $2";
        Ok(sqlx::query_as(sql)
            .bind(id)
            .bind(request.0)
            .fetch_optional(&self.readers)
            .await?)
    }

    /// How many DMs and how many posts for the log are waiting.
    pub async fn backlog(&self, id: ChronicleId) -> Stored<(u32, u32)> {
        let sql = "SELECT count(person), count(*) - count(person) FROM outbox WHERE chronicle = $1";
        Ok(sqlx::query_as(sql)
            .bind(id)
            .fetch_one(&self.readers)
            .await?)
    }
}
