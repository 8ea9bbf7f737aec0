//! What the desk promises beyond the rulebook: authority, stale ids and undo.

use super::table::{Table, setup, storyteller};
use crate::rules;
use crate::rules::Game;
use crate::rules::command::{Command, Personal};
use crate::rules::desk::{Answer, Edit, Offered, Placed, Placing, Task};
use crate::rules::facts::{Change, Extent, Headline, History, Notice, Numbered, Refusal, Undoing};
use crate::rules::model::{
    Actions, Authority, Blanks, Caller, CharacterId, CityId, DAY, Dice, EntryId, Field, Kind,
    Level, ListRow, Measure, Outcome, PersonId, Place, RequestId, Sheet, SphereId, Standing,
    System, Trait, Uses,
};
use crate::rules::play::Play;
use crate::rules::rulebook::{Blocks, HouseRule, Setting};
use crate::rules::tests::random::chronicle;

const NOBODY: CharacterId = CharacterId(u32::MAX);
const NO_SPHERE: SphereId = SphereId(u32::MAX);

fn level_in(place: Place) -> Field {
    Field::Held {
        sphere: place.sphere,
        city: place.city,
        measure: Measure::Level,
    }
}

#[test]
fn nothing_is_done_before_set_up_and_only_a_manager_sets_up() {
    let mut table = Table::empty();
    assert_eq!(table.desk(Task::Pause), Err(Refusal::NoChronicle));
    let no_manager = Caller::member(PersonId(1)).with(Authority::Storyteller);
    let founding = Command::Setup(setup(System::Allies));
    assert_eq!(
        table.command(no_manager, &founding),
        Err(Refusal::ManagersOnly)
    );
}

#[test]
fn a_player_acts_only_for_their_own_characters() {
    let mut table = Table::influence();
    let [ada, bram] = ["Ada", "Bram"].map(|name| table.player(name));
    for actor in [bram, NOBODY] {
        let played = table.command(table.caller(ada), &Play::GrowTheRest.by(actor));
        assert_eq!(played, Err(Refusal::NoLongerYours));
    }
}

#[test]
fn an_allies_task_with_an_id_that_names_nothing_is_refused() {
    let mut table = Table::allies();
    let character = table.player("Ada");
    let sphere = table.sphere("Media");
    let action = table.action(table.sphere("Street"), 1);
    for task in [
        Task::Stand {
            character: NOBODY,
            standing: Standing::Npc,
        },
        Task::Assign {
            character: NOBODY,
            player: PersonId(1),
        },
        Task::Lift {
            character,
            sphere: NO_SPHERE,
        },
        Task::Modifier {
            character,
            dice: Dice::MOST,
            sphere: Some(NO_SPHERE),
        },
        Task::AddAction {
            sphere: NO_SPHERE,
            level: Level::LEAST,
            name: "Gossip".into(),
            description: None,
        },
        Task::Rename {
            sphere: NO_SPHERE,
            action: None,
            name: "Gossip".into(),
        },
        Task::RemoveAction { sphere, action },
        Task::ImportList {
            rows: vec![ListRow {
                sphere: NO_SPHERE,
                level: 1,
                name: "Gossip".into(),
                description: None,
            }],
            replace: false,
        },
        Task::Set {
            character,
            edit: Edit::Number(Field::Trait(Trait::Social), Some(1)),
        },
    ] {
        assert_eq!(table.desk(task.clone()), Err(Refusal::Gone), "{task:?}");
    }
}

#[test]
fn a_place_that_does_not_exist_is_refused_wherever_it_is_named() {
    let mut table = Table::influence();
    let [character, other] = ["Ada", "Bram"].map(|name| table.player(name));
    let health = table.game.home(table.sphere("Health"));
    for place in [
        Place {
            sphere: NO_SPHERE,
            ..health
        },
        Place {
            city: CityId(u32::MAX),
            ..health
        },
    ] {
        let sheet = Sheet {
            name: "Cleo".into(),
            values: vec![(level_in(place), Some(1))],
            ..Sheet::default()
        };
        let guard = Placing {
            character,
            what: Placed::Defend,
            place,
            action: None,
            target: None,
            strength: Some(Uses::MOST),
            exceptional: false,
            days: None,
        };
        for command in [
            Task::Aid {
                character,
                place,
                actions: Actions::new(2).unwrap(),
            }
            .into(),
            Task::Contact {
                character,
                other,
                place,
                attack: false,
            }
            .into(),
            Task::Place(guard).into(),
            chronicle::import(&Game::default(), [sheet.clone()]).into(),
            Play::BuyInfluence { place }.by(character),
            Play::ChangeSheet {
                sheet: sheet.clone(),
                why: String::new(),
            }
            .by(character),
            Command::Personal(Personal::Create(sheet)),
        ] {
            assert_eq!(
                table.command(storyteller(), &command),
                Err(Refusal::Gone),
                "{command:?}"
            );
        }
    }
}

#[test]
fn missing_history_is_a_refusal() {
    let mut table = Table::allies();
    let character = table.player("Ada");
    let entry = EntryId(99);
    assert_eq!(
        table.desk(Task::Lead { character, entry }),
        Err(Refusal::NotAnAction(entry))
    );
    assert_eq!(
        table.desk(Task::Result {
            entry,
            outcome: Outcome::Success
        }),
        Err(Refusal::NotAnAction(entry))
    );
    assert_eq!(
        table.undo(entry),
        Err(Refusal::NoSuch {
            noun: Numbered::Entry,
            number: 99
        })
    );
    let answer = Task::Answer {
        request: RequestId(u32::MAX),
        answer: Answer::Approve,
    };
    assert_eq!(table.desk(answer), Err(Refusal::RequestGone));
}

#[test]
fn only_an_offer_can_be_dropped() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    table
        .play(
            ada,
            Play::BuyAllies {
                sphere: table.sphere("Media"),
            },
        )
        .unwrap();
    assert_eq!(
        table.play(ada, Play::DropOffer(table.request())),
        Err(Refusal::OfferClosed)
    );
}

#[test]
fn two_offers_of_one_name_are_two_actions() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    let sphere = table.sphere("Media");
    for level in [Level::LEAST, Level::MOST] {
        table
            .play(
                ada,
                Play::OffList {
                    route: Default::default(),
                    system: System::Allies,
                    sphere,
                    details: "A favour".into(),
                },
            )
            .unwrap();
        table
            .answer(Answer::Offer(Offered::New {
                name: "A favour".into(),
                level,
            }))
            .unwrap();
    }
    let offered = table.game.attemptable(ada, sphere);
    assert_eq!([offered[0].level, offered[1].level], [1, 10]);
    let second = offered[1].id;
    assert_eq!(
        table
            .game
            .check_attemptable(ada, sphere, second)
            .unwrap()
            .level,
        10
    );
    let bram = table.player("Bram");
    assert_eq!(
        table.game.check_attemptable(bram, sphere, second),
        Err(Refusal::Gone)
    );
}

#[test]
fn a_house_rule_is_read_as_people_type_it_and_bounded_in_the_rules() {
    assert_eq!(
        HouseRule::named(" Defense Window").next(),
        Some(HouseRule::DefenseWindow)
    );
    assert_eq!(
        HouseRule::Blocks.read("HIGHEST"),
        Some(Setting::Blocks(Blocks::Highest))
    );
    assert_eq!(
        HouseRule::DefenseWindow.read("12 hours"),
        Some(Setting::DefenseWindow(12))
    );
    for typed in ["-1", "1.5", "721", "soon"] {
        assert_eq!(HouseRule::DefenseWindow.read(typed), None, "{typed}");
    }
    let too_long = Table::allies().desk(Task::HouseRule(Setting::DefenseWindow(721)));
    assert_eq!(
        too_long,
        Err(Refusal::HouseRuleValue(HouseRule::DefenseWindow))
    );
}

#[test]
fn an_undo_puts_every_record_back_and_takes_back_what_was_read() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    let before = table.game.rows();
    table
        .desk(Task::Modifier {
            character: ada,
            dice: Dice::MOST,
            sphere: None,
        })
        .unwrap();
    let told = table.read(ada);
    table.undo(table.entry()).unwrap();
    assert_eq!(table.game.rows(), before);
    assert_eq!(table.read(ada), [Notice::TakenBack(told)]);
}

#[test]
fn an_undo_can_be_undone_and_nothing_is_undone_twice() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    let media = table.sphere("Media");
    table.hold(ada, media, 3);
    let original = table.entry();
    table.undo(original).unwrap();
    let by = table.entry();
    assert_eq!(table.undo(original), Err(Refusal::AlreadyUndone { by }));
    table.undo(by).unwrap();
    assert_eq!(table.level(ada, media), 3);
    assert!(matches!(
        table.undo(table.entry()),
        Err(Refusal::UndoTheOriginal(_))
    ));
}

#[test]
fn neither_the_founding_nor_an_erasure_can_be_undone() {
    let mut table = Table::allies();
    assert_eq!(table.undo(EntryId(1)), Err(Refusal::CannotUndo));
    let person = table.newcomer();
    table.add("Ada", Some(person));
    table.personal(person, Personal::Erase).unwrap();
    assert_eq!(table.undo(table.entry()), Err(Refusal::CannotUndo));
}

#[test]
fn what_the_timer_did_is_not_done_again_after_an_undo() {
    let mut table = Table::allies();
    table.wait(30 * DAY);
    assert_eq!(table.game.period().number, 2);
    table.undo(table.entry()).unwrap();
    table.wait(60 * DAY);
    assert_eq!(table.game.period().number, 1);
}

#[test]
fn a_house_rule_that_format_1_recorded_can_be_undone() {
    let mut table = Table::allies();
    let standard = *table.game.rulebook();
    table.house_rule(Setting::Blocks(Blocks::Highest));
    let row = |blocks| {
        serde_json::json!({"HouseRules": {
            "refresh": "monthly", "humanity": "cap", "attack_limit": "per-attacker",
            "defense_window": 24, "blocks": blocks, "close": "storyteller", "attack_losses": "each",
        }})
    };
    let stored = serde_json::json!([{"before": row("sum"), "after": row("highest")}]);
    let changes: Vec<Change> = serde_json::from_value(stored).unwrap();
    let undoing = Undoing {
        kind: Kind::Setting,
        headline: Headline::Worded(String::new()),
        characters: Vec::new(),
        changes,
        undone_by: None,
        stood_on: Vec::new(),
        told: Vec::new(),
        erased: Vec::new(),
        chain: Vec::new(),
        entry: table.entry(),
        extent: Extent::Whole,
        closing: None,
    };
    let history = History {
        rows: Vec::new(),
        undoing: Some(undoing),
        past: None,
    };
    let undo = Task::Undo {
        entry: table.entry(),
    }
    .into();
    let ruling = rules::rule(
        &table.game,
        &history,
        storyteller(),
        &undo,
        table.now,
        &mut Blanks,
    );
    assert_eq!(*ruling.unwrap().game.rulebook(), standard);
}
