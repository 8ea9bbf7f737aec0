//! Reports to print. Each is made from one dossier, and from what its character was told.

use jiff::tz::TimeZone;
use quick_xml::escape::escape;

use crate::rules::facts::Notice;
use crate::rules::model::Time;
use crate::rules::views::Dossier;
use crate::words::message::Message;
use crate::words::player::{home, notice};
use crate::words::text::{clock, plain};

/// One character's page: what they have, then held words, then what they were told, newest first.
pub fn report(dossier: &Dossier, told: &[(Time, &Notice)]) -> String {
    let zone = dossier.public.zone();
    let reader = dossier.character().into();
    let mut page = format!("<section><h1>{}</h1>", escape(dossier.name().as_str()));
    page += &lines(&home::affairs(Message::default(), dossier).body, &zone);
    page += "<div>";
    for held in dossier.held_words() {
        page += &item(
            &notice::notice(&Notice::Narrated(held), reader),
            "New",
            &zone,
        );
    }
    for (at, told) in told {
        page += &item(&notice::notice(told, reader), &clock(*at, &zone), &zone);
    }
    page + "</div></section>\n"
}

/// The file of reports, with nothing on it but them.
pub fn file(reports: &str) -> String {
    super::document("Reports", include_str!("reports.css"), reports)
}

fn item(message: &Message, when: &str, zone: &TimeZone) -> String {
    format!(
        "<article><h2>{}</h2><small>{when}</small>{}</article>",
        escape(plain(&message.title, zone)),
        lines(&message.body, zone)
    )
}

fn lines(markdown: &str, zone: &TimeZone) -> String {
    let mut html = String::new();
    for line in markdown.lines().filter(|line| !line.is_empty()) {
        let (tag, text) = match line.strip_prefix("> ") {
            Some(quoted) => ("blockquote", quoted),
            None if line.starts_with("**") && line.ends_with("**") => ("h3", line),
            None => ("p", line),
        };
        html += &format!("<{tag}>{}</{tag}>", escape(plain(text, zone)));
    }
    html
}
