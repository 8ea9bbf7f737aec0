//! Getting one interaction's answer to Discord.

use std::time::Duration;

use serde_json::json;
use serenity::all::{
    Builder, CreateActionRow, CreateAllowedMentions, CreateInteractionResponse,
    CreateInteractionResponseFollowup, CreateInteractionResponseMessage, CreateModal,
    EditAttachments, EditInteractionResponse, Http, InteractionId,
};

use super::courier::{SendError, sent};
use super::layout::Rendered;

/// The milliseconds before each further try. serenity never retries a 5xx.
const RETRIES: [u64; 3] = [100, 300, 900];

/// Holds the right to answer one interaction.
pub struct Responder {
    pub http: Http,
    pub id: InteractionId,
    pub token: String,
    /// The interaction is the pick of a menu entry. The client keeps that picked, and sends nothing
    /// for a second pick of it, until the menu's message is updated.
    pub is_pick: bool,
}

impl Responder {
    /// Gives the first response.
    pub async fn respond(&self, response: CreateInteractionResponse) -> Result<(), SendError> {
        persist(|| response.clone().execute(&self.http, (self.id, &self.token))).await
    }

    /// Opens a form.
    pub async fn open(&self, form: CreateModal) -> Result<(), SendError> {
        self.respond(CreateInteractionResponse::Modal(form)).await?;
        if self.is_pick {
            let blank = json!({});
            persist(|| {
                self.http
                    .edit_original_interaction_response(&self.token, &blank, Vec::new())
            })
            .await?;
        }
        Ok(())
    }

    /// Says that a private answer will follow.
    pub async fn defer(&self) -> Result<(), SendError> {
        if self.is_pick {
            // serenity's builder cannot leave a message's files as they are.
            let blank_update = json!({ "type": 7, "data": {} });
            let Self {
                http, id, token, ..
            } = self;
            return persist(|| {
                http.create_interaction_response(*id, token, &blank_update, Vec::new())
            })
            .await;
        }
        let private = CreateInteractionResponseMessage::new().ephemeral(true);
        self.respond(CreateInteractionResponse::Defer(private))
            .await
    }

    /// Gives the answer that was deferred.
    pub async fn complete(
        &self,
        message: Rendered,
        rows: Vec<CreateActionRow>,
    ) -> Result<(), SendError> {
        if self.is_pick {
            let follow_up = CreateInteractionResponseFollowup::new()
                .ephemeral(true)
                .content(message.content)
                .embed(message.embed)
                .components(rows)
                .files(message.files)
                .allowed_mentions(CreateAllowedMentions::new());
            return persist(|| follow_up.clone().execute(&self.http, (None, &self.token))).await;
        }
        let files = message
            .files
            .into_iter()
            .fold(EditAttachments::new(), EditAttachments::add);
        let edit = EditInteractionResponse::new()
            .content(message.content)
            .embed(message.embed)
            .components(rows)
            .attachments(files)
            .allowed_mentions(CreateAllowedMentions::new());
        persist(|| edit.clone().execute(&self.http, &self.token)).await
    }
}

/// A repeat is safe, as Discord takes only one answer.
async fn persist<T, Sending>(send: impl Fn() -> Sending) -> Result<(), SendError>
where
    Sending: Future<Output = serenity::Result<T>>,
{
    let mut retries = RETRIES.into_iter();
    loop {
        let failure = match sent(send().await) {
            Ok(_) => return Ok(()),
            Err(failure) => failure,
        };
        match (failure, retries.next()) {
            (SendError::AlreadyAnswered, _) => return Ok(()),
            (SendError::Passing(_), Some(pause)) => {
                tokio::time::sleep(Duration::from_millis(pause)).await
            }
            _ => {
                tracing::warn!("a reply could not be sent: {failure:?}");
                return Err(failure);
            }
        }
    }
}
