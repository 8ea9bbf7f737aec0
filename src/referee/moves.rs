//! A move's file, and the lists that lead to one.

use itertools::Itertools;

use super::{Answered, Call};
use crate::intent::{Desk, Form, Intent};
use crate::rules;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{EntryBody, History, Refusal};
use crate::rules::model::{Act, Basic, CharacterId, EntryId, OrderAim, Scene, SphereId};
use crate::rules::views::{Annals, EntryMove};
use crate::store::Stored;
use crate::words::desk::moves::{self, MoveLine, Tools};
use crate::words::desk::{audit, reckoning};
use crate::words::message::{MENU, Message};

impl Call<'_> {
    /// One character's, or else everyone's. Orders go back to the last cycle, which is as far as a
    /// result can be changed, and further for a character's outcome that is still to be written.
    pub(super) async fn recent_moves(&self, actor: Option<CharacterId>) -> Stored<Vec<MoveLine>> {
        const MOST: usize = 2 * MENU;
        let deeds = self.store.newest_deeds(self.id, actor, MOST).await?;
        let orders = self
            .game
            .orders
            .all()
            .filter(|order| actor.is_none_or(|actor| order.character == actor));
        let orders = orders
            .sorted_by_key(|order| (order.period, order.filed))
            .rev()
            .map(|order| order.scene());
        let waiting = self
            .game
            .queue()
            .filter(|card| actor.is_some() && card.character == actor)
            .filter_map(|card| card.scene());
        let scenes = deeds
            .into_iter()
            .map(Scene::Deed)
            .chain(orders)
            .chain(waiting);
        self.lines_of(&Vec::from_iter(scenes.unique().take(MOST)))
            .await
    }

    /// Adds a menu of these moves.
    pub(super) async fn with_moves(&self, screen: Message, scenes: &[Scene]) -> Stored<Message> {
        Ok(moves::with_menu(screen, &self.lines_of(scenes).await?))
    }

    async fn lines_of(&self, scenes: &[Scene]) -> Stored<Vec<MoveLine>> {
        let recalled = self.store.recall_moves(self.id, &self.game, scenes).await?;
        let annals = recalled.annals();
        Ok(scenes
            .iter()
            .filter_map(|scene| MoveLine::of(&annals, *scene))
            .collect())
    }

    pub(super) async fn move_file(&self, scene: Scene, page: usize) -> Answered<Message> {
        let origin = self
            .store
            .origin(self.id, scene)
            .await?
            .ok_or(Refusal::Gone)?;
        if scene.order().is_none() {
            return self.deed_file(scene, origin, page).await;
        }
        let recalled = self.store.recall_move(self.id, &self.game, scene).await?;
        let annals = recalled.annals();
        let (Some(EntryMove::Order(order)), Some(line)) =
            (annals.move_in(scene), MoveLine::of(&annals, scene))
        else {
            return Err(Refusal::Gone.into());
        };
        let entry = self.whole_entry(origin).await?;
        let sequel = self.sequel(&entry, &[scene], Some(&annals)).await?;
        let file = moves::order_file(&line, order, self.game.names())
            .paragraph([sequel])
            .paged(page, |page| Desk::Move { scene, page })
            .button(
                format!("Entry {}", origin.0),
                Desk::Entry {
                    number: origin,
                    page: 0,
                },
            )
            .when(entry.scenes() == [scene], |file| {
                file.button("Undo", audit::undo(origin, None))
            });
        Ok(self.with_tools(file, &annals, scene).await?)
    }

    /// An action's entry, under its result as that now stands.
    async fn deed_file(&self, scene: Scene, origin: EntryId, page: usize) -> Answered<Message> {
        let mut file = self.entry(origin, page).await?;
        let recalled = self.store.recall_move(self.id, &self.game, scene).await?;
        if let Some(line) = MoveLine::of(&recalled.annals(), scene) {
            file.title = line.title();
        }
        Ok(file)
    }

    /// Adds all that can be done to a move. The rules say which corrections apply, by being asked.
    pub(super) async fn with_tools(
        &self,
        file: Message,
        annals: &Annals<'_>,
        scene: Scene,
    ) -> Stored<Message> {
        let game = annals.game;
        let mut tools = Tools {
            scene,
            actor: None,
            has_outcome: game.outcome_of(scene).is_some(),
            for_all: None,
            card: game.waiting_card(scene).cloned(),
            corrections: Vec::new(),
        };
        if let Some(doing) = annals.move_in(scene) {
            tools.actor = Some(doing.actor());
            tools.for_all = self.answer_for_all(doing);
            tools.corrections = self.corrections(doing).await?;
        }
        Ok(moves::with_tools(file, tools))
    }

    fn answer_for_all(&self, doing: EntryMove) -> Option<Form> {
        let (sphere, action) = match doing {
            EntryMove::Deed(deed) if let Act::Basic(Basic::List(action)) = deed.act => {
                (deed.sphere, action)
            }
            EntryMove::Order(order) if let OrderAim::Act { action, .. } = order.aim => {
                (order.sphere, action)
            }
            _ => return None,
        };
        self.game.check_listed(sphere, action).ok()?;
        Some(Form::Answer { sphere, action })
    }

    async fn corrections(&self, doing: EntryMove<'_>) -> Stored<Vec<Task>> {
        let period = self.game.period().number;
        let judged_in = match doing {
            EntryMove::Order(order) if order.period != period => {
                match self.store.closed_by(self.id, order.period).await? {
                    Some(close) if order.period + 1 == period => Some(close),
                    _ => return Ok(Vec::new()),
                }
            }
            _ => None,
        };
        let mut tasks = moves::candidates(doing, judged_in);
        // Those of one move all turn on the same history, if on any.
        let history = match tasks.iter().find_map(|task| task.terms().need) {
            Some(need) => Box::pin(self.store.recall(self.id, need)).await?,
            None => History::default(),
        };
        let applies = |task: &Task| {
            rules::would_accept(
                &self.game,
                &history,
                self.visit.caller,
                &Command::from(task.clone()),
                self.now,
            )
            .is_ok()
        };
        tasks.retain(applies);
        Ok(tasks)
    }

    /// One category of a close that was made, or of the one that would be.
    pub(super) async fn close_of(
        &self,
        entry: Option<EntryId>,
        sphere: SphereId,
        page: usize,
    ) -> Answered<Message> {
        let account = match entry {
            None => self.rehearse(&Task::Close.into()).await?.account,
            Some(number) => match self.whole_entry(number).await?.body {
                EntryBody::Facts { account, .. } => *account,
                _ => return Err(Refusal::Gone.into()),
            },
        };
        let closed = account.reckoning().ok_or(Refusal::Gone)?;
        let names = self.game.names();
        let screen = reckoning::category(closed, sphere, &account, names, entry.is_some()).paged(
            page,
            |page| Desk::CloseOf {
                entry,
                sphere,
                page,
            },
        );
        let Some(number) = entry else {
            return Ok(
                reckoning::with_categories(screen, closed, None, names).main_button(
                    "Back to the close",
                    Intent::Close(self.game.period().number),
                ),
            );
        };
        let orders =
            reckoning::in_order(closed, names).filter(|judged| judged.order.sphere == sphere);
        let scenes = Vec::from_iter(orders.map(|judged| judged.order.scene()));
        Ok(self
            .with_moves(screen, &scenes)
            .await?
            .button("Back to the close", Desk::Entry { number, page: 0 }))
    }
}
