//! Who is in the games, and the paperwork that both systems share.

use super::twins::{Luck, Twins};

pub const RIVALS: [&str; 3] = ["Kyle", "Watts", "Zoe"];
/// Close to names that Pia knows, so that a "did you mean" or a suggestion would bring them up.
pub const HIDDEN: [&str; 5] = ["Kylie", "Wattson", "Zoey", "Pius", "Lucita"];

/// The start of a line on which a character's player does something.
pub fn by(character: &str) -> String {
    format!("{}>", character.to_lowercase())
}

pub fn set(character: &str, field: &str, value: u32) -> String {
    format!("st> /st set character:{character} field:\"{field}\" value:{value}\n")
}

/// One of `among`, and a different rival.
pub fn two(luck: &mut Luck, among: &[&'static str]) -> (&'static str, &'static str) {
    let one = luck.pick(among);
    (
        one,
        luck.pick(
            &RIVALS
                .into_iter()
                .filter(|other| *other != one)
                .collect::<Vec<_>>(),
        ),
    )
}

pub fn details(luck: &mut Luck) -> String {
    format!("details:\"Plot {}\"", luck.number(1..=9999))
}

fn hidden_npc(luck: &mut Luck) -> String {
    let name = luck.pick(&HIDDEN);
    format!("st> /st add name:{name}\nst> /st npc character:{name} hidden:true\n")
        + &set(name, "Media", luck.number(1..=5))
}

/// Even Pia's place among the records differs, as does whether anyone plays the Prince.
pub fn assemble(twins: &mut Twins) {
    twins.behind_her_back(hidden_npc);
    twins.apart(|luck| {
        let mut names = ["Pia", "Kyle", "Watts", "Zoe"];
        names.rotate_left(luck.number(0..=3) as usize);
        let players =
            names.map(|name| format!("st> /st add name:{name} player:@{}\n", name.to_lowercase()));
        players.concat()
            + "st> /st add name:Prince"
            + luck.pick(&[" hidden:false", " player:@prince"])
    });
}

/// `sphere` is one in which others' levels are no business of Pia's.
pub fn paperwork(luck: &mut Luck, command: &str, option: &str, sphere: &str) -> String {
    let rival = luck.pick(&RIVALS);
    let stranger = luck.pick(&["sam", "noor", "ivo"]);
    let me = by(rival);
    let name = luck.pick(&HIDDEN);
    match luck.number(0..=7) {
        0 => hidden_npc(luck),
        1 => format!(
            "{stranger}> /character claim name:{}",
            luck.pick(&["Pia", "Prince", "Kyle"])
        ),
        2 => format!("{stranger}> /character create\n{stranger}> fill \"{name}\""),
        3 => format!(
            "{me} /{command} buy {option}:{}",
            luck.pick(&["Church", "University"])
        ),
        4 => format!(
            "{me} /{command} request {option}:Media {}\nst> press Set level\nst> fill \"2\" \"Bribe {name}\"",
            details(luck)
        ),
        5 => set(rival, sphere, luck.number(1..=5)),
        6 => {
            set(rival, "University", luck.number(1..=5)) + "st> /st undo entry:?\nst> press Confirm"
        }
        _ => format!(
            "st> {} character:Pia",
            luck.pick(&["/st view", "/inbox", "/home"])
        ),
    }
}

/// Pia's own paperwork, and her guesses at names and numbers that are not hers to know.
pub fn pry(twins: &mut Twins, command: &str, option: &str) {
    let name = twins.luck.pick(&HIDDEN);
    for guess in [name, &name[..name.len() - 1]] {
        twins.look(&format!("/character claim name:{guess}"));
        twins.look(&format!("/home character:{guess}"));
    }
    twins.look("/character claim name:Prince");
    twins.look("/character create");
    twins.look(&format!("fill \"{name}\""));
    twins.look("/character sheet character:Kyle");
    twins.look(&match command {
        "allies" => format!("/odds type:Media action:\"Bribe {name}\""),
        _ => format!("/influence act category:Media endeavor:\"Bribe {name}\" details:Mine"),
    });
    twins.play(&format!(
        "/{command} request {option}:Media details:\"A favour\""
    ));
    twins.both("st> press Set level\nst> fill \"2\" \"Call in a favour\"");
    // She may have turned her DMs off.
    twins.look("/inbox");
    twins.play("press Drop it");
}
