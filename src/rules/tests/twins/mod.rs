//! Twin games: nothing that a player is shown varies with a fact that they have not earned.
//!
//! Two games are played side by side, at random, by everyone. A step is kept only if it earns the
//! observer the same in both, by the reading of the rules in `earned`. So the games drift apart in
//! all else, and the observer's notices, dossiers, quotes and refusals must stay the same.
//!
//! `CATSPAW_PAIRS=n` plays that many pairs, and `CATSPAW_FIRST_PAIR=n` starts from that seed.

mod earned;
mod ids;
mod narrating;
mod pair;
mod side;

use std::collections::BTreeMap;
use std::time::Instant;

pub use earned::earned;
pub use ids::Renumbering;
use pair::Pair;
use side::Side;

use super::random::{Luck, chronicle};
use crate::rules::facts::{Audience, Dispatch};
use crate::rules::model::{Caller, CharacterId, Game, System};
use crate::rules::rulebook::Book;
use crate::rules::views::{Dossier, DossierContents};

/// Half as many are played of each set of rules.
const PAIRS: u64 = 300;

/// What only Dark Epics tells a player, as it reads within a notice.
const DARK_EPICS: [&str; 6] = [
    "Followed([Glimpse",
    "Followed([])",
    "Measured",
    "Noticed",
    "Combined",
    "Passed",
];

/// The person who must not be able to tell the games apart.
#[derive(Debug)]
pub struct Observer {
    pub caller: Caller,
    pub characters: Vec<CharacterId>,
}

impl Observer {
    /// Any of the players. One of them has two characters.
    fn draw(luck: &mut Luck, game: &Game) -> Self {
        let players = chronicle::CAST.into_iter().filter_map(|(_, player)| player);
        let person = luck.pick(players).unwrap();
        Self {
            caller: Caller::member(person),
            characters: game
                .played_by(Some(person))
                .map(|character| character.id)
                .collect(),
        }
    }

    fn receives(&self, audience: Audience) -> bool {
        match audience {
            Audience::Character(character) => self.characters.contains(&character),
            Audience::Person(person) => self.caller.person == Some(person),
        }
    }

    /// Whoever is given a character is given that character's past, which the games do not share.
    pub fn is_unchanged_in(&self, game: &Game) -> bool {
        let played = game
            .played_by(self.caller.person)
            .map(|character| character.id);
        played.eq(self.characters.iter().copied())
    }

    fn contents(&self, side: &Side, character: CharacterId) -> DossierContents {
        Dossier::of(&side.game, self.caller, character, side.now)
            .unwrap()
            .contents()
    }
}

/// How hard the pairs tried.
#[derive(Debug, Default)]
struct Tally {
    pairs: u32,
    /// Other characters made different moves in the two games.
    pairs_that_differ: u32,
    pairs_with_a_close_call: u32,
    steps_kept: u32,
    steps_dropped: u32,
    /// Steps that the observer was told of, whose events were not the same in both games.
    close_calls: u32,
    probes: u32,
    probes_refused: u32,
    /// How many of each kind of notice were compared.
    notices: BTreeMap<String, u32>,
}

impl Tally {
    fn count_step(&mut self, told: &[Dispatch], is_close_call: bool) {
        self.steps_kept += 1;
        self.close_calls += u32::from(is_close_call);
        for dispatch in told {
            let text = format!("{:?}", dispatch.notice);
            let kind = text.split(['(', ' ']).next().unwrap_or_default();
            let details = DARK_EPICS
                .into_iter()
                .filter(|detail| text.contains(detail));
            for kind in details.chain([kind]) {
                *self.notices.entry(kind.into()).or_default() += 1;
            }
        }
    }
}

pub fn number_in(variable: &str) -> Option<u64> {
    let value = std::env::var(variable).ok()?;
    Some(
        value
            .parse()
            .unwrap_or_else(|_| panic!("{variable} must be a number")),
    )
}

/// Plays one system's pairs, which begin under this book. It must meet each of these kinds of notice.
fn play_pairs(system: System, book: Book, notices: &[&str]) {
    let first = number_in("CATSPAW_FIRST_PAIR").unwrap_or(0);
    let pairs = number_in("CATSPAW_PAIRS").unwrap_or(PAIRS).div_ceil(2);
    let began = Instant::now();
    let mut tally = Tally::default();
    for seed in first..first + pairs {
        let mut pair = Pair::new(system, book, seed);
        if let Err(leak) = pair.play(&mut tally) {
            println!("{}", pair.story());
            panic!("In {system} pair {seed}, the observer can tell the games apart {leak}");
        }
    }
    println!("{system}, in {:.1?}: {tally:#?}", began.elapsed());

    assert!(
        tally.pairs_that_differ * 10 >= tally.pairs * 8,
        "too few pairs differ"
    );
    assert!(
        tally.pairs_with_a_close_call * 2 >= tally.pairs,
        "too few secrets came near"
    );
    assert!(
        tally.steps_kept >= tally.steps_dropped * 3,
        "too many steps were dropped"
    );
    assert!(
        tally.probes_refused * 10 >= tally.probes,
        "too few probes were refused"
    );
    assert!(
        tally.probes_refused * 10 <= tally.probes * 7,
        "too many probes were refused"
    );
    for kind in notices {
        assert!(
            tally.notices.contains_key(*kind),
            "no {kind} notice was compared"
        );
    }
}

#[test]
fn an_allies_player_cannot_tell_twin_games_apart() {
    let notices = [
        "Acted",
        "Lead",
        "UnderAttack",
        "AttackEnded",
        "Defended",
        "Gifted",
        "Narrated",
        "Said",
        "Tidings",
        "Offered",
        "Overridden",
        "TakenBack",
    ];
    play_pairs(System::Allies, Book::Walker, &notices);
}

#[test]
fn an_influence_player_cannot_tell_twin_games_apart() {
    let notices = [
        "Filed",
        "Report",
        "Contact",
        "Aided",
        "Narrated",
        "Said",
        "Tidings",
        "Offered",
        "Overridden",
        "TakenBack",
    ];
    play_pairs(System::Influence, Book::Walker, &notices);
}

#[test]
fn a_dark_epics_player_cannot_tell_twin_games_apart() {
    play_pairs(System::Influence, Book::DarkEpics, &DARK_EPICS);
}
