//! Slips that are too many for one file.

use std::fs;

use itertools::Itertools;
use tempfile::TempDir;

use crate::support::type_in;

#[test]
#[ignore = "prints ten megabytes"]
fn no_slip_is_dropped_for_size() {
    let folder = TempDir::new().unwrap();
    let rows = (0..600)
        .map(|who| format!("Kindred {who},On paper,1"))
        .join("\n");
    let roster = format!("Name,Standing,Influence (Health)\n{rows}");
    fs::write(folder.path().join("cast.csv"), roster).unwrap();
    let words = "word ".repeat(330);
    let rumours = (0..9)
        .map(|nth| format!("st> /story rumour sphere:Health level:1 text:\"{nth} {words}\""))
        .join("\n");
    let script = format!(
        "st> /chronicle setup system:influence role:@Storyteller log:#storytellers
st> /chronicle import file:cast.csv
st> press Confirm
{rumours}
@at 2027-04-02T12:00:00Z
st> /st close
st> press Confirm
st> /chronicle export what:reports
st> press The other
"
    );
    let run = type_in(&script, folder.path());
    let files = run.shown.iter().flat_map(|shown| &shown.files);
    let pages = files.filter(|file| file.extension().is_some_and(|kind| kind == "html"));
    let html: String = pages
        .map(|file| fs::read_to_string(file).unwrap())
        .collect();
    assert_eq!(html.matches("Your report for March").count(), 600);
    assert_eq!(html.matches("A rumour: Health").count(), 600 * 9);
}
