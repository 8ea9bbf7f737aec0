//! `/privacy`.

use super::intent::{Intent, Privacy};
use super::message::{Message, Tone, Weight};
use crate::rules::notice::Mail;

pub fn explain(mail: Mail) -> Message {
    let settings = [
        (Mail::Full, "Full DMs", "Results and reports come to you by DM, in full."),
        (Mail::Knock, "Only “you have mail”", "A DM says only that you have mail, to read in `/inbox`."),
        (Mail::Off, "No DMs", "You are sent no DMs. Everything is in `/inbox`."),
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
        .section("Your DMs", settings.iter().filter(|it| it.0 == mail).map(|it| it.2));
    let others = settings.iter().filter(|it| it.0 != mail);
    others
        .fold(message, |message, (setting, label, _)| message.button(*label, Privacy::Mail(*setting)))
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

pub fn copy(json: Vec<u8>) -> Message {
    Message::new(Tone::Plain, "Your data")
        .line(
            "Your account's details and, for each of your characters, the sheet and every message that they were sent.",
        )
        .file("catspaw-data.json", json)
}
