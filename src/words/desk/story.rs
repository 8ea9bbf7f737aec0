//! The storytellers' account of a ruling: the journal's text, the log's post, and a preview.

use itertools::Itertools;

use super::changes::Describer;
use super::{card, reckoning};
use crate::rules::breach::Breach;
use crate::rules::command::Command;
use crate::rules::desk::Task;
use crate::rules::desk::undo::Told;
use crate::rules::facts::{Audience, Delivery, Event, Finding, Kind, Notice, Outcome};
use crate::rules::ledger::Ruling;
use crate::rules::model::{
    CharacterId, Deed, Game, OrderState, Request, Roll, Row, Standing, System,
};
use crate::rules::rulebook::HouseRule;
use crate::words::message::{Message, Tone};
use crate::words::player::{allies, influence, lists};
use crate::words::text;
use crate::words::text::{and, count, month, quote, some_of};

const TOLD: &str = "Told: ";

pub fn roll(roll: &Roll) -> String {
    let dramatic = if roll.is_dramatic_failure() {
        ". **Dramatic failure!**"
    } else {
        ""
    };
    format!(
        "Pool {} = {}\n{}{dramatic}",
        roll.pool.dice(),
        allies::sum(&roll.pool),
        allies::faces(roll)
    )
}

pub fn breach(game: &Game, breach: &Breach) -> String {
    match breach {
        Breach::Overfilled {
            place,
            level,
            seats,
            holders,
        } => {
            let names = some_of(holders.iter().map(|it| game.name(*it)), 12);
            format!(
                "{} {level} is overfilled: it has {} and is held by {names}.",
                game.place_name(*place),
                count(*seats, "seat")
            )
        }
        Breach::OverCap {
            character,
            total,
            cap,
        } if game.system() == System::Allies => {
            format!(
                "{} holds {total} Standard dots, over their limit of {cap} (Resolve × 5).",
                game.name(*character)
            )
        }
        Breach::OverCap {
            character,
            total,
            cap,
        } => {
            format!(
                "{} holds {total} levels, over their Trait total of {cap}.",
                game.name(*character)
            )
        }
        Breach::Overspent { character, place } => {
            let (name, place) = (game.name(*character), game.place_name(*place));
            let then = if game.system() == System::Influence {
                " What does not fit is void at the close."
            } else {
                ""
            };
            format!("{name} has now spent more in {place} than their level allows.{then}")
        }
        Breach::OverGrown {
            character,
            place,
            banked,
            most,
        } => {
            format!(
                "{} has {banked} Growth in {}, over the limit of {most}.",
                game.name(*character),
                game.place_name(*place)
            )
        }
    }
}

/// The requests that a ruling put in the queue.
pub fn new_requests(ruling: &Ruling) -> impl Iterator<Item = &Request> {
    ruling
        .changes
        .iter()
        .filter_map(|change| match (&change.before, &change.after) {
            (None, Some(Row::Request(request)))
                if request.is_queued() && ruling.kind != Kind::Redo =>
            {
                Some(request)
            }
            _ => None,
        })
}

/// Its title and body are what the journal keeps.
pub fn story(before: &Game, ruling: &Ruling, command: Option<&Command>) -> Message {
    let describer = Describer::new(before, &ruling.game, &ruling.changes, ruling.at);
    let game = describer.game();
    let spoken_for = ruling.events.iter().any(|it| {
        matches!(
            it,
            Event::Acted { .. } | Event::Clashed { .. } | Event::Closed(_)
        )
    });
    let mut story = Message::default();
    if let Some(request) = new_requests(ruling)
        .next()
        .filter(|_| ruling.kind == Kind::Request)
    {
        story = card::describe(game, request);
    } else if ruling.kind == Kind::Erasure {
        let left = ruling
            .characters
            .iter()
            .map(|it| format!("{} is now unclaimed.", game.name(*it)));
        story = Message::new(Tone::Plain, "A player has erased themselves").lines(left);
    } else if !spoken_for {
        let lines = describer.lines(&ruling.changes);
        let first = lines
            .first()
            .and_then(|line| line.lines().next())
            .unwrap_or("nothing changed");
        let title = match command {
            Some(Command::Desk {
                task: Task::Skip, ..
            }) if game.system() == System::Influence => {
                format!("Skipped: the close of {}", month(before.period().month))
            }
            _ => title(game, ruling, command, first),
        };
        // What the title says in full is not said twice. An undo's title is replaced, so its lines all stay.
        let is_news =
            |line: &&str| !title.ends_with(line) || matches!(ruling.kind, Kind::Undo | Kind::Redo);
        story = Message::new(Tone::Plain, &title)
            .lines(lines.iter().flat_map(|it| it.lines()).filter(is_news));
        story = story.line(if lines.is_empty() {
            "Everything was already so."
        } else {
            ""
        });
    }
    story = ruling
        .events
        .iter()
        .fold(story, |story, each| event(story, game, each));
    // Every character gets a report, but only a player reads one.
    let unread = |to| {
        ruling.kind == Kind::Close
            && matches!(to, Audience::Character(it) if game.character(it).player.is_none())
    };
    let told = ruling
        .dispatches
        .iter()
        .filter(|dispatch| dispatch.delivery == Delivery::Mail && !unread(dispatch.to))
        .map(|dispatch| match dispatch.to {
            Audience::Character(character) => {
                format!("{}{}", game.name(character), seen(&dispatch.notice))
            }
            Audience::Person(person) => text::person(person),
        });
    let told = some_of(told.unique(), 15);
    let narrated = ruling.kind == Kind::Decision;
    story
        .when(!told.is_empty(), |it| it.line(format!("{TOLD}{told}")))
        .lines(ruling.reason.iter().map(|why| {
            format!(
                "{}\n{}",
                if narrated {
                    "In these words:"
                } else {
                    "Reason:"
                },
                quote(why)
            )
        }))
}

/// How much a report gave away.
fn seen(notice: &Notice) -> &'static str {
    match notice {
        Notice::Lead { clue, .. } if clue.details.is_some() || clue.target.is_some() => {
            " (everything)"
        }
        Notice::Lead { clue, .. } if clue.actor.is_some() => " (who it was)",
        Notice::Lead { .. } => " (not who it was)",
        _ => "",
    }
}

fn verb(task: &Task) -> Option<&'static str> {
    Some(match task {
        Task::Add { .. } => "Added",
        Task::Assign { .. } => "Assigned",
        Task::Stand {
            standing: Standing::Retired,
            ..
        } => "Retired",
        Task::Place(_) => "Placed",
        Task::End { .. } => "Ended",
        Task::Lift { .. } => "Lifted",
        Task::Extend { .. } => "Extended",
        Task::Skip => "Skipped",
        Task::Result { .. } => "Result changed",
        Task::Lead { .. } | Task::Aid { .. } | Task::Contact { .. } | Task::Modifier { .. } => {
            "Granted"
        }
        _ => return None,
    })
}

fn title(game: &Game, ruling: &Ruling, command: Option<&Command>, first_line: &str) -> String {
    let counted = |is: fn(&Row) -> bool| {
        ruling
            .changes
            .iter()
            .filter(|change| is(change.row()))
            .count()
    };
    let decided = ruling
        .changes
        .iter()
        .find_map(|change| match &change.after {
            Some(Row::Request(request)) => Some((request, request.verdict?)),
            _ => None,
        });
    match (ruling.kind, decided) {
        (Kind::Import, _) => match counted(|row| matches!(row, Row::ListAction(_))) {
            0 => format!("Import: {}", count(ruling.characters.len(), "character")),
            actions => format!("Import: {} to the action list", count(actions, "change")),
        },
        (Kind::Decision, _) if counted(|row| matches!(row, Row::Character(_))) > 1 => {
            format!("Approved: {}", count(ruling.characters.len(), "claim"))
        }
        (Kind::Decision, Some((request, verdict))) => {
            format!(
                "{}: {}",
                crate::words::refusal::verdict_word(verdict),
                card::headline(game, request)
            )
        }

        (Kind::Refresh, _) => "Refresh: spent uses return".into(),
        (Kind::Reminder, _) => format!("Reminder: {} locks soon", month(game.period().month)),
        (kind, _) if kind.is_move() || kind == Kind::Order => first_line.into(),
        // A title cannot show a timestamp.
        (kind, _) => {
            let gist = [
                ", until <t:",
                ", ended <t:",
                " runs until <t:",
                " takes orders until <t:",
            ]
            .iter()
            .find_map(|tail| first_line.split_once(tail));
            let verb = if let Some(Command::Desk { task, .. }) = command {
                verb(task)
            } else {
                None
            };
            format!(
                "{}: {}",
                verb.map_or(kind.to_string(), String::from),
                gist.map_or(first_line, |(gist, _)| gist)
            )
        }
    }
}

fn deed_title(game: &Game, deed: &Deed) -> Message {
    let (tone, word) = deed
        .outcome
        .map_or((Tone::Plain, "Declared"), allies::outcome);
    let aimed = game
        .aim_name(deed.act, deed.aim)
        .map_or_else(String::new, |aim| format!(" ({aim})"));
    Message::new(
        tone,
        format!(
            "{word}: {} · {} · {}{aimed}",
            game.name(deed.actor),
            game.sphere_name(deed.sphere),
            game.act_name(deed.act)
        ),
    )
}

fn event(story: Message, game: &Game, event: &Event) -> Message {
    match event {
        Event::Acted { deed, draws, blocks, block, roll: rolled, finding } => {
            let from = draws.iter().map(|draw| match &draw.gift {
                Some(gift) => format!("{} given by {}", draw.uses, game.name(gift.donor)),
                None => format!("{} {}", draw.uses, draw.source),
            });
            let spent = count(draws.iter().map(|draw| draw.uses).sum::<u32>(), "use");
            let met = blocks.iter().map(|it| format!("{} (entry {})", game.name(it.owner), it.deed.0));
            let sphere = game.sphere_name(deed.sphere);
            let learned = match finding {
                Finding::Nothing | Finding::Queued | Finding::Lead(_) => String::new(),
                Finding::Declared { due } => format!("The defense window ends {}", text::relative(*due)),
                _ => format!(
                    "They read: {}",
                    allies::finding(finding, &sphere, game.aim_name(deed.act, deed.aim).as_ref())
                ),
            };
            let unmasked_nobody =
                deed.act.kind() == Kind::Trace && deed.outcome == Some(Outcome::Success) && learned.is_empty();
            deed_title(game, deed)
                .line(quote(&deed.details))
                .line(format!(
                    "{spent} ({}) at level {}{}",
                    from.format(", "),
                    deed.acting_level,
                    if deed.secret { ", **secretly**" } else { "" }
                ))
                .line(if deed.act.is_rolled() { "Takes an hour of downtime" } else { "" })
                .when(*block > 0, |it| it.line(format!("Met a Block of {block}, by {}", some_of(met, 8))))
                .lines(rolled.iter().map(roll))
                .line(learned)
                .line(if unmasked_nobody { "What they traced was secret, so they read this as a failure." } else { "" })
        }
        Event::Clashed { deed, attack, defense, void, won } => {
            let result = match (attack, defense) {
                _ if *won => "The target loses a dot, and any Growth.",
                _ if *void => "Void: someone else's Attack counted this week.",
                (Some(_), None) => "The target held nothing to attack.",
                _ => "The target holds.",
            };
            Message { body: story.body, ..deed_title(game, deed) }
                .lines(attack.iter().map(|it| format!("Attack: {}", roll(it))))
                .lines(defense.iter().map(|it| format!("Defense: {}", roll(it))))
                .line(if attack.is_none() { "Decided by a storyteller, without dice." } else { "" })
                .line(format!("{result} Declared in entry {}.", deed.entry.0))
        }
        Event::Closed(closed) => reckoning::reckoning(game, closed),
        Event::ResolvedEarly { order, block } => {
            let title = format!(
                "{}, resolved early: {} · {}",
                if order.state == OrderState::Blocked { "Blocked" } else { "Success" },
                game.name(order.character),
                influence::order(&game.order_view(order))
            );
            Message { title, ..story }
                .line(format!("The highest Block filed so far is {block}. Watches will report it at the close."))
        }
        Event::Locked => Message::new(Tone::Alert, format!("{} is locked", month(game.period().month))).line(
            "No more orders can be filed. Preview and close it with `/st close`, or reopen it with `/st extend`.",
        ),
        Event::Breach(broken) => story.line(format!("⚠️ {}", breach(game, broken))),
        Event::Undid { entry, title, told } => {
            let lines = |seen| told_lines(game, told.iter().filter(|it| it.seen == seen));
            Message::new(Tone::Plain, format!("Undo of entry {}: {title}", entry.0))
                .section("Already told", lines(true))
                .section("Not yet read, and withdrawn", lines(false))
                .section("What goes back", [story.body])
        }
    }
}

fn told_lines<'a>(game: &Game, told: impl Iterator<Item = &'a Told>) -> Vec<String> {
    let named =
        told.filter_map(|it| Some((&it.title, game.characters.get(&it.character)?.name.clone())));
    let by_title = named.into_group_map().into_iter().sorted();
    by_title
        .map(|(title, names)| format!("{}: {title}", some_of(names, 15)))
        .collect()
}

/// The sheets and house rules that a ruling was made under.
pub fn backdrop(before: &Game, ruling: &Ruling) -> String {
    if !before.is_set_up() {
        return String::new();
    }
    let rolled = ruling.events.iter().flat_map(|event| match event {
        Event::Acted { deed, .. } => vec![deed.actor],
        Event::Clashed { deed, .. } => [deed.actor].into_iter().chain(deed.target()).collect(),
        _ => Vec::new(),
    });
    let only: Option<&CharacterId> = ruling.characters.iter().exactly_one().ok();
    let characters = rolled
        .chain(only.copied())
        .unique()
        .filter(|it| before.characters.get(it).is_some());
    let sheets = characters.map(|it| {
        format!(
            "{}: {}",
            before.name(it),
            lists::values(before, &before.sheet(it)).join(", ")
        )
    });
    let rules = HouseRule::of(before.system())
        .map(|rule| format!("`{rule}` {}", before.house_rules().value(rule)));
    sheets
        .chain([format!("House rules: {}", and(rules))])
        .join("\n")
}

/// What follows a set-up, until play has begun.
pub fn next_steps(message: Message, game: &Game) -> Message {
    if game.characters.count() > 0 {
        return message;
    }
    let commands = if game.system() == System::Allies {
        "`/allies`"
    } else {
        "`/influence`"
    };
    message.section(
        "Next",
        [
            "1. Bring in your characters: `/chronicle import` a spreadsheet (`/chronicle export` gives a template), \
             or `/st add` them one by one."
                .into(),
            format!(
                "2. Have players `/character claim` theirs, and approve them in `/st queue`. They then play from \
                 `/me` or {commands}."
            ),
            "3. Run `/chronicle check`, and look over the house rules and the starter action list in `/rules`.".into(),
        ],
    )
}

/// A story of what has not happened yet.
pub fn preview(story: Message) -> Message {
    let body = story.body.lines().map(|it| {
        it.strip_prefix(TOLD)
            .map_or(it.into(), |who| format!("To be told: {who}"))
    });
    Message {
        tone: Tone::Alert,
        title: format!("Preview: {}", story.title),
        body: body.format("\n").to_string(),
        ..story
    }
    .footer("Nothing has been changed or sent yet.")
}
