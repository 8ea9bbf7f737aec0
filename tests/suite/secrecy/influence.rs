//! Pairs of Influence games. Each scene lets Pia earn something, keeps that the same, and draws the rest twice.

use rand::seq::SliceRandom;

use super::browsing::{self, wander};
use super::cast::{self, RIVALS, by, details, set, two};
use super::twins::{self, Luck, Twins};

// Health endeavors, by the part that they play.
const PASSED: &str = "\"Learn who is in which ward\"";
const WATCHED: &str = "\"Get drugs from the dispensary\"";
const WALLED: &str = "\"Skim the blood bank\"";
const BARRED: &str = "\"Copy a patient's records\"";

/// Pia's Boost, Watch and Block.
const HERS: u32 = 2;
/// Her level in Media, where she is Attacked.
const MEDIA: u32 = 6;

#[test]
fn an_influence_player_cannot_tell_apart_games_that_differ_in_what_she_has_not_earned() {
    for seed in twins::seeds() {
        let mut twins = Twins::new("influence", seed);
        set_up(&mut twins);
        for month in 0..2 {
            let mut scenes: Vec<fn(&mut Twins)> = vec![
                pass_a_block,
                hit_a_block,
                watch,
                block,
                be_attacked,
                mind_her_own,
            ];
            scenes.push(if month == 0 {
                |twins| cast::pry(twins, "influence", "category")
            } else {
                pursue
            });
            scenes.shuffle(&mut twins.luck.0);
            for scene in scenes {
                twins.behind_her_back(intrigue);
                twins.behind_her_back(|luck| {
                    cast::paperwork(luck, "influence", "category", "Street")
                });
                scene(&mut twins);
                wander(&mut twins);
            }
            twins.both("@wait 31d");
            twins.look("/home");
            twins.both("st> /st close\nst> press Confirm");
        }
        browsing::everything(&mut twins);
        twins.print_slip();
        twins.finish(&[
            "Success: Learn who is in which ward",
            "Blocked: Skim the blood bank",
            "noticed 2 attempts",
            "you Blocked in",
            "which Attacked you",
            "Failure: Trace",
            "Failure: Attack",
            "catspaw-data",
        ]);
    }
}

fn set_up(twins: &mut Twins) {
    cast::assemble(twins);
    twins.both("st> /chronicle city name:London continent:Europe");
    twins.both(
        &[("Health", 10), ("Media", MEDIA), ("Police", 7)]
            .map(|(field, value)| set("Pia", field, value))
            .concat(),
    );
    twins.apart(|luck| {
        let sheet = |name| {
            [
                ("Health", 9..=10),
                ("Media", 4..=7),
                ("Police", 5..=9),
                ("Street", 3..=6),
            ]
            .map(|(field, levels)| set(name, field, luck.number(levels)))
            .concat()
        };
        RIVALS.map(sheet).concat()
    });
}

fn place(luck: &mut Luck, what: &str, endeavor: &str, strength: u32) -> String {
    let owner = luck.pick(&["Kyle", "Watts", "Zoe", "Prince"]);
    format!(
        "st> /st place character:{owner} what:{what} sphere:Health action:{endeavor} strength:{strength}"
    )
}

fn contact(holder: &str, other: &str, category: &str, attack: bool) -> String {
    format!(
        "st> /st contact character:{holder} other:{other} category:{category} attack:{attack}\n"
    )
}

fn intrigue(luck: &mut Luck) -> String {
    let (rival, other) = two(luck, &RIVALS);
    let me = by(rival);
    let actions = luck.number(1..=2);
    match luck.number(0..=10) {
        0 => format!(
            "{me} /influence act category:Police endeavor:\"Run a license plate\" {}",
            details(luck)
        ),
        1 => format!("{me} /influence grow category:Police actions:{actions}"),
        2 => format!(
            "{me} /influence guard category:Police actions:{actions} target:{}",
            luck.pick(&["Pia", other])
        ),
        3 => format!("{me} /influence combine category:Police to:{other} actions:2"),
        4 => format!(
            "{me} /influence assist category:Street from:Police actions:2\nst> press Approve"
        ),
        5 => {
            contact(rival, "Pia", "Police", false)
                + &format!("{me} /influence trace contact:? actions:{actions}")
        }
        // I15: she holds no Street, so she is told nothing.
        6 => {
            contact(rival, "Pia", "Street", true)
                + &format!("{me} /influence attack contact:? actions:4")
        }
        7 => {
            contact(rival, other, "Street", true)
                + &format!("{me} /influence attack contact:? actions:6")
        }
        8 => place(luck, "watch", PASSED, actions),
        9 => place(luck, "block", PASSED, 9) + " city:London",
        _ => place(luck, "block", WATCHED, actions),
    }
}

fn attempt(luck: &mut Luck, endeavor: &str, boost: u32, conceal: u32) -> String {
    let rival = by(luck.pick(&RIVALS));
    let details = details(luck);
    format!(
        "{rival} /influence act category:Health endeavor:{endeavor} boost:{boost} conceal:{conceal} {details}"
    )
}

fn pass_a_block(twins: &mut Twins) {
    twins.behind_her_back(|luck| {
        let strength = luck.number(1..=HERS);
        place(luck, "block", PASSED, strength)
    });
    twins.play(&format!(
        "/influence act category:Health endeavor:{PASSED} boost:{HERS} details:Mine"
    ));
}

/// I13: she gets a contact from the one Block that stops her, and nothing from one that would not have.
fn hit_a_block(twins: &mut Twins) {
    twins.apart(|luck| {
        let strength = luck.number(2..=9);
        place(luck, "block", WALLED, strength)
    });
    twins.behind_her_back(|luck| place(luck, "block", WALLED, 1));
    twins.play(&format!(
        "/influence act category:Health endeavor:{WALLED} boost:1 details:Mine"
    ));
}

/// I12: two attempts are noticed, by one rival or by two, and any number are concealed.
fn watch(twins: &mut Twins) {
    twins.play(&format!(
        "/influence watch category:Health endeavor:{WATCHED} actions:{HERS}"
    ));
    for _ in 0..2 {
        twins.apart(|luck| {
            let boost = luck.number(0..=1);
            let conceal = luck.number(0..=HERS - 1);
            attempt(luck, WATCHED, boost, conceal)
        });
    }
    twins.apart(|luck| {
        if luck.coin() {
            attempt(luck, WATCHED, 0, HERS)
        } else {
            String::new()
        }
    });
}

/// One attempt meets her Block. Another may get past it, unseen.
fn block(twins: &mut Twins) {
    twins.play(&format!(
        "/influence block category:Health endeavor:{BARRED} actions:{HERS}"
    ));
    twins.apart(|luck| attempt(luck, BARRED, 0, 0));
    twins.apart(|luck| {
        if luck.coin() {
            attempt(luck, BARRED, HERS, 0)
        } else {
            String::new()
        }
    });
}

fn be_attacked(twins: &mut Twins) {
    let strengths = if twins.luck.coin() {
        4..=MEDIA
    } else {
        MEDIA + 3..=MEDIA + 4
    };
    twins.both(&set("Pia", "Media", MEDIA));
    twins.apart(|luck| {
        let rival = luck.pick(&RIVALS);
        set(rival, "Media", luck.number(5..=7))
            + &contact(rival, "Pia", "Media", true)
            + &format!(
                "{} /influence attack contact:? actions:{}",
                by(rival),
                luck.number(strengths.clone())
            )
    });
}

/// Her Trace meets a Conceal, and her Attack a level, of sizes that she does not learn.
fn pursue(twins: &mut Twins) {
    twins.apart(|luck| {
        let conceal = |rival| {
            format!(
                "{} /influence conceal category:Health actions:{}\n",
                by(rival),
                luck.number(1..=2)
            )
        };
        RIVALS.map(conceal).concat() + &set("Prince", "Health", 3)
    });
    twins.both("st> /influence conceal character:Prince category:Health actions:1");
    twins.play("/influence trace contact:? actions:1");
    twins.play("/influence attack contact:? actions:4");
}

fn mind_her_own(twins: &mut Twins) {
    for order in [
        "grow actions:3",
        "conceal actions:1",
        "guard actions:2 target:Watts",
        "combine to:Zoe actions:2",
    ] {
        twins.play(&format!("/influence {order} category:Police"));
    }
    twins.play("/influence guard category:Police actions:1");
    twins.play("/influence withdraw order:?");
    twins.look("/influence buy category:Street");
}
