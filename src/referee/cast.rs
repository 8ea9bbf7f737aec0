//! A character's file, and the forms in which a sheet is written.

use std::collections::BTreeMap;

use super::lookup::{BoxOf, SheetReading};
use super::player::inbox_of;
use super::{Answered, Call, Unanswered};
use crate::intent::{Answers, Slot};
use crate::referee::lookup::typed::unquoted;
use crate::rules::command::{Command, Personal};
use crate::rules::desk::Task;
use crate::rules::facts::{AskedSheet, Refusal};
use crate::rules::model::{CharacterId, Measure, Sheet};
use crate::rules::play::Play;
use crate::rules::views::Dossier;
use crate::store::inbox::Inbox;
use crate::words::desk::cast;
use crate::words::forms;
use crate::words::message::Message;
use crate::words::player::filled;
use crate::words::player::inbox::Bookmark;

impl Call<'_> {
    /// `/st view`. A storyteller who looks in marks nothing as read, even for their own character.
    pub(super) async fn character_file(
        &self,
        character: CharacterId,
        page: usize,
    ) -> Answered<Message> {
        let game = &self.game;
        let dossier = Dossier::of(
            game,
            self.visit.caller,
            game.check_character(character)?,
            self.now,
        )?;
        let looking_in = Inbox {
            person: None,
            ..inbox_of(self.id, game, self.visit, Some(character))
        };
        let mail = self
            .inbox(game, looking_in, Bookmark::default(), &[], None)
            .await?;
        let moves = self.recent_moves(Some(character)).await?;
        Ok(cast::file(game, &dossier, &moves, &mail.body, page))
    }

    /// A character's sheet, in the boxes of the storytellers' form.
    pub(super) fn sheet_in_boxes(&self, character: CharacterId) -> Answered<Answers> {
        let game = &self.game;
        let sheet = game.sheet(game.check_character(character)?);
        let mut values = Vec::new();
        for (field, value) in sheet.values {
            if let Some(value) = value.filter(|value| *value > 0 || field.or_blank(None) != Some(0))
                && !field.measure().is_some_and(Measure::is_spent)
            {
                values.push((game.names().field(game.system(), field), value));
            }
        }
        let shown = AskedSheet {
            system: game.system(),
            values,
            why: None,
        };
        Ok(filled::boxes(&sheet.name, &shown).with(Slot::Notes, game.notes_on(character)))
    }

    /// A player's new character.
    pub(super) async fn create(&self, answers: &Answers) -> Answered<Message> {
        let reading = self.read_boxes(answers);
        let sheet = Sheet {
            name: unquoted(answers.text(Slot::Name)).to_owned(),
            values: reading.values.clone(),
            ..Sheet::default()
        };
        self.submit_read(&Command::Personal(Personal::Create(sheet)), reading)
            .await
    }

    /// A player's request for a change.
    pub(super) async fn ask_to_change(
        &self,
        character: CharacterId,
        answers: &Answers,
    ) -> Answered<Message> {
        let mut reading = SheetReading::default();
        self.lookup()
            .read_box(answers.text(Slot::Text), BoxOf::Anything, &mut reading);
        let sheet = Sheet {
            values: reading.values.clone(),
            ..Sheet::default()
        };
        let why = answers.text(Slot::Why).to_owned();
        self.submit_read(&Play::ChangeSheet { sheet, why }.by(character), reading)
            .await
    }

    /// What a storyteller has changed in a form that held `shown`. A number that was taken out is blanked.
    pub(super) async fn write_sheet(
        &self,
        character: Option<CharacterId>,
        shown: &Answers,
        answers: &Answers,
    ) -> Answered<Message> {
        let reading = self.read_boxes(answers);
        let mut old = BTreeMap::from_iter(self.read_boxes(shown).values);
        let mut values = reading.values.clone();
        values.retain(|(field, value)| old.remove(field) != Some(*value));
        values.extend(old.into_keys().map(|field| (field, None)));
        let changed = |slot| answers.given(slot).filter(|text| *text != shown.text(slot));
        let sheet = Sheet {
            name: unquoted(changed(Slot::Name).unwrap_or_default()).to_owned(),
            values,
            notes: changed(Slot::Notes).map(str::to_owned),
            ..Sheet::default()
        };
        self.submit_read(&Task::WriteSheet { character, sheet }.into(), reading)
            .await
    }

    fn read_boxes(&self, answers: &Answers) -> SheetReading {
        let mut reading = SheetReading::default();
        for (slot, holds) in [
            (Slot::Traits, BoxOf::Traits),
            (Slot::Skills, BoxOf::Traits),
            (Slot::Holdings, BoxOf::Holdings),
        ] {
            // A box holds only so much, and what it never showed was not taken out.
            let typed: String = answers
                .text(slot)
                .chars()
                .take(forms::LONGEST_ANSWER)
                .collect();
            self.lookup().read_box(&typed, holds, &mut reading);
        }
        reading
    }

    /// If anything could not be read, it is refused together with all that the rules find in the rest.
    async fn submit_read(&self, command: &Command, mut reading: SheetReading) -> Answered<Message> {
        if !reading.faults.is_empty() {
            match self.rehearse(command).await {
                Ok(_) | Err(Unanswered::Refused(Refusal::NothingToChange)) => {}
                Err(Unanswered::Refused(why)) => reading.faults.push(why),
                Err(other) => return Err(other),
            }
        }
        Refusal::all(reading.faults)?;
        Ok(forms::with_guesses(
            self.submit(command).await?,
            &reading.guesses,
        ))
    }
}
