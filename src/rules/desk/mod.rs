//! What storytellers do.

mod alterations;
mod breach;
pub mod bulletin;
mod cast;
mod clock;
mod corrections;
mod doubts;
mod house;
mod imports;
mod list;
pub mod lookouts;
pub mod narrators;
pub mod orders;
mod overrides;
mod placing;
mod queue;
mod setup;
mod spheres;
mod task;
mod together;
mod undo;

pub(super) use cast::unlink;
pub(super) use clock::refresh;
pub use corrections::share_of;
pub use imports::SKILL_OF_NEW_TYPES;
pub(super) use setup::set_up;
#[cfg(test)]
pub use task::TaskKind;
pub use task::{
    Answer, Edit, Laggards, Offered, Placed, Placing, Setup, Starter, StarterSphere, Task, Written,
};

use super::facts::{Event, History, Refusal, Refused, ensure};
use super::ledger::Ledger;
use super::model::ListRow;
use crate::rules::model::Kind;

/// Records why, unless that was left blank.
pub(super) fn give_reason(ledger: &mut Ledger, reason: &str) {
    ledger.reason = (!reason.is_empty()).then(|| reason.to_owned());
}

/// A storyteller may break any game limit, and is told which they broke.
pub(super) fn carry_out(ledger: &mut Ledger, task: &Task, history: &History) -> Refused {
    let terms = task.terms();
    if let Some(system) = terms.system {
        ensure(
            system == ledger.system(),
            Refusal::OtherDesk(ledger.system()),
        )?;
    }
    if let Some(character) = terms.character {
        ledger.check_character(character)?;
    }
    together::check_and_note(ledger, task)?;
    dispatch(ledger, task, history)?;
    if terms.edits_sheets {
        // An undo knows which of its changes are to be told.
        if !matches!(ledger.kind(), Kind::Undo | Kind::Redo) {
            let rows = Vec::from_iter(ledger.changes().map(|change| change.row().clone()));
            alterations::tell_of(ledger, rows.iter());
        }
        for breach in ledger.breaches_since(ledger.before) {
            ledger.note(Event::Breach(breach));
        }
    }
    Ok(())
}

fn dispatch(ledger: &mut Ledger, task: &Task, history: &History) -> Refused {
    match task {
        Task::HouseRule(setting) => house::set(ledger, &[*setting]),
        Task::ImportRules(settings) => house::import(ledger, settings),
        Task::SetType { name, skills } => spheres::set_type(ledger, name, skills),
        Task::RemoveSphere(sphere) => spheres::remove(ledger, *sphere),
        Task::City { name, continent } => setup::city(ledger, name, continent),
        Task::AddSphere { name } => spheres::add(ledger, name, Vec::new()),
        Task::AddAction {
            sphere,
            level,
            name,
            description,
        } => list::add(
            ledger,
            ListRow {
                sphere: *sphere,
                level: level.get(),
                name: name.clone(),
                description: description.clone(),
            },
        ),
        Task::Rename {
            sphere,
            action,
            name,
        } => match action {
            Some(action) => list::rename(ledger, *sphere, *action, name),
            None => spheres::rename(ledger, *sphere, name),
        },
        Task::RemoveAction { sphere, action } => list::remove(ledger, *sphere, *action),
        Task::ImportList { rows, replace } => list::import(ledger, rows, *replace),

        Task::Add {
            name,
            player,
            hidden,
        } => cast::add(ledger, name, *player, *hidden).map(drop),
        Task::Set { character, edit } => cast::set(ledger, *character, edit),
        Task::WriteSheet { character, sheet } => cast::write(ledger, *character, sheet),
        Task::Assign { character, player } => {
            cast::assign(ledger, *character, Some(*player));
            Ok(())
        }
        Task::Stand {
            character,
            standing,
        } => {
            cast::stand(ledger, *character, *standing);
            Ok(())
        }
        Task::RetireSecretly(character) => corrections::retire_secretly(ledger, *character),
        Task::EndAffairs(character) => corrections::end_affairs(ledger, *character),
        Task::ImportCast { origin, arrivals } => imports::cast(ledger, *origin, arrivals),
        Task::AddPlaces { spheres, cities } => imports::add_places(ledger, spheres, cities),

        Task::Deadline(deadline) => clock::set_deadline(ledger, *deadline),
        Task::Pause => clock::pause(ledger),
        Task::Resume => clock::resume(ledger),
        Task::Extend { days } => clock::extend(ledger, *days),
        Task::Skip => clock::skip(ledger),
        Task::Refresh | Task::Close => clock::end_period(ledger),
        Task::Remind(whom) => orders::remind(ledger, *whom),
        Task::FileOrders(filings) => orders::file_all(ledger, filings),

        Task::Answer { request, answer } => queue::answer(ledger, *request, answer),
        Task::ApproveClaims => queue::approve_claims(ledger),
        Task::AnswerMany(outcomes) => queue::answer_many(ledger, outcomes),
        Task::Take(card) => narrators::take(ledger, *card),
        Task::PutBack(card) => narrators::put_back(ledger, *card),
        Task::Appoint(narrator) => narrators::appoint(ledger, narrator),
        Task::Dismiss(person) => narrators::dismiss(ledger, *person),

        Task::Place(placing) => placing::place(ledger, placing),
        Task::End { character, effect } => placing::end(ledger, *character, *effect),
        Task::Lift { character, sphere } => overrides::lift(ledger, *character, *sphere),
        Task::Modifier {
            character,
            dice,
            sphere,
        } => overrides::modifier(ledger, *character, *dice, *sphere),
        Task::EndWindow(entry) => overrides::end_window(ledger, *entry),
        Task::Lead { character, entry } => overrides::lead(ledger, *character, *entry),
        Task::Aid {
            character,
            place,
            actions,
        } => overrides::aid(ledger, *character, *place, *actions),
        Task::Contact {
            character,
            other,
            place,
            attack,
        } => overrides::contact(ledger, *character, *other, *place, *attack),
        Task::Resolve {
            character,
            order,
            succeeds,
        } => overrides::resolve(ledger, *character, *order, *succeeds),

        Task::Result { entry, outcome } => {
            overrides::change_result(ledger, *entry, *outcome, None, history)
        }
        &Task::OrderResult {
            entry,
            character,
            order,
            succeeds,
        } => corrections::order_result(ledger, entry, (character, order), succeeds, history),
        Task::RollAgain(entry) => corrections::roll_again(ledger, *entry, history),
        Task::Refund(entry) => corrections::refund(ledger, *entry, history),
        Task::SendBack {
            request, reason, ..
        } => corrections::send_back(ledger, *request, reason, history),
        Task::Undo { entry } | Task::UndoChain(entry) => undo::undo(ledger, *entry, history),
        Task::Reopen => corrections::reopen(ledger),

        Task::Story(task) => super::story::carry_out(ledger, task),
    }
}
