//! Who people are, and their names in the words that speak of them.

use std::collections::HashMap;

use super::{Referee, lock};
use crate::rules::model::PersonId;
use crate::store::people::Person;
use crate::store::{ChronicleId, Stored};
use crate::words::message::Message;
use crate::words::text;

/// The names of the people that some texts speak of. Whoever has been erased has none.
#[derive(Default)]
pub struct PeopleNames(HashMap<PersonId, String>);

impl PeopleNames {
    /// The text, with a name for each person in it.
    pub fn fill(&self, words: &str) -> String {
        text::name_people(words, |person| self.0.get(&person).cloned())
    }
}

impl Referee {
    /// Finds a person, adding them if they are new. With no `name`, whatever is known stays.
    pub async fn meet(&self, account: u64, name: Option<&str>) -> Stored<Person> {
        if let Some(known) = lock(&self.people).get(&account)
            && name.is_none_or(|name| name == known.name)
        {
            return Ok(known.clone());
        }
        let person = self.store.meet(account, name).await?;
        lock(&self.people).insert(account, person.clone());
        Ok(person)
    }

    /// Remembers a person's DM channel, and whether it refused the last message.
    pub async fn note_dm(&self, person: &Person, channel: Option<u64>, is_closed: bool) -> Stored {
        if channel != person.dm_channel || is_closed != person.dm_closed {
            self.store.set_dm(person.id, channel, is_closed).await?;
            lock(&self.people).remove(&person.account);
        }
        Ok(())
    }

    /// Remembers whether a person is in a chronicle's server.
    pub async fn note_presence(&self, person: &Person, id: ChronicleId, is_there: bool) -> Stored {
        if person.left.contains(&id) == is_there {
            self.store.set_absent(person.id, id, !is_there).await?;
            lock(&self.people).remove(&person.account);
        }
        Ok(())
    }

    /// Looks up the people that these texts speak of.
    pub async fn names_of<'a>(
        &self,
        texts: impl IntoIterator<Item = &'a str>,
    ) -> Stored<PeopleNames> {
        let ids: Vec<PersonId> = texts.into_iter().flat_map(text::people_in).collect();
        if ids.is_empty() {
            return Ok(PeopleNames::default());
        }
        let people = self.store.people(&ids).await?;
        Ok(PeopleNames(
            people
                .into_iter()
                .map(|person| (person.id, person.name))
                .collect(),
        ))
    }

    /// Puts names to the people in some texts.
    pub async fn name_all(&self, texts: Vec<&mut String>) -> Stored {
        let read: Vec<&str> = texts.iter().map(|text| text.as_str()).collect();
        let names = self.names_of(read).await?;
        for text in texts {
            *text = names.fill(text);
        }
        Ok(())
    }

    pub(super) async fn name_people(&self, mut message: Message) -> Message {
        if let Err(error) = self
            .name_all(vec![&mut message.title, &mut message.body])
            .await
        {
            tracing::warn!("names could not be read: {error}");
        }
        message
    }
}
