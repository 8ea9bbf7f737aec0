//! Two games played side by side, which must look the same to Pia after every step.

use std::fs;
use std::ops::RangeInclusive;
use std::path::Path;

use itertools::Itertools;
use rand::rngs::StdRng;
use rand::seq::IndexedRandom;
use rand::{RngExt, SeedableRng};

use super::table::{Table, refusal, reply};
use super::tree::{self, Node};
use crate::support::Shown;

/// `SECRECY_CASES=50` plays more pairs of each system, and `SECRECY_SEED=7` starts from that one.
pub fn seeds() -> impl Iterator<Item = u64> {
    let number = |name, default| {
        std::env::var(name).map_or(default, |value| value.parse().expect("a number"))
    };
    (number("SECRECY_SEED", 0)..).take(number("SECRECY_CASES", 2) as usize)
}

pub struct Luck(pub StdRng);

impl Luck {
    pub fn pick<'a>(&mut self, among: &[&'a str]) -> &'a str {
        among.choose(&mut self.0).unwrap()
    }

    pub fn number(&mut self, range: RangeInclusive<u32>) -> u32 {
        self.0.random_range(range)
    }

    pub fn coin(&mut self) -> bool {
        self.0.random()
    }
}

#[derive(Default)]
struct Tally {
    tried: usize,
    refused: usize,
}

impl Tally {
    fn count(&mut self, shown: &[Shown]) {
        self.tried += 1;
        self.refused += usize::from(refusal(shown).is_some());
    }

    fn mostly_went_through(&self, what: &str) {
        let Self { tried, refused } = *self;
        assert!(
            tried >= 20 && refused * 3 <= tried,
            "{refused} of {tried} {what} were refused"
        );
    }
}

pub struct Twins {
    pub luck: Luck,
    pub commands: Vec<Node>,
    name: String,
    games: [Table; 2],
    moves: Tally,
    secrets: Tally,
    /// All that Pia was shown, in messages and in files.
    seen: String,
}

impl Twins {
    pub fn new(system: &str, seed: u64) -> Self {
        let games = [Table::new(), Table::new()];
        let luck = Luck(StdRng::seed_from_u64(seed));

        let name = format!("{system}-{seed}");
        let (moves, secrets, seen) = Default::default();
        let mut twins = Self {
            luck,
            commands: Vec::new(),
            name,
            games,
            moves,
            secrets,
            seen,
        };
        twins.both(&format!(
            "st> /chronicle setup system:{system} role:@Storyteller log:#storytellers"
        ));
        twins.commands = tree::leaves(&twins.games[0].commands());
        twins
    }

    /// Lines that are the same in both games, and are not refused.
    pub fn both(&mut self, lines: &str) {
        let shown = self.games.each_mut().map(|game| arrange(game, lines));
        self.compare(&shown);
    }

    /// An event that Pia may be told of, with its hidden side drawn afresh for each game. It is not refused.
    pub fn apart(&mut self, draw: impl Fn(&mut Luck) -> String) {
        let shown = self
            .games
            .each_mut()
            .map(|game| arrange(game, &draw(&mut self.luck)));
        self.compare(&shown);
    }

    /// Nothing to three things that Pia has no right to know of, drawn afresh for each game.
    pub fn behind_her_back(&mut self, draw: impl Fn(&mut Luck) -> String) {
        let shown = self.games.each_mut().map(|game| {
            let mut all = Vec::new();
            for _ in 0..self.luck.number(0..=3) {
                let mut last: Vec<Shown> = Vec::new();
                for line in draw(&mut self.luck).lines().map(str::trim) {
                    // A button that was not just offered would be found on an older message, which may be about Pia.
                    let offered = |label: &str| {
                        last.iter()
                            .any(|message| message.buttons.iter().any(|button| button == label))
                    };
                    if refusal(&last).is_some()
                        || line
                            .strip_prefix("st> press ")
                            .is_some_and(|label| !offered(label))
                    {
                        break;
                    }
                    last = game.say(line);
                    all.extend(last.clone());
                }
                self.secrets.count(&last);
            }
            all
        });
        self.compare(&shown);
    }

    /// One of Pia's moves.
    pub fn play(&mut self, act: &str) -> Vec<Shown> {
        let shown = self.look(act);
        self.moves.count(&shown);
        shown
    }

    /// Anything else that Pia does. Returns what the first game showed to anyone.
    pub fn look(&mut self, act: &str) -> Vec<Shown> {
        let shown = self
            .games
            .each_mut()
            .map(|game| game.say(&format!("pia> {act}")));
        self.compare(&shown);
        let [first, _] = shown;
        first
    }

    /// A storyteller prints Pia's slip, which she is handed with any words that are held for her.
    pub fn print_slip(&mut self) {
        let slips = self.games.each_mut().map(|game| {
            let shown = game.must("st> /chronicle export what:reports character:Pia");
            fs::read_to_string(&reply(&shown).files[0]).unwrap()
        });
        assert!(slips[0].contains("<h1>Pia</h1>"));
        assert_eq!(slips[0], slips[1], "Pia's slip differs in {}", self.name);
    }

    /// An upgrade, as far as buttons can tell.
    pub fn outdate_buttons(&self) {
        self.games.iter().for_each(Table::outdate_buttons);
    }

    fn compare(&mut self, shown: &[Vec<Shown>; 2]) {
        let [first, second] = shown.each_ref().map(|shown| as_seen_by("pia", shown));
        if first != second {
            let paths = ["a", "b"]
                .map(|twin| format!("{}/{}-{twin}.play", env!("CARGO_TARGET_TMPDIR"), self.name));
            for (path, game) in paths.iter().zip(&self.games) {
                fs::write(path, game.script.join("\n")).unwrap();
            }
            let line = self.games[0].script.last().unwrap();
            panic!(
                "Pia can tell the games apart, at {line}\n\n{first}\n\n{second}\n\nThe scripts are {paths:?}"
            );
        }
        self.seen += &first;
    }

    /// Fails if the pair proved nothing. `landmarks` are words that Pia must have been shown on the way.
    pub fn finish(mut self, landmarks: &[&str]) {
        self.moves.mostly_went_through("of Pia's moves");
        self.secrets.mostly_went_through("hidden moves");
        for landmark in landmarks {
            assert!(
                self.seen.contains(landmark),
                "in {}, Pia was never shown {landmark:?}",
                self.name
            );
        }
        for what in ["roster", "audit"] {
            let export = format!("st> /chronicle export what:{what}");
            let [first, second] = self
                .games
                .each_mut()
                .map(|game| as_seen_by("st", &game.must(&export)));
            assert!(
                first != second,
                "in {}, the storytellers see the same {what} in both games",
                self.name
            );
        }
    }
}

/// A sheet may already hold the number that it is set to.
fn arrange(game: &mut Table, lines: &str) -> Vec<Shown> {
    let play = |line: &str| {
        let shown = game.say(line.trim());
        if let Some(refused) =
            refusal(&shown).filter(|message| !message.text.contains("would change nothing"))
        {
            panic!("{line}\n{refused}");
        }
        shown
    };
    lines.lines().flat_map(play).collect()
}

/// Everything but the line's number and the folder that files were saved in.
fn as_seen_by(member: &str, shown: &[Shown]) -> String {
    let file = |path: &Path| {
        format!(
            "{:?} {}",
            path.file_name(),
            fs::read_to_string(path).unwrap()
        )
    };
    let whole = |message: &Shown| {
        let files = message.files.iter().map(|path| file(path)).join("\n");
        format!(
            "{:?}\n{files}",
            Shown {
                line: 0,
                files: Vec::new(),
                ..message.clone()
            }
        )
    };
    shown
        .iter()
        .filter(|message| message.to == member)
        .map(whole)
        .collect()
}
