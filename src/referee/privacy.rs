//! A person's rights over their own data: fewer DMs, a copy, and erasure.

use jiff::tz::TimeZone;
use serde_json::{Map, Value, json};

use super::{Answered, Referee, Unanswered, Visit, lock};
use crate::intent::Privacy;
use crate::roster::Vocabulary;
use crate::rules::command::{Command, Personal};
use crate::rules::facts::{Mail, Notice};
use crate::rules::model::{Authority, Caller, CharacterId, Game};
use crate::rules::views::Dossier;
use crate::store::inbox::Inbox;
use crate::store::people::Person;
use crate::store::{ChronicleId, StoreError, Stored};
use crate::words::message::Message;
use crate::words::player::notice::notice;
use crate::words::player::{lists, privacy};
use crate::words::text::plain;

impl Referee {
    pub(super) async fn privacy(&self, visit: &Visit, wish: Privacy) -> Answered<Message> {
        let person = &visit.person;
        Ok(match wish {
            Privacy::Explain => self.explain_privacy(visit, person.mail).await?,
            Privacy::Reminders(wanted) => {
                self.store.set_reminders(person.id, wanted).await?;
                self.explain_privacy(visit, person.mail).await?
            }
            Privacy::AskToErase => privacy::ask_to_erase(),
            Privacy::Copy => {
                let copy = format!("{:#}\n", self.copy_of(person).await?);
                privacy::copy(copy.into_bytes()).map_err(StoreError::from)?
            }
            Privacy::Mail(mail) => {
                self.store.set_mail(person.id, mail).await?;
                lock(&self.people).remove(&person.account);
                self.explain_privacy(visit, mail).await?
            }
            Privacy::Erase => {
                self.store.begin_erasing(person.id).await?;
                self.finish_erasures().await?;
                notice(&Notice::Erased, person.id.into())
            }
        })
    }

    async fn explain_privacy(&self, visit: &Visit, mail: Mail) -> Stored<Message> {
        let game = self.glance(visit.chronicle).await?;
        let system = game.is_set_up().then(|| game.system());
        let reminders = self.store.wants_reminders(visit.person.id).await?;
        Ok(privacy::explain(
            mail,
            visit.person.dm_closed,
            reminders,
            system,
            game.book(),
        ))
    }

    /// Erases everyone who has asked for it. Whatever stops this, it can be run again.
    pub async fn finish_erasures(&self) -> Stored {
        let _alone = self.erasing.lock().await;
        for person in self.store.being_erased().await? {
            self.erase(person).await?;
        }
        Ok(())
    }

    /// Unlinks a person in every chronicle, and then forgets who they are.
    async fn erase(&self, person: Person) -> Stored {
        for (id, _) in self.store.chronicles_of(person.id).await? {
            let there = Visit {
                chronicle: Some(id),
                person: person.clone(),
                caller: Caller::member(person.id),
                // Unlinking twice does no harm, and they may have been linked again meanwhile.
                cause: format!("erase:{}", rand::random::<u64>()),
                server: Default::default(),
                expired: Default::default(),
                is_press: false,
                is_in_dm: false,
            };
            let unlink = Command::Personal(Personal::Erase);
            let unlinking = async {
                self.admit(&there, Authority::Anyone)
                    .await?
                    .carry_out(&unlink)
                    .await
            };
            if let Err(Unanswered::Store(error)) = unlinking.await {
                return Err(error);
            }
        }
        self.store.erase(person.id).await?;
        lock(&self.people).remove(&person.account);
        Ok(())
    }

    /// All that is theirs to know. The journal is not: it holds other people's secrets.
    async fn copy_of(&self, person: &Person) -> Answered<Value> {
        let mut chronicles = Vec::new();
        for (chronicle, server) in self.store.chronicles_of(person.id).await? {
            let game = self.game(Some(chronicle)).await?;
            let mut characters = Vec::new();
            for character in game.played_by(Some(person.id)) {
                characters.push(
                    self.copy_of_character(chronicle, &game, person, character.id)
                        .await?,
                );
            }
            let inbox = Inbox {
                chronicle,
                character: None,
                person: Some(person.id),
            };
            let messages = self.copy_of_inbox(inbox).await?;
            let mut said = Vec::new();
            for stored in self.store.talk_by(chronicle, person.id).await? {
                said.push(
                    json!({ "at": stored.speech.at.timestamp(), "text": stored.speech.text }),
                );
            }
            chronicles.push(json!({
                "server": server,
                "characters": characters,
                "messages": messages,
                "said_to_storytellers": said,
            }));
        }
        Ok(json!({
            "discord_id": person.account.to_string(),
            "name": person.name,
            "dms": person.mail,
            "chronicles": chronicles,
        }))
    }

    async fn copy_of_character(
        &self,
        chronicle: ChronicleId,
        game: &Game,
        player: &Person,
        character: CharacterId,
    ) -> Answered<Value> {
        let dossier = Dossier::of(
            game,
            Caller::member(player.id),
            character,
            self.clock.time(),
        )?;
        let vocabulary = Vocabulary::of(game);
        let mut sheet = Map::new();
        for (field, value) in game.sheet(character).values {
            sheet.insert(vocabulary.heading(field), json!(value));
        }
        let zone = game.zone();
        let orders: Vec<_> = dossier
            .orders()
            .iter()
            .map(|order| lists::order_in_full(order, &zone))
            .collect();
        let inbox = Inbox {
            chronicle,
            character: Some(character),
            person: None,
        };
        let messages = self.copy_of_inbox(inbox).await?;
        Ok(
            json!({ "name": dossier.name(), "sheet": sheet, "orders": orders, "messages": messages }),
        )
    }

    async fn copy_of_inbox(&self, inbox: Inbox) -> Stored<Vec<Value>> {
        let mut messages = Vec::new();
        let all = self.store.notices(inbox, 0, u32::MAX).await?;
        // The copy holds every word of each.
        let rows: Vec<_> = all.iter().map(|filed| filed.row).collect();
        self.store.mark_read(&rows).await?;
        for filed in all {
            let message = notice(&filed.notice, filed.to);
            messages.push(json!({
                "at": filed.at.timestamp(),
                "title": plain(&message.title, &TimeZone::UTC),
                "text": plain(&message.body, &TimeZone::UTC),
            }));
        }
        Ok(messages)
    }
}
