//! For generated tables, no Confirm ever changes something that its preview did not show.

use itertools::Itertools;

use std::collections::BTreeSet;

use super::workbench::Workbench;
use crate::intent::{ImportStep, Intent};
use crate::referee::Sent;
use crate::rules::facts::Change;
use crate::rules::model::{Field, Game, Matter, OrderState, Row, System};
use crate::rules::tests::random::Luck;
use crate::words::message::Message;
use crate::words::player::influence;

/// The headings of each kind, some of them loosely worded.
const LAYOUTS: [&str; 11] = [
    "Name,SPHERE,Standing",
    "Character,Category,Level",
    "Name,Influences,Notes",
    "Category,Level,Action",
    "Category,Level,Description",
    "Level,SPHERE",
    "Category,Level,Rumour",
    "Character,Category,Order,Actions",
    "Timestamp,Name,Category,Order Type,Endeavor,Actions Spent,Details",
    "Card,Character,Outcome,What the city sees",
    "Rule,Value",
];
const STRAYS: [&str; 6] = ["Clan", "Extra", "Level", "Secret", "Details", "Player"];

fn cell(heading: &str, layout: &str, game: &Game, luck: &mut Luck) -> String {
    let sphere = luck.pick(game.spheres_in_play()).unwrap();
    let one_of = |luck: &mut Luck, all: &[&str]| luck.pick(all).unwrap().to_string();
    let number = luck.number(1..=3);
    let prose = format!("Tale number {}", luck.number(1..=9));
    match heading {
        _ if luck.one_in(14) => one_of(
            luck,
            &["", "", "ditto", "#N/A", "-", "Secret NPCs", "one; two"],
        ),
        "Name" | "Character" if luck.one_in(5) => format!("Stranger{number}"),
        "Name" | "Character" => luck
            .pick(game.characters.all())
            .unwrap()
            .name
            .as_str()
            .into(),
        "Category" => sphere.name.as_str().into(),
        "Influences" => format!("{} x{number}", sphere.name.as_str()),
        "Standing" => one_of(luck, &["", "", "NPC", "Hidden", "Dead"]),
        "Secret" => one_of(luck, &["yes", "no"]),
        "Order" => one_of(luck, &["Grow", "Guard", "Conceal", "Buy"]),
        "Order Type" => one_of(luck, &["Act", "Block", "Request", "Grow"]),
        "Endeavor" => luck.pick(game.actions.all()).unwrap().name.as_str().into(),
        "Timestamp" => format!("3/1/2027 6:0{}", luck.number(0..=9)),
        "Rule" => one_of(luck, &["attack_min", "buy_cap", "block_days"]),
        "Outcome" if luck.one_in(3) => "Routine.".into(),
        "SPHERE" if layout.starts_with("Level") => prose,
        "SPHERE" | "Level" | "Actions" | "Actions Spent" | "Extra" | "Value" => number.to_string(),
        _ => prose,
    }
}

fn table(game: &Game, luck: &mut Luck) -> String {
    let layout = *luck.pick(&LAYOUTS).unwrap();
    let mut headings = layout.split(',').collect_vec();
    if luck.one_in(3) {
        headings.push(luck.pick(&STRAYS).unwrap());
    }
    let sphere = luck.pick(game.spheres_in_play()).unwrap().name.as_str();
    let mut rows = vec![headings.join(",").replace("SPHERE", sphere)];
    for _ in 0..luck.number(1..=4) {
        let card = luck.pick(game.queue().filter(|card| card.scene().is_some()));
        let card = card.filter(|_| headings[0] == "Card");
        let mut cells = headings.iter().map(|heading| match (*heading, card) {
            ("Card", Some(card)) => card.id.0.to_string(),
            ("Character", Some(card)) => game.name(card.character.unwrap()).into(),
            _ => cell(heading, layout, game, luck),
        });
        rows.push(cells.join(","));
    }
    rows.join("\n")
}

/// What one line of a preview must hold to have shown a change, for each thing that it changes.
fn signs(change: &Change, game: &Game) -> Vec<Vec<String>> {
    let name = |id| game.name(id).to_string();
    let is_there = change.after.is_some();
    let line = match change.row() {
        Row::Imported(_) => return Vec::new(),
        Row::Character(character) => vec![character.name.to_string()],
        Row::CharacterNote(note) => {
            return note
                .text
                .lines()
                .map(|line| vec![line.to_owned()])
                .collect();
        }
        Row::Holding(held) => {
            let field = Field::Held {
                sphere: held.sphere,
                city: held.city,
                measure: held.measure,
            };
            let field = game.names().field(game.system(), field);
            let now = if is_there { held.value } else { 0 };
            let shown = match &change.before {
                Some(Row::Holding(was)) => format!("{field} {} → {now}", was.value),
                _ => format!(" {now}"),
            };
            vec![name(held.character), field.to_string(), shown]
        }
        Row::ListAction(action) => {
            let described = action.description.iter().map(|words| vec![words.clone()]);
            let is_new = change.before.is_none();
            return described
                .filter(|_| is_new)
                .chain([vec![action.name.to_string()]])
                .collect();
        }
        Row::Order(order) => {
            let view = game.order_view(order);
            let price = match order.state {
                OrderState::Withdrawn => "withdrawn".into(),
                _ => format!("{} action", order.price),
            };
            return vec![
                vec![name(order.character), influence::order(&view), price],
                vec![influence::details(&view).into()],
            ];
        }
        Row::Passage(words) => {
            return vec![
                vec![name(words.character)],
                Vec::from_iter(words.text.clone()),
            ];
        }
        Row::Clipping(line) => vec![line.text.clone()],
        Row::Request(request) => match &request.matter {
            // Retiring its character ends it, and leaves its words as they were.
            Matter::OffList { .. } if change.before.is_some() => {
                vec![
                    "Withdrawn or lapsed".into(),
                    name(request.character.unwrap()),
                ]
            }
            Matter::OffList { details, .. } => vec![details.clone()],
            _ => vec![name(request.character.unwrap())],
        },
        Row::Rulebook(_) => vec!["House rule".into(), "→".into()],
        _ => vec![format!("{change:?}")],
    };
    vec![line]
}

/// Presses on at random, and gives the first screen that has Confirm.
async fn reach_preview(bench: &mut Workbench, file: &str) -> Option<(Message, Intent)> {
    let visit = bench.visit().await;
    let call = bench
        .referee
        .admit(&visit, crate::rules::model::Authority::Storyteller)
        .await
        .unwrap();
    let sent = Sent {
        name: "file.csv",
        bytes: file.as_bytes(),
        city: None,
    };
    let mut screen = call.import(sent).await.unwrap();
    for _ in 0..5 {
        let is_confirm =
            |intent: &&Intent| matches!(intent, Intent::Import(_, ImportStep::Confirm { .. }));
        if let Some(confirm) = screen.intents().into_iter().find(is_confirm).cloned()
            && !bench.luck.one_in(4)
        {
            return Some((screen, confirm));
        }
        let mut ways = screen.intents();
        if !screen.buttons.is_empty() && !bench.luck.one_in(4) {
            ways.truncate(screen.buttons.len());
        }
        ways.retain(|way| {
            matches!(
                way,
                Intent::Import(_, ImportStep::Preview | ImportStep::Column(..))
            )
        });
        let next = bench.luck.pick(ways)?.clone();
        screen = bench.show(&bench.visit().await, &next).await.unwrap();
    }
    None
}

#[tokio::test]
async fn no_confirm_changes_what_its_preview_did_not_show() {
    let mut unchanged = BTreeSet::from([
        "actions",
        "characters",
        "clippings",
        "holdings",
        "house_rules",
        "orders",
        "passages",
        "requests",
    ]);
    for seed in 1..=20 {
        // After three games, more are played only for what has not come up.
        if seed > 3 && unchanged.is_empty() {
            break;
        }
        let system = if seed % 3 == 0 {
            System::Allies
        } else {
            System::Influence
        };
        let mut bench = Workbench::new(system, seed).await;
        for _ in 0..70 {
            let command = bench.random_command().await;
            bench.submit(command).await;
            let before = bench.game().await;
            let file = table(&before, &mut bench.luck);
            let previewed = reach_preview(&mut bench, &file).await;
            assert_eq!(bench.game().await.newest, before.newest, "{file}");
            let Some((preview, confirm)) = previewed else {
                continue;
            };
            bench.show(&bench.visit().await, &confirm).await.unwrap();
            let after = bench.game().await;
            assert_eq!(after.newest.0, before.newest.0 + 1, "{file}");
            let shown = preview.body.replace('\\', "");
            for change in bench
                .referee
                .store
                .changes(bench.id, after.newest)
                .await
                .unwrap()
            {
                unchanged.remove(change.row().table());
                for parts in signs(&change, &after) {
                    let has_all = |line: &str| {
                        parts
                            .iter()
                            .all(|part| line.contains(&part.replace('\\', "")))
                    };
                    assert!(
                        shown.lines().any(has_all),
                        "{file}\n\n{shown}\n\nlacks {parts:?}"
                    );
                }
            }
        }
    }
    assert_eq!(unchanged, BTreeSet::new(), "no import changed these");
}
