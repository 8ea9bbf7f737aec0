//! Random words: outcomes, rumours, releases and questions.

use super::{Hand, Luck};
use crate::rules::command::{Command, Personal};
use crate::rules::desk::Task;
use crate::rules::model::{Concern, Level, Scene};
use crate::rules::rulebook::{Outcomes, Setting};
use crate::rules::story::{Prose, Rumour, StoryTask};

/// Something that a storyteller might write, mostly for the hand's character.
pub fn task(luck: &mut Luck, hand: &Hand) -> Option<StoryTask> {
    let character = hand.character();
    let sphere = hand.sphere(luck);
    let text = luck.words();
    Some(match luck.number(1..=8) {
        1 | 2 => StoryTask::Narrate {
            scene: scene(luck, hand)?,
            prose: Prose {
                text,
                news: luck.one_in(2).then(|| luck.words()),
            },
        },
        3 => StoryTask::Tell {
            character,
            text,
            scene: None,
            lead: luck
                .pick(hand.game.deeds.all())
                .map(|deed| deed.entry)
                .filter(|_| luck.one_in(2)),
        },
        4 => StoryTask::Answer {
            sphere,
            action: luck.pick(hand.game.list(sphere))?.id,
            text,
        },
        5 | 6 => {
            let level = Level::new(luck.number(1..=3)).ok()?;
            StoryTask::Rumours(vec![
                Rumour {
                    sphere,
                    level,
                    text
                };
                luck.number(1..=2) as usize
            ])
        }
        _ => hand
            .game
            .held_passages()
            .next()
            .map(|_| StoryTask::Release)?,
    })
}

fn scene(luck: &mut Luck, hand: &Hand) -> Option<Scene> {
    let deeds = hand
        .game
        .deeds
        .all()
        .filter(|deed| deed.actor == hand.character());
    let orders = hand.game.orders_of(hand.character());
    let scenes = deeds.map(|deed| Scene::Deed(deed.entry));
    luck.pick(scenes.chain(orders.map(|order| order.scene())))
}

/// Starts to hold outcomes, or stops.
pub fn hold_or_not(_: &mut Luck, hand: &Hand) -> Option<Task> {
    let other = match hand.game.rulebook().outcomes {
        Outcomes::AtOnce => Outcomes::Held,
        Outcomes::Held => Outcomes::AtOnce,
    };
    Some(Task::HouseRule(Setting::Outcomes(other)))
}

/// A player's question.
pub fn question(luck: &mut Luck, hand: &Hand) -> Command {
    Command::Personal(Personal::Ask {
        character: Some(hand.character()),
        concern: Concern::GENERAL,
        text: luck.words(),
    })
}
