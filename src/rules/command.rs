//! What people ask for. Slash commands, buttons and forms all build these.
//!
//! A command holds ids and bounded amounts. It may have sat in a button for months, so the rules
//! check every id again.

use serde::{Deserialize, Serialize};

use super::allies::plan::{Move, Verb};
use super::desk::{Setup, Task};
use super::facts::Delivery;
use super::influence::filing::Filing;
use super::ledger::Ruling;
use super::model::{
    Authority, CharacterId, Concern, Kind, Level, Need, Place, RequestId, Route, Sheet, Source,
    SphereId, System, Uses,
};
use crate::rules::influence::filing::OrderVerb;
use crate::rules::story::StoryTask;

/// Anything that can change a chronicle, apart from the timer.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Setup(Setup),
    /// The reason goes in the journal, and is never shown to a player.
    Desk {
        task: Task,
        reason: Option<String>,
    },
    Play {
        actor: CharacterId,
        play: Play,
    },
    Personal(Personal),
}

/// What a character does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(name(PlayKind), derive(strum::EnumIter, PartialOrd, Ord))
)]
pub enum Play {
    Move(Move),
    Brace {
        sphere: SphereId,
        uses: Uses,
        /// Standard, if none is given.
        #[serde(default)]
        source: Option<Source>,
    },
    /// A33: passes a lead on.
    Share {
        lead: u32,
        to: CharacterId,
    },
    BuyAllies {
        sphere: SphereId,
    },
    Order(Filing),
    Withdraw {
        order: u32,
    },
    /// Whether each close files this order again.
    Keep {
        order: u32,
        standing: bool,
    },
    RepeatOrders,
    /// Puts whatever actions are left, in every Influence, into Grow.
    GrowTheRest,
    BuyInfluence {
        place: Place,
    },
    /// Asks the storytellers what something that is not on the list would take.
    OffList {
        system: System,
        sphere: SphereId,
        details: String,
        #[serde(default)]
        route: Route,
    },
    DropOffer(RequestId),
    ChangeSheet {
        sheet: Sheet,
        why: String,
    },
    /// For a button that would mean something else later.
    While(Condition, Box<Play>),
    /// The same play, with a note that only storytellers ever read.
    Noted(String, Box<Play>),
}

/// What must still be so when a button is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    /// The month of this number is still the one in play.
    Month(u32),
    /// This order is still sealed. The play is filed in its place.
    Replacing(SealedOrder),
    /// This offer is still open and, if the button quoted a level, still of that level. The play
    /// takes it up.
    Offered {
        offer: RequestId,
        quoted: Option<Level>,
    },
}

/// One of a character's own orders, by the month's number and its own.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SealedOrder {
    pub month: u32,
    pub number: u32,
}

/// What a person asks for in their own name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(name(PersonalKind), derive(strum::EnumIter, PartialOrd, Ord))
)]
pub enum Personal {
    Create(Sheet),
    Claim(CharacterId),
    Switch(CharacterId),
    /// Takes back a request that still waits.
    Withdraw(RequestId),
    /// Unlinks the person from their characters and requests.
    Erase,
    /// A question or a reply to the storytellers. With no character, it is in their own name.
    Ask {
        character: Option<CharacterId>,
        concern: Concern,
        text: String,
    },
}

impl Command {
    /// What its caller must have. Whose character a player may act for is checked apart.
    pub fn authority(&self) -> Authority {
        match self {
            Self::Setup(_) => Authority::Manager,
            Self::Desk { task, .. } if task.narrators_card().is_some() => Authority::Narrator,
            Self::Desk { .. } => Authority::Storyteller,
            Self::Play { .. } | Self::Personal(_) => Authority::Anyone,
        }
    }

    /// The history that must be fetched before it can be ruled on.
    pub fn needs(&self) -> Option<Need> {
        match self {
            Self::Desk { task, .. } => task.terms().need,
            Self::Play { actor, play } => play.needs(*actor),
            Self::Setup(_) | Self::Personal(_) => None,
        }
    }
}

impl Ruling {
    /// Whether it earns an entry and a post in the log. What changes nothing and tells nobody does
    /// not, and nor does a player's choice among their own characters.
    pub fn makes_history(&self, command: &Command) -> bool {
        let may_be_idle = match command {
            Command::Personal(Personal::Switch(_)) => return false,
            Command::Play { .. } => true,
            Command::Desk { .. } => {
                matches!(self.kind, Kind::Override | Kind::Character | Kind::Setting)
            }
            _ => false,
        };
        let mut dispatches = self.dispatches.iter();
        let tells_nobody = dispatches.all(|dispatch| dispatch.delivery == Delivery::Reply);
        !(may_be_idle && tells_nobody && self.changes.is_empty() && self.events.is_empty())
    }
}

impl From<Task> for Command {
    fn from(task: Task) -> Self {
        Self::Desk { task, reason: None }
    }
}

impl Play {
    /// The same play, refused once the condition no longer holds.
    pub fn only_while(self, condition: Condition) -> Self {
        Self::While(condition, Box::new(self))
    }

    /// The endeavor that it files, if it files one and does not say where that takes effect.
    pub fn unplaced_endeavor(&mut self) -> Option<&mut Filing> {
        match self {
            Self::Order(filing)
                if filing.venue.is_none() && matches!(filing.verb, OrderVerb::Act { .. }) =>
            {
                Some(filing)
            }
            Self::While(_, play) | Self::Noted(_, play) => play.unplaced_endeavor(),
            _ => None,
        }
    }

    /// The command by which this character does it.
    pub fn by(self, actor: CharacterId) -> Command {
        Command::Play { actor, play: self }
    }

    /// The system that it is an action of. `None` is paperwork, which both systems have.
    pub fn system(&self) -> Option<System> {
        match self {
            Self::Move(_) | Self::Brace { .. } | Self::Share { .. } | Self::BuyAllies { .. } => {
                Some(System::Allies)
            }
            Self::Order(_)
            | Self::Withdraw { .. }
            | Self::Keep { .. }
            | Self::RepeatOrders
            | Self::GrowTheRest
            | Self::BuyInfluence { .. } => Some(System::Influence),
            Self::OffList { system, .. } => Some(*system),
            Self::DropOffer(_) | Self::ChangeSheet { .. } => None,
            Self::While(_, play) | Self::Noted(_, play) => play.system(),
        }
    }

    /// The lead or contact that it names, which may be too old to be in memory.
    pub fn needs(&self, actor: CharacterId) -> Option<Need> {
        match self {
            Self::Move(Move {
                verb: Verb::Trace { lead },
                ..
            })
            | Self::Share { lead, .. } => Some(Need::Lead(actor, *lead)),
            Self::Order(filing) => Some(Need::Contact(actor, filing.verb.contact()?)),
            Self::While(_, play) | Self::Noted(_, play) => play.needs(actor),
            Self::Move(_)
            | Self::Brace { .. }
            | Self::BuyAllies { .. }
            | Self::Withdraw { .. }
            | Self::Keep { .. }
            | Self::RepeatOrders
            | Self::GrowTheRest
            | Self::BuyInfluence { .. }
            | Self::OffList { .. }
            | Self::DropOffer(_)
            | Self::ChangeSheet { .. } => None,
        }
    }
}

impl From<StoryTask> for Command {
    fn from(task: StoryTask) -> Self {
        Task::Story(task).into()
    }
}
