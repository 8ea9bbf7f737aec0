//! Warnings about a move. Each reads rightly both before the move and in its reply.

use crate::intent::{Draft, Intent, Tap};
use crate::rules::command::Command;
use crate::rules::facts::Caution;
use crate::rules::model::{CharacterId, MoveKind, Name, Source};
use crate::rules::play::Play;
use crate::words::message::{Message, Tone, Weight};
use crate::words::terms;
use crate::words::text::{count, moment, quote, relative};

/// A28, A31: said wherever an Allies player is asked for details.
pub const DETAILS_CAN_BE_READ: &str = "An exceptional Watch or Follow can read your details";

/// One line for each caution.
pub fn lines(cautions: &[Caution]) -> Vec<String> {
    cautions
        .iter()
        .map(|caution| format!("⚠️ {}", words(caution)))
        .collect()
}

/// Offers the better move, where that is another move altogether.
pub fn with_remedies(mut message: Message, cautions: &[Caution], to: CharacterId) -> Message {
    for caution in cautions {
        if let Caution::DefendTooLate(sphere) = caution {
            message = message.button("Brace", Draft::within(Tap::Brace, *sphere).open(to));
        }
    }
    message
}

/// G11: in place of a move that would be wasted.
pub fn stop(cautions: &[Caution], actor: CharacterId, play: &Play) -> Message {
    let warning = Message::new(Tone::Alert, "Nothing is spent yet").lines(lines(cautions));
    with_remedies(warning, cautions, actor)
        .weighted(
            Weight::Danger,
            "Do it anyway",
            Intent::Anyway(actor, play.clone()),
        )
        .button("Cancel", Intent::Cancel)
}

/// I6: in place of a visitor's endeavor that does not say where it lands. Each city comes with its rate.
pub fn ask_where(from: &Name, landings: Vec<(Name, u32, Command)>) -> Message {
    let mut question = Message::new(Tone::Alert, "Where does it land?").line(format!(
        "Your {from} can act in either city. Nothing is filed yet."
    ));
    for (city, rate, filing) in landings {
        let price = match rate {
            1 => "the usual price".into(),
            _ => format!("{} the price", terms::times(rate)),
        };
        question = question
            .line(format!("- In **{city}**, at {price}."))
            .button(format!("In {}", city.as_str()), filing);
    }
    question.button("Cancel", Intent::Cancel)
}

/// The reply to a move that has been made, with its warnings first.
pub fn heading(reply: Message, cautions: &[Caution], to: CharacterId) -> Message {
    if cautions.is_empty() {
        return reply;
    }
    let body = Message::default()
        .lines(lines(cautions))
        .paragraph([&reply.body])
        .body;
    let reply = Message { body, ..reply };
    if cautions.contains(&Caution::NothingLeftToBrace) {
        return reply;
    }
    with_remedies(reply, cautions, to)
}

pub fn words(caution: &Caution) -> String {
    match caution {
        Caution::DefendTooLate(_) => {
            "Defend will not help against the Attack that is already on its way, only against \
            later ones. **Brace** is what adds dice to that Defense, from the uses that you \
            have left."
                .into()
        }
        Caution::NothingToDefend(sphere) => format!(
            "Only Standard dots can be attacked, and you have none in {sphere}, so a Defend \
             protects nothing until you buy one."
        ),
        Caution::DiceCapped(dice) => format!(
            "Your Humanity caps the pool, so {} that you pay for will not count. Fewer uses do \
             as well.",
            count(*dice, "die")
        ),
        Caution::BraceShort {
            braced,
            left,
            instead,
        } => brace_short(*braced, *left, *instead),
        Caution::NothingLeftToBrace => {
            "You are under attack, and this leaves you no uses to Brace with.".into()
        }
        Caution::OwnBlock {
            strength, short: 0, ..
        } => format!(
            "Your own Block of {strength} is in the way, and takes {} of what you spend.",
            count(*strength, "use")
        ),
        Caution::OwnBlock {
            strength,
            short,
            kind,
        } => format!(
            "Your own Block of {strength} is in the way: it stops this, and what you spend is \
             lost. It takes {} to get past.",
            more(*short, *kind)
        ),
        Caution::KnownBlock {
            strength,
            exact,
            at,
            short,
            kind,
        } => {
            let least = if *exact { "" } else { "at least " };
            format!(
                "You found a Block of {least}{strength} on this {}. While that stands, it takes \
                 {least}{} to get past.",
                relative(*at),
                more(*short, *kind)
            )
        }
        Caution::DoesNotAdd { standing } => format!(
            "You already have one of {standing} there, and they do not add: only the highest \
             counts."
        ),
        Caution::AlreadyRunning {
            kind,
            until,
            exceptional,
        } => {
            let or_better = if *exceptional {
                ""
            } else {
                ", unless it is exceptional"
            };
            format!(
                "You already have such a {kind}, until {}. Before then another tells you nothing \
                 more{or_better}.",
                moment(*until)
            )
        }
        Caution::GiftUnused { left } => format!(
            "This does not draw on the {} that you were given for it. To spend a gift, pay from \
             All together, or add `source:combine`.",
            count(*left, "use")
        ),
        Caution::HigherSource { source, penalty } => format!(
            "This is above the level that pays for it, which costs {}. Paid from your {source} \
             ({}), it would not be.",
            count(*penalty, "die"),
            option(*source)
        ),
        Caution::LapsesSoon(at) => format!(
            "The gift lapses at {}, if they have not spent it by then.",
            moment(*at)
        ),
        Caution::LeadNamesActor {
            actor,
            donors_too: true,
        } => {
            format!(
                "This lead already names **{actor}** and anyone who helped, so a Trace has nothing to add."
            )
        }
        Caution::LeadNamesActor { actor, .. } => {
            format!("This lead already names **{actor}**. A Trace adds only whether anyone helped.")
        }
        Caution::LeadToOwnBlock => {
            "You had a Block of your own on that action, so this trail may lead only to you.".into()
        }
        Caution::DetailsReadable => format!(
            "{DETAILS_CAN_BE_READ}, even when you act secretly. Keep out of them what is for \
             storytellers alone."
        ),
        Caution::GrowthAtStake => {
            "You are under attack. If you lose, all your Growth here goes with the dot.".into()
        }
        Caution::AtCap { cap } => format!(
            "Your Traits allow no more levels: you may hold {cap} in all. Growth stays banked, \
             and brings nothing until that changes."
        ),
        Caution::NoSeats { level } => format!(
            "This chronicle has no seats at level {level}, so Growth cannot take you there."
        ),
        Caution::Reworded(priced) => format!(
            "The storyteller gave that level to your first words, so those are what you attempt. \
             Anything else needs a new request.\n{}",
            quote(priced)
        ),
        Caution::NothingToActWith(sphere) => format!(
            "You hold nothing in {sphere}, so you cannot attempt this there until you buy a \
             first level."
        ),
        Caution::BoostBelowOwnBlock { strength } => format!(
            "Your own Block of {strength} is in the way, and will stop this. It needs a Boost of \
             {strength}, or that Block withdrawn."
        ),
        Caution::BlocksOwnEndeavor(action) => format!(
            "This Block will stop your own “{action}” too, unless that has as much Boost. You \
             can withdraw either."
        ),
        Caution::NothingToGetPast => {
            "Nobody can Block or Watch what is off the list, so Boost and Conceal add nothing here."
                .into()
        }
        Caution::NothingToBoostPast => "Nobody can Block what is off the list, so Boost adds nothing here.".into(),
        Caution::ConcealIsNoStealth => "This hinders Traces, and hides no order from a Watch or a Follow. For that, give each order its own Stealth.".into(),
        Caution::NothingToGuard(place) => {
            format!("You hold no {place} Influence, so this protects nothing.")
        }
        Caution::StaysAbroad { place, home } => format!(
            "This helps them only in {place}, and only if they hold it. To reach {home}, choose \
             that City, or give `in`."
        ),
        Caution::ConcealHidesNoEndeavor => {
            "This hinders Traces, and does not hide your endeavors from a Watch. For that, give \
             each endeavor its own Conceal."
                .into()
        }
        Caution::SecondAttack(victim) => format!(
            "You already Attack {victim} through another contact. The two do not add, and you \
             take at most one level from an Influence, so one stronger Attack does better."
        ),
        Caution::GrowthCovered(place) => format!(
            "The next level of {place} is already paid for, and it gains one at a close. This \
             is banked for the level after."
        ),
        Caution::CountsNextMonth => {
            "Orders are locked, so this level will count only after the close.".into()
        }
    }
}

fn brace_short(braced: u32, left: u32, instead: Option<Source>) -> String {
    let mut words = format!(
        "You are braced with {} but will have {left} to spend, until uses return.",
        count(braced, "use")
    );
    if let Some(source) = instead {
        words += &format!(
            " Your other sources have more: pay from All together ({}).",
            option(source)
        );
    }
    words
}

/// `2 more uses`, which for Growth must be padding.
fn more(uses: u32, kind: MoveKind) -> String {
    let uses = count(uses, "more use");
    match kind {
        MoveKind::Growth => format!("{uses} of `padding`"),
        _ => uses,
    }
}

/// How a source is typed.
fn option(source: Source) -> String {
    format!("`source:{}`", source.to_string().to_lowercase())
}
