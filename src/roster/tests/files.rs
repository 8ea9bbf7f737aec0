//! Separators, encodings, workbooks and limits.

use std::io::{Cursor, Write};

use rust_xlsxwriter::Workbook;
use zip::write::SimpleFileOptions;

use super::*;
use crate::roster::source::Opened;
use crate::rules::model::System::Allies;

const ZOE: [&str; 1] = ["Zoë Lefèvre: Resolve 2, Allies (Media) 3"];

pub fn zipped(parts: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, bytes) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(bytes).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

pub fn ods(rows: &str) -> Vec<u8> {
    ods_tabs(&format!(
        r#"<table:table table:name="A">{rows}</table:table>"#
    ))
}

pub fn ods_tabs(tabs: &str) -> Vec<u8> {
    let content = format!("<office:document-content>{tabs}</office:document-content>");
    zipped(&[
        (
            "mimetype",
            b"application/vnd.oasis.opendocument.spreadsheet",
        ),
        ("META-INF/manifest.xml", b"<manifest:manifest/>"),
        ("content.xml", content.as_bytes()),
    ])
}

pub fn ods_row(repeats: usize, cells: &[(&str, usize)]) -> String {
    let mut cells = cells.iter().map(|(text, repeats)| match *text {
        "" => format!(r#"<table:table-cell table:number-columns-repeated="{repeats}"/>"#),
        _ => format!(
            r#"<table:table-cell table:number-columns-repeated="{repeats}" office:value-type="string"><text:p>{text}</text:p></table:table-cell>"#
        ),
    });
    format!(
        r#"<table:table-row table:number-rows-repeated="{repeats}">{}</table:table-row>"#,
        cells.join("")
    )
}

#[test]
fn the_usual_separators_and_line_ends_read_alike() {
    for (separator, end) in itertools::iproduct!([",", ";", "\t", "|"], ["\n", "\r\n", "\r"]) {
        for title in [
            "",
            "Winter court, second night\n\n",
            "Winter court; a roster\n",
        ] {
            let table = "Name,Resolve,Media\nZoë Lefèvre,2,3\n".replace(',', separator);
            let file = format!("{title}{table}").replace('\n', end);
            assert_eq!(roster(Allies, &file), ZOE, "{file:?}");
        }
    }
}

#[test]
fn a_table_of_over_a_hundred_columns_is_read_under_a_title() {
    let notes = (0..130).map(|n| format!("Night {n}")).join(";");
    let file = format!("Winter court\nName;Resolve;Media;{notes}\nZoë Lefèvre;2;3\n");
    assert_eq!(roster(Allies, file), ZOE);
}

#[test]
fn the_usual_encodings_read_alike() {
    let text = "Name,Resolve,Media\nZoë Lefèvre,2,•••\n";
    let marked = format!("\u{feff}{text}");
    assert_eq!(roster(Allies, &marked), ZOE);
    assert_eq!(
        roster(
            Allies,
            marked
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect_vec()
        ),
        ZOE
    );
    assert_eq!(
        roster(Allies, encoding_rs::WINDOWS_1252.encode(text).0),
        ZOE
    );
}

#[test]
fn names_alone_are_not_split_at_their_spaces() {
    assert_eq!(
        roster(Allies, "Character Name\nMarguerite Vane\nTobias Reed\n"),
        ["Marguerite Vane: ", "Tobias Reed: "]
    );
}

#[test]
fn a_workbook_gives_its_visible_tabs_that_hold_levels() {
    let mut book = Workbook::new();
    book.add_worksheet().write(0, 0, "Read me first").unwrap();
    book.add_worksheet()
        .set_hidden(true)
        .write_column(0, 0, ["Name", "Last year"])
        .unwrap();
    let tab = book
        .add_worksheet()
        .write_row(2, 1, ["Name", "Resolve", "Media"])
        .unwrap();
    tab.write(3, 1, "Zoë Lefèvre")
        .unwrap()
        .write_row(3, 2, [2, 3])
        .unwrap();
    book.add_worksheet()
        .write_column(0, 0, ["Name", "The Sheriff"])
        .unwrap();
    let file = book.save_to_buffer().unwrap();
    assert_eq!(roster(Allies, &file), ZOE);
    assert_eq!(
        left_out(&import(Allies, &file)),
        [
            "Hidden tabs: Sheet2",
            "Other tabs: Sheet1",
            "Tabs with no levels: Sheet4"
        ]
    );
}

#[test]
fn ods_is_read_with_its_repeats_and_its_empty_expanse() {
    let file = |value| {
        let header = ods_row(
            1,
            &[("Name", 1), ("Resolve", 1), ("Media", 1), ("", 16_381)],
        );
        let empty = |rows| ods_row(rows, &[("", 16_384)]);
        ods(&[
            empty(2),
            header,
            empty(3),
            ods_row(1, &[("Vane", 1), (value, 2)]),
            empty(1_048_569),
        ]
        .concat())
    };
    assert_eq!(
        roster(Allies, file("2")),
        ["Vane: Resolve 2, Allies (Media) 2"]
    );
    assert_refused(Allies, file("6"), "Row 7, Media");
}

#[test]
fn an_ods_cell_gives_its_stored_value_or_else_its_text() {
    let cells = [
        (r#"office:value="3.0""#, "<text:p>3 dots</text:p>", "3"),
        (
            r#"office:date-value="2026-03-04""#,
            "<text:p>3/4</text:p>",
            "2026-03-04",
        ),
        (
            r#"office:boolean-value="true""#,
            "<text:p>WAHR</text:p>",
            "true",
        ),
        (
            r#"office:value="0" calcext:value-type="error""#,
            "<text:p>#N/A</text:p>",
            "#N/A",
        ),
        (
            r#"office:value-type="string""#,
            r#"<office:annotation><text:p>Ask</text:p></office:annotation>
            <text:p>Law<text:s text:c="2"/>&amp; <text:span>Caf&#233;</text:span></text:p>
            <text:p>Media</text:p>"#,
            "Law  & Café\nMedia",
        ),
    ];
    for (attributes, inner, expected) in cells {
        let file = ods(&format!(
            "<table:table-row><table:covered-table-cell/>\
             <table:table-cell {attributes}>{inner}</table:table-cell></table:table-row>"
        ));
        let source = Upload::open("", &file, &context(vocabulary(Allies))).unwrap();
        let Opened::Tables(tables) = source.decoded(0, &mut Findings::default()) else {
            panic!("not a table");
        };
        assert_eq!(tables[0].rows[0].cells, ["", expected]);
    }
}

#[test]
fn a_file_past_a_limit_is_refused() {
    assert_refused(Allies, vec![b'a'; MAX_BYTES + 1], "larger than 10 MiB");
    assert_refused(
        Allies,
        format!("Name{}Vane", "\n".repeat(10_000)),
        "Row 10001: Only 10000 rows",
    );
    assert_refused(
        Allies,
        format!("Name{}Media", ",".repeat(1000)),
        "Only 1000 columns",
    );
    assert_refused(
        Allies,
        format!("{}Vane\n", ",".repeat(999)).repeat(301),
        "300000 cells",
    );

    let mut sparse = Workbook::new();
    sparse
        .add_worksheet()
        .write(0, 0, "Name")
        .unwrap()
        .write(1_048_575, 16_383, 1)
        .unwrap();
    assert_refused(Allies, sparse.save_to_buffer().unwrap(), "Only 10000 rows");
}

#[test]
fn a_small_ods_that_stands_for_a_vast_one_is_refused() {
    assert_refused(
        Allies,
        ods(&ods_row(1_000_000, &[("x", 99)])),
        "Only 10000 rows",
    );
    assert_refused(
        Allies,
        ods(&ods_row(9000, &[("x", 900)])),
        "more than 300000 cells",
    );
    assert_refused(
        Allies,
        ods(&ods_row(900, &[(&"x".repeat(1000), 900)])),
        "more than 4 MiB of text",
    );
}

#[test]
fn a_zip_is_held_to_the_size_that_it_declares() {
    let declaring = |size: u32| {
        let mut file = zipped(&[("xl/workbook.xml", &[b' '; 5000])]);
        let directory = file
            .windows(4)
            .rposition(|bytes| bytes == b"PK\x01\x02")
            .unwrap();
        file[directory + 24..][..4].copy_from_slice(&size.to_le_bytes());
        file
    };
    assert_refused(Allies, declaring(1 << 30), "more than 32 MiB");
    assert_refused(Allies, declaring(10), "damaged");
}

#[test]
fn another_kind_of_file_is_told_what_to_become() {
    assert_refused(
        Allies,
        zipped(&[("Index/Document.iwa", b"")]),
        "Export it as xlsx or CSV",
    );
    assert_refused(Allies, b"\xd0\xcf\x11\xe0\xa1\xb1", "old xls");
    assert_refused(Allies, b"\x89PNG\r\n\x1a\n\0\0", "not a spreadsheet");
    assert_refused(Allies, &template(&vocabulary(Allies))[..500], "damaged");
}
