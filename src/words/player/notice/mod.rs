//! What players are told, in words. No game is at hand here, so only what a notice holds can be
//! said.

mod allies;
mod bulletin;
mod character;
mod corrections;
mod influence;
mod overrides;
mod queue;
mod requests;
mod uses;

pub use bulletin::{bulletin, extended_in_all};
pub use requests::subject;

use crate::rules::facts::{Audience, Notice, Worded};
use crate::rules::model::CharacterId;
use crate::words::message::{Message, Tone};
use crate::words::player::talk;

const DMS_WILL_COME: &str = "Results and secret reports will come by DM, and are kept in \
    `/inbox`. `/privacy` turns DMs down or off.";

fn plain(title: impl Into<String>) -> Message {
    Message::new(Tone::Plain, title)
}

fn alert(title: impl Into<String>) -> Message {
    Message::new(Tone::Alert, title)
}

/// A notice as it is printed on a slip.
pub fn printed(told: &Notice, to: CharacterId) -> Message {
    match told {
        Notice::Acted(acted) => allies::acted_in_brief(acted),
        Notice::Lead { number, clue } => allies::lead_in_brief(*number, clue),
        Notice::Report(report) => influence::printed_report(report, to),
        _ => notice(told, to.into()),
    }
}

/// One notice as its reader sees it, whether as a reply, by DM or in the inbox.
pub fn notice(notice: &Notice, audience: Audience) -> Message {
    // Only what is told to a character has buttons.
    let to = match audience {
        Audience::Character(character) => character,
        Audience::Person(_) => CharacterId::default(),
    };
    match notice {
        Notice::Acted(acted) => allies::acted(acted, to),
        Notice::Lead { number, clue } => allies::lead(*number, clue, to),
        Notice::UnderAttack {
            sphere,
            due,
            braced,
            readiness,
        } => allies::under_attack(sphere, *due, *braced, readiness, to),
        Notice::AttackEnded {
            sphere,
            target,
            won,
            overruled,
        } => allies::attack_ended(sphere, target, *won, *overruled),
        Notice::Defended(defended) => allies::defended(defended, to),
        Notice::Gifted {
            donor,
            sphere,
            action,
            uses,
            lapses,
            act,
        } => allies::gifted(donor, sphere, action, *act, *uses, *lapses, to),
        Notice::Braced {
            sphere,
            uses,
            source,
            left,
        } => allies::braced(sphere, *uses, *source, *left),
        Notice::Shared { lead, to } => allies::shared(*lead, to),
        Notice::SharedContact { contact, to } => influence::shared(*contact, to),
        Notice::BoughtLate { place, level } => requests::bought_late(place, *level),

        Notice::Filed {
            order,
            added,
            budget,
            locks,
            locked,
        } => influence::filed(order, *added, budget, *locks, *locked, to),
        Notice::Withdrawn { order, budget } => influence::withdrawn(order, budget, to),
        Notice::FiledMany {
            orders,
            skipped,
            budgets,
        } => influence::filed_many(orders, skipped, budgets, to),
        Notice::Aided {
            donor,
            place,
            aid,
            usable,
        } => influence::aided(donor.as_ref(), place, *aid, *usable),
        Notice::Reminder {
            month,
            locks,
            budgets,
        } => influence::reminder(*month, *locks, budgets, to),
        Notice::Report(report) => influence::report(report, to),
        Notice::ResolvedEarly { order, succeeded } => influence::resolved_early(order, *succeeded),
        Notice::Contact(contact) => influence::new_contact(contact, to),

        Notice::Asked(asked) => requests::asked(asked),
        Notice::Approved(asked) => requests::approved(asked),
        Notice::Declined {
            subject,
            reason,
            sheet,
        } => requests::declined(subject, reason, sheet.as_deref(), to),
        Notice::RequestWithdrawn(asked) => requests::withdrawn(asked),
        Notice::Narrated(told) => talk::telling(told, to),
        Notice::Tidings(all) => talk::tidings(all, to),
        Notice::Said(said) => talk::said(said),
        Notice::Offered {
            request,
            city,
            away,
            sphere,
            action,
            level,
            listed,
            details,
            system,
            book,
        } => {
            let offer = requests::Offer {
                request: *request,
                city: *city,
                away: away.as_ref(),
                sphere,
                action,
                level: *level,
                listed: *listed,
                details,
                system: *system,
                book: *book,
            };
            offer.message(to)
        }
        Notice::Uses(turn) => uses::turn(turn, to),
        Notice::Kept(order) => influence::kept(order, to),
        Notice::OfferDropped => requests::offer_dropped(),

        Notice::Welcome(name) => character::welcome(name, to),
        Notice::Parted(name) => character::parted(name),
        Notice::Retired(name) => character::retired(name),
        Notice::Switched(name) => character::switched(name, to),
        Notice::Erased => character::erased(),
        Notice::SheetChanged {
            alterations,
            by_undo,
        } => character::sheet_changed(alterations, *by_undo),

        Notice::Bulletin { bulletin, unfit } => bulletin::personal(bulletin, unfit, to),
        Notice::Team(notice) => queue::notice(notice),
        Notice::Mended(mended) => corrections::notice(mended, to),
        Notice::Overridden(what) => overrides::overridden(what),
        Notice::TakenBack(undone) => {
            overrides::taken_back(undone.iter().map(|told| self::notice(told, audience).title))
        }
        Notice::PutBack => overrides::put_back(),
        Notice::Reordered { gone, back } => overrides::reordered(gone, back),

        Notice::Worded(worded) => as_it_was(worded, audience),
    }
}

fn as_it_was(worded: &Worded, to: Audience) -> Message {
    let tone = serde_json::from_value(worded.tone.as_str().into());
    Message {
        buttons: worded
            .open_offer
            .as_ref()
            .map(|offer| notice(offer, to).buttons)
            .unwrap_or_default(),
        about: worded.about.clone(),
        body: worded.body.clone(),
        footer: worded.footer.clone(),
        ..Message::new(tone.unwrap_or_default(), &worded.title)
    }
}
