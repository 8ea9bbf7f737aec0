//! G4: a chronicle's spheres and action lists. Everything else names them by id, and so survives each change.

use std::collections::{HashMap, HashSet};

use crate::rules::facts::{Kind, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    Act, ActionId, Game, ListAction, ListRow, MAX_ACTION_LEVEL, Name, Sphere, SphereId, System,
};

pub fn add_starter_list(ledger: &mut Ledger) -> Refused {
    let file = match ledger.system() {
        System::Allies => include_str!("../../../data/allies.csv"),
        System::Influence => include_str!("../../../data/influence.csv"),
    };
    let mut rows = Vec::new();
    for row in csv::Reader::from_reader(file.as_bytes()).into_deserialize() {
        let (sphere, level, name): (String, u32, String) =
            row.expect("the starter list is well formed");
        rows.push(ListRow {
            sphere: ledger.find_sphere(&sphere)?,
            level,
            name,
        });
    }
    merge(ledger, &rows).map(drop)
}

pub(super) fn action_name(game: &Game, typed: &str) -> Refused<Name> {
    let name = limits::name(typed)?;
    ensure(
        game.system() == System::Influence || !Act::is_reserved(&name),
        Refusal::ReservedName(name.clone()),
    )?;
    Ok(name)
}

pub(super) fn action_level(level: u32) -> Refused<u32> {
    let refusal = Refusal::OutOfRange {
        field: Name::new("level"),
        least: 1,
        most: MAX_ACTION_LEVEL,
    };
    ensure((1..=MAX_ACTION_LEVEL).contains(&level), refusal).map(|()| level)
}

/// Adds each row, or updates the action of its name. One that was removed comes back, with whatever still names it.
fn merge(ledger: &mut Ledger, rows: &[ListRow]) -> Refused<HashSet<ActionId>> {
    let mut by_age: Vec<_> = ledger.actions.all().collect();
    by_age.sort_by_key(|action| action.listed);
    let mut known: HashMap<_, _> = by_age
        .into_iter()
        .map(|it| ((it.sphere, it.name.folded().to_owned()), it.id))
        .collect();
    let mut merged = HashSet::new();
    for row in rows {
        ensure(
            ledger.spheres.get(&row.sphere).is_some(),
            Refusal::RequestGone,
        )?;
        let name = action_name(ledger, &row.name)?;
        let id = *known
            .entry((row.sphere, name.folded().to_owned()))
            .or_insert_with(|| ActionId(ledger.new_id()));
        ledger.put(ListAction {
            id,
            sphere: row.sphere,
            level: action_level(row.level)?,
            name,
            listed: true,
        });
        merged.insert(id);
    }
    Ok(merged)
}

fn check_length(game: &Game) -> Refused {
    let listed = game.actions.all().filter(|action| action.listed).count();
    limits::room(
        listed.saturating_sub(1),
        limits::LIST_ENTRIES,
        "list actions",
    )
}

pub fn add(ledger: &mut Ledger, sphere: &str, level: u32, name: &str) -> Refused {
    let sphere = ledger.find_sphere(sphere)?;
    ledger.kind = Kind::Setting;
    ledger.within(sphere);
    if let Ok(same) = ledger.find_listed(sphere, name) {
        ensure(same.level != level, Refusal::NameTaken(same.name.clone()))?;
    }
    merge(
        ledger,
        &[ListRow {
            sphere,
            level,
            name: name.to_owned(),
        }],
    )?;
    check_length(ledger)
}

pub fn import(ledger: &mut Ledger, rows: &[ListRow], replace: bool) -> Refused {
    ledger.kind = Kind::Import;
    let kept = merge(ledger, rows)?;
    let game = ledger.before;
    for action in game
        .actions
        .all()
        .filter(|it| replace && game.sphere(it.sphere).system == game.system())
    {
        if !kept.contains(&action.id) {
            ledger.put(ListAction {
                listed: false,
                ..action.clone()
            });
        }
    }
    check_length(ledger)
}

pub fn remove(ledger: &mut Ledger, sphere: &str, action: &str) -> Refused {
    let action = ledger
        .before
        .find_listed(ledger.find_sphere(sphere)?, action)?;
    ledger.kind = Kind::Setting;
    ledger.within(action.sphere);
    ledger.put(ListAction {
        listed: false,
        ..action.clone()
    });
    Ok(())
}

pub fn rename(ledger: &mut Ledger, sphere: &str, action: Option<&str>, name: &str) -> Refused {
    let (game, sphere) = (ledger.before, ledger.find_sphere(sphere)?);
    ledger.kind = Kind::Setting;
    ledger.within(sphere);
    let Some(action) = action else {
        let name = sphere_name(game, name, Some(sphere))?;
        ledger.put(Sphere {
            name,
            ..game.sphere(sphere).clone()
        });
        return Ok(());
    };
    let (action, name) = (game.find_listed(sphere, action)?, action_name(game, name)?);
    let clash = game
        .find_listed(sphere, name.as_str())
        .is_ok_and(|other| other.id != action.id);
    ensure(!clash, Refusal::NameTaken(name.clone()))?;
    ledger.put(ListAction {
        name,
        ..action.clone()
    });
    Ok(())
}

fn sphere_name(game: &Game, typed: &str, own: Option<SphereId>) -> Refused<Name> {
    let taken = game
        .find_sphere(typed)
        .ok()
        .filter(|other| Some(*other) != own);
    taken.map_or_else(
        || limits::name(typed),
        |other| Err(Refusal::NameTaken(game.sphere_name(other))),
    )
}

pub fn add_sphere(ledger: &mut Ledger, name: &str) -> Refused {
    limits::room(
        ledger.spheres_in_play().len(),
        limits::SPHERES,
        "categories",
    )?;
    let (name, id) = (sphere_name(ledger, name, None)?, SphereId(ledger.new_id()));
    ledger.kind = Kind::Setting;
    ledger.put(Sphere {
        id,
        system: ledger.system(),
        name,
        skills: Vec::new(),
    });
    Ok(())
}
