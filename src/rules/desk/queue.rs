//! A storyteller's answer to a request.

use itertools::Itertools;

use super::{Answer, Offered, cast, give_reason, list, lookouts};
use crate::rules::desk::Written;
use crate::rules::facts::{Notice, QueueHeadline, Refusal, Refused, SettingRefusal, ensure};
use crate::rules::influence::late;
use crate::rules::influence::sheet::add_aid;
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    ActionId, CharacterId, Game, Kind, Level, ListAction, Matter, Measure, Name, Order, OrderState,
    Place, Purchase, Request, RequestId, SphereId, Standing, System, Verdict,
};
use crate::rules::story::{gazette, outcome, talk};

pub(super) fn answer(ledger: &mut Ledger, id: RequestId, answer: &Answer) -> Refused {
    if let Some(card) = ledger
        .before
        .requests
        .get(&id)
        .filter(|card| matches!(card.matter, Matter::Noticed { .. }))
    {
        ensure(*answer == Answer::Routine, Refusal::WrongAnswer)?;
        lookouts::dismiss(ledger, card);
        return Ok(());
    }
    match answer {
        Answer::Say(text) => return talk::say_on_card(ledger, id, text),
        Answer::Done => return talk::end(ledger, id),
        Answer::Edit(prose) => return outcome::edit_card(ledger, id, prose),
        _ => {}
    }
    let request = ledger.before.card_in_play(id)?;
    ensure(request.conversation().is_none(), Refusal::WrongAnswer)?;
    if let Some(character) = request.character {
        ledger.concerns(character);
    }
    if let Some(sphere) = request.matter.sphere() {
        ledger.within(sphere);
    }
    let verdict = match answer {
        Answer::Approve => {
            let verdict = approve(ledger, request, Limits::Hold)?;
            let is_sheet = matches!(
                request.matter,
                Matter::Creation(_) | Matter::SheetChange { .. }
            );
            let breaks_limit = is_sheet && !ledger.breaches_since(ledger.before).is_empty();
            ensure(!breaks_limit, SettingRefusal::BreaksLimit.into())?;
            verdict
        }
        Answer::BreakLimit => approve(ledger, request, Limits::Yield)?,
        Answer::Decline(reason) => decline(ledger, request, reason)?,
        Answer::Narrate(prose) => outcome::answer_card(ledger, request, Some(prose))?,
        Answer::Say(_) | Answer::Done | Answer::Edit(_) => return Err(Refusal::WrongAnswer),
        Answer::Routine if matches!(request.matter, Matter::UnderAttack { .. }) => Verdict::Routine,
        Answer::Routine => outcome::answer_card(ledger, request, None)?,
        Answer::Offer(offered) => offer(ledger, request, offered)?,
    };
    ledger.file_under(Kind::Decision);
    ledger.settle(request, verdict);
    Ok(())
}

/// G11: what the game's limits do to an approval.
#[derive(Clone, Copy, PartialEq)]
enum Limits {
    Hold,
    Yield,
}

/// G7: only now does what a player asked for reach a sheet.
fn approve(ledger: &mut Ledger, request: &Request, limits: Limits) -> Refused<Verdict> {
    if let Matter::Creation(sheet) = &request.matter {
        let character = cast::add(ledger, &sheet.name, request.person, false)?;
        cast::fill(ledger, character, sheet)?;
        return Ok(Verdict::Approved);
    }
    let character = request.character.ok_or(Refusal::WrongAnswer)?;
    match &request.matter {
        Matter::Claim => {
            let unplayed = ledger.character(character).player.is_none();
            ensure(unplayed, Refusal::AlreadyPlayed(ledger.name(character)))?;
            // The welcome says that it was approved.
            cast::assign(ledger, character, request.person);
            return Ok(Verdict::Approved);
        }
        Matter::SheetChange { sheet, .. } => cast::fill(ledger, character, sheet)?,
        Matter::Purchase { place, level } => {
            sell(ledger, character, *place, *level, limits)?;
            if ledger.is_locked(ledger.now) {
                late::count_from_next_month(ledger, character, *place);
                return Ok(Verdict::Approved);
            }
        }
        // I7: actions moved from another category become aid.
        Matter::Assist {
            place,
            actions,
            order,
            ..
        } => {
            ensure(!ledger.is_locked(ledger.now), Refusal::AssistTooLate)?;
            mark_order(ledger, character, *order, OrderState::Given)?;
            add_aid(ledger, character, *place, *actions);
        }
        _ => return Err(Refusal::WrongAnswer),
    }
    ledger.tell(
        request.audience(),
        Notice::Approved(ledger.subject(request)),
    );
    Ok(Verdict::Approved)
}

/// The player is told the reason, and gets back any actions that were waiting on the answer.
fn decline(ledger: &mut Ledger, request: &Request, reason: &str) -> Refused<Verdict> {
    let reason = limits::details(reason)?;
    if let Matter::Assist { order, .. } = request.matter
        && let Some(character) = request.character
    {
        mark_order(ledger, character, order, OrderState::Withdrawn)?;
    }
    give_reason(ledger, &reason);
    let subject = ledger.subject(request);
    let sheet = ledger.asked_sheet(request).map(Box::new);
    ledger.tell(
        request.audience(),
        Notice::Declined {
            subject,
            reason,
            sheet,
        },
    );
    Ok(Verdict::Declined)
}

fn mark_order(
    ledger: &mut Ledger,
    character: CharacterId,
    number: u32,
    state: OrderState,
) -> Refused {
    let order = ledger.find_order(character, number)?;
    ledger.put(Order { state, ..order });
    Ok(())
}

/// A17, I2: the purchase must still be one that could be asked for. Approval empties an Allies
/// Type's Growth, and is its one purchase of the period.
fn sell(
    ledger: &mut Ledger,
    buyer: CharacterId,
    place: Place,
    level: u32,
    limits: Limits,
) -> Refused {
    let held = ledger.level(buyer, place);
    ensure(held + 1 == level, Refusal::LevelChanged { held })?;
    match ledger.purchasable(buyer, place, ledger.now) {
        Err(Refusal::OverCap { .. }) if limits == Limits::Yield => {}
        Err(why) => return Err(Refusal::CannotSell(ledger.name(buyer), Box::new(why))),
        Ok(_) => {}
    }
    if limits == Limits::Hold && ledger.takes_a_seat(buyer) {
        check_seat(ledger, place, level)?;
    }

    ledger.hold(buyer, place, Measure::Level, level);
    if ledger.system() == System::Allies {
        ledger.hold(buyer, place, Measure::Growth, 0);
        let period = ledger.period().number;
        ledger.put(Purchase {
            character: buyer,
            sphere: place.sphere,
            period,
        });
    }
    Ok(())
}

/// A17: while the level is full, approval is refused and the request stays in the queue.
fn check_seat(game: &Game, place: Place, level: u32) -> Refused {
    let Some(seats) = game.seats(level) else {
        return Ok(());
    };
    let holders = game
        .seated(place, level)
        .map(|holder| game.name(holder))
        .collect_vec();
    if holders.len() >= seats as usize {
        return Err(Refusal::LevelFull {
            place: game.place_name(place),
            level,
            holders,
        });
    }
    Ok(())
}

/// Answers an off-list request with an action that the character may attempt.
fn offer(ledger: &mut Ledger, request: &Request, offered: &Offered) -> Refused<Verdict> {
    let Matter::OffList {
        sphere,
        details,
        route,
    } = &request.matter
    else {
        return Err(Refusal::WrongAnswer);
    };
    let character = request.character.ok_or(Refusal::WrongAnswer)?;
    let action = match offered {
        Offered::Listed(action) => ledger.check_listed(*sphere, *action)?.clone(),
        Offered::New { name, level } => make_action(ledger, *sphere, name, *level)?,
    };
    if ledger.system() == System::Influence {
        check_reach(ledger, character, &action)?;
    }
    ledger.offer(character, &action, details, *route);
    Ok(Verdict::Offered)
}

/// A name that is on the list means that action, and cannot be given another level.
fn make_action(
    ledger: &mut Ledger,
    sphere: SphereId,
    typed: &str,
    level: Level,
) -> Refused<ListAction> {
    let level = level.get();
    if let Some(listed) = list::listed_as(ledger, sphere, &Name::new(typed)) {
        ensure(
            listed.level == level,
            Refusal::NameTaken(listed.name.clone()),
        )?;
        return Ok(listed.clone());
    }
    let name = list::action_name(ledger, typed)?;
    let action = ListAction {
        id: ActionId(ledger.new_id()),
        sphere,
        level,
        name,
        listed: false,
        description: None,
    };
    ledger.put(action.clone());
    Ok(action)
}

/// I9: an Influence cannot attempt what is above its level, so such an offer could never be taken
/// up.
fn check_reach(game: &Game, character: CharacterId, action: &ListAction) -> Refused {
    let held = game
        .places_of(character)
        .into_iter()
        .filter(|place| place.sphere == action.sphere)
        .map(|place| game.level(character, place))
        .max()
        .unwrap_or(0);
    if held < action.level {
        return Err(Refusal::OfferTooHigh {
            character: game.name(character),
            sphere: game.sphere_name(action.sphere),
            held,
        });
    }
    Ok(())
}

impl Game {
    /// Claims on an unclaimed player's character that nobody else has asked for, and that raise no
    /// doubt.
    pub fn plain_claims(&self) -> Vec<&Request> {
        let mut claims = self
            .queue()
            .filter(|request| request.matter == Matter::Claim)
            .collect_vec();
        let claimants = claims.iter().counts_by(|claim| claim.character);
        claims.retain(|claim| {
            let unrivalled = claimants[&claim.character] == 1;
            let is_free = claim.character.is_some_and(|id| self.awaits_player(id));
            unrivalled && is_free && self.doubts(claim).is_empty()
        });
        claims
    }

    fn awaits_player(&self, id: CharacterId) -> bool {
        let character = self.character(id);
        character.standing == Standing::Played && character.player.is_none()
    }
}

pub(super) fn approve_claims(ledger: &mut Ledger) -> Refused {
    let claims = ledger.before.plain_claims();
    ensure(!claims.is_empty(), Refusal::NothingToChange)?;
    for claim in claims {
        answer(ledger, claim.id, &Answer::Approve)?;
    }
    Ok(())
}

/// A card that was answered meanwhile, or is not whose its writer thought, is left alone.
pub(super) fn answer_many(ledger: &mut Ledger, outcomes: &[Written]) -> Refused {
    let mut narrated = 0;
    let mut routine = 0;
    let mut left = Vec::new();
    for written in outcomes {
        if !awaits(ledger, written) {
            left.push(written.card);
            continue;
        }
        if let Some(scene) = ledger.card_in_play(written.card)?.scene() {
            gazette::clip(ledger, scene, written.news.as_deref())?;
        }
        if let Some(text) = &written.text {
            answer(ledger, written.card, &Answer::Narrate(text.as_str().into()))?;
            narrated += 1;
        } else {
            answer(ledger, written.card, &Answer::Routine)?;
            routine += 1;
        }
    }
    let headline = QueueHeadline::AnsweredMany {
        narrated,
        routine,
        left,
    };
    ledger.file_under(Kind::Story);
    ledger.title(headline);
    Ok(())
}

fn awaits(game: &Game, written: &Written) -> bool {
    let Ok(card) = game.card_in_play(written.card) else {
        return false;
    };
    let (Some(actor), Some(_)) = (card.character, card.scene()) else {
        return false;
    };
    let named = written.actor.as_ref();
    named.is_none_or(|named| named.is_same(&game.name(actor)))
}
