//! Slips to print: whose, what is on them, and what counts as read once they are made.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Answered, Call};
use crate::intent::{Desk, SlipsFor};
use crate::rules::facts::{Change, Notice, SentPassage};
use crate::rules::model::{
    Character, CharacterId, EntryId, Need, PassageKind, Row, Standing, System,
};
use crate::rules::views::Dossier;
use crate::store::Stored;
use crate::store::errands::Errand;
use crate::store::inbox::{Filed, Inbox};
use crate::words::casebook::slips;
use crate::words::desk::export;
use crate::words::message::{FILE, Message};

/// How many of a character's contacts are looked through.
const CONTACTS: u32 = 200;
/// What the page around the slips takes.
const WRAPPER: usize = 8 << 10;

impl Call<'_> {
    /// As many slips as one file holds, from the character at this place in order of name.
    pub(super) async fn slips(&self, whose: SlipsFor, from: usize) -> Answered<Message> {
        let is_on_paper = |character: &Character| character.standing == Standing::OnPaper;
        let is_wanted = |character: &&Character| match whose {
            SlipsFor::ToChoose | SlipsFor::Everyone => character.standing.is_played(),
            SlipsFor::OnPaper => is_on_paper(character),
            SlipsFor::One(id) => character.id == id,
        };
        if whose == SlipsFor::ToChoose && self.game.characters.all().any(is_on_paper) {
            return Ok(export::whose_slips());
        }
        let cast = self
            .game
            .characters
            .all()
            .filter(is_wanted)
            .sorted_by_key(|character| &character.name)
            .collect_vec();
        let [last_end, after] = self.store.last_two_ends(self.id).await?;
        let (mut pages, mut read, mut held) = (String::new(), Vec::new(), Vec::new());
        let is_influence = self.game.system() == System::Influence;
        let mut printed = 0;
        for character in cast.iter().skip(from) {
            let contacts = is_influence.then_some(Need::NewestContacts(character.id, CONTACTS));
            let game = self.recall(contacts).await?;
            let dossier = Dossier::of(&game, self.visit.caller, character.id, self.now)?;
            let mut filed = self.printed_since(character.id, after).await?;
            if is_influence {
                filed.retain(|filed| is_of_these_cycles(filed, last_end));
            }
            let told = filed
                .iter()
                .map(|filed| (filed.at, &filed.notice))
                .collect_vec();
            let slip = slips::slip(&dossier, character.standing, &told);
            if printed > 0 && pages.len() + slip.len() + WRAPPER > FILE {
                break;
            }
            pages += &slip;
            printed += 1;
            read.extend(filed.iter().map(|filed| filed.row));
            held.extend(dossier.held_words().iter().map(|words| words.passage));
        }
        self.store.mark_read(&read).await?;
        self.store.note_printed(self.id, &held).await?;
        if !matches!(whose, SlipsFor::One(_)) {
            self.note_done(Errand::PrintSlips).await;
        }
        let from = from + printed;
        let rest = (from < cast.len())
            .then_some((cast.len().saturating_sub(from), Desk::Slips { whose, from }));
        Ok(export::slips(
            slips::file(&pages),
            printed,
            !held.is_empty(),
            rest,
        ))
    }

    /// All that is worth printing of what a character was told after an entry, newest first.
    async fn printed_since(&self, character: CharacterId, after: EntryId) -> Stored<Vec<Filed>> {
        let inbox = Inbox {
            chronicle: self.id,
            character: Some(character),
            person: None,
        };
        let mut all = self.store.notices_after(inbox, after).await?;
        all.retain(|filed| filed.lapse.is_none() && slips::is_printed(&filed.notice));
        Ok(all)
    }

    /// Adds a warning if these changes take back or reword held words that are on a printed slip.
    pub(super) async fn with_printed(&self, screen: Message, changes: &[Change]) -> Message {
        let mut altered = Vec::new();
        for change in changes {
            if let Some(Row::Passage(was)) = &change.before
                && was.held
                && !matches!(&change.after, Some(Row::Passage(is)) if (&is.text, is.kind) == (&was.text, was.kind))
            {
                altered.push(was);
            }
        }
        if altered.is_empty() || !self.visit.caller.is_storyteller() {
            return screen;
        }
        // What is done is done, so failing to look must not hide the reply.
        let ids = altered.iter().map(|words| words.id).collect_vec();
        let printed = self.store.printed(self.id, &ids).await.unwrap_or_default();
        let readers = altered.iter().filter(|words| printed.contains(&words.id));
        let readers: BTreeSet<_> = readers
            .map(|words| self.game.name(words.character))
            .collect();
        screen.paragraph(export::already_printed(readers))
    }
}

/// An order's outcome follows its close, so one from before the last close is an older cycle's, and is
/// printed only if it was never read. A report from after it is that of a close since reopened.
fn is_of_these_cycles(filed: &Filed, last_close: EntryId) -> bool {
    let is_outcome = |words: &SentPassage| words.kind == PassageKind::Outcome;
    let is_fresh = filed.unread || filed.entry > last_close;
    match &filed.notice {
        Notice::Narrated(words) => is_fresh || !is_outcome(words),
        Notice::Tidings(all) => is_fresh || !all.iter().all(is_outcome),
        Notice::Report(_) => filed.entry <= last_close,
        _ => true,
    }
}
