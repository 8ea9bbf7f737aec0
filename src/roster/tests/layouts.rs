//! The layouts that storytellers keep.

use std::path::Path;

use rust_xlsxwriter::{Format, Workbook};

use super::*;
use crate::rules::model::Standing;
use crate::rules::model::System::{Allies, Influence};

fn chronicle(system: System) -> FileReader {
    let spheres: &[&str] = match system {
        Allies => &["Church", "Computers", "Health", "Media", "Occult", "Street"],
        Influence => &["Finance", "Health", "High Society", "Police"],
    };
    let names = spheres.iter().map(|name| Name::new(name));
    context(Vocabulary {
        spheres: (1..).map(SphereId).zip(names).collect(),
        ..vocabulary(system)
    })
}

fn sample(name: &str) -> Vec<u8> {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios/imports");
    std::fs::read(folder.join(name)).unwrap()
}

fn reading(system: System, file: impl AsRef<[u8]>) -> Reading {
    read_with(&chronicle(system), file, &Choices::default())
}

/// The cast as `Mara: Health 4; Silas (NPC): Finance 3`, without blanks and zeros.
#[track_caller]
fn cast_of(system: System, reading: Reading) -> String {
    let Some(Contents::Roster(roster)) = reading.contents else {
        panic!("not a roster: {reading:?}");
    };
    let vocabulary = chronicle(system).vocabulary;
    let line = |sheet: &Sheet| {
        let mut held = sheet.values.iter().filter_map(|(field, value)| {
            let heading = vocabulary.heading(*field);
            let place = heading
                .strip_prefix("Influence (")
                .and_then(|rest| rest.strip_suffix(')'));
            Some(format!(
                "{} {}",
                place.unwrap_or(&heading),
                value.filter(|value| *value > 0)?
            ))
        });
        match sheet.standing {
            None | Some(Standing::Played) => format!("{}: {}", sheet.name, held.join(", ")),
            Some(standing) => format!("{} ({standing}): {}", sheet.name, held.join(", ")),
        }
    };
    roster.sheets.iter().map(line).join("; ")
}

#[track_caller]
fn cast(system: System, file: impl AsRef<[u8]>) -> String {
    cast_of(system, reading(system, file))
}

fn actions(file: impl AsRef<[u8]>) -> Vec<ListRow> {
    match reading(Influence, file).contents {
        Some(Contents::ActionList(actions)) => actions,
        other => panic!("not a list: {other:?}"),
    }
}

const TWO: &str = "Mara: Health 4, Police 2; Silas: Finance 3";

#[test]
fn each_sample_file_gives_its_cast() {
    let mara = "Mara: Health 4, Police 2";
    for (file, expected) in [
        ("row-per-holding.csv", TWO),
        ("one-cell.csv", TWO),
        ("sideways.csv", TWO),
        ("form-answers.csv", &format!("{mara}; Silas: Police 1")),
        ("two-heading-rows.xlsx", &format!("{mara}; Silas: Police 1")),
        (
            "section-rows.csv",
            &format!("{mara}; Silas: Police 1; The Prince (NPC): Health 5, Police 5"),
        ),
        ("totals.csv", &format!("{mara}; Silas: Health 1, Police 1")),
        ("error-cell.xlsx", "Mara: Health 4"),
        ("formulas-filled-down.xlsx", mara),
        ("windows-dots.csv", &format!("{mara}; Silas: Health 1")),
        ("times-four.csv", &format!("{mara}; Silas: Police 3")),
        (
            "dead-and-npc.csv",
            "Mara: Health 4; Silas (Retired): Health 5; The Prince (NPC): Health 5",
        ),
        ("dead.gex", "Mara: Health 9; Silas (Retired): Health 10"),
        ("two-tabs.xlsx", "Mara: Health 4; Prince (NPC): Health 5"),
        ("other-heading.csv", "Mara: Health 4"),
        ("aura.gex", "Mara: Health 4"),
        ("growth.gv3", "Mara: Health 4, Growth (Health) 12"),
    ] {
        assert_eq!(cast(Influence, sample(file)), expected, "{file}");
    }
    assert_eq!(
        cast(Allies, sample("allies-merged-heading.xlsx")),
        "Kyle: Domain (Church) 2, Domain (Health) 1, Allies (Media) 4, Allies (Street) 1"
    );
}

#[test]
fn one_cast_reads_alike_in_every_layout() {
    for file in [
        "Character,Influence,Level\nMara,Health,4\n,Police,2\nSilas,Finance,3\n",
        "Name;Type;Dots\nMara;;\n;Health;●●●●\n;Police;●●\nSilas;;\n;Finance;●●●\n",
        "Category,Character,Level\nHealth,Mara,4\nPolice,Mara,2\nFinance,Silas,3\n",
        "Character,Level\nHealth,\nMara,4\nPolice,\nMara,2\nFinance,\nSilas,3\n",
        "Name,Influence 1,Level 1,Influence 2,Level 2\nMara,Health,4,Police,2\nSilas,Finance,3,,\n",
        "Name,Influence 1,Influence 2\nMara,Health x4,Police x2\nSilas,Finance x3,\n",
        "Name\tInfluences\nMara\tHealth x4, Police x2\nSilas\tFinance (3)\n",
        "Name,Influences\nMara,Health 4\n,Police 2\nSilas,Finance 3\n",
        "Timestamp,Your name,What is your character's name?,What Influences do you have?\n\
         1/5/2027,Ann,Mara,Health 4 Police 2\n1/6/2027,Bo,Silas,3 Finance\n",
        "PC,Health Level,Police Lvl,Finance (dots),Total\nMara,4,2,,6\nSilas,,,3,3\n,4,2,3,9\n",
        "Name,Health,,Police,,Finance\n,Level,Growth,Level,Growth,Level\nMara,4,,2\nSilas,,,,,3\n",
        ",Health,Police,Finance\nMara,4,2,\nSilas,,,3\n",
        "Category,Mara,Silas\nHealth,4,\nPolice,2,\nFinance,,3\nTotal,6,3\n",
        ",Mara,Silas\nHealth,4,\nPolice,2,\nFinance,,3\n",
        "Name,Health,Police\nMara,4,2\n\nName,Finance\nSilas,3\n",
        "Name,Health,Police,Finance\nClan Ventrue,,,\nMara,4,2,\nVentrue Total,4,2,\n\
         --- The docks ---,,,\nSilas,,,3\n0,0,0,0\n",
    ] {
        assert_eq!(cast(Influence, file), TWO, "{file}");
    }
}

#[test]
fn a_category_or_a_city_may_be_written_once() {
    assert_eq!(
        cast(
            Influence,
            "Category,Character,Level\nHealth,Mara,4\n,Silas,1\n"
        ),
        "Mara: Health 4; Silas: Health 1"
    );
    for file in [
        "Name,City,Category,Level\nMara,Atlanta,Health,4\nMara,Chicago,Health,1\n",
        ",Atlanta,Chicago\nName,Health,Health\nMara,4,1\n",
        "Name,Influences\nMara,\"Health x4, Health x1 (Chicago)\"\n",
    ] {
        assert_eq!(
            cast(Influence, file),
            "Mara: Health 4, Health, Chicago 1",
            "{file}"
        );
    }
}

#[test]
fn allies_of_every_source_are_told_apart() {
    for file in [
        "Name,Type,Source,Dots\nKyle,Media,Standard,4\nKyle,Church,Domain,2\n",
        "Name,Type,Allies,Domain\nKyle,Media,4,\nKyle,Church,,2\n",
        "Name,Allies,Domain\nKyle,Media 4,Church 2\n",
        "Name,Allies\nKyle,\"Media 4, Domain (Church) 2\"\n",
    ] {
        assert_eq!(
            cast(Allies, file),
            "Kyle: Domain (Church) 2, Allies (Media) 4",
            "{file}"
        );
    }
}

#[test]
fn a_merged_heading_reaches_only_as_far_as_it_is_merged() {
    let mut book = Workbook::new();
    let tab = book.add_worksheet();
    tab.merge_range(0, 1, 0, 2, "Domain", &Format::new())
        .unwrap();
    tab.write_row(1, 0, ["Name", "Church", "Health", "Media"])
        .unwrap();
    tab.write_row(2, 0, ["Kyle", "1", "2", "3"]).unwrap();
    assert_eq!(
        cast(Allies, book.save_to_buffer().unwrap()),
        "Kyle: Domain (Church) 1, Domain (Health) 2, Allies (Media) 3"
    );
}

#[test]
fn occult_is_a_type_or_a_skill_by_the_company_it_keeps() {
    let twelve = reading(Allies, sample("allies-twelve-types.csv"));
    assert!(twelve.findings.notes[1].contains("Occult is read as a Type"));
    assert_eq!(
        cast_of(Allies, twelve),
        "Kyle: Allies (Computers) 2, Allies (Media) 4, Allies (Occult) 3"
    );
    for file in [
        "Name,Occult,Persuasion,Media,Occult\nKyle,1,,,3\n",
        ",Skills,Allies\nName,Occult,Occult\nKyle,1,3\n",
    ] {
        assert_eq!(
            cast(Allies, file),
            "Kyle: Occult 1, Allies (Occult) 3",
            "{file}"
        );
    }
    assert_eq!(
        cast(Allies, "Name,Persuasion,Occult,Media\nKyle,,1,2\n"),
        "Kyle: Occult 1, Allies (Media) 2"
    );
}

#[test]
fn tabs_are_joined_unless_one_contradicts_another() {
    let mut book = Workbook::new();
    for [tab, heading, level] in [
        ["Now", "Health", "4"],
        ["More", "Police", "2"],
        ["Old", "Health", "1"],
    ] {
        let tab = book.add_worksheet().set_name(tab).unwrap();
        tab.write_row_matrix(0, 0, [["Name", heading], ["Mara", level]])
            .unwrap();
    }
    let file = book.save_to_buffer().unwrap();
    let joined = reading(Influence, &file);
    assert!(
        shown(&joined.findings.warnings.first)[0].starts_with("Old: This tab gives Mara other")
    );
    assert_eq!(joined.findings.tabs, ["Now", "More", "Old"]);
    assert_eq!(cast_of(Influence, joined), "Mara: Health 4, Police 2");

    let choices = Choices {
        tab: Some("Old".into()),
        ..Choices::default()
    };
    let picked = read_with(&chronicle(Influence), file, &choices);
    assert_eq!(cast_of(Influence, picked), "Mara: Health 1");
}

#[test]
fn characters_are_never_taken_for_actions() {
    let file = "Sphere,Level,Name\nHealth,4,Mara Vane\nFinance,3,Silas de Vries\n";
    let unsure = reading(Influence, file);
    assert_eq!((unsure.kind, unsure.contents), (None, None));

    let mut known = chronicle(Influence);
    known.characters.insert("mara".into());
    let file = "Category,Level,Action\nHealth,4,Mara\n";
    assert_eq!(read_with(&known, file, &Choices::default()).kind, None);
    assert_eq!(
        actions("Category,Level,Name\nHealth,1,Read a chart\n").len(),
        1
    );
}

#[test]
fn a_roster_with_no_levels_is_stopped_until_its_columns_are_explained() {
    let file = "Who,Stuff\nMara,Health x4\n";
    let with = |choices: &Choices| read_with(&chronicle(Influence), file, choices);
    assert_eq!(with(&Choices::default()).kind, None);
    let mut choices = as_kind(SheetKind::Roster);
    assert_eq!(ignored(&with(&choices)), ["Who", "Stuff"]);

    choices.headings.insert("who".into(), "Character".into());
    let stopped = with(&choices);
    assert_eq!(stopped.findings.open, Some(Ambiguity::NoLevels));
    assert_eq!(ignored(&stopped), ["Stuff"]);

    choices.headings.insert("stuff".into(), "Influences".into());
    assert_eq!(cast_of(Influence, with(&choices)), "Mara: Health 4");
}

#[test]
fn what_the_chronicle_lacks_is_offered() {
    for file in [
        &sample("unknown-category.csv")[..],
        b"Name,Generation,Influences\nMara,9,\"Military x3, Espionage\"\n",
        b"Name,Category,Level\nMara,Military,3\nMara,Espionage,1\n",
        b"Name,Military Level,Influences [Espionage]\nMara,3,1\n",
    ] {
        let missing = reading(Influence, file).findings.missing;
        assert_eq!(missing.spheres, ["Military", "Espionage"].map(Name::new));
    }
    let missing = reading(Influence, "Name,Health (New York)\nMara,1\n")
        .findings
        .missing;
    assert_eq!(missing.cities, [Name::new("New York")]);
}

#[test]
fn a_list_may_give_its_category_once_and_its_entries_at_length() {
    let levels = |file: &[u8]| {
        let list = actions(file);
        list.iter()
            .map(|action| (action.sphere.0, action.level))
            .collect_vec()
    };
    assert_eq!(
        levels(&sample("list-category-once.csv")),
        [(2, 1), (2, 1), (2, 2), (4, 1)]
    );
    assert_eq!(
        levels(b"Level,Action\nHealth,\n1,Read\n,Ask\nPolice,\n2,Hear\n"),
        [(2, 1), (2, 1), (4, 2)]
    );
    let long = &actions(sample("list-long-entry.csv"))[1];
    assert_eq!(long.name, "Have a coroner rule a suspicious death natural");
    assert!(
        long.description
            .as_ref()
            .unwrap()
            .ends_with("samples afterwards")
    );
}

#[test]
fn a_form_keeps_no_way_to_reach_a_player() {
    let file = b"Character,Email Address,Phone,Health\nMara,ann@example.org,555-0100,4\n";
    let kept = format!(
        "{:?}",
        Upload::open("", file, &context(vocabulary(Influence)))
    );
    assert!(kept.contains("Mara") && !kept.contains("example") && !kept.contains("555"));
}

#[test]
fn windows_names_and_dots_come_out_right() {
    let file = b"Name,Health\nAna\xefs,\x95\x95\x95\nShea O\x92Neil,\x96\n";
    assert_eq!(cast(Influence, file), "Anaïs: Health 3; Shea O’Neil: ");
}
