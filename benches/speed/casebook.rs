//! A year of sixty characters with ten moves a month each, really played: its casebook and its slips.

use itertools::Itertools;

use crate::games::{self, Game, REFRESH, WATCHERS};
use crate::live::Live;
use crate::report;

const CHARACTERS: usize = 60;
const MONTHS: usize = 12;
const EXPORTS: [&str; 2] = ["casebook", "reports"];

pub async fn measure() {
    let game = Game::blank();
    let cast = (0..CHARACTERS).collect_vec();
    let mut month = Vec::from_iter((0..WATCHERS).map(|who| games::watch(who, true)));
    for who in cast.iter().copied() {
        // Their main Type has eight uses, and the next two have two each.
        let steps = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2].into_iter();
        month.extend(steps.flat_map(|step| games::succeeding(games::action_in(who, who + step))));
    }
    month.extend(games::allies_outcomes());
    month.push(REFRESH[1].into());
    let founding = game
        .found_allies(&cast)
        .into_iter()
        .chain([REFRESH[0].into()]);
    year("Allies", game, founding.collect(), &month).await;

    let game = Game::blank();
    let lines = game.influence_month(CHARACTERS, 1).into_iter();
    let (founding, mut month): (Vec<_>, Vec<_>) = lines.partition(|line| line.starts_with("st>"));
    month.extend(["st> /st close", "st> press Confirm"].map(String::from));
    month.extend(games::influence_outcomes());
    year("Influence", game, founding, &month).await;
}

async fn year(system: &str, game: Game, mut lines: Vec<String>, month: &[String]) {
    report::heading(&format!("{system}: a year of {CHARACTERS} characters"));
    let exports = EXPORTS.map(|what| format!("st> /chronicle export what:{what}"));
    lines.extend(
        std::iter::repeat_n(month, MONTHS)
            .flatten()
            .chain(&exports)
            .cloned(),
    );
    let game = game.played(lines);
    let sizes = EXPORTS.map(|what| game.saved_size(&format!("{what}.html")));
    let bot = Live::catspaw(game).await;
    for ((what, line), size) in EXPORTS.iter().zip(&exports).zip(sizes) {
        let (_, took) = bot.send(line).await;
        let peak = bot.memory("VmHWM").unwrap_or(f64::NAN);
        let figures = format!(
            "{size:.2} MiB in {} ms, peak {peak:.0} MiB",
            took.as_millis()
        );
        report::note(what, &figures);
    }
}
