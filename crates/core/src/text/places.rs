//! Well-known places and their time zones, with no network: the cities of the zone database, and the names in `places.txt`.

use std::{collections::HashMap, sync::LazyLock};

use jiff::tz::{self, Offset, TimeZone};

use crate::text::fold;

static BY_NAME: LazyLock<HashMap<String, String>> = LazyLock::new(|| {
    let city = |zone: String| {
        Some((
            zone.rsplit_once('/')
                .filter(|(area, _)| !["Etc", "US", "Canada", "Brazil", "Mexico"].contains(area))?
                .1
                .replace('_', " ")
                .to_lowercase(),
            zone,
        ))
    };
    let rows = include_str!("places.txt").lines().filter_map(|row| row.split_once(' '));
    let listed = rows.flat_map(|(zone, names)| names.split('|').map(move |name| (name.to_owned(), zone.to_owned())));
    tz::db().available().filter_map(|zone| city(zone.to_string())).chain(listed).collect()
});

/// Names of zones that in a sentence are seldom a place.
const ALSO_WORDS: [&str; 10] =
    ["christmas", "easter", "wake", "midway", "center", "north", "south", "west", "reunion", "la"];

pub fn is_known(name: &str) -> bool {
    let name = fold(name);
    BY_NAME.contains_key(name.trim_end_matches(['市', '省'])) && !ALSO_WORDS.contains(&name.as_str())
}

pub fn zone(place: &str) -> Option<TimeZone> {
    let folded = fold(place);
    let suffixes = ["zone", "time", "standard", "daylight", "时间", "时区", "标准", "市", "省"];
    let bare =
        suffixes.iter().fold(folded.trim_start_matches("the "), |name, suffix| name.trim_end_matches(suffix).trim());
    // In "Portland, Oregon" the region settles which town is meant.
    let named = bare.rsplit(',').find_map(|name| BY_NAME.get(name.trim()));
    TimeZone::get(named.map_or(place.trim(), String::as_str)).ok().or_else(|| offset(bare))
}

/// Such as "UTC+8" or "GMT-3:30".
fn offset(text: &str) -> Option<TimeZone> {
    let signed = text.strip_prefix("utc").or_else(|| text.strip_prefix("gmt"))?.replace(' ', "");
    let (hours, minutes) = signed.split_once(':').unwrap_or((&signed, "0"));
    let seconds = i32::from(hours.parse::<i8>().ok()?).abs() * 3600 + i32::from(minutes.parse::<u8>().ok()?) * 60;
    Offset::from_seconds(if signed.starts_with('-') { -seconds } else { seconds }).ok().map(TimeZone::fixed)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_listed_zone_exists() {
        assert!(BY_NAME.values().all(|zone| TimeZone::get(zone).is_ok()));
    }
}
