//! Fetching the file of an import.

use serenity::all::Attachment;

use super::exchange::Exchange;
use crate::referee::{Unanswered, Visit};
use crate::roster::MAX_BYTES;
use crate::words::message::Message;
use crate::words::refusal::not_done;

pub async fn import(
    exchange: &Exchange<'_>,
    visit: &Visit,
    file: &Attachment,
) -> Result<Message, Unanswered> {
    let referee = &exchange.host.referee;
    referee.storytelling(visit).await?;
    if file.size as usize > MAX_BYTES {
        let most = MAX_BYTES >> 20;
        return Ok(not_done(format!(
            "The limit is {most} MiB in a file, and that would pass it."
        )));
    }
    match download(&exchange.host.api.web, &file.url).await {
        Ok(bytes) => referee.import(visit, &file.filename, &bytes).await,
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
