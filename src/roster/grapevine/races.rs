//! The order of the fields in Grapevine's binary form, from version 2.397 on. No record gives its
//! own length, so each must be walked to find the next.

/// A run of fields that Catspaw passes over, or reads if it is a list that it uses.
#[derive(Clone, Copy)]
pub enum Run {
    Strings(usize),
    /// Sixteen bits each: an integer, or a flag.
    Shorts(usize),
    /// Thirty-two bits each: an enumeration, or a single-precision number.
    Longs(usize),
    /// Sixty-four bits each: a date, or a double-precision number.
    Dates(usize),
    /// Lists of Traits.
    Lists(usize),
    /// A count, and then that many records.
    Each(&'static [Run]),
    /// Fields that came with version 2.399.
    Newer(&'static [Run]),
}

use Run::{Dates, Each, Lists, Longs, Newer, Shorts, Strings};

/// One kind of character.
pub struct Race {
    /// Its tag in XML.
    pub tag: &'static str,
    /// The fields between its name and its player.
    pub own: &'static [Run],
    /// The fields after its experience.
    pub rest: &'static [Run],
}

/// The binary form numbers the races from here, in the order of [`RACES`].
pub const FIRST_RACE: usize = 2;

pub const RACES: [Race; 12] = [
    Race {
        tag: "vampire",
        own: &[
            Strings(5),
            Newer(&[Strings(1)]),
            Shorts(1),
            Strings(1),
            Shorts(10),
            Strings(1),
            Shorts(2),
            Newer(&[Strings(2)]),
            Shorts(3),
        ],
        rest: &[Lists(20), Newer(&[Each(BOON)]), Strings(2)],
    },
    Race {
        tag: "werewolf",
        own: &[Strings(10), Shorts(10), Longs(3), Shorts(3)],
        rest: &[Lists(20), Strings(2)],
    },
    Race {
        tag: "mortal",
        own: &[Strings(5), Newer(&[Strings(1)]), Shorts(17)],
        rest: &[Lists(17), Strings(3)],
    },
    Race {
        tag: "changeling",
        own: &[Strings(8), Shorts(9)],
        rest: &[Lists(17), Strings(3)],
    },
    Race {
        tag: "wraith",
        own: &[Longs(1), Strings(6), Shorts(6), Strings(2), Shorts(5)],
        rest: &[
            Lists(10),
            Strings(6),
            Lists(5),
            Strings(1),
            Lists(1),
            Strings(1),
        ],
    },
    Race {
        tag: "mage",
        own: &[Strings(7), Shorts(11)],
        rest: &[Lists(18), Strings(3)],
    },
    Race {
        tag: "fera",
        own: &[Strings(9), Shorts(10), Longs(3), Shorts(3)],
        rest: &[Lists(20), Strings(2)],
    },
    Race {
        tag: "various",
        own: &[Strings(7), Shorts(3)],
        rest: &[Lists(14), Strings(3)],
    },
    Race {
        tag: "mummy",
        own: &[Strings(3), Shorts(19)],
        rest: &[Lists(19), Strings(3)],
    },
    Race {
        tag: "kueijin",
        own: &[Strings(7), Shorts(17)],
        rest: &[Lists(18), Strings(2)],
    },
    Race {
        tag: "hunter",
        own: &[Strings(5), Shorts(13)],
        rest: &[Lists(16), Strings(2)],
    },
    Race {
        tag: "demon",
        own: &[Strings(4), Shorts(15)],
        rest: &[Lists(16), Strings(2)],
    },
];

/// The race that the binary form gives this number.
pub fn numbered(number: usize) -> Option<&'static Race> {
    // Grapevine writes a "various" character as 1, its number for any race.
    if number == 1 {
        return RACES.iter().find(|race| race.tag == "various");
    }
    RACES.get(number.checked_sub(FIRST_RACE)?)
}

const BOON: &[Run] = &[Strings(2), Shorts(1), Dates(1), Strings(1)];

/// A whole game's size, title, contact details and options.
pub const GAME: &[Run] = &[
    Shorts(1),
    Strings(7),
    Shorts(2),
    Strings(2),
    Shorts(1),
    Newer(&[Strings(1)]),
    Strings(1),
];
pub const CALENDAR: &[Run] = &[Dates(1), Each(&[Dates(1), Strings(3)])];
pub const ACTION_SETTINGS: &[Run] = &[Shorts(11), Lists(2)];
pub const AWARD: &[Run] = &[Shorts(1), Strings(1), Longs(2), Strings(1)];
pub const TEMPLATE: &[Run] = &[Strings(1), Shorts(1), Strings(3)];
/// Two totals, and then their history.
pub const EXPERIENCE: &[Run] = &[Longs(2), Each(EXPERIENCE_ENTRY)];
const EXPERIENCE_ENTRY: &[Run] = &[Dates(1), Longs(2), Strings(1), Longs(2)];
pub const PLAYER: &[Run] = &[
    Strings(6),
    Dates(1),
    Longs(2),
    Each(EXPERIENCE_ENTRY),
    Strings(2),
];
pub const QUERY: &[Run] = &[
    Strings(1),
    Longs(1),
    Shorts(1),
    Strings(1),
    Shorts(1),
    Dates(1),
    Each(&[Strings(1), Longs(1), Shorts(1), Strings(1), Dates(1)]),
];
pub const ITEM: &[Run] = &[
    Strings(3),
    Shorts(2),
    Strings(1),
    Shorts(1),
    Strings(1),
    Lists(4),
    Strings(3),
    Dates(1),
];
pub const ROTE: &[Run] = &[
    Strings(1),
    Shorts(1),
    Strings(1),
    Lists(1),
    Strings(2),
    Dates(1),
];
pub const LOCATION: &[Run] = &[
    Strings(2),
    Shorts(1),
    Strings(3),
    Newer(&[Strings(1)]),
    Shorts(3),
    Newer(&[Lists(1)]),
    Strings(5),
    Dates(1),
];
/// What links an action or a plot to what came of it.
pub const EFFECT: &[Run] = &[Longs(1), Dates(1), Strings(2)];
pub const PLOT: &[Run] = &[
    Strings(1),
    Dates(2),
    Newer(&[Strings(1)]),
    Dates(1),
    Strings(1),
    Newer(&[Lists(1)]),
    Each(&[Dates(1), Each(EFFECT), Strings(1)]),
];
/// What a rumour says to those of one level.
pub const RUMOUR_TEXT: &[Run] = &[Shorts(1), Strings(1)];
