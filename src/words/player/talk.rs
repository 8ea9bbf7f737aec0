//! The story as a player reads it: storytellers' words, and conversations with them.

use crate::intent::{Draft, Form, Intent, Tap};
use crate::rules::facts::{AimView, Audience, Edition, Notice, OrderView, Said, SentPassage};
use crate::rules::model::{
    ActName, Caption, CharacterId, Concern, EntryId, MoveKind, PassageKind, Speaker,
};
use crate::words::message::{Message, Tone};
use crate::words::text::{clip, quote, rich};

const ROUTINE: &str =
    "Your people did as you asked, and they have nothing out of the ordinary to report.";
/// How many characters of each question an answer repeats.
const QUOTED: usize = 150;
const ASK: &str = "Ask a storyteller";
const REPLY: &str = "Reply";

/// What words are about, to follow a colon. `None` is nothing in particular.
pub fn caption(caption: &Caption) -> Option<String> {
    Some(match caption {
        Caption::General | Caption::Words => return None,
        Caption::Action { sphere, action } => format!("{action} ({sphere})"),
        Caption::Order { sphere, number } => format!("order {number} ({sphere})"),
        Caption::Defense(sphere) => format!("the Attack in {sphere}"),
        Caption::Lead(number) => format!("lead {number}"),
        Caption::Report => "the report".into(),
        Caption::Request => "the request".into(),
        Caption::Ruling => "a ruling".into(),
        Caption::Rumour(sphere) => format!("a rumour in {sphere}"),
    })
}

/// A title, with what it is about if that is anything.
pub fn captioned(title: &str, about: &Caption) -> String {
    match caption(about) {
        Some(about) => format!("{title}: {about}"),
        None => title.to_owned(),
    }
}

/// An outcome, a rumour or other words.
pub fn telling(told: &SentPassage, to: CharacterId) -> Message {
    let title = match (&told.caption, told.kind) {
        (Caption::Rumour(sphere), _) => format!("A rumour: {sphere}"),
        (about, PassageKind::Outcome) => captioned("What came of it", about),
        _ => "From a storyteller".into(),
    };
    let message = Message::new(Tone::Plain, title);
    if told.version == Edition::Withdrawn {
        return message
            .line("A storyteller has since taken these words back, so they no longer hold.");
    }
    if told.version == Edition::Replaced {
        return message.line("These words were since rewritten. See the later version.");
    }
    let mut message = message.line(told.text.as_deref().map_or(ROUTINE.into(), rich));
    if told.version == Edition::Revised {
        message = message.paragraph(["*This replaces what you were told before.*"]);
    }
    if let Some(lead) = told.lead {
        message = message.paragraph([format!("This gives you **lead {lead}**.")]);
        message = message.main_button(format!("Trace lead {lead}"), trace(lead, to));
    }
    message.section("You had asked", [quote(&told.details)])
}

fn trace(lead: u32, to: CharacterId) -> Intent {
    Draft::pursuing(Tap::Trace, lead).open(to)
}

/// Several tellings in one message.
pub fn tidings(all: &[SentPassage], to: CharacterId) -> Message {
    let mut message = Message::new(Tone::Plain, "Word from the storytellers");
    for told in all {
        let part = telling(told, to);
        message = message.section(&part.title, [part.body]);
        message.buttons.extend(part.buttons);
    }
    // A row of them is enough: `/home` lists every lead.
    message.buttons.truncate(5);
    message
}

/// One message of a conversation. It never says which storyteller wrote.
pub fn said(said: &Said) -> Message {
    let (sent, writes) = if said.with_narrator {
        (
            "Sent to a narrator and the storytellers",
            "A narrator (another player) asks",
        )
    } else {
        ("Sent to the storytellers", "A storyteller writes")
    };
    match said.speaker {
        Speaker::Player => Message::new(Tone::Plain, captioned(sent, &said.caption))
            .line(quote(&said.text))
            .line("Any answer comes by DM, and is kept in `/inbox`."),
        Speaker::Storyteller => {
            let asked = said.asked.iter().map(|text| quote(&clip(text, QUOTED)));
            Message::new(Tone::Alert, captioned(writes, &said.caption))
                .line(rich(&said.text))
                .section("You had written", asked)
        }
    }
}

/// Adds the way to answer a notice, or to ask about it. `entry` is the one that sent it, and stays
/// in the store with the button.
pub fn with_ask(message: Message, notice: &Notice, to: Audience, entry: EntryId) -> Message {
    let Some(about) = subject_of(notice) else {
        return message;
    };
    let is_addressed = match notice {
        Notice::Said(said) => said.speaker == Speaker::Storyteller,
        Notice::Narrated(told) => told.kind == PassageKind::Aside,
        _ => false,
    };
    let character = match to {
        Audience::Character(character) => Some(character),
        Audience::Person(_) => None,
    };
    let form = Form::Question {
        character,
        concern: Concern::about(about, entry),
    };
    message.button(if is_addressed { REPLY } else { ASK }, form)
}

/// What a question about this notice would be about, if it is one to ask about.
fn subject_of(notice: &Notice) -> Option<Caption> {
    Some(match notice {
        Notice::Acted(acted) => Caption::Action {
            sphere: acted.sphere.name.clone(),
            action: acted.action.clone(),
        },
        Notice::AttackEnded { sphere, .. } => Caption::Action {
            sphere: sphere.clone(),
            action: ActName::Own(MoveKind::Attack),
        },
        Notice::UnderAttack { sphere, .. } => Caption::Defense(sphere.name.clone()),
        Notice::Defended(defended) => Caption::Defense(defended.sphere.clone()),
        Notice::Lead { number, .. } => Caption::Lead(*number),
        Notice::Filed { order, .. } | Notice::ResolvedEarly { order, .. } => of_order(order),
        Notice::Report(_) => Caption::Report,
        Notice::Declined { .. } | Notice::Offered { .. } => Caption::Request,
        Notice::Overridden(_) | Notice::TakenBack(_) | Notice::SheetChanged { .. } => {
            Caption::Ruling
        }
        Notice::Narrated(told) if matches!(told.version, Edition::First | Edition::Revised) => {
            told.caption.clone()
        }
        Notice::Tidings(_) => Caption::Words,
        Notice::Said(said) if said.speaker == Speaker::Storyteller => said.caption.clone(),
        _ => return None,
    })
}

fn of_order(order: &OrderView) -> Caption {
    let sphere = order.sphere.clone();
    match &order.aim {
        AimView::Act { action, .. } => Caption::Action {
            sphere,
            action: ActName::Listed(action.clone()),
        },
        _ => Caption::Order {
            sphere,
            number: order.number,
        },
    }
}
