//! A running sandbox that is given one line at a time, so that a test can choose a line by what the last one showed.

use std::fs;
use std::io::{BufRead, BufReader, Lines, PipeReader, Write};
use std::process::{Child, Command, Stdio};

use serde_json::Value;
use sqlx::ConnectOptions;
use sqlx::sqlite::SqliteConnectOptions;
use tempfile::TempDir;

use super::tree::{self, Node};
use crate::support::Shown;

/// Fixed choices are suggested without asking the bot, so this marks the end of a line's output and changes nothing.
const MARK: &str = "mark> suggest /chronicle setup system:allies";

/// The greeting and the players' panel, which are the same in every game.
const PUBLIC_DOORS: [&str; 2] = ["Catspaw", "Downtime"];

pub struct Table {
    sandbox: Child,
    output: Lines<BufReader<PipeReader>>,
    folder: TempDir,
    /// Every line so far, which `catspaw play --seed 1` would play the same way.
    pub script: Vec<String>,
}

impl Table {
    pub fn new() -> Self {
        let folder = TempDir::new().unwrap();
        let (reader, writer) = std::io::pipe().unwrap();
        let mut command = Command::new(env!("CARGO_BIN_EXE_catspaw"));
        command
            .args([
                "play", "--json", "--seed", "1", "--db", "game.db", "--files",
            ])
            .arg(folder.path())
            .current_dir(folder.path());
        command
            .env("CATSPAW_RECORD", folder.path().join("requests"))
            .env_remove("RUST_LOG");
        let sandbox = command
            .stdin(Stdio::piped())
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        let mut table = Self {
            sandbox,
            output: BufReader::new(reader).lines(),
            folder,
            script: Vec::new(),
        };
        table.say("# The bot has registered its commands once a line has been played.");
        table
    }

    /// Plays a line, and returns all that it showed to anyone. No line may get a public reply, or fail.
    pub fn say(&mut self, line: &str) -> Vec<Shown> {
        self.script.push(line.into());
        self.sandbox
            .stdin
            .as_mut()
            .unwrap()
            .write_all(format!("{line}\n{MARK}\n").as_bytes())
            .unwrap();
        let mut all = Vec::new();
        loop {
            let text = self
                .output
                .next()
                .expect("the sandbox is still running")
                .unwrap();
            let shown: Shown =
                serde_json::from_str(&text).unwrap_or_else(|_| panic!("{line}\n{text}"));
            if shown.to == "mark" {
                return all;
            }
            let is_a_door = shown.via == "channel" && PUBLIC_DOORS.contains(&&*shown.title);
            assert!(
                !shown.public || is_a_door,
                "{line}\nwas answered in public: {shown}"
            );
            assert_ne!(shown.title, "Something went wrong", "{line}");
            all.push(shown);
        }
    }

    /// Plays lines, none of which may be refused, and returns what the last one showed.
    pub fn must(&mut self, lines: &str) -> Vec<Shown> {
        let mut shown = Vec::new();
        for line in lines.lines().map(str::trim) {
            shown = self.say(line);
            assert!(refusal(&shown).is_none(), "{line}\n{}", shown[0]);
        }
        shown
    }

    /// Leaves a file where an attachment's path will find it.
    pub fn keep(&self, name: &str, text: &str) {
        fs::write(self.folder.path().join(name), text).unwrap();
    }

    /// Makes every button so far another release's.
    pub fn outdate_buttons(&self) {
        let runtime = tokio::runtime::Runtime::new().unwrap();
        runtime.block_on(async {
            let options = SqliteConnectOptions::new().filename(self.folder.path().join("game.db"));
            let mut database = options.connect().await.unwrap();
            let outdate = sqlx::query("UPDATE panels SET version = 2");
            outdate.execute(&mut database).await.unwrap();
        });
    }

    /// The global commands, and those of the server for which the bot last registered any.
    pub fn commands(&self) -> Vec<Node> {
        let requests = fs::read_to_string(self.folder.path().join("requests")).unwrap();
        let mut registrations = requests
            .lines()
            .filter(|line| line.contains("/commands\""))
            .map(|line| serde_json::from_str::<Value>(line).unwrap())
            .filter(|request| request["method"] == "PUT");
        let both = [registrations.next(), registrations.next_back()];
        both.into_iter()
            .flat_map(|request| tree::read(request.unwrap()["body"].take()))
            .collect()
    }
}

impl Drop for Table {
    fn drop(&mut self) {
        // Waiting closes its input, which is what ends the sandbox.
        self.sandbox.wait().unwrap();
    }
}

pub fn reply(shown: &[Shown]) -> &Shown {
    shown
        .iter()
        .find(|message| message.via == "reply")
        .expect("a reply")
}

pub fn refusal(shown: &[Shown]) -> Option<&Shown> {
    shown
        .iter()
        .find(|message| message.via == "reply" && message.title == "Not done")
}

/// A form has ids, and no buttons to bear them.
pub fn is_form(shown: &Shown) -> bool {
    shown.buttons.is_empty() && !shown.ids.is_empty()
}
