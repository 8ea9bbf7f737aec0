//! Notices of a request, and of the storytellers' answer to it.

use super::{DMS_WILL_COME, alert, plain};
use crate::intent::{Draft, Guide, Intent, Own, Tap, Who};
use crate::rules::facts::{AskedSheet, Away, Subject};
use crate::rules::model::{
    Act, ActionId, Basic, CharacterId, CityId, Level, Name, Named, RequestId, SphereId, System,
};
use crate::rules::play::{Condition, Play};
use crate::rules::rulebook::{Book, InfluenceNumbers};
use crate::words::message::{Message, Tone};
use crate::words::player::filled;
use crate::words::text::{count, dots, quote, rich_quote};

/// What a request is about, to follow a colon.
pub fn subject(subject: &Subject) -> String {
    match subject {
        Subject::Action { sphere, action } => format!("{action} ({sphere})"),
        Subject::Purchase { place, level } => format!("buying {place} {level}"),
        Subject::Assist {
            place,
            from,
            actions,
        } => {
            let moved = count(*actions, &format!("{from} action"));
            format!("moving {moved} to {place}")
        }
        Subject::OffList { sphere } => format!("something off the {sphere} list"),
        Subject::Claim(name) => format!("playing {name}"),
        Subject::Creation(name) => format!("a new character, {name}"),
        Subject::Defense(sphere) => format!("the defense of {sphere}"),
        Subject::Sighting(sphere) => format!("a sighting in {sphere}"),
        Subject::Question => "a question".into(),
        Subject::SheetChange => "a change of sheet".into(),
    }
}

pub fn asked(asked: &Subject) -> Message {
    let message = plain("Sent to the storytellers").line(format!(
        "Your request is waiting: {}. You will be told their answer. Until then `/home` shows it, and \
         can withdraw it.",
        subject(asked)
    ));
    match asked {
        Subject::Claim(_) | Subject::Creation(_) => message.line(DMS_WILL_COME),
        _ => message,
    }
}

pub fn approved(asked: &Subject) -> Message {
    let result = match asked {
        Subject::Purchase { place, level } => format!("{place} is now {level} {}.", dots(*level)),
        Subject::Assist { place, actions, .. } => {
            let aid = actions / InfluenceNumbers::AID_RATE;
            format!("You have {aid} of aid in {place}. Spend it with the `aid` option.")
        }
        _ => "**Sheet**, in `/home`, shows it.".into(),
    };
    Message::new(Tone::Success, format!("Approved: {}", subject(asked))).line(result)
}

pub fn declined(
    asked: &Subject,
    reason: &str,
    sheet: Option<&AskedSheet>,
    to: CharacterId,
) -> Message {
    let message = Message::new(Tone::Failure, format!("Declined: {}", subject(asked)))
        .line("A storyteller has said no.")
        .line(rich_quote(reason));
    let form = match (asked, sheet) {
        (Subject::Creation(name), Some(sheet)) => filled::creation(name.as_str(), sheet),
        (_, Some(sheet)) => filled::change(to, sheet),
        (Subject::Claim(_), None) => {
            return message.main_button("Claim a character", Guide::Claim);
        }
        (_, None) => return message,
    };
    message
        .line("What you wrote is kept, so that you can mend it and ask again.")
        .main_button("Back to the form", form)
}

pub fn withdrawn(asked: &Subject) -> Message {
    plain(format!("Withdrawn: {}", subject(asked)))
        .line("It is out of the storytellers' queue, and nothing was spent.")
        .button("Home", Intent::Own(Who::Active, Own::HOME))
}

pub fn bought_late(place: &Name, level: u32) -> Message {
    Message::new(Tone::Success, format!("Approved: buying {place} {level}")).line(
        "Orders were already locked, so the level counts from after the close. Until then you \
         act, and are Attacked, without it.",
    )
}

pub fn offer_dropped() -> Message {
    plain("Request dropped").line("Nothing was spent.")
}

/// A storyteller's answer to something off the list.
pub struct Offer<'a> {
    pub request: RequestId,
    pub sphere: &'a Named<SphereId>,
    pub action: &'a Named<ActionId>,
    pub city: CityId,
    pub away: Option<&'a Away>,
    pub level: u32,
    pub listed: bool,
    pub details: &'a str,
    pub system: System,
    pub book: Book,
}

impl Offer<'_> {
    pub fn message(&self, to: CharacterId) -> Message {
        let Self {
            sphere,
            action,
            level,
            ..
        } = self;
        let price = match self.system {
            System::Allies => count(*level, "use"),
            System::Influence => match self.away {
                Some(Away { venue, rate }) => {
                    format!("{} in {venue}", count(level * rate, "action"))
                }
                None => count(*level, "action"),
            },
        };
        let adjust = match self.system {
            System::Allies => "spend more, or act secretly",
            System::Influence if self.listed => &format!("add Boost or {}", self.book.cover_word()),
            System::Influence => "see its price, or pay with aid",
        };
        let mut message = alert(format!("Your {sphere} request has a level: {action}"))
            .line(format!(
                "A storyteller counts it as **{action}**, at level {level}."
            ))
            .line(quote(self.details))
            .line(format!(
                "**Confirm** to try it for {price}, or **Adjust** to {adjust}. Nothing is spent \
                 yet."
            ));
        let draft = self.draft();
        if let Some(play) = self.attempt() {
            let as_quoted = Condition::Offered {
                offer: self.request,
                quoted: Level::new(*level).ok(),
            };
            message = message.main_button("Confirm", play.only_while(as_quoted).by(to));
        }
        message
            .button("Adjust", draft.open(to))
            .button("Drop it", Play::DropOffer(self.request).by(to))
    }

    /// The action at its own price, with nothing added.
    fn attempt(&self) -> Option<Play> {
        let unconditional = Draft {
            offer: None,
            ..self.draft()
        };
        unconditional.confirmed(self.system).ok()
    }

    fn draft(&self) -> Draft {
        Draft {
            sphere: Some(self.sphere.id),
            city: Some(self.city),
            venue: self.away.map(|away| away.venue.id),
            action: Some(Act::Basic(Basic::List(self.action.id))),
            details: Some(self.details.to_owned()),
            offer: Some(self.request),
            ..Draft::of(Tap::Use)
        }
    }
}
