//! The peak resident memory of a live bot that takes a sixty-character game from its import to its export.

use itertools::Itertools;

use crate::games::{self, Game, WATCHERS};
use crate::live::Live;
use crate::report;

const CAST: usize = 60;

pub async fn measure() {
    report::heading("Peak resident memory of a sixty-character game");
    let (game, cast) = (Game::blank(), (0..CAST).collect_vec());
    let lines = itertools::chain!(
        game.found_allies(&cast),
        cast.iter().map(|&who| games::watch(who, who < WATCHERS)),
        cast.iter()
            .cycle()
            .take(5 * CAST)
            .map(|&who| games::action(who)),
        games::REFRESH.map(String::from),
    );
    let lines = lines.collect();
    play("Allies", game, lines).await;

    let game = Game::blank();
    let mut lines = game.influence_month(CAST, 1);
    lines.extend(["st> /st close", "st> press Confirm"].map(String::from));
    play("Influence", game, lines).await;
}

async fn play(system: &str, game: Game, lines: Vec<String>) {
    let bot = Live::catspaw(game).await;
    bot.settle().await;
    report::note(&format!("{system}, before any command"), &bot.held());
    let homes = (0..CAST).map(|who| format!("p{who}> /home"));
    let desk = [
        "/st queue",
        "/st audit",
        "/chronicle export",
        "/chronicle export what:audit",
    ];
    for line in lines
        .into_iter()
        .chain(homes)
        .chain(desk.map(|command| format!("st> {command}")))
    {
        bot.send(&line).await;
    }
    bot.settle().await;
    report::note("  at its peak", &bot.peak());
    report::note("  at rest", &bot.rested().await);
    bot.send("st> /st board").await;
    report::note("  with a board drawn", &bot.peak());
}
