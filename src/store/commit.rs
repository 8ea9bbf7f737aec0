//! Records, journal, inbox and outbox are written together, or not at all.

use itertools::Itertools;
use serde::Serialize;
use sqlx::query::Query;
use sqlx::{AssertSqlSafe, SqliteConnection};

use super::{ChronicleId, Store, Stored, json};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, EntryId, PersonId};

/// A ruling, and the words for it. The store does not look inside a message (`M`) or a post (`P`).
pub struct Commit<'a, M, P> {
    pub ruling: &'a Ruling,
    pub cause: Option<&'a str>,
    pub undoes: Option<EntryId>,
    pub title: &'a str,
    pub story: &'a str,
    pub backdrop: &'a str,
    pub notices: &'a [Kept<M>],
    /// For the log.
    pub posts: &'a [P],
}

/// A message for an inbox.
#[derive(Serialize)]
pub struct Kept<M> {
    pub character: Option<CharacterId>,
    pub person: Option<PersonId>,
    pub read: bool,
    /// Who is sent it by DM.
    #[serde(skip)]
    pub reader: Option<PersonId>,
    pub message: M,
}

const ENTRY: &str = "
    INSERT INTO entries (chronicle, number, at, person, kind, sphere, cause, undoes,
                         title, story, backdrop, changed, relied, changes)
    VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10, $11, $12, $13, $14);
    UPDATE chronicles SET newest = $2, serial = $15, due = $16 WHERE id = $1;
    INSERT INTO entry_characters SELECT $1, value, $2 FROM json_each($17);
    INSERT INTO notices (chronicle, entry, place, character, person, at, state, message)
    SELECT $1, $2, key, value ->> 'character', value ->> 'person', $3,
           iif(value ->> 'read', 'Read', 'Unread'), value -> 'message' FROM jsonb_each($18);
    INSERT INTO outbox (chronicle, entry, person, place)
    SELECT $1, $2, value, key FROM json_each($19) WHERE value IS NOT NULL;
    INSERT INTO outbox (chronicle, entry, post) SELECT $1, $2, value FROM json_each($20)";
const ENTRY_PARAMETERS: usize = 20;

impl Store {
    /// Returns `false`, having written nothing, if an entry already has this cause.
    pub async fn commit(
        &self,
        id: ChronicleId,
        commit: Commit<'_, impl Serialize, impl Serialize>,
    ) -> Stored<bool> {
        let (ruling, number) = (commit.ruling, commit.ruling.game.newest.0);
        let changed = json(
            &ruling
                .changes
                .iter()
                .map(|change| change.row().mark())
                .collect_vec(),
        )?;
        let readers: Vec<_> = commit.notices.iter().map(|notice| notice.reader).collect();
        // One query for all, as each is a round trip to the writer's thread.
        let (statements, rows): (Vec<_>, Vec<_>) =
            self.shapes.writes(&ruling.changes)?.into_iter().unzip();
        let numbered = statements
            .iter()
            .zip(ENTRY_PARAMETERS + 1..)
            .map(|(sql, at)| sql.replace("$2", &format!("${at}")));
        let query = sqlx::query(AssertSqlSafe(numbered.chain([ENTRY.to_owned()]).join(";")))
            .bind(id)
            .bind(number)
            .bind(ruling.at.0)
            .bind(ruling.caller.person.map(|person| person.0))
            .bind(ruling.kind.to_string())
            .bind(ruling.sphere.map(|sphere| sphere.0))
            .bind(commit.cause)
            .bind(commit.undoes.map(|entry| entry.0))
            .bind(commit.title)
            .bind(commit.story)
            .bind(commit.backdrop)
            .bind(changed)
            .bind(json(&ruling.relied)?)
            .bind(json(&ruling.changes)?)
            .bind(ruling.game.serial)
            .bind(ruling.game.next_due().map(|due| due.0))
            .bind(json(&ruling.characters)?)
            .bind(json(&commit.notices)?)
            .bind(json(&readers)?)
            .bind(json(&commit.posts)?);

        let mut writing = self.begin().await?;
        if let Err(error) = rows
            .into_iter()
            .fold(query, Query::bind)
            .execute(&mut *writing)
            .await
        {
            drop(writing);
            let is_repeat = match commit.cause {
                Some(cause) => self.has_cause(id, cause).await?,
                None => false,
            };
            return if is_repeat {
                Ok(false)
            } else {
                Err(error.into())
            };
        }
        if let Some(undone) = commit.undoes {
            take_back(&mut writing, id, undone, number).await?;
        }
        writing.commit().await?;
        Ok(true)
    }
}

/// Marks an entry undone and withdraws what nobody has read of it. If it was itself an undo, its target stands again,
/// and what was withdrawn of that returns to the inbox.
async fn take_back(
    database: &mut SqliteConnection,
    id: ChronicleId,
    undone: EntryId,
    by: u32,
) -> Stored {
    let sql = "
        UPDATE entries SET undone_by = $3 WHERE chronicle = $1 AND number = $2;
        UPDATE notices SET state = 'Withdrawn' WHERE chronicle = $1 AND entry = $2 AND state = 'Unread';
        DELETE FROM outbox WHERE chronicle = $1 AND entry = $2 AND person IS NOT NULL;
        UPDATE entries SET undone_by = NULL
            WHERE chronicle = $1 AND number = (SELECT undoes FROM entries WHERE chronicle = $1 AND number = $2);
        UPDATE notices SET state = 'Unread' WHERE chronicle = $1 AND state = 'Withdrawn'
            AND entry = (SELECT undoes FROM entries WHERE chronicle = $1 AND number = $2)";
    sqlx::query(sql)
        .bind(id)
        .bind(undone.0)
        .bind(by)
        .execute(database)
        .await?;
    Ok(())
}
