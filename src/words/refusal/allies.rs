//! Refusals of Allies moves.

use crate::rules::model::{ActName, MoveKind, Name, Source, Time};
use crate::rules::rulebook::Rulebook;
use crate::words::terms::lately;
use crate::words::text::{and, count, relative};

pub fn no_source(sphere: &Name, source: Option<Source>, gifts: bool) -> String {
    if gifts {
        return format!(
            "You cannot pay that from {sphere} Allies of your own, but you were given uses \
         for it. Add `source:combine`."
        );
    }
    match source {
        Some(source) => {
            format!("You have no {source} Allies in {sphere}. `/home` shows what you hold.")
        }
        None => format!("You have no {sphere} Allies. `/home` shows what you hold."),
    }
}

pub fn too_few_uses(cost: u32) -> String {
    format!(
        "That takes at least {}. Leave `uses` out to spend just that.",
        count(cost, "use")
    )
}

pub fn not_enough_uses(
    sphere: &Name,
    source: Source,
    needed: u32,
    left: u32,
    returns: Option<Time>,
    could_combine: bool,
) -> String {
    let needed = count(needed, &format!("{sphere} use"));
    let from = match source {
        Source::Standard => String::new(),
        Source::Combine => " in all".into(),
        other => format!(" from {other}"),
    };
    let returns = returns.map_or("when a storyteller refreshes them".into(), relative);
    let mut words =
        format!("That takes {needed} and you have {left}{from}. They return {returns}.");
    if could_combine {
        words += " Your other sources and gifts would cover it: add `source:combine`.";
    }
    words
}

pub const CANNOT_BE_SECRET: &str = "Secrecy works only on a roll paid from your own Standard dots, \
    not from other sources or gifts. Leave out `secret`, or pay with `source:standard`.";

pub fn too_vague(probe: &ActName) -> String {
    format!("“{probe}” is too vague. Say of what, such as “{probe}: Growth”.")
}

pub fn unblockable(action: &ActName) -> String {
    format!("{action} cannot be Blocked. Attack, Block, Combine and Defend never can.")
}

pub fn level_too_low(action: &ActName, needed: u32, held: u32, instead: Option<Source>) -> String {
    let mut words = format!(
        "“{action}” is level {needed}, so that needs level {needed} of your own, and you \
         have {held}."
    );
    if let Some(source) = instead {
        let option = source.to_string().to_lowercase();
        words += &format!(" With `source:{option}` you would have it.");
    }
    words
}

pub const GIFT_OF_GIFTS: &str =
    "A gift must come from one source of your own, so not from `source:combine`.";

pub const GIFT_FOR_COMBINE: &str =
    "Uses cannot be given for Combine itself. Name the action that they will pay for.";

pub fn own_command(kind: MoveKind) -> String {
    format!(
        "{kind} is not on the action list: it has a command of its own. Make the move \
         from `/home`, or see `/help`."
    )
}

pub fn attacked_this_week(
    target: &Name,
    sphere: &Name,
    until: Time,
    rulebook: &Rulebook,
) -> String {
    let when = lately(rulebook.allies.attack_days);
    let until = relative(until);
    format!("You have already attacked {target}'s {sphere} {when}. You can again {until}.")
}

pub fn cannot_grow(place: &Name, level: u32) -> String {
    if level == 0 {
        format!("You need a first dot of {place} before it can grow. Ask for one with **Buy**.")
    } else {
        format!("{place} is already at the highest level, and cannot grow.")
    }
}

pub fn too_much_growth(sphere: &Name, room: u32) -> String {
    if room == 0 {
        return format!("Your {sphere} Growth is complete. Ask for the dot with **Buy**.");
    }
    let room = count(room, "more use");
    format!(
        "{sphere} needs only {room} of Growth. Lower `uses`; if you fear a Block, put the \
         extra in `padding`."
    )
}

pub fn needs_growth(sphere: &Name, level: u32, banked: u32, needed: u32) -> String {
    format!(
        "{sphere} {level} needs {needed} Growth first, and you have {banked}. Put uses \
         into it with **Grow**."
    )
}

pub fn locked_out(sphere: &Name, until: Time) -> String {
    format!(
        "You were driven out of {sphere}, and can buy back in {}.",
        relative(until)
    )
}

pub fn bought_this_period(sphere: &Name, until: Option<Time>) -> String {
    let when = until.map_or_else(String::new, |at| format!(", {}", relative(at)));
    format!(
        "A dot of {sphere} was already bought this period. The next can be bought when uses \
         return{when}."
    )
}

pub fn nothing_to_brace(sphere: &Name) -> String {
    format!(
        "You have no Standard {sphere} dots, so nobody can Attack you there, and you need \
         not brace."
    )
}

pub fn not_rolled(action: &ActName) -> String {
    format!("{action} is not rolled, so it has no odds and no result to change.")
}

pub fn already_traced(names: &[Name]) -> String {
    format!(
        "You have already Traced that lead to **{}**, and there is no more to find. Attack or \
         Follow them from your leads in `/home`.",
        and(names)
    )
}

pub fn already_shared(name: &Name) -> String {
    format!("You have already passed that on to {name}.")
}
