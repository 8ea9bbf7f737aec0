//! I17, step 5: each character's report. It says what worked, and never by how much.

use std::collections::BTreeMap;
use std::iter::repeat_n;

use jiff::civil::Date;

use super::lookouts::Sightings;
use crate::rules::facts::{
    Audience, Judged, Judgement, LevelChange, OrderFinding, Reckoning, Report, Rise, Subject,
};
use crate::rules::ledger::Ledger;
use crate::rules::limits::CONTACTS_FROM_AN_ORDER;
use crate::rules::model::{
    CharacterId, Contact, Fate, Game, Matter, Movement, OrderAim, OrderState, PeriodName,
};
use crate::rules::rulebook::Book;

/// The part of a close that is one character's own.
#[derive(Default)]
struct Share<'a> {
    judged: Vec<&'a Judged>,
    contacts: Vec<&'a Contact>,
    movements: Vec<&'a Movement>,
    unanswered: Vec<Subject>,
    unconfirmed: Vec<Subject>,
}

/// I17: every character in play gets one report, eventful or not.
pub(super) fn of_everyone(
    ledger: &Ledger,
    reckoning: &Reckoning,
    sightings: &Sightings,
) -> Vec<(CharacterId, Box<Report>)> {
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
    for request in ledger
        .requests
        .all()
        .filter(|request| request.verdict.is_none())
    {
        let Audience::Character(asker) = request.audience() else {
            continue;
        };
        let share = shares.entry(asker).or_default();
        match request.matter {
            Matter::OffList { .. } => share.unanswered.push(ledger.subject(request)),
            Matter::Offer { .. } => share.unconfirmed.push(ledger.subject(request)),
            _ => {}
        }
    }

    let mut reports = Vec::new();
    for character in ledger
        .before
        .characters
        .all()
        .filter(|character| !character.is_retired())
    {
        let share = shares.remove(&character.id).unwrap_or_default();
        let report = report(ledger, character.id, reckoning.month, share, sightings);
        reports.push((character.id, Box::new(report)));
    }
    reports
}

fn report(
    ledger: &Ledger,
    character: CharacterId,
    month: PeriodName,
    mut share: Share,
    sightings: &Sightings,
) -> Report {
    share.judged.sort_by_key(|judged| judged.order.number);
    let mut orders = Vec::new();
    for judged in &share.judged {
        // As it read when it was filed, before this close put a name to any contact.
        let order = ledger.before.order_view(&judged.order);
        orders.push((order, finding(ledger, judged, sightings)));
    }
    let mut levels: Vec<LevelChange> = share
        .movements
        .iter()
        .map(|movement| level_change(ledger, movement))
        .collect();
    levels.sort_by(|first, second| first.place.cmp(&second.place));
    let next = ledger.period();
    Report {
        is_corrected: false,
        period: ledger.before.period().number,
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
        refiled: ledger
            .orders_of(character)
            .filter(|order| order.standing)
            .map(|order| ledger.order_view(order))
            .collect(),
        dropped: super::standing::dropped(ledger, character),
        unanswered: share.unanswered,
        unconfirmed: share.unconfirmed,
    }
}

/// What the owner of an order learns: none of the numbers that decided it.
fn finding(game: &Game, judged: &Judged, sightings: &Sightings) -> OrderFinding {
    match judged.verdict {
        _ if judged.order.state == OrderState::SentBack => OrderFinding::Changed,
        Judgement::Void(_) => OrderFinding::Void,
        Judgement::Endeavor {
            succeeded: true, ..
        } => OrderFinding::Success,
        Judgement::Endeavor { .. } => OrderFinding::Blocked,
        Judgement::Trace {
            succeeded: true,
            other,
            is_higher,
            ..
        } => OrderFinding::traced(game.name(other), is_higher),
        Judgement::Follow { ref seen, .. } => {
            let named = seen
                .iter()
                .map(|order| order.map(|action| game.names().action(action)));
            OrderFinding::Followed(named.collect())
        }
        Judgement::Trace { .. } => OrderFinding::Failure,
        Judgement::Attack {
            succeeded: true, ..
        } => OrderFinding::Success,
        Judgement::Attack { .. } => OrderFinding::Failure,
        Judgement::Stood => match judged.order.aim {
            OrderAim::Watch(_) => seen(sightings.of(game, &judged.order)),
            _ => OrderFinding::Stood,
        },
    }
}

/// I12: a watcher learns how many attempts there were and when, and never who made them.
/// I13: the count stays true where there are too many for a contact each.
fn seen(attempts_by_day: Option<&BTreeMap<Date, u32>>) -> OrderFinding {
    let days: Vec<(Date, u32)> = attempts_by_day.cloned().into_iter().flatten().collect();
    let attempts: u32 = days.iter().map(|(_, attempts)| attempts).sum();
    if attempts as usize > CONTACTS_FROM_AN_ORDER {
        return OrderFinding::Crowd(days);
    }
    let each = days
        .into_iter()
        .flat_map(|(day, attempts)| repeat_n(day, attempts as usize));
    OrderFinding::Seen(each.collect())
}

pub(super) fn level_change(game: &Game, movement: &Movement) -> LevelChange {
    let rise = match movement.fate {
        Fate::Lost if movement.banked > 0 && game.book() == Book::DarkEpics => Rise::Emptied,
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
