//! What a retired character leaves behind.

use crate::rules::allies::attack;
use crate::rules::desk::cast;
use crate::rules::facts::{Refusal, Refused, ensure};
use crate::rules::influence::sheet;
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Attack, Character, CharacterId, Game, Kind, Order, OrderState, Placement, Standing, Time,
};

impl Game {
    /// The Attacks that a character has declared, and that are not yet rolled.
    pub fn attacks_by(&self, character: CharacterId) -> impl Iterator<Item = &Attack> {
        self.attacks
            .all()
            .filter(move |attack| attack.deed.actor == character && !attack.called_off)
    }

    /// A character's Blocks, Defends, Watches and Follows that still run.
    pub fn effects_of(
        &self,
        character: CharacterId,
        now: Time,
    ) -> impl Iterator<Item = &Placement> {
        let clock = self.game_time(now);
        self.placements
            .all()
            .filter(move |placed| placed.owner == character && placed.ends > clock)
    }

    /// A character's orders that have yet to take effect.
    pub fn orders_to_come(&self, character: CharacterId) -> impl Iterator<Item = &Order> {
        self.orders_of(character)
            .filter(|order| matches!(order.state, OrderState::Sealed | OrderState::Granted))
    }
}

/// G1: players can still aim at the name, and meet someone who holds nothing and does nothing. A
/// hidden NPC was never in their lists, and does not join them now.
pub fn retire_secretly(ledger: &mut Ledger, character: CharacterId) -> Refused {
    ledger.check_character(character)?;
    cast::stand(ledger, character, Standing::Retired);
    ledger.put(Character {
        lingers: true,
        ..ledger.character(character).clone()
    });
    Ok(())
}

/// Nobody is told. An Attack whose target was warned fails when its window ends, since failing now
/// would tie it to the retirement.
pub fn end_affairs(ledger: &mut Ledger, character: CharacterId) -> Refused {
    let game = ledger.before;
    game.check_character(character)?;
    for open in game.attacks_by(character) {
        if open.told {
            ledger.put(Attack {
                called_off: true,
                ..open.clone()
            });
        } else {
            attack::resolve(ledger, open, Some(false));
        }
    }
    for placed in game.effects_of(character, ledger.now) {
        ledger.put(Placement {
            ends: ledger.clock(),
            ..placed.clone()
        });
    }
    for order in game.orders_to_come(character) {
        sheet::strike(ledger, order);
    }
    ledger.file_under(Kind::Override);
    ledger.concerns(character);
    ensure(ledger.changes().next().is_some(), Refusal::NothingToChange)
}
