//! Records, journal, inbox and outbox are written together, or not at all.

use serde::Serialize;
use sqlx::SqliteConnection;

use super::{ChronicleId, Store, Stored, json};
use crate::rules::ids::{CharacterId, EntryId, PersonId};
use crate::rules::ledger::Ruling;

/// A ruling, and the words for it. The store does not look inside a message (`M`) or a post (`P`).
pub struct Commit<'a, M, P> {
    pub ruling: &'a Ruling,
    pub cause: Option<&'a str>,
    pub undoes: Option<EntryId>,
    pub title: &'a str,
    pub story: &'a str,
    pub backdrop: &'a str,
    pub notices: &'a [Kept<M>],
    pub letters: &'a [Outgoing<P>],
}

/// A message for an inbox.
#[derive(Serialize)]
pub struct Kept<M> {
    pub character: Option<CharacterId>,
    pub person: Option<PersonId>,
    pub read: bool,
    pub message: M,
}

/// A DM or, with no person, a post for the log.
#[derive(Serialize)]
pub struct Outgoing<P> {
    pub person: Option<PersonId>,
    /// Which of the entry's notices it carries.
    pub place: Option<usize>,
    pub post: P,
}

impl Store {
    /// Returns `false`, having written nothing, if an entry already has this cause.
    pub async fn commit(&self, id: ChronicleId, commit: Commit<'_, impl Serialize, impl Serialize>) -> Stored<bool> {
        let (ruling, number) = (commit.ruling, commit.ruling.game.newest.0);
        let changed: Vec<String> = ruling.changes.iter().map(|change| change.row().mark()).collect();
        let entry = sqlx::query(
            "INSERT INTO entries (chronicle, number, at, person, kind, sphere, cause, undoes,
                title, story, backdrop, changed, relied, changes)
             VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
             ON CONFLICT (chronicle, cause) WHERE cause IS NOT NULL DO NOTHING",
        )
        .bind(id)
        .bind(number)
        .bind(ruling.at.0)
        .bind(ruling.asker.person.map(|person| person.0))
        .bind(ruling.kind.to_string())
        .bind(ruling.sphere.map(|sphere| sphere.0))
        .bind(commit.cause)
        .bind(commit.undoes.map(|entry| entry.0))
        .bind(commit.title)
        .bind(commit.story)
        .bind(commit.backdrop)
        .bind(json(&changed)?)
        .bind(json(&ruling.relied)?)
        .bind(json(&ruling.changes)?);

        let mut writing = self.begin().await?;
        if entry.execute(&mut *writing).await?.rows_affected() == 0 {
            return Ok(false);
        }
        self.shapes.write(&mut writing, id, &ruling.changes).await?;
        if let Some(undone) = commit.undoes {
            take_back(&mut writing, id, undone, number).await?;
        }
        sqlx::query(
            "UPDATE chronicles SET newest = $2, serial = $3, due = $4 WHERE id = $1;
             INSERT INTO entry_characters SELECT $1, value, $2 FROM json_each($5);
             INSERT INTO notices (chronicle, entry, place, character, person, at, state, message)
                SELECT $1, $2, key, value ->> 'character', value ->> 'person', $6,
                    iif(value ->> 'read', 'Read', 'Unread'), value -> 'message'
                FROM jsonb_each($7);
             INSERT INTO outbox (chronicle, entry, person, place, post)
                SELECT $1, $2, value ->> 'person', value ->> 'place', value -> 'post' FROM jsonb_each($8)",
        )
        .bind(id)
        .bind(number)
        .bind(ruling.game.serial)
        .bind(ruling.game.next_due().map(|due| due.0))
        .bind(json(&ruling.characters)?)
        .bind(ruling.at.0)
        .bind(json(&commit.notices)?)
        .bind(json(&commit.letters)?)
        .execute(&mut *writing)
        .await?;
        writing.commit().await?;
        Ok(true)
    }
}

/// Marks an entry undone and withdraws what nobody has read of it. If it was itself an undo, its target stands again,
/// and what was withdrawn of that returns to the inbox.
async fn take_back(database: &mut SqliteConnection, id: ChronicleId, undone: EntryId, by: u32) -> Stored {
    let sql = "
        UPDATE entries SET undone_by = $3 WHERE chronicle = $1 AND number = $2;
        UPDATE notices SET state = 'Withdrawn' WHERE chronicle = $1 AND entry = $2 AND state = 'Unread';
        DELETE FROM outbox WHERE chronicle = $1 AND entry = $2 AND person IS NOT NULL;
        UPDATE entries SET undone_by = NULL
            WHERE chronicle = $1 AND number = (SELECT undoes FROM entries WHERE chronicle = $1 AND number = $2);
        UPDATE notices SET state = 'Unread' WHERE chronicle = $1 AND state = 'Withdrawn'
            AND entry = (SELECT undoes FROM entries WHERE chronicle = $1 AND number = $2)";
    sqlx::query(sql).bind(id).bind(undone.0).bind(by).execute(database).await?;
    Ok(())
}
