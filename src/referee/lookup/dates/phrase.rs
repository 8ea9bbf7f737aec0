//! What the words of a day and a time say, before it is known when they were typed.

use itertools::Itertools;
use jiff::civil::{self, Weekday};
use jiff::tz::TimeZone;
use jiff::{Span, Timestamp, ZonedDateTime};

use super::super::zones_meant;
use crate::roster::month_named;
use crate::rules::model::{Time, fold};
use crate::rules::rulebook::{nth_named, weekday_named};

const FILLER: [&str; 10] = [
    "at", "on", "by", "the", "of", "this", "in", "@", "o'clock", "eod",
];
/// Before this hour, "tonight" has run into the next day.
const DAWN: i8 = 6;

pub struct Phrase {
    pub day: Day,
    /// Where the day is also said in another way, this must agree.
    pub weekday: Option<Weekday>,
    /// Each that it can mean, as are the zones. No zone is the chronicle's.
    pub clocks: Vec<Clock>,
    pub zones: Vec<TimeZone>,
}

#[derive(PartialEq)]
pub enum Day {
    Unsaid,
    Next(Weekday),
    Last(Weekday),
    /// The second, or from the end the first, of its weekday in a month. With no month, the nearest.
    Nth {
        nth: i8,
        month: Option<i8>,
    },
    /// So many days from today.
    After(i32),
    OfMonth(i8),
    /// Each year, month and day that it can be.
    Dates(Vec<(Option<i16>, i8, i8)>),
    /// This month, or one so many from it.
    MonthsAway(i32),
    /// With no month, this one.
    Month {
        year: Option<i16>,
        month: Option<i8>,
        is_end: bool,
    },
}

#[derive(Clone, Copy, PartialEq)]
pub enum Clock {
    AllDay,
    At(civil::Time),
    /// The one that ends the day.
    Midnight,
    /// In the night that follows the day.
    SmallHours(civil::Time),
}

/// What tells a twelve-hour clock's two readings apart.
#[derive(Clone, Copy, PartialEq)]
enum Half {
    Morning,
    Afternoon,
    Night,
}

/// A moment that needs no calendar: one of Discord's timestamps, one with an offset, or a span such
/// as `7d`. A span that does not say which way it runs takes the sign of `direction`.
pub fn moment(typed: &str, now: &ZonedDateTime, direction: i64) -> Option<Time> {
    if let Some(stamp) = typed
        .strip_prefix("<t:")
        .and_then(|rest| rest.strip_suffix('>'))
    {
        let seconds = stamp.split(':').next()?.parse().ok()?;
        return Timestamp::from_second(seconds)
            .is_ok()
            .then_some(Time(seconds));
    }
    if let Ok(instant) = typed.parse::<Timestamp>() {
        return Some(Time(instant.as_second()));
    }
    let folded = fold(typed).split(' ').map(in_figures).join(" ");
    let (span, direction) = match folded.strip_prefix("in ") {
        Some(ahead) => (ahead, 1),
        None if folded.ends_with("ago") => (&*folded, 1),
        None => (&*folded, direction),
    };
    let span = span.parse::<Span>().ok()?.checked_mul(direction).ok()?;
    Some(Time(now.checked_add(span).ok()?.timestamp().as_second()))
}

fn in_figures(word: &str) -> &str {
    match word {
        "a" | "an" | "one" => "1",
        "two" => "2",
        "three" => "3",
        "four" => "4",
        other => other,
    }
}

impl Phrase {
    /// A zone comes last, and is looked for only if the words cannot be read without one.
    pub fn read(typed: &str) -> Option<Self> {
        let words = Vec::from_iter(typed.split_whitespace());
        (1..=words.len()).rev().take(5).find_map(|before_zone| {
            let phrase = Self::without_zone(&words[..before_zone].join(" "))?;
            if before_zone == words.len() {
                return Some(phrase);
            }
            let zones = zones_meant(&words[before_zone..].join(" "));
            let zones = Vec::from_iter(zones.iter().filter_map(|zone| TimeZone::get(zone).ok()));
            (!zones.is_empty()).then_some(Self { zones, ..phrase })
        })
    }

    fn without_zone(typed: &str) -> Option<Self> {
        let mut words = words(typed);
        let is_tonight = take(&mut words, |word| (word == "tonight").then_some(())).is_some();
        let part = take(&mut words, |word| match word {
            "morning" => Some(Half::Morning),
            "afternoon" | "evening" => Some(Half::Afternoon),
            "night" => Some(Half::Night),
            _ => None,
        });
        let half = part.or(is_tonight.then_some(Half::Night));
        let weekday = take(&mut words, weekday_named);
        let has_day = is_tonight
            || weekday.is_some()
            || words
                .iter()
                .any(|word| word == "today" || word == "tomorrow");
        let is_iso = words.iter().any(|word| word.parse::<civil::Date>().is_ok());

        let mut clocks = take(&mut words, |word| clocks(word, half, is_iso));
        // Beside a day that is named, a lone number is an hour.
        if clocks.is_none()
            && (has_day || part.is_some())
            && words.iter().filter(|word| !word.starts_with("to")).count() == 1
        {
            clocks = take(&mut words, |word| {
                self::clocks(&format!("{}:00", word.parse::<u8>().ok()?), half, false)
            });
        }
        if clocks.is_none() && matches!(half, Some(Half::Morning | Half::Afternoon)) {
            return None;
        }
        let day = match (
            &Vec::from_iter(words.iter().map(String::as_str))[..],
            weekday,
        ) {
            ([], None) if is_tonight || part.is_some() => Day::After(0),
            ([], None) if clocks.is_none() => return None,
            ([], _) => Day::Unsaid,
            (["next"], Some(weekday)) => Day::Next(weekday),
            (["last"], Some(weekday)) => Day::Last(weekday),
            ([nth] | [nth, "month"], Some(_)) if let Some(nth) = nth_in_words(nth) => {
                Day::Nth { nth, month: None }
            }
            ([nth, month], Some(_)) if let Some(nth) = nth_in_words(nth) => Day::Nth {
                nth,
                month: Some(month_named(month)?),
            },
            (["last"], None) if half == Some(Half::Night) => Day::After(-1),
            (words, _) => day(words)?,
        };
        Some(Self {
            day,
            weekday,
            clocks: clocks.unwrap_or(vec![Clock::AllDay]),
            zones: Vec::new(),
        })
    }
}

/// With `am` and `pm` joined to their numbers, and ISO's `T` as a space.
fn words(typed: &str) -> Vec<String> {
    let folded = fold(typed)
        .replace("a.m.", "am")
        .replace("p.m.", "pm")
        .replace(',', " ");
    let mut words: Vec<String> = Vec::new();
    for word in folded
        .split_whitespace()
        .filter(|word| !FILLER.contains(word))
    {
        match (word, word.split_once('t'), words.last_mut()) {
            ("am" | "pm", _, Some(number)) => number.push_str(word),
            ("noon" | "midnight", _, Some(twelve)) if twelve == "12" => *twelve = word.into(),
            (_, Some((day, time)), _) if day.parse::<civil::Date>().is_ok() => {
                words.extend([day.into(), time.into()])
            }
            _ => words.push(word.into()),
        }
    }
    words
}

/// Takes out the first word that can be read so.
fn take<T>(words: &mut Vec<String>, read: impl Fn(&str) -> Option<T>) -> Option<T> {
    let (place, meaning) = words
        .iter()
        .enumerate()
        .find_map(|(place, word)| Some((place, read(word)?)))?;
    words.remove(place);
    Some(meaning)
}

/// Each time of day that a word can be. `8:00` is two, unless something says which; `08:00` is one.
fn clocks(word: &str, half: Option<Half>, is_iso: bool) -> Option<Vec<Clock>> {
    match word {
        "midnight" | "24:00" => return Some(vec![Clock::Midnight]),
        "noon" | "midday" => return Some(vec![Clock::At(civil::time(12, 0, 0, 0))]),
        // People count it with either day.
        "12am" | "12:00am" if half != Some(Half::Night) => {
            return Some(vec![Clock::At(civil::Time::midnight()), Clock::Midnight]);
        }
        _ => {}
    }
    let in_any = |formats: &[&str], text: &str| {
        formats
            .iter()
            .find_map(|format| civil::Time::strptime(format, text).ok())
    };
    let time = match in_any(&["%I:%M%p", "%I.%M%p", "%I%p", "%I:%M:%S%p"], word) {
        Some(time) => time,
        None => {
            let time = in_any(&["%H:%M", "%H:%M:%S"], word)?;
            if is_iso || word.starts_with('0') || time.hour() > 12 {
                time
            } else {
                let [morning, afternoon] = [0, 12].map(|hours| {
                    civil::time(time.hour() % 12 + hours, time.minute(), time.second(), 0)
                });
                match half {
                    None if time.hour() == 12 => afternoon,
                    None => return Some(vec![Clock::At(morning), Clock::At(afternoon)]),
                    Some(Half::Morning) => morning,
                    Some(Half::Night) if morning.hour() < DAWN => morning,
                    Some(Half::Afternoon | Half::Night) => afternoon,
                }
            }
        }
    };
    Some(vec![match half {
        Some(Half::Night) if time == civil::Time::midnight() => Clock::Midnight,
        Some(Half::Night) if time.hour() < DAWN => Clock::SmallHours(time),
        _ => Clock::At(time),
    }])
}

fn day(words: &[&str]) -> Option<Day> {
    match words {
        ["today"] => return Some(Day::After(0)),
        ["tomorrow"] => return Some(Day::After(1)),
        ["yesterday"] => return Some(Day::After(-1)),
        ["month"] => return Some(Day::MonthsAway(0)),
        ["last", "month"] => return Some(Day::MonthsAway(-1)),
        ["end", "month"] => {
            return Some(Day::Month {
                year: None,
                month: None,
                is_end: true,
            });
        }
        [only] if without_ordinal(only) != *only => {
            return Some(Day::OfMonth(without_ordinal(only).parse().ok()?));
        }
        _ => {}
    }
    let spaced = words.join(" ").replace(['/', '.', '-'], " ");
    let mut parts = Vec::from_iter(
        spaced
            .split_whitespace()
            .map(|part| without_ordinal(part).to_owned()),
    );
    let is_end = take(&mut parts, |word| (word == "end").then_some(())).is_some();
    let month = take(&mut parts, month_named);
    let numbers: Vec<i16> = parts
        .iter()
        .map(|part| part.parse().ok())
        .collect::<Option<_>>()?;

    let is_year = |number: i16| number > 1900;
    let in_full = |year: i16| {
        if year < 100 {
            Some(2000 + year)
        } else {
            is_year(year).then_some(year)
        }
    };
    let dates = match (month, &numbers[..]) {
        (Some(_), []) => {
            return Some(Day::Month {
                year: None,
                month,
                is_end,
            });
        }
        (Some(_), &[year]) if is_year(year) => {
            return Some(Day::Month {
                year: Some(year),
                month,
                is_end,
            });
        }
        (Some(month), &[day]) => vec![(None, month.into(), day)],
        (Some(month), &[year, day]) if is_year(year) => vec![(Some(year), month.into(), day)],
        (Some(month), &[day, year]) => vec![(Some(in_full(year)?), month.into(), day)],
        (None, &[year, month, day]) if is_year(year) => vec![(Some(year), month, day)],
        (None, &[one, other, year]) => vec![
            (Some(in_full(year)?), one, other),
            (in_full(year), other, one),
        ],
        (None, &[one, other]) => vec![(None, one, other), (None, other, one)],
        _ => return None,
    };
    let small = dates.into_iter().filter_map(|(year, month, day)| {
        Some((year, month.try_into().ok()?, day.try_into().ok()?))
    });
    Some(Day::Dates(small.collect()))
}

/// In words only: "Friday 2nd" is a day of the month.
fn nth_in_words(word: &str) -> Option<i8> {
    nth_named(word).filter(|_| without_ordinal(word) == word)
}

fn without_ordinal(word: &str) -> &str {
    let number = ["st", "nd", "rd", "th"]
        .iter()
        .find_map(|ending| word.strip_suffix(ending));
    number
        .filter(|number| number.parse::<u8>().is_ok())
        .unwrap_or(word)
}
