//! `/rules`: each mechanic as this chronicle plays it, and its action list.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{allies, influence};
use crate::intent::{Guide, Topic};
use crate::rules::facts::{Noun, Refusal, Refused};
use crate::rules::model::{City, Name, SphereId, System, fold, nearest};
use crate::rules::rulebook::{HouseRule, Rulebook};
use crate::rules::views::Public;
use crate::words::message::{Choice, MENU, Message, Tone};
use crate::words::text::and;

/// The other words that messages use, and the page that explains each.
const INDEX: [(Topic, &[&str]); 9] = [
    (Topic::Defend, &["Brace", "Guard", "Defense"]),
    (Topic::Trace, &["Leads", "Contacts"]),
    (Topic::Watch, &["Follow"]),
    (
        Topic::Investigation,
        &["Check Hold", "Check Type", "Read Block"],
    ),
    (Topic::Growth, &["Buy", "Grow", "Padding", "Seats"]),
    (Topic::Combine, &["Gifts", "Aid", "Assist"]),
    (Topic::Block, &["Boost"]),
    (Topic::Secrecy, &["Conceal", "Secret"]),
    (Topic::Rolls, &["Dice", "Odds"]),
];

/// A system's pages, which are the same under any rulebook.
fn topics(system: System) -> Vec<Topic> {
    let rulebook = Rulebook::default();
    Topic::iter()
        .filter(|topic| explain(*topic, system, &rulebook, &[]).is_some())
        .collect()
}

fn heading(system: System, topic: Topic) -> String {
    match (system, topic) {
        (System::Influence, Topic::Defend) => "Guard".into(),
        _ => topic.to_string(),
    }
}

/// Each word that finds a page.
pub fn index(system: System) -> Vec<(Name, Topic)> {
    let topics = topics(system);
    let mut index = Vec::new();
    for &topic in &topics {
        index.push((Name::new(&topic.to_string()), topic));
    }
    for (topic, words) in INDEX {
        if topics.contains(&topic) {
            index.extend(words.iter().map(|word| (Name::new(word), topic)));
        }
    }
    index
}

/// The page that a typed word finds, in the singular or the plural.
pub fn find_topic(system: System, typed: &str) -> Refused<Topic> {
    let index = index(system);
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
    let decides = match rule {
        HouseRule::Refresh => "When uses return",
        HouseRule::Humanity => "What Humanity caps (see Rolls)",
        HouseRule::AttackLimit => "Whose week an Attack uses up",
        HouseRule::DefenseWindow => "Hours to brace before an Attack is rolled",
        HouseRule::Blocks => "How several Blocks count",
        HouseRule::Close => "Who closes the month",
        HouseRule::AttackLosses => "Levels lost to several attackers",
    };
    format!("{decides}, `{rule}`: **{}**", rulebook.value(rule))
}

fn explain(topic: Topic, system: System, rulebook: &Rulebook, cities: &[&City]) -> Option<String> {
    if topic == Topic::HouseRules {
        let mut rules = HouseRule::of(system).map(|rule| house_rule(rule, rulebook));
        return Some(rules.join("\n"));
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

/// `None` if every level, from 1, seats any number.
pub(super) fn seats(table: &[Option<u32>]) -> Option<Seats> {
    let limited = (1..)
        .zip(table)
        .filter_map(|(level, seats)| Some((level, (*seats)?)));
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

/// The page on one topic or, with none given, the first.
pub fn rules(public: &Public, topic: Option<Topic>) -> Message {
    let system = public.system();
    let topics = topics(system);
    let topic = topic.unwrap_or(topics[0]);
    let cities = public.cities().collect_vec();
    let choices = topics
        .into_iter()
        .map(|other| Choice::new(heading(system, other), "", Guide::Rules(Some(other))));
    Message::new(
        Tone::Plain,
        format!("{system} rules: {}", heading(system, topic)),
    )
    .lines(explain(topic, system, public.rulebook(), &cities))
    .menu("Read about…", choices)
    .button(
        "Action list",
        Guide::List {
            sphere: None,
            page: 0,
        },
    )
}

/// One sphere's action list or, with none given, the spheres to choose from.
pub fn list(public: &Public, sphere: Option<SphereId>, page: usize) -> Refused<Message> {
    let spheres = public.spheres();
    let choices = spheres.iter().map(|choice| {
        let open = Guide::List {
            sphere: Some(choice.id),
            page: 0,
        };
        Choice::new(choice.name.as_str(), "", open)
    });
    let turn_to = |page| Guide::List { sphere, page };
    let Some(id) = sphere else {
        let word = public.system().sphere_word();
        return Ok(Message::new(Tone::Plain, "Action list")
            .line(format!("Choose a {word} to see what it can do."))
            .menu("Choose…", choices.skip(page * MENU))
            .turning(page, spheres.len().div_ceil(MENU), turn_to));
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
        let names = actions.iter().map(|action| action.name.to_string());
        message = message.section(&format!("Level {}", actions[0].level), names);
    }
    Ok(message
        .paged(page, turn_to)
        .menu("Choose another…", choices))
}
