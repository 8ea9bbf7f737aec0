//! The picture of the city: who holds what, the seats left, and what is Blocked or Watched.

mod banner;
mod panel;
mod piece;
mod raster;
#[cfg(test)]
mod tests;
mod typeface;

use piece::{Piece, palette};
use typeface::{Face, Style};

/// All that the picture shows, as plain text.
pub struct Board {
    pub title: String,
    pub subtitle: String,
    /// A single sphere is drawn in detail.
    pub spheres: Vec<Ladder>,
}

/// One sphere.
pub struct Ladder {
    pub name: String,
    /// Highest level first.
    pub rungs: Vec<Rung>,
    pub captions: Vec<Footnote>,
}

/// One level of a sphere.
pub struct Rung {
    pub level: u32,
    /// `None` seats any number.
    pub seats: Option<u32>,
    pub holders: Vec<Occupant>,
}

/// Someone on a rung.
pub struct Occupant {
    pub name: String,
    pub npc: bool,
    /// Such as "Growth 2".
    pub note: Option<String>,
}

/// A line under a sphere's levels.
pub struct Footnote {
    pub kind: CaptionKind,
    pub text: String,
}

/// Which icon a caption has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CaptionKind {
    Attack,
    Block,
    Watch,
    Other,
}

/// A phone's screen, in pixels.
const WIDTH: f32 = 1080.0;
const MARGIN: f32 = 20.0;
/// The height that the panels share. Past it they name fewer holders.
const ROOM: f32 = 3600.0;
/// The height past which the panels are set smaller, three abreast.
const CROWDED: f32 = 3000.0;
const SMALL: f32 = 0.7;
const MAX_PANELS: usize = 30;
/// How much larger a sphere is drawn when it is alone.
const DETAIL: f32 = 1.3;

/// Draws the board as a PNG.
pub fn picture(board: &Board) -> Vec<u8> {
    raster::png(&bands(board))
}

/// The picture from top to bottom, in bands of its full width.
fn bands(board: &Board) -> Vec<Piece> {
    if board.spheres.len() == 1 {
        return in_columns(board, 1, DETAIL);
    }
    let roomy = in_columns(board, 2, 1.0);
    if roomy.iter().map(|band| band.height).sum::<f32>() <= CROWDED {
        return roomy;
    }
    in_columns(board, 3, SMALL)
}

fn in_columns(board: &Board, columns: usize, scale: f32) -> Vec<Piece> {
    let mut bands = vec![banner::draw(&board.title, &board.subtitle)];
    let shown = &board.spheres[..board.spheres.len().min(MAX_PANELS)];
    let pitch = (WIDTH - MARGIN) / columns as f32;
    let width = (pitch - MARGIN) / scale;
    let room = ROOM / shown.len().div_ceil(columns) as f32 / scale;

    for row in shown.chunks(columns) {
        let contents: Vec<Piece> = row
            .iter()
            .map(|sphere| panel::contents(sphere, width, room))
            .collect();
        let height = contents
            .iter()
            .map(|piece| piece.height)
            .fold(0.0, f32::max);
        let mut band = Piece::new(WIDTH, height * scale + MARGIN);
        for (column, piece) in contents.iter().enumerate() {
            let framed = panel::framed(piece, height).scaled(scale);
            band.place(&framed, MARGIN + pitch * column as f32, 1.0);
        }
        bands.push(band);
    }

    let left_out = board.spheres.len() - shown.len();
    if left_out > 0 {
        let style = Style {
            face: Face::Plain,
            size: 32.0,
            colour: palette::ASH,
        };
        let note = style.paragraph(&format!("and {left_out} more"), WIDTH, 1);
        let mut band = Piece::new(WIDTH, note.height + MARGIN);
        band.place(&note, (WIDTH - note.width) / 2.0, 0.0);
        bands.push(band);
    }
    bands
}
