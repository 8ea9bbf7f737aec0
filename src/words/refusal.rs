//! A refusal says what is wrong and what to do.

use itertools::Itertools;

use super::message::{Message, Tone};
use super::text;
use super::text::{and, count, month, relative};
use crate::rules::allies::uses::Source;
use crate::rules::facts::{Noun, Refusal};
use crate::rules::influence::filing::{LEAST_ATTACK, MOST_ACTIONS};
use crate::rules::model::{Name, System, Verdict};
use crate::rules::rulebook::{HouseRule, MAX_DEFENSE_WINDOW};

pub fn not_done(why: impl AsRef<str>) -> Message {
    Message::new(Tone::Refused, "Not done").line(why)
}

/// The cause is in the host's log, and never here.
pub fn fault() -> Message {
    Message::new(Tone::Refused, "Something went wrong").line(
        "That was not done, and nothing was spent. Try again in a minute; if it keeps happening, tell a storyteller.",
    )
}

/// After a panic, when it is not known how far the work got.
pub fn mishap() -> Message {
    Message::new(Tone::Refused, "Something went wrong").line(
        "Look at `/me` to see whether that went through: it was done whole or not at all. Please tell a storyteller.",
    )
}

pub fn already_done() -> Message {
    not_done("That went through the first time, so nothing more was spent or changed.")
}

fn unknown(noun: &Noun, typed: &Name, nearest: Option<&Name>) -> String {
    let what = match noun {
        Noun::Sphere(system) => format!("There is no {} called", system.sphere_word()),
        Noun::Action(sphere) => format!("{sphere} has no action called"),
        Noun::Character => "There is no character called".into(),
        Noun::OwnCharacter => "You have no character called".into(),
        Noun::City => "This chronicle has no city called".into(),
        Noun::Field => "The roster has no field called".into(),
        Noun::HouseRule => "There is no house rule called".into(),
        Noun::Zone => "There is no time zone called".into(),
        Noun::Continent => "There is no continent called".into(),
        Noun::Kind => "There is no kind of entry called".into(),
        Noun::Topic => "There is no page called".into(),
    };
    let hint = match (nearest, noun) {
        (Some(nearest), _) => format!("Did you mean **{nearest}**?"),
        (None, Noun::Action(_)) => {
            "Pick a suggestion as you type, or browse the list in `/rules`.".into()
        }
        (None, _) => "Pick one of the suggestions as you type.".into(),
    };
    format!("{what} “{typed}”. {hint}")
}

pub fn verdict_word(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Approved => "Approved",
        Verdict::Declined => "Declined",
        Verdict::Narrated => "Narrated",
        Verdict::Routine => "Closed as routine",
        Verdict::Offered => "Given a level",
        Verdict::Lapsed => "Withdrawn or lapsed",
    }
}

pub fn words(refusal: &Refusal) -> String {
    use Refusal::*;
    match refusal {
        NoChronicle => {
            "There is no chronicle here yet. Someone with Manage Server starts one with `/chronicle setup`.".into()
        }
        OtherSystem(System::Allies) => {
            "This chronicle plays Allies, and that belongs to Influence. Use `/allies`, or start from `/me`.".into()
        }
        OtherSystem(System::Influence) => {
            "This chronicle plays Influence, and that belongs to Allies. Use `/influence`, or start from `/me`.".into()
        }
        OtherDesk(System::Allies) => {
            "This chronicle plays Allies, and that belongs to Influence. `/st refresh` ends a \
             period here; `/help` lists the rest."
                .into()
        }
        OtherDesk(System::Influence) => {
            "This chronicle plays Influence, and that belongs to Allies. `/st close` ends a \
             month here; `/help` lists the rest."
                .into()
        }
        StorytellersOnly => "That is for storytellers. `/help` shows what you can do.".into(),
        ManagersOnly => {
            "Setting up a chronicle, or changing its role or log, takes the Manage Server permission.".into()
        }
        NoCharacter { storyteller: true } => {
            "You have no character of your own. Name one with the `character` option.".into()
        }
        NoCharacter { .. } => "You have no character here yet. Use `/character claim` if the storytellers have your \
                               sheet, or `/character create` if not."
            .into(),
        NoLongerYours => "That is not one of your characters. `/me` shows yours.".into(),
        Retired(name) => format!("{name} is retired, and takes no more actions."),
        Paused => "The chronicle is paused. Nothing moves until a storyteller uses `/chronicle resume`.".into(),
        Unknown { noun, typed, nearest } => unknown(noun, typed, nearest.as_ref()),
        NoSuch { noun: "lead", number } => format!(
            "You have no lead {number}. Leads come from Watch and Follow reports, Blocks that you hit and Attacks on \
             you; `/me` lists yours."
        ),
        NoSuch { noun: "contact", number } => format!(
            "You have no contact {number}. Contacts come with the monthly report, from Watches, Blocks and Attacks; \
             `/me` lists yours."
        ),
        NoSuch { noun, number } => format!("There is no {noun} {number}. Pick one of the suggestions as you type."),
        Missing(option) => format!("That also needs `{option}`."),
        Blank => "That needs a few words, and they were left blank.".into(),
        TooLong { most } => format!("That text is too long: the most is {most} characters."),
        TooMany { of, most } => format!("The limit is {most} {of}, and that would pass it."),
        OutOfRange { field, least, most } => format!("{field} must be a whole number from {least} to {most}."),
        NameTaken(name) => format!("The name **{name}** is taken. Choose another."),
        Yourself => "That needs another character: you cannot aim it at yourself.".into(),
        SamePlayer => "One player's characters cannot lend to each other.".into(),
        AlreadyAsked => "You have already asked for that, and it is waiting for a storyteller.".into(),
        OfferClosed => "That offer has been used, dropped or undone. Nothing more was spent.".into(),
        Repriced { level } => {
            format!("That action has since become level {level}. **Adjust** shows what it costs now.")
        }
        AlreadyYours(name) => format!("{name} is already yours."),
        OverCap { system: System::Allies, cap } => {
            format!("That would pass {cap} Standard dots in all, which is the limit (Resolve × 5).")
        }
        OverCap { cap, .. } => format!(
            "That would pass {cap} levels in all, which is the limit (Physical, Social and Mental Traits added up)."
        ),
        TopLevel { place, most } => format!("{place} cannot be bought above level {most}."),
        CreationLimit(System::Allies) => {
            "A new character starts with at most three Types of Standard Allies, each at 1 dot.".into()
        }
        CreationLimit(_) => "A new character starts with no Influence above level 5.".into(),
        NotYoursToSet(field) => format!("{field} comes from play, so it cannot be asked for."),
        SaidTwice(field) => format!("{field} is there twice. Give it once."),
        Unreadable { typed, nearest: Some(nearest) } => {
            format!("I could not read “{typed}”. Did you mean **{nearest}**?")
        }
        Unreadable { typed, .. } => format!(
            "I could not read “{typed}”. Write a name and then its number, with commas between: Media 1, Street 1."
        ),
        NothingToChange => "That would change nothing.".into(),

        NoSource { sphere, gifts: true, .. } => format!(
            "You cannot pay that from {sphere} Allies of your own, but you were given uses for it. Add \
             `source:combine`."
        ),
        NoSource { sphere, source: Some(source), .. } => {
            format!("You have no {source} Allies in {sphere}. `/me` shows what you hold.")
        }
        NoSource { sphere, .. } => format!("You have no {sphere} Allies. `/me` shows what you hold."),
        TooFewUses { cost } => {
            format!("That takes at least {}. Leave `uses` out to spend just that.", count(*cost, "use"))
        }
        NotEnoughUses { sphere, source, needed, left, returns, could_combine } => {
            let from = match source {
                Source::Standard => String::new(),
                Source::Combine => " in all".into(),
                other => format!(" from {other}"),
            };
            let returns = returns.map_or("when a storyteller refreshes them".into(), relative);
            let combine =
                if *could_combine { " Your other sources and gifts would cover it: add `source:combine`." } else { "" };
            format!(
                "That takes {} and you have {left}{from}. They return {returns}.{combine}",
                count(*needed, &format!("{sphere} use"))
            )
        }
        CannotBeSecret => "Secrecy works only on a roll paid from your own Standard dots, not from other sources or \
                           gifts. Leave out `secret`, or pay with `source:standard`."
            .into(),
        TooVague(probe) => format!("“{probe}” is too vague. Say of what, such as “{probe}: Growth”."),
        Unblockable(action) => format!("{action} cannot be Blocked. Attack, Block, Combine and Defend never can."),
        LevelTooLow { action, needed, held, instead } => {
            let instead = instead.map_or_else(String::new, |it| {
                format!(" With `source:{}` you would have it.", it.to_string().to_lowercase())
            });
            format!(
                "“{action}” is level {needed}, so that needs level {needed} of your own, and you have {held}.{instead}"
            )
        }
        GiftOfGifts => "A gift must come from one source of your own, so not from `source:combine`.".into(),
        GiftForCombine => "Uses cannot be given for Combine itself. Name the action that they will pay for.".into(),
        OwnCommand(kind) => format!(
            "{kind} is not on the action list: it has a command of its own. Make the move from `/me`, or see `/help`."
        ),
        AttackedThisWeek { target, sphere, until } => {
            format!("You have already attacked {target}'s {sphere} this week. You can again {}.", relative(*until))
        }
        CannotGrow { place, level: 0 } => {
            format!("You need a first dot of {place} before it can grow. Ask for one with `/allies buy`.")
        }
        CannotGrow { place, .. } => format!("{place} is already at the highest level, and cannot grow."),
        TooMuchGrowth { sphere, room: 0 } => {
            format!("Your {sphere} Growth is complete. Ask for the dot with `/allies buy`.")
        }
        TooMuchGrowth { sphere, room } => format!(
            "{sphere} needs only {} of Growth. Lower `uses`; if you fear a Block, put the extra in `padding`.",
            count(*room, "more use")
        ),
        NeedsGrowth { sphere, banked, needed } => format!(
            "{sphere} {needed} needs {needed} Growth first, and you have {banked}. Put uses into it with `/allies \
             grow`."
        ),
        LockedOut { sphere, until } => {
            format!("You were driven out of {sphere}, and can buy back in {}.", relative(*until))
        }
        BoughtThisPeriod { sphere, until } => format!(
            "A {sphere} dot was already bought this period. The next can be bought when uses return{}.",
            until.map_or_else(String::new, |at| format!(", {}", relative(at)))
        ),
        NothingToBrace(sphere) => {
            format!("You have no Standard {sphere} dots, so nobody can Attack you there, and you need not brace.")
        }
        NotRolled(action) => format!("{action} is not rolled, so it has no odds and no result to change."),

        MonthLocked(locked) => {
            format!("{} has ended and is locked. Orders open again when a storyteller closes it.", month(*locked))
        }
        OtherMonth(now) => format!("That order sheet was another month's. `/influence orders` shows {}.", month(*now)),
        NoInfluence(place) => format!("You have no {place} Influence. `/me` shows what you hold."),
        NotEnoughActions { place, needed, left, aid } => {
            let aid = if *aid > 0 { format!(" You also have {aid} of aid: use it with `aid`.") } else { String::new() };
            format!(
                "That takes {} and you have {left} left this month.{aid} `/influence orders` can withdraw an order.",
                count(*needed, &format!("{place} action"))
            )
        }
        NotEnoughAid { place, left } => format!("You have {left} of aid left in {place}."),
        AidAbovePrice { price } => format!("That order costs only {price}, so `aid` can be {price} at most."),
        TooManyActions { total } => format!(
            "No order takes more than {MOST_ACTIONS} actions, and that one would take {total}. Each action of aid \
             counts as two."
        ),
        TooFar { most, effect } => {
            format!("That far from home an order's strength is {most} at most, and that one would be {effect}.")
        }
        OddGift => "Two actions make one of aid, so give an even number.".into(),
        SameCategory => "`from` must be another of your categories.".into(),
        WeakAttack => format!("An Attack takes at least {LEAST_ATTACK} actions."),
        CannotTrace { named: true } => "You have already put a name to that contact. You can Attack it.".into(),
        CannotTrace { .. } => {
            "That contact came from an Attack on you. You can Attack it back, but not Trace it.".into()
        }
        CannotAttack => "You can Attack that contact only from the month after you Trace it.".into(),
        CannotWithdraw => "That order has already taken effect, and cannot be withdrawn.".into(),
        NothingToRepeat => {
            "None of last month's orders can be filed again: each is already on your sheet, or no longer fits.".into()
        }
        NothingLeft => "You have no actions left in any Influence that can grow.".into(),

        SystemInUse(system) => {
            format!("This chronicle plays {system} and has characters, so its system cannot change.")
        }
        HouseRuleValue(HouseRule::DefenseWindow) => {
            format!("`defense_window` is a number of hours, from 0 to {MAX_DEFENSE_WINDOW}.")
        }
        HouseRuleValue(rule) => {
            format!("`{rule}` can be {}.", rule.values().iter().map(|it| format!("`{it}`")).join(", "))
        }
        ReservedName(name) => format!("“{name}” names one of the system's own moves. Choose another name."),
        AlreadyPaused(paused) => format!("The chronicle is {}.", if *paused { "already paused" } else { "not paused" }),
        LevelFull { place, level, holders } => {
            format!("{place} {level} is full: {}. The request stays in the queue.", and(holders))
        }
        CannotSell(buyer, why) => format!(
            "{buyer} can no longer buy this. Decline it, or leave it in the queue. Asking now, they would read:\n> {}",
            words(why)
        ),
        AlreadyPlayed(name) => {
            format!("{name} already has a player. Decline the claim, or hand them over with `/st assign`.")
        }
        AlreadyDecided { verdict, by } => format!(
            "That is already dealt with. {}{}.",
            verdict_word(*verdict),
            by.map_or_else(String::new, |by| format!(" by {}", text::person(by)))
        ),
        RequestGone => "That is no longer there.".into(),
        WrongAnswer => "That request cannot be answered in that way.".into(),
        AssistTooLate => "The month is locked, so its aid could not be spent. Decline it, or reopen the month with \
            `/st extend`."
            .into(),
        OfferTooHigh { character, sphere, held } => format!(
            "{character} holds {sphere} {held}, and can attempt nothing higher. Give a lower level, or decline."
        ),
        LevelChanged { held } => {
            format!("The character's level has changed to {held} since they asked. Decline, and have them ask again.")
        }
        BadStanding => "Standing is Played, NPC, Hidden or Retired.".into(),
        NotAnAction(entry) => format!("Entry {} is not an action that a character took.", entry.0),
        NoOpenAttack(entry) => format!("Entry {} is not an Attack whose window is open.", entry.0),
        NotAnEndeavor => "Only an endeavor from the action list can be resolved early.".into(),
        WouldBeVoid => "Their level or budget no longer covers that order, so the close would void it. Give `outcome` \
            to decide it anyway."
            .into(),
        GrowthGone => "That Growth has since been spent or lost. Undo that first, or use `/st set`.".into(),
        NothingToLift => "That character has no lock-out or limit running in that Type.".into(),
        ManualRefresh => "Under `refresh: manual` the period has no end to move. `/st refresh` ends it.".into(),
        BotPlayer => "A bot cannot play a character.".into(),
        NotAnEntry => {
            "Give an entry's number, or type words from it and pick a suggestion. `/st audit` lists them.".into()
        }
        BadDate => "That is not a day that I can read. Try `2027-03-15`, `15 March` or `7d`.".into(),
        AmbiguousDate(one, other) => {
            format!("That could be {} or {}. Write the month as a word.", text::day(*one), text::day(*other))
        }
        AlreadyUndone { by } => format!("That was already undone, by entry {0}. Undo entry {0} to put it back.", by.0),
        CannotUndo => "Neither the founding of a chronicle nor the erasure of a person can be undone.".into(),
        UndoTheOriginal(title) => {
            format!("That entry only put an earlier one back ({title}). Undo the earlier one instead.")
        }
        StoodOn(later) => {
            let more = (later.len() > 5).then(|| format!("and {} more.", later.len() - 5));
            let later = later
                .iter()
                .take(5)
                .map(|(entry, title)| format!("- Entry {}: {title}", entry.0))
                .chain(more)
                .join("\n");
            format!(
                "Later play stands on that entry. Undo what is below first, from the top, or mend things with `/st \
                 set`:\n{later}"
            )
        }
    }
}
