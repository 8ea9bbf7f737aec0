//! Overrides beyond numbers. A player is told of what touches their own affairs, and never the reason.

use serde::{Deserialize, Serialize};

use crate::rules::allies::{action, attack, effect, witness};
use crate::rules::facts::{Kind, Notice, Outcome, Override, Refusal, Refused, Shown, ensure};
use crate::rules::influence::{close, sheet};
use crate::rules::ledger::Ledger;
use crate::rules::model as allies;
use crate::rules::model::{
    Act, Basic, CharacterId, Contact, DAY, Deed, Effect, EntryId, How, Limit, Measure, Meeting,
    Modifier, Name, Order, OrderAim, OrderState, Place, Placement, Probe, SphereId, System,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Placing {
    pub character: String,
    pub what: Placed,
    pub sphere: String,
    pub action: Option<String>,
    pub target: Option<String>,
    pub strength: Option<u32>,
    pub exceptional: bool,
    pub days: Option<u32>,
    pub city: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Placed {
    Block,
    /// In Influence, a Guard.
    Defend,
    Watch,
    Follow,
}

impl Placing {
    fn action(&self) -> Refused<&str> {
        self.action.as_deref().ok_or(Refusal::Missing("action"))
    }

    fn strength(&self) -> Refused<u32> {
        self.strength.ok_or(Refusal::Missing("strength"))
    }
}

pub(super) fn place(ledger: &mut Ledger, placing: &Placing) -> Refused {
    let owner = ledger.find_character(&placing.character)?;
    let place = ledger.find_place(&placing.sphere, placing.city.as_deref())?;
    ledger.concerns_in(owner, place.sphere);
    let placed = match ledger.system() {
        System::Allies => place_effect(ledger, owner, place.sphere, placing)?,
        System::Influence => place_order(ledger, owner, place, placing)?,
    };
    ledger.tell(owner, Notice::Overridden(placed));
    Ok(())
}

/// It is given a deed, so that it can be Traced like any other. Nobody's Watch sees it placed.
fn place_effect(
    ledger: &mut Ledger,
    actor: CharacterId,
    sphere: SphereId,
    placing: &Placing,
) -> Refused<Override> {
    let exceptional = placing.exceptional;
    let (effect, act, aim) = match placing.what {
        Placed::Block => {
            let act = ledger.find_act(sphere, placing.action()?)?;
            ensure(
                act.can_be_blocked(),
                Refusal::Unblockable(ledger.act_name(act)),
            )?;
            (
                Effect::Block {
                    act,
                    strength: placing.strength()?,
                },
                Act::Basic(Basic::Block),
                allies::Aim::Action(act),
            )
        }
        Placed::Defend => (
            Effect::Defend {
                uses: placing.strength()?,
            },
            Act::Basic(Basic::Defend),
            allies::Aim::Nothing,
        ),
        Placed::Watch => {
            let act = ledger.find_act(sphere, placing.action()?)?;
            (
                Effect::Watch { act, exceptional },
                Probe::Watch.of(act),
                allies::Aim::Action(act),
            )
        }
        Placed::Follow => {
            let target = placing
                .target
                .as_deref()
                .ok_or(Refusal::Missing("target"))?;
            let target = ledger.find_other(ledger.caller, actor, target)?;
            (
                Effect::Follow {
                    target,
                    exceptional,
                },
                Act::Basic(Basic::Follow),
                allies::Aim::Character(target),
            )
        }
    };
    let uses = placing.strength.unwrap_or(1);
    let deed = Deed {
        entry: ledger.entry(),
        actor,
        donors: Vec::new(),
        sphere,
        act,
        aim,
        details: String::new(),
        secret: false,
        acting_level: 0,
        uses,
        weight: uses,
        outcome: Some(if exceptional {
            Outcome::Exceptional
        } else {
            Outcome::Success
        }),
        growth_lost: 0,
    };
    let until = effect::set_running(
        ledger,
        &deed,
        effect,
        placing.days.map(|days| i64::from(days) * DAY),
    );
    ledger.put(deed);
    Ok(Override::Placed {
        what: ledger.effect_name(sphere, effect),
        until,
    })
}

fn place_order(
    ledger: &mut Ledger,
    owner: CharacterId,
    place: Place,
    placing: &Placing,
) -> Refused<Override> {
    let listed = || Ok(ledger.find_listed(place.sphere, placing.action()?)?.id);
    let aim = match placing.what {
        Placed::Block => OrderAim::Block(listed()?),
        Placed::Watch => OrderAim::Watch(listed()?),
        Placed::Defend => OrderAim::Guard(
            placing
                .target
                .as_deref()
                .map_or(Ok(owner), |it| ledger.find_character(it))?,
        ),
        Placed::Follow => return Err(Refusal::OtherDesk(System::Influence)),
    };
    let blank = ledger.blank_order(owner, place, place.city, aim, ledger.now);
    let order = Order {
        effect: placing.strength()?,
        state: OrderState::Granted,
        ..blank
    };
    ledger.put(order.clone());
    Ok(Override::Ordered(ledger.order_view(&order)))
}

pub(super) fn end(ledger: &mut Ledger, owner: CharacterId, number: u32) -> Refused {
    let ended = if ledger.system() == System::Influence {
        let order = ledger.find_order(owner, number)?;
        ensure(
            matches!(order.state, OrderState::Sealed | OrderState::Granted),
            Refusal::CannotWithdraw,
        )?;
        sheet::strike(ledger, &order);
        Override::Struck(ledger.order_view(&order))
    } else {
        let clock = ledger.clock();
        let placement = ledger
            .before
            .placements
            .all()
            .find(|it| (it.owner, it.deed.0) == (owner, number) && it.ends > clock);
        let placement = placement.ok_or(Refusal::NoSuch {
            noun: "running effect",
            number,
        })?;
        ledger.within(placement.sphere);
        ledger.put(Placement {
            ends: clock,
            ..placement.clone()
        });
        Override::Ended {
            what: ledger.effect_name(placement.sphere, placement.effect),
        }
    };
    ledger.tell(owner, Notice::Overridden(ended));
    Ok(())
}

/// Ends a character's lock-out and weekly limits in a Type, and lets them buy there again this period.
pub(super) fn lift(ledger: &mut Ledger, character: CharacterId, sphere: &str) -> Refused {
    let (game, sphere, ends) = (ledger.before, ledger.find_sphere(sphere)?, ledger.clock());
    for limit in game
        .limits_on(character, ledger.now)
        .filter(|limit| limit.sphere == sphere)
    {
        ledger.put(Limit {
            ends,
            ..limit.clone()
        });
    }
    if let Some(purchase) = game
        .purchases
        .get(&(character, sphere))
        .filter(|it| it.period == game.period().number)
    {
        ledger.remove(purchase.clone());
    }
    ensure(ledger.changes().next().is_some(), Refusal::NothingToLift)?;
    ledger.within(sphere);
    ledger.tell(
        character,
        Notice::Overridden(Override::Lifted {
            sphere: game.sphere_name(sphere),
        }),
    );
    Ok(())
}

/// The player is told, since they may be shown the pool (A12).
pub(super) fn modifier(
    ledger: &mut Ledger,
    character: CharacterId,
    dice: i32,
    sphere: Option<&str>,
) -> Refused {
    ensure(dice != 0, Refusal::NothingToChange)?;
    let (sphere, id) = (
        sphere.map(|typed| ledger.find_sphere(typed)).transpose()?,
        ledger.new_id(),
    );
    ledger.put(Modifier {
        character,
        id,
        sphere,
        dice,
    });
    let sphere: Option<Name> = sphere.map(|sphere| ledger.sphere_name(sphere));
    ledger.tell(
        character,
        Notice::Overridden(Override::Modifier { dice, sphere }),
    );
    Ok(())
}

pub(super) fn end_window(ledger: &mut Ledger, entry: EntryId) -> Refused {
    attack::resolve(
        ledger,
        ledger
            .before
            .attacks
            .get(&entry)
            .ok_or(Refusal::NoOpenAttack(entry))?,
        None,
    );
    Ok(())
}

pub(super) fn change_result(ledger: &mut Ledger, entry: EntryId, outcome: Outcome) -> Refused {
    let game = ledger.before;
    let old = game.deeds.get(&entry).ok_or(Refusal::NotAnAction(entry))?;
    ledger.concerns_in(old.actor, old.sphere);
    if let Some(open) = game.attacks.get(&entry) {
        attack::resolve(ledger, open, Some(outcome.succeeded()));
        ledger.kind = Kind::Override;
        return Ok(());
    }
    if old.act.kind() == Kind::Attack {
        return attack::reverse(ledger, old, outcome.succeeded());
    }
    ensure(
        old.act.can_be_blocked(),
        Refusal::NotRolled(game.act_name(old.act)),
    )?;
    ensure(old.outcome != Some(outcome), Refusal::NothingToChange)?;
    let had_worked = old.outcome.is_some_and(Outcome::succeeded);
    let unbanks = old.act.kind() == Kind::Growth && had_worked && !outcome.succeeded();
    ensure(
        !unbanks || game.held(old.actor, game.home(old.sphere), Measure::Growth) >= old.uses,
        Refusal::GrowthGone,
    )?;
    let deed = Deed {
        outcome: Some(outcome),
        ..old.clone()
    };
    ledger.put(deed.clone());
    let finding = if had_worked && outcome.succeeded() {
        effect::regrade(ledger, &deed)
    } else {
        effect::retract(ledger, old);
        effect::apply(ledger, &deed, None, None)
    };
    // A Trace that read as a failure and still does would, by being told again, say that its quarry was secret.
    if action::as_read(game, old) != action::as_read(game, &deed) {
        ledger.tell(
            deed.actor,
            action::acted(ledger, &deed, finding, Shown::Nothing, None),
        );
    }
    Ok(())
}

pub(super) fn lead(ledger: &mut Ledger, holder: CharacterId, entry: EntryId) -> Refused {
    let deed = ledger
        .before
        .deeds
        .get(&entry)
        .ok_or(Refusal::NotAnAction(entry))?;
    ledger.within(deed.sphere);
    witness::tell_of(
        ledger,
        holder,
        deed,
        witness::bare_clue(ledger, How::Granted, deed.sphere, deed.act),
    );
    Ok(())
}

/// I7: actions borrowed through Allies or Mentor.
pub(super) fn aid(
    ledger: &mut Ledger,
    character: CharacterId,
    place: Place,
    actions: u32,
) -> Refused {
    ledger.month_is_open(ledger.now)?;
    ensure(actions > 0 && actions.is_multiple_of(2), Refusal::OddGift)?;
    ledger.within(place.sphere);
    sheet::give_aid(ledger, None, character, place, actions);
    Ok(())
}

/// With `named`, it is as if Traced, and so can be Attacked.
pub(super) fn contact(
    ledger: &mut Ledger,
    holder: CharacterId,
    other: CharacterId,
    place: Place,
    named: bool,
) -> Refused {
    let (
        Place {
            sphere,
            city: venue,
        },
        month,
    ) = (place, ledger.period().month);
    // It is pursued from that city if the holder has Influence there, and otherwise from their strongest.
    let held = ledger
        .places_of(holder)
        .into_iter()
        .filter(|it| it.sphere == sphere && ledger.level(holder, *it) > 0);
    let city = held
        .max_by_key(|it| (*it == place, ledger.level(holder, *it)))
        .map_or(venue, |it| it.city);
    let meeting = Meeting::Granted;
    let contact = Contact {
        holder,
        number: 0,
        sphere,
        city,
        venue,
        other,
        other_city: venue,
        meeting,
        month,
        named,
    };
    let contact = close::add_contact(ledger, contact);
    ledger.within(sphere);
    ledger.tell(holder, Notice::Contact(ledger.contact_view(&contact)));
    Ok(())
}
