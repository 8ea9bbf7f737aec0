//! Small chronicles with random house rules and sheets. They are crowded, so that moves meet.

use std::sync::LazyLock;

use super::{Hand, Luck, SeededDice, rulebook};
use crate::rules::command::Command;
use crate::rules::desk::{Setup, Starter, StarterSphere, Task};
use crate::rules::facts::{History, Refusal};
use crate::rules::model::{
    Arrival, Authority, CharacterId, Field, FileSheet, Game, Measure, Name, Origin, PersonId,
    Sheet, Standing, System, Time, Trait,
};
use crate::rules::rule;
use crate::rules::rulebook::{Book, HouseRule, Setting};

/// Noon on 4 January 2027.
pub const START: Time = Time(1_799_064_000);
/// Who plays whom. Two characters share a player, and one is an NPC.
pub const CAST: [(&str, Option<PersonId>); 6] = [
    ("Pia", Some(PersonId(2))),
    ("Quin", Some(PersonId(3))),
    ("Rafe", Some(PersonId(4))),
    ("Sol", Some(PersonId(5))),
    ("Tam", Some(PersonId(5))),
    ("Ulric", None),
];
/// For hidden NPCs, new characters and renames, so that they sometimes clash.
pub const SPARE_NAMES: [&str; 3] = ["Shade", "Wisp", "Yew"];

/// A chronicle of the `CAST`, with blank sheets, under random house rules.
pub fn found(luck: &mut Luck, system: System) -> Game {
    static ALLIES: LazyLock<Game> = LazyLock::new(|| plain(System::Allies));
    static INFLUENCE: LazyLock<Game> = LazyLock::new(|| plain(System::Influence));
    let mut game = match system {
        System::Allies => ALLIES.clone(),
        System::Influence => INFLUENCE.clone(),
    };
    arrange(
        &mut game,
        Task::ImportRules(rulebook::settings(luck, system)),
    );
    game
}

/// Keeps the chronicle's own budgets, which leave more to play with than those of Dark Epics.
pub fn choose_book(game: &mut Game, book: Book, luck: &mut Luck) {
    let actions = game.rulebook().setting(HouseRule::Actions);
    arrange(game, Task::ImportRules(vec![Setting::Book(book), actions]));
    if book == Book::DarkEpics {
        for task in introductions(game, luck) {
            arrange(game, task);
        }
    }
}

/// Gives each character a Traced contact, so that there is someone to Follow from the start.
pub fn introductions(game: &Game, luck: &mut Luck) -> Vec<Task> {
    let cast = Vec::from_iter(game.characters.all().map(|character| character.id));
    let place = game.home(game.spheres_in_play()[0].id);
    let introduce = |&character: &CharacterId| Task::Contact {
        character,
        other: *luck
            .pick(cast.iter().filter(|other| **other != character))
            .unwrap(),
        place,
        attack: true,
    };
    cast.iter().map(introduce).collect()
}

/// Carries out a task that sets the scene. One that would change nothing is let pass.
pub fn arrange(game: &mut Game, task: impl Into<Command>) {
    let caller = Hand::storyteller().with(Authority::Manager);
    let mut dice = SeededDice::new(0);
    match rule(
        game,
        &History::default(),
        caller,
        &task.into(),
        START,
        &mut dice,
    ) {
        Ok(ruling) => *game = ruling.game,
        Err(refusal) => assert_eq!(refusal, Refusal::NothingToChange),
    }
}

fn plain(system: System) -> Game {
    let sphere = |name: &str, skill: Trait| StarterSphere {
        name: Name::new(name),
        skills: vec![skill],
        actions: vec![(1, Name::new("Errand 1")), (2, Name::new("Errand 2"))],
    };
    let starter = Starter {
        home: Name::new("Home"),
        continent: Name::new("Europe"),
        spheres: vec![
            sphere("Media", Trait::Socialize),
            sphere("Street", Trait::Streetwise),
        ],
    };
    let setup = Setup {
        system,
        book: None,
        role: 1,
        log: 1,
        zone: None,
        city: None,
        starter,
    };
    let mut game = Game::default();
    arrange(&mut game, Command::Setup(setup));
    if system == System::Influence {
        arrange(
            &mut game,
            Task::City {
                name: "Away".into(),
                continent: Name::new("Europe"),
            },
        );
    }
    for (name, player) in CAST {
        arrange(
            &mut game,
            Task::Add {
                hidden: false,
                name: name.into(),
                player,
            },
        );
    }
    game
}

/// A random sheet. Most hold something in each sphere.
pub fn sheet(luck: &mut Luck, game: &Game, name: &str) -> Sheet {
    let mut values = Vec::new();
    for field in fields(game) {
        let is_usual = match field {
            Field::Trait(_) => game.system() == System::Allies,
            Field::Held { city, measure, .. } => {
                measure == Measure::Level && city == game.settings().home
            }
        };
        let is_held = if is_usual {
            !luck.one_in(8)
        } else {
            luck.one_in(4)
        };
        if is_held {
            values.push((field, Some(number(luck, field, game.system()))));
        }
    }
    Sheet {
        name: name.into(),
        values,
        ..Sheet::default()
    }
}

pub fn hidden_npc(luck: &mut Luck, game: &Game) -> Sheet {
    let name = luck.particular(SPARE_NAMES).unwrap();
    Sheet {
        standing: Some(Standing::Hidden),
        ..sheet(luck, game, name)
    }
}

/// One random cell of a sheet.
pub fn value(luck: &mut Luck, game: &Game) -> (Field, Option<u32>) {
    let field = luck.pick(fields(game)).unwrap();
    (field, Some(number(luck, field, game.system())))
}

fn fields(game: &Game) -> Vec<Field> {
    use Trait::{Humanity, Manipulation, Persuasion, Resolve, Social, Socialize, Streetwise};
    let (traits, measures): (&[Trait], &[Measure]) = match game.system() {
        System::Allies => (
            &[
                Manipulation,
                Resolve,
                Humanity,
                Persuasion,
                Socialize,
                Streetwise,
            ],
            &[Measure::Level, Measure::Domain, Measure::Growth],
        ),
        System::Influence => (&[Social], &[Measure::Level, Measure::Growth]),
    };
    let mut fields: Vec<Field> = traits.iter().copied().map(Field::Trait).collect();
    for sphere in game.spheres_in_play() {
        for city in game.cities.all() {
            for &measure in measures {
                fields.push(Field::Held {
                    sphere: sphere.id,
                    city: city.id,
                    measure,
                });
            }
        }
    }
    fields
}

fn number(luck: &mut Luck, field: Field, system: System) -> u32 {
    luck.amount(match (field, system) {
        (Field::Trait(Trait::Humanity), _) => 5..=10,
        (Field::Trait(_), System::Allies) => 1..=5,
        (Field::Trait(_), System::Influence) => 8..=25,
        (
            Field::Held {
                measure: Measure::Growth,
                ..
            },
            System::Influence,
        ) => 1..=90,
        (Field::Held { .. }, System::Influence) => 2..=10,
        (Field::Held { .. }, System::Allies) => 1..=5,
    })
}

/// What a spreadsheet of these rows asks for. A row is of the character with its name, if any.
pub fn import(game: &Game, sheets: impl IntoIterator<Item = Sheet>) -> Task {
    let arrival = |sheet: Sheet| {
        let name = Name::new(&sheet.name);
        let known = game
            .characters
            .all()
            .find(|known| known.name.is_same(&name));
        Arrival {
            character: known.map(|known| known.id),
            said: FileSheet::blank(name).and(&sheet),
            sheet,
        }
    };
    Task::ImportCast {
        origin: Origin::Spreadsheet,
        arrivals: sheets.into_iter().map(arrival).collect(),
    }
}
