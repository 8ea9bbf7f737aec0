//! The numbers on sheets that an entry changed.

use std::collections::BTreeMap;

use crate::rules::facts::{Account, Change, Renumbered};
use crate::rules::model::{CharacterId, Field, Names, Row};

/// For each character, in the roster's order.
pub(super) fn renumbered(
    account: &Account,
    changes: &[Change],
    names: Names,
) -> BTreeMap<CharacterId, Vec<Renumbered>> {
    let mut moved = BTreeMap::new();
    for change in changes {
        let Some((character, field)) = cell(change.row()) else {
            continue;
        };
        let from = value(change.before.as_ref(), field);
        let to = value(change.after.as_ref(), field);
        moved.insert((character, field), (from, to));
    }
    for total in &account.occasion.spent {
        moved.insert(
            (total.character, total.field),
            (Some(total.from), Some(total.to)),
        );
    }

    let mut sheets = BTreeMap::<_, Vec<_>>::new();
    for ((character, field), (from, to)) in moved {
        if from != to {
            let field = names.field(account.system, field);
            sheets
                .entry(character)
                .or_default()
                .push(Renumbered { field, from, to });
        }
    }
    sheets
}

/// Where on the roster a record's number goes.
fn cell(row: &Row) -> Option<(CharacterId, Field)> {
    match row {
        Row::Score(score) => Some((score.character, Field::Trait(score.name))),
        Row::Holding(held) => {
            let field = Field::held(held.sphere, held.city, held.measure);
            Some((held.character, field))
        }
        _ => None,
    }
}

/// With no record, a field has its blank value.
fn value(row: Option<&Row>, field: Field) -> Option<u32> {
    match (row, field) {
        (Some(Row::Score(score)), _) => Some(score.value),
        (Some(Row::Holding(held)), _) => Some(held.value),
        (_, Field::Trait(name)) => name.blank(),
        (_, Field::Held { .. }) => Some(0),
    }
}
