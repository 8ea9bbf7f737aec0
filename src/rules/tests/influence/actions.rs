//! I1 to I5, I7 and I8: levels, actions, the sealed sheet and aid.

use jiff::civil::date;

use super::{Scene, actions, scene};
use crate::rules::command::Personal;
use crate::rules::desk::{Answer, Edit, Task};
use crate::rules::facts::{Breach, Event, Notice, OrderFinding, Refusal, Refused};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    CharacterId, Field, Measure, Name, PeriodName, Place, Sheet, System, Trait,
};
use crate::rules::play::Play;
use crate::rules::rulebook::{Close, Setting};
use crate::rules::tests::table::{Table, midnight};

impl Scene {
    fn health_level(&self) -> Field {
        let Place { sphere, city } = self.health;
        Field::Held {
            sphere,
            city,
            measure: Measure::Level,
        }
    }

    fn buy(&mut self, buyer: CharacterId) -> Refused {
        self.table
            .play(buyer, Play::BuyInfluence { place: self.health })
    }

    fn create(&mut self, values: Vec<(Field, Option<u32>)>) -> Refused {
        let person = self.table.newcomer();
        let sheet = Sheet {
            name: "Dov".into(),
            values,
            ..Sheet::default()
        };
        self.table.personal(person, Personal::Create(sheet))
    }

    fn give(&mut self, donor: CharacterId, to: CharacterId, count: u32) -> Refused {
        self.order(donor, OrderVerb::Combine { to }, count)
    }

    fn grow_with_aid(&mut self, owner: CharacterId, effect: u32, aid: u32) -> Refused {
        self.file(
            owner,
            Filing {
                aid: actions(aid),
                ..self.filing(OrderVerb::Grow, effect)
            },
        )
    }

    fn wait_for_april(&mut self) {
        self.table.wait_until(midnight(date(2027, 4, 1)));
    }
}

#[test]
fn i1_there_are_fifteen_categories_without_military_or_espionage() {
    let table = Table::influence();
    let spheres = table.game.spheres_in_play();
    let names: Vec<_> = spheres.iter().map(|sphere| sphere.name.as_str()).collect();
    assert_eq!(
        names.join(", "),
        "Bureaucracy, Church, Finance, Health, High Society, Industry, Legal, Media, Occult, \
         Police, Political, Street, Transportation, Underworld, University"
    );
}

#[test]
fn i1_political_is_also_written_politics() {
    let mut table = Table::influence();
    let added = table.desk(Task::AddSphere {
        name: "Politics".into(),
    });
    assert_eq!(added, Err(Refusal::NameTaken(Name::new("Political"))));
}

#[test]
fn i1_a_level_is_at_most_ten() {
    let mut scene = scene([10, 0, 0]);
    let edit = Edit::Number(scene.health_level(), Some(11));
    let set = scene.table.desk(Task::Set {
        character: scene.ada,
        edit,
    });
    assert!(matches!(
        set,
        Err(Refusal::OutOfRange {
            least: 0,
            most: 10,
            ..
        })
    ));
}

#[test]
fn i1_influences_in_different_cities_are_separate_and_city_says_which_acts() {
    let mut scene = scene([5, 0, 0]);
    let chicago = scene.table.city("Chicago", "North America");
    let place = scene.health_in(chicago);
    scene.table.set_in(scene.ada, place, Measure::Level, 1);
    let grow = |scene: &Scene, effect| Filing {
        place,
        ..scene.filing(OrderVerb::Grow, effect)
    };
    let too_much = scene.file(scene.ada, grow(&scene, 3));
    assert!(matches!(
        too_much,
        Err(Refusal::NotEnoughActions { left: 2, .. })
    ));
    scene.file(scene.ada, grow(&scene, 2)).unwrap();
    assert_eq!(scene.budget(scene.ada).left, 10);
}

#[test]
fn i2_levels_over_all_cities_total_at_most_the_traits() {
    let mut scene = scene([2, 0, 0]);
    let chicago = scene.table.city("Chicago", "North America");
    scene
        .table
        .set_in(scene.ada, scene.health_in(chicago), Measure::Level, 1);
    for name in [Trait::Physical, Trait::Social, Trait::Mental] {
        scene.table.score(scene.ada, name, 1);
    }
    assert_eq!(
        scene.buy(scene.ada),
        Err(Refusal::OverCap {
            system: System::Influence,
            cap: 3
        })
    );
    scene.table.score(scene.ada, Trait::Mental, 2);
    assert_eq!(scene.buy(scene.ada), Ok(()));
}

#[test]
fn i2_with_no_trait_recorded_there_is_no_limit() {
    let mut scene = scene([4, 0, 0]);
    scene.table.hold(scene.ada, scene.table.sphere("Media"), 10);
    assert_eq!(scene.buy(scene.ada), Ok(()));
}

#[test]
fn i2_creation_gives_no_level_above_five_and_no_more_than_the_traits() {
    let mut scene = scene([0, 0, 0]);
    let system = System::Influence;
    let level = scene.health_level();
    assert_eq!(
        scene.create(vec![(level, Some(6))]),
        Err(Refusal::CreationLimit(system))
    );
    let frail = vec![(level, Some(5)), (Field::Trait(Trait::Social), Some(4))];
    assert_eq!(
        scene.create(frail),
        Err(Refusal::OverCap { system, cap: 4 })
    );
    assert_eq!(scene.create(vec![(level, Some(5))]), Ok(()));
}

#[test]
fn i2_experience_buys_no_level_above_five() {
    let mut scene = scene([5, 0, 0]);
    assert!(matches!(
        scene.buy(scene.ada),
        Err(Refusal::TopLevel { most: 5, .. })
    ));
}

#[test]
fn i2_a_purchase_needs_approval() {
    let mut scene = scene([4, 0, 0]);
    scene.buy(scene.ada).unwrap();
    assert_eq!(scene.level(scene.ada), 4);
    scene.table.answer(Answer::Approve).unwrap();
    assert_eq!(scene.level(scene.ada), 5);
}

#[test]
fn i3_levels_eight_nine_and_ten_seat_three_two_and_one_with_npcs_included() {
    for (level, seats) in [(8, 3), (9, 2), (10, 1)] {
        let mut scene = scene([level, 0, 0]);
        for rival in 1..seats {
            scene.rival(&format!("Rival {rival}"), level);
        }
        assert_eq!(scene.table.game.breaches(), []);
        scene.rival("One too many", level);
        let [Event::Breach(breach)] = scene.table.events() else {
            panic!("level {level} was not overfilled");
        };
        assert!(matches!(breach, Breach::Overfilled { seats: said, .. } if *said == seats));
    }
}

#[test]
fn i3_lower_levels_seat_any_number() {
    let mut scene = scene([7, 7, 7]);
    scene.rival("Dov", 7);
    scene.rival("Eve", 7);
    assert_eq!(scene.table.game.breaches(), []);
}

#[test]
fn i3_seats_are_per_city_and_count_the_exact_level() {
    let mut scene = scene([10, 9, 9]);
    let chicago = scene.table.city("Chicago", "North America");
    scene
        .table
        .set_in(scene.bram, scene.health_in(chicago), Measure::Level, 10);
    assert_eq!(scene.table.game.breaches(), []);
}

#[test]
fn i3_a_character_knocked_down_into_a_full_level_overfills_it() {
    let mut scene = scene([10, 9, 9]);
    scene.attack(scene.bram, scene.ada, 11);
    scene.close();
    assert_eq!(scene.table.game.holders(scene.health, 9).count(), 3);
}

#[test]
fn i4_an_influence_has_twice_its_level_in_actions() {
    for level in 1..=10 {
        let scene = scene([level, 0, 0]);
        assert_eq!(scene.budget(scene.ada).left, 2 * level);
    }
    let mut scene = scene([3, 0, 0]);
    scene.order(scene.ada, OrderVerb::Grow, 6).unwrap();
    let one_more = scene.order(scene.ada, OrderVerb::Conceal, 1);
    assert!(matches!(
        one_more,
        Err(Refusal::NotEnoughActions {
            needed: 1,
            left: 0,
            ..
        })
    ));
}

#[test]
fn i4_unused_actions_lapse() {
    let mut scene = scene([3, 0, 0]);
    scene.order(scene.ada, OrderVerb::Conceal, 1).unwrap();
    scene.close();
    assert_eq!(scene.budget(scene.ada).left, 6);
}

#[test]
fn i4_any_order_needs_level_one() {
    let mut scene = scene([0, 0, 0]);
    assert_eq!(
        scene.order(scene.ada, OrderVerb::Conceal, 1),
        Err(Refusal::NoInfluence(Name::new("Health")))
    );
}

#[test]
fn i5_orders_are_sealed_until_the_close() {
    let mut scene = scene([5, 1, 0]);
    scene.attack(scene.ada, scene.bram, 4);
    assert_eq!(scene.table.read(scene.bram), []);
    assert_eq!(scene.level(scene.bram), 1);
}

#[test]
fn i5_an_order_can_be_withdrawn_until_the_month_locks() {
    let mut scene = scene([4, 0, 0]);
    scene.attempt(scene.ada, 0, 0);
    scene.table.wait_until(midnight(date(2027, 4, 1)) + -1);
    scene
        .table
        .play(scene.ada, Play::Withdraw { order: 1 })
        .unwrap();
    assert_eq!(scene.budget(scene.ada).left, 8);
    scene.close();
    assert_eq!(scene.findings(scene.ada), []);
}

#[test]
fn i5_in_a_locked_month_nothing_is_filed_given_or_withdrawn() {
    let mut scene = scene([4, 0, 0]);
    scene.attempt(scene.ada, 0, 0);
    scene.wait_for_april();
    let locked = Err(Refusal::MonthLocked(PeriodName::Month(date(2027, 3, 1))));
    assert_eq!(scene.order(scene.ada, OrderVerb::Grow, 1), locked);
    assert_eq!(scene.give(scene.ada, scene.bram, 2), locked);
    assert_eq!(
        scene.table.play(scene.ada, Play::Withdraw { order: 1 }),
        locked
    );
}

#[test]
fn i5_the_order_of_filing_never_matters() {
    let mut scene = scene([4, 4, 4]);
    scene.attempt(scene.ada, 0, 0);
    scene.block(scene.bram, 1);
    scene.attempt(scene.cleo, 0, 0);
    scene.close();
    assert_eq!(scene.findings(scene.ada), [OrderFinding::Blocked]);
    assert_eq!(scene.findings(scene.cleo), [OrderFinding::Blocked]);
}

#[test]
fn i5_a_repeat_adds_to_the_order_and_limits_apply_to_the_sum() {
    let mut scene = scene([5, 5, 0]);
    scene.attack(scene.ada, scene.bram, 4);
    // Alone, 2 would be too weak an Attack, and 4 too weak for Bram.
    scene
        .order(scene.ada, OrderVerb::Attack { contact: 1 }, 2)
        .unwrap();
    scene.close();
    assert_eq!(scene.findings(scene.ada), [OrderFinding::Success]);
}

#[test]
fn i5_orders_on_different_contacts_never_add() {
    let mut scene = scene([5, 5, 0]);
    scene.attack(scene.ada, scene.bram, 4);
    scene.attack(scene.ada, scene.bram, 4);
    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Failure, OrderFinding::Failure]
    );
}

#[test]
fn i5_each_endeavor_stands_alone() {
    let mut scene = scene([5, 4, 0]);
    scene.block(scene.bram, 2);
    scene.attempt(scene.ada, 1, 0);
    scene.attempt(scene.ada, 1, 0);
    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Blocked, OrderFinding::Blocked]
    );
}

#[test]
fn i5_a_locked_month_waits_for_a_storyteller() {
    let mut scene = scene([1, 0, 0]);
    scene.table.wait_until(midnight(date(2027, 4, 20)));
    assert_eq!(
        scene.table.game.period().month,
        PeriodName::Month(date(2027, 3, 1))
    );
}

#[test]
fn i5_by_house_rule_the_month_closes_by_itself() {
    let mut scene = scene([1, 0, 0]);
    scene.table.house_rule(Setting::Close(Close::Automatic));
    scene.wait_for_april();
    assert_eq!(
        scene.report(scene.ada).month,
        PeriodName::Month(date(2027, 3, 1))
    );
}

#[test]
fn i5_closing_opens_the_next_month_or_the_current_one_if_that_is_later() {
    let mut scene = scene([1, 0, 0]);
    scene.close();
    assert_eq!(
        scene.table.game.period().month,
        PeriodName::Month(date(2027, 4, 1))
    );
    scene.table.wait_until(midnight(date(2027, 7, 10)));
    scene.close();
    assert_eq!(
        scene.table.game.period().month,
        PeriodName::Month(date(2027, 7, 1))
    );
}

#[test]
fn i7_a_gift_gives_half_as_much_aid_for_this_month() {
    let mut scene = scene([3, 1, 0]);
    scene.give(scene.ada, scene.bram, 6).unwrap();
    assert_eq!(scene.budget(scene.ada).left, 0);
    assert_eq!(scene.budget(scene.bram).aid_left, 3);
    scene.close();
    assert_eq!(scene.budget(scene.bram).aid_left, 0);
}

#[test]
fn i7_aid_is_in_the_donors_category_and_city() {
    let mut scene = scene([3, 1, 0]);
    let chicago = scene.table.city("Chicago", "North America");
    scene.give(scene.ada, scene.bram, 2).unwrap();
    for place in [
        scene.health_in(chicago),
        scene.table.game.home(scene.table.sphere("Media")),
    ] {
        scene.table.set_in(scene.bram, place, Measure::Level, 1);
        let aided = Filing {
            place,
            aid: actions(1),
            ..scene.filing(OrderVerb::Grow, 1)
        };
        assert!(matches!(
            scene.file(scene.bram, aided),
            Err(Refusal::NotEnoughAid { left: 0, .. })
        ));
    }
}

#[test]
fn i7_a_gift_is_accepted_whatever_the_recipient_holds_and_they_are_told() {
    let mut scene = scene([3, 0, 0]);
    scene.give(scene.ada, scene.bram, 4).unwrap();
    let told = Notice::Aided {
        donor: Some(Name::new("Ada")),
        place: Name::new("Health"),
        aid: 2,
        usable: false,
    };
    assert_eq!(scene.table.read(scene.bram), [told]);
}

#[test]
fn i7_a_gift_cannot_be_taken_back() {
    let mut scene = scene([3, 1, 0]);
    scene.give(scene.ada, scene.bram, 2).unwrap();
    assert_eq!(
        scene.table.play(scene.ada, Play::Withdraw { order: 1 }),
        Err(Refusal::CannotWithdraw)
    );
}

#[test]
fn i7_aid_pays_the_part_of_a_price_that_the_order_says() {
    let mut scene = scene([3, 1, 0]);
    scene.give(scene.ada, scene.bram, 6).unwrap();
    scene.grow_with_aid(scene.bram, 3, 2).unwrap();
    assert_eq!(scene.budget(scene.bram).left, 1);
    assert_eq!(scene.budget(scene.bram).aid_left, 1);
}

#[test]
fn i7_aid_never_brings_level() {
    let mut scene = scene([5, 3, 0]);
    scene.give(scene.ada, scene.bram, 8).unwrap();
    let filed = scene.file(
        scene.bram,
        Filing {
            aid: actions(4),
            ..scene.endeavor(0, 0)
        },
    );
    assert!(matches!(
        filed,
        Err(Refusal::LevelTooLow {
            needed: 4,
            held: 3,
            ..
        })
    ));
}

#[test]
fn i7_aid_cannot_be_given_on() {
    let mut scene = scene([4, 1, 1]);
    scene.give(scene.ada, scene.bram, 8).unwrap();
    let gift = scene.filing(OrderVerb::Combine { to: scene.cleo }, 4);
    let given_on = scene.file(
        scene.bram,
        Filing {
            aid: actions(4),
            ..gift
        },
    );
    assert!(given_on.is_err());
    assert_eq!(scene.budget(scene.cleo).aid_left, 0);
}

#[test]
fn i7_borrowed_actions_become_aid_at_two_for_one() {
    let mut scene = scene([1, 0, 0]);
    scene.table.arrange(Task::Aid {
        character: scene.ada,
        place: scene.health,
        actions: actions(6),
    });
    assert_eq!(scene.budget(scene.ada).aid_left, 3);
}

#[test]
fn i7_actions_moved_from_another_category_become_aid_once_approved() {
    let mut scene = scene([3, 0, 0]);
    let media = scene.table.game.home(scene.table.sphere("Media"));
    scene.table.hold(scene.ada, media.sphere, 1);
    scene
        .order(scene.ada, OrderVerb::Assist { to: media.sphere }, 4)
        .unwrap();
    assert_eq!(scene.table.game.budget(scene.ada, media).aid_left, 0);
    scene.table.answer(Answer::Approve).unwrap();
    assert_eq!(scene.table.game.budget(scene.ada, media).aid_left, 2);
    assert_eq!(scene.budget(scene.ada).left, 2);
}

#[test]
fn i7_an_odd_gift_or_aid_above_the_price_is_refused() {
    let mut scene = scene([5, 1, 0]);
    assert_eq!(scene.give(scene.ada, scene.bram, 3), Err(Refusal::OddGift));
    scene.give(scene.ada, scene.bram, 8).unwrap();
    assert_eq!(
        scene.grow_with_aid(scene.bram, 2, 3),
        Err(Refusal::AidAbovePrice { price: 2 })
    );
}

#[test]
fn i8_no_order_takes_more_than_thirty_actions_and_aid_counts_twice() {
    let mut scene = scene([9, 9, 0]);
    scene.give(scene.bram, scene.ada, 18).unwrap();
    assert_eq!(
        scene.grow_with_aid(scene.ada, 24, 7),
        Err(Refusal::TooManyActions { total: 31 })
    );
    assert_eq!(scene.grow_with_aid(scene.ada, 24, 6), Ok(()));
    assert_eq!(
        scene.grow_with_aid(scene.ada, 1, 1),
        Err(Refusal::TooManyActions { total: 32 })
    );
}
