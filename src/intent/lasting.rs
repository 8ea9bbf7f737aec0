//! The buttons that are posted where many can press them. They work in every release, so the names
//! here are part of the stored format.

use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter, EnumString, IntoEnumIterator};

use super::{CardPress, Desk, Intent, Own, Pile, SetupDraft, SlipsFor, Via, Who};
use crate::rules::story::{Held, StoryTask};

/// A button that names what is stored, or needs nothing stored.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Lasting {
    Card(CardPress),
    LateOrder(u32),
    Close(u32),
    Door(Door),
}

/// A screen that opens for whoever presses, as its command would.
#[derive(Clone, Copy, Debug, Display, EnumIter, EnumString, PartialEq, Serialize, Deserialize)]
pub enum Door {
    SetUp,
    Home,
    Inbox,
    Ask,
    Desk,
    Queue,
    Characters,
    Calendar,
    City,
    Settings,
    Claims,
    Purchases,
    Assists,
    Requests,
    Questions,
    Outcomes,
    Turnout,
    Release,
    Gazette,
    Slips,
    Levels,
}

impl From<Door> for Intent {
    fn from(door: Door) -> Self {
        let cards = |pile: Pile| Desk::Cards(pile.into()).into();
        match door {
            Door::SetUp => SetupDraft::default().into(),
            Door::Home => Self::Own(Who::Active, Own::HOME),
            Door::Inbox => Self::Own(Who::Active, Own::INBOX),
            Door::Ask => Self::Ask(Who::Active, None),
            Door::Desk => Desk::Home.into(),
            Door::Queue => cards(Pile::Everything),
            Door::Characters => Desk::Characters.into(),
            Door::Calendar => Desk::Calendar.into(),
            Door::City => Desk::City.into(),
            Door::Settings => Desk::Settings.into(),
            Door::Claims => cards(Pile::Characters),
            Door::Purchases => cards(Pile::Purchases),
            Door::Assists => cards(Pile::Assists),
            Door::Requests => cards(Pile::Requests),
            Door::Questions => cards(Pile::Questions),
            Door::Outcomes => cards(Pile::Outcomes),
            Door::Turnout => Desk::Turnout(0).into(),

            Door::Release => Self::Preview(StoryTask::Release(Held::All).into()),
            Door::Gazette => Desk::Gazette.into(),
            Door::Slips => Desk::slips(SlipsFor::ToChoose).into(),
            Door::Levels => Desk::ExportChanges.into(),
        }
    }
}

impl Lasting {
    pub fn of(intent: &Intent) -> Option<Self> {
        match *intent {
            Intent::Card(press, _) => Some(Self::Card(press)),
            Intent::Close(period) => Some(Self::Close(period)),
            Intent::LateOrder(period) => Some(Self::LateOrder(period)),
            _ => Door::iter()
                .find(|door| Intent::from(*door) == *intent)
                .map(Self::Door),
        }
    }
}

impl From<Lasting> for Intent {
    fn from(button: Lasting) -> Self {
        match button {
            Lasting::Card(press) => Self::Card(press, Via::Alone),
            Lasting::Close(period) => Self::Close(period),
            Lasting::LateOrder(period) => Self::LateOrder(period),
            Lasting::Door(door) => door.into(),
        }
    }
}
