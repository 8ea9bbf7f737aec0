//! Making a move by tapping: a draft's next question, or its summary.

mod menus;
mod moves;
mod question;
mod summary;

use itertools::Itertools;
pub use menus::places;
pub use summary::changed;

use super::home::page_of;
use crate::intent::{Draft, Own, Questioner};
use crate::rules::facts::Refused;
use crate::rules::views::Dossier;
use crate::words::message::Message;

/// The screen that a draft has reached.
pub fn screen(dossier: &Dossier, draft: &Draft) -> Refused<Message> {
    dossier.without(draft.replaces, |dossier| next_step(dossier, draft))
}

fn next_step(dossier: &Dossier, draft: &Draft) -> Refused<Message> {
    let questioner = Questioner::new(dossier, draft);
    questioner.check_open()?;
    let draft = questioner.draft();
    let system = dossier.public.system();

    let mut message = page_of(dossier, title(dossier, draft));
    if let Some(tap) = draft.tap {
        message = message.line(moves::blurb(tap, system, dossier.public.rulebook()));
    }
    if let Some(old) = draft.replaces {
        message = message.line(format!(
            "This takes the place of order {}, once you confirm it.",
            old.number
        ));
    }
    message = match questioner.question() {
        Some(ask) => question::question(message, dossier, &questioner, ask)?,
        None => summary::summary(message, dossier, &questioner)?,
    };
    if let Some(back) = draft.back(system) {
        message = message.button("Back", back.open(dossier.character()));
    }
    Ok(message.button("Home", Own::HOME.of(dossier.character())))
}

/// `Media · Block`, as far as they are chosen.
fn title(dossier: &Dossier, draft: &Draft) -> String {
    let public = dossier.public;
    let place = draft
        .place()
        .map(|place| public.place_name(place).to_string());
    let label = draft
        .tap
        .map(|tap| moves::label(tap, public.system()).to_owned());
    if place.is_none() && label.is_none() {
        return "Make a move".into();
    }
    [place, label].into_iter().flatten().join(" · ")
}
