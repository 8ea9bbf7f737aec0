//! Laying out the long menus: the first step from `/home`, and the actions of a Type.

use itertools::Itertools;

use super::question::choice;
use crate::intent::{Ask, Draft, Pick, Questioner};
use crate::rules::model::{Act, Probe, System};
use crate::rules::views::Dossier;
use crate::words::message::Choice;

/// The first step, for the menu of `/home`: where the character holds anything, and one way to the rest.
pub fn places(dossier: &Dossier) -> Vec<Choice> {
    let public = dossier.public;
    let blank = Draft::default();
    let mut places = dossier.places();
    // A gift can be used where nothing is held.
    places.extend(public.spheres().iter().map(|sphere| public.home(sphere.id)));
    let held = places
        .into_iter()
        .unique()
        .filter(|place| dossier.means(*place).holds);
    let mut choices =
        Vec::from_iter(held.filter_map(|place| choice(dossier, &blank, Pick::Place(place))));
    if Questioner::new(dossier, &blank)
        .answers(Ask::Place)
        .next()
        .is_some()
    {
        let (label, note) = match public.system() {
            System::Allies => ("A new Type", "Ask for a first dot"),
            System::Influence => ("A new category", "Ask for a first level"),
        };
        choices.push(Choice::new(label, note, blank.open(dossier.character())));
    }
    choices
}

/// A9: whether an answer is a Trace, a Watch or a Read Block of another action.
fn group(pick: &Pick) -> Option<Probe> {
    match pick {
        Pick::Action(Act::Probe(probe, _)) => Some(*probe),
        _ => None,
    }
}

/// A question's answers in groups: the plain ones first, and then each kind of spying on them.
pub(super) fn groups(mut answers: Vec<Pick>) -> Vec<Vec<Pick>> {
    answers.sort_by_key(|pick| group(pick).map(|probe| probe as u8));
    let alike = answers.chunk_by(|one, other| group(one) == group(other));
    alike.map(<[Pick]>::to_vec).collect()
}

/// What the button for a group says.
pub(super) fn group_label(picks: &[Pick]) -> &'static str {
    match group(&picks[0]) {
        None => "Plain actions",
        Some(Probe::Trace) => "Someone Tracing…",
        Some(Probe::Watch) => "Someone Watching…",
        Some(Probe::ReadBlock) => "Someone Reading a Block…",
    }
}
