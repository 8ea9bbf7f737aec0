//! Importing again: what the file has changed since it was last imported, and what play has.

use std::collections::{BTreeSet, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::repeats::digest;
use super::{ChangedInPlay, Findings, Layout, Roster, Vocabulary, edits};
use crate::rules::facts::Change;
use crate::rules::limits::DETAILS;
use crate::rules::model::{
    Arrival, Character, CharacterId, EntryId, Field, FileSheet, Game, Imported, Measure, Name,
    Origin, Row, Sheet, Standing, fold,
};

/// Some of the cast, as a file had them.
pub type Cast = HashMap<CharacterId, FileSheet>;

/// What is known of earlier files, beside the game's own records of them.
#[derive(Default)]
pub struct Earlier {
    /// What the journal shows of imports that were made before they were remembered.
    pub unrecorded: Cast,
    /// The roster as it was last exported, unless that has come back since.
    pub exported: Option<Cast>,
    pub superseded: Superseded,
    /// The holdings that anything but an import has changed, those that are gone included, with
    /// the last entry that did.
    pub played: HashMap<(CharacterId, Field), EntryId>,
}

impl Earlier {
    /// Whether an export had this in a cell, and has since been replaced or come back. A filled-in
    /// template looks like an export, and may be sent again after a real one.
    fn is_old(&self, id: CharacterId, cell: Cell, file: CellValue, game: &Game) -> bool {
        let last = game.imports.get(&(id, Origin::Export));
        self.superseded.contains(&(id, cell, file))
            || last.is_some_and(|last| cell.of(&last.said) == file)
    }
}

/// What earlier exports said, and a later one did not. It tells an old export from an edit.
pub type Superseded = BTreeSet<(CharacterId, Cell, CellValue)>;

/// One cell of a character's row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Cell {
    Standing,
    Number(Field),
    Notes,
}

/// What a cell holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CellValue {
    Standing(Standing),
    /// `None` is unrecorded.
    Number(Option<u32>),
    /// Their digest, which is all that it takes to know them again.
    Notes(i64),
}

/// Why a value is not simply taken from the file, the most pressing first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Why {
    /// The file and play have both changed it.
    BothChanged,
    /// Play has changed it, and the file may only be old.
    MayBeOld,
    /// Only play has changed it.
    PlayChanged,
}

/// A value on which the file and play differ.
struct Conflict {
    cell: Cell,
    why: Why,
    /// In words.
    difference: String,
}

/// Works out what importing a roster is to change. Where play has changed a value, it is asked about.
pub fn merge(
    roster: Roster,
    game: &Game,
    earlier: &Earlier,
    findings: &mut Findings,
) -> (Origin, Vec<Arrival>) {
    let origin = origin_of(&roster);
    let characters = identify(&roster.sheets, game, earlier);
    let mut arrivals = Vec::new();
    let mut conflicts = Vec::new();
    for mut sheet in roster.sheets {
        let character = characters.get(&fold(&sheet.name)).copied();
        let recorded = character.and_then(|id| game.imports.get(&(id, origin)));
        let blank = || FileSheet::blank(Name::new(&sheet.name));
        let said = recorded
            .map_or_else(blank, |record| record.said.clone())
            .and(&sheet);
        if let Some(id) = character {
            let baseline = baseline(id, origin, game, earlier);
            let mut clashes = clashes(&sheet, game.character(id), game, origin, earlier);
            if origin == Origin::Export && may_have_older_notes(&sheet, id, game, earlier) {
                clashes.push(Conflict {
                    cell: Cell::Notes,
                    why: Why::MayBeOld,
                    difference: "The file's would replace them, and may be an older export's."
                        .into(),
                });
            } else {
                sheet.notes = merged_notes(sheet.notes.take(), game.notes_on(id), baseline);
            }
            for conflict in clashes {
                conflicts.push((conflict, id, arrivals.len()));
            }
        }
        arrivals.push(Arrival {
            character,
            sheet,
            said,
        });
    }

    let vocabulary = Vocabulary::of(game);
    conflicts.sort_by_key(|(conflict, ..)| conflict.why);
    for (conflict, id, at) in conflicts {
        let heading = match conflict.cell {
            Cell::Standing => "Standing".into(),
            Cell::Notes => "Notes".into(),
            Cell::Number(field) => vocabulary.heading(field),
        };
        let name = game.character(id).name.as_str();
        if !edits::takes_the_files(&[name, &heading], conflict.difference, findings) {
            leave_out(&mut arrivals[at].sheet, conflict.cell);
        }
    }
    (origin, arrivals)
}

/// An export gives everyone a standing, which tells it from the template that has its headings.
fn origin_of(roster: &Roster) -> Origin {
    let with_standing = roster
        .sheets
        .iter()
        .filter(|sheet| sheet.standing.is_some());
    match roster.layout {
        Layout::Grapevine => Origin::Grapevine,
        Layout::Exported if 2 * with_standing.count() >= roster.sheets.len() => Origin::Export,
        _ => Origin::Spreadsheet,
    }
}

/// Each character by the folded name that a file may have for them. One who was renamed in play is
/// still known by the old name, unless the file has the new one too.
fn identify(sheets: &[Sheet], game: &Game, earlier: &Earlier) -> HashMap<String, CharacterId> {
    let in_file: HashSet<String> = sheets.iter().map(|sheet| fold(&sheet.name)).collect();
    let mut characters = HashMap::new();
    for character in game.characters.all() {
        let mut names = names_of(character, game, earlier).into_iter();
        let Some(name) = names.find(|name| in_file.contains(name.folded())) else {
            continue;
        };
        // Someone who bears the name now comes before someone who once did.
        if name.is_same(&character.name) || !characters.contains_key(name.folded()) {
            characters.insert(name.folded().to_owned(), character.id);
        }
    }
    characters
}

/// A character's name, and then those that files have had for them.
pub fn names_of<'a>(
    character: &'a Character,
    game: &'a Game,
    earlier: &'a Earlier,
) -> Vec<&'a Name> {
    let recorded = game.imports_of(character.id).map(|record| &record.said);
    let exported = earlier
        .exported
        .as_ref()
        .and_then(|cast| cast.get(&character.id));
    let said = recorded
        .chain(exported)
        .chain(earlier.unrecorded.get(&character.id));
    let mut names = vec![&character.name];
    names.extend(said.map(|said| &said.name));
    names
}

/// What a character's row is compared with: the export that is coming back, or else the last file.
fn baseline<'a>(
    id: CharacterId,
    origin: Origin,
    game: &'a Game,
    earlier: &'a Earlier,
) -> Option<&'a FileSheet> {
    let exported = earlier
        .exported
        .as_ref()
        .filter(|_| origin == Origin::Export);
    let is_outside = |record: &&Imported| record.origin != Origin::Export;
    let recorded = game
        .imports
        .get(&(id, origin))
        .or_else(|| game.imports_of(id).find(is_outside));
    exported
        .and_then(|cast| cast.get(&id))
        .or(recorded.map(|record| &record.said))
        .or(earlier.unrecorded.get(&id))
}

/// Whether an export's Notes would replace play's, and may be an older export's, edited or not.
fn may_have_older_notes(sheet: &Sheet, id: CharacterId, game: &Game, earlier: &Earlier) -> bool {
    let play = game.notes_on(id).unwrap_or_default();
    let Some(file) = sheet.notes.as_deref().filter(|file| *file != play) else {
        return false;
    };
    let [least, most] = [i64::MIN, i64::MAX].map(|any| (id, Cell::Notes, CellValue::Notes(any)));
    let has_gone_out_otherwise = earlier.superseded.range(least..=most).next().is_some();
    earlier.is_old(id, Cell::Notes, CellValue::Notes(digest(file)), game)
        || has_gone_out_otherwise && !file.contains(play)
}

/// What to write of a row's Notes. Where the file and a storyteller have both changed them, both are kept.
fn merged_notes(
    file: Option<String>,
    play: Option<&str>,
    baseline: Option<&FileSheet>,
) -> Option<String> {
    let file = file?;
    let said = baseline.and_then(|said| said.notes.as_deref());
    match play {
        _ if said == Some(&file) => None,
        Some(play) if said != Some(play) && !file.contains(play) => {
            let both = format!("{play}\n{file}");
            (!play.contains(&file) && both.chars().count() <= DETAILS).then_some(both)
        }
        _ => Some(file),
    }
}

/// The cells of a row that would overwrite something that play has changed.
fn clashes(
    sheet: &Sheet,
    character: &Character,
    game: &Game,
    origin: Origin,
    earlier: &Earlier,
) -> Vec<Conflict> {
    let mut cells = Vec::new();
    // A file never takes a character from their player, so that is no choice to offer.
    let would_unseat = |standing: Standing| character.player.is_some() && standing.unseats();
    if let Some(standing) = sheet.standing.filter(|standing| !would_unseat(*standing)) {
        let values = [standing, character.standing].map(CellValue::Standing);
        cells.push((Cell::Standing, values));
    }
    for &(field, value) in &sheet.values {
        let values = [value, game.value(character.id, field)];
        // No file gives spent uses back, so that is no choice either.
        if !field.measure().is_some_and(Measure::is_spent) || values[0] > values[1] {
            cells.push((
                Cell::Number(field),
                values.map(|value| CellValue::Number(field.or_blank(value))),
            ));
        }
    }

    let blank = FileSheet::blank(character.name.clone());
    let baseline = baseline(character.id, origin, game, earlier);
    let last = game.imports.get(&(character.id, origin));
    let mut clashes = Vec::new();
    for (cell, [file, play]) in cells {
        let played = match cell {
            Cell::Number(field) => earlier.played.get(&(character.id, field)),
            Cell::Standing | Cell::Notes => None,
        };
        let is_old = origin == Origin::Export && earlier.is_old(character.id, cell, file, game);
        // Play can come back to where it began, while the file holds a level from between.
        let has_moved_since = origin != Origin::Export
            && last
                .zip(played)
                .is_some_and(|(last, played)| *played > last.entry);
        let why = match baseline.map(|said| cell.of(said)) {
            _ if file == play => continue,
            Some(said) if is_old || origin == Origin::Export && said != play => Why::MayBeOld,
            Some(said) if said == play && !has_moved_since => continue,
            Some(said) if said == file => Why::PlayChanged,
            Some(_) => Why::BothChanged,
            None if played.is_some() || cell.of(&blank) != play => Why::MayBeOld,
            None => continue,
        };
        clashes.push(Conflict {
            cell,
            why,
            difference: difference(play, file, why),
        });
    }
    clashes
}

/// Adds what one export said and the next does not.
pub fn supersede(superseded: &mut Superseded, old: &Cast, new: &Cast) {
    for (id, old) in old {
        let Some(new) = new.get(id) else { continue };
        let fields = old
            .values
            .iter()
            .chain(&new.values)
            .map(|(field, _)| Cell::Number(*field));
        let changed = fields
            .chain([Cell::Standing, Cell::Notes])
            .filter(|cell| cell.of(old) != cell.of(new));
        superseded.extend(changed.map(|cell| (*id, cell, cell.of(old))));
    }
}

fn leave_out(sheet: &mut Sheet, cell: Cell) {
    match cell {
        Cell::Standing => sheet.standing = None,
        Cell::Notes => sheet.notes = None,
        Cell::Number(field) => sheet.values.retain(|(own, _)| *own != field),
    }
}

impl Cell {
    fn of(self, said: &FileSheet) -> CellValue {
        match self {
            Self::Standing => CellValue::Standing(said.standing),
            Self::Number(field) => CellValue::Number(said.value(field)),
            Self::Notes => CellValue::Notes(digest(said.notes.as_deref().unwrap_or_default())),
        }
    }
}

fn difference(play: CellValue, file: CellValue, why: Why) -> String {
    let [play, file] = [play, file].map(|value| match value {
        CellValue::Standing(standing) => standing.to_string(),
        CellValue::Number(Some(number)) => number.to_string(),
        CellValue::Number(None) => "a blank".into(),
        CellValue::Notes(_) => "Notes".into(),
    });
    match why {
        Why::BothChanged => format!("Play has {play}, and the file has changed to {file}."),
        Why::MayBeOld => format!("Play has {play}, and the file has {file}."),
        Why::PlayChanged => format!("Play has {play}, and the file still has {file}."),
    }
}

/// Adds what one import's entry in the journal shows of its file.
pub fn recall_import(cast: &mut Cast, changes: &[Change], game: &Game) {
    for change in changes {
        let Some(character) = change
            .row()
            .characters()
            .first()
            .and_then(|id| game.characters.get(id))
        else {
            continue;
        };
        let said = cast
            .entry(character.id)
            .or_insert_with(|| FileSheet::blank(character.name.clone()));
        let stays = change.after.is_some();
        match change.row() {
            Row::Character(then) => {
                said.name = then.name.clone();
                said.standing = then.standing;
            }
            Row::Score(score) => said.set(Field::Trait(score.name), stays.then_some(score.value)),
            Row::Holding(held) => {
                let field = Field::held(held.sphere, held.city, held.measure);
                said.set(field, stays.then_some(held.value));
            }
            _ => {}
        }
    }
}

/// What the last import said of a character. An export that came back does not count where
/// Grapevine keeps the sheets, since Grapevine has not heard of it.
pub fn last_said<'a>(
    id: CharacterId,
    game: &'a Game,
    earlier: &'a Earlier,
) -> Option<&'a FileSheet> {
    let is_in_grapevine = game.imports.get(&(id, Origin::Grapevine)).is_some();
    let counts = |record: &&Imported| !is_in_grapevine || record.origin != Origin::Export;
    let newest = game
        .imports_of(id)
        .filter(counts)
        .max_by_key(|record| record.entry);
    newest
        .map(|record| &record.said)
        .or(earlier.unrecorded.get(&id))
}

/// The levels that differ from what the last import said, in order of name.
pub fn level_changes(game: &Game, earlier: &Earlier) -> Vec<ChangedInPlay> {
    let mut changes = Vec::new();
    for character in game.characters.all() {
        let blank = FileSheet::blank(character.name.clone());
        let before = last_said(character.id, game, earlier).unwrap_or(&blank);
        let now = blank.clone().and(&game.sheet(character.id));
        let fields = before
            .values
            .iter()
            .chain(&now.values)
            .map(|(field, _)| *field);
        for field in fields.collect::<BTreeSet<_>>() {
            if super::cast::is_level(field) && before.value(field) != now.value(field) {
                changes.push(ChangedInPlay {
                    character: character.name.as_str().to_owned(),
                    field,
                    before: before.value(field).unwrap_or(0),
                    now: now.value(field).unwrap_or(0),
                });
            }
        }
    }
    changes.sort_by_cached_key(|change| fold(&change.character));
    changes
}
