//! What Confirm would do, read from the ruling itself: what matters most, and then every row.

use itertools::Itertools;

use super::account::{self, Tense};
use super::amendment::{self, request_line};
use super::import::{FileHolds, Rehearsal};
use super::writing;
use crate::rules::account::{amendments, new_requests};
use crate::rules::facts::{Amendment, Headline, Notice, QueueNotice, Renumbered};
use crate::rules::model::{Character, FieldName, Matter, OrderState, Row};
use crate::rules::story::{Rumour, hearers};
use crate::words::player::influence;
use crate::words::player::talk::captioned;
use crate::words::text::{and, count, quote, rich_quote, some_of};

/// How many names lead a preview. The rows under it have them all.
const NAMED: usize = 12;

/// Levels that fall, words that become public, and who will be told.
pub(super) fn stakes(held: &FileHolds, rehearsal: &Rehearsal) -> Vec<String> {
    let ruling = rehearsal.ruling;
    let names = ruling.game.names();
    let [mut retired, mut shown, mut listed, mut waiting] = [const { Vec::new() }; 4];
    let mut gazette = 0;
    for change in &ruling.changes {
        let was = |test: fn(&Character) -> bool| matches!(&change.before, Some(Row::Character(old)) if test(old));
        match &change.after {
            Some(Row::Character(is)) if is.is_known() && !was(Character::is_known) => {
                shown.push(is.name.clone())
            }
            Some(Row::Character(is)) if is.is_retired() && was(|old| !old.is_retired()) => {
                retired.push(is.name.clone())
            }
            Some(Row::ListAction(action)) if action.listed => listed.push(action.name.clone()),
            Some(Row::Passage(words)) if words.held => {
                waiting.push(names.character(words.character))
            }
            Some(Row::Clipping(_)) => gazette += 1,
            _ => {}
        }
    }
    let mut lines = Vec::new();
    for (lead, all) in [
        ("⚠️ **Levels that fall:**", falls(rehearsal)),
        (
            "⚠️ **Out of play:**",
            retired.iter().map(ToString::to_string).collect(),
        ),
        (
            "**Every player will see these names:**",
            shown.iter().map(ToString::to_string).collect(),
        ),
        (
            "**Every player can read these in `/rules`:**",
            listed.iter().map(|name| format!("“{name}”")).collect(),
        ),
        (
            "**For the gazette, which everyone reads:**",
            Vec::from_iter((gazette > 0).then(|| count(gazette, "line"))),
        ),
        (
            "**Held until the release, for:**",
            waiting.iter().unique().map(ToString::to_string).collect(),
        ),
    ] {
        if !all.is_empty() {
            lines.push(format!("{lead} {}", some_of(all, NAMED)));
        }
    }
    if matches!(held, FileHolds::HouseRules(_)) && !ruling.changes.is_empty() {
        lines.push("**Players are told of each change.**".into());
    }
    lines.extend(account::closing_lines(
        rehearsal.account,
        names,
        Tense::Preview,
    ));
    lines
}

fn falls(rehearsal: &Rehearsal) -> Vec<String> {
    let ruling = rehearsal.ruling;
    let mut falls = Vec::new();
    for amendment in amendments(rehearsal.account, &ruling.changes, ruling.game.names()) {
        let Amendment::Character { name, numbers, .. } = amendment else {
            continue;
        };
        for Renumbered { field, from, to } in numbers {
            if to < from && matches!(field, FieldName::Held { measure, .. } if !measure.is_spent())
            {
                falls.push(format!(
                    "{name}'s {field} {} → {}",
                    from.unwrap_or(0),
                    to.unwrap_or(0)
                ));
            }
        }
    }
    falls
}

/// Everything that would change.
pub(super) fn rows(held: &FileHolds, rehearsal: &Rehearsal) -> Vec<String> {
    let Rehearsal {
        ruling, account, ..
    } = *rehearsal;
    let names = ruling.game.names();
    let mut lines = Vec::new();
    if let Headline::Story(headline) = &account.headline {
        lines.extend(writing::summary(headline, &ruling.changes));
    }
    match held {
        FileHolds::Orders(_) => lines.extend(orders(rehearsal)),
        FileHolds::Rumours(rumours) => {
            lines.extend(rumours.iter().map(|each| rumour(each, rehearsal)))
        }
        FileHolds::Outcomes(_) => lines.extend(outcomes(rehearsal)),
        FileHolds::Roster(_) | FileHolds::Actions(_) | FileHolds::HouseRules(_) => {
            for amendment in amendments(account, &ruling.changes, names) {
                lines.extend(amendment::words(&amendment).lines());
            }
        }
    }
    lines
}

/// Each under its own move, so that a wrong card's number is seen.
fn outcomes(rehearsal: &Rehearsal) -> Vec<String> {
    let ruling = rehearsal.ruling;
    let mut lines = Vec::new();
    for change in &ruling.changes {
        if let Some(Row::Passage(words)) = &change.after {
            let name = ruling.game.name(words.character);
            lines.push(format!(
                "**{}**",
                captioned(&name.to_string(), &words.caption)
            ));
        }
        lines.extend(writing::changed(
            std::slice::from_ref(change),
            ruling.game.names(),
        ));
    }
    lines
}

fn orders(rehearsal: &Rehearsal) -> Vec<String> {
    let ruling = rehearsal.ruling;
    let game = &ruling.game;
    let mut lines = Vec::new();
    for change in &ruling.changes {
        let Some(Row::Order(order)) = &change.after else {
            continue;
        };
        let view = game.order_view(order);
        let was = match &change.before {
            Some(Row::Order(old)) if order.state != OrderState::Withdrawn => {
                format!(" (was {})", old.price)
            }
            _ => String::new(),
        };
        let (name, price) = (game.name(order.character), influence::price(&view));
        lines.push(format!(
            "- **{name}**: {} · {price}{was}",
            influence::order(&view)
        ));
        lines.push(quote(influence::details(&view)));
        lines.extend(order.note.as_deref().map(writing::note));
    }
    for dispatch in &ruling.dispatches {
        if let Notice::Team(QueueNotice::Receipt {
            character, shares, ..
        }) = &dispatch.notice
        {
            let name = game.name(*character);
            lines.extend(
                shares.iter().map(|(contact, to)| {
                    format!("- **{name}**: {}", influence::passed(*contact, to))
                }),
            );
        }
    }
    for request in new_requests(&ruling.changes) {
        let asked = crate::rules::account::request_line(request, game.names());
        lines.push(format!("- To the queue: {}", request_line(&asked)));
        if let Matter::OffList { details, .. } = &request.matter {
            lines.push(quote(details));
        }
        lines.extend(request.note.as_deref().map(writing::note));
    }
    lines
}

fn rumour(rumour: &Rumour, rehearsal: &Rehearsal) -> String {
    let game = rehearsal.before;
    let hearers = hearers(game, rumour)
        .into_iter()
        .map(|id| game.name(id))
        .sorted()
        .collect_vec();
    let heard = if hearers.is_empty() {
        "nobody".into()
    } else {
        and(hearers)
    };
    let (sphere, level) = (game.sphere_name(rumour.sphere), rumour.level.get());
    format!(
        "**{sphere} {level}** · Heard by {heard}:\n{}",
        rich_quote(&rumour.text)
    )
}
