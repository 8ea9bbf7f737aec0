//! Characters and action lists as they travel: in a spreadsheet, or in a player's form.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::field::Field;
use super::ids::SphereId;
use super::name::fold;

/// The longest name of a character, sphere, city or list action, in characters.
pub const MAX_NAME: usize = 80;
/// The highest level on an action list.
pub const MAX_ACTION_LEVEL: u32 = 10;

/// A character's place in the chronicle.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Serialize, Deserialize)]
pub enum Standing {
    /// A player's character, claimed or not yet.
    Played,
    #[strum(to_string = "NPC")]
    Npc,
    /// An NPC whose name players are not offered and cannot aim at.
    Hidden,
    /// Out of play: holds no seat and cannot act or be aimed at.
    Retired,
}

impl Standing {
    pub fn read(typed: &str) -> Option<Self> {
        match fold(typed).as_str() {
            "pc" | "active" => Some(Self::Played),
            "hidden npc" => Some(Self::Hidden),
            typed => Self::iter().find(|each| fold(&each.to_string()) == typed),
        }
    }
}

/// One row of a roster.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Sheet {
    pub name: String,
    /// A hint for storytellers, never a grant.
    pub player: Option<String>,
    pub standing: Option<Standing>,
    /// `None` is a blank cell. A field that is not here was not spoken of.
    pub values: Vec<(Field, Option<u32>)>,
}

/// One row of an action list.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct ListRow {
    pub sphere: SphereId,
    pub level: u32,
    pub name: String,
}

const FILLED_DOTS: [char; 4] = ['●', '•', '⚫', '⬤'];
const EMPTY_DOTS: [char; 4] = ['○', '◦', '⚪', '◯'];

/// A number as people write one on a sheet: `3`, `3.0`, `●●●○○`. A dash, `none` or nothing is `Some(None)`.
pub fn read_number(typed: &str) -> Option<Option<u32>> {
    let typed = fold(typed);
    if matches!(typed.as_str(), "" | "-" | "--" | "−" | "none") {
        return Some(None);
    }
    // A phone's keyboard follows a dot with a variation selector.
    let marks = || typed.chars().filter(|c| !matches!(c, ' ' | '\u{fe0e}' | '\u{fe0f}'));
    if marks().all(|c| FILLED_DOTS.contains(&c) || EMPTY_DOTS.contains(&c)) {
        return u32::try_from(marks().filter(|c| FILLED_DOTS.contains(c)).count()).ok().map(Some);
    }
    // "3,00" and a spreadsheet's "3E+00" are 3, but "3.000" may be three thousand.
    let digits = typed.strip_suffix("e+00").unwrap_or(&typed);
    let (whole, fraction) = digits.split_once(['.', ',']).unwrap_or((digits, "0"));
    whole.parse().ok().filter(|_| matches!(fraction, "0" | "00")).map(Some)
}
