//! What the log points out about an entry.

use std::collections::BTreeSet;

use super::request_made;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Doubt, Event};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, Kind, Matter, Row};

pub(super) fn of(ruling: &Ruling, command: Option<&Command>) -> Vec<Doubt> {
    let mut doubts = match request_made(ruling) {
        Some(request) => ruling.game.doubts(request),
        None => Vec::new(),
    };
    match command {
        Some(Command::Play { actor, .. }) => doubts.extend(own_others(ruling, *actor)),
        Some(Command::Desk {
            task: Task::ApproveClaims,
            ..
        }) => {
            let claims = ruling
                .game
                .queue()
                .filter(|request| request.matter == Matter::Claim);
            let claimed: BTreeSet<_> = claims.filter_map(|claim| claim.character).collect();
            if !claimed.is_empty() {
                doubts.push(Doubt::LeftOut(claimed.into_iter().collect()));
            }
        }
        _ => {}
    }
    if matches!(command, Some(Command::Desk { .. } | Command::Play { .. })) {
        doubts.extend(own_interests(ruling));
    }
    doubts
}

/// The characters that a storyteller plays and has ruled on. What is done to the whole chronicle is
/// no ruling on anyone.
fn own_interests(ruling: &Ruling) -> Vec<Doubt> {
    let is_general = matches!(
        ruling.kind,
        Kind::Close | Kind::Refresh | Kind::Reminder | Kind::Erasure
    ) || ruling
        .events
        .iter()
        .any(|event| matches!(event, Event::Announced(_)));
    if is_general || !ruling.caller.is_storyteller() {
        return Vec::new();
    }
    let own = ruling.game.played_by(ruling.caller.person);
    own.filter(|own| ruling.concerned.contains(&own.id))
        .map(|own| Doubt::OwnCharacter(own.id))
        .collect()
}

/// G6: the same player's other characters whom a move was aimed at, helped, met or was seen by.
fn own_others(ruling: &Ruling, actor: CharacterId) -> Vec<Doubt> {
    let game = &ruling.game;
    let mut met = ruling.concerned.clone();
    for change in &ruling.changes {
        match change.row() {
            Row::Deed(deed) => {
                let traced = deed.traces().and_then(|entry| game.deeds.get(&entry));
                met.extend(traced.map(|traced| traced.actor));
            }
            Row::Order(order) => {
                let contact = order
                    .aim
                    .contact()
                    .and_then(|number| game.contacts.get(&(actor, number)));
                met.extend(contact.map(|contact| contact.other));
            }
            _ => {}
        }
    }
    game.played_by(game.character(actor).player)
        .filter(|other| other.id != actor && met.contains(&other.id))
        .map(|other| Doubt::OnePlayer {
            actor,
            other: other.id,
        })
        .collect()
}
