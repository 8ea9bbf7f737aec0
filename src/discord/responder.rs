//! Getting one interaction's answer to Discord.

use std::time::Duration;

use serenity::all::{
    Builder, CreateActionRow, CreateAllowedMentions, CreateInteractionResponse,
    CreateInteractionResponseMessage, EditAttachments, EditInteractionResponse, Http,
    InteractionId,
};

use super::courier::SendError;
use super::layout::Rendered;

/// The milliseconds before each further try. serenity never retries a 5xx.
const RETRIES: [u64; 3] = [100, 300, 900];

/// Holds the right to answer one interaction.
pub struct Responder {
    pub http: Http,
    pub id: InteractionId,
    pub token: String,
}

impl Responder {
    /// Gives the first response.
    pub async fn respond(&self, response: CreateInteractionResponse) -> Result<(), SendError> {
        persist(|| response.clone().execute(&self.http, (self.id, &self.token))).await
    }

    /// Says that a private answer will follow.
    pub async fn defer(&self) -> Result<(), SendError> {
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
        let failure = match send().await {
            Ok(_) => return Ok(()),
            Err(error) => SendError::of(&error),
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
