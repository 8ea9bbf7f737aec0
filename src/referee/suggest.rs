//! Suggestions, with whatever history they need.

use super::lookup::{self, typed};
use super::{Lookup, Referee, Visit};
use crate::roster::{CONTINENTS, zones};
use crate::rules::facts::{Filter, Numbered};
use crate::rules::model::{CharacterId, EntryId, Game, Name, Need, SphereId};
use crate::rules::views::Public;
use crate::store::journal::Depth;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::account;
use crate::words::message::MENU;
use crate::words::suggest::{self, Suggestion, Typing, Value, Wanted};

/// How far back typed words are looked for in the journal. An older entry is found by its number.
const ENTRIES_SEARCHED: u32 = 2_000;

/// The same, among a character's leads or contacts.
const TRAILS_SEARCHED: u32 = 500;

/// One way of reading what is being typed.
struct Search<'a> {
    visit: &'a Visit,
    game: &'a Game,
    typing: Typing,
    /// The text as a number, if the option takes one.
    number: Option<u32>,
    character: Option<CharacterId>,
    sphere: Option<SphereId>,
}

impl Search<'_> {
    /// Finds what the other options name. One that names nothing is as good as left blank.
    fn read_options(&mut self, lookup: &Lookup) {
        let options = &mut self.typing.options;
        let dossier = lookup.dossier(options.get("character").cloned());
        self.character = dossier.ok().map(|dossier| dossier.character());
        let sphere = |option| lookup.sphere(options.get(option)?).ok();
        self.sphere = ["type", "category", "sphere"].into_iter().find_map(sphere);
        if let Some(name) = options.get_mut("name")
            && let Ok(rule) = lookup.house_rule(name)
        {
            *name = rule.to_string();
        }
    }
}

impl Referee {
    /// The suggestions for an option. Its text may be in quotation marks, or be a label sent back.
    pub async fn suggest(&self, visit: &Visit, typing: Typing) -> Stored<Vec<Suggestion>> {
        let game = self.glance(visit.chronicle).await?;
        let number = numbered(typing.wanted).and_then(|of| lookup::number(of, &typing.text).ok());
        let text = number.map_or(typing.text.clone(), |number| number.to_string());
        let mut search = Search {
            visit,
            game: &game,
            typing,
            number,
            character: None,
            sphere: None,
        };
        if game.is_set_up() {
            search.read_options(&Lookup::new(&game, visit.caller, self.clock.time()));
        }
        for reading in typed::searches(&text) {
            search.typing.text = reading.to_owned();
            let found = self.search(&search).await?;
            if !found.is_empty() {
                return Ok(found);
            }
        }
        Ok(Vec::new())
    }

    async fn search(&self, search: &Search<'_>) -> Stored<Vec<Suggestion>> {
        let Search {
            visit,
            game,
            typing,
            ..
        } = search;
        let system = game.is_set_up().then(|| game.system());
        let zones = if typing.wanted == Wanted::Zone {
            zones()
        } else {
            Vec::new()
        };
        if let Some(found) = suggest::anywhere(typing, self.manual.of(game), system, &zones) {
            if typing.wanted != Wanted::Zone {
                return Ok(found);
            }
            let mut meant = suggest::meant_zones(lookup::zones_meant(&typing.text));
            let others: Vec<_> = found
                .into_iter()
                .filter(|zone| !meant.contains(zone))
                .collect();
            meant.extend(others);
            meant.truncate(MENU);
            return Ok(meant);
        }
        let Some(chronicle) = visit.chronicle.filter(|_| game.is_set_up()) else {
            return Ok(Vec::new());
        };
        match typing.wanted {
            Wanted::Entry | Wanted::Deed if visit.caller.is_storyteller() => {
                self.among_entries(search, chronicle).await
            }
            Wanted::Lead | Wanted::Traceable | Wanted::Attackable | Wanted::Followable => {
                self.among_trails(search, chronicle).await
            }
            _ => Ok(self.in_game(search, game)),
        }
    }

    fn in_game(&self, search: &Search, game: &Game) -> Vec<Suggestion> {
        let caller = search.visit.caller;
        if caller.is_storyteller()
            && let Some(found) =
                suggest::desk::suggest(&search.typing, game, &CONTINENTS.map(Name::new))
        {
            return found;
        }
        let public = Public::of(game, caller, self.clock.time());
        let dossier = search
            .character
            .and_then(|character| public.dossier(Some(character)).ok());
        suggest::player::suggest(&search.typing, &public, dossier.as_ref(), search.sphere)
    }

    async fn among_entries(
        &self,
        search: &Search<'_>,
        chronicle: ChronicleId,
    ) -> Stored<Vec<Suggestion>> {
        let has_words = search.number.is_none() && !search.typing.text.trim().is_empty();
        // Without words, a few menus' worth, as not every entry can be offered.
        let most = if has_words {
            ENTRIES_SEARCHED
        } else {
            4 * MENU as u32
        };
        let filter = Filter {
            from: search.number.map(EntryId),
            ..Filter::default()
        };
        let entries = self
            .store
            .entries(chronicle, &filter, most, Depth::Headlines)
            .await?;
        let titles: Vec<String> = entries
            .iter()
            .map(|entry| account::title(&entry.headline))
            .collect();
        let people = self.names_of(titles.iter().map(String::as_str)).await?;
        Ok(suggest::desk::entries(
            &search.typing,
            search.game,
            &entries,
            |title| people.fill(title),
        ))
    }

    /// Leads and contacts are offered newest first, so older ones are fetched only if the newest do
    /// not fill the menu.
    async fn among_trails(
        &self,
        search: &Search<'_>,
        chronicle: ChronicleId,
    ) -> Stored<Vec<Suggestion>> {
        let Some(holder) = search.character else {
            return Ok(Vec::new());
        };
        let mut game = search.game.clone();
        let mut found = Vec::new();
        for need in trails(search.typing.wanted, holder, search.number) {
            game = self.game_with(chronicle, &game, Some(need)).await?;
            found = self.in_game(search, &game);
            if found.len() == MENU {
                break;
            }
        }
        let is_offered = |number: &u32| {
            found
                .iter()
                .any(|offered| offered.value == Value::Number(*number))
        };
        let inbox = super::player::inbox_of(chronicle, &game, search.visit, Some(holder));
        self.note_shown(inbox, |notice| notice.trails().iter().any(is_offered))
            .await?;
        Ok(found)
    }
}

/// What an option counts, if its values are numbers.
fn numbered(wanted: Wanted) -> Option<Numbered> {
    match wanted {
        Wanted::Lead => Some(Numbered::Lead),
        Wanted::Traceable | Wanted::Attackable | Wanted::Followable => Some(Numbered::Contact),
        Wanted::Order | Wanted::Endeavor => Some(Numbered::Order),
        Wanted::Effect => Some(Numbered::RunningEffect),
        Wanted::Entry | Wanted::Deed | Wanted::OpenAttack => Some(Numbered::Entry),
        _ => None,
    }
}

/// The leads or contacts to look among, the likeliest first.
fn trails(wanted: Wanted, holder: CharacterId, number: Option<u32>) -> Vec<Need> {
    let is_lead = wanted == Wanted::Lead;
    let one = if is_lead { Need::Lead } else { Need::Contact };
    let newest = if is_lead {
        Need::NewestLeads
    } else {
        Need::NewestContacts
    };
    let mut needs = Vec::from_iter(number.map(|number| one(holder, number)));
    needs.extend([newest(holder, MENU as u32), newest(holder, TRAILS_SEARCHED)]);
    needs
}
