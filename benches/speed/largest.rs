//! The largest things that a storyteller can ask for: how long each takes, how much memory, and
//! what a quiet server notices.

use futures_util::future::join_all;

use crate::games::{self, Game};
use crate::live::Live;
use crate::neighbours::{QUIET, Quiet, founding, note_peak};
use crate::report;
use crate::stand_in::FIRST_SERVER;

/// Sixty players who each act ten times a month, with an outcome for each action.
const YEAR: u32 = 60 * 10 * 12 * 2;
const CROWDED_SERVERS: [&str; 3] = [FIRST_SERVER, "second", "third"];

const JOBS: [(&str, &str); 6] = [
    ("The casebook", "st> /chronicle export what:casebook"),
    ("The audit's export", "st> /chronicle export what:audit"),
    ("The digest", "st> /story digest"),
    ("Printed reports", "st> /chronicle export what:reports"),
    ("/st orders", "st> /st orders"),
    ("A page of audit", "st> /st audit"),
];

pub async fn measure() {
    allies("Allies: a year of 60 characters", 60, YEAR).await;
    allies("Allies: a year of 600 characters", 600, 10 * YEAR).await;
    influence().await;
}

/// Each job's time, and the peak of memory after it.
async fn one_by_one(bot: &Live, jobs: &[(&str, &str)]) {
    for (what, line) in jobs {
        let (_, took) = bot.send(line).await;
        report::note(
            what,
            &format!("{} ms, peak {}", took.as_millis(), bot.peak()),
        );
    }
}

/// Every job twice, in each server, all at once.
async fn all_at_once(bot: &Live, servers: &[&str]) {
    let mut commands = Vec::new();
    for (_, line) in JOBS.iter().chain(&JOBS) {
        commands.extend(
            servers
                .iter()
                .map(|server| bot.venue.prepare_in(server, line)),
        );
    }
    let load = async {
        for reply in join_all(commands.iter().map(|command| bot.venue.send(command))).await {
            assert!(reply.is_done(), "{reply:?}");
        }
    };
    Quiet::of(bot)
        .endure("All twice at once, to a neighbour", load)
        .await;
    note_peak(bot);
    report::note("  at rest", &bot.rested().await);
}

async fn allies(heading: &str, characters: usize, entries: u32) {
    report::heading(heading);
    let game = Game::allies(characters);
    game.lengthen(entries).await;
    let mut game = game.played(founding(QUIET, "allies"));
    game.servers = vec![QUIET.into()];
    let bot = Live::catspaw(game).await;
    one_by_one(&bot, &JOBS).await;
    all_at_once(&bot, &[FIRST_SERVER]).await;
}

async fn influence() {
    report::heading("Influence: three servers of 600 characters in one city, after two closes");
    let mut game = Game::blank();
    let month = game.influence_month(600, 1);
    let orders = month.iter().filter(|line| !line.starts_with("st>"));
    let close = ["st> /st close", "st> press Confirm"].map(String::from);
    let mut lines = founding(QUIET, "allies").to_vec();
    for server in CROWDED_SERVERS {
        lines.push(format!("@server {server}"));
        lines.extend(
            month
                .iter()
                .chain(&close)
                .chain(orders.clone())
                .chain(&close)
                .cloned(),
        );
        game.servers.push(server.into());
    }
    game.servers.push(QUIET.into());
    let bot = Live::catspaw(game.played(lines)).await;

    let sheet = bot.venue.folder.path().join("orders.csv");
    let row = format!("{},Grow,Bureaucracy,1", games::name(0));
    std::fs::write(&sheet, format!("Character,Order,Category,Actions\n{row}")).unwrap();
    let import = format!("st> /chronicle import file:\"{}\"", sheet.display());
    one_by_one(&bot, &[("A sheet of one order", &import)]).await;
    one_by_one(&bot, &JOBS).await;
    all_at_once(&bot, &CROWDED_SERVERS).await;
}
