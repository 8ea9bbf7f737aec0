//! The games that are measured. The sandbox plays them into a database, as it has no rate limit and can load the dice.

use std::path::{Path, PathBuf};
use std::process::Command;

use itertools::Itertools;
use jiff::Timestamp;
use sqlx::SqlitePool;
use sqlx::sqlite::{SqliteConnectOptions, SqlitePoolOptions};
use tempfile::TempDir;

use crate::harness::{PROGRAM, Seen};

/// A period with no end is refreshed without a preview, whatever today's date.
pub const REFRESH: [&str; 2] = [
    "st> /chronicle rule name:refresh value:manual",
    "st> /st refresh",
];
/// Each Type has one character who Watches the action that the Type's other holders take.
pub const WATCHERS: usize = 12;
pub const ORDERS_EACH: usize = 10;
const DETAILS: &str =
    "Ask around after the warehouse fire on Decatur Street, and keep my name out of it";

const OUTCOME: &str =
    "The clerk takes the envelope and does not ask why. By Friday you have a name and an address.";

pub struct Game {
    folder: TempDir,
    pub servers: Vec<String>,
}

impl Game {
    /// Under `target`, since the system's temporary folder may be in memory, where a commit costs nothing.
    pub fn blank() -> Self {
        Self {
            folder: TempDir::new_in(env!("CARGO_TARGET_TMPDIR")).unwrap(),
            servers: Vec::new(),
        }
    }

    fn folder(&self) -> &Path {
        self.folder.path()
    }

    pub fn database(&self) -> PathBuf {
        self.folder().join("game.db")
    }

    /// In MiB, a file that the played lines exported.
    pub fn saved_size(&self, name: &str) -> f64 {
        let file = std::fs::metadata(self.folder().join(name)).unwrap();
        file.len() as f64 / f64::from(1 << 20)
    }

    pub fn connect(&self) -> SqlitePool {
        let options = SqliteConnectOptions::new().filename(self.database());
        SqlitePoolOptions::new()
            .max_connections(1)
            .connect_lazy_with(options)
    }

    pub fn copy(&self) -> Self {
        let copy = Self::blank();
        std::fs::copy(self.database(), copy.database()).unwrap();
        copy
    }

    /// Makes its one Allies chronicle this many entries long.
    pub async fn lengthen(&self, entries: u32) {
        let database = self.connect();
        let copy = sqlx::query(include_str!("history.sql")).bind(entries);
        copy.execute(&database).await.unwrap();
        let count = sqlx::query_scalar::<_, u32>("SELECT count(*) FROM entries");
        assert_eq!(count.fetch_one(&database).await.unwrap(), entries);
        database.close().await;
    }

    /// Plays these lines at today's date, so that a live bot finds their effects still running.
    pub fn played(self, lines: impl IntoIterator<Item = String>) -> Self {
        self.played_since(Timestamp::now(), lines)
    }

    pub fn played_since(self, start: Timestamp, lines: impl IntoIterator<Item = String>) -> Self {
        let script = self.folder().join("game.play");
        let lines = lines.into_iter().join("\n");
        std::fs::write(&script, format!("@at {start:.0}\n{lines}")).unwrap();
        // Nothing here is timed, so a temporary folder that is in memory only saves waiting.
        let scratch = TempDir::new().unwrap();
        let database = scratch.path().join("game.db");
        if self.database().exists() {
            std::fs::copy(self.database(), &database).unwrap();
        }
        let mut sandbox = Command::new(PROGRAM);
        sandbox
            .args(["play", "--json", "--seed", "1", "--db"])
            .arg(&database)
            .arg("--files")
            .arg(self.folder())
            .arg(script);
        let played = sandbox.output().unwrap();
        assert!(
            played.status.success(),
            "{}",
            String::from_utf8_lossy(&played.stderr)
        );
        for message in
            serde_json::Deserializer::from_slice(&played.stdout).into_iter::<serde_json::Value>()
        {
            let message = message.unwrap();
            let title = message["title"].as_str().unwrap_or_default().to_owned();
            assert!(
                Seen {
                    title,
                    ..Seen::default()
                }
                .is_done(),
                "{message}"
            );
        }
        std::fs::copy(database, self.database()).unwrap();
        self
    }

    /// Writes the roster, and returns the lines that found a chronicle with it and give each character a player.
    fn founding(
        &self,
        system: &str,
        cities: &[String],
        roster: &[Vec<String>],
        cast: &[usize],
    ) -> Vec<String> {
        let file = self.folder().join(format!("roster-{}.csv", cast[0]));
        let mut csv = csv::Writer::from_path(&file).unwrap();
        roster.iter().for_each(|row| csv.write_record(row).unwrap());
        csv.flush().unwrap();
        itertools::chain!(
            [format!("st> /chronicle setup system:{system} role:@Storyteller log:#storytellers city:Town0")],
            cities.iter().skip(1).map(|city| format!("st> /chronicle city name:{city} continent:Europe")),
            [format!("st> /chronicle import file:\"{}\"", file.display()), "st> press Confirm".into()],
            cast.iter().map(|&who| format!("st> /st assign character:\"{}\" player:@p{who}", name(who))),
        )
        .collect()
    }

    /// Each character holds three Types, and is played by `p0`, `p1` and so on.
    pub fn found_allies(&self, cast: &[usize]) -> Vec<String> {
        let types = spheres(ALLIES);
        let headings = ["Name", "Manipulation", "Persuasion", "Resolve"]
            .map(String::from)
            .into_iter();
        let headings = headings
            .chain(types.iter().map(|it| format!("Allies ({it})")))
            .collect();
        let row = |&who: &usize| {
            let dots = (0..types.len())
                .map(|it| [4, 1, 1].get((it + types.len() - who % types.len()) % types.len()));
            let values = [5, 5, 3]
                .into_iter()
                .chain(dots.map(|dots| dots.copied().unwrap_or(0)));
            std::iter::once(name(who))
                .chain(values.map(|value| value.to_string()))
                .collect()
        };
        self.founding(
            "allies",
            &[],
            &std::iter::once(headings)
                .chain(cast.iter().map(row))
                .collect_vec(),
            cast,
        )
    }

    /// Everyone has a Watch running and an outcome waiting, in a fresh period.
    pub fn allies(characters: usize) -> Self {
        let (game, cast) = (Self::blank(), (0..characters).collect_vec());
        let lines = itertools::chain!(
            game.found_allies(&cast),
            cast.iter()
                .flat_map(|&who| succeeding(watch(who, who < WATCHERS))),
            cast.iter().flat_map(|&who| succeeding(action(who))),
            REFRESH.map(String::from),
        );
        game.played(lines)
    }

    /// A month in which everyone attempts one endeavor in one city, and Watches all the rest do so.
    pub fn crowded_month(&self, characters: usize) -> Vec<String> {
        let cast = (0..characters).collect_vec();
        let mut roster = vec![vec!["Name".to_owned(), "Influence (Health)".to_owned()]];
        roster.extend(cast.iter().map(|&who| vec![name(who), "4".to_owned()]));
        let mut lines = self.founding("influence", &[], &roster, &cast);
        let endeavor = format!(
            "category:Health endeavor:\"{}\"",
            listed(INFLUENCE, "Health", 0)
        );
        for who in cast {
            lines.push(format!(
                "p{who}> /influence act {endeavor} details:\"{DETAILS}\""
            ));
            lines.push(format!("p{who}> /influence watch {endeavor} actions:1"));
        }
        lines
    }

    /// A month of orders, ready to close. Each character holds two categories in one of the cities.
    pub fn influence_month(&self, characters: usize, cities: usize) -> Vec<String> {
        let (categories, cast) = (spheres(INFLUENCE), (0..characters).collect_vec());
        let towns = (0..cities).map(|city| format!("Town{city}")).collect_vec();
        let held = |who: usize| {
            [0, 7].map(|step| {
                (
                    &towns[who * cities / characters],
                    categories[(who + step) % 15],
                )
            })
        };
        let places = || towns.iter().cartesian_product(categories.iter().copied());
        let headings = places().map(|(town, category)| format!("Influence ({category}, {town})"));
        let rows = cast.iter().map(|&who| {
            let levels =
                places().map(|place| if held(who).contains(&place) { "4" } else { "" }.to_owned());
            std::iter::once(name(who)).chain(levels).collect()
        });
        let roster =
            std::iter::once(std::iter::once("Name".into()).chain(headings).collect()).chain(rows);
        let orders = cast.iter().flat_map(|&who| {
            let [first, second] = held(who).map(|(town, category)| {
                let endeavor = move |nth: usize| listed(INFLUENCE, category, (who / 15 + nth) % 4);
                move |verb: &str, nth: Option<usize>, rest: &str| {
                    let endeavor = nth.map_or_else(String::new, |nth| format!("endeavor:\"{}\" in:{town}", endeavor(nth)));
                    format!("p{who}> /influence {verb} category:\"{category}\" city:{town} {endeavor} {rest}")
                }
            });
            let act = |extra: &str| format!("details:\"{DETAILS}\" {extra}");
            let orders: [String; ORDERS_EACH] = [
                first("act", Some(0), &act("boost:1")),
                first("watch", Some(1), "actions:1"),
                first("guard", None, "actions:1"),
                first("conceal", None, "actions:1"),
                first("grow", None, "actions:2"),
                second("act", Some(0), &act("conceal:1")),
                second("act", Some(1), &act("")),
                second("block", Some(2), "actions:1"),
                second("guard", None, "actions:1"),
                second("grow", None, "actions:1"),
            ];
            orders
        });
        self.founding("influence", &towns, &roster.collect_vec(), &cast)
            .into_iter()
            .chain(orders)
            .collect()
    }
}

const ALLIES: &str = include_str!("../../data/allies.csv");
const INFLUENCE: &str = include_str!("../../data/influence.csv");

fn spheres(list: &'static str) -> Vec<&'static str> {
    list.lines()
        .skip(1)
        .filter_map(|row| row.split(',').next())
        .dedup()
        .collect()
}

/// A sphere's actions are listed cheapest first.
fn listed(list: &'static str, sphere: &str, nth: usize) -> &'static str {
    let mut rows = list
        .lines()
        .filter_map(|row| row.strip_prefix(sphere)?.strip_prefix(',')?.split_once(','));
    rows.nth(nth).unwrap().1.trim_matches('"')
}

pub fn name(who: usize) -> String {
    let given = [
        "Mara", "Silas", "Ines", "Kyle", "Watts", "Kenneth", "Odile", "Tomas", "Bea", "Lucian",
    ];
    format!("{} Vane {who}", given[who % given.len()])
}

pub fn main_type(who: usize) -> &'static str {
    spheres(ALLIES)[who % WATCHERS]
}

pub fn action(who: usize) -> String {
    action_in(who, who)
}

/// An action in the main Type of some character.
pub fn action_in(who: usize, holder: usize) -> String {
    let (sphere, action) = (main_type(holder), listed(ALLIES, main_type(holder), 0));
    format!("p{who}> /allies use type:\"{sphere}\" action:\"{action}\" details:\"{DETAILS}\"")
}

/// A Watch on the action that is taken in this character's Type, or else on one that is not.
pub fn watch(who: usize, trips: bool) -> String {
    let (sphere, action) = (
        main_type(who),
        listed(ALLIES, main_type(who), usize::from(!trips)),
    );
    format!("p{who}> /watch type:\"{sphere}\" action:\"{action}\"")
}

pub fn succeeding(line: String) -> [String; 2] {
    ["@dice 8 9".into(), line]
}

/// Answers the first few actions of each sphere, for all who took them.
fn outcomes(list: &'static str, actions: usize) -> Vec<String> {
    let answer = |(sphere, nth)| {
        let action = listed(list, sphere, nth);
        format!("st> /story answer sphere:\"{sphere}\" action:\"{action}\" text:\"{OUTCOME}\"")
    };
    spheres(list)
        .into_iter()
        .cartesian_product(0..actions)
        .map(answer)
        .collect()
}

pub fn allies_outcomes() -> Vec<String> {
    outcomes(ALLIES, 1)
}

pub fn influence_outcomes() -> Vec<String> {
    outcomes(INFLUENCE, 4)
}
