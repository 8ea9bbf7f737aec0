//! The storytellers' screens.

use itertools::Itertools;

use super::{Answered, Call};
use crate::intent::Desk;
use crate::rules::model::{Need, Scene};
use crate::rules::story::outcome::Doing;
use crate::rules::views::{Agenda, BoardView, Queue};
use crate::store::Stored;
use crate::store::people::Person;
use crate::words::desk::{
    calendar, cast, choose, city, export, news, play_changes, queue, settings,
};
use crate::words::message::Message;
use crate::words::player::talk::captioned;
use crate::words::text::handle;

impl Call<'_> {
    pub(super) async fn desk(&self, screen: &Desk) -> Answered<Message> {
        let game = &self.game;
        Ok(match screen {
            Desk::Home => self.desk_home().await?,
            Desk::Characters => cast::characters(game),
            Desk::Character { character, page } => self.character_file(*character, *page).await?,
            Desk::Standing(character) => {
                cast::standings(game.character(game.check_character(*character)?))
            }
            Desk::Move { scene, page } => Box::pin(self.move_file(*scene, *page)).await?,
            &Desk::CloseOf {
                entry,
                sphere,
                page,
            } => Box::pin(self.close_of(entry, sphere, page)).await?,
            Desk::Calendar => calendar::screen(game, &Agenda::of(game, self.now), self.now),
            Desk::WhichDeadline { readings, reason } => {
                calendar::which_deadline(game, readings, reason)
            }
            Desk::City => {
                let began = self.store.period_began(self.id).await?.map(|(_, at)| at);
                city::screen(
                    &self.recent_moves(None).await?,
                    began,
                    game.news_channel().is_some(),
                )
            }
            Desk::Rumour(sphere) => city::rumour(game, *sphere),
            Desk::Settings => settings::screen(game, self.visit.caller),
            Desk::HouseRules => settings::house_rules(game),
            Desk::HouseRule(rule) => settings::house_rule(game, *rule),
            Desk::Narrators => self.narrators().await?,
            Desk::Files => settings::files(),
            Desk::Choose(picker) => settings::choose(game, picker),
            Desk::Cards(tray) => self.cards(*tray).await?,
            Desk::Assignments(narrowing, open) => self.assignments(*narrowing, *open),
            Desk::Queue { tray, after } => self.queue(&Queue::of(game, *tray, *after)).await?,
            Desk::QueueAt(tray, card) => self.queue(&Queue::at(game, *tray, *card)).await?,
            Desk::QueueList(tray) => queue::list(&Queue::of(game, *tray, None), game.names()),
            Desk::Turnout(page) => self.turnout(*page).await?,

            Desk::AlsoTell(scene) => choose::also_tell(
                *scene,
                &self.move_name(*scene).await?,
                &self.listeners(*scene).await?,
            ),
            Desk::OfferLead { character, deed } => choose::offer_lead(
                &self.named(*character),
                *deed,
                &self.move_name(Scene::Deed(*deed)).await?,
            ),
            Desk::Explain { entry, readers } => {
                let readers = readers.iter().map(|reader| self.named(*reader));
                let readers = readers.sorted_by(|first, second| first.name.cmp(&second.name));
                choose::choose_reader(*entry, readers.as_slice())
            }
            Desk::Gazette => news::next_issue(game),

            Desk::ExportQueue => export::queue(game),
            Desk::Audit { filter, trail } => self.audit(filter.clone(), trail).await?,
            Desk::Entry { number, page } => self.entry(*number, *page).await?,
            Desk::ExportAudit(filter) => self.export_audit(filter.clone()).await?,
            Desk::ExportRoster => self.export_roster().await?,
            Desk::ExportChanges => self.export_changes().await?,
            Desk::LevelsCopied(shown) => self.levels_copied(*shown).await?,
            Desk::ExportGrapevine => play_changes::needs_file(game.system()),
            Desk::ExportTemplate => export::template(game),
            Desk::ExportRules => export::house_rules(game),
            Desk::ExportList => export::action_list(game),
            Desk::Board { sphere } => {
                if let Some(sphere) = sphere {
                    game.check_sphere(*sphere)?;
                }
                city::board(&BoardView::of(game, *sphere, self.now))
            }
            Desk::Digest { sphere, since } => self.digest(*sphere, *since).await?,
            Desk::Casebook(from) => self.casebook(*from).await?,
            Desk::Slips { whose, from } => self.slips(*whose, *from).await?,
            Desk::Checkup => self.checkup().await?,
            Desk::AcceptReaders(shown) => self.accept_readers(shown).await?,
            Desk::RetryTimer => self.retry_timer().await?,
        })
    }

    async fn narrators(&self) -> Stored<Message> {
        let ids = self
            .game
            .narrators
            .all()
            .map(|narrator| narrator.person)
            .collect_vec();
        let people = self.store.people(&ids).await?;
        let name_of = |id| {
            people
                .iter()
                .find(|person| person.id == id)
                .map(|person| person.name.as_str())
        };
        Ok(settings::narrators(&self.game, |id| handle(name_of(id))))
    }

    async fn move_name(&self, scene: Scene) -> Answered<String> {
        let doing = Doing::of(&self.recall(Need::Scene(scene)).await?, scene)?;
        Ok(captioned(
            &format!("{}'s move", self.game.name(doing.actor)),
            &doing.caption,
        ))
    }

    /// Everyone who plays a character.
    pub(super) async fn players(&self) -> Stored<Vec<Person>> {
        let players = self
            .game
            .characters
            .all()
            .filter_map(|character| character.player)
            .collect_vec();
        self.store.people(&players).await
    }
}
