//! A1, I1: the Types or categories belong to the chronicle, and storytellers add and remove them.

use itertools::Itertools;

use crate::rules::facts::{Counted, Refusal, Refused, SettingRefusal, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{Game, Kind, Name, Sphere, SphereId, Trait};

/// A1: the most Skills that a Type has.
const MOST_SKILLS: usize = 2;

/// Makes a sphere with an empty list.
pub(super) fn create(ledger: &mut Ledger, name: Name, skills: Vec<Trait>) -> SphereId {
    let id = SphereId(ledger.new_id());
    ledger.put(Sphere {
        id,
        system: ledger.system(),
        name,
        skills,
        removed: false,
    });
    id
}

fn called<'a>(game: &'a Game, name: &Name) -> Option<&'a Sphere> {
    game.spheres_in_play()
        .into_iter()
        .find(|sphere| sphere.answers_to(name))
}

/// A name that no other sphere in play answers to.
fn free_name(game: &Game, typed: &str, own: Option<SphereId>) -> Refused<Name> {
    let name = limits::name(typed)?;
    match called(game, &name) {
        Some(other) if Some(other.id) != own => Err(Refusal::NameTaken(other.name.clone())),
        _ => Ok(name),
    }
}

/// Adds a sphere. One that was removed comes back, with its list.
pub(super) fn add(ledger: &mut Ledger, typed: &str, skills: Vec<Trait>) -> Refused {
    let game = ledger.before;
    limits::room(
        ledger.spheres_in_play().len(),
        limits::SPHERES,
        Counted::Categories,
    )?;
    let name = free_name(ledger, typed, None)?;
    ledger.file_under(Kind::Setting);
    let mut own = game
        .spheres
        .all()
        .filter(|sphere| sphere.system == game.system());
    match own.rfind(|sphere| sphere.removed && sphere.name.is_same(&name)) {
        Some(former) => ledger.put(Sphere {
            name,
            skills,
            removed: false,
            ..former.clone()
        }),
        None => {
            create(ledger, name, skills);
        }
    }
    Ok(())
}

/// A1: a Type is attacked and defended with any one or two Skills. A new name is a new Type.
pub(super) fn set_type(ledger: &mut Ledger, typed: &str, skills: &[Trait]) -> Refused {
    let skills = skills.iter().copied().unique().collect_vec();
    ensure(
        (1..=MOST_SKILLS).contains(&skills.len()),
        SettingRefusal::SkillCount.into(),
    )?;
    if let Some(other) = skills.iter().find(|skill| !skill.is_skill()) {
        return Err(SettingRefusal::NotASkill(Name::new(&other.to_string())).into());
    }
    let Some(known) = called(ledger.before, &limits::name(typed)?) else {
        return add(ledger, typed, skills);
    };
    ensure(known.skills != skills, Refusal::NothingToChange)?;
    begin_edit(ledger, known.id)?;
    ledger.put(Sphere {
        skills,
        ..known.clone()
    });
    Ok(())
}

pub(super) fn rename(ledger: &mut Ledger, sphere: SphereId, typed: &str) -> Refused {
    begin_edit(ledger, sphere)?;
    let name = free_name(ledger, typed, Some(sphere))?;
    ledger.put(Sphere {
        name,
        ..ledger.sphere(sphere).clone()
    });
    Ok(())
}

/// A sphere can be removed once nobody holds anything in it, and nothing in it is under way.
pub(super) fn remove(ledger: &mut Ledger, sphere: SphereId) -> Refused {
    begin_edit(ledger, sphere)?;
    let name = ledger.sphere_name(sphere);
    let held = ledger.holdings.all().filter(|held| held.sphere == sphere);
    let holders = held
        .map(|held| held.character)
        .dedup()
        .map(|id| ledger.name(id))
        .collect_vec();
    if !holders.is_empty() {
        return Err(SettingRefusal::SphereHeld {
            sphere: name,
            holders,
        }
        .into());
    }
    ensure(
        !is_busy(ledger, sphere),
        SettingRefusal::SphereBusy(name).into(),
    )?;
    ensure(
        ledger.spheres_in_play().len() > 1,
        SettingRefusal::LastSphere(ledger.system()).into(),
    )?;
    ledger.put(Sphere {
        removed: true,
        ..ledger.sphere(sphere).clone()
    });
    Ok(())
}

fn is_busy(ledger: &Ledger, sphere: SphereId) -> bool {
    let mut characters = ledger.characters.all().map(|character| character.id);
    let mut open_requests = ledger
        .requests
        .all()
        .filter(|request| request.verdict.is_none());
    ledger.running(sphere, ledger.clock()).next().is_some()
        || ledger
            .attacks
            .all()
            .any(|attack| attack.deed.sphere == sphere)
        || open_requests.any(|request| request.matter.spheres().contains(&sphere))
        || characters.any(|id| {
            ledger
                .influences(id)
                .iter()
                .any(|place| place.sphere == sphere)
        })
}

/// Checks the sphere, and files the entry as a change to it.
pub(super) fn begin_edit(ledger: &mut Ledger, sphere: SphereId) -> Refused {
    ledger.check_sphere(sphere)?;
    ledger.file_under(Kind::Setting);
    ledger.within(sphere);
    Ok(())
}
