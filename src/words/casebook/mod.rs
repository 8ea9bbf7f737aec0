//! Files to open in a browser: the storytellers' casebook, and players' slips to print.
//!
//! A year has thousands of cards, so their markup is terse: no quotation marks that HTML does not
//! need, and no closing tag on a paragraph.

mod book;
mod cards;
mod feuds;
mod files;
mod levels;
mod markdown;
mod pen;
pub mod slips;

pub use book::{Leaf, LeafKind, book};
pub use cards::{Margin, Sequel, Spoken};
pub use pen::Pen;

/// The pages may make no request, and their scripts can write only text.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
                      base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

fn document(title: &str, style: &str, body: &str, script: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>{style}</style></head>\n\
         <body>{body}<script>{script}</script></body></html>\n"
    )
}
