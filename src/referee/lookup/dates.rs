//! Past days, as people type them.

use jiff::ToSpan;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::{DAY, HOUR, Time, WEEK, fold};

pub(super) const NUMBERED_MONTHS: [&str; 3] = ["%Y %m %d", "%d %m %Y", "%m %d %Y"];
pub(super) const NAMED_MONTHS: [&str; 4] = ["%d %B %Y", "%d %b %Y", "%B %d %Y", "%b %d %Y"];

/// The start of a past day, or the moment that a span such as `7d` reaches back to.
pub fn read_since(typed: &str, now: Time, zone: &TimeZone) -> Refused<Time> {
    let folded = fold(typed);
    let today = now.date(zone);
    match days_meant(&folded, today)[..] {
        [day] => Ok(Time::start_of(day, zone)),
        [one, other, ..] => Err(Refusal::AmbiguousDate(one, other)),
        [] => match span(&folded) {
            Some(back) => Ok(now + -back),
            None => instant(typed).ok_or(Refusal::BadDate),
        },
    }
}

/// Every day that the text could mean. One with no year is the latest that has come.
fn days_meant(folded: &str, today: Date) -> Vec<Date> {
    match folded {
        "today" => return vec![today],
        "yesterday" => return vec![today.saturating_sub(1.day())],
        _ => {}
    }
    let spaced = folded.replace([',', '/', '.', '-'], " ");
    let words: Vec<&str> = spaced.split_whitespace().map(without_ordinal).collect();
    let spelled = words.join(" ");
    let mut days = parse(&NUMBERED_MONTHS, &spelled);
    days.extend(parse(&NAMED_MONTHS, &spelled));
    if days.is_empty() {
        for day in parse(&NAMED_MONTHS, &format!("{spelled} {}", today.year())) {
            days.push(if day > today {
                day.saturating_sub(1.year())
            } else {
                day
            });
        }
    }
    days.dedup();
    days
}

pub(super) fn parse(formats: &[&str], text: &str) -> Vec<Date> {
    formats
        .iter()
        .filter_map(|format| Date::strptime(format, text).ok())
        .filter(|day| day.year() > 1900)
        .collect()
}

pub(super) fn without_ordinal(word: &str) -> &str {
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
        let now = Time::start_of(date(2027, 3, 20), &zone);
        let day = Time::start_of(date(2027, 3, 15), &zone);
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
