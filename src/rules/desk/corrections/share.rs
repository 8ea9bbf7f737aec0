//! C2: an undo takes from a later entry only what stood on it, where that can be told from the rest.

use std::collections::BTreeSet;

use crate::rules::facts::{
    Change, Headline, Label, Notice, QueueHeadline, SentPassage, StoryHeadline, Told, Undoing,
};
use crate::rules::model::{
    CharacterId, Effect, How, OrderAim, Outcome, PassageKind, Placement, Row, Scene,
};

/// The places, among a later entry's changes, of those that must go too. `None` is all of it.
///
/// It stands on the changes that are `gone` by the records whose marks are `ties`. `lookouts` are
/// the Watches and Follows that saw it.
pub fn share_of(
    later: &Undoing,
    gone: &[Change],
    ties: &BTreeSet<String>,
    lookouts: &[Placement],
) -> Option<Vec<usize>> {
    let tied: Vec<&Row> = gone
        .iter()
        .map(Change::row)
        .filter(|row| ties.contains(&row.mark()))
        .collect();
    let is_tied = |row: &Row| {
        ties.contains(&row.mark()) || row.stands_on().iter().any(|mark| ties.contains(mark))
    };
    let rows: Vec<&Row> = later.changes.iter().map(Change::row).collect();
    let places = |is_shared: &dyn Fn(&Row) -> bool| {
        Vec::from_iter((0..rows.len()).filter(|place| is_shared(rows[*place])))
    };

    let share = match &later.headline {
        Headline::Deed { outcome, .. } => {
            let watchers = blinded(&tied, *outcome, &rows, lookouts)?;
            return Some(places(&|row| is_report_to(row, &watchers)));
        }
        Headline::Story(StoryHeadline::Released(_) | StoryHeadline::Answered { .. }) => {
            words_of(&rows, is_tied)
        }
        Headline::Story(StoryHeadline::Team(team)) => match **team {
            QueueHeadline::AnsweredMany { .. } => words_of(&rows, is_tied),
            QueueHeadline::FiledMany { .. } => {
                let share =
                    places(&|row| is_tied(row) || tied.iter().any(|means| pays_for(means, row)));
                // A gift or an assist reaches beyond its own order.
                let stands_alone = |place: &usize| matches!(rows[*place], Row::Order(order) if !matches!(order.aim, OrderAim::Gift(_) | OrderAim::Assist(_)));
                share.iter().all(stands_alone).then_some(share)?
            }
            _ => return None,
        },
        // C5: a Watch that was ruled a success reported what it had missed.
        Headline::Amended {
            label: Label::ResultChanged | Label::RolledAgain,
            ..
        } => {
            let share = places(&is_tied);
            let is_late_report = |place: &usize| matches!(rows[*place], Row::Lead(lead) if matches!(lead.clue.how, How::Watch | How::Follow) && later.changes[*place].before.is_none());
            share.iter().all(is_late_report).then_some(share)?
        }
        _ => return None,
    };
    (!share.is_empty() && share.len() < rows.len()).then_some(share)
}

/// Whose only sight of an action is gone, if all that it stood on is a Watch, a Follow, or a Block
/// that it got past. Then the action itself stands.
fn blinded(
    tied: &[&Row],
    outcome: Option<Outcome>,
    rows: &[&Row],
    lookouts: &[Placement],
) -> Option<BTreeSet<CharacterId>> {
    let actor = rows.iter().find_map(|row| match row {
        Row::Deed(deed) => Some(deed.actor),
        _ => None,
    })?;
    let mut watchers = BTreeSet::new();
    let mut ended = Vec::new();
    for row in tied {
        match row {
            Row::Placement(placed) => match placed.effect {
                Effect::Watch { .. } | Effect::Follow { .. } => {
                    watchers.insert(placed.owner);
                    ended.push(placed.deed);
                }
                Effect::Block { .. } if outcome != Some(Outcome::Blocked) => {}
                Effect::Block { .. } | Effect::Defend { .. } => return None,
            },
            // A name that a watcher had from an earlier report.
            Row::EarnedName(earned) if earned.holder != actor => {}
            _ => return None,
        }
    }
    for other in lookouts.iter().filter(|other| !ended.contains(&other.deed)) {
        watchers.remove(&other.owner);
    }
    (!tied.is_empty()).then_some(watchers)
}

fn is_report_to(row: &Row, watchers: &BTreeSet<CharacterId>) -> bool {
    match row {
        Row::Lead(lead) => {
            watchers.contains(&lead.holder) && matches!(lead.clue.how, How::Watch | How::Follow)
        }
        Row::EarnedName(earned) => watchers.contains(&earned.holder),
        _ => false,
    }
}

/// Among words for many, the tied ones, with the cards that they answer and the leads that they gave.
fn words_of(rows: &[&Row], is_tied: impl Fn(&Row) -> bool) -> Vec<usize> {
    let tied: Vec<&Row> = rows.iter().copied().filter(|row| is_tied(row)).collect();
    let belongs_with = |row: &Row, other: &Row| match (row, other) {
        (Row::Lead(lead), Row::Passage(words)) => {
            lead.holder == words.character && words.scene == Some(Scene::Deed(lead.deed))
        }
        (Row::Request(card), Row::Passage(words)) | (Row::Passage(words), Row::Request(card)) => {
            words.kind == PassageKind::Outcome && card.scene() == words.scene
        }
        _ => row == other,
    };
    (0..rows.len())
        .filter(|place| tied.iter().any(|other| belongs_with(rows[*place], other)))
        .collect()
}

fn pays_for(means: &Row, row: &Row) -> bool {
    match (means, row) {
        (Row::Holding(held), Row::Order(order)) => {
            (held.character, held.sphere, held.city) == (order.character, order.sphere, order.city)
        }
        (Row::Aid(aid), Row::Order(order)) => {
            aid.character == order.character && aid.place() == order.place() && order.aid > 0
        }
        (Row::EarnedName(earned), Row::Order(order)) => {
            earned.holder == order.character && order.aim.character() == Some(earned.other)
        }
        _ => false,
    }
}

impl Undoing {
    /// Leaves only the changes at these places, and what was told of them.
    pub fn narrow_to(&mut self, places: &[usize]) {
        self.changes = places
            .iter()
            .map(|place| self.changes[*place].clone())
            .collect();
        self.characters = self
            .changes
            .iter()
            .flat_map(|change| change.row().characters())
            .collect();
        let rows: Vec<&Row> = self.changes.iter().map(Change::row).collect();
        let mut kept = Vec::new();
        for mut told in std::mem::take(&mut self.told) {
            if let Notice::Lead { number, .. } = told.notice {
                let is_its = |row: &&Row| matches!(row, Row::Lead(lead) if lead.holder == told.character && lead.number == number);
                kept.extend(rows.iter().any(is_its).then_some(told));
                continue;
            }
            let all = told.notice.tellings_mut().to_vec();
            let is_shared = |telling: &&SentPassage| {
                rows.iter()
                    .any(|row| matches!(row, Row::Passage(words) if words.id == telling.passage))
            };
            let shared: Vec<_> = all.iter().filter(is_shared).collect();
            // A message that also holds other words stays, without these.
            let key = told.key.filter(|_| shared.len() == all.len());
            for telling in shared {
                kept.push(Told {
                    notice: Notice::Narrated(telling.clone()),
                    key,
                    ..told.clone()
                });
            }
        }
        self.told = kept;
    }
}
