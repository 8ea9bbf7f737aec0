//! A request's card, in the log and in `/st queue`.

use super::amendment::request_line;
use super::breach::warning;
use super::{deed, reckoning, sheet, talk, writing};
use crate::intent::{CardAction, Via};
use crate::rules::account;
use crate::rules::desk::lookouts::Sightings;
use crate::rules::facts::{Briefing, Seating};
use crate::rules::limits::WITNESSES;
use crate::rules::model::{CharacterId, Matter, Names, Request, RequestId, System, Verdict};
use crate::rules::views::Card;
use crate::words::message::{Button, Message, Post, Tone, Weight};
use crate::words::player::allies;
use crate::words::refusal::verdict_word;
use crate::words::text::{and, clip, count, person, quote, rich_quote, some_of};

pub(super) const DEFEND_AN_NPC: &str =
    "🛡️ **An NPC is under attack.** Until it is rolled, **Act for them** to Brace with their uses.";

/// All that a storyteller needs in order to answer.
pub(super) fn describe(card: &Card, names: Names) -> Message {
    if let Some(conversation) = card.request.conversation() {
        return talk::card(&card.request, conversation, names)
            .lines(card.notes.as_deref().map(notes));
    }
    let heading = match card.request.matter {
        Matter::Outcome { .. } => "To narrate",
        Matter::UnderAttack { .. } => "Under attack",
        Matter::Noticed { .. } => "An NPC noticed",
        _ => "Request",
    };
    let asked = request_line(&account::request_line(&card.request, names));
    Message::new(Tone::Alert, format!("{heading}: {asked}"))
        .lines(particulars(
            &card.request,
            &card.briefing,
            card.system,
            names,
        ))
        .lines(sightings(&card.sightings, names))
        .lines(card.notes.as_deref().map(notes))
        .lines(
            card.doubts
                .iter()
                .map(|doubt| super::doubt::doubt(doubt, names)),
        )
        .lines(
            card.taker
                .map(|taker| format!("✍️ Taken by {}.", person(taker))),
        )
        .paragraph(
            card.asked
                .iter()
                .flat_map(|asked| talk::exchange(asked, card.request.audience(), names)),
        )
}

/// The storytellers' Notes on a card's character.
pub(super) fn notes(text: &str) -> String {
    const SHOWN: usize = 400;
    format!("🗒️ **Notes**\n{}", rich_quote(&clip(text, SHOWN)))
}

fn sightings(seen: &Sightings, names: Names) -> Vec<String> {
    const SHOWN: usize = 10;
    let leads = seen
        .leads
        .iter()
        .map(|lead| format!("Lead {}: {}.", lead.number, allies::clue(&lead.clue)));
    let contacts = seen
        .contacts
        .iter()
        .map(|contact| reckoning::contact(contact, names));
    leads.chain(contacts).rev().take(SHOWN).collect()
}

/// A card, under its title.
pub(super) fn particulars(
    request: &Request,
    briefing: &Briefing,
    system: System,
    names: Names,
) -> Vec<String> {
    let mut lines = Vec::new();
    match (&request.matter, briefing) {
        (
            Matter::Outcome {
                place,
                details,
                roll,
                noticed,
                ..
            },
            _,
        ) => {
            lines.push(quote(details));
            if place.city != names.home() {
                lines.push(format!("In {}", names.city(place.city)));
            }
            lines.extend(roll.as_ref().map(deed::roll));
            lines.extend(
                noticed
                    .as_deref()
                    .map(|watchers| noticed_by(watchers, names)),
            );
        }
        (Matter::OffList { details, .. } | Matter::Offer { details, .. }, _) => {
            lines.push(quote(details));
            if let Matter::OffList { route, .. } = request.matter
                && let Some(venue) = route.venue.or(route.city)
                && venue != names.home()
            {
                lines.push(format!("In {}", names.city(venue)));
            }
            lines.push(
                "Give it a level, or name the list action that it amounts to. The player then \
                 confirms."
                    .into(),
            );
        }
        (Matter::UnderAttack { attack, .. }, _) => {
            lines.push(format!("Declared in entry {}.", attack.0));
            lines.push(DEFEND_AN_NPC.into());
        }
        (Matter::Creation(new), _) => {
            lines.push(sheet::values(&new.values, system, names));
        }
        (Matter::SheetChange { sheet, why }, Briefing::SheetChange { current }) => {
            for ((field, wanted), current) in sheet.values.iter().zip(current) {
                let field = names.field(system, *field);
                lines.push(format!("{field}: {current} → {}", wanted.unwrap_or(0)));
            }
            lines.push(quote(why));
        }
        (_, Briefing::Purchase { seats, growth }) => {
            lines.push("Approve once the experience is paid.".into());
            if let Some(Seating { taken, seats }) = seats {
                lines.push(format!(
                    "{taken} of {} taken at that level.",
                    count(*seats, "seat")
                ));
            }
            lines.extend(growth.map(|banked| format!("Growth banked: {banked}.")));
        }
        (_, Briefing::Assist { aid }) => lines.push(format!(
            "It would give {aid} of aid until orders lock. The rules keep this for rare cases."
        )),
        (
            _,
            Briefing::Claim {
                hint,
                player,
                npc,
                rivals,
            },
        ) => {
            lines.push(match hint {
                Some(hint) => format!("The roster names the player as {hint}."),
                None => "The roster names no player.".into(),
            });
            if let Some(player) = player {
                lines.push(warning(format!("Already played by {}.", person(*player))));
            }
            if *npc {
                lines.push(warning("This is an NPC."));
            }
            if !rivals.is_empty() {
                let rivals = and(rivals.iter().copied().map(person));
                lines.push(warning(format!("Also claimed by {rivals}.")));
            }
        }
        (_, Briefing::Nothing | Briefing::SheetChange { .. }) => {}
    }
    lines.extend(request.note.as_deref().map(writing::note));
    lines
}

fn noticed_by(watchers: &[CharacterId], names: Names) -> String {
    if watchers.is_empty() {
        return "Nobody noticed.".into();
    }
    format!("Noticed by {}.", witnesses(watchers, names))
}

/// Those who noticed something, as far as they are worth reading out.
pub(super) fn witnesses(watchers: &[CharacterId], names: Names) -> String {
    const NAMED: usize = 15;
    let named = watchers.iter().map(|watcher| names.character(*watcher));
    if watchers.len() < WITNESSES {
        return some_of(named, NAMED);
    }
    let more = format!("at least {} more", watchers.len() - NAMED);
    and(named.take(NAMED).map(|name| name.to_string()).chain([more]))
}

/// A button of any card.
pub fn button(request: &Request, via: Via, label: &str, action: CardAction) -> Button {
    use CardAction::{Approve, Begin, Narrate, Offer, Reply};
    let is_main = matches!(action, Approve | Begin | Narrate | Offer | Reply);
    Button {
        label: label.into(),
        weight: if is_main { Weight::Main } else { Weight::Plain },
        intent: action.on(request.card_key(), via),
    }
}

/// The answers that a request can be given.
pub(super) fn buttons(request: &Request, via: Via) -> Vec<Button> {
    use CardAction::*;
    let answers: &[(&str, CardAction)] = match &request.matter {
        Matter::Question(talk) if talk.concern.entry.is_some() || talk.concern.card.is_some() => {
            &[("Reply", Reply), ("Done", Done), ("Open the entry", Entry)]
        }
        Matter::Question(_) => &[("Reply", Reply), ("Done", Done)],
        Matter::Outcome { .. } => &[("Narrate", Narrate), ("Routine", Routine), ("Ask", Ask)],
        Matter::UnderAttack { .. } | Matter::Noticed { .. } => {
            &[("Routine", Routine), ("Act for them", ActFor)]
        }
        Matter::OffList { .. } => &[("Set level", Offer), ("Decline", Decline), ("Ask", Ask)],
        _ => &[("Approve", Approve), ("Decline", Decline), ("Ask", Ask)],
    };
    let buttons = answers
        .iter()
        .map(|&(label, action)| button(request, via, label, action));
    buttons.collect()
}

/// What a card in the log says once its request is answered, open again, or (`None`) undone.
pub(super) fn stamp(id: RequestId, request: Option<&Request>) -> Post {
    let stamp = |line: String, buttons| Post::Stamp {
        request: id,
        line,
        buttons,
    };
    let Some(request) = request else {
        return stamp("Undone.".into(), Vec::new());
    };
    let Some(verdict) = request.verdict else {
        return stamp("Open again.".into(), buttons(request, Via::Alone));
    };
    let is_sent_back = verdict == Verdict::Declined && request.scene().is_some();
    let word = if is_sent_back {
        "Sent back"
    } else {
        verdict_word(verdict)
    };
    match request.decided_by {
        Some(by) => stamp(format!("✅ {word} by {}.", person(by)), Vec::new()),
        None => stamp(format!("✅ {word}."), Vec::new()),
    }
}
