//! Who people are, their names in stored text, and their rights over their own data.

use std::collections::HashMap;

use itertools::Itertools;
use serde_json::{Value, json};

use super::{Answered, Referee, Visit, lock};
use crate::intent::Privacy;
use crate::rules::command::{Command, Personal};
use crate::rules::facts::{Entry, Notice};
use crate::rules::model::{CharacterId, PersonId};
use crate::store::inbox::{Filed, Inbox};
use crate::store::people::Person;
use crate::store::{ChronicleId, StoreError, Stored};
use crate::words::message::Message;
use crate::words::player::{lists, notice, privacy};
use crate::words::text;

impl Referee {
    /// With no `name`, whatever is known stays.
    pub async fn meet(&self, account: u64, name: Option<&str>) -> Stored<Person> {
        if let Some(known) = lock(&self.people)
            .get(&account)
            .filter(|known| name.is_none_or(|name| name == known.name))
        {
            return Ok(known.clone());
        }
        let person = self.store.meet(account, name).await?;
        lock(&self.people).insert(account, person.clone());
        Ok(person)
    }

    pub async fn note_dm(&self, person: &Person, channel: Option<u64>, closed: bool) -> Stored {
        if (channel, closed) != (person.dm_channel, person.dm_closed) {
            self.store.set_dm(person.id, channel, closed).await?;
            lock(&self.people).remove(&person.account);
        }
        Ok(())
    }

    /// Puts names to the people in some stored texts.
    pub async fn name_all(&self, mut texts: Vec<&mut String>) -> Stored {
        texts.retain(|text| text::people_in(text).next().is_some());
        if !texts.is_empty() {
            let people = self
                .store
                .people(
                    &texts
                        .iter()
                        .flat_map(|text| text::people_in(text))
                        .collect_vec(),
                )
                .await?;
            let names: HashMap<PersonId, String> = people
                .into_iter()
                .map(|person| (person.id, person.name))
                .collect();
            texts
                .into_iter()
                .for_each(|text| *text = text::name_people(text, |id| names.get(&id).cloned()));
        }
        Ok(())
    }

    pub(super) async fn name_people(&self, mut message: Message) -> Message {
        if let Err(fault) = self
            .name_all(vec![&mut message.title, &mut message.body])
            .await
        {
            tracing::warn!("names could not be read: {fault}");
        }
        message
    }

    pub(super) async fn name_people_in(&self, mut entries: Vec<Entry>) -> Stored<Vec<Entry>> {
        self.name_all(
            entries
                .iter_mut()
                .flat_map(|entry| [&mut entry.title, &mut entry.story])
                .collect(),
        )
        .await?;
        Ok(entries)
    }

    pub(super) async fn privacy(&self, visit: &Visit, wish: Privacy) -> Answered<Message> {
        let person = &visit.person;
        Ok(match wish {
            Privacy::Explain => privacy::explain(person.mail, person.dm_closed),
            Privacy::AskToErase => privacy::ask_to_erase(),
            Privacy::Copy => {
                privacy::copy(format!("{:#}\n", self.copy_of(person).await?).into_bytes())
                    .map_err(StoreError::from)?
            }
            Privacy::Mail(mail) => {
                self.store.set_mail(person.id, mail).await?;
                lock(&self.people).remove(&person.account);
                privacy::explain(mail, person.dm_closed)
            }
            Privacy::Erase => {
                for (id, _) in self.store.chronicles_of(person.id).await? {
                    let there = Visit {
                        chronicle: Some(id),
                        ..visit.clone()
                    };
                    match self
                        .submit(&there, &Command::Personal(Personal::Erase), None)
                        .await
                    {
                        Ok(_) | Err(super::Unanswered::AlreadyDone) => {}
                        Err(trouble) => return Err(trouble),
                    }
                }
                self.store.erase(person.id).await?;
                lock(&self.people).remove(&person.account);
                notice::notice(&Notice::Erased, person.id.into())
            }
        })
    }

    /// All that is theirs to know. The journal is not: it holds other people's secrets.
    async fn copy_of(&self, person: &Person) -> Stored<Value> {
        let mut chronicles = Vec::new();
        for (id, server) in self.store.chronicles_of(person.id).await? {
            let game = self.game(Some(id)).await?;
            let (words, mut characters) = (crate::roster::Vocabulary::of(&game), Vec::new());
            for character in game.played_by(Some(person.id)) {
                let values = game
                    .sheet(character.id)
                    .values
                    .into_iter()
                    .map(|(field, value)| (words.heading(field), json!(value)));
                let orders = game
                    .orders_of(character.id)
                    .map(|it| lists::order_in_full(&game, it))
                    .collect_vec();
                let messages = self.letters(id, Some(character.id), None).await?;
                let (name, sheet) = (&character.name, Value::Object(values.collect()));
                characters.push(
                    json!({ "name": name, "sheet": sheet, "orders": orders, "messages": messages }),
                );
            }
            let messages = self.letters(id, None, Some(person.id)).await?;
            chronicles
                .push(json!({ "server": server, "characters": characters, "messages": messages }));
        }
        let account = person.account.to_string();
        Ok(
            json!({ "discord_id": account, "name": person.name, "dms": person.mail, "chronicles": chronicles }),
        )
    }

    async fn letters(
        &self,
        chronicle: ChronicleId,
        character: Option<CharacterId>,
        person: Option<PersonId>,
    ) -> Stored<Vec<Value>> {
        let filed = self
            .store
            .notices::<Message>(
                Inbox {
                    chronicle,
                    character,
                    person,
                },
                0,
                u32::MAX,
            )
            .await?;
        let plain = |markdown: &str| text::plain(markdown, &jiff::tz::TimeZone::UTC);
        let letter = |Filed { at, message, .. }: Filed<Message>| {
            let (title, text) = (plain(&message.title), plain(&message.body));
            json!({ "at": at.timestamp(), "title": title, "text": text })
        };
        Ok(filed.into_iter().map(letter).collect())
    }
}
