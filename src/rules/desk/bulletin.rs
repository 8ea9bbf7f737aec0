//! Telling everyone of a change to the calendar or the rules.

use std::collections::BTreeSet;

use crate::rules::facts::{Bulletin, Change, Event, Notice, PeriodEnd, RuleChange};
use crate::rules::ledger::Ledger;
use crate::rules::model::{Character, Kind, Order, Period, PersonId, Row, System};
use crate::rules::rulebook::{HouseRule, Rulebook};
use crate::rules::{Game, Ruling, Time};

/// Tells the players.
pub(super) fn announce(ledger: &mut Ledger, bulletin: Bulletin) {
    announce_with(ledger, bulletin, &[]);
}

/// A change of rule or deadline is only kept in inboxes here, unless it voids some of these orders:
/// their owners are told at once.
pub(super) fn announce_with(ledger: &mut Ledger, bulletin: Bulletin, unfit: &[Order]) {
    let game = ledger.before;
    for character in game.characters.all() {
        if character.player.is_none() || character.is_retired() {
            continue;
        }
        let own = unfit.iter().filter(|order| order.character == character.id);
        let notice = Notice::Bulletin {
            bulletin: bulletin.clone(),
            unfit: own.map(|order| ledger.order_view(order)).collect(),
        };
        if !notice.is_gathered() {
            ledger.tell(character.id, notice);
        } else if holds_anything(game, character) {
            ledger.file_for(character.id, notice);
        }
    }
    ledger.note(Event::Announced(bulletin));
}

impl Notice {
    /// Whether its reader hears it in the news channel, or in one message with others of its kind.
    pub fn is_gathered(&self) -> bool {
        matches!(self, Self::Bulletin { bulletin, unfit } if bulletin.is_gathered() && unfit.is_empty())
    }
}

fn holds_anything(game: &Game, character: &Character) -> bool {
    !character.is_retired() && game.holdings_of(character.id).next().is_some()
}

/// The players whom a change of rule or deadline can touch.
pub fn readers(game: &Game) -> BTreeSet<PersonId> {
    let holders = game
        .characters
        .all()
        .filter(|character| holds_anything(game, character));
    holders.filter_map(|character| character.player).collect()
}

/// All that has changed since players last heard, as one bulletin. What has changed back is left out.
pub fn since(game: &Game, rulebook: &Rulebook, period: Period) -> Option<Bulletin> {
    let changes = changed_rules(game.system(), rulebook, game.rulebook());
    let now = game.period();
    let moved = now
        .ends
        .filter(|_| now.number == period.number && now.ends != period.ends);
    let end = moved.map(|ends| period_end(game, ends));
    if !changes.is_empty() {
        return Some(Bulletin::Rules { changes, end });
    }
    let end = end?;
    let is_postponed = rulebook.deadline == game.rulebook().deadline
        && period.ends.is_some_and(|was| was < end.at);
    if is_postponed {
        return Some(Bulletin::Skipped(end));
    }
    Some(Bulletin::Deadline {
        then: game.end_after(end.at),
        end,
    })
}

/// What a ruling announces, or must announce afresh because it has changed that back.
pub fn of(ruling: &Ruling) -> Vec<Bulletin> {
    if matches!(ruling.kind, Kind::Undo | Kind::Redo) {
        return Vec::from_iter(
            ruling
                .changes
                .iter()
                .filter_map(|change| undoing(change, &ruling.game)),
        );
    }
    let mut announced = Vec::new();
    for event in &ruling.events {
        if let Event::Announced(bulletin) = event {
            announced.push(bulletin.clone());
        }
    }
    announced
}

fn undoing(change: &Change, game: &Game) -> Option<Bulletin> {
    let is_paused =
        |row: &Option<Row>| matches!(row, Some(Row::Pause(pause)) if pause.since.is_some());
    match (&change.before, &change.after) {
        (was, is) if !is_paused(was) && is_paused(is) => Some(Bulletin::Paused),
        (was, is) if is_paused(was) && !is_paused(is) => Some(Bulletin::Resumed(None)),
        (Some(Row::Period(was)), Some(Row::Period(is))) if was.ends != is.ends => {
            let end = PeriodEnd {
                name: is.month,
                ..period_end(game, is.ends?)
            };
            Some(Bulletin::Deadline { end, then: None })
        }
        (Some(Row::Rulebook(was)), Some(Row::Rulebook(is))) => {
            let changes = changed_rules(game.system(), was, is);
            (!changes.is_empty()).then_some(Bulletin::Rules { changes, end: None })
        }
        _ => None,
    }
}

pub(super) fn changed_rules(system: System, was: &Rulebook, is: &Rulebook) -> Vec<RuleChange> {
    let changes = HouseRule::of(system).map(|rule| RuleChange {
        from: was.setting(rule),
        to: is.setting(rule),
    });
    changes.filter(|change| change.from != change.to).collect()
}

/// The present period's end, for a bulletin.
pub(super) fn period_end(game: &Game, at: Time) -> PeriodEnd {
    PeriodEnd {
        system: game.system(),
        name: game.period().month,
        at,
        zone: game.settings().zone.clone(),
    }
}
