//! `/privacy`.

use std::io::{Cursor, Write};

use zip::ZipWriter;
use zip::write::SimpleFileOptions;

use crate::intent::{Intent, Privacy};
use crate::rules::facts::Mail;
use crate::words::message::{FILE, Message, Tone, Weight};

pub fn explain(mail: Mail, dms_closed: bool) -> Message {
    let settings = [
        (
            Mail::Full,
            "Full DMs",
            "Results and reports come to you by DM, in full.",
        ),
        (
            Mail::Knock,
            "Only “you have mail”",
            "A DM says only that you have mail, to read in `/inbox`.",
        ),
        (
            Mail::Off,
            "No DMs",
            "You are sent no DMs. Everything is in `/inbox`.",
        ),
    ];
    let message = Message::new(Tone::Plain, "Your privacy")
        .section(
            "What is stored",
            ["Your Discord id and username, your characters' sheets, the moves that you make with the words that you \
              write for them, and the messages that you are sent. Catspaw cannot read the server's conversations."],
        )
        .section(
            "Who can read it",
            ["You, that chronicle's storytellers, and whoever hosts this bot. Other players learn only what the \
              game's rules give them."],
        )
        .section("Your DMs", settings.iter().filter(|it| it.0 == mail).map(|it| it.2))
        .when(dms_closed && mail != Mail::Off, |it| {
            it.line("Discord refused the last one. Allow DMs from the server, or read `/inbox`.")
        });
    let others = settings.iter().filter(|it| it.0 != mail);
    others
        .fold(message, |message, (setting, label, _)| {
            message.button(*label, Privacy::Mail(*setting))
        })
        .button("Copy of my data", Privacy::Copy)
        .weighted(Weight::Danger, "Erase me", Privacy::AskToErase)
}

pub fn ask_to_erase() -> Message {
    Message::new(Tone::Alert, "Erase you from Catspaw?")
        .line(
            "Your Discord id and name are removed, in every server, and this cannot be undone. Your characters and \
             what they did stay with their chronicles, with no player.",
        )
        .line(
            "A name that a storyteller typed or imported stays, and so do messages already sent in Discord. The \
             host's backups keep you a while longer.",
        )
        .weighted(Weight::Danger, "Confirm", Privacy::Erase)
        .button("Cancel", Intent::Cancel)
}

pub fn copy(json: Vec<u8>) -> std::io::Result<Message> {
    const NAME: &str = "catspaw-data.json";
    let message = Message::new(Tone::Plain, "Your data").line(
        "Your account's details and, for each of your characters, the sheet and every message that they were sent.",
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
