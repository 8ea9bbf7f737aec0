//! Fragments of SVG that know their size, and the ways to put them together.

pub mod palette {
    pub const NIGHT: &str = "#0c090d";
    pub const PANEL: &str = "#1a141b";
    pub const SEAM: &str = "#2a2029";
    pub const EDGE: &str = "#3b2a35";
    pub const WINE: &str = "#4d1422";
    pub const SLATE: &str = "#2b2d3a";
    pub const BLOOD: &str = "#b3172f";
    pub const ROSE: &str = "#ff8f98";
    pub const BONE: &str = "#f3eae0";
    pub const ASH: &str = "#a99ba4";
    pub const GOLD: &str = "#e0b866";
    pub const MOONLIGHT: &str = "#9cc7f0";
}

/// Space left between or around pieces.
#[derive(Clone, Copy)]
pub struct Spacing {
    pub across: f32,
    pub down: f32,
}

/// A fragment of SVG, with its top left corner at the origin.
#[derive(Default)]
pub struct Piece {
    pub width: f32,
    pub height: f32,
    pub svg: String,
}

impl Piece {
    pub fn new(width: f32, height: f32) -> Self {
        Self {
            width,
            height,
            svg: String::new(),
        }
    }

    /// Draws `other` with its top left corner at `x`, `y`, and grows to hold it.
    pub fn place(&mut self, other: &Piece, x: f32, y: f32) {
        self.svg += &format!(r#"<g transform="translate({x} {y})">{}</g>"#, other.svg);
        self.width = self.width.max(x + other.width);
        self.height = self.height.max(y + other.height);
    }

    /// Draws `other` under everything so far.
    pub fn append(&mut self, other: &Piece, x: f32, gap: f32) {
        self.place(other, x, self.height + gap);
    }

    pub fn scaled(self, scale: f32) -> Self {
        let svg = format!(r#"<g transform="scale({scale})">{}</g>"#, self.svg);
        Self {
            width: self.width * scale,
            height: self.height * scale,
            svg,
        }
    }

    /// A rounded rectangle; `paint` is its SVG attributes.
    pub fn plate(width: f32, height: f32, paint: &str) -> Self {
        let svg = format!(r#"<rect width="{width}" height="{height}" rx="8" {paint}/>"#);
        Self { width, height, svg }
    }

    /// Sets pieces side by side like words, starting a new line when one would pass `width`.
    pub fn flow(pieces: impl IntoIterator<Item = Piece>, width: f32, gap: Spacing) -> Self {
        let mut all = Piece::default();
        let mut x = 0.0;
        let mut y = 0.0;
        for piece in pieces {
            if x > 0.0 && x + piece.width > width {
                x = 0.0;
                y = all.height + gap.down;
            }
            all.place(&piece, x, y);
            x += piece.width + gap.across;
        }
        all
    }
}
