//! G7: the characters, who plays them, and what their sheets say.

use std::collections::{BTreeSet, HashMap};

use crate::roster::{Column, Unknown, read_number};
use crate::rules::facts::{Alteration, Kind, Notice, Noun, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    Character, CharacterId, Field, Game, Name, PersonId, Row, Sheet, Standing, fold, nearest,
};

impl Game {
    pub fn find_column(&self, typed: &str) -> Refused<Column> {
        let words = crate::roster::Vocabulary::of(self);
        words.column(typed).map_err(|unknown| {
            if let Unknown::City(city) = unknown {
                return Refusal::unknown(
                    Noun::City,
                    &city,
                    nearest(&city, words.cities.iter().map(|it| &it.1)),
                );
            }
            let headings: Vec<Name> = words
                .fields()
                .into_iter()
                .map(|it| Name::new(&words.heading(it)))
                .collect();
            Refusal::unknown(Noun::Field, typed, nearest(typed, &headings))
        })
    }

    pub fn find_field(&self, typed: &str) -> Refused<Field> {
        match self.find_column(typed)? {
            Column::Number(field) => Ok(field),
            _ => Err(Refusal::unknown(Noun::Field, typed, None)),
        }
    }

    /// A value as a person types it, for this field.
    pub fn read_value(&self, field: Field, typed: &str) -> Refused<Option<u32>> {
        let words = crate::roster::Vocabulary::of(self);
        let range = words.range(field);
        let value =
            read_number(typed).filter(|value| value.is_none_or(|value| range.contains(&value)));
        value.ok_or_else(|| Refusal::OutOfRange {
            field: Name::new(&words.heading(field)),
            least: 0,
            most: *range.end(),
        })
    }

    fn free_name(&self, typed: &str, own: Option<CharacterId>) -> Refused<Name> {
        let name = limits::name(typed)?;
        let taken = self
            .characters
            .all()
            .find(|it| it.name.folded() == name.folded() && Some(it.id) != own);
        taken.map_or(Ok(name), |other| {
            Err(Refusal::NameTaken(other.name.clone()))
        })
    }
}

fn admit(ledger: &mut Ledger, name: Name, standing: Standing) -> Refused<CharacterId> {
    limits::room(ledger.characters.count(), limits::CHARACTERS, "characters")?;
    let id = CharacterId(ledger.new_id());
    ledger.put(Character {
        id,
        name,
        player: None,
        standing,
        hint: None,
    });
    ledger.concerns(id);
    Ok(id)
}

pub fn add(ledger: &mut Ledger, name: &str, player: Option<PersonId>) -> Refused<CharacterId> {
    let id = admit(ledger, ledger.free_name(name, None)?, Standing::Npc)?;
    assign(ledger, id, player)?;
    Ok(id)
}

/// Hands a character to a player, or to nobody.
pub fn assign(ledger: &mut Ledger, id: CharacterId, player: Option<PersonId>) -> Refused {
    let old = ledger.character(id).clone();
    let standing = if player.is_some() {
        Standing::Played
    } else {
        old.standing
    };
    ledger.kind = Kind::Character;
    ledger.concerns(id);
    ledger.put(Character {
        player,
        standing,
        ..old.clone()
    });
    tell_of_handover(ledger, &old, player);
    Ok(())
}

pub(super) fn tell_of_handover(ledger: &mut Ledger, old: &Character, player: Option<PersonId>) {
    if let Some(former) = old.player.filter(|_| old.player != player) {
        ledger.tell(former, Notice::Parted(old.name.clone()));
    }
    if player.is_some() && (old.player != player || old.is_retired()) {
        ledger.tell(old.id, Notice::Welcome(ledger.name(old.id)));
    }
}

/// What the character placed runs out by itself, and their deeds stay traceable.
pub fn stand(ledger: &mut Ledger, id: CharacterId, standing: Standing) -> Refused {
    let kind = ledger.kind;
    if matches!(standing, Standing::Npc | Standing::Hidden) {
        assign(ledger, id, None)?;
    }
    let old = ledger.character(id).clone();
    if standing == Standing::Retired && !old.is_retired() {
        ledger.lapse(|request| request.character == Some(id) && request.matter.action().is_none());
        ledger.tell(id, Notice::Retired(old.name.clone()));
    }
    ledger.kind = if kind == Kind::Import {
        kind
    } else {
        Kind::Character
    };
    ledger.concerns(id);
    ledger.put(Character { standing, ..old });
    Ok(())
}

pub fn set(ledger: &mut Ledger, id: CharacterId, field: &str, value: &str) -> Refused {
    let old = ledger.character(id).clone();
    ledger.concerns(id);
    match ledger.find_column(field)? {
        Column::Name => ledger.put(Character {
            name: ledger.free_name(value, Some(id))?,
            ..old
        }),
        Column::Standing => stand(
            ledger,
            id,
            Standing::read(value).ok_or(Refusal::BadStanding)?,
        )?,
        Column::Player if read_number(value) == Some(None) => {
            ledger.put(Character { hint: None, ..old });
            assign(ledger, id, None)?;
        }
        Column::Player => ledger.put(Character {
            hint: Some(limits::name(value)?),
            ..old
        }),
        Column::Number(field) => {
            if let Field::Held { sphere, .. } = field {
                ledger.within(sphere);
            }
            ledger.set_value(id, field, ledger.read_value(field, value)?);
        }
    }
    Ok(())
}

/// Writes a sheet's numbers. It was read against a vocabulary that an undo may since have shortened.
pub(super) fn fill(ledger: &mut Ledger, id: CharacterId, sheet: &Sheet) -> Refused {
    for &(field, value) in &sheet.values {
        if let Field::Held {
            sphere,
            city,
            measure,
        } = field
        {
            let exists =
                ledger.spheres.get(&sphere).is_some() && ledger.cities.get(&city).is_some();
            ensure(exists, Refusal::RequestGone)?;
            // An old spreadsheet never gives spent uses back.
            if measure.is_spent() && value <= ledger.value(id, field) {
                continue;
            }
        }
        if ledger.value(id, field) != value {
            ledger.set_value(id, field, value);
        }
    }
    Ok(())
}

/// Adds the new names and updates the known ones.
pub fn import(ledger: &mut Ledger, sheets: &[Sheet]) -> Refused {
    ledger.kind = Kind::Import;
    let mut known: HashMap<String, _> = ledger
        .characters
        .all()
        .map(|it| (it.name.folded().into(), it.id))
        .collect();
    for sheet in sheets {
        let id = match known.get(&fold(&sheet.name)) {
            Some(id) => *id,
            None => admit(
                ledger,
                limits::name(&sheet.name)?,
                sheet.standing.unwrap_or(Standing::Played),
            )?,
        };
        known.insert(fold(&sheet.name), id);
        let old = ledger.character(id).clone();
        if let Some(hint) = sheet.player.as_deref().filter(|_| old.player.is_none()) {
            ledger.put(Character {
                hint: Some(limits::name(hint)?),
                ..old.clone()
            });
        }
        // A file never takes a character away from their player.
        let unseats = |standing: &Standing| {
            old.player.is_some() && matches!(standing, Standing::Npc | Standing::Hidden)
        };
        if let Some(standing) = sheet
            .standing
            .filter(|standing| *standing != old.standing && !unseats(standing))
        {
            stand(ledger, id, standing)?;
        }
        fill(ledger, id, sheet)?;
    }
    Ok(())
}

/// Tells each player what a storyteller changed on their own sheet.
pub fn tell_of_changes(ledger: &mut Ledger) {
    let touched = ledger.changes().filter_map(|change| match change.row() {
        Row::Character(it) => Some(it.id),
        Row::Score(it) => Some(it.character),
        Row::Holding(it) => Some(it.character),
        Row::Spend(it) => Some(it.character),
        _ => None,
    });
    for id in touched.collect::<BTreeSet<_>>() {
        let alterations = alterations(ledger.before, ledger, id);
        ledger.concerns(id);
        if !alterations.is_empty() && !ledger.has_told_of_sheet(id) {
            ledger.tell(
                id,
                Notice::SheetChanged {
                    alterations,
                    by_undo: ledger.kind == Kind::Undo,
                },
            );
        }
    }
}

fn alterations(before: &Game, after: &Game, id: CharacterId) -> Vec<Alteration> {
    let (Some(was), Some(is)) = (before.characters.get(&id), after.characters.get(&id)) else {
        return Vec::new();
    };
    if is.player.is_none() {
        return Vec::new();
    }
    let renamed = (was.name != is.name).then(|| Alteration {
        heading: Name::new("Name"),
        from: Some(was.name.clone().into()),
        to: Some(is.name.clone().into()),
    });
    let words = crate::roster::Vocabulary::of(after);
    let fields: BTreeSet<_> = [before, after]
        .iter()
        .flat_map(|game| game.sheet(id).values)
        .map(|it| it.0)
        .collect();
    let shown = |game: &Game, field| match (game.value(id, field), field) {
        (None, Field::Trait(_)) => None,
        (value, _) => Some(value.unwrap_or(0).to_string()),
    };
    let numbers = fields.into_iter().map(|field| Alteration {
        heading: Name::new(&words.heading(field)),
        from: shown(before, field),
        to: shown(after, field),
    });
    renamed
        .into_iter()
        .chain(numbers.filter(|it| it.from != it.to))
        .collect()
}
