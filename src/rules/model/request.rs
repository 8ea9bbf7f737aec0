//! What waits for a storyteller (G5, G7).

use serde::{Deserialize, Serialize};

use super::{
    ActionId, CharacterId, CityId, EntryId, Field, Game, ListAction, Name, PersonId, Place,
    RequestId, Roll, Sheet, SphereId, Time,
};
use crate::rules::facts::{Audience, Notice, Refusal, Refused, Subject};
use crate::rules::ledger::Ledger;
use crate::rules::limits;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub id: RequestId,
    pub made: Time,
    pub character: Option<CharacterId>,
    /// Who asks, where they do not play the character yet.
    pub person: Option<PersonId>,
    pub matter: Matter,
    pub verdict: Option<Verdict>,
    pub decided_by: Option<PersonId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Matter {
    /// A list action that succeeded, and needs its written outcome.
    Outcome {
        place: Place,
        action: ActionId,
        details: String,
        deed: Option<EntryId>,
        roll: Option<Roll>,
        /// `None` where a storyteller decided it, apart from the Watches.
        noticed: Option<Vec<CharacterId>>,
    },
    Purchase {
        place: Place,
        level: u32,
    },
    /// I7. The order holds the actions while the storytellers decide.
    Assist {
        place: Place,
        from: SphereId,
        actions: u32,
        order: u32,
    },
    OffList {
        sphere: SphereId,
        details: String,
    },
    /// A storyteller's answer to an off-list request. It waits for the player, not in the queue.
    Offer {
        sphere: SphereId,
        action: ActionId,
        details: String,
    },
    Claim,
    Creation(Sheet),
    SheetChange {
        sheet: Sheet,
        why: String,
    },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Verdict {
    Approved,
    Declined,
    Narrated,
    Routine,
    Offered,
    /// Withdrawn, taken up, or overtaken by events.
    Lapsed,
}

impl Matter {
    pub fn sphere(&self) -> Option<SphereId> {
        match self {
            Self::Outcome { place, .. }
            | Self::Purchase { place, .. }
            | Self::Assist { place, .. } => Some(place.sphere),
            Self::OffList { sphere, .. } | Self::Offer { sphere, .. } => Some(*sphere),
            Self::Claim | Self::Creation(_) | Self::SheetChange { .. } => None,
        }
    }

    fn places(&self) -> Vec<Place> {
        match self {
            Self::Outcome { place, .. } | Self::Purchase { place, .. } => vec![*place],
            Self::Assist { place, from, .. } => vec![
                *place,
                Place {
                    sphere: *from,
                    ..*place
                },
            ],
            Self::Creation(sheet) | Self::SheetChange { sheet, .. } => {
                let place = |(field, _): &(Field, _)| match *field {
                    Field::Held { sphere, city, .. } => Some(Place { sphere, city }),
                    Field::Trait(_) => None,
                };
                sheet.values.iter().filter_map(place).collect()
            }
            Self::OffList { .. } | Self::Offer { .. } | Self::Claim => Vec::new(),
        }
    }

    /// Every sphere that it names.
    pub(super) fn spheres(&self) -> Vec<SphereId> {
        self.places()
            .iter()
            .map(|place| place.sphere)
            .chain(self.sphere())
            .collect()
    }

    pub(super) fn cities(&self) -> Vec<CityId> {
        self.places().iter().map(|place| place.city).collect()
    }

    pub fn action(&self) -> Option<ActionId> {
        match self {
            Self::Outcome { action, .. } | Self::Offer { action, .. } => Some(*action),
            _ => None,
        }
    }
}

impl Request {
    pub fn is_queued(&self) -> bool {
        self.verdict.is_none() && !matches!(self.matter, Matter::Offer { .. })
    }

    /// Who is told the answer.
    pub fn audience(&self) -> Audience {
        self.person
            .map(Audience::Person)
            .or(self.character.map(Audience::Character))
            .expect("someone asked")
    }
}

impl Game {
    /// The storytellers' queue, oldest first.
    pub fn queue(&self) -> impl Iterator<Item = &Request> {
        self.requests.all().filter(|request| request.is_queued())
    }

    /// Someone's own open requests. A claim is its claimant's, never the character's.
    pub fn waiting(&self, whose: impl Into<Audience>) -> impl Iterator<Item = &Request> {
        let whose = whose.into();
        self.requests
            .all()
            .filter(move |request| request.verdict.is_none() && request.audience() == whose)
    }

    pub fn open_offer(&self, character: CharacterId, id: RequestId) -> Refused<&Request> {
        self.waiting(character)
            .find(|request| request.id == id)
            .ok_or(Refusal::OfferClosed)
    }

    pub fn room_to_ask(&self, whose: impl Into<Audience>) -> Refused {
        limits::room(
            self.waiting(whose).count(),
            limits::OPEN_REQUESTS,
            "things waiting for a storyteller",
        )
    }

    pub fn subject(&self, request: &Request) -> Subject {
        match &request.matter {
            Matter::Outcome { action, .. } | Matter::Offer { action, .. } => {
                let action = self.action(*action);
                Subject::Action {
                    sphere: self.sphere_name(action.sphere),
                    action: action.name.clone(),
                }
            }
            Matter::Purchase { place, level } => Subject::Purchase {
                place: self.place_name(*place),
                level: *level,
            },
            Matter::Assist {
                place,
                from,
                actions,
                ..
            } => Subject::Assist {
                place: self.place_name(*place),
                from: self.sphere_name(*from),
                actions: *actions,
            },
            Matter::OffList { sphere, .. } => Subject::OffList {
                sphere: self.sphere_name(*sphere),
            },
            Matter::Claim => {
                Subject::Claim(self.name(request.character.expect("a claim names its character")))
            }
            Matter::Creation(sheet) => Subject::Creation(Name::new(&sheet.name)),
            Matter::SheetChange { .. } => Subject::SheetChange,
        }
    }
}

impl Ledger<'_> {
    pub fn enqueue(
        &mut self,
        character: Option<CharacterId>,
        person: Option<PersonId>,
        matter: Matter,
    ) -> Request {
        let id = RequestId(self.new_id());
        let request = Request {
            id,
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
        self.kind = crate::rules::facts::Kind::Request;
        if let Some(sphere) = matter.sphere() {
            self.within(sphere);
        }
        let request = self.enqueue(character, person, matter);
        self.before.room_to_ask(request.audience())?;
        self.acknowledge(request.audience(), Notice::Asked(self.subject(&request)));
        Ok(())
    }

    pub fn settle(&mut self, request: &Request, verdict: Verdict) {
        let decided_by = self.caller.person.filter(|_| verdict != Verdict::Lapsed);
        self.put(Request {
            verdict: Some(verdict),
            decided_by,
            ..request.clone()
        });
    }

    pub fn lapse(&mut self, which: impl Fn(&Request) -> bool) {
        let open = self
            .requests
            .all()
            .filter(|request| request.verdict.is_none() && which(request));
        for request in open.cloned().collect::<Vec<_>>() {
            self.settle(&request, Verdict::Lapsed);
        }
    }

    pub fn offer(&mut self, character: CharacterId, action: &ListAction, details: &str) {
        let matter = Matter::Offer {
            sphere: action.sphere,
            action: action.id,
            details: details.to_owned(),
        };
        let notice = Notice::Offered {
            request: self.enqueue(Some(character), None, matter).id,
            sphere: self.sphere_name(action.sphere),
            action: action.name.clone(),
            level: action.level,
            listed: action.listed,
            details: details.to_owned(),
            system: self.system(),
        };
        self.tell(character, notice);
    }

    /// What is off the list is offered for one attempt, even if it is typed and not pressed.
    pub fn take_up_offer(&mut self, character: CharacterId, attempted: ActionId) {
        let game = self.before;
        let offers = |it: &&Request| matches!(it.matter, Matter::Offer { action, .. } if action == attempted);
        if let Some(request) = game
            .waiting(character)
            .find(offers)
            .filter(|_| !game.action(attempted).listed)
        {
            self.settle(request, Verdict::Lapsed);
        }
    }
}
