//! What people ask for. Slash commands, buttons and forms all build these.
//!
//! A command holds ids and bounded amounts. It may have sat in a button for months, so the rules
//! check every id again.

use serde::{Deserialize, Serialize};

use super::desk::{Setup, Task};
use super::facts::Delivery;
use super::ledger::Ruling;
use super::model::{Authority, CharacterId, Concern, Kind, Need, RequestId, Sheet};
use super::play::Play;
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

impl From<StoryTask> for Command {
    fn from(task: StoryTask) -> Self {
        Task::Story(task).into()
    }
}

impl Play {
    /// The command by which this character does it.
    pub fn by(self, actor: CharacterId) -> Command {
        Command::Play { actor, play: self }
    }
}
