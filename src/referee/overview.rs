//! Seeing the whole game: the digest, the casebook and players' reports.

use std::collections::BTreeMap;

use super::{Answered, Referee, Visit, export};
use crate::intent::Desk;
use crate::rules::facts::{Entry, Filter};
use crate::rules::model::{EntryId, Game, Kind, Speaker, SphereId, Standing, Time};
use crate::rules::views::{Annals, Dossier, WarDigest, period_before};
use crate::store::inbox::Inbox;
use crate::store::journal::Depth;
use crate::store::{ChronicleId, Stored};
use crate::words::casebook::{self, Casebook, Volume, reports};
use crate::words::desk::{audit, digest};
use crate::words::message::{FILE, Message};
use crate::words::text::{count, moment};

/// How far back "lately" goes, in seconds: five weeks, so as to take in a month's close.
const LATELY: i64 = 35 * 24 * 60 * 60;
/// The most entries that are read at once.
const MOST_ENTRIES: u32 = 20_000;

/// The most messages on one character's report.
const MOST_TOLD: u32 = 100;

impl Referee {
    /// As many whole periods as one file holds, back from an entry and the period that it is in.
    pub(super) async fn casebook(
        &self,
        id: ChronicleId,
        game: &Game,
        from: Option<(EntryId, u32)>,
    ) -> Stored<Message> {
        let (newest, period) = from.unwrap_or((game.newest, game.period().number));
        let filter = Filter {
            from: Some(newest),
            ..Filter::default()
        };
        let entries = self
            .store
            .entries(id, &filter, MOST_ENTRIES + 1, Depth::Whole)
            .await?;
        let oldest = entries.last().map_or(newest, |entry| entry.number);
        let filing = self.store.filing(id, oldest, newest).await?;
        let worded = self.word_entries(game, &entries, audit::worded).await?;
        let talk = self.talk_by_subject(id).await?;
        let whole = self.with_history(id, game).await?;
        let annals = Annals::of(&whole, &entries);
        let periods = Annals::periods(&entries, period);

        let mut kept = whole_periods(&periods, MOST_ENTRIES as usize);
        let page = loop {
            let volume = Volume {
                entries: &entries[..kept],
                worded: &worded,
                periods: &periods[..kept],
                talk: &talk,
                filing: &filing,
                is_whole: from.is_none() && kept == entries.len(),
            };
            let page = casebook::page(&Casebook::of(&annals, &volume, self.clock.time()));
            if page.len() <= FILE || kept <= 1 {
                break page;
            }
            kept = whole_periods(&periods, kept * 2 / 3);
        };

        let words = "Download it, and open it in a browser. **It holds every secret**, so keep it from players.";
        let message =
            export::exported("Casebook", words.into(), "casebook.html", page.into_bytes());
        let Some(next) = entries.get(kept) else {
            return Ok(message);
        };
        let earlier = entries[..kept]
            .iter()
            .fold(period, |after, entry| period_before(entry, after));
        Ok(message
            .line(format!("The history is longer than one file holds, so it is exported by period. This part goes back to {}.", moment(next.at)))
            .button("Export earlier periods", Desk::Casebook(Some((next.number, earlier)))))
    }

    async fn talk_by_subject(&self, id: ChronicleId) -> Stored<BTreeMap<EntryId, Vec<String>>> {
        let mut talk = BTreeMap::<EntryId, Vec<String>>::new();
        for said in self.store.all_talk(id).await? {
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
    pub(super) async fn reports(
        &self,
        id: ChronicleId,
        game: &Game,
        visit: &Visit,
    ) -> Answered<Message> {
        let since = self.lately(game);
        let mut cast: Vec<_> = game
            .characters
            .all()
            .filter(|character| character.standing == Standing::Played)
            .collect();
        cast.sort_by(|a, b| a.name.cmp(&b.name));
        let room = FILE / cast.len().max(1);
        let mut pages = String::new();
        let mut is_cut = false;
        for character in &cast {
            let dossier = Dossier::of(game, visit.caller, character.id, self.clock.time())?;
            let inbox = Inbox {
                chronicle: id,
                character: Some(character.id),
                person: None,
            };
            let filed = self.store.notices(inbox, 0, MOST_TOLD).await?;
            let recent = filed
                .iter()
                .filter(|filed| !filed.undone && filed.at >= since);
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
        let words = format!(
            "{} to print, one for each player's character, with only what they know and have been \
             told since {}. **Held words are printed too**, so handing a page over releases them. \
             A long report runs on to another sheet.",
            count(cast.len(), "report"),
            moment(since)
        );
        let file = reports::file(&pages).into_bytes();
        Ok(
            export::exported("Reports", words, "reports.html", file).when(is_cut, |reply| {
                reply.line("The longest keep only their newest messages.")
            }),
        )
    }

    /// A copy of the game that also holds its past.
    pub(super) async fn with_history(&self, id: ChronicleId, game: &Game) -> Stored<Game> {
        Ok(game.with(&self.store.recall_all(id).await?))
    }

    /// Every close, newest first.
    pub(super) async fn closes(&self, id: ChronicleId) -> Stored<Vec<Entry>> {
        let filter = Filter {
            kind: Some(Kind::Close),
            ..Filter::default()
        };
        self.store
            .entries(id, &filter, MOST_ENTRIES, Depth::Whole)
            .await
    }

    fn lately(&self, game: &Game) -> Time {
        Time(self.clock.time().0 - LATELY).max(game.settings().founded)
    }

    pub(super) async fn digest(
        &self,
        id: ChronicleId,
        game: &Game,
        sphere: Option<SphereId>,
        since: Option<Time>,
    ) -> Answered<Message> {
        if let Some(sphere) = sphere {
            game.check_sphere(sphere)?;
        }
        let mut since = since.unwrap_or(self.lately(game));
        let filter = Filter {
            since: Some(since),
            from: Some(game.newest),
            ..Filter::default()
        };
        let entries = self
            .store
            .entries(id, &filter, MOST_ENTRIES, Depth::Whole)
            .await?;
        if let Some(oldest) = entries.get(MOST_ENTRIES as usize - 1) {
            since = oldest.at;
        }
        let whole = self.with_history(id, game).await?;
        let annals = Annals::of(&whole, &entries);
        let war = WarDigest::of(&annals, &entries, sphere, self.clock.time());
        Ok(digest::screen(
            &war,
            sphere,
            since,
            game.system(),
            game.names(),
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
