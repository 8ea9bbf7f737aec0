//! A finished draft: what it costs, its Confirm, and what can still be changed.

use crate::intent::{Ask, Draft, Form, Intent, Questioner, Tap};
use crate::rules::allies::plan::{Move, Verb};
use crate::rules::facts::{Caution, Refused};
use crate::rules::influence::filing::Filing;
use crate::rules::model::{CharacterId, Route, Source, System};
use crate::rules::play::Play;
use crate::rules::rulebook::Book;
use crate::rules::views::{Dossier, Quote};
use crate::words::message::{Message, Tone};
use crate::words::player::{allies, caution, influence, odds};
use crate::words::refusal;
use crate::words::text::{and, count, escape, quote};

pub(super) fn summary(
    message: Message,
    dossier: &Dossier,
    questioner: &Questioner,
) -> Refused<Message> {
    let system = dossier.public.system();
    let character = dossier.character();
    let draft = questioner.draft();
    let settled = questioner.settled()?;
    let play = settled.trial(system)?;
    let shown = dossier.quote(&play)?;

    let mut cautions = dossier.cautions(&play);
    // The summary says this of all details, secret or not.
    cautions.retain(|caution| *caution != Caution::DetailsReadable);
    let message = message.paragraph(caution::lines(&cautions));
    let is_reworded = cautions
        .iter()
        .any(|caution| matches!(caution, Caution::Reworded(_)));

    let mut message = match (&play, &shown) {
        (Play::Move(chosen), _) => describe_move(message, dossier, chosen)?,
        (Play::Order(filing), _) => describe_order(message, dossier, filing)?,
        (
            &Play::Brace {
                sphere,
                uses,
                source,
            },
            _,
        ) => message.paragraph([
            format!(
                "Up to {} on each Defense. Nothing is spent now.",
                count(uses.get(), "use")
            ),
            allies::defense(&dossier.readiness(sphere, uses, source).pool),
        ]),
        (&Play::ShareContact { contact, to }, _) => {
            describe_contact_share(message, dossier, contact, to)
        }
        (&Play::Share { lead, to }, _) => describe_share(message, dossier, lead, to),
        (
            Play::OffList {
                route: Route {
                    venue: Some(venue), ..
                },
                ..
            },
            _,
        ) => {
            let venue = &dossier.public.city(*venue)?.name;
            message.paragraph([format!(
                "To take effect in {venue}. This costs nothing now."
            )])
        }
        (_, Quote::Purchase { level }) => message.paragraph([format!(
            "Level {} → {level}. Your storyteller takes the experience when they approve.",
            level - 1
        )]),
        _ => message.paragraph(["This costs nothing now."]),
    };

    if let Some(description) = draft.action.and_then(|act| dossier.public.description(act)) {
        message = message.section("What it does", [escape(description)]);
    }
    let details_form = Form::Details {
        character,
        draft: Box::new(draft.clone()),
    };
    if draft.lacks_details() {
        message = message
            .paragraph(["Next, tell the storytellers what you are trying to do."])
            .main_button("Write details", details_form);
    } else {
        let confirm = Intent::Spend {
            character,
            draft: Box::new(settled),
            shown,
        };
        message = message
            .paragraph(draft.details.as_deref().filter(|_| !is_reworded).map(quote))
            .main_button("Confirm", confirm);
        if draft.takes_details(system) {
            message = message.button("Edit details", details_form);
        }
    }

    if system == System::Allies && draft.takes_details(system) {
        message = message.line(format!("{}, secret or not.", caution::DETAILS_CAN_BE_READ));
    }
    message = caution::with_remedies(message, &cautions, character);
    if is_reworded {
        let request = Draft {
            sphere: draft.sphere,
            city: draft.city,
            details: draft.details.clone(),
            ..Draft::of(Tap::OffList)
        };
        message = message.button("Ask with the new words", request.open(character));
    }

    if let Some(other) = questioner.with_other_secrecy() {
        let label = if other.secret { "Secretly" } else { "Openly" };
        message = message.button(label, other.open(character));
    }
    for ask in questioner.adjustments() {
        let adjusting = Draft {
            asking: Some(ask),
            ..draft.clone()
        };
        message = message.button(
            adjustment(ask, system, dossier.public.book()),
            adjusting.open(character),
        );
    }
    Ok(message)
}

/// The label of the button that asks a question again.
fn adjustment(ask: Ask, system: System, book: Book) -> &'static str {
    match (ask, system) {
        (Ask::Amount, System::Allies) => "Change uses",
        (Ask::Amount, System::Influence) => "Change actions",
        (Ask::Extra, System::Allies) => "Padding",
        (Ask::Extra, System::Influence) => "Boost",
        (Ask::Source, _) => "Pay from",
        (Ask::Stealth, _) => book.cover_word(),
        (Ask::Aid, _) => "Aid",
        (Ask::Venue, _) => "City",
        _ => "Change",
    }
}

fn describe_move(mut message: Message, dossier: &Dossier, chosen: &Move) -> Refused<Message> {
    let planned = dossier.plan(chosen)?;
    let mut heading = format!("**{}**", planned.action);
    if let Some(aim) = &planned.aim {
        heading += &format!(" ({aim})");
    }
    if planned.secret {
        heading += ", secretly";
    }
    message = message.paragraph([heading]);
    if let Verb::Trace { lead } = chosen.verb
        && let Some(lead) = dossier.lead(lead)
    {
        message = message.line(format!(
            "Lead {}: {}.",
            lead.number,
            allies::clue(&lead.clue)
        ));
    }
    message = message.line(format!(
        "Costs {}; then {}.",
        allies::paid(&planned.sphere, &planned.paid),
        allies::purses(&planned.purses)
    ));
    if let Some(pool) = &planned.pool {
        let numbers = &dossier.public.rulebook().allies;
        message = message.paragraph(odds::chances(&planned, pool, numbers));
    }
    Ok(message)
}

fn describe_share(message: Message, dossier: &Dossier, lead: u32, to: CharacterId) -> Message {
    let Some((lead, recipient)) = dossier.lead(lead).zip(dossier.public.target_name(to)) else {
        return message;
    };
    message.paragraph([
        format!("Lead {}: {}.", lead.number, allies::clue(&lead.clue)),
        format!(
            "**{recipient}** gets what it first said, and your name, but not what any Trace of it \
             found. It cannot be taken back."
        ),
    ])
}

fn describe_contact_share(
    message: Message,
    dossier: &Dossier,
    contact: u32,
    to: CharacterId,
) -> Message {
    let Some((contact, recipient)) = dossier.contact(contact).zip(dossier.public.target_name(to))
    else {
        return message;
    };
    message.paragraph([
        format!("Contact {}: {}.", contact.number, influence::contact(&contact)),
        format!("**{recipient}** gets it with your name and not theirs, and must Trace it afresh. It cannot be taken back."),
    ])
}

fn describe_order(message: Message, dossier: &Dossier, filing: &Filing) -> Refused<Message> {
    let drafted = dossier.draft_order(filing)?;
    let mut cost = format!("Costs {}", influence::price(&drafted.order));
    if drafted.adds {
        cost += ", counting what you filed before";
    }
    Ok(message
        .paragraph([format!("**{}**", influence::order(&drafted.order))])
        .line(cost + ".")
        .line(format!("Then: {}", influence::budget(&drafted.budget))))
}

/// The answer to a Confirm whose terms no longer hold: what changed, and the summary afresh.
pub fn changed(dossier: &Dossier, draft: &Draft, shown: &Quote) -> Message {
    match summary_with_changes(dossier, draft, shown) {
        Ok(message) => message,
        Err(why) => refusal::not_done(refusal::words(&why, dossier.public.rulebook())),
    }
}

fn summary_with_changes(dossier: &Dossier, draft: &Draft, shown: &Quote) -> Refused<Message> {
    let current = dossier.quote(&draft.confirmed(dossier.public.system())?)?;
    let fresh = super::screen(dossier, draft)?;
    let warning = Message::default()
        .line("**Nothing was spent.** This has changed since you last saw it.")
        .lines(differences(shown, &current))
        .paragraph([&fresh.body]);
    Ok(Message {
        tone: Tone::Alert,
        body: warning.body,
        ..fresh
    })
}

/// `Level: was 1, now 5.`, for each term that differs.
fn differences(shown: &Quote, current: &Quote) -> Vec<String> {
    let pairs = terms(shown).into_iter().zip(terms(current));
    pairs
        .filter(|(old, new)| old != new)
        .map(|((term, was), (_, now))| format!("{term}: was {was}, now **{now}**."))
        .collect()
}

/// Each term of a quote, by name.
fn terms(quote: &Quote) -> Vec<(&'static str, String)> {
    match quote {
        Quote::Move { level, paid, pool } => {
            let mut terms = vec![("Level", level.to_string()), ("Cost", payment(paid))];
            if let Some(pool) = pool {
                terms.push(("Roll", allies::dice_count(pool)));
            }
            terms
        }
        Quote::Order {
            level,
            effect,
            price,
            aid,
        } => vec![
            ("Level", level.to_string()),
            ("Strength", effect.to_string()),
            ("Cost", count(*price, "action")),
            ("Paid by aid", aid.to_string()),
        ],
        Quote::Purchase { level } => vec![("Level to buy", level.to_string())],
        Quote::Free => Vec::new(),
    }
}

/// `2 uses`, naming the sources only where there is more than Standard.
fn payment(paid: &[(Source, u32)]) -> String {
    if let [(Source::Standard, uses)] = paid {
        return count(*uses, "use");
    }
    and(paid.iter().map(|(source, uses)| {
        format!(
            "{} from {}",
            count(*uses, "use"),
            allies::source_word(*source)
        )
    }))
}
