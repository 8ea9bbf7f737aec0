//! One of the two games, and what a step in it would earn the observer.

use std::collections::BTreeMap;

use super::super::Table;
use super::super::steps::Asking;
use crate::intent::{Answers, Form};
use crate::referee::tests::Intent;
use crate::referee::{Answered, Call, DiceCup, Response};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Extent, Refusal};
use crate::rules::ledger::Ruling;
use crate::rules::model::{DAY, EntryId, Game};
use crate::rules::tests::twins::{Observer, Renumbering, earned};
use crate::rules::timer;
use crate::words::forms;

pub struct Side {
    pub table: Table,
    ids: Renumbering,
    /// What each entry earned. Whoever knew of one may know that it was taken back.
    earned: BTreeMap<EntryId, Vec<String>>,
}

/// What a step would come to.
pub struct Rehearsal {
    /// What the observer may know of it, with ids renumbered.
    pub facts: Vec<String>,
    pub is_ruled: bool,
    pub is_refused: bool,
    /// Whoever is given a character is given that character's past, which the games do not share.
    pub recasts: bool,
    dice: u64,
    ids: Renumbering,
    earned: BTreeMap<EntryId, Vec<String>>,
}

impl Side {
    /// The games share the ids up to `common`.
    pub fn new(mut table: Table, common: u32) -> Self {
        table.mail.arrivals.clear();
        Self {
            table,
            ids: Renumbering::after(common),
            earned: BTreeMap::new(),
        }
    }

    pub fn newest(&self) -> EntryId {
        EntryId(self.table.truth.entries.len() as u32)
    }

    fn begin(&mut self, dice: u64) -> Rehearsal {
        self.table.bench.referee.dice = DiceCup::loaded(Some(dice));
        Rehearsal {
            facts: Vec::new(),
            is_ruled: false,
            is_refused: false,
            recasts: false,
            dice,
            ids: self.ids.clone(),
            earned: BTreeMap::new(),
        }
    }

    pub async fn rehearse(
        &mut self,
        observer: &Observer,
        asking: Option<&Asking>,
        dice: u64,
    ) -> Rehearsal {
        let mut rehearsal = self.begin(dice);
        let Some((caller, intent)) = asking else {
            return rehearsal;
        };
        let visit = self.table.visit_by(*caller).await;
        let ruling = async {
            let call = self
                .table
                .bench
                .referee
                .admit(&visit, intent.authority())
                .await?;
            let Some(command) = command_in(&call, intent).await? else {
                return Ok(None);
            };
            Answered::Ok(Some((call.rehearse(&command).await?, command)))
        };
        match ruling.await {
            Ok(Some((ruled, command))) => self.read(
                &mut rehearsal,
                observer,
                &ruled.before,
                Some(&command),
                &ruled.ruling,
            ),
            Ok(None) => {}
            Err(_) => rehearsal.is_refused = true,
        }
        rehearsal
    }

    pub async fn rehearse_wait(&mut self, observer: &Observer, days: u32, dice: u64) -> Rehearsal {
        let mut rehearsal = self.begin(dice);
        let referee = &self.table.bench.referee;
        let until = referee.clock.time() + i64::from(days) * DAY;
        let mut game = self.table.bench.game().await;
        while let Some(due) = game.next_due().filter(|due| *due <= until) {
            game.let_expired_go(due);
            let ruling = timer::ring(&game, due, &mut referee.dice.clone()).unwrap();
            self.read(&mut rehearsal, observer, &game, None, &ruling);
            game = ruling.game;
        }
        rehearsal
    }

    fn read(
        &self,
        rehearsal: &mut Rehearsal,
        observer: &Observer,
        before: &Game,
        command: Option<&Command>,
        ruling: &Ruling,
    ) {
        let mut facts = earned(observer, before, command, ruling);
        for (entry, extent) in &ruling.retractions.entries {
            if *extent == Extent::Whole {
                facts.extend(self.earned.get(entry).into_iter().flatten().cloned());
            }
        }
        rehearsal
            .facts
            .extend(facts.iter().map(|fact| rehearsal.ids.apply(fact)));
        rehearsal.earned.insert(ruling.game.newest, facts);
        rehearsal.is_ruled = true;
        rehearsal.recasts |= !observer.is_unchanged_in(&ruling.game);
    }

    fn keep(&mut self, rehearsal: Rehearsal) {
        self.table.bench.referee.dice = DiceCup::loaded(Some(rehearsal.dice));
        self.ids = rehearsal.ids;
        self.earned.extend(rehearsal.earned);
    }

    pub async fn take(&mut self, asking: Asking, rehearsal: Rehearsal) -> Response {
        self.keep(rehearsal);
        self.table.ask(asking).await
    }

    pub async fn wait(&mut self, days: u32, rehearsal: Rehearsal) {
        self.keep(rehearsal);
        self.table.wait(days).await;
    }
}

/// The command that an intent would give, if any could earn the observer something.
async fn command_in(call: &Call<'_>, intent: &Intent) -> Answered<Option<Command>> {
    Ok(Some(match intent {
        Intent::Do(command) => command.clone(),
        Intent::Anyway(actor, play) => play.clone().by(*actor),
        Intent::Spend {
            character, draft, ..
        } => draft.confirmed(call.game.system())?.by(*character),
        Intent::Card(card, via) if forms::of_card(card.action, *via).is_none() => call
            .with_card(*card)
            .await?
            .command_of(*card, &Answers::default())?,
        Intent::Submit(Form::Card(card, _), answers) => {
            call.with_card(*card).await?.command_of(*card, answers)?
        }
        Intent::LateOrder(period) => {
            let close = call.store.closed_by(call.id, *period).await?;
            Task::UndoChain(close.ok_or(Refusal::Gone)?).into()
        }
        _ => return Ok(None),
    }))
}
