//! Files to open in a browser: the storytellers' casebook, and players' reports to print.

mod contents;
pub mod reports;

pub use contents::{Casebook, CasebookEntry, Margin};

/// The pages may make no request, and their script can write only text.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; \
                      base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'";

/// The casebook as one file, which needs nothing else.
pub fn page(casebook: &Casebook) -> String {
    let json = serde_json::to_string(casebook).expect("a casebook is plain data");
    let body = format!(
        "{}<script type=\"application/json\" id=\"data\">{}</script>\n<script>{}</script>",
        include_str!("casebook.html"),
        // Nothing that was typed can then end the element.
        json.replace('<', "\\u003c"),
        include_str!("casebook.js"),
    );
    document("Casebook", include_str!("casebook.css"), &body)
}

fn document(title: &str, style: &str, body: &str) -> String {
    format!(
        "<!doctype html>\n<html lang=\"en\"><head><meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{title}</title>\n<style>{style}</style></head>\n<body>{body}</body></html>\n"
    )
}
