//! An entry's move in parts, so that an export of the audit can be sorted.

use crate::rules::facts::{Entry, Judgement};
use crate::rules::model::{Order, OrderAim, OrderState};
use crate::rules::views::{Annals, EntryMove};
use crate::words::player::{allies, influence};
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

/// The cells under `HEADINGS`, which are empty for an entry that is no move.
pub fn cells(entry: &Entry, annals: &Annals) -> [String; 7] {
    let Some(doing) = annals.doing(entry) else {
        return Default::default();
    };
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
    let target = annals
        .target(doing)
        .map(|target| names.character(target).as_str().to_owned());
    let outcome = annals.outcome(doing).filter(|_| entry.stands());
    [
        names.character(doing.actor()).as_str().to_owned(),
        sphere.as_str().to_owned(),
        action,
        target.unwrap_or_default(),
        result(entry, annals).unwrap_or_default().into(),
        details,
        plain(outcome.unwrap_or_default(), &annals.game.zone()),
    ]
}

/// How an entry's move came out in the end.
pub fn result(entry: &Entry, annals: &Annals) -> Option<&'static str> {
    Some(match annals.doing(entry)? {
        _ if entry.undone_by.is_some() => "Undone",
        EntryMove::Deed(deed) => deed
            .outcome
            .map_or("Open", |outcome| allies::outcome(outcome).1),
        EntryMove::Order(order) => verdict(order, annals),
    })
}

fn verdict(order: &Order, annals: &Annals) -> &'static str {
    let game = annals.game;
    let today = game
        .orders
        .get(&((order.character, order.period), order.number));
    match (annals.verdict(order), today.unwrap_or(order).state) {
        (_, OrderState::Withdrawn) => "Withdrawn",
        (Some(Judgement::Stood), _) | (None, OrderState::Given) => "Stood",
        (Some(Judgement::Void(_)), _) => "Void",
        (
            Some(Judgement::Endeavor {
                succeeded: false, ..
            }),
            _,
        )
        | (None, OrderState::Blocked) => "Blocked",
        (
            Some(
                Judgement::Trace {
                    succeeded: false, ..
                }
                | Judgement::Attack {
                    succeeded: false, ..
                },
            ),
            _,
        ) => "Failure",
        (Some(_), _) | (None, OrderState::Succeeded) => "Success",
        (None, _) if order.period < game.period().number => "Withdrawn",
        (None, _) => "Sealed",
    }
}
