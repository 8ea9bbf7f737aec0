//! What a roster's heading means, however it is worded.
//!
//! A heading is taken as a bag of words: a sphere, a measure and a city in any order, among words
//! that add nothing. So `Health Level`, `Influences [Health]` and `Influence (Health)` are alike.

use crate::roster::cell::{is_among, words};
use crate::roster::{Column, FileReader, Unknown, Vocabulary};
use crate::rules::model::{CityId, Field, MAX_NAME, Measure, SphereId, Standing, System};

/// A measure, a sphere and a city.
pub const MAX_HEADING: usize = 3 * MAX_NAME;
/// The words that a form wraps around what it asks for.
const FILLER: &str = "what which is are your you do does have hold the of in please enter how \
    many current full list held all";
const LEVEL_WORDS: &str = "level levels lvl lv dots rating score value";
const TRAIT_WORDS: &str = "trait traits skill skills attribute attributes total";
const PLAYER_WORDS: &str = "player players played by discord username user handle real";
const CHARACTER_WORDS: &str = "character characters char pc kindred vampire holder";

/// What a column of a roster holds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Meaning {
    Name,
    Player,
    Notes,
    /// Played, On paper, NPC, Hidden or Retired. Anything else is an error.
    Standing,
    /// As `Standing`, among other words such as "Torpor".
    Status,
    /// Yes or no: whether the character has this standing.
    Is(Standing),
    Number(Field),
    /// Several holdings in one cell.
    List(Measure),
    /// The sphere that the row's amounts are in.
    Sphere,
    /// An amount in the row's sphere.
    Amount(Measure),
    /// The measure of the row's amount: Standard, Domain and so on.
    Source,
    /// The city that the row's holdings are in.
    City,
}

impl Meaning {
    pub fn is_amount(self) -> bool {
        matches!(self, Self::Amount(_))
    }

    pub fn is_list(self) -> bool {
        matches!(self, Self::List(_))
    }
}

/// Things of one sort, each under its words, the longest first.
#[derive(Clone)]
struct Phrases<T>(Vec<(Vec<String>, T)>);

impl<T> Phrases<T> {
    fn new<'a>(named: impl IntoIterator<Item = (&'a str, T)>) -> Self {
        let worded = named.into_iter().map(|(name, thing)| (words(name), thing));
        let mut phrases: Vec<_> = worded.filter(|(words, _)| !words.is_empty()).collect();
        phrases.sort_by_key(|(words, _)| std::cmp::Reverse(words.len()));
        Self(phrases)
    }

    /// Takes the first phrase that is there out of the words.
    fn take(&self, words: &mut Vec<String>) -> Option<&T> {
        for (phrase, thing) in &self.0 {
            if let Some(at) = words.windows(phrase.len()).position(|run| run == phrase) {
                words.drain(at..at + phrase.len());
                return Some(thing);
            }
        }
        None
    }
}

/// One chronicle's words, ready to be looked for in headings.
#[derive(Clone)]
pub struct Glossary {
    spheres: Phrases<String>,
    cities: Phrases<String>,
    measures: Phrases<Measure>,
}

impl Glossary {
    pub fn new(vocabulary: &Vocabulary) -> Self {
        let spheres = vocabulary.spheres.iter().map(|(_, name)| name.as_str());
        let cities = vocabulary.cities.iter().map(|(_, name)| name.as_str());
        let former = vocabulary.former.keys().map(String::as_str);
        let names = itertools::chain!(spheres, cities, ["politics"], former);
        let names = names.map(|name| (name, name.to_owned()));
        let spheres = names
            .clone()
            .filter(|(name, _)| vocabulary.sphere(name).is_some());
        let cities = names.filter(|(name, _)| vocabulary.city(name).is_some());
        Self {
            spheres: Phrases::new(spheres),
            cities: Phrases::new(cities.filter(|_| vocabulary.system == System::Influence)),
            measures: Phrases::new(vocabulary.measure_words()),
        }
    }
}

impl FileReader {
    /// Whether a cell is the heading of the characters' names.
    pub fn heads_names(&self, cell: &str) -> bool {
        let cell = self.said(cell);
        cell.len() <= MAX_NAME && about_the_character(&telling_words(cell)) == Some(Meaning::Name)
    }

    /// What a heading says by itself. The cells under it may yet say otherwise.
    pub fn meaning(&self, heading: &str) -> Result<Meaning, Unknown> {
        if heading.len() > MAX_HEADING || self.deadline.has_passed() {
            return Err(Unknown::Heading);
        }
        match self.vocabulary.column(heading) {
            Ok(Column::Name) => return Ok(Meaning::Name),
            Ok(Column::Player) => return Ok(Meaning::Player),
            Ok(Column::Standing) => return Ok(Meaning::Standing),
            // Any kind of sheet may have it, so it is no sign of a roster. `columns` reads it.
            Ok(Column::Notes) => return Err(Unknown::Heading),
            Ok(Column::Number(field)) => return Ok(Meaning::Number(field)),
            Err(_) => {}
        }
        let bag = telling_words(heading);
        if let Some(meaning) = about_the_character(&bag).or_else(|| self.as_trait(&bag)) {
            return Ok(meaning);
        }
        self.as_holding(heading)
    }

    /// Whether it heads a character or their player. A bare `Name` may head anything.
    pub fn is_of_the_character(&self, heading: &str) -> bool {
        let about = || about_the_character(&telling_words(heading));
        heading.len() <= MAX_NAME
            && matches!(about(), Some(Meaning::Name | Meaning::Player))
            && !is_bare_name(heading)
    }

    /// Whether it heads one number of a sheet.
    pub fn is_number(&self, heading: &str) -> bool {
        matches!(self.meaning(heading), Ok(Meaning::Number(_)))
    }

    /// The measure that a cell names, such as `Domain`.
    pub fn measure(&self, cell: &str) -> Option<Measure> {
        let mut bag = words(cell);
        let measure = self.take_measure(&mut bag);
        measure.filter(|_| bag.is_empty())
    }

    /// What a cell or a list names a holding of: `Health`, `Health (Chicago)`, `Domain (Media)`.
    /// The city and the measure hold where it names none.
    pub fn holding(&self, label: &str, city: CityId, measure: Measure) -> Result<Field, Unknown> {
        if label.len() > MAX_HEADING || self.deadline.has_passed() {
            return Err(Unknown::Heading);
        }
        if let Some(sphere) = self.vocabulary.sphere(label) {
            return Ok(Field::held(sphere, city, measure));
        }
        let parts = self.part(label);
        let city = parts.city.unwrap_or(city);
        let measure = parts.measure.unwrap_or(measure);
        match parts.sphere {
            Some(sphere) if parts.rest.is_empty() => Ok(Field::held(sphere, city, measure)),
            Some(_) => match self.unknown_city(label, &parts.rest) {
                Unknown::Heading => Err(Unknown::Sphere(label.to_owned())),
                city => Err(city),
            },
            None => Err(Unknown::Sphere(as_typed(label, &parts.rest))),
        }
    }

    /// Whether a heading names a city.
    pub fn names_city(&self, heading: &str) -> bool {
        self.part(heading).city.is_some()
    }

    /// `Physical Traits`, `Skills [Occult]`
    fn as_trait(&self, bag: &[String]) -> Option<Meaning> {
        let is_telling = |word: &&String| !is_among(word, TRAIT_WORDS);
        let telling: Vec<&String> = bag.iter().filter(is_telling).collect();
        let says_trait = telling.len() < bag.len();
        let is_name = |word: &&String| !is_among(word, LEVEL_WORDS);
        let name = itertools::join(telling.into_iter().filter(is_name), " ");
        if !says_trait && self.vocabulary.sphere(&name).is_some() {
            return None;
        }
        match self.vocabulary.column(&name) {
            Ok(Column::Number(field @ Field::Trait(_))) => Some(Meaning::Number(field)),
            _ => None,
        }
    }

    fn as_holding(&self, heading: &str) -> Result<Meaning, Unknown> {
        let mut parts = self.part(heading);
        let measure = parts.measure.unwrap_or(Measure::Level);
        if let Some(sphere) = parts.sphere {
            if !parts.rest.is_empty() {
                return Err(self.unknown_city(heading, &parts.rest));
            }
            let city = parts.city.unwrap_or(self.vocabulary.home());
            return Ok(Meaning::Number(Field::held(sphere, city, measure)));
        }
        // "Influence 2" and "Level 2" number a pair of columns.
        parts.rest.retain(|word| word.parse::<u8>().is_err());
        let is_of_a_holding = parts.measure.is_some() || parts.says_level;
        match parts.rest.join(" ").as_str() {
            _ if parts.city.is_some() && parts.rest.is_empty() => Err(Unknown::Heading),
            "" if parts.says_level => Ok(Meaning::Amount(measure)),
            "" if parts.measure.is_some() => Ok(Meaning::List(measure)),
            "holdings" | "and" => Ok(Meaning::List(measure)),
            "category" | "type" | "sphere" | "area" | "field" => Ok(Meaning::Sphere),
            "now" => Ok(Meaning::Amount(measure)),
            "source" | "kind" | "merit" if self.vocabulary.system == System::Allies => {
                Ok(Meaning::Source)
            }
            "city" if self.vocabulary.system == System::Influence => Ok(Meaning::City),
            "total" | "totals" | "sum" | "notes" | "max" | "cap" => Err(Unknown::Heading),
            _ if is_of_a_holding => Err(Unknown::Sphere(as_typed(heading, &parts.rest))),
            _ => Err(Unknown::Heading),
        }
    }

    fn part(&self, heading: &str) -> HeadingWords {
        let mut rest = words(heading);
        let sphere = self.glossary.spheres.take(&mut rest);
        let city = self.glossary.cities.take(&mut rest);
        let measure = self.take_measure(&mut rest);
        let says_level = rest.iter().any(|word| is_among(word, LEVEL_WORDS));
        rest.retain(|word| !is_among(word, LEVEL_WORDS) && !is_among(word, FILLER));
        HeadingWords {
            sphere: sphere.and_then(|name| self.vocabulary.sphere(name)),
            city: city.and_then(|name| self.vocabulary.city(name)),
            measure,
            says_level,
            rest,
        }
    }

    /// In `Influences Health Growth` the first word only names the system.
    fn take_measure(&self, words: &mut Vec<String>) -> Option<Measure> {
        std::iter::from_fn(|| self.glossary.measures.take(words).copied()).max()
    }

    /// What follows a sphere in brackets or after a comma is a city.
    fn unknown_city(&self, heading: &str, rest: &[String]) -> Unknown {
        let tail = heading.rsplit(['(', '[', ',']).next().unwrap_or_default();
        let has_cities = self.vocabulary.system == System::Influence;
        if has_cities && tail.len() < heading.len() && words(tail) == rest {
            Unknown::City(tail.trim_matches([' ', ')', ']']).to_owned())
        } else {
            Unknown::Heading
        }
    }
}

/// A heading with what is known taken out of it.
struct HeadingWords {
    sphere: Option<SphereId>,
    city: Option<CityId>,
    measure: Option<Measure>,
    says_level: bool,
    rest: Vec<String>,
}

/// A heading about who the character is, and not about what they hold.
fn about_the_character(bag: &[String]) -> Option<Meaning> {
    let all_among = |known: &str| {
        let mut rest = bag.iter().filter(|word| !is_among(word, "name names"));
        rest.clone().next().is_some() && rest.all(|word| is_among(word, known))
    };
    if all_among(CHARACTER_WORDS) {
        return Some(Meaning::Name);
    }
    if all_among(PLAYER_WORDS) {
        return Some(Meaning::Player);
    }
    Some(match bag.join(" ").as_str() {
        "name" | "names" | "npc name" | "player character" => Meaning::Name,
        "discord id" | "discord tag" => Meaning::Player,
        "status" | "state" | "character status" | "play status" | "pc npc" | "pc or npc"
        | "character type" => Meaning::Status,
        "npc" => Meaning::Is(Standing::Npc),
        "hidden" | "secret" => Meaning::Is(Standing::Hidden),
        "retired" | "dead" | "deceased" | "inactive" => Meaning::Is(Standing::Retired),
        "active" | "alive" => Meaning::Is(Standing::Played),
        _ => return None,
    })
}

/// Whether a heading says "Name" without saying whose.
pub fn is_bare_name(heading: &str) -> bool {
    telling_words(heading) == ["name"]
}

pub fn telling_words(heading: &str) -> Vec<String> {
    let mut bag = words(heading);
    bag.retain(|word| !is_among(word, FILLER));
    bag
}

/// The words that are left of a heading, spelt as the heading spells them.
fn as_typed(heading: &str, rest: &[String]) -> String {
    let is_left = |piece: &&str| words(piece).iter().any(|word| rest.contains(word));
    let pieces = heading.split([' ', '(', ')', '[', ']', ':', ',']);
    itertools::join(pieces.filter(is_left), " ")
}

/// Whether it is one of the Skills of an Allies sheet.
pub fn is_skill(field: Field) -> bool {
    matches!(field, Field::Trait(which) if which.blank() == Some(0))
}
