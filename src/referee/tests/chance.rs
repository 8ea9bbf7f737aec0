//! Random commands of every kind, for either system. Many are refused, which is part of what is tested.

use rand::RngExt;
use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, IteratorRandom};
use strum::IntoEnumIterator;

use crate::rules::allies::uses::Source;
use crate::rules::command::{Command, Play, Who};
use crate::rules::desk::Task;
use crate::rules::desk::overrides::{Placed, Placing};
use crate::rules::desk::queue::Answer;
use crate::rules::facts::Outcome;
use crate::rules::model::{EntryId, Game, Standing, System};
use crate::rules::rulebook::HouseRule;
use crate::words::player::tap::{Draft, Tap};

pub const CAST: [&str; 5] = ["Ada", "Bram", "Cleo", "Dov", "Eve"];
pub const SPHERES: [&str; 2] = ["Media", "Street"];

fn pick(chance: &mut StdRng, among: &[&str]) -> String {
    among.choose(chance).unwrap().to_string()
}

fn action(chance: &mut StdRng, game: &Game, sphere: &str) -> String {
    let listed = game.list(game.find_sphere(sphere).unwrap());
    let listed = listed[chance.random_range(0..3)].name.as_str();
    pick(
        chance,
        &[
            listed,
            listed,
            listed,
            listed,
            "Growth",
            "Attack",
            "Trace: Attack",
        ],
    )
}

pub fn draft(chance: &mut StdRng, game: &Game) -> Draft {
    use Tap::*;
    let (sphere, is_allies) = (pick(chance, &SPHERES), game.system() == System::Allies);
    let common = [
        Use, Use, Use, OffList, Block, Attack, Attack, Defend, Grow, Buy, Combine, Watch, Watch,
        Trace, Trace,
    ];
    let own: &[Tap] = if is_allies {
        &[Brace, CheckHold, CheckType, Follow, ReadBlock]
    } else {
        &[Conceal, Assist]
    };
    let tap = *common.iter().chain(own).choose(chance).unwrap();
    Draft {
        action: Some(action(chance, game, &sphere)),
        sphere: Some(sphere),
        target: Some(pick(chance, if tap == Assist { &SPHERES } else { &CAST })),
        number: Some(chance.random_range(1..4)),
        amount: Some(if tap == Attack && !is_allies {
            6
        } else {
            chance.random_range(1..4)
        }),
        details: Some("*Quietly*".into()),
        extra: chance.random_range(0..2),
        secret: chance.random_bool(0.15),
        source: Source::iter()
            .choose(chance)
            .filter(|_| chance.random_bool(0.3)),
        ..Draft::of(tap)
    }
}

pub fn play(chance: &mut StdRng, game: &Game) -> Command {
    let play = match chance.random_range(0..30) {
        0 => Play::RepeatOrders,
        1 => Play::GrowTheRest,
        2 => Play::Withdraw {
            order: chance.random_range(1..4),
        },
        _ => draft(chance, game).play(game.system()),
    };
    Command::Play {
        who: Who::Named(pick(chance, &CAST)),
        play,
    }
}

pub fn entry(chance: &mut StdRng, game: &Game) -> EntryId {
    let reach = if chance.random_bool(0.8) {
        12
    } else {
        game.newest.0
    };
    EntryId(game.newest.0.saturating_sub(chance.random_range(0..reach)))
}

pub fn task(chance: &mut StdRng, game: &Game) -> Task {
    let (character, sphere, entry) = (
        pick(chance, &CAST),
        pick(chance, &SPHERES),
        entry(chance, game),
    );
    let number = chance.random_range(1..5);
    match chance.random_range(0..26) {
        0 => Task::Refresh,
        1 | 2 => Task::Close,
        3 => Task::Set {
            character,
            field: sphere,
            value: number.to_string(),
        },
        4 => Task::Set {
            character,
            field: format!("Allies Spent ({sphere})"),
            value: number.to_string(),
        },
        5 => Task::Stand {
            character,
            standing: *[Standing::Played, Standing::Played, Standing::Retired]
                .choose(chance)
                .unwrap(),
        },
        6 => Task::Pause,
        7 => Task::Extend { days: number },
        8 => Task::Skip,
        9 => Task::Lift { character, sphere },
        10 => Task::Modifier {
            character,
            dice: 2,
            sphere: None,
        },
        11 => Task::EndWindow(game.attacks.last().map_or(entry, |attack| attack.entry)),
        12 | 13 => Task::Result {
            entry,
            outcome: *[Outcome::Failure, Outcome::Exceptional]
                .choose(chance)
                .unwrap(),
        },
        14 => Task::Lead { character, entry },
        15 => Task::Aid {
            character,
            sphere,
            actions: 4,
            city: None,
        },
        16 => Task::Contact {
            character,
            other: pick(chance, &CAST),
            sphere,
            city: None,
            attack: chance.random(),
        },
        17 => Task::Resolve {
            character,
            order: number,
            succeeds: chance.random_bool(0.5).then(|| chance.random()),
        },
        18 => Task::End {
            character,
            effect: game
                .placements
                .last()
                .map_or(number, |placement| placement.deed.0),
        },
        19 => {
            let rule = HouseRule::of(game.system()).choose(chance).unwrap();
            Task::HouseRule {
                name: rule.to_string(),
                value: rule.values().choose(chance).unwrap().clone(),
            }
        }
        20 => Task::Place(Placing {
            what: *[Placed::Block, Placed::Defend, Placed::Watch, Placed::Follow]
                .choose(chance)
                .unwrap(),
            action: Some(action(chance, game, &sphere)),
            target: Some(pick(chance, &CAST)),
            strength: Some(number),
            exceptional: chance.random(),
            days: None,
            city: None,
            character,
            sphere,
        }),
        _ => {
            let offer = Answer::Offer {
                name: "A favour".into(),
                level: Some(1),
            };
            let answers = [
                Answer::Approve,
                Answer::Approve,
                Answer::Routine,
                Answer::Decline("No".into()),
                offer,
            ];
            let request = game
                .queue()
                .choose(chance)
                .map(|request| request.id)
                .unwrap_or_default();
            Task::Answer {
                request,
                answer: answers.choose(chance).unwrap().clone(),
            }
        }
    }
}
