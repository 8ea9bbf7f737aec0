//! Founding a chronicle, and changing its settings.

use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::list;
use crate::rules::facts::{Kind, Noun, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::lookup::find;
use crate::rules::model::{
    City, CityId, Name, Period, REMINDER, Settings, Sphere, SphereId, Stage, System, Time, Trait,
    fold, nearest,
};
use crate::rules::rulebook::{HouseRule, HouseRules};

/// What is not given stays as it was, or takes its default.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Setup {
    pub system: System,
    pub role: u64,
    pub log: u64,
    pub zone: Option<String>,
    pub city: Option<String>,
}

pub const CONTINENTS: [&str; 7] = [
    "North America",
    "South America",
    "Europe",
    "Africa",
    "Asia",
    "Oceania",
    "Antarctica",
];

/// A1.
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

/// I1.
#[rustfmt::skip]
const CATEGORIES: [&str; 15] = [
    "Bureaucracy", "Church", "Finance", "Health", "High Society", "Industry", "Legal", "Media", "Occult", "Police",
    "Political", "Street", "Transportation", "Underworld", "University",
];

pub fn zones() -> Vec<Name> {
    jiff::tz::db()
        .available()
        .map(|zone| Name::new(zone.as_str()))
        .collect()
}

/// `America/New_York`, `america/new york` or, where only one zone ends so, `New York`.
fn find_zone(typed: &str) -> Refused<String> {
    let wanted = fold(typed).replace(' ', "_");
    if let Some(name) = TimeZone::get(&wanted)
        .ok()
        .as_ref()
        .and_then(TimeZone::iana_name)
    {
        return Ok(name.to_owned());
    }
    let zones = zones();
    let by_city: Vec<_> = zones
        .iter()
        .filter(|zone| zone.folded().rsplit('/').next() == Some(&wanted))
        .collect();
    match by_city[..] {
        [only] => Ok(only.as_str().to_owned()),
        _ => Err(Refusal::unknown(
            Noun::Zone,
            typed,
            nearest(&wanted, &zones),
        )),
    }
}

pub(in crate::rules) fn set_up(ledger: &mut Ledger, setup: &Setup) -> Refused {
    let Setup {
        system, role, log, ..
    } = *setup;
    let old = ledger.before.settings.get(&());
    ledger.kind = Kind::Setting;
    if let Some(old) = old.filter(|old| old.system != system) {
        ensure(
            ledger.characters.count() + ledger.queue().count() == 0,
            Refusal::SystemInUse(old.system),
        )?;
    }
    let settings = match old {
        Some(old) => Settings {
            system,
            role,
            log,
            ..old.clone()
        },
        None => {
            let home = CityId(ledger.new_id());
            ledger.put(City {
                id: home,
                name: Name::new("Home city"),
                continent: Name::new(CONTINENTS[0]),
            });
            ledger.put(HouseRules::standard());
            Settings {
                system,
                zone: "UTC".into(),
                role,
                log,
                home,
                founded: ledger.now,
                salt: ledger.dice.salt(),
            }
        }
    };
    let zone = setup
        .zone
        .as_deref()
        .map_or(Ok(settings.zone.clone()), find_zone)?;

    ledger.put(Settings { zone, ..settings });
    if let Some(typed) = &setup.city {
        rename_home(ledger, limits::name(typed)?)?;
    }
    if ledger.spheres_in_play().is_empty() {
        add_spheres(ledger, system);
        list::add_starter_list(ledger)?;
    }
    if old.is_some_and(|old| old.system == system) {
        keep_local_end(ledger);
    } else {
        let current = ledger
            .periods
            .last()
            .map(|period| (period.number, period.month));
        let (number, month) = current.unwrap_or((1, jiff::civil::Date::MIN));
        ledger.put(ledger.period_from(number, month, ledger.now));
    }
    Ok(())
}

/// In a new time zone the period ends at the same day and hour, so that no close is skipped and no extension lost.
fn keep_local_end(ledger: &mut Ledger) {
    let period = ledger.period();
    if let Some(ends) = period
        .ends
        .filter(|ends| *ends > ledger.now && ledger.zone() != ledger.before.zone())
    {
        let moved = Time::local(
            ledger.before.zone().to_datetime(ends.timestamp()),
            &ledger.zone(),
        );
        // In its last days, players are counting on the time that they were given.
        let ends = if moved < ledger.now + REMINDER {
            moved.max(ends)
        } else {
            moved
        };
        ledger.put(Period {
            ends: Some(ends),
            ..period
        });
    }
}

fn rename_home(ledger: &mut Ledger, name: Name) -> Refused {
    let home = ledger.settings().home;
    let clash = ledger
        .find_city(Some(name.as_str()))
        .is_ok_and(|city| city != home);
    ensure(!clash, Refusal::NameTaken(name.clone()))?;
    if let Some(city) = ledger.cities.get(&home).cloned() {
        ledger.put(City { name, ..city });
    }
    Ok(())
}

fn add_spheres(ledger: &mut Ledger, system: System) {
    let spheres = match system {
        System::Allies => TYPES.to_vec(),
        System::Influence => CATEGORIES.map(|name| (name, &[][..])).to_vec(),
    };
    for (name, skills) in spheres {
        let id = SphereId(ledger.new_id());
        ledger.put(Sphere {
            id,
            system,
            name: Name::new(name),
            skills: skills.to_vec(),
        });
    }
}

pub(super) fn house_rule(ledger: &mut Ledger, name: &str, value: &str) -> Refused {
    let names: Vec<Name> = HouseRule::of(ledger.system())
        .map(|rule| Name::new(&rule.to_string()))
        .collect();
    let rule = HouseRule::named(name)
        .ok_or_else(|| Refusal::unknown(Noun::HouseRule, name, nearest(name, &names)))?;
    ensure(
        rule.system() == ledger.system(),
        Refusal::OtherDesk(ledger.system()),
    )?;
    let (old, period) = (ledger.house_rules(), ledger.period());
    let new = old.with(rule, value)?;
    ledger.kind = Kind::Setting;
    ledger.put(new);
    if new.refresh != old.refresh {
        ledger.put(Period {
            ends: ledger.refresh_after(ledger.now),
            stage: Stage::Open,
            ..period
        });
    }
    // A month that was waiting for a storyteller is the timer's to close now.
    if new.close != old.close && period.stage == Stage::Waiting {
        ledger.put(Period {
            stage: Stage::Reminded,
            ..period
        });
    }
    Ok(())
}

pub(super) fn city(ledger: &mut Ledger, name: &str, continent: &str) -> Refused {
    let continents = CONTINENTS.map(Name::new);
    let continent = if fold(continent) == "australia" {
        "Oceania"
    } else {
        continent
    };
    let continent = find(
        Noun::Continent,
        continent,
        continents.iter().map(|each| (each, each.clone())),
    )?;
    let city = match ledger.find_city(Some(name)) {
        Ok(id) => City {
            id,
            name: ledger.city_name(id),
            continent,
        },
        Err(_) => {
            limits::room(ledger.cities.count(), limits::CITIES, "cities")?;
            City {
                id: CityId(ledger.new_id()),
                name: limits::name(name)?,
                continent,
            }
        }
    };
    ledger.kind = Kind::Setting;
    ledger.put(city);
    Ok(())
}
