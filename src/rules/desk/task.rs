//! What a storyteller can ask for. Things that exist are named by id; a new name is as typed.

use serde::{Deserialize, Serialize};

use crate::rules::model::{
    Act, ActionId, Actions, Arrival, CharacterId, Days, Dice, EntryId, Field, Level, ListRow, Name,
    Need, Origin, Outcome, PersonId, Place, RequestId, Sheet, SphereId, Standing, System, Trait,
    Uses,
};
use crate::rules::rulebook::{Deadline, Setting};
use crate::rules::story::{Prose, StoryTask};

/// Founds a chronicle, or changes its settings. What is not given stays as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub system: System,
    pub role: u64,
    pub log: u64,
    /// An IANA name, such as `America/New_York`.
    pub zone: Option<String>,
    /// A name for the home city.
    pub city: Option<String>,
    pub starter: Starter,
}

/// What a chronicle starts with (A1, I1, G4), where it has nothing of its own yet.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Starter {
    pub home: Name,
    pub continent: Name,
    pub spheres: Vec<StarterSphere>,
}

/// One Type or category, with its list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StarterSphere {
    pub name: Name,
    pub skills: Vec<Trait>,
    /// Each with its level.
    pub actions: Vec<(u32, Name)>,
}

/// One piece of a storyteller's work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    HouseRule(Setting),
    ImportRules(Vec<Setting>),
    /// Sets when the present period ends, and so when later ones do.
    Deadline(Deadline),
    /// Adds a Type, or gives the one of that name other Skills.
    SetType {
        name: String,
        skills: Vec<Trait>,
    },
    RemoveSphere(SphereId),
    /// Adds a city, or moves the one of that name to another continent.
    City {
        name: String,
        continent: Name,
    },
    AddSphere {
        name: String,
    },
    /// Adds an action, or gives the one of that name a new level.
    AddAction {
        sphere: SphereId,
        level: Level,
        name: String,
        /// `None` leaves the description as it is.
        description: Option<String>,
    },
    /// Renames the action or, with none, the sphere.
    Rename {
        sphere: SphereId,
        action: Option<ActionId>,
        name: String,
    },
    RemoveAction {
        sphere: SphereId,
        action: ActionId,
    },
    ImportList {
        rows: Vec<ListRow>,
        replace: bool,
    },

    Add {
        name: String,
        player: Option<PersonId>,
    },
    Set {
        character: CharacterId,
        edit: Edit,
    },
    Assign {
        character: CharacterId,
        player: PersonId,
    },
    Stand {
        character: CharacterId,
        standing: Standing,
    },
    /// Writes each sheet whole, by name.
    ImportRoster(Vec<Sheet>),
    /// Writes what a file has changed, and remembers all that it says.
    ImportCast {
        origin: Origin,
        arrivals: Vec<Arrival>,
    },
    /// Adds the spheres and cities that a file names.
    AddPlaces {
        spheres: Vec<Name>,
        cities: Vec<Name>,
    },

    Pause,
    Resume,
    Refresh,
    Close,
    Extend {
        days: Days,
    },
    Skip,

    Answer {
        request: RequestId,
        answer: Answer,
    },
    ApproveClaims,

    Place(Placing),
    /// `effect` is, in Allies, the entry that placed it; in Influence, the order's number.
    End {
        character: CharacterId,
        effect: u32,
    },
    Lift {
        character: CharacterId,
        sphere: SphereId,
    },
    Modifier {
        character: CharacterId,
        dice: Dice,
        sphere: Option<SphereId>,
    },
    EndWindow(EntryId),
    Result {
        entry: EntryId,
        outcome: Outcome,
    },
    Lead {
        character: CharacterId,
        entry: EntryId,
    },
    Aid {
        character: CharacterId,
        place: Place,
        actions: Actions,
    },
    /// With `attack`, the contact comes ready to be Attacked.
    Contact {
        character: CharacterId,
        other: CharacterId,
        place: Place,
        attack: bool,
    },
    Resolve {
        character: CharacterId,
        order: u32,
        succeeds: Option<bool>,
    },

    Mend(super::Mend),
    Undo {
        entry: EntryId,
    },
    Story(StoryTask),
    Team(super::team::TeamTask),
}

/// A change to one cell of the roster.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    Name(String),
    Standing(Standing),
    /// Blanks the Player column, and takes the character from whoever plays them.
    Unassign,
    /// Fills the Player column, which grants nothing.
    Hint(String),
    /// `None` blanks the field.
    Number(Field, Option<u32>),
}

/// A storyteller's answer to a request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Approve,
    Decline(String),
    Narrate(String),
    Routine,
    /// For an off-list request.
    Offer(Offered),
    /// An outcome, with what the city sees of it.
    NarrateWithNews(Prose),
    /// Rewrites the outcome that the request was answered with.
    Edit(Prose),
    /// Asks the player something, or replies to them. The request stays open.
    Say(String),
    /// Ends a conversation.
    Done,
}

/// What an off-list request is answered with.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Offered {
    Listed(ActionId),
    /// An action made for this one attempt, unless the list has it at that level.
    New {
        name: String,
        level: Level,
    },
}

/// An effect or order that a storyteller places for a character, at no cost.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub character: CharacterId,
    pub what: Placed,
    pub place: Place,
    /// For a Block or Watch. In Influence it is a list action.
    pub action: Option<Act>,
    /// For a Follow or Guard.
    pub target: Option<CharacterId>,
    pub strength: Option<Uses>,
    pub exceptional: bool,
    /// The effect's usual length, if not given.
    pub days: Option<Days>,
}

/// What can be placed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Placed {
    Block,
    /// In Influence, a Guard.
    Defend,
    Watch,
    Follow,
}

impl Task {
    /// The system that it belongs to, if only one has it.
    pub fn system(&self) -> Option<System> {
        match self {
            Self::Mend(mend) => mend.system(),
            Self::HouseRule(setting) => setting.rule().system(),
            Self::Refresh
            | Self::SetType { .. }
            | Self::Lift { .. }
            | Self::Modifier { .. }
            | Self::EndWindow(_)
            | Self::Result { .. }
            | Self::Lead { .. } => Some(System::Allies),
            Self::Close
            | Self::City { .. }
            | Self::AddSphere { .. }
            | Self::Aid { .. }
            | Self::Contact { .. }
            | Self::Resolve { .. } => Some(System::Influence),
            _ => None,
        }
    }

    /// The character whose affairs it changes, where it names one.
    pub fn character(&self) -> Option<CharacterId> {
        match self {
            Self::Set { character, .. }
            | Self::Assign { character, .. }
            | Self::Stand { character, .. }
            | Self::Place(Placing { character, .. })
            | Self::End { character, .. }
            | Self::Lift { character, .. }
            | Self::Modifier { character, .. }
            | Self::Lead { character, .. }
            | Self::Aid { character, .. }
            | Self::Contact { character, .. }
            | Self::Resolve { character, .. } => Some(*character),
            _ => None,
        }
    }

    /// The history that must be fetched before it can be ruled on.
    pub fn needs(&self) -> Option<Need> {
        match self {
            Self::Answer { request, .. } => Some(Need::Request(*request)),
            Self::Result { entry, .. } | Self::Lead { entry, .. } => Some(Need::Deed(*entry)),
            Self::Undo { entry } => Some(Need::Undo(*entry)),
            Self::Story(task) => task.needs(),
            Self::Team(task) => task.needs(),
            Self::Mend(mend) => mend.needs(),
            _ => None,
        }
    }

    /// Whether it may change sheets in a way that no notice of its own tells of.
    pub(super) fn edits_sheets(&self) -> bool {
        if let Self::Mend(mend) = self {
            return mend.edits_sheets();
        }
        matches!(
            self,
            Self::Set { .. }
                | Self::Stand { .. }
                | Self::ImportRoster(_)
                | Self::ImportCast { .. }
                | Self::Result { .. }
                | Self::Undo { .. }
                | Self::Answer {
                    answer: Answer::Approve,
                    ..
                }
        )
    }
}
