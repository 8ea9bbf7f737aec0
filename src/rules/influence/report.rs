//! I17, step 6: each character's report. It says what worked, and never by how much.

use itertools::Itertools;
use jiff::civil::Date;

use super::close::{Fate, Judged, Judgement, Movement, Reckoning};
use super::view::{Budget, ContactView, OrderView};
use crate::rules::facts::Notice;
use crate::rules::ledger::Ledger;
use crate::rules::model::{Contact, Game, Meeting, Name, OrderAim, Time};

#[derive(Clone, Debug)]
pub struct Report {
    pub month: Date,
    pub orders: Vec<(OrderView, OrderFinding)>,
    pub contacts: Vec<ContactView>,
    pub levels: Vec<LevelChange>,
    pub next: Date,
    pub locks: Option<Time>,
    pub budgets: Vec<Budget>,
}

#[derive(Clone, Debug)]
pub enum OrderFinding {
    Stood,
    Success,
    Blocked,
    Failure,
    Named(Name),
    /// The day of each attempt that a Watch noticed.
    Seen(Vec<Date>),
    Void,
}

#[derive(Clone, Debug)]
pub struct LevelChange {
    pub place: Name,
    pub from: u32,
    pub to: u32,
    pub attacked: bool,
    pub rise: Rise,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rise {
    None,
    Grew,
    Capped,
    /// A full level and a tie for its last seats read alike.
    NoRoom,
}

pub(super) fn send_all(ledger: &mut Ledger, reckoning: &Reckoning) {
    let judged = reckoning
        .judged
        .iter()
        .into_group_map_by(|it| it.order.character);
    let contacts = reckoning.contacts.iter().into_group_map_by(|it| it.holder);
    let movements = reckoning
        .movements
        .iter()
        .into_group_map_by(|it| it.character);
    let next = ledger.period();
    for character in ledger
        .before
        .characters
        .all()
        .filter(|it| !it.is_retired())
        .map(|it| it.id)
    {
        let own = contacts.get(&character).map_or(&[][..], Vec::as_slice);
        let orders = judged
            .get(&character)
            .into_iter()
            .flatten()
            .sorted_by_key(|it| it.order.number);
        let levels = movements
            .get(&character)
            .into_iter()
            .flatten()
            .map(|it| level_change(ledger, it));
        let report = Report {
            month: reckoning.month,
            orders: orders
                .map(|it| {
                    (
                        ledger.before.order_view(&it.order),
                        finding(ledger, it, own),
                    )
                })
                .collect(),
            contacts: own
                .iter()
                .map(|contact| ledger.contact_view(contact))
                .collect(),
            levels: levels.sorted_by(|a, b| a.place.cmp(&b.place)).collect(),
            next: next.month,
            locks: next.ends,
            budgets: ledger.budgets(character),
        };
        ledger.tell(character, Notice::Report(Box::new(report)));
    }
}

fn finding(game: &Game, Judged { order, verdict }: &Judged, contacts: &[&Contact]) -> OrderFinding {
    match (verdict, &order.aim) {
        (Judgement::Void(_), _) => OrderFinding::Void,
        (
            Judgement::Endeavor {
                succeeded: true, ..
            }
            | Judgement::Attack {
                succeeded: true, ..
            },
            _,
        ) => OrderFinding::Success,
        (
            Judgement::Trace {
                succeeded: true,
                other,
                ..
            },
            _,
        ) => OrderFinding::Named(game.name(*other)),
        (Judgement::Endeavor { .. }, _) => OrderFinding::Blocked,
        (Judgement::Trace { .. } | Judgement::Attack { .. }, _) => OrderFinding::Failure,
        (Judgement::Stood, OrderAim::Watch(watched)) => {
            let here = contacts
                .iter()
                .filter(|contact| (contact.city, contact.venue) == (order.city, order.venue));
            let days = here.filter_map(|contact| match contact.meeting {
                Meeting::Seen { action, day } if action == *watched => Some(day),
                _ => None,
            });
            OrderFinding::Seen(days.collect())
        }
        (Judgement::Stood, _) => OrderFinding::Stood,
    }
}

fn level_change(game: &Game, movement: &Movement) -> LevelChange {
    let rise = match movement.fate {
        Fate::Lost => Rise::None,
        Fate::Grew => Rise::Grew,
        Fate::Capped => Rise::Capped,
        Fate::NoSeat | Fate::Tied => Rise::NoRoom,
    };
    let Movement {
        from, to, losses, ..
    } = *movement;
    LevelChange {
        place: game.place_name(movement.place),
        from,
        to,
        attacked: losses > 0,
        rise,
    }
}
