//! G4: the action lists belong to the chronicle, and storytellers edit them.
//!
//! Everything else names an action by id, so Blocks and Watches follow it through a rename.

use std::collections::{HashMap, HashSet};

use itertools::Itertools;

use super::StarterSphere;
use super::spheres::{self, begin_edit};
use crate::rules::facts::{Counted, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    Act, ActionId, Game, Kind, Level, ListAction, ListRow, MAX_DESCRIPTION, Name, SphereId, System,
};

/// Gives a new chronicle its spheres, and then their lists.
pub(super) fn start(ledger: &mut Ledger, spheres: &[StarterSphere]) -> Refused {
    let mut rows = Vec::new();
    for starter in spheres {
        let sphere = spheres::create(ledger, starter.name.clone(), starter.skills.clone());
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
        let description = match &row.description {
            Some(typed) => description(typed)?,
            None => ledger
                .actions
                .get(&id)
                .and_then(|old| old.description.clone()),
        };
        ledger.put(ListAction {
            id,
            sphere,
            level,
            name,
            listed: true,
            description,
        });
        merged.insert(id);
    }
    Ok(merged)
}

/// A description on one line. A blank, or a lone dash, is none.
fn description(typed: &str) -> Refused<Option<String>> {
    let text = limits::text(typed, MAX_DESCRIPTION)?
        .split_whitespace()
        .join(" ");
    Ok(Some(text).filter(|text| !matches!(text.as_str(), "" | "-")))
}

fn check_length(ledger: &Ledger) -> Refused {
    check_count(ledger.before, listed(ledger))
}

/// A list that is past the limit already may change, but not grow.
fn check_count(before: &Game, count: usize) -> Refused {
    let most = limits::LIST_ENTRIES;
    ensure(
        count <= most || count <= listed(before),
        Refusal::TooMany {
            of: Counted::ListActions,
            most,
        },
    )
}

fn listed(game: &Game) -> usize {
    game.actions.all().filter(|action| action.listed).count()
}

/// Adds an action, or gives the one of that name a new level or description.
pub(super) fn add(ledger: &mut Ledger, row: ListRow) -> Refused {
    begin_edit(ledger, row.sphere)?;
    if let Some(same) = listed_as(ledger, row.sphere, &Name::new(&row.name)) {
        let is_edit = same.level != row.level || row.description.is_some();
        ensure(is_edit, Refusal::NameTaken(same.name.clone()))?;
    }
    merge(ledger, &[row])?;
    check_length(ledger)
}

/// With `replace`, whatever the rows leave out is taken off the lists.
pub(super) fn import(ledger: &mut Ledger, rows: &[ListRow], replace: bool) -> Refused {
    let game = ledger.before;
    check_count(game, rows.len())?;
    ledger.file_under(Kind::Import);
    let kept = merge(ledger, rows)?;
    if replace {
        for action in game.actions.all() {
            let in_play = game.check_sphere(action.sphere).is_ok();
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
