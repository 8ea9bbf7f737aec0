//! Grapevine's binary form. `.ci/run` checks the order of its fields against files that Grapevine
//! wrote; these check what is made of them, and of damage.

use rand::rngs::StdRng;
use rand::{RngExt, SeedableRng};

use super::*;
use crate::roster::grapevine::races::{self, FIRST_RACE, RACES, Run};
use crate::rules::model::Standing;
use crate::rules::model::System::Influence;

/// What every string holds that Catspaw should pass over.
const PRIVATE: &str = "555-0100";

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    lists: usize,
}

impl Writer {
    fn short(&mut self, number: i16) {
        self.bytes.extend(number.to_le_bytes());
    }

    fn string(&mut self, text: &str) {
        let (bytes, ..) = encoding_rs::WINDOWS_1252.encode(text);
        self.short(bytes.len() as i16);
        self.bytes.extend(bytes.iter());
    }

    /// A character's first list is their Influences.
    fn list(&mut self) {
        self.string(if self.lists == 0 {
            "Influences"
        } else {
            "Other"
        });
        self.lists += 1;
        self.fill(&[Run::Shorts(3), Run::Longs(1)]);
        self.short(1);
        for text in ["Media", "4", PRIVATE] {
            self.string(text);
        }
    }

    fn fill(&mut self, runs: &[Run]) {
        for run in runs {
            match *run {
                Run::Strings(count) => (0..count).for_each(|_| self.string(PRIVATE)),
                Run::Shorts(count) => self.bytes.extend(vec![0; 2 * count]),
                Run::Longs(count) => self.bytes.extend(vec![0; 4 * count]),
                Run::Dates(count) => self.bytes.extend(vec![0; 8 * count]),
                Run::Lists(count) => (0..count).for_each(|_| self.list()),
                Run::Each(record) => {
                    self.short(1);
                    self.fill(record);
                }
                Run::Newer(fields) => self.fill(fields),
            }
        }
    }
}

/// One character of each of the first `races`, and one of every other record.
fn game(mark: &str, races: usize) -> Vec<u8> {
    use Run::{Dates, Each, Shorts, Strings};
    let mut file = Writer::default();
    file.string(mark);
    file.bytes.extend(3f64.to_le_bytes());
    if mark == "GVBG" {
        file.fill(races::GAME);
        file.fill(races::CALENDAR);
        file.fill(&[Each(races::AWARD), Each(races::TEMPLATE)]);
        file.fill(races::ACTION_SETTINGS);
    } else {
        file.fill(&[Shorts(4)]);
    }
    file.fill(&[Each(races::PLAYER)]);
    file.short(races as i16);
    for (number, race) in (FIRST_RACE..).zip(&RACES[..races]) {
        file.short(number as i16);
        file.string(&format!("Anaïs the {}", race.tag));
        file.fill(race.own);
        file.string("Sam");
        file.string(if race.tag == "wraith" {
            "Dead"
        } else {
            "Active"
        });
        file.fill(&[Strings(1), Dates(1), Strings(1)]);
        file.short(-i16::from(race.tag == "mortal"));
        file.fill(&[Dates(1)]);
        file.fill(races::EXPERIENCE);
        file.lists = 0;
        file.fill(race.rest);
    }
    file.fill(&[
        Each(races::QUERY),
        Each(races::ITEM),
        Each(races::ROTE),
        Each(races::LOCATION),
    ]);
    file.short(2);
    for (night, growth) in [(46_400f64, 12), (46_370f64, 5)] {
        file.bytes.extend(night.to_le_bytes());
        file.string("Anaïs the vampire");
        file.fill(&[Shorts(1), Dates(1)]);
        file.short(1);
        file.string("Media");
        file.fill(&[Shorts(3)]);
        file.short(growth);
        file.fill(&[Each(races::EFFECT), Strings(2)]);
    }
    file.fill(&[Each(races::PLOT), Shorts(1)]);
    file.bytes
}

#[test]
fn every_race_is_read_from_an_exchange_file_and_from_a_whole_game() {
    for file in ["GVBE", "GVBG"].map(|mark| game(mark, RACES.len())) {
        let lines = roster(Influence, &file);
        assert_eq!(lines.len(), 12);
        assert!(
            lines
                .iter()
                .all(|line| line.contains("Influence (Media) 4"))
        );
        assert!(
            lines[0].starts_with("Anaïs the vampire") && lines[0].contains("Growth (Media) 12")
        );
        let standings = sheets(Influence, &file)
            .into_iter()
            .filter_map(|sheet| sheet.standing);
        let others = standings.filter(|standing| *standing != Standing::Played);
        assert_eq!(others.collect_vec(), [Standing::Npc, Standing::Retired]);

        let kept = format!(
            "{:?}",
            Upload::open("", &file, &context(vocabulary(Influence)))
        );
        assert!(kept.contains("Sam") && !kept.contains(PRIVATE));
    }
}

#[test]
fn a_file_that_is_cut_anywhere_is_refused() {
    let file = game("GVBG", 1);
    for length in "..GVBG".len()..file.len() {
        assert_refused(Influence, &file[..length], "ends too soon");
    }
}

#[test]
fn a_file_that_is_damaged_anywhere_is_refused_or_keeps_its_cast() {
    let whole = game("GVBG", 3);
    let mut random = StdRng::seed_from_u64(1);
    let mut refused = 0;
    for _ in 0..3000 {
        let mut file = whole.clone();
        let at = random.random_range(6..file.len() - 8);
        match random.random_range(0..4) {
            0 => file[at] = random.random(),
            1 => file[at..at + 2].copy_from_slice(&i16::MAX.to_le_bytes()),
            2 => file.insert(at, random.random()),
            _ => drop(file.drain(at..at + random.random_range(1..8))),
        }
        match import(Influence, &file).contents {
            Some(Contents::Roster(roster)) => assert_eq!(roster.sheets.len(), 3),
            Some(list) => panic!("{list:?}"),
            None => refused += 1,
        }
    }
    assert!(refused > 1500, "{refused}");
}

#[test]
fn another_of_grapevines_files_says_what_it_is() {
    assert_refused(
        Influence,
        b"\x04\0GVBM",
        "neither a game nor an exchange file",
    );
    let old = [b"\x04\0GVBE".as_slice(), &2.3f64.to_le_bytes()].concat();
    assert_refused(Influence, old, "Open it in Grapevine 3");
}
