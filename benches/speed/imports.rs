//! The peak resident memory and the time of one import: the largest roster that is allowed, and
//! small workbooks that stand for vast ones.

use std::io::{Cursor, Write};
use std::time::{Duration, Instant};

use itertools::Itertools;
use zip::write::SimpleFileOptions;

use crate::games::Game;
use crate::live::Live;
use crate::report;

/// The limits of `docs/limits.md`.
const CHARACTERS: usize = 1_500;
const NUMBERS: usize = 25_000;

pub async fn measure() {
    report::heading("Peak resident memory and time of one import");
    largest_roster().await;
    let blank = format!(
        r#"<si><t xml:space="preserve">{}</t></si>"#,
        " ".repeat(32_000)
    );
    let sharing = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(500_000);
    let full_row = format!("<row>{}</row>", "<c><v>1</v></c>".repeat(30));
    let empty_tab = r#"<table:table table:name="a"/>"#;
    for (what, file) in [
        (
            "Six million empty strings",
            xlsx(1, "", &"<si/>".repeat(6_000_000)),
        ),
        ("One blank string in every cell", xlsx(1, &sharing, &blank)),
        (
            "200 tabs that share a part",
            xlsx(200, &"<row/>".repeat(5_000_000), ""),
        ),
        (
            "All the cells that are allowed",
            xlsx(1, &full_row.repeat(10_000), ""),
        ),
        (
            "An ods of a million tabs",
            ods(&empty_tab.repeat(1_000_000)),
        ),
    ] {
        let (bot, line) = ready_for(&file).await;
        let began = Instant::now();
        let reply = bot.venue.say(&line).await;
        let stops = ["Nothing was imported", "what is this file?"];
        assert!(
            stops.iter().any(|stop| reply.text.contains(stop)),
            "{}",
            reply.text
        );
        note(what, &bot, began.elapsed());
    }
}

async fn largest_roster() {
    let (bot, line) = ready_for(roster().as_bytes()).await;
    let (_, took) = bot.send(&line).await;
    note("The largest roster, previewed", &bot, took);
    let (_, took) = bot.send("st> press Confirm").await;
    bot.settle().await;
    note("  and confirmed", &bot, took);

    std::fs::write(
        bot.venue.folder.path().join("file"),
        roster().replace(",2", ",3"),
    )
    .unwrap();
    bot.send(&line).await;
    let (_, took) = bot.send("st> press Confirm").await;
    bot.settle().await;
    note("  and again, every number changed", &bot, took);
}

/// A new bot with a chronicle, and the line that sends it the file.
async fn ready_for(file: &[u8]) -> (Live, String) {
    let bot = Live::catspaw(Game::blank()).await;
    bot.send("st> /chronicle setup system:influence role:@Storyteller log:#storytellers")
        .await;
    let path = bot.venue.folder.path().join("file");
    std::fs::write(&path, file).unwrap();
    (
        bot,
        format!("st> /chronicle import file:\"{}\"", path.display()),
    )
}

fn note(what: &str, bot: &Live, took: Duration) {
    report::note(
        what,
        &format!("{}, {:.2} s", bot.peak(), took.as_secs_f64()),
    );
}

/// Every character that a chronicle may have, with as many numbers as one import may change.
fn roster() -> String {
    let categories = "Bureaucracy,Church,Finance,Health,High Society,Industry,Legal,Media,Occult,\
                      Police,Political,Street,Transportation,Underworld,University";
    let headings = categories.split(',').flat_map(|category| {
        [
            format!("Influence ({category})"),
            format!("Growth ({category})"),
        ]
    });
    let columns = NUMBERS.div_ceil(CHARACTERS);
    let mut rows = (0..CHARACTERS).map(|who| {
        let numbers = (NUMBERS + who) / CHARACTERS;
        format!("Holder {who}{}", ",2".repeat(numbers))
    });
    format!(
        "Name,{}\n{}",
        headings.take(columns).join(","),
        rows.join("\n")
    )
}

/// Each of its tabs names the same part.
fn xlsx(tabs: usize, rows: &str, strings: &str) -> Vec<u8> {
    let link = |kind: &str, target: &str| {
        format!(
            r#"<Relationships><Relationship Id="a" Type="/relationships/{kind}" Target="{target}"/></Relationships>"#
        )
    };
    let tabs = (0..tabs).map(|tab| format!(r#"<sheet name="T{tab}" r:id="a"/>"#));
    zipped(&[
        ("_rels/.rels", link("officeDocument", "xl/workbook.xml")),
        ("xl/_rels/workbook.xml.rels", link("worksheet", "tab.xml")),
        (
            "xl/workbook.xml",
            format!("<workbook>{}</workbook>", tabs.format("")),
        ),
        (
            "xl/tab.xml",
            format!("<worksheet><sheetData>{rows}</sheetData></worksheet>"),
        ),
        ("xl/sharedStrings.xml", format!("<sst>{strings}</sst>")),
    ])
}

fn ods(tabs: &str) -> Vec<u8> {
    let content = format!("<office:document-content>{tabs}</office:document-content>");
    let kind = "application/vnd.oasis.opendocument.spreadsheet";
    zipped(&[("mimetype", kind.into()), ("content.xml", content)])
}

fn zipped(parts: &[(&str, String)]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}
