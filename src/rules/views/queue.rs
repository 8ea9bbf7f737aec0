//! The storytellers' queue (G5).

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use crate::rules::account;
use crate::rules::facts::Briefing;
use crate::rules::model::{Conversation, Game, Matter, Request, RequestId, System};

/// A part of the queue.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pile {
    Everything,
    Outcomes,
    Purchases,
    Assists,
    Requests,
    Characters,
    Questions,
}

impl Pile {
    fn holds(self, request: &Request) -> bool {
        let own = match request.matter {
            Matter::Outcome { .. } => Self::Outcomes,
            Matter::Purchase { .. } => Self::Purchases,
            Matter::Question(_) => Self::Questions,
            Matter::Assist { .. } => Self::Assists,
            Matter::OffList { .. } | Matter::Offer { .. } => Self::Requests,
            Matter::Claim | Matter::Creation(_) | Matter::SheetChange { .. } => Self::Characters,
        };
        self == own || self == Self::Everything
    }
}

/// A request, with all that a storyteller needs in order to answer it.
#[derive(Clone, Debug, PartialEq)]
pub struct Card {
    pub system: System,
    pub request: Request,
    pub briefing: Briefing,
    pub doubts: Vec<crate::rules::facts::Doubt>,
    /// The exchange that a storyteller began by asking about it.
    pub asked: Option<Conversation>,
}

impl Card {
    /// The card of a request, as the game now stands.
    pub fn of(game: &Game, request: &Request) -> Self {
        Self {
            system: game.system(),
            request: request.clone(),
            asked: game.question_on(request.id).cloned(),
            briefing: account::briefing(game, request),
            doubts: game.doubts(request),
        }
    }
}

/// The queue, open at one card of one pile.
#[derive(Clone, Debug, PartialEq)]
pub struct Queue {
    pub pile: Pile,
    /// `None` where the pile is empty.
    pub card: Option<Card>,
    /// The card's place in its pile, from 0.
    pub position: usize,
    /// Each pile that has any cards, and how many.
    pub sizes: Vec<(Pile, usize)>,
    /// Where the card is one of several claims, how many claims could be approved together.
    pub plain_claims: usize,
}

impl Queue {
    /// Opens a pile at its oldest card, or at the oldest `after` one that was skipped.
    pub fn of(game: &Game, pile: Pile, after: Option<RequestId>) -> Self {
        // A card that waits for its player steps aside for the rest.
        let rank = |request: &Request| (game.is_aside(request), request.id);
        let mut in_order: Vec<&Request> = game.queue().collect();
        in_order.sort_by_cached_key(|request| rank(request));
        let in_pile = |pile: Pile| {
            in_order
                .iter()
                .copied()
                .filter(move |request| pile.holds(request))
        };
        let skipped = after.map(|id| game.requests.get(&id).map_or((false, id), rank));
        let is_later = |request: &Request| skipped.is_none_or(|skipped| rank(request) > skipped);
        let position = in_pile(pile).position(is_later).unwrap_or(0);
        let request = in_pile(pile).nth(position);
        let is_claim = request.is_some_and(|request| request.matter == Matter::Claim)
            && game
                .queue()
                .filter(|other| other.matter == Matter::Claim)
                .count()
                > 1;
        let sizes = Pile::iter().map(|pile| (pile, in_pile(pile).count()));
        Self {
            pile,
            card: request.map(|request| Card::of(game, request)),
            position,
            sizes: sizes.filter(|(_, size)| *size > 0).collect(),
            plain_claims: if is_claim {
                game.plain_claims().len()
            } else {
                0
            },
        }
    }

    /// How many cards wait in a pile.
    pub fn size(&self, wanted: Pile) -> usize {
        let found = self.sizes.iter().find(|(pile, _)| *pile == wanted);
        found.map_or(0, |(_, size)| *size)
    }
}
