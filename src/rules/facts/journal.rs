//! The journal as storytellers read it.

use jiff::civil::Date;
use jiff::tz::TimeZone;
use serde::{Deserialize, Serialize};

use super::{Kind, Refusal, Refused};
use crate::rules::model::{CharacterId, DAY, EntryId, HOUR, SphereId, Time, WEEK, fold};

#[derive(Clone, Debug)]
pub struct Entry {
    pub number: EntryId,
    pub at: Time,
    /// `None` is the timer; `Some(None)` is someone who has since been erased.
    pub by: Option<Option<String>>,
    pub kind: Kind,
    pub undone_by: Option<EntryId>,
    pub title: String,
    pub story: String,
    pub backdrop: String,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Filter {
    pub character: Option<CharacterId>,
    pub sphere: Option<SphereId>,
    pub kind: Option<Kind>,
    pub since: Option<Time>,
    /// The newest entry wanted.
    pub from: Option<EntryId>,
}

/// A day as people write one, or a span back from now such as `7d`. `3/4/2027` could be two days, and is refused.
pub fn read_since(typed: &str, now: Time, zone: &TimeZone) -> Refused<Time> {
    let (folded, today) = (fold(typed), now.date(zone));
    let words = folded.replace([',', '/', '.', '-'], " ");
    let words: Vec<&str> = words.split_whitespace().map(without_ordinal).collect();
    let spelled = words.join(" ");
    let with_year = format!("{spelled} {}", today.year());
    let read = |formats: &[&str], text: &str| -> Vec<Date> {
        formats
            .iter()
            .filter_map(|format| Date::strptime(format, text).ok())
            .filter(|day| day.year() > 1900)
            .collect()
    };
    let named_months = ["%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];
    let mut days = read(&["%Y %m %d", "%d %m %Y", "%m %d %Y"], &spelled);
    days.extend(read(&named_months, &spelled));
    if days.is_empty() {
        let last_year = |day: Date| day.saturating_sub(jiff::ToSpan::year(i64::from(day > today)));
        days.extend(read(&named_months, &with_year).into_iter().map(last_year));
    }
    days.dedup();
    match (&days[..], folded.as_str()) {
        ([day], _) => Ok(Time::start_of(*day, zone)),
        ([one, other, ..], _) => Err(Refusal::AmbiguousDate(*one, *other)),
        (_, "today") => Ok(Time::start_of(today, zone)),
        (_, "yesterday") => Ok(Time::start_of(today.yesterday().unwrap_or(today), zone)),
        _ => span(&folded)
            .map(|back| now + -back)
            .or_else(|| instant(typed))
            .ok_or(Refusal::BadDate),
    }
}

fn without_ordinal(word: &str) -> &str {
    let number = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending));
    number
        .filter(|number| number.parse::<u8>().is_ok())
        .unwrap_or(word)
}

fn span(folded: &str) -> Option<i64> {
    let (count, unit) = folded.split_at(folded.find(|c: char| !c.is_ascii_digit())?);
    let unit = match unit.trim().trim_end_matches(" ago").trim_end_matches('s') {
        "h" | "hour" => HOUR,
        "d" | "day" => DAY,
        "w" | "week" => WEEK,
        _ => return None,
    };
    Some(i64::from(count.parse::<u16>().ok()?) * unit)
}

fn instant(typed: &str) -> Option<Time> {
    typed
        .trim()
        .parse::<jiff::Timestamp>()
        .ok()
        .map(|instant| Time(instant.as_second()))
}

#[cfg(test)]
mod tests {
    use jiff::civil::date;

    use super::*;

    #[test]
    fn every_spelling_of_a_day_is_that_day_unless_it_could_be_two() {
        let zone = TimeZone::get("America/New_York").unwrap();
        let (now, day) = (
            Time::start_of(date(2027, 3, 20), &zone),
            Time::start_of(date(2027, 3, 15), &zone),
        );
        for typed in [
            "2027-03-15",
            "2027/3/15",
            "15.3.2027",
            "3/15/2027",
            "15 march",
            "March 15th, 2027",
            "Mar 15",
            "5d",
        ] {
            assert_eq!(read_since(typed, now, &zone), Ok(day), "{typed}");
        }
        assert_eq!(
            read_since("1 December", now, &zone),
            Ok(Time::start_of(date(2026, 12, 1), &zone))
        );
        assert_eq!(
            read_since("3/4/2027", now, &zone),
            Err(Refusal::AmbiguousDate(date(2027, 4, 3), date(2027, 3, 4)))
        );
        assert_eq!(read_since("the Ides", now, &zone), Err(Refusal::BadDate));
    }
}
