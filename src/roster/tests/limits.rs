//! Small files that stand for vast ones, and work that outlasts its time.

use super::files::{ods, ods_row, ods_tabs, zipped};
use super::*;
use crate::rules::model::System::{Allies, Influence};

const ROSTER: &str = r#"<row><c t="str"><v>Name</v></c><c t="str"><v>Media</v></c></row>
    <row><c t="str"><v>Vane</v></c><c><v>2</v></c></row>"#;

/// The inner XML of each part of an xlsx workbook.
#[derive(Default)]
struct Xlsx {
    /// Beyond the first. They all name the same part.
    more_tabs: usize,
    rows: String,
    strings: String,
    styles: String,
    names: String,
}

impl Xlsx {
    fn zipped(&self) -> Vec<u8> {
        let link = |kind: &str, target: &str| {
            format!(
                r#"<Relationships><Relationship Id="a" Type="/relationships/{kind}" Target="{target}"/></Relationships>"#
            )
        };
        let tabs = (0..=self.more_tabs).map(|tab| format!(r#"<sheet name="T{tab}" r:id="a"/>"#));
        let book = format!("<workbook>{}{}</workbook>", tabs.format(""), self.names);
        let sheet = format!(
            "<worksheet><sheetData>{ROSTER}{}</sheetData></worksheet>",
            self.rows
        );
        let strings = format!("<sst>{}</sst>", self.strings);
        let styles = format!("<styleSheet>{}</styleSheet>", self.styles);
        zipped(&[
            (
                "_rels/.rels",
                link("officeDocument", "xl/workbook.xml").as_bytes(),
            ),
            (
                "xl/_rels/workbook.xml.rels",
                link("worksheet", "tab.bin").as_bytes(),
            ),
            ("xl/workbook.xml", book.as_bytes()),
            ("xl/tab.bin", sheet.as_bytes()),
            ("xl/sharedStrings.xml", strings.as_bytes()),
            ("xl/styles.xml", styles.as_bytes()),
            ("xl/media/crest.png", b"\x89PNG\r\n<\xff"),
        ])
    }
}

fn xlsx(change: impl FnOnce(&mut Xlsx)) -> Vec<u8> {
    let mut book = Xlsx::default();
    change(&mut book);
    book.zipped()
}

fn grapevine(inner: &str) -> String {
    format!("<grapevine>{inner}</grapevine>")
}

#[test]
fn a_formula_with_no_saved_result_is_no_blank() {
    let with = |cell: &str| {
        let name = r#"<c t="inlineStr"><is><t>Bo</t></is></c>"#;
        xlsx(|book| book.rows = format!("<row>{name}{cell}</row>"))
    };
    for unsaved in ["<c><f>B2</f><v></v></c>", "<c><f>B2</f></c>"] {
        assert_refused(Allies, with(unsaved), "#NO_SAVED_RESULT!");
    }
    for blank in [r#"<c t="str"><f>Z9</f><v/></c>"#, "<c/>"] {
        assert_eq!(roster(Allies, with(blank)), roster(Allies, with("")));
    }
}

#[test]
fn an_xlsx_is_read_whatever_size_it_claims() {
    let file = xlsx(|book| {
        book.rows =
            r#"<dimension ref="A1:XFD1048576"/><row r="1048576"><c r="XFD1048576"/></row>"#.into();
        book.styles = r#"<cellXfs count="4000000000"><xf/></cellXfs>"#.into();
    });
    assert_eq!(roster(Allies, file), ["Vane: Allies (Media) 2"]);
}

#[test]
fn what_an_xlsx_would_load_is_counted_first() {
    let strings = xlsx(|book| book.strings = "<x:si/>".repeat(300_001));
    assert_refused(Allies, strings, "300000 shared strings");
    let styles =
        xlsx(|book| book.styles = format!("<cellXfs>{}</cellXfs>", "<xf/>".repeat(20_001)));
    assert_refused(Allies, styles, "20000 styles");
    let names = xlsx(|book| book.names = r#"<definedName name="a"/>"#.repeat(20_001));
    assert_refused(Allies, names, "20000 named ranges");
    assert_refused(Allies, xlsx(|book| book.more_tabs = 200), "200 tabs");
    let wide = xlsx(|book| book.rows = format!("<{}/>", "a".repeat(2 << 20)));
    assert_refused(Allies, wide, "1 MiB in one tag");
    let nested = xlsx(|book| book.rows = "<a>".repeat(101));
    assert_refused(Allies, nested, "100 tags inside");
    let long = xlsx(|book| book.strings = format!("<si><t>{}</t></si>", "a".repeat(17 << 20)));
    assert_refused(Allies, long, "16 MiB of text");

    let names = (0..2_001).map(|part| part.to_string()).collect_vec();
    let parts = names.iter().map(|name| (name.as_str(), &b""[..]));
    assert_refused(Allies, zipped(&parts.collect_vec()), "2000 zipped parts");
}

#[test]
fn what_an_xlsx_shares_counts_each_time() {
    for letter in [" ", "a"] {
        let file = xlsx(|book| {
            let text = letter.repeat(32_000);
            book.strings = format!(r#"<si><t xml:space="preserve">{text}</t></si>"#);
            book.rows = r#"<row><c t="s"><v>0</v></c></row>"#.repeat(200);
        });
        assert_refused(Allies, file, "4 MiB of text");
    }
    let one_part = xlsx(|book| {
        book.more_tabs = 199;
        book.rows = format!("<!--{}-->", " ".repeat(1 << 20));
    });
    assert_refused(Allies, one_part, "32 MiB in its tabs");
    let one_font = xlsx(|book| {
        let name = "a".repeat(1_000);
        book.styles = format!(r#"<fonts><font><name val="{name}"/></font></fonts>"#);
    });
    assert_refused(Allies, one_font, "1000 bytes in one style");
}

#[test]
fn an_ods_is_held_to_the_limits_over_all_its_tabs() {
    let tab = |rows: &str| format!(r#"<table:table table:name="A">{rows}</table:table>"#);
    assert_refused(Allies, ods_tabs(&tab("").repeat(201)), "200 tabs");
    let tall = tab(&ods_row(10_000, &[("x", 1)]));
    assert_refused(Allies, ods_tabs(&tall.repeat(4)), "30000 rows over all");
    let spaces = ods_row(1, &[(r#"a<text:s text:c="4000000000"/>"#, 1)]);
    assert_refused(Allies, ods(&spaces), "4 MiB of text");
}

#[test]
fn the_empty_and_hidden_expanses_of_an_ods_cost_nothing() {
    let content = format!(
        r#"<style:style style:name="h"><style:table-properties table:display="false"/></style:style>
        <table:table table:name="Old" table:style-name="h">{}</table:table>
        <table:table table:name="New">{}{}{}</table:table>"#,
        ods_row(1_000_000, &[("x", 16_000)]),
        ods_row(1, &[("Name", 1), ("Media", 1)]),
        ods_row(1, &[("Vane", 1), ("2", 1)]),
        ods_row(usize::MAX, &[("", 16_000), ("", usize::MAX)]).repeat(300),
    );
    assert_eq!(
        roster(Allies, ods_tabs(&content)),
        ["Vane: Allies (Media) 2"]
    );
}

#[test]
fn a_long_cell_and_a_long_text_are_refused() {
    let long = format!("Name,Notes\nVane,{}", "é".repeat(50_001));
    assert_refused(Allies, long, "Row 2: A cell is longer than 50000");
    assert_refused(Allies, ",".repeat((4 << 20) + 1), "4 MiB of text");
}

#[test]
fn a_roster_may_not_stand_for_more_than_a_file_may_hold() {
    // Each name stands for a blank under every heading.
    let words = vocabulary(Allies);
    let headings = words.fields().into_iter().map(|field| words.heading(field));
    let names = (0..9_000).map(|who| format!("Holder {who}")).join("\n");
    let blanks = format!("Name,{}\n{names}", headings.format(","));
    assert_refused(Allies, blanks, "300000 cells");

    // Few cells across, and many once each tab is turned on its side.
    let rows = [
        ods_row(1, &[("Name", 1), ("Vane", 500)]),
        ods_row(1, &[("Resolve", 1), ("1", 1)]),
        ods_row(400, &[("", 1)]),
        ods_row(1, &[("Media", 1), ("1", 500)]),
    ];
    let tab = format!(
        r#"<table:table table:name="A">{}</table:table>"#,
        rows.concat()
    );
    assert_refused(Allies, ods_tabs(&tab.repeat(2)), "300000 cells");
}

#[test]
fn a_cell_that_holds_for_many_is_not_copied_whole_to_each() {
    let long = "a".repeat(50_000);
    let over_columns = format!(",{long}\nName,{}\nVane", ["Odd"; 200].join(","));
    // Whole, the copies would pass the limit on text.
    let reading = import(Allies, over_columns);
    assert_eq!(ignored(&reading), ["Odd"]);

    let over_rows = format!("Character,Order,Category,Actions\n{long},Grow,Media,1\n,Grow,Media,1");
    let Some(Contents::Orders(orders)) = import(Influence, over_rows).contents else {
        panic!("not orders");
    };
    assert_eq!(
        orders[1].text(Heading::Character),
        format!("{}…", &long[..100])
    );
}

#[test]
fn neither_ditto_marks_nor_split_cells_grow_past_the_limits() {
    let dittos = "Media,1,ditto\n".repeat(100);
    let file = format!(
        "Type,Level,Rumour\nMedia,1,{}\n{dittos}",
        "a".repeat(50_000)
    );
    assert_refused(Allies, file, "4 MiB of text");
    let cell = |row| {
        (0..400)
            .map(|line| format!("{row} {line}"))
            .collect::<Vec<_>>()
            .join("\n")
    };
    let rows = String::from_iter((0..80).map(|row| format!("Media,1,\"{}\"\n", cell(row))));
    assert_refused(
        Allies,
        format!("Type,Level,Action\n{rows}"),
        "30000 entries",
    );
}

#[test]
fn a_grapevine_file_is_held_to_the_limits_both_ways() {
    let traits = r#"<trait name="Media"/>"#.repeat(100_001);
    let growth = "<subaction/>".repeat(20_000);
    for (inner, limit) in [
        ("<mortal/>".repeat(10_001), "10000 characters"),
        ("<a/>".repeat(1_000_000), "1000000 XML tags"),
        (
            format!(r#"<mortal><traitlist name="Influences">{traits}</traitlist></mortal>"#),
            "100000 Traits",
        ),
        (
            format!(
                r#"<action character="{}">{growth}</action>"#,
                "🦇".repeat(100)
            ),
            "100000 Traits",
        ),
    ] {
        let file = grapevine(&inner);
        assert_refused(Influence, &file, limit);
        let back = update_grapevine(
            file.as_bytes(),
            &Default::default(),
            CityId(1),
            &vocabulary(Influence),
        );
        assert!(back.unwrap_err().to_string().contains(limit));
    }
}

#[test]
fn no_file_is_opened_or_read_past_its_deadline() {
    let context = context(vocabulary(Influence));
    let passed = FileReader {
        deadline: TimeLimit::after(Duration::ZERO),
        ..context.clone()
    };
    let workbooks = [xlsx(|_| {}), ods(&ods_row(1, &[("Name", 1)]))];
    for file in workbooks.into_iter().chain([b"Name,Media\nVane,2".into()]) {
        let late = Upload::open("", &file, &passed);
        assert_eq!(late, Err(TimeLimit::missed()));
        let source = Upload::open("", &file, &context).unwrap();
        let reading = passed.clone().read(source);
        assert_eq!(reading.findings.errors.first, [TimeLimit::missed()]);
    }
}
