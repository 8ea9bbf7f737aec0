//! One interaction in one chronicle: who, which game and when. Nothing reaches a chronicle but
//! through `admit`, which is where authority is checked.

use super::{Answered, Lookup, Referee, Visit};
use crate::rules::access::authorise;
use crate::rules::facts::{Refusal, ensure};
use crate::rules::model::{Authority, Game, Need, PersonId, System, Time};
use crate::store::{ChronicleId, Store, Stored};

/// What it takes to ask for something.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub authority: Authority,
    /// `None` is either.
    pub system: Option<System>,
}

impl From<Authority> for Access {
    fn from(authority: Authority) -> Self {
        Self {
            authority,
            system: None,
        }
    }
}

/// A visit that has been admitted to its chronicle.
pub struct Call<'a> {
    pub(super) referee: &'a Referee,
    pub(super) store: &'a Store,
    pub(super) visit: &'a Visit,
    pub(super) id: ChronicleId,
    /// As it stood when the call began. A ruling takes the chronicle's turn, and looks afresh.
    pub game: Game,
    pub(super) now: Time,
}

impl Referee {
    /// Refuses a visitor who has no chronicle, lacks the authority, or is in the other system.
    pub async fn admit<'a>(
        &'a self,
        visit: &'a Visit,
        access: impl Into<Access>,
    ) -> Answered<Call<'a>> {
        let Access { authority, system } = access.into();
        let id = visit.chronicle.ok_or(Refusal::NoChronicle)?;
        let game = self.game(Some(id)).await?;
        // Only set-up needs a manager, and it makes the game.
        ensure(
            game.is_set_up() || authority == Authority::Manager,
            Refusal::NoChronicle,
        )?;
        authorise(visit.caller, authority)?;
        if let Some(system) = system {
            let is_for_desk = authority == Authority::Storyteller;
            ensure(
                !is_for_desk || system == game.system(),
                Refusal::OtherDesk(game.system()),
            )?;
            game.plays(system)?;
        }
        Ok(Call {
            referee: self,
            store: &self.store,
            visit,
            id,
            game,
            now: self.clock.time(),
        })
    }
}

impl Call<'_> {
    /// Finds what typed names mean, as far as the caller may know.
    pub fn lookup(&self) -> Lookup<'_> {
        Lookup::new(&self.game, self.visit.caller, self.now)
    }

    /// A member whom a storyteller names. Nothing else stores someone who has never used the bot.
    pub async fn meet(&self, account: u64, name: Option<&str>) -> Stored<PersonId> {
        Ok(self.referee.meet(account, name).await?.id)
    }

    /// The same call, with another copy of the game: a later one, or one with more history.
    pub(super) fn with_game(&self, game: Game) -> Self {
        Self { game, ..*self }
    }

    /// A copy of the game, with some of its history.
    pub(super) async fn recall(&self, need: impl Into<Option<Need>>) -> Stored<Game> {
        self.referee
            .game_with(self.id, &self.game, need.into())
            .await
    }
}
