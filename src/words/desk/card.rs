//! A request's card, in the log and in `/st queue`.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, IntoEnumIterator};

use super::story;
use crate::intent::{CardPress, Desk, Intent, Press};
use crate::rules::desk::Task;
use crate::rules::facts::Audience;
use crate::rules::model::{Game, Matter, Measure, Name, Request, RequestId, System};
use crate::words::message::{Button, Choice, Message, Post, Tone, Weight};
use crate::words::player::{lists, notice};
use crate::words::text::{and, count, quote, relative, some_of};
use crate::words::{refusal, text};

/// A part of the queue.
#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Serialize, Deserialize)]
pub enum Pile {
    Everything,
    Outcomes,
    Purchases,
    Assists,
    Requests,
    Characters,
}

impl Pile {
    fn holds(self, request: &Request) -> bool {
        let own = match request.matter {
            Matter::Outcome { .. } => Self::Outcomes,
            Matter::Purchase { .. } => Self::Purchases,
            Matter::Assist { .. } => Self::Assists,
            Matter::OffList { .. } | Matter::Offer { .. } => Self::Requests,
            Matter::Claim | Matter::Creation(_) | Matter::SheetChange { .. } => Self::Characters,
        };
        self == own || self == Self::Everything
    }
}

pub fn headline(game: &Game, request: &Request) -> String {
    let who = match request.audience() {
        Audience::Character(character) => game.name(character).to_string(),
        Audience::Person(person) => text::person(person),
    };
    format!("{who} · {}", notice::subject(&game.subject(request)))
}

/// All that a storyteller needs in order to answer.
pub fn describe(game: &Game, request: &Request) -> Message {
    let heading = if matches!(request.matter, Matter::Outcome { .. }) {
        "To narrate"
    } else {
        "Request"
    };
    let card = Message::new(
        Tone::Alert,
        format!("{heading}: {}", headline(game, request)),
    );
    match (&request.matter, request.character) {
        (Matter::Outcome { place, details, roll, noticed, .. }, _) => {
            let noticed = noticed.as_deref().map(|watchers| match watchers {
                [] => "Nobody noticed.".into(),
                _ => format!("Noticed by {}.", some_of(watchers.iter().map(|it| game.name(*it)), 15)),
            });
            card.line(quote(details))
                .when(place.city != game.settings().home, |it| it.line(format!("In {}", game.city_name(place.city))))
                .lines(roll.iter().map(story::roll))
                .lines(noticed)
        }
        (Matter::Purchase { place, level }, Some(buyer)) => {
            let seats = game.seats(*level).map(|seats| {
                format!("{} of {} taken at that level.", game.holders(*place, *level).count(), count(seats, "seat"))
            });
            let growth = format!("Growth banked: {}.", game.held(buyer, *place, Measure::Growth));
            card.line("Approve once the experience is paid.")
                .lines(seats)
                .line(if game.system() == System::Allies && *level > 1 { growth } else { String::new() })
        }
        (Matter::Assist { actions, .. }, _) => {
            card.line(format!("It would give {} of aid this month. The rules keep this for rare cases.", actions / 2))
        }
        (Matter::OffList { details, .. } | Matter::Offer { details, .. }, _) => card
            .line(quote(details))
            .line("Give it a level, or name the list action that it amounts to. The player then confirms."),
        (Matter::Claim, Some(claimed)) => {
            let character = game.character(claimed);
            let rivals = game
                .queue()
                .filter(|it| it.matter == Matter::Claim && it.character == request.character && it.id != request.id);
            let rivals = and(rivals.filter_map(|it| it.person).map(text::person));
            card.line(
                character.hint.as_ref().map_or("The roster names no player.".into(), |hint| {
                    format!("The roster names the player as {hint}.")
                }),
            )
            .lines(character.player.map(|player| format!("⚠️ Already played by {}.", text::person(player))))
            .when(character.standing != crate::rules::Standing::Played, |it| it.line("⚠️ This is an NPC."))
            .when(!rivals.is_empty(), |it| it.line(format!("⚠️ Also claimed by {rivals}.")))
        }
        (Matter::Creation(sheet), _) => {
            card.line(lists::values(game, sheet).join(", ")).line("It is within the limits for a new character.")
        }
        (Matter::SheetChange { sheet, why }, Some(character)) => {
            let words = crate::roster::Vocabulary::of(game);
            let lines = sheet.values.iter().map(|(field, value)| {
                format!(
                    "{}: {} → {}",
                    Name::new(&words.heading(*field)),
                    game.value(character, *field).unwrap_or(0),
                    value.unwrap_or(0)
                )
            });
            card.lines(lines).line(quote(why))
        }
        (_, None) => card,
    }
}

pub fn buttons(request: &Request, pile: Option<Pile>) -> Vec<Button> {
    let presses: &[_] = match request.matter {
        Matter::Outcome { .. } => &[("Narrate", Press::Narrate), ("Routine", Press::Routine)],
        Matter::OffList { .. } => &[("Set level", Press::Offer), ("Decline", Press::Decline)],
        _ => &[("Approve", Press::Approve), ("Decline", Press::Decline)],
    };
    let button = |(&(label, press), weight): (&(&str, Press), Weight)| Button {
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
    presses
        .iter()
        .zip([Weight::Main, Weight::Plain])
        .map(button)
        .collect()
}

/// What a card in the log says once its request is answered, undone or (`Some`, with no verdict) open again.
pub fn stamp(id: RequestId, request: Option<&Request>) -> Post {
    let (line, buttons) = match request.map(|request| (request, request.verdict)) {
        None => ("Undone.".into(), Vec::new()),
        Some((request, None)) => ("Open again.".into(), buttons(request, None)),
        Some((request, Some(verdict))) => {
            let by = request
                .decided_by
                .map_or_else(String::new, |by| format!(" by {}", text::person(by)));
            (
                format!("✅ {}{by}.", refusal::verdict_word(verdict)),
                Vec::new(),
            )
        }
    };
    Post::Stamp {
        request: id,
        line,
        buttons,
    }
}

/// The oldest card of a pile, or the oldest `after` one that was skipped.
pub fn queue(game: &Game, pile: Pile, after: Option<RequestId>) -> Option<Message> {
    let waiting: Vec<_> = game.queue().filter(|request| pile.holds(request)).collect();
    let at = waiting
        .iter()
        .position(|request| Some(request.id) > after)
        .unwrap_or(0);
    let request = waiting.get(at)?;
    let claims = if request.matter == Matter::Claim {
        game.plain_claims().len()
    } else {
        0
    };
    let piles = Pile::iter().map(|pile| {
        (
            pile,
            game.queue().filter(|request| pile.holds(request)).count(),
        )
    });
    let piles: Vec<_> = piles.filter(|(_, size)| *size > 0).collect();
    let choices = piles.iter().map(|(pile, size)| {
        Choice::new(
            pile.to_string(),
            format!("{size} waiting"),
            Desk::Queue {
                pile: *pile,
                after: None,
            },
        )
    });
    let card = Message {
        buttons: buttons(request, Some(pile)),
        ..describe(game, request)
    }
    .line(format!("Waiting since {}.", relative(request.made)))
    .footer(format!(
        "{} of {} waiting{}",
        at + 1,
        waiting.len(),
        if pile == Pile::Everything {
            String::new()
        } else {
            format!(" in {pile}")
        }
    ))
    .when(claims > 1, |it| {
        it.button(
            format!("Approve all {claims} claims"),
            Intent::Preview(Task::ApproveClaims.into()),
        )
    })
    .when(waiting.len() > 1, |it| {
        it.button(
            "Skip",
            Desk::Queue {
                pile,
                after: Some(request.id),
            },
        )
    });
    Some(card.when(piles.len() > 2, |it| it.menu("Show only…", choices)))
}

pub fn empty_queue(game: &Game) -> Message {
    let others = game.queue().count();
    Message::new(Tone::Success, "The queue is clear")
        .line(if others == 0 {
            "Nothing is waiting for a storyteller.".into()
        } else {
            format!(
                "Nothing of that kind is waiting; {} of other kinds.",
                count(others, "card")
            )
        })
        .when(others > 0, |it| {
            it.button(
                "Show everything",
                Desk::Queue {
                    pile: Pile::Everything,
                    after: None,
                },
            )
        })
}

/// The next card, under a word on what became of the last.
pub fn after(done: &Message, next: Message) -> Message {
    let warnings = done.body.lines().filter(|line| line.starts_with('⚠'));
    Message {
        title: done.title.clone(),
        body: String::new(),
        ..next.clone()
    }
    .lines(warnings)
    .paragraph([format!("**Next card** · {}", next.title), next.body])
}
