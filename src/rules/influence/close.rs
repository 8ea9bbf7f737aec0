//! I17: the close of a month, in one entry.

use super::contest::{Contest, Endeavor, Obstacles, scene_of};
use super::legality::Docket;
use super::{growth, leftovers, report};
use crate::rules::facts::{Event, Judged, Judgement, Notice, Reckoning, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, Contact, Kind, Matter, Order, OrderState, Request, Time};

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
    for result in &judged {
        carry_out(ledger, result);
    }
    judged.extend(void);
    let mut contacts = Vec::new();
    for contact in contest.contacts.shuffled() {
        contacts.push(add_contact(ledger, contact));
    }

    // 2 to 4. Grow is banked, losses apply, and those who qualify rise.
    let movements = growth::settle(ledger, &legal, &contest.victors);

    ledger.lapse(|request| matches!(request.matter, Matter::Assist { .. }));
    ledger.put(ledger.next_period(today));
    leftovers::keep(ledger, &legal);
    super::standing::file_again(ledger);

    // 5. Every character gets one report.
    let reckoning = Reckoning {
        month: period.month,
        early: period.ends.is_some_and(|ends| today < ends),
        judged,
        contacts,
        movements,
        breaches: ledger.breaches(),
    };
    report::send_all(ledger, &reckoning, &contest.sightings);
    ledger.note(Event::Closed(Box::new(reckoning)));
}

/// G5, I14: an endeavor that succeeds is queued, and a Trace that does puts a name to its contact.
fn carry_out(ledger: &mut Ledger, Judged { order, verdict }: &Judged) {
    match verdict {
        Judgement::Endeavor {
            succeeded: true,
            noticed,
            ..
        } => {
            // One that was resolved early was queued then.
            if let Some(endeavor) = Endeavor::of(order)
                && order.state == OrderState::Sealed
            {
                queue_outcome(ledger, &endeavor, Some(noticed.clone()));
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

/// I13: contacts are numbered from 1 for each character.
pub fn add_contact(ledger: &mut Ledger, contact: Contact) -> Contact {
    let newest = ledger.contacts.of(contact.holder).next_back();
    let number = newest.map_or(1, |newest| newest.number + 1);
    let contact = Contact { number, ..contact };
    if contact.named {
        ledger.reveal(contact.holder, contact.other);
    }
    ledger.put(contact.clone());
    contact
}

/// G5: an endeavor that succeeds waits in the storytellers' queue for its written outcome.
fn queue_outcome(ledger: &mut Ledger, endeavor: &Endeavor, noticed: Option<Vec<CharacterId>>) {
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
        overt: endeavor.conceal == 0,
    };
    let card = ledger.enqueue(Some(endeavor.order.character), None, matter);
    ledger.put(Request {
        note: endeavor.order.note.clone(),
        ..card
    });
}

/// Takes an endeavor that no longer succeeded out of the queue, if it is still there.
fn unqueue_outcome(ledger: &mut Ledger, endeavor: &Endeavor) {
    let mut newest = None;
    for request in ledger.waiting(endeavor.order.character) {
        if let Matter::Outcome {
            action, details, ..
        } = &request.matter
            && *action == endeavor.action
            && details == endeavor.details
        {
            newest = Some(request.id);
        }
    }
    ledger.lapse(|request| Some(request.id) == newest);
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
        queue_outcome(ledger, &endeavor, None);
    } else if order.state == OrderState::Succeeded {
        unqueue_outcome(ledger, &endeavor);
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
pub fn judge(game: &crate::rules::model::Game) -> Vec<Judged> {
    Contest::run(game, &Docket::of(game).legal).judged
}

/// G5: puts an endeavor whose result was changed into the queue, or takes it out.
pub fn requeue(ledger: &mut Ledger, order: &Order, succeeded: bool) {
    let Some(endeavor) = Endeavor::of(order) else {
        return;
    };
    if succeeded {
        queue_outcome(ledger, &endeavor, None);
    } else {
        unqueue_outcome(ledger, &endeavor);
    }
}
