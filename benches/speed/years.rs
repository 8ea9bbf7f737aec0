//! Sixty characters with ten moves a month each, really played, and an outcome for each action.

use itertools::Itertools;
use jiff::{SignedDuration, Timestamp};

use crate::games::{self, Game, REFRESH, WATCHERS};

pub const CHARACTERS: usize = 60;
pub const SYSTEMS: [System; 2] = [System::Allies, System::Influence];
const MONTH: SignedDuration = SignedDuration::from_hours(30 * 24);

#[derive(Clone, Copy, strum::Display)]
pub enum System {
    Allies,
    Influence,
}

/// The lines that found a chronicle, and those of one month's moves.
pub fn script(system: System, game: &Game) -> (Vec<String>, Vec<String>) {
    let System::Allies = system else {
        let lines = game.influence_month(CHARACTERS, 1).into_iter();
        return lines.partition(|line| line.starts_with("st>"));
    };
    let cast = (0..CHARACTERS).collect_vec();
    let mut moves = Vec::from_iter((0..WATCHERS).map(|who| games::watch(who, true)));
    for who in cast.iter().copied() {
        // Their main Type has eight uses, and the next two have two each.
        let steps = [0, 0, 0, 0, 0, 0, 1, 1, 2, 2].into_iter();
        moves.extend(steps.map(|step| games::action_in(who, who + step)));
    }
    let mut founding = game.found_allies(&cast);
    founding.push(REFRESH[0].into());
    (founding, moves)
}

/// What the storyteller does once a month's moves are in.
pub fn ending(system: System) -> Vec<String> {
    match system {
        System::Allies => [games::allies_outcomes(), vec![REFRESH[1].into()]].concat(),
        System::Influence => {
            let close = ["st> /st close", "st> press Confirm"].map(String::from);
            [close.into(), games::influence_outcomes()].concat()
        }
    }
}

/// So many months that end today, and then these lines.
pub fn played(system: System, months: i32, last: &[String]) -> Game {
    let game = Game::blank();
    let (mut lines, moves) = script(system, &game);
    for _ in 0..months {
        match system {
            System::Allies => lines.extend(moves.iter().cloned().flat_map(games::succeeding)),
            System::Influence => lines.extend_from_slice(&moves),
        }
        lines.extend(ending(system));
        lines.push(format!("@wait {}h", MONTH.as_hours()));
    }
    lines.extend_from_slice(last);
    game.played_since(Timestamp::now() - MONTH * months, lines)
}
