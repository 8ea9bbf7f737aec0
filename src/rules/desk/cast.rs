//! G7: the characters, who plays them, and what their sheets say.

use itertools::Itertools;

use super::Edit;
use crate::rules::facts::{Counted, Notice, Refusal, Refused, SettingRefusal};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Character, CharacterId, CharacterNote, Game, Kind, Measure, Name, PersonId, Sheet, Standing,
};
use crate::rules::story::talk;
use crate::rules::{ensure, limits, sheets};

/// A name that no other character has, retired and hidden ones included.
fn free_name(game: &Game, typed: &str, own: Option<CharacterId>) -> Refused<Name> {
    let name = limits::name(typed)?;
    for other in game.characters.all() {
        if other.name.is_same(&name) && Some(other.id) != own {
            return Err(Refusal::NameTaken(other.name.clone()));
        }
    }
    Ok(name)
}

pub(super) fn admit(ledger: &mut Ledger, name: Name, standing: Standing) -> Refused<CharacterId> {
    limits::room(
        ledger.characters.count(),
        limits::CHARACTERS,
        Counted::Characters,
    )?;
    let id = CharacterId(ledger.new_id());
    ledger.put(Character {
        id,
        name,
        player: None,
        standing,
        hint: None,
        lingers: false,
        hidden_since: (standing == Standing::Hidden).then(|| ledger.entry()),
    });
    ledger.concerns(id);
    Ok(id)
}

/// Adds a player's character or, with no player, an NPC, who may be `hidden`.
pub(super) fn add(
    ledger: &mut Ledger,
    name: &str,
    player: Option<PersonId>,
    hidden: bool,
) -> Refused<CharacterId> {
    let name = free_name(ledger, name, None)?;
    ensure(
        !hidden || player.is_none(),
        SettingRefusal::HiddenAndPlayed.into(),
    )?;
    let standing = if hidden {
        Standing::Hidden
    } else {
        Standing::Npc
    };
    let id = admit(ledger, name, standing)?;
    assign(ledger, id, player);
    Ok(id)
}

/// Hands a character to a player, which brings them into play, or to nobody.
pub(super) fn assign(ledger: &mut Ledger, id: CharacterId, player: Option<PersonId>) {
    let old = ledger.character(id).clone();
    let standing = match player {
        Some(_) => Standing::Played,
        None => old.standing,
    };
    ledger.file_under(Kind::Character);
    ledger.concerns(id);
    ledger.put(Character {
        player,
        ..with_standing(ledger, &old, standing)
    });
    tell_of_handover(ledger, &old, player);
}

/// Tells whoever lost the character, and whoever now has them.
pub(super) fn tell_of_handover(ledger: &mut Ledger, old: &Character, player: Option<PersonId>) {
    let changed_hands = old.player != player;
    if let Some(former) = old.player
        && changed_hands
    {
        ledger.tell(former, Notice::Parted(old.name.clone()));
        talk::leave_with(ledger, old.id, former);
    }
    if player.is_some() && (changed_hands || old.is_retired()) {
        ledger.tell(old.id, Notice::Welcome(ledger.name(old.id)));
    }
}

/// Leaves nothing in play that belongs to an erased person.
pub(in crate::rules) fn unlink(ledger: &mut Ledger, person: PersonId) {
    for character in ledger.played_by(Some(person)).cloned().collect_vec() {
        ledger.concerns(character.id);
        ledger.put(Character {
            player: None,
            hint: None,
            ..character
        });
    }
    if let Some(favourite) = ledger.favourites.get(&person).cloned() {
        ledger.remove(favourite);
    }
    ledger.lapse(|request| request.person == Some(person));
}

/// Changes a character's place in the chronicle.
pub(super) fn stand(ledger: &mut Ledger, id: CharacterId, standing: Standing) {
    if standing.unseats() {
        assign(ledger, id, None);
    }
    let old = ledger.character(id).clone();
    if standing == Standing::Retired && !old.is_retired() {
        retire(ledger, &old);
    }
    ledger.file_under(Kind::Character);
    ledger.concerns(id);
    ledger.put(with_standing(ledger, &old, standing));
}

fn with_standing(ledger: &Ledger, old: &Character, standing: Standing) -> Character {
    let is_hidden =
        standing == Standing::Hidden || (standing == Standing::Retired && old.is_hidden());
    Character {
        standing,
        lingers: old.lingers && old.standing == standing,
        hidden_since: is_hidden.then(|| old.hidden_since.unwrap_or(ledger.entry())),
        ..old.clone()
    }
}

/// What they asked for lapses, but what they did still gets its outcome, and a question its answer.
/// What they placed runs out by itself, and their deeds stay traceable.
fn retire(ledger: &mut Ledger, character: &Character) {
    ledger.lapse(|request| {
        request.character == Some(character.id)
            && request.matter.action().is_none()
            && request.conversation().is_none()
    });
    ledger.tell(character.id, Notice::Retired(character.name.clone()));
}

/// Changes one cell of the roster.
pub(super) fn set(ledger: &mut Ledger, id: CharacterId, edit: &Edit) -> Refused {
    let old = ledger.character(id).clone();
    ledger.concerns(id);
    match edit {
        Edit::Name(typed) => {
            let name = free_name(ledger, typed, Some(id))?;
            ledger.put(Character { name, ..old });
        }
        Edit::Standing(standing) => stand(ledger, id, *standing),
        Edit::Unassign => {
            ledger.put(Character { hint: None, ..old });
            assign(ledger, id, None);
        }
        Edit::Hint(typed) => {
            let hint = Some(limits::name(typed)?);
            ledger.put(Character { hint, ..old });
        }
        Edit::Notes(text) => note(ledger, id, text)?,
        Edit::Number(field, value) => {
            ledger.check_value(*field, *value)?;
            if let Some(place) = field.place() {
                ledger.within(place.sphere);
                ledger.rely(ledger.before.sphere(place.sphere));
            }
            ledger.set_value(id, *field, *value);
        }
    }
    Ok(())
}

fn note(ledger: &mut Ledger, character: CharacterId, typed: &str) -> Refused {
    let text = limits::details(typed)?;
    let note = CharacterNote { character, text };
    if note.text.is_empty() {
        ledger.remove(note);
    } else {
        ledger.put(note);
    }
    Ok(())
}

/// Sets all that a form has changed of a character or, with none, adds a hidden NPC (G8).
pub(super) fn write(ledger: &mut Ledger, character: Option<CharacterId>, sheet: &Sheet) -> Refused {
    let is_named = character.is_none() || !sheet.name.is_empty();
    let mut faults = sheets::faults_of_fields(ledger, sheet);
    if is_named {
        faults.extend(free_name(ledger, &sheet.name, character).err());
    }
    Refusal::all(faults)?;

    let id = match character {
        Some(id) => id,
        None => add(ledger, &sheet.name, None, true)?,
    };
    ledger.concerns(id);
    if is_named {
        set(ledger, id, &Edit::Name(sheet.name.clone()))?;
    }
    for &(field, value) in &sheet.values {
        set(ledger, id, &Edit::Number(field, value))?;
    }
    match &sheet.notes {
        Some(notes) => note(ledger, id, notes),
        None => Ok(()),
    }
}

/// Writes a sheet's numbers. An undo may have removed a sphere or city since the sheet was read.
pub(super) fn fill(ledger: &mut Ledger, id: CharacterId, sheet: &Sheet) -> Refused {
    for &(field, value) in &sheet.values {
        ledger.check_value(field, value)?;
        let current = ledger.value(id, field);
        // An old spreadsheet never gives spent uses back.
        let gives_back = field.measure().is_some_and(Measure::is_spent)
            && value.unwrap_or(0) <= current.unwrap_or(0);
        if value != current && !gives_back {
            ledger.set_value(id, field, value);
        }
    }
    Ok(())
}

/// A file never gives a character to a player, and never takes one away.
pub(super) fn update(ledger: &mut Ledger, id: CharacterId, sheet: &Sheet) -> Refused {
    let old = ledger.character(id).clone();
    let is_played = old.player.is_some();
    if let Some(hint) = &sheet.player
        && !is_played
    {
        let hint = Some(limits::name(hint)?);
        ledger.put(Character {
            hint,
            ..old.clone()
        });
    }
    if let Some(standing) = sheet.standing {
        let unseats_player = is_played && standing.unseats();
        if standing != old.standing && !unseats_player {
            stand(ledger, id, standing);
        }
    }
    if let Some(notes) = &sheet.notes {
        note(ledger, id, notes)?;
    }
    fill(ledger, id, sheet)
}
