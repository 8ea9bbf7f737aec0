//! Suggestions as an option is typed. A player's come from the same lookups that would accept them, and no wider.

use std::collections::HashMap;

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::help::{Page, rulebook};
use super::message::MENU;
use super::player::{allies, influence};
use super::text::{count, plain};
use crate::rules::command::{Caller, Who};
use crate::rules::desk::setup::{CONTINENTS, zones};
use crate::rules::facts::{Entry, Kind};
use crate::rules::model::{
    Act, CharacterId, Game, Name, OrderAim, OrderState, SphereId, System, Time, fold,
};
use crate::rules::rulebook::HouseRule;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Wanted {
    Sphere,
    /// What the character may attempt.
    Attempt,
    Listed,
    /// A9's names.
    Act,
    Blockable,
    Rolled,
    /// A character to act as.
    Own,
    Target,
    /// Someone other than the actor.
    Other,
    City,
    Lead,
    Traceable,
    Attackable,
    Order,
    Topic,
    Command,
    Zone,
    Continent,
    Field,
    HouseRule,
    HouseValue,
    Kind,
    Entry,
    Deed,
    Effect,
    OpenAttack,
    Endeavor,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Suggestion {
    pub label: String,
    pub value: Value,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    Text(String),
    Number(u32),
}

/// What is being typed, and the options already filled in.
pub struct Typing {
    pub wanted: Wanted,
    pub text: String,
    pub options: HashMap<String, String>,
}

impl Typing {
    pub fn who(&self) -> Who {
        self.options.get("character").cloned().into()
    }

    fn sphere(&self, game: &Game) -> Option<SphereId> {
        ["type", "category", "sphere"]
            .iter()
            .find_map(|option| game.find_sphere(self.options.get(*option)?).ok())
    }
}

fn text(value: impl Into<String>, note: &str) -> Suggestion {
    let value = value.into();
    Suggestion {
        label: if note.is_empty() {
            value.clone()
        } else {
            format!("{value} · {note}")
        },
        value: Value::Text(value),
    }
}

fn name(name: &Name) -> Suggestion {
    text(name.as_str(), "")
}

fn number(game: &Game, number: u32, markdown: &str) -> Suggestion {
    Suggestion {
        label: format!("{number}: {}", plain(markdown, &game.zone())),
        value: Value::Number(number),
    }
}

/// The best 25: the very thing typed, then what starts with it, then what has a word that does, then the rest.
fn best(typed: &str, all: impl IntoIterator<Item = Suggestion>) -> Vec<Suggestion> {
    let typed = fold(typed);
    if typed.is_empty() {
        return all.into_iter().take(MENU).collect();
    }
    let rank = |it: &Suggestion| {
        let (subject, numbered) = match &it.value {
            Value::Text(value) => (fold(value), false),
            Value::Number(number) if number.to_string() == typed => return Some(0),
            Value::Number(_) => (fold(&it.label), true),
        };
        match subject.find(&typed) {
            _ if subject == typed => Some(0),
            // Numbered things stay newest first.
            Some(_) if numbered => Some(4),
            Some(0) => Some(1),
            Some(at) => Some(if subject[..at].ends_with([' ', '(', '/']) {
                2
            } else {
                3
            }),
            None => typed
                .split(' ')
                .all(|word| subject.contains(word))
                .then_some(4),
        }
    };
    all.into_iter()
        .filter_map(|it| Some((rank(&it)?, it)))
        .sorted_by_key(|(rank, _)| *rank)
        .take(MENU)
        .map(|(_, it)| it)
        .collect()
}

pub fn entries(game: &Game, typing: &Typing, entries: &[Entry]) -> Vec<Suggestion> {
    let undoable = |it: &Entry| it.number.0 > 1 && !matches!(it.kind, Kind::Redo | Kind::Erasure);

    let wanted = entries.iter().filter(|it| {
        it.undone_by.is_none()
            && if typing.wanted == Wanted::Entry {
                undoable(it)
            } else {
                it.kind.is_move()
            }
    });
    best(
        &typing.text,
        wanted.map(|it| number(game, it.number.0, &it.title)),
    )
}

pub fn suggest(
    game: &Game,
    caller: Caller,
    typing: &Typing,
    manual: &[Page],
    now: Time,
) -> Vec<Suggestion> {
    let all: Vec<Suggestion> = match typing.wanted {
        Wanted::Zone => zones()
            .iter()
            .map(name)
            .sorted_by_key(|it| !it.label.starts_with("America/"))
            .collect(),
        Wanted::Command => manual
            .iter()
            .filter(|it| it.applies(game))
            .map(|it| text(&it.name, ""))
            .collect(),
        _ if !game.is_set_up() => Vec::new(),
        Wanted::Own if caller.storyteller => {
            return characters(typing, game.characters.all().map(|it| &it.name));
        }
        Wanted::Own => return characters(typing, game.played_by(caller.person).map(|it| &it.name)),
        Wanted::Target | Wanted::Other => {
            let actor = game
                .whose(caller, &typing.who())
                .ok()
                .filter(|_| typing.wanted == Wanted::Other);
            return characters(
                typing,
                game.targets(caller)
                    .filter(|it| Some(it.id) != actor)
                    .map(|it| &it.name),
            );
        }
        Wanted::Sphere => spheres(game, game.whose(caller, &typing.who()).ok()),
        Wanted::Attempt | Wanted::Listed | Wanted::Act | Wanted::Blockable | Wanted::Rolled => {
            actions(game, typing, game.whose(caller, &typing.who()).ok())
        }
        Wanted::City => crate::roster::Vocabulary::of(game)
            .cities
            .iter()
            .map(|(_, city)| name(city))
            .collect(),
        Wanted::Topic => rulebook::index(game)
            .iter()
            .map(|(word, _)| name(word))
            .collect(),
        Wanted::Continent => CONTINENTS.map(|it| text(it, "")).into(),
        Wanted::Kind => Kind::iter().map(|it| text(it.to_string(), "")).collect(),
        Wanted::Field => {
            let words = crate::roster::Vocabulary::of(game);
            let headings = words.fields().into_iter().map(|field| words.heading(field));
            headings
                .chain(["Name", "Player", "Standing"].map(String::from))
                .map(|it| text(it, ""))
                .collect()
        }
        Wanted::HouseRule => HouseRule::of(game.system())
            .map(|it| {
                text(
                    it.to_string(),
                    &format!("now {}", game.house_rules().value(it)),
                )
            })
            .collect(),
        Wanted::HouseValue => {
            let rule = typing
                .options
                .get("name")
                .and_then(|typed| HouseRule::named(typed));
            rule.into_iter()
                .flat_map(HouseRule::values)
                .map(|it| text(it, ""))
                .collect()
        }
        Wanted::OpenAttack => {
            let open = game.attacks.all().rev().filter(|_| caller.storyteller);
            open.map(|it| {
                number(
                    game,
                    it.entry.0,
                    &format!(
                        "{} on {}'s {}",
                        game.name(it.deed.actor),
                        game.name(it.target()),
                        game.sphere_name(it.deed.sphere)
                    ),
                )
            })
            .collect()
        }
        _ => game
            .whose(caller, &typing.who())
            .map(|character| numbered(game, typing.wanted, character, now))
            .unwrap_or_default(),
    };
    best(&typing.text, all)
}

/// There can be thousands, so only those that match are put in order and into words.
fn characters<'a>(typing: &Typing, names: impl Iterator<Item = &'a Name>) -> Vec<Suggestion> {
    let typed = fold(&typing.text);
    let matching = names.filter(|it| typed.split(' ').all(|word| it.folded().contains(word)));
    best(
        &typed,
        matching
            .k_smallest_by_key(MENU, |it| (!it.folded().starts_with(&typed), *it))
            .map(name),
    )
}

fn spheres(game: &Game, character: Option<CharacterId>) -> Vec<Suggestion> {
    let left = |sphere: SphereId| {
        let (character, place) = (character?, game.home(sphere));
        match game.system() {
            System::Allies => Some(game.purses(character, sphere))
                .filter(|it| !it.is_empty())
                .map(|it| allies::purses(&it)),
            System::Influence => Some(game.budget(character, place))
                .filter(|it| it.level > 0)
                .map(|it| format!("{} of {} left", it.left, it.actions())),
        }
        .map(|left| format!("level {} · {left}", game.level(character, place)))
    };
    let noted = game
        .spheres_in_play()
        .into_iter()
        .map(|it| (it, left(it.id)))
        .sorted_by_key(|(_, left)| left.is_none());
    noted
        .map(|(sphere, left)| text(sphere.name.as_str(), &left.unwrap_or_default()))
        .collect()
}

fn actions(game: &Game, typing: &Typing, character: Option<CharacterId>) -> Vec<Suggestion> {
    let Some(sphere) = typing.sphere(game) else {
        return Vec::new();
    };
    let is_allies = game.system() == System::Allies;
    let priced = |name: &Name, level: u32| {
        text(
            name.as_str(),
            &format!(
                "level {level} · {}",
                count(level, if is_allies { "use" } else { "action" })
            ),
        )
    };
    let allows: fn(Act) -> bool = match (typing.wanted, character) {
        (Wanted::Attempt, Some(character)) => {
            return game
                .attemptable(character, sphere)
                .iter()
                .map(|it| priced(&it.name, it.level))
                .collect();
        }
        (Wanted::Act, _) if is_allies => |_| true,
        (Wanted::Blockable, _) => Act::can_be_blocked,
        (Wanted::Rolled, _) => Act::is_rolled,
        _ => {
            return game
                .list(sphere)
                .iter()
                .map(|it| priced(&it.name, it.level))
                .collect();
        }
    };
    game.acts(sphere)
        .into_iter()
        .filter(|act| allows(*act))
        .map(|act| priced(&game.act_name(act), game.act_level(act)))
        .collect()
}

/// One character's leads, contacts, orders or running effects, newest first.
fn numbered(game: &Game, wanted: Wanted, character: CharacterId, now: Time) -> Vec<Suggestion> {
    let orders = |keep: fn(&OrderAim, OrderState) -> bool| {
        let kept = game
            .orders_of(character)
            .rev()
            .filter(|it| keep(&it.aim, it.state));
        kept.map(|it| number(game, it.number, &influence::order(&game.order_view(it))))
            .collect()
    };
    match wanted {
        Wanted::Lead => {
            let day = |at: Time| super::text::day(at.date(&game.zone()));
            game.leads
                .of(character)
                .rev()
                .map(|it| {
                    number(
                        game,
                        it.number,
                        &format!("{}, {}", allies::clue(&it.clue), day(it.clue.at)),
                    )
                })
                .collect()
        }
        Wanted::Traceable | Wanted::Attackable => {
            let contacts = game
                .contacts
                .of(character)
                .rev()
                .filter(|it| it.can_be_attacked() == (wanted == Wanted::Attackable));
            contacts
                .map(|it| number(game, it.number, &influence::contact(&game.contact_view(it))))
                .collect()
        }
        Wanted::Effect if game.system() == System::Allies => {
            let running = game
                .placements
                .all()
                .filter(|it| it.owner == character && it.ends > game.game_time(now));
            running
                .sorted_by_key(|it| it.deed)
                .rev()
                .map(|it| {
                    number(
                        game,
                        it.deed.0,
                        &game.effect_name(it.sphere, it.effect).to_string(),
                    )
                })
                .collect()
        }
        Wanted::Effect => {
            orders(|_, state| matches!(state, OrderState::Sealed | OrderState::Granted))
        }
        Wanted::Endeavor => orders(|aim, _| matches!(aim, OrderAim::Act { .. })),
        Wanted::Order => orders(|_, state| state == OrderState::Sealed),
        _ => Vec::new(),
    }
}
