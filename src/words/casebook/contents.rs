//! All that the casebook shows, as plain text. casebook.js declares the same types.

use std::collections::BTreeMap;

use itertools::Itertools;
use serde::Serialize;

use crate::rules::facts::Entry;
use crate::rules::model::{
    CharacterId, EntryId, Kind, Measure, Name, Place, Row, SphereId, Standing, Time,
};
use crate::rules::views::{Annals, Awareness, BoardView, Doing, StrokeKind};
use crate::words::desk::audit::WordedEntry;
use crate::words::desk::{city, columns, digest};
use crate::words::player::{allies, influence};
use crate::words::text::{clock, plain};

/// The stretch of the journal that one casebook holds. Each list is newest first.
pub struct Volume<'a> {
    pub entries: &'a [Entry],
    pub worded: &'a [WordedEntry],
    pub periods: &'a [u32],
    /// What was said about each entry, by whom.
    pub talk: &'a BTreeMap<EntryId, Vec<String>>,
    /// Whose affairs each entry touched, and in which sphere.
    pub filing: &'a BTreeMap<EntryId, (Option<SphereId>, Vec<CharacterId>)>,
    pub is_whole: bool,
}

/// One casebook.
#[derive(Serialize)]
pub struct Casebook {
    city: String,
    byline: String,
    characters: BTreeMap<u32, CastMember>,
    spheres: BTreeMap<u32, Territory>,
    periods: BTreeMap<u32, String>,
    entries: Vec<Leaf>,
    strokes: Vec<Thread>,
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

impl Casebook {
    pub fn of(annals: &Annals, volume: &Volume, now: Time) -> Self {
        let game = annals.game;
        let zone = game.zone();
        let mut periods = BTreeMap::new();
        for number in volume.periods.iter().dedup() {
            if let Some(period) = game.periods.get(number) {
                periods.insert(*number, period.month.title());
            }
        }
        let mut byline = format!("{} · as of {}", game.system(), clock(now, &zone));
        if !volume.is_whole {
            byline += " · one part of a longer history, which is exported by period";
        }
        let strokes = annals.strokes(volume.entries).into_iter().map(|made| {
            let words = plain(&digest::stroke(&made, game.system(), game.names()), &zone);
            Thread(
                made.from,
                made.to,
                made.kind,
                made.awareness,
                made.sphere,
                made.entry,
                words,
            )
        });
        Self {
            city: text(&game.city_name(game.settings().home)),
            byline,
            characters: cast(annals, volume),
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
            entries: leaves(annals, volume),
            strokes: strokes.collect(),
        }
    }
}

fn text(name: &Name) -> String {
    name.as_str().to_owned()
}

fn leaves(annals: &Annals, volume: &Volume) -> Vec<Leaf> {
    let zone = annals.game.zone();
    let mut leaves = Vec::new();
    for (at, entry) in volume.entries.iter().enumerate() {
        let worded = &volume.worded[at];
        let mut story = plain(&worded.story, &zone);
        if let Some(doing) = annals.doing(entry) {
            let is_decided_later = match doing {
                Doing::Order(_) => true,
                Doing::Deed(deed) => deed.act.kind() == Kind::Attack,
            };
            if is_decided_later && let Some(result) = columns::result(entry, annals) {
                story += &format!("\nResult: {result}");
            }
            if let Some(outcome) = annals.outcome(doing) {
                story += &format!(
                    "\nOutcome:\n> {}",
                    plain(outcome, &zone).replace('\n', "\n> ")
                );
            }
        }
        for said in volume.talk.get(&entry.number).into_iter().flatten() {
            story += &format!("\n> {}", said.replace('\n', "\n> "));
        }
        let (sphere, characters) = volume
            .filing
            .get(&entry.number)
            .cloned()
            .unwrap_or_default();
        leaves.push(Leaf(
            entry.number,
            clock(entry.at, &zone),
            volume.periods[at],
            entry.kind.to_string(),
            sphere,
            characters,
            plain(&worded.title, &zone),
            story,
            entry.undone_by.is_some(),
        ));
    }
    leaves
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

fn cast(annals: &Annals, volume: &Volume) -> BTreeMap<u32, CastMember> {
    let game = annals.game;
    let zone = game.zone();
    let mut levels = BTreeMap::<CharacterId, BTreeMap<String, Vec<Tenure>>>::new();
    for entry in volume.entries.iter().rev().filter(|entry| entry.stands()) {
        for change in entry.changes() {
            let Row::Holding(held) = change.row() else {
                continue;
            };
            if held.measure != Measure::Level {
                continue;
            }
            let level = |side: &Option<Row>| match side {
                Some(Row::Holding(held)) => held.value,
                _ => 0,
            };
            let place = text(&game.names().place(Place {
                sphere: held.sphere,
                city: held.city,
            }));
            let tenures = levels
                .entry(held.character)
                .or_default()
                .entry(place)
                .or_default();
            if tenures.is_empty() && level(&change.before) > 0 {
                tenures.push(Tenure(level(&change.before), None));
            }
            tenures.push(Tenure(
                level(&change.after),
                Some(entry.at.date(&zone).to_string()),
            ));
        }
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
                beliefs: beliefs(annals, character.id),
            },
        );
    }
    cast
}

/// The newest leads or contacts, as their holder has them and as they are.
fn beliefs(annals: &Annals, holder: CharacterId) -> Vec<(String, String)> {
    const NEWEST: usize = 60;
    let game = annals.game;
    let zone = game.zone();
    let mut beliefs = Vec::new();
    for lead in game.leads.of(holder).rev().take(NEWEST) {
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
    for contact in game.contacts.of(holder).rev().take(NEWEST) {
        let known = plain(&influence::contact(&game.names().contact(contact)), &zone);
        beliefs.push((
            format!("Contact {}: {known}", contact.number),
            text(&game.name(contact.other)),
        ));
    }
    beliefs
}
