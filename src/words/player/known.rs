//! What I know: what a character has learned of each rival, and the moves that follow from it.

use itertools::Itertools;

use super::home::page_of;
use super::{allies, influence, lists};
use crate::intent::{Draft, Own, Questioner, Tap};
use crate::rules::facts::Finding;
use crate::rules::model::{ActName, AimName, Name, System};
use crate::rules::views::{Discovery, Dossier, Knowledge, Learned, Rival};
use crate::words::message::{Choice, MENU, Message};
use crate::words::text::{count, dots, month, relative};

/// How many things are listed under each name, where everyone is shown.
const NEWEST: usize = 5;

/// Everyone in brief or, if one is named, that rival in full.
pub fn screen(
    dossier: &Dossier,
    knowledge: &Knowledge,
    only: Option<&Name>,
    page: usize,
) -> Message {
    let character = dossier.character();
    let turn_to = |page| {
        Own::Known {
            rival: only.cloned(),
            page,
        }
        .of(character)
    };
    let chosen = knowledge
        .rivals
        .iter()
        .find(|rival| Some(&rival.name) == only);
    let message = match chosen {
        Some(rival) => page_of(dossier, format!("What I know of {}", rival.name))
            .lines(
                rival
                    .learned
                    .iter()
                    .map(|learned| line(learned, Some(&rival.name))),
            )
            .paged(page, turn_to)
            .menu("Act on it…", moves_against(dossier, rival))
            .button("Everyone", Own::KNOWN.of(character)),
        None => everyone(dossier, knowledge, page),
    };
    message.button("Home", Own::HOME.of(character))
}

fn everyone(dossier: &Dossier, knowledge: &Knowledge, page: usize) -> Message {
    let mut message = page_of(dossier, "What I know");
    if knowledge == &Knowledge::default() {
        return message.line(match dossier.public.system() {
            System::Allies => {
                "Nothing yet. What you learn from a Watch, a Follow, a Trace, a Check or a Read \
                 Block is kept here, under each rival's name."
            }
            System::Influence => {
                "Nothing yet. A Watch or a Block brings you contacts, and those that you Trace \
                 are kept here by name."
            }
        });
    }

    let mut is_cut_short = false;
    for rival in &knowledge.rivals {
        let shown = rival.learned.iter().take(NEWEST);
        let mut lines = shown
            .map(|learned| line(learned, Some(&rival.name)))
            .collect_vec();
        if rival.learned.len() > NEWEST {
            lines.push(format!("…and {} more.", rival.learned.len() - NEWEST));
            is_cut_short = true;
        }
        message = message.section(&rival.name.to_string(), lines);
    }
    let unnamed = knowledge.unnamed.iter().map(|learned| line(learned, None));
    message = message.section("With no name to it", unnamed);

    let message = message.paged(page, |page| {
        Own::Known { rival: None, page }.of(dossier.character())
    });

    let moves = knowledge
        .rivals
        .iter()
        .flat_map(|rival| moves_against(dossier, rival));
    let traces = knowledge
        .unnamed
        .iter()
        .flat_map(|learned| pursuits(dossier, learned, None));
    let moves = moves.chain(traces).take(MENU + 1).collect_vec();
    if moves.len() <= MENU && !is_cut_short {
        return message.menu("Act on it…", moves);
    }
    let rivals = knowledge.rivals.iter().map(|rival| {
        let open = Own::Known {
            rival: Some(rival.name.clone()),
            page: 0,
        };
        Choice::new(
            rival.name.as_str(),
            "All that you know, and what you can do",
            open.of(dossier.character()),
        )
    });
    message.menu("Look closer at…", rivals)
}

fn line(learned: &Learned, rival: Option<&Name>) -> String {
    let what = match &learned.discovery {
        Discovery::Lead(lead) => return format!("- Lead {}", lists::lead(lead)),
        Discovery::Contact(contact) => format!(
            "Contact {}: {}",
            contact.number,
            influence::contact(contact)
        ),
        Discovery::Found {
            sphere,
            action,
            finding,
        } => found(sphere, action, finding, rival),
        Discovery::Followed {
            sphere,
            orders,
            month: when,
        } => {
            return format!(
                "- Following their {sphere} in {}, you saw {}",
                month(*when),
                influence::followed(orders)
            );
        }
        Discovery::Measured {
            sphere,
            is_higher,
            month: when,
        } => {
            return format!(
                "- Their {sphere} was {} in {}",
                influence::measured(*is_higher),
                month(*when)
            );
        }
        Discovery::Gift { sphere, uses } => {
            format!("Gave you {}", count(*uses, &format!("{sphere} use")))
        }
        Discovery::Attacked {
            sphere,
            won,
            month: when,
        } => {
            let result = if *won { "got through" } else { "failed" };
            let attack = format!("Your Attack on their {sphere} {result}");
            match when {
                Some(when) => return format!("- {attack} in {}", month(*when)),
                None => attack,
            }
        }
    };
    match learned.at {
        Some(at) => format!("- {what}, {}", relative(at)),
        None => format!("- {what}"),
    }
}

fn found(sphere: &Name, action: &ActName, finding: &Finding, rival: Option<&Name>) -> String {
    match (finding, action) {
        (Finding::Level(level), _) => format!("Held **{sphere} {level}** {}", dots(*level)),
        (Finding::Holders { level, names }, _) if !names.is_empty() => {
            format!("Held **{sphere} {level}** {}", dots(*level))
        }
        (Finding::Strength(0), ActName::Probe(_, read)) => {
            format!("No Block on “{read}” in {sphere}")
        }
        (Finding::Strength(strength), ActName::Probe(_, read)) => {
            format!("A Block of strength **{strength}** on “{read}” in {sphere}")
        }
        _ => {
            let target = rival.cloned().map(AimName::Character);
            allies::finding(finding, sphere, target.as_ref())
                .trim_end_matches('.')
                .into()
        }
    }
}

/// Only the moves that could be made now.
fn moves_against(dossier: &Dossier, rival: &Rival) -> Vec<Choice> {
    let name = rival.name.as_str();
    let mut choices = Vec::new();
    if let Some(target) = rival.target {
        for sphere in rival
            .learned
            .iter()
            .filter_map(|learned| learned.sphere)
            .unique()
        {
            let within = dossier.public.sphere_name(sphere);
            for (tap, verb) in [
                (Tap::Attack, "Attack"),
                (Tap::Follow, "Follow"),
                (Tap::CheckHold, "Check Hold of"),
            ] {
                let draft = Draft {
                    sphere: Some(sphere),
                    target: Some(target),
                    ..Draft::of(tap)
                };
                choices.extend(offer(
                    dossier,
                    format!("{verb} {name} in {}", within.as_str()),
                    draft,
                ));
            }
        }
    }
    for learned in &rival.learned {
        if matches!(learned.discovery, Discovery::Contact(_)) {
            choices.extend(pursuits(dossier, learned, Some(name)));
        }
    }
    choices
}

/// The moves that a lead or a contact allows.
fn pursuits(dossier: &Dossier, learned: &Learned, name: Option<&str>) -> Vec<Choice> {
    match &learned.discovery {
        Discovery::Lead(lead) => {
            let trace = Draft::pursuing(Tap::Trace, lead.number);
            Vec::from_iter(offer(dossier, format!("Trace lead {}", lead.number), trace))
        }
        Discovery::Contact(contact) => {
            let whose = name.map_or(String::new(), |name| format!("{name}, "));
            let each = influence::pursuits(contact)
                .into_iter()
                .filter_map(|(word, tap)| {
                    let label = format!("{word} {whose}contact {}", contact.number);
                    offer(dossier, label, Draft::pursuing(tap, contact.number))
                });
            each.collect()
        }
        _ => Vec::new(),
    }
}

fn offer(dossier: &Dossier, label: String, draft: Draft) -> Option<Choice> {
    let is_possible = Questioner::new(dossier, &draft).is_possible();
    is_possible.then(|| Choice::new(label, "", draft.open(dossier.character())))
}
