//! What each move is called, and what it does.

use crate::intent::Tap;
use crate::rules::model::System;
use crate::rules::rulebook::{AlliesNumbers, Book, InfluenceNumbers, Rulebook};
use crate::words::terms::{number, span};

pub fn label(tap: Tap, system: System) -> &'static str {
    match (tap, system) {
        (Tap::Use, System::Allies) => "Use",
        (Tap::Use, System::Influence) => "Act",
        (Tap::Defend, _) => "Defend",
        (Tap::Guard, _) => "Guard",
        (Tap::OffList, _) => "Something else",
        (Tap::Block, _) => "Block",
        (Tap::Attack, _) => "Attack",
        (Tap::Brace, _) => "Brace",
        (Tap::Grow, _) => "Grow",
        (Tap::Buy, _) => "Buy",
        (Tap::Combine, _) => "Combine",
        (Tap::CheckHold, _) => "Check Hold",
        (Tap::CheckType, _) => "Check Type",
        (Tap::Follow, _) => "Follow",
        (Tap::Watch, _) => "Watch",
        (Tap::ReadBlock, _) => "Read Block",
        (Tap::Trace, _) => "Trace",
        (Tap::Conceal, _) => "Conceal",
        (Tap::Assist, _) => "Assist",
        (Tap::Share, _) => "Share",
    }
}

/// One sentence, short enough for a menu entry.
pub fn blurb(tap: Tap, system: System, rulebook: &Rulebook) -> String {
    match system {
        System::Allies => allies_blurb(tap, &rulebook.allies),
        System::Influence => influence_blurb(tap, rulebook),
    }
}

const OFF_LIST: &str = "Describe what is not on the list, for a storyteller to give a level.";
const OTHER_SYSTEM: &str = "This chronicle has no such move.";

fn allies_blurb(tap: Tap, numbers: &AlliesNumbers) -> String {
    match tap {
        Tap::Use => "Have your Allies do something from the action list.".into(),
        Tap::OffList => OFF_LIST.into(),
        Tap::Watch => format!(
            "For {}, be told when anyone else tries one action.",
            span(numbers.watch_days)
        ),
        Tap::Trace => "Find out who was behind one of your leads.".into(),
        Tap::Block => format!(
            "For {}, make one action cost everyone more, you included.",
            span(numbers.block_days)
        ),
        Tap::Attack => "Try to take a dot from another character.".into(),
        Tap::Defend => format!(
            "For {}, each use gives you {} more {} whenever you are attacked here.",
            span(numbers.defend_days),
            numbers.defend_dice,
            if numbers.defend_dice == 1 {
                "die"
            } else {
                "dice"
            }
        ),
        Tap::Brace => {
            "If you are attacked, spend some uses for a die each. Free until then.".into()
        }
        Tap::Grow => "Bank uses towards your next dot.".into(),
        Tap::Buy => "Ask a storyteller for your next dot, paid for with experience.".into(),
        Tap::Combine => {
            "Give uses to another character, for one action. It cannot be taken back.".into()
        }
        Tap::Follow => format!(
            "For {}, be told all that one character does here.",
            span(numbers.follow_days)
        ),
        Tap::CheckHold => "Learn how one character's dots compare with yours.".into(),
        Tap::CheckType => "Learn how many characters hold one level.".into(),
        Tap::ReadBlock => "Learn how strong the Block on one action is.".into(),
        Tap::Share => "Pass one of your leads to another character, for nothing.".into(),
        Tap::Guard | Tap::Conceal | Tap::Assist => OTHER_SYSTEM.into(),
    }
}

fn influence_blurb(tap: Tap, rulebook: &Rulebook) -> String {
    let (book, cycle) = (rulebook.book(), rulebook.cycle_word());
    let (cover, guard) = (book.cover_word(), book.guard_word());
    let rate = number(InfluenceNumbers::AID_RATE);
    match tap {
        Tap::Use => {
            format!("Attempt an endeavor. Boost beats Blocks; {cover} hides it from Watches.")
        }
        Tap::OffList => OFF_LIST.into(),
        Tap::Grow => "Bank actions towards your next level.".into(),
        Tap::Watch if book == Book::DarkEpics => {
            "Notice one endeavor, or one kind of order, that has less Stealth than this.".into()
        }
        Tap::Follow => {
            format!("See each order that a contact gives this {cycle} with less Stealth than this.")
        }
        Tap::Share => {
            "Pass a contact that you have Traced to another character, for nothing.".into()
        }
        Tap::Defend => format!("Make this Influence harder to Attack this {cycle}."),
        Tap::Watch => "Notice others who try one endeavor with less Conceal than this.".into(),
        Tap::Block => "Stop everyone who tries one endeavor with less Boost than this.".into(),
        Tap::Trace => format!(
            "Put a name to a contact, if this beats their {}.",
            book.untraced_word()
        ),
        Tap::Attack => {
            format!("Take a level from a contact, if this beats their level plus {guard}.")
        }
        Tap::Guard => {
            format!("Make your Influence, or a friend's, harder to Attack this {cycle}.")
        }
        Tap::Conceal => format!("Make this Influence harder to Trace this {cycle}."),
        Tap::Combine => {
            format!("Give actions to another character, {rate} for one. It cannot be taken back.")
        }
        Tap::Assist => {
            format!("Ask to move actions to another of your categories, {rate} for one.")
        }
        Tap::Buy => "Ask a storyteller for your next level, paid for with experience.".into(),
        Tap::Brace | Tap::CheckHold | Tap::CheckType | Tap::ReadBlock => OTHER_SYSTEM.into(),
    }
}
