//! Sharing the queue: narrators (G9), taking a card, sending one back, and many cards at once.

use std::collections::BTreeSet;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{Answer, Mend, Task, give_reason, mend, queue};
use crate::rules::command::Command;
use crate::rules::facts::{
    Event, History, Notice, Refusal, Refused, StoryEvent, StoryHeadline, StoryRefusal,
    TeamHeadline, TeamNotice, ensure,
};
use crate::rules::influence::filing::Filing;
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    Aid, Caller, CharacterId, Game, Kind, Name, Narrator, Need, Order, OrderState, PersonId,
    Request, RequestId, Row, Scene, SphereId, Take, Verdict,
};
use crate::rules::requests::petition;

/// Work on the team, or on the queue that it shares.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum TeamTask {
    Appoint(Narrator),
    Dismiss(PersonId),
    /// Says that the caller is writing a card. A storyteller may take one from anyone.
    Take(RequestId),
    PutBack(RequestId),
    /// Refunds an action that was filed under too small a name, and says why.
    SendBack {
        request: RequestId,
        scene: Scene,
        reason: String,
    },
    AnswerMany(Vec<Written>),
    /// Reminds each player who has anything left to spend.
    Remind,
    /// Files orders that were handed in on paper.
    FileOrders(Vec<(CharacterId, Filing)>),
}

/// One of many outcomes.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Written {
    pub card: RequestId,
    /// Whose card its writer took it for, if they said.
    pub actor: Option<Name>,
    /// `None` is routine.
    pub text: Option<String>,
}

impl TeamTask {
    pub(super) fn needs(&self) -> Option<Need> {
        match self {
            Self::SendBack {
                scene: Scene::Deed(entry),
                ..
            } => Some(Need::Past(*entry)),
            Self::SendBack { scene, .. } => Some(Need::Scene(*scene)),
            Self::FileOrders(orders) => {
                let pursued = orders
                    .iter()
                    .filter_map(|(character, filing)| Some((*character, filing.verb.contact()?)));
                Some(Need::Contacts(pursued.collect()))
            }
            _ => None,
        }
    }
}

impl From<TeamTask> for Command {
    fn from(task: TeamTask) -> Self {
        Task::Team(task).into()
    }
}

impl Task {
    /// G9: a narrator can Take, Ask, Narrate, Edit and mark one card Routine, and nothing else.
    /// This is the card, if the task is one of those.
    pub fn narrators_card(&self) -> Option<RequestId> {
        match self {
            Self::Team(TeamTask::Take(request) | TeamTask::PutBack(request))
            | Self::Answer {
                request,
                answer:
                    Answer::Say(_)
                    | Answer::Narrate(_)
                    | Answer::NarrateWithNews(_)
                    | Answer::Edit(_)
                    | Answer::Routine,
            } => Some(*request),
            _ => None,
        }
    }
}

/// G9: a card that is withheld from a narrator is refused just as one that does not exist. They
/// edit only their own words, and leave alone what another has taken.
pub(in crate::rules) fn check_narrator(game: &Game, caller: Caller, command: &Command) -> Refused {
    let Command::Desk { task, .. } = command else {
        return Ok(());
    };
    if caller.is_storyteller() {
        return Ok(());
    }
    let remit = game.remit(caller.person).ok_or(Refusal::StorytellersOnly)?;
    let id = task.narrators_card().ok_or(Refusal::StorytellersOnly)?;
    let card = game.requests.get(&id).filter(|card| remit.covers(card));
    let card = card.ok_or(Refusal::RequestGone)?;
    if card.verdict.is_some() {
        let outcome = card.scene().and_then(|scene| game.outcome_of(scene));
        let is_own = outcome.is_some_and(|outcome| outcome.author == caller.person);
        return ensure(
            is_own && card.decided_by == caller.person,
            Refusal::RequestGone,
        );
    }
    let is_free = game
        .taker(id)
        .is_none_or(|taker| Some(taker) == caller.person);
    ensure(is_free, StoryRefusal::CardTaken.into())
}

pub(super) fn carry_out(ledger: &mut Ledger, task: &TeamTask, history: &History) -> Refused {
    match task {
        TeamTask::Appoint(narrator) => appoint(ledger, narrator),
        TeamTask::Remind => super::orders::remind(ledger),
        TeamTask::FileOrders(orders) => super::orders::file_all(ledger, orders),
        TeamTask::Dismiss(person) => dismiss(ledger, *person),
        TeamTask::Take(card) => take(ledger, *card),
        TeamTask::PutBack(card) => put_back(ledger, *card),
        TeamTask::SendBack {
            request, reason, ..
        } => send_back(ledger, *request, reason, history),
        TeamTask::AnswerMany(outcomes) => answer_many(ledger, outcomes),
    }
}

pub(super) fn record(ledger: &mut Ledger, kind: Kind, headline: TeamHeadline) {
    ledger.kind = kind;
    let headline = StoryHeadline::Team(Box::new(headline));
    ledger.note(Event::Story(StoryEvent::Did(headline)));
}

fn appoint(ledger: &mut Ledger, narrator: &Narrator) -> Refused {
    let person = narrator.person;
    for sphere in narrator.spheres.iter().flatten() {
        ledger.check_sphere(*sphere)?;
    }
    ensure(
        ledger.narrators.get(&person) != Some(narrator),
        Refusal::NothingToChange,
    )?;
    ledger.put(narrator.clone());
    let names =
        |spheres: &Vec<SphereId>| spheres.iter().map(|id| ledger.sphere_name(*id)).collect();
    let notice = TeamNotice::Appointed {
        spheres: narrator.spheres.as_ref().map(names),
        waiting: given(ledger, person).len(),
    };
    ledger.tell(person, Notice::Team(notice));
    record(ledger, Kind::Setting, TeamHeadline::Appointed(person));
    Ok(())
}

fn dismiss(ledger: &mut Ledger, person: PersonId) -> Refused {
    let narrator = ledger.before.narrators.get(&person);
    ledger.remove(narrator.ok_or(Refusal::NothingToChange)?.clone());
    ledger.tell(person, Notice::Team(TeamNotice::Dismissed));
    record(ledger, Kind::Setting, TeamHeadline::Dismissed(person));
    Ok(())
}

/// Taking is no part of play, so like talk it is never undone and stands in the way of no undo.
fn take(ledger: &mut Ledger, request: RequestId) -> Refused {
    let card = ledger.before.open_request(request)?;
    let person = ledger.caller.person.ok_or(Refusal::StorytellersOnly)?;
    ensure(
        ledger.taker(request) != Some(person),
        Refusal::NothingToChange,
    )?;
    ledger.put(Take { request, person });
    let headline = TeamHeadline::Taken(petition(card, ledger.names()));
    record(ledger, Kind::Talk, headline);
    Ok(())
}

fn put_back(ledger: &mut Ledger, request: RequestId) -> Refused {
    let card = ledger.before.open_request(request)?;
    let take = ledger.before.takes.get(&request);
    ledger.remove(take.ok_or(Refusal::NothingToChange)?.clone());
    let headline = TeamHeadline::PutBack(petition(card, ledger.names()));
    record(ledger, Kind::Talk, headline);
    Ok(())
}

/// What was paid comes back, and there is no outcome. What others noticed stays noticed.
fn send_back(ledger: &mut Ledger, id: RequestId, reason: &str, history: &History) -> Refused {
    let card = ledger.before.open_request(id)?;
    let scene = card.scene().ok_or(Refusal::WrongAnswer)?;
    let reason = limits::required(reason, limits::DETAILS)?;
    let order = scene.order().and_then(|key| ledger.before.orders.get(&key));
    let notice = TeamNotice::SentBack {
        subject: ledger.subject(card),
        reason: reason.clone(),
        actions: order.map(|order| order.price),
    };
    ledger.tell(card.audience(), Notice::Team(notice));
    match (scene, order) {
        (_, Some(order)) => give_actions_back(ledger, order),
        (Scene::Deed(entry), _) => match mend::carry_out(ledger, Mend::Refund(entry), history) {
            // It was paid by a gift, or has been refunded already.
            Err(Refusal::NothingToGiveBack) => {}
            other => other?,
        },
        _ => return Err(Refusal::NothingToGiveBack),
    }
    ledger.settle(card, Verdict::Declined);
    give_reason(ledger, &reason);
    let headline = TeamHeadline::SentBack(petition(card, ledger.names()));
    record(ledger, Kind::Decision, headline);
    Ok(())
}

/// An order of the cycle in play is withdrawn. The actions of an earlier one come back as aid.
fn give_actions_back(ledger: &mut Ledger, order: &Order) {
    ledger.within(order.sphere);
    let period = ledger.period().number;
    if order.period == period {
        return ledger.put(Order {
            state: OrderState::Withdrawn,
            ..order.clone()
        });
    }
    let id = ledger.new_id();
    ledger.put(Aid {
        character: order.character,
        id,
        period,
        sphere: order.sphere,
        city: order.city,
        actions: order.price,
    });
}

/// A card that was answered meanwhile, or is not whose its writer thought, is left alone.
fn answer_many(ledger: &mut Ledger, outcomes: &[Written]) -> Refused {
    let mut narrated = 0;
    let mut routine = 0;
    let mut left = Vec::new();
    for written in outcomes {
        if !awaits(ledger, written) {
            left.push(written.card);
        } else if let Some(text) = &written.text {
            queue::answer(ledger, written.card, &Answer::Narrate(text.clone()))?;
            narrated += 1;
        } else {
            queue::answer(ledger, written.card, &Answer::Routine)?;
            routine += 1;
        }
    }
    let headline = TeamHeadline::AnsweredMany {
        narrated,
        routine,
        left,
    };
    record(ledger, Kind::Story, headline);
    Ok(())
}

fn awaits(game: &Game, written: &Written) -> bool {
    let Ok(card) = game.open_request(written.card) else {
        return false;
    };
    let (Some(actor), Some(_)) = (card.character, card.scene()) else {
        return false;
    };
    let named = written.actor.as_ref();
    named.is_none_or(|named| named.is_same(&game.name(actor)))
}

/// The waiting cards that a person is given as a narrator.
fn given(game: &Game, person: PersonId) -> BTreeSet<RequestId> {
    match game.remit(Some(person)) {
        Some(remit) => remit.cards().map(|card| card.id).collect(),
        None => BTreeSet::new(),
    }
}

/// What follows for the team from any ruling, whoever made it.
pub(in crate::rules) fn follow_up(ledger: &mut Ledger) {
    let game = ledger.before;
    let erased = ledger
        .caller
        .person
        .filter(|_| ledger.kind == Kind::Erasure);
    if let Some(narrator) = erased.and_then(|person| game.narrators.get(&person)) {
        ledger.remove(narrator.clone());
    }
    for take in game.takes.all() {
        let was_dismissed = game.narrators.get(&take.person).is_some()
            && ledger.narrators.get(&take.person).is_none();
        let is_settled = ledger.open_request(take.request).is_err();
        if is_settled || was_dismissed || erased == Some(take.person) {
            ledger.remove(take.clone());
        }
    }
    call_narrators(ledger);
}

/// A narrator is told when cards arrive at an empty desk, and once at each close that brings any.
fn call_narrators(ledger: &mut Ledger) {
    let is_card = |card: &Request| card.is_queued() && card.scene().is_some();
    let queues_any = ledger
        .changes()
        .any(|change| matches!(&change.after, Some(Row::Request(card)) if is_card(card)));
    if !queues_any {
        return;
    }
    for person in ledger
        .narrators
        .all()
        .map(|narrator| narrator.person)
        .collect_vec()
    {
        let had = given(ledger.before, person);
        let has = given(ledger, person);
        if !has.is_subset(&had) && (had.is_empty() || ledger.kind == Kind::Close) {
            ledger.tell(person, Notice::Team(TeamNotice::CardsWait(has.len())));
        }
    }
}
