//! Runs the built program's sandbox and reads what it showed.

use std::ffi::OsStr;
use std::fmt;
use std::io::{Seek, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

use serde::Deserialize;
use tempfile::TempDir;

const RECORD: &str = "CATSPAW_RECORD";

/// One line of `catspaw play --json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Deserialize)]
pub struct Shown {
    pub line: usize,
    pub to: String,
    pub via: String,
    pub public: bool,
    pub title: String,
    /// With each command in backticks, whether or not it can be tapped.
    #[serde(deserialize_with = "plain_commands")]
    pub text: String,
    pub buttons: Vec<String>,
    pub files: Vec<PathBuf>,
    pub ids: Vec<String>,
    pub values: Vec<String>,
}

fn plain_commands<'de, D: serde::Deserializer<'de>>(text: D) -> Result<String, D::Error> {
    Ok(catspaw::stand_in::with_plain_commands(
        &String::deserialize(text)?,
    ))
}

pub struct Run {
    pub status: Option<i32>,
    pub shown: Vec<Shown>,
    pub stderr: String,
    /// Holds the attachments for as long as the run is kept.
    _files: TempDir,
}

/// Plays a script with seeded dice. `arguments` may add `--db`.
pub fn play(script: &Path, arguments: &[&OsStr]) -> Run {
    run(sandbox().arg(script).args(arguments))
}

/// The same, with the kind of each refusal logged beside the warnings, and with its requests
/// recorded if `CATSPAW_RECORD` asks for that.
#[allow(unused, reason = "only the scenario runner does")]
pub fn play_scenario(script: &Path) -> Run {
    let filter = "off,catspaw=warn,catspaw::refusal=debug";
    let record = std::env::var_os(RECORD).map(|path| (RECORD, path));
    run(sandbox().arg(script).env("RUST_LOG", filter).envs(record))
}

/// Plays lines as if they were typed at the prompt, with attachments found in `folder`.
pub fn type_in(lines: &str, folder: &Path) -> Run {
    let mut input = tempfile::tempfile().unwrap();
    input.write_all(lines.as_bytes()).unwrap();
    input.rewind().unwrap();
    run(sandbox().current_dir(folder).stdin(input))
}

fn sandbox() -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_catspaw"));
    command
        .args(["play", "--json", "--seed", "1"])
        .env_remove(RECORD);
    command
}

fn run(command: &mut Command) -> Run {
    let files = TempDir::new().unwrap();
    command.arg("--files").arg(files.path());
    let output = command.output().unwrap();
    let parse = |line| {
        serde_json::from_str(line).unwrap_or_else(|error| panic!("{error} in the output {line}"))
    };
    Run {
        status: output.status.code(),
        shown: str::from_utf8(&output.stdout)
            .unwrap()
            .lines()
            .map(parse)
            .collect(),
        stderr: String::from_utf8_lossy(&output.stderr).into_owned(),
        _files: files,
    }
}

impl fmt::Display for Shown {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {}: {}",
            self.to,
            self.via,
            self.text.replace('\n', " ⏎ ")
        )?;
        self.buttons
            .iter()
            .try_for_each(|label| write!(f, " [{label}]"))?;
        self.files
            .iter()
            .filter_map(|file| file.file_name())
            .try_for_each(|name| write!(f, " <{}>", name.display()))
    }
}
