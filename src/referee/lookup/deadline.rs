//! A deadline, as people type one: `2027-03-10 23:59`, `10 March` or `Wed 11:59pm`.

use jiff::ToSpan;
use jiff::civil::{self, Date};
use jiff::tz::TimeZone;

use super::dates::{NAMED_MONTHS, NUMBERED_MONTHS, parse, without_ordinal};
use crate::rules::facts::{Refusal, Refused, SettingRefusal};
use crate::rules::model::{Time, fold};
use crate::rules::rulebook::Deadline;

/// Words that add nothing to a day and a time.
const FILLER: [&str; 8] = ["at", "on", "by", "the", "of", "this", "next", "@"];

/// What is left out is the soonest that is still to come. A day alone means its end.
pub fn read_deadline(typed: &str, now: Time, zone: &TimeZone) -> Refused<Deadline> {
    let mut words = words(typed);
    let clock = take_clock(&mut words)?;
    let at = clock.flatten();
    let weekday = take_weekday(&mut words);
    let today = now.date(zone);
    let on = |day: Date| Deadline { day, at };
    let is_to_come = |day: &Date| on(*day).moment(zone) > now;

    let mut days = match words.join(" ").as_str() {
        "" if clock.is_none() && weekday.is_none() => Vec::new(),
        "" => {
            let mut week = today.series(1.day()).take(8).filter(is_to_come);
            Vec::from_iter(week.find(|day| is_weekday(*day, weekday.as_deref())))
        }
        "today" | "tonight" => vec![today],
        "tomorrow" => vec![today.saturating_add(1.day())],
        date => days_meant(date, today),
    };
    days.retain(|day| is_weekday(*day, weekday.as_deref()));
    // Of two readings, one that has passed cannot be meant.
    if days.iter().any(is_to_come) {
        days.retain(is_to_come);
    }
    match days[..] {
        [day] => Ok(on(day)),
        [one, other, ..] => Err(Refusal::AmbiguousDate(one, other)),
        [] => Err(SettingRefusal::UnreadableDeadline.into()),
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
            (_, Some((day, time)), _) if day.parse::<Date>().is_ok() => {
                words.extend([day.into(), time.into()])
            }
            _ => words.push(word.into()),
        }
    }
    words
}

/// Takes out the time of day, if one is there. `Some(None)` is the midnight that ends the day.
fn take_clock(words: &mut Vec<String>) -> Refused<Option<Option<civil::Time>>> {
    let is_clock = |word: &String| {
        word.contains(':')
            || word.ends_with("am")
            || word.ends_with("pm")
            || word == "noon"
            || word == "midnight"
    };
    let Some(place) = words.iter().position(is_clock) else {
        return Ok(None);
    };
    let word = words.remove(place).replace('.', ":");
    let word = match word.as_str() {
        "midnight" | "24:00" => return Ok(Some(None)),
        "noon" => "12:00",
        other => other,
    };
    let formats = ["%I:%M%p", "%I%p", "%H:%M", "%H:%M:%S"];
    let time = formats
        .iter()
        .find_map(|format| civil::Time::strptime(format, word).ok());
    Ok(Some(Some(time.ok_or(SettingRefusal::UnreadableDeadline)?)))
}

/// Takes out the name of a weekday, or three letters or more of one.
fn take_weekday(words: &mut Vec<String>) -> Option<String> {
    let bare = |word: &str| word.trim_end_matches(['.', 's']).to_owned();
    let names_one = |word: &String| {
        let mut week = Date::default().series(1.day()).take(7);
        bare(word).len() >= 3 && week.any(|day| is_weekday(day, Some(&bare(word))))
    };
    let place = words.iter().position(names_one)?;
    Some(bare(&words.remove(place)))
}

fn is_weekday(day: Date, weekday: Option<&str>) -> bool {
    weekday.is_none_or(|name| {
        day.strftime("%A")
            .to_string()
            .to_lowercase()
            .starts_with(name)
    })
}

/// Every day that a date could mean. One with no year is the next to come.
fn days_meant(date: &str, today: Date) -> Vec<Date> {
    let spaced = date.replace(['/', '.', '-'], " ").replace("sept ", "sep ");
    let words: Vec<&str> = spaced.split_whitespace().map(without_ordinal).collect();
    let in_any_form =
        |text: &str| [parse(&NUMBERED_MONTHS, text), parse(&NAMED_MONTHS, text)].concat();
    let mut days = in_any_form(&words.join(" "));
    if words.len() == 2 {
        let in_year = |year: i16| in_any_form(&format!("{} {year}", words.join(" ")));
        days = [in_year(today.year()), in_year(today.year() + 1)].concat();
        days.retain(|day| (today..today.saturating_add(1.year())).contains(day));
    }
    days.sort();
    days.dedup();
    days
}

#[cfg(test)]
mod tests {
    use jiff::civil::{date, time};

    use super::*;

    /// As typed at noon on Wednesday 3 March 2027, in Chicago.
    fn read(typed: &str) -> Refused<Deadline> {
        let zone = TimeZone::get("America/Chicago").unwrap();
        read_deadline(
            typed,
            Time::local(date(2027, 3, 3).at(12, 0, 0, 0), &zone),
            &zone,
        )
    }

    #[test]
    fn a_deadline_is_read_however_it_is_written() {
        let late = Some(time(23, 59, 0, 0));
        for (typed, day, at) in [
            ("2027-03-10 23:59", date(2027, 3, 10), late),
            ("2027-03-10T23:59", date(2027, 3, 10), late),
            (
                "Wednesday, March 10th at 11.59 p.m.",
                date(2027, 3, 10),
                late,
            ),
            ("10 March", date(2027, 3, 10), None),
            ("midnight on the 10th of March", date(2027, 3, 10), None),
            ("Wed 11:59pm", date(2027, 3, 3), late),
            ("weds 9am", date(2027, 3, 10), Some(time(9, 0, 0, 0))),
            ("Tues", date(2027, 3, 9), None),
            ("tomorrow noon", date(2027, 3, 4), Some(time(12, 0, 0, 0))),
            ("8 PM", date(2027, 3, 3), Some(time(20, 0, 0, 0))),
            ("1 Feb", date(2028, 2, 1), None),
            ("3/24", date(2027, 3, 24), None),
            ("2/4/2027", date(2027, 4, 2), None),
        ] {
            assert_eq!(read(typed), Ok(Deadline { day, at }), "{typed}");
        }
    }

    #[test]
    fn what_could_be_two_days_or_none_is_refused() {
        assert_eq!(
            read("4/5/2027"),
            Err(Refusal::AmbiguousDate(date(2027, 4, 5), date(2027, 5, 4)))
        );
        for typed in [
            "",
            "soon",
            "30 February",
            "Friday 10 March",
            "10 March 25:00",
            "13pm",
        ] {
            assert_eq!(
                read(typed),
                Err(SettingRefusal::UnreadableDeadline.into()),
                "{typed}"
            );
        }
    }
}
