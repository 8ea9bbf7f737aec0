//! The questions that each move asks, and how far a draft has got through them.

use super::{Ask, Draft, Tap};
use crate::rules::model::{CharacterId, Need, OrderKind, System};

/// How far back a menu of leads or contacts reaches. An older one is typed, or paged to.
const TRAILS_OFFERED: u32 = 500;

/// A move, and what must be asked before it can be confirmed.
type Steps = (Tap, &'static [Ask]);

/// In the order of their menu.
const ALLIES: &[Steps] = &[
    (Tap::Use, &[Ask::Action]),
    (Tap::OffList, &[]),
    (Tap::Watch, &[Ask::Action]),
    (Tap::Trace, &[Ask::Number]),
    (Tap::Block, &[Ask::Action, Ask::Amount]),
    (Tap::Attack, &[Ask::Target]),
    (Tap::Defend, &[Ask::Amount]),
    (Tap::Brace, &[Ask::Amount]),
    (Tap::Grow, &[Ask::Amount]),
    (Tap::Buy, &[]),
    (Tap::Combine, &[Ask::Target, Ask::Action, Ask::Amount]),
    (Tap::Follow, &[Ask::Target]),
    (Tap::CheckHold, &[Ask::Target]),
    (Tap::CheckType, &[Ask::Level]),
    (Tap::ReadBlock, &[Ask::Action]),
    (Tap::Share, &[Ask::Number, Ask::Target]),
];

const INFLUENCE: &[Steps] = &[
    (Tap::Use, &[Ask::Action]),
    (Tap::OffList, &[]),
    (Tap::Grow, &[Ask::Amount]),
    (Tap::Watch, &[Ask::Action, Ask::Amount]),
    (Tap::Block, &[Ask::Action, Ask::Amount]),
    (Tap::Trace, &[Ask::Number, Ask::Amount]),
    (Tap::Attack, &[Ask::Number, Ask::Amount]),
    (Tap::Follow, &[Ask::Number, Ask::Amount]),
    (Tap::Guard, &[Ask::Target, Ask::Amount]),
    (Tap::Defend, &[Ask::Amount]),
    (Tap::Conceal, &[Ask::Amount]),
    (Tap::Combine, &[Ask::Target, Ask::Amount]),
    (Tap::Assist, &[Ask::Category, Ask::Amount]),
    (Tap::Buy, &[]),
    (Tap::Share, &[Ask::Number, Ask::Target]),
];

fn steps_of(system: System) -> &'static [Steps] {
    match system {
        System::Allies => ALLIES,
        System::Influence => INFLUENCE,
    }
}

impl Tap {
    /// A system's moves, in the order of their menu.
    pub fn of(system: System) -> impl Iterator<Item = Self> {
        steps_of(system).iter().map(|(tap, _)| *tap)
    }
}

impl Draft {
    /// What its move asks. `None` until it has a move of this system.
    fn asks(&self, system: System) -> Option<&'static [Ask]> {
        let mut steps = steps_of(system).iter();
        let (_, asks) = steps.find(|(tap, _)| Some(*tap) == self.tap)?;
        Some(asks)
    }

    fn has_answered(&self, ask: Ask) -> bool {
        match ask {
            Ask::Place => self.sphere.is_some(),
            Ask::Move => self.tap.is_some(),
            Ask::Action => self.action.is_some() || self.kind.is_some(),
            Ask::Target => self.target.is_some(),
            Ask::Category => self.category.is_some(),
            Ask::Level => self.level.is_some(),
            Ask::Number => self.number.is_some(),
            Ask::Amount => self.uses.is_some() || self.actions.is_some(),
            // These have a default.
            Ask::Extra | Ask::Stealth | Ask::Aid | Ask::Source | Ask::Venue => true,
        }
    }

    /// The first thing that must still be asked. A lead or a contact brings its own sphere.
    pub(super) fn missing(&self, system: System) -> Option<Ask> {
        match self.asks(system) {
            Some(asks) => asks.iter().copied().find(|ask| !self.has_answered(*ask)),
            None if self.sphere.is_none() => Some(Ask::Place),
            None => Some(Ask::Move),
        }
    }

    /// What to ask next. `None` when it is time for the summary.
    pub fn question(&self, system: System) -> Option<Ask> {
        self.asking.or_else(|| self.missing(system))
    }

    /// The draft without its latest answer, if there is one to take back.
    pub fn back(&self, system: System) -> Option<Self> {
        let mut draft = Self {
            asking: None,
            group: 0,
            ..self.clone()
        };
        if self.asking.is_some() {
            return Some(draft);
        }
        self.tap?;
        let asks = self.asks(system).unwrap_or_default().iter();
        match asks.take_while(|ask| self.has_answered(**ask)).last() {
            Some(Ask::Action) => {
                draft.action = None;
                draft.kind = None;
                draft.offer = None;
                draft.uses = None;
                draft.actions = None;
                draft.source = None;
            }
            Some(Ask::Target) => draft.target = None,
            Some(Ask::Category) => draft.category = None,
            Some(Ask::Level) => draft.level = None,
            Some(Ask::Number) => draft.number = None,
            Some(_) => {
                draft.uses = None;
                draft.actions = None;
            }
            None => {
                draft = Self {
                    sphere: self.sphere,
                    city: self.city,
                    ..Self::default()
                };
            }
        }
        Some(draft)
    }

    /// What the player may change from its summary.
    pub(super) fn adjustable(&self, system: System) -> &'static [Ask] {
        let Some(tap) = self.tap else {
            return &[];
        };
        match (system, tap) {
            (System::Influence, Tap::OffList) => &[Ask::Venue],
            (_, Tap::OffList | Tap::Share | Tap::Buy) => &[],
            (System::Allies, Tap::Grow) => &[Ask::Amount, Ask::Source, Ask::Extra],
            (System::Allies, _) => &[Ask::Amount, Ask::Source],
            (System::Influence, Tap::Use) => &[Ask::Extra, Ask::Stealth, Ask::Aid, Ask::Venue],
            (System::Influence, Tap::Watch) if self.kind == Some(OrderKind::Follow) => {
                &[Ask::Amount, Ask::Stealth, Ask::Aid]
            }
            (System::Influence, Tap::Block | Tap::Watch) => {
                &[Ask::Amount, Ask::Stealth, Ask::Aid, Ask::Venue]
            }
            (System::Influence, Tap::Attack | Tap::Follow | Tap::Grow) => {
                &[Ask::Amount, Ask::Stealth, Ask::Aid]
            }
            (System::Influence, Tap::Guard | Tap::Defend) => &[Ask::Amount, Ask::Aid, Ask::Venue],
            (System::Influence, Tap::Combine) => &[Ask::Amount, Ask::Venue],
            (System::Influence, Tap::Assist) => &[Ask::Amount],
            (System::Influence, _) => &[Ask::Amount, Ask::Aid],
        }
    }

    /// Whether it cannot be confirmed until the player has written its details.
    pub fn lacks_details(&self) -> bool {
        self.details.is_none() && matches!(self.tap, Some(Tap::Use | Tap::OffList))
    }

    /// Whether details can be written for it at all.
    pub fn takes_details(&self, system: System) -> bool {
        match self.tap {
            Some(Tap::Use | Tap::OffList) => true,
            Some(Tap::Attack) => system == System::Allies,
            _ => false,
        }
    }

    /// The history that its screen is made from.
    pub fn need(&self, character: CharacterId, system: System) -> Option<Need> {
        let pursues = match self.asks(system) {
            Some(asks) => asks.contains(&Ask::Number),
            // The menu of moves offers a Trace only where there is something to trace.
            None => self.sphere.is_some(),
        };
        pursues.then_some(match (system, self.number) {
            (System::Allies, Some(lead)) => Need::Lead(character, lead),
            (System::Allies, None) => Need::NewestLeads(character, TRAILS_OFFERED),
            (System::Influence, Some(contact)) => Need::Contact(character, contact),
            (System::Influence, None) => Need::NewestContacts(character, TRAILS_OFFERED),
        })
    }
}
