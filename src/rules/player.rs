//! A player's commands: each is sent to its system, or becomes a request (G7).

use itertools::Itertools;

use super::command::{Condition, Personal, Play, Who};
use super::facts::{Kind, Notice, Refusal, Refused, ensure};
use super::ledger::Ledger;
use super::model::{
    Character, CharacterId, Favourite, Field, Game, Matter, Measure, Name, PersonId, Sheet, System,
    Verdict,
};
use super::{allies, influence, limits};

impl Play {
    fn system(&self) -> Option<System> {
        match self {
            Self::Move(_) | Self::Brace { .. } | Self::BuyAllies { .. } => Some(System::Allies),
            Self::OffList { system, .. } => Some(*system),
            Self::While(_, play) => play.system(),
            Self::DropOffer(_) | Self::ChangeSheet { .. } => None,
            _ => Some(System::Influence),
        }
    }
}

pub fn play(ledger: &mut Ledger, who: &Who, play: &Play) -> Refused {
    play.system()
        .map_or(Ok(()), |system| ledger.plays(system))?;
    // Paperwork is no action, so it goes on through a pause.
    let actor = match play.system() {
        Some(_) => ledger.actor(ledger.caller, who)?,
        None => ledger.whose(ledger.caller, who)?,
    };
    ledger.concerns(actor);
    match play {
        Play::Move(chosen) => allies::action::take(ledger, actor, chosen),
        Play::Brace { sphere, uses } => allies::attack::brace(ledger, actor, sphere, *uses),
        Play::BuyAllies { sphere } => buy(ledger, actor, sphere, None),
        Play::BuyInfluence { sphere, city } => buy(ledger, actor, sphere, city.as_deref()),
        Play::Order(filing) => influence::sheet::file(ledger, actor, filing),
        Play::Withdraw { order } => influence::sheet::withdraw(ledger, actor, *order),
        Play::RepeatOrders => influence::sheet::repeat(ledger, actor),
        Play::GrowTheRest => influence::sheet::grow_the_rest(ledger, actor),
        Play::OffList {
            sphere, details, ..
        } => {
            let (sphere, details) = (
                ledger.find_sphere(sphere)?,
                limits::required(details, limits::DETAILS)?,
            );
            ledger.ask(Some(actor), None, Matter::OffList { sphere, details })
        }
        Play::While(Condition::Month(number), play) => {
            ensure(
                *number == ledger.period().number,
                Refusal::OtherMonth(ledger.period().month),
            )?;
            self::play(ledger, who, play)
        }
        Play::While(Condition::Offered { offer, quoted }, play) => {
            let offer = ledger.before.open_offer(actor, *offer)?;
            let repriced = offer
                .matter
                .action()
                .map(|it| ledger.action(it).level)
                .filter(|it| quoted.is_some_and(|quoted| quoted != *it));
            repriced.map_or(Ok(()), |level| Err(Refusal::Repriced { level }))?;
            self::play(ledger, who, play)?;
            ledger.settle(offer, Verdict::Lapsed);
            Ok(())
        }
        Play::DropOffer(id) => {
            ledger.settle(ledger.before.open_offer(actor, *id)?, Verdict::Lapsed);
            ledger.kind = Kind::Request;
            ledger.acknowledge(actor, Notice::OfferDropped);
            Ok(())
        }
        Play::ChangeSheet { sheet, why } => {
            check_fields(ledger, sheet)?;
            let differs = |(field, value): &(Field, Option<u32>)| {
                ledger.value(actor, *field).or(Some(0)) != *value
            };
            let sheet = Sheet {
                values: sheet.values.iter().copied().filter(differs).collect(),
                ..Sheet::default()
            };
            ensure(!sheet.values.is_empty(), Refusal::NothingToChange)?;
            ledger.ask(
                Some(actor),
                None,
                Matter::SheetChange {
                    sheet,
                    why: limits::details(why)?,
                },
            )
        }
    }
}

fn buy(ledger: &mut Ledger, buyer: CharacterId, sphere: &str, city: Option<&str>) -> Refused {
    let place = ledger.find_place(sphere, city)?;
    let level = ledger.purchasable(buyer, place, ledger.now)?;
    let asked = ledger
        .waiting(buyer)
        .any(|it| matches!(it.matter, Matter::Purchase { place: at, .. } if at == place));
    ensure(!asked, Refusal::AlreadyAsked)?;
    ledger.ask(Some(buyer), None, Matter::Purchase { place, level })
}

pub fn personal(ledger: &mut Ledger, wish: &Personal) -> Refused {
    let person = ledger.caller.person.ok_or(Refusal::NoLongerYours)?;
    ledger.kind = Kind::Character;
    match wish {
        Personal::Create(sheet) => create(ledger, person, sheet),
        Personal::Claim(typed) => {
            // Whether anyone plays the character is for the storytellers to say, not for a refusal.
            let character = ledger.find_target(ledger.caller, typed)?;
            ensure(
                ledger.character(character).player != Some(person),
                Refusal::AlreadyYours(ledger.name(character)),
            )?;
            ensure(
                ledger
                    .waiting(person)
                    .all(|each| each.character != Some(character)),
                Refusal::AlreadyAsked,
            )?;
            ledger.concerns(character);
            ledger.ask(Some(character), Some(person), Matter::Claim)
        }
        Personal::Switch(typed) => {
            let as_player = super::command::Caller {
                storyteller: false,
                ..ledger.caller
            };
            let character = ledger.whose(as_player, &Who::Named(typed.clone()))?;
            ensure(
                !ledger.character(character).is_retired(),
                Refusal::Retired(ledger.name(character)),
            )?;
            ledger.put(Favourite { person, character });
            ledger.acknowledge(character, Notice::Switched(ledger.name(character)));
            Ok(())
        }
        Personal::Erase => {
            ledger.kind = Kind::Erasure;
            unlink(ledger, person);
            ledger.acknowledge(person, Notice::Erased);
            Ok(())
        }
    }
}

/// Leaves nothing in play that belongs to an erased person.
pub(super) fn unlink(ledger: &mut Ledger, person: PersonId) {
    for character in ledger.played_by(Some(person)).cloned().collect_vec() {
        ledger.concerns(character.id);
        ledger.put(Character {
            player: None,
            hint: None,
            ..character
        });
    }
    if let Some(favourite) = ledger.favourites.get(&person).cloned() {
        ledger.remove(favourite);
    }
    ledger.lapse(|request| request.person == Some(person));
}

fn create(ledger: &mut Ledger, person: PersonId, sheet: &Sheet) -> Refused {
    let name = limits::name(&sheet.name)?;
    // A clash with a hidden name is left for the storyteller who approves.
    let clash = ledger
        .targets(ledger.caller)
        .find(|each| each.name.folded() == name.folded());
    clash.map_or(Ok(()), |taken| Err(Refusal::NameTaken(taken.name.clone())))?;
    let same = |matter: &Matter| matches!(matter, Matter::Creation(it) if Name::new(&it.name).folded() == name.folded());
    ensure(
        !ledger.waiting(person).any(|request| same(&request.matter)),
        Refusal::AlreadyAsked,
    )?;
    check_fields(ledger, sheet)?;
    check_beginner(ledger.system(), sheet)?;
    let sheet = Sheet {
        name: name.into(),
        values: sheet.values.clone(),
        ..Sheet::default()
    };
    ledger.ask(None, Some(person), Matter::Creation(sheet))
}

/// Growth and what is spent come only from play.
fn check_fields(game: &Game, sheet: &Sheet) -> Refused {
    let heading = |field: &Field| Name::new(&crate::roster::Vocabulary::of(game).heading(*field));
    let mut fields = sheet.values.iter().map(|(field, _)| field);
    if let Some(field) = fields.clone().duplicates().next() {
        return Err(Refusal::SaidTwice(heading(field)));
    }
    let earned = fields
        .find(|field| matches!(field, Field::Held { measure, .. } if measure.comes_from_play()));
    earned.map_or(Ok(()), |field| Err(Refusal::NotYoursToSet(heading(field))))
}

/// A13 and I2.
fn check_beginner(system: System, sheet: &Sheet) -> Refused {
    let values = |wanted: fn(&Field) -> bool| {
        sheet
            .values
            .iter()
            .filter(move |(field, _)| wanted(field))
            .filter_map(|(_, value)| *value)
    };
    let levels: Vec<u32> = values(|field| {
        matches!(
            field,
            Field::Held {
                measure: Measure::Level,
                ..
            }
        )
    })
    .collect();
    let (total, highest) = (
        levels.iter().sum::<u32>(),
        levels.iter().copied().max().unwrap_or(0),
    );
    if system == System::Allies {
        return ensure(total <= 3 && highest <= 1, Refusal::CreationLimit(system));
    }
    ensure(highest <= 5, Refusal::CreationLimit(system))?;
    let cap: Option<u32> = values(|field| matches!(field, Field::Trait(_))).sum1();
    cap.filter(|cap| total > *cap)
        .map_or(Ok(()), |cap| Err(Refusal::OverCap { system, cap }))
}
