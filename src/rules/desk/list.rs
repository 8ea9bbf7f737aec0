//! G4: the spheres and action lists belong to the chronicle, and storytellers edit them.
//!
//! Everything else names an action by id, so Blocks and Watches follow it through a rename.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::StarterSphere;
use crate::rules::facts::{Counted, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    Act, ActionId, Game, Kind, Level, ListAction, ListRow, Name, Sphere, SphereId, System, Trait,
};

/// Gives a new chronicle its spheres, and then their lists.
pub(super) fn start(ledger: &mut Ledger, spheres: &[StarterSphere]) -> Refused {
    let mut rows = Vec::new();
    for starter in spheres {
        let sphere = new_sphere(ledger, starter.name.clone(), starter.skills.clone());
        for (level, name) in &starter.actions {
            rows.push(ListRow {
                sphere,
                level: *level,
                name: name.clone().into(),
                description: None,
            });
        }
    }
    merge(ledger, &rows)?;
    Ok(())
}

fn new_sphere(ledger: &mut Ledger, name: Name, skills: Vec<Trait>) -> SphereId {
    let id = SphereId(ledger.new_id());
    ledger.put(Sphere {
        id,
        system: ledger.system(),
        name,
        skills,
    });
    id
}

/// A name that no other sphere in play answers to.
fn free_sphere_name(game: &Game, typed: &str, own: Option<SphereId>) -> Refused<Name> {
    let name = limits::name(typed)?;
    for other in game.spheres_in_play() {
        if other.answers_to(&name) && Some(other.id) != own {
            return Err(Refusal::NameTaken(other.name.clone()));
        }
    }
    Ok(name)
}

pub(super) fn add_sphere(ledger: &mut Ledger, typed: &str) -> Refused {
    limits::room(
        ledger.spheres_in_play().len(),
        limits::SPHERES,
        Counted::Categories,
    )?;
    let name = free_sphere_name(ledger, typed, None)?;
    ledger.kind = Kind::Setting;
    new_sphere(ledger, name, Vec::new());
    Ok(())
}

pub(super) fn rename_sphere(ledger: &mut Ledger, sphere: SphereId, typed: &str) -> Refused {
    begin_edit(ledger, sphere)?;
    let name = free_sphere_name(ledger, typed, Some(sphere))?;
    ledger.put(Sphere {
        name,
        ..ledger.sphere(sphere).clone()
    });
    Ok(())
}

/// Checks the sphere, and files the entry as a change to it.
fn begin_edit(ledger: &mut Ledger, sphere: SphereId) -> Refused {
    ledger.check_sphere(sphere)?;
    ledger.kind = Kind::Setting;
    ledger.within(sphere);
    Ok(())
}

/// A9: in Allies, no list action takes the name of one of the system's own.
pub(super) fn action_name(game: &Game, typed: &str) -> Refused<Name> {
    let name = limits::name(typed)?;
    if game.system() == System::Allies && Act::is_reserved(&name) {
        return Err(Refusal::ReservedName(name));
    }
    Ok(name)
}

/// The action of this name on a sphere's list.
pub(super) fn listed_as<'a>(
    game: &'a Game,
    sphere: SphereId,
    name: &Name,
) -> Option<&'a ListAction> {
    game.list(sphere)
        .into_iter()
        .find(|action| action.name.is_same(name))
}

/// Adds each row, or updates the action of its name. One that was removed comes back, with
/// whatever still names it.
fn merge(ledger: &mut Ledger, rows: &[ListRow]) -> Refused<HashSet<ActionId>> {
    // Of several with one name, the last is kept: the one on the list, or else the newest.
    let mut known = HashMap::new();
    for action in ledger.actions.all().sorted_by_key(|action| action.listed) {
        known.insert((action.sphere, action.name.folded().to_owned()), action.id);
    }
    let mut merged = HashSet::new();
    for row in rows {
        let sphere = ledger.check_sphere(row.sphere)?;
        let name = action_name(ledger, &row.name)?;
        let level = Level::new(row.level)?.get();
        let key = (sphere, name.folded().to_owned());
        let id = *known
            .entry(key)
            .or_insert_with(|| ActionId(ledger.new_id()));
        ledger.put(ListAction {
            id,
            sphere,
            level,
            name,
            listed: true,
        });
        merged.insert(id);
    }
    Ok(merged)
}

fn check_length(game: &Game) -> Refused {
    let listed = game.actions.all().filter(|action| action.listed).count();
    let most = limits::LIST_ENTRIES;
    ensure(
        listed <= most,
        Refusal::TooMany {
            of: Counted::ListActions,
            most,
        },
    )
}

/// Adds an action, or gives the one of that name a new level.
pub(super) fn add(ledger: &mut Ledger, sphere: SphereId, level: Level, typed: &str) -> Refused {
    begin_edit(ledger, sphere)?;
    let level = level.get();
    if let Some(same) = listed_as(ledger, sphere, &Name::new(typed)) {
        ensure(same.level != level, Refusal::NameTaken(same.name.clone()))?;
    }
    merge(
        ledger,
        &[ListRow {
            sphere,
            level,
            name: typed.to_owned(),
            description: None,
        }],
    )?;
    check_length(ledger)
}

/// With `replace`, whatever the rows leave out is taken off the lists.
pub(super) fn import(ledger: &mut Ledger, rows: &[ListRow], replace: bool) -> Refused {
    let game = ledger.before;
    ledger.kind = Kind::Import;
    let kept = merge(ledger, rows)?;
    if replace {
        for action in game.actions.all() {
            let in_play = game.sphere(action.sphere).system == game.system();
            if in_play && !kept.contains(&action.id) {
                unlist(ledger, action);
            }
        }
    }
    check_length(ledger)
}

pub(super) fn remove(ledger: &mut Ledger, sphere: SphereId, action: ActionId) -> Refused {
    begin_edit(ledger, sphere)?;
    let action = ledger.before.check_listed(sphere, action)?;
    unlist(ledger, action);
    Ok(())
}

/// The record stays, for whatever still names it.
fn unlist(ledger: &mut Ledger, action: &ListAction) {
    ledger.put(ListAction {
        listed: false,
        ..action.clone()
    });
}

pub(super) fn rename(
    ledger: &mut Ledger,
    sphere: SphereId,
    action: ActionId,
    typed: &str,
) -> Refused {
    begin_edit(ledger, sphere)?;
    let action = ledger.before.check_listed(sphere, action)?;
    let name = action_name(ledger, typed)?;
    if listed_as(ledger, sphere, &name).is_some_and(|other| other.id != action.id) {
        return Err(Refusal::NameTaken(name));
    }
    ledger.put(ListAction {
        name,
        ..action.clone()
    });
    Ok(())
}
