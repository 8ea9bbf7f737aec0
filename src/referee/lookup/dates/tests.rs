use jiff::civil::date;

use super::*;

/// At noon on Wednesday 3 March 2027, in Chicago.
fn reader() -> Reader {
    let zone = TimeZone::get("America/Chicago").unwrap();
    Reader {
        now: Time::local(date(2027, 3, 3).at(12, 0, 0, 0), &zone),
        zone,
    }
}

fn deadlines(typed: &str) -> Refused<String> {
    let written = |deadline: &Deadline| match deadline.at {
        Some(at) => format!("{} {}", deadline.day, at.strftime("%H:%M")),
        None => deadline.day.to_string(),
    };
    Ok(reader().deadlines(typed)?.iter().map(written).join(" or "))
}

fn local(time: Refused<Time>) -> String {
    reader()
        .zone
        .to_datetime(time.unwrap().timestamp())
        .strftime("%F %H:%M")
        .to_string()
}

#[test]
fn a_deadline_is_read_however_it_is_written() {
    for (typed, meant) in [
        ("2027-03-10 23:59", "2027-03-10 23:59"),
        ("2027-03-10T23:59", "2027-03-10 23:59"),
        ("2027-03-10 10:00", "2027-03-10 10:00"),
        ("Wednesday, March 10th at 11.59 p.m.", "2027-03-10 23:59"),
        ("10 March", "2027-03-10"),
        ("midnight on the 10th of March", "2027-03-10"),
        ("12 noon 10 Mar 27", "2027-03-10 12:00"),
        ("Wed 11:59pm", "2027-03-03 23:59"),
        ("weds 9am", "2027-03-10 09:00"),
        ("Tues", "2027-03-09"),
        ("Friday the 12th", "2027-03-12"),
        ("next Wednesday 8pm", "2027-03-10 20:00"),
        ("next Monday", "2027-03-08"),
        ("tomorrow noon", "2027-03-04 12:00"),
        ("tomorrow morning at 9", "2027-03-04 09:00"),
        ("this evening 7:30", "2027-03-03 19:30"),
        ("8 PM", "2027-03-03 20:00"),
        ("today 8:00", "2027-03-03 20:00"),
        ("tonight", "2027-03-03"),
        ("tonight 11:30", "2027-03-03 23:30"),
        ("tonight at 9", "2027-03-03 21:00"),
        ("tonight 1am", "2027-03-04 01:00"),
        ("Friday night 12", "2027-03-05"),
        ("3/24", "2027-03-24"),
        ("15/3/27", "2027-03-15"),
        ("2/4/2027", "2027-04-02"),
        ("3 Sept", "2027-09-03"),
        ("the 15th", "2027-03-15"),
        ("the 2nd", "2027-04-02"),
        ("end of the month", "2027-03-31"),
        ("end of April 8pm", "2027-04-30 20:00"),
        ("in 2 weeks", "2027-03-17 12:00"),
        ("48h", "2027-03-05 12:00"),
        ("<t:1804737540:F>", "2027-03-10 21:59"),
        ("2027-03-10T23:59:00Z", "2027-03-10 17:59"),
        ("Friday 8pm EST", "2027-03-05 19:00"),
        ("Friday 8pm (Pacific Time)", "2027-03-05 22:00"),
        ("10 March 20:00 UTC+1", "2027-03-10 13:00"),
        ("Friday Central", "2027-03-05"),
        // A day that has just gone by is refused as past, and not taken for next year's.
        ("27 February 8pm", "2027-02-27 20:00"),
        ("1 Feb 2028", "2028-02-01"),
        ("second Saturday", "2027-03-13"),
        ("last Friday of March", "2027-03-26"),
        ("last Saturday of the month 8pm", "2027-03-27 20:00"),
        ("first Monday in April", "2027-04-05"),
        ("EOD Friday", "2027-03-05"),
        ("two weeks", "2027-03-17 12:00"),
    ] {
        assert_eq!(deadlines(typed).as_deref(), Ok(meant), "{typed}");
    }
}

#[test]
fn a_deadline_that_could_be_two_is_both() {
    for (typed, meant) in [
        ("4/5/2027", "2027-04-05 or 2027-05-04"),
        ("next Friday", "2027-03-05 or 2027-03-12"),
        ("Friday 11:59", "2027-03-05 11:59 or 2027-03-05 23:59"),
        ("Friday at 8", "2027-03-05 08:00 or 2027-03-05 20:00"),
        ("Friday 12am", "2027-03-05 00:00 or 2027-03-05"),
        (
            "Friday 20:00 IST",
            "2027-03-05 08:30 or 2027-03-05 12:00 or 2027-03-05 14:00",
        ),
    ] {
        assert_eq!(deadlines(typed).as_deref(), Ok(meant), "{typed}");
    }
}

#[test]
fn what_is_no_time_is_refused() {
    for typed in [
        "",
        "soon",
        "30 February",
        "10 March 25:00",
        "13pm",
        "April",
        "15",
        "Friday morning",
        "Friday 8pm XST",
        "the 32nd",
        "<t:999999999999999999>",
        "9999-12-31 25:00",
        "in 99999999 weeks",
        "1/2/3/4",
        "next",
        "this month",
    ] {
        assert_eq!(deadlines(typed), Err(Refusal::BadDate), "{typed}");
    }
    assert_eq!(
        deadlines("Friday 10 March"),
        Err(Refusal::WrongWeekday(date(2027, 3, 10)))
    );
}

#[test]
fn a_search_begins_at_the_latest_that_has_come() {
    for (typed, meant) in [
        ("2027-03-01", "2027-03-01 00:00"),
        ("2027/2/15", "2027-02-15 00:00"),
        ("15.2.2027", "2027-02-15 00:00"),
        ("February 15th, 2027", "2027-02-15 00:00"),
        ("Monday 1 March", "2027-03-01 00:00"),
        ("Monday", "2027-03-01 00:00"),
        ("last Wednesday", "2027-02-24 00:00"),
        ("March", "2027-03-01 00:00"),
        ("1 December", "2026-12-01 00:00"),
        ("1 April", "2026-04-01 00:00"),
        ("2027-03-01 06:00", "2027-03-01 06:00"),
        ("yesterday", "2027-03-02 00:00"),
        ("yesterday 9:00", "2027-03-02 09:00"),
        ("5d", "2027-02-26 12:00"),
        ("this month", "2027-03-01 00:00"),
        ("last month", "2027-02-01 00:00"),
        ("a week ago", "2027-02-24 12:00"),
        ("2 weeks ago", "2027-02-17 12:00"),
    ] {
        assert_eq!(local(reader().since(typed)), meant, "{typed}");
    }
    assert_eq!(
        reader().since("1/2/2027"),
        Err(Refusal::AmbiguousDate(date(2027, 1, 2), date(2027, 2, 1)))
    );
    assert_eq!(reader().since("the Ides"), Err(Refusal::BadDate));
}

#[test]
fn a_search_ends_after_it_begins() {
    for (since, until, meant) in [
        (None, "31 March", "2027-04-01 00:00"),
        (None, "1 December", "2026-12-02 00:00"),
        (None, "February", "2027-03-01 00:00"),
        (None, "2027-03-01 00:00", "2027-03-01 00:00"),
        (None, "2d", "2027-03-01 12:00"),
        (Some("1 April"), "30 April", "2026-05-01 00:00"),
        (Some("15 February"), "February", "2027-03-01 00:00"),
        (Some("Monday"), "Friday", "2027-03-06 00:00"),
    ] {
        let since = since.map(|since| reader().since(since).unwrap());
        assert_eq!(local(reader().until(until, since)), meant, "{until}");
    }
}
