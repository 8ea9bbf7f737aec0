//! Pairs of Allies games. Each scene lets Pia earn something, keeps that the same, and draws the
//! rest twice.

use rand::seq::SliceRandom;

use super::browsing::{self, wander};
use super::cast::{self, RIVALS, by, details, set, two};
use super::table::reply;
use super::twins::{self, Luck, Twins};

// Media actions, by the part that they play.
const PASSED: &str = "\"Hear tomorrow's headlines tonight\"";
const WATCHED: &str = "\"Place a coded notice\"";
const CLEAR: &str = "\"Borrow a press pass\"";
const WALLED: &str = "\"Plant a small story\"";
const UNRELATED: &str = "\"Pass off a sighting as a hoax\"";

// Faces that give the same result from any pool, down to a chance die.
const FAILURES: [&str; 3] = ["1", "2", "7 7 7"];
const SUCCESSES: [&str; 3] = ["10 2", "10 10 2", "10 9 8"];
const EXCEPTIONAL: [&str; 2] = ["10 10 10 10 10", "10 10 10 10 10 10 8"];

/// The most that a Block can be on an action that Pia is to get through.
const SMALL: u32 = 2;
/// Zoe is Followed in Media, so she acts there only in her own scene.
const UNFOLLOWED: [&str; 2] = ["Kyle", "Watts"];

#[test]
fn an_allies_player_cannot_tell_apart_games_that_differ_in_what_she_has_not_earned() {
    for seed in twins::seeds() {
        let mut twins = Twins::new("allies", seed);
        set_up(&mut twins, seed);
        let mut scenes: [fn(&mut Twins); _] = [
            act_openly,
            pass_a_block,
            hit_a_block,
            watch,
            follow,
            check_hold,
            check_type,
            fail_to_learn,
            attack,
            be_attacked,
            mind_her_own,
            |twins| cast::pry(twins, "allies", "type"),
        ];
        scenes.shuffle(&mut twins.luck.0);
        for scene in scenes {
            twins.both("st> /st refresh");
            twins.both("st> press Confirm");
            twins.behind_her_back(intrigue);
            twins
                .behind_her_back(|luck| cast::paperwork(luck, "allies", "type", "Allies (Occult)"));
            scene(&mut twins);
            wander(&mut twins);
        }
        twins.both("st> /st refresh");
        twins.both("st> press Confirm");
        browsing::everything(&mut twins);
        twins.both("@wait 40d");
        twins.look("/home");
        twins.look("/inbox");
        twins.print_slip();
        twins.finish(&[
            "Blocked: Plant a small story",
            "Someone tried",
            "Follow report",
            "Failure: Trace",
            "Failure: Attack",
            "Defense of Media",
            "Success: Check Hold",
            "Success: Check Type",
            "What came of it",
            "catspaw-data",
        ]);
    }
}

fn set_up(twins: &mut Twins, seed: u64) {
    cast::assemble(twins);
    if seed % 2 == 1 {
        twins.both("st> /chronicle rule name:defense_window value:0");
    }
    for (rule, value) in [
        ("attack_limit", "per-target"),
        ("blocks", "highest"),
        ("humanity", "strict"),
    ] {
        if twins.luck.coin() {
            twins.both(&format!("st> /chronicle rule name:{rule} value:{value}"));
        }
    }
    let sheet = [
        ("Manipulation", 3),
        ("Resolve", 5),
        ("Media", 5),
        ("Street", 3),
        ("Health", 4),
        ("Domain (Media)", 2),
    ];
    twins.both(
        &sheet
            .map(|(field, value)| set("Pia", field, value))
            .concat(),
    );
    twins.apart(|luck| {
        // She will learn who is above and below her in Street, and how many hold each level of
        // Health.
        let mut health = [1, 2, 2];
        health.shuffle(&mut luck.0);
        let sheets = RIVALS
            .into_iter()
            .zip([1..=2, 4..=5, 1..=2])
            .zip(health)
            .map(|((name, street), health)| {
                let media = luck.number(2..=5);
                let occult = luck.number(2..=5);
                [
                    ("Street", luck.number(street)),
                    ("Health", health),
                    ("Media", media),
                    ("Allies (Occult)", occult),
                ]
                .map(|(field, value)| set(name, field, value))
                .concat()
            });
        sheets.collect()
    });
}

fn dice(luck: &mut Luck, faces: &[&str]) -> String {
    format!("@dice clear\n@dice {}\n", luck.pick(faces))
}

fn any_dice(luck: &mut Luck) -> String {
    dice(luck, &[&FAILURES[..], &SUCCESSES, &EXCEPTIONAL].concat())
}

/// Gives a rival the means for a move that has to go through.
fn able(luck: &mut Luck, rival: &str) -> String {
    set(rival, "Media", luck.number(4..=5)) + &set(rival, "Allies Spent (Media)", 0)
}

fn place_block(luck: &mut Luck, sphere: &str, action: &str, strength: u32) -> String {
    let owner = luck.pick(&["Kyle", "Watts", "Zoe", "Prince"]);
    format!(
        "st> /st place character:{owner} what:block sphere:{sphere} action:{action} strength:{strength}\n"
    )
}

/// Perhaps a Block, which Pia's extra uses will get her through (A25), and dice that she will not
/// see (A12).
fn obstruct(twins: &mut Twins, sphere: &str, action: &str, faces: &[&str]) {
    twins.apart(|luck| match luck.number(0..=SMALL) {
        0 => dice(luck, faces),
        strength => place_block(luck, sphere, action, strength) + &dice(luck, faces),
    });
}

fn intrigue(luck: &mut Luck) -> String {
    let sphere = luck.pick(&["Media", "Occult"]);
    let (rival, other) = two(
        luck,
        if sphere == "Media" {
            &UNFOLLOWED
        } else {
            &RIVALS
        },
    );
    let action = if sphere == "Media" {
        UNRELATED
    } else {
        "\"Find a rare herb or candle\""
    };
    let me = by(rival);
    let secret = luck.coin();
    let uses = luck.number(1..=2);
    any_dice(luck)
        + &match luck.number(0..=8) {
            0 | 1 => format!(
                "{me} /allies use type:{sphere} action:{action} secret:{secret} {}\nst> press Routine",
                details(luck)
            ),
            2 => format!(
                "{me} /allies block type:{sphere} action:\"Read Block: Defend\" uses:{uses}"
            ),
            3 | 4 => format!("{me} /follow type:{sphere} target:Pia secret:{secret}"),
            5 => format!(
                "{me} /watch type:{sphere} action:{}",
                luck.pick(&["Attack", "Growth", "Defend"])
            ),
            6 => format!("{me} /check-hold type:{sphere} target:Pia"),
            7 => format!("{me} /allies defend type:{sphere} uses:{uses}"),
            _ => {
                format!("{me} /allies combine type:{sphere} to:{other} action:{action} uses:{uses}")
            }
        }
}

fn act_openly(twins: &mut Twins) {
    twins.apart(|luck| {
        let spy = luck.pick(&RIVALS);
        let watch = format!("st> /st place character:{spy} what:watch sphere:Media action:{CLEAR}");
        luck.pick(&["", &watch]).into()
    });
    let secret = twins.luck.coin();
    twins.both("@dice clear\n@dice 8 3 10 5 1");
    twins.play(&format!(
        "/allies use type:Media action:{CLEAR} details:Mine secret:{secret}"
    ));
    twins.both("st> press Narrate\nst> fill \"It is done.\"");
}

fn pass_a_block(twins: &mut Twins) {
    let faces = [&FAILURES[..], &SUCCESSES, &EXCEPTIONAL][twins.luck.number(0..=2) as usize];
    obstruct(twins, "Media", PASSED, faces);
    let uses = 1 + SMALL + twins.luck.number(0..=1);
    twins.look(&format!("/odds type:Media action:{PASSED} uses:{uses}"));
    twins.play(&format!(
        "/allies use type:Media action:{PASSED} details:Mine uses:{uses}"
    ));
    obstruct(twins, "Health", "Growth", &FAILURES);
    twins.play(&format!("/allies grow type:Health uses:5 padding:{SMALL}"));
    twins.play("/allies buy type:Health");
}

fn hit_a_block(twins: &mut Twins) {
    twins.apart(|luck| {
        let strengths: Vec<_> = (0..luck.number(1..=2))
            .map(|_| luck.number(3..=9))
            .collect();
        strengths
            .into_iter()
            .map(|strength| place_block(luck, "Media", WALLED, strength))
            .collect()
    });
    let uses = twins.luck.number(2..=4);
    twins.look(&format!("/odds type:Media action:{WALLED}"));
    twins.play(&format!(
        "/allies use type:Media action:{WALLED} details:Mine uses:{uses}"
    ));
    trace(twins, &FAILURES);
}

fn trace(twins: &mut Twins, faces: &[&str]) {
    twins.apart(|luck| dice(luck, faces));
    twins.play("/trace lead:?");
}

fn watch(twins: &mut Twins) {
    obstruct(
        twins,
        "Media",
        &format!("\"Watch: {}", &WATCHED[1..]),
        &SUCCESSES,
    );
    twins.play(&format!(
        "/watch type:Media action:{WATCHED} uses:{}",
        1 + SMALL
    ));
    let attempt = |luck: &mut Luck, rival: &str, secret: bool| {
        let effort = format!(
            "uses:{} secret:{secret} {}",
            luck.number(1..=4),
            details(luck)
        );
        able(luck, rival)
            + &any_dice(luck)
            + &format!(
                "{} /allies use type:Media action:{WATCHED} {effort}",
                by(rival)
            )
    };
    twins.apart(|luck| attempt(luck, "Kyle", false));
    twins.apart(|luck| {
        let rival = luck.pick(&UNFOLLOWED);
        attempt(luck, rival, true)
    });
    // A33: on a secret action, an ordinary success reads as a failure.
    trace(twins, &[FAILURES, SUCCESSES].concat());
}

fn follow(twins: &mut Twins) {
    obstruct(twins, "Media", "Follow", &SUCCESSES);
    twins.play(&format!("/follow type:Media target:Zoe uses:{}", 1 + SMALL));
    twins.apart(|luck| {
        let target = luck.pick(&["Pia", "Kyle", "Prince"]);
        let secret = luck.coin();
        let uses = luck.number(1..=3);
        able(luck, "Zoe")
            + &any_dice(luck)
            + &format!("zoe> /check-hold type:Media target:{target} secret:{secret} uses:{uses}")
    });
}

fn check_hold(twins: &mut Twins) {
    obstruct(twins, "Street", "\"Check Hold\"", &SUCCESSES);
    let target = twins.luck.pick(&RIVALS);
    twins.play(&format!(
        "/check-hold type:Street target:{target} uses:{}",
        1 + SMALL
    ));
}

fn check_type(twins: &mut Twins) {
    obstruct(twins, "Health", "\"Check Type\"", &SUCCESSES);
    let level = twins.luck.number(1..=2);
    twins.play(&format!(
        "/check-type type:Health level:{level} uses:{}",
        2 + SMALL
    ));
}

/// Failed investigations of what does differ.
fn fail_to_learn(twins: &mut Twins) {
    for command in [
        "/check-hold target:Kyle",
        "/check-type level:4",
        &format!("/read-block action:{WALLED}"),
    ] {
        twins.both("@dice clear\n@dice 3 7 1");
        twins.play(&format!("{command} type:Media"));
    }
}

/// A22: she loses to a Defense, to an empty hand or to someone else's week, and cannot tell which.
fn attack(twins: &mut Twins) {
    twins.apart(|luck| {
        let (sphere, target) = if luck.coin() {
            ("Media", "Watts")
        } else {
            ("Occult", "Pia")
        };
        able(luck, "Kyle")
            + &set("Kyle", "Allies Spent (Occult)", 0)
            + &format!("kyle> /allies attack type:{sphere} target:{target}")
    });
    twins.look("/home");
    twins.both("@wait 1d");
    twins.apart(|luck| {
        let holds = luck.number(0..=1) * luck.number(1..=5);
        set("Watts", "Media", holds) + &dice(luck, &FAILURES)
    });
    let uses = twins.luck.number(1..=3);
    twins.play(&format!(
        "/allies attack type:Media target:Watts uses:{uses}"
    ));
    twins.look("/home");
    twins.both("@wait 1d");
    twins.look("/allies attack type:Media target:Watts");
}

fn be_attacked(twins: &mut Twins) {
    let faces = if twins.luck.coin() {
        &FAILURES[..]
    } else {
        &EXCEPTIONAL
    };
    twins.play("/allies brace type:Media uses:1");
    twins.apart(|luck| {
        let rival = luck.pick(&UNFOLLOWED);
        let effort = format!(
            "uses:{} secret:{} {}",
            luck.number(1..=4),
            luck.coin(),
            details(luck)
        );
        able(luck, rival)
            + &dice(luck, faces)
            + &format!(
                "@dice 8 3 4\n{} /allies attack type:Media target:Pia {effort}",
                by(rival)
            )
    });
    twins.look("/home");
    twins.both("@wait 1d");
    trace(twins, &FAILURES);
}

fn mind_her_own(twins: &mut Twins) {
    twins.apart(|luck| {
        able(luck, "Kyle") + "kyle> /allies combine type:Media to:Pia action:Defend uses:2"
    });
    twins.play("/allies defend type:Media uses:3 source:combine");
    twins.play(&format!(
        "/allies block type:Media action:{UNRELATED} uses:1"
    ));
    twins.play(&format!(
        "/allies combine type:Media to:Watts action:{UNRELATED} uses:2"
    ));
    let asked = twins.play("/allies buy type:Occult");
    if reply(&asked).title != "Not done" {
        twins.both("st> press Decline\nst> fill \"Not yet.\"");
    }
}
