//! What a new chronicle starts with, and the parts of the world that it can be set in.

use crate::rules::desk::{Starter, StarterSphere};
use crate::rules::model::{Name, System, Trait};

/// The continents that a city can be on. The home city starts on the first.
pub const CONTINENTS: [&str; 7] = [
    "North America",
    "South America",
    "Europe",
    "Africa",
    "Asia",
    "Oceania",
    "Antarctica",
];

/// A1: the Types of Allies, each with the Skills that it is attacked and defended with.
const TYPES: [(&str, &[Trait]); 12] = [
    ("Atlanta Society", &[Trait::Socialize]),
    ("Bureaucratic", &[Trait::Politics]),
    ("Church", &[Trait::Academics]),
    ("Computers", &[Trait::Computers]),
    ("Financial", &[Trait::Academics, Trait::Politics]),
    ("Health", &[Trait::Medicine, Trait::Science]),
    ("Law & Enforcement", &[Trait::Politics, Trait::Streetwise]),
    ("Media", &[Trait::Socialize]),
    ("Occult", &[Trait::Occult]),
    ("Street", &[Trait::Streetwise]),
    ("Transportation", &[Trait::Politics, Trait::Streetwise]),
    ("University", &[Trait::Academics]),
];

/// I1: the categories of Influence.
const CATEGORIES: [&str; 15] = [
    "Bureaucracy",
    "Church",
    "Finance",
    "Health",
    "High Society",
    "Industry",
    "Legal",
    "Media",
    "Occult",
    "Police",
    "Political",
    "Street",
    "Transportation",
    "Underworld",
    "University",
];

/// The name of every time zone.
pub fn zones() -> Vec<Name> {
    let available = jiff::tz::db().available();
    available.map(|zone| Name::new(zone.as_str())).collect()
}

/// A system's spheres and their action lists.
pub fn starter(system: System) -> Starter {
    let (named, list) = match system {
        System::Allies => (TYPES.to_vec(), include_str!("../../data/allies.csv")),
        System::Influence => (
            CATEGORIES.map(|name| (name, &[][..])).to_vec(),
            include_str!("../../data/influence.csv"),
        ),
    };
    let mut spheres: Vec<_> = named
        .into_iter()
        .map(|(name, skills)| StarterSphere {
            name: Name::new(name),
            skills: skills.to_vec(),
            actions: Vec::new(),
        })
        .collect();
    for row in csv::Reader::from_reader(list.as_bytes()).into_deserialize() {
        let (name, level, action): (Name, u32, Name) =
            row.expect("the starter list is well formed");
        let sphere = spheres.iter_mut().find(|sphere| sphere.name == name);
        let sphere = sphere.expect("the starter list names only the starter spheres");
        sphere.actions.push((level, action));
    }
    Starter {
        home: Name::new("Home city"),
        continent: Name::new(CONTINENTS[0]),
        spheres,
    }
}
