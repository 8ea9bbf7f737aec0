//! Word of a pause, a deadline or a change of rule. It is the same for everyone.

use super::alert;
use super::influence::with_orders_button;
use crate::intent::{Guide, Topic};
use crate::rules::facts::{Bulletin, OrderView, PeriodEnd, RuleChange};
use crate::rules::model::{CharacterId, System};
use crate::words::house::meaning;
use crate::words::message::Message;
use crate::words::player::influence;
use crate::words::text::{count, moment, month};

/// A bulletin in fixed words, with no buttons.
pub fn bulletin(bulletin: &Bulletin) -> Message {
    match bulletin {
        Bulletin::Paused => alert("The chronicle is paused")
            .line("No timer runs and no move can be made. You will be told when play resumes."),
        Bulletin::Resumed(None) => {
            alert("Play resumes").line("Every timer runs on from where it stopped.")
        }
        Bulletin::Resumed(Some(end)) => alert("Play resumes")
            .line("Every timer runs on from where it stopped, and you have the time that was left.")
            .line(new_end(end)),
        Bulletin::Extended { end, days, total } => later(end).lines(extended_in_all(*days, *total)),
        Bulletin::Skipped(end) => later(end),
        Bulletin::Deadline { end, then } => alert("A new deadline")
            .line(new_end(end))
            .lines(then.map(|then| format!("The one after it is {}.", moment(then)))),
        Bulletin::Rules { changes, end } => {
            let title = match changes[..] {
                [_] => "A house rule has changed",
                _ => "House rules have changed",
            };
            alert(title)
                .lines(changes.iter().map(rule_change))
                .lines(end.as_ref().map(new_end))
        }
    }
}

/// An extension of an extension says the total.
pub fn extended_in_all(days: u32, total: u32) -> Option<String> {
    (total > days).then(|| {
        format!(
            "That makes {} more than planned, in all.",
            count(total, "day")
        )
    })
}

/// A bulletin for one character, with what it does to their own orders.
pub(super) fn personal(news: &Bulletin, unfit: &[OrderView], to: CharacterId) -> Message {
    let message = bulletin(news).section(
        "These no longer fit, and will be void unless you withdraw them and file again",
        unfit.iter().map(influence::numbered),
    );
    match news {
        Bulletin::Rules { .. } if unfit.is_empty() => {
            message.button("House rules", Guide::Rules(Some(Topic::HouseRules)))
        }
        Bulletin::Rules { .. } => with_orders_button(message, to),
        Bulletin::Extended { end, .. }
        | Bulletin::Skipped(end)
        | Bulletin::Deadline { end, .. }
        | Bulletin::Resumed(Some(end))
            if end.system == System::Influence =>
        {
            with_orders_button(message, to)
        }
        _ => message,
    }
}

fn later(end: &PeriodEnd) -> Message {
    let title = match end.system {
        System::Allies => "Uses return later",
        System::Influence => "More time for orders",
    };
    alert(title).line(new_end(end))
}

fn new_end(end: &PeriodEnd) -> String {
    let at = moment(end.at);
    match end.system {
        System::Allies => format!("This period now ends on {at}, when spent uses return."),
        System::Influence => format!(
            "Orders for {} now lock on {at}. Those already filed stand.",
            month(end.name)
        ),
    }
}

fn rule_change(RuleChange { from, to }: &RuleChange) -> String {
    format!("{}: {from} → **{to}**", meaning(to.rule()))
}
