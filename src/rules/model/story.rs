//! What storytellers write: outcomes, rumours and other words, and the city's news.

use serde::{Deserialize, Serialize};

use super::{
    Act, ActName, ActionId, CharacterId, EntryId, Game, Matter, Name, Order, PassageId, PersonId,
    Request, RequestId, SphereId,
};
use crate::rules::model::{Deed, Outcome, Row, mark};

/// Finds an order in any period.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct OrderKey {
    pub character: CharacterId,
    pub period: u32,
    pub number: u32,
}

/// Something that a character did, which can have an outcome. An order is not known by an entry,
/// since one close holds many.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Scene {
    Deed(EntryId),
    Order(OrderKey),
    /// An endeavor whose card does not say which order it was.
    Card(RequestId),
}

/// How a move stands.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum MoveResult {
    /// An Attack whose window is open.
    Open,
    Sealed,
    Decided(Outcome),
    /// An order with no result of its own, such as a Block.
    Stood,
    Void,
    Withdrawn,
    SentBack,
    Undone,
}

impl MoveResult {
    /// `None` unless it was decided.
    pub fn worked(self) -> Option<bool> {
        match self {
            Self::Decided(outcome) => Some(outcome.succeeded()),
            _ => None,
        }
    }
}

/// What words are about, as far as their reader knows.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Caption {
    /// Nothing in particular.
    General,
    Action {
        sphere: Name,
        action: ActName,
    },
    /// An order that is not a list endeavor.
    Order {
        sphere: Name,
        number: u32,
    },
    /// An Attack on the reader.
    Defense(Name),
    Lead(u32),
    Report,
    Request,
    Ruling,
    Rumour(Name),
    /// Words that a storyteller sent.
    Words,
}

/// A storyteller's words for one character. Only those that are held, or are about this
/// cycle's orders, stay in memory.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Passage {
    pub id: PassageId,
    /// Who reads it.
    pub character: CharacterId,
    pub scene: Option<Scene>,
    pub kind: PassageKind,
    pub caption: Caption,
    /// What the reader had asked for.
    pub details: String,
    /// `None` is an outcome that was closed as routine.
    pub text: Option<String>,
    pub author: Option<PersonId>,
    /// Whether this version waits for a release.
    pub held: bool,
    /// The entry that sent the version that the reader has, if they have one.
    pub sent: Option<EntryId>,
    /// While it is held: the card that it answers, which to its player is still waiting.
    pub awaited: Option<Box<Request>>,
    /// While it is held: a lead that goes with it.
    pub lead: Option<PromisedLead>,
}

/// Why a passage was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum PassageKind {
    /// What came of the reader's own action. A scene has at most one.
    Outcome,
    /// Any other words, such as a victim's or a witness's side of it.
    Aside,
    Rumour,
    /// C1: words about a result that no longer stands. An outcome is then a draft for the next.
    Withdrawn,
}

/// All that it takes to grant a lead later, when its deed is no longer at hand.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct PromisedLead {
    pub deed: EntryId,
    pub sphere: SphereId,
    pub act: Act,
}

/// One outcome for every success of an action, until a period ends.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StockAnswer {
    pub action: ActionId,
    pub period: u32,
    pub text: String,
    pub author: Option<PersonId>,
}

/// A line of the gazette: something that the city saw.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clipping {
    pub id: u32,
    /// `None` is what a storyteller wrote between the lines, in editing the gazette.
    pub scene: Option<Scene>,
    pub text: String,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub place: Option<LinePlace>,
    /// `None` while it waits for the next issue.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub fate: Option<LineFate>,
}

/// Where a storyteller's edit put a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LinePlace {
    pub position: usize,
    /// The white space before it.
    pub gap: String,
}

/// Why a line no longer waits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum LineFate {
    Published,
    /// An edit took it out, or reworded it past knowing.
    EditedOut,
    /// C1: with its result. It is a draft for the next.
    Withdrawn,
}

/// The public channel, which the rules keep and never read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewsChannel {
    pub channel: u64,
}

impl Scene {
    /// What the journal calls its record.
    pub fn mark(self) -> String {
        match self {
            Self::Deed(entry) => mark::<Deed>(&entry),
            Self::Order(key) => mark::<Order>(&((key.character, key.period), key.number)),
            Self::Card(card) => mark::<Request>(&card),
        }
    }

    pub fn deed(self) -> Option<EntryId> {
        match self {
            Self::Deed(entry) => Some(entry),
            _ => None,
        }
    }

    /// The order's key in `Game::orders`.
    pub fn order(self) -> Option<((CharacterId, u32), u32)> {
        match self {
            Self::Order(key) => Some(((key.character, key.period), key.number)),
            _ => None,
        }
    }
}

impl Order {
    pub fn order_key(&self) -> OrderKey {
        OrderKey {
            character: self.character,
            period: self.period,
            number: self.number,
        }
    }

    pub fn scene(&self) -> Scene {
        Scene::Order(self.order_key())
    }
}

impl Request {
    /// What it asks an outcome for, if that is what it asks.
    pub fn scene(&self) -> Option<Scene> {
        let Matter::Outcome { deed, order, .. } = self.matter else {
            return None;
        };
        let done = deed.map(Scene::Deed).or(order.map(Scene::Order));
        Some(done.unwrap_or(Scene::Card(self.id)))
    }
}

impl Game {
    /// A scene's outcome, if it is held or was recalled.
    pub fn outcome_of(&self, scene: Scene) -> Option<&Passage> {
        self.passages
            .all()
            .find(|passage| passage.scene == Some(scene) && passage.kind == PassageKind::Outcome)
    }

    /// The card that waits for a move's outcome, even if it is set aside.
    pub fn waiting_card(&self, scene: Scene) -> Option<&Request> {
        self.requests
            .all()
            .find(|card| card.verdict.is_none() && card.scene() == Some(scene))
    }

    /// All that is at hand of a move's story: its cards, its words and its lines.
    pub fn story_of(&self, scene: Scene) -> Vec<Row> {
        let is_own = |of: Option<Scene>| of == Some(scene);
        let cards = self.requests.all().filter(|card| is_own(card.scene()));
        let words = self.passages.all().filter(|words| is_own(words.scene));
        let lines = self.clippings.all().filter(|line| is_own(line.scene));
        let mut story = Vec::from_iter(cards.cloned().map(Row::from));
        story.extend(words.cloned().map(Row::from));
        story.extend(lines.cloned().map(Row::from));
        story
    }

    /// What the city saw of a scene, until that goes into a gazette.
    pub fn clipping_of(&self, scene: Scene) -> Option<&Clipping> {
        self.waiting_clippings()
            .find(|clipping| clipping.scene == Some(scene))
    }

    pub fn waiting_clippings(&self) -> impl Iterator<Item = &Clipping> {
        self.clippings
            .all()
            .filter(|clipping| clipping.fate.is_none())
    }

    /// What waits for a release, in the order that it was first written.
    pub fn held_passages(&self) -> impl Iterator<Item = &Passage> {
        self.passages.all().filter(|passage| passage.held)
    }

    pub fn news_channel(&self) -> Option<u64> {
        self.news_channels.get(&()).map(|news| news.channel)
    }
}
