//! A player's suggestions. They are made from what that player knows, and so are no wider than
//! the lookups that would accept them.

use std::cmp::Reverse;

use itertools::Itertools;

use super::{Suggestion, Typing, Wanted, best};
use crate::rules::facts::{AimView, ContactView, OrderView};
use crate::rules::model::{
    Act, CharacterId, ListAction, Named, OrderKind, OrderState, Place, SphereId, System, unaccented,
};
use crate::rules::rulebook::Book;
use crate::rules::views::{Dossier, Public};
use crate::words::help::rulebook;
use crate::words::message::MENU;
use crate::words::player::{allies, influence};
use crate::words::text::{count, day};

/// `dossier` is that of the character whom the command is for, if there is one, and
/// `sphere` is what its other options have named.
pub fn suggest(
    typing: &Typing,
    public: &Public,
    dossier: Option<&Dossier>,
    sphere: Option<SphereId>,
) -> Vec<Suggestion> {
    let all = match typing.wanted {
        Wanted::Own => characters(typing, public.actors()),
        Wanted::Target => characters(typing, public.targets()),
        Wanted::Other => {
            let actor = dossier.map(Dossier::character);
            let public = dossier.map_or(public, |dossier| &dossier.public);
            characters(
                typing,
                public.targets().filter(|target| Some(target.id) != actor),
            )
        }
        Wanted::Sphere => spheres(public, dossier),
        Wanted::Attempt | Wanted::Listed | Wanted::Act | Wanted::Blockable | Wanted::Rolled => {
            sphere.map_or_else(Vec::new, |sphere| {
                actions(typing.wanted, sphere, public, dossier)
            })
        }
        Wanted::Watchable => {
            let kinds = OrderKind::WATCHABLE
                .iter()
                .filter(|_| public.book() == Book::DarkEpics);
            let kinds =
                kinds.map(|kind| Suggestion::noted(kind.to_string(), "level 1 · a kind of order"));
            kinds
                .chain(
                    sphere
                        .into_iter()
                        .flat_map(|sphere| actions(Wanted::Listed, sphere, public, dossier)),
                )
                .collect()
        }
        Wanted::City => cities(public),
        Wanted::Topic => {
            let index = rulebook::index(public.system(), public.book());
            index
                .iter()
                .map(|(word, _)| Suggestion::name(word))
                .collect()
        }
        wanted => dossier.map_or_else(Vec::new, |dossier| numbered(wanted, dossier)),
    };
    best(&typing.text, all)
}

/// There can be thousands, so only those that match are put in order and into words.
fn characters(
    typing: &Typing,
    among: impl IntoIterator<Item = Named<CharacterId>>,
) -> Vec<Suggestion> {
    let typed = super::searchable(&typing.text);
    among
        .into_iter()
        .map(|character| character.name)
        .filter(|name| {
            typed
                .split(' ')
                .all(|word| unaccented(name.folded()).contains(word))
        })
        .k_smallest_by_key(MENU, |name| {
            (!unaccented(name.folded()).starts_with(&typed), name.clone())
        })
        .map(|name| Suggestion::name(&name))
        .collect()
}

/// The home city, then the others by name.
fn cities(public: &Public) -> Vec<Suggestion> {
    let home = public.home_city();
    public
        .cities()
        .sorted_by_key(|city| (city.id != home, &city.name))
        .map(|city| Suggestion::name(&city.name))
        .collect()
}

/// Those that the character holds come first, with what is left of each.
fn spheres(public: &Public, dossier: Option<&Dossier>) -> Vec<Suggestion> {
    let mut held = Vec::new();
    let mut others = Vec::new();
    for sphere in public.spheres() {
        match dossier.and_then(|dossier| holding(dossier, sphere.id)) {
            Some(note) => held.push(Suggestion::noted(sphere.name.as_str(), &note)),
            None => others.push(Suggestion::name(&sphere.name)),
        }
    }
    held.extend(others);
    held
}

/// `level 4 · 6 of 8 left`, if the character holds anything there.
fn holding(dossier: &Dossier, sphere: SphereId) -> Option<String> {
    let place = Place {
        sphere,
        city: dossier.public.usual_city(sphere),
    };
    let level = dossier.level(place);
    let left = match dossier.public.system() {
        System::Allies => {
            let purses = dossier.purses(sphere);
            (!purses.is_empty()).then(|| allies::purses(&purses))?
        }
        System::Influence => {
            let budget = dossier.budget(place);
            (level > 0).then(|| format!("{} of {} left", budget.left, budget.actions))?
        }
    };
    Some(format!("level {level} · {left}"))
}

fn actions(
    wanted: Wanted,
    sphere: SphereId,
    public: &Public,
    dossier: Option<&Dossier>,
) -> Vec<Suggestion> {
    let system = public.system();
    let listed = |actions: Vec<&ListAction>| {
        let suggest = |action: &ListAction| priced(action.name.as_str(), action.level, system);
        actions.into_iter().map(suggest).collect()
    };
    let named = |allows: fn(Act) -> bool| {
        let allowed = public.acts(sphere).filter(|view| allows(view.act));
        allowed
            .map(|view| priced(&view.name.plain(), view.level, system))
            .collect()
    };
    match (wanted, dossier) {
        (Wanted::Attempt, Some(dossier)) => listed(dossier.attemptable(sphere)),
        (Wanted::Act, _) if system == System::Allies => named(|_| true),
        (Wanted::Blockable, _) => named(Act::can_be_blocked),
        (Wanted::Rolled, _) => named(Act::is_rolled),
        _ => listed(public.list(sphere)),
    }
}

fn priced(name: &str, level: u32, system: System) -> Suggestion {
    let price = match system {
        System::Allies => count(level, "use"),
        System::Influence => count(level, "action"),
    };
    Suggestion::noted(name, &format!("level {level} · {price}"))
}

/// One character's leads, contacts, orders or running effects, newest first.
fn numbered(wanted: Wanted, dossier: &Dossier) -> Vec<Suggestion> {
    match wanted {
        Wanted::Lead => leads(dossier),
        Wanted::Traceable => contacts(dossier, |contact| {
            !contact.attackable && !contact.is_too_new
        }),
        Wanted::Attackable => contacts(dossier, |contact| contact.attackable),
        Wanted::Followable => contacts(dossier, ContactView::is_followable),
        Wanted::Effect if dossier.public.system() == System::Allies => effects(dossier),
        Wanted::Effect => orders(dossier, |order| {
            matches!(order.state, OrderState::Sealed | OrderState::Granted)
        }),
        Wanted::Endeavor => orders(dossier, |order| matches!(order.aim, AimView::Act { .. })),
        Wanted::Order => orders(dossier, |order| order.state == OrderState::Sealed),
        _ => Vec::new(),
    }
}

fn leads(dossier: &Dossier) -> Vec<Suggestion> {
    let zone = dossier.public.zone();
    let leads = dossier.leads().map(|lead| {
        let words = format!("{}, {}", allies::lead(&lead), day(lead.clue.at.date(&zone)));
        Suggestion::number(lead.number, &words, &zone)
    });
    leads.collect()
}

fn contacts(dossier: &Dossier, keep: fn(&ContactView) -> bool) -> Vec<Suggestion> {
    let zone = dossier.public.zone();
    dossier
        .contacts()
        .filter(keep)
        .map(|contact| Suggestion::number(contact.number, &influence::contact(&contact), &zone))
        .collect()
}

/// An effect is known by its entry, which only a storyteller is given.
fn effects(dossier: &Dossier) -> Vec<Suggestion> {
    let zone = dossier.public.zone();
    dossier
        .running()
        .into_iter()
        .filter_map(|effect| Some((effect.entry?, effect.name)))
        .sorted_by_key(|(entry, _)| Reverse(*entry))
        .map(|(entry, name)| Suggestion::number(entry.0, &name.to_string(), &zone))
        .collect()
}

fn orders(dossier: &Dossier, keep: fn(&OrderView) -> bool) -> Vec<Suggestion> {
    let zone = dossier.public.zone();
    dossier
        .orders()
        .into_iter()
        .rev()
        .filter(keep)
        .map(|order| Suggestion::number(order.number, &influence::order(&order), &zone))
        .collect()
}
