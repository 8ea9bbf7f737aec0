//! The casebook as one page. It reads whole with no script, which adds search, filters and the map.

use std::cmp::Reverse;

use itertools::Itertools;

use super::feuds;
use super::files::{self, LevelStep};
use super::markdown::text;
use super::pen::Pen;
use crate::rules::facts::Entry;
use crate::rules::model::{Game, System, Time};
use crate::rules::views::Encounter;
use crate::words::text::written_time;

/// Where a leaf stands in its period.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum LeafKind {
    Close,
    Order,
    Other,
}

/// All that the casebook keeps of one entry or one order.
pub struct Leaf {
    pub period: u32,
    kind: LeafKind,
    /// Empty for an entry that is shown on its move's card.
    html: Box<str>,
    pub(super) encounters: Vec<Encounter>,
    steps: Vec<LevelStep>,
    at: Option<Time>,
}

impl Leaf {
    pub fn new(period: u32, kind: LeafKind, html: String) -> Self {
        Self {
            period,
            kind,
            html: html.into(),
            encounters: Vec::new(),
            steps: Vec::new(),
            at: None,
        }
    }

    /// Adds what an entry did to the feuds and to the charts.
    #[must_use]
    pub fn of(self, entry: &Entry, encounters: Vec<Encounter>) -> Self {
        Self {
            encounters,
            steps: files::level_steps(entry),
            at: Some(entry.at),
            ..self
        }
    }

    /// About how many bytes it adds to the file.
    pub fn size(&self) -> usize {
        self.html.len() + 20 * (self.encounters.len() + self.steps.len())
    }
}

/// The leaves are newest first. The game holds every period, and the leads and contacts to show.
pub fn book(game: &Game, leaves: &[Leaf], is_whole: bool, now: Time) -> String {
    let pen = Pen::of(game);
    let city = text(game.city_name(game.settings().home).as_str());
    let part = if is_whole {
        ""
    } else {
        " · one part of a longer history, which is exported by period"
    };
    let spheres = match game.system() {
        System::Allies => "Type",
        System::Influence => "Category",
    };
    let mut page = format!(
        "<p class=warning>Storytellers only: this file holds every secret in the chronicle.</p>\n\
         <header><h1><a href=#>{city}</a></h1><p>{} · as of {}{part}</header>\n\
         <search hidden data-spheres={spheres}></search>\n<main><div id=side>\
         <section id=feuds><h2>Feuds</h2>{}</section>\n<section id=map hidden></section>\n\
         <nav><h2>Index</h2>{}</nav></div>\n<div id=record>",
        game.system(),
        written_time(now, &pen.zone),
        pen.feuds(leaves),
        index(&pen, leaves),
    );
    let in_order = leaves
        .iter()
        .sorted_by_key(|leaf| (Reverse(leaf.period), leaf.kind));
    for (period, leaves) in &in_order.chunk_by(|leaf| leaf.period) {
        page += &format!("<div id=p{period}><h2>{}</h2>\n", period_name(game, period));
        page.extend(leaves.map(|leaf| &*leaf.html));
        page += "</div>";
    }
    page += "</div>\n<div id=files>";
    let began = leaves
        .iter()
        .filter_map(|leaf| leaf.at)
        .min()
        .unwrap_or(now);
    let steps = leaves
        .iter()
        .rev()
        .flat_map(|leaf| &leaf.steps)
        .into_group_map_by(|step| step.character);
    for character in game
        .characters
        .all()
        .sorted_by_key(|character| &character.name)
    {
        page += &pen.character_file(
            character,
            steps.get(&character.id).map_or(&[], Vec::as_slice),
            (began, now),
        );
    }
    page.extend(
        game.spheres_in_play()
            .into_iter()
            .map(|sphere| pen.sphere_file(sphere, now)),
    );
    page += &format!(
        "</div></main>\n<script type=application/json id=lines>{}</script>",
        feuds::lines(leaves)
    );
    super::document(
        "Casebook",
        include_str!("casebook.css"),
        &page,
        include_str!("casebook.js"),
    )
}

fn period_name(game: &Game, number: u32) -> String {
    let period = game.periods.get(&number);
    period.map_or_else(|| format!("Period {number}"), |period| period.month.title())
}

fn index(pen: &Pen, leaves: &[Leaf]) -> String {
    let game = pen.game;
    let cast = game
        .characters
        .all()
        .sorted_by_key(|character| &character.name);
    let mut cast = cast.map(|character| format!("<li>{}", pen.marked(character.id)));
    let mut spheres = game
        .spheres_in_play()
        .into_iter()
        .map(|sphere| format!("<li>{}", pen.sphere(sphere.id)));
    let periods = leaves.iter().map(|leaf| leaf.period).sorted().rev().dedup();
    let mut periods =
        periods.map(|number| format!("<li><a href=#p{number}>{}</a>", period_name(game, number)));
    format!(
        "<ul>{}</ul><ul>{}</ul><ul>{}</ul>",
        periods.join(""),
        spheres.join(""),
        cast.join("")
    )
}
