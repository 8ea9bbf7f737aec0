//! What someone means by a slash command, a button or a form. It holds ids, and is authorised anew
//! each time. A stored one is only a cache, so these types may change freely, but for `Lasting`.

mod card;
mod draft;
mod form;
mod import;
mod lasting;
mod server;

pub use card::{CardAction, CardPress, Via};
pub use draft::{Ask, Draft, Pick, Questioner, Tap};
pub use form::{Answers, Builder, Form, SceneUse, Slot};
pub use import::{ImportStep, Importing};
pub use lasting::{Door, Lasting};
use serde::{Deserialize, Serialize};
pub use server::{Picker, Provision, ServerJob, SetupDraft};
use strum::{Display, EnumIter};

use crate::rules::allies::plan::Effort;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Filter, Mail};
use crate::rules::model::{
    Act, Authority, CharacterId, EntryId, Level, RequestId, Scene, SphereId, Time,
};
use crate::rules::play::{Condition, Play};
use crate::rules::rulebook::{Deadline, HouseRule};
use crate::rules::views::{Narrowing, Quote};
pub use crate::rules::views::{Pile, Tray};

/// All that can be asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    /// Rules on it, and commits.
    Do(Command),
    /// Makes a tapped move, if it still costs and rolls what its summary showed.
    Spend {
        character: CharacterId,
        draft: Box<Draft>,
        shown: Quote,
    },
    /// Rules on it without committing, and offers Confirm.
    Preview(Command),
    /// `shown` is a digest of the preview, which must still be true.
    Confirm {
        command: Command,
        shown: u64,
    },
    Cancel,
    Own(Who, Own),
    Desk(Desk),
    Guide(Guide),
    /// A question to the storytellers. With no text, its form.
    Ask(Who, Option<String>),
    Server(ServerJob),
    /// It becomes another intent when something is picked.
    Pick(Picker),
    /// In a DM: something in the chronicle of this server.
    Within(u64, Box<Intent>),
    /// Opens a form, with these answers in its boxes.
    Form(Form, Answers),
    /// A form that has been filled in.
    Submit(Form, Answers),
    /// The form for an entry's action or, where it holds several orders, a menu of them.
    ChooseScene {
        entry: EntryId,
        purpose: SceneUse,
    },
    Card(CardPress, Via),
    /// Reopens the close of the cycle that has this number.
    LateOrder(u32),
    /// The preview of the close of the period with this number.
    Close(u32),
    /// G11: a move that its player has been warned will be wasted.
    Anyway(CharacterId, Play),
    Privacy(Privacy),
    Import(Box<Importing>, ImportStep),
    /// A screen, with another page of its menu. It is drawn afresh, as its reader may since have
    /// lost the right to what was on it.
    More {
        screen: Box<Intent>,
        page: usize,
    },
    /// Any button that another release made.
    Outdated,
}

/// Whose affairs a screen is about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Who {
    /// The character that the caller is playing.
    #[default]
    Active,
    Id(CharacterId),
}

impl Who {
    pub fn id(self) -> Option<CharacterId> {
        match self {
            Self::Active => None,
            Self::Id(character) => Some(character),
        }
    }
}

impl From<Option<CharacterId>> for Who {
    fn from(character: Option<CharacterId>) -> Self {
        character.map_or(Self::Active, Self::Id)
    }
}

/// A screen of one character's affairs.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Own {
    Home {
        page: usize,
    },
    Sheet {
        page: usize,
    },
    /// The page that starts at this `part` of the notice after the newest `skip`.
    Inbox {
        skip: u32,
        part: usize,
        /// Where each newer page began.
        #[serde(default, skip_serializing_if = "Vec::is_empty")]
        trail: Vec<(u32, usize)>,
    },
    /// What the character has learned: of everyone, or of the rival whom they know by this name.
    Known {
        rival: Option<crate::rules::model::Name>,
        page: usize,
    },
    /// The orders that can be changed.
    ChangeOrder,
    /// The orders that can be kept from month to month.
    KeepOrder,
    /// What waits for a storyteller's yes or no.
    Requests {
        page: usize,
    },
    Orders {
        page: usize,
    },
    /// Leads, or contacts.
    Leads {
        page: usize,
    },
    Tap(Box<Draft>),

    Odds {
        sphere: SphereId,
        act: Act,
        effort: Effort,
        level: Option<Level>,
    },
}

/// A screen for storytellers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Desk {
    /// `/desk`.
    Home,
    Characters,
    /// A character's file.
    Character {
        character: CharacterId,
        page: usize,
    },
    /// The choice of a character's Standing.
    Standing(CharacterId),
    /// A move's file.
    Move {
        scene: Scene,
        page: usize,
    },
    /// One category of the close in this entry or, with none, of the close to come.
    CloseOf {
        entry: Option<EntryId>,
        sphere: SphereId,
        page: usize,
    },
    Calendar,
    /// Each time that a typed deadline could be.
    WhichDeadline {
        readings: Vec<Deadline>,
        reason: Option<String>,
    },
    City,
    /// Where a rumour is to be heard, and then by whom.
    Rumour(Option<SphereId>),
    Settings,
    HouseRule(HouseRule),
    HouseRules,
    Narrators,
    Files,
    /// A screen that asks for a member or a channel.
    Choose(Picker),
    /// `/st queue`, which is the queue to a storyteller and their own cards to a narrator.
    Cards(Tray),
    /// A narrator's cards, open at this one or else at the first.
    Assignments(Narrowing, Option<RequestId>),
    /// The queue, open at one card.
    QueueAt(Tray, RequestId),
    QueueList(Tray),
    /// A page of `/st orders`.
    Turnout(usize),
    /// A menu of whom else to tell.
    AlsoTell(Scene),
    /// The choice of whether a lead goes with the words.
    OfferLead {
        character: CharacterId,
        deed: EntryId,
    },
    /// A menu of whom to explain a ruling to.
    Explain {
        entry: EntryId,
        readers: Vec<CharacterId>,
    },
    Gazette,
    Queue {
        tray: Tray,
        after: Option<RequestId>,
    },
    /// `trail` holds where each newer page began.
    Audit {
        filter: Filter,
        trail: Vec<Option<EntryId>>,
    },
    Entry {
        number: EntryId,
        page: usize,
    },
    ExportAudit(Filter),
    ExportQueue,
    ExportRoster,
    ExportList,
    ExportRules,
    ExportTemplate,
    /// The levels that play has changed since the last import.
    ExportChanges,
    /// Takes those levels off the desk, by their digest, since they have been copied by hand.
    LevelsCopied(u64),
    /// Asks for the file that is to be brought up to date.
    ExportGrapevine,
    Board {
        sphere: Option<SphereId>,
    },
    Digest {
        sphere: Option<SphereId>,
        since: Option<Time>,
    },
    /// Back from now, or from where a later part ended.
    Casebook(Option<CasebookMark>),
    /// `from` slips have been printed already, in order of name.
    Slips {
        whose: SlipsFor,
        from: usize,
    },
    Checkup,
    /// Lets the log go on with these new readers, by their ids on Discord.
    AcceptReaders(Vec<u64>),
    /// Tries again a timer that was set aside.
    RetryTimer,
}

/// Where a part of the casebook begins.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CasebookMark {
    pub entry: EntryId,
    /// The period in play just after that entry, and how many of its orders a later part has.
    pub period: u32,
    pub orders_done: u32,
}

/// Whose slips are printed.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum SlipsFor {
    /// Everyone's, unless there is a choice to make.
    ToChoose,
    Everyone,
    OnPaper,
    One(CharacterId),
}

/// A screen that anyone may read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Guide {
    Help {
        command: Option<String>,
    },
    Commands {
        storytellers: bool,
    },
    Claim,
    /// A new character, made by menus.
    Build(Builder),
    Rules(Option<Topic>),
    List {
        sphere: Option<SphereId>,
        page: usize,
    },
}

/// A page of `/rules`.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Serialize, Deserialize)]
#[strum(serialize_all = "title_case")]
pub enum Topic {
    Uses,
    Orders,
    Rolls,
    Secrecy,
    Block,
    Watch,
    Trace,
    Investigation,
    Attack,
    Defend,
    Growth,
    Combine,
    Cities,
    HouseRules,
}

/// A screen of `/privacy`, or a choice made there.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Privacy {
    Explain,
    Mail(Mail),
    /// Whether to be sent word of uses that lapse and return.
    Reminders(bool),
    Copy,
    AskToErase,
    Erase,
}

impl Intent {
    /// What it takes to ask for this.
    pub fn authority(&self) -> Authority {
        match self {
            // The reply to a task is its entry, which is never a narrator's to read.
            Self::Do(Command::Desk { .. })
            | Self::Confirm {
                command: Command::Desk { .. },
                ..
            } => Authority::Storyteller,
            Self::Do(command) | Self::Confirm { command, .. } => command.authority(),
            Self::Form(form, _) | Self::Submit(form, _) => form.authority(),
            Self::Card(_, via) => via.authority(),
            Self::More { screen, .. } | Self::Within(_, screen) => screen.authority(),
            Self::Server(job) => job.authority(),
            Self::Desk(Desk::Cards(_) | Desk::Assignments(..)) => Authority::Narrator,
            Self::Preview(_)
            | Self::Import(..)
            | Self::Desk(_)
            | Self::ChooseScene { .. }
            | Self::LateOrder(_)
            | Self::Close(_)
            | Self::Pick(_) => Authority::Storyteller,
            Self::Spend { .. }
            | Self::Anyway(..)
            | Self::Cancel
            | Self::Own(..)
            | Self::Guide(_)
            | Self::Ask(..)
            | Self::Privacy(_)
            | Self::Outdated => Authority::Anyone,
        }
    }

    /// Whether its button is spent by a press. A card or an offer closes by itself, and an undo may
    /// open it again; a form may be sent back mended.
    pub fn works_once(&self) -> bool {
        match self {
            Self::Spend { draft, .. } => draft.offer.is_none(),
            Self::Do(Command::Play { play, .. }) => !matches!(
                play,
                Play::While(Condition::Offered { .. }, _) | Play::DropOffer(_)
            ),
            Self::Do(_) | Self::Confirm { .. } | Self::Anyway(..) => true,
            Self::Import(_, step) => {
                matches!(step, ImportStep::Add(_) | ImportStep::Confirm { .. })
            }
            Self::Server(ServerJob::SetUp(draft)) => draft.system.is_some(),
            Self::Ask(_, text) => text.is_some(),
            Self::Within(_, intent) => intent.works_once(),
            Self::Preview(_)
            | Self::Server(_)
            | Self::Pick(_)
            | Self::Cancel
            | Self::Own(..)
            | Self::Desk(_)
            | Self::Guide(_)
            | Self::Form(..)
            | Self::Submit(..)
            | Self::ChooseScene { .. }
            | Self::LateOrder(_)
            | Self::Close(_)
            | Self::Card(..)
            | Self::Privacy(_)
            | Self::More { .. }
            | Self::Outdated => false,
        }
    }
}

impl Desk {
    pub fn file_of(character: CharacterId) -> Self {
        Self::Character { character, page: 0 }
    }

    pub fn of_move(scene: Scene) -> Self {
        Self::Move { scene, page: 0 }
    }

    pub fn slips(whose: SlipsFor) -> Self {
        Self::Slips { whose, from: 0 }
    }

    /// The newest page of the audit.
    pub fn audit(filter: Filter) -> Self {
        Self::Audit {
            filter,
            trail: Vec::new(),
        }
    }
}

impl Own {
    pub const HOME: Self = Self::Home { page: 0 };
    pub const INBOX: Self = Self::Inbox {
        skip: 0,
        part: 0,
        trail: Vec::new(),
    };
    pub const KNOWN: Self = Self::Known {
        rival: None,
        page: 0,
    };

    /// This screen, for one character.
    pub fn of(self, character: CharacterId) -> Intent {
        Intent::Own(Who::Id(character), self)
    }
}

macro_rules! intents {
    ($($from:ty => $wrap:expr),* $(,)?) => {$(
        impl From<$from> for Intent {
            fn from(inner: $from) -> Self {
                $wrap(inner)
            }
        }
    )*};
}

intents! {
    Command => Self::Do,
    Task => |task| Self::Do(Command::from(task)),
    Desk => Self::Desk,
    Guide => Self::Guide,
    Form => |form| Self::Form(form, Answers::default()),
    Privacy => Self::Privacy,
}
