//! In random games, every button and menu entry that a player is offered is pressed, at once, and
//! none may be refused. So is all that those screens offer in turn, as far as a budget allows.
//!
//! `CATSPAW_SEEDS=n` plays that many games of each system.

use std::collections::{BTreeSet, HashSet};

use super::games;
use super::workbench::Workbench;
use crate::intent::{Answers, Form, Intent, Own};
use crate::referee::{Response, Visit, mail};
use crate::rules::command::Command;
use crate::rules::facts::Audience;
use crate::rules::model::{Caller, CharacterId};
use crate::rules::views::Dossier;
use crate::words::message::{Message, Tone};

const STEPS: u32 = 120;
/// How many screens deep one path is followed, pressing all that is on each.
const DEPTH: u32 = 6;

/// A player's fingers.
struct Presser<'a> {
    bench: &'a mut Workbench,
    visit: Visit,
    /// What has been pressed since the game last changed.
    pressed: HashSet<String>,
}

#[derive(Default)]
struct Tally {
    presses: u32,
    confirmations: u32,
    /// The labels of the buttons on notices.
    labels: BTreeSet<String>,
}

impl<'a> Presser<'a> {
    /// `None` for a character whom nobody plays.
    async fn of(bench: &'a mut Workbench, character: CharacterId) -> Option<Self> {
        let player = bench.game().await.characters.get(&character)?.player?;
        let visit = Visit {
            caller: Caller::member(player),
            ..bench.visit().await
        };
        Some(Self {
            bench,
            visit,
            pressed: HashSet::new(),
        })
    }

    /// Presses everything on a message, then goes on from one of the screens that came of it.
    async fn explore(&mut self, mut message: Message, depth: u32, tally: &mut Tally) {
        for _ in 0..depth {
            let mut screens = Vec::new();
            for intent in message.intents() {
                if self.pressed.insert(format!("{intent:?}")) {
                    screens.extend(self.press(intent, &message, tally).await);
                }
            }
            match self.bench.luck.pick(screens) {
                Some(next) => message = next,
                None => return,
            }
        }
    }

    /// What would change the game is ruled on and not kept, so that its neighbours are pressed in
    /// the game that they were drawn for. Returns the screen, if it is a step of a move.
    async fn press(&self, intent: &Intent, on: &Message, tally: &mut Tally) -> Option<Message> {
        let referee = &self.bench.referee;
        let call = referee
            .admit(&self.visit, intent.authority())
            .await
            .unwrap();
        tally.presses += 1;
        let answered = match intent {
            Intent::Do(command) => call.rehearse(command).await.map(|_| None),
            Intent::Spend {
                character,
                draft,
                shown,
            } => {
                tally.confirmations += 1;
                let game = self.bench.game().await;
                let play = draft.confirmed(game.system()).unwrap();
                let game = referee
                    .game_with(self.bench.id, &game, play.needs(*character))
                    .await
                    .unwrap();
                let dossier =
                    Dossier::of(&game, self.visit.caller, *character, referee.clock.time())
                        .unwrap();
                assert_eq!(dossier.quote(&play).as_ref(), Ok(shown));
                call.rehearse(&play.by(*character)).await.map(|_| None)
            }
            Intent::Form(form @ Form::Details { .. }, _) => {
                let filled = Intent::Submit(form.clone(), Answers::only("By night"));
                referee.answer(&self.visit, &filled).await.map(Some)
            }
            _ => referee.answer(&self.visit, intent).await.map(Some),
        };
        let response = answered
            .unwrap_or_else(|why| panic!("{why:?} from {intent:?}\non {}\n{}", on.title, on.body));
        let Some(Response::Message(screen)) = response else {
            return None;
        };
        assert_ne!(
            screen.tone,
            Tone::Refused,
            "{} from {intent:?}",
            screen.body
        );
        let is_step = match intent {
            Intent::Own(_, Own::Tap(draft)) => draft.tap.is_some() || screen.menu.is_some(),
            other => matches!(other, Intent::Form(..)),
        };
        is_step.then_some(screen)
    }
}

/// Gives a command, and returns each notice of it as a DM or a reply would have it.
async fn notices_of(bench: &Workbench, command: &Command) -> Vec<(CharacterId, Message)> {
    let Ok(done) = bench.carry_out(command).await else {
        return Vec::new();
    };
    let game = bench.game().await;
    let mut notices = Vec::new();
    for dispatch in &done.ruled.ruling.dispatches {
        if let Audience::Character(character) = dispatch.to {
            let worded = mail::worded(&dispatch.notice, dispatch.to, &game, game.newest);
            let sent = bench
                .referee
                .for_reader(bench.id, &game, dispatch.to, worded)
                .await;
            notices.push((character, sent.unwrap()));
        }
    }
    notices
}

#[tokio::test]
async fn no_button_that_a_player_is_offered_is_refused() {
    let mut tally = Tally::default();
    for (system, seed) in games() {
        let mut bench = Workbench::new(system, seed).await;
        for step in 1..=STEPS {
            let command = bench.random_command().await;
            for (character, notice) in notices_of(&bench, &command).await {
                if let Some(mut presser) = Presser::of(&mut bench, character).await {
                    tally
                        .labels
                        .extend(notice.buttons.iter().map(|button| button.label.clone()));
                    presser.explore(notice, 2, &mut tally).await;
                }
            }
            if step % 12 != 0 {
                continue;
            }
            // What the timer sends is pressed in the inbox.
            bench.wait().await;
            let character = bench.anyone().await;
            let Some(mut presser) = Presser::of(&mut bench, character).await else {
                continue;
            };
            for screen in [Own::HOME, Own::INBOX, Own::Leads { page: 0 }] {
                let shown = presser
                    .bench
                    .show(&presser.visit, &screen.of(character))
                    .await;
                presser.explore(shown.unwrap(), DEPTH, &mut tally).await;
            }
        }
    }
    println!(
        "{} presses, {} of them Confirm: {:?}",
        tally.presses, tally.confirmations, tally.labels
    );
    assert!(tally.presses > 500 && tally.confirmations > 5);
    assert!(tally.labels.contains("Trace") && tally.labels.contains("Orders"));
}
