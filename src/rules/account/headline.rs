//! Choosing what an entry is known by.

use super::tally::edited_characters;
use super::{amendments, request_line, request_made};
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::facts::{
    Account, AimView, Amendment, Change, Event, Headline, Label, OrderView, RecordView,
};
use crate::rules::ledger::Ruling;
use crate::rules::model::{Game, Kind, Names, Row, Standing, System};

/// The headline of an entry that changed nothing.
pub(super) fn unamended(kind: Kind) -> Headline {
    Headline::Amended {
        label: Label::Kind(kind),
        first: None,
    }
}

/// An entry is known by its last great event, or else by its kind, or else by its first change.
pub(super) fn of(
    before: &Game,
    ruling: &Ruling,
    command: Option<&Command>,
    account: &Account,
) -> Headline {
    let game = &ruling.game;
    if let Some(headline) = ruling
        .events
        .iter()
        .rev()
        .find_map(|event| of_event(game, event))
    {
        return headline;
    }
    let task = match command {
        Some(Command::Desk { task, .. }) => Some(task),
        _ => None,
    };
    if matches!(task, Some(Task::Skip)) && game.system() == System::Influence {
        return Headline::CloseSkipped(before.period().month);
    }
    if let Some(headline) = of_kind(ruling) {
        return headline;
    }
    let mut first = amendments(account, &ruling.changes, game.names())
        .into_iter()
        .next();
    // A reroll that comes out the same changes no record, and is still known by its action.
    if let (None, Some(Task::RollAgain(entry))) = (&first, task) {
        first = game.deeds.get(entry).map(|deed| Amendment::Result {
            actor: game.name(deed.actor),
            action: game.names().act(deed.act),
            entry: *entry,
            from: deed.outcome,
            to: deed.outcome,
        });
    }
    if let Some(
        Amendment::Put(RecordView::Order { order, .. }) | Amendment::OrderResult { order, .. },
    ) = &mut first
    {
        drop_details(order);
    }
    Headline::Amended {
        label: task.and_then(label).unwrap_or(Label::Kind(ruling.kind)),
        first: first.map(Box::new),
    }
}

fn of_event(game: &Game, event: &Event) -> Option<Headline> {
    let names = game.names();
    let headline = match event {
        Event::Acted { deed, .. } | Event::Clashed { deed, .. } => Headline::Deed {
            actor: names.character(deed.actor),
            sphere: names.sphere(deed.sphere),
            action: names.act(deed.act),
            aim: names.aim(deed.act, deed.aim),
            outcome: deed.outcome,
        },
        Event::Closed(reckoning) => Headline::Closed(reckoning.month),
        Event::ResolvedEarly { order, .. } => {
            let mut view = game.order_view(order);
            drop_details(&mut view);
            Headline::ResolvedEarly {
                character: names.character(order.character),
                order: Box::new(view),
            }
        }
        Event::Titled(headline) => headline.clone(),
        Event::Locked => Headline::Locked(game.period().month),
        Event::AttackHeld(entry) => Headline::AttackHeld(*entry),
        Event::Undid { entry, of, .. } => Headline::Undid {
            entry: *entry,
            of: Box::new(of.clone()),
        },
        Event::Mended(_)
        | Event::Said(_)
        | Event::Noted(_)
        | Event::Published(_)
        | Event::Breach(_)
        | Event::Announced(_) => return None,
    };
    Some(headline)
}

fn of_kind(ruling: &Ruling) -> Option<Headline> {
    let names = ruling.game.names();
    match ruling.kind {
        Kind::Request => Some(Headline::Asked(request_line(request_made(ruling)?, names))),
        Kind::Decision => of_decision(&ruling.changes, names),
        Kind::Import => Some(of_import(&ruling.changes)),
        Kind::Erasure => Some(Headline::Erased),
        Kind::Refresh => Some(Headline::Refreshed),
        Kind::Reminder if ruling.game.system() == System::Allies => Some(Headline::RemindedOfUses),
        Kind::Reminder => Some(Headline::Reminded(ruling.game.period().month)),
        _ => None,
    }
}

fn of_decision(changes: &[Change], names: Names) -> Option<Headline> {
    let rows = changes.iter().map(Change::row);
    let claimed = rows.filter(|row| matches!(row, Row::Character(_))).count();
    if claimed > 1 {
        return Some(Headline::ClaimsApproved(claimed));
    }
    changes.iter().find_map(|change| match &change.after {
        Some(Row::Request(request)) => Some(Headline::Decided(
            request.verdict?,
            request_line(request, names),
        )),
        _ => None,
    })
}

fn of_import(changes: &[Change]) -> Headline {
    let rows = changes.iter().map(Change::row);
    if rows.clone().any(|row| matches!(row, Row::Rulebook(_))) {
        return Headline::RulesImported;
    }
    match rows.filter(|row| matches!(row, Row::ListAction(_))).count() {
        0 => Headline::RosterImported(edited_characters(changes).len()),
        actions => Headline::ListImported(actions),
    }
}

fn label(task: &Task) -> Option<Label> {
    let label = match task {
        Task::Add { .. }
        | Task::WriteSheet {
            character: None, ..
        } => Label::Added,
        Task::Assign { .. } => Label::Assigned,
        Task::Stand {
            standing: Standing::Retired,
            ..
        } => Label::Retired,
        Task::Place(_) => Label::Placed,
        Task::End { .. } => Label::Ended,
        Task::Lift { .. } => Label::Lifted,
        Task::Extend { .. } => Label::Extended,
        Task::Skip => Label::Skipped,
        Task::Result { .. } | Task::OrderResult { .. } => Label::ResultChanged,
        Task::RollAgain(_) => Label::RolledAgain,
        Task::Refund(_) => Label::GivenBack,
        Task::RetireSecretly(_) => Label::Retired,
        Task::EndAffairs(_) => Label::Ended,
        Task::Reopen => Label::Reopened,
        Task::Lead { .. } | Task::Aid { .. } | Task::Contact { .. } | Task::Modifier { .. } => {
            Label::Granted
        }
        _ => return None,
    };
    Some(label)
}

/// A player's details can be long, and are no part of a title.
fn drop_details(order: &mut OrderView) {
    if let AimView::Act { details, .. } = &mut order.aim {
        details.clear();
    }
}
