//! A public bot: a thousand chronicles, of which a hundred are being played with sixty characters each.

use itertools::Itertools;

use crate::games::{self, Game, WATCHERS};
use crate::live::Live;
use crate::report;

const CHRONICLES: usize = 1_000;
const ACTIVE: usize = 100;
const CAST: usize = 60;
/// How many of them have players, who each move. The first Watches what the last does.
const PLAYERS: usize = WATCHERS + 1;

pub async fn measure() {
    report::heading("Resident memory with 1,000 chronicles, 100 of them active");
    let mut game = Game::blank();
    game.servers = (0..CHRONICLES)
        .map(|server| format!("city{server}"))
        .collect();
    let servers = game.servers.clone();
    let mut lines = Vec::new();
    for (number, server) in servers.iter().enumerate() {
        lines.push(format!("@server {server}"));
        let cast = (number * CAST..).take(CAST).collect_vec();
        // A chronicle that nobody uses is never loaded, so it needs no characters.
        let founding = game.found_allies(&cast);
        let wanted = if number < ACTIVE {
            founding.len() - (CAST - PLAYERS)
        } else {
            1
        };
        lines.extend(founding.into_iter().take(wanted));
    }
    let bot = Live::catspaw(game.played(lines)).await;
    report::note("Started", &bot.rested().await);

    for (number, server) in servers.iter().enumerate().take(ACTIVE) {
        let players = (number * CAST..).take(PLAYERS);
        let moves = players.flat_map(|who| [games::action(who), format!("p{who}> /home")]);
        let watch = games::watch(number * CAST, true);
        for line in itertools::chain!([watch], moves, ["st> /desk".into()]) {
            let reply = bot.venue.send(&bot.venue.prepare_in(server, &line)).await;
            assert!(reply.is_done(), "{reply:?}");
        }
    }
    bot.settle().await;
    report::note("At its peak", &bot.peak());
}
