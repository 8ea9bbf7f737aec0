//! Text that is no character, though it stands where one might: a section's title, a tab's name, a
//! row of totals.

use super::header::Block;
use crate::roster::Vocabulary;
use crate::roster::cell::words;
use crate::rules::model::{CityId, SphereId, Standing, System};

/// What storytellers sort a cast by. A plural's "s" is left off.
const GROUPS: [&str; 55] = [
    "assamite",
    "banu",
    "haqim",
    "brujah",
    "caitiff",
    "gangrel",
    "giovanni",
    "hecata",
    "lasombra",
    "malkavian",
    "ministry",
    "nosferatu",
    "ravnos",
    "salubri",
    "setite",
    "follower",
    "set",
    "toreador",
    "tremere",
    "tzimisce",
    "ventrue",
    "daeva",
    "mekhet",
    "camarilla",
    "anarch",
    "sabbat",
    "independent",
    "invictus",
    "carthian",
    "movement",
    "circle",
    "crone",
    "lancea",
    "sanctum",
    "ordo",
    "dracul",
    "unaligned",
    "clan",
    "ghoul",
    "mortal",
    "elder",
    "ancillae",
    "neonate",
    "primogen",
    "visitor",
    "other",
    "character",
    "kindred",
    "vampire",
    "thin",
    "blood",
    "the",
    "of",
    "et",
    "and",
];
const TOTALS: [&str; 9] = [
    "total",
    "totals",
    "subtotal",
    "subtotals",
    "sum",
    "average",
    "avg",
    "count",
    "maximum",
];

/// What a title says of all that is under it.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct TitleMeaning {
    pub standing: Option<Standing>,
    pub city: Option<CityId>,
    pub sphere: Option<SphereId>,
}

impl TitleMeaning {
    /// Reads a title that is made only of words that sort a cast, such as `Ventrue` or `Dead NPCs`.
    pub fn read(text: &str, vocabulary: &Vocabulary) -> Option<Self> {
        let bare = text.trim_matches(|c: char| !c.is_alphanumeric());
        let mut label = Self {
            standing: None,
            city: vocabulary
                .city(bare)
                .filter(|_| vocabulary.system == System::Influence),
            sphere: vocabulary.sphere(bare),
        };
        if label != Self::default() {
            return Some(label);
        }
        let phrase = words(text).join(" ").replace("non player", "npc");
        for word in phrase.split(' ') {
            let singular = word.strip_suffix('s').unwrap_or(word);
            if let Some(standing) = Standing::read(word).or_else(|| Standing::read(singular)) {
                label.standing = Some(combined(label.standing, standing));
            } else if !GROUPS.contains(&word) && !GROUPS.contains(&singular) {
                return None;
            }
        }
        Some(label)
    }

    /// This label, with what it leaves unsaid taken from a wider one.
    pub fn within(self, wider: Self) -> Self {
        Self {
            standing: self.standing.or(wider.standing),
            city: self.city.or(wider.city),
            sphere: self.sphere.or(wider.sphere),
        }
    }
}

/// Of two things said of a character, the one that takes them further out of play holds: a dead
/// NPC is retired, and an active NPC is an NPC.
pub fn combined(earlier: Option<Standing>, later: Standing) -> Standing {
    let rank = |standing: &Standing| match standing {
        Standing::Played => 0,
        Standing::OnPaper => 1,
        Standing::Npc => 2,
        Standing::Hidden => 3,
        Standing::Retired => 4,
    };
    std::cmp::max_by_key(earlier.unwrap_or(later), later, rank)
}

/// Whether it is written as titles are: `--- Court ---`, `Court:`, or in capitals among names that
/// are not.
pub fn is_styled_as_title(text: &str, names_are_capitals: bool) -> bool {
    let is_ruled = text.starts_with(['-', '=', '*', '#', '—', '[']) && text.chars().count() > 3;
    is_ruled || text.ends_with(':') || is_capitals(text) && !names_are_capitals
}

pub fn is_capitals(text: &str) -> bool {
    text.chars().filter(|c| c.is_uppercase()).count() > 2 && !text.contains(char::is_lowercase)
}

/// Whether it names a row of sums: `Grand Total`, `Total (Ventrue)`, `Average`.
pub fn is_total(text: &str) -> bool {
    match &words(text)[..] {
        [only] => TOTALS.contains(&only.as_str()),
        // "Count Orlok" is a character.
        [first, .., last] => [first, last]
            .iter()
            .any(|word| TOTALS[..5].contains(&word.as_str())),
        [] => false,
    }
}

/// Whether a block's tab, its title or one of its sections is a sphere.
pub fn names_a_sphere(block: &Block, vocabulary: &Vocabulary) -> bool {
    let titles = block
        .above
        .into_iter()
        .chain(block.body)
        .filter_map(|row| row.only_cell());
    let mut labels = titles.chain(block.table.tab.as_deref());
    labels.any(|text| {
        TitleMeaning::read(text, vocabulary).is_some_and(|label| label.sphere.is_some())
    })
}
