//! What a storyteller can ask for. Things that exist are named by id; a new name is as typed.

use serde::{Deserialize, Serialize};

use crate::rules::model::{
    Act, ActionId, Actions, Arrival, CharacterId, Days, Dice, EntryId, Field, Level, ListRow, Name,
    Narrator, Need, Origin, Outcome, PersonId, Place, RequestId, Scene, Sheet, SphereId, Standing,
    System, Trait, Uses,
};
use crate::rules::play::Play;
use crate::rules::rulebook::{Book, Deadline, Setting};
use crate::rules::story::{Prose, StoryTask};

/// Founds a chronicle, or changes its settings. What is not given stays as it was.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub system: System,
    /// With none, a chronicle keeps its own.
    pub book: Option<Book>,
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
#[cfg_attr(
    test,
    derive(strum::EnumDiscriminants),
    strum_discriminants(name(TaskKind), derive(strum::EnumIter, PartialOrd, Ord))
)]
pub enum Task {
    // The chronicle's own rules and lists
    HouseRule(Setting),
    ImportRules(Vec<Setting>),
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

    // The cast
    Add {
        name: String,
        player: Option<PersonId>,
        hidden: bool,
    },
    Set {
        character: CharacterId,
        edit: Edit,
    },
    /// Several cells at once. A blank name stays as it is. With no character, it is a new one.
    WriteSheet {
        character: Option<CharacterId>,
        sheet: Sheet,
    },
    Assign {
        character: CharacterId,
        player: PersonId,
    },
    Stand {
        character: CharacterId,
        standing: Standing,
    },
    /// Retires a character, if they are not already, and keeps their name in players' lists.
    RetireSecretly(CharacterId),
    /// Ends a character's open Attacks, running effects and sealed orders.
    EndAffairs(CharacterId),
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

    // The calendar
    /// Sets when the present period ends, and so when later ones do.
    Deadline(Deadline),
    Pause,
    Resume,
    Refresh,
    Close,
    Extend {
        days: Days,
    },
    Skip,
    Remind(Laggards),
    /// Files orders that were handed in on paper.
    FileOrders(Vec<(CharacterId, Play)>),

    // The queue
    Answer {
        request: RequestId,
        answer: Answer,
    },
    AnswerMany(Vec<Written>),
    ApproveClaims,
    /// Says that the caller is writing a card. A storyteller may take one from anyone.
    Take(RequestId),
    PutBack(RequestId),
    Appoint(Narrator),
    Dismiss(PersonId),

    // Overrides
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

    // Corrections
    Result {
        entry: EntryId,
        outcome: Outcome,
    },
    /// Decides the result of an order, before or after its close. Where the entry holds several
    /// orders, `character` and `order` say which.
    OrderResult {
        entry: EntryId,
        character: Option<CharacterId>,
        order: Option<u32>,
        succeeds: bool,
    },
    /// Rolls an action again, by the sheet as it now stands.
    RollAgain(EntryId),
    /// Gives back the uses that an entry spent, in whichever period that was.
    Refund(EntryId),
    /// Refunds an action that was filed under too small a name, and says why.
    SendBack {
        request: RequestId,
        scene: Scene,
        reason: String,
    },
    Undo {
        entry: EntryId,
    },
    /// Undoes an entry together with all that stands on it.
    UndoChain(EntryId),
    /// Lets players file again in a month whose close was undone.
    Reopen,

    Story(StoryTask),
}

/// Which of the players who have anything left to spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Laggards {
    /// Those who have spent nothing.
    Unstarted,
    Unfinished,
}

/// One of many outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub card: RequestId,
    /// Whose card its writer took it for, if they said.
    pub actor: Option<Name>,
    /// `None` is routine.
    pub text: Option<String>,
    /// What the city sees, for the gazette.
    pub news: Option<String>,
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
    /// A blank removes them.
    Notes(String),
    /// `None` blanks the field.
    Number(Field, Option<u32>),
}

/// A storyteller's answer to a request.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Approve,
    /// G11: approves what would break a limit of the game.
    BreakLimit,
    Decline(String),
    Narrate(Prose),
    Routine,
    /// For an off-list request.
    Offer(Offered),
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

/// What must be so, or be at hand, before a task is ruled on.
#[derive(Default)]
pub struct Terms {
    /// The system that it belongs to, if only one has it.
    pub system: Option<System>,
    /// The character whose affairs it changes, where it names one.
    pub character: Option<CharacterId>,
    pub need: Option<Need>,
    /// Whether it may change sheets in a way that no notice of its own tells of.
    pub edits_sheets: bool,
}

impl Terms {
    fn of(self, character: CharacterId) -> Self {
        let character = Some(character);
        Self { character, ..self }
    }

    fn needing(self, need: Need) -> Self {
        let need = Some(need);
        Self { need, ..self }
    }

    fn editing_sheets(self) -> Self {
        let edits_sheets = true;
        Self {
            edits_sheets,
            ..self
        }
    }
}

impl Task {
    /// There is no wildcard here, so that a new task has to say.
    pub fn terms(&self) -> Terms {
        let only = |system| Terms {
            system,
            ..Terms::default()
        };
        let [either, allies, influence] =
            [None, Some(System::Allies), Some(System::Influence)].map(only);
        match *self {
            Self::HouseRule(setting) => only(setting.rule().system()),
            Self::SetType { .. } => allies,
            Self::City { .. } | Self::AddSphere { .. } => influence,
            Self::ImportRules(_)
            | Self::RemoveSphere(_)
            | Self::AddAction { .. }
            | Self::Rename { .. }
            | Self::RemoveAction { .. }
            | Self::ImportList { .. } => either,

            Self::Set { character, .. } | Self::Stand { character, .. } => {
                either.of(character).editing_sheets()
            }
            Self::WriteSheet { character, .. } => Terms {
                character,
                ..either.editing_sheets()
            },
            Self::Assign { character, .. } => either.of(character),
            Self::ImportCast { .. } => either.editing_sheets(),
            Self::Add { .. }
            | Self::RetireSecretly(_)
            | Self::EndAffairs(_)
            | Self::AddPlaces { .. } => either,

            Self::Refresh => allies,
            Self::Close => influence,
            Self::FileOrders(ref orders) => {
                let pursued =
                    orders
                        .iter()
                        .filter_map(|(character, play)| match play.needs(*character)? {
                            Need::Contact(holder, number) => Some((holder, number)),
                            _ => None,
                        });
                either.needing(Need::Contacts(pursued.collect()))
            }
            Self::Deadline(_)
            | Self::Pause
            | Self::Resume
            | Self::Extend { .. }
            | Self::Skip
            | Self::Remind(_) => either,

            Self::Answer {
                request,
                ref answer,
            } => Terms {
                edits_sheets: matches!(answer, Answer::Approve | Answer::BreakLimit),
                ..either.needing(Need::Request(request))
            },
            Self::AnswerMany(_)
            | Self::ApproveClaims
            | Self::Take(_)
            | Self::PutBack(_)
            | Self::Appoint(_)
            | Self::Dismiss(_) => either,

            Self::Place(Placing { character, .. }) | Self::End { character, .. } => {
                either.of(character)
            }
            Self::Lift { character, .. } | Self::Modifier { character, .. } => allies.of(character),
            Self::EndWindow(_) => allies,
            Self::Lead { character, entry } => allies.of(character).needing(Need::Deed(entry)),
            Self::Aid { character, .. }
            | Self::Contact { character, .. }
            | Self::Resolve { character, .. } => influence.of(character),

            Self::Result { entry, .. } => allies.needing(Need::Past(entry)).editing_sheets(),
            Self::OrderResult { entry, .. } => {
                influence.needing(Need::Past(entry)).editing_sheets()
            }
            Self::RollAgain(entry) => allies.needing(Need::Past(entry)).editing_sheets(),
            Self::Refund(entry) => allies.needing(Need::Past(entry)),
            Self::SendBack { scene, .. } => {
                either.needing(scene.deed().map_or(Need::Scene(scene), Need::Past))
            }
            Self::Undo { entry } => either.needing(Need::Undo(entry)).editing_sheets(),
            Self::UndoChain(entry) => either.needing(Need::UndoChain(entry)).editing_sheets(),
            Self::Reopen => influence,

            Self::Story(ref task) => Terms {
                need: task.needs(),
                ..either
            },
        }
    }
}
