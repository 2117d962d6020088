//! Made-up details of the kind that people spell to each other.

use fastrand::Rng;

use super::vocabulary;
use crate::alphabet::Table;

/// The languages that put the family's name first.
const SURNAME_FIRST: [&str; 2] = ["ja", "ko"];
const STREETS: [&str; 16] = [
    "Ash", "Birch", "Cedar", "Church", "Elm", "Grove", "High", "Hill", "Lake", "Main", "Maple", "Mill", "Oak", "Park",
    "Pine", "River",
];
const WAYS: [&str; 6] = ["St", "Ave", "Rd", "Lane", "Way", "Blvd"];
/// These are set aside for examples, so no address is anyone's.
const DOMAINS: [&str; 3] = ["example.com", "example.org", "example.net"];
const WEB_PAGES: [&str; 8] = ["news", "shop", "help", "jobs", "maps", "sign-up", "about-us", "log-in"];

fn one_of<'a>(all: &[&'a str], random: &mut Rng) -> &'a str {
    all[random.usize(..all.len())]
}

fn names(table: &Table, random: &mut Rng) -> [&'static str; 2] {
    [vocabulary::first_names(table), vocabulary::surnames(table)].map(|names| one_of(&names, random))
}

pub fn full_name(table: &Table, random: &mut Rng) -> String {
    let mut names = names(table, random);
    SURNAME_FIRST.contains(&table.teaching.language.as_str()).then(|| names.reverse());
    names.join(" ")
}

/// The hand pauses between its groups.
pub fn phone_number(random: &mut Rng) -> String {
    format!("{}-{}-{:04}", random.u32(201..990), random.u32(201..990), random.u32(..10_000))
}

pub fn address(random: &mut Rng) -> String {
    let digits = random.u32(2..=4);
    format!("{} {} {}", random.u32(1..10_u32.pow(digits)), one_of(&STREETS, random), one_of(&WAYS, random))
}

/// One in five is a web page's.
pub fn email_address(table: &Table, random: &mut Rng) -> String {
    let ([first, last], domain) = (names(table, random).map(str::to_lowercase), one_of(&DOMAINS, random));
    match random.u32(..5) {
        0 => format!("{domain}/{}", one_of(&WEB_PAGES, random)),
        1 => format!("{first}.{last}@{domain}"),
        2 => format!("{first}-{}@{domain}", last.chars().take(1).collect::<String>()),
        3 => format!("{first}{}@{domain}", random.u32(10..100)),
        _ => format!("{last}@{domain}"),
    }
}
