//! I17, step 5: each character's report. It says what worked, and never by how much.

use std::collections::BTreeMap;

use jiff::civil::Date;

use crate::rules::facts::{
    Fate, Judged, Judgement, LevelChange, Movement, Notice, OrderFinding, Reckoning, Report, Rise,
};
use crate::rules::ledger::Ledger;
use crate::rules::model::{ActionId, CharacterId, Contact, Game, Meeting, Order, OrderAim};

/// The part of a close that is one character's own.
#[derive(Default)]
struct Share<'a> {
    judged: Vec<&'a Judged>,
    contacts: Vec<&'a Contact>,
    movements: Vec<&'a Movement>,
}

/// I17: every character in play gets one report, eventful or not.
pub(super) fn send_all(ledger: &mut Ledger, reckoning: &Reckoning) {
    let mut shares: BTreeMap<CharacterId, Share> = BTreeMap::new();
    for judged in &reckoning.judged {
        shares
            .entry(judged.order.character)
            .or_default()
            .judged
            .push(judged);
    }
    for contact in &reckoning.contacts {
        shares
            .entry(contact.holder)
            .or_default()
            .contacts
            .push(contact);
    }
    for movement in &reckoning.movements {
        shares
            .entry(movement.character)
            .or_default()
            .movements
            .push(movement);
    }
    for character in ledger
        .before
        .characters
        .all()
        .filter(|character| !character.is_retired())
    {
        let share = shares.remove(&character.id).unwrap_or_default();
        let report = report(ledger, character.id, reckoning.month, share);
        ledger.tell(character.id, Notice::Report(Box::new(report)));
    }
}

fn report(ledger: &Ledger, character: CharacterId, month: Date, mut share: Share) -> Report {
    share.judged.sort_by_key(|judged| judged.order.number);
    let mut orders = Vec::new();
    for judged in &share.judged {
        // As it read when it was filed, before this close put a name to any contact.
        let order = ledger.before.order_view(&judged.order);
        orders.push((order, finding(ledger, judged, &share.contacts)));
    }
    let mut levels: Vec<LevelChange> = share
        .movements
        .iter()
        .map(|movement| level_change(ledger, movement))
        .collect();
    levels.sort_by(|first, second| first.place.cmp(&second.place));
    let next = ledger.period();
    Report {
        month,
        orders,
        contacts: share
            .contacts
            .iter()
            .map(|contact| ledger.contact_view(contact))
            .collect(),
        levels,
        next: next.month,
        locks: next.ends,
        budgets: ledger.budgets(character),
    }
}

/// What the owner of an order learns: none of the numbers that decided it.
fn finding(game: &Game, judged: &Judged, contacts: &[&Contact]) -> OrderFinding {
    match judged.verdict {
        Judgement::Void(_) => OrderFinding::Void,
        Judgement::Endeavor {
            succeeded: true, ..
        } => OrderFinding::Success,
        Judgement::Endeavor { .. } => OrderFinding::Blocked,
        Judgement::Trace {
            succeeded: true,
            other,
            ..
        } => OrderFinding::Named(game.name(other)),
        Judgement::Trace { .. } => OrderFinding::Failure,
        Judgement::Attack {
            succeeded: true, ..
        } => OrderFinding::Success,
        Judgement::Attack { .. } => OrderFinding::Failure,
        Judgement::Stood => match judged.order.aim {
            OrderAim::Watch(watched) => {
                OrderFinding::Seen(days_seen(&judged.order, watched, contacts))
            }
            _ => OrderFinding::Stood,
        },
    }
}

/// I12: a watcher learns how many attempts there were and when, and never who made them.
fn days_seen(watch: &Order, watched: ActionId, contacts: &[&Contact]) -> Vec<Date> {
    let mut days = Vec::new();
    for contact in contacts {
        if let Meeting::Seen { action, day } = contact.meeting
            && action == watched
            && contact.city == watch.city
            && contact.venue == watch.venue
        {
            days.push(day);
        }
    }
    days
}

fn level_change(game: &Game, movement: &Movement) -> LevelChange {
    let rise = match movement.fate {
        Fate::Lost => Rise::None,
        Fate::Grew => Rise::Grew,
        Fate::Capped => Rise::Capped,
        Fate::NoSeat | Fate::Tied => Rise::NoRoom,
    };
    LevelChange {
        place: game.place_name(movement.place),
        from: movement.from,
        to: movement.to,
        attacked: movement.losses > 0,
        rise,
    }
}
