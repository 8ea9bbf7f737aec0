//! What storytellers do.

mod cast;
mod clock;
mod list;
pub mod overrides;
pub mod queue;
pub mod setup;
pub mod undo;

use overrides::Placing;
use queue::Answer;
use serde::{Deserialize, Serialize};
use undo::Undoing;

use super::facts::{Event, Outcome, Refusal, Refused, ensure};
use super::influence;
use super::ledger::Ledger;
use super::model::{EntryId, ListRow, PersonId, RequestId, Sheet, Standing, System};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Task {
    HouseRule {
        name: String,
        value: String,
    },
    City {
        name: String,
        continent: String,
    },
    AddSphere {
        name: String,
    },
    AddAction {
        sphere: String,
        level: u32,
        name: String,
    },
    Rename {
        sphere: String,
        action: Option<String>,
        name: String,
    },
    RemoveAction {
        sphere: String,
        action: String,
    },
    ImportList {
        rows: Vec<ListRow>,
        replace: bool,
    },

    Add {
        name: String,
        player: Option<PersonId>,
    },
    Set {
        character: String,
        field: String,
        value: String,
    },
    Assign {
        character: String,
        player: PersonId,
    },
    Stand {
        character: String,
        standing: Standing,
    },
    ImportRoster(Vec<Sheet>),

    Pause,
    Resume,
    Refresh,
    Close,
    Extend {
        days: u32,
    },
    Skip,

    Answer {
        request: RequestId,
        answer: Answer,
    },
    ApproveClaims,

    Place(Placing),
    /// In Allies, the entry that placed it; in Influence, the order's number.
    End {
        character: String,
        effect: u32,
    },
    Lift {
        character: String,
        sphere: String,
    },
    Modifier {
        character: String,
        dice: i32,
        sphere: Option<String>,
    },
    EndWindow(EntryId),
    Result {
        entry: EntryId,
        outcome: Outcome,
    },
    Lead {
        character: String,
        entry: EntryId,
    },
    Aid {
        character: String,
        sphere: String,
        actions: u32,
        city: Option<String>,
    },
    Contact {
        character: String,
        other: String,
        sphere: String,
        city: Option<String>,
        attack: bool,
    },
    Resolve {
        character: String,
        order: u32,
        succeeds: Option<bool>,
    },

    /// The referee fills in what the journal says of the entry.
    Undo {
        entry: EntryId,
        #[serde(skip)]
        undoing: Option<Box<Undoing>>,
    },
}

impl Task {
    fn system(&self) -> Option<System> {
        match self {
            Self::Refresh | Self::Lift { .. } | Self::Modifier { .. } | Self::EndWindow(_) => {
                Some(System::Allies)
            }
            Self::Result { .. } | Self::Lead { .. } => Some(System::Allies),
            Self::Close | Self::City { .. } | Self::AddSphere { .. } | Self::Aid { .. } => {
                Some(System::Influence)
            }
            Self::Contact { .. } | Self::Resolve { .. } => Some(System::Influence),
            _ => None,
        }
    }

    /// Whether it may change sheets in a way that no notice of its own tells of.
    fn edits_sheets(&self) -> bool {
        matches!(
            self,
            Self::Set { .. }
                | Self::Stand { .. }
                | Self::ImportRoster(_)
                | Self::Result { .. }
                | Self::Undo { .. }
        ) || matches!(
            self,
            Self::Answer {
                answer: Answer::Approve,
                ..
            }
        )
    }
}

pub(super) fn carry_out(ledger: &mut Ledger, task: &Task) -> Refused {
    ensure(
        task.system().is_none_or(|system| system == ledger.system()),
        Refusal::OtherDesk(ledger.system()),
    )?;
    dispatch(ledger, task)?;
    if task.edits_sheets() {
        cast::tell_of_changes(ledger);
        for breach in ledger.breaches_since(ledger.before) {
            ledger.note(Event::Breach(breach));
        }
    }
    Ok(())
}

fn dispatch(ledger: &mut Ledger, task: &Task) -> Refused {
    match task {
        Task::HouseRule { name, value } => setup::house_rule(ledger, name, value),
        Task::City { name, continent } => setup::city(ledger, name, continent),
        Task::AddSphere { name } => list::add_sphere(ledger, name),
        Task::AddAction {
            sphere,
            level,
            name,
        } => list::add(ledger, sphere, *level, name),
        Task::Rename {
            sphere,
            action,
            name,
        } => list::rename(ledger, sphere, action.as_deref(), name),
        Task::RemoveAction { sphere, action } => list::remove(ledger, sphere, action),
        Task::ImportList { rows, replace } => list::import(ledger, rows, *replace),

        Task::Add { name, player } => cast::add(ledger, name, *player).map(drop),
        Task::Set {
            character,
            field,
            value,
        } => cast::set(ledger, ledger.find_character(character)?, field, value),
        Task::Assign { character, player } => {
            cast::assign(ledger, ledger.find_character(character)?, Some(*player))
        }
        Task::Stand {
            character,
            standing,
        } => cast::stand(ledger, ledger.find_character(character)?, *standing),
        Task::ImportRoster(sheets) => cast::import(ledger, sheets),

        Task::Pause => clock::pause(ledger),
        Task::Resume => clock::resume(ledger),
        Task::Extend { days } => clock::extend(ledger, *days),
        Task::Skip => clock::skip(ledger),
        Task::Refresh | Task::Close => clock::end_period(ledger),

        Task::Answer { request, answer } => queue::answer(ledger, *request, answer),
        Task::ApproveClaims => queue::approve_claims(ledger),

        Task::Place(placing) => overrides::place(ledger, placing),
        Task::End { character, effect } => {
            overrides::end(ledger, ledger.find_character(character)?, *effect)
        }
        Task::Lift { character, sphere } => {
            overrides::lift(ledger, ledger.find_character(character)?, sphere)
        }
        Task::Modifier {
            character,
            dice,
            sphere,
        } => overrides::modifier(
            ledger,
            ledger.find_character(character)?,
            *dice,
            sphere.as_deref(),
        ),
        Task::EndWindow(entry) => overrides::end_window(ledger, *entry),
        Task::Result { entry, outcome } => overrides::change_result(ledger, *entry, *outcome),
        Task::Lead { character, entry } => {
            overrides::lead(ledger, ledger.find_character(character)?, *entry)
        }
        Task::Aid {
            character,
            sphere,
            actions,
            city,
        } => overrides::aid(
            ledger,
            ledger.find_character(character)?,
            ledger.find_place(sphere, city.as_deref())?,
            *actions,
        ),
        Task::Contact {
            character,
            other,
            sphere,
            city,
            attack,
        } => {
            let (holder, place) = (
                ledger.find_character(character)?,
                ledger.find_place(sphere, city.as_deref())?,
            );
            overrides::contact(
                ledger,
                holder,
                ledger.find_other(ledger.caller, holder, other)?,
                place,
                *attack,
            )
        }
        Task::Resolve {
            character,
            order,
            succeeds,
        } => {
            let order = ledger.find_order(ledger.find_character(character)?, *order)?;
            influence::close::resolve_early(ledger, &order, *succeeds)
        }
        Task::Undo { entry, undoing } => undo::undo(ledger, *entry, undoing.as_deref()),
    }
}
