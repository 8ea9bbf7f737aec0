//! What a button, a menu entry or a form means, and whether it can still be used.

use serenity::all::UserId;

use super::buttons::ButtonId;
use super::commands::can_play;
use super::exchange::Exchange;
use crate::intent::{Answers, Form, Intent, Picker, Provision, ServerJob, Slot};
use crate::referee::{Answered, Visit};
use crate::rules::desk::Task;
use crate::rules::facts::Refusal;
use crate::rules::model::{Authority, PersonId};
use crate::store::Stored;
use crate::words::message::Message;
use crate::words::refusal::button_is_gone;

/// What came with a press.
pub enum Given {
    Nothing,
    Answers(Answers),
    /// The member, role or channel that was picked in one of Discord's own menus.
    Picked(u64),
}

impl Exchange<'_> {
    /// What was meant, or else why it cannot be used.
    pub(super) async fn read_press(
        &self,
        visit: &mut Visit,
        id: &str,
        given: Given,
    ) -> Answered<Result<Intent, Message>> {
        let Some((button, intent)) = self.find_button(visit, id).await? else {
            return Ok(Err(button_is_gone()));
        };
        if !matches!(intent, Intent::Privacy(_))
            && let Some(closed) = self.closed_to(visit).await?
        {
            return Ok(Err(closed));
        }
        let intent = match (intent, given) {
            (Intent::Pick(picker), Given::Picked(id)) => self.read_pick(visit, picker, id).await?,
            (Intent::Form(form, held), Given::Answers(answers)) => Intent::Submit(
                form,
                answers.with(Slot::Addressee, held.given(Slot::Addressee)),
            ),
            (intent, Given::Nothing) => intent,
            _ => return Ok(Err(button_is_gone())),
        };
        visit.is_press = true;
        if intent.works_once() {
            visit.cause = format!("{}:{button}", visit.person.id.0);
        }
        Ok(Ok(intent))
    }

    /// A person's own button is found only under their own name, and only in its own chronicle.
    async fn find_button(&self, visit: &mut Visit, id: &str) -> Stored<Option<(ButtonId, Intent)>> {
        let Some(button) = ButtonId::read(id) else {
            return Ok(None);
        };
        let stored = match button {
            ButtonId::Posted(lasting) => return Ok(Some((button, lasting.into()))),
            ButtonId::Own(panel, index) => {
                self.host
                    .store
                    .button(visit.person.id, panel, index)
                    .await?
            }
        };
        let Some(stored) = stored else {
            return Ok(None);
        };
        let (chronicle, intent) = match stored.intent {
            Intent::Within(server, intent) => {
                (self.host.referee.chronicle_of(server).await?, *intent)
            }
            intent => (stored.chronicle, intent),
        };
        if self.server.is_none() {
            *visit = self.visit_to(chronicle).await?;
        } else if chronicle.is_some() && chronicle != visit.chronicle {
            return Ok(None);
        }
        Ok(Some((button, intent)))
    }

    async fn read_pick(&self, visit: &Visit, picker: Picker, id: u64) -> Answered<Intent> {
        Ok(match picker {
            Picker::Player(character) => {
                let player = self.picked_member(visit, id).await?;
                // A slip of the thumb would give a stranger all that the character knows.
                Intent::Preview(Task::Assign { character, player }.into())
            }
            Picker::Narrator => Form::Narrator(self.picked_member(visit, id).await?).into(),
            Picker::News => Intent::Server(ServerJob::News(id)),
            Picker::Panel => Intent::Server(ServerJob::Panel(id)),
            Picker::Role(draft) => draft.with(Provision::Existing(id), draft.log).into(),
            Picker::Log(draft) => draft.with(draft.role, Provision::Existing(id)).into(),
        })
    }

    /// serenity drops what Discord says of the member who was picked, so it is asked again.
    async fn picked_member(&self, visit: &Visit, account: u64) -> Answered<PersonId> {
        let server = self.server.ok_or(Refusal::Gone)?;
        let account = UserId::new(account);
        let user = self
            .discord
            .http
            .get_member(server, account)
            .await
            .map_err(|_| Refusal::Gone)?
            .user;
        can_play(&user)?;
        let call = self
            .host
            .referee
            .admit(visit, Authority::Storyteller)
            .await?;
        Ok(call.meet(account.get(), Some(&user.name)).await?)
    }
}
