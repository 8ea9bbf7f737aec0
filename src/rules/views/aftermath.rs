//! What a storyteller's ruling leaves for them to decide.

use crate::rules::desk::{Edit, Task};
use crate::rules::facts::{EffectName, OrderView};
use crate::rules::ledger::Ruling;
use crate::rules::model::{CharacterId, EntryId, Game, Kind, Name, Row, Standing, Time};
use crate::rules::rulebook::Outcomes;

/// Each part is there only if the ruling raised it.
#[derive(Default)]
pub struct Aftermath {
    /// An entry that was undone, whose uses belonged to an earlier period.
    pub unreturned: Option<EntryId>,
    pub retirement: Option<Retirement>,
    /// How many texts are still held, now that new ones no longer are.
    pub stranded: usize,
    /// A new NPC, whom players cannot yet see.
    pub hidden: Option<CharacterId>,
}

/// A character who has just left play.
pub struct Retirement {
    pub character: CharacterId,
    pub loose_ends: Vec<LooseEnd>,
    /// Whether players were offered the name, and no longer are.
    pub name_is_missed: bool,
}

/// Something of a retired character's that goes on without them.
pub enum LooseEnd {
    Attack { target: Name, sphere: Name },
    Effect(EffectName),
    Order(OrderView),
}

impl Aftermath {
    pub fn of(task: &Task, ruling: &Ruling) -> Self {
        let game = &ruling.game;
        let mut aftermath = Self::default();
        let changes_rules = ruling
            .changes
            .iter()
            .any(|change| matches!(change.row(), Row::Rulebook(_)));
        if changes_rules && game.rulebook().outcomes == Outcomes::AtOnce {
            aftermath.stranded = game.held_passages().count();
        }
        match *task {
            Task::Add { hidden: true, .. }
            | Task::WriteSheet {
                character: None, ..
            } => aftermath.hidden = game.characters.last().map(|new| new.id),
            Task::Undo { entry } if ruling.kind == Kind::Undo && frees_old_uses(ruling) => {
                aftermath.unreturned = Some(entry)
            }
            Task::Stand {
                character,
                standing: Standing::Retired,
            }
            | Task::Set {
                character,
                edit: Edit::Standing(Standing::Retired),
            }
            | Task::RetireSecretly(character)
            | Task::EndAffairs(character) => {
                aftermath.retirement = Some(Retirement {
                    character,
                    loose_ends: loose_ends(game, character, ruling.at),
                    name_is_missed: was_known(ruling, character)
                        && !game.character(character).is_known(),
                });
            }
            _ => {}
        }
        aftermath
    }
}

fn frees_old_uses(ruling: &Ruling) -> bool {
    let period = ruling.game.period().number;
    ruling.changes.iter().any(|change| match &change.before {
        Some(Row::Spend(spend)) => spend.period < period && spend.uses > 0 && spend.gift.is_none(),
        _ => false,
    })
}

fn was_known(ruling: &Ruling, character: CharacterId) -> bool {
    ruling.changes.iter().any(|change| match &change.before {
        Some(Row::Character(was)) => was.id == character && was.is_known(),
        _ => false,
    })
}

fn loose_ends(game: &Game, character: CharacterId, now: Time) -> Vec<LooseEnd> {
    let mut open = Vec::new();
    for attack in game.attacks_by(character) {
        open.push(LooseEnd::Attack {
            target: game.name(attack.target()),
            sphere: game.sphere_name(attack.deed.sphere),
        });
    }
    for placed in game.effects_of(character, now) {
        open.push(LooseEnd::Effect(game.names().effect(
            placed.sphere,
            placed.effect,
            game.rulebook(),
        )));
    }
    for order in game.orders_to_come(character) {
        open.push(LooseEnd::Order(game.order_view(order)));
    }
    open
}
