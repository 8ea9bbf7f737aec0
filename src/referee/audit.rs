//! Reading the journal for storytellers: a page, one entry, or all of it as a file.

use super::{Answered, Referee, export};
use crate::intent::Desk;
use crate::roster;
use crate::rules::facts::{Entry, Filter, Numbered, Refusal};
use crate::rules::model::{EntryId, Game, Names};
use crate::store::journal::Depth;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::audit::{self, WordedEntry};
use crate::words::desk::columns;
use crate::words::message::{FILE, Message};
use crate::words::text::count;

impl Referee {
    /// Words entries with the names of their day, and of the people in them as they are now.
    pub(super) async fn word_entries(
        &self,
        game: &Game,
        entries: &[Entry],
        word: fn(&Entry, Names) -> WordedEntry,
    ) -> Stored<Vec<WordedEntry>> {
        let mut worded: Vec<_> = entries
            .iter()
            .map(|entry| word(entry, game.names_at(entry.number)))
            .collect();
        let texts = worded
            .iter_mut()
            .flat_map(|entry| [&mut entry.title, &mut entry.story]);
        self.name_all(texts.collect()).await?;
        Ok(worded)
    }

    pub(super) async fn audit(
        &self,
        id: ChronicleId,
        game: &Game,
        filter: Filter,
        trail: &[Option<EntryId>],
    ) -> Stored<Message> {
        let mut worded = Vec::new();
        let mut older = filter.clone();
        while worded.len() <= audit::SHOWN {
            let wanted = (audit::SHOWN + 1 - worded.len()) as u32;
            let entries = self.store.entries(id, &older, wanted, Depth::Whole).await?;
            let Some(oldest) = entries.last() else { break };
            older.from = Some(EntryId(oldest.number.0 - 1));
            worded.extend(self.word_entries(game, &entries, audit::gist).await?);
        }
        Ok(audit::page(&worded, filter, trail, &game.zone()))
    }

    pub(super) async fn entry(
        &self,
        id: ChronicleId,
        game: &Game,
        number: EntryId,
        page: usize,
    ) -> Answered<Message> {
        let missing = Refusal::NoSuch {
            noun: Numbered::Entry,
            number: number.0,
        };
        let entry = self
            .store
            .entry(id, number, Depth::Whole)
            .await?
            .ok_or(missing)?;
        let sequel = self.sequel(id, game, &entry).await?;
        let worded = self.word_entries(game, &[entry], audit::worded).await?;
        Ok(sequel.with_buttons(audit::entry(&worded[0], &sequel.text, page)))
    }

    /// As many of the newest entries as one file holds, with a button for the rest.
    pub(super) async fn export_audit(
        &self,
        id: ChronicleId,
        game: &Game,
        mut filter: Filter,
    ) -> Stored<Message> {
        let zone = game.zone();
        let mut lookback = self.store.look_back(id, game, filter.clone()).await?;
        let mut rows = Vec::new();
        let mut bytes = 0;
        let has_more = 'reading: loop {
            let Some(stretch) = lookback.next().await? else {
                break false;
            };
            let annals = stretch.annals();
            let worded = self
                .word_entries(game, &stretch.entries, audit::worded)
                .await?;
            for (entry, words) in stretch.entries.iter().zip(&worded) {
                let mut row = audit::row(words, &zone);
                row.extend(columns::cells(entry, &annals));
                bytes += row.iter().map(|cell| cell.len() + 4).sum::<usize>();
                if bytes > FILE && !rows.is_empty() {
                    break 'reading true;
                }
                rows.push(row);
                filter.from = Some(EntryId(entry.number.0 - 1));
            }
        };

        let words = format!(
            "{}, oldest first, with times in the chronicle's zone.",
            count(rows.len(), "entry")
        );
        rows.push(audit::heading_row());
        let file = roster::to_csv(rows.into_iter().rev());
        let message = export::exported("Audit", words, "audit.csv", file);
        if !has_more {
            return Ok(message);
        }
        Ok(message
            .line("There are more than one file can hold.")
            .button("Export older entries", Desk::ExportAudit(filter)))
    }
}
