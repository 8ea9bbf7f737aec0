//! Refusals of what was typed.

use jiff::civil::Date;

use crate::rules::facts::{Bounded, Counted, Needed, Noun, Numbered};
use crate::rules::model::{FieldName, Name, Unit};
use crate::words::text::day;

const PICK: &str = "Pick one of the suggestions as you type.";

pub fn unknown(noun: &Noun, typed: &Name, nearest: Option<&Name>) -> String {
    let none = match noun {
        Noun::Sphere(system) => format!("There is no {}", system.sphere_word()),
        Noun::Action(sphere) => format!("{sphere} has no action"),
        Noun::Character => "There is no character".into(),
        Noun::OwnCharacter => "You have no character".into(),
        Noun::City => "This chronicle has no city".into(),
        Noun::Field => "The roster has no field".into(),
        Noun::HouseRule => "There is no house rule".into(),
        Noun::Zone => "There is no time zone".into(),
        Noun::Continent => "There is no continent".into(),
        Noun::Kind => "There is no kind of entry".into(),
        Noun::Topic => "There is no page".into(),
    };
    let hint = match (nearest, noun) {
        (Some(nearest), _) => format!("Did you mean **{nearest}**?"),
        (None, Noun::Action(_)) => {
            "Pick a suggestion as you type, or browse the list in `/rules`.".into()
        }
        (None, Noun::Zone) => {
            "Try a large city near you, such as `London` or `America/Chicago`.".into()
        }
        (None, _) => PICK.into(),
    };
    format!("{none} called “{typed}”. {hint}")
}

fn numbered(noun: Numbered) -> &'static str {
    match noun {
        Numbered::Lead => "lead",
        Numbered::Contact => "contact",
        Numbered::Order => "order",
        Numbered::Entry => "entry",
        Numbered::RunningEffect => "running effect",
    }
}

pub fn no_such(noun: Numbered, number: u32) -> String {
    match noun {
        Numbered::Lead => format!(
            "You have no lead {number}. Leads come from Watch and Follow reports, Blocks that \
         you hit and Attacks on you; `/home` lists yours."
        ),
        Numbered::Contact => format!(
            "You have no contact {number}. Contacts come with your report, from \
         Watches, Blocks and Attacks; `/home` lists yours."
        ),
        Numbered::Order => format!("There is no order {number} in the open cycle. {PICK}"),
        _ => format!("There is no {} {number}. {PICK}", numbered(noun)),
    }
}

pub fn not_a_number(noun: Numbered) -> String {
    let noun = numbered(noun);
    format!("Give the {noun}'s number, or pick one of the suggestions as you type.")
}

pub fn missing(needed: Needed) -> String {
    let option = match needed {
        Needed::Action => "action",
        Needed::Actions => "actions",
        Needed::Level => "level",
        Needed::Strength => "strength",
        Needed::Target => "target",
    };
    format!("That also needs `{option}`.")
}

pub const BLANK: &str = "That needs a few words, and they were left blank.";

pub fn too_long(most: usize) -> String {
    format!("That text is too long: the most is {most} characters.")
}

pub fn too_many(of: Counted, most: usize) -> String {
    let things = match of {
        Counted::Characters => "characters",
        Counted::ImportedNumbers => "numbers changed by one import",
        Counted::SheetNumbers => "numbers on all the sheets",
        Counted::ListActions => "list actions",
        Counted::Categories => "Types or categories",
        Counted::Cities => "cities",
        Counted::OpenRequests => "things waiting for a storyteller",
        Counted::BacklogKib => "KiB of orders and requests waiting for a storyteller",
        Counted::RumourMib => "MiB of rumours at once, counting a copy for each reader",
    };
    format!("The limit is {most} {things}, and that would pass it.")
}

pub fn out_of_range(field: &Bounded, least: i64, most: i64) -> String {
    let what = match field {
        Bounded::Field(field) => field.to_string(),
        Bounded::Unit(Unit::Uses) => "The number of uses".into(),
        Bounded::Unit(Unit::Actions) => "The number of actions".into(),
        Bounded::Unit(Unit::Level) => "The level".into(),
        Bounded::Unit(Unit::Dice) => "The number of dice".into(),
        Bounded::Unit(Unit::Days) => "The number of days".into(),
    };
    format!("{what} must be a whole number from {least} to {most}.")
}

pub fn name_taken(name: &Name) -> String {
    format!("The name **{name}** is taken. Choose another.")
}

pub fn reserved_name(name: &Name) -> String {
    format!("“{name}” names one of the system's own moves. Choose another name.")
}

pub fn said_twice(field: &FieldName) -> String {
    format!("{field} is there twice. Give it once.")
}

pub fn unreadable(typed: &Name, noun: &Noun, nearest: Option<&Name>) -> String {
    let why = match noun {
        Noun::Sphere(system) => format!("there is no such {}", system.sphere_word()),
        Noun::City => "there is no such city".into(),
        _ => "the sheet has no such field".into(),
    };
    let hint = nearest.map_or(String::new(), |nearest| {
        format!(" Did you mean **{nearest}**?")
    });
    format!("I could not read “{typed}”: {why}.{hint}")
}

pub const NOTHING_TO_CHANGE: &str = "That would change nothing.";

pub const BAD_STANDING: &str = "Standing is Played, On paper, NPC, Hidden or Retired.";

pub const NOT_AN_ENTRY: &str = "Give an entry's number, or type words from it and pick a \
    suggestion. `/st audit` lists them.";

pub const BAD_DATE: &str = "That is not a day or a time that I can read. Try `2027-03-15`, `15 March`, `Wed 11:59pm` or `7d`.";

pub fn wrong_weekday(date: Date) -> String {
    format!(
        "{} is a {}. Check the date, or leave the weekday out.",
        date.strftime("%-d %B %Y"),
        date.strftime("%A")
    )
}

pub fn ambiguous_date(one: Date, other: Date) -> String {
    format!(
        "That could be {} or {}. Write the month as a word.",
        day(one),
        day(other)
    )
}
