//! Private conversations between a player and the storytellers.

use serde::{Deserialize, Serialize};

use super::{Caption, EntryId, Game, Matter, PersonId, Request, RequestId, Time};

/// What a conversation is about. Two of one player's are the same only if all of this is, so
/// that none can show two things that they were told to be one event.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Concern {
    pub caption: Caption,
    /// The entry that the storytellers see beside it.
    pub entry: Option<EntryId>,
    /// The card that a storyteller asked from.
    pub card: Option<RequestId>,
    /// G9: the narrator who asked, and reads the replies.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub narrator: Option<PersonId>,
}

impl Concern {
    /// A question that is about nothing in the journal.
    pub const GENERAL: Self = Self {
        caption: Caption::General,
        entry: None,
        card: None,
        narrator: None,
    };

    pub fn about(caption: Caption, entry: EntryId) -> Self {
        Self {
            caption,
            entry: Some(entry),
            card: None,
            narrator: None,
        }
    }
}

/// One side of a conversation.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Speaker {
    Player,
    Storyteller,
}

/// One message of a conversation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Speech {
    pub speaker: Speaker,
    /// For the storytellers. A player is never told which of them wrote.
    pub author: Option<PersonId>,
    pub at: Time,
    pub text: String,
}

/// A conversation that nobody has ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conversation {
    pub concern: Concern,
    /// Its newest messages, oldest first. The audit has them all.
    pub speeches: Vec<Speech>,
}

impl Conversation {
    /// Whether a storyteller spoke last.
    pub fn waits_for_player(&self) -> bool {
        let last = self.speeches.last();
        last.is_some_and(|last| last.speaker == Speaker::Storyteller)
    }

    pub fn replies(&self) -> impl Iterator<Item = &str> {
        let own = self
            .speeches
            .iter()
            .filter(|speech| speech.speaker == Speaker::Player);
        own.map(|speech| speech.text.as_str())
    }

    /// The player's messages since a storyteller last spoke, newest first.
    pub fn unanswered(&self) -> impl Iterator<Item = &Speech> {
        let newest_first = self.speeches.iter().rev();
        newest_first.take_while(|speech| speech.speaker == Speaker::Player)
    }
}

impl Request {
    pub fn conversation(&self) -> Option<&Conversation> {
        match &self.matter {
            Matter::Question(conversation) => Some(conversation),
            _ => None,
        }
    }

    /// Whether it is a storyteller's unanswered question about another card, which shows it.
    pub fn is_shown_on_its_card(&self) -> bool {
        self.conversation()
            .is_some_and(|talk| talk.concern.card.is_some() && talk.waits_for_player())
    }
}

impl Game {
    /// Every open conversation, beside the request that stands for it in the queue.
    pub fn conversations(&self) -> impl Iterator<Item = (&Request, &Conversation)> {
        self.requests
            .all()
            .filter_map(|request| Some((request, request.conversation()?)))
    }

    /// The conversation that was begun from a card: the storytellers', or else a narrator's.
    pub fn question_on(&self, card: RequestId) -> Option<&Conversation> {
        let all = self.conversations().map(|(_, talk)| talk);
        all.filter(|talk| talk.concern.card == Some(card))
            .min_by_key(|talk| talk.concern.narrator.is_some())
    }

    /// The newest that this narrator began or, with none, that the storytellers did.
    pub fn exchange_on(
        &self,
        card: RequestId,
        narrator: Option<PersonId>,
    ) -> Option<&Conversation> {
        let all = self.conversations().map(|(_, talk)| talk);
        all.filter(|talk| talk.concern.card == Some(card) && talk.concern.narrator == narrator)
            .last()
    }

    /// Whether a card waits for its player, and so steps aside for the rest.
    pub fn is_aside(&self, request: &Request) -> bool {
        let conversation = request.conversation().or(self.question_on(request.id));
        conversation.is_some_and(Conversation::waits_for_player)
    }
}
