//! What people ask for, with names as they typed them. Slash commands, buttons and forms all build these.

use serde::{Deserialize, Serialize};

use super::allies::plan::Move;
use super::desk::Task;
use super::desk::setup::Setup;
use super::influence::filing::Filing;
use super::model::{CharacterId, PersonId, RequestId, Sheet};

/// Who is asking. The timer is nobody.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Caller {
    pub person: Option<PersonId>,
    pub storyteller: bool,
    /// Holds Manage Server.
    pub manager: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Who {
    #[default]
    Active,
    Named(String),
    Id(CharacterId),
}

impl From<Option<String>> for Who {
    fn from(typed: Option<String>) -> Self {
        typed.map_or(Self::Active, Self::Named)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Command {
    Setup(Setup),
    Desk { task: Task, reason: Option<String> },
    Play { who: Who, play: Play },
    Personal(Personal),
}

impl From<Task> for Command {
    fn from(task: Task) -> Self {
        Self::Desk { task, reason: None }
    }
}

/// What a character does.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Play {
    Move(Move),
    Brace {
        sphere: String,
        uses: u32,
    },
    BuyAllies {
        sphere: String,
    },
    Order(Filing),
    Withdraw {
        order: u32,
    },
    RepeatOrders,
    /// Puts whatever actions are left, in every Influence, into Grow.
    GrowTheRest,
    BuyInfluence {
        sphere: String,
        city: Option<String>,
    },
    OffList {
        system: super::model::System,
        sphere: String,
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

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Condition {
    /// The month of this number is still the one in play.
    Month(u32),
    /// This offer is still open and, if the button quoted a level, still of that level. The play takes it up.
    Offered {
        offer: RequestId,
        quoted: Option<u32>,
    },
}

impl Play {
    pub fn only_while(self, condition: Condition) -> Self {
        Self::While(condition, Box::new(self))
    }

    pub fn by(self, character: CharacterId) -> Command {
        Command::Play {
            who: Who::Id(character),
            play: self,
        }
    }
}

/// What a person asks for in their own name.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Personal {
    Create(Sheet),
    Claim(String),
    Switch(String),
    /// Unlinks the person from their characters and requests.
    Erase,
}
