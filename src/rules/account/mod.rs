//! From a ruling to the facts that the journal stores of it.

mod amendments;
mod basis;
mod circumstances;
mod doubts;
mod headline;
mod requests;
mod sheets;
mod tally;
#[cfg(test)]
mod tests;

pub use amendments::amendments;
use itertools::Itertools;
pub use requests::{briefing, new_requests};
pub use tally::Tally;

use super::command::Command;
use super::facts::{
    Account, Attempt, Audience, Clash, Delivery, Dispatch, Draw, Event, Informed, Notice, Payer,
    Remark, Seen, Step, StoryStep,
};
use super::ledger::Ruling;
use super::model::{Clue, Game, Kind, Request};
pub use super::requests::request_line;
use crate::rules::facts::{Correction, Reckoning};

/// The account of a ruling that was made on `before`. The timer has no command.
pub fn of(before: &Game, ruling: &Ruling, command: Option<&Command>) -> Account {
    let game = &ruling.game;
    let asked = request_made(ruling).map(|request| Step::Asked(briefing(game, request)));
    let events = ruling.events.iter().filter_map(|event| step(game, event));
    let mut account = Account {
        // Most headlines are read from the rest of the account, so this one is settled last.
        headline: headline::unamended(ruling.kind),
        system: game.system(),
        steps: asked.into_iter().chain(events).collect(),
        occasion: Default::default(),
        told: informed(ruling),
        remark: remark(ruling),
        backdrop: basis::of(before, ruling),
    };
    if account.lists_changes() {
        account.occasion = circumstances::of(before, ruling);
    } else if let Some(Step::Closed { reckoning, .. }) = account.steps.last() {
        let orders = reckoning.judged.iter().map(|judged| &judged.order);
        account.occasion = circumstances::of_close(game, orders);
    }
    let doubts = doubts::of(ruling, command);
    account.steps.extend(doubts.into_iter().map(Step::Doubt));
    account.headline = headline::of(before, ruling, command, &account);
    account
}

impl Account {
    /// What it decided, if it is of a close.
    pub fn reckoning(&self) -> Option<&Reckoning> {
        self.steps.iter().find_map(|step| match step {
            Step::Closed { reckoning, .. } => Some(&**reckoning),
            _ => None,
        })
    }

    /// C3: whether it is of a close that replaces one that was reopened.
    pub fn is_close_made_again(&self) -> bool {
        self.steps
            .iter()
            .any(|step| matches!(step, Step::Mended(Correction::ClosedAgain(_))))
    }

    /// Whether its changes are read out one by one. Those of an action, a request or a close are
    /// not: their steps say it better.
    pub fn lists_changes(&self) -> bool {
        let says_it_all = |step: &Step| {
            matches!(
                step,
                Step::Acted(_) | Step::Clashed(_) | Step::Asked(_) | Step::Closed { .. }
            )
        };
        let is_story = self.steps.contains(&Step::Story(StoryStep::Wrote));
        !is_story && !self.steps.iter().any(says_it_all)
    }
}

/// The request that a player made, if that is what the ruling was.
fn request_made(ruling: &Ruling) -> Option<&Request> {
    if ruling.kind != Kind::Request {
        return None;
    }
    new_requests(&ruling.changes).next()
}

/// What an event adds to the entry's headline and changes, if anything.
fn step(game: &Game, event: &Event) -> Option<Step> {
    let step = match event {
        Event::Acted {
            draws,
            blocks,
            block,
            roll,
            finding,
            ..
        } => Step::Acted(Attempt {
            paid: draws.iter().map(|draw| (payer(draw), draw.uses)).collect(),
            block: *block,
            blockers: blocks.iter().map(|met| (met.owner, met.deed)).collect(),
            roll: roll.clone(),
            finding: finding.clone(),
        }),
        Event::Clashed {
            deed,
            attack,
            defense,
            void,
            won,
        } => Step::Clashed(Clash {
            declared: deed.entry,
            attack: attack.clone(),
            defense: defense.clone(),
            void: *void,
            won: *won,
        }),
        Event::Closed(reckoning) => Step::Closed {
            reckoning: reckoning.clone(),
            opens: game.period().month,
        },
        Event::ResolvedEarly { block, .. } => Step::ResolvedEarly { block: *block },
        Event::Breach(breach) => Step::Breach(breach.clone()),
        Event::Undid { told, .. } => {
            let remaining = told
                .iter()
                .filter(|told| game.characters.get(&told.character).is_some());
            Step::Undid(remaining.cloned().collect())
        }
        Event::Mended(mended) => Step::Mended(mended.clone()),
        Event::Announced(bulletin) => Step::Announced(bulletin.clone()),
        Event::Titled(_) => Step::Story(StoryStep::Wrote),
        Event::Said(said) => Step::Story(StoryStep::Said(
            said.speech.speaker,
            said.speech.text.clone(),
        )),
        Event::Noted(note) => Step::Story(StoryStep::Noted(note.clone())),
        Event::Published(article) => Step::Story(StoryStep::Published(article.text.clone())),
        Event::Locked | Event::AttackHeld(_) => return None,
    };
    Some(step)
}

fn payer(draw: &Draw) -> Payer {
    match &draw.gift {
        Some(gift) => Payer::Donor(gift.donor),
        None => Payer::Own(draw.source),
    }
}

/// Who is sent word of a ruling that they did not ask for.
fn informed(ruling: &Ruling) -> Vec<Informed> {
    let mut informed = Vec::new();
    for Dispatch {
        to,
        notice,
        delivery,
    } in &ruling.dispatches
    {
        if *delivery != Delivery::Mail || is_unread_report(ruling, *to) {
            continue;
        }
        informed.push(match (*to, notice) {
            (Audience::Character(witness), Notice::Lead { clue, .. }) => {
                Informed::Witness(witness, seen(clue))
            }
            (Audience::Character(character), _) => Informed::Character(character),
            (Audience::Person(person), _) => Informed::Person(person),
        });
    }
    let name_once = |told: &Informed| match *told {
        Informed::Witness(character, _) => Informed::Character(character),
        other => other,
    };
    informed.into_iter().unique_by(name_once).collect()
}

/// Every character gets a report of a close, but only a player reads one.
fn is_unread_report(ruling: &Ruling, to: Audience) -> bool {
    let Audience::Character(character) = to else {
        return false;
    };
    ruling.kind == Kind::Close && ruling.game.character(character).player.is_none()
}

fn seen(clue: &Clue) -> Seen {
    if clue.details.is_some() || clue.target.is_some() {
        Seen::Everything
    } else if clue.actor.is_some() {
        Seen::Actor
    } else {
        Seen::Action
    }
}

fn remark(ruling: &Ruling) -> Option<Remark> {
    let words = ruling.reason.clone()?;
    if ruling.kind == Kind::Decision {
        Some(Remark::Answer(words))
    } else {
        Some(Remark::Reason(words))
    }
}
