//! What a month adds to the database of a live bot, with its mail sent and its buttons kept.

use crate::games::Game;
use crate::live::Live;
use crate::{report, years};

pub async fn measure() {
    report::heading("Database for each move of a sixty-character month");
    for system in years::SYSTEMS {
        let game = Game::blank();
        let (founding, moves) = years::script(system, &game);
        let bot = Live::catspaw(game.played(founding)).await;
        bot.settle().await;
        let before = bot.stored().await;
        for (what, lines) in [
            (format!("{system}, as it is made"), &moves),
            (
                "  with the month's end and outcomes".into(),
                &years::ending(system),
            ),
        ] {
            for line in lines {
                bot.send(line).await;
            }
            bot.settle().await;
            let each = (bot.stored().await - before) / moves.len() as u64;
            report::note(&what, &format!("{each} bytes"));
        }
    }
}
