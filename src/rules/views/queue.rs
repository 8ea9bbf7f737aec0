//! The storytellers' queue (G5).

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::Narrowing;
use crate::rules::account;
use crate::rules::desk::lookouts::Sightings;
use crate::rules::facts::Briefing;
use crate::rules::model::{
    ActionId, Conversation, Game, Matter, PersonId, Request, RequestId, System,
};

/// A part of the queue.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pile {
    Everything,
    Outcomes,
    Purchases,
    Assists,
    Requests,
    #[strum(to_string = "Claims")]
    Characters,
    Questions,
}

impl Pile {
    pub(super) fn holds(self, request: &Request) -> bool {
        let own = match request.matter {
            Matter::Outcome { .. } => Self::Outcomes,
            Matter::Purchase { .. } => Self::Purchases,
            Matter::Question(_) => Self::Questions,
            Matter::Assist { .. } => Self::Assists,
            Matter::OffList { .. }
            | Matter::Offer { .. }
            | Matter::UnderAttack { .. }
            | Matter::Noticed { .. } => Self::Requests,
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
    /// Who has said that they are writing it.
    pub taker: Option<PersonId>,
    /// The storytellers' Notes on its character.
    pub notes: Option<String>,
    pub sightings: Sightings,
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
            taker: game.taker(request.id),
            notes: request
                .character
                .and_then(|id| game.notes_on(id))
                .map(str::to_owned),
            sightings: Sightings::on(game, request),
        }
    }
}

/// The part of the queue that someone is working through.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tray {
    pub pile: Pile,
    pub narrowing: Narrowing,
    /// The action being worked on and its oldest card, so that the rest of its cards keep their
    /// place once that one is answered.
    anchor: Option<(ActionId, RequestId)>,
}

impl From<Pile> for Tray {
    fn from(pile: Pile) -> Self {
        Self::new(pile, Narrowing::default())
    }
}

impl Tray {
    pub fn new(pile: Pile, narrowing: Narrowing) -> Self {
        Self {
            pile,
            narrowing,
            anchor: None,
        }
    }
}

/// The queue, open at one card of a tray.
#[derive(Clone, Debug, PartialEq)]
pub struct Queue {
    pub tray: Tray,
    /// `None` where the tray is empty.
    pub card: Option<Card>,
    /// The card's place in `cards`.
    pub position: usize,
    /// All of the tray, in order.
    pub cards: Vec<Request>,
    /// Each pile that has any cards within the narrowing, and how many.
    pub sizes: Vec<(Pile, usize)>,
    /// How many cards wait in the whole queue.
    pub total: usize,
    /// Where the card is one of several claims, how many claims could be approved together.
    pub plain_claims: usize,
    /// The tray's outcomes that nobody is writing or has asked about.
    pub idle_outcomes: Vec<RequestId>,
}

/// Oldest first, with the outcomes of one action together, and last what waits for its player.
struct Ranking<'a> {
    game: &'a Game,
    oldest: BTreeMap<ActionId, RequestId>,
}

impl<'a> Ranking<'a> {
    fn of(game: &'a Game, tray: Tray) -> Self {
        let mut oldest = BTreeMap::from_iter(tray.anchor);
        for card in game.queue().filter(|card| tray.narrowing.admits(card)) {
            if let Some(action) = card.matter.action() {
                oldest.entry(action).or_insert(card.id);
            }
        }
        Self { game, oldest }
    }

    fn group(&self, card: &Request) -> Option<(ActionId, RequestId)> {
        let action = card.matter.action()?;
        Some((action, *self.oldest.get(&action)?))
    }

    fn rank(&self, card: &Request) -> (bool, RequestId, RequestId) {
        let group = self.group(card).map_or(card.id, |(_, oldest)| oldest);
        (self.game.is_aside(card), group, card.id)
    }
}

impl Queue {
    /// Opens a tray at its first card, or at the first `after` one that was skipped or answered.
    pub fn of(game: &Game, tray: Tray, after: Option<RequestId>) -> Self {
        let ranking = Ranking::of(game, tray);
        let passed = after.map(|id| match game.requests.get(&id) {
            Some(card) => ranking.rank(card),
            None => (false, id, id),
        });
        Self::open(&ranking, tray, |card| {
            passed.is_none_or(|passed| ranking.rank(card) > passed)
        })
    }

    /// Opens a tray at one card or, if that has gone, at its first.
    pub fn at(game: &Game, tray: Tray, wanted: RequestId) -> Self {
        Self::open(&Ranking::of(game, tray), tray, |card| card.id == wanted)
    }

    fn open(ranking: &Ranking, tray: Tray, is_wanted: impl Fn(&Request) -> bool) -> Self {
        let game = ranking.game;
        let narrowed = || game.queue().filter(|card| tray.narrowing.admits(card));
        let in_pile = |pile: Pile| narrowed().filter(move |card| pile.holds(card));
        let mut cards: Vec<Request> = in_pile(tray.pile).cloned().collect();
        cards.sort_by_cached_key(|card| ranking.rank(card));
        let position = cards.iter().position(is_wanted).unwrap_or(0);
        let request = cards.get(position);

        let is_claim = |card: &Request| card.matter == Matter::Claim;
        let is_one_of_several =
            request.is_some_and(is_claim) && game.queue().filter(|card| is_claim(card)).count() > 1;
        let is_idle = |card: &&Request| {
            card.scene().is_some()
                && game.taker(card.id).is_none()
                && game.question_on(card.id).is_none()
        };
        let sizes = Pile::iter().map(|pile| (pile, in_pile(pile).count()));
        Self {
            tray: Tray {
                anchor: request.and_then(|card| ranking.group(card)),
                ..tray
            },
            card: request.map(|request| Card::of(game, request)),
            position,
            sizes: sizes.filter(|(_, size)| *size > 0).collect(),
            total: game.queue().count(),
            plain_claims: if is_one_of_several {
                game.plain_claims().len()
            } else {
                0
            },
            idle_outcomes: cards.iter().filter(is_idle).map(|card| card.id).collect(),
            cards,
        }
    }
}
