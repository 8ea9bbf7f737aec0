//! Buttons carry only an id that the store resolves, so they work after a restart and give nothing away.

use std::fmt::{self, Display};

use serenity::all::CreateActionRow;

use super::layout;
use crate::intent::{CardPress, Intent, Lasting};
use crate::rules::model::{DAY, PersonId, RequestId, Time};
use crate::store::panels::Panel;
use crate::store::{ChronicleId, Store, Stored};
use crate::words::message::{Button, Message};

/// How long the buttons of a private reply work. Those of a DM never expire.
const REPLY_LIFE: i64 = 90 * DAY;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum ButtonId {
    /// One of the presser's own.
    Own(Panel, usize),
    /// In a channel, where anyone who reads it may press it.
    Posted(Lasting),
}

impl Display for ButtonId {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Own(panel, index) => write!(f, "p:{}:{}:{index}", panel.number, panel.made.0),
            Self::Posted(Lasting::Door(door)) => write!(f, "d:{door}"),
            Self::Posted(Lasting::Close(period)) => write!(f, "c:{period}"),
            Self::Posted(Lasting::LateOrder(period)) => write!(f, "l:{period}"),
            Self::Posted(Lasting::Card(CardPress {
                request,
                made,
                action,
            })) => write!(f, "q:{}:{}:{action}", request.0, made.0),
        }
    }
}

impl ButtonId {
    pub fn read(id: &str) -> Option<Self> {
        match id.split(':').collect::<Vec<_>>()[..] {
            ["p", number, made, index] => Some(Self::Own(
                Panel {
                    number: number.parse().ok()?,
                    made: Time(made.parse().ok()?),
                },
                index.parse().ok()?,
            )),
            ["d", door] => Some(Self::Posted(Lasting::Door(door.parse().ok()?))),
            ["c", period] => Some(Self::Posted(Lasting::Close(period.parse().ok()?))),
            ["l", period] => Some(Self::Posted(Lasting::LateOrder(period.parse().ok()?))),
            ["q", request, made, action] => Some(Self::Posted(Lasting::Card(CardPress {
                request: RequestId(request.parse().ok()?),
                made: Time(made.parse().ok()?),
                action: action.parse().ok()?,
            }))),
            _ => None,
        }
    }
}

/// Who a message's buttons are for.
#[derive(Clone, Copy)]
pub struct Holder {
    pub person: PersonId,
    pub chronicle: Option<ChronicleId>,
    pub in_dm: bool,
}

impl Holder {
    pub async fn keep(self, store: &Store, now: Time, intents: &[&Intent]) -> Stored<Panel> {
        store
            .add_panel(
                self.person,
                self.chronicle,
                intents,
                now,
                (!self.in_dm).then_some(now + REPLY_LIFE),
            )
            .await
    }

    pub async fn rows(
        self,
        store: &Store,
        now: Time,
        message: &Message,
    ) -> Stored<Vec<CreateActionRow>> {
        let intents = message.intents();
        if intents.is_empty() {
            return Ok(Vec::new());
        }
        let panel = self.keep(store, now, &intents).await?;
        Ok(layout::rows(
            &message.buttons,
            message.menu.as_ref(),
            |index| ButtonId::Own(panel, index),
        ))
    }
}

pub fn card_rows(buttons: &[Button]) -> Vec<CreateActionRow> {
    layout::rows(buttons, None, |index| {
        ButtonId::Posted(
            Lasting::of(&buttons[index].intent).expect("only lasting buttons are posted"),
        )
    })
}
