//! Grapevine's exchange files (.gex) and whole games (.gv3), in XML or binary.
//!
//! Only characters and their banked Growth are kept, so the players' addresses and telephone
//! numbers never leave the file.

mod binary;
pub(super) mod races;
mod update;
mod xml;

use std::collections::{BTreeMap, HashMap, HashSet};

pub use binary::{is_binary, read_binary};
use serde::{Deserialize, Serialize};
pub use update::{Rewritten, update_grapevine};
pub use xml::{is_xml, read_xml};

use super::budget::{MAX_ROWS, Size, at_most};
use super::findings::Findings;
use super::problem::{Problem, excerpt};
use super::{FileReader, Layout, Roster, Unknown, Vocabulary, cell};
use crate::rules::model::{
    CityId, Field, MAX_NAME, Measure, Sheet, SphereId, Standing, System, Trait, fold,
};

const INFLUENCES: &str = "Influences";
const LISTS_KEPT: [&str; 4] = ["Physical", "Social", "Mental", INFLUENCES];
/// The most Traits, Influences and entries of Growth that one file may hold.
const MAX_KEPT: usize = 100_000;

/// What Catspaw uses of a Grapevine file.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct GameFile {
    characters: Vec<Creature>,
    growth: Vec<Banked>,
    /// How many Traits and entries of Growth it holds.
    kept: usize,
}

/// A character of any race.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Creature {
    name: String,
    player: String,
    status: String,
    is_npc: bool,
    traits: Vec<Rated>,
}

/// One entry of a list of Traits.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Rated {
    list: String,
    name: String,
    value: String,
}

/// The Growth that one game night's action carries for one of a character's Influences.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Banked {
    character: String,
    category: String,
    /// Greater for a later night.
    night: i64,
    growth: String,
}

impl GameFile {
    /// Every name in it.
    pub(super) fn texts_mut(&mut self) -> Vec<&mut String> {
        let mut texts = Vec::new();
        for creature in &mut self.characters {
            texts.extend([
                &mut creature.name,
                &mut creature.player,
                &mut creature.status,
            ]);
            texts.extend(creature.traits.iter_mut().map(|rated| &mut rated.name));
        }
        for banked in &mut self.growth {
            texts.extend([&mut banked.character, &mut banked.category]);
        }
        texts
    }

    /// The names of its Traits and of what has Growth.
    pub(super) fn categories(&self) -> Vec<&str> {
        let traits = self.characters.iter().flat_map(|each| &each.traits);
        let grown = self.growth.iter().map(|banked| banked.category.as_str());
        traits
            .map(|rated| rated.name.as_str())
            .chain(grown)
            .collect()
    }

    fn add_character(&mut self, character: Creature) -> Result<(), Problem> {
        at_most(self.characters.len() + 1, MAX_ROWS, "characters")?;
        self.characters.push(character);
        Ok(())
    }

    /// Adds a Trait to the newest character, if it is of a list that Catspaw uses.
    fn add_trait(&mut self, list: &str, name: &str, value: &str) -> Result<(), Problem> {
        let mut kept = LISTS_KEPT.iter();
        let Some(list) = kept.find(|kept| kept.eq_ignore_ascii_case(list)) else {
            return Ok(());
        };
        self.count(1)?;
        if let Some(character) = self.characters.last_mut() {
            character.traits.push(Rated {
                list: (*list).to_owned(),
                name: excerpt(name.trim()),
                value: excerpt(value.trim()),
            });
        }
        Ok(())
    }

    fn add_growth(&mut self, banked: Banked) -> Result<(), Problem> {
        // Each entry has its own copy of the name, so a long one counts for more.
        self.count(1 + banked.character.len() / MAX_NAME)?;
        self.growth.push(banked);
        Ok(())
    }

    fn count(&mut self, more: usize) -> Result<(), Problem> {
        self.kept += more;
        at_most(self.kept, MAX_KEPT, "Traits")
    }
}

fn check_system(vocabulary: &Vocabulary) -> Result<(), Problem> {
    if vocabulary.system != System::Influence {
        return Err(Problem::file(
            "Grapevine files hold Influence, and this chronicle runs Allies. Use a spreadsheet.",
        ));
    }
    Ok(())
}

/// The file's characters as sheets.
pub fn roster(
    file: &GameFile,
    reader: &FileReader,
    findings: &mut Findings,
) -> Result<Roster, Problem> {
    let vocabulary = &reader.vocabulary;
    check_system(vocabulary)?;
    if file.characters.is_empty() {
        return Err(Problem::file("This Grapevine file holds no characters."));
    }
    let growth = newest_growth(file, vocabulary);
    let mut names = HashSet::new();
    let mut sheets = Vec::new();
    let mut size = Size::default();
    for (number, creature) in (1..).zip(&file.characters) {
        let unnamed = |why| Problem::file(why).under(&format!("Character {number}"));
        let Some(name) = findings.check(reader.name(&creature.name).map_err(unnamed)) else {
            continue;
        };
        if !names.insert(fold(&name)) {
            findings.error(Problem::file("Two characters have this name.").under(&name));
        }
        let sheet = SheetReader {
            creature,
            growth: growth.get(&fold(&name)),
            name,
            vocabulary,
            city: reader.usual_city(),
        };
        let sheet = sheet.read(findings);
        size.add_cells(sheet.values.len())?;
        sheets.push(sheet);
    }
    let roster = Roster {
        sheets,
        layout: Layout::Grapevine,
    };
    if roster.levels().next().is_none() {
        findings.warn(Problem::file("The file gives nobody any level."));
    }
    Ok(roster)
}

type GrowthBySphere<'a> = BTreeMap<SphereId, &'a Banked>;

/// Grapevine carries Growth from each night's action to the next, so the newest is the balance.
fn newest_growth<'a>(
    file: &'a GameFile,
    vocabulary: &Vocabulary,
) -> HashMap<String, GrowthBySphere<'a>> {
    let mut by_character: HashMap<String, GrowthBySphere> = HashMap::new();
    for banked in &file.growth {
        let Some(sphere) = vocabulary.sphere(&banked.category) else {
            continue;
        };
        let of_character = by_character.entry(fold(&banked.character)).or_default();
        let newest = of_character.entry(sphere).or_insert(banked);
        if banked.night >= newest.night {
            *newest = banked;
        }
    }
    by_character
}

struct SheetReader<'a> {
    creature: &'a Creature,
    growth: Option<&'a GrowthBySphere<'a>>,
    name: String,
    vocabulary: &'a Vocabulary,
    city: CityId,
}

impl SheetReader<'_> {
    fn read(&self, findings: &mut Findings) -> Sheet {
        let mut values = self.influences(findings);
        for which in Trait::of(System::Influence) {
            let total = findings.check(self.total(which)).flatten();
            values.insert(Field::Trait(which), total);
        }
        for (sphere, banked) in self.growth.into_iter().flatten() {
            let field = Field::held(*sphere, self.city, Measure::Growth);
            let growth = self.number(&banked.growth, field, "Growth");
            values.insert(field, findings.check(growth));
        }
        let player = cell::player(&self.creature.player).map_err(|why| self.problem("player", why));
        Sheet {
            name: self.name.clone(),
            player: findings.check(player).flatten(),
            standing: Some(self.standing(findings)),
            notes: None,
            values: values.into_iter().collect(),
        }
    }

    fn standing(&self, findings: &mut Findings) -> Standing {
        let status = &self.creature.status;
        match Standing::read(status) {
            Some(standing @ (Standing::Retired | Standing::Hidden)) => return standing,
            None if !status.is_empty() => {
                let why = format!(
                    "Grapevine has them as \"{}\". Retire them if they are out of play.",
                    excerpt(status)
                );
                findings.warn(self.problem("status", why));
            }
            _ => {}
        }
        if self.creature.is_npc {
            Standing::Npc
        } else {
            Standing::Played
        }
    }

    /// The sum of a list of Traits; unrecorded if the list is empty.
    fn total(&self, which: Trait) -> Result<Option<u32>, Problem> {
        let list = which.to_string();
        let field = Field::Trait(which);
        let mut total = None;
        for rated in self.traits(&list) {
            *total.get_or_insert(0) += self.number(&rated.value, field, &list)?;
        }
        let most = *self.vocabulary.range(field).end();
        match total {
            Some(total) if total > most => {
                let why = format!("The Traits add up to {total}, and the most is {most}.");
                Err(self.problem(&list, why))
            }
            _ => Ok(total),
        }
    }

    /// Grapevine keeps the whole sheet, so a category that it does not list is a blank one.
    fn influences(&self, findings: &mut Findings) -> BTreeMap<Field, Option<u32>> {
        let mut levels = BTreeMap::new();
        for (sphere, _) in &self.vocabulary.spheres {
            levels.insert(Field::held(*sphere, self.city, Measure::Level), None);
        }
        for rated in self.traits(INFLUENCES) {
            let Some(sphere) = self.vocabulary.sphere(&rated.name) else {
                let why = findings.lacks(&Unknown::Sphere(rated.name.clone()), self.vocabulary);
                findings.warn(self.problem(&rated.name, why + " It was left out."));
                continue;
            };
            let field = Field::held(sphere, self.city, Measure::Level);
            let level = findings.check(self.number(&rated.value, field, &rated.name));
            if levels.insert(field, level).flatten().is_some() {
                findings.error(self.problem(&rated.name, "This Influence is listed twice."));
            }
        }
        levels
    }

    fn number(&self, text: &str, field: Field, part: &str) -> Result<u32, Problem> {
        cell::number(text, self.vocabulary.range(field)).map_err(|why| self.problem(part, why))
    }

    fn traits(&self, list: &str) -> impl Iterator<Item = &Rated> {
        let all = self.creature.traits.iter();
        all.filter(move |rated| rated.list == list)
    }

    fn problem(&self, part: &str, why: impl Into<String>) -> Problem {
        Problem::file(why).under(&self.name).under(part)
    }
}
