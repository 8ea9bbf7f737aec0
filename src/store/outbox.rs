//! What is still to be sent. Each person, and each chronicle's log, is a lane of its own, sent in order.

use serde::de::DeserializeOwned;

use super::{ChronicleId, Store, Stored};
use crate::rules::model::{PersonId, RequestId};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Lane {
    Person(PersonId),
    Log(ChronicleId),
}

pub struct Letter<P> {
    pub id: i64,
    pub chronicle: ChronicleId,
    pub server: u64,
    pub server_name: String,
    pub nonce: String,
    pub post: P,
    /// Whether its lane held nothing after it.
    pub is_last: bool,
}

/// What became of a letter that is not to be tried again.
#[derive(Clone, Copy)]
pub enum Fate {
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
    pub async fn lanes(&self) -> Stored<Vec<Lane>> {
        let sql = "SELECT DISTINCT person, iif(person IS NULL, chronicle, 0) FROM outbox";
        let rows: Vec<(Option<u32>, ChronicleId)> =
            sqlx::query_as(sql).fetch_all(&self.readers).await?;
        Ok(rows
            .into_iter()
            .map(|(person, log)| person.map(PersonId).map_or(Lane::Log(log), Lane::Person))
            .collect())
    }

    /// It is a post (`P`) of its own, or carries a notice's message (`M`).
    pub async fn next_letter<M, P>(&self, lane: Lane) -> Stored<Option<Letter<P>>>
    where
        M: DeserializeOwned,
        P: DeserializeOwned + From<M>,
    {
        let (person, log) = match lane {
            Lane::Person(person) => (Some(person.0), ChronicleId(0)),
            Lane::Log(chronicle) => (None, chronicle),
        };
        let sql = "
            SELECT o.id, chronicle, server, name, nonce, post, message
            FROM outbox o LEFT JOIN notices USING (chronicle, entry, place) CROSS JOIN chronicles c ON c.id = chronicle
            WHERE o.person IS $1 AND iif(o.person IS NULL, o.chronicle, 0) = $2 ORDER BY o.id LIMIT 2";
        loop {
            let rows: Vec<(_, _, _, _, _, Option<String>, Option<String>)> = sqlx::query_as(sql)
                .bind(person)
                .bind(log)
                .fetch_all(&self.readers)
                .await?;
            let is_last = rows.len() == 1;
            let Some((id, chronicle, server, server_name, nonce, post, notice)) =
                rows.into_iter().next()
            else {
                return Ok(None);
            };
            let post = match post {
                Some(post) => serde_json::from_str(&post),
                None => serde_json::from_str::<M>(&notice.unwrap_or_default()).map(P::from),
            };
            if let Ok(post) = post {
                return Ok(Some(Letter {
                    id,
                    chronicle,
                    server,
                    server_name,
                    nonce,
                    post,
                    is_last,
                }));
            }
            tracing::error!(
                "a damaged message was dropped from the outbox, as it would hold up all behind it"
            );
            sqlx::query("DELETE FROM outbox WHERE id = $1")
                .bind(id)
                .execute(&self.writer)
                .await?;
        }
    }

    /// Whether its reader has already seen what it says, in a reply or in their inbox.
    pub async fn is_read<P>(&self, letter: &Letter<P>) -> Stored<bool> {
        let sql = "SELECT EXISTS (
            SELECT 1 FROM outbox o JOIN notices USING (chronicle, entry, place) WHERE o.id = $1 AND state = 'Read')";
        Ok(sqlx::query_scalar(sql)
            .bind(letter.id)
            .fetch_one(&self.readers)
            .await?)
    }

    pub async fn finish_letter<P>(&self, letter: &Letter<P>, fate: Fate) -> Stored {
        let (request, channel, message) = match fate {
            Fate::Card {
                request,
                channel,
                message,
            } => (Some(request.0), channel, message),
            _ => (None, 0, 0),
        };
        let sql = "
            UPDATE notices SET state = 'Read' WHERE $2 AND state = 'Unread'
                AND (chronicle, entry, place) = (SELECT chronicle, entry, place FROM outbox WHERE id = $1);
            INSERT OR REPLACE INTO cards SELECT chronicle, $3, $4, $5 FROM outbox WHERE id = $1 AND $3 IS NOT NULL;
            DELETE FROM outbox WHERE id = $1";
        let query = sqlx::query(sql)
            .bind(letter.id)
            .bind(matches!(fate, Fate::Read))
            .bind(request);
        let mut writing = self.begin().await?;
        query
            .bind(channel.cast_signed())
            .bind(message.cast_signed())
            .execute(&mut *writing)
            .await?;
        Ok(writing.commit().await?)
    }

    /// Queues a DM to whoever has lately done a storyteller's work, as a bot cannot list a role's members.
    pub async fn tell_storytellers(
        &self,
        id: ChronicleId,
        post: &impl serde::Serialize,
    ) -> Stored<Vec<PersonId>> {
        let sql = "
            INSERT INTO outbox (chronicle, entry, person, post)
            SELECT DISTINCT $1, 0, person, $2 FROM (
                SELECT person FROM entries WHERE chronicle = $1 AND person IS NOT NULL
                    AND kind IN ('Setting', 'Decision', 'Override', 'Import', 'Close') ORDER BY number DESC LIMIT 200)
            RETURNING person";
        let told: Vec<u32> = sqlx::query_scalar(sql)
            .bind(id)
            .bind(super::json(post)?)
            .fetch_all(&self.writer)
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
