//! `/rules`: each mechanic as this chronicle plays it, and its action list.

use itertools::Itertools;
use strum::{Display, EnumIter, IntoEnumIterator};

use crate::intent::Guide;
use crate::rules::facts::{Noun, Refusal, Refused};
use crate::rules::model::{Game, Name, System, fold, nearest};
use crate::rules::rulebook::{
    AttackLimit, AttackLosses, Blocks, Close, HouseRule, Humanity, Refresh,
};
use crate::words::message::{Choice, MENU, Message, Tone};
use crate::words::text::count;

#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq)]
#[strum(serialize_all = "title_case")]
pub enum Topic {
    Uses,
    Orders,
    Rolls,
    Secrecy,
    Block,
    Watch,
    Trace,
    Investigation,
    Attack,
    Defend,
    Growth,
    Combine,
    Cities,
    HouseRules,
}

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

fn topics(game: &Game) -> impl Iterator<Item = Topic> {
    Topic::iter().filter(|topic| explain(game, *topic).is_some())
}

fn heading(game: &Game, topic: Topic) -> String {
    if (topic, game.system()) == (Topic::Defend, System::Influence) {
        "Guard".into()
    } else {
        topic.to_string()
    }
}

/// Each word that finds a page.
pub fn index(game: &Game) -> Vec<(Name, Topic)> {
    let others = INDEX
        .iter()
        .filter(|(topic, _)| explain(game, *topic).is_some());
    let others =
        others.flat_map(|(topic, words)| words.iter().map(|word| (Name::new(word), *topic)));
    topics(game)
        .map(|topic| (Name::new(&topic.to_string()), topic))
        .chain(others)
        .collect()
}

pub fn find_topic(game: &Game, typed: &str) -> Refused<Topic> {
    let (index, wanted) = (index(game), fold(typed));
    let found = index
        .iter()
        .find(|(word, _)| word.folded().trim_end_matches('s') == wanted.trim_end_matches('s'));
    found.map(|(_, topic)| *topic).ok_or_else(|| {
        Refusal::unknown(
            Noun::Topic,
            typed,
            nearest(typed, index.iter().map(|it| &it.0)),
        )
    })
}

fn house_rule(game: &Game, rule: HouseRule) -> String {
    let decides = match rule {
        HouseRule::Refresh => "When uses return",
        HouseRule::Humanity => "What Humanity caps (see Rolls)",
        HouseRule::AttackLimit => "Whose week an Attack uses up",
        HouseRule::DefenseWindow => "Hours to brace before an Attack is rolled",
        HouseRule::Blocks => "How several Blocks count",
        HouseRule::Close => "Who closes the month",
        HouseRule::AttackLosses => "Levels lost to several attackers",
    };
    format!(
        "{decides}, `{rule}`: **{}**",
        game.house_rules().value(rule)
    )
}

fn explain(game: &Game, topic: Topic) -> Option<String> {
    match (topic, game.system()) {
        (Topic::HouseRules, system) => Some(
            HouseRule::of(system)
                .map(|rule| house_rule(game, rule))
                .join("\n"),
        ),
        (_, System::Allies) => allies(game, topic),
        (_, System::Influence) => influence(game, topic),
    }
}

fn allies(game: &Game, topic: Topic) -> Option<String> {
    let house = game.house_rules();
    Some(match topic {
        Topic::Uses => format!(
            "Allies come in Types, such as Media. Your **Standard** dots are the ones bought with experience; \
             Ascendant, Domain and Retainer are other sources of the same help.\n\
             Each dot of Standard or Ascendant Allies gives 2 uses in its Type; each dot of Domain or Retainer gives \
             1.\n\
             An action costs its level in uses, win or lose. One source pays, and its dots are your level for that \
             action.\n\
             Spent uses return {}. Nothing carries over.",
            match house.refresh {
                Refresh::Monthly => "on the 1st of each month",
                Refresh::Weekly => "each Monday",
                Refresh::Fortnightly => "every other Monday",
                Refresh::Manual => "when a storyteller says so",
            }
        ),
        Topic::Rolls => format!(
            "You roll Manipulation + Persuasion + your level + Status, and a die more for each extra use. {}\n\
             An action above your level costs you its whole level in dice, and having no Persuasion costs 1.\n\
             Each 8, 9 or 10 is a success, and a 10 rolls again. Five successes are exceptional. With no dice left \
             you roll one, and need a 10.\n\
             You see your dice unless they could give away someone's secret. `/odds` gives your chances.",
            match house.humanity {
                Humanity::Cap => "Humanity caps the sum, but not the dice from extra uses.",
                Humanity::Strict => "Humanity caps the sum, extra uses included.",
                Humanity::Off => "Humanity plays no part here.",
            }
        ),
        Topic::Secrecy => "Nobody hears of your actions unless they Watch, Follow or Trace them.\n\
                           Acting **secretly** costs 2 dice. An ordinary Watch then sees the action but not you, and \
                           only an exceptional Trace finds you. A Follow still sees it.\n\
                           Only rolls paid from Standard Allies alone can be secret."
            .into(),
        Topic::Block => format!(
            "A Block stands on one action for two weeks, and binds everyone, you included. You need that action's \
             level. Its strength is the uses that you put in; {}.\n\
             Uses pay off a Block first, then the action. If they cannot pay both, they are all lost and you get a \
             lead. If they can, you never learn that it was there.\n\
             Attack, Block, Combine and Defend cannot be Blocked. Read Block measures one.",
            if house.blocks == Blocks::Sum { "several Blocks add up" } else { "only the highest Block counts" }
        ),
        Topic::Watch => "A **Watch** tells you, for a week, who tries one action. It costs 1 use, and a die for each \
                         level of that action.\n\
                         A **Follow** tells you, for a week, each action that one character takes in a Type.\n\
                         An exceptional success adds targets and details, and a Watch then sees through secrecy. \
                         Each report gives you a lead."
            .into(),
        Topic::Trace => "A **lead** is something that you know happened: a report, a Block that you hit, an Attack \
                         on you. Leads never expire.\n\
                         A **Trace** costs 1 use and names who was responsible. It loses a die for each use behind \
                         the action, and needs an exceptional success if that was secret. It undoes nothing."
            .into(),
        Topic::Investigation => "**Check Hold** (1 use) compares someone's Standard dots with your level; \
                                 exceptionally, it gives the number.\n\
                                 **Check Type** (2 uses, and a die for each level checked) counts who holds one \
                                 level; exceptionally, it names them.\n\
                                 **Read Block** (1 use) gives the strength of the Block on an action."
            .into(),
        Topic::Attack => format!(
            "An Attack costs 1 use. Both sides roll Manipulation or Presence + the Type's Skill + Status, {}. More \
             successes win, and a tie goes to the defender.\n\
             A defender who loses drops a Standard dot and their Growth; at 0 they cannot buy back in for two weeks.\n\
             {}",
            if house.defense_window == 0 {
                "at once".into()
            } else {
                format!("after {}, so that the target can brace", count(house.defense_window, "hour"))
            },
            if house.attack_limit == AttackLimit::PerAttacker {
                "You can attack one character's one Type once a week."
            } else {
                "Only one Attack a week counts against one character's one Type. A later one, by anyone, is paid for \
                 and fails."
            }
        ),
        Topic::Defend => "Your Defense is rolled for free.\n\
                          **Defend** gives 2 dice a use for thirty days, against Attacks declared after it. With one \
                          in place, an exceptional Defense names the attacker.\n\
                          **Brace** gives 1 die a use, is spent only when you are attacked, and can be set after the \
                          warning."
            .into(),
        Topic::Growth => "To buy a Standard dot, first **Grow** as many uses as the new level, then ask to **Buy** \
                          it. The first dot needs no Growth. You can buy one dot in a Type each period, and hold \
                          Resolve × 5 in all.\n\
                          Levels 2, 3, 4 and 5 have room for only 4, 3, 2 and 1 characters.\n\
                          Growth can be Blocked; `padding` pays your way past."
            .into(),
        Topic::Combine => "`source:combine` pays from all your sources and gifts together. It cannot be secret.\n\
                           `/allies combine` gives uses to another character, for one named action, until the period \
                           ends. A gift brings no level, and a Trace names the donors too."
            .into(),
        _ => return None,
    })
}

fn influence(game: &Game, topic: Topic) -> Option<String> {
    let house = game.house_rules();
    Some(match topic {
        Topic::Orders => format!(
            "Each Influence has twice its level in actions a month, and what is not spent is lost. No order takes \
             more than 30.\n\
             An endeavor costs its level, and needs that level. There are no dice.\n\
             Orders are sealed, and can be withdrawn until the month ends. They resolve together {}, and you get a \
             report.",
            if house.close == Close::Automatic { "at that moment" } else { "when a storyteller closes it" }
        ),
        Topic::Secrecy => "Nobody learns your name without a Trace.\n\
                           **Conceal** on an endeavor hides it from any Watch of that size or less.\n\
                           A standing **Conceal** order stops any Trace of that size or less on that Influence, that \
                           month."
            .into(),
        Topic::Block => "A Block stops one endeavor in one city for the month, for everyone, you included. You need \
                         that endeavor's level.\n\
                         An attempt gets through if its **Boost** is at least the highest Block. If not, its actions \
                         are lost, and each side gets a contact with the other."
            .into(),
        Topic::Watch => "A Watch notices each attempt at one endeavor in one city whose Conceal is less than the \
                         Watch. You need that endeavor's level.\n\
                         You learn how many and on which days, never who, and get a contact from each."
            .into(),
        Topic::Trace => "A **contact** is someone else's Influence that yours has brushed against. It has no name, \
                         and never expires.\n\
                         A **Trace** that exceeds their standing Conceal names them. From the next month you can \
                         Attack."
            .into(),
        Topic::Attack => format!(
            "You can Attack a contact that you have Traced, or that Attacked you. It takes at least 4 actions, and \
             succeeds if it exceeds their level plus their highest Guard.\n\
             {} They get a contact that they can Attack back.",
            if house.attack_losses == AttackLosses::Each {
                "They lose a level to each attacker who succeeds."
            } else {
                "They lose one level, however many succeed."
            }
        ),
        Topic::Defend => "A **Guard** adds to what an Attack must exceed, for one character's Influence, all month. \
                          It can be yours or a friend's. Only the highest counts."
            .into(),
        Topic::Growth => "**Grow** banks actions from month to month. The next level costs your level squared, and \
                          at least 6. You rise one level a month at most.\n\
                          Your levels cannot total more than your Traits. Levels 8, 9 and 10 have room for only 3, 2 \
                          and 1 in a city.\n\
                          Up to level 5 you can also **Buy** with experience."
            .into(),
        Topic::Combine => "**Combine** gives actions to another character, two for one, as **aid** for this month. \
                           It cannot be taken back.\n\
                           Aid pays for orders through their `aid` option, counts double towards the limit of 30, \
                           and never adds level.\n\
                           **Assist** does the same between your own categories, if a storyteller agrees."
            .into(),
        Topic::Cities => format!(
            "Influence in each city is separate. An order can take effect elsewhere with `in`: at twice the price \
             and a strength of 10 at most, or on another continent at four times and 5 at most.\n\
             Cities: {}.",
            game.cities.all().map(|city| format!("{} ({})", city.name, city.continent)).join(", ")
        ),
        _ => return None,
    })
}

pub fn rules(game: &Game, topic: Option<Topic>) -> Message {
    let first = topics(game).next().unwrap_or(Topic::HouseRules);
    let topic = topic.unwrap_or(first);
    Message::new(
        Tone::Plain,
        format!("{} rules: {}", game.system(), heading(game, topic)),
    )
    .lines(explain(game, topic))
    .menu(
        "Read about…",
        topics(game).map(|topic| {
            Choice::new(
                heading(game, topic),
                "",
                Guide::Rules(Some(topic.to_string())),
            )
        }),
    )
    .button(
        "Action list",
        Guide::List {
            sphere: None,
            page: 0,
        },
    )
}

pub fn list(game: &Game, sphere: Option<&str>, page: usize) -> Refused<Message> {
    let spheres = game.spheres_in_play();
    let choices = spheres.iter().map(|it| {
        Choice::new(
            it.name.as_str(),
            "",
            Guide::List {
                sphere: Some(it.name.clone().into()),
                page: 0,
            },
        )
    });
    let turn = |page| Guide::List {
        sphere: sphere.map(String::from),
        page,
    };
    let Some(typed) = sphere else {
        let prompt = format!(
            "Choose a {} to see what it can do.",
            game.system().sphere_word()
        );
        let message = Message::new(Tone::Plain, "Action list")
            .line(prompt)
            .menu("Choose…", choices.skip(page * MENU));
        return Ok(message.turning(page, spheres.len().div_ceil(MENU), turn));
    };
    let sphere = game.sphere(game.find_sphere(typed)?);
    let levels = game
        .list(sphere.id)
        .into_iter()
        .chunk_by(|action| action.level);
    let skills = (!sphere.skills.is_empty()).then(|| {
        format!(
            "Attacked and defended with {}.",
            sphere.skills.iter().join(" or ")
        )
    });
    let message = Message::new(Tone::Plain, format!("Action list: {}", sphere.name))
        .line("An action's level is also its cost.")
        .lines(skills);
    let message = levels.into_iter().fold(message, |it, (level, actions)| {
        it.section(
            &format!("Level {level}"),
            actions.map(|it| it.name.to_string()),
        )
    });
    Ok(message.paged(page, turn).menu("Choose another…", choices))
}
