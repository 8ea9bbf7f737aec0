//! An entry's title.

use super::amendment::{self, request_line};
use crate::rules::facts::{Amendment, Headline, Label};
use crate::rules::model::{Kind, OrderState, Outcome};
use crate::words::message::Tone;
use crate::words::player::{allies, influence};
use crate::words::refusal::verdict_word;
use crate::words::text::{count, month};

/// What an entry was, in a line.
pub fn title(headline: &Headline) -> String {
    match headline {
        Headline::Deed {
            actor,
            sphere,
            action,
            aim,
            outcome,
        } => {
            let (_, word) = deed_outcome(*outcome);
            let title = format!("{word}: {actor} · {sphere} · {action}");
            match aim {
                Some(aim) => format!("{title} ({aim})"),
                None => title,
            }
        }
        Headline::Asked(asked) => format!("Request: {}", request_line(asked)),
        Headline::Decided(verdict, asked) => {
            format!("{}: {}", verdict_word(*verdict), request_line(asked))
        }
        Headline::ClaimsApproved(claims) => format!("Approved: {}", count(*claims, "claim")),
        Headline::RosterImported(rows) => format!("Import: {}", count(*rows, "character")),
        Headline::RulesImported => "Import: house rules".into(),
        Headline::ListImported(rows) => {
            format!("Import: {} to the action list", count(*rows, "change"))
        }
        Headline::Story(story) => super::writing::title(story),
        Headline::Erased => "A player has erased themselves".into(),
        Headline::RemindedOfUses => "Reminder: unspent uses lapse soon".into(),
        Headline::Refreshed => "Refresh: spent uses return".into(),
        Headline::Reminded(locking) => format!("Reminder: {} locks soon", month(*locking)),
        Headline::Locked(locked) => format!("{} is locked", locked.title()),
        Headline::AttackHeld(entry) => format!("The Attack of entry {} waits", entry.0),
        Headline::Closed(closed) => format!("Close of {}", month(*closed)),
        Headline::CloseSkipped(skipped) => format!("Skipped: the close of {}", month(*skipped)),
        Headline::ResolvedEarly { character, order } => {
            let word = if order.state == OrderState::Blocked {
                "Blocked"
            } else {
                "Success"
            };
            format!(
                "{word}, resolved early: {character} · {}",
                influence::order(order)
            )
        }
        Headline::Undid { entry, of } => format!("Undo of entry {}: {}", entry.0, title(of)),
        Headline::ShareOf(whole) => format!("{} (only the part that stands on it)", title(whole)),
        Headline::SetAside(kept) => {
            format!("{} (only set aside, until you close again)", title(kept))
        }
        Headline::Amended { label, first } => amended(*label, first.as_deref()),
        Headline::Worded(title) => title.clone(),
    }
}

/// The colour of an entry's post.
pub fn tone(headline: &Headline) -> Tone {
    match headline {
        Headline::Deed { outcome, .. } => deed_outcome(*outcome).0,
        Headline::Asked(_) | Headline::Locked(_) | Headline::AttackHeld(_) => Tone::Alert,
        _ => Tone::Plain,
    }
}

fn deed_outcome(outcome: Option<Outcome>) -> (Tone, &'static str) {
    outcome.map_or((Tone::Plain, "Declared"), allies::outcome)
}

fn amended(label: Label, first: Option<&Amendment>) -> String {
    let gist = match first {
        Some(first) => amendment::words(first).gist,
        None => "nothing changed".into(),
    };
    let word = match label {
        // A player's own move starts with their name.
        Label::Kind(kind) if kind.is_move() || kind == Kind::Order => return gist,
        Label::Kind(kind) => return format!("{kind}: {gist}"),
        Label::Added => "Added",
        Label::Assigned => "Assigned",
        Label::Retired => "Retired",
        Label::Placed => "Placed",
        Label::Ended => "Ended",
        Label::Lifted => "Lifted",
        Label::Extended => "Extended",
        Label::Skipped => "Skipped",
        Label::ResultChanged => "Result changed",
        Label::Granted => "Granted",
        Label::RolledAgain => "Rolled again",
        Label::GivenBack => "Given back",
        Label::Reopened => "Reopened",
    };
    format!("{word}: {gist}")
}
