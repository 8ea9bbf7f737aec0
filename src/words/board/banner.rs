//! The head of the picture: the title over a skyline at night.

use super::piece::Piece;
use super::piece::palette::{BLOOD, BONE, GOLD, NIGHT, WINE};
use super::typeface::{Face, Style};
use super::{MARGIN, WIDTH};

const TITLE: Style = Style {
    face: Face::Heading,
    size: 66.0,
    colour: BONE,
};
const SUBTITLE: Style = Style {
    face: Face::Plain,
    size: 32.0,
    colour: GOLD,
};
/// Leaves the right of the sky to the moon.
const TEXT_WIDTH: f32 = 800.0;
const SKYLINE_HEIGHT: f32 = 110.0;
/// The roofs from left to right, as a path that starts and ends on the ground.
const SKYLINE: &str = "v-34h46v-18h38v26h30v-38h44v22h26v20h40v-30l22-20 22 \
    20v26h34v-40h50v18h28v26h36v-28h14v-24l13-34 13 34v18l20-16 20 16v-18l13-34 13 \
    34v24h14v24h38v-22h42v-18h36v34h32v-20h44v26h30v-44h40v18h26v-46h12v-22h10l4-30 4 \
    30h10v22h12v52h24v-34h42v-26l20-22 20 22v48h30v-20h38v26h30v52z";

pub fn draw(title: &str, subtitle: &str) -> Piece {
    let mut words = TITLE.paragraph(title, TEXT_WIDTH, 2);
    words.append(&SUBTITLE.paragraph(subtitle, TEXT_WIDTH, 2), 0.0, 6.0);

    let top = 2.0 * MARGIN;
    let ground = (top + words.height + SKYLINE_HEIGHT).ceil();
    let moon = ground - 128.0;
    let mut banner = Piece::new(WIDTH, ground);
    banner.svg = format!(
        r#"<linearGradient id="sky" x2="0" y2="1">
             <stop stop-color="{NIGHT}"/><stop offset=".6" stop-color="{WINE}"/>
             <stop offset="1" stop-color="{BLOOD}"/>
           </linearGradient>
           <rect width="{WIDTH}" height="{ground}" fill="url(#sky)"/>
           <circle cx="940" cy="{moon}" r="92" fill="{BONE}" fill-opacity=".07"/>
           <circle cx="940" cy="{moon}" r="72" fill="{BONE}"/>
           <path d="M0 {ground}{SKYLINE}" fill="{NIGHT}"/>"#
    );
    banner.place(&words, top, top);
    banner
}
