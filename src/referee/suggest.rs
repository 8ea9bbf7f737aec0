//! Suggestions, with whatever history they need.

use super::player::LEADS_OFFERED;
use super::{Referee, Visit};
use crate::rules::facts::Filter;
use crate::rules::model::{EntryId, Game};
use crate::store::Stored;
use crate::store::records::Recall;
use crate::words::message::MENU;
use crate::words::suggest;
use crate::words::suggest::{Suggestion, Typing, Wanted};

/// How far back typed words are looked for in the journal. An older entry is found by its number.
const ENTRIES_SEARCHED: u32 = 2_000;

impl Referee {
    pub async fn suggest(&self, visit: &Visit, typing: &Typing) -> Stored<Vec<Suggestion>> {
        let mut game = self.glance(visit.chronicle).await?;
        let (blank, number) = (
            typing.text.trim().is_empty(),
            typing.text.trim().parse::<u32>().ok(),
        );
        let suggest = |game: &Game| {
            suggest::suggest(game, visit.caller, typing, &self.manual, self.clock.time())
        };
        match (typing.wanted, visit.chronicle.filter(|_| game.is_set_up())) {
            (Wanted::Entry | Wanted::Deed, Some(id)) if visit.caller.storyteller => {
                let filter = Filter {
                    from: number.map(EntryId),
                    ..Filter::default()
                };
                let most = if blank || number.is_some() {
                    4 * MENU as u32
                } else {
                    ENTRIES_SEARCHED
                };
                let entries = self
                    .name_people_in(self.store.entries(id, &filter, most, 0).await?)
                    .await?;
                return Ok(suggest::entries(&game, typing, &entries));
            }
            (Wanted::Lead, Some(id)) => {
                if let Ok(holder) = game.whose(visit.caller, &typing.who()) {
                    let newest = |most| {
                        number.map_or(Recall::NewestLeads(holder, most), |it| {
                            Recall::Lead(holder, it)
                        })
                    };
                    self.store
                        .recall(id, &mut game, newest(MENU as u32))
                        .await?;
                    // They are offered newest first, so older ones matter only if these do not fill the menu.
                    let found = suggest(&game);
                    if found.len() == MENU || game.leads.of(holder).count() < MENU {
                        return Ok(found);
                    }
                    self.store
                        .recall(id, &mut game, newest(LEADS_OFFERED))
                        .await?;
                }
            }
            _ => {}
        }
        Ok(suggest(&game))
    }
}
