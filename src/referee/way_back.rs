//! What play has changed, on its way back to the files that it came from.

use std::collections::HashMap;

use super::{Answered, Referee, Sent, Visit};
use crate::roster::merge::{self, Cast};
use crate::roster::{self, LevelChange, Vocabulary};
use crate::rules::model::{Game, Measure, Said, fold};
use crate::store::{ChronicleId, Stored};
use crate::words::desk::way_back;
use crate::words::message::Message;

impl Referee {
    /// Notes the roster as it goes out, to tell what play has changed when it comes back.
    pub(super) async fn note_export(&self, id: ChronicleId, game: &Game) -> Stored {
        let mut cast = Cast::new();
        for character in game.characters.all() {
            let said = Said::blank(character.name.clone()).and(&game.sheet(character.id));
            cast.insert(character.id, said);
        }
        self.store.note_export(id, Some(&cast)).await
    }

    pub(super) async fn export_changes(&self, id: ChronicleId, game: &Game) -> Stored<Message> {
        let changes = merge::level_changes(game, &self.earlier_files(id, game).await?);
        Ok(way_back::changes(&changes, &Vocabulary::of(game)))
    }

    /// Returns a Grapevine XML file with the chronicle's levels in it.
    pub async fn export_grapevine(&self, visit: &Visit, sent: Sent<'_>) -> Answered<Message> {
        let (id, game) = self.storytelling(visit).await?;
        let city = self
            .city_of(visit, &game, &sent)?
            .unwrap_or(game.settings().home);
        let earlier = self.earlier_files(id, &game).await?;

        let mut characters = HashMap::new();
        for character in game.characters.all() {
            for name in merge::names_of(character, &game, &earlier) {
                characters
                    .entry(name.folded().to_owned())
                    .or_insert(character.id);
            }
            characters.insert(character.name.folded().to_owned(), character.id);
        }
        let levels_of = |character| {
            let held = game.holdings_of(character);
            let here = held.filter(|held| held.city == city && held.measure == Measure::Level);
            here.map(|held| (held.sphere, held.value)).collect()
        };
        let levels = characters
            .iter()
            .map(|(name, character)| (name.clone(), levels_of(*character)));

        let vocabulary = Vocabulary::of(&game);
        let file = match roster::update_grapevine(sent.bytes, &levels.collect(), city, &vocabulary)
        {
            Ok(file) => file,
            Err(problem) => return Ok(way_back::unreadable(&problem)),
        };
        let was_edited = |change: &&LevelChange| {
            let character = characters.get(&fold(&change.character));
            let said = character.and_then(|id| merge::last_said(*id, &game, &earlier));
            said.is_some_and(|said| said.value(change.field) != Some(change.before))
        };
        let overwritten: Vec<LevelChange> =
            file.changes.iter().filter(was_edited).cloned().collect();
        Ok(way_back::grapevine(
            file,
            sent.name,
            &overwritten,
            &vocabulary,
        ))
    }
}
