//! What someone means by a slash command, a button or a form. It is authorised anew each time.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::rules::allies::plan::Effort;
use crate::rules::command::{Command, Condition, Play, Who};
use crate::rules::desk::Task;
use crate::rules::facts::{Filter, Mail};
use crate::rules::model::{CharacterId, EntryId, RequestId, Time};
use crate::words::desk::card::Pile;
use crate::words::player::forms::Form;
use crate::words::player::tap::Draft;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Intent {
    Do(Command),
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
    Form(Form),
    /// A button of a request's card. In `/st queue`, the next card of that pile follows.
    Card(CardPress, Option<Pile>),
    Privacy(Privacy),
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
    Inbox {
        skip: u32,
    },
    Orders {
        page: usize,
    },
    /// Leads, or contacts.
    Leads {
        page: usize,
    },
    Tap(Box<Draft>),
    /// For a storyteller: all that the character knows.
    Everything,
    Odds {
        sphere: String,
        action: String,
        effort: Effort,
        level: Option<u32>,
    },
}

/// A screen for storytellers.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Desk {
    Queue {
        pile: Pile,
        after: Option<RequestId>,
    },
    Search(Search),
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
    ExportRoster,
    ExportList,
    ExportTemplate,
    Board {
        sphere: Option<String>,
    },
    Checkup,
}

/// The audit's filter, as typed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub character: Option<String>,
    pub sphere: Option<String>,
    pub kind: Option<String>,
    pub since: Option<String>,
}

/// A screen that anyone may read.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Guide {
    Help { command: Option<String> },
    Commands { storytellers: bool, page: usize },
    Claim { page: usize },
    Rules(Option<String>),
    List { sphere: Option<String>, page: usize },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Privacy {
    Explain,
    Mail(Mail),
    Copy,
    AskToErase,
    Erase,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CardPress {
    pub request: RequestId,
    /// Tells the request from another that had its number before a restore.
    pub made: Time,
    pub press: Press,
}

#[derive(Clone, Copy, Debug, Display, EnumString, PartialEq, Eq, Serialize, Deserialize)]
pub enum Press {
    Approve,
    Decline,
    Narrate,
    Routine,
    Offer,
}

impl Intent {
    /// Whether its button is spent by a press. A card or an offer closes by itself, and an undo may open it again;
    /// a form may be sent back mended.
    pub fn works_once(&self) -> bool {
        match self {
            Self::Do(Command::Play {
                play: Play::While(Condition::Offered { .. }, _) | Play::DropOffer(_),
                ..
            }) => false,
            other => matches!(other, Self::Do(_) | Self::Confirm { .. }),
        }
    }

    /// Whether its work can grow with the whole cast or the whole journal.
    pub fn may_take_long(&self) -> bool {
        use Desk::{Board, Checkup, ExportAudit, ExportRoster};
        matches!(
            self,
            Self::Preview(_)
                | Self::Confirm { .. }
                | Self::Desk(Board { .. } | Checkup | ExportAudit(_) | ExportRoster)
        )
    }
}

impl Own {
    pub const HOME: Self = Self::Home { page: 0 };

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
    Form => Self::Form,
    Privacy => Self::Privacy,
}
