//! Finding what can be narrated in an entry, and who had a part in it.

use crate::intent::{Answers, SceneUse};
use crate::rules::model::Named;
use std::collections::BTreeMap;

use super::{Answered, Call, Response};
use crate::rules::facts::{Entry, EntryBody, Informed, Judgement, Refusal, Step, StoryRefusal};
use crate::rules::model::{
    CharacterId, EntryId, Game, Kind, Matter, Need, Order, OrderAim, OrderState, Row, Scene,
};
use crate::rules::story::outcome::Doing;
use crate::store::Stored;
use crate::store::journal::Depth;
use crate::words::desk::choose;
use crate::words::desk::choose::{Involvement, Listener, OrderChoice};
use crate::words::player::{influence, talk};

/// The actions and orders that an entry is about. A close is about every order that it judged.
pub(super) fn scenes_of(entry: &Entry) -> Vec<Scene> {
    if matches!(entry.kind, Kind::Undo | Kind::Redo | Kind::Talk) || entry.undone_by.is_some() {
        return Vec::new();
    }
    let mut scenes = Vec::new();
    if let EntryBody::Facts { account, .. } = &entry.body {
        for step in &account.steps {
            if let Step::Closed { reckoning, .. } = step {
                scenes.extend(reckoning.judged.iter().map(|judged| judged.order.scene()));
            }
        }
    }
    for change in entry.changes() {
        scenes.extend(match &change.after {
            Some(Row::Deed(deed)) => Some(Scene::Deed(deed.entry)),
            Some(Row::Order(order)) if order.state != OrderState::Withdrawn => Some(order.scene()),
            Some(Row::Request(request)) => request.scene(),
            Some(Row::Passage(passage)) => passage.scene,
            _ => None,
        });
    }
    scenes.sort();
    scenes.dedup();
    scenes
}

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
        for scene in scenes_of(&entry) {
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
        let mut witnesses = Vec::new();
        let mut target = None;
        if let Some(deed) = scene.deed().and_then(|entry| game.deeds.get(&entry)) {
            target = deed.target();
            witnesses.extend(&deed.donors);
            witnesses.extend(self.witnesses_in(deed.entry, scene).await?);
        }
        if let Some(order) = order_in(game, scene) {
            target = self.target_of(order).await?;
            if let Some(close) = self.store.close_of(self.id, order).await? {
                witnesses.extend(self.witnesses_in(close, scene).await?);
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

    async fn target_of(&self, order: &Order) -> Stored<Option<CharacterId>> {
        let (OrderAim::Trace(number) | OrderAim::Attack(number)) = order.aim else {
            return Ok(order.aim.character());
        };
        let need = Some(Need::Contact(order.character, number));
        let game = self.recall(need).await?;
        let contact = game.contacts.get(&(order.character, number));
        Ok(contact.map(|contact| contact.other))
    }

    /// Whose Watch, Follow or Block met a scene, by the entry that ruled on it.
    async fn witnesses_in(&self, entry: EntryId, scene: Scene) -> Stored<Vec<CharacterId>> {
        let body = self
            .store
            .entry(self.id, entry, Depth::Whole)
            .await?
            .map(|entry| entry.body);
        let Some(EntryBody::Facts { account, .. }) = body else {
            return Ok(Vec::new());
        };
        let mut witnesses = Vec::new();
        for told in &account.told {
            if let Informed::Witness(witness, _) = told {
                witnesses.push(*witness);
            }
        }
        for step in &account.steps {
            match step {
                Step::Acted(attempt) => {
                    witnesses.extend(attempt.blockers.iter().map(|(owner, _)| owner));
                }
                Step::Closed { reckoning, .. } => {
                    let mut all = reckoning.judged.iter();
                    if let Some(own) = all.find(|judged| judged.order.scene() == scene)
                        && let Judgement::Endeavor { noticed, .. } = &own.verdict
                    {
                        witnesses.extend(noticed);
                    }
                }
                _ => {}
            }
        }
        Ok(witnesses)
    }
}
