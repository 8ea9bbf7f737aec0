//! C3: reopening a close discards nothing, and tells no player.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::rules::facts::{
    Change, Closing, Correction, Event, Judged, Judgement, Notice, Reckoning, StoryRefusal, Undoing,
};
use crate::rules::influence::void_orders;
use crate::rules::model::{
    Contact, EntryId, Fate, Holding, Kind, Matter, Measure, MoveResult, Movement, Order,
    OrderState, Passage, PassageKind, Place, ReadReport, Recess, Record, Row, SetAside, Shift,
};
use crate::rules::rulebook::Book;
use crate::rules::{Game, Ledger, Refused, ensure};

/// Makes a closed cycle the one in play again, and keeps all that came of its close, or after it.
/// `undone` are the other entries that this ruling undoes.
pub fn set_close_aside(
    ledger: &mut Ledger,
    close: &Undoing,
    closing: &Closing,
    undone: &[EntryId],
) -> Refused {
    let mut judged = closing.reckoning.judged.iter();
    let is_same_book = judged.all(|Judged { order, verdict, .. }| {
        matches!(verdict, Judgement::Void(_)) || ledger.check_book(order).is_ok()
    });
    ensure(is_same_book, StoryRefusal::ClosedUnderOtherBook.into())?;

    let earlier = close
        .changes
        .iter()
        .find_map(|change| match &change.before {
            Some(Row::SetAside(earlier)) => Some(earlier),
            _ => None,
        });
    let mut overruled = Vec::new();
    for (_, changes) in closing
        .overrulings
        .iter()
        .filter(|(entry, _)| !undone.contains(entry))
    {
        overruled.extend(changes);
    }
    let reports = read_reports(ledger, close, earlier);
    let period = *ledger
        .periods
        .get(&closing.period)
        .expect("a close's cycle is recalled");
    let zone = ledger.zone();
    let closed_on = closing.at.date(&zone);
    let next = ledger.period();
    let assists = ledger.requests.all().filter(|request| {
        request.verdict.is_none() && matches!(request.matter, Matter::Assist { .. })
    });
    let mut spans = earlier
        .map(|earlier| earlier.spans.clone())
        .unwrap_or_default();
    spans.push((close.entry, ledger.entry()));

    let mut aside = SetAside {
        period: period.number,
        spans,
        last_day: period
            .ends
            .map_or(closed_on, |ends| ends.last_day(&zone).min(closed_on)),
        orders: results(ledger, &closing.reckoning),
        insights: closing
            .reckoning
            .judged
            .iter()
            .filter_map(|judged| Some((judged.order.order_key(), judged.insight()?)))
            .collect(),
        movements: movements(&closing.reckoning, &overruled, ledger.book()),
        contacts: closing.reckoning.contacts.clone(),
        reports,
        next,
        series_end: period.ends.and_then(|ends| ledger.end_after(ends)),
        records: records_of(ledger, next.number),
        unfit: void_orders(ledger).iter().map(Order::order_key).collect(),
        assists: assists.map(|request| request.id).collect(),
        shifts: Vec::new(),
    };
    aside.contacts.retain(|made| {
        ledger
            .contacts
            .get(&(made.holder, made.number))
            .is_some_and(|held| held.event() == made.event())
    });

    ledger.carry(|ledger| {
        aside.shifts = restore_sheets(ledger, close, closing, &overruled, earlier);
        let leftovers = ledger
            .leftovers
            .all()
            .filter(|kept| kept.period == next.number);
        let leftovers = leftovers.cloned().map(Row::from).collect_vec();
        for record in aside.records.iter().cloned().chain(leftovers) {
            ledger.remove(record);
        }
        for change in close.changes.iter().chain(overruled).rev() {
            restore_knowledge(ledger, change);
        }
    });
    ledger.remove(next);
    for change in &close.changes {
        // An assist that the close let lapse waits again. One of the next cycle's that it voided does not.
        if let Some(Row::Request(lapsed)) = &change.before
            && matches!(lapsed.matter, Matter::Assist { .. })
            && earlier.is_none_or(|earlier| !earlier.assists.contains(&lapsed.id))
        {
            ledger.apply(Change {
                before: change.after.clone(),
                after: change.before.clone(),
            });
        }
    }

    let readers = aside.reports.iter().map(|read| read.character).collect();
    ledger.put(Recess {
        period: period.number,
        readers,
    });
    ledger.put(aside.clone());
    note_what_is_kept(ledger, aside);
    Ok(())
}

/// Each order that the close judged, with its result as that now stands.
fn results(game: &Game, closed: &Reckoning) -> Vec<(Order, MoveResult)> {
    let mut results = Vec::new();
    for Judged { order, verdict, .. } in &closed.judged {
        let today = game.orders.get(&order.key()).unwrap_or(order);
        results.push((today.clone(), today.result(Some(verdict))));
    }
    results.sort_by_key(|(order, _)| order.order_key());
    results
}

/// What the close did to each level, with the losses that storytellers have since ruled otherwise.
fn movements(closed: &Reckoning, overruled: &[&Change], book: Book) -> Vec<Movement> {
    let mut movements = closed.movements.clone();
    for change in overruled {
        let Row::Holding(
            held @ Holding {
                measure: Measure::Level,
                ..
            },
        ) = change.row()
        else {
            continue;
        };
        let place = Place {
            sphere: held.sphere,
            city: held.city,
        };
        let is_its = |moved: &Movement| moved.character == held.character && moved.place == place;
        let from = value(&change.before).unsigned_abs();
        let at = movements.iter().position(is_its).unwrap_or_else(|| {
            movements.push(Movement {
                character: held.character,
                place,
                from,
                to: from,
                losses: 0,
                banked: 0,
                fate: Fate::Lost,
            });
            movements.len() - 1
        });
        let by = value(&change.after) - value(&change.before);
        movements[at].to = movements[at].to.saturating_add_signed(by);
        movements[at].losses = movements[at].losses.saturating_add_signed(-by);
    }
    // D6: one of the levels that an overruled victim gave up was their rise.
    for moved in movements
        .iter_mut()
        .filter(|moved| moved.fate == Fate::Grew)
    {
        if book == Book::DarkEpics && moved.losses > 0 {
            (moved.fate, moved.losses) = (Fate::Lost, moved.losses - 1);
        }
    }
    movements.retain(|moved| moved.fate != Fate::Lost || moved.losses > 0);
    movements
}

/// The reports that have been read stand for now. The rest are withdrawn, to be sent at the close.
fn read_reports(
    ledger: &mut Ledger,
    close: &Undoing,
    earlier: Option<&SetAside>,
) -> Vec<ReadReport> {
    let mut read = earlier
        .map(|earlier| earlier.reports.clone())
        .unwrap_or_default();
    for told in &close.told {
        let (Notice::Report(report), Some(notice)) = (&told.notice, told.key) else {
            continue;
        };
        read.retain(|replaced| replaced.character != told.character);
        if told.seen {
            read.push(ReadReport {
                character: told.character,
                notice,
                attempts: report.attempts_noticed(),
            });
        } else {
            ledger.retractions.notices.push(notice);
        }
    }
    read
}

/// All that belongs to one cycle, but for what the close before it works out.
fn records_of(game: &Game, period: u32) -> Vec<Row> {
    let mut records = Vec::new();
    records.extend(
        game.orders
            .all()
            .filter(|order| order.period == period)
            .cloned()
            .map(Row::from),
    );
    records.extend(
        game.aids
            .all()
            .filter(|aid| aid.period == period)
            .cloned()
            .map(Row::from),
    );
    records.extend(
        game.late_levels
            .all()
            .filter(|late| late.period == period)
            .cloned()
            .map(Row::from),
    );
    records.extend(game.recesses.get(&period).cloned().map(Row::from));
    records.extend(game.set_asides.get(&period).cloned().map(Row::from));
    records
}

/// How one number on a sheet has moved since it went into the close.
struct Course {
    at_close: Holding,
    /// What the close and the storytellers' rulings on its orders added.
    by_close: i32,
}

fn value(side: &Option<Row>) -> i32 {
    match side {
        Some(Row::Holding(held)) => held.value.cast_signed(),
        _ => 0,
    }
}

/// Puts every level and bank back as it went into the close. Returns what else had changed them.
fn restore_sheets(
    ledger: &mut Ledger,
    close: &Undoing,
    closing: &Closing,
    overruled: &[&Change],
    earlier: Option<&SetAside>,
) -> Vec<Shift> {
    let mut courses = BTreeMap::new();
    for change in close.changes.iter().chain(&closing.since) {
        if let Row::Holding(held) = change.row() {
            let at_close = Holding {
                value: value(&change.before).unsigned_abs(),
                ..held.clone()
            };
            courses.entry(held.key()).or_insert(Course {
                at_close,
                by_close: 0,
            });
        }
    }
    for change in close.changes.iter().chain(overruled.iter().copied()) {
        if let Row::Holding(held) = change.row()
            && let Some(course) = courses.get_mut(&held.key())
        {
            course.by_close += value(&change.after) - value(&change.before);
        }
    }
    // A close that was itself made again had also brought back the changes from before.
    for shift in earlier.iter().flat_map(|earlier| &earlier.shifts) {
        let key = shift.from.key();
        let untouched = || Course {
            at_close: Holding {
                value: ledger.holdings.get(&key).map_or(0, |held| held.value),
                ..shift.from.clone()
            },
            by_close: 0,
        };
        let course = courses.entry(key).or_insert_with(untouched);
        course.by_close -= shift.left_to_make(course.at_close.value);
    }

    let mut shifts = Vec::new();
    for Course { at_close, by_close } in courses.into_values() {
        let Holding {
            character,
            sphere,
            city,
            measure,
            value,
        } = at_close;
        let place = Place { sphere, city };
        if ledger.characters.get(&character).is_none() {
            continue;
        }
        let left = ledger.held(character, place, measure);
        let by = left.cast_signed() - value.cast_signed() - by_close;
        ledger.hold(character, place, measure, value);
        if by != 0 {
            shifts.push(Shift {
                from: at_close,
                by,
                left,
            });
        }
    }
    shifts
}

/// Takes away the contacts and the names that a change gave.
fn restore_knowledge(ledger: &mut Ledger, change: &Change) {
    let held = match change.row() {
        Row::Contact(old) => ledger
            .contacts
            .get(&(old.holder, old.number))
            .map(|held| (old, held)),
        _ => None,
    };
    // The number of a contact that was withdrawn may have gone to another since.
    if held.is_some_and(|(old, held)| held.event() != old.event()) {
        return;
    }
    match (&change.before, change.row()) {
        (Some(Row::Contact(was)), _) => {
            // D8: whoever it has been passed to since still has it.
            let shared_with = held.map_or(was, |(_, held)| held).shared_with.clone();
            ledger.put(Contact {
                shared_with,
                ..was.clone()
            })
        }
        (None, made @ (Row::Contact(_) | Row::EarnedName(_))) => ledger.remove(made.clone()),
        _ => {}
    }
}

fn note_what_is_kept(ledger: &mut Ledger, aside: SetAside) {
    let is_filed =
        |record: &&Row| matches!(record, Row::Order(order) if order.state != OrderState::Withdrawn);
    let is_written =
        |words: &&Passage| words.kind != PassageKind::Withdrawn && ledger.is_set_aside(words.scene);
    ledger.note(Event::Mended(Correction::Reopened {
        period: aside.period,
        cards: ledger
            .requests
            .all()
            .filter(|card| card.is_queued() && ledger.has_set_aside(card))
            .count(),
        texts: ledger.passages.all().filter(is_written).count(),
        orders: aside.records.iter().filter(is_filed).count(),
        shifts: aside.shifts,
    }));
}

/// Refuses to undo an entry whose records are set aside, and so are not there to be put back.
pub fn check_not_set_aside(ledger: &Ledger, part: &Undoing) -> Refused {
    let is_next_cycles = ledger.set_aside().is_some_and(|aside| {
        aside
            .spans
            .iter()
            .any(|(close, reopening)| *close < part.entry && part.entry < *reopening)
    });
    for change in &part.changes {
        let is_out_of_reach = match change.row() {
            // A reopening is taken back only at once. After that, closing again does the same.
            Row::SetAside(_) if part.kind == Kind::Undo => part.entry != ledger.before.newest,
            Row::SetAside(_) => ledger.current(change.row()) != change.after,
            // A close of an earlier release is undone whole, which a reopened cycle would not outlast.
            Row::Period(_) if change.before.is_none() && part.kind == Kind::Close => {
                ledger.set_aside().is_some()
            }
            Row::Order(_)
            | Row::Aid(_)
            | Row::LateLevel(_)
            | Row::Period(_)
            | Row::Recess(_)
            | Row::Holding(_)
            | Row::Contact(_) => is_next_cycles,
            _ => false,
        };
        let why = match ledger.before.set_aside() {
            Some(_) => StoryRefusal::SetAside,
            None => StoryRefusal::ClosedAgain,
        };
        ensure(!is_out_of_reach, why.into())?;
    }
    Ok(())
}
