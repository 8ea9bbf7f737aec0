//! Making and settling requests (G5, G7), and the offers that answer some of them.

use super::facts::{Audience, Counted, Notice, Refusal, Refused, Subject};
use super::ledger::Ledger;
use super::limits;
use super::model::{
    ActionId, CharacterId, Game, Kind, ListAction, Matter, Name, Named, Names, PersonId, Place,
    Request, RequestId, Verdict,
};

impl Request {
    /// Who is told the answer: the person, where they do not play the character yet.
    pub fn audience(&self) -> Audience {
        match self.person {
            Some(person) => Audience::Person(person),
            None => Audience::Character(self.character.expect("someone asked")),
        }
    }
}

impl Game {
    /// A request that nobody has settled.
    pub fn open_request(&self, id: RequestId) -> Refused<&Request> {
        let request = self.requests.get(&id).ok_or(Refusal::RequestGone)?;
        if let Some(verdict) = request.verdict {
            return Err(Refusal::AlreadyDecided {
                verdict,
                by: request.decided_by,
            });
        }
        Ok(request)
    }

    /// An offer to this character that they have neither taken up nor dropped.
    pub fn open_offer(&self, character: CharacterId, id: RequestId) -> Refused<&Request> {
        self.waiting(character)
            .find(|request| request.id == id && matches!(request.matter, Matter::Offer { .. }))
            .ok_or(Refusal::OfferClosed)
    }

    /// Refuses someone who already has as many open requests as anyone may.
    pub fn room_to_ask(&self, whose: impl Into<Audience>) -> Refused {
        limits::room(
            self.waiting(whose).count(),
            limits::OPEN_REQUESTS,
            Counted::OpenRequests,
        )
    }

    /// What a request is about, under today's names.
    pub fn subject(&self, request: &Request) -> Subject {
        self.names().subject(request)
    }
}

impl Names<'_> {
    /// What a request is about, as whoever made it is told.
    pub fn subject(self, request: &Request) -> Subject {
        match &request.matter {
            Matter::Outcome {
                place: Place { sphere, .. },
                action,
                ..
            }
            | Matter::Offer { sphere, action, .. } => Subject::Action {
                sphere: self.sphere(*sphere),
                action: self.action(*action),
            },
            Matter::Purchase { place, level } => Subject::Purchase {
                place: self.place(*place),
                level: *level,
            },
            Matter::Assist {
                place,
                from,
                actions,
                ..
            } => Subject::Assist {
                place: self.place(*place),
                from: self.sphere(*from),
                actions: *actions,
            },
            Matter::OffList { sphere, .. } => Subject::OffList {
                sphere: self.sphere(*sphere),
            },
            Matter::Claim => {
                let claimed = request.character.expect("a claim names its character");
                Subject::Claim(self.character(claimed))
            }
            Matter::Creation(sheet) => Subject::Creation(Name::new(&sheet.name)),
            Matter::SheetChange { .. } => Subject::SheetChange,
        }
    }
}

impl Ledger<'_> {
    /// Opens a request, and tells nobody.
    pub fn enqueue(
        &mut self,
        character: Option<CharacterId>,
        person: Option<PersonId>,
        matter: Matter,
    ) -> Request {
        let request = Request {
            id: RequestId(self.new_id()),
            made: self.now,
            character,
            person,
            matter,
            verdict: None,
            decided_by: None,
        };
        self.put(request.clone());
        request
    }

    /// Queues a player's request, and tells them that it waits.
    pub fn ask(
        &mut self,
        character: Option<CharacterId>,
        person: Option<PersonId>,
        matter: Matter,
    ) -> Refused {
        self.kind = Kind::Request;
        if let Some(sphere) = matter.sphere() {
            self.within(sphere);
        }
        let request = self.enqueue(character, person, matter);
        self.before.room_to_ask(request.audience())?;
        self.acknowledge(request.audience(), Notice::Asked(self.subject(&request)));
        Ok(())
    }

    /// Closes a request. Nobody decides one that lapses.
    pub fn settle(&mut self, request: &Request, verdict: Verdict) {
        let decided_by = self.caller.person.filter(|_| verdict != Verdict::Lapsed);
        self.put(Request {
            verdict: Some(verdict),
            decided_by,
            ..request.clone()
        });
    }

    /// Closes each open request that events have overtaken.
    pub fn lapse(&mut self, is_overtaken: impl Fn(&Request) -> bool) {
        let overtaken: Vec<Request> = self
            .requests
            .all()
            .filter(|request| request.verdict.is_none() && is_overtaken(request))
            .cloned()
            .collect();
        for request in overtaken {
            self.settle(&request, Verdict::Lapsed);
        }
    }

    /// Offers a character an action to attempt, and tells them.
    pub fn offer(&mut self, character: CharacterId, action: &ListAction, details: &str) {
        let matter = Matter::Offer {
            sphere: action.sphere,
            action: action.id,
            details: details.to_owned(),
        };
        let request = self.enqueue(Some(character), None, matter);
        let notice = Notice::Offered {
            request: request.id,
            sphere: Named {
                id: action.sphere,
                name: self.sphere_name(action.sphere),
            },
            action: Named {
                id: action.id,
                name: action.name.clone(),
            },
            level: action.level,
            city: self.settings().home,
            listed: action.listed,
            details: details.to_owned(),
            system: self.system(),
        };
        self.tell(character, notice);
    }

    /// What is off the list is offered for one attempt, even if it is typed and not pressed.
    pub fn take_up_offer(&mut self, character: CharacterId, attempted: ActionId) {
        let game = self.before;
        if game.action(attempted).listed {
            return;
        }
        let offer = game.waiting(character).find(
            |request| matches!(request.matter, Matter::Offer { action, .. } if action == attempted),
        );
        if let Some(offer) = offer {
            self.settle(offer, Verdict::Lapsed);
        }
    }
}
