//! A ruling that is shown before it is made, and its Confirm.

use super::ruling::Ruled;
use super::{Answered, Call, Unanswered};
use crate::intent::Intent;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{Headline, Refusal};
use crate::rules::model::{EntryId, Kind};
use crate::rules::story::StoryTask;
use crate::store::Stored;
use crate::words::desk::account::Tense;
use crate::words::desk::{calendar, corrections, orders, reckoning, release};
use crate::words::message::{Message, Weight};
use crate::words::refusal;

impl Call<'_> {
    /// The real thing, not committed.
    pub(super) async fn rehearse(&self, command: &Command) -> Answered<Ruled> {
        self.rule_on(&self.game, command, self.now).await
    }

    /// Whether all that stands on an entry that is to be undone is the roll of its own Attack.
    async fn is_own_roll(&self, entry: EntryId, later: &[(EntryId, Headline)]) -> Stored<bool> {
        let roll = self.store.roll_of(self.id, entry).await?;
        Ok(matches!(later, [(only, _)] if Some(*only) == roll))
    }

    pub(super) async fn preview(&self, command: &Command) -> Answered<Message> {
        let ruled = match self.rehearse(command).await {
            Err(Unanswered::Refused(Refusal::StoodOn(later)))
                if let Some((entry, chain)) = corrections::as_chain(command)
                    && self.is_own_roll(entry, &later).await? =>
            {
                return Box::pin(self.preview(&chain)).await;
            }
            Err(Unanswered::Refused(why @ Refusal::StoodOn(_))) => {
                return Ok(corrections::stood_on(
                    self.referee.refused(self.visit, &why).await?,
                    command,
                ));
            }
            other => other?,
        };
        let mut post = ruled.describe(Tense::Preview);
        if let Command::Desk {
            task: Task::Story(StoryTask::Release(which)),
            ..
        } = command
        {
            post = release::with_steering(post, &which.among(&self.game)?, self.game.names())
                .drawn_by(Intent::Preview(command.clone()));
        }
        if let Some(closed) = ruled
            .account
            .reckoning()
            .filter(|_| !ruled.account.is_close_made_again())
        {
            let turnout = orders::tally(&ruled.before.turnout(), ruled.before.system());
            post.body = format!("{turnout}\n{}", post.body);
            post = reckoning::with_categories(post, closed, None, self.game.names());
        }
        if let Command::Desk {
            task: Task::Deadline(deadline),
            ..
        } = command
        {
            post = post.paragraph(calendar::surprise(&self.game, *deadline, self.now));
        }
        if ruled.ruling.kind == Kind::Refresh {
            post = post.line(calendar::early_refresh());
        }
        post = self.with_printed(post, &ruled.ruling.changes).await;
        let confirm = Intent::Confirm {
            command: command.clone(),
            shown: ruled.digest(),
        };
        Ok(post
            .weighted(Weight::Danger, "Confirm", confirm)
            .button("Cancel", Intent::Cancel))
    }

    /// Does what was previewed, if it still reads the same.
    pub(super) async fn confirm(
        &self,
        command: &Command,
        shown: u64,
        sheet_rows: Vec<i64>,
    ) -> Answered<Message> {
        let (mut turn, now) = self.referee.take_turn(self.id, None).await?;
        let mut ruled = self.rule_on(&turn.game, command, now).await?;
        if ruled.digest() != shown {
            self.referee.check_not_repeated(self.visit).await?;
            return Ok(refusal::preview_is_stale(Intent::Preview(command.clone())));
        }
        ruled.sheet_rows = sheet_rows;
        Ok(self
            .commit(&mut turn, ruled, command)
            .await?
            .reply(self.visit, command))
    }
}
