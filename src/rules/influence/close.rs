//! I17: the close of a month, in one entry.

use super::contest::{Contest, Endeavor, Obstacles, scene_of};
use super::legality::Docket;
use super::{again, growth, leftovers, report};
use crate::rules::Game;
use crate::rules::facts::{
    Event, Judged, Judgement, Notice, Reckoning, Refusal, Refused, Unfinished, ensure,
};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    CharacterId, Contact, DAY, Kind, Matter, Order, OrderState, Outsider, Passage, Request,
    SetAside, System, Time, Verdict, Writing,
};
use crate::rules::requests::request_line;

/// I5, I17: the month's orders resolve together. Then the next month opens, or the one that
/// `today` is in if that is later.
pub fn close(ledger: &mut Ledger, today: Time) {
    let game = ledger.before;
    let period = game.period();
    ledger.file_under(Kind::Close);
    let Docket { legal, void } = Docket::of(game);
    for &order in &legal {
        ledger.rely(order);
    }

    // 1. Endeavors against Blocks, Watches against Conceal, Traces, Attacks.
    let contest = Contest::run(game, &legal);
    let mut judged = contest.judged;
    judged.extend(void);
    let former = game.set_aside();
    if let Some(former) = former {
        again::keep_newest_cards(ledger);
        again::withdraw_what_has_turned(ledger, former, &judged);
    }
    for result in &judged {
        carry_out(ledger, result);
    }
    let contacts = again::numbered(ledger, former, contest.contacts.shuffled());

    // 2 to 4. Grow is banked, losses apply, and those who qualify rise.
    let movements = growth::settle(ledger, &legal, &contest.victors);

    ledger.lapse(|request| {
        matches!(request.matter, Matter::Assist { .. }) && !game.has_set_aside(request)
    });
    ledger.put(again::next_period(ledger, today));
    leftovers::keep(ledger, &legal);
    let voided = former.map(|former| again::bring_back(ledger, former, &contacts));
    super::standing::file_again(ledger);

    // 5. Every character gets one report.
    let reckoning = Reckoning {
        month: period.month,
        early: period.ends.is_some_and(|ends| today < ends),
        judged,
        contacts,
        movements,
        breaches: ledger.breaches(),
        unfinished: unfinished(ledger, today),
    };
    let reports = report::of_everyone(ledger, &reckoning, &contest.sightings);
    match former.zip(voided) {
        Some((former, voided)) => {
            again::tell_what_differs(ledger, former, &reckoning, reports, voided)
        }
        None => reports
            .into_iter()
            .for_each(|(reader, report)| ledger.tell(reader, Notice::Report(report))),
    }
    ledger.note(Event::Closed(Box::new(reckoning)));
}

/// What waits for an answer or a confirmation, and a next cycle of under a third of the usual length.
fn unfinished(game: &Game, today: Time) -> Vec<Unfinished> {
    let mut open = Vec::new();
    for request in game
        .requests
        .all()
        .filter(|request| request.verdict.is_none())
    {
        let line = || request_line(request, game.names());
        match request.matter {
            Matter::Offer { .. } => open.push(Unfinished::Unconfirmed(line())),
            Matter::Assist { .. } => {}
            _ if request.awaits_decision() => open.push(Unfinished::Unanswered(line())),
            _ => {}
        }
    }
    if let Some(ends) = game.period().ends.filter(|ends| *ends > today)
        && let Some(next_ends) = game.end_after(ends)
        && 3 * (ends.0 - today.0) < next_ends.0 - ends.0
    {
        let half_days = (ends.0 - today.0 + DAY / 4) / (DAY / 2);
        open.push(Unfinished::ShortCycle(half_days as u32));
    }
    open
}

/// G5, I14: an endeavor that succeeds is queued, and a Trace that does puts a name to its contact.
fn carry_out(ledger: &mut Ledger, Judged { order, verdict, .. }: &Judged) {
    match verdict {
        Judgement::Endeavor {
            succeeded: true,
            noticed,
            ..
        } => {
            // One that was resolved early was queued then. C3: so was one that has been judged before.
            let scene = order.scene();
            let has_card =
                ledger.before.set_aside().is_some() && ledger.waiting_card(scene).is_some();
            if has_card {
                note_watchers(ledger, order, noticed);
            } else if order.state == OrderState::Sealed
                && !(ledger.before.is_set_aside(Some(scene)) && ledger.outcome_of(scene).is_some())
            {
                queue_outcome(ledger, order, Some(noticed.clone()));
            }
        }
        Judgement::Trace {
            succeeded: true, ..
        } => {
            if let Some(contact) = ledger.before.contact_of(order) {
                ledger.reveal(contact.holder, contact.other);
                ledger.put(Contact {
                    named: true,
                    ..contact.clone()
                });
            }
        }
        _ => {}
    }
}

/// C3: a card that has waited through a reopening says who noticed at the second close.
fn note_watchers(ledger: &mut Ledger, order: &Order, watchers: &[CharacterId]) {
    if let Some(mut card) = ledger.waiting_card(order.scene()).cloned()
        && let Matter::Outcome {
            noticed: Some(noticed),
            ..
        } = &mut card.matter
        && noticed != watchers
    {
        *noticed = watchers.to_vec();
        ledger.carry(|ledger| ledger.put(card));
    }
}

/// I13: contacts are numbered from 1 for each character. C3: those that are set aside keep theirs.
pub fn add_contact(ledger: &mut Ledger, contact: Contact) -> Contact {
    let reserved = ledger
        .before
        .set_aside()
        .map(SetAside::reserved_contacts)
        .unwrap_or_default();
    let own = reserved
        .into_iter()
        .filter(|own| own.holder == contact.holder);
    let numbers = ledger
        .contacts
        .of(contact.holder)
        .chain(own)
        .map(|own| own.number);
    let contact = Contact {
        number: numbers.max().unwrap_or(0) + 1,
        ..contact
    };
    if contact.named {
        ledger.reveal(contact.holder, contact.other);
    }
    ledger.put(contact.clone());
    contact
}

/// G5: an endeavor that succeeds waits in the storytellers' queue for its written outcome.
pub fn queue_outcome(ledger: &mut Ledger, order: &Order, noticed: Option<Vec<CharacterId>>) {
    let Some(endeavor) = Endeavor::of(order) else {
        return;
    };
    if ledger.character(endeavor.order.character).is_npc() {
        return;
    }
    let matter = Matter::Outcome {
        place: scene_of(endeavor.order),
        action: endeavor.action,
        details: endeavor.details.to_owned(),
        deed: None,
        order: Some(endeavor.order.order_key()),
        roll: None,
        noticed,
        overt: Writing::Details {
            system: System::Influence,
            covert: endeavor.conceal > 0,
        }
        .reaches(Outsider::Narrator),
    };
    let card = ledger.enqueue(Some(endeavor.order.character), None, matter);
    let card = Request {
        note: endeavor.order.note.clone(),
        ..card
    };
    ledger.put(card.clone());

    // What a storyteller wrote of it while it was still sealed answers its card.
    let is_first_result =
        order.state == OrderState::Sealed && order.period == ledger.before.period().number;
    if let Some(written) = ledger
        .outcome_of(order.scene())
        .filter(|_| is_first_result)
        .cloned()
    {
        ledger.put(Request {
            verdict: Some(Verdict::Narrated),
            decided_by: written.author,
            ..card.clone()
        });
        ledger.put(Passage {
            awaited: written.held.then(|| Box::new(card)),
            ..written.clone()
        });
    }
}

/// Resolves one endeavor now, against the Blocks filed so far or by a storyteller's `verdict`.
/// Watches wait for the close.
pub fn resolve_early(ledger: &mut Ledger, order: &Order, verdict: Option<bool>) -> Refused {
    let endeavor = Endeavor::of(order).ok_or(Refusal::NotAnEndeavor)?;
    let legal = Docket::of(ledger.before).legal;
    let block = Obstacles::among(&legal).block_against(&endeavor);
    let succeeded = match verdict {
        Some(succeeded) => succeeded,
        None => {
            ensure(legal.contains(&order), Refusal::WouldBeVoid)?;
            ensure(order.state == OrderState::Sealed, Refusal::NothingToChange)?;
            endeavor.gets_past(block)
        }
    };
    let state = if succeeded {
        OrderState::Succeeded
    } else {
        OrderState::Blocked
    };
    ensure(state != order.state, Refusal::NothingToChange)?;

    if succeeded {
        queue_outcome(ledger, order, None);
    }
    let order = Order {
        state,
        ..order.clone()
    };
    ledger.put(order.clone());
    ledger.concerns_in(order.character, order.sphere);
    let notice = Notice::ResolvedEarly {
        order: ledger.order_view(&order),
        succeeded,
    };
    ledger.tell(order.character, notice);
    ledger.note(Event::ResolvedEarly { order, block });
    Ok(())
}

/// What the month's orders would come to, were it closed now.
pub fn judge(game: &Game) -> Vec<Judged> {
    Contest::run(game, &Docket::of(game).legal).judged
}
