//! Changing the house rules. A change holds from then on: what is running keeps its end, and no
//! level is taken away.

use super::bulletin::{announce_with, changed_rules, period_end};
use crate::rules::facts::{
    Breach, Bulletin, Event, PeriodEnd, Refusal, Refused, SettingRefusal, ensure,
};
use crate::rules::influence::void_orders;
use crate::rules::ledger::Ledger;
use crate::rules::model::{Game, Kind, Order, Period, Stage, System};
use crate::rules::rulebook::Setting;

/// Sets rules together, so that only the rulebook that results need hold together.
pub(super) fn set(ledger: &mut Ledger, settings: &[Setting]) -> Refused {
    let system = ledger.system();
    let old = *ledger.rulebook();
    let mut new = old;
    // A book's numbers come first, so that any that are set with it stand.
    for setting in settings {
        if let Setting::Book(book) = setting {
            new = new.choosing(*book);
        }
    }
    for &setting in settings {
        ensure(setting.rule().applies(system), Refusal::OtherDesk(system))?;
        ensure(
            setting.is_allowed(),
            Refusal::HouseRuleValue(setting.rule()),
        )?;
        new = new.with(setting);
    }
    if let Some(contradiction) = new.contradiction() {
        return Err(SettingRefusal::Contradiction(contradiction).into());
    }
    ledger.file_under(Kind::Setting);
    if new == old {
        return Ok(());
    }
    ledger.put(new);

    let end = follow_cadence(ledger);
    // A month that was waiting for a storyteller is the timer's to close now.
    let period = ledger.period();
    if new.close != old.close && period.stage == Stage::Waiting {
        ledger.put(Period {
            stage: Stage::Reminded,
            ..period
        });
    }

    let unfit = newly_void(ledger);
    note_breaches(ledger, &unfit);
    let changes = changed_rules(system, &old, &new);
    announce_with(ledger, Bulletin::Rules { changes, end }, &unfit);
    Ok(())
}

/// Filed as an import, so that the next file does not take these for a storyteller's own.
pub(super) fn import(ledger: &mut Ledger, settings: &[Setting]) -> Refused {
    set(ledger, settings)?;
    ledger.file_under(Kind::Import);
    Ok(())
}

/// Under a new `refresh` or `cycle`, the present period runs to the next end of the new series.
/// One that is locked already stays locked.
fn follow_cadence(ledger: &mut Ledger) -> Option<PeriodEnd> {
    let period = ledger.period();
    let now = ledger.pause().since.unwrap_or(ledger.now);
    let is_locked =
        ledger.system() == System::Influence && period.ends.is_some_and(|ends| ends <= now);
    if ledger.cadence() == ledger.before.cadence() || is_locked {
        return None;
    }
    let mut ends = ledger.end_after(ledger.now);
    // I5: an end whose cycle was closed early is not come to twice.
    let last = ledger.periods.get(&(period.number - 1));
    let closed = last.and_then(|last| last.planned.or(last.ends));
    if ledger.system() == System::Influence && ends == closed {
        ends = closed.and_then(|closed| ledger.end_after(closed));
    }
    ledger.put(ledger.period_until(period.number, ends, ledger.now));
    let moved = ends.filter(|_| ends != period.ends);
    moved.map(|ends| period_end(ledger, ends))
}

/// The sealed orders that the close would now void, and would not have before.
fn newly_void(ledger: &Ledger) -> Vec<Order> {
    let already = void_orders(ledger.before);
    let mut orders = void_orders(ledger);
    orders.retain(|order| !already.contains(order));
    orders
}

/// The storyteller is told who is now over a limit, and which orders no longer fit.
fn note_breaches(ledger: &mut Ledger, unfit: &[Order]) {
    let mut breaches = ledger.breaches_since(ledger.before);
    // The orders themselves say it better.
    breaches.retain(|breach| !matches!(breach, Breach::Overspent { .. }));
    breaches.extend(unfit.iter().map(|order| Breach::Unfit {
        character: order.character,
        place: order.place(),
        order: order.number,
    }));
    let already = overspent(ledger.before);
    breaches.extend(
        overspent(ledger)
            .into_iter()
            .filter(|breach| !already.contains(breach)),
    );
    for breach in breaches {
        ledger.note(Event::Breach(breach));
    }
}

/// A2: wherever more uses are spent than a source gives.
fn overspent(game: &Game) -> Vec<Breach> {
    let mut breaches = Vec::new();
    for character in game.characters.all().map(|character| character.id) {
        for place in game.places_of(character) {
            let purses = game.purses(character, place.sphere);
            if purses
                .iter()
                .any(|purse| game.spent(character, place.sphere, purse.source) > purse.allowance)
            {
                breaches.push(Breach::Overspent { character, place });
            }
        }
    }
    breaches
}
