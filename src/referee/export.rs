//! The roster and the action list, as files to edit and send back.

use std::collections::HashMap;

use super::Referee;
use crate::roster::{self, Vocabulary};
use crate::rules::model::{Game, ListRow};
use crate::rules::rulebook::HouseRule;
use crate::rules::views::{Pile, Queue};
use crate::store::{ChronicleId, Stored};
use crate::words::house;
use crate::words::message::{Message, Tone};
use crate::words::text::count;

const SEND_BACK: &str = "Edit it, and send it back with `/chronicle import`.";

pub(super) fn exported(title: &str, words: String, name: &str, bytes: Vec<u8>) -> Message {
    Message::new(Tone::Plain, title)
        .line(words)
        .file(name, bytes)
}

pub(super) fn template(game: &Game) -> Message {
    let words = "Fill in a row for each character, and send it back with `/chronicle import`.";
    exported(
        "Roster template",
        words.into(),
        "roster.xlsx",
        roster::template(&Vocabulary::of(game)),
    )
}

pub(super) fn queue(game: &Game) -> Message {
    let cards = Queue::of(game, Pile::Outcomes.into(), None).cards;
    if cards.is_empty() {
        return Message::new(Tone::Success, "The queue is clear")
            .line("No card waits for an outcome.");
    }
    let words = format!(
        "{}. Write in the Outcome column, or put `routine` there, and send it back with \
         `/chronicle import`. A card whose cell is empty stays in the queue.",
        count(cards.len(), "card")
    );
    exported(
        "Waiting outcomes",
        words,
        "queue.csv",
        roster::queue_csv(&cards, game.names()),
    )
}

pub(super) fn house_rules(game: &Game) -> Message {
    let mut rows = vec![["Rule", "Value", "Meaning"].map(String::from).to_vec()];
    for rule in HouseRule::of(game.system()) {
        rows.push(vec![
            rule.to_string(),
            game.rulebook().value(rule),
            house::meaning(rule).into(),
        ]);
    }
    let words = format!(
        "{SEND_BACK} Any other {} chronicle can import it too.",
        game.system()
    );
    exported("House rules", words, "rules.csv", roster::to_csv(rows))
}

pub(super) fn action_list(game: &Game) -> Message {
    let mut rows = Vec::new();
    for sphere in game.spheres_in_play() {
        for action in game.list(sphere.id) {
            rows.push(ListRow {
                sphere: sphere.id,
                level: action.level,
                name: action.name.clone().into(),
                description: action.description.clone(),
            });
        }
    }
    let words = format!("{}. {SEND_BACK}", count(rows.len(), "action"));
    exported(
        "Action list",
        words,
        "actions.csv",
        roster::list_csv(&rows, &Vocabulary::of(game)),
    )
}

impl Referee {
    /// With no characters yet, it is the template.
    pub(super) async fn export_roster(&self, id: ChronicleId, game: &Game) -> Stored<Message> {
        if game.characters.count() == 0 {
            return Ok(template(game));
        }
        let players = self.players(game).await?;
        let names: HashMap<_, _> = players
            .into_iter()
            .map(|player| (player.id, player.name))
            .collect();
        let mut sheets = Vec::new();
        for character in game.characters.all() {
            let mut sheet = game.sheet(character.id);
            if let Some(name) = character.player.and_then(|player| names.get(&player)) {
                sheet.player = Some(name.clone());
            }
            sheets.push(sheet);
        }
        self.note_export(id, game).await?;
        let words = format!("{}. {SEND_BACK}", count(sheets.len(), "character"));
        Ok(exported(
            "Roster",
            words,
            "roster.csv",
            roster::roster_csv(&sheets, &Vocabulary::of(game)),
        ))
    }
}
