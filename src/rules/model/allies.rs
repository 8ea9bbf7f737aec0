//! What an Allies chronicle remembers.

use serde::{Deserialize, Serialize};

use super::{
    Act, ActName, ActionId, AimName, CharacterId, EntryId, Found, GameTime, Name, Outcome, Source,
    SphereId, Time,
};
use crate::rules::model::{System, Writing};

/// Uses that were spent. Balances are derived from these: with a counter, any later action would
/// stand in the way of an undo.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Spend {
    pub character: CharacterId,
    pub id: u32,
    pub period: u32,
    pub sphere: SphereId,
    pub source: Source,
    /// Negative where a storyteller gave uses back.
    pub uses: i32,
    /// The gift that was drawn on.
    pub gift: Option<u32>,
}

/// A6: uses given to another character, for one action of one Type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Gift {
    pub recipient: CharacterId,
    pub id: u32,
    pub period: u32,
    pub donor: CharacterId,
    pub sphere: SphereId,
    pub act: Act,
    pub uses: u32,
}

/// A21: extra uses to spend on each Defense.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Brace {
    pub character: CharacterId,
    pub sphere: SphereId,
    pub uses: u32,
    /// What pays, if not Standard.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub source: Option<Source>,
}

/// An action that was taken, whatever came of it: what a lead leads to.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Deed {
    pub entry: EntryId,
    pub actor: CharacterId,
    pub donors: Vec<CharacterId>,
    pub sphere: SphereId,
    pub act: Act,
    pub aim: Aim,
    pub details: String,
    pub secret: bool,
    pub acting_level: u32,
    /// The uses that it was made with, padding aside.
    pub uses: u32,
    /// A30: what a Trace of it is penalised by.
    pub weight: u32,
    /// `None` while an Attack's window is open.
    pub outcome: Option<Outcome>,
    /// The Growth that a winning Attack took, kept in case a storyteller changes the result.
    pub growth_lost: u32,
    /// The number of the lead that a Trace followed.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub lead: Option<u32>,
}

/// What an action is aimed at.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Aim {
    Nothing,
    Character(CharacterId),
    Action(Act),
    Level(u32),
    Deed(EntryId),
    Gift(CharacterId, Act),
}

impl Deed {
    /// Its details, as words that have readers.
    pub fn writing(&self) -> Writing {
        Writing::Details {
            system: System::Allies,
            covert: self.secret,
        }
    }

    /// The character whom it was aimed at.
    pub fn target(&self) -> Option<CharacterId> {
        match self.aim {
            Aim::Character(target) | Aim::Gift(target, _) => Some(target),
            _ => None,
        }
    }

    /// The deed that it Traces.
    pub fn traces(&self) -> Option<EntryId> {
        match self.aim {
            Aim::Deed(traced) => Some(traced),
            _ => None,
        }
    }

    /// Whether it is over, and worked.
    pub fn succeeded(&self) -> bool {
        self.outcome.is_some_and(Outcome::succeeded)
    }

    /// Whether it was an exceptional success.
    pub fn is_exceptional(&self) -> bool {
        self.outcome == Some(Outcome::Exceptional)
    }

    /// The list action that it is, or is aimed at.
    pub fn list_action(&self) -> Option<ActionId> {
        match self.aim {
            Aim::Action(act) | Aim::Gift(_, act) => act.list_action(),
            _ => self.act.list_action(),
        }
    }
}

/// A33: the in-character knowledge that a Trace starts from.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Lead {
    pub holder: CharacterId,
    pub number: u32,
    pub deed: EntryId,
    pub sphere: SphereId,
    pub act: Act,
    pub clue: Clue,
    #[serde(default)]
    pub found: Option<Found>,
    /// Those to whom its holder has passed it.
    #[serde(default)]
    pub shared_with: Vec<CharacterId>,
}

/// What a lead's holder was told, and when.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clue {
    pub how: How,
    pub at: Time,
    pub sphere: Name,
    pub action: ActName,
    pub actor: Option<Name>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub target: Option<AimName>,
    pub details: Option<String>,
    /// Who `actor` is, for a button.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub actor_id: Option<CharacterId>,
    /// Who helped, perhaps nobody. `None` where that was not seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub donors: Option<Vec<Name>>,
    /// Who passed it on, if it is second hand.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub giver: Option<Name>,
    /// Whether its holder had a Block of their own among those that stopped them.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub met_own_block: bool,
}

/// How a lead was come by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum How {
    Watch,
    Follow,
    Block,
    Attack,
    Granted,
}

/// A running Block, Defend, Watch or Follow.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placement {
    pub sphere: SphereId,
    pub deed: EntryId,
    pub owner: CharacterId,
    pub effect: Effect,
    pub ends: GameTime,
}

/// What a placement does while it runs.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Block {
        act: Act,
        strength: u32,
    },
    Defend {
        uses: u32,
    },
    Watch {
        act: Act,
        exceptional: bool,
    },
    Follow {
        target: CharacterId,
        exceptional: bool,
    },
}

/// An Attack whose defense window is open.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attack {
    pub entry: EntryId,
    /// The deed as it was declared.
    pub deed: Deed,
    /// `None` after its result was undone: it then waits for a storyteller.
    pub due: Option<GameTime>,
    /// Whether there was anything to attack, in which case the target was told.
    pub told: bool,
    /// A20, under `per-target`: someone else's Attack had already counted that week.
    pub void: bool,
    /// A21: the Defend dice that stood at the declaration.
    pub defend_dice: u32,
    /// It fails, whatever the dice say.
    #[serde(default)]
    pub called_off: bool,
}

impl Attack {
    /// Whom it is against.
    pub fn target(&self) -> CharacterId {
        self.deed.target().expect("an Attack has a target")
    }
}

/// A wait that holds one character back in one Type.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Limit {
    /// Whom it holds back.
    pub character: CharacterId,
    pub id: u32,
    pub sphere: SphereId,
    pub bar: Bar,
    pub ends: GameTime,
}

/// What a limit forbids.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bar {
    /// A20: no second Attack on this target yet. A void Attack is not `counted` against others.
    Week { target: CharacterId, counted: bool },
    /// A22: no buying into the Type yet.
    LockOut,
}

/// Dice that a storyteller adds to, or takes from, a character's next roll.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Modifier {
    pub character: CharacterId,
    pub id: u32,
    pub sphere: Option<SphereId>,
    pub dice: i32,
}

/// A17: the last period in which a dot was bought.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Purchase {
    pub character: CharacterId,
    pub sphere: SphereId,
    pub period: u32,
}

impl Lead {
    /// Whether its holder has the actor's name.
    pub fn is_solved(&self) -> bool {
        self.clue.actor.is_some() || self.found.is_some()
    }
}
