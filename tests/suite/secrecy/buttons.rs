//! A button or a form is authorised when it is used, and not when it was sent.

use std::collections::BTreeSet;

use super::commands::{NOT_A_MANAGER, NOT_FOR_YOU, chronicle, only};
use super::table::{Table, is_form, refusal, reply};
use super::tree::{self, Node};

const NOT_YOURS: &str = "Not done\nThat is not one of your characters. `/home` shows yours.";

/// Buttons that lead to what anyone may read, or that do nothing.
const OPEN_TO_ALL: [&str; 4] = ["Cancel", "Rules", "Commands", "Privacy"];

/// One request of each kind, and enough entries for a second page of audit.
fn busy(system: &str) -> Table {
    let mut table = chronicle(system);
    let option = if system == "allies" {
        "type"
    } else {
        "category"
    };
    table.must(&format!(
        "st> /st add name:Ada player:@ada
         ada> /privacy
         ada> press Erase me
         ada> press Confirm
         sam> /character claim name:Ada
         kyle> /{system} request {option}:Media details:Something
         watts> /{system} buy {option}:Street"
    ));
    table.must(match system {
        "allies" => "@dice 10\nkyle> /allies use type:Media action:? details:Something",
        _ => "st> /st resolve character:Lucita order:1",
    });
    table
}

/// A form's refusal adds what was typed, and nothing else.
fn with_words(refusal: &str, typed: &str) -> String {
    format!("{refusal}\n\n**You wrote**\n> {typed}")
}

/// Presses a button without the role.
fn try_button(table: &mut Table, label: &str, tried: &mut BTreeSet<String>) {
    let press = format!("st> press {label}");
    table.must("@role st Storyteller off");
    let shown = table.say(&press);
    table.must("@role st Storyteller on");
    let about_a_character = refusal(&shown).is_some_and(|message| message.text == NOT_YOURS);
    only(
        if about_a_character {
            NOT_YOURS
        } else {
            NOT_FOR_YOU
        },
        &press,
        &shown,
    );
    tried.insert(label.into());
}

/// Tries each button of the screen that `lines` lead to, and returns their labels.
fn try_screen(table: &mut Table, lines: &str, tried: &mut BTreeSet<String>) -> Vec<String> {
    let shown = lines.lines().map(|line| table.say(line)).last().unwrap();
    let mut labels = reply(&shown).buttons.clone();
    labels.retain(|label| !OPEN_TO_ALL.contains(&label.as_str()));
    for label in &labels {
        try_button(table, label, tried);
    }
    labels
}

#[test]
fn every_button_of_a_storytellers_screen_refuses_one_who_has_lost_the_role() {
    let mut tried = BTreeSet::new();
    for system in ["allies", "influence"] {
        let mut table = busy(system);
        for pile in ["outcomes", "purchases", "requests", "characters"] {
            try_screen(
                &mut table,
                &format!("st> /st queue only:{pile}"),
                &mut tried,
            );
        }
        try_screen(&mut table, "st> /st queue only:assists", &mut tried);
        try_screen(&mut table, "st> /st undo entry:?", &mut tried);
        try_screen(&mut table, "st> /st audit\nst> press Older", &mut tried);
        try_screen(
            &mut table,
            "st> /st audit\nst> press Older\nst> press Entry 2",
            &mut tried,
        );
        let commands = tree::leaves(&table.commands())
            .into_iter()
            .filter(Node::is_for_storytellers);
        for command in commands.filter(|command| command.name != "chronicle setup") {
            try_screen(
                &mut table,
                &format!("st> {}", command.typed("Lucita", false)),
                &mut tried,
            );
        }
    }
    for label in [
        "Approve",
        "Decline",
        "Narrate",
        "Routine",
        "Set level",
        "Skip",
        "Confirm",
        "Undo",
        "Export",
        "What they know",
    ] {
        assert!(tried.contains(label), "{label} is not among {tried:?}");
    }
}

#[test]
fn a_storytellers_form_refuses_one_who_lost_the_role_while_it_was_open() {
    let mut table = busy("allies");
    for (pile, label) in [
        ("outcomes", "Narrate"),
        ("requests", "Set level"),
        ("purchases", "Decline"),
    ] {
        // First the card in the log, and then the one in the queue.
        for opening in [String::new(), format!("st> /st queue only:{pile}\n")] {
            assert!(is_form(reply(
                &table.must(&format!("{opening}st> press {label}"))
            )));
            table.must("@role st Storyteller off");
            only(
                &with_words(NOT_FOR_YOU, "2"),
                label,
                &table.say("st> fill \"2\""),
            );
            table.must("@role st Storyteller on");
        }
    }
}

#[test]
fn a_card_in_the_log_refuses_a_player_who_can_see_it() {
    let mut table = busy("allies");
    table.must("@public #storytellers on");
    for label in ["Approve", "Decline", "Narrate", "Routine", "Set level"] {
        for outsider in ["watts", "st2"] {
            only(
                NOT_FOR_YOU,
                label,
                &table.say(&format!("{outsider}> press {label}")),
            );
        }
    }
}

#[test]
fn every_posted_button_of_the_desk_and_of_set_up_refuses_a_player_who_can_see_it() {
    for system in ["allies", "influence"] {
        let mut table = busy(system);
        let briefing = table.must("@at 2027-03-30T12:00:00Z");
        let briefing = briefing
            .iter()
            .find(|post| {
                post.title.starts_with("Briefing") && !post.text.contains("no characters yet")
            })
            .unwrap();
        assert!(briefing.buttons.len() >= 9, "{briefing}");
        table.must("@public #storytellers on");
        for label in briefing.buttons.iter().map(String::as_str).chain(["Desk"]) {
            for outsider in ["watts", "st2"] {
                only(
                    NOT_FOR_YOU,
                    label,
                    &table.say(&format!("{outsider}> press {label}")),
                );
            }
        }
        table.must("@server away");
        only(NOT_A_MANAGER, "Set up", &table.say("watts> press Set up"));
    }
}

#[test]
fn every_button_of_the_desks_screens_refuses_one_who_has_lost_the_role() {
    let mut tried = BTreeSet::new();
    for system in ["allies", "influence"] {
        let mut table = busy(system);
        table.must("@manage st off");
        for door in ["Characters", "Calendar", "The city", "Settings"] {
            try_screen(
                &mut table,
                &format!("st> /desk\nst> press {door}"),
                &mut tried,
            );
        }
    }
    for label in ["Lucita", "Pause", "Casebook", "House rules"] {
        assert!(tried.contains(label), "{label} is not among {tried:?}");
    }
}

#[test]
fn a_players_buttons_and_forms_stop_working_when_the_character_is_handed_on() {
    let mut tried = 0;
    for (system, option) in [("allies", "type"), ("influence", "category")] {
        let mut table = chronicle(system);
        let take = "st> /st assign character:Kyle player:@sam";
        let give_back = "st> /st assign character:Kyle player:@kyle";
        let offer = format!(
            "kyle> /{system} request {option}:Media details:Mine\nst> press Set level\nst> fill \"1\""
        );
        let grow = "kyle> /home\nkyle> press Media\nkyle> press Combine\nkyle> press Watts";
        for opening in [
            &offer,
            "kyle> /home",
            "kyle> /inbox",
            "kyle> /character sheet",
            grow,
        ] {
            let shown = table.must(opening);
            let screen = shown.iter().find(|message| message.to == "kyle").unwrap();
            table.must(take);
            for label in screen
                .buttons
                .iter()
                .filter(|label| !OPEN_TO_ALL.contains(&label.as_str()))
            {
                only(
                    NOT_YOURS,
                    label,
                    &table.say(&format!("kyle> press {label}")),
                );
                tried += 1;
            }
            table.must(give_back);
        }
        table.must(&format!(
            "kyle> /character sheet\nkyle> press Ask for a change\n{take}"
        ));
        let shown = table.say("kyle> fill \"Media 1\"");
        assert!(
            matches!(&shown[..], [message] if message.text == with_words(NOT_YOURS, "Media 1")),
            "{shown:?}"
        );
    }
    assert!(tried >= 50, "{tried}");
}

#[test]
fn a_press_in_a_dm_has_no_storytellers_authority() {
    let mut table = chronicle("allies");
    table.must(
        "st> /st assign character:Kyle player:@st
         watts> /allies attack type:Media target:Kyle",
    );
    assert_eq!(reply(&table.must("st> press Brace")).title, "Media · Brace");
    table.must("st> /st assign character:Kyle player:@kyle");
    only(NOT_YOURS, "Brace", &table.say("st> press Brace"));
}
