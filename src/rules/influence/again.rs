//! C3: closing a cycle again. It keeps all that belongs to an unchanged result, brings back what
//! was set aside, and tells only those whose report has changed.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::legality::Docket;
use super::{report, sheet};
use crate::rules::facts::{
    Correction, CorrectionNotice, Differences, Event, Flaw, Judged, Judgement, LevelChange, Notice,
    Reckoning, Report,
};
use crate::rules::model::{
    CharacterId, Contact, Holding, Measure, MoveResult, Order, OrderAim, OrderState, Period, Place,
    Row, SetAside, Shift, Stage, Verdict,
};
use crate::rules::rulebook::InfluenceNumbers;
use crate::rules::story::withdrawal;
use crate::rules::{Game, Ledger, Time};

/// C1: an order whose result is not the one that it had loses its card and its words.
pub(super) fn withdraw_what_has_turned(ledger: &mut Ledger, former: &SetAside, judged: &[Judged]) {
    for now in judged
        .iter()
        .filter(|now| now.order.state == OrderState::Sealed)
    {
        let scene = now.order.scene();
        let has_turned = former
            .former(now.order.order_key())
            .is_some_and(|(_, was)| *was != now.result());
        // An undo may have put back a card from an earlier close.
        let has_stale_card =
            now.result().worked() != Some(true) && ledger.waiting_card(scene).is_some();
        if has_turned || has_stale_card {
            withdrawal::withdraw(ledger, scene);
        }
    }
}

/// An undo may have put back a card that a later one had replaced.
pub(super) fn keep_newest_cards(ledger: &mut Ledger) {
    let mut seen = BTreeSet::new();
    for card in ledger.before.requests.all().rev() {
        if let Some(scene) = card.scene().filter(|_| card.is_queued())
            && !seen.insert(scene)
        {
            ledger.settle(card, Verdict::Lapsed);
        }
    }
}

/// Gives a close's contacts their numbers. Those that an earlier close made keep theirs, and new
/// ones follow them.
pub(super) fn numbered(
    ledger: &mut Ledger,
    former: Option<&SetAside>,
    made: Vec<Contact>,
) -> Vec<Contact> {
    let mut kept = BTreeMap::<_, Vec<u32>>::new();
    let mut newest = BTreeMap::<CharacterId, u32>::new();
    if let Some(former) = former {
        let known = holders_who_know_numbers(ledger, former);
        for old in former
            .contacts
            .iter()
            .rev()
            .filter(|old| known.contains(&old.holder))
        {
            kept.entry(old.event()).or_default().push(old.number);
        }
        for old in former.reserved_contacts() {
            if known.contains(&old.holder) {
                let newest = newest.entry(old.holder).or_default();
                *newest = old.number.max(*newest);
            }
        }
    }
    let mut contacts = Vec::new();
    for contact in made {
        let number = kept
            .get_mut(&contact.event())
            .and_then(Vec::pop)
            .unwrap_or_else(|| {
                let held = ledger
                    .contacts
                    .of(contact.holder)
                    .next_back()
                    .map_or(0, |held| held.number);
                held.max(newest.get(&contact.holder).copied().unwrap_or(0)) + 1
            });
        let contact = Contact { number, ..contact };
        ledger.put(contact.clone());
        contacts.push(contact);
    }
    contacts.sort_by_key(|contact| (contact.holder, contact.number));
    contacts
}

/// Anyone else is numbered afresh, since a gap would show them a contact that they never had.
fn holders_who_know_numbers(game: &Game, former: &SetAside) -> BTreeSet<CharacterId> {
    let mut known = BTreeSet::from_iter(former.reports.iter().map(|read| read.character));
    for record in &former.records {
        match record {
            Row::Order(order) if order.aim.contact().is_some() => _ = known.insert(order.character),
            Row::SetAside(later) => {
                known.extend(later.reserved_contacts().iter().map(|made| made.holder))
            }
            _ => {}
        }
    }
    for old in &former.contacts {
        if game
            .contacts
            .of(old.holder)
            .any(|granted| granted.number > old.number)
        {
            known.insert(old.holder);
        }
    }
    known
}

/// The cycle that a close opens. One that had been opened before keeps its end, unless the calendar
/// has been changed, or it is over and nobody had filed in it.
pub(super) fn next_period(game: &Game, today: Time) -> Period {
    if let Some(former) = game.set_aside() {
        let is_in_series =
            former.series_end == game.period().ends.and_then(|ends| game.end_after(ends));
        let is_over = former.next.ends.is_some_and(|ends| ends <= today);
        if is_in_series && !(is_over && former.records.is_empty()) {
            // It is too late to remind anyone of an end that has passed.
            let is_unreminded = is_over && former.next.stage == Stage::Open;
            let stage = if is_unreminded {
                Stage::Reminded
            } else {
                former.next.stage
            };
            return Period {
                stage,
                ..former.next
            };
        }
    }
    game.next_period(today)
}

/// Puts back the next cycle's orders, and the changes to sheets that came after the close. Returns
/// the orders that no longer fit, which are void.
pub(super) fn bring_back(
    ledger: &mut Ledger,
    former: &SetAside,
    contacts: &[Contact],
) -> Vec<Order> {
    let game = ledger.before;
    ledger.remove(former.clone());
    ledger.carry(|ledger| {
        for record in former
            .records
            .iter()
            .filter(|record| still_has_its_names(game, record))
        {
            ledger.put(record.clone());
        }
    });
    for shift in &former.shifts {
        make_again(ledger, shift);
    }

    let mut unfit = Docket::of(ledger).void;
    unfit.retain(|void| void.verdict != Judgement::Void(Flaw::Unapproved));
    // What was void already is left for its own close to say so.
    unfit.retain(|void| !former.unfit.contains(&void.order.order_key()));
    let mut voided = unfit.into_iter().map(|void| void.order).collect_vec();
    for record in &former.records {
        if let Row::Order(order) = record
            && order.state != OrderState::Withdrawn
            && has_lost_its_contact(ledger, former, contacts, order)
            && !voided.contains(order)
        {
            voided.push(order.clone());
        }
    }
    for order in &voided {
        let view = ledger.order_view(order);
        sheet::strike(ledger, order);
        withdrawal::withdraw(ledger, order.scene());
        ledger.tell(
            order.character,
            Notice::Mended(CorrectionNotice::NoLongerFits(view)),
        );
    }
    voided
}

fn make_again(ledger: &mut Ledger, shift: &Shift) {
    let Holding {
        character,
        sphere,
        city,
        measure,
        ..
    } = shift.from;
    let place = Place { sphere, city };
    let by = shift.left_to_make(ledger.before.held(character, place, measure));
    let mut value = ledger
        .held(character, place, measure)
        .saturating_add_signed(by);
    if measure == Measure::Level {
        value = value.min(InfluenceNumbers::TOP_LEVEL);
    }
    // An undo of the change itself would put back a number that this close no longer leaves.
    if value == shift.left {
        ledger.carry(|ledger| ledger.hold(character, place, measure, value));
    } else {
        ledger.hold(character, place, measure, value);
    }
}

/// A kept order's copy can outlast the character or the endeavor, if those were undone meanwhile.
fn still_has_its_names(game: &Game, record: &Row) -> bool {
    let Row::Order(order) = record else {
        return true;
    };
    record
        .characters()
        .iter()
        .all(|named| game.characters.get(named).is_some())
        && order
            .aim
            .action()
            .is_none_or(|named| game.actions.get(&named).is_some())
        && game.spheres.get(&order.sphere).is_some()
        && [order.city, order.venue]
            .iter()
            .all(|named| game.cities.get(named).is_some())
}

fn has_lost_its_contact(
    game: &Game,
    former: &SetAside,
    contacts: &[Contact],
    order: &Order,
) -> bool {
    let Some(number) = order.aim.contact() else {
        return false;
    };
    let is_it = |contact: &Contact| contact.holder == order.character && contact.number == number;
    if former.contacts.iter().any(is_it) && !contacts.iter().any(is_it) {
        return true;
    }
    // One that is not in memory is old, and only a Trace of the former close can have named it.
    let was_named = former.orders.iter().any(|(trace, result)| {
        trace.character == order.character
            && trace.aim == OrderAim::Trace(number)
            && result.worked() == Some(true)
    });
    match (game.contact_of(order), &order.aim) {
        (None, _) => was_named,
        (Some(contact), OrderAim::Trace(_)) => !contact.can_be_traced(game.book()),
        (Some(contact), OrderAim::Follow(_)) => !contact.named,
        (Some(contact), _) => !contact.can_be_attacked(game.book()),
    }
}

/// Sends each report that has changed or was never read, and notes what differs.
pub(super) fn tell_what_differs(
    ledger: &mut Ledger,
    former: &SetAside,
    closed: &Reckoning,
    reports: Vec<(CharacterId, Box<Report>)>,
    voided: Vec<Order>,
) {
    let differences = Differences {
        orders: orders_that_differ(former, closed),
        levels: ends_that_differ(former, closed),
        insights: insights_that_differ(former, closed),
        gained: missing_from(&former.contacts, &closed.contacts),
        lost: missing_from(&closed.contacts, &former.contacts),
        voided,
    };
    let mut changed =
        BTreeSet::from_iter(differences.orders.iter().map(|(order, ..)| order.character));
    changed.extend(
        differences
            .gained
            .iter()
            .chain(&differences.lost)
            .map(|contact| contact.holder),
    );

    changed.extend(differences.insights.iter().map(|order| order.character));
    let mut levels = BTreeMap::<CharacterId, Vec<LevelChange>>::new();
    for moved in &former.movements {
        levels
            .entry(moved.character)
            .or_default()
            .push(report::level_change(ledger, moved));
    }
    for (reader, mut report) in reports {
        let read = former.reports.iter().find(|read| read.character == reader);
        let had = levels.remove(&reader).unwrap_or_default();
        let has_same_levels = had.len() == report.levels.len()
            && had.iter().all(|level| report.levels.contains(level));
        let is_known = read.is_some_and(|read| read.attempts == report.attempts_noticed());
        if is_known && has_same_levels && !changed.contains(&reader) {
            continue;
        }
        ledger
            .retractions
            .notices
            .extend(read.map(|read| read.notice));
        report.is_corrected = read.is_some();
        ledger.tell(reader, Notice::Report(report));
    }
    ledger.note(Event::Mended(Correction::ClosedAgain(Box::new(
        differences,
    ))));
}

fn orders_that_differ(
    former: &SetAside,
    closed: &Reckoning,
) -> Vec<(Order, Option<MoveResult>, MoveResult)> {
    let mut differing = Vec::new();
    let mut judged = BTreeSet::new();
    for now in &closed.judged {
        judged.insert(now.order.order_key());
        let was = former.former(now.order.order_key()).filter(|(old, _)| {
            old.has_subject_of(&now.order)
                && (old.effect, old.stealth) == (now.order.effect, now.order.stealth)
        });
        let was = was.map(|(_, result)| *result);
        if was != Some(now.result()) {
            differing.push((now.order.clone(), was, now.result()));
        }
    }
    for (old, result) in &former.orders {
        if !judged.contains(&old.order_key()) {
            differing.push((old.clone(), Some(*result), MoveResult::Withdrawn));
        }
    }
    differing
}

fn insights_that_differ(former: &SetAside, closed: &Reckoning) -> Vec<Order> {
    let had = BTreeMap::from_iter(former.insights.iter().cloned());
    let differs = |now: &&Judged| match (had.get(&now.order.order_key()), now.insight()) {
        (Some(had), Some(has)) => *had != has && now.result().worked() != Some(false),
        _ => false,
    };
    closed
        .judged
        .iter()
        .filter(differs)
        .map(|now| now.order.clone())
        .collect()
}

fn ends_that_differ(former: &SetAside, closed: &Reckoning) -> Vec<(CharacterId, Place, u32, u32)> {
    let mut ends = BTreeMap::new();
    for was in &former.movements {
        ends.insert((was.character, was.place), (was.to, was.from));
    }
    for now in &closed.movements {
        ends.entry((now.character, now.place))
            .or_insert((now.from, now.to))
            .1 = now.to;
    }
    let differing = ends.into_iter().filter(|(_, (was, now))| was != now);
    differing
        .map(|((character, place), (was, now))| (character, place, was, now))
        .collect()
}

/// Those of `wanted` that are no event of `among`.
fn missing_from(among: &[Contact], wanted: &[Contact]) -> Vec<Contact> {
    let mut left = BTreeMap::<_, Vec<&Contact>>::new();
    for contact in among {
        left.entry(contact.event()).or_default().push(contact);
    }
    let is_missing =
        |contact: &&Contact| left.get_mut(&contact.event()).and_then(Vec::pop).is_none();
    wanted.iter().filter(is_missing).cloned().collect()
}
