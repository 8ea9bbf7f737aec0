//! A question about a draft, with its answers as a menu.

use itertools::Itertools;

use super::{menus, moves};
use crate::intent::{Ask, Draft, Pick, Questioner, Tap};
use crate::rules::facts::Refused;
use crate::rules::model::{OrderKind, Place, Quarry, Source, System};
use crate::rules::rulebook::Book;
use crate::rules::views::{Dossier, Quote};
use crate::words::message::{Choice, Message};
use crate::words::player::{allies, home, influence};
use crate::words::refusal;
use crate::words::text::{count, dots, plain};

pub(super) fn question(
    mut message: Message,
    dossier: &Dossier,
    questioner: &Questioner,
    ask: Ask,
) -> Refused<Message> {
    let draft = questioner.draft();
    let answers = questioner.answers(ask).collect_vec();
    let prompt = if answers.is_empty() {
        if let Err(why) = questioner.explain_no_answers(ask) {
            // A sphere with nothing left is still worth opening, to see what it holds.
            if ask != Ask::Move {
                return Err(why);
            }
            message = message.line(refusal::words(&why, dossier.public.rulebook()));
        }
        "There is nothing that you can do here for now."
    } else {
        prompt(
            ask,
            draft.tap,
            dossier.public.system(),
            dossier.public.book(),
        )
    };
    if let (Ask::Move, Some(place)) = (ask, draft.place()) {
        message = message.line(means(dossier, place));
    }

    let groups = menus::groups(answers);
    let shown = draft.group.min(groups.len().saturating_sub(1));
    for (group, picks) in groups
        .iter()
        .enumerate()
        .filter(|(group, _)| *group != shown)
    {
        let other = Draft {
            group,
            ..draft.clone()
        };
        message = message.button(menus::group_label(picks), other.open(dossier.character()));
    }
    let picks = groups.get(shown).into_iter().flatten().copied();
    Ok(message
        .lines(subject(dossier, draft))
        .lines(chosen(dossier, draft))
        .paragraph([prompt])
        .menu(
            "Choose…",
            picks.filter_map(|pick| choice(dossier, draft, pick)),
        ))
}

fn prompt(ask: Ask, tap: Option<Tap>, system: System, book: Book) -> &'static str {
    let is_dark_epics = book == Book::DarkEpics;
    match (ask, system) {
        (Ask::Place, System::Allies) => "Which Type?",
        (Ask::Place, System::Influence) => "Which Influence?",
        (Ask::Move, _) => "What will you do?",
        (Ask::Action, System::Allies) => "Which action?",
        (Ask::Action, System::Influence) if is_dark_epics && tap == Some(Tap::Watch) => {
            "Which kind of order, or which endeavor?"
        }
        (Ask::Action, System::Influence) => "Which endeavor?",
        (Ask::Target, _) => "Who?",
        (Ask::Category, _) => "To which category?",
        (Ask::Level, _) => "Which level?",
        (Ask::Number, System::Allies) => "Which lead?",
        (Ask::Number, System::Influence) => "Which contact?",
        (Ask::Amount, System::Allies) => "How many uses?",
        (Ask::Amount, System::Influence) => match tap {
            Some(Tap::Grow | Tap::Combine | Tap::Assist) => "How many actions?",
            _ => "How strong?",
        },
        (Ask::Extra, System::Allies) => {
            "Spend extra uses in case Growth is Blocked? They get you past a Block of that size, \
             and are spent even if there is none."
        }
        (Ask::Extra, System::Influence) => "How much Boost? It gets you past a Block of that size.",
        (Ask::Stealth, _) if is_dark_epics => {
            "How much Stealth? It hides this from a Watch or a Follow of that size, and stops a Trace of that size."
        }
        (Ask::Stealth, _) => "How much Conceal? It hides this from a Watch of that size.",
        (Ask::Aid, _) => "How much of the price should aid pay?",
        (Ask::Source, _) => "Which of your Allies pay?",
        (Ask::Venue, _) => "In which city?",
    }
}

/// What the character has to act with in a place.
fn means(dossier: &Dossier, place: Place) -> String {
    match dossier.public.system() {
        System::Allies => format!(
            "{}\n{}",
            home::holding(&dossier.allies(place.sphere)),
            allies::returning(dossier.public.period().returns())
        ),
        System::Influence => influence::budget(&dossier.budget(place)),
    }
}

/// The contact that an Influence order is aimed at, or what its Grow is for.
fn subject(dossier: &Dossier, draft: &Draft) -> Option<String> {
    if dossier.public.system() != System::Influence {
        return None;
    }
    if draft.tap == Some(Tap::Grow) {
        let budget = dossier.budget(draft.place()?);
        return Some(format!(
            "Level {} takes {}, and you have banked {}.",
            budget.level + 1,
            budget.next_costs?,
            budget.banked
        ));
    }
    Some(influence::contact_line(&dossier.contact(draft.number?)?))
}

/// The action and the target that are already picked.
fn chosen(dossier: &Dossier, draft: &Draft) -> Vec<String> {
    let mut lines = Vec::new();
    if let Some(action) = draft.action.and_then(|act| dossier.act(act)) {
        lines.push(format!("**{}**", action.name));
    }
    lines.extend(
        draft
            .kind
            .map(|kind| format!("**{}**", influence::quarry(&Quarry::Kind(kind)))),
    );
    if let Some(target) = draft.target.and_then(|id| dossier.public.target_name(id)) {
        lines.push(format!("**{target}**"));
    }
    if let Some(category) = draft.category {
        lines.push(format!("**{}**", dossier.public.sphere_name(category)));
    }
    lines
}

/// An answer as a menu entry. `None` if it names something that the character does not know of.
pub(super) fn choice(dossier: &Dossier, draft: &Draft, pick: Pick) -> Option<Choice> {
    let intent = draft.with(pick).open(dossier.character());
    let note = note(dossier, draft, pick).unwrap_or_default();
    Some(Choice::new(label(dossier, pick)?, note, intent))
}

fn label(dossier: &Dossier, pick: Pick) -> Option<String> {
    let public = dossier.public;
    Some(match pick {
        Pick::Place(place) => public.place_name(place).into(),
        Pick::Move(tap) => moves::label(tap, public.system()).into(),
        Pick::Action(act) => dossier.act(act)?.name.plain(),
        Pick::Kind(kind) => influence::quarry(&Quarry::Kind(kind)),
        Pick::Target(target) => public.target_name(target)?.into(),
        Pick::Category(category) => public.sphere_name(category).into(),
        Pick::Level(level) => format!("Level {level}"),
        Pick::Lead(number) => format!("Lead {number}"),
        Pick::Contact(number) => format!("Contact {number}"),
        Pick::Uses(uses) | Pick::Padding(uses) => count(uses.get(), "use"),
        Pick::Actions(actions)
        | Pick::Boost(actions)
        | Pick::Stealth(actions)
        | Pick::Aid(actions) => count(actions.get(), "action"),
        Pick::Source(Source::Combine) => "All together".into(),
        Pick::Source(source) => source.to_string(),
        Pick::Venue(city) => public.city(city).ok()?.name.clone().into(),
    })
}

/// The small print under a menu entry.
fn note(dossier: &Dossier, draft: &Draft, pick: Pick) -> Option<String> {
    let public = dossier.public;
    Some(match pick {
        Pick::Place(place) if dossier.means(place).holds => what_is_left(dossier, place),
        Pick::Move(tap) => moves::blurb(tap, public.system(), public.rulebook()),
        Pick::Action(act) => {
            let level = dossier.act(act)?.level;
            let price = match (draft.tap, public.system()) {
                (Some(Tap::Use), System::Allies) => {
                    format!("Level {level} · {}", count(level, "use"))
                }
                (Some(Tap::Use), System::Influence) => {
                    format!("Level {level} · {}", count(level, "action"))
                }
                _ => format!("Level {level}"),
            };
            match public.description(act) {
                Some(description) => format!("{price} · {description}"),
                None => price,
            }
        }
        Pick::Kind(OrderKind::Follow) => "Anyone who Follows this Influence".into(),
        Pick::Kind(kind) => format!("Anyone else's {kind} in this category and city"),
        Pick::Target(target) if target == dossier.character() => "Yourself".into(),
        Pick::Level(level) => format!("−{level} dice"),
        Pick::Lead(number) => plain(&allies::clue(&dossier.lead(number)?.clue), &public.zone()),
        Pick::Contact(number) => plain(
            &influence::contact(&dossier.contact(number)?),
            &public.zone(),
        ),
        Pick::Actions(points) if !matches!(draft.tap?, Tap::Grow | Tap::Combine | Tap::Assist) => {
            let filing = draft
                .with(Pick::Actions(points))
                .trial(public.system())
                .ok()?;
            let Quote::Order { price, .. } = dossier.quote(&filing).ok()? else {
                return None;
            };
            format!("Costs {}", count(price, "action"))
        }
        Pick::Venue(city) => format!("{} for each action", public.reach(draft.city?, city).rate),
        _ => return None,
    })
}

fn what_is_left(dossier: &Dossier, place: Place) -> String {
    let means = dossier.means(place);
    let left = match dossier.public.system() {
        System::Allies => allies::purses(&dossier.purses(place.sphere)),
        System::Influence => format!("{} left", count(dossier.budget(place).left, "action")),
    };
    format!("{} · {left}", dots(means.level))
}
