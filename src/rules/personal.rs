//! A player and their characters.
//!
//! G7: sheets are the storytellers'. Creating, claiming or changing a character waits for their
//! approval, and shows nothing until then.

use super::command::Personal;
use super::facts::{Audience, Notice, Refusal, Refused, ensure};
use super::ledger::Ledger;
use super::model::{
    CharacterId, Favourite, Kind, Matter, Name, PersonId, Request, RequestId, Sheet, Verdict,
};
use super::{desk, influence, limits, sheets};

pub(super) fn carry_out(ledger: &mut Ledger, wish: &Personal) -> Refused {
    let person = ledger.caller.person.ok_or(Refusal::NoLongerYours)?;
    match wish {
        Personal::Create(sheet) => ask_to_create(ledger, person, sheet),
        Personal::Claim(character) => claim(ledger, person, *character),
        Personal::Switch(character) => switch(ledger, person, *character),
        Personal::Withdraw(request) => withdraw(ledger, person, *request),
        Personal::Ask {
            character,
            concern,
            text,
        } => super::story::talk::ask_storytellers(ledger, person, *character, concern, text),
        Personal::Erase => {
            ledger.file_under(Kind::Erasure);
            desk::unlink(ledger, person);
            ledger.acknowledge(person, Notice::Erased);
            Ok(())
        }
    }
}

/// Whether someone else plays the character is for the storytellers to say, not for a refusal.
fn claim(ledger: &mut Ledger, person: PersonId, character: CharacterId) -> Refused {
    ledger.check_target(ledger.caller, character)?;
    if ledger.character(character).is_played_by(Some(person)) {
        return Err(Refusal::AlreadyYours(ledger.name(character)));
    }
    let already_asked = ledger
        .waiting(person)
        .any(|request| request.character == Some(character));
    ensure(!already_asked, Refusal::AlreadyAsked)?;
    ledger.concerns(character);
    ledger.ask(Some(character), Some(person), Matter::Claim)
}

fn switch(ledger: &mut Ledger, person: PersonId, character: CharacterId) -> Refused {
    ledger.whose(ledger.caller.as_player(), Some(character))?;
    ledger.check_in_play(character)?;
    ledger.file_under(Kind::Character);
    ledger.put(Favourite { person, character });
    ledger.acknowledge(character, Notice::Switched(ledger.name(character)));
    Ok(())
}

/// G7: whoever asked may take a request back while it waits for a yes or a no. Someone else's
/// request is refused exactly as one that does not exist.
fn withdraw(ledger: &mut Ledger, person: PersonId, id: RequestId) -> Refused {
    let game = ledger.before;
    let is_theirs = |request: &&Request| match request.audience() {
        Audience::Person(asker) => asker == person,
        Audience::Character(character) => game.whose(ledger.caller, Some(character)).is_ok(),
    };
    let request = game
        .requests
        .get(&id)
        .filter(is_theirs)
        .filter(|request| request.awaits_decision())
        .ok_or(Refusal::RequestGone)?;

    if let Some(character) = request.character {
        ledger.concerns(character);
        if let Matter::Assist { order, .. } = request.matter {
            ensure(!game.is_paused(), Refusal::Paused)?;
            return influence::sheet::withdraw(ledger, character, order);
        }
    }
    ledger.file_under(Kind::Request);
    ledger.settle(request, Verdict::Lapsed);
    ledger.acknowledge(
        request.audience(),
        Notice::RequestWithdrawn(game.subject(request)),
    );
    Ok(())
}

fn ask_to_create(ledger: &mut Ledger, person: PersonId, sheet: &Sheet) -> Refused {
    let name = limits::name(&sheet.name)?;
    let mut faults = Vec::new();
    // G1: a clash with a hidden name is left for the storyteller who approves.
    if let Some(known) = ledger
        .targets(ledger.caller)
        .find(|known| known.name.is_same(&name))
    {
        faults.push(Refusal::NameTaken(known.name.clone()));
    }
    let already_asked = ledger.waiting(person).any(|request| {
        matches!(&request.matter, Matter::Creation(asked) if Name::new(&asked.name).is_same(&name))
    });
    ensure(!already_asked, Refusal::AlreadyAsked)?;
    faults.extend(sheets::faults_of_request(ledger, sheet));
    faults.extend(sheets::check_starting(ledger, sheet).err());
    Refusal::all(faults)?;

    let sheet = Sheet {
        name: name.into(),
        values: sheet.values.clone(),
        ..Sheet::default()
    };
    ledger.ask(None, Some(person), Matter::Creation(sheet))
}
