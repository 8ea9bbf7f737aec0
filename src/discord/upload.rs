//! Fetching the file that a command comes with.

use serenity::all::Attachment;

use super::exchange::Exchange;
use crate::referee::{Sent, Unanswered, Visit};
use crate::roster::MAX_BYTES;
use crate::words::message::Message;
use crate::words::refusal::not_done;

/// A command's attachment, and what it is for.
pub struct Upload {
    pub file: Attachment,
    /// The city that it is of, as typed.
    pub city: Option<String>,
    pub purpose: Purpose,
}

/// What is to be done with a file.
pub enum Purpose {
    Import,
    /// Send it back with its levels up to date.
    Update,
}

pub async fn receive(
    exchange: &Exchange<'_>,
    visit: &Visit,
    upload: &Upload,
) -> Result<Message, Unanswered> {
    let file = &upload.file;
    let referee = &exchange.host.referee;
    referee.storytelling(visit).await?;
    if file.size as usize > MAX_BYTES {
        let most = MAX_BYTES >> 20;
        return Ok(not_done(format!(
            "The limit is {most} MiB in a file, and that would pass it."
        )));
    }
    match download(&exchange.host.api.web, &file.url).await {
        Ok(bytes) => {
            let sent = Sent {
                name: &file.filename,
                bytes: &bytes,
                city: upload.city.as_deref(),
            };
            match upload.purpose {
                Purpose::Import => referee.import(visit, sent).await,
                Purpose::Update => referee.export_grapevine(visit, sent).await,
            }
        }
        Err(error) => {
            tracing::warn!(
                "an attachment could not be fetched: {}",
                error.without_url()
            );
            Ok(not_done(
                "The file could not be fetched from Discord. Nothing was imported; send it again.",
            ))
        }
    }
}

/// Stops just past the limit, whatever size was promised.
async fn download(web: &reqwest::Client, url: &str) -> reqwest::Result<Vec<u8>> {
    let mut response = web.get(url).send().await?.error_for_status()?;
    let mut bytes = Vec::new();
    while bytes.len() <= MAX_BYTES
        && let Some(chunk) = response.chunk().await?
    {
        bytes.extend(chunk);
    }
    Ok(bytes)
}
