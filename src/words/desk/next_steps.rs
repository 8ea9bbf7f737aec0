//! A storyteller's reply to a ruling, with the buttons for what usually follows.

use super::breach::warning;
use super::{card, corrections, release, reopening, talk};
use crate::intent::{CardAction, Desk, Form, Intent, Via};
use crate::rules::desk::Task;
use crate::rules::facts::{Audience, Change, Delivery, Event, Extent, Notice};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, Kind, Name, Row, Scene, Standing};
use crate::rules::story::StoryTask;
use crate::rules::views::Aftermath;
use crate::words::desk::cast;
use crate::words::message::Message;
use crate::words::text::{and, clip, some_of};

/// The reply to any other task.
pub fn after_task(reply: Message, ruling: &Ruling, task: &Task) -> Message {
    let game = &ruling.game;
    let mut reply = release::with_send_now(with_words_to_write(reply, ruling, task), ruling);
    if let Task::Story(StoryTask::Release(_) | StoryTask::EditHeld(..) | StoryTask::DropHeld(_)) =
        task
    {
        reply = release::with_count(reply, game.held_passages().count());
    }
    if let Task::Appoint(narrator) = task {
        let held = game.never_given_to(narrator.person);
        if !held.is_empty() {
            reply = reply.paragraph([warning(format!(
                "Their character holds {}, so they get no card there.",
                and(held)
            ))]);
        }
    }
    let is_called_off =
        |change: &Change| matches!(&change.after, Some(Row::Attack(open)) if open.called_off);
    if matches!(task, Task::EndAffairs(_)) && ruling.changes.iter().any(is_called_off) {
        reply = reply.paragraph(["An Attack whose target was warned fails when its window ends, so that nothing ties it to this."]);
    }
    let moves_the_month = ruling
        .changes
        .iter()
        .any(|change| matches!(change.row(), Row::Period(_) | Row::Recess(_)));
    if moves_the_month && game.recess().is_some() {
        reply = reopening::with_ways_on(reply, game);
    } else if *task == Task::Close {
        reply = reopening::with_late_order(reply, game);
    }
    if ruling
        .events
        .iter()
        .any(|event| matches!(event, Event::Announced(news) if news.is_gathered()))
    {
        reply = reply.line(match game.news_channel() {
            Some(channel) => format!("Players read of it in <#{channel}>."),
            None => "Players hear of it in one DM, ten minutes after your last such change.".into(),
        });
    }
    for change in &ruling.changes {
        if let (Some(Row::Rulebook(was)), Some(Row::Rulebook(is))) = (&change.before, &change.after)
            && was.influence.cycle != is.influence.cycle
        {
            reply = super::calendar::with_budget(reply, &is.influence);
        }
    }
    let on_paper = told_on_paper(ruling);
    if !on_paper.is_empty() {
        reply = reply.line(format!(
            "On paper, so pass it on yourself: {}",
            some_of(on_paper, 15)
        ));
    }
    reply = corrections::next_steps(reply, &Aftermath::of(task, ruling));
    match *task {
        Task::Add { .. } | Task::WriteSheet { .. } | Task::Assign { .. }
            if let Some(&id) = ruling.characters.first() =>
        {
            cast::with_file(reply, game, id)
        }
        _ => reply,
    }
}

/// Those who are sent words, and whom no DM reaches.
fn told_on_paper(ruling: &Ruling) -> Vec<&Name> {
    let is_sent_words = |id| {
        let mut sent = ruling.dispatches.iter();
        sent.any(|sent| {
            sent.to == Audience::Character(id) && matches!(sent.notice, Notice::Narrated(_))
        })
    };
    let on_paper = ruling
        .game
        .characters
        .all()
        .filter(|character| character.standing == Standing::OnPaper);
    on_paper
        .filter(|character| is_sent_words(character.id))
        .map(|character| &character.name)
        .collect()
}

fn with_words_to_write(mut reply: Message, ruling: &Ruling, task: &Task) -> Message {
    if let Some((request, _)) = talk::continued(ruling) {
        if ruling.caller.is_storyteller() {
            reply
                .buttons
                .push(card::button(request, Via::Alone, "Done", CardAction::Done));
        }
        return reply;
    }
    if let Some(scene) = narrated(ruling, task) {
        if ruling.caller.is_storyteller() {
            // It may come to stand under another character's card.
            let actor = ruling
                .game
                .outcome_of(scene)
                .map(|words| words.character)
                .filter(|_| !matches!(task, Task::Story(StoryTask::Tell { .. })));
            let whose = actor.map_or(String::new(), |actor| {
                format!(" of {}'s", clip(ruling.game.name(actor).as_str(), 30))
            });
            reply = reply.button(format!("Also tell{whose}…"), Desk::AlsoTell(scene));
        }
        if let Task::Answer { request, .. } = task
            && let Some(answered) = ruling.game.requests.get(request)
        {
            reply
                .buttons
                .push(card::button(answered, Via::Alone, "Edit", CardAction::Edit));
            return reply;
        }
        let is_outcome = matches!(task, Task::Story(StoryTask::Narrate { .. }));
        return reply.when(is_outcome, |reply| {
            reply.button("Edit", Form::Narrate(scene))
        });
    }
    let readers = touched(ruling);
    // C3: players are not told of a reopening, so there is nothing to explain.
    let is_reopening = ruling
        .retractions
        .entries
        .iter()
        .all(|(_, extent)| *extent == Extent::Reopened)
        && ruling.kind == Kind::Undo;
    if readers.is_empty() || is_reopening || !is_override(ruling, task) {
        return reply;
    }
    let entry = ruling.game.newest;
    let explain: Intent = match readers.len() {
        1 => Form::Explain { entry, readers }.into(),
        _ => Desk::Explain { entry, readers }.into(),
    };
    reply.button("Explain", explain)
}

/// The scene that a task wrote about, if it wrote about just one.
fn narrated(ruling: &Ruling, task: &Task) -> Option<Scene> {
    match task {
        Task::Story(StoryTask::Narrate { scene, .. }) => Some(*scene),
        Task::Story(StoryTask::Tell { scene, .. }) => *scene,
        Task::Answer { request, .. } => {
            let card = ruling.game.requests.get(request)?;
            let scene = card.scene()?;
            ruling.game.outcome_of(scene).map(|_| scene)
        }
        _ => None,
    }
}

fn is_override(ruling: &Ruling, task: &Task) -> bool {
    // Its player is never to know of Notes, and nothing else has changed.
    if ruling
        .changes
        .iter()
        .all(|change| matches!(change.row(), Row::CharacterNote(_)))
    {
        return false;
    }
    matches!(ruling.kind, Kind::Override | Kind::Undo | Kind::Redo)
        || matches!(
            task,
            Task::Set { .. } | Task::Stand { .. } | Task::EndWindow(_)
        )
}

/// Those who were told of a ruling or, if nobody was, whom it concerns. Only a player reads.
fn touched(ruling: &Ruling) -> Vec<CharacterId> {
    let mut readers = Vec::new();
    for dispatch in &ruling.dispatches {
        if let (Audience::Character(reader), Delivery::Mail) = (dispatch.to, dispatch.delivery) {
            readers.push(reader);
        }
    }
    if readers.is_empty() {
        readers.clone_from(&ruling.characters);
    }
    readers.sort();
    readers.dedup();
    readers.retain(|reader| {
        let character = ruling.game.characters.get(reader);
        character.is_some_and(|character| character.player.is_some())
    });
    readers
}
