//! `/me`: what a character has, what is running, and what they can do.

use super::{allies, influence, lists, notice, tap};
use crate::intent::{Guide, Own};
use crate::rules::model::{Source, System};
use crate::rules::views::{AlliesView, AttackView, Awaits, Dossier, GiftView, LimitView};
use crate::words::message::{Message, Tone};
use crate::words::text::{count, dots, month, relative};

/// How many leads or contacts are shown here. The rest are a button away.
const NEWEST: usize = 3;
/// How many waiting requests are listed.
const REQUESTS: usize = 10;

/// A blank screen about the dossier's character.
pub(super) fn page_of(dossier: &Dossier, title: impl Into<String>) -> Message {
    Message::new(Tone::Plain, title).about(&dossier.name())
}

/// `/me`.
pub fn home(dossier: &Dossier, page: usize, unread: u32) -> Message {
    let character = dossier.character();
    let system = dossier.public.system();
    let hindrance = hindrance(dossier);

    let mut message = Message::new(Tone::Plain, dossier.name().to_string()).lines(hindrance);
    if unread > 0 {
        let mail = count(unread, "unread message");
        message = message.line(format!("📬 {mail} in your inbox."));
    }
    if !dossier.is_retired() {
        message = match system {
            System::Allies => allies_home(message, dossier),
            System::Influence => influence_home(message, dossier),
        };
    }
    message = requests(message, dossier).paged(page, |page| Own::Home { page }.of(character));

    if hindrance.is_none() {
        message = message.menu("Make a move…", tap::places(dossier));
    }
    if system == System::Influence {
        message = message.button("Orders", Own::Orders { page: 0 }.of(character));
    }
    if let Some(label) = trails_label(dossier) {
        message = message.button(label, Own::Leads { page: 0 }.of(character));
    }
    message
        .button("Inbox", Own::Inbox { skip: 0, part: 0 }.of(character))
        .button("Sheet", Own::Sheet { page: 0 }.of(character))
        .button("Rules", Guide::Rules(None))
}

/// Why no move can be made now.
fn hindrance(dossier: &Dossier) -> Option<&'static str> {
    if dossier.is_retired() {
        Some("Retired: this character takes no more actions.")
    } else if dossier.public.is_paused() {
        Some("⏸️ The chronicle is paused: no timer runs, and no action can be taken.")
    } else if dossier.public.is_locked() {
        Some("🔒 The month has ended. Orders open again when a storyteller closes it.")
    } else {
        None
    }
}

/// The button for leads or contacts, where there are any to pursue.
fn trails_label(dossier: &Dossier) -> Option<&'static str> {
    if dossier.is_retired() {
        return None;
    }
    match dossier.public.system() {
        System::Allies => dossier.leads().next().map(|_| "Leads"),
        System::Influence => dossier.contacts().next().map(|_| "Contacts"),
    }
}

fn requests(message: Message, dossier: &Dossier) -> Message {
    let mut offers = Vec::new();
    let mut asked = Vec::new();
    for request in dossier.requests() {
        let subject = notice::subject(&request.subject);
        match request.awaits {
            Awaits::Player => offers.push(subject),
            Awaits::Story => asked.push(format!("{subject}: it worked, story to come")),
            Awaits::Decision => asked.push(format!("Your request: {subject}")),
        }
    }
    if asked.len() > REQUESTS {
        let more = asked.split_off(REQUESTS).len();
        asked.push(format!("and {more} more"));
    }
    message
        .section("Waiting for you to confirm, in your inbox", offers)
        .section("Waiting for a storyteller", asked)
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
        holdings.push("You hold no Allies yet. Pick a Type below to ask for a first dot.".into());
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
    let due = match attack.due {
        Some(due) => relative(due),
        None => "when a storyteller says".into(),
    };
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
        let advice = "You hold no Influence yet. Pick a category below to ask for a first level.";
        budgets.push(advice.into());
    }
    if !public.is_locked() && !public.is_paused() {
        budgets.push(influence::locks(public.period().ends));
    }
    let contacts = dossier.contacts().take(NEWEST);
    message
        .section(&month(public.period().month), budgets)
        .section(
            "Sealed orders",
            dossier.orders().iter().map(influence::numbered),
        )
        .section(
            "Newest contacts",
            contacts.map(|contact| influence::contact_line(&contact)),
        )
}
