//! The embedded fonts, and text measured and wrapped in them.

use resvg::usvg::{Font, FontData, FontFamily, FontKey, FontResolver};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};
use unicode_normalization::UnicodeNormalization;

use super::piece::Piece;

/// More than any paragraph of the picture can show.
const MAX_CHARS: usize = 300;
const LEADING: f32 = 1.22;
const BASELINE: f32 = 0.95;

#[derive(Clone, Copy, strum::FromRepr)]
pub enum Face {
    Plain,
    Heading,
}

impl Face {
    fn bytes(self) -> &'static [u8] {
        match self {
            Face::Plain => dejavu::sans_condensed::regular(),
            Face::Heading => dejavu::serif_condensed::bold(),
        }
    }

    fn font(self) -> FontRef<'static> {
        FontRef::new(self.bytes()).expect("the embedded fonts are valid")
    }
}

/// Gives resvg the embedded fonts and no others.
pub struct Fonts;

impl FontResolver for Fonts {
    fn select_font(&self, font: &Font) -> Option<FontKey> {
        let serif = font.families().contains(&FontFamily::Serif);
        Some(FontKey(
            if serif { Face::Heading } else { Face::Plain } as u64
        ))
    }

    fn select_fallback(&self, _: char, _: &Font, _: &[FontKey]) -> Option<FontKey> {
        None
    }

    fn load(&self, key: FontKey) -> Option<FontData> {
        Face::from_repr(key.0 as usize).map(|face| FontData::new(face.bytes(), 0))
    }
}

#[derive(Clone, Copy)]
pub struct Style {
    pub face: Face,
    pub size: f32,
    pub colour: &'static str,
}

impl Style {
    /// Sets `text` within `width`, ending in "…" if it needs more than `max_lines`.
    pub fn paragraph(mut self, text: &str, width: f32, max_lines: usize) -> Piece {
        let text = printable(text);
        // The plain face covers more scripts.
        let glyphs = self.face.font().charmap();
        if text.chars().any(|c| glyphs.map(c).is_none()) {
            self.face = Face::Plain;
        }
        let Self { face, size, colour } = self;
        let family = match face {
            Face::Plain => "sans-serif",
            Face::Heading => "serif",
        };
        let mut piece = Piece::default();
        for line in self.wrap(&text, width, max_lines) {
            piece.svg += &format!(
                r#"<text y="{}" font-family="{family}" font-size="{size}"
                         fill="{colour}">{}</text>"#,
                piece.height + size * BASELINE,
                line.replace('&', "&amp;")
                    .replace('<', "&lt;")
                    .replace('>', "&gt;"),
            );
            piece.width = piece.width.max(self.width(&line));
            piece.height += size * LEADING;
        }
        piece
    }

    fn width(self, text: &str) -> f32 {
        let font = self.face.font();
        let glyphs = font.charmap();
        let metrics = font.glyph_metrics(Size::new(self.size), LocationRef::default());
        text.chars()
            .filter_map(|c| metrics.advance_width(glyphs.map(c).unwrap_or_default()))
            .sum()
    }

    fn wrap(self, text: &str, width: f32, max_lines: usize) -> Vec<String> {
        let mut lines = Vec::new();
        let mut rest = text.trim();
        while !rest.is_empty() {
            let fits = self.fitting(rest, width);
            if fits < rest.len() && lines.len() + 1 == max_lines {
                let kept = &rest[..self.fitting(rest, width - self.width("…"))];
                lines.push(format!("{}…", kept.trim_end()));
                break;
            }
            let end = if fits == rest.len() || rest[fits..].starts_with(' ') {
                fits
            } else {
                rest[..fits].rfind([' ', '-']).map_or(fits, |at| at + 1)
            };
            lines.push(rest[..end].trim_end().to_owned());
            rest = rest[end..].trim_start();
        }
        lines
    }

    /// The length in bytes of the longest start of `text` that fits, one character at least.
    fn fitting(self, text: &str, width: f32) -> usize {
        if self.width(text) <= width {
            return text.len();
        }
        let mut used = 0.0;
        let overflow = text.char_indices().find(|&(at, c)| {
            used += self.width(c.encode_utf8(&mut [0; 4]));
            at > 0 && used > width
        });
        overflow.map_or(text.len(), |(at, _)| at)
    }
}

/// Drops what XML forbids, and the marks that would reorder a line.
fn printable(text: &str) -> String {
    let hidden = |c: &char| {
        let reorders = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        c.is_control() || reorders || matches!(c, '\u{fffe}' | '\u{ffff}')
    };
    let spaced = text
        .chars()
        .take(MAX_CHARS)
        .map(|c| if c.is_whitespace() { ' ' } else { c });
    spaced.filter(|c| !hidden(c)).nfc().collect()
}
