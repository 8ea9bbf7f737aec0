//! The rows of an action list.

use std::collections::HashMap;

use itertools::Itertools;

use super::budget::{MAX_FILLED_ROWS, at_most};
use super::findings::{Ambiguity, Findings};
use super::heading::Heading;
use super::problem::{Problem, excerpt};
use super::record::SheetRow;
use super::{FileReader, Unknown, cell};
use crate::rules::model::{
    ListRow, MAX_ACTION_LEVEL, MAX_DESCRIPTION, MAX_NAME, Name, SphereId, fold,
};

/// A first clause that is shorter than this would not tell one action from another.
const MIN_SHORTENED: usize = 12;

/// Where each name was first seen in each sphere.
type Places = HashMap<(SphereId, String), String>;

pub fn read(
    records: &[SheetRow],
    reader: &FileReader,
    findings: &mut Findings,
) -> Result<Vec<ListRow>, Problem> {
    let mut list = Vec::new();
    let mut places = Places::new();
    for record in records {
        let read = actions(record, &mut places, reader, findings);
        list.extend(findings.accept(record, read).into_iter().flatten());
        at_most(places.len(), MAX_FILLED_ROWS, "entries")?;
    }
    Ok(list)
}

fn actions(
    record: &SheetRow,
    places: &mut Places,
    reader: &FileReader,
    findings: &mut Findings,
) -> Result<Vec<ListRow>, Problem> {
    let level = record.read(Heading::Level, |text| {
        cell::number(text, 1..=MAX_ACTION_LEVEL)
    })?;
    let typed = record.read(Heading::Category, |text| Ok(excerpt(text)))?;
    let Some(sphere) = reader.vocabulary.sphere(&typed) else {
        findings.lacks(&Unknown::Sphere(typed.clone()), &reader.vocabulary);
        let word = reader.vocabulary.sphere_word();
        findings.warn(record.problem(format!(
            "This chronicle has no {word} \"{typed}\". The row was left out."
        )));
        return Ok(Vec::new());
    };
    let column = match (record.get(Heading::Action), record.get(Heading::Name)) {
        (Some(_), Some(_)) => {
            return Err(record.problem("It has both an Action and a Name. Leave one column out."));
        }
        (Some(_), None) => Heading::Action,
        (None, Some(_)) => Heading::Name,
        (None, None) => Heading::Description,
    };
    let description = match column {
        Heading::Description => None,
        _ => record.prose(Heading::Description, MAX_DESCRIPTION)?,
    };
    let whole = record
        .prose(column, 4 * MAX_DESCRIPTION)?
        .unwrap_or_default();
    let mut list = Vec::new();
    for entry in entries(&whole, record, reader, findings) {
        let mut description = description.as_deref().map(|text| Name::new(text).into());
        let mut name = String::from(Name::new(entry));
        let length = name.chars().count();
        if length > MAX_DESCRIPTION || cell::is_placeholder(entry) && !reader.knows(entry) {
            let why = format!("\"{}\" cannot be an action.", excerpt(entry));
            return Err(record.problem_in(column, why));
        }
        if length > MAX_NAME {
            findings.note(format!("An entry of over {MAX_NAME} characters is kept as the description, under a shortened name."));
            let short = shorten(&name, |short| !places.contains_key(&(sphere, fold(short))));
            let long = std::mem::replace(&mut name, short);
            description =
                Some(description.map_or(long.clone(), |given: String| format!("{long} {given}")));
        }
        if let Some(first) = places.insert((sphere, fold(&name)), record.place.place()) {
            return Err(record.problem(format!("\"{name}\" is also in {first}.")));
        }
        list.push(ListRow {
            sphere,
            level,
            name,
            description,
        });
    }
    Ok(list)
}

/// The actions of one cell. A chart in a book gives a whole level in one.
fn entries<'a>(
    whole: &'a str,
    record: &SheetRow,
    reader: &FileReader,
    findings: &mut Findings,
) -> Vec<&'a str> {
    let mut entries = vec![whole];
    for (ambiguity, marks) in [
        (Ambiguity::Lines, ['\n', '•']),
        (Ambiguity::Semicolons, [';'; 2]),
    ] {
        let parts = entries.iter().flat_map(|entry| entry.split(marks));
        let parts = parts
            .map(|part| part.trim().trim_start_matches(['-', '*', ' ']))
            .filter(|part| !part.is_empty())
            .collect_vec();
        if parts.len() > entries.len() && !reader.knows(whole) {
            let about = record.problem(format!("\"{}\"", excerpt(&parts.join(" / "))));
            if findings.takes(ambiguity, about) {
                entries = parts;
            }
        }
    }
    entries
}

/// The first clause of a long entry; or, if that is too short or is taken, all the words that fit.
fn shorten(entry: &str, is_free: impl Fn(&str) -> bool) -> String {
    let fitting: String = entry.chars().take(MAX_NAME - 1).collect();
    let breaks = [", ", "; ", ": ", ". ", " (", " - ", " – ", " — "];
    let clause_end = breaks
        .iter()
        .flat_map(|mark| fitting.match_indices(mark))
        .map(|(at, _)| at)
        .filter(|at| *at >= MIN_SHORTENED)
        .min();
    if let Some(end) = clause_end
        && is_free(&fitting[..end])
    {
        return fitting[..end].to_owned();
    }
    let whole_words = fitting
        .rsplit_once(' ')
        .map_or(&*fitting, |(start, _)| start);
    format!("{whole_words}…")
}
