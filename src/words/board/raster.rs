//! From SVG to PNG, a strip at a time: the whole picture would take tens of megabytes.

use std::error::Error;
use std::io::Write;

use resvg::tiny_skia::{Pixmap, Transform};
use resvg::usvg::{Options, Resolvers, Tree};

use super::WIDTH;
use super::piece::Piece;
use super::piece::palette::NIGHT;
use super::typeface::Fonts;

const STRIP_HEIGHT: u32 = 256;

pub fn png(bands: &[Piece]) -> Vec<u8> {
    encode(bands).expect("the SVG is ours, with its text escaped, and the PNG goes to memory")
}

fn encode(bands: &[Piece]) -> Result<Vec<u8>, Box<dyn Error>> {
    let width = WIDTH as u32;
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width, bands.iter().map(height).sum());
    encoder.set_color(png::ColorType::Rgba);
    encoder.set_filter(png::Filter::Up);
    let mut file = encoder.write_header()?;
    let mut pixels = file.stream_writer()?;
    for band in bands {
        let tree = parse(band)?;
        for top in (0..height(band)).step_by(STRIP_HEIGHT as usize) {
            let rows = STRIP_HEIGHT.min(height(band) - top);
            let mut strip = Pixmap::new(width, rows).ok_or("an empty strip")?;
            resvg::render(
                &tree,
                Transform::from_translate(0.0, -(top as f32)),
                &mut strip.as_mut(),
            );
            // Every pixel is opaque, so premultiplied colours are the colours themselves.
            pixels.write_all(strip.data())?;
        }
    }
    pixels.finish()?;
    file.finish()?;
    Ok(bytes)
}

pub fn parse(band: &Piece) -> Result<Tree, resvg::usvg::Error> {
    let height = height(band);
    let svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}">
             <rect width="100%" height="100%" fill="{NIGHT}"/>{}
           </svg>"#,
        band.svg
    );
    Tree::from_str(
        &svg,
        &Options::default(),
        &Resolvers {
            font: &Fonts,
            ..Resolvers::default()
        },
    )
}

fn height(band: &Piece) -> u32 {
    band.height.ceil() as u32
}
