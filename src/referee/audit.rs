//! Reading the journal for storytellers: a page, one entry, or all of it as a file.

use super::{Answered, Call};
use crate::rules::facts::{Change, Entry, Filter, Numbered, Refusal};
use crate::rules::model::{EntryId, Game, Names, Row, Scene};
use crate::rules::views::Annals;
use crate::store::Stored;
use crate::store::journal::Depth;
use crate::words::desk::audit::{self, WordedEntry};
use crate::words::desk::{columns, export, reckoning, talk, writing};
use crate::words::message::{FILE, Message};

impl Call<'_> {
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
        self.referee.name_all(texts.collect()).await?;
        Ok(worded)
    }

    pub(super) async fn audit(&self, filter: Filter, trail: &[Option<EntryId>]) -> Stored<Message> {
        let mut worded = Vec::new();
        let mut older = filter.clone();
        while worded.len() <= audit::SHOWN {
            let wanted = (audit::SHOWN + 1 - worded.len()) as u32;
            let entries = self
                .store
                .entries(self.id, &older, wanted, Depth::Whole)
                .await?;
            let Some(oldest) = entries.last() else { break };
            older.from = Some(EntryId(oldest.number.0 - 1));
            worded.extend(self.word_entries(&self.game, &entries, audit::gist).await?);
        }
        Ok(audit::page(&worded, filter, trail, &self.game.zone()))
    }

    pub(super) async fn whole_entry(&self, number: EntryId) -> Answered<Entry> {
        let entry = self.store.entry(self.id, number, Depth::Whole).await?;
        Ok(entry.ok_or(Refusal::NoSuch {
            noun: Numbered::Entry,
            number: number.0,
        })?)
    }

    /// An entry that is about one move is that move's file.
    pub(super) async fn entry(&self, number: EntryId, page: usize) -> Answered<Message> {
        let entry = self.whole_entry(number).await?;
        let scenes = entry.scenes();
        let worded = self
            .word_entries(&self.game, std::slice::from_ref(&entry), audit::worded)
            .await?;
        if let ([scene], None) = (&scenes[..], entry.reckoning()) {
            let recalled = self.store.recall_move(self.id, &self.game, *scene).await?;
            let annals = recalled.annals();
            let sequel = Message::default()
                .section("The roll", self.roll_of(number).await?)
                .paragraph([self.sequel(&entry, &scenes, Some(&annals)).await?]);
            let file = audit::entry(&worded[0], &sequel.body, page);
            return Ok(Box::pin(self.with_tools(file, &annals, *scene)).await?);
        }
        let screen = audit::entry(&worded[0], &self.sequel(&entry, &scenes, None).await?, page);
        Ok(match entry.reckoning() {
            Some(closed) => {
                reckoning::with_categories(screen, closed, Some(number), self.game.names())
            }
            None => self.with_moves(screen, &scenes).await?,
        })
    }

    /// How the Attack that an entry declared came out.
    async fn roll_of(&self, declared: EntryId) -> Answered<Option<String>> {
        let Some(roll) = self.store.roll_of(self.id, declared).await? else {
            return Ok(None);
        };
        let entry = [self.whole_entry(roll).await?];
        let mut worded = self.word_entries(&self.game, &entry, audit::worded).await?;
        Ok(worded.pop().map(|roll| roll.story))
    }

    /// What has since been written and said about some of an entry's moves. `annals` are those of
    /// the only one.
    pub(super) async fn sequel(
        &self,
        entry: &Entry,
        scenes: &[Scene],
        annals: Option<&Annals<'_>>,
    ) -> Stored<String> {
        let names = self.game.names();
        let mut passages = self.store.passages(self.id, scenes).await?;
        // Its own story has what it wrote, if that still stands.
        passages.retain(|passage| {
            let own = |change: &Change| matches!(&change.after, Some(Row::Passage(own)) if own == passage);
            !entry.changes().iter().any(own)
        });
        let passages: Vec<_> = passages.iter().collect();

        let mut talk = self.store.talk_of(self.id, entry.number).await?;
        let mut standing = Vec::new();
        if let Some(annals) = annals
            && let Some(doing) = annals.move_in(scenes[0])
        {
            let corrections = self
                .store
                .corrections_of(self.id, scenes[0], entry.number)
                .await?;
            let names_then = self.game.names_at(entry.number);
            standing = audit::standing(
                &annals.file(doing),
                scenes[0].order().is_some(),
                &corrections,
                names_then,
            );
            // A sheet of orders has the conversations of all who are on it.
            let is_shared = entry.scenes().len() > 1;
            talk.retain(|stored| !is_shared || stored.with == doing.actor().into());
            if let Scene::Order(order) = scenes[0] {
                talk.retain(|stored| stored.order.is_none());
                talk.extend(self.store.talk_on_card_of(self.id, order).await?);
                talk.sort_by_key(|stored| stored.speech.at);
            }
        }
        let said = talk
            .iter()
            .map(|stored| talk::speech(&stored.speech, &talk::party(stored.with, names)));
        let mut text = Message::default()
            .section("As it stands", standing)
            .section("What came of it", writing::passages(&passages, names))
            .section("Conversation", said)
            .body;
        self.referee.name_all(vec![&mut text]).await?;
        Ok(text)
    }

    /// As many of the newest entries as one file holds, with a button for the rest.
    pub(super) async fn export_audit(&self, mut filter: Filter) -> Stored<Message> {
        let zone = self.game.zone();
        let mut lookback = self
            .store
            .look_back(self.id, &self.game, filter.clone())
            .await?;
        let mut rows = Vec::new();
        let mut bytes = 0;
        let has_more = 'reading: loop {
            let Some(stretch) = lookback.next().await? else {
                break false;
            };
            let annals = stretch.annals();
            let worded = self
                .word_entries(&self.game, &stretch.entries, audit::worded)
                .await?;
            for (entry, words) in stretch.entries.iter().zip(&worded) {
                let mut own = Vec::new();
                let mut opening = audit::row(words, &zone);
                for cells in columns::rows(entry, &annals) {
                    own.push([&opening[..], &cells].concat());
                    audit::leave_out_story(&mut opening);
                }
                bytes += own
                    .iter()
                    .flatten()
                    .map(|cell| cell.len() + 4)
                    .sum::<usize>();
                if bytes > FILE && !rows.is_empty() {
                    break 'reading true;
                }
                // The file is turned round at the end.
                rows.extend(own.into_iter().rev());
                filter.from = Some(EntryId(entry.number.0 - 1));
            }
        };

        Ok(export::audit(rows, has_more.then_some(filter)))
    }
}
