//! When a row was sent, as forms and spreadsheets write that.

use itertools::Itertools;
use jiff::ToSpan;
use jiff::civil::{Date, date};

use crate::rules::model::fold;

const LONGEST: usize = 40;
const MONTHS: &str =
    "january february march april may june july august september october november december";

/// A date whose day and month may be in either order, perhaps with a time.
pub struct Stamp {
    /// As they are written, a month's name first.
    day: [usize; 3],
    /// The hour, the minute and the second, as far as they are given.
    time: Vec<usize>,
}

impl Stamp {
    pub fn read(cell: &str) -> Option<Self> {
        let text = fold(Some(cell).filter(|cell| cell.len() <= LONGEST)?);
        let words = text
            .split(|c: char| !c.is_alphabetic())
            .filter(|word| !word.is_empty())
            .collect_vec();
        let month = words.iter().find_map(|word| month_named(word));
        let digits = text.split(|c: char| !c.is_ascii_digit());
        let numbers = month
            .map(|month| month as usize)
            .into_iter()
            .chain(digits.filter_map(|digits| digits.parse().ok()))
            .collect_vec();
        let (day, time) = numbers.split_first_chunk::<3>()?;
        let has_year = day.iter().any(|number| (2000..2100).contains(number));
        let is_timed = text.contains(':') && time.len() >= 2;
        let stamp = Self {
            day: day.map(|number| number % 2000),
            time: time[..time.len().min(1 + text.matches(':').count()).min(3)].to_vec(),
        };
        let is_date = stamp.day.iter().any(|number| (1..=12).contains(number))
            && stamp.day.iter().all(|number| *number < 100)
            && words.len() <= 4;
        (is_date && (is_timed || has_year && time.is_empty())).then_some(stamp)
    }

    /// The same, in a column of timestamps, where a number is a spreadsheet's count of days.
    pub fn of_column(cell: &str) -> Option<Self> {
        let serial = cell.replace(',', ".").parse::<f64>().ok();
        let Some(days) = serial.filter(|days| (36_526.0..73_050.0).contains(days)) else {
            return Self::read(cell);
        };
        let seconds = (days * 86_400.0).round() as i64;
        Self::read(&(date(1899, 12, 30).at(0, 0, 0, 0) + seconds.seconds()).to_string())
    }

    /// The same however a spreadsheet spells it: day and month in no order, no seconds, and no half
    /// of the day.
    pub fn key(&self) -> String {
        let day = self.day.iter().sorted().join(" ");
        match self.time[..] {
            [hour, minute, ..] => format!("{day} {}:{minute}", hour % 12),
            _ => day,
        }
    }

    pub fn is_timed(&self) -> bool {
        !self.time.is_empty()
    }

    pub fn second(&self) -> Option<usize> {
        self.time.get(2).copied()
    }

    /// The latest day that it can mean, up to `last`.
    pub fn latest(&self, last: Date) -> Option<Date> {
        let [first, second, third] = self.day;
        let readings = [
            (first, second, third),
            (third, first, second),
            (third, second, first),
        ];
        let days = readings.into_iter().filter_map(|(year, month, day)| {
            Date::new(2000 + year as i16, month as i8, day as i8).ok()
        });
        days.filter(|day| *day <= last).max()
    }
}

/// Whether a cell is a date with a time of day, as a form writes one.
pub fn is_moment(cell: &str) -> bool {
    cell.contains(':') && Stamp::read(cell).is_some()
}

/// The month that a word in lower case names, by three letters or more.
pub fn month_named(word: &str) -> Option<i8> {
    let mut months = (1..).zip(MONTHS.split(' '));
    let (number, _) = months.find(|(_, name)| word.len() >= 3 && name.starts_with(word))?;
    Some(number)
}
