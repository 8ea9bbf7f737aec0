//! No message offers a move that its reader's own affairs already rule out.

use super::Referee;
use crate::intent::{Intent, Own, Who};
use crate::rules::command::Command;
use crate::rules::facts::Refusal;
use crate::rules::model::{Caller, CharacterId, Game, Need, System};
use crate::rules::views::Dossier;
use crate::store::{ChronicleId, Stored};
use crate::words::message::Message;
use crate::words::refusal;

/// A message without the moves that would be refused.
pub(super) struct Pruned {
    pub message: Message,
    /// The first button that was taken off, with why.
    first_closed: Option<(String, Refusal)>,
}

impl Pruned {
    /// The message, with a word on what it would otherwise have offered.
    pub fn explained(self, game: &Game) -> Message {
        let note = self
            .first_closed
            .map(|(label, why)| refusal::not_open(&label, &why, game.rulebook()));
        self.message.paragraph(note)
    }
}

/// Whose move a button makes or starts, and the history that trying it takes.
fn mover(intent: &Intent, system: System) -> Option<(CharacterId, Option<Need>)> {
    match intent {
        Intent::Own(Who::Id(character), Own::Tap(draft)) => {
            let need = draft.tap.and_then(|_| draft.need(*character, system));
            Some((*character, need))
        }
        Intent::Do(Command::Play { actor, play }) => Some((*actor, play.needs(*actor))),
        _ => None,
    }
}

/// Whether trying a move on one lead or contact can do without the database.
fn is_at_hand(game: &Game, need: &Need) -> bool {
    match *need {
        Need::Lead(holder, number) => game.leads.get(&(holder, number)).is_some(),
        Need::Contact(holder, number) => game.contacts.get(&(holder, number)).is_some(),
        _ => false,
    }
}

impl Referee {
    /// Takes off each button and menu entry that would be refused. G1: a refusal turns only on
    /// what the player knows, and so does what is left.
    pub(super) async fn prune(
        &self,
        id: ChronicleId,
        game: &Game,
        reader: Caller,
        mut message: Message,
    ) -> Stored<Pruned> {
        let mut first_closed = None;
        for button in std::mem::take(&mut message.buttons) {
            match self.refusal_of(id, game, reader, &button.intent).await? {
                None => message.buttons.push(button),
                Some(why) => {
                    first_closed.get_or_insert((button.label, why));
                }
            }
        }
        if let Some(mut menu) = message.menu.take() {
            let mut open = Vec::new();
            for choice in std::mem::take(&mut menu.choices) {
                if self
                    .refusal_of(id, game, reader, &choice.intent)
                    .await?
                    .is_none()
                {
                    open.push(choice);
                }
            }
            menu.choices = open;
            message.menu = (!menu.choices.is_empty()).then_some(menu);
        }
        Ok(Pruned {
            message,
            first_closed,
        })
    }

    async fn refusal_of(
        &self,
        id: ChronicleId,
        game: &Game,
        reader: Caller,
        intent: &Intent,
    ) -> Stored<Option<Refusal>> {
        let Some((character, need)) = mover(intent, game.system()) else {
            return Ok(None);
        };
        let missing = need.filter(|need| !is_at_hand(game, need));
        let game = self.game_with(id, game, missing).await?;
        let tried =
            Dossier::of(&game, reader, character, self.clock.time()).and_then(
                |dossier| match intent {
                    Intent::Own(_, Own::Tap(draft)) => {
                        dossier.without(draft.replaces, |dossier| draft.check_way_on(dossier))
                    }
                    Intent::Do(Command::Play { play, .. }) => dossier.accepts(play),
                    _ => Ok(()),
                },
            );
        Ok(tried.err())
    }
}
