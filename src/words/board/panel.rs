//! One sphere: its ladder of levels, then its Blocks and Watches.

use std::cmp::Ordering;

use itertools::Itertools;

use super::piece::palette::{
    ASH, BLOOD, BONE, EDGE, GOLD, MOONLIGHT, PANEL, ROSE, SEAM, SLATE, WINE,
};
use super::piece::{Piece, Spacing};
use super::typeface::{Face, Style};
use super::{CaptionKind, Footnote, Ladder, Occupant, Rung};

const HEADING: Style = Style {
    face: Face::Heading,
    size: 38.0,
    colour: BONE,
};
const LEVEL: Style = Style {
    face: Face::Heading,
    size: 30.0,
    colour: GOLD,
};
const TEXT: Style = Style {
    face: Face::Plain,
    size: 28.0,
    colour: BONE,
};
const NOTE: Style = Style {
    colour: GOLD,
    ..TEXT
};
const PADDING: f32 = 16.0;
/// The column of level numbers and icons.
const GUTTER: f32 = 48.0;
/// Around the words of a tag.
const INSET: Spacing = Spacing {
    across: 10.0,
    down: 3.0,
};
const BETWEEN_TAGS: Spacing = Spacing {
    across: 6.0,
    down: 6.0,
};
const BETWEEN_WORDS: Spacing = Spacing {
    across: 10.0,
    down: 0.0,
};
const NO_PAINT: &str = r#"fill="none""#;
/// How many holders of a level, and how many captions, to name: the first of these that fits.
const NAMED: [usize; 12] = [100, 60, 40, 30, 20, 15, 10, 7, 5, 3, 2, 1];

/// What is written on a sphere's panel, cut down until it is no taller than `room`.
pub fn contents(sphere: &Ladder, width: f32, room: f32) -> Piece {
    let longest = sphere
        .rungs
        .iter()
        .map(|rung| rung.holders.len())
        .max()
        .unwrap_or(0);
    let longest = longest.max(sphere.captions.len());
    let mut attempts = NAMED
        .iter()
        .map(|&named| named.min(longest))
        .dedup()
        .map(|named| naming(sphere, width, named));
    attempts
        .find(|piece| piece.height <= room)
        .unwrap_or_else(|| naming(sphere, width, 0))
}

/// Sets contents on a plate as tall as the others in its row.
pub fn framed(contents: &Piece, height: f32) -> Piece {
    let paint = format!(r#"fill="{PANEL}" stroke="{EDGE}" stroke-width="2""#);
    let mut panel = Piece::plate(contents.width, height, &paint);
    panel.place(contents, 0.0, 0.0);
    panel
}

/// A panel that names no more than `named` holders of a level, or captions.
fn naming(sphere: &Ladder, width: f32, named: usize) -> Piece {
    let inner = width - 2.0 * PADDING;
    let mut panel = Piece::new(width, 0.0);
    panel.append(&HEADING.paragraph(&sphere.name, inner, 2), PADDING, 12.0);
    panel.append(&line(inner, BLOOD), PADDING, 6.0);

    // An empty level that seats any number has nothing to say.
    let mut rungs = sphere
        .rungs
        .iter()
        .filter(|rung| rung.seats.is_some() || !rung.holders.is_empty())
        .peekable();
    if rungs.peek().is_none() {
        panel.append(&aside("Held by nobody", inner), PADDING, 12.0);
    }
    for (index, rung) in rungs.enumerate() {
        let gap = if index == 0 { 12.0 } else { 7.0 };
        if index > 0 {
            panel.append(&line(inner, SEAM), PADDING, gap);
        }
        panel.append(&level(rung, inner, named), PADDING, gap);
    }

    if !sphere.captions.is_empty() {
        panel.append(&line(inner, EDGE), PADDING, 14.0);
    }
    for shown in sphere.captions.iter().take(named) {
        panel.append(&caption(shown, inner), PADDING, 8.0);
    }
    if let Some(more) = left_out(sphere.captions.len(), named, "in effect") {
        panel.append(&aside(&more, inner - GUTTER), PADDING + GUTTER, 8.0);
    }
    panel.height += PADDING;
    panel
}

fn level(rung: &Rung, width: f32, named: usize) -> Piece {
    let across = width - GUTTER;
    let held = rung.holders.len();
    let holders = rung
        .holders
        .iter()
        .take(named)
        .map(|shown| holder(shown, across));
    let more = left_out(held, named, "here").map(|more| tag(&aside(&more, across), NO_PAINT));
    let seats = rung
        .seats
        .map(|seats| seats_left(seats as usize, held, across));

    let number = LEVEL.paragraph(&rung.level.to_string(), width, 1);
    let mut piece = Piece::default();
    piece.place(&number, (GUTTER - 10.0 - number.width) / 2.0, 2.0);
    piece.place(
        &Piece::flow(holders.chain(more).chain(seats), across, BETWEEN_TAGS),
        GUTTER,
        0.0,
    );
    piece
}

fn holder(holder: &Occupant, width: f32) -> Piece {
    let width = width - 2.0 * INSET.across;
    let mut words = vec![TEXT.paragraph(&holder.name, width, 3)];
    if holder.npc {
        words.push(aside("NPC", width));
    }
    if let Some(note) = &holder.note {
        words.push(NOTE.paragraph(note, width, 2));
    }
    let fill = if holder.npc { SLATE } else { WINE };
    tag(
        &Piece::flow(words, width, BETWEEN_WORDS),
        &format!(r#"fill="{fill}""#),
    )
}

fn seats_left(seats: usize, held: usize, width: f32) -> Piece {
    let gap = seats.abs_diff(held);
    match held.cmp(&seats) {
        Ordering::Less => {
            let words = format!("{gap} {} free", if gap == 1 { "seat" } else { "seats" });
            let paint = format!(r#"{NO_PAINT} stroke="{ASH}" stroke-dasharray="4 5""#);
            tag(&aside(&words, width), &paint)
        }
        Ordering::Equal => tag(&aside("full", width), NO_PAINT),
        Ordering::Greater => {
            let words = format!("overfilled by {gap}");
            let words = Style {
                colour: PANEL,
                ..TEXT
            }
            .paragraph(&words, width, 1);
            tag(&words, &format!(r#"fill="{GOLD}""#))
        }
    }
}

/// Each kind has a shape of its own, so that colour is never the only sign.
fn caption(caption: &Footnote, width: f32) -> Piece {
    let (colour, icon) = match caption.kind {
        CaptionKind::Attack => (
            GOLD,
            r#"<path d="M-11-11 11 11M11-11-11 11M-12 4-4 12M12 4 4 12"/>"#,
        ),
        CaptionKind::Block => (ROSE, r#"<circle r="12"/><path d="M-8 8 8-8"/>"#),
        CaptionKind::Watch => (
            MOONLIGHT,
            r#"<path d="M-15 0Q0-18 15 0 0 18-15 0z"/><circle r="2.5"/>"#,
        ),
        CaptionKind::Other => (ASH, r#"<path d="M0-10 10 0 0 10-10 0z"/>"#),
    };
    let svg = format!(
        r#"<g transform="translate(19 17)" {NO_PAINT} stroke="{colour}"
              stroke-width="3">{icon}</g>"#
    );
    let mut piece = Piece {
        width: GUTTER,
        height: TEXT.size,
        svg,
    };
    piece.place(
        &Style { colour, ..TEXT }.paragraph(&caption.text, width - GUTTER, 4),
        GUTTER,
        0.0,
    );
    piece
}

/// The words that stand for what is not named; `alone` follows the count when nothing is.
fn left_out(all: usize, named: usize, alone: &str) -> Option<String> {
    let more = all.checked_sub(named).filter(|&more| more > 0)?;
    Some(if named == 0 {
        format!("{more} {alone}")
    } else {
        format!("and {more} more")
    })
}

fn tag(words: &Piece, paint: &str) -> Piece {
    let mut tag = Piece::plate(
        words.width + 2.0 * INSET.across,
        words.height + 2.0 * INSET.down,
        paint,
    );
    tag.place(words, INSET.across, INSET.down);
    tag
}

fn aside(words: &str, width: f32) -> Piece {
    Style {
        colour: ASH,
        ..TEXT
    }
    .paragraph(words, width, 1)
}

fn line(width: f32, colour: &str) -> Piece {
    Piece::plate(width, 2.0, &format!(r#"fill="{colour}""#))
}
