//! C6: what was sent is corrected where it stands. An inbox shows each notice as it now holds, and
//! a notice that went by DM is edited to match.

use std::collections::{BTreeSet, HashMap};

use sqlx::SqliteConnection;

use super::commit::Commit;
use super::packed::unpack;
use super::{ChronicleId, Store, Stored, json};
use crate::rules::facts::{Audience, Change, Edition, Extent, Notice, Report};
use crate::rules::ledger::{Retractions, Ruling};
use crate::rules::model::{
    CharacterId, Deed, EntryId, MoveKind, Names, NoticeKey, Order, OrderAim, PersonId, Row, Scene,
};

/// SQL for why the notice `n` no longer holds, or else NULL. A changed result holds again if its
/// entry is undone, but a report that was replaced does not when that close is reopened.
macro_rules! lapse {
    () => {
        "CASE WHEN n.undone_by IS NOT NULL THEN 'Undone'
              WHEN n.changed_by IS NOT NULL AND EXISTS (
                  SELECT 1 FROM entries changer WHERE changer.chronicle = n.chronicle
                  AND changer.number IN (SELECT n.changed_by UNION ALL SELECT value FROM json_each(n.once_changed_by))
                  AND (changer.undone_by IS NULL OR changer.kind = 'Close')) THEN 'Changed' END"
    };
}
pub(super) use lapse;

/// The work of one commit.
struct Retraction<'a> {
    database: &'a mut SqliteConnection,
    id: ChronicleId,
    by: EntryId,
    /// The rows of the notices that now read otherwise.
    stale: BTreeSet<i64>,
}

/// Takes back what a ruling says no longer holds. Returns the people whose DMs are to be edited.
pub(super) async fn retract(
    database: &mut SqliteConnection,
    id: ChronicleId,
    commit: &Commit<'_>,
) -> Stored<Vec<PersonId>> {
    let ruling = commit.ruling;
    let Retractions {
        entries,
        notices,
        results,
    } = &ruling.retractions;
    let mut work = Retraction {
        database,
        id,
        by: ruling.game.newest,
        stale: BTreeSet::new(),
    };
    for (entry, extent) in entries {
        work.undo(*entry, extent).await?;
    }
    work.take_back(notices, !entries.is_empty()).await?;
    if !entries.is_empty() {
        work.withdraw_unread().await?;
    }
    for scene in results {
        work.restate(*scene, ruling).await?;
    }
    for change in &ruling.changes {
        work.follow(change, ruling).await?;
    }
    for offer in commit.offers_opened {
        let is_it = |notice: &mut Notice| matches!(notice, Notice::Offered { request, .. } if *request == offer.id);
        let rows = work
            .told_with(&Row::from(offer.clone()).mark(), None, is_it)
            .await?;
        work.stale.extend(rows);
    }
    work.queue_edits().await
}

impl Retraction<'_> {
    /// Runs SQL whose `$1` is the chronicle, `$2` the ruling's entry and `$3` JSON, and notes the
    /// notices that it returns.
    async fn change(&mut self, sql: &'static str, wanted: &impl serde::Serialize) -> Stored {
        let query = sqlx::query_scalar::<_, i64>(sql)
            .bind(self.id)
            .bind(self.by.0)
            .bind(json(wanted)?);
        self.stale
            .extend(query.fetch_all(&mut *self.database).await?);
        Ok(())
    }

    /// If the entry was itself an undo, what it took back stands again.
    async fn undo(&mut self, entry: EntryId, extent: &Extent) -> Stored {
        match extent {
            Extent::Share(places) => {
                self.change(
                    "INSERT INTO shares VALUES ($1, $3 ->> 0, $2, $3 -> 1)",
                    &(entry, places),
                )
                .await
            }
            Extent::Reopened => {
                self.change(
                    "UPDATE entries SET undone_by = $2 WHERE chronicle = $1 AND number = $3 + 0",
                    &entry,
                )
                .await
            }
            Extent::Whole => {
                let sql = "
                    SELECT rowid FROM notices INDEXED BY changed_notices WHERE chronicle = $1 AND changed_by IS NOT NULL AND EXISTS (
                        SELECT 1 FROM (SELECT changed_by AS changer UNION ALL SELECT value FROM json_each(once_changed_by)) WHERE changer IN (
                            SELECT $3 + 0 UNION SELECT number FROM entries WHERE chronicle = $1 AND undone_by = $3 + 0 AND kind <> 'Close'));
                    UPDATE entries SET undone_by = NULL WHERE chronicle = $1 AND undone_by = $3 + 0;
                    UPDATE entries SET undone_by = $2 WHERE chronicle = $1 AND number = $3 + 0;
                    DELETE FROM shares WHERE chronicle = $1 AND undone_by = $3 + 0;
                    UPDATE notices SET undone_by = NULL, state = iif(state = 'Withdrawn', 'Unread', state)
                        WHERE chronicle = $1 AND undone_by = $3 + 0 RETURNING rowid;
                    UPDATE notices SET undone_by = $2 WHERE chronicle = $1 AND entry = $3 + 0 AND undone_by IS NULL RETURNING rowid";
                self.change(sql, &entry).await
            }
        }
    }

    async fn take_back(&mut self, notices: &[NoticeKey], is_undo: bool) -> Stored {
        if notices.is_empty() {
            return Ok(());
        }
        let sql = "
            UPDATE notices SET undone_by = iif($3 ->> 0, $2, undone_by), changed_by = iif($3 ->> 0, changed_by, $2)
            WHERE chronicle = $1 AND (entry, place) IN (SELECT value ->> 'entry', value ->> 'place' FROM json_each($3, '$[1]'))
            RETURNING rowid";
        self.change(sql, &(is_undo, notices)).await
    }

    /// What nobody has read of an undone entry leaves no trace.
    async fn withdraw_unread(&mut self) -> Stored {
        let sql = "
            UPDATE notices SET state = 'Withdrawn' WHERE chronicle = $1 AND undone_by = $2 AND state = 'Unread' AND NOT glimpsed;
            DELETE FROM outbox WHERE chronicle = $1 AND NOT is_edit
                AND (entry, place) IN (SELECT entry, place FROM notices WHERE chronicle = $1 AND undone_by = $2)";
        self.change(sql, &()).await
    }

    /// Marks each notice that gave a move's former result.
    async fn restate(&mut self, scene: Scene, ruling: &Ruling) -> Stored {
        let attack = ruling.changes.iter().find_map(|change| match change.row() {
            Row::Deed(deed)
                if scene == Scene::Deed(deed.entry) && deed.act.kind() == MoveKind::Attack =>
            {
                Some(deed)
            }
            _ => None,
        });
        let rows = match attack {
            Some(attack) => self.results_of_attack(attack, ruling.game.names()).await?,
            None => {
                self.told_with(&scene.mark(), None, |notice| notice.states_result())
                    .await?
            }
        };
        let sql = concat!(
            "UPDATE notices AS n SET changed_by = $2,
                once_changed_by = iif(changed_by IS NULL, NULL, json_insert(ifnull(once_changed_by, '[]'), '$[#]', changed_by))
            WHERE +chronicle = $1 AND rowid IN (SELECT value FROM json_each($3)) AND (",
            lapse!(),
            ") IS NULL RETURNING rowid"
        );
        self.change(sql, &rows).await
    }

    /// One entry can end several Attacks, and its notices name no entry.
    async fn results_of_attack(&mut self, attack: &Deed, names: Names<'_>) -> Stored<Vec<i64>> {
        let mark = Scene::Deed(attack.entry).mark();
        let aim = (
            names.sphere(attack.sphere),
            attack.target().map(|target| names.character(target)),
        );
        let is_named = |notice: &mut Notice| match notice {
            Notice::AttackEnded { sphere, target, .. } => {
                *sphere == aim.0 && Some(&*target) == aim.1.as_ref()
            }
            _ => notice.states_result(),
        };
        let mut rows = self.told_with(&mark, Some(attack.actor), is_named).await?;
        if rows.is_empty() {
            // Its Type or its target has been renamed since.
            rows = self
                .told_with(&mark, Some(attack.actor), |notice| notice.states_result())
                .await?;
        }
        let is_its = |notice: &mut Notice| match notice {
            Notice::Defended(defended) => defended.sphere_id == attack.sphere,
            _ => notice.states_result(),
        };
        rows.extend(self.told_with(&mark, attack.target(), is_its).await?);
        Ok(rows)
    }

    /// Finds the notices that are worded from a record that has changed.
    async fn follow(&mut self, change: &Change, ruling: &Ruling) -> Stored {
        for side in change.before.iter().chain(&change.after) {
            let rows = match side {
                Row::Passage(words) if words.sent.is_some_and(|sent| sent < self.by) => {
                    let sql = "SELECT rowid, facts FROM notices WHERE chronicle = $1 AND entry = $3 ->> 0 AND character = $3 ->> 1 AND +entry < $2";
                    let has_them = |notice: &mut Notice| {
                        notice
                            .tellings_mut()
                            .iter()
                            .any(|told| told.passage == words.id)
                    };
                    self.find(sql, json(&(words.sent, words.character))?, has_them)
                        .await?
                }
                Row::Order(order)
                    if order.ruled().is_some() && order.period < ruling.game.period().number =>
                {
                    let is_its = |report: &Report| {
                        report
                            .orders
                            .iter()
                            .any(|(told, _)| told.number == order.number)
                    };
                    let mut rows = self.reports(order.character, order.period, is_its).await?;
                    rows.extend(self.others_reports(order, ruling).await?);
                    rows
                }
                _ => continue,
            };
            self.stale.extend(rows);
        }
        Ok(())
    }

    /// The reports of those whose level or contact an overruled order has changed.
    async fn others_reports(&mut self, order: &Order, ruling: &Ruling) -> Stored<Vec<i64>> {
        let mut rows = Vec::new();
        for change in ruling
            .changes
            .iter()
            .filter(|change| !ruling.carried.contains(&change.row().mark()))
        {
            match (change.row(), &order.aim) {
                (Row::Holding(held), OrderAim::Attack(_)) => rows.extend(
                    self.reports(held.character, order.period, Report::tells_of_a_loss)
                        .await?,
                ),
                (Row::Contact(met), OrderAim::Act { .. }) => {
                    let has_it = |report: &Report| {
                        report.contacts.iter().any(|told| told.number == met.number)
                    };
                    rows.extend(self.reports(met.holder, order.period, has_it).await?)
                }
                _ => {}
            }
        }
        Ok(rows)
    }

    /// Among a character's reports of one cycle.
    async fn reports(
        &mut self,
        reader: CharacterId,
        period: u32,
        is_wanted: impl Fn(&Report) -> bool,
    ) -> Stored<Vec<i64>> {
        let sql = "
            SELECT n.rowid, n.facts FROM notices n CROSS JOIN entries e
                ON (e.chronicle, e.number) = (n.chronicle, n.entry)
            WHERE n.chronicle = $1 AND n.character = $3 + 0 AND n.entry < $2 AND +e.kind = 'Close'
            ORDER BY n.entry DESC LIMIT 12";
        let is_it = |notice: &mut Notice| matches!(notice, Notice::Report(report) if report.period == period && is_wanted(report));
        self.find(sql, json(&reader)?, is_it).await
    }

    /// Among the notices of the earlier entries that changed a record.
    async fn told_with(
        &mut self,
        mark: &str,
        reader: Option<CharacterId>,
        is_wanted: impl Fn(&mut Notice) -> bool,
    ) -> Stored<Vec<i64>> {
        let sql = "
            SELECT n.rowid, n.facts FROM marks m CROSS JOIN notices n ON (n.chronicle, n.entry) = (m.chronicle, m.entry)
            WHERE m.chronicle = $1 AND m.entry < $2 AND m.mark = $3 ->> 0 AND m.changed = 1
                AND ($3 ->> 1 IS NULL OR +n.character = $3 ->> 1)";
        self.find(sql, json(&(mark, reader))?, is_wanted).await
    }

    async fn find(
        &mut self,
        sql: &'static str,
        wanted: String,
        is_wanted: impl Fn(&mut Notice) -> bool,
    ) -> Stored<Vec<i64>> {
        let query = sqlx::query_as::<_, (i64, Option<Vec<u8>>)>(sql)
            .bind(self.id)
            .bind(self.by.0)
            .bind(wanted);
        let mut rows = Vec::new();
        for (row, facts) in query.fetch_all(&mut *self.database).await? {
            if let Some(facts) = facts
                && is_wanted(&mut unpack(&facts)?)
            {
                rows.push(row);
            }
        }
        Ok(rows)
    }

    /// A DM that is on its way may have been worded already, so it gets an edit too. Someone who no
    /// longer plays the character hears no more of them.
    async fn queue_edits(self) -> Stored<Vec<PersonId>> {
        if self.stale.is_empty() {
            return Ok(Vec::new());
        }
        let sql = "
            INSERT INTO outbox (chronicle, entry, person, place, is_edit)
            SELECT $1, n.entry, coalesce(c.player, n.person) AS reader, n.place, 1
            FROM notices n LEFT JOIN characters c ON (c.chronicle, c.id) = (n.chronicle, n.character)
            WHERE n.rowid IN (
                    SELECT sent.rowid FROM json_each($2) stale CROSS JOIN notices part ON part.rowid = stale.value
                    CROSS JOIN notices sent ON (sent.chronicle, sent.entry, sent.place)
                        = (part.chronicle, part.entry, ifnull(part.bundle ->> 0, part.place))) AND (n.sent_to = reader OR EXISTS (
                SELECT 1 FROM outbox o WHERE o.person = reader AND (o.chronicle, o.entry, o.place) = ($1, n.entry, n.place)))
            ORDER BY n.rowid RETURNING person";
        let query = sqlx::query_scalar(sql)
            .bind(self.id)
            .bind(json(&self.stale)?);
        Ok(query
            .fetch_all(self.database)
            .await?
            .into_iter()
            .map(PersonId)
            .collect())
    }
}

/// Whether another character's changed result could correct it.
fn turns_on_others(report: &Report) -> bool {
    report.tells_of_a_loss() || !report.contacts.is_empty()
}

impl Store {
    /// Takes out of notices the words that have been replaced or withdrawn, and the results that
    /// have been changed, so that their reader has only what holds.
    pub(super) async fn bring_up_to_date(
        &self,
        id: ChronicleId,
        mut notices: Vec<(EntryId, Audience, &mut Notice)>,
    ) -> Stored {
        let mut passages = Vec::new();
        let mut reports = Vec::new();
        let mut oldest_report = HashMap::<CharacterId, EntryId>::new();
        for (entry, to, notice) in &mut notices {
            passages.extend(notice.tellings_mut().iter().map(|telling| telling.passage));
            if let (Notice::Report(report), Audience::Character(character)) = (&**notice, *to) {
                reports.push((report.period, character));
                if turns_on_others(report) {
                    let oldest = oldest_report.entry(character).or_insert(*entry);
                    *oldest = (*oldest).min(*entry);
                }
            }
        }
        let mut sent = HashMap::<u32, u32>::new();
        if !passages.is_empty() {
            let sql = "SELECT id, sent FROM passages WHERE chronicle = $1 AND +sent IS NOT NULL AND kind <> 'Withdrawn'
                       AND id IN (SELECT value FROM json_each($2))";
            let query = sqlx::query_as::<_, (u32, u32)>(sql)
                .bind(id)
                .bind(json(&passages)?);
            sent.extend(query.fetch_all(&self.readers).await?);
        }
        let mut overruled = Vec::new();
        if !reports.is_empty() {
            let condition = "(period, character) IN (SELECT value ->> 0, value ->> 1 FROM json_each($2)) AND state <> 'Sealed'";
            overruled = self
                .rows_where(id, "orders", condition, json(&reports)?)
                .await?;
        }
        let mut overrulings = Vec::new();
        for (reader, since) in oldest_report {
            for (told_in, told) in self.overrulings_told(id, reader, since).await? {
                overrulings.push((Audience::from(reader), told_in, told));
            }
        }

        for (entry, to, notice) in notices {
            for telling in notice.tellings_mut() {
                telling.version = match sent.get(&telling.passage.0) {
                    Some(sent) if *sent == entry.0 => continue,
                    Some(sent) if *sent > entry.0 => Edition::Replaced,
                    _ => Edition::Withdrawn,
                };
                telling.text = None;
            }
            let Notice::Report(report) = notice else {
                continue;
            };
            if turns_on_others(report) {
                for (reader, told_in, told) in &overrulings {
                    if *reader == to && *told_in > entry {
                        report.correct_by(told);
                    }
                }
            }
            for row in &overruled {
                if let Row::Order(order) = row
                    && order.period == report.period
                    && to == order.character.into()
                {
                    report.correct(order);
                }
            }
        }
        Ok(())
    }

    /// What a character has been told of changed results since an entry.
    async fn overrulings_told(
        &self,
        id: ChronicleId,
        reader: CharacterId,
        since: EntryId,
    ) -> Stored<Vec<(EntryId, Notice)>> {
        let sql = "
            SELECT n.entry, n.facts FROM entries e INDEXED BY entries_by_kind
            CROSS JOIN notices n INDEXED BY notices_by_character
            WHERE e.chronicle = $1 AND e.kind = 'Override' AND e.number > $3 AND e.undone_by IS NULL
                AND n.chronicle = $1 AND n.character = $2 AND n.entry = e.number AND n.facts IS NOT NULL
            ORDER BY e.number, n.place";
        let query = sqlx::query_as::<_, (u32, Vec<u8>)>(sql)
            .bind(id)
            .bind(reader.0)
            .bind(since.0);
        let stored = query.fetch_all(&self.readers).await?;
        stored
            .iter()
            .map(|(entry, facts)| Ok((EntryId(*entry), unpack(facts)?)))
            .collect()
    }
}
