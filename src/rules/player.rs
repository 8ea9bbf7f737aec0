//! What a character does: each play is sent to its system, or becomes a request.

use super::facts::{Notice, Refusal, Refused, ensure};
use super::ledger::Ledger;
use super::model::{
    CharacterId, Kind, Level, Matter, Place, RequestId, Route, Sheet, SphereId, Verdict,
};
use super::play::{Condition, Play};
use super::{allies, influence, limits, sheets};

pub(super) fn act(ledger: &mut Ledger, actor: CharacterId, play: &Play) -> Refused {
    if let Some(system) = play.system() {
        ledger.plays(system)?;
        ledger.actor(ledger.caller, actor)?;
    } else {
        // Paperwork is no action, so it goes on through a pause.
        ledger.whose(ledger.caller, Some(actor))?;
    }
    ledger.concerns(actor);
    match play {
        Play::Move(chosen) => allies::action::take(ledger, actor, chosen),
        Play::Brace {
            sphere,
            uses,
            source,
        } => allies::brace::set(ledger, actor, *sphere, *uses, *source),
        Play::Share { lead, to } => allies::share::share(ledger, actor, *lead, *to),
        Play::BuyAllies { sphere } => ask_to_buy(ledger, actor, ledger.home(*sphere)),
        Play::BuyInfluence { place } => ask_to_buy(ledger, actor, *place),
        Play::Order(filing) => influence::sheet::file(ledger, actor, filing),
        Play::ShareContact { contact, to } => influence::share::share(ledger, actor, *contact, *to),
        Play::Withdraw { order } => influence::sheet::withdraw(ledger, actor, *order),
        Play::Keep { order, standing } => {
            influence::standing::keep(ledger, actor, *order, *standing)
        }
        Play::While(Condition::Replacing(old), play) => {
            let period = ledger.period();
            ensure(
                old.month == period.number,
                Refusal::OtherMonth(period.month),
            )?;
            let Play::Order(filing) = &**play else {
                return Err(Refusal::Gone);
            };
            influence::standing::replace(ledger, actor, old.number, filing)
        }
        Play::RepeatOrders => influence::sheet::repeat(ledger, actor),
        Play::GrowTheRest => influence::sheet::grow_the_rest(ledger, actor),
        Play::OffList {
            sphere,
            details,
            route,
            ..
        } => ask_off_list(ledger, actor, *sphere, details, *route),
        Play::DropOffer(offer) => drop_offer(ledger, actor, *offer),
        Play::ChangeSheet { sheet, why } => ask_to_change(ledger, actor, sheet, why),
        Play::Noted(note, play) => {
            let earlier = ledger.changes().count();
            act(ledger, actor, play)?;
            super::story::attach_note(ledger, note, earlier)
        }
        Play::While(Condition::Month(number), play) => {
            let period = ledger.period();
            ensure(*number == period.number, Refusal::OtherMonth(period.month))?;
            act(ledger, actor, play)
        }
        Play::While(Condition::Offered { offer, quoted }, play) => {
            take_up(ledger, actor, *offer, *quoted, play)
        }
    }
}

/// A17, I2: a purchase waits for a storyteller's approval, and a second request meanwhile is
/// refused.
fn ask_to_buy(ledger: &mut Ledger, buyer: CharacterId, place: Place) -> Refused {
    ledger.check_place(place)?;
    let level = ledger.purchasable(buyer, place, ledger.now)?;
    let already_asked = ledger.waiting(buyer).any(
        |request| matches!(request.matter, Matter::Purchase { place: asked, .. } if asked == place),
    );
    ensure(!already_asked, Refusal::AlreadyAsked)?;
    ledger.ask(Some(buyer), None, Matter::Purchase { place, level })
}

fn ask_off_list(
    ledger: &mut Ledger,
    actor: CharacterId,
    sphere: SphereId,
    details: &str,
    route: Route,
) -> Refused {
    ledger.check_sphere(sphere)?;
    for city in route.city.into_iter().chain(route.venue) {
        ledger.check_city(city)?;
    }
    let details = limits::required(details, limits::DETAILS)?;
    ledger.ask(
        Some(actor),
        None,
        Matter::OffList {
            sphere,
            details,
            route,
        },
    )
}

/// An offer is good for one attempt, at the level that its button quoted.
fn take_up(
    ledger: &mut Ledger,
    actor: CharacterId,
    offer: RequestId,
    quoted: Option<Level>,
    attempt: &Play,
) -> Refused {
    let offer = ledger.before.open_offer(actor, offer)?;
    if let (Some(action), Some(quoted)) = (offer.matter.action(), quoted) {
        let level = ledger.action(action).level;
        ensure(level == quoted.get(), Refusal::Repriced { level })?;
    }
    act(ledger, actor, attempt)?;
    ledger.settle(offer, Verdict::Lapsed);
    Ok(())
}

fn drop_offer(ledger: &mut Ledger, actor: CharacterId, offer: RequestId) -> Refused {
    let offer = ledger.before.open_offer(actor, offer)?;
    ledger.file_under(Kind::Request);
    ledger.settle(offer, Verdict::Lapsed);
    ledger.acknowledge(actor, Notice::OfferDropped);
    Ok(())
}

/// Asks for those of the sheet's numbers that differ from the character's.
fn ask_to_change(ledger: &mut Ledger, character: CharacterId, sheet: &Sheet, why: &str) -> Refused {
    Refusal::all(sheets::faults_of_request(ledger, sheet))?;
    let mut values = sheet.values.clone();
    values.retain(|(field, wanted)| {
        let current = ledger.value(character, *field).unwrap_or(0);
        *wanted != Some(current)
    });
    ensure(!values.is_empty(), Refusal::NothingToChange)?;
    let matter = Matter::SheetChange {
        sheet: Sheet {
            values,
            ..Sheet::default()
        },
        why: limits::details(why)?,
    };
    ledger.ask(Some(character), None, matter)
}
