//! What the journal stores of a ruling beside its changes, which it does not repeat. Whatever is
//! empty is left out of the stored form.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Breach, Bulletin, Finding, Headline, Overdue, Reckoning, Told};
use crate::rules::model::{
    CharacterId, CityId, EntryId, Field, GameTime, Measure, Name, Period, PeriodName, PersonId,
    Roll, Source, SphereId, System, Time, Trait,
};
use crate::rules::rulebook::Setting;

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// The storytellers' account of a ruling. It holds everything, and is never worded for a player.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Account {
    pub headline: Headline,
    pub system: System,
    /// What happened, in order.
    #[serde(default, skip_serializing_if = "is_default")]
    pub steps: Vec<Step>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub occasion: Circumstances,
    /// Who was sent word of it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub told: Vec<Informed>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub remark: Option<Remark>,
    /// `None` for the set-up, before which nothing stood.
    #[serde(default, skip_serializing_if = "is_default")]
    pub backdrop: Option<RulingBasis>,
}

/// An event, less what the entry's headline and changes already hold.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Step {
    Acted(Attempt),
    Clashed(Clash),
    /// A request joined the queue.
    Asked(Briefing),
    Closed {
        reckoning: Box<Reckoning>,
        opens: PeriodName,
    },
    /// The highest Block filed so far.
    ResolvedEarly {
        block: u32,
    },
    Breach(Breach),
    Announced(Bulletin),
    Mended(super::Correction),
    Doubt(super::Doubt),
    /// Who had been sent word of the entry that was undone.
    Undid(Vec<Told>),
    Story(super::StoryStep),
}

/// How an Allies action went. Its deed is among the entry's changes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Attempt {
    pub paid: Vec<(Payer, u32)>,
    /// The strength of the Blocks that it met.
    #[serde(default, skip_serializing_if = "is_default")]
    pub block: u32,
    /// Each Block's owner, and the entry that placed it.
    #[serde(default, skip_serializing_if = "is_default")]
    pub blockers: Vec<(CharacterId, EntryId)>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub roll: Option<Roll>,
    pub finding: Finding,
}

/// Where uses came from.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub enum Payer {
    Own(Source),
    Donor(CharacterId),
}

/// How an Attack ended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Clash {
    pub declared: EntryId,
    /// `None` where a storyteller ruled on it.
    pub attack: Option<Roll>,
    /// `None` also where the target held nothing.
    pub defense: Option<Roll>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub void: bool,
    pub won: bool,
}

/// What a storyteller needs in order to answer a request, besides the request itself.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Briefing {
    Nothing,
    Purchase {
        /// `None` where the level seats any number.
        seats: Option<Seating>,
        /// The Growth banked, where the level needs any.
        growth: Option<u32>,
    },
    Assist {
        aid: u32,
    },
    Claim {
        hint: Option<Name>,
        player: Option<PersonId>,
        npc: bool,
        rivals: Vec<PersonId>,
    },
    /// What the sheet holds in each field of the request, in its order.
    SheetChange {
        current: Vec<u32>,
    },
}

/// How many of a level's seats are taken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seating {
    pub taken: usize,
    pub seats: u32,
}

/// What it takes to read an entry's changes, and they do not say. Each part is kept only where
/// some change needs it.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Circumstances {
    #[serde(skip_serializing_if = "is_default")]
    pub clock: Option<ClockReading>,
    /// The period that an undo put back in play.
    #[serde(skip_serializing_if = "is_default")]
    pub restored: Option<Period>,
    #[serde(skip_serializing_if = "is_default")]
    pub overdue: Option<Overdue>,
    /// Uses spent are a sum of records, of which the changes hold only some.
    #[serde(skip_serializing_if = "is_default")]
    pub spent: Vec<SpentTotal>,
    /// The contacts that its orders attack, where the attacker knew who they were.
    #[serde(skip_serializing_if = "is_default")]
    pub unmasked: Vec<Unmasked>,
}

/// Both clocks at the moment of an entry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClockReading {
    pub real: Time,
    pub game: GameTime,
    pub paused: bool,
}

/// The uses spent from one source, before and after an entry.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SpentTotal {
    pub character: CharacterId,
    pub field: Field,
    pub from: u32,
    pub to: u32,
}

/// A contact whose holder knows who it is.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Unmasked {
    pub holder: CharacterId,
    pub contact: u32,
    pub other: CharacterId,
}

/// Someone who was sent a notice.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Informed {
    Character(CharacterId),
    /// A character who gained a lead.
    Witness(CharacterId, Seen),
    Person(PersonId),
}

/// How much a lead gave away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Seen {
    Action,
    Actor,
    Everything,
}

/// What a storyteller wrote with a ruling.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Remark {
    Reason(String),
    /// The words that a request was answered in.
    Answer(String),
}

/// The sheets and house rules that a ruling was made under.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct RulingBasis {
    /// Only where the entry changed the chronicle's system.
    #[serde(skip_serializing_if = "is_default")]
    pub former_system: Option<System>,
    /// Only those that differ from the default rulebook.
    #[serde(skip_serializing_if = "is_default")]
    pub house_rules: Vec<Setting>,
    #[serde(skip_serializing_if = "is_default")]
    pub sheets: Vec<SheetSnapshot>,
}

/// A character's numbers, without the blanks.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SheetSnapshot {
    pub of: CharacterId,
    #[serde(default, skip_serializing_if = "is_default")]
    pub traits: BTreeMap<Trait, u32>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub held: Vec<(SphereId, CityId, Measure, u32)>,
}
