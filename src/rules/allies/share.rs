//! A33: passing a lead on.

use super::witness;
use crate::rules::facts::{Notice, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{Caller, CharacterId, Clue, Game, Kind, Lead};

impl Game {
    /// A33: a lead's holder can pass it once to each character of another player.
    pub fn check_share(
        &self,
        caller: Caller,
        giver: CharacterId,
        number: u32,
        recipient: CharacterId,
    ) -> Refused<&Lead> {
        let lead = self.own_lead(giver, number)?;
        self.check_recipient(caller, giver, recipient)?;
        ensure(
            !lead.shared_with.contains(&recipient),
            Refusal::AlreadyShared(self.names_for(giver).character(recipient)),
        )?;
        Ok(lead)
    }
}

/// A33: it costs nothing. The recipient gets what the lead first said and the giver's name, and
/// not what was Traced.
pub fn share(
    ledger: &mut Ledger,
    giver: CharacterId,
    number: u32,
    recipient: CharacterId,
) -> Refused {
    let game = ledger.before;
    let lead = game.check_share(ledger.caller, giver, number, recipient)?;
    let deed = game.deeds.get(&lead.deed).ok_or(Refusal::Gone)?;
    ledger.file_under(Kind::Trace);
    ledger.within(lead.sphere);
    ledger.rely_on_name(giver, recipient);

    let clue = Clue {
        giver: Some(ledger.reveal(recipient, giver).name),
        met_own_block: false,
        ..lead.clue.clone()
    };
    for named in witness::named_in(&clue, deed) {
        ledger.pass_name_on(giver, recipient, named, deed.entry);
    }
    witness::tell_of(ledger, recipient, deed, clue);

    let mut passed_on = lead.clone();
    passed_on.shared_with.push(recipient);
    ledger.put(passed_on);
    let notice = Notice::Shared {
        lead: number,
        to: game.names_for(giver).character(recipient),
    };
    ledger.acknowledge(giver, notice);
    Ok(())
}
