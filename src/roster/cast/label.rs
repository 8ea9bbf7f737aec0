//! Text that is no character, though it stands where one might: a section's title, a tab's name, a
//! row of totals.

use super::header::Block;
use crate::roster::Vocabulary;
use crate::roster::cell::{is_among, words};
use crate::roster::problem::excerpt;
use crate::rules::model::{CityId, SphereId, Standing, System};

/// What storytellers sort a cast by. A plural's "s" is left off.
const GROUPS: &str = "assamite banu haqim brujah caitiff gangrel giovanni hecata lasombra \
    malkavian ministry nosferatu ravnos salubri setite follower set toreador tremere tzimisce \
    ventrue daeva mekhet camarilla anarch sabbat independent invictus carthian movement circle \
    crone lancea sanctum ordo dracul unaligned clan ghoul mortal elder ancillae neonate primogen \
    visitor other character kindred vampire thin blood the of et and";
const TOTALS: &str = "total totals subtotal subtotals sum";
/// These name a row of sums only when they stand alone: "Count Orlok" is a character.
const LONE_TOTALS: &str = "average avg count maximum";
/// Words that may keep those under a title from players.
const OF_SECRETS: &str = "secrets private only unrevealed spoiler spoilers";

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
        let has_cities = vocabulary.system == System::Influence;
        let mut label = Self {
            standing: None,
            city: vocabulary.city(bare).filter(|_| has_cities),
            sphere: vocabulary.sphere(bare),
        };
        if label != Self::default() {
            return Some(label);
        }
        let phrase = words(text).join(" ").replace("non player", "npc");
        for word in phrase.split(' ') {
            let singular = word.strip_suffix('s').unwrap_or(word);
            if let Some(standing) = standing_of(word) {
                label.standing = label.standing.max(Some(standing));
            } else if !is_among(word, GROUPS) && !is_among(singular, GROUPS) {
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

fn standing_of(word: &str) -> Option<Standing> {
    Standing::read(word).or_else(|| Standing::read(word.strip_suffix('s')?))
}

/// The standing that some word of a title gives, where the others are unknown.
pub fn hinted_standing(title: &str) -> Option<Standing> {
    let of_word = |word: &String| match standing_of(word) {
        _ if is_among(word, OF_SECRETS) => Some(Standing::Hidden),
        standing => standing.filter(|standing| *standing != Standing::Played),
    };
    words(&excerpt(title)).iter().filter_map(of_word).max()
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
        [only] => is_among(only, TOTALS) || is_among(only, LONE_TOTALS),
        [first, .., last] => is_among(first, TOTALS) || is_among(last, TOTALS),
        [] => false,
    }
}

/// Whether a block's tab, its title or one of its sections is a sphere.
pub fn names_a_sphere(block: &Block, vocabulary: &Vocabulary) -> bool {
    let rows = block.above.into_iter().chain(block.body);
    let titles = rows.filter_map(|row| row.only_cell());
    let titles = titles.chain(block.table.tab.as_deref());
    let mut labels = titles.filter_map(|text| TitleMeaning::read(text, vocabulary));
    labels.any(|label| label.sphere.is_some())
}
