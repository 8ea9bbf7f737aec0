//! The screens of one character's affairs, for their player or for a storyteller.

use super::home::REMEMBERED;
use super::{Answered, Call, Referee, Visit};
use crate::intent::{Intent, Own, Privacy, Who};
use crate::rules::facts::{Mail, Refusal};
use crate::rules::model::{CharacterId, Game, Need, System};
use crate::rules::views::{Dossier, Public};
use crate::store::inbox::Inbox;
use crate::store::{ChronicleId, Stored};
use crate::words::help;
use crate::words::message::Message;
use crate::words::player::inbox::{self, Bookmark, Letter};
use crate::words::player::{lists, odds, standing, tap, unread, waiting};

/// A character's inbox and, if the visitor is their player or has none, the visitor's own.
pub(super) fn inbox_of(
    chronicle: ChronicleId,
    game: &Game,
    visit: &Visit,
    character: Option<CharacterId>,
) -> Inbox {
    let person = visit.caller.person;
    let is_own = character.is_none_or(|character| game.character(character).player == person);
    Inbox {
        chronicle,
        character,
        person: person.filter(|_| is_own),
    }
}

/// The history that a screen shows.
fn need_of(screen: &Own, character: CharacterId, system: System) -> Option<Need> {
    match screen {
        Own::Leads { page } => {
            let most = u32::try_from((page + 1) * lists::TRAILS).unwrap_or(u32::MAX);
            Some(match system {
                System::Allies => Need::NewestLeads(character, most),
                System::Influence => Need::NewestContacts(character, most),
            })
        }
        Own::Known { .. } => Some(match system {
            System::Allies => Need::NewestLeads(character, REMEMBERED),
            System::Influence => Need::NewestContacts(character, REMEMBERED),
        }),
        Own::Tap(draft) => draft.need(character, system),
        _ => None,
    }
}

impl Call<'_> {
    /// One of a character's own screens, with no move on it that would be refused.
    pub(super) async fn own(&self, who: Who, screen: &Own) -> Answered<Message> {
        let message = Box::pin(self.own_screen(who, screen)).await?;
        // Whoever is meant now stays meant, whatever is switched to later.
        let who = Who::from(self.game.whose(self.visit.caller, who.id()).ok());
        let message = message.drawn_by(Intent::Own(who, screen.clone()));
        // A question offers only the answers that can be finished.
        if matches!(screen, Own::Tap(_)) {
            return Ok(message);
        }
        let pruned = self
            .referee
            .prune(self.id, &self.game, self.visit.caller, message);
        Ok(pruned.await?.message)
    }

    async fn own_screen(&self, who: Who, screen: &Own) -> Answered<Message> {
        let character = match self.game.whose(self.visit.caller, who.id()) {
            Ok(character) => character,
            Err(why @ Refusal::NoCharacter { .. }) => {
                let shown = self.without_character(screen).await?;
                return shown.ok_or(why.into());
            }
            Err(why) => return Err(why.into()),
        };
        let game = self
            .recall(need_of(screen, character, self.game.system()))
            .await?;
        let dossier = Dossier::of(&game, self.visit.caller, character, self.now)?;
        let inbox = inbox_of(self.id, &game, self.visit, Some(character));
        // `/home` notes its own, once it has read the news.
        if unread::shows_notices(screen) && !matches!(screen, Own::Home { .. }) {
            self.referee
                .note_shown(inbox, |notice| unread::shows(screen, &dossier, notice))
                .await?;
        }
        Ok(match screen {
            Own::Home { page } => self.home(&dossier, inbox, *page).await?,
            Own::Known { rival, page } => {
                self.known(&dossier, inbox, rival.as_ref(), *page).await?
            }
            Own::Requests { page } => {
                let mut requests = dossier.requests();
                if inbox.person.is_some() {
                    requests.extend(dossier.public.requests());
                }
                waiting::screen(&requests, Who::Id(character), *page).about(&dossier.name())
            }
            Own::ChangeOrder => standing::change(&dossier),
            Own::KeepOrder => standing::keep(&dossier),
            Own::Sheet { page } => lists::sheet(&dossier, *page),
            Own::Leads { page } => lists::trails(&dossier, *page),
            Own::Tap(draft) => tap::screen(&dossier, draft)?,
            &Own::Inbox {
                skip,
                part,
                ref trail,
            } => {
                let page = self
                    .inbox(&game, inbox, Bookmark { skip, part }, trail, Some(&dossier))
                    .await?;
                self.with_other_inboxes(page, &dossier, inbox)
                    .await?
                    .about(&dossier.name())
                    .button("Home", Own::HOME.of(character))
                    .when(inbox.person.is_some(), |page| {
                        page.button("Privacy", Privacy::Explain)
                    })
            }
            Own::Orders { page } => {
                game.plays(System::Influence)?;
                lists::orders(&dossier, *page)
            }
            Own::Odds {
                sphere,
                act,
                effort,
                level,
            } => {
                game.plays(System::Allies)?;
                odds::odds(&dossier, *sphere, *act, *effort, *level)?
            }
        })
    }

    /// The screens that someone with no character still has.
    async fn without_character(&self, screen: &Own) -> Stored<Option<Message>> {
        let inbox = inbox_of(self.id, &self.game, self.visit, None);
        Ok(match *screen {
            Own::Inbox {
                skip,
                part,
                ref trail,
            } => Some(
                self.inbox(&self.game, inbox, Bookmark { skip, part }, trail, None)
                    .await?,
            ),
            Own::Requests { page } => {
                let requests = Public::of(&self.game, self.visit.caller, self.now).requests();
                Some(waiting::screen(&requests, Who::Active, page))
            }
            Own::Home { .. } => {
                let unread = self.store.unread(inbox).await?;
                let start = help::start(&Public::of(&self.game, self.visit.caller, self.now));
                Some(start.paragraph(inbox::reminders(unread, &[])))
            }
            _ => None,
        })
    }

    /// Only its own reader's look marks a message as read.
    pub(super) async fn inbox(
        &self,
        game: &Game,
        inbox: Inbox,
        from: Bookmark,
        trail: &[(u32, usize)],
        dossier: Option<&Dossier<'_>>,
    ) -> Stored<Message> {
        let mut filed = self
            .store
            .notices(inbox, from.skip, inbox::SHOWN as u32 + 1)
            .await?;
        for filed in &mut filed {
            game.attach_open_offer(&mut filed.notice);
        }
        let letters: Vec<_> = filed
            .iter()
            .map(|filed| Letter {
                at: filed.at,
                entry: filed.entry,
                unread: filed.unread,
                lapse: filed.lapse,
                overtaken: dossier
                    .is_some_and(|dossier| inbox::is_overtaken(&filed.notice, dossier)),
                notice: &filed.notice,
                to: filed.to,
            })
            .collect();
        let is_open = |character, offer| game.open_offer(character, offer).is_ok();
        let (page, shown) = inbox::page(&letters, inbox.character.into(), from, trail, is_open);

        if inbox.person.is_some() && !filed.is_empty() {
            let read: Vec<_> = filed[..shown].iter().map(|filed| filed.row).collect();
            self.store.mark_read(&read).await?;
            // A letter that is longer than a page has been seen, if not finished.
            if shown == 0 {
                self.store.mark_glimpsed(&[filed[0].row]).await?;
            }
        }
        Ok(page)
    }
}

impl Referee {
    /// Word of unread mail, for those whom DMs do not reach.
    pub(super) async fn mail_reminders(&self, visit: &Visit, game: &Game) -> Stored<Vec<String>> {
        let is_unreached = visit.person.dm_closed || visit.person.mail == Mail::Off;
        let Some(chronicle) = visit.chronicle.filter(|_| is_unreached) else {
            return Ok(Vec::new());
        };
        let active = game.whose(visit.caller, None).ok();
        let own = self
            .store
            .unread(inbox_of(chronicle, game, visit, active))
            .await?;
        let mut others = Vec::new();
        for other in game.played_by(visit.caller.person) {
            let inbox = Inbox {
                chronicle,
                character: Some(other.id),
                person: None,
            };
            if Some(other.id) != active && self.store.unread(inbox).await? > 0 {
                others.push(&other.name);
            }
        }
        Ok(inbox::reminders(own, &others))
    }
}
