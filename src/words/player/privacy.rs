//! `/privacy`.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::intent::{Intent, Privacy};
use crate::rules::facts::Mail;
use crate::rules::model::System;
use crate::rules::rulebook::Book;
use crate::words::message::{FILE, Message, Tone, Weight};
use crate::words::readers;

fn mail_label(mail: Mail) -> &'static str {
    match mail {
        Mail::Full => "Full DMs",
        Mail::Knock => "Only “you have mail”",
        Mail::Off => "No DMs",
    }
}

fn mail_meaning(mail: Mail) -> &'static str {
    match mail {
        Mail::Full => "Results and reports come to you by DM, in full.",
        Mail::Knock => "A DM says only that you have mail, to read in `/inbox`.",
        Mail::Off => "You are sent no DMs. Everything is in `/inbox`.",
    }
}

/// What is stored about the reader, who can read it, and what they can do about it.
/// `system` is `None` where there is no chronicle.
pub fn explain(
    mail: Mail,
    dms_closed: bool,
    reminders: bool,
    system: Option<System>,
    book: Book,
) -> Message {
    let stored = "Your Discord id and username, your characters' sheets, the moves that you make \
                  with the words that you write for them, what you say to storytellers, \
                  and the messages that you are sent. \
                  Catspaw cannot read the server's conversations.";
    let everything = "You, that chronicle's storytellers, and whoever hosts this bot. Whoever plays \
        your character next reads their moves and messages, but not your conversations. Other \
        players learn only what the game's rules give them.";
    let mut message = Message::new(Tone::Plain, "Your privacy")
        .section("What is stored", [stored])
        .section("Who can read it", [everything])
        .section("Who reads what you write", readers::all(system, book))
        .section("Your DMs", [mail_meaning(mail)]);
    if dms_closed && mail != Mail::Off {
        message = message
            .line("Discord refused the last one. Allow DMs from the server, or read `/inbox`.");
    }
    for other in [Mail::Full, Mail::Knock, Mail::Off] {
        if other != mail {
            message = message.button(mail_label(other), Privacy::Mail(other));
        }
    }
    let is_remindable = system != Some(System::Influence) && mail != Mail::Off;
    message = match is_remindable.then_some(reminders) {
        Some(true) => message
            .line("You are reminded once in each period, before your unspent uses lapse.")
            .button("No reminders", Privacy::Reminders(false)),
        Some(false) => message
            .line("You are sent no reminders of your uses.")
            .button("Remind me", Privacy::Reminders(true)),
        None => message,
    };
    message.button("Copy of my data", Privacy::Copy).weighted(
        Weight::Danger,
        "Erase me",
        Privacy::AskToErase,
    )
}

/// What erasure does and does not remove, before it is confirmed.
pub fn ask_to_erase() -> Message {
    Message::new(Tone::Alert, "Erase you from Catspaw?")
        .line(
            "Your Discord id and name are removed, in every server, and this cannot be undone. \
             Your characters and what they did stay with their chronicles, with no player.",
        )
        .line("Your questions and replies to storytellers are removed too.")
        .line(
            "A name that a storyteller typed or imported stays, and so do messages already sent \
             in Discord. The host's backups keep you a while longer.",
        )
        .weighted(Weight::Danger, "Confirm", Privacy::Erase)
        .button("Cancel", Intent::Cancel)
}

/// The reader's data as a file, in an archive if it is too large for Discord.
pub fn copy(json: Vec<u8>) -> std::io::Result<Message> {
    const NAME: &str = "catspaw-data.json";
    let message = Message::new(Tone::Plain, "Your data").line(
        "Your account's details and, for each of your characters, the sheet and every message \
         that they were sent.",
    );
    if json.len() <= FILE {
        return Ok(message.file(NAME, json));
    }
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    archive.start_file(NAME, SimpleFileOptions::default())?;
    archive.write_all(&json)?;
    Ok(message.file("catspaw-data.zip", archive.finish()?.into_inner()))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_copy_too_large_for_discord_is_sent_whole_in_an_archive() {
        let json = " ".repeat(FILE + 1);
        let file = copy(json.clone().into_bytes()).unwrap().files.remove(0);
        assert!(file.bytes.len() < FILE);
        let mut archive = zip::ZipArchive::new(Cursor::new(file.bytes)).unwrap();
        assert!(
            std::io::read_to_string(archive.by_name("catspaw-data.json").unwrap()).unwrap() == json
        );
    }
}
