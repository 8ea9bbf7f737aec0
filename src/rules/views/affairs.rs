//! The parts of a dossier. Each holds what its reader knows of a record, and never the record.

use crate::rules::facts::{EffectName, Purse, Subject};
use crate::rules::model::{
    Act, ActName, CharacterId, Clue, EntryId, Field, FieldName, Found, Game, Matter, Name, Named,
    Place, Request, RequestId, SphereId, Time,
};

/// A character's numbers.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetView {
    /// Traits first, and nothing that is blank.
    pub lines: Vec<SheetLine>,
    pub total_levels: u32,
    /// A15, I2: the most levels that they may hold in all.
    pub level_cap: Option<u32>,
}

/// One number on a sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct SheetLine {
    pub field: Field,
    pub name: FieldName,
    pub value: u32,
}

/// A character's Allies in one Type.
#[derive(Clone, Debug, PartialEq)]
pub struct AlliesView {
    pub sphere: Name,
    /// Standard dots.
    pub level: u32,
    pub purses: Vec<Purse>,
    pub banked: u32,
    /// A16: the Growth that the next dot needs, where there is one to grow towards.
    pub growth_needed: Option<u32>,
    /// A21: the uses to spend on each Defense.
    pub braced: u32,
}

/// One of the character's own Blocks, Defends, Watches or Follows.
#[derive(Clone, Debug, PartialEq)]
pub struct RunningView {
    pub name: EffectName,
    pub ends: Time,
    /// The entry that placed it. That counts everyone's moves, so only a storyteller is given it.
    pub entry: Option<EntryId>,
}

/// An Attack that is yet to be decided.
#[derive(Clone, Debug, PartialEq)]
pub struct AttackView {
    pub sphere: Name,
    /// Whom the character is attacking. `None` is an Attack on them, by someone unknown.
    pub target: Option<Name>,
    /// `None` while it waits for a storyteller.
    pub due: Option<Time>,
}

/// Something that the character must wait to do.
#[derive(Clone, Debug, PartialEq)]
pub struct LimitView {
    pub sphere: Name,
    /// A20: whom they have lately attacked. `None` is A22's lock-out.
    pub attacked: Option<Name>,
    pub ends: Time,
}

/// Dice that a storyteller has added to the next roll, or taken from it.
#[derive(Clone, Debug, PartialEq)]
pub struct ModifierView {
    pub dice: i32,
    /// `None` is any Type.
    pub sphere: Option<Name>,
}

/// A6: what is left of a gift.
#[derive(Clone, Debug, PartialEq)]
pub struct GiftView {
    pub donor: Name,
    pub sphere: Named<SphereId>,
    pub act: Act,
    pub action: ActName,
    pub left: u32,
}

/// A33: a lead, without what it leads to.
#[derive(Clone, Debug, PartialEq)]
pub struct LeadView {
    pub number: u32,
    pub sphere: SphereId,
    pub clue: Clue,
    pub found: Option<Found>,
}

impl LeadView {
    /// Whom it is known to lead to: by a Trace, or else by the report that it came from.
    pub fn named(&self) -> Vec<Named<CharacterId>> {
        if let Some(found) = &self.found {
            return found.who.clone();
        }
        match (self.clue.actor_id, self.clue.actor.clone()) {
            (Some(id), Some(name)) => vec![Named { id, name }],
            _ => Vec::new(),
        }
    }
}

/// A request that is still open.
#[derive(Clone, Debug, PartialEq)]
pub struct RequestView {
    pub id: RequestId,
    pub subject: Subject,
    pub awaits: Awaits,
    pub sheet: Option<crate::rules::facts::AskedSheet>,
    /// What was written for something off the list.
    pub details: Option<String>,
}

/// What an open request is waiting for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Awaits {
    /// A storyteller's yes or no.
    Decision,
    /// It worked, and a storyteller will write what comes of it.
    Story,
    /// It is an offer, which the player may take up.
    Player,
}

impl RequestView {
    pub(super) fn of(game: &Game, request: &Request) -> Self {
        let awaits = match request.matter {
            Matter::Outcome { .. } => Awaits::Story,
            Matter::Offer { .. } => Awaits::Player,
            _ => Awaits::Decision,
        };
        Self {
            id: request.id,
            subject: game.subject(request),
            sheet: game.asked_sheet(request),
            details: match &request.matter {
                Matter::OffList { details, .. } => Some(details.clone()),
                _ => None,
            },
            awaits,
        }
    }
}

/// What a character has to act with in one place.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Means {
    pub place: Place,
    pub level: u32,
    /// Whether they hold anything there, or have been given anything to use there.
    pub holds: bool,
    /// Whether any of it is left to spend.
    pub has_left: bool,
}
