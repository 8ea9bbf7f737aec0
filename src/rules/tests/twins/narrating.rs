//! G9: what a ruling entitles the observer to learn as a narrator. They may know that a card has
//! come or gone, and never why. Which cards are theirs is the rules' word, and has tests of its own.

use crate::rules::ledger::Ruling;
use crate::rules::model::{Game, Kind, Matter, PersonId, Roll, Row};

pub fn earned(narrator: PersonId, before: &Game, ruling: &Ruling) -> Vec<String> {
    let mut facts = Vec::new();
    let [had, has] = [before, &ruling.game].map(|game| desk(narrator, game));
    if had != has {
        let has_new = has.iter().any(|card| !had.contains(card));
        facts.push(format!("{has:?} {}", has_new && ruling.kind == Kind::Close));
    }
    for change in &ruling.changes {
        // They can edit their own words for as long as those stand.
        let own = |row: &Option<Row>| match row {
            Some(Row::Passage(words)) if words.author == Some(narrator) => {
                Some((words.kind, words.text.clone(), words.held))
            }
            _ => None,
        };
        if own(&change.before) != own(&change.after) {
            facts.push(format!("{:?}", (own(&change.before), own(&change.after))));
        }
    }
    facts
}

/// Their remit, and all that they see of each card.
fn desk(narrator: PersonId, game: &Game) -> Vec<String> {
    let Some(remit) = game.remit(Some(narrator)) else {
        return Vec::new();
    };
    let mut seen = vec![format!("{:?}", remit.narrator)];
    for card in remit.cards() {
        if let (
            Matter::Outcome {
                place,
                action,
                details,
                roll,
                ..
            },
            Some(actor),
        ) = (&card.matter, card.character)
        {
            let taken_by_them = game.taker(card.id).map(|taker| taker == narrator);
            let exchange = game
                .exchange_on(card.id, Some(narrator))
                .map(|talk| &talk.speeches);
            let what = (
                game.name(actor),
                place.sphere,
                game.names().action(*action),
                details,
            );
            seen.push(format!(
                "{:?}",
                (
                    card.id,
                    what,
                    roll.as_ref().map(Roll::outcome),
                    taken_by_them,
                    exchange
                )
            ));
        }
    }
    seen
}
