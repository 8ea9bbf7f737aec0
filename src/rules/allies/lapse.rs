//! A3: telling players, once in each period, that their uses lapse and return.

use crate::rules::facts::{Notice, UsesTurn};
use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, Game, Kind, Period, Stage, Time};

/// Shortly before the period ends, each player hears what they have left and when it all returns.
pub fn remind(ledger: &mut Ledger) {
    let game = ledger.before;
    let period = game.period();
    ledger.file_under(Kind::Reminder);
    ledger.put(Period {
        stage: Stage::Reminded,
        ..period
    });
    let Some(ends) = period.ends else {
        return;
    };
    for character in played(game) {
        let turn = turn(game, character, ends, false);
        if !turn.types.is_empty() {
            ledger.tell(character, Notice::Uses(turn));
        }
    }
}

/// Whoever had spent anything hears that it is back, unless a reminder said that it would be.
pub fn tell_of_refresh(ledger: &mut Ledger) {
    let game = ledger.before;
    let ended = game.period();
    let was_foretold =
        ended.stage != Stage::Open && ended.ends.is_some_and(|ends| ends <= ledger.now);
    if was_foretold {
        return;
    }
    for character in played(game) {
        let turn = turn(ledger, character, ledger.now, true);
        if game.spends_of(character).next().is_some() && !turn.types.is_empty() {
            ledger.tell(character, Notice::Uses(turn));
        }
    }
}

fn played(game: &Game) -> impl Iterator<Item = CharacterId> {
    let cast = game.characters.all();
    cast.filter(|character| character.player.is_some() && !character.is_retired())
        .map(|character| character.id)
}

fn turn(game: &Game, character: CharacterId, at: Time, has_happened: bool) -> UsesTurn {
    let mut types = Vec::new();
    for place in game.places_of(character) {
        let purses = game.purses(character, place.sphere);
        if !purses.is_empty() {
            types.push((game.sphere_name(place.sphere), purses));
        }
    }
    UsesTurn {
        at,
        has_happened,
        types,
    }
}
