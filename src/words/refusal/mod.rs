//! A refusal says what is wrong and what to do. The sentences are kept by subject; the one `match`
//! is here, so that a refusal with no words does not compile.

use itertools::Itertools;
mod access;
mod allies;
mod desk;
mod influence;
mod input;
mod requests;
mod settings;
mod story;

use super::message::{Message, Tone};
use crate::intent::Intent;
use crate::rules::facts::{Headline, Refusal};
use crate::rules::model::Verdict;
use crate::rules::rulebook::Rulebook;

/// The message that carries any refusal.
pub fn not_done(why: impl AsRef<str>) -> Message {
    Message::new(Tone::Refused, "Not done").line(why)
}

/// A refusal for a row of a sheet, which has no suggestions to pick from.
pub fn of_a_cell(why: &Refusal, rulebook: &Rulebook) -> String {
    let said = words(why, rulebook);
    said.split(" Pick ").next().unwrap_or_default().to_owned()
}

/// Stands in for a button that would only have been refused.
pub fn not_open(label: &str, why: &Refusal, rulebook: &Rulebook) -> String {
    let label = super::text::escape(label);
    format!(
        "“{label}” is not open to you for now. {}",
        words(why, rulebook)
    )
}

/// The cause is in the host's log, and never here.
pub fn fault() -> Message {
    Message::new(Tone::Refused, "Something went wrong").line(
        "That was not done, and nothing was spent. Try again in a minute; if it keeps \
         happening, tell a storyteller.",
    )
}

/// After a panic, when it is not known how far the work got.
pub fn mishap() -> Message {
    Message::new(Tone::Refused, "Something went wrong").line(
        "Look at `/home` to see whether that went through: it was done whole or not at all. \
         Please tell a storyteller.",
    )
}

/// For a second press of a button that works once.
pub fn already_done() -> Message {
    not_done("That went through the first time, so nothing more was spent or changed.")
}

/// How a request was dealt with.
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

/// `words`, with the title of each entry that a refused undo names. Titles are the storytellers'
/// own, so a player's screens have no way to make one.
pub fn titled(refusal: &Refusal, rulebook: &Rulebook, title: fn(&Headline) -> String) -> String {
    match refusal {
        Refusal::UndoTheOriginal(original) => desk::undo_the_original(Some(title(original))),
        Refusal::StoodOn(later) => desk::stood_on(later, Some(title)),
        _ => words(refusal, rulebook),
    }
}

/// What is wrong and what to do, in a sentence or two.
pub fn words(refusal: &Refusal, rulebook: &Rulebook) -> String {
    use Refusal::*;
    match refusal {
        Story(why) => story::words(*why),
        NoChronicle => access::NO_CHRONICLE.into(),
        OtherSystem(played) => access::other_system(*played),
        OtherDesk(played) => access::other_desk(*played),
        StorytellersOnly => access::STORYTELLERS_ONLY.into(),
        ManagersOnly => access::MANAGERS_ONLY.into(),
        NoCharacter { storyteller } => access::no_character(*storyteller),
        NoLongerYours => access::NO_LONGER_YOURS.into(),
        Retired(name) => access::retired(name),
        Paused => access::PAUSED.into(),
        Gone => access::GONE.into(),
        Yourself => access::YOURSELF.into(),
        SamePlayer => access::SAME_PLAYER.into(),

        Unknown {
            noun,
            typed,
            nearest,
        } => input::unknown(noun, typed, nearest.as_ref()),
        NoSuch { noun, number } => input::no_such(*noun, *number),
        NotANumber(noun) => input::not_a_number(*noun),
        Missing(needed) => input::missing(*needed),
        Blank => input::BLANK.into(),
        TooLong { most } => input::too_long(*most),
        TooMany { of, most } => input::too_many(*of, *most),
        OutOfRange { field, least, most } => input::out_of_range(field, *least, *most),
        NameTaken(name) => input::name_taken(name),
        ReservedName(name) => input::reserved_name(name),
        SaidTwice(field) => input::said_twice(field),
        Unreadable {
            typed,
            noun,
            nearest,
        } => input::unreadable(typed, noun, nearest.as_ref()),
        Several(faults) => faults
            .iter()
            .map(|fault| format!("- {}", words(fault, rulebook)))
            .join("\n"),
        NothingToChange => input::NOTHING_TO_CHANGE.into(),
        BadStanding => input::BAD_STANDING.into(),
        NotAnEntry => input::NOT_AN_ENTRY.into(),
        BadDate => input::BAD_DATE.into(),
        WrongWeekday(date) => input::wrong_weekday(*date),
        AmbiguousDate(one, other) => input::ambiguous_date(*one, *other),

        AlreadyAsked => requests::ALREADY_ASKED.into(),
        OfferClosed => requests::OFFER_CLOSED.into(),
        Repriced { level } => requests::repriced(*level),
        AlreadyYours(name) => requests::already_yours(name),
        OverCap { system, cap } => requests::over_cap(*system, *cap, rulebook),
        TopLevel { place, most } => requests::top_level(place, *most),
        CreationLimit(system) => requests::creation_limit(*system, rulebook),
        NotYoursToSet(field) => requests::not_yours_to_set(field),

        NoSource {
            sphere,
            source,
            gifts,
        } => allies::no_source(sphere, *source, *gifts),
        TooFewUses { cost } => allies::too_few_uses(*cost),
        NotEnoughUses {
            sphere,
            source,
            needed,
            left,
            returns,
            could_combine,
        } => allies::not_enough_uses(sphere, *source, *needed, *left, *returns, *could_combine),
        CannotBeSecret => allies::CANNOT_BE_SECRET.into(),
        TooVague(probe) => allies::too_vague(probe),
        Unblockable(action) => allies::unblockable(action),
        LevelTooLow {
            action,
            needed,
            held,
            instead,
        } => allies::level_too_low(action, *needed, *held, *instead),
        GiftOfGifts => allies::GIFT_OF_GIFTS.into(),
        GiftForCombine => allies::GIFT_FOR_COMBINE.into(),
        OwnCommand(kind) => allies::own_command(*kind),
        AttackedThisWeek {
            target,
            sphere,
            until,
        } => allies::attacked_this_week(target, sphere, *until, rulebook),
        CannotGrow { .. } if rulebook.influence.growth.is_none() => influence::NO_GROW.into(),
        CannotGrow { place, level } => allies::cannot_grow(place, *level),
        TooMuchGrowth { sphere, room } => allies::too_much_growth(sphere, *room),
        NeedsGrowth {
            sphere,
            level,
            banked,
            needed,
        } => allies::needs_growth(sphere, *level, *banked, *needed),
        LockedOut { sphere, until } => allies::locked_out(sphere, *until),
        BoughtThisPeriod { sphere, until } => allies::bought_this_period(sphere, *until),
        AlreadyTraced(names) => allies::already_traced(names),
        FollowNeedsContact => "A Follow is filed on a contact. Give one with `/st contact attack:true`, and any actions with `/st aid`.".into(),
        AlreadyShared(name) => allies::already_shared(name),
        NothingToBrace(sphere) => allies::nothing_to_brace(sphere),
        NotRolled(action) => allies::not_rolled(action),

        MonthLocked(locked) => influence::month_locked(*locked),
        OtherMonth(open) => influence::other_month(*open),
        NoInfluence(place) => influence::no_influence(place),
        NotEnoughActions {
            place,
            needed,
            left,
            aid,
        } => influence::not_enough_actions(place, *needed, *left, *aid, rulebook.cycle_word()),
        NotEnoughAid { place, left } => influence::not_enough_aid(place, *left),
        AidAbovePrice { price } => influence::aid_above_price(*price),
        TooManyActions { total } => influence::too_many_actions(*total, rulebook),
        TooFar { most, effect } => influence::too_far(*most, *effect),
        OddGift => influence::odd_gift(),
        SameCategory => influence::SAME_CATEGORY.into(),
        WeakAttack => influence::weak_attack(rulebook),
        CannotTrace { named } => influence::cannot_trace(*named),
        OtherBook(foreign) => influence::other_book(*foreign, rulebook.book()),
        NotTraced => influence::not_traced(rulebook.cycle_word()),
        TraceNextMonth => influence::trace_next(rulebook.cycle_word()),
        TheirOwnContact => influence::THEIR_OWN_CONTACT.into(),
        CannotAttack => influence::cannot_attack(rulebook.cycle_word()),
        CannotWithdraw => influence::CANNOT_WITHDRAW.into(),
        NothingToRepeat => influence::nothing_to_repeat(rulebook.cycle_word()),
        NothingLeft => influence::NOTHING_LEFT.into(),

        SystemInUse(system) => desk::system_in_use(*system),
        HouseRuleValue(rule) => super::house::wrong_value(*rule),
        Setting(why) => settings::words(why),
        AlreadyPaused(paused) => desk::already_paused(*paused),
        LevelFull {
            place,
            level,
            holders,
        } => desk::level_full(place, *level, holders),
        CannotSell(buyer, why) => desk::cannot_sell(buyer, &words(why, rulebook)),
        AlreadyPlayed(name) => desk::already_played(name),
        AlreadyDecided { verdict, by } => desk::already_decided(*verdict, *by),
        RequestGone => desk::REQUEST_GONE.into(),
        WrongAnswer => desk::WRONG_ANSWER.into(),
        AssistTooLate => desk::assist_too_late(rulebook.cycle_word()),
        OfferTooHigh {
            character,
            sphere,
            held,
        } => desk::offer_too_high(character, sphere, *held),
        LevelChanged { held } => desk::level_changed(*held),
        NotAnAction(entry) => desk::not_an_action(*entry),
        NoOpenAttack(entry) => desk::no_open_attack(*entry),
        NotAnEndeavor => desk::NOT_AN_ENDEAVOR.into(),
        WouldBeVoid => desk::WOULD_BE_VOID.into(),
        GrowthGone => desk::GROWTH_GONE.into(),
        NothingToGiveBack => desk::NOTHING_TO_GIVE_BACK.into(),
        NoRollToRepeat => desk::NO_ROLL_TO_REPEAT.into(),
        NoResultToChange => desk::NO_RESULT_TO_CHANGE.into(),
        SeveralOrders(entry) => desk::several_orders(*entry),
        TooOldToMend => desk::TOO_OLD_TO_MEND.into(),
        InRecess => {
            "The storytellers are mending the last close. Your orders stand, and cannot be \
                     changed unless they reopen them."
                .into()
        }
        NothingToLift => desk::NOTHING_TO_LIFT.into(),
        ManualRefresh => desk::MANUAL_REFRESH.into(),
        BotPlayer => desk::BOT_PLAYER.into(),
        AlreadyUndone { by } => desk::already_undone(*by),
        CannotUndo => desk::CANNOT_UNDO.into(),
        UndoTheOriginal(_) => desk::undo_the_original(None),
        StoodOn(later) => desk::stood_on(later, None),
    }
}

/// For a Confirm whose preview is no longer true.
pub fn preview_is_stale(again: Intent) -> Message {
    not_done("Things have changed since that preview, so nothing was done.")
        .button("Preview again", again)
}

pub fn cancelled() -> Message {
    Message::new(Tone::Plain, "Cancelled").line("Nothing was changed.")
}

/// For a button that has expired, or is not the presser's.
pub fn button_is_gone() -> Message {
    not_done("That button no longer works. Start again from `/home`.")
}

/// The home screen, in answer to a button that another release made.
pub fn outdated(home: Message) -> Message {
    let rest = home.body.clone();
    Message {
        body: "ℹ️ That button was from an older Catspaw, so it did nothing.".into(),
        ..home
    }
    .paragraph([rest])
}
