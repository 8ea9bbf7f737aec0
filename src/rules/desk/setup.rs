//! Founding a chronicle, and changing its settings.

use super::{Setup, Starter, list};
use crate::rules::facts::{Counted, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{City, CityId, Game, Kind, Name, Period, REMINDER, Settings, Time};
use crate::rules::rulebook::{Rulebook, Setting};

pub(in crate::rules) fn set_up(ledger: &mut Ledger, setup: &Setup) -> Refused {
    let old = ledger.before.settings.get(&());
    let keeps_system = old.is_some_and(|old| old.system == setup.system);
    if let Some(old) = old
        && !keeps_system
    {
        let unplayed = ledger.characters.count() == 0 && ledger.queue().next().is_none();
        ensure(unplayed, Refusal::SystemInUse(old.system))?;
    }
    ledger.file_under(Kind::Setting);

    let mut settings = match old {
        Some(old) => Settings {
            system: setup.system,
            role: setup.role,
            log: setup.log,
            ..old.clone()
        },
        None => found(ledger, setup),
    };
    if let Some(zone) = &setup.zone {
        settings.zone.clone_from(zone);
    }
    ledger.put(settings);
    if let Some(city) = &setup.city {
        rename_home(ledger, city)?;
    }
    if ledger.spheres_in_play().is_empty() {
        list::start(ledger, &setup.starter.spheres)?;
    }
    if !keeps_system {
        ledger.put(ledger.rulebook().choosing(setup.book.unwrap_or_default()));
        open_period(ledger);
        return Ok(());
    }
    keep_local_end(ledger);
    if let Some(book) = setup.book {
        super::house::set(ledger, &[Setting::Book(book)])?;
    }
    Ok(())
}

/// Makes the home city and the rulebook, and returns the first settings.
fn found(ledger: &mut Ledger, setup: &Setup) -> Settings {
    let Starter {
        home: name,
        continent,
        ..
    } = &setup.starter;
    let home = CityId(ledger.new_id());
    ledger.put(City {
        id: home,
        name: name.clone(),
        continent: continent.clone(),
    });
    ledger.put(Rulebook::default());
    Settings {
        system: setup.system,
        zone: "UTC".into(),
        role: setup.role,
        log: setup.log,
        home,
        founded: ledger.now,
        salt: ledger.dice.salt(),
    }
}

/// Opens the first period or, after a change of system, works the present one out again.
fn open_period(ledger: &mut Ledger) {
    let number = ledger.periods.last().map_or(1, |current| current.number);
    ledger.put(ledger.period_until(number, ledger.end_after(ledger.now), ledger.now));
}

/// In a new time zone the period ends at the same day and hour, so that no close is skipped and no
/// extension lost.
fn keep_local_end(ledger: &mut Ledger) {
    let period = ledger.period();
    let old_zone = ledger.before.zone();
    let new_zone = ledger.zone();
    let Some(ends) = period.ends else { return };
    if ends <= ledger.now || new_zone == old_zone {
        return;
    }
    let carried = |time: Time| Time::local(old_zone.to_datetime(time.timestamp()), &new_zone);
    let mut moved = carried(ends);
    // In its last days, players are counting on the time that they were given.
    if moved < ledger.now + REMINDER {
        moved = moved.max(ends);
    }
    ledger.put(Period {
        ends: Some(moved),
        planned: Some(carried(period.planned.unwrap_or(ends))).filter(|planned| *planned != moved),
        ..period
    });
}

fn city_called<'a>(game: &'a Game, name: &Name) -> Option<&'a City> {
    game.cities.all().find(|city| city.name.is_same(name))
}

fn rename_home(ledger: &mut Ledger, typed: &str) -> Refused {
    let name = limits::name(typed)?;
    let home = ledger.city(ledger.settings().home).clone();
    if city_called(ledger, &name).is_some_and(|city| city.id != home.id) {
        return Err(Refusal::NameTaken(name));
    }
    ledger.put(City { name, ..home });
    Ok(())
}

/// Adds a city, or moves the one of that name to another continent.
pub(super) fn city(ledger: &mut Ledger, typed: &str, continent: &Name) -> Refused {
    let name = limits::name(typed)?;
    let continent = continent.clone();
    let city = match city_called(ledger.before, &name) {
        Some(known) => City {
            continent,
            ..known.clone()
        },
        None => {
            limits::room(ledger.cities.count(), limits::CITIES, Counted::Cities)?;
            City {
                id: CityId(ledger.new_id()),
                name,
                continent,
            }
        }
    };
    ledger.file_under(Kind::Setting);
    ledger.put(city);
    Ok(())
}
