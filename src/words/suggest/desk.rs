//! Suggestions for the storytellers' own options, which may read the whole game.

use strum::IntoEnumIterator;

use super::{Suggestion, Typing, Wanted, best};
use crate::roster::Vocabulary;
use crate::rules::facts::Entry;
use crate::rules::model::{Game, Kind, Name};
use crate::rules::rulebook::HouseRule;
use crate::words::desk::account::title;
use crate::words::house;

/// `None` for an option that players have too, which `player::suggest` answers for everyone.
pub fn suggest(typing: &Typing, game: &Game, continents: &[Name]) -> Option<Vec<Suggestion>> {
    let all = match typing.wanted {
        Wanted::Continent => continents.iter().map(Suggestion::name).collect(),
        Wanted::Kind => Kind::iter()
            .map(|kind| Suggestion::text(kind.to_string()))
            .collect(),
        Wanted::Field => fields(game),
        Wanted::HouseRule => house_rules(game),
        Wanted::Skills => skills(&typing.text, game),
        Wanted::HouseValue => {
            let rule = typing
                .options
                .get("name")
                .and_then(|typed| HouseRule::named(typed).find(|rule| rule.applies(game.system())));
            rule.map_or_else(Vec::new, |rule| house_values(rule, game))
        }
        Wanted::OpenAttack => open_attacks(game),
        _ => return None,
    };
    Some(best(&typing.text, all))
}

fn fields(game: &Game) -> Vec<Suggestion> {
    let vocabulary = Vocabulary::of(game);
    let numbers = vocabulary.fields().into_iter();
    numbers
        .map(|field| Suggestion::text(vocabulary.heading(field)))
        .chain(["Name", "Player", "Standing", "Notes"].map(Suggestion::text))
        .collect()
}

/// The Skills on the sheet. After a comma, each follows the one that was typed first.
fn skills(typed: &str, game: &Game) -> Vec<Suggestion> {
    let first = typed
        .split_once(',')
        .map(|(first, _)| format!("{}, ", first.trim()));
    let first = first.unwrap_or_default();
    let skills = game.traits().into_iter().filter(|name| name.is_skill());
    skills
        .map(|skill| Suggestion::text(format!("{first}{skill}")))
        .collect()
}

fn house_rules(game: &Game) -> Vec<Suggestion> {
    let rules = HouseRule::of(game.system()).map(|rule| {
        let note = format!(
            "now {} · {}",
            game.rulebook().value(rule),
            house::meaning(rule)
        );
        Suggestion::noted(rule.to_string(), &note)
    });
    rules.collect()
}

/// The present value is among them, so that a long list can be picked and then edited.
fn house_values(rule: HouseRule, game: &Game) -> Vec<Suggestion> {
    let mut values = house::examples(rule);
    let present = game.rulebook().value(rule);
    if !values.contains(&present) {
        values.insert(0, present);
    }
    values.into_iter().map(Suggestion::text).collect()
}

fn open_attacks(game: &Game) -> Vec<Suggestion> {
    let names = game.names();
    let zone = game.zone();
    let attacks = game.attacks.all().rev().map(|attack| {
        let attacker = names.character(attack.deed.actor);
        let target = names.character(attack.target());
        let sphere = names.sphere(attack.deed.sphere);
        Suggestion::number(
            attack.entry.0,
            &format!("{attacker} on {target}'s {sphere}"),
            &zone,
        )
    });
    attacks.collect()
}

/// The entries that can be undone or, for `Wanted::Deed`, that were a character's move.
/// `name_people` fills in the people whom a title marks.
pub fn entries(
    typing: &Typing,
    game: &Game,
    entries: &[Entry],
    name_people: impl Fn(&str) -> String,
) -> Vec<Suggestion> {
    let is_wanted = |entry: &&Entry| match typing.wanted {
        Wanted::Deed => entry.kind.is_move(),
        _ => entry.number.0 > 1 && !matches!(entry.kind, Kind::Redo | Kind::Erasure),
    };
    let zone = game.zone();
    let standing = entries.iter().filter(|entry| entry.undone_by.is_none());
    let all = standing.filter(is_wanted).map(|entry| {
        Suggestion::number(entry.number.0, &name_people(&title(&entry.headline)), &zone)
    });
    best(&typing.text, all)
}
