//! What a ruling posts in the log, where that needs history.

use super::Referee;
use crate::referee::ruling::Ruled;
use crate::rules::model::{Concern, EntryId, Game, Kind, Request, Scene};
use crate::store::journal::Depth;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::{self, audit, news, talk};
use crate::words::message::{Message, Post};

impl Referee {
    /// All that a ruling posts. A player's message is posted as its conversation's card, in place
    /// of its story, and the timer's reminder as a briefing.
    pub(super) async fn posts_of(
        &self,
        id: ChronicleId,
        Ruled {
            before,
            ruling,
            account,
            ..
        }: &Ruled,
        post: &Message,
    ) -> Stored<Vec<Post>> {
        if ruling.kind == Kind::Reminder && ruling.caller.person.is_none() {
            return Ok(vec![
                self.briefing(id, &ruling.game, ruling.at).await?.into(),
            ]);
        }
        let mut posts = desk::posts(ruling, account, post);
        if let Some((request, conversation)) = talk::continued(ruling)
            && !conversation.waits_for_player()
        {
            let card = talk::posted_card(request, &ruling.game).footer(&post.footer);
            let card = self.with_entry(id, &ruling.game, request, card).await?;
            posts = vec![Post::Card(request.id, card)];
        }
        if ruling.game.skips_reminder_of(before) {
            posts.push(self.briefing(id, &ruling.game, ruling.at).await?.into());
        }
        posts.extend(talk::stamps(ruling));
        posts.extend(news::posts(ruling).into_iter().map(Post::News));
        Ok(posts)
    }

    pub(super) async fn entry_of(
        &self,
        id: ChronicleId,
        concern: &Concern,
    ) -> Stored<Option<EntryId>> {
        match (concern.entry, concern.card) {
            (None, Some(card)) => self.store.origin(id, Scene::Card(card)).await,
            (entry, _) => Ok(entry),
        }
    }

    /// Adds to a question's card the start of the entry that it is about.
    pub(super) async fn with_entry(
        &self,
        id: ChronicleId,
        game: &Game,
        request: &Request,
        card: Message,
    ) -> Stored<Message> {
        let Some(conversation) = request.conversation() else {
            return Ok(card);
        };
        let Some(number) = self.entry_of(id, &conversation.concern).await? else {
            return Ok(card);
        };
        let Some(entry) = self.store.entry(id, number, Depth::Whole).await? else {
            return Ok(card);
        };
        let worded = audit::worded(&entry, game.names_at(number));
        Ok(audit::with_entry(card, &worded))
    }
}
