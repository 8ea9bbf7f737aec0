//! What is exported imports unchanged.

use calamine::Reader;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::rules::model::System::{Allies, Influence};
use crate::rules::model::{Field, Standing, Trait, fold};

const AWKWARD: [&str; 14] = [
    "#1",
    "Inglescu, Anyeta",
    "Jessica \"Jezzie\" Santiago",
    "=1+1",
    "'quoted",
    "-",
    "'=1+1",
    "@everyone",
    "-3",
    "007",
    "a;b;c",
    "||spoiler||",
    "Name",
    "李小龍",
];

/// What comes back to the chronicle that has these characters.
fn back(all: &[Sheet], words: &Vocabulary) -> Option<Vec<Sheet>> {
    let context = FileReader {
        characters: all.iter().map(|sheet| fold(&sheet.name)).collect(),
        ..context(words.clone())
    };
    match read_with(&context, roster_csv(all, words), &Choices::default()).contents? {
        Contents::Roster(roster) => Some(roster.sheets),
        _ => None,
    }
}

fn sheet(name: &str, values: &[(Field, Option<u32>)]) -> Sheet {
    Sheet {
        name: name.into(),
        values: values.iter().copied().sorted().collect(),
        ..Sheet::default()
    }
}

#[test]
fn awkward_names_survive_with_every_column() {
    for words in [Allies, Influence].map(vocabulary) {
        let character = |(row, name): (u32, &str)| {
            let values = (row..)
                .zip(words.fields())
                .map(|(n, field)| (field, (n % 7 < 6).then_some(n % 7)));
            let standing = (row % 2 == 0).then_some(Standing::Npc);
            Sheet {
                player: Some(name.into()),
                standing,
                ..sheet(name, &values.collect_vec())
            }
        };
        let all = (0..).zip(AWKWARD).map(character).collect_vec();
        assert_eq!(back(&all, &words), Some(all));
    }
}

#[test]
fn an_action_list_survives() {
    let rows = AWKWARD
        .map(|name| ListRow {
            sphere: SphereId(3),
            level: 2,
            name: name.into(),
            description: (name == "007").then(|| "=A licence".into()),
        })
        .to_vec();
    let context = FileReader {
        actions: AWKWARD.map(fold).into(),
        ..context(vocabulary(Allies))
    };
    assert_eq!(
        read_with(
            &context,
            list_csv(&rows, &vocabulary(Allies)),
            &Choices::default()
        )
        .contents,
        Some(Contents::ActionList(rows))
    );
}

#[test]
fn a_column_that_is_empty_for_everyone_is_left_out() {
    let vane = sheet(
        "Vane",
        &[
            (Field::Trait(Trait::Resolve), Some(2)),
            (Field::Trait(Trait::Humanity), None),
        ],
    );
    let file = String::from_utf8(roster_csv(&[vane], &vocabulary(Allies))).unwrap();
    assert_eq!(file, "\u{feff}\"Name\",\"Resolve\"\r\n\"Vane\",2\r\n");
}

#[test]
fn a_name_that_a_spreadsheet_would_convert_is_kept_as_text() {
    let written = |name: &str| {
        let file = roster_csv(&[sheet(name, &[])], &vocabulary(Allies));
        assert_eq!(sheets(Allies, &file)[0].name, name);
        String::from_utf8(file).unwrap()
    };
    for name in [
        "007", "3/4", "1-2", "1e5", "May 5", "12:30", "50%", "true", "'007", "1.50",
    ] {
        assert!(written(name).contains(&format!("\"'{name}\"")), "{name}");
    }
    for name in ["42", "May", "Agent 47", "#1"] {
        assert!(!written(name).contains('\''), "{name}");
    }
}

#[test]
fn no_cell_runs_as_a_formula() {
    let file = to_csv([["=A1", "+A1", "-A1", "@A1", "\t=A1", "-3", "a;=A1"]
        .map(String::from)
        .to_vec()]);
    let expected = "\u{feff}\"'=A1\",\"'+A1\",\"'-A1\",\"'@A1\",\"'\t=A1\",-3,\"a;=A1\"\r\n";
    assert_eq!(String::from_utf8(file).unwrap(), expected);
}

#[test]
fn the_template_imports_once_it_is_filled_in() {
    for words in [Allies, Influence].map(vocabulary) {
        let mut blank = calamine::Xlsx::new(std::io::Cursor::new(template(&words))).unwrap();
        let headings = blank.worksheet_range("Roster").unwrap().headers().unwrap();
        let mut filled = rust_xlsxwriter::Workbook::new();
        let tab = filled.add_worksheet().write_row(0, 0, &headings).unwrap();
        tab.write(1, 0, "Vane")
            .unwrap()
            .write_row(1, 3, vec![1; words.fields().len()])
            .unwrap();

        let ones = words
            .fields()
            .into_iter()
            .map(|field| (field, Some(1)))
            .collect_vec();
        assert_eq!(
            sheets(words.system, filled.save_to_buffer().unwrap()),
            [sheet("Vane", &ones)]
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_names_survive_in_a_small_roster(
        names in prop::collection::vec("[a,;|\"'=#/&é<-][a-c,;|\"'=#/& -]{0,12}", 1..4),
        columns in 0..3usize,
    ) {
        let words = vocabulary(Allies);
        let values = words.fields().into_iter().take(columns).map(|field| (field, Some(2))).collect_vec();
        let names = names.iter().map(|name| Name::new(name)).unique_by(|name| name.folded().to_owned());
        let all = names.map(|name| sheet(name.as_str(), &values)).collect_vec();
        prop_assert_eq!(back(&all, &words), Some(all));
    }
}
