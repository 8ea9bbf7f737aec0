mod files;
mod grapevine;
mod round_trip;
mod spreadsheets;

use itertools::Itertools;

use super::*;
use crate::rules::model::{CityId, Name, SphereId, System};

fn vocabulary(system: System) -> Vocabulary {
    let spheres = ["Media", "Occult", "Law & Enforcement", "Political"];
    Vocabulary {
        system,
        spheres: (1..).map(SphereId).zip(spheres.map(Name::new)).collect(),
        cities: (1..)
            .map(CityId)
            .zip(["Atlanta", "Chicago"].map(Name::new))
            .collect(),
    }
}

fn import(system: System, file: impl AsRef<[u8]>) -> Import {
    read("file", file.as_ref(), &vocabulary(system)).unwrap()
}

fn sheets(system: System, file: impl AsRef<[u8]>) -> Vec<Sheet> {
    match import(system, file).contents {
        Contents::Roster(sheets) => sheets,
        list => panic!("not a roster: {list:?}"),
    }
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
    shown(&read("file", file.as_ref(), &vocabulary(system)).unwrap_err())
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
