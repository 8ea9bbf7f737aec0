//! Time zones as people say them: by name, by city, by abbreviation or by offset.

use jiff::tz::TimeZone;

use super::typed::unquoted;
use crate::roster::zones;
use crate::rules::facts::{Noun, Refusal, Refused, SettingRefusal};
use crate::rules::model::{Name, fold, nearest};

/// Zones, and what people call them. A name that is beside two zones is ambiguous. An abbreviation
/// means the place, summer time and all.
const EVERYDAY: &str = include_str!("../../../data/zones.csv");

/// Words that can be added to a zone's everyday name without changing it.
const FILLER: [&str; 8] = [
    "time", "timezone", "zone", "standard", "daylight", "summer", "savings", "the",
];

/// The offsets that are not whole hours, each with the place that keeps it.
const PART_HOURS: [(i32, &str); 11] = [
    (-570, "Pacific/Marquesas"),
    (-210, "America/St_Johns"),
    (210, "Asia/Tehran"),
    (270, "Asia/Kabul"),
    (330, "Asia/Kolkata"),
    (345, "Asia/Kathmandu"),
    (390, "Asia/Yangon"),
    (525, "Australia/Eucla"),
    (570, "Australia/Darwin"),
    (630, "Australia/Lord_Howe"),
    (765, "Pacific/Chatham"),
];

/// The IANA name of the zone that is meant. Where two could be, the refusal offers both.
pub fn zone(typed: &str) -> Refused<String> {
    let typed = unquoted(typed);
    match &zones_meant(typed)[..] {
        [only] => Ok(only.clone()),
        [] => Err(Refusal::unknown(Noun::Zone, typed, nearest_zone(typed))),
        several => Err(SettingRefusal::AmbiguousZone(several.to_vec()).into()),
    }
}

/// Every zone that the words could mean. The everyday meaning comes before the database's, in
/// which `GMT+2` is west of Greenwich and `EST` has no summer.
pub fn zones_meant(typed: &str) -> Vec<String> {
    let folded = fold(typed).replace('−', "-");
    if let Some(minutes) = offset(&folded) {
        return Vec::from_iter(zone_at(minutes));
    }
    let spaced = folded.replace(['_', ',', '(', ')'], " ").replace('.', "");
    let words: Vec<&str> = spaced
        .split_whitespace()
        .filter(|word| !FILLER.contains(word))
        .collect();
    let said = words.join(" ");
    let known = everyday().filter(|(name, _)| *name == said);
    let known: Vec<String> = known.map(|(_, zone)| zone.to_owned()).collect();
    if !known.is_empty() {
        return known;
    }
    match in_database(&folded.replace(' ', "_")) {
        Some(zone) => vec![zone],
        None => Vec::from_iter(of_city(&words.join("_"))),
    }
}

/// Each everyday name, with its zone.
fn everyday() -> impl Iterator<Item = (&'static str, &'static str)> {
    let rows = EVERYDAY.lines().filter_map(|row| row.split_once(','));
    rows.flat_map(|(zone, names)| names.split(',').map(move |name| (name, zone)))
}

fn in_database(name: &str) -> Option<String> {
    Some(TimeZone::get(name).ok()?.iana_name()?.to_owned())
}

/// The zone that is named after a city. A second one is an old spelling of the same place.
fn of_city(city: &str) -> Option<String> {
    let mut zones = zones().into_iter();
    zones
        .find(|zone| zone.folded().rsplit('/').next() == Some(city))
        .map(String::from)
}

fn nearest_zone(typed: &str) -> Option<Name> {
    let zones = zones();
    let wanted = fold(typed).replace(' ', "_");
    if wanted.contains('/') {
        return nearest(&wanted, &zones);
    }
    // A few letters are near to any few others, so abbreviations are never guessed at.
    let cities = zones
        .iter()
        .filter_map(|zone| Some(zone.as_str().rsplit_once('/')?.1));
    let names = cities
        .chain(everyday().map(|(name, _)| name))
        .filter(|name| name.len() > 4 && !name.starts_with("GMT"));
    let names: Vec<Name> = names.map(Name::new).collect();
    let near = nearest(&wanted, &names)?;
    zones_meant(near.as_str())
        .first()
        .map(|zone| Name::new(zone))
}

/// The minutes east of Greenwich in `GMT+2`, `UTC -5`, `+05:30` or `UTC+5.5`.
fn offset(folded: &str) -> Option<i32> {
    let packed = folded.replace([' ', '(', ')'], "");
    let signed = packed.trim_start_matches("gmt").trim_start_matches("utc");
    let (sign, amount) = match signed.split_at_checked(1)? {
        ("+", amount) => (1, amount),
        ("-", amount) => (-1, amount),
        _ => return None,
    };
    let (hours, minutes) = match amount.split_once([':', '.']) {
        Some((hours, "5")) => (hours, "30"),
        Some(parts) => parts,
        None if amount.len() > 2 => amount.split_at_checked(amount.len() - 2)?,
        None => (amount, "0"),
    };
    let minutes = minutes.parse::<u8>().ok().filter(|minutes| *minutes < 60)?;
    Some(sign * (i32::from(hours.parse::<u8>().ok()?) * 60 + i32::from(minutes)))
}

fn zone_at(minutes: i32) -> Option<String> {
    if minutes == 0 {
        return Some("UTC".into());
    }
    if minutes % 60 == 0 {
        // The database counts these westwards.
        return in_database(&format!("Etc/GMT{:+}", -minutes / 60));
    }
    let (_, zone) = PART_HOURS.iter().find(|(offset, _)| *offset == minutes)?;
    Some((*zone).into())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_zone_means_what_people_mean_by_it() {
        for (typed, meant) in [
            ("GMT+2", "Etc/GMT-2"),
            ("utc −5", "Etc/GMT+5"),
            ("UTC+05:30", "Asia/Kolkata"),
            ("+0100", "Etc/GMT-1"),
            ("GMT+0", "UTC"),
            ("Etc/GMT+2", "Etc/GMT+2"),
            ("EST", "America/New_York"),
            ("Eastern Standard Time", "America/New_York"),
            ("Pacific Time", "America/Los_Angeles"),
            ("Pacific Time (US & Canada)", "America/Los_Angeles"),
            ("BST", "Europe/London"),
            ("Milwaukee", "America/Chicago"),
            ("São Paulo", "America/Sao_Paulo"),
            ("buenos aires", "America/Argentina/Buenos_Aires"),
            ("america/new york", "America/New_York"),
            ("Berlin time", "Europe/Berlin"),
        ] {
            assert_eq!(zone(typed).as_deref(), Ok(meant), "{typed}");
        }
        for typed in ["", "UTC+15", "GMT+2:07", "+", "XST", "+é1"] {
            assert!(
                matches!(zone(typed), Err(Refusal::Unknown { .. })),
                "{typed}"
            );
        }
        assert_eq!(
            zones_meant("IST"),
            ["Europe/Dublin", "Asia/Jerusalem", "Asia/Kolkata"]
        );
    }

    #[test]
    fn every_everyday_name_finds_a_zone_that_exists() {
        for (name, zone) in everyday() {
            assert_eq!(in_database(zone).as_deref(), Some(zone));
            assert!(zones_meant(name).contains(&zone.to_owned()), "{name}");
        }
    }
}
