//! The stored format, held against a snapshot, so that no change to it passes unseen.
//!
//! A line that leaves the snapshot is something that an old database may still hold. It needs a
//! migration, or a serde alias, before the snapshot is blessed.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use flate2::Crc;

/// The folders that have serialisable types.
const FOLDERS: [&str; 5] = ["rules", "roster", "intent", "words", "store"];

/// What a database keeps from release to release, besides the records and all that these hold.
const KEPT: [&str; 12] = [
    "CarryOver",
    "CardButton",
    "Account",
    "Change",
    "Notice",
    "Headline",
    "Kind",
    "Post",
    "CardPress",
    "Mail",
    "Format1Entry",
    "Row",
];

/// Variants of kept types have these names. The types of those names are stored only for buttons.
const CACHED: [&str; 3] = ["Answer", "Desk", "Own"];

fn path(relative: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(relative)
}

fn files(folder: &Path) -> Vec<PathBuf> {
    let mut found = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_file() {
            found.push(path);
        } else if !path.ends_with("tests") {
            found.extend(files(&path));
        }
    }
    found
}

/// Each field and variant of each type that is read back, as `Type: member`.
fn members(source: &str) -> Vec<String> {
    let mut members = Vec::new();
    for item in source.split("#[derive(").skip(1) {
        let (derives, rest) = item.split_once(")]").unwrap();
        if !derives.contains("Deserialize") {
            continue;
        }
        let mut lines = rest.lines().map(str::trim).filter(|line| {
            let is_other_attribute = line.starts_with("#[") && !line.starts_with("#[serde");
            !(line.is_empty() || line.starts_with("//") || is_other_attribute)
        });
        let mut attributes = String::new();
        let heading = loop {
            match lines.next().unwrap() {
                line if line.contains("struct ") || line.contains("enum ") => break line,
                attribute => attributes.push_str(attribute),
            }
        };
        let heading = heading.trim_start_matches("pub ");
        let name = heading.trim_end_matches(" {");
        members.push(format!("{name} {attributes}").trim().to_owned());

        // The type, then the variant whose fields these are.
        let mut within = Vec::from_iter(heading.ends_with('{').then_some(name));
        while !within.is_empty() {
            let line = lines.next().unwrap().trim_start_matches("pub ");
            if line.starts_with('}') {
                within.pop();
            } else if let Some(variant) = line.strip_suffix(" {") {
                within.push(variant);
            } else {
                members.push(format!(
                    "{}: {}",
                    within.join(": "),
                    line.trim_end_matches(',')
                ));
            }
        }
    }
    members
}

fn checksum(file: &Path) -> String {
    let mut sum = Crc::new();
    sum.update(&fs::read(file).unwrap());
    format!(
        "file {} {:08x}",
        file.file_name().unwrap().display(),
        sum.sum()
    )
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter: char| !letter.is_alphanumeric())
}

fn today() -> BTreeSet<String> {
    let mut lines = BTreeSet::new();
    for part in ["dictionary", "dictionary-actions", "dictionary-names"] {
        lines.insert(checksum(&path(&format!("src/store/{part}.txt"))));
    }
    for migration in files(&path("migrations")) {
        lines.insert(checksum(&migration));
    }
    let mut types = BTreeMap::<String, Vec<String>>::new();
    for folder in FOLDERS {
        for file in files(&path("src").join(folder)) {
            for member in members(&fs::read_to_string(file).unwrap()) {
                let name = words(&member).find(|word| word.starts_with(char::is_uppercase));
                match name {
                    Some(name) if !member.contains(" $") => {
                        types.entry(name.into()).or_default().push(member)
                    }
                    // What a macro defines is not followed, and so is always listed.
                    _ => _ = lines.insert(member),
                }
            }
        }
    }
    let game = fs::read_to_string(path("src/rules/model/game.rs")).unwrap();
    let tables = game
        .split("\ntables! {")
        .nth(1)
        .unwrap()
        .split("\n}")
        .next()
        .unwrap();
    let mut reached: Vec<String> = words(tables).chain(KEPT).map(String::from).collect();
    while let Some(name) = reached.pop() {
        if CACHED.contains(&name.as_str()) {
            continue;
        }
        for member in types.remove(&name).unwrap_or_default() {
            reached.extend(words(&member).map(String::from));
            lines.insert(member);
        }
    }
    lines
}

#[test]
fn the_stored_format_is_the_one_in_the_snapshot() {
    let snapshot = path("tests/frozen/format.txt");
    let today = today();
    if std::env::var_os("CATSPAW_BLESS").is_some() {
        let text: String = today.iter().map(|line| line.clone() + "\n").collect();
        fs::write(&snapshot, text).unwrap();
    }
    let recorded = fs::read_to_string(snapshot).unwrap();
    let recorded: BTreeSet<String> = recorded.lines().map(String::from).collect();

    let gone: Vec<_> = recorded.difference(&today).collect();
    assert!(gone.is_empty(), "Old databases may hold these: {gone:#?}");
    let new: Vec<_> = today.difference(&recorded).collect();
    assert!(
        new.is_empty(),
        "Record these with CATSPAW_BLESS=1: {new:#?}"
    );
}

#[test]
fn a_variants_fields_are_listed_under_it() {
    let source = "#[derive(Deserialize)]\npub enum Aim {\n    /// Why.\n    Act {\n        boost: u32,\n    },\n    Grow,\n}\n";
    assert_eq!(
        members(source),
        ["enum Aim", "enum Aim: Act: boost: u32", "enum Aim: Grow"]
    );
}
