//! Fetching the file that a command comes with.

use serenity::all::Attachment;

use super::exchange::Exchange;
use crate::referee::workload::Load;
use crate::referee::{Sent, Unanswered, Visit};
use crate::roster::MAX_BYTES;
use crate::rules::model::Authority;
use crate::words::message::Message;
use crate::words::refusal::not_done;

/// A command's attachment, and what it is for.
pub struct Attached {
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
    upload: &Attached,
) -> Result<Message, Unanswered> {
    let file = &upload.file;
    let referee = &exchange.host.referee;
    referee.admit(visit, Authority::Storyteller).await?;
    if file.size as usize > MAX_BYTES {
        let most = MAX_BYTES >> 20;
        return Ok(not_done(format!(
            "The limit is {most} MiB in a file, and that would pass it."
        )));
    }
    referee
        .long_job(visit, Load::Heavy, read(exchange, visit, upload))
        .await
}

async fn read(
    exchange: &Exchange<'_>,
    visit: &Visit,
    upload: &Attached,
) -> Result<Message, Unanswered> {
    let bytes = match download(&exchange.host.api.web, &upload.file.url).await {
        Ok(bytes) => bytes,
        Err(error) => {
            tracing::warn!(
                "an attachment could not be fetched: {}",
                error.without_url()
            );
            return Ok(not_done(
                "The file could not be fetched from Discord. Nothing was imported; send it again.",
            ));
        }
    };
    let sent = Sent {
        name: &upload.file.filename,
        bytes: &bytes,
        city: upload.city.as_deref(),
    };
    // The game may have gone on while the file waited its turn.
    let call = exchange
        .host
        .referee
        .admit(visit, Authority::Storyteller)
        .await?;
    match upload.purpose {
        Purpose::Import => call.import(sent).await,
        Purpose::Update => call.export_grapevine(sent).await,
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
