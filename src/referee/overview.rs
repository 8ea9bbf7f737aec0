//! Seeing the whole game: the digest, the casebook and players' reports.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::{Answered, Call};
use crate::intent::Desk;
use crate::rules::facts::Filter;
use crate::rules::model::{EntryId, Kind, Speaker, SphereId, Time};
use crate::rules::views::{Dossier, WarTally, period_before};
use crate::store::Stored;
use crate::store::errands::Errand;
use crate::store::inbox::Inbox;
use crate::store::lookback::Stretch;
use crate::words::casebook::{self, Casebook, CasebookEntry, Margin, reports};
use crate::words::desk::{audit, digest, export};
use crate::words::message::{FILE, Message};

/// How far back "lately" goes, in seconds: five weeks, so as to take in a month's close.
const LATELY: i64 = 35 * 24 * 60 * 60;
/// The most entries that one digest reads.
const MOST_ENTRIES: usize = 20_000;
/// How many leads or contacts a casebook shows: of one character, and of them all.
const MOST_BELIEFS: (usize, usize) = (60, 6_000);

/// The most messages on one character's report.
const MOST_TOLD: u32 = 100;

/// Where a page of a casebook stands in the journal.
#[derive(Clone, Copy)]
struct CasebookMark {
    entry: EntryId,
    at: Time,
    /// The period in play just after it.
    period: u32,
}

impl Call<'_> {
    /// As many whole periods as one file holds, back from an entry and the period that it is in.
    pub(super) async fn casebook(&self, from: Option<(EntryId, u32)>) -> Stored<Message> {
        let (newest, mut period) = from.unwrap_or((self.game.newest, self.game.period().number));
        let filter = Filter {
            from: Some(newest),
            ..Filter::default()
        };
        let mut lookback = self.store.look_back(self.id, &self.game, filter).await?;
        let mut pages = Vec::new();
        let mut bookmarks = Vec::new();
        let mut bytes = 0;
        let mut fitting = 0;
        // Two are read whatever their size, so that there is one to show and one to go on from.
        while (bytes <= FILE || pages.len() < 2)
            && let Some(stretch) = lookback.next().await?
        {
            for (page, bookmark) in self.pages(&stretch, &mut period).await? {
                bytes += page.size();
                fitting += usize::from(bytes <= FILE);
                pages.push(page);
                bookmarks.push(bookmark);
            }
        }
        drop(lookback);

        let each = MOST_BELIEFS
            .0
            .min(MOST_BELIEFS.1 / self.game.characters.count().max(1));
        let believing = self
            .store
            .recall_beliefs(self.id, &self.game, each as u32)
            .await?;
        let periods = pages.iter().map(CasebookEntry::period).collect_vec();
        let mut kept = whole_periods(&periods, fitting.max(1));
        let file = loop {
            let is_whole = from.is_none() && kept == pages.len();
            let contents = Casebook::of(&believing, &pages[..kept], is_whole, self.now);
            let file = casebook::page(&contents);
            if file.len() <= FILE || kept <= 1 {
                break file;
            }
            kept = whole_periods(&periods, kept - kept.div_ceil(10));
        };

        let rest = |next: &CasebookMark| (next.at, Desk::Casebook(Some((next.entry, next.period))));
        Ok(export::casebook(file, bookmarks.get(kept).map(rest)))
    }

    /// `period` is the one in play after the stretch, and becomes the one before it.
    async fn pages(
        &self,
        stretch: &Stretch,
        period: &mut u32,
    ) -> Stored<Vec<(CasebookEntry, CasebookMark)>> {
        let entries = &stretch.entries;
        let (newest, oldest) = (entries[0].number, entries[entries.len() - 1].number);
        let annals = stretch.annals();
        let mut filing = self.store.filing(self.id, oldest, newest).await?;
        let mut talk = self.talk_by_subject(oldest, newest).await?;
        let mut encounters = annals
            .encounters(entries)
            .into_iter()
            .into_group_map_by(|made| made.entry);
        let worded = self
            .word_entries(annals.game, entries, audit::worded)
            .await?;

        let mut pages = Vec::new();
        for (entry, worded) in entries.iter().zip(worded) {
            let bookmark = CasebookMark {
                entry: entry.number,
                at: entry.at,
                period: *period,
            };
            *period = period_before(entry, *period);
            let (sphere, characters) = filing.remove(&entry.number).unwrap_or_default();
            let margin = Margin {
                worded,
                // A close belongs to the period that it ends.
                period: if entry.kind == Kind::Close {
                    *period
                } else {
                    bookmark.period
                },
                talk: talk.remove(&entry.number).unwrap_or_default(),
                sphere,
                characters,
                encounters: encounters.remove(&entry.number).unwrap_or_default(),
            };
            pages.push((CasebookEntry::of(&annals, entry, margin), bookmark));
        }
        Ok(pages)
    }

    async fn talk_by_subject(
        &self,
        oldest: EntryId,
        newest: EntryId,
    ) -> Stored<BTreeMap<EntryId, Vec<String>>> {
        let mut talk = BTreeMap::<EntryId, Vec<String>>::new();
        for said in self.store.talk_about(self.id, oldest, newest).await? {
            let speaker = match said.speech.speaker {
                Speaker::Player => "Player",
                Speaker::Storyteller => "Storyteller",
            };
            if let Some(about) = said.about {
                talk.entry(about)
                    .or_default()
                    .push(format!("{speaker}: {}", said.speech.text));
            }
        }
        Ok(talk)
    }

    /// A page for each player's character. Nothing is marked as read, or released.
    pub(super) async fn reports(&self) -> Answered<Message> {
        let since = self.lately();
        let mut cast: Vec<_> = self
            .game
            .characters
            .all()
            .filter(|character| character.standing.is_played())
            .collect();
        cast.sort_by(|a, b| a.name.cmp(&b.name));
        let room = FILE / cast.len().max(1);
        let mut pages = String::new();
        let mut is_cut = false;
        for character in &cast {
            let dossier = Dossier::of(&self.game, self.visit.caller, character.id, self.now)?;
            let inbox = Inbox {
                chronicle: self.id,
                character: Some(character.id),
                person: None,
            };
            let filed = self.store.notices(inbox, 0, MOST_TOLD).await?;
            let recent = filed
                .iter()
                .filter(|filed| filed.lapse.is_none() && filed.at >= since);
            let mut told: Vec<_> = recent.map(|filed| (filed.at, &filed.notice)).collect();
            is_cut |= told.len() == MOST_TOLD as usize;
            let mut page = reports::report(&dossier, &told);
            while page.len() > room && !told.is_empty() {
                told.truncate(told.len() / 2);
                is_cut = true;
                page = reports::report(&dossier, &told);
            }
            pages += &page;
        }
        self.note_done(Errand::PrintSlips).await;
        Ok(export::reports(
            reports::file(&pages),
            cast.len(),
            since,
            is_cut,
        ))
    }

    fn lately(&self) -> Time {
        Time(self.now.0 - LATELY).max(self.game.settings().founded)
    }

    pub(super) async fn digest(
        &self,
        sphere: Option<SphereId>,
        since: Option<Time>,
    ) -> Answered<Message> {
        if let Some(sphere) = sphere {
            self.game.check_sphere(sphere)?;
        }
        let mut since = since.unwrap_or(self.lately());
        let filter = Filter {
            since: Some(since),
            from: Some(self.game.newest),
            ..Filter::default()
        };
        let mut lookback = self.store.look_back(self.id, &self.game, filter).await?;
        let mut tally = WarTally::new(sphere, since);
        let mut read = 0;
        while let Some(stretch) = lookback.next().await? {
            tally.add(&stretch.annals(), &stretch.entries);
            read += stretch.entries.len();
            if let Some(oldest) = stretch.entries.last().filter(|_| read >= MOST_ENTRIES) {
                since = oldest.at;
                break;
            }
        }
        let war = tally.digest(&self.game, self.now);
        Ok(digest::screen(
            &war,
            sphere,
            since,
            self.game.system(),
            self.game.names(),
        ))
    }
}

/// How many of the newest entries to keep: at most `most`, ending with a whole period if any fits.
fn whole_periods(periods: &[u32], most: usize) -> usize {
    let Some(split) = periods.get(most) else {
        return periods.len();
    };
    let whole = periods.iter().position(|period| period == split);
    whole.filter(|kept| *kept > 0).unwrap_or(most)
}

#[cfg(test)]
mod tests {
    use super::whole_periods;

    #[test]
    fn a_long_history_is_cut_between_periods() {
        let periods = [3, 3, 2, 2, 2, 1];
        assert_eq!(whole_periods(&periods, 6), 6);
        assert_eq!(whole_periods(&periods, 5), 5);
        assert_eq!(whole_periods(&periods, 4), 2);
        assert_eq!(whole_periods(&periods, 1), 1);
    }
}
