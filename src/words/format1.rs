//! Messages that format 1 stored already worded. They are shown as they were.

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::Value;

use super::message::{Button, Choice, Message, Weight};
use crate::intent::Intent;
use crate::rules::facts::Worded;

#[derive(Deserialize)]
struct OldButton {
    label: String,
    weight: Weight,
    intent: Value,
}

#[derive(Default, Deserialize)]
struct OldMenu {
    prompt: String,
    choices: Vec<OldChoice>,
}

#[derive(Deserialize)]
struct OldChoice {
    label: String,
    note: String,
    intent: Value,
}

/// The message as it was sent. What its buttons mean is worked out when one is pressed.
pub fn message(worded: &Worded) -> Message {
    let buttons: Vec<OldButton> = read(&worded.buttons);
    let buttons = buttons.into_iter().map(|button| Button {
        label: button.label,
        weight: button.weight,
        intent: Intent::Format1(button.intent),
    });
    let menu: OldMenu = read(&worded.menu);
    let choices = menu.choices.into_iter();
    let choices = choices
        .map(|choice| Choice::new(choice.label, choice.note, Intent::Format1(choice.intent)));
    let message = Message {
        about: worded.about.clone(),
        body: worded.body.clone(),
        footer: worded.footer.clone(),
        buttons: buttons.collect(),
        ..Message::new(read(&worded.tone.as_str().into()), &worded.title)
    };
    message.menu(&menu.prompt, choices)
}

/// A message with no menu stored `null`, which reads as an empty one.
fn read<T: DeserializeOwned + Default>(stored: &Value) -> T {
    T::deserialize(stored).unwrap_or_default()
}
