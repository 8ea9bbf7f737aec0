//! Making and settling requests (G5, G7), and the offers that answer some of them.

use super::facts::{
    AskedSheet, Audience, Away, Counted, Notice, Refusal, Refused, RequestLine, Requester, Subject,
};
use super::ledger::Ledger;
use super::limits;
use super::model::{
    ActionId, CharacterId, Game, Kind, ListAction, Matter, Name, Named, Names, PersonId, Place,
    Request, RequestId, Route, Verdict,
};
use crate::rules::ensure;
use crate::rules::facts::StoryRefusal;

/// Whose a request is, and what it is about.
pub fn request_line(request: &Request, names: Names) -> RequestLine {
    let by = match request.audience() {
        Audience::Character(character) => Requester::Character(names.character(character)),
        Audience::Person(person) => Requester::Person(person),
    };
    RequestLine {
        by,
        subject: names.subject(request),
    }
}

impl Request {
    /// Whether it waits for a storyteller's yes or no.
    pub fn awaits_decision(&self) -> bool {
        let asks = matches!(
            self.matter,
            Matter::Purchase { .. }
                | Matter::Assist { .. }
                | Matter::OffList { .. }
                | Matter::Claim
                | Matter::Creation(_)
                | Matter::SheetChange { .. }
        );
        asks && self.verdict.is_none()
    }

    /// Whether it only tells storytellers what an NPC's player would have been told.
    pub fn is_for_an_npc(&self) -> bool {
        matches!(
            self.matter,
            Matter::UnderAttack { .. } | Matter::Noticed { .. }
        )
    }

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

    /// The same, unless it waits for a reopened cycle to be closed again (C3).
    pub fn card_in_play(&self, id: RequestId) -> Refused<&Request> {
        let card = self.open_request(id)?;
        ensure(!self.has_set_aside(card), StoryRefusal::SetAside.into())?;
        Ok(card)
    }

    /// An offer to this character that they have neither taken up nor dropped.
    pub fn open_offer(&self, character: CharacterId, id: RequestId) -> Refused<&Request> {
        self.waiting(character)
            .find(|request| request.id == id && matches!(request.matter, Matter::Offer { .. }))
            .ok_or(Refusal::OfferClosed)
    }

    /// What a character is told of an offer.
    fn word_of_offer(
        &self,
        character: CharacterId,
        request: RequestId,
        action: &ListAction,
        details: &str,
        route: Route,
    ) -> Notice {
        let city = self.city_to_attempt_from(character, action, route);
        let venue = route.venue.or(route.city).filter(|venue| *venue != city);
        let away = venue.map(|venue| Away {
            venue: Named {
                id: venue,
                name: self.city_name(venue),
            },
            rate: self.distance(city, venue).rate,
        });
        Notice::Offered {
            request,
            book: self.book(),
            sphere: Named {
                id: action.sphere,
                name: self.sphere_name(action.sphere),
            },
            action: Named {
                id: action.id,
                name: action.name.clone(),
            },
            level: action.level,
            city,
            away,
            listed: action.listed,
            details: details.to_owned(),
            system: self.system(),
        }
    }

    /// Gives a message that was kept as words the offer that it made, if that is still open.
    pub fn attach_open_offer(&self, notice: &mut Notice) {
        if let Notice::Worded(worded) = notice
            && let Some(request) = worded.offer.and_then(|id| self.requests.get(&id))
            && let Some(character) = request.character
            && let Matter::Offer {
                action, details, ..
            } = &request.matter
            && self.open_offer(character, request.id).is_ok()
        {
            let offer = self.word_of_offer(
                character,
                request.id,
                self.action(*action),
                details,
                Route::default(),
            );
            worded.open_offer = Some(Box::new(offer));
        }
    }

    /// Refuses someone who already has as many open requests as anyone may.
    pub fn room_to_ask(&self, whose: impl Into<Audience>) -> Refused {
        let whose = whose.into();
        // Each sealed endeavor may become an outcome at the close, where nothing can be refused.
        let to_come = match whose {
            Audience::Character(character) => self.sealed_endeavors(character),
            Audience::Person(_) => 0,
        };
        limits::room(
            self.waiting(whose).count() + to_come,
            limits::OPEN_REQUESTS,
            Counted::OpenRequests,
        )
    }

    /// The sheet that a request asks for, as its player wrote it.
    pub fn asked_sheet(&self, request: &Request) -> Option<AskedSheet> {
        let (sheet, why) = match &request.matter {
            Matter::Creation(sheet) => (sheet, None),
            Matter::SheetChange { sheet, why } => (sheet, Some(why.clone())),
            _ => return None,
        };
        let system = self.system();
        let mut values = Vec::new();
        for &(field, value) in &sheet.values {
            values.push((self.names().field(system, field), value.unwrap_or(0)));
        }
        Some(AskedSheet {
            system,
            values,
            why,
        })
    }

    /// What is off the list was given its level for certain words, and those are what is attempted.
    pub fn priced_words(&self, character: CharacterId, attempted: ActionId) -> Option<&str> {
        if self.actions.get(&attempted)?.listed {
            return None;
        }
        self.waiting(character)
            .find_map(|request| match &request.matter {
                Matter::Offer {
                    action, details, ..
                } if *action == attempted => Some(details.as_str()),
                _ => None,
            })
    }

    /// The details of an attempt at a list action, or at an offer.
    pub(super) fn details_of_attempt(
        &self,
        character: CharacterId,
        attempted: ActionId,
        typed: &str,
    ) -> Refused<String> {
        let typed = limits::required(typed, limits::DETAILS)?;
        let priced = self.priced_words(character, attempted);
        Ok(priced.map_or(typed, str::to_owned))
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
            Matter::Question(_) => Subject::Question,
            Matter::Noticed { sphere, .. } => Subject::Sighting(self.sphere(*sphere)),
            Matter::UnderAttack { sphere, .. } => Subject::Defense(self.sphere(*sphere)),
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
            note: None,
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
        self.file_under(Kind::Request);
        if let Some(sphere) = matter.sphere() {
            self.within(sphere);
        }
        let request = self.enqueue(character, person, matter);
        self.before.room_to_ask(request.audience())?;
        self.before.room_to_write(request.audience())?;
        self.acknowledge(request.audience(), Notice::Asked(self.subject(&request)));
        Ok(())
    }

    /// Closes a request. Nobody decides one that lapses.
    pub fn settle(&mut self, request: &Request, verdict: Verdict) {
        if request.is_off_record() {
            return self.remove(request.clone());
        }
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
    pub fn offer(
        &mut self,
        character: CharacterId,
        action: &ListAction,
        details: &str,
        route: Route,
    ) {
        let matter = Matter::Offer {
            sphere: action.sphere,
            action: action.id,
            details: details.to_owned(),
        };
        let request = self.enqueue(Some(character), None, matter);
        let notice = self.word_of_offer(character, request.id, action, details, route);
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
