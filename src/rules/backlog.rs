//! A bound on the memory that waiting requests and orders take, whatever players write.

use super::facts::{Audience, Counted, Refused};
use super::limits;
use super::model::{CharacterId, Game, Matter, Order, OrderAim, Request};

/// About what a record takes in memory, without its text.
const RECORD_BYTES: usize = 350;

/// Whose backlog counts against one allowance.
#[derive(Clone, Copy, PartialEq)]
enum Sharers {
    Listed(CharacterId),
    Unlisted,
    /// People who ask in their own name.
    Newcomers,
}

fn text_of_request(request: &Request) -> usize {
    let matter = match &request.matter {
        Matter::Outcome { details, .. }
        | Matter::OffList { details, .. }
        | Matter::Offer { details, .. } => details.len(),
        Matter::SheetChange { why, .. } => why.len(),
        Matter::Question(talk) => talk.speeches.iter().map(|said| said.text.len()).sum(),
        Matter::Purchase { .. }
        | Matter::Assist { .. }
        | Matter::Claim
        | Matter::Creation(_)
        | Matter::Noticed { .. }
        | Matter::UnderAttack { .. } => 0,
    };
    matter + request.note.as_ref().map_or(0, String::len)
}

fn text_of_order(order: &Order) -> usize {
    let details = match &order.aim {
        OrderAim::Act { details, .. } => details.len(),
        _ => 0,
    };
    details + order.note.as_ref().map_or(0, String::len)
}

impl Game {
    /// Refuses someone whose backlog has used up their allowance.
    ///
    /// G1: a character's allowance is their own, and turns only on the length of the public list of
    /// names. So the refusal says nothing of what others have waiting.
    pub fn room_to_write(&self, whose: impl Into<Audience>) -> Refused {
        let sharers = self.sharers(whose.into());
        let mut bytes = 0;
        for request in self.requests.all() {
            if request.verdict.is_none() && self.sharers(request.audience()) == sharers {
                bytes += RECORD_BYTES + text_of_request(request);
            }
        }
        let mut listed = 0;
        for character in self.characters.all() {
            listed += usize::from(character.is_known());
            if self.sharers(character.id.into()) == sharers {
                for order in self.orders.of((character.id, self.period().number)) {
                    bytes += RECORD_BYTES + text_of_order(order);
                }
            }
        }
        let allowance = match sharers {
            Sharers::Listed(_) => limits::BACKLOG_KIB / listed.max(limits::LEAST_SHARERS),
            Sharers::Unlisted | Sharers::Newcomers => limits::BACKLOG_KIB / 4,
        };
        limits::room(bytes >> 10, allowance, Counted::BacklogKib)
    }

    fn sharers(&self, whose: Audience) -> Sharers {
        match whose {
            Audience::Character(id) if self.character(id).is_known() => Sharers::Listed(id),
            Audience::Character(_) => Sharers::Unlisted,
            Audience::Person(_) => Sharers::Newcomers,
        }
    }

    /// About how many bytes it takes in memory.
    pub fn weight(&self) -> usize {
        let requests = self.requests.all().map(text_of_request);
        let orders = self.orders.all().map(text_of_order);
        let held = self
            .passages
            .all()
            .flat_map(|passage| &passage.text)
            .map(String::len);
        self.size() * RECORD_BYTES + requests.chain(orders).chain(held).sum::<usize>()
    }
}
