//! Properties of the close, over seeded random months.

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::filing::{Filing, MOST_ACTIONS, OrderVerb};
use crate::rules;
use crate::rules::Blanks;
use crate::rules::breach::Breach;
use crate::rules::command::{Caller, Command, Play, Who};
use crate::rules::desk::Task;
use crate::rules::desk::setup::Setup;
use crate::rules::model::{Game, Row, System, Time};

const NOW: Time = Time(1_803_902_400);
const STORYTELLER: Caller = Caller {
    person: None,
    storyteller: true,
    manager: true,
};
const CAST: [&str; 8] = ["Ada", "Bram", "Cleo", "Dov", "Eve", "Finn", "Gus", "Hana"];
const CITIES: [Option<&str>; 4] = [None, None, None, Some("Chicago")];

fn attempt(game: &Game, command: &Command) -> Option<Game> {
    rules::rule(game, STORYTELLER, command, NOW, &mut Blanks)
        .ok()
        .map(|ruling| ruling.game)
}

fn set(game: &Game, character: &str, field: &str, value: u32) -> Game {
    let task = Task::Set {
        character: character.into(),
        field: field.into(),
        value: value.to_string(),
    };
    attempt(game, &task.into()).unwrap()
}

/// One crowded category, with high levels and full banks, so that seats and Trait totals come into play.
fn city(chance: &mut StdRng) -> Game {
    let setup = Setup {
        system: System::Influence,
        role: 1,
        log: 2,
        zone: None,
        city: None,
    };
    let mut game = attempt(&Game::default(), &Command::Setup(setup)).unwrap();
    game = attempt(
        &game,
        &Task::City {
            name: "Chicago".into(),
            continent: "North America".into(),
        }
        .into(),
    )
    .unwrap();
    for name in CAST {
        game = attempt(
            &game,
            &Task::Add {
                name: name.into(),
                player: None,
            }
            .into(),
        )
        .unwrap();
        let (level, away) = (chance.random_range(4..=9), chance.random_range(0..=5));
        game = set(&game, name, "Influence (Health)", level);
        game = set(&game, name, "Influence (Health, Chicago)", away);
        game = set(
            &game,
            name,
            "Growth (Health)",
            level * level - chance.random_range(0..3),
        );
        game = set(
            &game,
            name,
            "Social",
            level + away + chance.random_range(0..3),
        );
    }
    for (character, other) in CAST.into_iter().zip(CAST.into_iter().rev()) {
        let (character, other) = (character.into(), other.into());
        let grudge = Task::Contact {
            character,
            other,
            sphere: "Health".into(),
            city: None,
            attack: true,
        };
        game = attempt(&game, &grudge.into()).unwrap();
    }
    game
}

fn order(chance: &mut StdRng) -> Command {
    let endeavor = "Acquire a body".to_owned();
    let (someone, contact) = (
        CAST.choose(chance).unwrap().to_string(),
        chance.random_range(1..5),
    );
    let (boost, conceal) = (chance.random_range(0..4), chance.random_range(0..3));
    let verb = match chance.random_range(0..12) {
        0 | 1 => OrderVerb::Act {
            endeavor,
            details: "Quietly".into(),
            boost,
            conceal,
        },
        2 => OrderVerb::Block { endeavor },
        3 => OrderVerb::Watch { endeavor },
        4 => OrderVerb::Guard {
            target: Some(someone),
        },
        5 | 6 => OrderVerb::Trace { contact },
        7 | 8 => OrderVerb::Attack { contact },
        9 => OrderVerb::Conceal,
        10 => OrderVerb::Combine { to: someone },
        _ => OrderVerb::Grow,
    };
    let actions = if matches!(verb, OrderVerb::Attack { .. }) {
        chance.random_range(4..12)
    } else {
        chance.random_range(1..5)
    };
    let mut somewhere = || CITIES.choose(chance).unwrap().map(String::from);
    let (city, venue) = (somewhere(), somewhere());
    let venue = venue.filter(|_| {
        matches!(
            verb,
            OrderVerb::Act { .. } | OrderVerb::Block { .. } | OrderVerb::Watch { .. }
        )
    });
    let filing = Filing {
        sphere: "Health".into(),
        verb,
        actions,
        aid: chance.random_range(0..8) / 6,
        city,
        venue,
    };
    Command::Play {
        who: Who::Named(CAST.choose(chance).unwrap().to_string()),
        play: Play::Order(filing),
    }
}

/// Plays some months, and shows `check` each one: as it opened, its accepted orders, as it locked, and as it closed.
fn months(check: impl Fn(&Game, Vec<Command>, &Game, &Game, &mut StdRng)) {
    let (mut risen, mut fallen) = (0, 0);
    for seed in 0..8 {
        let mut chance = StdRng::seed_from_u64(seed);
        let mut opened = city(&mut chance);
        for _ in 0..4 {
            let (mut locked, mut accepted) = (opened.clone(), Vec::new());
            for command in (0..70).map(|_| order(&mut chance)).collect::<Vec<_>>() {
                if let Some(next) = attempt(&locked, &command) {
                    locked = next;
                    accepted.push(command);
                }
            }
            let closed = attempt(&locked, &Task::Close.into()).unwrap();
            check(&opened, accepted, &locked, &closed, &mut chance);
            for character in closed.characters.all().map(|character| character.id) {
                risen +=
                    usize::from(closed.total_levels(character) > locked.total_levels(character));
                fallen +=
                    usize::from(closed.total_levels(character) < locked.total_levels(character));
            }
            opened = closed;
        }
    }
    assert!(
        risen > 10 && fallen > 5,
        "the months were too quiet to show anything: {risen} rose, {fallen} fell"
    );
}

#[test]
fn the_order_of_filing_changes_nothing() {
    months(|opened, mut orders, _, closed, chance| {
        orders.shuffle(chance);
        // An order that spends aid has to wait for the gift.
        let mut shuffled = opened.clone();
        for _ in 0..2 {
            orders.retain(|order| {
                attempt(&shuffled, order)
                    .map(|next| shuffled = next)
                    .is_none()
            });
        }
        assert_eq!(orders, []);
        let outcome = |game: &Game| {
            let waiting = game
                .queue()
                .map(|request| format!("{:?} {:?}", request.character, request.matter));
            let rows = game
                .rows()
                .into_iter()
                .filter(|row| matches!(row, Row::Holding(_) | Row::Contact(_)));
            (
                rows.collect::<Vec<_>>(),
                itertools::sorted(waiting).collect::<Vec<_>>(),
            )
        };
        assert_eq!(
            outcome(&attempt(&shuffled, &Task::Close.into()).unwrap()),
            outcome(closed)
        );
    });
}

#[test]
fn no_order_overspends() {
    months(|_, _, game, _, _| {
        for character in game.characters.all().map(|character| character.id) {
            for place in game.influences(character) {
                let orders = || {
                    game.orders_of(character)
                        .filter(|order| order.place() == place)
                };
                assert!(
                    orders().map(|order| order.price - order.aid).sum::<u32>()
                        <= 2 * game.level(character, place)
                );
                assert!(
                    orders().map(|order| order.aid).sum::<u32>()
                        <= game.aid_given(character, place)
                );
                assert!(orders().all(|order| order.price + order.aid <= MOST_ACTIONS));
            }
        }
    });
}

#[test]
fn no_close_lifts_anyone_into_a_full_level_or_past_their_traits() {
    months(|_, _, before, after, _| {
        for breach in after.breaches() {
            match breach {
                Breach::Overfilled {
                    place,
                    level,
                    holders,
                    ..
                } => {
                    assert!(
                        holders
                            .iter()
                            .all(|holder| before.level(*holder, place) >= level),
                        "{place:?} {level}"
                    );
                }
                other => panic!("{other:?}"),
            }
        }
    });
}
