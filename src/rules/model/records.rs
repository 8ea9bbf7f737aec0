//! The records that both systems share.

use serde::{Deserialize, Serialize};

use super::{
    ActionId, CharacterId, CityId, Measure, Name, PersonId, SphereId, Standing, System, Time, Trait,
};
use crate::rules::model::EntryId;

/// What `/chronicle setup` decides.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    pub system: System,
    /// An IANA name, such as `America/New_York`.
    pub zone: String,
    /// The storytellers' role and log channel, which the rules keep and never read.
    pub role: u64,
    pub log: u64,
    pub home: CityId,
    pub founded: Time,
    /// Shuffles the contacts of a close (I13) in a way that no player can work out.
    pub salt: u32,
}

/// An Allies Type or an Influence category.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sphere {
    pub id: SphereId,
    pub system: System,
    pub name: Name,
    /// A1: what it is attacked and defended with.
    pub skills: Vec<Trait>,
    /// One that was removed is kept for the history that names it.
    #[serde(default)]
    pub removed: bool,
}

/// I6: somewhere that Influence is held and takes effect.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct City {
    pub id: CityId,
    pub name: Name,
    pub continent: Name,
}

/// G4: an entry on a sphere's action list.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ListAction {
    pub id: ActionId,
    pub sphere: SphereId,
    pub level: u32,
    pub name: Name,
    /// An action that was removed, or made for one off-list request, is kept for what still names
    /// it.
    pub listed: bool,
    /// What the storytellers say that it does, for players to read.
    #[serde(default)]
    pub description: Option<String>,
}

/// Anyone who can hold Allies or Influence.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Character {
    pub id: CharacterId,
    pub name: Name,
    pub player: Option<PersonId>,
    pub standing: Standing,
    /// The roster's Player column: a hint for storytellers, never a grant.
    pub hint: Option<Name>,
    /// Retired in secret: whoever was offered the name still is.
    #[serde(default)]
    pub lingers: bool,
    /// G8: the entry that hid them. It outlasts a retirement.
    #[serde(default)]
    pub hidden_since: Option<EntryId>,
}

impl Character {
    /// Whether this person plays the character. Nobody plays an NPC.
    pub fn is_played_by(&self, person: Option<PersonId>) -> bool {
        person.is_some() && self.player == person
    }

    /// Whether players are offered the name and may aim at it.
    pub fn is_known(&self) -> bool {
        match self.standing {
            Standing::Played | Standing::OnPaper | Standing::Npc => true,
            Standing::Hidden => false,
            Standing::Retired => self.lingers && !self.is_hidden(),
        }
    }

    /// Whether they are a hidden NPC, or were one when they retired.
    pub fn is_hidden(&self) -> bool {
        self.standing == Standing::Hidden || self.hidden_since.is_some()
    }

    /// Whether storytellers play the character.
    pub fn is_npc(&self) -> bool {
        self.player.is_none() && matches!(self.standing, Standing::Npc | Standing::Hidden)
    }

    /// Whether the character is out of play.
    pub fn is_retired(&self) -> bool {
        self.standing == Standing::Retired
    }
}

/// What storytellers note of a character. It is no part of the character's own record, so that no
/// view that holds a character holds this.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CharacterNote {
    pub character: CharacterId,
    pub text: String,
}

/// A Trait that is not blank.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub character: CharacterId,
    pub name: Trait,
    pub value: u32,
}

/// One number in one sphere, a record of its own so that changing one never stands in the way of
/// undoing another.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Holding {
    pub character: CharacterId,
    pub sphere: SphereId,
    pub city: CityId,
    pub measure: Measure,
    pub value: u32,
}

/// The character that a player's commands are for when they name none.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Favourite {
    pub person: PersonId,
    pub character: CharacterId,
}

/// One sphere in one city.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Place {
    pub sphere: SphereId,
    pub city: CityId,
}

impl Sphere {
    /// Whether this name would find it. I1: one category has a second spelling.
    pub fn answers_to(&self, name: &Name) -> bool {
        let second_spelling = self.name.folded() == "political" && name.folded() == "politics";
        self.name.is_same(name) || second_spelling
    }
}
