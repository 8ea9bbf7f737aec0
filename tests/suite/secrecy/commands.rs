//! Who may run each registered command. `Table` fails any line that is answered in public.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::table::{Table, refusal, reply};
use super::tree::{self, Node};
use crate::support::Shown;

pub const NOT_FOR_YOU: &str = "Not done\nThat is for storytellers. `/help` shows what you can do.";
pub const NOT_A_MANAGER: &str = "Not done\nSetting up a chronicle, or changing its role or log, \
                             takes the Manage Server permission.";

/// A game with secrets in it, all of which mention Lucita. st2 is a storyteller only in the server `away`.
pub fn chronicle(system: &str) -> Table {
    let mut table = Table::new();
    table.keep("roster.csv", "Name,Media\nKyle,2\nNewcomer,1\n");
    table.must(&format!(
        "@server away
         st2> /chronicle setup system:{system} role:@Storyteller log:#storytellers
         @server home
         @role st2 Storyteller off
         @manage st2 off
         st> /chronicle setup system:{system} role:@Storyteller log:#storytellers
         st> /st add name:Kyle player:@kyle
         st> /st add name:Watts player:@watts
         st> /st add name:Lucita hidden:false
         st> /st npc character:Lucita hidden:true
         st> /st set character:Kyle field:Media value:5
         st> /st set character:Watts field:Media value:4
         st> /st set character:Lucita field:Media value:5"
    ));
    table.must(match system {
        "allies" => {
            "st> /allies block character:Lucita type:Media action:Growth uses:1
             st> /allies attack character:Lucita type:Media target:Watts"
        }
        _ => "st> /influence act character:Lucita category:Media endeavor:? details:Lucita",
    });
    table
}

/// The line is answered with these words and nothing else, to anyone.
#[track_caller]
pub fn only(words: &str, line: &str, shown: &[Shown]) {
    let bare = |message: &Shown| {
        message.via == "reply"
            && message.text == words
            && message.ids.is_empty()
            && message.files.is_empty()
    };
    assert!(
        matches!(shown, [message] if bare(message)),
        "{line}\nshowed {}",
        shown.iter().join("\n")
    );
}

fn storytellers_commands(table: &Table) -> Vec<Node> {
    let commands = tree::leaves(&table.commands())
        .into_iter()
        .filter(Node::is_for_storytellers)
        .collect_vec();
    assert!(commands.len() >= 36, "only {} were found", commands.len());
    commands
}

fn audit(table: &mut Table) -> String {
    std::fs::read_to_string(&reply(&table.must("st> /chronicle export what:audit")).files[0])
        .unwrap()
}

#[test]
fn every_storytellers_command_refuses_everyone_else_and_changes_nothing() {
    for system in ["allies", "influence", "dark-epics"] {
        let mut table = chronicle(system);
        table.must("@manage admin on");
        let commands = storytellers_commands(&table);
        let before = audit(&mut table);
        for command in &commands {
            let is_setup = command.name == "chronicle setup";
            // Manage Server is enough to set a chronicle up, and for nothing else.
            let outsiders = if is_setup {
                &["kyle", "st2"][..]
            } else {
                &["kyle", "st2", "admin"]
            };
            for (outsider, all_options) in outsiders.iter().zip([false, true, false]) {
                let line = format!("{outsider}> {}", command.typed("Lucita", all_options));
                only(
                    if is_setup { NOT_A_MANAGER } else { NOT_FOR_YOU },
                    &line,
                    &table.say(&line),
                );
            }
        }
        assert_eq!(audit(&mut table), before);
        for command in commands
            .iter()
            .filter(|command| command.name != "chronicle setup")
        {
            let line = format!("st> {}", command.typed("Kyle", false));
            assert!(
                !reply(&table.say(&line)).text.contains(NOT_FOR_YOU),
                "{line}"
            );
        }
    }
}

#[test]
fn every_players_command_is_registered_and_open_to_a_player() {
    let mut unseen = BTreeSet::from_iter(tree::PLAYERS_COMMANDS.iter().copied());
    for system in ["allies", "influence", "dark-epics"] {
        let mut table = chronicle(system);
        let commands = tree::leaves(&table.commands());
        for command in commands
            .iter()
            .filter(|command| !command.is_for_storytellers())
        {
            unseen.remove(&*command.name);
            let line = format!("kyle> {}", command.typed("Kyle", false));
            let shown = table.say(&line);
            let answer = reply(&shown).text.as_str();
            assert!(![NOT_FOR_YOU, NOT_A_MANAGER].contains(&answer), "{line}");
        }
    }
    assert_eq!(unseen, BTreeSet::new());
}

#[test]
fn a_storytellers_suggestions_are_empty_for_everyone_else_and_hold_nothing_of_another_server() {
    for system in ["allies", "influence", "dark-epics"] {
        let mut table = chronicle(system);
        let mut lines = Vec::new();
        for command in storytellers_commands(&table) {
            let options = command.options.iter().filter(|option| option.autocomplete);
            lines.extend(
                options
                    .map(|option| format!("suggest {}", command.half_typed("Lucita", option, ""))),
            );
        }
        let mut offered = |member: &str| {
            lines
                .iter()
                .map(|line| table.say(&format!("{member}> {line}")).remove(0).text)
                .collect_vec()
        };
        assert!(
            offered("st")
                .iter()
                .filter(|text| text.contains("Lucita"))
                .count()
                >= 15
        );
        for outsider in ["kyle", "st2"] {
            for (line, text) in lines.iter().zip(offered(outsider)) {
                assert_eq!(text, "", "{outsider}> {line}");
            }
        }
        table.must("@server away");
        for line in &lines {
            let text = table.say(&format!("st2> {line}")).remove(0).text;
            assert!(
                !text.contains("Lucita") && !text.contains("Kyle"),
                "{line}\n{text}"
            );
        }
    }
}

#[test]
fn a_storyteller_reaches_nothing_of_another_server_from_their_own() {
    let mut table = chronicle("allies");
    let before = audit(&mut table);
    table.must("@server away");
    for command in storytellers_commands(&table) {
        let line = format!("st2> {}", command.typed("Kyle", false));
        let shown = table.say(&line);
        assert!(
            shown
                .iter()
                .all(|message| !message.text.contains("Lucita") && message.to != "kyle"),
            "{line}"
        );
        let names_kyle = line.contains("character:Kyle");
        assert!(!names_kyle || refusal(&shown).is_some(), "{line}");
    }
    table.must("@server home");
    assert_eq!(audit(&mut table), before);
}

#[test]
fn a_player_can_name_only_their_own_character() {
    for system in ["allies", "influence", "dark-epics"] {
        let mut table = chronicle(system);
        let before = audit(&mut table);
        let commands = tree::leaves(&table.commands())
            .into_iter()
            .filter(|command| !command.is_for_storytellers());
        let mut refused_by_name = 0;
        for command in commands.filter(|command| {
            command
                .options
                .iter()
                .any(|option| option.name == "character")
        }) {
            let line = format!("kyle> {}", command.typed("Watts", true));
            let shown = table.say(&line);
            let refused = refusal(&shown)
                .filter(|_| shown.len() == 1)
                .unwrap_or_else(|| panic!("{line}"));
            refused_by_name += usize::from(refused.text.contains("You have no character called"));
        }
        assert!(refused_by_name >= 15, "{refused_by_name}");
        assert_eq!(audit(&mut table), before);
    }
}

#[test]
fn every_command_gets_one_private_reply_with_or_without_a_chronicle() {
    for mut table in [Table::new(), chronicle("allies"), chronicle("influence")] {
        table.keep("roster.csv", "Name\nKyle\n");
        for command in tree::leaves(&table.commands()) {
            let line = format!("kyle> {}", command.typed("Kyle", false));
            let shown = table.say(&line);
            let replies = shown.iter().filter(|message| message.via == "reply");
            let readers = replies.map(|message| message.to.as_str()).collect_vec();
            assert_eq!(readers, ["kyle"], "{line}");
        }
    }
}

#[test]
fn the_log_is_held_back_while_its_channel_is_public() {
    let mut table = chronicle("allies");
    table.must("@public #storytellers on");
    let held = table.must("kyle> /allies defend type:Media uses:1");
    assert!(held.iter().all(|message| message.via != "channel"));
    assert!(
        table
            .must("@public #storytellers off")
            .iter()
            .any(|message| message.via == "channel" && message.text.contains("Kyle"))
    );
}

#[test]
fn every_command_tree_is_within_8000_characters() {
    let sizes = ["allies", "influence", "dark-epics"]
        .map(|system| chronicle(system).commands())
        .iter()
        .flatten()
        .map(|tree| (tree.size(), tree.name.clone()))
        .collect_vec();
    let (largest, name) = sizes.iter().max().unwrap();
    assert!((1_000..=8_000).contains(largest), "/{name} has {largest}");
}
