//! Twin games in which other people's conversations and rumours differ, as does all that is held.

use super::cast::{self, by, set};
use super::twins::{Luck, Twins};

const OTHERS: [&str; 3] = ["Kyle", "Watts", "Zoe"];

fn words(luck: &mut Luck) -> String {
    format!("\"Whisper {}\"", luck.number(1..=9999))
}

/// Words for anyone but Pia, who holds Media 2.
fn aside(luck: &mut Luck) -> String {
    let other = luck.pick(&OTHERS);
    let text = words(luck);
    match luck.number(1..=3) {
        1 => format!("{} /ask text:{text}", by(other)),
        2 => format!("st> /story tell character:{other} text:{text}"),
        _ => format!("st> /story rumour sphere:Media level:3 text:{text}"),
    }
}

/// Words for Pia herself, which she must not notice while they are held.
fn for_pia(luck: &mut Luck) -> String {
    let text = words(luck);
    if luck.coin() {
        return format!("st> /story tell character:Pia text:{text}");
    }
    format!("st> /story rumour sphere:Media level:1 text:{text}")
}

#[test]
fn a_player_cannot_tell_who_else_is_told_what_or_whether_words_are_held() {
    let mut twins = Twins::new("allies", 0);
    cast::assemble(&mut twins);
    twins.both(&set("Pia", "Media", 2));
    twins.apart(|luck| {
        OTHERS
            .map(|other| set(other, "Media", luck.number(1..=4)))
            .concat()
    });

    for _ in 0..4 {
        twins.behind_her_back(aside);
        twins.play("/ask text:Anything?");
        twins.behind_her_back(aside);
        // Whichever storyteller answers, she reads the same.
        twins.apart(|luck| {
            let storyteller = luck.pick(&["st", "st2"]);
            format!("{storyteller}> /story tell character:Pia text:Patience.")
        });
        twins.play("press Reply");
        twins.play("fill Thanks.");
        twins.both("st> /story rumour sphere:Media level:1 text:Fire.");
        twins.play("/inbox");
    }

    twins.both("st> /chronicle rule name:outcomes value:held");
    twins.both("st> /story tell character:Pia text:Midnight.");
    twins.behind_her_back(aside);
    twins.print_slip();
    twins.both("st> /story release\nst> press Confirm");
    for _ in 0..2 {
        twins.behind_her_back(for_pia);
        twins.behind_her_back(aside);
        twins.play("/home");
        twins.play("/inbox");
    }
    twins.look("/privacy");
    twins.look("press Copy of my data");
    twins.finish(&["Patience.", "Fire.", "Midnight.", "said_to_storytellers"]);
}
