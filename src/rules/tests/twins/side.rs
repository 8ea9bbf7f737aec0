//! One of the two games.

use std::rc::Rc;

use super::Observer;
use super::earned::earned;
use super::ids::Renumbering;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{
    Audience, Delivery, Dispatch, Extent, Headline, History, Refusal, Told, Undoing,
};
use crate::rules::ledger::Ruling;
use crate::rules::model::{Caller, Game, Time};
use crate::rules::tests::random::SeededDice;
use crate::rules::{rule, timer};

/// What happens in one game, in one step.
#[derive(Clone, Debug)]
pub enum Happening {
    Nothing,
    Command(Caller, Command),
    /// This many seconds pass.
    Wait(i64),
}

/// What a step came to.
#[derive(Default)]
pub struct Upshot {
    pub refusal: Option<Refusal>,
    /// What the observer may know of it, with ids renumbered.
    pub earned: Vec<String>,
    /// What the observer was in fact sent.
    pub told: Vec<Dispatch>,
    pub rulings: Vec<Ruling>,
}

#[derive(Clone)]
pub struct Side {
    pub game: Game,
    pub now: Time,
    pub ids: Renumbering,
    newest: Option<Rc<Undoable>>,
}

/// The newest entry, which is the only one that is undone here: nothing can stand on it.
struct Undoable {
    undoing: Undoing,
    earned: Vec<String>,
}

impl Side {
    pub fn new(game: Game, now: Time, ids: Renumbering) -> Self {
        Self {
            game,
            now,
            ids,
            newest: None,
        }
    }

    pub fn step(&mut self, observer: &Observer, happening: &Happening, seed: u64) -> Upshot {
        let mut upshot = Upshot::default();
        let mut dice = SeededDice::new(seed);
        match happening {
            Happening::Nothing => {}
            Happening::Command(caller, command) => {
                let history = self.history(command);
                match rule(&self.game, &history, *caller, command, self.now, &mut dice) {
                    Ok(ruling) => self.commit(observer, Some(command), ruling, &mut upshot),
                    Err(refusal) => upshot.refusal = Some(refusal),
                }
            }
            Happening::Wait(seconds) => {
                self.now = self.now + *seconds;
                while let Some(ruling) = timer::ring(&self.game, self.now, &mut dice) {
                    self.commit(observer, None, ruling, &mut upshot);
                }
            }
        }
        upshot
    }

    /// No record ever leaves these games' memory, so only an undo needs anything.
    fn history(&self, command: &Command) -> History {
        let newest = self.newest.as_ref().filter(|_| is_undo(Some(command)));
        History {
            rows: Vec::new(),
            undoing: newest.map(|newest| newest.undoing.clone()),
            past: None,
        }
    }

    fn commit(
        &mut self,
        observer: &Observer,
        command: Option<&Command>,
        ruling: Ruling,
        upshot: &mut Upshot,
    ) {
        let mut facts = earned(observer, &self.game, command, &ruling);
        match self.newest.take() {
            // Whoever knew of an entry may know that it was taken back.
            Some(undone) if is_undo(command) => facts.extend(undone.earned.iter().cloned()),
            _ => {
                let newest = Undoable {
                    undoing: undoing(&ruling),
                    earned: facts.clone(),
                };
                self.newest = Some(newest.into());
            }
        }
        upshot
            .earned
            .extend(facts.iter().map(|fact| self.ids.apply(fact)));
        let theirs = ruling
            .dispatches
            .iter()
            .filter(|dispatch| observer.receives(dispatch.to));
        upshot.told.extend(theirs.cloned());
        self.game = ruling.game.clone();
        upshot.rulings.push(ruling);
    }
}

fn is_undo(command: Option<&Command>) -> bool {
    matches!(
        command,
        Some(Command::Desk {
            task: Task::Undo { .. },
            ..
        })
    )
}

/// What the journal would say of a ruling, once all its notices have been read.
fn undoing(ruling: &Ruling) -> Undoing {
    let mut told = Vec::new();
    for Dispatch {
        to,
        notice,
        delivery,
    } in &ruling.dispatches
    {
        if let Audience::Character(character) = *to
            && *delivery != Delivery::Reply
        {
            told.push(Told {
                character,
                notice: notice.clone(),
                seen: true,
                key: None,
            });
        }
    }
    Undoing {
        kind: ruling.kind,
        headline: Headline::Worded(String::new()),
        characters: ruling.characters.clone(),
        changes: ruling.changes.clone(),
        undone_by: None,
        stood_on: Vec::new(),
        told,
        erased: Vec::new(),
        chain: Vec::new(),
        entry: ruling.game.newest,
        extent: Extent::Whole,
        closing: None,
    }
}
