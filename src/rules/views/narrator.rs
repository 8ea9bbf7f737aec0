//! All that a narrator is shown of the queue (G9). Their screens are made from this alone.

use crate::rules::model::{
    CharacterId, Game, Matter, Name, Outcome, PersonId, Remit, Request, RequestId, Speaker,
    SphereId, Time,
};

/// One card, as a narrator has it. Its id stays in the store with its buttons.
#[derive(Clone, Debug, PartialEq)]
pub struct Assignment {
    pub request: RequestId,
    pub made: Time,
    pub actor: Name,
    pub sphere: Name,
    pub action: Name,
    pub is_exceptional: bool,
    pub details: String,
    /// Their own questions, and the player's replies to those.
    pub exchange: Vec<(Speaker, String)>,
    pub writer: Writer,
}

/// Who has taken a card, from a narrator's side.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Writer {
    Nobody,
    Reader,
    Another,
}

/// The cards that a narrator has asked to see.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Narrowing {
    pub sphere: Option<SphereId>,
    pub character: Option<CharacterId>,
}

impl Narrowing {
    /// Whether a card is among those wanted.
    pub fn admits(self, card: &Request) -> bool {
        self.sphere
            .is_none_or(|id| card.matter.sphere() == Some(id))
            && self.character.is_none_or(|id| card.character == Some(id))
    }
}

impl Assignment {
    /// A narrator's cards. Those on one action sit together, and those that wait for someone else
    /// come last. Anyone who is no narrator has none.
    pub fn all(game: &Game, person: PersonId, narrowing: Narrowing) -> Vec<Self> {
        let Some(remit) = game.remit(Some(person)) else {
            return Vec::new();
        };
        let mut cards: Vec<_> = remit
            .cards()
            .filter(|card| narrowing.admits(card))
            .filter_map(|card| Self::of(game, &remit, card))
            .collect();
        cards.sort_by_key(|card| (card.is_aside(), card.sphere.clone(), card.action.clone()));
        cards
    }

    fn of(game: &Game, remit: &Remit, card: &Request) -> Option<Self> {
        let Matter::Outcome {
            place,
            action,
            details,
            roll,
            ..
        } = &card.matter
        else {
            return None;
        };
        let writer = match game.taker(card.id) {
            None => Writer::Nobody,
            Some(taker) if taker == remit.narrator.person => Writer::Reader,
            Some(_) => Writer::Another,
        };
        Some(Self {
            request: card.id,
            made: card.made,
            actor: game.name(card.character?),
            sphere: game.sphere_name(place.sphere),
            action: game.names().action(*action),
            is_exceptional: roll
                .as_ref()
                .is_some_and(|roll| roll.outcome() == Outcome::Exceptional),
            details: details.clone(),
            exchange: own_exchange(game, remit, card.id),
            writer,
        })
    }

    /// Whether the narrator's question has had no reply.
    pub fn waits_for_player(&self) -> bool {
        matches!(self.exchange.last(), Some((Speaker::Storyteller, _)))
    }

    /// Whether it waits for its player or for another writer.
    pub fn is_aside(&self) -> bool {
        self.writer == Writer::Another || self.waits_for_player()
    }
}

/// What passes between a storyteller and the player is another conversation.
fn own_exchange(game: &Game, remit: &Remit, card: RequestId) -> Vec<(Speaker, String)> {
    let talk = game.exchange_on(card, Some(remit.narrator.person));
    let speeches = talk.iter().flat_map(|talk| &talk.speeches);
    speeches
        .map(|speech| (speech.speaker, speech.text.clone()))
        .collect()
}
