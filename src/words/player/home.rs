//! `/home`: what a character has, what is running, and what they can do.

use super::unread::{self, NewsItem};
use super::{allies, influence, lists, tap, waiting};
use crate::intent::{Builder, Desk, Door, Form, Guide, Own, Who};
use crate::rules::command::{Command, Personal};
use crate::rules::facts::Refusal;
use crate::rules::model::{Authority, Caller, CharacterId, Named, Source, System};
use crate::rules::views::{
    AlliesView, AttackView, Dossier, GiftView, LimitView, Narrowing, RequestView,
};
use crate::words::message::{Message, Tone};
use crate::words::text::{count, dots, relative};

/// How many leads or contacts are shown here. The rest are a button away.
pub const NEWEST: usize = 3;
/// How many of a player's other characters get a button.
pub const SWITCHES: usize = 8;

/// A blank screen about the dossier's character.
pub(super) fn page_of(dossier: &Dossier, title: impl Into<String>) -> Message {
    Message::new(Tone::Plain, title).about(&dossier.name())
}

/// What `/home` shows besides the character's own affairs.
#[derive(Default)]
pub struct HomeExtras<'a> {
    pub unread: u32,
    pub news: Vec<NewsItem<'a>>,
    /// The same player's other characters, each with how much mail they have unread.
    pub others: Vec<(Dossier<'a>, u32)>,
    /// The claims and new characters that the player is waiting to hear about.
    pub requests: Vec<RequestView>,
}

/// `/home`.
pub fn home(dossier: &Dossier, page: usize, extras: &HomeExtras) -> Message {
    let character = dossier.character();
    let system = dossier.public.system();
    let hindrance = hindrance(dossier);
    let requests = [dossier.requests(), extras.requests.clone()].concat();

    let mut message = Message::new(Tone::Plain, dossier.name().to_string()).lines(&hindrance);
    message = unread::add(message, &extras.news, extras.unread)
        .paragraph(extras.others.iter().flat_map(trouble));
    message = affairs(message, dossier);
    message =
        waiting::list(message, &requests).paged(page, |page| Own::Home { page }.of(character));

    let public = dossier.public;
    if !dossier.is_retired() && !public.is_paused() && public.month_is_open().is_ok() {
        message = message.menu("Make a move…", tap::places(dossier));
    }
    if system == System::Influence && !dossier.is_retired() {
        message = message.button("Orders", Own::Orders { page: 0 }.of(character));
    }
    if let Some(label) = trails_label(dossier) {
        message = message.button(label, Own::Leads { page: 0 }.of(character));
    }
    message = message
        .button("Inbox", Own::INBOX.of(character))
        .button("What I know", Own::KNOWN.of(character))
        .button("Sheet", Own::Sheet { page: 0 }.of(character))
        .button("Rules", Guide::Rules(None));
    message = waiting::buttons(message, &requests, Who::Id(character));
    switches(message, &extras.others)
}

/// Adds what a character has to spend and has running or, once retired, what they held.
pub fn affairs(message: Message, dossier: &Dossier) -> Message {
    match dossier.public.system() {
        _ if dossier.is_retired() => retired_home(message, dossier),
        System::Allies => allies_home(message, dossier),
        System::Influence => influence_home(message, dossier),
    }
}

/// Adds the way to a narrator's cards or a storyteller's desk, since their commands may be hidden.
pub fn with_work(message: Message, caller: Caller) -> Message {
    if caller.is_storyteller() {
        return message.button("Desk", Door::Desk);
    }
    message.when(caller.has(Authority::Narrator), |message| {
        message.button("My cards", Desk::Assignments(Narrowing::default(), None))
    })
}

/// Adds the ways to a character, for someone who has none in play.
pub fn with_ways_in(message: Message) -> Message {
    message
        .main_button("Claim a character", Guide::Claim)
        .button("Create a character", Form::Create)
        .button("Build one by menus", Guide::Build(Builder::default()))
}

/// What another of the player's characters should not be left to miss.
fn trouble((other, unread): &(Dossier, u32)) -> Vec<String> {
    let name = other.name();
    let mut lines = Vec::new();
    for attack in other
        .attacks()
        .iter()
        .filter(|attack| attack.target.is_none())
    {
        lines.push(format!(
            "⚔️ **{name}** is under attack in {}, decided {}.",
            attack.sphere,
            decided(attack)
        ));
    }
    if *unread > 0 {
        lines.push(format!(
            "📬 **{name}** has {}.",
            count(*unread, "unread message")
        ));
    }
    lines
}

/// A button for each of the player's other characters, those in trouble first.
fn switches(mut message: Message, others: &[(Dossier, u32)]) -> Message {
    let mut others: Vec<_> = others.iter().collect();
    others.sort_by_cached_key(|other| trouble(other).is_empty());
    for (other, _) in others.into_iter().take(SWITCHES) {
        let switch = Command::Personal(Personal::Switch(other.character()));
        message = message.button(format!("Switch to {}", other.name().as_str()), switch);
    }
    message
}

/// The way to another of the player's inboxes.
pub fn mail_button(message: Message, other: &Named<CharacterId>) -> Message {
    message.button(
        format!("📬 Mail for {}", other.plain()),
        Own::INBOX.of(other.id),
    )
}

/// What a retired character held and knew, which they can no longer act on.
fn retired_home(message: Message, dossier: &Dossier) -> Message {
    let lines = dossier.sheet().lines.into_iter();
    let held = lines
        .filter(|line| {
            line.field
                .measure()
                .is_some_and(|measure| !measure.comes_from_play())
        })
        .map(|line| format!("{} {} {}", line.name, line.value, dots(line.value)));
    let leads = dossier.leads().take(NEWEST);
    let contacts = dossier.contacts().take(NEWEST);
    message
        .section("Held at retirement", held)
        .section("Newest leads", leads.map(|lead| lists::lead(&lead)))
        .section(
            "Newest contacts",
            contacts
                .map(|contact| format!("`{}` {}", contact.number, influence::contact(&contact))),
        )
}

fn decided(attack: &AttackView) -> String {
    match attack.due {
        Some(due) => relative(due),
        None => "when a storyteller says".into(),
    }
}

/// Why no move can be made now.
fn hindrance(dossier: &Dossier) -> Option<String> {
    if dossier.is_retired() {
        Some("Retired: this character takes no more actions.".into())
    } else if dossier.public.is_paused() {
        Some("⏸️ The chronicle is paused: no timer runs, and no action can be taken.".into())
    } else if dossier.public.is_locked() {
        let cycle = dossier.public.period().month.word();
        Some(match dossier.public.month_is_open() {
            Ok(()) => format!("🔒 The {cycle} has ended. As a storyteller, you can still file."),
            Err(Refusal::InRecess) => {
                "🔒 The storytellers are mending the last close. Any orders that you have filed since come back when they finish.".into()
            }
            Err(_) => {
                format!("🔒 The {cycle} has ended. Orders open again when a storyteller closes it.")
            }
        })
    } else {
        None
    }
}

/// The button for leads or contacts, where there are any.
fn trails_label(dossier: &Dossier) -> Option<&'static str> {
    match dossier.public.system() {
        System::Allies => dossier.leads().next().map(|_| "Leads"),
        System::Influence => dossier.contacts().next().map(|_| "Contacts"),
    }
}

/// A character's dots and uses in one Type, in two lines.
pub(super) fn holding(held: &AlliesView) -> String {
    let mut lines = format!("**{}** {}", held.sphere, dots(held.level));
    for purse in &held.purses {
        if purse.source != Source::Standard {
            lines += &format!(" · {} {}", purse.source, purse.level);
        }
    }
    lines += &format!("\nUses: {}", allies::purses(&held.purses));
    if let Some(needed) = held.growth_needed
        && held.banked > 0
    {
        lines += &format!(" · Growth {} of {needed}", held.banked);
    }
    if held.braced > 0 {
        lines += &format!(" · braced with up to {}", held.braced);
    }
    lines
}

fn allies_home(message: Message, dossier: &Dossier) -> Message {
    let mut holdings = Vec::new();
    for place in dossier.places() {
        let held = dossier.allies(place.sphere);
        if !held.purses.is_empty() {
            holdings.push(holding(&held));
        }
    }
    if holdings.is_empty() {
        holdings.push("You hold no Allies yet. You can ask for a first dot.".into());
    } else {
        holdings.push(allies::returning(dossier.public.period().returns()));
    }

    let mut running: Vec<String> = dossier.attacks().iter().map(attack).collect();
    for effect in dossier.running() {
        running.push(format!("{}, ends {}", effect.name, relative(effect.ends)));
    }
    running.extend(dossier.limits().iter().map(limit));
    for modifier in dossier.modifiers() {
        running.push(allies::modifier(
            modifier.dice,
            "your",
            modifier.sphere.as_ref(),
        ));
    }

    let leads = dossier.leads().take(NEWEST);
    message
        .paragraph(holdings)
        .section("Running", running)
        .section("Gifts", dossier.gifts().iter().map(gift))
        .section("Newest leads", leads.map(|lead| lists::lead(&lead)))
}

fn attack(attack: &AttackView) -> String {
    let sphere = &attack.sphere;
    let due = decided(attack);
    match &attack.target {
        Some(target) => format!("Your Attack on {target}'s {sphere}, decided {due}"),
        None => format!("⚔️ Your {sphere} is under attack, decided {due}"),
    }
}

fn limit(limit: &LimitView) -> String {
    let sphere = &limit.sphere;
    let ends = relative(limit.ends);
    match &limit.attacked {
        Some(target) => format!("You can Attack {target}'s {sphere} again {ends}"),
        None => format!("Locked out of {sphere}, ends {ends}"),
    }
}

fn gift(gift: &GiftView) -> String {
    let uses = count(gift.left, &format!("{} use", gift.sphere));
    format!("{uses} from {}, for “{}”", gift.donor, gift.action)
}

fn influence_home(message: Message, dossier: &Dossier) -> Message {
    let public = dossier.public;
    let mut budgets = Vec::new();
    for place in dossier.influences() {
        budgets.push(influence::budget(&dossier.budget(place)));
    }
    if budgets.is_empty() {
        let advice = "You hold no Influence yet. You can ask for a first level.";
        budgets.push(advice.into());
    }
    if !public.is_locked() && !public.is_paused() {
        budgets.push(influence::locks(public.period().ends));
    }
    let contacts = dossier.contacts().take(NEWEST);
    message
        .section(&public.period().month.title(), budgets)
        .section(
            "Sealed orders",
            dossier.orders().iter().map(influence::numbered),
        )
        .lines(influence::unfit(&dossier.unfit_orders()))
        .section(
            "Newest contacts",
            contacts.map(|contact| influence::contact_line(&contact)),
        )
}
