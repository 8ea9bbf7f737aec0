//! What storytellers write: outcomes, rumours and other words, and the city's news.

use serde::{Deserialize, Serialize};

use super::{
    Act, ActName, ActionId, CharacterId, EntryId, Game, Matter, Name, Order, PassageId, PersonId,
    Request, RequestId, SphereId,
};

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

/// A storyteller's words for one character. Only those that are held stay in memory.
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
    /// C1: the outcome of a result that has since changed. It is only a draft for the next.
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

/// Something that the city saw, waiting for the next gazette.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clipping {
    pub id: u32,
    /// `None` is a draft of the gazette itself, as a storyteller edited it.
    pub scene: Option<Scene>,
    pub text: String,
}

/// The public channel, which the rules keep and never read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NewsChannel {
    pub channel: u64,
}

impl Scene {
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

    /// C1: the last outcome that a scene lost with its result, if that was recalled.
    pub fn draft_of(&self, scene: Scene) -> Option<&Passage> {
        let mut of_scene = self
            .passages
            .all()
            .filter(|passage| passage.scene == Some(scene));
        of_scene.rfind(|passage| passage.kind == PassageKind::Withdrawn)
    }

    /// What the city saw of a scene, until that goes into a gazette.
    pub fn clipping_of(&self, scene: Scene) -> Option<&Clipping> {
        self.clippings
            .all()
            .find(|clipping| clipping.scene == Some(scene))
    }

    /// What waits for a release, in the order that it was first written.
    pub fn held_passages(&self) -> impl Iterator<Item = &Passage> {
        self.passages.all().filter(|passage| passage.held)
    }

    pub fn news_channel(&self) -> Option<u64> {
        self.news_channels.get(&()).map(|news| news.channel)
    }
}
