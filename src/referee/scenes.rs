//! Finding what can be narrated in an entry, and who had a part in it.

use std::collections::BTreeMap;

use super::{Answered, Call, Response};
use crate::intent::{Answers, SceneUse};
use crate::rules::facts::{Entry, Refusal, Step, StoryRefusal};
use crate::rules::model::{CharacterId, EntryId, Game, Matter, Named, Need, Order, Scene};
use crate::rules::story::outcome::Doing;
use crate::store::Stored;
use crate::words::desk::choose;
use crate::words::desk::choose::{Involvement, Listener, OrderChoice};
use crate::words::player::{influence, talk};

/// The order of a scene that was recalled.
fn order_in(game: &Game, scene: Scene) -> Option<&Order> {
    game.orders.get(&scene.order()?)
}

impl Call<'_> {
    /// The form for an entry's one action, or else a menu of its orders.
    pub(super) async fn choose_scene(
        &self,
        entry: EntryId,
        purpose: SceneUse,
    ) -> Answered<Response> {
        match &self.scenes_in(entry).await?[..] {
            [only] => {
                self.open_form(&purpose.form(only.scene), &Answers::default())
                    .await
            }
            several => Ok(Response::Message(
                choose::choose_order(entry, purpose, several).drawn_by(purpose.of(entry)),
            )),
        }
    }

    pub(super) fn named(&self, id: CharacterId) -> Named<CharacterId> {
        let name = self.game.names().character(id);
        Named { id, name }
    }

    /// What can be narrated in an entry, by actor. It is never nothing.
    async fn scenes_in(&self, number: EntryId) -> Answered<Vec<OrderChoice>> {
        let entry = self.whole_entry(number).await?;
        let mut choices = Vec::new();
        for scene in entry.scenes() {
            let recalled;
            let mut game = &self.game;
            if order_in(game, scene).is_none() {
                recalled = self.recall(Need::Scene(scene)).await?;
                game = &recalled;
            }
            let Ok(doing) = Doing::of(game, scene) else {
                continue;
            };
            let names = game.names();
            let order = match order_in(game, scene) {
                Some(order) => influence::order(&names.order(order, None)),
                None => talk::caption(&doing.caption).unwrap_or_default(),
            };
            choices.push(OrderChoice {
                scene,
                actor: names.character(doing.actor),
                order,
            });
        }
        if choices.is_empty() {
            return Err(Refusal::from(StoryRefusal::NothingToNarrate(number)).into());
        }
        choices.sort_by(|first, second| first.actor.cmp(&second.actor));
        Ok(choices)
    }

    /// Everyone in play but the actor: the target, then the witnesses, then the rest by name.
    pub(super) async fn listeners(&self, scene: Scene) -> Answered<Vec<Listener>> {
        let game = self.recall(Need::Scene(scene)).await?;
        let actor = Doing::of(&game, scene)?.actor;
        let parts = self.parts_in(&game, scene).await?;
        let mut listeners = Vec::new();
        for character in game.characters.all() {
            if character.id != actor && !character.is_retired() {
                listeners.push(Listener {
                    character: self.named(character.id),
                    part: parts
                        .get(&character.id)
                        .copied()
                        .unwrap_or(Involvement::Bystander),
                });
            }
        }
        listeners.sort_by_key(|listener| (listener.part, listener.character.name.clone()));
        Ok(listeners)
    }

    async fn parts_in(
        &self,
        game: &Game,
        scene: Scene,
    ) -> Stored<BTreeMap<CharacterId, Involvement>> {
        let recalled = self.store.recall_move(self.id, game, scene).await?;
        let annals = recalled.annals();
        let mut witnesses = Vec::new();
        let mut target = None;
        if let Some(doing) = annals.move_in(scene) {
            let file = annals.file(doing);
            witnesses.extend(file.witnesses);
            target = file.target;
        }
        for step in recalled.entries.iter().flat_map(Entry::steps) {
            if let Step::Acted(attempt) = step {
                witnesses.extend(attempt.blockers.iter().map(|(owner, _)| owner));
            }
        }
        if let Scene::Card(card) = scene
            && let Some(card) = game.requests.get(&card)
            && let Matter::Outcome { noticed, .. } = &card.matter
        {
            witnesses.extend(noticed.iter().flatten());
        }
        let witnesses = witnesses.into_iter().map(|id| (id, Involvement::Witness));
        Ok(witnesses
            .chain(target.map(|id| (id, Involvement::Target)))
            .collect())
    }
}
