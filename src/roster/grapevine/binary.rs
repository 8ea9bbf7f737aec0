//! Grapevine's binary form, which is what it saves by default. It is little-endian, and a string is
//! a 16-bit length and Windows-1252 bytes.
//!
//! Every step uses up bytes or fails, and nothing is allocated on a count's say-so, so a damaged
//! file costs no more than its size.

use super::races::Run::{self, Dates, Each, Longs, Shorts, Strings};
use super::{Banked, Creature, GameFile, races};
use crate::roster::alphabet::UNDECIDED;
use crate::roster::problem::{Problem, excerpt};

const EXCHANGE: &[u8] = b"\x04\0GVBE";
const WHOLE_GAME: &[u8] = b"\x04\0GVBG";
const OLDEST_VERSION: f64 = 2.397;
const NEWER_VERSION: f64 = 2.399;
const NEWEST_VERSION: f64 = 3.1;
const SECONDS_IN_A_DAY: f64 = 86_400.0;

/// Whether the bytes begin as one of Grapevine's binary files.
pub fn is_binary(bytes: &[u8]) -> bool {
    bytes.starts_with(b"\x04\0GVB")
}

/// Reads the characters and their Growth, and checks that the rest of the file is there.
pub fn read_binary(bytes: &[u8]) -> Result<GameFile, Problem> {
    let mut reader = Cursor {
        rest: bytes,
        is_newer: false,
        file: GameFile::default(),
    };
    reader.opening()?;
    reader.skip(&[Each(races::PLAYER)])?;
    for _ in 0..reader.count()? {
        reader.character()?;
    }
    reader.skip(&[
        Each(races::QUERY),
        Each(races::ITEM),
        Each(races::ROTE),
        Each(races::LOCATION),
    ])?;
    for _ in 0..reader.count()? {
        reader.action()?;
    }
    reader.skip(&[Each(races::PLOT)])?;
    for _ in 0..reader.count()? {
        reader.rumour()?;
    }
    Ok(reader.file)
}

fn damaged(cause: &str) -> Problem {
    Problem::file(format!(
        "This binary Grapevine file is damaged: {cause}. Save it again from Grapevine, as XML if \
         this keeps happening."
    ))
}

struct Cursor<'a> {
    rest: &'a [u8],
    /// Whether the file has the fields of [`Run::Newer`].
    is_newer: bool,
    file: GameFile,
}

impl<'a> Cursor<'a> {
    /// The mark, the version, and the settings that come before the players.
    fn opening(&mut self) -> Result<(), Problem> {
        let mark = self.bytes(EXCHANGE.len())?;
        if mark != EXCHANGE && mark != WHOLE_GAME {
            return Err(Problem::file(
                "This Grapevine file is neither a game nor an exchange file, and holds no \
                 characters.",
            ));
        }
        let version = self.double()?;
        if !(OLDEST_VERSION..NEWEST_VERSION).contains(&version) {
            return Err(Problem::file(
                "This binary Grapevine file is damaged, or from a version that Catspaw cannot \
                 read. Open it in Grapevine 3, and save it again.",
            ));
        }
        self.is_newer = version >= NEWER_VERSION;
        if mark == WHOLE_GAME {
            self.skip(races::GAME)?;
            self.skip(races::CALENDAR)?;
            self.skip(&[Each(races::AWARD), Each(races::TEMPLATE)])?;
            return self.skip(races::ACTION_SETTINGS);
        }
        // In an exchange file the first two are there once or not at all.
        self.skip(&[
            Each(races::CALENDAR),
            Each(races::ACTION_SETTINGS),
            Each(races::AWARD),
            Each(races::TEMPLATE),
        ])
    }

    fn character(&mut self) -> Result<(), Problem> {
        let race = races::numbered(self.count()?);
        let race = race.ok_or_else(|| damaged("a character is of no known race"))?;
        let name = self.text()?;
        self.skip(race.own)?;
        let player = self.text()?;
        let status = self.text()?;
        // Its id, its first night and its narrator.
        self.skip(&[Strings(1), Dates(1), Strings(1)])?;
        let is_npc = self.flag()?;
        self.skip(&[Dates(1)])?;
        self.skip(races::EXPERIENCE)?;
        self.file.add_character(Creature {
            name,
            player,
            status,
            is_npc,
            traits: Vec::new(),
        })?;
        for run in race.rest {
            match run {
                Run::Lists(lists) => (0..*lists).try_for_each(|_| self.own_list())?,
                other => self.skip(&[*other])?,
            }
        }
        Ok(())
    }

    /// A list of the newest character's Traits.
    fn own_list(&mut self) -> Result<(), Problem> {
        let list = self.text()?;
        for _ in 0..self.list_length()? {
            let name = self.text()?;
            let value = self.text()?;
            self.skip(&[Strings(1)])?;
            // The XML form leaves out an empty value as it does a 1.
            let value = if value.is_empty() { "1" } else { &value };
            self.file.add_trait(&list, &name, value)?;
        }
        Ok(())
    }

    /// What follows a list's name: three flags, how it is shown, and its length.
    fn list_length(&mut self) -> Result<usize, Problem> {
        for _ in 0..3 {
            self.flag()?;
        }
        self.skip(&[Longs(1)])?;
        self.count()
    }

    fn action(&mut self) -> Result<(), Problem> {
        let night = (self.double()? * SECONDS_IN_A_DAY) as i64;
        let character = self.text()?;
        self.flag()?;
        self.skip(&[Dates(1)])?;
        for _ in 0..self.count()? {
            let category = self.text()?;
            // Its level, and its actions unused and in all.
            self.skip(&[Shorts(3)])?;
            let growth = self.short()?.to_string();
            self.skip(&[Each(races::EFFECT), Strings(2)])?;
            self.file.add_growth(Banked {
                character: character.clone(),
                category,
                night,
                growth,
            })?;
        }
        Ok(())
    }

    fn rumour(&mut self) -> Result<(), Problem> {
        self.skip(&[Strings(1), Dates(1), Longs(1)])?;
        let is_aimed_by_query = self.string()?.is_empty();
        self.skip(&[Strings(1), Shorts(1), Dates(1)])?;
        if is_aimed_by_query {
            self.skip(races::QUERY)?;
        }
        self.skip(&[Each(races::RUMOUR_TEXT)])
    }

    fn skip(&mut self, runs: &[Run]) -> Result<(), Problem> {
        for run in runs {
            match *run {
                Run::Shorts(count) => self.pass(2 * count)?,
                Run::Longs(count) => self.pass(4 * count)?,
                Run::Dates(count) => self.pass(8 * count)?,
                Run::Strings(count) => {
                    for _ in 0..count {
                        self.string()?;
                    }
                }
                Run::Lists(count) => {
                    for _ in 0..count {
                        self.string()?;
                        let length = self.list_length()?;
                        self.skip(&[Strings(3 * length)])?;
                    }
                }
                Run::Each(record) => {
                    for _ in 0..self.count()? {
                        self.skip(record)?;
                    }
                }
                Run::Newer(fields) if self.is_newer => self.skip(fields)?,
                Run::Newer(_) => {}
            }
        }
        Ok(())
    }

    fn bytes(&mut self, length: usize) -> Result<&'a [u8], Problem> {
        let bytes = self.rest.split_off(..length);
        bytes.ok_or_else(|| damaged("it ends too soon"))
    }

    fn pass(&mut self, length: usize) -> Result<(), Problem> {
        self.bytes(length)?;
        Ok(())
    }

    fn array<const LENGTH: usize>(&mut self) -> Result<[u8; LENGTH], Problem> {
        let mut array = [0; LENGTH];
        array.copy_from_slice(self.bytes(LENGTH)?);
        Ok(array)
    }

    fn short(&mut self) -> Result<i16, Problem> {
        self.array().map(i16::from_le_bytes)
    }

    fn double(&mut self) -> Result<f64, Problem> {
        self.array().map(f64::from_le_bytes)
    }

    fn count(&mut self) -> Result<usize, Problem> {
        usize::try_from(self.short()?).map_err(|_| damaged("a count is less than nothing"))
    }

    /// Any other value shows that the walk has lost its place.
    fn flag(&mut self) -> Result<bool, Problem> {
        match self.short()? {
            0 => Ok(false),
            -1 | 1 => Ok(true),
            _ => Err(damaged("a field is not what it should be")),
        }
    }

    fn string(&mut self) -> Result<&'a [u8], Problem> {
        let length = self.count()?;
        self.bytes(length)
    }

    fn text(&mut self) -> Result<String, Problem> {
        let (text, _) = UNDECIDED.decode_without_bom_handling(self.string()?);
        Ok(excerpt(text.trim()))
    }
}
