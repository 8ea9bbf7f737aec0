//! Random words: outcomes, rumours, releases and the gazette.

use strum::IntoEnumIterator;

use super::{Hand, Luck, Recipe, draw, recipe, with_journal};
use crate::rules::desk::Task;
use crate::rules::model::{Concern, Level, PassageId, Scene};
use crate::rules::rulebook::{Outcomes, Setting};
use crate::rules::story::{Held, Prose, Rumour, StoryKind, StoryTask, gazette};

/// Something that a storyteller might write, mostly for the hand's character.
pub fn task(luck: &mut Luck, hand: &Hand) -> Option<StoryTask> {
    Some(draw(
        StoryKind::iter().flat_map(|kind| recipes(kind, hand)),
        luck,
        hand,
    ))
}

/// There is no wildcard here, so that a new task cannot be left out of the generated games.
fn recipes(kind: StoryKind, hand: &Hand) -> Vec<Recipe<StoryTask>> {
    match kind {
        StoryKind::Narrate => vec![recipe(8, |luck, hand| {
            let prose = Prose {
                text: luck.words(),
                news: luck.one_in(2).then(|| luck.words()),
            };
            Some(StoryTask::Narrate {
                scene: scene(luck, hand)?,
                prose,
            })
        })],
        StoryKind::Tell => [
            vec![recipe(4, |luck, hand| {
                let lead = luck
                    .pick(hand.game.deeds.all())
                    .map(|deed| deed.entry)
                    .filter(|_| luck.one_in(2));
                Some(StoryTask::Tell {
                    character: hand.character(),
                    text: luck.words(),
                    scene: None,
                    lead,
                })
            })],
            with_journal(hand, 4, |luck, hand| {
                let character = luck.pick(hand.game.characters.all())?.id;
                Some(StoryTask::Tell {
                    character,
                    text: luck.words(),
                    scene: Some(scene(luck, hand)?),
                    lead: None,
                })
            }),
        ]
        .concat(),
        StoryKind::Answer => vec![recipe(4, |luck, hand| {
            let sphere = hand.sphere(luck);
            Some(StoryTask::Answer {
                sphere,
                action: luck.pick(hand.game.list(sphere))?.id,
                text: luck.words(),
            })
        })],
        StoryKind::Rumours => vec![recipe(6, |luck, hand| {
            let rumour = Rumour {
                sphere: hand.sphere(luck),
                level: Level::new(luck.number(1..=3)).ok()?,
                text: luck.words(),
            };
            Some(StoryTask::Rumours(vec![
                rumour;
                luck.number(1..=2) as usize
            ]))
        })],
        StoryKind::Release => [
            vec![recipe(8, |_, hand| {
                hand.game
                    .held_passages()
                    .next()
                    .map(|_| StoryTask::Release(Held::All))
            })],
            with_journal(hand, 2, |luck, hand| {
                Some(StoryTask::Release(Held::For(
                    luck.pick(hand.game.held_passages())?.character,
                )))
            }),
            with_journal(hand, 2, |luck, hand| {
                Some(StoryTask::Release(Held::These(one_held(luck, hand)?)))
            }),
        ]
        .concat(),
        StoryKind::EditHeld => with_journal(hand, 3, |luck, hand| {
            Some(StoryTask::EditHeld(one_held(luck, hand)?, luck.words()))
        }),
        StoryKind::DropHeld => with_journal(hand, 3, |luck, hand| {
            Some(StoryTask::DropHeld(one_held(luck, hand)?))
        }),
        StoryKind::Ask => with_journal(hand, 1, |luck, hand| {
            Some(StoryTask::Ask {
                character: hand.character(),
                concern: Concern::GENERAL,
                text: luck.words(),
            })
        }),
        StoryKind::Explain => with_journal(hand, 1, |luck, hand| {
            Some(StoryTask::Explain {
                entry: hand.game.newest,
                readers: vec![hand.character()],
                text: luck.words(),
            })
        }),
        StoryKind::NewsChannel => with_journal(hand, 1, |luck, _| {
            Some(StoryTask::NewsChannel(luck.number(3..=4).into()))
        }),
        StoryKind::News => with_journal(hand, 1, |luck, _| Some(StoryTask::News(luck.words()))),
        StoryKind::EditGazette => with_journal(hand, 5, |luck, hand| {
            let shown = gazette::next_issue(hand.game);
            let mut lines = vec![luck.words()];
            lines.extend(
                shown
                    .iter()
                    .rev()
                    .filter(|_| !luck.one_in(5))
                    .map(|line| line.text.clone()),
            );
            let text = lines.join(luck.pick(["\n\n", "\n", " "])?);
            (!shown.is_empty()).then_some(StoryTask::EditGazette { shown, text })
        }),
        StoryKind::Publish => with_journal(hand, 3, |_, hand| {
            let shown = gazette::next_issue(hand.game);
            (!shown.is_empty()).then_some(StoryTask::Publish(shown))
        }),
    }
}

fn one_held(luck: &mut Luck, hand: &Hand) -> Option<Vec<PassageId>> {
    Some(vec![luck.pick(hand.game.held_passages())?.id])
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
