//! G1 to G7: the rules of both systems.

use jiff::civil::date;

use super::table::{Table, midnight, setup, storyteller};
use crate::rules::allies::plan::{Effort, Verb};
use crate::rules::command::{Command, Personal};
use crate::rules::desk::{Answer, Edit, Setup, Task};
use crate::rules::facts::{Acted, Notice, Refusal, Refused, Subject};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    Act, ActionId, Actions, Basic, Caller, CharacterId, DAY, Dice, Field, HOUR, ListRow, Name,
    Outcome, Sheet, SphereId, Standing, System, Trait, Uses,
};
use crate::rules::play::Play;
use crate::rules::rulebook::Setting;

/// An Allies chronicle in which Ada and Bram each hold Media 2.
struct Scene {
    table: Table,
    media: SphereId,
    /// A list action of level 1.
    errand: ActionId,
    ada: CharacterId,
    bram: CharacterId,
}

fn scene() -> Scene {
    let mut table = Table::allies();
    let media = table.sphere("Media");
    let [ada, bram] = ["Ada", "Bram"].map(|name| table.player(name));
    table.hold(ada, media, 2);
    table.hold(bram, media, 2);
    Scene {
        errand: table.action(media, 1),
        table,
        media,
        ada,
        bram,
    }
}

impl Scene {
    fn act(&mut self, actor: CharacterId, verb: Verb) -> Refused<Acted> {
        self.table.act(actor, self.media, verb, Effort::default())
    }

    /// Attempts the errand, with dice that would succeed.
    fn run_errand(&mut self, actor: CharacterId) -> Option<Outcome> {
        self.table.script(&[8]);
        let errand = Verb::Use {
            action: self.errand,
            details: "Quietly".into(),
        };
        self.act(actor, errand).unwrap().outcome
    }

    fn errand_act(&self) -> Act {
        Act::Basic(Basic::List(self.errand))
    }

    fn block_errand(&mut self, actor: CharacterId) {
        self.act(
            actor,
            Verb::Block {
                action: self.errand_act(),
            },
        )
        .unwrap();
    }

    fn watch_errand(&mut self, actor: CharacterId) {
        self.table.script(&[10]);
        self.act(
            actor,
            Verb::Watch {
                action: self.errand_act(),
            },
        )
        .unwrap();
    }

    fn left(&self, character: CharacterId) -> u32 {
        self.table.game.purses(character, self.media)[0].left
    }

    fn running(&self) -> usize {
        self.table
            .game
            .running(self.media, self.table.game.game_time(self.table.now))
            .count()
    }
}

fn attack(target: CharacterId) -> Verb {
    Verb::Attack {
        target,
        details: String::new(),
    }
}

fn sheet(name: &str, resolve: u32) -> Sheet {
    Sheet {
        name: name.into(),
        values: vec![(Field::Trait(Trait::Resolve), Some(resolve))],
        ..Sheet::default()
    }
}

#[test]
fn g1_a_refusal_costs_nothing() {
    let mut scene = scene();
    let before = scene.table.game.rows();
    assert_eq!(
        scene.act(scene.ada, attack(scene.ada)),
        Err(Refusal::Yourself)
    );
    assert_eq!(scene.table.game.rows(), before);
}

#[test]
fn g1_what_turns_on_anothers_hidden_state_is_a_paid_outcome() {
    let mut scene = scene();
    scene.block_errand(scene.bram);
    assert_eq!(scene.run_errand(scene.ada), Some(Outcome::Blocked));
    assert_eq!(scene.left(scene.ada), 3);
}

#[test]
fn g1_attacking_someone_who_holds_nothing_is_charged_and_fails_like_any_other_failure() {
    let [held_nothing, defended] = [0, 2].map(|dots| {
        let mut scene = scene();
        scene.table.hold(scene.bram, scene.media, dots);
        let declared = scene.act(scene.ada, attack(scene.bram)).unwrap();
        scene.table.wait(DAY);
        assert_eq!(scene.left(scene.ada), 3);
        (declared, scene.table.read(scene.ada))
    });
    assert!(matches!(
        held_nothing.1[..],
        [Notice::AttackEnded { won: false, .. }]
    ));
    assert_eq!(held_nothing, defended);
}

#[test]
fn g1_an_unknown_a_hidden_and_a_retired_target_are_refused_alike() {
    let mut scene = scene();
    let hidden = scene.table.npc("The Prince");
    scene.table.stand(hidden, Standing::Hidden);
    scene.table.stand(scene.bram, Standing::Retired);
    for target in [CharacterId(u32::MAX), hidden, scene.bram] {
        assert_eq!(scene.act(scene.ada, attack(target)), Err(Refusal::Gone));
    }
}

#[test]
fn g2_nobody_learns_of_an_action_that_is_not_secret_unless_a_rule_tells_them() {
    let mut scene = scene();
    scene.run_errand(scene.ada);
    assert_eq!(scene.table.read(scene.bram), []);
    scene.watch_errand(scene.bram);
    scene.run_errand(scene.ada);
    assert!(matches!(
        scene.table.read(scene.bram)[..],
        [Notice::Lead { .. }]
    ));
    assert_eq!(scene.table.read(scene.ada), []);
}

#[test]
fn g3_a_week_two_weeks_and_thirty_days_are_counted_in_hours_and_over_at_their_exact_end() {
    let watch: fn(&mut Scene) = |scene| scene.watch_errand(scene.ada);
    let block: fn(&mut Scene) = |scene| scene.block_errand(scene.ada);
    let defend: fn(&mut Scene) = |scene| drop(scene.act(scene.ada, Verb::Defend).unwrap());
    for (place, hours) in [(watch, 168), (block, 336), (defend, 720)] {
        let mut scene = scene();
        place(&mut scene);
        scene.table.wait(hours * HOUR - 1);
        assert_eq!(scene.running(), 1);
        scene.table.wait(1);
        assert_eq!(scene.running(), 0);
    }
}

#[test]
fn g3_months_follow_the_chronicles_time_zone() {
    let mut table = Table::empty();
    let zone = Some("America/New_York".into());
    table
        .command(
            storyteller(),
            &Command::Setup(Setup {
                zone,
                ..setup(System::Allies)
            }),
        )
        .unwrap();
    assert_eq!(
        table.game.period().ends,
        Some(midnight(date(2027, 4, 1)) + 4 * HOUR)
    );
}

#[test]
fn g3_in_a_pause_no_timer_runs() {
    let mut scene = scene();
    scene.block_errand(scene.ada);
    scene.act(scene.ada, attack(scene.bram)).unwrap();
    scene.table.arrange(Task::Pause);
    scene.table.wait(20 * DAY);
    scene.table.arrange(Task::Resume);
    assert_eq!(scene.running(), 1);
    assert_eq!(scene.table.game.next_due(), Some(scene.table.now + DAY));
}

#[test]
fn g3_in_a_pause_no_period_ends() {
    for (mut table, ending) in [
        (Table::allies(), Task::Refresh),
        (Table::influence(), Task::Close),
    ] {
        table.arrange(Task::Pause);
        table.wait(60 * DAY);
        assert_eq!(table.desk(ending), Err(Refusal::Paused));
        assert_eq!(table.game.period().number, 1);
        assert!(!table.game.is_locked(table.now));
    }
}

#[test]
fn g3_in_a_pause_players_actions_are_refused() {
    let mut scene = scene();
    scene.table.arrange(Task::Pause);
    assert_eq!(scene.act(scene.ada, Verb::Defend), Err(Refusal::Paused));
    scene.table.arrange(Task::Resume);
    assert!(scene.act(scene.ada, Verb::Defend).is_ok());
}

#[test]
fn g4_the_starter_lists_have_the_three_actions_that_the_sources_name() {
    for (system, sphere, level, name) in [
        (System::Allies, "Bureaucratic", 2, "Handle code compliances"),
        (System::Allies, "Media", 4, "Kill major news reports"),
        (System::Influence, "Health", 4, "Acquire a body"),
    ] {
        let table = Table::new(system);
        let list = table.game.list(table.sphere(sphere));
        assert!(
            list.iter()
                .any(|action| action.level == level && action.name.as_str() == name)
        );
    }
}

#[test]
fn g4_storytellers_edit_the_list() {
    let mut scene = scene();
    scene.errand = scene.table.add_action(scene.media, 1, "Tip off a blogger");
    assert_eq!(scene.run_errand(scene.ada), Some(Outcome::Success));
    scene.table.arrange(Task::RemoveAction {
        sphere: scene.media,
        action: scene.errand,
    });
    let removed = Verb::Use {
        action: scene.errand,
        details: "Again".into(),
    };
    assert_eq!(scene.act(scene.ada, removed), Err(Refusal::Gone));
}

#[test]
fn g4_storytellers_replace_the_list() {
    let mut scene = scene();
    let rows = vec![ListRow {
        sphere: scene.media,
        level: 3,
        name: "Tip off a blogger".into(),
        description: None,
    }];
    scene.table.arrange(Task::ImportList {
        rows,
        replace: true,
    });
    assert_eq!(
        scene
            .table
            .game
            .actions
            .all()
            .filter(|action| action.listed)
            .count(),
        1
    );
    assert_eq!(scene.table.game.list(scene.media)[0].level, 3);
}

#[test]
fn g4_blocks_and_watches_follow_an_action_through_a_rename() {
    let mut scene = scene();
    scene.block_errand(scene.bram);
    scene.watch_errand(scene.bram);
    let name = "Tip off a blogger".into();
    scene.table.arrange(Task::Rename {
        sphere: scene.media,
        action: Some(scene.errand),
        name,
    });
    assert_eq!(scene.run_errand(scene.ada), Some(Outcome::Blocked));
    assert!(matches!(
        scene.table.read(scene.bram)[..],
        [Notice::Lead { .. }]
    ));
}

#[test]
fn g5_a_list_action_that_succeeds_waits_for_its_written_outcome() {
    let mut scene = scene();
    scene.run_errand(scene.ada);
    scene
        .table
        .answer(Answer::Narrate("It runs on page one.".into()))
        .unwrap();
    let [Notice::Narrated(crate::rules::facts::SentPassage { text, .. })] =
        &scene.table.read(scene.ada)[..]
    else {
        panic!()
    };
    assert_eq!(text.as_deref(), Some("It runs on page one."));
    assert_eq!(scene.table.game.queue().count(), 0);
}

#[test]
fn g5_a_list_action_that_fails_does_not_wait() {
    let mut scene = scene();
    let errand = Verb::Use {
        action: scene.errand,
        details: "Clumsily".into(),
    };
    assert_eq!(
        scene.act(scene.ada, errand).unwrap().outcome,
        Some(Outcome::Failure)
    );
    assert_eq!(scene.table.game.queue().count(), 0);
}

#[test]
fn g5_an_endeavor_waits_from_the_close() {
    let mut table = Table::influence();
    let health = table.sphere("Health");
    let ada = table.player("Ada");
    table.hold(ada, health, 1);
    let none = Actions::NONE;
    let verb = OrderVerb::Act {
        endeavor: table.action(health, 1),
        details: "Quietly".into(),
        boost: none,
    };
    let filing = Filing {
        place: table.game.home(health),
        venue: None,
        verb,
        actions: none,
        stealth: none,
        aid: none,
    };
    table.play(ada, Play::Order(filing)).unwrap();
    assert_eq!(table.game.queue().count(), 0);
    table.arrange(Task::Close);
    assert_eq!(table.game.queue().count(), 1);
}

#[test]
fn g6_attack_check_hold_follow_and_combine_need_another_character() {
    let mut scene = scene();
    let target = scene.ada;
    let gift = Verb::Combine {
        to: target,
        action: scene.errand_act(),
    };
    for verb in [
        attack(target),
        Verb::CheckHold { target },
        Verb::Follow { target },
        gift,
    ] {
        assert_eq!(scene.act(scene.ada, verb), Err(Refusal::Yourself));
    }
}

#[test]
fn g6_one_players_characters_cannot_combine() {
    let mut scene = scene();
    let to = scene
        .table
        .add("Ada's ghoul", scene.table.caller(scene.ada).person);
    let gift = Verb::Combine {
        to,
        action: scene.errand_act(),
    };
    assert_eq!(scene.act(scene.ada, gift), Err(Refusal::SamePlayer));
}

#[test]
fn g6_npcs_have_no_player_and_so_can_combine() {
    let mut scene = scene();
    let [sheriff, to] = ["The Sheriff", "The Hound"].map(|name| scene.table.npc(name));
    scene.table.hold(sheriff, scene.media, 1);
    assert!(
        scene
            .act(
                sheriff,
                Verb::Combine {
                    to,
                    action: scene.errand_act()
                }
            )
            .is_ok()
    );
}

#[test]
fn g7_creating_a_character_waits_for_approval() {
    let mut table = Table::allies();
    let person = table.newcomer();
    table
        .personal(person, Personal::Create(sheet("Cleo", 3)))
        .unwrap();
    assert_eq!(table.game.characters.count(), 0);
    table.answer(Answer::Approve).unwrap();
    let cleo = table.game.played_by(Some(person)).next().unwrap().id;
    assert_eq!(table.game.score(cleo, Trait::Resolve), Some(3));
}

#[test]
fn g7_a_claim_waits_for_approval_and_shows_nothing_until_then() {
    let mut table = Table::allies();
    let cleo = table.npc("Cleo");
    let person = table.newcomer();
    table.personal(person, Personal::Claim(cleo)).unwrap();
    assert_eq!(
        table.read(person),
        [Notice::Asked(Subject::Claim(Name::new("Cleo")))]
    );
    let claimant = Caller::member(person);
    assert_eq!(
        table.game.whose(claimant, Some(cleo)),
        Err(Refusal::NoLongerYours)
    );
    table.answer(Answer::Approve).unwrap();
    assert_eq!(table.game.whose(claimant, Some(cleo)), Ok(cleo));
}

#[test]
fn g7_changing_a_sheet_waits_for_approval() {
    let Scene { mut table, ada, .. } = scene();
    table
        .play(
            ada,
            Play::ChangeSheet {
                sheet: sheet("", 4),
                why: String::new(),
            },
        )
        .unwrap();
    assert_eq!(table.game.score(ada, Trait::Resolve), Some(1));
    table.answer(Answer::Approve).unwrap();
    assert_eq!(table.game.score(ada, Trait::Resolve), Some(4));
}

#[test]
fn g7_players_never_set_a_number_a_modifier_or_a_house_rule() {
    let Scene { mut table, ada, .. } = scene();
    for task in [
        Task::Set {
            character: ada,
            edit: Edit::Number(Field::Trait(Trait::Resolve), Some(5)),
        },
        Task::Modifier {
            character: ada,
            dice: Dice::MOST,
            sphere: None,
        },
        Task::HouseRule(Setting::DefenseWindow(0)),
    ] {
        assert_eq!(
            table.command(table.caller(ada), &task.into()),
            Err(Refusal::StorytellersOnly)
        );
    }
}

#[test]
fn a_move_of_the_other_system_is_refused() {
    let mut table = Table::influence();
    let ada = table.player("Ada");
    let brace = Play::Brace {
        sphere: table.sphere("Media"),
        uses: Uses::new(1).unwrap(),
        source: None,
    };
    assert_eq!(
        table.play(ada, brace),
        Err(Refusal::OtherSystem(System::Influence))
    );
}
