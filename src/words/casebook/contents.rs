//! All that the casebook shows, as plain text. casebook.js declares the same types.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::rules::facts::Entry;
use crate::rules::model::{
    CharacterId, EntryId, Game, Measure, MoveResult, Name, Place, Row, SphereId, Standing, Time,
};
use crate::rules::views::{Annals, Awareness, BoardView, Encounter, StrokeKind};
use crate::words::desk::amendment::move_result;
use crate::words::desk::audit::WordedEntry;
use crate::words::desk::{city, digest};
use crate::words::player::{allies, influence};
use crate::words::text::{clock, plain};

/// All that a casebook keeps of one entry.
pub struct CasebookEntry {
    leaf: Leaf,
    threads: Vec<Thread>,
    levels: Vec<LevelStep>,
}

struct LevelStep {
    character: CharacterId,
    place: Place,
    from: u32,
    to: u32,
    at: Time,
}

/// What is known of an entry beside its own facts.
pub struct Margin {
    pub worded: WordedEntry,
    pub period: u32,
    /// What was said about it, by whom.
    pub talk: Vec<String>,
    pub sphere: Option<SphereId>,
    /// Whose affairs it touched.
    pub characters: Vec<CharacterId>,
    pub encounters: Vec<Encounter>,
}

/// One casebook.
#[derive(Serialize)]
pub struct Casebook<'a> {
    city: String,
    byline: String,
    characters: BTreeMap<u32, CastMember>,
    spheres: BTreeMap<u32, Territory>,
    periods: BTreeMap<u32, String>,
    entries: Vec<&'a Leaf>,
    encounters: Vec<&'a Thread>,
}

#[derive(Serialize)]
struct CastMember {
    name: String,
    standing: Standing,
    /// By place: each level that was held, in order.
    levels: BTreeMap<String, Vec<Tenure>>,
    /// What they were told, beside who it really was.
    beliefs: Vec<(String, String)>,
}

/// A level, and the day that it began if that is in this casebook.
#[derive(Serialize)]
struct Tenure(u32, Option<String>);

#[derive(Serialize)]
struct Territory {
    name: String,
    seats: Vec<String>,
    running: Vec<String>,
}

/// An entry: number, time, period, kind, sphere, characters, title, text, and whether it is undone.
/// It has no keys, since there are thousands.
#[derive(Serialize)]
struct Leaf(
    EntryId,
    String,
    u32,
    String,
    Option<SphereId>,
    Vec<CharacterId>,
    String,
    String,
    bool,
);

/// A stroke: from, to, kind, awareness, sphere, entry, and in words.
#[derive(Serialize)]
struct Thread(
    CharacterId,
    CharacterId,
    StrokeKind,
    Awareness,
    SphereId,
    EntryId,
    String,
);

impl<'a> Casebook<'a> {
    /// The pages are newest first. The game holds the leads and contacts that are to be shown.
    pub fn of(game: &Game, pages: &'a [CasebookEntry], is_whole: bool, now: Time) -> Self {
        let zone = game.zone();
        let mut periods = BTreeMap::new();
        for number in pages.iter().map(CasebookEntry::period).dedup() {
            if let Some(period) = game.periods.get(&number) {
                periods.insert(number, period.month.title());
            }
        }
        let mut byline = format!("{} · as of {}", game.system(), clock(now, &zone));
        if !is_whole {
            byline += " · one part of a longer history, which is exported by period";
        }
        Self {
            city: text(&game.city_name(game.settings().home)),
            byline,
            characters: cast(game, pages),
            spheres: game
                .spheres_in_play()
                .iter()
                .map(|sphere| {
                    (
                        sphere.id.0,
                        territory(&sphere.name, &BoardView::of(game, Some(sphere.id), now)),
                    )
                })
                .collect(),
            periods,
            entries: pages.iter().map(|page| &page.leaf).collect(),
            encounters: pages.iter().flat_map(|page| &page.threads).collect(),
        }
    }
}

fn text(name: &Name) -> String {
    name.as_str().to_owned()
}

impl CasebookEntry {
    pub fn of(annals: &Annals, entry: &Entry, margin: Margin) -> Self {
        let game = annals.game;
        let zone = game.zone();
        let mut threads = Vec::new();
        for made in &margin.encounters {
            let words = plain(&digest::stroke(made, game.system(), game.names()), &zone);
            threads.push(Thread(
                made.from,
                made.to,
                made.kind,
                made.awareness,
                made.sphere,
                made.entry,
                words,
            ));
        }
        let leaf = Leaf(
            entry.number,
            clock(entry.at, &zone),
            margin.period,
            entry.kind.to_string(),
            margin.sphere,
            margin.characters,
            plain(&margin.worded.title, &zone),
            story(annals, entry, &margin.worded, &margin.talk),
            entry.undone_by.is_some(),
        );
        Self {
            leaf,
            threads,
            levels: level_changes(entry),
        }
    }

    pub fn period(&self) -> u32 {
        self.leaf.2
    }

    /// About how many bytes it adds to the file.
    pub fn size(&self) -> usize {
        serde_json::to_vec(&(&self.leaf, &self.threads)).map_or(0, |json| json.len())
    }
}

fn story(annals: &Annals, entry: &Entry, worded: &WordedEntry, talk: &[String]) -> String {
    let zone = annals.game.zone();
    let mut story = plain(&worded.story, &zone);
    if let Some(&doing) = annals.moves(entry).first() {
        let file = annals.file_in(entry, doing);
        let first = entry
            .changes()
            .iter()
            .find_map(|change| match change.row() {
                Row::Deed(deed) => deed.outcome.map(MoveResult::Decided),
                _ => None,
            });
        if first != Some(file.result) {
            story += &format!("\nResult: {}", move_result(file.result));
        }
        if let Some(outcome) = file.outcome.and_then(|outcome| outcome.text.as_deref()) {
            story += &format!(
                "\nOutcome:\n> {}",
                plain(outcome, &zone).replace('\n', "\n> ")
            );
        }
    }
    for said in talk {
        story += &format!("\n> {}", said.replace('\n', "\n> "));
    }
    story
}

fn level_changes(entry: &Entry) -> Vec<LevelStep> {
    let level = |side: &Option<Row>| match side {
        Some(Row::Holding(held)) => held.value,
        _ => 0,
    };
    let mut levels = Vec::new();
    for change in entry.changes() {
        if let Row::Holding(held) = change.row()
            && held.measure == Measure::Level
            && entry.stands()
        {
            levels.push(LevelStep {
                character: held.character,
                place: Place {
                    sphere: held.sphere,
                    city: held.city,
                },
                from: level(&change.before),
                to: level(&change.after),
                at: entry.at,
            });
        }
    }
    levels
}

fn territory(name: &Name, board: &BoardView) -> Territory {
    let mut seats = Vec::new();
    let mut running = Vec::new();
    for place in &board.places {
        let panel = city::panel(place, board);
        let within = if board.places.len() > 1 {
            format!("{}, ", panel.name)
        } else {
            String::new()
        };
        for rung in panel.rungs.iter().filter(|rung| !rung.holders.is_empty()) {
            seats.push(format!(
                "{within}{}",
                plain(&city::rung_line(rung), &board.zone)
            ));
        }
        running.extend(
            panel
                .captions
                .iter()
                .map(|caption| format!("{within}{}", caption.text)),
        );
    }
    Territory {
        name: text(name),
        seats,
        running,
    }
}

fn cast(game: &Game, pages: &[CasebookEntry]) -> BTreeMap<u32, CastMember> {
    let zone = game.zone();
    let mut levels = BTreeMap::<CharacterId, BTreeMap<String, Vec<Tenure>>>::new();
    for change in pages.iter().rev().flat_map(|page| &page.levels) {
        let place = text(&game.names().place(change.place));
        let tenures = levels
            .entry(change.character)
            .or_default()
            .entry(place)
            .or_default();
        if tenures.is_empty() && change.from > 0 {
            tenures.push(Tenure(change.from, None));
        }
        tenures.push(Tenure(change.to, Some(change.at.date(&zone).to_string())));
    }
    for held in game
        .holdings
        .all()
        .filter(|held| held.measure == Measure::Level)
    {
        let place = text(&game.names().place(Place {
            sphere: held.sphere,
            city: held.city,
        }));
        let places = levels.entry(held.character).or_default();
        places
            .entry(place)
            .or_insert_with(|| vec![Tenure(held.value, None)]);
    }
    let mut cast = BTreeMap::new();
    for character in game.characters.all() {
        cast.insert(
            character.id.0,
            CastMember {
                name: text(&character.name),
                standing: character.standing,
                levels: levels.remove(&character.id).unwrap_or_default(),
                beliefs: beliefs(game, character.id),
            },
        );
    }
    cast
}

/// The newest leads or contacts, as their holder has them and as they are.
fn beliefs(game: &Game, holder: CharacterId) -> Vec<(String, String)> {
    let zone = game.zone();
    let mut beliefs = Vec::new();
    for lead in game.leads.of(holder).rev() {
        let Some(deed) = game.deeds.get(&lead.deed) else {
            continue;
        };
        let mut known = format!(
            "Lead {}: {}",
            lead.number,
            plain(&allies::clue(&lead.clue), &zone)
        );
        if let Some(found) = &lead.found {
            known += &format!(
                "\nTraced to {}",
                found.who.iter().map(|who| who.name.as_str()).join(", ")
            );
        }
        beliefs.push((
            known,
            format!("{}, entry {}", text(&game.name(deed.actor)), deed.entry.0),
        ));
    }
    for contact in game.contacts.of(holder).rev() {
        let known = plain(&influence::contact(&game.names().contact(contact)), &zone);
        beliefs.push((
            format!("Contact {}: {known}", contact.number),
            text(&game.name(contact.other)),
        ));
    }
    beliefs
}
