//! The casebook and the slips of a played year.

use crate::live::Live;
use crate::{report, years};

const MONTHS: i32 = 12;
const EXPORTS: [&str; 2] = ["casebook", "reports"];

pub async fn measure() {
    for system in years::SYSTEMS {
        report::heading(&format!(
            "{system}: a year of {} characters",
            years::CHARACTERS
        ));
        let exports = EXPORTS.map(|what| format!("st> /chronicle export what:{what}"));
        let game = years::played(system, MONTHS, &exports);
        let sizes = EXPORTS.map(|what| game.saved_size(&format!("{what}.html")));
        let bot = Live::catspaw(game).await;
        bot.send("st> /desk").await;
        report::note("at rest, before", &bot.rested().await);
        for ((what, line), size) in EXPORTS.iter().zip(&exports).zip(sizes) {
            let (_, took) = bot.send(line).await;
            let figures = format!(
                "{size:.2} MiB in {} ms, peak {}",
                took.as_millis(),
                bot.peak()
            );
            report::note(what, &figures);
        }
        report::note("at rest, after", &bot.rested().await);
    }
}
