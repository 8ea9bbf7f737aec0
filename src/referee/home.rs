//! `/home` and What I know, which are made from a dossier and its inbox.

use super::{Call, Referee};
use crate::intent::{Desk, Intent, Own, Who};
use crate::rules::facts::Notice;
use crate::rules::model::Name;
use crate::rules::views::Dossier;
use crate::store::Stored;
use crate::store::inbox::Inbox;
use crate::words::message::Message;
use crate::words::player::home::{self, HomeExtras};
use crate::words::player::known;
use crate::words::player::unread::{self, NewsItem};

/// How many of the newest messages, and of leads or contacts, What I know is made from.
pub(super) const REMEMBERED: u32 = 1_000;

impl Call<'_> {
    /// `/home`. Only the character's own player has news to catch up on, and other characters.
    pub(super) async fn home(
        &self,
        dossier: &Dossier<'_>,
        inbox: Inbox,
        page: usize,
    ) -> Stored<Message> {
        let unread = self.store.unread(inbox).await?;
        if inbox.person.is_none() {
            let extras = HomeExtras {
                unread,
                ..HomeExtras::default()
            };
            return Ok(home::home(dossier, page, &extras)
                .button("Their file", Desk::file_of(dossier.character())));
        }

        let fresh = self.store.fresh(inbox).await?;
        let news: Vec<_> = fresh
            .iter()
            .map(|fresh| NewsItem {
                at: fresh.at,
                to: fresh.to,
                notice: &fresh.notice,
            })
            .collect();
        let headlines = unread::headlines(&news);
        let mut shown = Vec::new();
        for (at, item) in fresh.iter().enumerate() {
            // What went by DM was read already, and is news only once.
            let is_shown = || {
                !item.unread
                    || headlines.contains(&at)
                    || unread::shows(&Own::HOME, dossier, &item.notice)
            };
            if !item.glimpsed && is_shown() {
                shown.push(item.row);
            }
        }
        // A full disk must not hide from a player where they stand.
        if let Err(error) = self.store.mark_glimpsed(&shown).await {
            tracing::warn!("what a player has seen could not be noted: {error}");
        }

        let others = self.other_characters(dossier, inbox).await?;
        let requests = dossier.public.requests();
        let needs_character = dossier.is_retired() && others.is_empty() && requests.is_empty();
        let extras = HomeExtras {
            unread,
            news,
            others,
            requests,
        };
        let screen = home::home(dossier, page, &extras)
            .button(
                "Ask a storyteller",
                Intent::Ask(Who::Id(dossier.character()), None),
            )
            .when(needs_character, home::with_ways_in);
        Ok(home::with_work(screen, self.visit.caller))
    }

    /// Adds the way to each of the player's other inboxes that has unread mail.
    pub(super) async fn with_other_inboxes(
        &self,
        mut page: Message,
        dossier: &Dossier<'_>,
        inbox: Inbox,
    ) -> Stored<Message> {
        if inbox.person.is_none() {
            return Ok(page);
        }
        let own: Vec<_> = dossier
            .public
            .own_characters()
            .take(home::SWITCHES)
            .collect();
        for other in own {
            let theirs = Inbox {
                character: Some(other.id),
                person: None,
                ..inbox
            };
            if other.id != dossier.character() && self.store.unread(theirs).await? > 0 {
                page = home::mail_button(page, &other);
            }
        }
        Ok(page)
    }

    /// The player's other characters in play, each with how much they have unread.
    async fn other_characters<'a>(
        &self,
        dossier: &Dossier<'a>,
        inbox: Inbox,
    ) -> Stored<Vec<(Dossier<'a>, u32)>> {
        let public = dossier.public;
        let own: Vec<_> = public
            .own_characters()
            .flat_map(|own| public.dossier(Some(own.id)))
            .collect();
        let mut others = Vec::new();
        for other in own {
            if other.character() == dossier.character() || other.is_retired() {
                continue;
            }
            let theirs = Inbox {
                character: Some(other.character()),
                ..inbox
            };
            let unread = self
                .store
                .unread(Inbox {
                    person: None,
                    ..theirs
                })
                .await?;
            if unread > 0 {
                self.referee
                    .note_shown(theirs, |notice| {
                        matches!(notice, Notice::UnderAttack { .. })
                    })
                    .await?;
            }
            others.push((other, unread));
        }
        Ok(others)
    }

    pub(super) async fn known(
        &self,
        dossier: &Dossier<'_>,
        inbox: Inbox,
        rival: Option<&Name>,
        page: usize,
    ) -> Stored<Message> {
        let filed = self
            .store
            .notices(
                Inbox {
                    person: None,
                    ..inbox
                },
                0,
                REMEMBERED,
            )
            .await?;
        let standing = filed.iter().filter(|filed| filed.lapse.is_none());
        let knowledge = dossier.knowledge(standing.map(|filed| (filed.at, &filed.notice)));
        Ok(known::screen(dossier, &knowledge, rival, page))
    }
}

impl Referee {
    /// A message counts as read wherever its words were shown to its own reader.
    pub(super) async fn note_shown(
        &self,
        inbox: Inbox,
        is_shown: impl Fn(&Notice) -> bool,
    ) -> Stored {
        if inbox.person.is_none() {
            return Ok(());
        }
        let mut shown = Vec::new();
        for fresh in self.store.fresh(inbox).await? {
            if fresh.unread && !fresh.glimpsed && is_shown(&fresh.notice) {
                shown.push(fresh.row);
            }
        }
        self.store.mark_glimpsed(&shown).await
    }
}
