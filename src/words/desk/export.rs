//! The replies to `/chronicle export`, each with its file.

use std::collections::{BTreeSet, HashMap};

use itertools::Itertools;

use crate::intent::{Desk, SlipsFor};
use crate::roster::{self, Vocabulary};
use crate::rules::facts::Filter;
use crate::rules::model::{Game, ListRow, Name, PersonId, Time};
use crate::rules::rulebook::HouseRule;
use crate::rules::views::{Pile, Queue};
use crate::words::house;
use crate::words::message::{Message, Tone};
use crate::words::refusal::not_done;
use crate::words::text::{count, moment, some_of};

const SEND_BACK: &str = "Edit it, and send it back with `/chronicle import`.";

fn exported(title: &str, words: String, name: &str, bytes: Vec<u8>) -> Message {
    Message::new(Tone::Plain, title)
        .line(words)
        .file(name, bytes)
}

pub fn template(game: &Game) -> Message {
    let words = "Fill in a row for each character, and send it back with `/chronicle import`.";
    exported(
        "Roster template",
        words.into(),
        "roster.xlsx",
        roster::template(&Vocabulary::of(game)),
    )
}

pub fn queue(game: &Game) -> Message {
    let cards = Queue::of(game, Pile::Outcomes.into(), None).cards;
    if cards.is_empty() {
        return Message::new(Tone::Success, "The queue is clear")
            .line("No card waits for an outcome.");
    }
    let words = format!(
        "{}. Write in the Outcome column, or put `routine` there, with any gazette line beside it, and send it back with \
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

pub fn house_rules(game: &Game) -> Message {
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

pub fn action_list(game: &Game) -> Message {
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

/// With no characters yet, it is the template.
pub fn roster(game: &Game, players: &HashMap<PersonId, String>) -> Message {
    if game.characters.count() == 0 {
        return template(game);
    }
    let mut sheets = Vec::new();
    for character in game.characters.all() {
        let mut sheet = game.annotated_sheet(character.id);
        if let Some(name) = character.player.and_then(|player| players.get(&player)) {
            sheet.player = Some(name.clone());
        }
        sheets.push(sheet);
    }
    let words = format!("{}. {SEND_BACK}", count(sheets.len(), "character"));
    exported(
        "Roster",
        words,
        "roster.csv",
        roster::roster_csv(&sheets, &Vocabulary::of(game)),
    )
}

/// `rows` are newest first. `older` is what did not fit.
pub fn audit(mut rows: Vec<Vec<String>>, older: Option<Filter>) -> Message {
    let words = format!(
        "{}, oldest first, with times in the chronicle's zone.",
        count(rows.iter().map(|row| &row[0]).dedup().count(), "entry")
    );
    rows.push(super::audit::heading_row());
    let message = exported(
        "Audit",
        words,
        "audit.csv",
        roster::to_csv(rows.into_iter().rev()),
    );
    let Some(older) = older else {
        return message;
    };
    message
        .line("There are more than one file can hold.")
        .button("Export older entries", Desk::ExportAudit(older))
}

/// `earlier` is how far back it goes, and the way to the rest, if it is not all.
pub fn casebook(file: String, earlier: Option<(Time, Desk)>) -> Message {
    let words = "Download it, and open it in a browser. **It holds every secret**, so keep it from players.";
    let message = exported("Casebook", words.into(), "casebook.html", file.into_bytes());
    let Some((back_to, rest)) = earlier else {
        return message;
    };
    message
        .line(format!(
            "The history is longer than one file holds, so it is exported by period. This part \
             goes back to {}.",
            moment(back_to)
        ))
        .button("Export earlier periods", rest)
}

pub fn whose_slips() -> Message {
    Message::new(Tone::Plain, "Whose slips?")
        .line("What is printed counts as read. A character's file can print theirs alone.")
        .main_button("Only those on paper", Desk::slips(SlipsFor::OnPaper))
        .button("Everyone's", Desk::slips(SlipsFor::Everyone))
}

/// `rest` is how many slips did not fit, and the way to them.
pub fn slips(file: String, printed: usize, has_held: bool, rest: Option<(usize, Desk)>) -> Message {
    if printed == 0 {
        return not_done(
            "There is no such character to print a slip for. A character's file can make their Standing On paper.",
        );
    }
    let words = format!(
        "{} to print from a browser, on one side or both. Each has only what its character knows of the last period \
         and this one, and now counts as read.",
        count(printed, "report")
    );
    let held = "**Held words are printed too.** They reach inboxes only when you release them.";
    let message =
        exported("Slips", words, "reports.html", file.into_bytes()).lines(has_held.then_some(held));
    match rest {
        Some((left, rest)) => {
            message.main_button(format!("The other {}", count(left, "slip")), rest)
        }
        None => message,
    }
}

/// For held words that a storyteller changes after they were printed for these readers.
pub fn already_printed(readers: BTreeSet<Name>) -> Option<String> {
    (!readers.is_empty()).then(|| {
        super::breach::warning(format!(
            "Those words are already printed on the slip of {}, so count as read.",
            some_of(readers, 15)
        ))
    })
}
