//! The city: what has happened this period, and who holds what, as a picture and in text.

use std::cmp::Ordering;

use itertools::Itertools;

use super::moves::{self, MoveLine};
use crate::intent::{Desk, Door, Form};
use crate::rules::facts::Filter;
use crate::rules::model::{Game, Level, Sphere, SphereId, Standing, System, Time};
use crate::rules::views::{BoardActivity, BoardHolder, BoardLevel, BoardPlace, BoardView};
use crate::words::board::{Board, CaptionKind, Footnote, Ladder, Occupant, Rung, picture};
use crate::words::message::{Choice, Message, Tone};
use crate::words::player::influence;
use crate::words::text::{clock, escape, plain};

/// The desk's **The city**. `began` is when the period did.
pub fn screen(newest: &[MoveLine], began: Option<Time>, has_news: bool) -> Message {
    const READ_OUT: usize = 8;
    let this_period = Filter {
        since: began,
        ..Filter::default()
    };
    let screen = Message::new(Tone::Plain, "The city")
        .lines(newest.is_empty().then_some("No move has been made lately."))
        .section(
            "Newest moves",
            newest.iter().take(READ_OUT).map(MoveLine::title),
        );
    moves::with_menu(screen, newest)
        .button("Board", Desk::Board { sphere: None })
        .button(
            "Digest",
            Desk::Digest {
                sphere: None,
                since: None,
            },
        )
        .button("This period", Desk::audit(this_period))
        .button("Audit", Desk::audit(Filter::default()))
        .button("Casebook", Desk::Casebook(None))
        .button("Rumour", Desk::Rumour(None))
        .when(has_news, |screen| {
            screen
                .button("News", Form::News)
                .button("Gazette", Door::Gazette)
        })
}

/// The way to a rumour's form: where it is heard, and then from which level.
pub fn rumour(game: &Game, sphere: Option<SphereId>) -> Message {
    let screen = Message::new(Tone::Plain, "A rumour");
    let Some(sphere) = sphere else {
        let choice =
            |sphere: &Sphere| Choice::new(sphere.name.as_str(), "", Desk::Rumour(Some(sphere.id)));
        return screen
            .line("Where is it heard?")
            .menu("Choose…", game.spheres_in_play().into_iter().map(choice));
    };
    let held = game
        .holdings
        .all()
        .filter(|held| held.sphere == sphere && !held.measure.comes_from_play());
    let highest = held.map(|held| held.value).max().unwrap_or(1);
    let choice = |level: Level| {
        Choice::new(
            format!("Level {level} and up"),
            "",
            Form::Rumour { sphere, level },
        )
    };
    screen
        .line(format!("Who in {} hears it?", game.names().sphere(sphere)))
        .menu("Choose…", (1..=highest).flat_map(Level::new).map(choice))
}

/// The board in text, with its picture attached.
pub fn board(view: &BoardView) -> Message {
    let board = Board {
        title: view.city.as_str().to_owned(),
        subtitle: format!(
            "{} · {} · storytellers only",
            view.system,
            clock(view.at, &view.zone)
        ),
        spheres: view.places.iter().map(|place| panel(place, view)).collect(),
    };
    in_words(&board).file("board.png", picture(&board))
}

/// One place, as plain text.
pub fn panel(place: &BoardPlace, view: &BoardView) -> Ladder {
    let rung = |level: &BoardLevel| Rung {
        level: level.level,
        seats: level.seats,
        holders: level
            .holders
            .iter()
            .map(|held| holder(held, view.system))
            .collect(),
    };
    Ladder {
        name: place.name.as_str().to_owned(),
        rungs: place.levels.iter().map(rung).collect(),
        captions: place
            .activities
            .iter()
            .map(|activity| caption(activity, view))
            .collect(),
    }
}

fn holder(holder: &BoardHolder, system: System) -> Occupant {
    let mut notes = Vec::new();
    if holder.standing == Standing::Hidden {
        notes.push("hidden".to_owned());
    }
    if !holder.extras.is_empty() {
        notes.push(extras(holder, system));
    }
    Occupant {
        name: holder.name.as_str().to_owned(),
        npc: !holder.standing.is_played(),
        note: (!notes.is_empty()).then(|| notes.join(", ")),
    }
}

/// `Domain 2, Growth 1`.
fn extras(holder: &BoardHolder, system: System) -> String {
    let extras = holder.extras.iter();
    extras
        .map(|(measure, value)| format!("{} {value}", measure.word(system)))
        .join(", ")
}

fn caption(activity: &BoardActivity, view: &BoardView) -> Footnote {
    let text = match activity {
        BoardActivity::Attack { owner, target, due } => {
            let attack = format!("{}: Attack on {}", owner.as_str(), target.as_str());
            match due {
                Some(due) => format!("{attack}, decided {}", due.strftime("%-d\u{a0}%b")),
                None => format!("{attack}, awaiting a storyteller"),
            }
        }
        BoardActivity::Effect {
            owner,
            effect,
            ends,
        } => {
            let ends = ends.strftime("%-d\u{a0}%b");
            format!("{}: {}, to {ends}", owner.as_str(), effect.plain())
        }
        BoardActivity::Order { owner, order } => {
            format!(
                "{}: {}",
                owner.as_str(),
                plain(&influence::aim(order), &view.zone)
            )
        }
        BoardActivity::Unranked(holder) => {
            format!("{}: {}", holder.name.as_str(), extras(holder, view.system))
        }
    };
    let kind = if activity.is_attack() {
        CaptionKind::Attack
    } else if activity.is_block() {
        CaptionKind::Block
    } else if activity.is_watch() {
        CaptionKind::Watch
    } else {
        CaptionKind::Other
    };
    Footnote { kind, text }
}

fn in_words(board: &Board) -> Message {
    let mut message = Message::new(Tone::Plain, format!("The board: {}", escape(&board.title)));
    let mut empty = Vec::new();
    for panel in &board.spheres {
        let held = panel.rungs.iter().filter(|rung| !rung.holders.is_empty());
        let mut lines: Vec<_> = held.map(rung_line).collect();
        lines.extend(panel.captions.iter().map(|caption| escape(&caption.text)));
        if lines.is_empty() {
            empty.push(escape(&panel.name));
        }
        message = message.section(&escape(&panel.name), lines);
    }
    message
        .section("Nobody holds", [empty.join(", ")])
        .footer("Nobody holds a level that is not listed.")
}

/// `Level 4: Kyle, Watts · full`.
pub fn rung_line(rung: &Rung) -> String {
    let holders = rung.holders.iter().map(holder_words).join(", ");
    let line = format!("Level {}: {holders}", rung.level);
    let Some(seats) = rung.seats else {
        return line;
    };
    let seats = seats as usize;
    match rung.holders.len().cmp(&seats) {
        Ordering::Greater => format!("{line} · overfilled"),
        Ordering::Equal => format!("{line} · full"),
        Ordering::Less => format!("{line} · {} free", seats - rung.holders.len()),
    }
}

fn holder_words(holder: &Occupant) -> String {
    let mut notes = Vec::new();
    // Rosters often write it into the name.
    if holder.npc && !holder.name.ends_with("(NPC)") {
        notes.push("NPC");
    }
    notes.extend(holder.note.as_deref());
    if notes.is_empty() {
        return escape(&holder.name);
    }
    format!("{} ({})", escape(&holder.name), notes.join(", "))
}
