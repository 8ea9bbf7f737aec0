//! Properties of the Influence close, over seeded random months, half of them under random house
//! rules.

use rand::rngs::StdRng;
use rand::seq::{IndexedRandom, SliceRandom};
use rand::{RngExt, SeedableRng};

use super::random::{Luck, rulebook};
use super::table::{FIRST_DAY, Table, midnight, storyteller};
use crate::rules;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Breach, History};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    ActionId, Actions, Blanks, CharacterId, CityId, Game, Matter, Measure, Place, Quarry, Row,
    System, Trait,
};
use crate::rules::play::Play;

const CAST: [&str; 8] = ["Ada", "Bram", "Cleo", "Dov", "Eve", "Finn", "Gus", "Hana"];

/// What a random order can name.
struct Props {
    cast: [CharacterId; 8],
    health: Place,
    away: CityId,
    endeavor: ActionId,
}

/// One month, as it opened, as it locked and as it closed.
struct Month {
    opened: Game,
    accepted: Vec<Command>,
    locked: Game,
    closed: Game,
}

/// The game that follows, unless the command is refused.
fn attempt(game: &Game, command: &Command) -> Option<Game> {
    let now = midnight(FIRST_DAY.tomorrow().unwrap());
    let ruling = rules::rule(
        game,
        &History::default(),
        storyteller(),
        command,
        now,
        &mut Blanks,
    );
    Some(ruling.ok()?.game)
}

fn close(game: &Game) -> Game {
    attempt(game, &Task::Close.into()).unwrap()
}

/// Files all that is accepted, and returns the rest.
fn file_all(game: &mut Game, orders: &[Command]) -> Vec<Command> {
    let mut refused = Vec::new();
    for order in orders {
        match attempt(game, order) {
            Some(next) => *game = next,
            None => refused.push(order.clone()),
        }
    }
    refused
}

/// One crowded category, with high levels and full banks, so that seats and Traits come into play.
fn crowded_city(chance: &mut StdRng) -> (Game, Props) {
    let mut table = Table::influence();
    let sphere = table.sphere("Health");
    let health = table.game.home(sphere);
    let away = table.city("Chicago", "North America");
    let cast = CAST.map(|name| table.npc(name));
    for character in cast {
        let level = chance.random_range(4..=9);
        let level_away = chance.random_range(0..=5);
        table.hold(character, sphere, level);
        if level_away > 0 {
            table.set_in(
                character,
                Place { sphere, city: away },
                Measure::Level,
                level_away,
            );
        }
        table.set(
            character,
            sphere,
            Measure::Growth,
            level * level - chance.random_range(0..3),
        );
        table.score(
            character,
            Trait::Social,
            level + level_away + chance.random_range(0..3),
        );
    }
    for (character, other) in cast.into_iter().zip(cast.into_iter().rev()) {
        table.arrange(Task::Contact {
            character,
            other,
            place: health,
            attack: true,
        });
    }
    let endeavor = table.action(sphere, 4);
    (
        table.game,
        Props {
            cast,
            health,
            away,
            endeavor,
        },
    )
}

fn actions(count: u32) -> Actions {
    Actions::new(count).unwrap()
}

fn random_verb(props: &Props, chance: &mut StdRng) -> OrderVerb {
    let endeavor = props.endeavor;
    let someone = *props.cast.choose(chance).unwrap();
    let contact = chance.random_range(1..5);
    let boost = actions(chance.random_range(0..4));
    match chance.random_range(0..12) {
        0 | 1 => OrderVerb::Act {
            endeavor,
            details: "Quietly".into(),
            boost,
        },
        2 => OrderVerb::Block { endeavor },
        3 => OrderVerb::Watch(Quarry::Endeavor(endeavor)),
        4 => OrderVerb::Guard {
            target: Some(someone),
        },
        5 | 6 => OrderVerb::Trace { contact },
        7 | 8 => OrderVerb::Attack { contact },
        9 => OrderVerb::Conceal,
        10 => OrderVerb::Combine { to: someone },
        _ => OrderVerb::Grow,
    }
}

fn random_order(props: &Props, chance: &mut StdRng) -> Command {
    let verb = random_verb(props, chance);
    let effect = match verb {
        OrderVerb::Attack { .. } => chance.random_range(4..12),
        _ => chance.random_range(1..5),
    };
    let sometimes_away = [None, None, None, Some(props.away)];
    let city = sometimes_away
        .choose(chance)
        .unwrap()
        .unwrap_or(props.health.city);
    let venue = *sometimes_away.choose(chance).unwrap();
    let can_reach = matches!(
        verb,
        OrderVerb::Act { .. } | OrderVerb::Block { .. } | OrderVerb::Watch(_)
    );
    let filing = Filing {
        place: Place {
            city,
            ..props.health
        },
        venue: venue.filter(|_| can_reach),
        stealth: actions(chance.random_range(
            0..=if matches!(verb, OrderVerb::Act { .. }) {
                2
            } else {
                0
            },
        )),
        verb,
        actions: actions(effect),
        aid: actions(chance.random_range(0..8) / 6),
    };
    Play::Order(filing).by(*props.cast.choose(chance).unwrap())
}

fn random_month(opened: Game, props: &Props, chance: &mut StdRng) -> Month {
    let mut locked = opened.clone();
    let mut accepted = Vec::new();
    for _ in 0..70 {
        let order = random_order(props, chance);
        if let Some(next) = attempt(&locked, &order) {
            locked = next;
            accepted.push(order);
        }
    }
    let closed = close(&locked);
    Month {
        opened,
        accepted,
        locked,
        closed,
    }
}

/// Plays some months, and shows each to `check`.
fn for_each_month(check: impl Fn(&Month, &mut StdRng)) {
    let mut risen = 0;
    let mut fallen = 0;
    for seed in 0..12 {
        let mut chance = StdRng::seed_from_u64(seed);
        let (mut game, props) = crowded_city(&mut chance);
        if seed % 2 == 1 {
            let settings = rulebook::settings(&mut Luck::new(seed), System::Influence);
            game = attempt(&game, &Task::ImportRules(settings).into()).unwrap();
        }
        for _ in 0..4 {
            let month = random_month(game, &props, &mut chance);
            check(&month, &mut chance);
            for character in props.cast {
                let before = month.locked.total_levels(character);
                let after = month.closed.total_levels(character);
                risen += usize::from(after > before);
                fallen += usize::from(after < before);
            }
            game = month.closed;
        }
    }
    assert!(
        risen > 10 && fallen > 5,
        "the months were too quiet to show anything: {risen} rose, {fallen} fell"
    );
}

/// What a close leaves behind, apart from ids: levels, banks, contacts and the queue.
fn results(game: &Game) -> (Vec<Row>, Vec<String>) {
    let mut rows = game.rows();
    rows.retain(|row| matches!(row, Row::Holding(_) | Row::Contact(_)));
    let mut queue: Vec<String> = game
        .queue()
        .map(|request| {
            let mut matter = request.matter.clone();
            // An order's number is its place in the filing.
            if let Matter::Outcome { order, .. } = &mut matter {
                *order = None;
            }
            format!("{:?} {matter:?}", request.character)
        })
        .collect();
    queue.sort();
    (rows, queue)
}

#[test]
fn i5_no_shuffle_of_a_months_orders_changes_its_close() {
    for_each_month(|month, chance| {
        let mut orders = month.accepted.clone();
        orders.shuffle(chance);
        let mut shuffled = month.opened.clone();
        let waiting_for_aid = file_all(&mut shuffled, &orders);
        assert_eq!(file_all(&mut shuffled, &waiting_for_aid), []);
        assert_eq!(results(&close(&shuffled)), results(&month.closed));
    });
}

#[test]
fn i4_i7_i8_no_order_overspends() {
    for_each_month(|month, _| {
        let game = &month.locked;
        let numbers = game.rulebook().influence;
        for character in game.characters.all().map(|character| character.id) {
            for place in game.influences(character) {
                let mut own = 0;
                let mut aid = 0;
                for order in game
                    .orders_of(character)
                    .filter(|order| order.place() == place)
                {
                    own += order.price - order.aid;
                    aid += order.aid;
                    assert!(order.price + order.aid <= numbers.order_cap);
                }
                let allowance = numbers.actions_at(game.level(character, place));
                assert!(own <= allowance + game.kept_actions(character, place));
                assert!(aid <= game.aid_given(character, place));
            }
        }
    });
}

#[test]
fn i2_i3_no_close_lifts_anyone_into_a_full_level_or_past_their_traits() {
    for_each_month(|month, _| {
        for breach in month.closed.breaches() {
            let Breach::Overfilled {
                place,
                level,
                holders,
                ..
            } = &breach
            else {
                // A house rule may have put someone over their limit, but no close takes them further.
                let Breach::OverCap {
                    character, total, ..
                } = breach
                else {
                    panic!("{breach:?}");
                };
                assert!(total <= month.locked.total_levels(character));
                continue;
            };
            for holder in holders {
                assert!(month.locked.level(*holder, *place) >= *level, "{breach:?}");
            }
        }
    });
}
