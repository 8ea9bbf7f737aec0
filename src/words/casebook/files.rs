//! The casebook's file on each character and on each sphere.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::markdown::text;
use super::pen::{Pen, mark_of};
use crate::rules::facts::Entry;
use crate::rules::model::{Character, CharacterId, Field, Holding, Row, Sphere, Time};
use crate::rules::views::BoardView;
use crate::words::desk::city;
use crate::words::player::{allies, influence};
use crate::words::text::{dots, rich_quote};

/// A holding that an entry changed.
pub(super) struct LevelStep {
    pub character: CharacterId,
    field: Field,
    from: u32,
    to: u32,
    at: Time,
}

fn field_of(held: &Holding) -> Option<Field> {
    let Holding {
        sphere,
        city,
        measure,
        ..
    } = *held;
    (!measure.comes_from_play()).then_some(Field::Held {
        sphere,
        city,
        measure,
    })
}

pub(super) fn level_steps(entry: &Entry) -> Vec<LevelStep> {
    let level = |side: &Option<Row>| match side {
        Some(Row::Holding(held)) => held.value,
        _ => 0,
    };
    let mut steps = Vec::new();
    for change in entry.changes().iter().filter(|_| entry.stands()) {
        if let Row::Holding(held) = change.row()
            && let Some(field) = field_of(held)
        {
            let (from, to) = (level(&change.before), level(&change.after));
            steps.push(LevelStep {
                character: held.character,
                field,
                from,
                to,
                at: entry.at,
            });
        }
    }
    steps
}

impl Pen<'_> {
    /// `steps` are theirs, oldest first, and lie between the two times. The game holds the leads and
    /// contacts that are to be shown.
    pub(super) fn character_file(
        &self,
        character: &Character,
        steps: &[&LevelStep],
        span: (Time, Time),
    ) -> String {
        let (game, id) = (self.game, character.id);
        let mut file = format!(
            "<section id=c{}><h2>{}</h2>",
            id.0,
            text(character.name.as_str())
        );
        file.extend(mark_of(character));
        let former = game
            .former_names
            .range((id.0, Default::default())..(id.0 + 1, Default::default()));
        let former = former
            .map(|(_, name)| text(name.as_str()))
            .unique()
            .join(", ");
        if !former.is_empty() {
            file += &format!("<p>Once called <span class=was>{former}</span>");
        }
        file.extend(
            game.notes_on(id)
                .map(|notes| self.lines(&rich_quote(notes))),
        );

        let mut holdings = BTreeMap::<Field, Vec<&LevelStep>>::new();
        for field in game.holdings_of(id).filter_map(field_of) {
            holdings.entry(field).or_default();
        }
        for step in steps {
            holdings.entry(step.field).or_default().push(step);
        }
        file += if holdings.is_empty() {
            "<p>Holds nothing."
        } else {
            "<h3>Holdings</h3>"
        };
        for (field, steps) in holdings {
            let now = game.value(id, field).unwrap_or(0);
            let name = self.line(&game.names().field(game.system(), field).to_string());
            file += &format!(
                "<div class=held><p><b>{name} {now}</b> {}{}</div>",
                dots(now),
                self.over_time(&steps, span)
            );
        }
        let beliefs = self.beliefs(id);
        if !beliefs.is_empty() {
            file += &format!(
                "<details><summary>What they know, beside the truth</summary>{beliefs}</details>"
            );
        }
        file + "</section>\n"
    }

    /// A chart and its words, for a level that has moved.
    fn over_time(&self, steps: &[&LevelStep], (began, now): (Time, Time)) -> String {
        let [first, ..] = steps else {
            return String::new();
        };
        let mut words = Vec::from_iter((first.from > 0).then(|| first.from.to_string()));
        words.extend(
            steps
                .iter()
                .map(|step| format!("{} on {}", step.to, self.day(step.at))),
        );
        if words.len() == 1 {
            return format!("<br><small>Since {}</small>", self.day(first.at));
        }
        let top = steps
            .iter()
            .map(|step| step.from.max(step.to))
            .fold(5, u32::max);
        let y = |level: u32| 30 - 28 * level / top;
        let mut path = format!("M0 32V{}", y(first.from));
        for (nth, step) in (0..).zip(steps) {
            // Changes of one day stay apart.
            let x = 88 * (step.at.0 - began.0) / (now.0 - began.0).max(1)
                + 8 * nth / steps.len() as i64;
            path += &format!("H{}V{}", x.clamp(0, 96), y(step.to));
        }
        format!(
            "<br><small>{}</small></p><svg viewBox=\"0 0 100 32\" preserveAspectRatio=none aria-hidden=true><path d=\"{path}H100V32\"/></svg>",
            words.join(" → ")
        )
    }

    /// The newest leads or contacts, as their holder has them and as they are.
    fn beliefs(&self, holder: CharacterId) -> String {
        let game = self.game;
        let mut html = String::new();
        for lead in game.leads.of(holder).rev() {
            let Some(deed) = game.deeds.get(&lead.deed) else {
                continue;
            };
            let clue = self.line(&allies::clue(&lead.clue).replace('\n', " "));
            html += &format!(
                "<p>Lead {}: {clue} ({})",
                lead.number,
                self.entry(deed.entry)
            );
            if lead.clue.actor.is_none() {
                let traced = if lead.is_solved() {
                    "as they have found"
                } else {
                    "which they do not know"
                };
                html += &format!(". <i>It was {}, {traced}</i>", self.character(deed.actor));
            }
        }
        for contact in game.contacts.of(holder).rev() {
            let known = self.line(&influence::contact(&game.names().contact(contact)));
            html += &format!("<p>Contact {}: {known}", contact.number);
            if !contact.named {
                html += &format!(". <i>It is {}</i>", self.character(contact.other));
            }
        }
        html
    }

    pub(super) fn sphere_file(&self, sphere: &Sphere, now: Time) -> String {
        let board = BoardView::of(self.game, Some(sphere.id), now);
        let mut file = format!(
            "<section id=s{}><h2>{}</h2>",
            sphere.id.0,
            text(sphere.name.as_str())
        );
        for place in &board.places {
            let panel = city::panel(place, &board);
            let within = if board.places.len() > 1 {
                format!(": {}", text(&panel.name.to_string()))
            } else {
                String::new()
            };
            file += &format!("<h3>Seats{within}</h3>");
            for rung in panel.rungs.iter().filter(|rung| !rung.holders.is_empty()) {
                file += &self.lines(&city::rung_line(rung));
            }
            if !panel.captions.is_empty() {
                let running = panel
                    .captions
                    .iter()
                    .map(|caption| self.lines(&crate::words::text::escape(&caption.text)))
                    .join("");
                file += &format!("<details><summary>What is running</summary>{running}</details>");
            }
        }
        file + "</section>\n"
    }
}
