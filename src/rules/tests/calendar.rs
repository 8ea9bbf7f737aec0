//! A chronicle's own calendar, Types and numbers.

use jiff::civil::{Date, Weekday, date, time};
use strum::IntoEnumIterator;

use super::table::{Table, midnight, setup, storyteller};
use crate::rules::allies::plan::{Effort, Verb};
use crate::rules::command::Command;
use crate::rules::desk::{Answer, Setup, Task};
use crate::rules::facts::{Bulletin, Event, Notice, Refusal, SettingRefusal, Shown};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    Actions, Authority, Caller, CharacterId, DAY, Days, HOUR, Level, Measure, PeriodName, PersonId,
    Pool, System, Term, Time, Trait,
};
use crate::rules::play::Play;
use crate::rules::rulebook::{Budgeting, Deadline, HouseRule, NpcSeats, Refresh, Setting, Unused};

fn end_of(day: Date) -> Task {
    Task::Deadline(Deadline { day, at: None })
}

fn extend(days: u32) -> Task {
    Task::Extend {
        days: Days::new(days).unwrap(),
    }
}

/// Ends the period on time, in either system, and returns the next one's end.
fn next_end(table: &mut Table) -> Time {
    table.wait_until(table.game.period().ends.unwrap());
    if table.game.system() == System::Influence {
        table.arrange(Task::Close);
    }
    table.game.period().ends.unwrap()
}

fn bulletins(table: &mut Table, reader: CharacterId) -> Vec<Bulletin> {
    let bulletin = |notice| match notice {
        Notice::Bulletin { bulletin, .. } => Some(bulletin),
        _ => None,
    };
    table
        .read(reader)
        .into_iter()
        .filter_map(bulletin)
        .collect()
}

#[test]
fn g3_later_ends_follow_the_deadline_at_the_same_local_time() {
    for (system, cadence) in [
        (System::Allies, Setting::Refresh(Refresh::FORTNIGHTLY)),
        (System::Influence, Setting::Cycle(Refresh::FORTNIGHTLY)),
    ] {
        let mut table = Table::empty();
        let zone = Some("America/Chicago".into());
        table
            .command(
                storyteller(),
                &Command::Setup(Setup {
                    zone,
                    ..setup(system)
                }),
            )
            .unwrap();
        // The rule comes second, and leaves the deadline where it is.
        table.arrange(Task::Deadline(Deadline {
            day: date(2027, 3, 10),
            at: Some(time(18, 0, 0, 0)),
        }));
        table.house_rule(cadence);
        assert_eq!(table.game.period().ends, Some(midnight(date(2027, 3, 11))));
        assert_eq!(next_end(&mut table), midnight(date(2027, 3, 25)) + -HOUR);
        assert_eq!(
            table.game.period().month,
            PeriodName::Ending(date(2027, 3, 24))
        );
    }
}

#[test]
fn g3_a_short_month_ends_on_its_last_day_and_the_next_is_long_again() {
    let mut table = Table::influence();
    table.arrange(end_of(date(2028, 1, 30)));
    assert_eq!(next_end(&mut table), midnight(date(2028, 3, 1)));
    assert_eq!(next_end(&mut table), midnight(date(2028, 3, 31)));
}

#[test]
fn g3_an_extension_moves_one_end_and_a_second_one_says_the_total() {
    for mut table in [Table::allies(), Table::influence()] {
        table.arrange(end_of(date(2027, 3, 10)));
        table.arrange(extend(3));
        table.desk(extend(2)).unwrap();
        assert!(matches!(
            table.events(),
            [Event::Announced(Bulletin::Extended {
                days: 2,
                total: 5,
                ..
            })]
        ));
        assert_eq!(
            table.game.period().month,
            PeriodName::Ending(date(2027, 3, 15))
        );
        assert_eq!(next_end(&mut table), midnight(date(2027, 4, 11)));
    }
}

#[test]
fn g3_a_period_whose_end_fell_in_a_pause_gets_back_the_time_that_it_had_left() {
    for mut table in [Table::allies(), Table::influence()] {
        let ada = table.player("Ada");
        let ends = table.game.period().ends.unwrap();
        table.desk(Task::Pause).unwrap();
        table.wait(DAY);
        table.desk(Task::Resume).unwrap();
        assert_eq!(
            bulletins(&mut table, ada),
            [Bulletin::Paused, Bulletin::Resumed(None)]
        );

        table.wait_until(ends + -5 * DAY);
        table.arrange(Task::Pause);
        table.wait(9 * DAY);
        table.arrange(Task::Resume);
        assert_eq!(table.game.period().ends, Some(table.now + 5 * DAY));
        assert_eq!(next_end(&mut table), midnight(date(2027, 5, 1)));
    }
}

#[test]
fn i5_a_manual_cycle_has_no_end_until_one_is_set() {
    let mut table = Table::influence();
    table.house_rule(Setting::Cycle(Refresh::Manual));
    assert_eq!(table.game.next_due(), None);
    table.arrange(end_of(date(2027, 3, 10)));
    table.wait(9 * DAY);
    assert!(table.game.is_locked(table.now));
    table.arrange(Task::Close);
    assert_eq!(table.game.period().ends, None);
}

#[test]
fn two_storytellers_together_move_the_calendar_once() {
    let other = Caller::member(PersonId(9)).with(Authority::Storyteller);
    for task in [Task::Skip, Task::Refresh] {
        let mut table = Table::allies();
        table.arrange(task.clone());
        assert_eq!(
            table.command(other, &task.clone().into()),
            Err(SettingRefusal::JustDone(PersonId(0)).into())
        );
        assert_eq!(table.desk(task.clone()), Ok(()));
        table.wait(HOUR);
        assert_eq!(table.command(other, &task.into()), Ok(()));
    }
}

#[test]
fn i4_kept_actions_last_one_more_cycle() {
    let mut table = Table::influence();
    let ada = table.player("Ada");
    let health = table.sphere("Health");
    table.hold(ada, health, 3);
    table.house_rule(Setting::Unused(Unused::Kept));
    for _ in 0..2 {
        table.arrange(Task::Close);
        assert_eq!(table.game.budget(ada, table.game.home(health)).left, 12);
    }
    table.play(ada, Play::GrowTheRest).unwrap();
    table.arrange(Task::Close);
    assert_eq!(table.game.kept_actions(ada, table.game.home(health)), 0);
}

#[test]
fn a14_by_house_rule_npcs_take_no_seats_and_nobody_buys_a_level_that_has_none() {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    let prince = table.npc("Prince");
    let media = table.sphere("Media");
    table.house_rule(Setting::AlliesSeats([Some(1), Some(0), None, None, None]));
    table.hold(prince, media, 1);
    table.play(ada, Play::BuyAllies { sphere: media }).unwrap();
    assert!(matches!(
        table.answer(Answer::Approve),
        Err(Refusal::LevelFull { .. })
    ));
    table.house_rule(Setting::NpcSeats(NpcSeats::Off));
    table.answer(Answer::Approve).unwrap();
    assert_eq!(table.game.breaches(), []);
    assert!(matches!(
        table.play(ada, Play::BuyAllies { sphere: media }),
        Err(Refusal::TopLevel { most: 1, .. })
    ));
}

/// The attacker's own side of an Attack in a Type with this one Skill.
fn attack_pool(skill: &str, status: u32, fame: u32) -> Pool {
    let mut table = Table::allies();
    let ada = table.player("Ada");
    let target = table.player("Bram");
    table.arrange(Task::SetType {
        name: "Underworld".into(),
        skills: vec![Trait::skill(skill).unwrap()],
    });
    let sphere = table.sphere("Underworld");
    table.hold(ada, sphere, 1);
    table.set(ada, sphere, Measure::Status, status);
    table.score(ada, Trait::Fame, fame);
    let attack = Verb::Attack {
        target,
        details: String::new(),
    };
    match table
        .act(ada, sphere, attack, Effort::default())
        .unwrap()
        .shown
    {
        Shown::OwnSide { pool, .. } => pool,
        other => panic!("{other:?}"),
    }
}

#[test]
fn a1_a10_a_type_rolls_its_own_skill_which_may_be_a_mental_one() {
    for (skill, penalty) in [("intimidation", -1), ("Investigation", -3), ("CRAFTS", -3)] {
        let unskilled = Term::Unskilled(Trait::skill(skill).unwrap());
        assert_eq!(
            attack_pool(skill, 0, 0).0.last(),
            Some(&(unskilled, penalty))
        );
    }
}

#[test]
fn a10_fame_stands_in_for_status_wherever_it_is_higher() {
    assert_eq!(attack_pool("Brawl", 1, 3).0[2], (Term::Fame, 3));
    assert_eq!(attack_pool("Brawl", 1, 3).total(), 3);
    assert_eq!(attack_pool("Brawl", 4, 3).0[2], (Term::Status, 4));
}

#[test]
fn g4_a_new_level_keeps_an_actions_description_and_a_blank_removes_it() {
    let mut table = Table::allies();
    let sphere = table.sphere("Media");
    let action = table.add_action(sphere, 1, "Leak a memo");
    for (level, typed, kept) in [
        (1, Some("By\nmorning"), Some("By morning")),
        (2, None, Some("By morning")),
        (2, Some("-"), None),
    ] {
        table.arrange(Task::AddAction {
            sphere,
            level: Level::new(level).unwrap(),
            name: "Leak a memo".into(),
            description: typed.map(String::from),
        });
        assert_eq!(table.game.action(action).description.as_deref(), kept);
    }
}

#[test]
fn every_house_rule_reads_back_its_own_value() {
    for rule in HouseRule::iter() {
        assert_eq!(
            rule.read(&rule.standard().to_string()),
            Some(rule.standard())
        );
        assert_eq!(rule.read("-1"), None);
    }
    assert_eq!(
        HouseRule::BlockDays.read("10 Days"),
        Some(Setting::BlockDays(10))
    );
    assert_eq!(HouseRule::BlockDays.read("10 hours"), None);
}

/// A chronicle in Chicago, with its coming ends as its own clocks read them.
fn ends_of(system: System, tasks: &[Task]) -> Vec<String> {
    let mut table = Table::empty();
    let setup = Setup {
        zone: Some("America/Chicago".into()),
        ..setup(system)
    };
    table
        .command(storyteller(), &Command::Setup(setup))
        .unwrap();
    for task in tasks {
        table.arrange(task.clone());
    }
    let zone = table.game.zone();
    let ends = [
        table.game.period().ends.unwrap(),
        next_end(&mut table),
        next_end(&mut table),
    ];
    ends.map(|end| {
        zone.to_datetime(end.timestamp())
            .strftime("%a %-d %b %H:%M")
            .to_string()
    })
    .into()
}

#[test]
fn g3_a_period_can_end_every_few_weeks_or_on_a_named_weekday() {
    let evening = |day| {
        Task::Deadline(Deadline {
            day: date(2027, 3, day),
            at: Some(time(20, 0, 0, 0)),
        })
    };
    let last_saturday = Refresh::Nth(-1, Weekday::Saturday);
    for (system, rule) in [
        (System::Allies, Setting::Refresh as fn(_) -> _),
        (System::Influence, Setting::Cycle),
    ] {
        let ends = |every, deadline: Option<Task>| {
            ends_of(
                system,
                &Vec::from_iter([Task::HouseRule(rule(every))].into_iter().chain(deadline)),
            )
        };
        assert_eq!(
            ends(Refresh::Weeks(4), Some(evening(10))),
            ["Wed 10 Mar 20:00", "Wed 7 Apr 20:00", "Wed 5 May 20:00"]
        );
        assert_eq!(
            ends(last_saturday, None),
            ["Sun 28 Mar 00:00", "Sun 25 Apr 00:00", "Sun 30 May 00:00"]
        );
        assert_eq!(
            ends(last_saturday, Some(evening(27))),
            ["Sat 27 Mar 20:00", "Sat 24 Apr 20:00", "Sat 29 May 20:00"]
        );
        // A deadline just before the named day leaves no period of a day or two.
        assert_eq!(
            ends(last_saturday, Some(evening(25))),
            ["Thu 25 Mar 20:00", "Sat 24 Apr 20:00", "Sat 29 May 20:00"]
        );
        assert_eq!(
            ends(Refresh::Nth(1, Weekday::Tuesday), None),
            ["Wed 7 Apr 00:00", "Wed 5 May 00:00", "Wed 2 Jun 00:00"]
        );
    }
}

/// What Health 4 has left in each of five fortnights, which first end on 10 and 24 March, 7 and 21
/// April and 5 May, if it spends three in each. `meddling` is done in the second.
fn monthly_budgets(unused: Unused, meddling: Option<Task>) -> Vec<u32> {
    let mut table = Table::influence();
    let ada = table.player("Ada");
    let place = table.game.home(table.sphere("Health"));
    table.hold(ada, place.sphere, 4);
    let rules = vec![
        Setting::Cycle(Refresh::FORTNIGHTLY),
        Setting::Budget(Budgeting::Monthly),
        Setting::Unused(unused),
    ];
    table.arrange(Task::ImportRules(rules));
    table.arrange(end_of(date(2027, 3, 10)));
    let mut left = Vec::new();
    for cycle in 1..=5 {
        if let Some(task) = meddling.clone().filter(|_| cycle == 2) {
            table.arrange(task);
        }
        left.push(table.game.budget(ada, place).left);
        let conceal = Filing {
            place,
            venue: None,
            verb: OrderVerb::Conceal,
            actions: Actions::new(3).unwrap(),
            stealth: Actions::NONE,
            aid: Actions::NONE,
        };
        table.play(ada, Play::Order(conceal)).unwrap();
        next_end(&mut table);
    }
    left
}

#[test]
fn i4_the_cycles_of_a_calendar_month_can_share_one_budget() {
    assert_eq!(monthly_budgets(Unused::Lost, None), [8, 5, 8, 5, 8]);
    assert_eq!(monthly_budgets(Unused::Kept, None), [8, 5, 10, 7, 12]);
}

#[test]
fn i4_a_cycle_belongs_to_the_month_for_which_it_was_first_scheduled() {
    assert_eq!(
        monthly_budgets(Unused::Lost, Some(extend(10))),
        [8, 5, 8, 5, 8]
    );
    assert_eq!(
        monthly_budgets(Unused::Lost, Some(end_of(date(2027, 4, 1)))),
        [8, 5, 8, 5, 8]
    );
}
