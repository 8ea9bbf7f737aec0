//! Records, journal, inbox and outbox are written together, or not at all.

use std::collections::BTreeSet;

use sqlx::query::Query;
use sqlx::sqlite::SqliteArguments;
use sqlx::{AssertSqlSafe, Sqlite};
use tokio_util::sync::CancellationToken;

use super::packed::pack;
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Account, Audience, Notice};
use crate::rules::ledger::Ruling;
use crate::rules::model::{EntryId, PersonId, Request};
use crate::store::bulletins::Gathering;
use crate::words::message::Post;

/// A ruling, with all that is stored and sent because of it.
pub struct Commit<'a> {
    pub ruling: &'a Ruling,
    pub account: &'a Account,
    /// The interaction or the button that made it. No two entries have the same one.
    pub cause: Option<&'a str>,
    /// Cancelled once its sender has been told that it failed. It is then not written.
    pub expired: Option<&'a CancellationToken>,
    /// Offers that were sent while nothing could be filed, and that can now be taken up.
    pub offers_opened: &'a [Request],
    pub notices: &'a [Kept<'a>],
    /// For the log.
    pub posts: &'a [Post],
    /// If it changes a rule or a deadline that players are to hear of later.
    pub gathering: Option<Gathering>,
    /// The digests of the rows of a sheet that it settles.
    pub sheet_rows: &'a [i64],
}

/// A notice for an inbox.
pub struct Kept<'a> {
    pub to: Audience,
    pub notice: &'a Notice,
    /// Whether its reader is about to see it as their reply.
    pub read: bool,
    /// Who is sent it by DM.
    pub reader: Option<PersonId>,
    /// The places of all the notices that go as one DM with it, or none if it goes alone.
    pub bundle: Vec<usize>,
}

/// Several statements sent as one query, since each query is a round trip to the writer's thread.
/// In each, `$1` is the chronicle and `$2` the entry; its own values follow from `$3`.
struct Batch {
    sql: String,
    values: SqliteArguments,
}

impl Batch {
    fn new(id: ChronicleId, entry: EntryId) -> Stored<Self> {
        let mut batch = Self {
            sql: String::new(),
            values: SqliteArguments::default(),
        };
        batch.value(id)?;
        batch.value(entry.0)?;
        Ok(batch)
    }

    /// Binds a value, and gives the parameter that stands for it.
    fn value<'v>(
        &mut self,
        value: impl sqlx::Encode<'v, Sqlite> + sqlx::Type<Sqlite>,
    ) -> Stored<String> {
        use sqlx::Arguments;
        self.values.add(value).map_err(sqlx::Error::Encode)?;
        Ok(format!("${}", self.values.len()))
    }

    fn push(&mut self, statement: &str) {
        self.sql.extend([statement, ";"]);
    }

    fn query(self) -> Query<'static, Sqlite, SqliteArguments> {
        sqlx::query_with(AssertSqlSafe(self.sql), self.values)
    }
}

impl Store {
    /// Returns the people whose DMs are to be edited. `None`, having written nothing, is a ruling that
    /// has expired, or whose cause an entry already has.
    pub async fn commit(
        &self,
        id: ChronicleId,
        commit: Commit<'_>,
    ) -> Stored<Option<Vec<PersonId>>> {
        let number = commit.ruling.game.newest;
        let mut batch = Batch::new(id, number)?;
        add_entry(&mut batch, &commit)?;
        add_indexes(&mut batch, commit.ruling)?;
        add_writings(&mut batch, &commit)?;
        add_mail(&mut batch, &commit)?;
        if let Some(gathering) = &commit.gathering {
            add_gathering(&mut batch, gathering)?;
        }
        if !commit.sheet_rows.is_empty() {
            let digests = batch.value(json(&commit.sheet_rows)?)?;
            let period = batch.value(commit.ruling.game.period().number)?;
            batch.push(&format!(
                "INSERT OR IGNORE INTO imported_rows SELECT $1, value, $2, {period} FROM json_each({digests})"
            ));
        }
        let mut writes = self.shapes.writes(&commit.ruling.off_record)?;
        writes.extend(self.shapes.writes(&commit.ruling.changes)?);
        for write in writes {
            let rows = batch.value(write.rows)?;
            batch.push(&write.sql.replace("$2", &rows));
        }

        let mut writing = self.begin().await?;
        if let Err(error) = batch.query().execute(&mut *writing).await {
            drop(writing);
            if let Some(cause) = commit.cause
                && self.has_cause(id, cause).await?
            {
                return Ok(None);
            }
            return Err(error.into());
        }
        super::story::add_talk(&mut writing, id, commit.ruling).await?;
        super::story::leave_talk_behind(&mut writing, id, &commit.ruling.changes).await?;
        let edited = super::retract::retract(&mut writing, id, &commit).await?;
        // Looked at last, since the wait for the database is where the time goes.
        if commit.expired.is_some_and(CancellationToken::is_cancelled) {
            return Ok(None);
        }
        if let Some(undone) = undone(commit.ruling) {
            super::renumber::close_gaps(&mut writing, id, undone, commit.ruling).await?;
        }
        // If the file goes after this, the entry is in the rescued copy.
        self.guard.check()?;
        writing.commit().await?;
        Ok(Some(edited))
    }
}

/// The entry that a ruling was asked to undo. Whatever went with it is later.
fn undone(ruling: &Ruling) -> Option<EntryId> {
    ruling.retractions.entries.last().map(|(entry, _)| *entry)
}

fn add_entry(batch: &mut Batch, commit: &Commit) -> Stored {
    let ruling = commit.ruling;
    let values = [
        batch.value(ruling.at.0)?,
        batch.value(ruling.caller.person.map(|person| person.0))?,
        batch.value(ruling.kind.to_string())?,
        batch.value(ruling.sphere.map(|sphere| sphere.0))?,
        batch.value(commit.cause)?,
        batch.value(undone(ruling).map(|entry| entry.0))?,
        batch.value(json(&commit.account.headline)?)?,
        batch.value(pack(&(commit.account, &ruling.changes))?)?,
    ];
    batch.push(&format!(
        "INSERT INTO entries (chronicle, number, at, person, kind, sphere, cause, undoes, headline, facts)
         VALUES ($1, $2, {})",
        values.join(", ")
    ));

    let serial = batch.value(ruling.game.serial)?;
    let due = batch.value(ruling.game.next_due().map(|due| due.0))?;
    batch.push(&format!(
        "UPDATE chronicles SET newest = $2, serial = {serial}, due = {due} WHERE id = $1"
    ));
    Ok(())
}

/// What finds the entry again: whom it concerns, the records that it touched, the names it ended.
fn add_indexes(batch: &mut Batch, ruling: &Ruling) -> Stored {
    let concerned = batch.value(json(&ruling.concerned)?)?;
    batch.push(&format!(
        "INSERT INTO entry_characters SELECT $1, value, $2 FROM json_each({concerned})"
    ));

    let changed: BTreeSet<String> = ruling
        .changes
        .iter()
        .map(|change| change.row().mark())
        .filter(|mark| !ruling.carried.contains(mark))
        .collect();
    let only_relied: Vec<&String> = ruling.relied.difference(&changed).collect();
    let only_relied = batch.value(json(&only_relied)?)?;
    let changed = batch.value(json(&changed)?)?;
    batch.push(&format!(
        "INSERT INTO marks SELECT $1, value, 1, $2 FROM json_each({changed})
         UNION ALL SELECT $1, value, 0, $2 FROM json_each({only_relied})"
    ));

    if !ruling.former_names.is_empty() {
        let former: Vec<_> = ruling
            .former_names
            .iter()
            .map(|former| (former.id, &former.name))
            .collect();
        let former = batch.value(json(&former)?)?;
        batch.push(&format!(
            "INSERT INTO former_names SELECT $1, value ->> 0, $2, value ->> 1 FROM json_each({former})"
        ));
    }
    Ok(())
}

/// What the audit's search finds the entry by.
fn add_writings(batch: &mut Batch, commit: &Commit) -> Stored {
    let ruling = commit.ruling;
    let writings = super::search::writings(ruling.game.newest, commit.account, &ruling.changes);
    if !writings.is_empty() {
        let writings = batch.value(json(&writings)?)?;
        batch.push(&format!(
            "INSERT INTO writings (chronicle, entry, text)
             SELECT $1, value ->> 0, value ->> 1 FROM json_each({writings})"
        ));
    }
    Ok(())
}

/// The notices, then a DM for each that has a reader, then the log's posts.
fn add_mail(batch: &mut Batch, commit: &Commit) -> Stored {
    let mut notices = Vec::new();
    let mut facts = Vec::new();
    for kept in commit.notices {
        let (character, person) = match kept.to {
            Audience::Character(character) => (Some(character), None),
            Audience::Person(person) => (None, Some(person)),
        };
        let state = if kept.read { "Read" } else { "Unread" };
        // JSON cannot hold bytes, so each row says which stretch of one blob is its own.
        let packed = pack(kept.notice)?;
        let bundle = Some(&kept.bundle).filter(|bundle| !bundle.is_empty());
        notices.push((
            character,
            person,
            state,
            facts.len() + 1,
            packed.len(),
            bundle,
        ));
        facts.extend(packed);
    }
    let at = batch.value(commit.ruling.at.0)?;
    let notices = batch.value(json(&notices)?)?;
    let facts = batch.value(facts)?;
    batch.push(&format!(
        "INSERT INTO notices (chronicle, entry, place, character, person, at, state, facts, bundle)
         SELECT $1, $2, key, value ->> 0, value ->> 1, {at}, value ->> 2,
                substr({facts}, value ->> 3, value ->> 4), value ->> 5 FROM jsonb_each({notices})"
    ));

    let mut readers = Vec::new();
    for (place, kept) in commit.notices.iter().enumerate() {
        let has_own_dm = kept.bundle.first().is_none_or(|first| *first == place);
        readers.push(kept.reader.filter(|_| has_own_dm));
    }
    let readers = batch.value(json(&readers)?)?;
    batch.push(&format!(
        "INSERT INTO outbox (chronicle, entry, person, place)
         SELECT $1, $2, value, key FROM json_each({readers}) WHERE value IS NOT NULL"
    ));

    let posts = batch.value(json(&commit.posts)?)?;
    batch.push(&format!(
        "INSERT INTO outbox (chronicle, entry, post) SELECT $1, $2, value FROM json_each({posts})"
    ));
    Ok(())
}

/// One that is under way waits longer, and still starts from what players last heard.
fn add_gathering(batch: &mut Batch, gathering: &Gathering) -> Stored {
    let due = batch.value(gathering.due.0)?;
    let rulebook = batch.value(json(&gathering.rulebook)?)?;
    let period = batch.value(json(&gathering.period)?)?;
    batch.push(&format!(
        "INSERT INTO bulletins VALUES ($1, {due}, {rulebook}, {period}) ON CONFLICT DO UPDATE SET due = {due}"
    ));
    Ok(())
}
