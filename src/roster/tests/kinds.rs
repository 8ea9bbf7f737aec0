//! What a file is taken for, and what is asked where it could be read two ways.

use rust_xlsxwriter::{Format, Workbook};

use super::files::{ods, ods_row, ods_tabs};
use super::*;
use crate::roster::stamp::Stamp;
use crate::rules::model::System::{Allies, Influence};

#[test]
fn a_file_is_taken_only_for_the_one_kind_that_its_headings_fit() {
    use SheetKind::*;
    for (file, kind) in [
        ("Name,Media,Total actions\nMara,4,8", Some(Roster)),
        ("Name,Influence,Level\nMara,Media,4", Some(Roster)),
        ("Influence,Cost,Effect\nMedia,1,Leak", Some(ActionList)),
        ("Level,Media,Occult\n1,Leak,Scry", None),
        ("Category,Level 1,Level 2\nMedia,Leak,Spike", None),
        ("Actions\nLevel,Media,Occult\n1,Leak,Scry", Some(ActionList)),
        (
            "Rumours\nLevel,Media,Occult\n1,A fire,A ghost",
            Some(Rumours),
        ),
        (
            "Category,Level,Rumour Title,Description\nMedia,4,Ward,A body",
            Some(Rumours),
        ),
        (
            "Rumours for March\nCategory,Level,Text\nMedia,4,A body",
            Some(Rumours),
        ),
        (
            "Name,Influence,Order Type,Actions Spent\nMara,Media,Grow,2",
            Some(Orders),
        ),
        (
            "What is your character's name?,What kind of order is this?,Which Influence?\nMara,Buy,Media",
            Some(Orders),
        ),
        (
            "Card;Character;Outcome\n1;Mara;Done, and well",
            Some(Outcomes),
        ),
        (
            "Rule;Value;Meaning\nactions;1,2,3;One, two, three, four",
            Some(HouseRules),
        ),
        (
            "Rule;Value;Meaning\nactions;1;Influence, Level, Category, Growth",
            Some(HouseRules),
        ),
        ("Category,Level,Description\nMedia,4,A body is kept", None),
        (
            "Category,Level,Name\nMedia,4,Ward nine gossip",
            Some(ActionList),
        ),
        (
            "Gossip\nCategory,Level,Name\nMedia,4,Ward nine is sealed",
            None,
        ),
        ("Name,Category,Level\nRead a chart,Media,1", None),
        ("Name,Influence,Level,Actions\nMara,Media,4,8", None),
        ("Character,Category,Level,Endeavor\nMara,Media,1,Leak", None),
        ("Character,Influence,Actions Spent\nMara,Media,2", None),
        (
            "Timestamp,Character,Category,Level,Why?\n3/1/2027 6:04,Mara,Media,1,Spite",
            None,
        ),
        ("Influence,Level\nMedia,4\nOccult,2", None),
    ] {
        assert_eq!(import(Influence, file).kind, kind, "{file}");
    }
}

#[test]
fn a_column_that_could_change_its_row_is_asked_about() {
    for (system, file, column) in [
        (Influence, "Name,Influence,Traits\nMara,Media,4", "Traits"),
        (Influence, "Name,Media,Where\nMara,4,Chicago", "Where"),
        (
            Influence,
            "Name,Media,Known to players?\nMara,4,no",
            "Known to players?",
        ),
        (Influence, "Name,Media,Sort\nMara,4,ST only", "Sort"),
        (
            Influence,
            "Category,Level,Rumour,Flag\nMedia,1,Fire,DRAFT do not send",
            "Flag",
        ),
        (
            Influence,
            "Character,Order,Category,Actions,Month\nMara,Grow,Media,1,May",
            "Month",
        ),
        (
            Influence,
            "Name,Category,New level\nMara,Media,4\nSilas,Occult,2",
            "New level",
        ),
        (Allies, "Name,Media,Sort\nKyle,4,secret", "Sort"),
        (
            Influence,
            "Character,Order,Category,Actions,Extra\nMara,Grow,Media,1,2",
            "Extra",
        ),
        (
            Influence,
            "Character,Order,Category,Actions,Cancelled\nMara,Grow,Media,1,yes",
            "Cancelled",
        ),
        (
            Influence,
            "Category,Level,Rumour,Where\nMedia,1,Fire,Chicago",
            "Where",
        ),
        (
            Influence,
            "Category,Level,Action,ST only\nMedia,1,Leak,x",
            "ST only",
        ),
    ] {
        let reading = import(system, file);
        assert_eq!(
            reading.findings.columns_that(&ColumnUse::Unclear),
            [column],
            "{file}"
        );
        assert_eq!(reading.contents, None);
    }
    let understood = "Name,Background,Type,Dots\nKyle,Retainer,Media,2";
    assert!(roster(Allies, understood)[0].contains("Retainer (Media) 2"));
}

#[test]
fn no_level_city_or_secrecy_is_assumed() {
    for (file, ambiguity) in [
        (
            "Name,Influences\nMara,\"Media x2, Occult\"",
            Ambiguity::BareHolding,
        ),
        (
            "Category,Level,Action\nMedia,1,Leak\nST ONLY\nMedia,5,Wake",
            Ambiguity::Section,
        ),
        (
            "Drafts\nCategory,Level,Rumour\nMedia,1,Fire",
            Ambiguity::Section,
        ),
        ("Name,Media\nMara,2\n,\nDrafts,\nIdea,3", Ambiguity::Section),
        ("Drafts\nName,Media\nIdea,3", Ambiguity::Section),
        ("Name,City,Media\nMara,Paris,2", Ambiguity::UnknownCity),
        (
            "Name,Media\nMara,2\nVillains (ST only),\nThe Mole,3",
            Ambiguity::Title,
        ),
        (
            "Category,Level,Action\nMedia,1,Leak; Spike",
            Ambiguity::Semicolons,
        ),
        (
            "Category,Level,Rumour\nMedia,1,\"New.\nMedia,4,Secret.\nMedia,1,Back.\"",
            Ambiguity::SwallowedRows,
        ),
    ] {
        assert_eq!(
            import(Influence, file).findings.open,
            Some(ambiguity),
            "{file}"
        );
    }
}

#[test]
fn a_mark_is_never_a_name_or_an_outcome() {
    for mark in [
        "?????", "??? ????", "#N/A", "#WERT!", "Err:502", "...", "TBD", "\"\"\"\"",
    ] {
        let outcomes = format!("Card,Character,Outcome\n\n1,Mara,{mark}");
        assert_refused(Allies, outcomes, "Row 3, Outcome");
        let cast = import(Allies, format!("Name,Media\nKyle,1\n\n{mark},2"));
        let is_taken =
            matches!(cast.contents, Some(Contents::Roster(cast)) if cast.sheets.len() > 1);
        assert!(!is_taken, "{mark}");
    }
    let Some(Contents::Outcomes(written)) =
        import(Allies, "Card,Character,Outcome\n1,Mara,ROUTINE.").contents
    else {
        panic!("not outcomes");
    };
    assert_eq!(written[0].text, None);
}

#[test]
fn a_name_carries_down_only_to_a_plain_continuation() {
    let second = |file: &str| match import(Influence, file).contents {
        Some(Contents::Orders(rows)) => rows[1].get(Heading::Character).map(String::from),
        other => panic!("{other:?}"),
    };
    let mara = Some("Mara".to_owned());
    assert_eq!(
        second("Character,Order,Actions\nMara,Grow,1\n,Guard,1"),
        mara
    );
    assert_eq!(
        second("Character,Order,Actions\nMara,Grow,1\nditto,Guard,1"),
        mara
    );
    assert_eq!(
        second("Character,Order,Actions\nMara,Grow,1\n\n,Guard,1"),
        None
    );
    assert_eq!(
        second("Character,Order,Actions,Date\nMara,Grow,1,1 May\n,Guard,1,2 May"),
        None
    );
    assert_eq!(
        second("Character,Order,Actions,Who\nMara,Grow,1,a@b.org\n,Guard,1,c@b.org"),
        None
    );
    for file in [
        "Name,Player,Category,Level\nMara,Ann,Media,1\n,Bo,Occult,2",
        "Sent,Name,Influences\n3/1/2027 6:04,Mara,Media 1\n3/1/2027 6:09,,Occult 2",
    ] {
        assert_refused(Influence, file, "Row 3, Name: The name is missing");
    }
}

#[test]
fn one_answer_of_a_form_may_hold_several_orders() {
    for headings in [
        "Order 1,Actions 1,Order 2,Actions 2",
        "Order,Actions,Order,Actions",
    ] {
        let file =
            format!("Character,Category,{headings}\nMara,Media,Grow,1,Guard,2\nSilas,Media,Grow,3");
        let Some(Contents::Orders(rows)) = import(Influence, file).contents else {
            panic!("not orders");
        };
        let read = rows.iter().map(|row| {
            [Heading::Character, Heading::Order, Heading::Actions]
                .map(|it| row.text(it))
                .join(" ")
        });
        assert_eq!(
            Vec::from_iter(read),
            ["Mara Grow 1", "Mara Guard 2", "Silas Grow 3"]
        );
    }
}

#[test]
fn the_export_of_changed_levels_comes_back_with_only_those() {
    let file = "Character;Field;Before;Now\nMara;Influence (Media);4;5\nMara;Influence (Occult, Chicago);1;0";
    assert_eq!(
        roster(Influence, file),
        ["Mara: Influence (Media) 5, Influence (Occult, Chicago) 0"]
    );
}

#[test]
fn hidden_rows_are_left_out_of_their_own_tab_alone() {
    let mut book = Workbook::new();
    for (names, hidden) in [(["Name", "Ann", "Bo"], 1), (["Name", "Cy", "Di"], 2)] {
        let tab = book.add_worksheet().write_column(0, 0, names).unwrap();
        tab.write_column(0, 1, ["Resolve", "1", "1"])
            .unwrap()
            .set_row_hidden(hidden)
            .unwrap();
    }
    let file = book.save_to_buffer().unwrap();
    assert_eq!(roster(Allies, &file), ["Bo: Resolve 1", "Cy: Resolve 1"]);
    assert_eq!(
        left_out(&import(Allies, file)),
        ["Hidden, filtered or struck out: Sheet1, Row 2; Sheet2, Row 3"]
    );

    let filtered = ods_row(1, &[("Ann", 1)]).replacen(' ', r#" table:visibility="filter" "#, 1);
    let file = ods(&[
        ods_row(1, &[("Name", 1)]),
        filtered,
        ods_row(1, &[("Bo", 1)]),
    ]
    .concat());
    assert_eq!(roster(Allies, file), ["Bo: "]);
}

#[test]
fn any_text_can_be_notes_but_no_way_to_reach_a_player() {
    let file = "Name,Clan,Reach me,Home address,Media\nMara,Daeva,ann@example.org,1 Elm St,1\n\
                Silas,Mekhet,ring 555 010 0199,2 Elm St,1\nOdile,Ventrue,3 Oak Road,,1";
    let mut choices = Choices::default();
    for heading in ["clan", "reach me", "home address"] {
        choices.headings.insert(heading.into(), "Notes".into());
    }
    let Some(Contents::Roster(cast)) =
        read_with(&context(vocabulary(Allies)), file, &choices).contents
    else {
        panic!("not a roster");
    };
    let notes = Vec::from_iter(cast.sheets.iter().map(|sheet| sheet.notes.as_deref()));
    assert_eq!(
        notes,
        [
            Some("Clan: Daeva"),
            Some("Clan: Mekhet"),
            Some("Clan: Ventrue")
        ]
    );
}

#[test]
fn text_that_is_not_unicode_is_offered_in_each_alphabet() {
    for (alphabet, encoding, name) in [
        ("Central European", encoding_rs::WINDOWS_1250, "Paweł"),
        ("Cyrillic", encoding_rs::WINDOWS_1251, "Мария"),
        ("Japanese", encoding_rs::SHIFT_JIS, "まあ"),
    ] {
        let text = format!("Name;Media\n{name};2");
        let (file, ..) = encoding.encode(&text);
        let offered = import(Allies, &file).findings.alphabets;
        let choices = Choices {
            alphabet: offered
                .iter()
                .position(|it| *it == (alphabet, name.into()))
                .unwrap(),
            ..Choices::default()
        };
        let reading = read_with(&context(vocabulary(Allies)), &file, &choices);
        assert!(
            matches!(reading.contents, Some(Contents::Roster(cast)) if cast.sheets[0].name == name)
        );
    }
    assert_eq!(
        import(Allies, b"Name,Media\nMara,\x95\x95")
            .findings
            .alphabets,
        []
    );
}

#[test]
fn a_timestamp_is_the_same_however_a_spreadsheet_spells_it() {
    let key = |cell| Stamp::of_column(cell).map(|stamp| stamp.key());
    let first = key("3/1/2027 18:04:11");
    assert!(first.is_some());
    for spelt in [
        "2027-03-01 18:04:11",
        "2027-03-01T18:04:11",
        "01.03.2027 18:04",
        "2027/03/01 6:04:11 PM EST",
        "1 Mar 2027 18:04",
        "3/1/27 18:04",
        "46447.75291",
    ] {
        assert_eq!(key(spelt), first, "{spelt}");
    }
    assert_ne!(key("3/1/2027 18:05:11"), first);
    assert_eq!(key("3,2,1,1"), None);
}

/// A row that is on record must be known again by every later release.
#[test]
fn a_row_keeps_its_digest() {
    let file = "Timestamp,Character,Order,Category,Actions\n3/1/2027 6:04:11,Mara,Grow,Media,3";
    let Some(Contents::Orders(rows)) = import(Influence, file).contents else {
        panic!("not orders");
    };
    assert_eq!(
        RowBatch::of(rows).digests(),
        [-2420399849387158382, 5263964359307145179]
    );
}

#[test]
fn a_row_with_a_line_through_it_is_left_out() {
    let line = Format::new().set_font_strikethrough();
    let mut book = Workbook::new();
    let tab = book.add_worksheet();
    tab.write_row(0, 0, ["Name", "Resolve"]).unwrap();
    tab.write_row_with_format(1, 0, ["Ann", "2"], &line)
        .unwrap();
    tab.write_row(2, 0, ["Bo", "1"]).unwrap();
    let xlsx = book.save_to_buffer().unwrap();

    let style = r#"<style:style style:name="s"><style:text-properties style:text-line-through-style="solid"/></style:style>"#;
    let row = |name, resolve| ods_row(1, &[(name, 1), (resolve, 1)]);
    let struck = row("Ann", "2").replace(
        "office:value-type",
        r#"table:style-name="s" office:value-type"#,
    );
    let rows = [row("Name", "Resolve"), struck, row("Bo", "1")].concat();
    let ods = ods_tabs(&format!(
        r#"{style}<table:table table:name="A">{rows}</table:table>"#
    ));

    for file in [xlsx, ods] {
        assert_eq!(roster(Allies, &file), ["Bo: Resolve 1"]);
        assert_eq!(
            left_out(&import(Allies, file)),
            ["Hidden, filtered or struck out: Row 2"]
        );
    }
}

#[test]
fn only_the_contact_leaves_a_note_or_a_players_name() {
    let file = "Name,Player,Notes\nAnn,ann123456789,US2002021234\nBo,Bo (bo@x.org),Owes a boon. 414-555-0199";
    let kept = sheets(Allies, file).into_iter();
    let kept = kept.map(|sheet| [sheet.player, sheet.notes].map(Option::unwrap));
    assert_eq!(
        Vec::from_iter(kept),
        [["ann123456789", "US2002021234"], ["Bo", "Owes a boon."]]
    );
}

#[test]
fn a_telephone_number_is_told_from_a_date_or_a_link() {
    for (note, kept) in [
        ("Owes a boon 404–555–0134", "Owes a boon"),
        ("Burner 555-0134", "Burner"),
        ("Danish mobile 2012 1987", "Danish mobile"),
        ("Just in case 312-555-0102", "Just in case"),
        ("Member (312) 555-0108", "Member"),
        ("Member +44 7700 900109", "Member"),
        ("XP 45 312-555-0110", "XP 45"),
        ("Embraced 1923 312-555-0111", "Embraced 1923"),
        ("Her number 404 555 0134", "Her number"),
        ("Member since May: 404-555-0134", "Member since May:"),
        ("Phone on file 404-555-0134", "Phone on file"),
        ("Sire (1850) 1901-1950", "Sire (1850) 1901-1950"),
        ("Born 03-04-1921 1430 hrs", "Born 03-04-1921 1430 hrs"),
        ("XP 12 15 18 21 24 27", "XP 12 15 18 21 24 27"),
        ("Membership number 200912345", "Membership number 200912345"),
        ("MES no. 2014-06-0123", "MES no. 2014-06-0123"),
        ("Sire 404-555-0134: evenings", "Sire : evenings"),
        ("Sire 0800-1234-5678", "Sire"),
        ("Met 2027-03-05 10:30 404-555-0134", "Met 2027-03-05 10:30"),
        ("Paid 5/3/2027 07700 900123", "Paid 5/3/2027"),
        ("Torpor 1850 - 1920 - 1999", "Torpor 1850 - 1920 - 1999"),
        ("Sire 404-555-0134/404-555-0135", "Sire /"),
        ("Boon dated 2027-03-05 10:30", "Boon dated 2027-03-05 10:30"),
        (
            "https://x.org/sheet/123456789",
            "https://x.org/sheet/123456789",
        ),
    ] {
        let sheets = sheets(Allies, format!("Name,Notes\nAnn,{note}"));
        assert_eq!(sheets[0].notes.as_deref(), Some(kept));
    }
}

#[test]
fn a_title_is_asked_about_if_it_names_another_month_in_any_way() {
    let is_asked = |title: &str| {
        let file = format!("{title}\nCharacter,Order,Category,Actions\nMara,Grow,Media,1");
        import(Influence, file).findings.open == Some(Ambiguity::Section)
    };
    for title in ["February", "Downtime 2027-02", "02/2027", "Last month"] {
        assert!(is_asked(title), "{title}");
    }
    for title in ["March 2027", "Downtime 2027-03", "sep=,"] {
        assert!(!is_asked(title), "{title}");
    }
}

#[test]
fn a_ditto_in_notes_is_kept_as_it_is_written() {
    for file in [
        "Name,Media,Notes\nAnn,1,A spy\nBo,2,ditto",
        "Name,Ann,Bo\nMedia,1,2\nNotes,A spy,ditto",
    ] {
        assert_eq!(sheets(Allies, file)[1].notes.as_deref(), Some("ditto"));
    }
}

#[test]
fn a_final_stop_after_a_category_or_a_rule_makes_no_difference() {
    for file in [
        "Type,Level,Action\nMedia@,1,Plant a story",
        "Rule,Value\nClose@,automatic",
    ] {
        let [plain, stopped] =
            ["", "."].map(|end| import(Influence, file.replace('@', end)).contents);
        assert!(
            matches!(&plain, Some(Contents::ActionList(rows)) if rows.len() == 1)
                || matches!(&plain, Some(Contents::HouseRules(rules)) if rules.len() == 1)
        );
        assert_eq!(stopped, plain);
    }
}

#[test]
fn a_name_that_has_passed_on_is_asked_about_where_only_a_remembered_column_has_it() {
    let mut words = vocabulary(Influence);
    words.former.insert("media".into(), 2);
    let mut choices = as_kind(SheetKind::Roster);
    choices
        .headings
        .insert("press".into(), "Influence (Media)".into());
    let reading = read_with(&context(words), "Name,Press\nAnn,2", &choices);
    assert_eq!(reading.findings.open, Some(Ambiguity::NamePassedOn));
}
