//! D8: passing a contact on.

use super::close::add_contact;
use crate::rules::facts::{Foreign, Notice, Numbered, Refusal, Refused, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::model::{Caller, CharacterId, Contact, Game, Kind, Meeting, Time};
use crate::rules::rulebook::Book;

impl Game {
    /// One of a character's contacts, which must have been recalled.
    pub(super) fn own_contact(&self, holder: CharacterId, number: u32) -> Refused<&Contact> {
        self.contacts.get(&(holder, number)).ok_or(Refusal::NoSuch {
            noun: Numbered::Contact,
            number,
        })
    }

    /// D8: a contact that you have Traced can be passed once to each character of another player.
    pub fn check_contact_share(
        &self,
        caller: Caller,
        giver: CharacterId,
        number: u32,
        recipient: CharacterId,
        now: Time,
    ) -> Refused<&Contact> {
        ensure(
            self.book() == Book::DarkEpics,
            Refusal::OtherBook(Foreign::Share),
        )?;
        self.month_is_open(caller, now)?;
        let contact = self.own_contact(giver, number)?;
        ensure(contact.named, Refusal::NotTraced)?;
        self.check_recipient(caller, giver, recipient)?;
        ensure(contact.other != recipient, Refusal::TheirOwnContact)?;
        ensure(
            !contact.shared_with.contains(&recipient),
            Refusal::AlreadyShared(self.names_for(giver).character(recipient)),
        )?;
        Ok(contact)
    }
}

/// D8: it costs nothing. The recipient gets it untraced and nameless, with the giver's name, and
/// pursues it with their Influence of that category and city, whatever they hold.
pub fn share(
    ledger: &mut Ledger,
    giver: CharacterId,
    number: u32,
    recipient: CharacterId,
) -> Refused {
    let game = ledger.before;
    let contact = game.check_contact_share(ledger.caller, giver, number, recipient, ledger.now)?;
    ledger.file_under(Kind::Trace);
    ledger.within(contact.sphere);
    ledger.rely_on_name(giver, recipient);
    ledger.reveal(recipient, giver);

    let period = game.period();
    let passed = Contact {
        holder: recipient,
        city: contact.venue,
        meeting: Meeting::Passed {
            by: giver,
            period: period.number,
        },
        month: period.month,
        named: false,
        shared_with: Vec::new(),
        ..*contact
    };
    let passed = add_contact(ledger, passed);
    ledger.tell(recipient, Notice::Contact(ledger.contact_view(&passed)));

    let mut own = contact.clone();
    own.shared_with.push(recipient);
    ledger.put(own);
    let to = game.names_for(giver).character(recipient);
    ledger.acknowledge(
        giver,
        Notice::SharedContact {
            contact: number,
            to,
        },
    );
    Ok(())
}
