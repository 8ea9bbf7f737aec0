//! What people ask for. Slash commands, buttons and forms all build these.
//!
//! A command holds ids and bounded amounts. It may have sat in a button for months, so the rules
//! check every id again.

use serde::{Deserialize, Serialize};

use super::allies::plan::{Move, Verb};
use super::desk::{Setup, Task};
use super::influence::filing::{Filing, OrderVerb};
use super::model::{
    Authority, CharacterId, Level, Need, Place, RequestId, Sheet, SphereId, System, Uses,
};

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
pub enum Play {
    Move(Move),
    Brace {
        sphere: SphereId,
        uses: Uses,
    },
    BuyAllies {
        sphere: SphereId,
    },
    Order(Filing),
    Withdraw {
        order: u32,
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
    },
    DropOffer(RequestId),
    ChangeSheet {
        sheet: Sheet,
        why: String,
    },
    /// For a button that would mean something else later.
    While(Condition, Box<Play>),
}

/// What must still be so when a button is pressed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    /// The month of this number is still the one in play.
    Month(u32),
    /// This offer is still open and, if the button quoted a level, still of that level. The play
    /// takes it up.
    Offered {
        offer: RequestId,
        quoted: Option<Level>,
    },
}

/// What a person asks for in their own name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Personal {
    Create(Sheet),
    Claim(CharacterId),
    Switch(CharacterId),
    /// Unlinks the person from their characters and requests.
    Erase,
}

impl Command {
    /// What its caller must have. Whose character a player may act for is checked apart.
    pub fn authority(&self) -> Authority {
        match self {
            Self::Setup(_) => Authority::Manager,
            Self::Desk { .. } => Authority::Storyteller,
            Self::Play { .. } | Self::Personal(_) => Authority::Anyone,
        }
    }

    /// The history that must be fetched before it can be ruled on.
    pub fn needs(&self) -> Option<Need> {
        match self {
            Self::Desk { task, .. } => task.needs(),
            Self::Play { actor, play } => play.needs(*actor),
            Self::Setup(_) | Self::Personal(_) => None,
        }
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

    /// The command by which this character does it.
    pub fn by(self, actor: CharacterId) -> Command {
        Command::Play { actor, play: self }
    }

    /// The system that it is an action of. `None` is paperwork, which both systems have.
    pub fn system(&self) -> Option<System> {
        match self {
            Self::Move(_) | Self::Brace { .. } | Self::BuyAllies { .. } => Some(System::Allies),
            Self::Order(_)
            | Self::Withdraw { .. }
            | Self::RepeatOrders
            | Self::GrowTheRest
            | Self::BuyInfluence { .. } => Some(System::Influence),
            Self::OffList { system, .. } => Some(*system),
            Self::DropOffer(_) | Self::ChangeSheet { .. } => None,
            Self::While(_, play) => play.system(),
        }
    }

    /// The lead or contact that it names, which may be too old to be in memory.
    pub fn needs(&self, actor: CharacterId) -> Option<Need> {
        match self {
            Self::Move(Move {
                verb: Verb::Trace { lead },
                ..
            }) => Some(Need::Lead(actor, *lead)),
            Self::Order(Filing {
                verb: OrderVerb::Trace { contact } | OrderVerb::Attack { contact },
                ..
            }) => Some(Need::Contact(actor, *contact)),
            Self::While(_, play) => play.needs(actor),
            _ => None,
        }
    }
}
