//! Sharing the queue: narrators (G9), and taking a card.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::{Answer, Task};
use crate::rules::facts::{
    Notice, QueueHeadline, QueueNotice, Refusal, Refused, StoryRefusal, ensure,
};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Caller, Game, Kind, Name, Narrator, PersonId, Request, RequestId, Row, SphereId, Take,
    Withholding,
};
use crate::rules::requests::request_line;

impl Task {
    /// G9: a narrator can Take, Ask, Narrate, Edit and mark one card Routine, and nothing else.
    /// This is the card, if the task is one of those.
    pub fn narrators_card(&self) -> Option<RequestId> {
        match self {
            Self::Take(request)
            | Self::PutBack(request)
            | Self::Answer {
                request,
                answer: Answer::Say(_) | Answer::Narrate(_) | Answer::Edit(_) | Answer::Routine,
            } => Some(*request),
            _ => None,
        }
    }
}

/// G9: a card that is withheld from a narrator is refused just as one that does not exist. They
/// edit only their own words, and leave alone what another has taken.
pub(in crate::rules) fn check_narrator(game: &Game, caller: Caller, task: &Task) -> Refused {
    if caller.is_storyteller() {
        return Ok(());
    }
    let remit = game.remit(caller.person).ok_or(Refusal::StorytellersOnly)?;
    let id = task.narrators_card().ok_or(Refusal::StorytellersOnly)?;
    let card = game
        .requests
        .get(&id)
        .filter(|card| remit.covers(card) && !game.has_set_aside(card));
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

pub(super) fn appoint(ledger: &mut Ledger, narrator: &Narrator) -> Refused {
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
    let notice = QueueNotice::Appointed {
        spheres: narrator.spheres.as_ref().map(names),
        waiting: given(ledger, person).len(),
        held: ledger.never_given_to(person),
    };
    ledger.tell(person, Notice::Team(notice));
    ledger.file_under(Kind::Setting);
    ledger.title(QueueHeadline::Appointed(person));
    Ok(())
}

pub(super) fn dismiss(ledger: &mut Ledger, person: PersonId) -> Refused {
    let narrator = ledger.before.narrators.get(&person);
    ledger.remove(narrator.ok_or(Refusal::NothingToChange)?.clone());
    ledger.tell(person, Notice::Team(QueueNotice::Dismissed));
    ledger.file_under(Kind::Setting);
    ledger.title(QueueHeadline::Dismissed(person));
    Ok(())
}

pub(super) fn take(ledger: &mut Ledger, request: RequestId) -> Refused {
    let card = ledger.before.open_request(request)?;
    let person = ledger.caller.person.ok_or(Refusal::StorytellersOnly)?;
    ensure(
        ledger.taker(request) != Some(person),
        Refusal::NothingToChange,
    )?;
    ledger.put(Take { request, person });
    let headline = QueueHeadline::Taken(request_line(card, ledger.names()));
    ledger.keep_off_record();
    ledger.file_under(Kind::Talk);
    ledger.title(headline);
    Ok(())
}

pub(super) fn put_back(ledger: &mut Ledger, request: RequestId) -> Refused {
    let card = ledger.before.open_request(request)?;
    let take = ledger.before.takes.get(&request);
    ledger.remove(take.ok_or(Refusal::NothingToChange)?.clone());
    let headline = QueueHeadline::PutBack(request_line(card, ledger.names()));
    ledger.keep_off_record();
    ledger.file_under(Kind::Talk);
    ledger.title(headline);
    Ok(())
}

impl Game {
    /// Those of a narrator's spheres in which their own character has a stake.
    pub fn never_given_to(&self, person: PersonId) -> Vec<Name> {
        let Some(remit) = self.remit(Some(person)) else {
            return Vec::new();
        };
        let assigned = remit.narrator.spheres.as_ref();
        let own = remit
            .own_spheres
            .iter()
            .filter(|own| assigned.is_none_or(|all| all.contains(own)));
        own.map(|own| self.sphere_name(*own)).collect()
    }
}

/// The waiting cards that a person is given as a narrator.
fn given(game: &Game, person: PersonId) -> BTreeSet<RequestId> {
    match game.remit(Some(person)) {
        Some(remit) => remit.cards().map(|card| card.id).collect(),
        None => BTreeSet::new(),
    }
}

/// What follows for narrators and taken cards from any ruling, whoever made it.
pub(in crate::rules) fn follow_up(ledger: &mut Ledger) {
    let game = ledger.before;
    let erased = ledger
        .caller
        .person
        .filter(|_| ledger.kind() == Kind::Erasure);
    if let Some(narrator) = erased.and_then(|person| game.narrators.get(&person)) {
        ledger.remove(narrator.clone());
    }
    keep_withholding(ledger);
    for take in game.takes.all() {
        let was_dismissed = game.narrators.get(&take.person).is_some()
            && ledger.narrators.get(&take.person).is_none();
        let is_settled = ledger.open_request(take.request).is_err();
        let is_withheld = ledger
            .withholdings
            .get(&(take.request, take.person))
            .is_some();
        if is_settled || was_dismissed || is_withheld || erased == Some(take.person) {
            ledger.remove(take.clone());
        }
    }
    call_narrators(ledger);
}

/// G9: a card that was ever withheld stays so. A new one is also judged by how things stood before the
/// ruling that made it, since a close can take the very level that should keep it from them.
fn keep_withholding(ledger: &mut Ledger) {
    let game = ledger.before;
    for withheld in game.withholdings.all() {
        if ledger.open_request(withheld.request).is_err() {
            ledger.remove(withheld.clone());
        }
    }
    let mut touched = BTreeSet::new();
    let mut is_recast = false;
    for change in ledger.changes() {
        match change.row() {
            Row::Request(card) => {
                touched.insert(card.id);
                touched.extend(card.conversation().and_then(|talk| talk.concern.card));
            }
            Row::Character(_) => is_recast = true,
            _ => {}
        }
    }
    let mut withheld = Vec::new();
    for person in ledger.narrators.all().map(|narrator| narrator.person) {
        let Some(remit) = ledger.remit(Some(person)) else {
            continue;
        };
        let former = game.remit(Some(person));
        let is_same = !is_recast && former.as_ref().is_some_and(|former| former.is_like(&remit));
        for card in ledger
            .queue()
            .filter(|card| !is_same || touched.contains(&card.id))
        {
            if remit.withholds(card) || former.as_ref().is_some_and(|former| former.withholds(card))
            {
                withheld.push(Withholding {
                    request: card.id,
                    person,
                });
            }
        }
    }
    for withholding in withheld {
        ledger.put(withholding);
    }
}

/// A narrator is told when cards arrive at an empty desk, and once at each close that brings any.
fn call_narrators(ledger: &mut Ledger) {
    let is_card = |card: &Request| card.is_queued() && card.scene().is_some();
    let mut queued = BTreeSet::new();
    for change in ledger.changes() {
        if let Some(Row::Request(card)) = &change.after
            && is_card(card)
        {
            queued.insert(card.id);
        }
    }
    if queued.is_empty() {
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
        let has_new = has.difference(&had).any(|card| queued.contains(card));
        if has_new && (had.is_empty() || ledger.kind() == Kind::Close) {
            ledger.tell(person, Notice::Team(QueueNotice::CardsWait(has.len())));
        }
    }
}
