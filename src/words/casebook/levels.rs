//! The cards of the levels that a close changed.

use itertools::Itertools;

use super::pen::Pen;
use crate::rules::facts::{Entry, Judgement, Reckoning};
use crate::rules::model::{CharacterId, Fate, Movement};
use crate::rules::views::Annals;
use crate::words::text::count;

impl Pen<'_> {
    /// Empty for any entry but a close.
    pub(super) fn levels_changed(&self, annals: &Annals, entry: &Entry) -> String {
        let Some(closed) = entry.reckoning() else {
            return String::new();
        };
        let when = format!("{} · {}", self.day(entry.at), self.entry(entry.number));
        let mut cards = String::new();
        for moved in &closed.movements {
            if !matches!(moved.fate, Fate::Lost | Fate::Grew) {
                continue;
            }
            let kinds = if moved.losses > 0 {
                "Level Attack"
            } else {
                "Level"
            };
            let title = self.level_change(moved, victors(annals, closed, moved));
            cards += &format!(
                "<article class=\"{kinds}\"><h3>{title}</h3><small>{when}</small></article>\n"
            );
        }
        cards
    }

    fn level_change(&self, moved: &Movement, victors: Vec<CharacterId>) -> String {
        let whose = self.character(moved.character);
        let place = self.sphere(moved.place.sphere);
        let mut change = format!("{whose} · {place} {} → {}", moved.from, moved.to);
        if moved.losses == 0 {
            return format!("<b class=y>Grew</b> {change}");
        }
        if victors.is_empty() {
            return format!("<b class=x>Overruled</b> <s>{change}</s>");
        }
        if let overruled @ 1.. = (moved.losses as usize).saturating_sub(victors.len()) {
            change += &format!(" ({overruled} since overruled)");
        }
        let lost = count(moved.losses, "level");
        format!(
            "<b class=n>Lost {lost}</b> {change}, to {}",
            self.characters(victors)
        )
    }
}

/// Those whose Attack on an Influence got through at the close, and has not been overruled since.
fn victors(annals: &Annals, closed: &Reckoning, moved: &Movement) -> Vec<CharacterId> {
    let mut victors = Vec::new();
    for judged in &closed.judged {
        if let Judgement::Attack {
            victim,
            succeeded: true,
            ..
        } = judged.verdict
            && (victim, judged.order.sphere) == (moved.character, moved.place.sphere)
            && annals
                .result_of(&judged.order, Some(&judged.verdict))
                .worked()
                == Some(true)
        {
            victors.push(judged.order.character);
        }
    }
    victors.into_iter().unique().collect()
}
