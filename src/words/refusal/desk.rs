//! Refusals that only storytellers meet.

use super::verdict_word;
use crate::rules::facts::Headline;
use crate::rules::limits::UNDO_CHAIN;
use crate::rules::model::{EntryId, Name, PersonId, System, Verdict};
use crate::words::text::{and, person};

pub fn system_in_use(system: System) -> String {
    format!("This chronicle plays {system} and has characters, so its system cannot change.")
}

pub fn already_paused(paused: bool) -> String {
    let state = if paused {
        "already paused"
    } else {
        "not paused"
    };
    format!("The chronicle is {state}.")
}

pub fn level_full(place: &Name, level: u32, holders: &[Name]) -> String {
    format!(
        "{place} {level} is full: {}. The request stays in the queue.",
        and(holders)
    )
}

pub fn cannot_sell(buyer: &Name, why: &str) -> String {
    format!(
        "{buyer} can no longer buy this. Decline it, or leave it in the queue. Asking \
         now, they would read:\n> {why}"
    )
}

pub fn already_played(name: &Name) -> String {
    format!(
        "{name} already has a player. Decline the claim, or hand them over with `/st \
         assign`."
    )
}

pub fn already_decided(verdict: Verdict, by: Option<PersonId>) -> String {
    let by = by.map_or_else(String::new, |by| format!(" by {}", person(by)));
    format!("That is already dealt with. {}{by}.", verdict_word(verdict))
}

pub const REQUEST_GONE: &str = "That is no longer there: it was answered, withdrawn or undone.";

pub const WRONG_ANSWER: &str = "That request cannot be answered in that way.";

pub fn assist_too_late(cycle: &str) -> String {
    format!(
        "The {cycle} is locked, so its aid could not be spent. Decline it, or reopen the {cycle} \
         with `/st extend`."
    )
}

pub fn offer_too_high(character: &Name, sphere: &Name, held: u32) -> String {
    format!(
        "{character} holds {sphere} {held}, and can attempt nothing higher. Give a lower \
         level, or decline."
    )
}

pub fn level_changed(held: u32) -> String {
    format!(
        "The character's level has changed to {held} since they asked. Decline, and have \
         them ask again."
    )
}

pub fn not_an_action(entry: EntryId) -> String {
    format!("Entry {} is not an action that a character took.", entry.0)
}

pub fn no_open_attack(entry: EntryId) -> String {
    format!("Entry {} is not an Attack whose window is open.", entry.0)
}

pub const NOT_AN_ENDEAVOR: &str = "Only an endeavor from the action list can be resolved early.";

pub const WOULD_BE_VOID: &str = "Their level or budget no longer covers that order, so the close \
    would void it. Give `outcome` to decide it anyway.";

pub const GROWTH_GONE: &str =
    "That Growth has since been spent or lost. Undo that first, or **Edit** the character's file.";

pub const NOTHING_TO_LIFT: &str = "That character has no lock-out or limit running in that Type.";

pub const MANUAL_REFRESH: &str = "On a `manual` calendar the period has no end to move. `/chronicle deadline` \
    sets one, and `/st refresh` or `/st close` ends the period.";

pub const BOT_PLAYER: &str = "A bot cannot play a character.";

pub fn already_undone(by: EntryId) -> String {
    format!(
        "That was already undone, by entry {0}. Undo entry {0} to put it back.",
        by.0
    )
}

pub const CANNOT_UNDO: &str =
    "Neither the founding of a chronicle nor the erasure of a person can be undone.";

pub fn undo_the_original(title: Option<String>) -> String {
    let which = title.map_or_else(String::new, |title| format!(" ({title})"));
    format!("That entry only put an earlier one back{which}. Undo the earlier one instead.")
}

pub fn stood_on(later: &[(EntryId, Headline)], title: Option<fn(&Headline) -> String>) -> String {
    let is_kept = |(_, headline): &(_, Headline)| matches!(headline, Headline::SetAside(_));
    let mut words = String::from(if later.iter().all(is_kept) {
        "Play has gone on since that close. Undoing them with it discards nothing:"
    } else {
        "Later play stands on that entry. Undo what is below first, from the top, or mend \
         things with `/st set`:"
    });
    for (entry, headline) in later.iter().take(UNDO_CHAIN) {
        words += &format!("\n- Entry {}", entry.0);
        if let Some(title) = title {
            words += &format!(": {}", title(headline));
        }
    }
    if later.len() > UNDO_CHAIN {
        words += &format!("\nand {} more.", later.len() - UNDO_CHAIN);
    }
    words
}

pub const NOTHING_TO_GIVE_BACK: &str =
    "That entry spent none of a character's own uses, or they have already come back.";

pub const NO_ROLL_TO_REPEAT: &str = "That has no roll to make again: it is not rolled, \
                                     met no Defense or is still open. Choose its result instead.";

pub const NO_RESULT_TO_CHANGE: &str = "Only an endeavor, a Trace or an Attack has a result. Change \
                                       those of the orders that it affected.";

pub const TOO_OLD_TO_MEND: &str = "There has been another close since that order's. Mend what came \
                                   of it with `/st set` and `/st contact`.";

pub fn several_orders(entry: EntryId) -> String {
    format!(
        "Entry {} holds several orders. Say which with `character` and `order`.",
        entry.0
    )
}
