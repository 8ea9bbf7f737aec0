//! Gathering a period's orders: who is late, reminding them, and filing paper sheets.

use std::collections::BTreeSet;

use crate::rules::desk::Laggards;
use crate::rules::facts::{Dispatch, Notice, QueueHeadline, QueueNotice, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Caller, CharacterId, Game, Kind, Matter, Name, OrderState, Request, Standing, System,
};
use crate::rules::play::Play;
use crate::rules::player;

/// How far one player's character has got with the period in play.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Turnout {
    pub character: CharacterId,
    pub is_on_paper: bool,
    pub has_begun: bool,
    /// Uses or actions not yet spent.
    pub left: u32,
}

impl Turnout {
    /// Whether a reminder to these would reach them.
    pub fn is_among(&self, whom: Laggards) -> bool {
        self.left > 0 && !self.is_on_paper && self.has_begun == (whom == Laggards::Unfinished)
    }
}

impl Game {
    /// Each played character who has anything to spend, or has spent it.
    pub fn turnout(&self) -> Vec<Turnout> {
        let mut turnout = Vec::new();
        for character in self.characters.all() {
            let is_played = character.player.is_some() || character.standing == Standing::OnPaper;
            if !is_played || character.is_retired() {
                continue;
            }
            let own = self.turnout_of(character.id);
            if own.has_begun || own.left > 0 {
                turnout.push(own);
            }
        }
        turnout
    }

    fn turnout_of(&self, character: CharacterId) -> Turnout {
        let mut left = 0;
        let has_begun = match self.system() {
            System::Allies => {
                for place in self.places_of(character) {
                    for purse in self.purses(character, place.sphere) {
                        left += purse.left;
                    }
                }
                self.spends_of(character).any(|spend| spend.uses > 0)
            }
            System::Influence => {
                for budget in self.budgets(character) {
                    left += budget.left;
                }
                self.orders_of(character).any(|order| {
                    !matches!(order.state, OrderState::Withdrawn | OrderState::Granted)
                })
            }
        };
        Turnout {
            character,
            is_on_paper: self.character(character).standing == Standing::OnPaper,
            has_begun,
            left,
        }
    }
}

/// They hear what they have left, while they can still spend it.
pub(super) fn remind(ledger: &mut Ledger, whom: Laggards) -> Refused {
    let game = ledger.before;
    if game.system() == System::Influence {
        game.month_is_open(Caller::default(), ledger.now)?;
    }
    let mut late = game.turnout();
    late.retain(|turnout| turnout.is_among(whom));
    ensure(!late.is_empty(), Refusal::NothingToChange)?;
    for turnout in &late {
        let notice = QueueNotice::Chased {
            character: turnout.character,
            system: game.system(),
            left: turnout.left,
            ends: game.period().ends,
        };
        ledger.tell(turnout.character, Notice::Team(notice));
    }
    ledger.file_under(Kind::Reminder);
    ledger.title(QueueHeadline::Chased(late.len()));
    Ok(())
}

/// I5: all the orders are filed, or none. Each character gets one receipt.
pub(super) fn file_all(ledger: &mut Ledger, orders: &[(CharacterId, Play)]) -> Refused {
    ledger.plays(System::Influence)?;
    let mut filers = BTreeSet::new();
    for (character, play) in orders {
        player::act(ledger, *character, play)?;
        filers.insert(*character);
    }
    let answers = ledger.take_answers();
    for &character in &filers {
        let earlier: Vec<_> = ledger.before.orders_of(character).collect();
        let filed = ledger
            .orders_of(character)
            .filter(|order| !earlier.contains(order));
        // An assist is among the orders.
        let is_new = |request: &&Request| {
            ledger.before.requests.get(&request.id).is_none()
                && !matches!(request.matter, Matter::Assist { .. })
        };
        let notice = QueueNotice::Receipt {
            character,
            orders: filed.map(|order| ledger.order_view(order)).collect(),
            requests: ledger
                .waiting(character)
                .filter(is_new)
                .map(|request| ledger.subject(request))
                .collect(),
            shares: shares(&answers, character),
        };
        ledger.tell(character, Notice::Team(notice));
    }
    let headline = QueueHeadline::FiledMany {
        orders: orders.len(),
        characters: filers.len(),
    };
    ledger.file_under(Kind::Order);
    ledger.title(headline);
    Ok(())
}

/// D8: the contacts that one character passes on in a sheet of orders.
fn shares(answers: &[Dispatch], giver: CharacterId) -> Vec<(u32, Name)> {
    let mut shares = Vec::new();
    for answer in answers {
        if let Notice::SharedContact { contact, to } = &answer.notice
            && answer.to == giver.into()
        {
            shares.push((*contact, to.clone()));
        }
    }
    shares
}
