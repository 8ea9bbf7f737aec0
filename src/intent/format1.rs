//! What a button could mean in format 1, which named things where today's intents hold ids.
//!
//! These are only ever read. The buttons of a DM never expire, so the shapes must never change.

use serde::Deserialize;
use serde_json::Value;

use super::{Ask, CardPress, Pile, Privacy, Tap};
use crate::rules::facts::Filter;
use crate::rules::model::{CharacterId, EntryId, ListRow, RequestId, Sheet, Source, System};

/// Everything that format 1 put behind a button, a menu entry or a form.
#[derive(Debug, Deserialize)]
pub enum OldIntent {
    Do(OldCommand),
    Preview(OldCommand),
    Confirm { command: OldCommand, shown: u64 },
    Cancel,
    Own(OldWho, OldOwn),
    Desk(OldDesk),
    Guide(OldGuide),
    Form(OldForm),
    Card(CardPress, Option<Pile>),
    Privacy(Privacy),
}

#[derive(Debug, Deserialize)]
pub enum OldWho {
    Active,
    Named(String),
    Id(CharacterId),
}

#[derive(Debug, Deserialize)]
pub enum OldOwn {
    Home { page: usize },
    Sheet { page: usize },
    Inbox { skip: u32 },
    Orders { page: usize },
    Leads { page: usize },
    Tap(Box<OldDraft>),
}

#[derive(Debug, Deserialize)]
pub enum OldDesk {
    Queue {
        pile: Pile,
        after: Option<RequestId>,
    },
    Audit {
        filter: Filter,
        trail: Vec<Option<EntryId>>,
    },
    Entry {
        number: EntryId,
        page: usize,
    },
    ExportAudit(Filter),
}

#[derive(Debug, Deserialize)]
pub enum OldGuide {
    Help { command: Option<String> },
    Commands { storytellers: bool, page: usize },
    Claim { page: usize },
    Rules(Option<String>),
    List { sphere: Option<String>, page: usize },
}

#[derive(Debug, Deserialize)]
pub enum OldForm {
    Create {
        typed: Vec<String>,
    },
    Change {
        who: OldWho,
        typed: Vec<String>,
    },
    Details {
        character: CharacterId,
        draft: Box<OldDraft>,
    },
}

#[derive(Debug, Deserialize)]
pub enum OldCommand {
    Desk {
        task: OldTask,
        reason: Option<String>,
    },
    Play {
        who: OldWho,
        play: OldPlay,
    },
    Personal(OldPersonal),
}

#[derive(Debug, Deserialize)]
pub enum OldPersonal {
    Claim(String),
}

/// The tasks that had a preview. All others acted at once, and were never stored.
#[derive(Debug, Deserialize)]
pub enum OldTask {
    ImportList { rows: Vec<ListRow>, replace: bool },
    ImportRoster(Vec<Sheet>),
    Close,
    ApproveClaims,
    Undo { entry: EntryId },
}

#[derive(Debug, Deserialize)]
pub enum OldPlay {
    Move(OldMove),
    Brace {
        sphere: String,
        uses: u32,
    },
    BuyAllies {
        sphere: String,
    },
    Order(OldFiling),
    Withdraw {
        order: u32,
    },
    RepeatOrders,
    GrowTheRest,
    BuyInfluence {
        sphere: String,
        city: Option<String>,
    },
    OffList {
        system: System,
        sphere: String,
        details: String,
    },
    DropOffer(RequestId),
    While(OldCondition, Box<OldPlay>),
}

#[derive(Debug, Deserialize)]
pub enum OldCondition {
    Month(u32),
    Offered {
        offer: RequestId,
        quoted: Option<u32>,
    },
}

#[derive(Debug, Deserialize)]
pub struct OldMove {
    pub sphere: String,
    pub verb: OldVerb,
    pub effort: OldEffort,
}

#[derive(Debug, Deserialize)]
pub enum OldVerb {
    Use { action: String, details: String },
    Block { action: String },
    Attack { target: String, details: String },
    Defend,
    Grow { padding: u32 },
    Combine { to: String, action: String },
    CheckHold { target: String },
    CheckType { level: u32 },
    Follow { target: String },
    ReadBlock { action: String },
    Trace { lead: u32 },
    Watch { action: String },
}

#[derive(Debug, Deserialize)]
pub struct OldEffort {
    pub uses: Option<u32>,
    pub secret: bool,
    pub source: Option<Source>,
}

#[derive(Debug, Deserialize)]
pub struct OldFiling {
    pub sphere: String,
    pub verb: OldOrderVerb,
    pub actions: u32,
    pub aid: u32,
    pub city: Option<String>,
    pub venue: Option<String>,
}

#[derive(Debug, Deserialize)]
pub enum OldOrderVerb {
    Act {
        endeavor: String,
        details: String,
        boost: u32,
        conceal: u32,
    },
    Block {
        endeavor: String,
    },
    Guard {
        target: Option<String>,
    },
    Watch {
        endeavor: String,
    },
    Trace {
        contact: u32,
    },
    Attack {
        contact: u32,
    },
    Conceal,
    Grow,
    Combine {
        to: String,
    },
    Assist {
        to: String,
    },
}

/// A move part-way through being tapped. What was blank was left out.
#[derive(Debug, Default, Deserialize)]
#[serde(default)]
pub struct OldDraft {
    pub sphere: Option<String>,
    pub city: Option<String>,
    pub tap: Option<Tap>,
    pub action: Option<String>,
    /// A character or, for an assist, a category.
    pub target: Option<String>,
    /// A lead, a contact, or the level to check.
    pub number: Option<u32>,
    pub amount: Option<u32>,
    pub details: Option<String>,
    /// Padding, or Boost.
    pub extra: u32,
    pub conceal: u32,
    pub aid: u32,
    pub secret: bool,
    pub source: Option<Source>,
    pub venue: Option<String>,
    pub offer: Option<RequestId>,
    pub asking: Option<Ask>,
    pub page: usize,
}

/// The offer that a stored intent would drop, and whose it is.
pub fn dropped_offer(stored: &Value) -> Option<(CharacterId, RequestId)> {
    match OldIntent::deserialize(stored) {
        Ok(OldIntent::Do(OldCommand::Play {
            who: OldWho::Id(character),
            play: OldPlay::DropOffer(offer),
        })) => Some((character, offer)),
        _ => None,
    }
}
