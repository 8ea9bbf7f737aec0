//! A cycle that is closed with a late order ends as it would have with the order on time.

use std::collections::BTreeSet;

use super::Table;
use super::steps::{Asking, by_storyteller, press_a_card};
use crate::intent::{CardAction, Form};
use crate::referee::tests::Intent;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Event, Judged, Judgement, Reckoning, Step};
use crate::rules::model::{Authority, Contact, Game, Meeting};
use crate::rules::play::Play;
use crate::rules::tests::random::{Hand, Luck, plays, story};

/// All that a close decided, but for days and contacts' numbers.
fn upshot(closed: &Reckoning) -> Vec<String> {
    let mut facts = Vec::from_iter(closed.movements.iter().map(|moved| format!("{moved:?}")));
    for Judged { order, verdict, .. } in &closed.judged {
        let verdict = match verdict {
            // The order in which they noticed is no part of it.
            Judgement::Endeavor {
                block,
                succeeded,
                noticed,
            } => format!("{block} {succeeded} {:?}", BTreeSet::from_iter(noticed)),
            other => format!("{other:?}"),
        };
        facts.push(format!(
            "{:?} {} {verdict}",
            order.order_key(),
            order.effect
        ));
    }
    for contact in &closed.contacts {
        let meeting = match contact.meeting {
            Meeting::Seen { action, .. } => Meeting::Seen {
                action,
                day: Default::default(),
            },
            Meeting::Noticed { order, .. } => Meeting::Noticed {
                order,
                day: Default::default(),
            },
            other => other,
        };
        facts.push(format!(
            "{:?}",
            Contact {
                number: 0,
                meeting,
                ..contact.clone()
            }
        ));
    }
    facts.sort();
    facts
}

/// What a close goes by, besides its orders and its levels.
fn terms(game: &Game) -> String {
    format!(
        "{:?}",
        (
            Vec::from_iter(game.scores.all()),
            Vec::from_iter(game.characters.all()),
            game.rulebook()
        )
    )
}

impl Table {
    pub async fn close_with_a_late_order(&mut self, luck: &mut Luck) {
        let game = self.bench.game().await;
        let hand = self.hand(&game, luck);
        let order = Play::Order(plays::filing(luck, &hand)).by(hand.character());
        let on_time = self.closed_with(&order).await;

        self.take(by_storyteller(Task::Close)).await;
        for _ in 0..5 {
            self.go_on_after_the_close(luck).await;
        }
        let is_reopened = self
            .take(by_storyteller(Intent::LateOrder(game.period().number)))
            .await;
        let is_filed = self.take(by_storyteller(order)).await;
        let is_comparable = terms(&self.bench.game().await) == terms(&game)
            && self.bench.game().await.period().number == game.period().number;
        let first_new = self.truth.entries.len();
        self.take(by_storyteller(Task::Close)).await;

        if let Some(on_time) = on_time.filter(|_| is_reopened && is_filed && is_comparable) {
            let late = self.truth.entries[first_new]
                .steps()
                .iter()
                .find_map(|step| match step {
                    Step::Closed { reckoning, .. } => Some(upshot(reckoning)),
                    _ => None,
                });
            assert_eq!(late, Some(on_time));
            self.covered.insert("a late order".into());
        }
    }

    /// What the close would come to, were the order filed first. Nothing is kept.
    async fn closed_with(&self, order: &Command) -> Option<Vec<String>> {
        let visit = self.bench.visit().await;
        let call = self
            .bench
            .referee
            .admit(&visit, Authority::Storyteller)
            .await
            .unwrap();
        let filed = call.rehearse(order).await.ok()?.ruling.game;
        let closed = call
            .with_game(filed)
            .rehearse(&Task::Close.into())
            .await
            .ok()?;
        closed.ruling.events.iter().find_map(|event| match event {
            Event::Closed(reckoning) => Some(upshot(reckoning)),
            _ => None,
        })
    }

    /// Outcomes are written and released, cards are answered, and the next cycle's orders come in.
    async fn go_on_after_the_close(&mut self, luck: &mut Luck) {
        let game = self.recalled(&self.bench.game().await);
        let hand = self.hand(&game, luck);
        let asking = match luck.number(1..=5) {
            1 | 2 => press_a_card(luck, &hand),
            3 => story::task(luck, &hand).map(|task| by_storyteller(Task::Story(task))),
            _ => Some((
                Hand::storyteller(),
                Play::Order(plays::filing(luck, &hand))
                    .by(hand.character())
                    .into(),
            )),
        };
        // An order that is sent back is void at the second close, as it was not at the first.
        let sends_back = |(_, intent): &Asking| matches!(intent, Intent::Submit(Form::Card(card, _), _) if card.action == CardAction::SendBack);
        if let Some(asking) = asking.filter(|asking| !sends_back(asking)) {
            self.take(asking).await;
        }
    }
}
