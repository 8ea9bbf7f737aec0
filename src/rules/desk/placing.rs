//! Effects and orders that a storyteller places or ends. Their owner is told, and never the reason.

use super::{Placed, Placing};
use crate::rules::allies::effect;
use crate::rules::facts::{Needed, Notice, Numbered, Override, Refusal, Refused, ensure};
use crate::rules::influence::sheet;
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Act, ActionId, Aim, Basic, CharacterId, Deed, Effect, Game, Order, OrderAim, OrderState,
    Outcome, Placement, Probe, Quarry, System, Uses,
};
use crate::rules::rulebook::Book;

impl Placing {
    fn strength(&self) -> Refused<u32> {
        let strength = self.strength.ok_or(Refusal::Missing(Needed::Strength))?;
        Ok(strength.get())
    }

    fn act(&self, game: &Game) -> Refused<Act> {
        let act = self.action.ok_or(Refusal::Missing(Needed::Action))?;
        game.check_act(self.place.sphere, act)
    }

    /// I10: only list endeavors can be Blocked or Watched.
    fn endeavor(&self, game: &Game) -> Refused<ActionId> {
        match self.act(game)? {
            Act::Basic(Basic::List(endeavor)) => Ok(endeavor),
            _ => Err(Refusal::Gone),
        }
    }
}

pub(super) fn place(ledger: &mut Ledger, placing: &Placing) -> Refused {
    ledger.check_place(placing.place)?;
    ledger.concerns_in(placing.character, placing.place.sphere);
    let placed = match ledger.system() {
        System::Allies => place_effect(ledger, placing)?,
        System::Influence => place_order(ledger, placing)?,
    };
    ledger.tell(placing.character, Notice::Overridden(placed));
    Ok(())
}

/// It is given a deed, so that it can be Traced like any other. Nobody's Watch sees it placed.
fn place_effect(ledger: &mut Ledger, placing: &Placing) -> Refused<Override> {
    ledger.rely(ledger.before.sphere(placing.place.sphere));
    let effect = effect_of(ledger, placing)?;
    let (act, aim) = action_behind(effect);
    let uses = placing.strength.map_or(1, Uses::get);
    let outcome = if placing.exceptional {
        Outcome::Exceptional
    } else {
        Outcome::Success
    };
    let deed = Deed {
        entry: ledger.entry(),
        actor: placing.character,
        donors: Vec::new(),
        sphere: placing.place.sphere,
        act,
        aim,
        details: String::new(),
        secret: false,
        acting_level: 0,
        uses,
        weight: uses,
        outcome: Some(outcome),
        growth_lost: 0,
        lead: None,
    };
    let until = effect::set_running(ledger, &deed, effect, placing.days);
    let what = ledger.effect_name(deed.actor, deed.sphere, effect);
    ledger.put(deed);
    Ok(Override::Placed { what, until })
}

fn effect_of(ledger: &Ledger, placing: &Placing) -> Refused<Effect> {
    let exceptional = placing.exceptional;
    match placing.what {
        Placed::Block => {
            let act = placing.act(ledger)?;
            ledger.check_blockable(placing.place.sphere, act)?;
            Ok(Effect::Block {
                act,
                strength: placing.strength()?,
            })
        }
        Placed::Defend => Ok(Effect::Defend {
            uses: placing.strength()?,
        }),
        Placed::Watch => Ok(Effect::Watch {
            act: placing.act(ledger)?,
            exceptional,
        }),
        Placed::Follow => {
            let target = placing.target.ok_or(Refusal::Missing(Needed::Target))?;
            ledger.check_other(ledger.caller, placing.character, target)?;
            Ok(Effect::Follow {
                target,
                exceptional,
            })
        }
    }
}

/// The action that a player would have taken to place an effect, and what it was aimed at.
fn action_behind(effect: Effect) -> (Act, Aim) {
    match effect {
        Effect::Block { act, .. } => (Act::Basic(Basic::Block), Aim::Action(act)),
        Effect::Defend { .. } => (Act::Basic(Basic::Defend), Aim::Nothing),
        Effect::Watch { act, .. } => (Probe::Watch.of(act), Aim::Action(act)),
        Effect::Follow { target, .. } => (Act::Basic(Basic::Follow), Aim::Character(target)),
    }
}

/// It has no price, and needs no level.
fn place_order(ledger: &mut Ledger, placing: &Placing) -> Refused<Override> {
    let Placing {
        character: owner,
        place,
        ..
    } = *placing;
    let aim = match placing.what {
        Placed::Block => OrderAim::Block(placing.endeavor(ledger)?),
        Placed::Watch => OrderAim::Watch(Quarry::Endeavor(placing.endeavor(ledger)?)),
        Placed::Defend => OrderAim::Guard(ledger.check_character(placing.target.unwrap_or(owner))?),
        Placed::Follow if ledger.book() == Book::DarkEpics => {
            return Err(Refusal::FollowNeedsContact);
        }
        Placed::Follow => return Err(Refusal::OtherDesk(System::Influence)),
    };
    let order = Order {
        effect: placing.strength()?,
        state: OrderState::Granted,
        ..ledger.blank_order(owner, place, place.city, aim, ledger.now)
    };
    ledger.check_book(&order)?;
    ledger.put(order.clone());
    Ok(Override::Ordered(ledger.order_view(&order)))
}

/// Ends a running effect, or strikes an order.
pub(super) fn end(ledger: &mut Ledger, owner: CharacterId, number: u32) -> Refused {
    let ended = match ledger.system() {
        System::Allies => end_effect(ledger, owner, number)?,
        System::Influence => strike_order(ledger, owner, number)?,
    };
    ledger.tell(owner, Notice::Overridden(ended));
    Ok(())
}

fn end_effect(ledger: &mut Ledger, owner: CharacterId, number: u32) -> Refused<Override> {
    let clock = ledger.clock();
    let running = ledger
        .before
        .placements
        .all()
        .find(|placed| placed.owner == owner && placed.deed.0 == number && placed.ends > clock)
        .ok_or(Refusal::NoSuch {
            noun: Numbered::RunningEffect,
            number,
        })?;
    ledger.within(running.sphere);
    ledger.put(Placement {
        ends: clock,
        ..running.clone()
    });
    Ok(Override::Ended {
        what: ledger.effect_name(running.owner, running.sphere, running.effect),
    })
}

fn strike_order(ledger: &mut Ledger, owner: CharacterId, number: u32) -> Refused<Override> {
    let order = ledger.find_order(owner, number)?;
    let yet_to_take_effect = matches!(order.state, OrderState::Sealed | OrderState::Granted);
    ensure(yet_to_take_effect, Refusal::CannotWithdraw)?;
    sheet::strike(ledger, &order);
    Ok(Override::Struck(ledger.order_view(&order)))
}
