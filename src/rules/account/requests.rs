//! What storytellers are told of a request.

use crate::rules::facts::{Briefing, Change, Seating};
use crate::rules::model::{CharacterId, Field, Game, Matter, Measure, Place, Request, Row, System};
use crate::rules::rulebook::InfluenceNumbers;

/// The requests that these changes put in the queue.
pub fn new_requests(changes: &[Change]) -> impl Iterator<Item = &Request> {
    changes
        .iter()
        .filter_map(|change| match (&change.before, &change.after) {
            (None, Some(Row::Request(request))) if request.is_queued() => Some(request),
            _ => None,
        })
}

/// What bears on a request, as the game now stands.
pub fn briefing(game: &Game, request: &Request) -> Briefing {
    let Some(character) = request.character else {
        return Briefing::Nothing;
    };
    match &request.matter {
        Matter::Purchase { place, level } => purchase(game, character, *place, *level),
        Matter::Assist { actions, .. } => Briefing::Assist {
            aid: actions / InfluenceNumbers::AID_RATE,
        },
        Matter::Claim => claim(game, request, character),
        Matter::SheetChange { sheet, .. } => {
            let current = |(field, _): &(Field, _)| game.value(character, *field).unwrap_or(0);
            Briefing::SheetChange {
                current: sheet.values.iter().map(current).collect(),
            }
        }
        _ => Briefing::Nothing,
    }
}

fn purchase(game: &Game, buyer: CharacterId, place: Place, level: u32) -> Briefing {
    let taken = game.seated(place, level).count();
    let needs_growth = game.system() == System::Allies && level > 1;
    Briefing::Purchase {
        seats: game
            .seats(level)
            .filter(|_| game.takes_a_seat(buyer))
            .map(|seats| Seating { taken, seats }),
        growth: needs_growth.then(|| game.held(buyer, place, Measure::Growth)),
    }
}

fn claim(game: &Game, request: &Request, claimed: CharacterId) -> Briefing {
    let character = game.character(claimed);
    let rivals = game
        .queue()
        .filter(|other| other.matter == Matter::Claim && other.id != request.id)
        .filter(|other| other.character == Some(claimed))
        .filter_map(|other| other.person);
    Briefing::Claim {
        hint: character.hint.clone(),
        player: character.player,
        npc: !character.standing.is_played(),
        rivals: rivals.collect(),
    }
}
