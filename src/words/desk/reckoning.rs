//! A month's close for the storytellers: exceptions first, then the whole reasoning.

use itertools::Itertools;

use super::amendment::request_line;
use super::breach::{breach, warning};
use super::card::witnesses;
use crate::intent::Desk;
use crate::rules::facts::{Account, Flaw, Judged, Judgement, Reckoning, Unfinished};
use crate::rules::model::{Contact, EntryId, Fate, Glimpse, Movement, Names, PeriodName, SphereId};
use crate::rules::rulebook::Book;
use crate::words::message::{Choice, Message, Tone};
use crate::words::player::influence;
use crate::words::terms;
use crate::words::text::{and, count, month, some_of};

/// Adds a close to its story. `opens` is the month that follows.
pub fn add(
    mut post: Message,
    closed: &Reckoning,
    opens: PeriodName,
    account: &Account,
    names: Names,
) -> Message {
    let moved: Vec<_> = closed
        .movements
        .iter()
        .filter(|moved| changed_level(moved))
        .collect();
    let (contests, others): (Vec<_>, Vec<_>) = in_order(closed, names)
        .filter(|judged| !is_void(judged))
        .partition(|judged| is_contest(judged));
    let exceptions = exceptions(closed, account, names);
    let totals = [
        count(closed.judged.len(), "order"),
        count(closed.contacts.len(), "new contact"),
        count(moved.len(), "change") + " of level",
    ];

    post = post.lines(earliness(closed));
    post = post.line(format!("{}. {} opens next.", and(totals), opens.title()));
    if exceptions.is_empty() {
        post = post.line("No exceptions.");
    }
    post = post
        .section("Exceptions", exceptions.iter().map(warning))
        .section(
            "Contests",
            contests.iter().map(|judged| order(judged, account, names)),
        )
        .section(
            "Levels",
            moved.iter().map(|moved| movement(moved, account, names)),
        );
    let by_category = others
        .into_iter()
        .into_group_map_by(|judged| names.sphere(judged.order.sphere));
    for (category, orders) in by_category
        .into_iter()
        .sorted_by(|(one, _), (other, _)| one.cmp(other))
    {
        post = post.section(
            &format!("Orders in {category}"),
            orders.iter().map(|judged| order(judged, account, names)),
        );
    }
    post.section(
        "Contacts",
        closed.contacts.iter().map(|made| contact(made, names)),
    )
}

/// A close without its orders.
pub fn in_brief(closed: &Reckoning, account: &Account, names: Names) -> String {
    let totals = format!(
        "{} and {}.",
        count(closed.judged.len(), "order"),
        count(closed.contacts.len(), "new contact")
    );
    add_warnings(Message::default().line(totals), closed, account, names).body
}

/// Only what should be read before Confirm.
pub fn add_warnings(post: Message, closed: &Reckoning, account: &Account, names: Names) -> Message {
    let exceptions = exceptions(closed, account, names);
    post.lines(earliness(closed))
        .section("Exceptions", exceptions.iter().map(warning))
}

fn earliness(closed: &Reckoning) -> Option<String> {
    closed.early.then(|| {
        warning(format!(
            "This is before the {}'s end, so players lose the days that are left.",
            closed.month.word()
        ))
    })
}

/// All that a close decided in one category.
pub fn category(
    closed: &Reckoning,
    sphere: SphereId,
    account: &Account,
    names: Names,
    is_made: bool,
) -> Message {
    let (contests, others): (Vec<_>, Vec<_>) = in_order(closed, names)
        .filter(|judged| judged.order.sphere == sphere)
        .partition(|judged| is_contest(judged));
    let moved = closed
        .movements
        .iter()
        .filter(|moved| moved.place.sphere == sphere);
    let contacts = closed.contacts.iter().filter(|made| made.sphere == sphere);
    Message::new(
        Tone::Plain,
        format!("{} in {}", names.sphere(sphere), month(closed.month)),
    )
    .lines(is_made.then_some("As the close judged it. The menu has each result as it now stands."))
    .section(
        "Contests",
        contests.iter().map(|judged| order(judged, account, names)),
    )
    .section("Levels", moved.map(|moved| movement(moved, account, names)))
    .section(
        "Orders",
        others.iter().map(|judged| order(judged, account, names)),
    )
    .section("Contacts", contacts.map(|made| contact(made, names)))
}

/// Adds the way to read a close by category. `entry` is its own, unless it is only previewed.
pub fn with_categories(
    screen: Message,
    closed: &Reckoning,
    entry: Option<EntryId>,
    names: Names,
) -> Message {
    let sizes = closed.judged.iter().counts_by(|judged| judged.order.sphere);
    let choices = sizes
        .into_iter()
        .sorted_by_key(|(sphere, _)| names.sphere(*sphere))
        .map(|(sphere, orders)| {
            Choice::new(
                names.sphere(sphere).as_str(),
                count(orders, "order"),
                Desk::CloseOf {
                    entry,
                    sphere,
                    page: 0,
                },
            )
        });
    screen.menu("Read one category…", choices).over_rows(2)
}

/// By their owners' names.
pub fn in_order<'a>(
    closed: &'a Reckoning,
    names: Names,
) -> impl Iterator<Item = &'a Judged> + use<'a> {
    closed.judged.iter().sorted_by_cached_key(|judged| {
        (names.character(judged.order.character), judged.order.number)
    })
}

/// Whether it met someone else's order.
fn is_contest(judged: &Judged) -> bool {
    match &judged.verdict {
        _ if !judged.watchers.is_empty() || !judged.followers.is_empty() => true,
        Judgement::Endeavor { block, noticed, .. } => *block > 0 || !noticed.is_empty(),
        Judgement::Trace { .. } | Judgement::Follow { .. } | Judgement::Attack { .. } => true,
        Judgement::Stood | Judgement::Void(_) => false,
    }
}

fn unfinished(closed: &Reckoning) -> Vec<String> {
    const NAMED: usize = 10;
    let (mut unanswered, mut unconfirmed, mut lines) = (Vec::new(), Vec::new(), Vec::new());
    for open in &closed.unfinished {
        match open {
            Unfinished::Unanswered(asked) => unanswered.push(request_line(asked)),
            Unfinished::Unconfirmed(offer) => unconfirmed.push(request_line(offer)),
            Unfinished::ShortCycle(half_days) => {
                let length = match half_days {
                    0 | 1 => "half a day or less".into(),
                    3 => "a day and a half".into(),
                    _ => terms::spelled(half_days / 2, "day"),
                };
                lines.push(format!("The next cycle lasts only {length}, with a whole budget. After this close, the desk's **Calendar** can skip its end."));
            }
        }
    }
    for (heading, open) in [
        ("Not answered", unanswered),
        ("Offered, and not confirmed by its player", unconfirmed),
    ] {
        if !open.is_empty() {
            lines.push(format!("{heading}: {}.", some_of(open, NAMED)));
        }
    }
    lines
}

fn changed_level(movement: &Movement) -> bool {
    matches!(movement.fate, Fate::Lost | Fate::Grew)
}

fn is_void(judged: &Judged) -> bool {
    matches!(judged.verdict, Judgement::Void(_))
}

/// What a storyteller may want to step into: unfinished business, ties, other growth held back,
/// broken limits and void orders.
fn exceptions(closed: &Reckoning, account: &Account, names: Names) -> Vec<String> {
    let rulebook = account.rulebook();
    let held_back = closed
        .movements
        .iter()
        .filter(|stuck| !changed_level(stuck));
    let ties_first = held_back.sorted_by_key(|stuck| stuck.fate != Fate::Tied);
    let void = closed.judged.iter().filter(|judged| is_void(judged));

    let mut lines = unfinished(closed);
    lines.extend(ties_first.map(|stuck| movement(stuck, account, names)));
    for broken in &closed.breaches {
        lines.push(breach(broken, account.system, &rulebook, names));
    }
    lines.extend(void.map(|judged| order(judged, account, names)));
    lines
}

pub(super) fn contact(contact: &Contact, names: Names) -> String {
    format!(
        "{} {}: {} (it is {})",
        names.character(contact.holder),
        contact.number,
        influence::contact(&names.contact(contact)),
        names.character(contact.other)
    )
}

fn order(judged: &Judged, account: &Account, names: Names) -> String {
    let owner = names.character(judged.order.character);
    let order = influence::order(&account.order_view(&judged.order, names));
    let mut results = Vec::from_iter(judgement(&judged.verdict, account.rulebook().book(), names));
    for (how, who) in [
        ("noticed", &judged.watchers),
        ("Followed", &judged.followers),
    ] {
        if !who.is_empty() {
            results.push(format!("{how} by {}", witnesses(who, names)));
        }
    }
    if results.is_empty() {
        return format!("{owner}: {order}");
    }
    format!("{owner}: {order} → {}", results.join("; "))
}

/// D4: what a Follow saw.
pub fn followed(seen: &[Glimpse], names: Names) -> String {
    let named = seen
        .iter()
        .map(|order| order.map(|action| names.action(action)));
    format!("saw {}", influence::followed(&named.collect_vec()))
}

fn judgement(judgement: &Judgement, book: Book, names: Names) -> Option<String> {
    let result = |succeeded: &bool| if *succeeded { "Success" } else { "Failure" };
    let words = match judgement {
        Judgement::Stood => return None,
        Judgement::Endeavor {
            block,
            succeeded,
            noticed,
        } => {
            let mut words = String::from(if *succeeded { "Success" } else { "Blocked" });
            if *block > 0 {
                words += &format!(", against a Block of {block}");
            }
            if !noticed.is_empty() {
                words += &format!("; noticed by {}", witnesses(noticed, names));
            }
            words
        }
        Judgement::Trace {
            other,
            conceal,
            succeeded,
            ..
        } => format!(
            "{}, against {}'s {} of {conceal}",
            result(succeeded),
            names.character(*other),
            book.untraced_word()
        ),
        Judgement::Follow { seen, .. } => followed(seen, names),
        Judgement::Attack {
            victim,
            level,
            guard,
            succeeded,
            ..
        } => format!(
            "{}, against {}'s level {level} and {} of {guard}",
            result(succeeded),
            names.character(*victim),
            book.guard_word()
        ),
        Judgement::Void(Flaw::Level) => "void: illegal at the level now held".into(),
        Judgement::Void(Flaw::Budget) => "void: illegal, as the budget no longer covers it".into(),
        Judgement::Void(Flaw::HouseRule) => "void: illegal since a house rule changed".into(),
        Judgement::Void(Flaw::Unapproved) => "void: the assist was never approved".into(),
    };
    Some(words)
}

fn movement(movement: &Movement, account: &Account, names: Names) -> String {
    let Movement {
        from, to, banked, ..
    } = movement;
    let whose = format!(
        "{}'s {}",
        names.character(movement.character),
        names.place(movement.place)
    );
    let lost = format!("lost {} to Attack", count(movement.losses, "level"));
    let next = from + 1;
    match movement.fate {
        Fate::Lost if *banked > 0 && account.rulebook().book() == Book::DarkEpics => {
            format!("{whose}: {from} → {to}, {lost}, and {banked} of Growth")
        }
        Fate::Lost => format!("{whose}: {from} → {to}, {lost}"),
        Fate::Grew if movement.losses > 0 => {
            format!("{whose}: {from} → {to}, grew with {banked} banked and {lost}")
        }
        Fate::Grew => format!("{whose}: {from} → {to}, grew with {banked} banked"),
        Fate::Capped => {
            format!("{whose} stays {from} with {banked} banked: they may hold no more levels.")
        }
        Fate::NoSeat => format!("{whose} stays {from} with {banked} banked: level {next} is full."),
        Fate::Tied => format!(
            "{whose} is tied at {banked} banked for the last seats at level {next}, which stay \
             empty."
        ),
    }
}
