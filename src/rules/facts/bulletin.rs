//! Changes to the chronicle itself, which everyone may know of, and why one was not made.

use serde::{Deserialize, Serialize};

use crate::rules::model::{Name, PeriodName, PersonId, System, Time};
use crate::rules::rulebook::{Contradiction, Setting};

/// Word of a change to the calendar or the rules. It holds no secret, and no storyteller's reason.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Bulletin {
    Paused,
    /// With the period's new end, if the pause swallowed the old one.
    Resumed(Option<PeriodEnd>),
    Extended {
        end: PeriodEnd,
        days: u32,
        /// How many days later than planned the period now ends.
        total: u32,
    },
    Skipped(PeriodEnd),
    Deadline {
        end: PeriodEnd,
        /// The end after that one, if one follows by itself.
        then: Option<Time>,
    },
    Rules {
        changes: Vec<RuleChange>,
        /// The period's new end, if the change moved it.
        end: Option<PeriodEnd>,
    },
}

impl Bulletin {
    /// Whether it can wait to be told with others. A pause stops play now.
    pub fn is_gathered(&self) -> bool {
        !matches!(self, Self::Paused | Self::Resumed(_))
    }
}

/// When the present period is to end.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PeriodEnd {
    pub system: System,
    pub name: PeriodName,
    pub at: Time,
    /// The chronicle's time zone.
    pub zone: String,
}

/// One house rule, before and after.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct RuleChange {
    pub from: Setting,
    pub to: Setting,
}

/// Why a change to the calendar, the rules or the spheres was not made.
#[derive(Clone, Debug, PartialEq)]
pub enum SettingRefusal {
    Contradiction(Contradiction),
    /// Each zone that the words could mean.
    AmbiguousZone(Vec<String>),
    PastDeadline(Time),
    DistantDeadline,
    /// Another storyteller has only just refreshed or skipped.
    JustDone(PersonId),
    HiddenAndPlayed,
    /// G11: an approval that takes a storyteller's second word.
    BreaksLimit,
    /// More time is no use to players who cannot file.
    InRecess,
    NotASkill(Name),
    SkillCount,
    SphereHeld {
        sphere: Name,
        holders: Vec<Name>,
    },
    /// Something in it is still running or waiting.
    SphereBusy(Name),
    LastSphere(System),
}
