//! A request's card, in the log and in `/st queue`.

use super::amendment::petition;
use super::breach::warning;
use super::{checkup, deed, sheet, story, talk, writing};
use crate::intent::{CardPress, Desk, Intent, Press};
use crate::rules::account;
use crate::rules::desk::Task;
use crate::rules::facts::{Account, Briefing, Seating};
use crate::rules::limits::WITNESSES;
use crate::rules::model::{CharacterId, Matter, Names, Request, RequestId, System};
use crate::rules::views::{Card, Pile, Queue, Stall};
use crate::words::message::{Button, Choice, Message, Post, Tone, Weight};
use crate::words::refusal::verdict_word;
use crate::words::text::{and, count, person, quote, relative, some_of};

/// All that a storyteller needs in order to answer.
pub(super) fn describe(card: &Card, names: Names) -> Message {
    if let Some(conversation) = card.request.conversation() {
        return talk::card(&card.request, conversation, names);
    }
    let heading = match card.request.matter {
        Matter::Outcome { .. } => "To narrate",
        _ => "Request",
    };
    let asked = petition(&account::petition(&card.request, names));
    Message::new(Tone::Alert, format!("{heading}: {asked}"))
        .lines(particulars(
            &card.request,
            &card.briefing,
            card.system,
            names,
        ))
        .lines(
            card.doubts
                .iter()
                .map(|doubt| super::doubt::doubt(doubt, names)),
        )
        .paragraph(
            card.asked
                .iter()
                .flat_map(|asked| talk::exchange(asked, card.request.audience(), names)),
        )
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

/// The two answers to a request. With a pile, its next card follows a press.
pub(super) fn buttons(request: &Request, pile: Option<Pile>) -> Vec<Button> {
    let button = |label: &str, weight, press| Button {
        label: label.into(),
        weight,
        intent: Intent::Card(
            CardPress {
                request: request.id,
                made: request.made,
                press,
            },
            pile,
        ),
    };
    let decline = button("Decline", Weight::Plain, Press::Decline);
    let ask = button("Ask", Weight::Plain, Press::Ask);
    match &request.matter {
        Matter::Question(conversation) => talk::buttons(request, conversation, pile),
        Matter::Outcome { .. } => vec![
            button("Narrate", Weight::Main, Press::Narrate),
            button("Routine", Weight::Plain, Press::Routine),
            ask,
        ],
        Matter::OffList { .. } => vec![
            button("Set level", Weight::Main, Press::Offer),
            decline,
            ask,
        ],
        _ => vec![
            button("Approve", Weight::Main, Press::Approve),
            decline,
            ask,
        ],
    }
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
        return stamp("Open again.".into(), buttons(request, None));
    };
    let word = verdict_word(verdict);
    match request.decided_by {
        Some(by) => stamp(format!("✅ {word} by {}.", person(by)), Vec::new()),
        None => stamp(format!("✅ {word}."), Vec::new()),
    }
}

/// `/st queue`: one card, and whatever else waits for a storyteller.
pub fn queue(queue: &Queue, stalled: &[Stall], names: Names) -> Message {
    let screen = open_card(queue, names).unwrap_or_else(|| empty_pile(queue));
    let stalls = stalled.iter().map(|stall| checkup::stall(stall, names));
    screen.section("Also waiting for you", stalls)
}

/// The next card, if there is one, under a word on what became of the last.
pub fn after(done: &Account, queue: &Queue, names: Names) -> Option<Message> {
    let mut next = open_card(queue, names)?;
    let title = std::mem::replace(&mut next.title, story::title(&done.headline));
    let body = std::mem::take(&mut next.body);
    let next = next.lines(story::warnings(done, names));
    Some(next.paragraph([format!("**Next card** · {title}"), body]))
}

fn open_card(queue: &Queue, names: Names) -> Option<Message> {
    let card = queue.card.as_ref()?;
    let pile = queue.pile;
    let waiting = queue.size(pile);
    let mut footer = format!("{} of {waiting} waiting", queue.position + 1);
    if pile != Pile::Everything {
        footer += &format!(" in {pile}");
    }
    let mut screen = describe(card, names)
        .line(format!("Waiting since {}.", relative(card.request.made)))
        .footer(footer);
    screen.buttons = buttons(&card.request, Some(pile));
    if queue.plain_claims > 0 {
        let label = match queue.plain_claims {
            1 => "Approve all but the doubtful".to_owned(),
            claims => format!("Approve all {claims} claims"),
        };
        screen = screen.button(label, Intent::Preview(Task::ApproveClaims.into()));
    }
    if waiting > 1 {
        screen = screen.button(
            "Skip",
            Desk::Queue {
                pile,
                after: Some(card.request.id),
            },
        );
    }
    // Everything and one other pile would be the same cards.
    if queue.sizes.len() > 2 {
        let choices = queue.sizes.iter().map(|&(pile, size)| {
            Choice::new(
                pile.to_string(),
                format!("{size} waiting"),
                Desk::Queue { pile, after: None },
            )
        });
        screen = screen.menu("Show only…", choices);
    }
    Some(screen)
}

fn empty_pile(queue: &Queue) -> Message {
    let screen = Message::new(Tone::Success, "The queue is clear");
    let others = queue.size(Pile::Everything);
    if others == 0 {
        return screen.line("Nothing is waiting for a storyteller.");
    }
    screen
        .line(format!(
            "Nothing of that kind is waiting; {} of other kinds.",
            count(others, "card")
        ))
        .button(
            "Show everything",
            Desk::Queue {
                pile: Pile::Everything,
                after: None,
            },
        )
}
