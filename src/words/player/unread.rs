//! What has happened since a player last looked, and which of it each screen gives away.

use super::lists::TRAILS;
use super::notice::notice;
use crate::intent::{Own, Tap};
use crate::rules::facts::{Audience, Bulletin, Edition, Notice};
use crate::rules::model::Time;
use crate::rules::views::Dossier;
use crate::words::message::Message;
use crate::words::text::{count, relative};

/// How many things `/home` leads with.
const HEADLINES: usize = 6;

/// A notice that its reader has not caught up on.
pub struct NewsItem<'a> {
    pub at: Time,
    pub to: Audience,
    pub notice: &'a Notice,
}

/// Which of the items, newest first, `/home` leads with. What threatens or costs a level is never
/// crowded out.
pub fn headlines(items: &[NewsItem]) -> Vec<usize> {
    let mut chosen: Vec<usize> = (0..items.len())
        .filter(|at| is_news(items[*at].notice))
        .collect();
    chosen.sort_by_key(|at| !is_grave(items[*at].notice));
    chosen.truncate(HEADLINES);
    chosen.sort();
    chosen
}

/// Words that were taken back are none, and the screen itself says the rest better.
fn is_news(notice: &Notice) -> bool {
    if let Notice::Narrated(words) = notice {
        return matches!(words.version, Edition::First | Edition::Revised);
    }
    !matches!(
        notice,
        Notice::Welcome(_)
            | Notice::UnderAttack { .. }
            | Notice::Reminder { .. }
            | Notice::Uses(_)
            | Notice::Bulletin {
                bulletin: Bulletin::Paused,
                ..
            }
    )
}

fn is_grave(notice: &Notice) -> bool {
    matches!(
        notice,
        Notice::Defended(_)
            | Notice::AttackEnded { .. }
            | Notice::Report(_)
            | Notice::SheetChanged { .. }
    )
}

/// The opening of `/home`.
pub(super) fn add(message: Message, items: &[NewsItem], unread: u32) -> Message {
    let chosen = headlines(items);
    let mut lines: Vec<String> = chosen.iter().map(|at| headline(&items[*at])).collect();
    let more = items.iter().filter(|item| is_news(item.notice)).count() - chosen.len();
    if more > 0 {
        lines.push(format!("…and {more} more, in your inbox."));
    }
    let mail =
        (unread > 0).then(|| format!("📬 {} in your inbox.", count(unread, "unread message")));
    message.section("Since you last looked", lines).lines(mail)
}

fn headline(item: &NewsItem) -> String {
    let told = notice(item.notice, item.to);
    let mut line = format!("- {}, {}", told.title, relative(item.at));
    match item.notice {
        // Each of these opens with its upshot, in a line.
        Notice::Defended(_)
        | Notice::AttackEnded { .. }
        | Notice::Lead { .. }
        | Notice::Gifted { .. } => {
            line += &format!(". {}", told.body.lines().next().unwrap_or_default());
        }
        Notice::Report(report) => {
            for change in report
                .levels
                .iter()
                .filter(|change| change.from != change.to)
            {
                line += &format!(
                    ". {} went from {} to **{}**",
                    change.place, change.from, change.to
                );
            }
        }
        _ => {}
    }
    line
}

/// Whether a screen can show anything that a notice says.
pub fn shows_notices(screen: &Own) -> bool {
    match screen {
        Own::Tap(draft) => {
            matches!(draft.tap, Some(Tap::Trace | Tap::Attack)) || draft.number.is_some()
        }
        Own::Home { .. }
        | Own::Leads { .. }
        | Own::Known { .. }
        | Own::Sheet { .. }
        | Own::Orders { .. } => true,
        _ => false,
    }
}

/// Whether a screen shows what a notice says, so that it counts as read when an undo asks.
pub fn shows(screen: &Own, dossier: &Dossier, notice: &Notice) -> bool {
    let trails = notice.trails();
    let newest_lead = dossier.leads().next().map(|lead| lead.number);
    let newest_contact = dossier.contacts().next().map(|contact| contact.number);
    let newest = newest_lead.or(newest_contact).unwrap_or(0);
    // Leads and contacts are listed newest first.
    let mut positions = trails
        .iter()
        .map(|number| newest.saturating_sub(*number) as usize);

    match screen {
        Own::Home { .. } => {
            let is_open_business = matches!(
                notice,
                Notice::UnderAttack { .. }
                    | Notice::Gifted { .. }
                    | Notice::Offered { .. }
                    | Notice::Welcome(_)
                    | Notice::Retired(_)
            );
            is_open_business
                || changes_sheet(notice)
                || changes_orders(notice)
                || positions.any(|position| position < super::home::NEWEST)
        }
        Own::Leads { page } => positions.any(|position| position / TRAILS == *page),
        Own::Known { .. } => {
            !trails.is_empty()
                || matches!(
                    notice,
                    Notice::Acted(_)
                        | Notice::AttackEnded { .. }
                        | Notice::Gifted { .. }
                        | Notice::Report(_)
                )
        }
        Own::Sheet { .. } => changes_sheet(notice),
        Own::Orders { .. } => changes_orders(notice),
        Own::Tap(draft) => trails
            .iter()
            .any(|number| draft.number.is_none_or(|chosen| chosen == *number)),
        _ => false,
    }
}

fn changes_sheet(notice: &Notice) -> bool {
    match notice {
        Notice::SheetChanged { .. } | Notice::Approved(_) => true,
        Notice::Defended(defended) => defended.lost,
        Notice::Report(report) => !report.levels.is_empty(),
        _ => false,
    }
}

fn changes_orders(notice: &Notice) -> bool {
    matches!(
        notice,
        Notice::Aided { .. }
            | Notice::Overridden(_)
            | Notice::ResolvedEarly { .. }
            | Notice::Reordered { .. }
    )
}
