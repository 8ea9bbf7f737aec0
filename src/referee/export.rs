//! What play has changed, on its way back to the files that it came from.

use std::collections::{HashMap, HashSet};

use super::{Answered, Call, Sent, agenda};
use crate::roster::merge::{self, Cast};
use crate::roster::{self, ChangedInPlay, Vocabulary};
use crate::rules::model::{Field, FileSheet, Measure, fold};
use crate::store::Stored;
use crate::store::errands::Errand;
use crate::words::desk::{export, play_changes};
use crate::words::message::Message;

impl Call<'_> {
    /// Notes the roster as it goes out, to tell what play has changed when it comes back.
    pub(super) async fn note_export(&self) -> Stored {
        let mut cast = Cast::new();
        for character in self.game.characters.all() {
            let said = FileSheet::blank(character.name.clone())
                .and(&self.game.annotated_sheet(character.id));
            cast.insert(character.id, said);
        }
        self.store.note_export(self.id, &cast).await
    }

    pub(super) async fn export_roster(&self) -> Stored<Message> {
        let players = self.players().await?.into_iter();
        let names = players.map(|player| (player.id, player.name)).collect();
        if self.game.characters.count() > 0 {
            self.note_export().await?;
        }
        Ok(export::roster(&self.game, &names))
    }

    pub(super) async fn export_changes(&self) -> Stored<Message> {
        let changes = merge::level_changes(&self.game, &self.earlier_files().await?);
        let list = play_changes::changes(&changes, &Vocabulary::of(&self.game));
        Ok(self.with_copied(list))
    }

    /// Returns a Grapevine XML file with the chronicle's levels in it.
    pub async fn export_grapevine(&self, sent: Sent<'_>) -> Answered<Message> {
        let city = self.city_of(&sent)?.unwrap_or(self.game.settings().home);
        let earlier = self.earlier_files().await?;

        let mut characters = HashMap::new();
        for character in self.game.characters.all() {
            for name in merge::names_of(character, &self.game, &earlier) {
                characters
                    .entry(name.folded().to_owned())
                    .or_insert(character.id);
            }
            characters.insert(character.name.folded().to_owned(), character.id);
        }
        let levels_of = |character| {
            let held = self.game.holdings_of(character);
            let here = held.filter(|held| held.city == city && held.measure == Measure::Level);
            here.map(|held| (held.sphere, held.value)).collect()
        };
        let levels = characters
            .iter()
            .map(|(name, character)| (name.clone(), levels_of(*character)));

        let vocabulary = Vocabulary::of(&self.game);
        let file = match roster::update_grapevine(sent.bytes, &levels.collect(), city, &vocabulary)
        {
            Ok(file) => file,
            Err(problem) => return Ok(play_changes::unreadable(&problem)),
        };
        let was_edited = |change: &&ChangedInPlay| {
            let character = characters.get(&fold(&change.character));
            let said = character.and_then(|id| merge::last_said(*id, &self.game, &earlier));
            said.is_some_and(|said| said.value(change.field) != Some(change.before))
        };
        let overwritten: Vec<ChangedInPlay> =
            file.changes.iter().filter(was_edited).cloned().collect();

        let found = file
            .found
            .iter()
            .filter_map(|name| characters.get(&fold(name)));
        let found: HashSet<&str> = found
            .map(|id| self.game.character(*id).name.as_str())
            .collect();
        let mut left = agenda::levels_for_grapevine(&self.game);
        left.retain(|level| {
            let is_here = matches!(level.field, Field::Held { city: own, .. } if own == city);
            !(is_here && found.contains(level.character.as_str()))
        });
        let reply = play_changes::grapevine(file, sent.name, &overwritten, &vocabulary);
        if left.is_empty() {
            self.note_done(Errand::TakeLevelsBack).await;
            return Ok(reply);
        }
        Ok(self.with_copied(play_changes::with_left(reply, &left, &vocabulary)))
    }
}
