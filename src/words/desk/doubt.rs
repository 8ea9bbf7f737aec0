//! Reasons to look twice, on a card or in the log.

use super::breach::warning;
use crate::rules::facts::Doubt;
use crate::rules::model::{Names, Standing};
use crate::words::text::{and, count, some_of};

/// One doubt, marked as a warning.
pub(super) fn doubt(doubt: &Doubt, names: Names) -> String {
    warning(match doubt {
        Doubt::BlankTraits(blank) => format!(
            "Traits left blank: {}. The limits that rest on them cannot be checked.",
            and(blank)
        ),
        Doubt::Unlimited(fields) => format!(
            "No rule limits {} on a new sheet. Check it against what they paid for.",
            and(fields)
        ),
        Doubt::PastCreationLimit => "It is past the limits for a new character.".into(),
        Doubt::NoSeat {
            place,
            level,
            seats,
        } => format!(
            "{} {level} is full: it has {}.",
            names.place(*place),
            count(*seats, "seat")
        ),
        Doubt::OverCap { total, cap } => {
            format!("They would hold {total} levels in all, over their limit of {cap}.")
        }
        Doubt::AboveBuyCap { place, level, most } => format!(
            "{} {level} is above {most}, the highest level that experience buys.",
            names.place(*place)
        ),
        Doubt::SkipsGrowth { place, from, to } => format!(
            "{} would go from {from} to {to} with no Growth paid.",
            names.place(*place)
        ),
        Doubt::LockedOut(place) => format!("They are locked out of {}.", names.place(*place)),
        Doubt::NoLongerFits(place) => format!(
            "What they have spent or banked in {} would no longer fit its level.",
            names.place(*place)
        ),
        Doubt::NoLongerForSale => {
            "Their sheet has changed since they asked, and they could not buy this now.".into()
        }
        Doubt::NameTaken { name, standing } => {
            let holder = match standing {
                Standing::Retired => "A retired character",
                Standing::Hidden => "A hidden NPC",
                Standing::Played | Standing::OnPaper | Standing::Npc => "Another character",
            };
            format!(
                "{holder} is already called {name}. Rename them in their file before you \
                 approve, or decline."
            )
        }
        Doubt::NameAskedFor => "Another new character is waiting under this name.".into(),
        Doubt::LooksLike(name) => format!(
            "The name looks like **{name}**, but is spelled with other letters. Players could \
             mistake one for the other."
        ),
        Doubt::RosterNamesAnother => "That does not match the name of whoever asks.".into(),
        Doubt::AlreadyPlays(played) => format!("They already play {}.", some_of(played, 5)),
        Doubt::OtherClaims(others) => {
            format!(
                "They have also claimed {}.",
                count(*others as u32, "other character")
            )
        }
        Doubt::LeftOut(claimed) => format!(
            "Left in the queue, to be decided one by one: {}.",
            some_of(claimed.iter().map(|id| names.character(*id)), 15)
        ),
        Doubt::OwnCharacter(own) => format!(
            "This ruling touches {}, the storyteller's own character.",
            names.character(*own)
        ),
        Doubt::OnePlayer { actor, other } => format!(
            "{} and {} have the same player.",
            names.character(*actor),
            names.character(*other)
        ),
    })
}
