//! Ten players in each of fifty servers act in the same instant, on a bot that has only just started.

use std::time::Instant;

use futures_util::future::join_all;
use itertools::Itertools;

use crate::games::{self, Game, WATCHERS};
use crate::harness::Seen;
use crate::live::Live;
use crate::report;

const SERVERS: usize = 50;
const PLAYERS: usize = 10;

/// A watcher and then the players, all of one Type.
fn cast(server: usize) -> Vec<usize> {
    (0..=PLAYERS)
        .map(|seat| (server * (PLAYERS + 1) + seat) * WATCHERS)
        .collect()
}

pub async fn measure() {
    report::heading("A burst of 500 rulings over 50 servers, each tripping a Watch");
    let mut game = Game::blank();
    game.servers = (0..SERVERS).map(|server| format!("city{server}")).collect();
    let lines = game.servers.iter().enumerate().flat_map(|(server, name)| {
        let watch = games::succeeding(games::watch(cast(server)[0], true));
        itertools::chain!(
            [format!("@server {name}")],
            game.found_allies(&cast(server)),
            watch
        )
    });
    let (lines, servers) = (lines.collect_vec(), game.servers.clone());
    let bot = Live::catspaw(game.played(lines)).await;
    bot.settle().await;

    let commands = (1..=PLAYERS).cartesian_product(servers.iter().enumerate());
    let commands = commands.map(|(seat, (server, name))| {
        bot.venue
            .prepare_in(name, &games::action(cast(server)[seat]))
    });
    let commands = commands.collect_vec();
    let began = Instant::now();
    let answers = join_all(
        commands
            .iter()
            .map(|command| bot.venue.discord.send(command)),
    )
    .await;
    let took = began.elapsed();

    let ruled = answers
        .into_iter()
        .flatten()
        .map(Seen::from)
        .filter(Seen::is_done)
        .count();
    let figures = format!(
        "{ruled} in {:.2} s, {} deferred",
        took.as_secs_f64(),
        bot.deferred()
    );
    report::note("Answered", &figures);
    if ruled == commands.len() {
        bot.settle().await;
        report::note(
            "Every DM and log post delivered",
            &format!("in {:.2} s", began.elapsed().as_secs_f64()),
        );
    }
}
