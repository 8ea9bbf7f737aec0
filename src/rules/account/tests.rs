use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::rules::allies::plan::{Effort, Move, Verb};
use crate::rules::desk::{Edit, Setup, Task};
use crate::rules::facts::{Amendment, Change, History};
use crate::rules::model::{
    Act, Authority, Basic, Caller, Chance, CharacterId, Field, Measure, PersonId, Sheet, SphereId,
    System, Time, Trait,
};
use crate::rules::play::Play;
use crate::rules::rulebook::Setting;
use crate::rules::tests::random::chronicle;

struct Seeded(StdRng);

impl Chance for Seeded {
    fn d10(&mut self) -> u8 {
        self.0.random_range(1..=10)
    }

    fn salt(&mut self) -> u32 {
        0
    }
}

/// An Allies game in which Kyle and Watts each hold three dots of one Type.
struct Scene {
    game: Game,
    dice: Seeded,
    sphere: SphereId,
    kyle: CharacterId,
    watts: CharacterId,
}

/// One ruling, with its account as it is read back from storage.
struct Stored {
    account: Account,
    bytes: usize,
    changes: Vec<Change>,
    events: Vec<Event>,
    tally: Tally,
}

impl Scene {
    fn new() -> Self {
        let mut scene = Self {
            game: Game::default(),
            dice: Seeded(StdRng::seed_from_u64(1)),
            sphere: SphereId::default(),
            kyle: CharacterId::default(),
            watts: CharacterId::default(),
        };
        let system = System::Allies;
        let starter = crate::roster::starter(system);
        scene.rule(Command::Setup(Setup {
            system,
            book: None,
            role: 1,
            log: 2,
            zone: None,
            city: None,
            starter,
        }));
        scene.sphere = scene.game.spheres_in_play()[0].id;
        scene.kyle = scene.add("Kyle", PersonId(1));
        scene.watts = scene.add("Watts", PersonId(2));
        scene
    }

    fn add(&mut self, name: &str, player: PersonId) -> CharacterId {
        self.rule(
            Task::Add {
                hidden: false,
                name: name.into(),
                player: Some(player),
            }
            .into(),
        );
        let character = CharacterId(self.game.serial);
        self.set(character, self.held(Measure::Level), 3);
        self.set(character, Field::Trait(Trait::Manipulation), 3);
        self.set(character, Field::Trait(Trait::Persuasion), 2);
        character
    }

    fn held(&self, measure: Measure) -> Field {
        Field::Held {
            sphere: self.sphere,
            city: self.game.settings().home,
            measure,
        }
    }

    fn set(&mut self, character: CharacterId, field: Field, value: u32) -> Stored {
        self.rule(
            Task::Set {
                character,
                edit: Edit::Number(field, Some(value)),
            }
            .into(),
        )
    }

    fn act(&mut self, actor: CharacterId, verb: Verb) -> Stored {
        self.rule(
            Play::Move(Move {
                sphere: self.sphere,
                verb,
                effort: Effort::default(),
            })
            .by(actor),
        )
    }

    fn rule(&mut self, command: Command) -> Stored {
        let caller = Caller::member(PersonId(9))
            .with(Authority::Storyteller)
            .with(Authority::Manager);
        let now = Time(1_803_902_400);
        let ruling = crate::rules::rule(
            &self.game,
            &History::default(),
            caller,
            &command,
            now,
            &mut self.dice,
        )
        .unwrap();
        let account = of(&self.game, &ruling, Some(&command));
        let json = serde_json::to_string(&account).unwrap();
        assert_eq!(
            serde_json::from_str::<Account>(&json).unwrap(),
            account,
            "{json}"
        );
        let tally = Tally::of(&self.game, &ruling.changes);
        self.game = ruling.game;
        Stored {
            account,
            bytes: json.len(),
            changes: ruling.changes,
            events: ruling.events,
            tally,
        }
    }
}

#[test]
fn an_attack_keeps_both_rolls_and_both_sheets() {
    let mut scene = Scene::new();
    scene.rule(Task::HouseRule(Setting::DefenseWindow(0)).into());
    let stored = scene.act(
        scene.kyle,
        Verb::Attack {
            target: scene.watts,
            details: String::new(),
        },
    );

    let [
        Event::Acted { .. },
        Event::Clashed {
            attack, defense, ..
        },
    ] = &stored.events[..]
    else {
        panic!("{:?}", stored.events);
    };
    let [Step::Acted(_), Step::Clashed(clash)] = &stored.account.steps[..] else {
        panic!("{:?}", stored.account.steps);
    };
    assert!(attack.is_some() && defense.is_some());
    assert_eq!(clash.attack, *attack);
    assert_eq!(clash.defense, *defense);
    let sheets = stored.account.backdrop.unwrap().sheets;
    assert_eq!(
        sheets.iter().map(|sheet| sheet.of).collect_vec(),
        [scene.kyle, scene.watts]
    );
}

#[test]
fn an_everyday_account_is_small_however_long_its_details() {
    let mut scene = Scene::new();
    let action = scene.game.list(scene.sphere)[0].id;
    scene.act(
        scene.watts,
        Verb::Watch {
            action: Act::Basic(Basic::List(action)),
        },
    );
    let stored = scene.act(
        scene.kyle,
        Verb::Use {
            action,
            details: "word ".repeat(150),
        },
    );
    assert!(stored.bytes < 500, "{} bytes", stored.bytes);
}

#[test]
fn an_account_gives_back_the_rulebook_and_sheet_of_its_day() {
    let mut scene = Scene::new();
    scene.rule(Task::HouseRule(Setting::DefenseWindow(48)).into());
    let before = scene.game.clone();
    let account = scene.act(scene.kyle, Verb::Defend).account;

    assert_eq!(account.rulebook(), *before.rulebook());
    let mut values = account.backdrop.unwrap().sheets[0].values(System::Allies);
    values.retain(|(_, value)| value.is_some());
    assert_eq!(values, before.sheet(scene.kyle).values);
}

#[test]
fn uses_spent_read_as_the_totals_of_their_day() {
    let mut scene = Scene::new();
    let spent = scene.held(Measure::LevelSpent);
    scene.act(scene.kyle, Verb::Defend);
    let stored = scene.set(scene.kyle, spent, 4);
    scene.set(scene.kyle, spent, 0);

    let read = amendments(&stored.account, &stored.changes, scene.game.names());
    let [Amendment::Character { numbers, .. }] = &read[..] else {
        panic!("{read:?}");
    };
    assert_eq!(
        numbers
            .iter()
            .map(|number| (number.from, number.to))
            .collect_vec(),
        [(Some(1), Some(4))]
    );
}

#[test]
fn an_import_counts_each_character_once_and_only_if_it_changes_them() {
    let mut scene = Scene::new();
    let level = scene.held(Measure::Level);
    let spent = scene.held(Measure::LevelSpent);
    let row = |name: &str, values: &[(Field, u32)]| Sheet {
        name: name.into(),
        values: values
            .iter()
            .map(|(field, value)| (*field, Some(*value)))
            .collect(),
        ..Sheet::default()
    };
    let rows = vec![
        row("Kyle", &[(level, 2), (Field::Trait(Trait::Resolve), 2)]),
        row("Watts", &[(level, 3)]),
        row("Nadia", &[(level, 1), (spent, 1)]),
    ];
    let tally = scene
        .rule(chronicle::import(&scene.game, rows).into())
        .tally;
    assert_eq!(
        tally,
        Tally {
            added: 1,
            changed: 1,
            respends: false
        }
    );

    let tally = scene
        .rule(chronicle::import(&scene.game, [row("Watts", &[(spent, 2)])]).into())
        .tally;
    assert_eq!(
        tally,
        Tally {
            added: 0,
            changed: 1,
            respends: true
        }
    );
}
