//! `/rules`: each mechanic as this chronicle plays it, and its action list.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{allies, influence};
use crate::intent::{Guide, Topic};
use crate::rules::facts::{Noun, Refusal, Refused};
use crate::rules::model::{City, Name, SphereId, System, fold, nearest};
use crate::rules::rulebook::{Book, HouseRule, NpcSeats, Rulebook};
use crate::rules::views::Public;
use crate::words::house;
use crate::words::message::{Choice, Message, Tone};
use crate::words::text::{and, escape, some_of};

/// The other words that a chronicle's messages use, and the page that explains each.
fn other_words(system: System, book: Book) -> &'static [(Topic, &'static [&'static str])] {
    match (system, book) {
        (System::Allies, _) => &[
            (Topic::Defend, &["Brace", "Defense"]),
            (Topic::Trace, &["Leads"]),
            (Topic::Watch, &["Follow"]),
            (
                Topic::Investigation,
                &["Check Hold", "Check Type", "Read Block"],
            ),
            (Topic::Growth, &["Buy", "Grow", "Padding", "Seats"]),
            (Topic::Combine, &["Gifts", "Assist"]),
            (Topic::Secrecy, &["Secret"]),
            (Topic::Rolls, &["Dice", "Odds"]),
        ],
        (System::Influence, Book::Walker) => &[
            (Topic::Defend, &["Guard", "Defense"]),
            (Topic::Trace, &["Contacts"]),
            (Topic::Growth, &["Buy", "Grow", "Seats"]),
            (Topic::Combine, &["Gifts", "Aid", "Assist"]),
            (Topic::Block, &["Boost"]),
            (Topic::Secrecy, &["Conceal", "Secret"]),
        ],
        (System::Influence, Book::DarkEpics) => &[
            (Topic::Secrecy, &["Stealth", "Conceal", "Secret"]),
            (Topic::Watch, &["Follow"]),
            (Topic::Trace, &["Contacts", "Share"]),
            (Topic::Defend, &["Defense"]),
            (Topic::Growth, &["Buy", "Grow", "Seats"]),
            (Topic::Combine, &["Gifts", "Aid", "Assist"]),
            (Topic::Block, &["Boost"]),
        ],
    }
}

/// A system's pages, which are the same under any rulebook.
fn topics(system: System) -> Vec<Topic> {
    let rulebook = Rulebook::default();
    Topic::iter()
        .filter(|topic| explain(*topic, system, &rulebook, &[]).is_some())
        .collect()
}

fn heading(system: System, book: Book, topic: Topic) -> String {
    match (system, topic) {
        (System::Influence, Topic::Defend) => book.guard_word(),
        (System::Influence, Topic::Watch) if book == Book::DarkEpics => "Watch and Follow".into(),
        _ => topic.to_string(),
    }
}

/// Each word that finds a page.
pub fn index(system: System, book: Book) -> Vec<(Name, Topic)> {
    let topics = topics(system);
    let mut index = Vec::new();
    for &topic in &topics {
        index.push((Name::new(&topic.to_string()), topic));
    }
    for &(topic, words) in other_words(system, book) {
        if topics.contains(&topic) {
            index.extend(words.iter().map(|word| (Name::new(word), topic)));
        }
    }
    index
}

/// The page that a typed word finds, in the singular or the plural.
pub fn find_topic(system: System, book: Book, typed: &str) -> Refused<Topic> {
    let index = index(system, book);
    let wanted = fold(typed);
    for (word, topic) in &index {
        if word.folded().trim_end_matches('s') == wanted.trim_end_matches('s') {
            return Ok(*topic);
        }
    }
    let words = index.iter().map(|(word, _)| word);
    Err(Refusal::unknown(Noun::Topic, typed, nearest(typed, words)))
}

fn house_rule(rule: HouseRule, rulebook: &Rulebook) -> String {
    let setting = rulebook.setting(rule);
    let line = format!("{}, `{rule}`: **{setting}**", house::meaning(rule));
    if rulebook.is_as_printed(rule) {
        return line;
    }
    format!(
        "{line} (the book has {})",
        rulebook.as_printed().setting(rule)
    )
}

/// Where this chronicle differs from the book, and then the rest.
fn house_rules(system: System, rulebook: &Rulebook) -> String {
    let (standard, own): (Vec<_>, Vec<_>) = HouseRule::of(system)
        .filter(|rule| !rulebook.does_without(*rule))
        .partition(|rule| rulebook.is_as_printed(*rule));
    let line = |rule| house_rule(rule, rulebook);
    Message::default()
        .lines(
            own.is_empty()
                .then_some("This chronicle plays by the book."),
        )
        .section(
            "Where this chronicle differs from the book",
            own.into_iter().map(line),
        )
        .section("As in the book", standard.into_iter().map(line))
        .body
}

/// For the first page: that this chronicle is not quite the book's, if it is not.
fn own_rules(system: System, rulebook: &Rulebook) -> Option<String> {
    let own = HouseRule::of(system).filter(|rule| !rulebook.is_as_printed(*rule));
    let own = own.map(|rule| format!("`{rule}`")).collect_vec();
    (!own.is_empty()).then(|| {
        format!(
            "This chronicle differs from the book in {}: see **House Rules**, below.",
            some_of(own, 5)
        )
    })
}

fn explain(topic: Topic, system: System, rulebook: &Rulebook, cities: &[&City]) -> Option<String> {
    if topic == Topic::HouseRules {
        return Some(house_rules(system, rulebook));
    }
    match system {
        System::Allies => allies::explain(topic, rulebook),
        System::Influence => influence::explain(topic, rulebook, cities),
    }
}

/// The levels that seat only so many.
pub(super) struct Seats {
    /// `Levels 8, 9 and 10 have room for only 3, 2 and 1`, for its system to finish.
    pub sentence: String,
    pub most: u32,
}

/// What the house rules add about seats: a top level, and NPCs who take none.
pub(super) fn seat_limits(table: &[Option<u32>], rulebook: &Rulebook) -> Option<String> {
    let mut sentences = Vec::new();
    if let Some(top) = table.iter().position(|seats| *seats == Some(0)) {
        sentences.push(format!("Nobody rises above level {top}."));
    }
    if rulebook.npc_seats == NpcSeats::Off {
        sentences.push("NPCs take no seats.".into());
    }
    (!sentences.is_empty()).then(|| sentences.join(" "))
}

/// `None` if every level, from 1, seats any number.
pub(super) fn seats(table: &[Option<u32>]) -> Option<Seats> {
    let limited = (1..)
        .zip(table)
        .filter_map(|(level, seats)| Some((level, (*seats)?)))
        .take_while(|(_, seats)| *seats > 0);
    let (levels, seats): (Vec<u32>, Vec<u32>) = limited.unzip();
    let most = *seats.iter().max()?;
    let subject = match levels[..] {
        [only] => format!("Level {only} has"),
        _ => format!("Levels {} have", and(levels)),
    };
    Some(Seats {
        sentence: format!("{subject} room for only {}", and(seats)),
        most,
    })
}

/// The page on one topic or, with none given, on how to play.
pub fn rules(public: &Public, topic: Option<Topic>) -> Message {
    let system = public.system();
    let (book, played) = (public.book(), public.rulebook().title(system));
    let topics = topics(system);
    let cities = public.cities().collect_vec();
    let choices = topics
        .into_iter()
        .filter(|other| *other != Topic::Cities || cities.len() > 1)
        .map(|other| Choice::new(heading(system, book, other), "", Guide::Rules(Some(other))));
    let page = match topic {
        Some(topic) => Message::new(
            Tone::Plain,
            format!("{played} rules: {}", heading(system, book, topic)),
        )
        .lines(explain(topic, system, public.rulebook(), &cities))
        .button("How to play", Guide::Rules(None)),
        None => super::primer::primer(public).paragraph(own_rules(system, public.rulebook())),
    };
    page.menu("Read about…", choices).button(
        "Action list",
        Guide::List {
            sphere: None,
            page: 0,
        },
    )
}

/// One sphere's action list or, with none given, the spheres to choose from.
pub fn list(public: &Public, sphere: Option<SphereId>, page: usize) -> Refused<Message> {
    let mut spheres = public.spheres();
    if let Ok(dossier) = public.dossier(None) {
        spheres.sort_by_cached_key(|sphere| !dossier.means(public.home(sphere.id)).holds);
    }
    let choices = spheres.iter().map(|choice| {
        let open = Guide::List {
            sphere: Some(choice.id),
            page: 0,
        };
        Choice::new(choice.name.as_str(), "", open)
    });
    let Some(id) = sphere else {
        let word = public.system().sphere_word();
        return Ok(Message::new(Tone::Plain, "Action list")
            .line(format!("Choose a {word} to see what it can do."))
            .menu("Choose…", choices));
    };
    let sphere = public.sphere(id)?;
    let mut message = Message::new(Tone::Plain, format!("Action list: {}", sphere.name))
        .line("An action's level is also its cost.");
    if !sphere.skills.is_empty() {
        let skills = sphere.skills.iter().join(" or ");
        message = message.line(format!("Attacked and defended with {skills}."));
    }
    for actions in public
        .list(id)
        .chunk_by(|one, other| one.level == other.level)
    {
        let names = actions.iter().map(|action| match &action.description {
            Some(description) => format!("{} · {}", action.name, escape(description)),
            None => action.name.to_string(),
        });
        message = message.section(&format!("Level {}", actions[0].level), names);
    }
    Ok(message
        .paged(page, |page| Guide::List {
            sphere: Some(id),
            page,
        })
        .menu("Choose another…", choices))
}
