//! Telling each player what a storyteller changed on their own sheet.

use std::collections::BTreeSet;

use crate::rules::facts::{Alteration, Altered, Notice};
use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, Field, Game, Kind, Row};

/// Tells of the sheets that these records are part of.
pub(super) fn tell_of<'a>(ledger: &mut Ledger, rows: impl Iterator<Item = &'a Row>) {
    let touched: BTreeSet<_> = rows.filter_map(sheet_of).collect();
    for id in touched {
        ledger.concerns(id);
        let alterations = alterations(ledger.before, ledger, id);
        if !alterations.is_empty() && !ledger.has_told_of_sheet(id) {
            let by_undo = ledger.kind() == Kind::Undo;
            ledger.tell(
                id,
                Notice::SheetChanged {
                    alterations,
                    by_undo,
                },
            );
        }
    }
}

/// Whose sheet a record is part of.
fn sheet_of(row: &Row) -> Option<CharacterId> {
    match row {
        Row::Character(character) => Some(character.id),
        Row::Score(score) => Some(score.character),
        Row::Holding(holding) => Some(holding.character),
        Row::Spend(spend) => Some(spend.character),
        _ => None,
    }
}

/// There are none to tell of for a character who is new, gone, or played by nobody.
fn alterations(before: &Game, after: &Game, id: CharacterId) -> Vec<Alteration> {
    let mut alterations = Vec::new();
    let Some(old) = before.characters.get(&id) else {
        return alterations;
    };
    let Some(new) = after.characters.get(&id) else {
        return alterations;
    };
    if new.player.is_none() {
        return alterations;
    }
    if old.name != new.name {
        alterations.push(Alteration {
            what: Altered::Name,
            from: Some(old.name.clone().into()),
            to: Some(new.name.clone().into()),
        });
    }
    let cells = before
        .sheet(id)
        .values
        .into_iter()
        .chain(after.sheet(id).values);
    let fields: BTreeSet<Field> = cells.map(|(field, _)| field).collect();
    for field in fields {
        let from = shown(before, id, field);
        let to = shown(after, id, field);
        if from != to {
            let what = Altered::Field(after.names().field(after.system(), field));
            alterations.push(Alteration { what, from, to });
        }
    }
    alterations
}

/// A blank Trait is unrecorded; any other blank is 0.
fn shown(game: &Game, id: CharacterId, field: Field) -> Option<String> {
    let value = match field {
        Field::Trait(_) => game.value(id, field)?,
        Field::Held { .. } => game.value(id, field).unwrap_or(0),
    };
    Some(value.to_string())
}
