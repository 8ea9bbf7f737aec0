//! What play has changed, which a file must not undo unasked. `merge` finds it in a roster.

use std::collections::HashMap;

use super::findings::{Ambiguity, Findings};
use super::problem::Problem;
use crate::rules::facts::Change;
use crate::rules::model::{ActionId, Game, ListRow, Name, Row, SphereId, System, fold};
use crate::rules::rulebook::{HouseRule, Setting};

/// Asks whose value holds at a place. Play's does, until the storyteller says otherwise.
pub(super) fn takes_the_files(place: &[&str], difference: String, findings: &mut Findings) -> bool {
    let parts = place.iter().copied();
    let about = parts.fold(Problem::file(difference), Problem::under);
    findings.takes(Ambiguity::Edited, about)
}

/// The house rules and actions that were last changed by anything but an import.
#[derive(Default)]
pub struct Edits {
    rules: Vec<HouseRule>,
    /// Under each name that it has had since, folded.
    actions: HashMap<(SphereId, String), ActionId>,
}

impl Edits {
    /// Takes in one entry. They must come oldest first.
    pub fn add(&mut self, changes: &[Change], is_import: bool, system: System) {
        let founds =
            |change: &Change| change.before.is_none() && matches!(change.row(), Row::Settings(_));
        let is_by_hand = !is_import && !changes.iter().any(founds);
        for change in changes {
            if let (Some(Row::Rulebook(old)), Some(Row::Rulebook(new))) =
                (&change.before, &change.after)
            {
                for rule in
                    HouseRule::of(system).filter(|rule| old.setting(*rule) != new.setting(*rule))
                {
                    self.rules.retain(|other| *other != rule);
                    self.rules.extend(is_by_hand.then_some(rule));
                }
            }
            for row in change.before.iter().chain(&change.after) {
                if let Row::ListAction(action) = row {
                    let name = (action.sphere, action.name.folded().to_owned());
                    if is_by_hand {
                        self.actions.insert(name, action.id);
                    } else {
                        self.actions.remove(&name);
                    }
                }
            }
        }
    }

    /// A file's rule, or else play's.
    pub fn rule(&self, file: Setting, game: &Game, findings: &mut Findings) -> Setting {
        let (rule, play) = (file.rule(), game.rulebook().setting(file.rule()));
        let difference = format!("Play has {play}, and the file has {file}.");
        let stays = file != play
            && self.rules.contains(&rule)
            && !takes_the_files(&[&rule.to_string()], difference, findings);
        if stays { play } else { file }
    }

    /// A file's action, or else play's, which is none if it has been taken off the list.
    pub fn action(&self, file: ListRow, game: &Game, findings: &mut Findings) -> Option<ListRow> {
        let edited = self.actions.get(&(file.sphere, fold(&file.name)));
        let Some(play) = edited.and_then(|id| game.actions.get(id)) else {
            return Some(file);
        };
        let described = play.description.as_deref().unwrap_or_default();
        let difference = if !play.listed {
            "It was taken off the list.".to_owned()
        } else if !play.name.is_same(&Name::new(&file.name)) {
            format!(
                "It was renamed \"{}\", so the file's would be a second action.",
                play.name.as_str()
            )
        } else if play.level != file.level {
            format!(
                "Play has level {}, and the file has {}.",
                play.level, file.level
            )
        } else if file
            .description
            .as_deref()
            .is_some_and(|text| text != described)
        {
            "Its description was rewritten.".to_owned()
        } else {
            return Some(file);
        };
        let sphere = game.sphere_name(file.sphere);
        if takes_the_files(&[sphere.as_str(), &file.name], difference, findings) {
            return Some(file);
        }
        play.listed.then(|| ListRow {
            sphere: play.sphere,
            level: play.level,
            name: play.name.as_str().to_owned(),
            description: None,
        })
    }
}
