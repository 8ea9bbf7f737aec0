//! Laying out the long menus: the first step from `/me`, and the actions of a Type.

use itertools::Itertools;

use super::question::choice;
use crate::intent::{Ask, Draft, Pick, Questioner, Tap};
use crate::rules::model::{Act, Place, Probe, System};
use crate::rules::views::Dossier;
use crate::words::message::{Choice, MENU};

/// The first step, for the menu of `/me`. While there is room, each place with something left is
/// followed by the short way to an action from its list.
pub fn places(dossier: &Dossier) -> Vec<Choice> {
    let blank = Draft::default();
    let places = Questioner::new(dossier, &blank)
        .answers(Ask::Place)
        .collect_vec();
    let mut room = MENU.saturating_sub(places.len());
    let mut choices = Vec::new();
    for pick in places {
        choices.extend(choice(dossier, &blank, pick));
        if let Pick::Place(place) = pick
            && room > 0
            && dossier.means(place).has_left
        {
            choices.push(shortcut(dossier, place));
            room -= 1;
        }
    }

    choices
}

fn shortcut(dossier: &Dossier, place: Place) -> Choice {
    let name = dossier.public.place_name(place);
    let label = match dossier.public.system() {
        System::Allies => format!("Use {}", name.as_str()),
        System::Influence => format!("Act in {}", name.as_str()),
    };
    let draft = Draft {
        sphere: Some(place.sphere),
        city: Some(place.city),
        quick: true,
        ..Draft::of(Tap::Use)
    };
    Choice::new(
        label,
        "Straight to its action list",
        draft.open(dossier.character()),
    )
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
