//! An entry's move in parts, so that an export of the audit can be sorted.

use crate::rules::facts::Entry;
use crate::rules::model::OrderAim;
use crate::rules::views::{Annals, EntryMove};
use crate::words::desk::amendment::move_result;
use crate::words::player::influence;
use crate::words::text::{label, plain};

pub const HEADINGS: [&str; 7] = [
    "Character",
    "Sphere",
    "Action",
    "Target",
    "Result",
    "Details",
    "Outcome",
];

/// The cells under `HEADINGS`, for each of an entry's moves. One that has none has one empty row.
pub fn rows(entry: &Entry, annals: &Annals) -> Vec<[String; 7]> {
    let moves = annals.moves(entry);
    if moves.is_empty() {
        return vec![Default::default()];
    }
    moves
        .into_iter()
        .map(|doing| cells(entry, doing, annals))
        .collect()
}

fn cells(entry: &Entry, doing: EntryMove, annals: &Annals) -> [String; 7] {
    let file = annals.file_in(entry, doing);
    let names = annals.game.names_at(entry.number);
    let (sphere, action, details) = match doing {
        EntryMove::Deed(deed) => (
            names.sphere(deed.sphere),
            names.act(deed.act).plain(),
            deed.details.clone(),
        ),
        EntryMove::Order(order) => {
            let view = names.order(order, None);
            let action = match &order.aim {
                OrderAim::Act { action, .. } => names.action(*action).as_str().to_owned(),
                _ => label(&influence::aim(&view)),
            };
            (
                names.place(order.place()),
                action,
                influence::details(&view).to_owned(),
            )
        }
    };
    let outcome = file.outcome.and_then(|outcome| outcome.text.as_deref());
    [
        names.character(file.actor).into(),
        sphere.into(),
        action,
        file.target
            .map(|target| names.character(target).into())
            .unwrap_or_default(),
        move_result(file.result).into(),
        details,
        plain(outcome.unwrap_or_default(), &annals.game.zone()),
    ]
}
