//! Overrides beyond a sheet's numbers. A player is told of what touches their own affairs, and
//! never the reason.

use crate::rules::allies::moment::Moment;
use crate::rules::allies::{action, attack, effect, witness};
use crate::rules::facts::{Notice, Override, Refusal, Refused, Shown, ensure};
use crate::rules::influence::{close, sheet};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Actions, CharacterId, CityId, Contact, Deed, Dice, EntryId, Game, How, Kind, Limit, Measure,
    Meeting, Modifier, MoveKind, Order, Outcome, Place, Roll, Scene, SphereId,
};
use crate::rules::rulebook::InfluenceNumbers;
use crate::rules::{History, story};

/// Ends a character's lock-out (A22) and weekly limits (A20) in a Type, and lets them buy there
/// again this period (A17).
pub(super) fn lift(ledger: &mut Ledger, character: CharacterId, sphere: SphereId) -> Refused {
    let game = ledger.before;
    game.check_sphere(sphere)?;
    for limit in game.limits_on(character, ledger.now) {
        if limit.sphere == sphere {
            ledger.put(Limit {
                ends: ledger.clock(),
                ..limit.clone()
            });
        }
    }
    if let Some(purchase) = game.purchases.get(&(character, sphere))
        && purchase.period == game.period().number
    {
        ledger.remove(purchase.clone());
    }
    ensure(ledger.changes().next().is_some(), Refusal::NothingToLift)?;
    ledger.within(sphere);
    let lifted = Override::Lifted {
        sphere: game.sphere_name(sphere),
    };
    ledger.tell(character, Notice::Overridden(lifted));
    Ok(())
}

/// G7: only a storyteller gives a modifier. The player is told, since they may be shown the pool
/// (A12).
pub(super) fn modifier(
    ledger: &mut Ledger,
    character: CharacterId,
    dice: Dice,
    sphere: Option<SphereId>,
) -> Refused {
    let dice = dice.get();
    ensure(dice != 0, Refusal::NothingToChange)?;
    if let Some(sphere) = sphere {
        ledger.check_sphere(sphere)?;
        ledger.rely(ledger.before.sphere(sphere));
    }
    let id = ledger.new_id();
    ledger.put(Modifier {
        character,
        id,
        sphere,
        dice,
    });
    let sphere = sphere.map(|sphere| ledger.sphere_name(sphere));
    ledger.tell(
        character,
        Notice::Overridden(Override::Modifier { dice, sphere }),
    );
    Ok(())
}

/// A21: makes an Attack's two rolls now.
pub(super) fn end_window(ledger: &mut Ledger, entry: EntryId) -> Refused {
    let open = ledger
        .before
        .attacks
        .get(&entry)
        .ok_or(Refusal::NoOpenAttack(entry))?;
    attack::resolve(ledger, open, None);
    Ok(())
}

/// Decides what came of an action, by a storyteller's word or by a new `roll`.
pub(super) fn change_result(
    ledger: &mut Ledger,
    entry: EntryId,
    outcome: Outcome,
    roll: Option<Roll>,
    history: &History,
) -> Refused {
    let game = ledger.before;
    let deed = game.deeds.get(&entry).ok_or(Refusal::NotAnAction(entry))?;
    story::outcome::check_in_play(ledger, Scene::Deed(entry))?;
    ledger.concerns_in(deed.actor, deed.sphere);
    if let Some(open) = game.attacks.get(&entry) {
        attack::resolve(ledger, open, Some(outcome.succeeded()));
        ledger.file_under(Kind::Override);
        return Ok(());
    }
    if deed.act.kind() == MoveKind::Attack {
        return attack::reverse(ledger, deed, outcome.succeeded());
    }
    // What is neither rolled nor Blocked cannot have gone any other way.
    ensure(
        deed.act.can_be_blocked(),
        Refusal::NotRolled(game.names().act(deed.act)),
    )?;
    ensure(deed.outcome != Some(outcome), Refusal::NothingToChange)?;
    let moment = match &history.past {
        Some(past) => Moment::of(game, deed, &past.then),
        None => Moment::present(ledger),
    };
    replace_outcome(ledger, deed, outcome, roll, &moment)
}

fn replace_outcome(
    ledger: &mut Ledger,
    old: &Deed,
    outcome: Outcome,
    roll: Option<Roll>,
    moment: &Moment,
) -> Refused {
    let game = ledger.before;
    let had_worked = old.outcome.is_some_and(Outcome::succeeded);
    if old.act.kind() == MoveKind::Growth && had_worked && !outcome.succeeded() {
        let banked = game.held(old.actor, game.home(old.sphere), Measure::Growth);
        ensure(banked >= old.uses, Refusal::GrowthGone)?;
    }
    let new = Deed {
        outcome: Some(outcome),
        ..old.clone()
    };
    ledger.put(new.clone());
    let finding = if had_worked && outcome.succeeded() {
        effect::regrade(ledger, &new, moment)
    } else {
        effect::retract(ledger, old);
        effect::apply(ledger, &new, moment, roll.clone(), None)
    };
    // A33: a Trace that read as a failure and still does would, by being told again, say that its
    // quarry was secret.
    if action::as_read(game, old) != action::as_read(game, &new) {
        // A12: the pool of a Trace, or of extra uses, would give something away.
        let is_bare = new.uses == game.act_level(new.act) && new.traces().is_none();
        let shown = roll.filter(|_| is_bare).map_or(Shown::Nothing, Shown::Dice);
        let notice = action::acted(ledger, &new, finding, shown, None);
        ledger.tell(new.actor, notice);
    }
    Ok(())
}

/// A33: a storyteller may grant a lead to any action. It says what was done, and not by whom.
pub(super) fn lead(ledger: &mut Ledger, holder: CharacterId, entry: EntryId) -> Refused {
    let deed = ledger
        .before
        .deeds
        .get(&entry)
        .ok_or(Refusal::NotAnAction(entry))?;
    ledger.within(deed.sphere);
    let clue = witness::bare_clue(ledger, How::Granted, deed.sphere, deed.act);
    witness::tell_of(ledger, holder, deed, clue);
    Ok(())
}

/// I7: actions borrowed through the Allies and Mentor Backgrounds become aid, as a gift does.
pub(super) fn aid(
    ledger: &mut Ledger,
    character: CharacterId,
    place: Place,
    actions: Actions,
) -> Refused {
    ledger.check_place(place)?;
    let actions = actions.get();
    ensure(
        actions > 0 && actions.is_multiple_of(InfluenceNumbers::AID_RATE),
        Refusal::OddGift,
    )?;
    ledger.within(place.sphere);
    sheet::give_aid(ledger, None, character, place, actions);
    Ok(())
}

/// I13: grants a contact. With `named` it is as if Traced, and so can be Attacked.
pub(super) fn contact(
    ledger: &mut Ledger,
    holder: CharacterId,
    other: CharacterId,
    place: Place,
    named: bool,
) -> Refused {
    ledger.check_place(place)?;
    ledger.check_other(ledger.caller, holder, other)?;
    let unnumbered = Contact {
        holder,
        number: 0,
        sphere: place.sphere,
        city: pursued_from(ledger, holder, place),
        venue: place.city,
        other,
        other_city: place.city,
        meeting: Meeting::Granted,
        month: ledger.period().month,
        named,
        shared_with: Vec::new(),
    };
    let contact = close::add_contact(ledger, unnumbered);
    ledger.within(place.sphere);
    ledger.tell(holder, Notice::Contact(ledger.contact_view(&contact)));
    Ok(())
}

/// The contact's own city if its holder has Influence there, and otherwise their strongest.
fn pursued_from(game: &Game, holder: CharacterId, met: Place) -> CityId {
    if game.level(holder, met) > 0 {
        return met.city;
    }
    let strongest = game
        .places_of(holder)
        .into_iter()
        .filter(|place| place.sphere == met.sphere && game.level(holder, *place) > 0)
        .max_by_key(|place| game.level(holder, *place));
    strongest.unwrap_or(met).city
}

/// Resolves an endeavor ahead of the close. Unless told how it went, the Blocks so far decide.
pub(super) fn resolve(
    ledger: &mut Ledger,
    owner: CharacterId,
    number: u32,
    succeeds: Option<bool>,
) -> Refused {
    let order = ledger.find_order(owner, number)?;
    resolve_early(ledger, &order, succeeds)
}

pub(super) fn resolve_early(ledger: &mut Ledger, order: &Order, succeeds: Option<bool>) -> Refused {
    story::outcome::check_in_play(ledger, order.scene())?;
    close::resolve_early(ledger, order, succeeds)
}
