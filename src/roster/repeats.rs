//! Sending a sheet again: which of its orders or rumours have come in before, and which repeat or
//! correct one another.

use std::collections::{HashMap, HashSet};
use std::ops::RangeInclusive;

use itertools::Itertools;
use jiff::civil::Date;
use sha2::{Digest, Sha256};

use super::findings::{Ambiguity, Findings, Resolution};
use super::heading::Heading;
use super::orders::OrderWord;
use super::problem::excerpt;
use super::record::SheetRow;
use super::stamp::Stamp;
use super::{cell, read_number};
use crate::rules::model::{Name, fold};

/// What is known of earlier rows, by their digests.
#[derive(Default)]
pub struct SeenRows {
    /// The last period in which each came in.
    pub came: HashMap<i64, u32>,
    /// The first period in which each was in a preview.
    pub shown: HashMap<i64, u32>,
}

/// The period that rows are going into.
pub struct Cycle {
    pub number: u32,
    /// Its days so far.
    pub days: RangeInclusive<Date>,
    /// Each name that one sphere or city has lost in it and another has now, with the sentence that
    /// says so.
    pub passed_on: Vec<(Name, String)>,
}

/// A row, and what it is known by. Digests are stored, so how they are made must never change.
struct Printed {
    record: SheetRow,
    /// Its cells, however they are spelt.
    content: String,
    /// The same, without what a correction would change.
    subject: String,
    digest: i64,
    /// Who sent it and when, if it has a time of day.
    moment: Option<i64>,
    sent: Option<Stamp>,
}

/// The rows of one file.
pub struct RowBatch(Vec<Printed>);

/// A row that is to go in.
#[derive(Clone, Copy)]
pub struct Wanted<'a> {
    pub record: &'a SheetRow,
    /// What the storyteller decided of it beside an earlier row, if there is one.
    pub beside_earlier: Option<Resolution>,
    at: usize,
}

impl RowBatch {
    pub fn of(records: Vec<SheetRow>) -> Self {
        use Heading::*;
        let mut copies = HashMap::<String, u32>::new();
        let print = |record: SheetRow| {
            let typed = record.text(Timestamp);
            let sent = Stamp::of_column(typed);
            let stamp = sent.as_ref().map_or_else(|| fold(typed), Stamp::key);
            let content = plainly(&record, &[Timestamp]);
            let whole = format!("{stamp}\n{content}");
            let copy = copies
                .entry(whole.clone())
                .and_modify(|copy| *copy += 1)
                .or_default();
            let is_request = OrderWord::read(record.text(Order)) == Some(OrderWord::Request);
            let words = if is_request { Note } else { Details };
            // A second tells one answer from another, whatever is mended in it. A minute needs a name.
            let sender = match sent.as_ref().and_then(Stamp::second) {
                Some(second) if record.get(Rumour).is_some() => format!("{second} rumour"),
                Some(second) => second.to_string(),
                None => fold(record.get(Character).unwrap_or(record.text(Category))),
            };
            Printed {
                subject: plainly(
                    &record,
                    &[Timestamp, Actions, Boost, Conceal, Aid, Level, Note, words],
                ),
                digest: digest(&format!("{whole}\n{copy}")),
                moment: sent
                    .as_ref()
                    .is_some_and(Stamp::is_timed)
                    .then(|| digest(&format!("{stamp}\n{sender}"))),
                content,
                sent,
                record,
            }
        };
        Self(records.into_iter().map(print).collect())
    }

    /// All that there is to look up.
    pub fn digests(&self) -> Vec<i64> {
        self.0.iter().flat_map(Printed::digests).collect()
    }

    /// Those of the rows that have a timestamp.
    pub fn stamped(&self) -> Vec<i64> {
        let stamped = self.0.iter().filter(|row| row.is_stamped());
        stamped.map(|row| row.digest).collect()
    }

    /// The rows that are new, or that the storyteller wants even so.
    pub fn sift(&self, seen: &SeenRows, cycle: &Cycle, findings: &mut Findings) -> Vec<Wanted<'_>> {
        let period = cycle.number;
        let is_older = |row: &Printed| {
            let day = row
                .sent
                .as_ref()
                .and_then(|sent| sent.latest(*cycle.days.end()));
            day.is_some_and(|day| day < *cycle.days.start())
        };
        let mut new = self
            .0
            .iter()
            .filter(|row| !seen.came.contains_key(&row.digest));
        let older = if period == 1 && new.all(is_older) {
            Ambiguity::AllOlder
        } else {
            Ambiguity::EarlierCycle
        };
        let unchanged = self
            .0
            .iter()
            .filter(|row| seen.came.contains_key(&row.digest));
        let unchanged: HashSet<i64> = unchanged.filter_map(|row| row.moment).collect();
        let mut wanted: Vec<Wanted> = Vec::new();
        let mut standing = HashMap::<&str, usize>::new();
        for (at, row) in self.0.iter().enumerate() {
            let came = seen.came.get(&row.digest);
            let is_in = came.is_some_and(|came| *came >= period);
            let earlier = standing.get(row.subject.as_str()).copied();
            if is_in {
                standing.insert(&row.subject, at);
            }
            // The 3rd of April can look like the 4th of March, but seldom to the second.
            let has_second = row.sent.as_ref().and_then(Stamp::second).is_some();
            let is_lookalike = has_second
                && !is_in
                && row
                    .moment
                    .is_some_and(|moment| !seen.came.contains_key(&moment));
            if came.is_some() && row.is_stamped() && !is_lookalike {
                findings.leave_out(
                    "Came in before, and is not taken twice",
                    &row.record.place.place(),
                );
                continue;
            }
            let is_edited =
                |moment| seen.came.contains_key(&moment) && !unchanged.contains(&moment);
            let was_shown = seen
                .shown
                .get(&row.digest)
                .is_some_and(|shown| *shown < period);
            let doubt = match earlier.map(|earlier| &self.0[earlier]) {
                _ if is_in => Some((Ambiguity::AlreadyIn, "It came in this cycle.".into())),
                _ if came.is_some() => Some((Ambiguity::EarlierCycle, "It came in then.".into())),
                _ if row.moment.is_some_and(is_edited) => Some((
                    Ambiguity::AlreadyIn,
                    "A row with this timestamp has come in, and this one differs from it.".into(),
                )),
                _ if was_shown => Some((
                    Ambiguity::EarlierCycle,
                    "It was on the sheet then, and did not go in.".into(),
                )),
                Some(earlier) if earlier.content == row.content => Some((
                    Ambiguity::Repeat,
                    format!("It repeats {}.", earlier.record.place.place()),
                )),
                Some(earlier) => Some((
                    Ambiguity::Correction,
                    format!(
                        "Beside {} ({}), it has {}.",
                        earlier.record.place.place(),
                        row.gist(),
                        row.differences(earlier)
                    ),
                )),
                None => None,
            };
            if doubt.is_none() && is_older(row) {
                let why = format!(
                    "It is dated {}.",
                    excerpt(row.record.text(Heading::Timestamp))
                );
                if findings.ask(older, row.record.problem(why)) == Resolution::Leave {
                    continue;
                }
            }
            let resolution =
                doubt.map(|(ambiguity, why)| findings.ask(ambiguity, row.record.problem(why)));
            if resolution == Some(Resolution::Leave) || !row.means_todays_names(cycle, findings) {
                continue;
            }
            if resolution == Some(Resolution::Replace) {
                wanted.retain(|other| Some(other.at) != earlier);
            }
            standing.insert(&row.subject, at);
            wanted.push(Wanted {
                record: &row.record,
                beside_earlier: resolution.filter(|_| is_in || earlier.is_some()),
                at,
            });
        }
        wanted
    }

    /// What Confirm remembers: the rows that went in, and those with a timestamp that were left out
    /// on purpose. A refused row may be sent again.
    pub fn settled(&self, taken: &[Wanted], findings: &Findings) -> Vec<i64> {
        let taken: HashSet<usize> = taken.iter().map(|row| row.at).collect();
        let refused = findings
            .refused
            .iter()
            .map(|(record, _)| record.place.place());
        let refused: HashSet<String> = refused.collect();
        let is_settled = |(at, row): &(usize, &Printed)| {
            taken.contains(at) || row.is_stamped() && !refused.contains(&row.record.place.place())
        };
        self.0
            .iter()
            .enumerate()
            .filter(is_settled)
            .flat_map(|(_, row)| row.digests())
            .collect()
    }
}

impl Printed {
    fn is_stamped(&self) -> bool {
        self.record.get(Heading::Timestamp).is_some()
    }

    /// A row that was written before a renaming would go to whoever holds the name now. It is
    /// refused, and so can be mended and sent again.
    fn means_todays_names(&self, cycle: &Cycle, findings: &mut Findings) -> bool {
        let places = [Heading::Category, Heading::From, Heading::City, Heading::In];
        let is_named = |name: &Name| {
            let mut cells = places.into_iter().filter_map(|each| self.record.get(each));
            cells.any(|text| cell::words(&excerpt(text)) == cell::words(name.as_str()))
        };
        let Some((_, renaming)) = cycle.passed_on.iter().find(|(name, _)| is_named(name)) else {
            return true;
        };
        let why = self.record.problem(renaming);
        let is_meant = findings.takes(Ambiguity::NewName, why.clone());
        if !is_meant {
            findings.refused.push((self.record.clone(), why));
        }
        is_meant
    }

    /// `Mara, Grow, Health`
    fn gist(&self) -> String {
        let telling = [Heading::Character, Heading::Order, Heading::Category];
        let cells = telling
            .into_iter()
            .filter_map(|heading| self.record.get(heading));
        excerpt(&cells.map(excerpt).join(", "))
    }

    /// `Actions "4" for "3"`
    fn differences(&self, earlier: &Self) -> String {
        let headings = self
            .record
            .cells
            .iter()
            .chain(&earlier.record.cells)
            .map(|(heading, _)| *heading);
        let difference = |heading: Heading| {
            let [is, was] = [self, earlier].map(|row| excerpt(row.record.text(heading)));
            (heading != Heading::Timestamp && fold(&is) != fold(&was))
                .then(|| format!("{heading} \"{is}\" for \"{was}\""))
        };
        headings.sorted().dedup().filter_map(difference).join(", ")
    }

    fn digests(&self) -> impl Iterator<Item = i64> + use<> {
        std::iter::once(self.digest).chain(self.moment)
    }
}

/// A row's cells but for some, the same for any column order, letter case or spelling of a number.
fn plainly(record: &SheetRow, but: &[Heading]) -> String {
    let plain = |(heading, text): &(Heading, String)| match read_number(text) {
        _ if but.contains(heading) => None,
        Some(None | Some(0)) => None,
        Some(Some(number)) => Some(format!("{heading}={number}")),
        None => match OrderWord::read(text).filter(|_| *heading == Heading::Order) {
            Some(word) => Some(format!("{heading}={word}")),
            None => Some(format!("{heading}={}", fold(text))),
        },
    };
    record.cells.iter().filter_map(plain).sorted().join("\n")
}

pub(super) fn digest(text: &str) -> i64 {
    let bytes = Sha256::digest(text);
    i64::from_be_bytes(std::array::from_fn(|at| bytes[at]))
}
