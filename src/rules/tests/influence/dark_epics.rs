//! D1 to D8.

use itertools::Itertools;

use super::{Scene, actions, scene};
use crate::rules::desk::Task;
use crate::rules::facts::{
    Breach, ContactView, Event, Foreign, Notice, OrderFinding, Refusal, Refused, Rise,
};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{CharacterId, Glimpse, Meeting, Name, OrderKind, Quarry};
use crate::rules::play::Play;
use crate::rules::rulebook::{Book, HouseRule, Setting};
use crate::rules::tests::table::FIRST_DAY;

fn dark(levels: [u32; 3]) -> Scene {
    let mut scene = scene(levels);
    scene.table.house_rule(Setting::Book(Book::DarkEpics));
    scene
}

fn watch_on(kind: OrderKind) -> OrderVerb {
    OrderVerb::Watch(Quarry::Kind(kind))
}

fn bare(kind: OrderKind) -> Glimpse<Name> {
    Glimpse { kind, named: None }
}

impl Scene {
    fn sneak(&mut self, owner: CharacterId, verb: OrderVerb, effect: u32, stealth: u32) -> Refused {
        self.file(
            owner,
            Filing {
                stealth: actions(stealth),
                ..self.filing(verb, effect)
            },
        )
    }

    /// Follows through a new contact.
    fn follow(&mut self, follower: CharacterId, other: CharacterId, effect: u32, stealth: u32) {
        let contact = self.contact(follower, other, true);
        self.sneak(follower, OrderVerb::Follow { contact }, effect, stealth)
            .unwrap();
    }

    fn share(&mut self, giver: CharacterId, contact: u32, to: CharacterId) -> Refused {
        self.table.play(giver, Play::ShareContact { contact, to })
    }

    fn body_name(&self) -> Quarry<Name> {
        Quarry::Endeavor(self.table.game.names().action(self.body))
    }

    /// The orders that the newest entry said no longer fit, by their numbers.
    fn unfit(&self) -> Vec<u32> {
        let unfit = self.table.events().iter().filter_map(|event| match event {
            Event::Breach(Breach::Unfit { order, .. }) => Some(*order),
            _ => None,
        });
        unfit.sorted().collect()
    }
}

#[test]
fn d1_choosing_the_book_sets_five_numbers_and_each_can_still_be_changed() {
    let mut scene = dark([4, 0, 0]);
    let numbers = |scene: &Scene| {
        use HouseRule::*;
        [
            Actions,
            InfluenceGrowth,
            OrderCap,
            AttackMin,
            InfluenceSeats,
        ]
        .map(|rule| scene.table.game.rulebook().value(rule))
    };
    assert_eq!(
        numbers(&scene),
        [
            "1,2,3,4,5,6,7,8,9,10",
            "3,6,9,12,15,18,21,24,27",
            "20",
            "1",
            "any,any,any,any,any,any,any,any,any,any"
        ]
    );
    scene.table.house_rule(Setting::OrderCap(12));
    scene.table.house_rule(Setting::Book(Book::DarkEpics));
    assert_eq!(numbers(&scene)[2], "12");
    scene.table.arrange(Task::ImportRules(vec![
        Setting::AttackMin(2),
        Setting::Book(Book::Walker),
    ]));
    assert_eq!(numbers(&scene)[2..4], ["30", "2"]);
}

#[test]
fn d2_stealth_adds_to_the_price_and_counts_towards_the_cap() {
    let mut scene = dark([9, 0, 0]);
    scene.table.house_rule(Setting::OrderCap(6));
    scene.sneak(scene.ada, OrderVerb::Grow, 3, 2).unwrap();
    assert_eq!(scene.budget(scene.ada).left, 4);
    assert_eq!(
        scene.sneak(scene.ada, OrderVerb::Grow, 1, 1),
        Err(Refusal::TooManyActions { total: 7 })
    );
    assert_eq!(
        scene.sneak(scene.ada, OrderVerb::Conceal, 1, 1),
        Err(Refusal::OtherBook(Foreign::Stealth(OrderKind::Conceal)))
    );
    scene.close();
    assert_eq!(scene.banked(scene.ada), 3);
}

#[test]
fn d2_an_order_that_is_hidden_reads_exactly_as_no_order() {
    let report = |stealth: Option<u32>| {
        let mut scene = dark([8, 9, 0]);
        scene
            .order(scene.ada, watch_on(OrderKind::Grow), 2)
            .unwrap();
        scene.follow(scene.ada, scene.bram, 2, 0);
        if let Some(stealth) = stealth {
            scene
                .sneak(scene.bram, OrderVerb::Grow, 1, stealth)
                .unwrap();
        }
        scene.close();
        scene.report(scene.ada)
    };
    assert_eq!(report(Some(2)), report(None));
    assert_ne!(report(Some(1)), report(None));
}

#[test]
fn d2_stealth_does_not_prevent_the_contacts_of_an_attack_or_a_block() {
    let mut scene = dark([10, 4, 1]);
    let (endeavor, contact) = (scene.body, scene.contact(scene.ada, scene.cleo, true));
    scene
        .sneak(scene.ada, OrderVerb::Block { endeavor }, 1, 4)
        .unwrap();
    scene
        .sneak(scene.ada, OrderVerb::Attack { contact }, 1, 4)
        .unwrap();
    scene.attempt(scene.bram, 0, 0);
    scene.close();
    assert_eq!(
        [scene.met(scene.bram), scene.met(scene.cleo)],
        [[scene.ada], [scene.ada]]
    );
}

#[test]
fn d3_a_watch_on_a_kind_needs_level_one_and_says_what_a_block_or_a_watch_named() {
    let mut scene = dark([1, 4, 4]);
    scene
        .order(scene.ada, watch_on(OrderKind::Block), 1)
        .unwrap();
    scene
        .order(scene.cleo, watch_on(OrderKind::Watch), 1)
        .unwrap();
    scene.block(scene.bram, 1);
    scene.close();
    let noticed = |kind, named| Meeting::Noticed {
        order: Glimpse {
            kind,
            named: Some(named),
        },
        day: FIRST_DAY,
    };
    for (watcher, meeting) in [
        (
            scene.ada,
            noticed(OrderKind::Block, Quarry::Endeavor(scene.body)),
        ),
        (
            scene.cleo,
            noticed(OrderKind::Watch, Quarry::Kind(OrderKind::Block)),
        ),
    ] {
        let report = scene.report(watcher);
        assert_eq!(report.orders[0].1, OrderFinding::Seen(vec![FIRST_DAY]));
        assert!(
            matches!(&report.contacts[..], [ContactView { name: None, meeting: met, .. }] if *met == meeting)
        );
    }
    assert_eq!(
        scene.order(scene.ada, watch_on(OrderKind::Trace), 1),
        Err(Refusal::OtherBook(Foreign::WatchOn(OrderKind::Trace)))
    );
}

#[test]
fn d3_a_watch_never_says_whom_an_attack_was_on() {
    let report = |level_of_victim| {
        let mut scene = dark([1, 4, 4]);
        let [cleo, dara] = [scene.cleo, scene.rival("Dara", 0)];
        scene
            .order(scene.ada, watch_on(OrderKind::Attack), 1)
            .unwrap();
        scene.attack(scene.bram, if level_of_victim > 0 { cleo } else { dara }, 2);
        scene.close();
        scene.report(scene.ada)
    };
    assert_eq!(report(4), report(0));
    assert_eq!(report(4).contacts.len(), 1);
}

#[test]
fn d3_a_watch_on_follows_sees_only_those_aimed_at_the_watcher() {
    let mut scene = dark([4, 4, 4]);
    scene
        .order(scene.ada, watch_on(OrderKind::Follow), 2)
        .unwrap();
    scene.follow(scene.bram, scene.cleo, 1, 0);
    scene.follow(scene.bram, scene.ada, 1, 2);
    scene.follow(scene.cleo, scene.ada, 1, 1);
    scene.close();
    assert_eq!(scene.met(scene.ada), [scene.cleo]);
}

#[test]
fn d4_a_follow_needs_a_trace_from_an_earlier_month() {
    let mut scene = dark([4, 4, 0]);
    let contact = scene.contact(scene.ada, scene.bram, false);
    scene
        .order(scene.ada, OrderVerb::Trace { contact }, 1)
        .unwrap();
    assert_eq!(
        scene.order(scene.ada, OrderVerb::Follow { contact }, 1),
        Err(Refusal::NotTraced)
    );
    scene.close();
    assert_eq!(
        scene.order(scene.ada, OrderVerb::Follow { contact }, 1),
        Ok(())
    );
}

#[test]
fn d4_a_follow_lists_each_kind_and_what_it_named_and_nothing_else() {
    let mut scene = dark([4, 9, 4]);
    scene.table.house_rule(Setting::Actions([10; 10]));
    scene.follow(scene.ada, scene.bram, 1, 0);
    scene
        .order(scene.bram, OrderVerb::Combine { to: scene.cleo }, 2)
        .unwrap();
    scene.attack(scene.bram, scene.cleo, 1);
    scene.attempt(scene.bram, 0, 0);
    scene
        .order(scene.bram, watch_on(OrderKind::Grow), 1)
        .unwrap();
    scene.sneak(scene.bram, OrderVerb::Grow, 1, 1).unwrap();
    scene.order(scene.cleo, OrderVerb::Conceal, 1).unwrap();
    scene.close();
    let seen = vec![
        Glimpse {
            kind: OrderKind::Endeavor,
            named: Some(scene.body_name()),
        },
        bare(OrderKind::Attack),
        Glimpse {
            kind: OrderKind::Watch,
            named: Some(Quarry::Kind(OrderKind::Grow)),
        },
        bare(OrderKind::Combine),
    ];
    assert_eq!(scene.findings(scene.ada), [OrderFinding::Followed(seen)]);
}

#[test]
fn d5_a_trace_must_exceed_the_standing_conceal_and_the_highest_stealth() {
    for (conceal, stealth, trace, succeeds) in [(2, 1, 2, false), (1, 2, 2, false), (1, 2, 3, true)]
    {
        let mut scene = dark([4, 9, 0]);
        let contact = scene.contact(scene.ada, scene.bram, false);
        scene
            .order(scene.bram, OrderVerb::Conceal, conceal)
            .unwrap();
        scene.attempt(scene.bram, 0, stealth);
        scene.sneak(scene.bram, OrderVerb::Grow, 1, 1).unwrap();
        scene
            .order(scene.ada, OrderVerb::Trace { contact }, trace)
            .unwrap();
        scene.close();
        assert_eq!(scene.findings(scene.ada)[0].is_success(), succeeds);
    }
}

#[test]
fn d5_a_trace_tells_whether_their_level_is_higher() {
    for (theirs, is_higher) in [(3, false), (4, false), (5, true)] {
        let mut scene = dark([4, theirs, 0]);
        let contact = scene.contact(scene.ada, scene.bram, false);
        scene
            .order(scene.ada, OrderVerb::Trace { contact }, 1)
            .unwrap();
        scene.close();
        assert_eq!(
            scene.findings(scene.ada),
            [OrderFinding::Measured(Name::new("Bram"), is_higher)]
        );
    }
}

#[test]
fn d6_a_victim_must_trace_their_attacker_before_attacking_back() {
    let mut scene = dark([4, 4, 0]);
    scene.attack(scene.ada, scene.bram, 1);
    scene.close();
    assert_eq!(
        scene.order(scene.bram, OrderVerb::Attack { contact: 1 }, 1),
        Err(Refusal::CannotAttack)
    );
    scene
        .order(scene.bram, OrderVerb::Trace { contact: 1 }, 1)
        .unwrap();
    scene.close();
    assert_eq!(
        scene.order(scene.bram, OrderVerb::Attack { contact: 1 }, 1),
        Ok(())
    );
}

#[test]
fn d6_a_successful_attack_empties_growth_so_its_victim_does_not_rise() {
    for (strength, level, banked, rise) in [(3, 1, 0, Rise::Emptied), (2, 3, 1, Rise::Grew)] {
        let mut scene = dark([4, 2, 0]);
        scene.bank(scene.bram, 5);
        scene.order(scene.bram, OrderVerb::Grow, 2).unwrap();
        scene.attack(scene.ada, scene.bram, strength);
        scene.close();
        assert_eq!(
            (scene.level(scene.bram), scene.banked(scene.bram)),
            (level, banked)
        );
        assert_eq!(scene.report(scene.bram).levels[0].rise, rise);
    }
}

#[test]
fn d7_defend_protects_only_your_own_influence_and_makes_no_contacts() {
    let mut scene = dark([4, 2, 4]);
    assert_eq!(
        scene.order(
            scene.cleo,
            OrderVerb::Guard {
                target: Some(scene.bram)
            },
            1
        ),
        Err(Refusal::OtherBook(Foreign::GuardOverAnother))
    );
    scene.guard(scene.bram, scene.bram, 1);
    scene.attack(scene.ada, scene.bram, 3);
    scene.close();
    let [attacker, victim] = [scene.ada, scene.bram].map(|reader| scene.report(reader));
    assert_eq!(
        (&attacker.orders[0].1, attacker.contacts.len()),
        (&OrderFinding::Failure, 0)
    );
    assert!(matches!(
        &victim.contacts[..],
        [ContactView {
            meeting: Meeting::AttackedYou,
            ..
        }]
    ));
}

#[test]
fn d8_whoever_receives_a_combine_gets_a_contact_at_the_close_whatever_they_hold() {
    for (mut scene, contacts) in [(dark([4, 0, 0]), 1), (scene([4, 0, 0]), 0)] {
        scene
            .order(scene.ada, OrderVerb::Combine { to: scene.bram }, 2)
            .unwrap();
        assert!(scene.met(scene.bram).is_empty());
        scene.close();
        assert_eq!(scene.met(scene.bram), vec![scene.ada; contacts]);
    }
}

#[test]
fn d8_a_traced_contact_is_passed_on_once_nameless_and_can_be_traced_from_the_next_month() {
    let mut scene = dark([4, 4, 4]);
    let (ada, bram, cleo) = (scene.ada, scene.bram, scene.cleo);
    let [untraced, traced] = [false, true].map(|named| scene.contact(ada, cleo, named));
    let twin = scene
        .table
        .add("Twin", scene.table.game.character(ada).player);
    assert_eq!(scene.share(ada, untraced, bram), Err(Refusal::NotTraced));
    assert_eq!(
        scene.share(ada, traced, cleo),
        Err(Refusal::TheirOwnContact)
    );
    assert_eq!(scene.share(ada, traced, twin), Err(Refusal::SamePlayer));
    scene.share(ada, traced, bram).unwrap();
    assert_eq!(
        scene.share(ada, traced, bram),
        Err(Refusal::AlreadyShared(Name::new("Bram")))
    );
    assert_eq!(scene.budget(ada).left, 4);

    let told = scene.table.read(bram);
    assert!(
        matches!(&told[..], [Notice::Contact(ContactView { name: None, giver: Some(giver), .. })] if giver.as_str() == "Ada")
    );
    assert_eq!(
        scene.order(bram, OrderVerb::Trace { contact: 1 }, 1),
        Err(Refusal::TraceNextMonth)
    );
    scene.close();
    scene
        .order(bram, OrderVerb::Trace { contact: 1 }, 1)
        .unwrap();
    scene.close();
    assert_eq!(
        scene.findings(bram),
        [OrderFinding::Measured(Name::new("Cleo"), false)]
    );
}

#[test]
fn a_chronicle_that_has_not_chosen_the_book_has_none_of_its_orders() {
    let mut scene = scene([4, 4, 4]);
    let contact = scene.contact(scene.ada, scene.bram, true);
    let refusals = [
        scene.order(scene.ada, OrderVerb::Follow { contact }, 1),
        scene.order(scene.ada, watch_on(OrderKind::Grow), 1),
        scene.sneak(scene.ada, OrderVerb::Grow, 1, 1),
        scene.share(scene.ada, contact, scene.cleo),
    ];
    let foreign = [
        Foreign::Follow,
        Foreign::WatchOn(OrderKind::Grow),
        Foreign::Stealth(OrderKind::Grow),
        Foreign::Share,
    ];
    assert_eq!(refusals, foreign.map(|what| Err(Refusal::OtherBook(what))));
}

#[test]
fn changing_the_book_in_mid_cycle_names_the_orders_that_no_longer_fit_and_voids_them() {
    let mut scene = scene([9, 4, 4]);
    scene.attack(scene.bram, scene.ada, 4);
    scene.close();
    scene
        .order(scene.ada, OrderVerb::Attack { contact: 1 }, 4)
        .unwrap();
    scene.guard(scene.ada, scene.cleo, 1);
    scene.guard(scene.ada, scene.ada, 1);
    scene.table.house_rule(Setting::Book(Book::DarkEpics));
    assert_eq!(scene.unfit(), [1, 2]);

    scene.close();
    assert_eq!(
        scene.findings(scene.ada),
        [OrderFinding::Void, OrderFinding::Void, OrderFinding::Stood]
    );
    scene
        .order(scene.ada, OrderVerb::Trace { contact: 1 }, 1)
        .unwrap();
    scene.follow(scene.ada, scene.cleo, 2, 0);
    scene
        .order(scene.ada, watch_on(OrderKind::Grow), 2)
        .unwrap();
    scene.sneak(scene.ada, OrderVerb::Grow, 3, 1).unwrap();
    scene.table.house_rule(Setting::Book(Book::Walker));
    assert_eq!(scene.unfit(), [1, 2, 3, 4]);
}
