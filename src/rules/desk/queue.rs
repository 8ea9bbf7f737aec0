//! A storyteller's answer to a request.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::{cast, list};
use crate::rules::facts::{Kind, Notice, Refusal, Refused, ensure};
use crate::rules::influence::sheet::add_aid;
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    ActionId, CharacterId, Game, ListAction, Matter, Measure, Order, OrderState, Place, Purchase,
    Request, RequestId, SphereId, Standing, System, Verdict,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Approve,
    Decline(String),
    Narrate(String),
    Routine,
    /// For an off-list request: a list action by name or, with a level, a name of its own.
    Offer {
        name: String,
        level: Option<u32>,
    },
}

pub(super) fn answer(ledger: &mut Ledger, id: RequestId, answer: &Answer) -> Refused {
    let request = ledger.before.open_request(id)?;
    let subject = ledger.subject(request);
    request
        .character
        .into_iter()
        .for_each(|character| ledger.concerns(character));
    request
        .matter
        .sphere()
        .into_iter()
        .for_each(|sphere| ledger.within(sphere));
    let verdict = match (answer, &request.matter) {
        (Answer::Approve, _) => approve(ledger, request).map(|()| Verdict::Approved)?,
        (Answer::Decline(reason), matter) => {
            let reason = limits::details(reason)?;
            if let (Matter::Assist { order, .. }, Some(character)) = (matter, request.character) {
                ledger.put(Order {
                    state: OrderState::Withdrawn,
                    ..ledger.find_order(character, *order)?
                });
            }
            ledger.reason = Some(reason.clone()).filter(|reason| !reason.is_empty());
            ledger.tell(request.audience(), Notice::Declined { subject, reason });
            Verdict::Declined
        }
        (Answer::Narrate(text), Matter::Outcome { details, .. }) => {
            let text = Some(limits::required(text, limits::NARRATION)?);
            ledger.reason.clone_from(&text);
            ledger.tell(
                request.audience(),
                Notice::Narrated {
                    subject,
                    details: details.clone(),
                    text,
                },
            );
            Verdict::Narrated
        }
        (Answer::Routine, Matter::Outcome { details, .. }) => {
            ledger.tell(
                request.audience(),
                Notice::Narrated {
                    subject,
                    details: details.clone(),
                    text: None,
                },
            );
            Verdict::Routine
        }
        (Answer::Offer { name, level }, Matter::OffList { sphere, details }) => {
            let action = offered_action(ledger, *sphere, name, *level)?;
            let character = request.character.ok_or(Refusal::WrongAnswer)?;
            within_reach(ledger, character, &action)?;
            ledger.offer(character, &action, details);
            Verdict::Offered
        }
        _ => return Err(Refusal::WrongAnswer),
    };
    ledger.kind = Kind::Decision;
    ledger.settle(request, verdict);
    Ok(())
}

fn approve(ledger: &mut Ledger, request: &Request) -> Refused {
    let approved = Notice::Approved(ledger.subject(request));
    match (&request.matter, request.character) {
        (Matter::Creation(sheet), _) => {
            let id = cast::add(ledger, &sheet.name, request.person)?;
            return cast::fill(ledger, id, sheet);
        }
        (Matter::Claim, Some(id)) => {
            ensure(
                ledger.character(id).player.is_none(),
                Refusal::AlreadyPlayed(ledger.name(id)),
            )?;
            return cast::assign(ledger, id, request.person);
        }
        (Matter::SheetChange { sheet, .. }, Some(id)) => cast::fill(ledger, id, sheet)?,
        (Matter::Purchase { place, level }, Some(id)) => sell(ledger, id, *place, *level)?,
        (
            Matter::Assist {
                place,
                actions,
                order,
                ..
            },
            Some(id),
        ) => {
            ensure(!ledger.is_locked(ledger.now), Refusal::AssistTooLate)?;
            ledger.put(Order {
                state: OrderState::Given,
                ..ledger.find_order(id, *order)?
            });
            add_aid(ledger, id, *place, *actions);
        }
        _ => return Err(Refusal::WrongAnswer),
    }
    ledger.tell(request.audience(), approved);
    Ok(())
}

/// A17, I2. Refused while the level is full, and the request then stays in the queue.
fn sell(ledger: &mut Ledger, buyer: CharacterId, place: Place, level: u32) -> Refused {
    let held = ledger.level(buyer, place);
    ensure(held + 1 == level, Refusal::LevelChanged { held })?;
    ledger
        .purchasable(buyer, place, ledger.now)
        .map_err(|why| Refusal::CannotSell(ledger.name(buyer), Box::new(why)))?;
    if let Some(seats) = ledger.seats(level) {
        let holders: Vec<_> = ledger
            .holders(place, level)
            .map(|each| ledger.name(each))
            .collect();
        ensure(
            holders.len() < seats as usize,
            Refusal::LevelFull {
                place: ledger.place_name(place),
                level,
                holders,
            },
        )?;
    }
    ledger.hold(buyer, place, Measure::Level, level);
    if ledger.system() == System::Allies {
        ledger.hold(buyer, place, Measure::Growth, 0);
        ledger.put(Purchase {
            character: buyer,
            sphere: place.sphere,
            period: ledger.period().number,
        });
    }
    Ok(())
}

fn offered_action(
    ledger: &mut Ledger,
    sphere: SphereId,
    name: &str,
    level: Option<u32>,
) -> Refused<ListAction> {
    let listed = ledger.find_listed(sphere, name).cloned();
    let Some(level) = level else {
        return if name.trim().is_empty() {
            Err(Refusal::Missing("level"))
        } else {
            listed
        };
    };
    if let Ok(listed) = listed {
        ensure(
            listed.level == level,
            Refusal::NameTaken(listed.name.clone()),
        )?;
        return Ok(listed);
    }
    let unnamed = format!("Level {level} favour");
    let name = list::action_name(
        ledger,
        if name.trim().is_empty() {
            &unnamed
        } else {
            name
        },
    )?;
    let action = ListAction {
        id: ActionId(ledger.new_id()),
        sphere,
        level: list::action_level(level)?,
        name,
        listed: false,
    };
    ledger.put(action.clone());
    Ok(action)
}

/// An Influence cannot attempt what is above its level, so such an offer could never be taken up.
fn within_reach(game: &Game, character: CharacterId, action: &ListAction) -> Refused {
    let places = game
        .places_of(character)
        .into_iter()
        .filter(|place| place.sphere == action.sphere);
    let held = places
        .map(|place| game.level(character, place))
        .max()
        .unwrap_or(0);
    let refusal = Refusal::OfferTooHigh {
        character: game.name(character),
        sphere: game.sphere_name(action.sphere),
        held,
    };
    ensure(
        game.system() == System::Allies || action.level <= held,
        refusal,
    )
}

impl Game {
    pub fn open_request(&self, id: RequestId) -> Refused<&Request> {
        let request = self.requests.get(&id).ok_or(Refusal::RequestGone)?;
        request.verdict.map_or(Ok(request), |verdict| {
            Err(Refusal::AlreadyDecided {
                verdict,
                by: request.decided_by,
            })
        })
    }

    /// Claims on an unclaimed player's character that nobody else has asked for.
    pub fn plain_claims(&self) -> Vec<&Request> {
        let claims = || {
            self.queue()
                .filter(|request| request.matter == Matter::Claim)
        };
        let rivals = claims().counts_by(|claim| claim.character);
        let unclaimed = |id| matches!(self.character(id), it if it.player.is_none() && it.standing == Standing::Played);
        claims()
            .filter(|claim| rivals[&claim.character] == 1 && claim.character.is_some_and(unclaimed))
            .collect()
    }
}

pub(super) fn approve_claims(ledger: &mut Ledger) -> Refused {
    let claims = ledger.before.plain_claims();
    ensure(!claims.is_empty(), Refusal::NothingToChange)?;
    claims
        .into_iter()
        .try_for_each(|claim| answer(ledger, claim.id, &Answer::Approve))
}
