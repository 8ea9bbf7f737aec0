//! The screens of one character's affairs, for their player or for a storyteller.

use super::{Answered, Referee, Visit};
use crate::intent::Own;
use crate::rules::command::Who;
use crate::rules::facts::{Refusal, ensure};
use crate::rules::model::{CharacterId, Game, System};
use crate::store::ChronicleId;
use crate::store::inbox::Inbox;
use crate::store::records::Recall;
use crate::words::message::Message;
use crate::words::player::inbox::Letter;
use crate::words::player::{home, inbox, lists, odds, tap};
use crate::words::{View, help};

/// How far back a menu or a search of leads reaches. Any lead can be typed by its number, or paged to.
pub(super) const LEADS_OFFERED: u32 = 500;

/// A character's inbox and, if the visitor is their player or has none, the visitor's own.
pub(super) fn inbox_of(
    chronicle: ChronicleId,
    game: &Game,
    visit: &Visit,
    character: Option<CharacterId>,
) -> Inbox {
    let own = character.is_none_or(|it| game.character(it).player == visit.caller.person);
    Inbox {
        chronicle,
        character,
        person: visit.caller.person.filter(|_| own),
    }
}

impl Referee {
    pub(super) async fn own(&self, visit: &Visit, who: &Who, screen: &Own) -> Answered<Message> {
        let (id, mut game) = self.playing(visit).await?;
        ensure(
            visit.caller.storyteller || *screen != Own::Everything,
            Refusal::StorytellersOnly,
        )?;
        let character = match (game.whose(visit.caller, who), screen) {
            (Err(Refusal::NoCharacter { .. }), Own::Inbox { skip }) => {
                return self
                    .inbox(&game, inbox_of(id, &game, visit, None), who, *skip)
                    .await;
            }
            (Err(Refusal::NoCharacter { .. }), Own::Home { .. }) => {
                let unread = self.store.unread(inbox_of(id, &game, visit, None)).await?;
                return Ok(
                    help::start(&game, visit.caller).paragraph(inbox::reminders(unread, &[]))
                );
            }
            (found, _) => found?,
        };
        let recall = match screen {
            Own::Leads { page } => Some(Recall::NewestLeads(
                character,
                ((page + 1) * lists::TRAILS) as u32,
            )),
            Own::Tap(draft) => Some(
                draft
                    .number
                    .map_or(Recall::NewestLeads(character, LEADS_OFFERED), |it| {
                        Recall::Lead(character, it)
                    }),
            ),
            _ => None,
        };
        if let Some(recall) = recall {
            self.store.recall(id, &mut game, recall).await?;
        }
        let view = View {
            game: &game,
            caller: visit.caller,
            character,
            now: self.clock.time(),
        };
        let inbox = inbox_of(id, &game, visit, Some(character));
        Ok(match screen {
            Own::Home { page } => home::home(view, *page, self.store.unread(inbox).await?),
            Own::Sheet { page } => lists::sheet(view, *page),
            Own::Leads { page } => lists::trails(view, *page),
            Own::Tap(draft) => tap::screen(view, draft)?,
            Own::Inbox { skip } => {
                let page = self.inbox(&game, inbox, &Who::Id(character), *skip).await?;
                page.about(&game.name(character))
                    .button("Home", Own::HOME.of(character))
            }
            Own::Orders { page } => {
                game.plays(System::Influence)?;
                lists::orders(view, *page)
            }
            Own::Odds {
                sphere,
                action,
                effort,
                level,
            } => {
                game.plays(System::Allies)?;
                odds::odds(
                    view,
                    &game.plan_roll(
                        character,
                        game.find_sphere(sphere)?,
                        action,
                        *effort,
                        *level,
                    )?,
                )
            }
            Own::Everything => {
                // A storyteller looking in marks nothing as read, even for a character of their own.
                let newest = self
                    .inbox(
                        &game,
                        Inbox {
                            person: None,
                            ..inbox
                        },
                        &Who::Id(character),
                        0,
                    )
                    .await?;
                home::home(view, 0, self.store.unread(inbox).await?)
                    .section("Newest in their inbox", [newest.body])
            }
        })
    }

    /// Only its own reader's look marks a message as read.
    async fn inbox(&self, game: &Game, inbox: Inbox, who: &Who, skip: u32) -> Answered<Message> {
        let filed = self
            .store
            .notices::<Message>(inbox, skip, inbox::SHOWN as u32 + 1)
            .await?;
        let letters: Vec<_> = filed
            .iter()
            .map(|it| Letter {
                at: it.at,
                unread: it.unread,
                undone: it.undone,
                message: &it.message,
            })
            .collect();
        let (page, shown) = inbox::page(game, who, &letters, skip);
        let fresh: Vec<_> = filed[..shown]
            .iter()
            .filter(|it| it.unread && inbox.person.is_some())
            .map(|it| it.row)
            .collect();
        if !fresh.is_empty() {
            self.store.mark_read(&fresh).await?;
        }
        Ok(page)
    }
}
