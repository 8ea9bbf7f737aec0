//! Changing the result of one Influence order, with what follows from it.

use std::collections::BTreeSet;

use crate::rules::desk::overrides;
use crate::rules::facts::{
    Change, CorrectionNotice, Judged, Judgement, LastClose, Notice, OrderFinding, Override, Past,
    Refusal, Refused, ensure,
};
use crate::rules::influence::{close, sheet};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    ActionId, CharacterId, Contact, EntryId, Game, Kind, Measure, Meeting, Order, OrderAim,
    OrderState, Place, Record, Row,
};
use crate::rules::rulebook::{AttackLosses, InfluenceNumbers};

/// The one order that an entry filed or, for the last close, judged, as it now stands.
pub(super) fn find(
    game: &Game,
    entry: EntryId,
    past: &Past,
    character: Option<CharacterId>,
    number: Option<u32>,
) -> Refused<Order> {
    let last_month = game.period().number - 1;
    let mut orders = Vec::new();
    if past
        .last_close
        .as_ref()
        .is_some_and(|close| close.entry == entry)
    {
        orders.extend(game.orders.all().filter(|order| order.period == last_month));
    } else {
        ensure(
            past.kind != Kind::Close || past.is_undone,
            Refusal::TooOldToMend,
        )?;
    }
    for change in &past.changes {
        if let Some(Row::Order(filed)) = &change.after
            && past.kind != Kind::Close
        {
            ensure(filed.period >= last_month, Refusal::TooOldToMend)?;
            orders.extend(
                game.orders
                    .get(&((filed.character, filed.period), filed.number)),
            );
        }
    }
    orders.retain(|order| {
        order.state != OrderState::Withdrawn
            && character.is_none_or(|character| character == order.character)
            && number.is_none_or(|number| number == order.number)
    });
    match orders[..] {
        [only] => Ok(only.clone()),
        [] => Err(Refusal::NotAnAction(entry)),
        _ => Err(Refusal::SeveralOrders(entry)),
    }
}

/// Before its close, an order is resolved early. After it, the rest of the month stands as it was.
pub(super) fn change_result(
    ledger: &mut Ledger,
    order: &Order,
    succeeds: bool,
    past: &Past,
) -> Refused {
    let Some(last_close) = past
        .last_close
        .as_ref()
        .filter(|_| order.period < ledger.period().number)
    else {
        return overrides::resolve_early(ledger, order, Some(succeeds));
    };
    let month = Month::of(ledger.before, last_close);
    let has_a_result = matches!(
        order.aim,
        OrderAim::Act { .. } | OrderAim::Trace(_) | OrderAim::Attack(_)
    );
    ensure(has_a_result, Refusal::NoResultToChange)?;
    ensure(month.succeeded(order) != succeeds, Refusal::NothingToChange)?;

    // The close made this month, so it cannot now be undone without this entry.
    ledger.rely(&ledger.period());
    ledger.concerns_in(order.character, order.sphere);
    let state = if succeeds {
        OrderState::Succeeded
    } else {
        OrderState::Blocked
    };
    ledger.put(Order {
        state,
        ..order.clone()
    });

    let contact = order
        .aim
        .contact()
        .and_then(|number| ledger.before.contacts.get(&(order.character, number)));
    let finding = match (&order.aim, contact) {
        (OrderAim::Act { action, .. }, _) => endeavor(ledger, order, *action, succeeds),
        (OrderAim::Trace(_), Some(contact)) => {
            trace(ledger, contact, month.verdict(order), succeeds)
        }
        (OrderAim::Attack(_), Some(contact)) => attack(ledger, &month, order, contact, succeeds),
        _ => return Err(Refusal::Gone),
    };
    let view = ledger.before.order_view(order);
    ledger.tell(
        order.character,
        Notice::Mended(CorrectionNotice::Order {
            order: view,
            finding,
        }),
    );
    Ok(())
}

/// G5: an endeavor that now succeeds waits for its outcome.
fn endeavor(ledger: &mut Ledger, order: &Order, action: ActionId, succeeds: bool) -> OrderFinding {
    if !succeeds {
        return OrderFinding::Blocked;
    }
    close::queue_outcome(ledger, order, None);
    withdraw_meetings_with_blockers(ledger, order, action);
    OrderFinding::Success
}

/// I13: an attempt that was not Blocked met no Block's owner. Each pair of contacts goes, but for
/// one that its holder has already begun to pursue.
fn withdraw_meetings_with_blockers(ledger: &mut Ledger, order: &Order, action: ActionId) {
    let game = ledger.before;
    let Some(month) = game.periods.get(&order.period).map(|period| period.month) else {
        return;
    };
    let from_this = |contact: &&Contact| contact.month == month && contact.venue == order.venue;
    // Two attempts that were Blocked alike made two contacts with each owner, and only one goes.
    let mut blockers = BTreeSet::new();
    for own in game.contacts.of(order.character).filter(from_this) {
        if own.meeting != Meeting::BlockedYou(action)
            || own.city != order.city
            || !blockers.insert(own.other)
        {
            continue;
        }
        withdraw(ledger, own);
        let mut theirs = game.contacts.of(own.other).filter(from_this);
        if let Some(theirs) = theirs.find(|theirs| {
            theirs.meeting == Meeting::YouBlocked(action) && theirs.other == order.character
        }) {
            withdraw(ledger, theirs);
        }
    }
}

fn withdraw(ledger: &mut Ledger, contact: &Contact) {
    let mut orders = ledger
        .before
        .orders
        .of((contact.holder, ledger.period().number));
    if contact.named || orders.any(|order| order.aim.contact() == Some(contact.number)) {
        return;
    }
    ledger.remove(contact.clone());
    ledger.tell(
        contact.holder,
        Notice::Mended(CorrectionNotice::ContactWithdrawn {
            number: contact.number,
        }),
    );
}

/// I14, I15: a Trace that now succeeds names its contact. One that no longer does takes the name
/// away, and with it any Attack or Follow that was filed on the strength of it.
fn trace(
    ledger: &mut Ledger,
    contact: &Contact,
    verdict: Option<&Judgement>,
    succeeds: bool,
) -> OrderFinding {
    ledger.put(Contact {
        named: succeeds,
        ..contact.clone()
    });
    if succeeds {
        let is_higher = match verdict {
            Some(Judgement::Trace { is_higher, .. }) => *is_higher,
            _ => None,
        };
        return OrderFinding::traced(ledger.reveal(contact.holder, contact.other).name, is_higher);
    }
    for order in ledger.before.orders_to_come(contact.holder) {
        if [OrderAim::Attack, OrderAim::Follow]
            .map(|aim| aim(contact.number))
            .contains(&order.aim)
        {
            sheet::strike(ledger, order);
            let struck = Override::Struck(ledger.before.order_view(order));
            ledger.tell(contact.holder, Notice::Overridden(struck));
        }
    }
    OrderFinding::Failure
}

/// I15: the victim's level moves by the difference that this result would have made at the close.
/// D6: the first Attack to get through also takes their Growth, and any level that it had bought.
fn attack(
    ledger: &mut Ledger,
    month: &Month,
    order: &Order,
    contact: &Contact,
    succeeds: bool,
) -> OrderFinding {
    let victim = contact.other;
    let place = contact.other_place();
    let without_it = month.levels_taken(contact, order, false);
    let with_it = month.levels_taken(contact, order, true);
    let (mut levels, mut growth) = (with_it - without_it, 0);
    if let Some(Judgement::Attack {
        at_stake: Some(bank),
        ..
    }) = month.verdict(order)
        && without_it == 0
        && with_it > 0
    {
        let surplus = month.surplus_after_rise(victim, place);
        levels += u32::from(surplus.is_some());
        growth = surplus.unwrap_or(*bank);
    }

    let from = ledger.held(victim, place, Measure::Level);
    let banked = ledger.held(victim, place, Measure::Growth);
    let (to, left, finding) = if succeeds {
        (
            from.saturating_sub(levels),
            banked.saturating_sub(growth),
            OrderFinding::Success,
        )
    } else {
        (
            (from + levels).min(InfluenceNumbers::TOP_LEVEL),
            banked + growth,
            OrderFinding::Failure,
        )
    };
    if (to, left) != (from, banked) {
        ledger.hold(victim, place, Measure::Level, to);
        ledger.hold(victim, place, Measure::Growth, left);
        let notice = CorrectionNotice::Attack {
            period: order.period,
            place: ledger.place_name(place),
            from,
            to,
            growth: (left != banked).then_some((banked, left)),
        };
        ledger.tell(victim, Notice::Mended(notice));
    }
    finding
}

/// The last month, as its close judged it and as storytellers have ruled since.
struct Month<'a> {
    game: &'a Game,
    /// The game with the levels that were held before the close.
    before: Game,
    judged: Vec<Judged>,
    changes: &'a [Change],
}

impl<'a> Month<'a> {
    fn of(game: &'a Game, close: &'a LastClose) -> Self {
        let mut before = game.clone();
        for change in &close.changes {
            match (&change.before, change.row()) {
                (Some(held @ Row::Holding(_)), _) => before.insert(held.clone()),
                (None, opened @ Row::Period(_)) => before.delete(opened),
                _ => {}
            }
        }
        let judged = close
            .judged
            .clone()
            .unwrap_or_else(|| close::judge(&before));
        Self {
            game,
            before,
            judged,
            changes: &close.changes,
        }
    }

    fn verdict(&self, order: &Order) -> Option<&Judgement> {
        let judged = self
            .judged
            .iter()
            .find(|judged| is_same(&judged.order, order))?;
        Some(&judged.verdict)
    }

    /// `order` is as it now stands, so its state holds any storyteller's word.
    fn succeeded(&self, order: &Order) -> bool {
        order.result(self.verdict(order)).worked() == Some(true)
    }

    /// What was left in an Influence's bank, if it rose at the close.
    fn surplus_after_rise(&self, character: CharacterId, place: Place) -> Option<u32> {
        let left_by_close = |measure| {
            let key = (character, place.sphere, place.city, measure);
            let change = self
                .changes
                .iter()
                .find(|change| matches!(change.row(), Row::Holding(held) if held.key() == key));
            match change.map(|change| &change.after) {
                Some(Some(Row::Holding(held))) => held.value,
                Some(_) => 0,
                None => self.before.held(character, place, measure),
            }
        };
        let has_risen =
            left_by_close(Measure::Level) > self.before.held(character, place, Measure::Level);
        has_risen.then(|| left_by_close(Measure::Growth))
    }

    /// I15: the levels that the month's Attacks take from a contact's Influence, were `mended` to
    /// go as `succeeds` says. Each attacker takes one, or by house rule all together do.
    fn levels_taken(&self, target: &Contact, mended: &Order, succeeds: bool) -> u32 {
        let mut victors = BTreeSet::new();
        for order in self
            .game
            .orders
            .all()
            .filter(|order| order.period == mended.period)
        {
            let OrderAim::Attack(number) = order.aim else {
                continue;
            };
            let Some(contact) = self.game.contacts.get(&(order.character, number)) else {
                continue;
            };
            let has_same_victim =
                contact.other == target.other && contact.other_place() == target.other_place();
            let won = if is_same(order, mended) {
                succeeds
            } else {
                self.succeeded(order)
            };
            if has_same_victim && won {
                victors.insert(order.character);
            }
        }
        let taken = match self.game.rulebook().attack_losses {
            AttackLosses::Each => victors.len() as u32,
            AttackLosses::One => u32::from(!victors.is_empty()),
        };
        taken.min(self.before.level(target.other, target.other_place()))
    }
}

fn is_same(one: &Order, other: &Order) -> bool {
    one.character == other.character && one.number == other.number
}
