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
    let mut foundings = Vec::new();
    for number in 0..CHRONICLES {
        let cast = (number * CAST..).take(CAST).collect_vec();
        let founding = game.found_allies(&cast);
        // A chronicle that nobody uses is never loaded, so it needs no characters.
        let wanted = if number < ACTIVE {
            founding.len() - (CAST - PLAYERS)
        } else {
            1
        };
        // One person may send only so many commands in a minute.
        let by_its_own = |line: &String| line.replacen("st>", &format!("st{}>", number + 2), 1);
        foundings.push(founding[..wanted].iter().map(by_its_own).collect_vec());
    }
    // Not in the sandbox, which looks at every server after each line.
    let bot = Live::catspaw(game).await;
    for (server, founding) in servers.iter().zip(foundings) {
        play(&bot, server, founding).await;
    }
    // Discord opens few DMs in a second, so the players' first are still going out as they play.
    let bot = bot.restarted().await;

    for (number, server) in servers.iter().enumerate().take(ACTIVE) {
        let players = (number * CAST..).take(PLAYERS);
        let moves = players.flat_map(|who| [games::action(who), format!("p{who}> /home")]);
        let watch = games::watch(number * CAST, true);
        play(
            &bot,
            server,
            itertools::chain!([watch], moves, ["st> /desk".into()]),
        )
        .await;
    }
    report::note("At its peak", &bot.peak());
    report::note("  at rest", &bot.rested().await);
}

async fn play(bot: &Live, server: &str, lines: impl IntoIterator<Item = String>) {
    for line in lines {
        let reply = bot.venue.send(&bot.venue.prepare_in(server, &line)).await;
        assert!(reply.is_done(), "{reply:?}");
    }
}
