mod binary;
mod export_back;
mod files;
mod grapevine;
mod kinds;
mod layouts;
mod limits;
mod round_trip;
mod spreadsheets;

use std::time::Duration;

use itertools::Itertools;

use super::reading::Reading;
use super::*;
use crate::rules::model::{CityId, ListRow, Name, Sheet, SphereId, System};

fn vocabulary(system: System) -> Vocabulary {
    let spheres = ["Media", "Occult", "Law & Enforcement", "Political"];
    Vocabulary {
        system,
        skills: Vec::new(),
        former: Default::default(),
        is_of_before: false,
        rulebook: Default::default(),
        spheres: (1..).map(SphereId).zip(spheres.map(Name::new)).collect(),
        cities: (1..)
            .map(CityId)
            .zip(["Atlanta", "Chicago"].map(Name::new))
            .collect(),
    }
}

fn context(vocabulary: Vocabulary) -> FileReader {
    FileReader {
        glossary: cast::Glossary::new(&vocabulary),
        vocabulary,
        characters: Default::default(),
        actions: Default::default(),
        notes: Default::default(),
        month: jiff::civil::date(2027, 3, 1),
        choices: Choices::default(),
        deadline: ample(),
    }
}

/// A deadline that the slowest machine keeps.
fn ample() -> TimeLimit {
    TimeLimit::after(Duration::from_secs(3600))
}

fn read_with(context: &FileReader, file: impl AsRef<[u8]>, choices: &Choices) -> Reading {
    match Upload::open("file", file.as_ref(), context) {
        Ok(source) => FileReader {
            choices: choices.clone(),
            ..context.clone()
        }
        .read(source),
        Err(problem) => {
            let mut findings = Findings::default();
            findings.error(problem);
            Reading {
                kind: None,
                contents: None,
                findings,
            }
        }
    }
}

fn import(system: System, file: impl AsRef<[u8]>) -> Reading {
    read_with(&context(vocabulary(system)), file, &Choices::default())
}

fn sheets(system: System, file: impl AsRef<[u8]>) -> Vec<Sheet> {
    match import(system, file).contents {
        Some(Contents::Roster(roster)) => roster.sheets,
        other => panic!("not a roster: {other:?}"),
    }
}

fn warnings(system: System, file: impl AsRef<[u8]>) -> Vec<String> {
    shown(&import(system, file).findings.warnings.first)
}

/// Each character as `Kyle: Resolve 2, Humanity blank`.
fn roster(system: System, file: impl AsRef<[u8]>) -> Vec<String> {
    let words = vocabulary(system);
    let line = |sheet: &Sheet| {
        let mut values = sheet.values.iter().map(|(field, value)| {
            format!(
                "{} {}",
                words.heading(*field),
                value.map_or("blank".into(), |value| value.to_string())
            )
        });
        format!("{}: {}", sheet.name, values.join(", "))
    };
    sheets(system, file).iter().map(line).collect()
}

fn errors(system: System, file: impl AsRef<[u8]>) -> Vec<String> {
    let findings = import(system, file).findings;
    let refused = findings.refused.into_iter().map(|(_, problem)| problem);
    shown(&Vec::from_iter(
        findings.errors.first.into_iter().chain(refused),
    ))
}

fn left_out(reading: &Reading) -> Vec<String> {
    let all = reading.findings.left_out.iter();
    all.map(|(reason, what)| format!("{reason}: {}", what.first.join("; ")))
        .collect()
}

fn ignored(reading: &Reading) -> Vec<&str> {
    reading.findings.columns_that(&ColumnUse::Unread)
}

fn as_kind(kind: SheetKind) -> Choices {
    Choices {
        kind: Some(kind),
        ..Choices::default()
    }
}

fn shown(problems: &[Problem]) -> Vec<String> {
    problems.iter().map(Problem::to_string).collect()
}

#[track_caller]
fn assert_refused(system: System, file: impl AsRef<[u8]>, cause: &str) {
    let errors = errors(system, file);
    assert!(
        matches!(&errors[..], [only] if only.contains(cause)),
        "expected {cause:?}, got {errors:?}"
    );
}
