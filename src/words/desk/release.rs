//! Steering held words, from the release's preview and from the reply to whoever wrote them.

use itertools::Itertools;

use crate::intent::{Door, Form};
use crate::rules::command::Command;
use crate::rules::ledger::Ruling;
use crate::rules::model::{Kind, Names, Passage, PassageKind, Row};
use crate::rules::story::{Held, StoryTask};
use crate::words::message::{Choice, Message};
use crate::words::player::talk;
use crate::words::text::{clip, count, label};

/// Adds to the preview a way to send each character their words, and to edit or drop each text.
pub fn with_steering(preview: Message, held: &[Passage], names: Names) -> Message {
    let mut choices = Vec::new();
    let by_reader = held.iter().into_group_map_by(|words| words.character);
    let mut rumours = held
        .iter()
        .filter(|words| words.kind == PassageKind::Rumour)
        .into_group_map_by(|words| &words.text);
    for (reader, own) in by_reader
        .into_iter()
        .sorted_by_key(|(reader, _)| names.character(*reader))
    {
        let reader = names.character(reader);
        let all = StoryTask::Release(Held::These(own.iter().map(|words| words.id).collect()));
        choices.push(Choice::new(
            format!("Send now: {}", reader.as_str()),
            count(own.len(), "text"),
            Command::from(all),
        ));
        for words in own {
            // A rumour is one text, however many hear it.
            let (whose, copies) = match words.kind {
                PassageKind::Rumour => (
                    String::new(),
                    rumours.remove(&words.text).unwrap_or_default(),
                ),
                _ => (format!("{} · ", reader.as_str()), vec![words]),
            };
            if copies.is_empty() {
                continue;
            }
            let ids = copies.iter().map(|copy| copy.id).collect_vec();
            let about = talk::caption(&words.caption).map_or("words".into(), |about| label(&about));
            let gist = clip(words.text.as_deref().unwrap_or("Routine"), 100);
            choices.push(Choice::new(
                format!("Edit: {whose}{about}"),
                &gist,
                Form::Held(ids.clone()),
            ));
            choices.push(Choice::new(
                format!("Drop: {whose}{about}"),
                &gist,
                Command::from(StoryTask::DropHeld(ids)),
            ));
        }
    }
    preview.menu("Send, edit or drop one…", choices)
}

/// Adds to a storyteller's reply the way to send what it has just held.
pub(super) fn with_send_now(reply: Message, ruling: &Ruling) -> Message {
    let mut held = Vec::new();
    for change in &ruling.changes {
        if let Some(Row::Passage(words)) = &change.after
            && words.held
        {
            held.push(words.id);
        }
    }
    let is_writing = matches!(ruling.kind, Kind::Story | Kind::Decision);
    reply.when(is_writing && !held.is_empty(), |reply| {
        reply.button(
            "Send now",
            Command::from(StoryTask::Release(Held::These(held))),
        )
    })
}

/// Says how much is held, if anything is, with the way to it.
pub fn with_count(screen: Message, held: usize) -> Message {
    screen.when(held > 0, |screen| {
        screen
            .paragraph([format!(
                "📨 {} held, until you release from `/desk`.",
                count(held, "text")
            )])
            .button("Release", Door::Release)
    })
}
