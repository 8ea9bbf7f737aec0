//! What waits for a storyteller (G5, G7).

use serde::{Deserialize, Serialize};

use super::{
    ActionId, CharacterId, CityId, Conversation, EntryId, Game, OrderKey, PersonId, Place,
    RequestId, Roll, Sheet, SphereId, Time,
};

/// Something asked of the storytellers, and what came of it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Request {
    pub id: RequestId,
    pub made: Time,
    pub character: Option<CharacterId>,
    /// Who asks, where they do not play the character yet.
    pub person: Option<PersonId>,
    pub matter: Matter,
    /// `None` while it is open.
    pub verdict: Option<Verdict>,
    pub decided_by: Option<PersonId>,
    /// The player's note, which only storytellers read.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
}

/// What is asked for.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Matter {
    /// A list action that succeeded, and needs its written outcome.
    Outcome {
        place: Place,
        action: ActionId,
        details: String,
        deed: Option<EntryId>,
        #[serde(default, skip_serializing_if = "Option::is_none")]
        order: Option<OrderKey>,
        roll: Option<Roll>,
        /// `None` where a storyteller decided it, apart from the Watches.
        noticed: Option<Vec<CharacterId>>,
        /// Known to be neither secret nor Concealed. An older card does not say.
        #[serde(default, skip_serializing_if = "std::ops::Not::not")]
        overt: bool,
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
        #[serde(default)]
        route: Route,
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
    /// A conversation. When it ends its request is removed, and not settled.
    Question(Conversation),
    /// An NPC's defense window is open, and only a storyteller can Brace for them.
    UnderAttack {
        sphere: SphereId,
        attack: EntryId,
    },
    /// An NPC's Watch or Follow has tripped: their leads or contacts from the `first` on are news.
    Noticed {
        sphere: SphereId,
        first: u32,
    },
}

/// I1, I6: which Influence is to do something off the list, and where. Both are blank in Allies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Route {
    /// The Influence's city.
    pub city: Option<CityId>,
    /// Where it takes effect, if elsewhere.
    pub venue: Option<CityId>,
}

/// How a request was settled.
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
    /// The sphere that it is filed under.
    pub fn sphere(&self) -> Option<SphereId> {
        match self {
            Self::Outcome { place, .. }
            | Self::Purchase { place, .. }
            | Self::Assist { place, .. } => Some(place.sphere),
            Self::OffList { sphere, .. }
            | Self::Offer { sphere, .. }
            | Self::Noticed { sphere, .. }
            | Self::UnderAttack { sphere, .. } => Some(*sphere),
            Self::Claim | Self::Creation(_) | Self::SheetChange { .. } | Self::Question(_) => None,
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
            Self::Creation(sheet) | Self::SheetChange { sheet, .. } => sheet
                .values
                .iter()
                .filter_map(|(field, _)| field.place())
                .collect(),
            Self::OffList { .. }
            | Self::Offer { .. }
            | Self::Claim
            | Self::Question(_)
            | Self::Noticed { .. }
            | Self::UnderAttack { .. } => Vec::new(),
        }
    }

    /// Every sphere that it names.
    pub fn spheres(&self) -> Vec<SphereId> {
        self.places()
            .iter()
            .map(|place| place.sphere)
            .chain(self.sphere())
            .collect()
    }

    /// Every city that it names.
    pub(super) fn cities(&self) -> Vec<CityId> {
        if let Self::OffList { route, .. } = self {
            return route.city.into_iter().chain(route.venue).collect();
        }
        self.places().iter().map(|place| place.city).collect()
    }

    /// The action that it names.
    pub fn action(&self) -> Option<ActionId> {
        match self {
            Self::Outcome { action, .. } | Self::Offer { action, .. } => Some(*action),
            _ => None,
        }
    }
}

impl Request {
    /// Whether it is no part of play. No undo meets it, and it is removed when it ends.
    pub fn is_off_record(&self) -> bool {
        matches!(self.matter, Matter::Question(_) | Matter::Noticed { .. })
    }

    /// Whether it waits for a storyteller. An offer waits for its player.
    pub fn is_queued(&self) -> bool {
        self.verdict.is_none()
            && !matches!(self.matter, Matter::Offer { .. })
            && !self.is_shown_on_its_card()
    }
}

impl Game {
    /// The storytellers' queue, oldest first.
    pub fn queue(&self) -> impl Iterator<Item = &Request> {
        self.requests
            .all()
            .filter(|request| request.is_queued() && !self.has_set_aside(request))
    }
}

impl Request {
    /// What a button knows its card by.
    pub fn card_key(&self) -> (RequestId, Time) {
        (self.id, self.made)
    }
}
