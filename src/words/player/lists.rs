//! A character's longer lists: the sheet, the order sheet, and leads or contacts.

use itertools::Itertools;
use jiff::tz::TimeZone;

use super::home::page_of;
use super::{allies, caution, influence};
use crate::intent::{Draft, Form, Own, Tap, Who};
use crate::rules::facts::{Caution, OrderView};
use crate::rules::model::{Field, OrderState, System};
use crate::rules::play::{Condition, Play};
use crate::rules::views::{Dossier, LeadView, SheetLine};
use crate::words::message::{Choice, Message};
use crate::words::text::{clip, count, dots, month, plain, quote, relative};

/// How many leads or contacts make a page, which is also a menu.
pub const TRAILS: usize = 12;
/// How much of an endeavor's details the order sheet shows.
const GIST: usize = 100;

/// The character sheet.
pub fn sheet(dossier: &Dossier, page: usize) -> Message {
    let character = dossier.character();
    let system = dossier.public.system();
    let sheet = dossier.sheet();
    let mut traits = Vec::new();
    let mut holdings = Vec::new();
    for line in &sheet.lines {
        match line.field {
            Field::Trait(_) if line.value > 0 => traits.push(sheet_line(line, system)),
            Field::Held { measure, .. } if !measure.is_spent() => {
                holdings.push(sheet_line(line, system));
            }
            _ => {}
        }
    }

    let unit = match system {
        System::Allies => "Standard dot",
        System::Influence => "level",
    };
    let levels = count(sheet.total_levels, unit);
    let total = match sheet.level_cap {
        Some(cap) => format!("{levels} in all, of the {cap} that you may hold."),
        None => format!("{levels} in all."),
    };
    let change = Form::Change(Who::Id(character));
    page_of(dossier, "Character sheet")
        .lines(traits)
        .paragraph(holdings)
        .paragraph([total])
        .paged(page, |page| Own::Sheet { page }.of(character))
        .button("Ask for a change", change)
        .button("Home", Own::HOME.of(character))
}

fn sheet_line(line: &SheetLine, system: System) -> String {
    let SheetLine { field, name, value } = line;
    let is_dots = match field {
        Field::Trait(_) => system == System::Allies,
        Field::Held { measure, .. } => !measure.comes_from_play(),
    };
    if is_dots {
        format!("{name} {value} {}", dots(*value))
    } else {
        format!("{name} {value}")
    }
}

/// The order sheet.
pub fn orders(dossier: &Dossier, page: usize) -> Message {
    let character = dossier.character();
    let public = dossier.public;
    let period = public.period();
    let this_month = |play: Play| {
        let condition = Condition::Month(period.number);
        play.only_while(condition).by(character)
    };

    let repeatable = dossier.repeatable_orders();
    let would_copy = repeatable.iter().flat_map(|order| {
        let what = format!("{} · {}", influence::order(order), influence::price(order));
        [what, quote(influence::details(order))]
    });
    let mut message = order_sheet(dossier)
        .section("Repeat would file", would_copy)
        .paged(page, |page| Own::Orders { page }.of(character));
    if public.month_is_open().is_ok() && !public.is_paused() {
        let zone = public.zone();
        let newest_first = dossier.orders().into_iter().rev();
        let sealed = newest_first.filter(|order| order.state == OrderState::Sealed);
        let withdrawals = sealed.map(|order| {
            Choice::new(
                format!("Withdraw order {}", order.number),
                plain(&influence::order(&order), &zone),
                this_month(Play::Withdraw {
                    order: order.number,
                }),
            )
        });
        message = message
            .menu("Withdraw an order…", withdrawals)
            .main_button("New order", Draft::default().open(character));
        message = super::standing::buttons(message, dossier);
    }
    let mut no_room = dossier.cautions(&Play::GrowTheRest);
    no_room.retain(|caution| matches!(caution, Caution::AtCap { .. } | Caution::NoSeats { .. }));
    message = message.paragraph(caution::lines(&no_room));
    let shortcuts = [
        (
            &*format!("Repeat last {}", period.month.word()),
            Play::RepeatOrders,
        ),
        ("Grow with the rest", Play::GrowTheRest),
    ];
    for (label, play) in shortcuts {
        if dossier.accepts(&play).is_ok() {
            message = message.button(label, this_month(play));
        }
    }
    message.button("Home", Own::HOME.of(character))
}

/// Each Influence's budget, with the orders that it pays for.
fn order_sheet(dossier: &Dossier) -> Message {
    let public = dossier.public;
    let period = public.period();
    let deadline = if public.is_paused() {
        "The chronicle is paused, so no order can be filed or withdrawn.".into()
    } else if public.is_locked() {
        format!(
            "The {} is locked until a storyteller closes it.",
            period.month.word()
        )
    } else {
        influence::locks(period.ends)
    };
    let mut message = page_of(dossier, format!("Orders for {}", month(period.month)))
        .line(deadline)
        .lines(influence::unfit(&dossier.unfit_orders()));

    let influences = dossier.influences();
    if influences.is_empty() {
        return message
            .line("You hold no Influence yet. You can ask for a first level from `/home`.");
    }
    for place in influences {
        let mut lines = vec![influence::budget(&dossier.budget(place))];
        for order in dossier.orders_from(place) {
            lines.push(influence::numbered(&order));
            lines.push(quote(&clip(influence::details(&order), GIST)));
        }
        message = message.paragraph(lines);
    }
    message
}

/// An order with all that its player wrote, as plain text.
pub fn order_in_full(order: &OrderView, zone: &TimeZone) -> String {
    let what = plain(&influence::order(order), zone);
    let whole = format!("{what} {}", influence::details(order));
    whole.trim_end().into()
}

/// A lead in one line, with its number and its age.
pub(super) fn lead(lead: &LeadView) -> String {
    let clue = &lead.clue;
    format!(
        "`{}` {}, {}",
        lead.number,
        allies::lead(lead),
        relative(clue.at)
    )
}

/// Leads or contacts, newest first.
pub fn trails(dossier: &Dossier, page: usize) -> Message {
    let character = dossier.character();
    // They are numbered from 1, so the newest says how many there are.
    let (message, newest) = match dossier.public.system() {
        System::Allies => {
            let newest = dossier.leads().next().map(|lead| lead.number);
            (leads(dossier, page), newest)
        }
        System::Influence => {
            let newest = dossier.contacts().next().map(|contact| contact.number);
            (contacts(dossier, page), newest)
        }
    };
    let pages = (newest.unwrap_or(0) as usize).div_ceil(TRAILS);
    message
        .turning(page, pages, |page| Own::Leads { page }.of(character))
        .button("Home", Own::HOME.of(character))
}

fn leads(dossier: &Dossier, page: usize) -> Message {
    let zone = dossier.public.zone();
    let shown = dossier
        .leads()
        .skip(page * TRAILS)
        .take(TRAILS)
        .collect_vec();
    let character = dossier.character();
    let mut moves = Vec::new();
    for lead in &shown {
        let note = plain(&allies::clue(&lead.clue), &zone);
        let Some(found) = &lead.found else {
            let trace = Draft::pursuing(Tap::Trace, lead.number).open(character);
            moves.push(Choice::new(
                format!("Trace lead {}", lead.number),
                note,
                trace,
            ));
            continue;
        };
        for culprit in found.who.iter().filter(|culprit| culprit.id != character) {
            for (word, tap) in [("Attack", Tap::Attack), ("Follow", Tap::Follow)] {
                let intent = Draft::against(tap, lead.sphere, culprit.id).open(character);
                if moves.iter().all(|offered| offered.intent != intent) {
                    moves.push(Choice::new(
                        format!("{word} {}", culprit.plain()),
                        &note,
                        intent,
                    ));
                }
            }
        }
    }
    page_of(dossier, "Leads")
        .line("Things that you know happened. A Trace may show who was behind one.")
        .paragraph(shown.iter().map(lead))
        .menu("Pursue a lead…", moves)
        .button("Share a lead", Draft::of(Tap::Share).open(character))
}

fn contacts(dossier: &Dossier, page: usize) -> Message {
    let shown = dossier
        .contacts()
        .skip(page * TRAILS)
        .take(TRAILS)
        .collect_vec();
    let message = page_of(dossier, "Contacts").lines(shown.iter().map(influence::contact_line));
    influence::pursue(message, &shown, dossier.character())
}
