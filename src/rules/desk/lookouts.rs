//! G5: nobody reads an NPC's inbox, so what their Watches and Follows see raises a card. There is one
//! for each NPC and sphere, which gathers all that is seen until a storyteller has dealt with it.

use crate::rules::facts::Headline;
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    CharacterId, Contact, Game, How, Kind, Lead, Matter, Request, Row, SphereId, Verdict,
};
use crate::rules::requests::request_line;

/// What one card has gathered.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sightings {
    pub leads: Vec<Lead>,
    pub contacts: Vec<Contact>,
}

impl Sightings {
    /// Any other kind of card has none.
    pub fn on(game: &Game, card: &Request) -> Self {
        let (Matter::Noticed { sphere, first }, Some(npc)) = (&card.matter, card.character) else {
            return Self::default();
        };
        let is_news = |row: Row| {
            sighting(&row)
                .is_some_and(|(_, seen_in, number)| seen_in == *sphere && number >= *first)
        };
        Self {
            leads: game
                .leads
                .of(npc)
                .filter(|lead| is_news((*lead).clone().into()))
                .cloned()
                .collect(),
            contacts: game
                .contacts
                .of(npc)
                .filter(|met| is_news((*met).clone().into()))
                .cloned()
                .collect(),
        }
    }
}

/// The holder, the sphere and the number of a lead or a contact that a lookout gave.
fn sighting(row: &Row) -> Option<(CharacterId, SphereId, u32)> {
    match row {
        Row::Lead(lead) if matches!(lead.clue.how, How::Watch | How::Follow) => {
            Some((lead.holder, lead.sphere, lead.number))
        }
        Row::Contact(met) if met.meeting.is_sighting() => {
            Some((met.holder, met.sphere, met.number))
        }
        _ => None,
    }
}

/// Raises the cards for what a ruling has shown to NPCs, and takes away those that it has emptied.
pub(in crate::rules) fn follow_up(ledger: &mut Ledger) {
    let mut seen = Vec::new();
    let mut may_have_emptied = false;
    for change in ledger.changes() {
        match (&change.before, &change.after) {
            (None, Some(made)) => seen.extend(sighting(made)),
            (Some(Row::Character(_)), _) | (Some(Row::Lead(_) | Row::Contact(_)), None) => {
                may_have_emptied = true
            }
            _ => {}
        }
    }
    seen.retain(|(holder, ..)| is_npc(ledger, *holder));
    seen.sort();
    for (npc, sphere, first) in seen {
        let is_its = |card: &Request| {
            card.character == Some(npc)
                && matches!(card.matter, Matter::Noticed { sphere: own, .. } if own == sphere)
        };
        if !ledger.requests.all().any(is_its) {
            ledger.enqueue(Some(npc), None, Matter::Noticed { sphere, first });
        }
    }
    if may_have_emptied {
        let game = Game::clone(ledger);
        ledger.lapse(|card| is_empty(&game, card));
    }
}

fn is_npc(game: &Game, id: CharacterId) -> bool {
    game.characters
        .get(&id)
        .is_some_and(|character| character.is_npc())
}

fn is_empty(game: &Game, card: &Request) -> bool {
    matches!(card.matter, Matter::Noticed { .. })
        && (!card.character.is_some_and(|npc| is_npc(game, npc))
            || Sightings::on(game, card) == Sightings::default())
}

/// A storyteller has read the card.
pub(super) fn dismiss(ledger: &mut Ledger, card: &Request) {
    ledger.file_under(Kind::Talk);
    ledger.keep_off_record();
    ledger.title(Headline::Decided(
        Verdict::Routine,
        request_line(card, ledger.names()),
    ));
    ledger.remove(card.clone());
}
