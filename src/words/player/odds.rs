//! The exact chances of a roll, from the player's own sheet alone (A12).

use super::allies;
use crate::rules::allies::odds::Odds;
use crate::rules::allies::plan::Plan;
use crate::rules::allies::uses::Source;
use crate::rules::facts::Kind;
use crate::rules::model::{Aim, Game};
use crate::words::View;
use crate::words::message::Message;
use crate::words::text::count;

/// Never rounded to a certainty that is not there.
fn percent(chance: f64) -> String {
    match chance * 100.0 {
        ..0.05 => "under 0.1%".into(),
        99.95.. => "over 99.9%".into(),
        chance => format!("{chance:.1}%"),
    }
}

fn brief(game: &Game, plan: &Plan) -> String {
    let pool = plan.own_side(game);
    let odds = Odds::of(pool.dice());
    format!(
        "{}, {} (exceptional {})",
        allies::dice_count(&pool),
        percent(odds.success),
        percent(odds.exceptional)
    )
}

pub fn chances(game: &Game, plan: &Plan) -> Vec<String> {
    let pool = plan.own_side(game);
    let odds = Odds::of(pool.dice());
    let caveat = match (plan.act.kind(), plan.aim) {
        (Kind::Attack, _) => {
            "That is the chance of any success. To win, you need more successes than their Defense."
        }
        (Kind::Trace, _) => {
            "That is at best: a Trace loses a die for each use behind what it traces, which you cannot know."
        }
        (Kind::CheckType, Aim::Nothing) => {
            "That is before the level that you check comes off, a die for each. Give `level` to count it."
        }
        _ => "That assumes that no Block is in the way.",
    };
    vec![
        format!(
            "Success **{}**, exceptional **{}**",
            percent(odds.success),
            percent(odds.exceptional)
        ),
        format!("With {}: {}", allies::dice_count(&pool), allies::sum(&pool)),
        caveat.into(),
    ]
}

pub fn odds(view: View, plan: &Plan) -> Message {
    let game = view.game;
    let more = Plan {
        uses: plan.uses + 1,
        ..plan.clone()
    };
    let toggled = Plan {
        secret: !plan.secret,
        ..plan.clone()
    };
    let secrecy = format!(
        "{}: {}",
        if plan.secret { "Openly" } else { "Secretly" },
        brief(game, &toggled)
    );
    let uses = count(plan.uses, &format!("{} use", game.sphere_name(plan.sphere)));
    view.message(format!("Odds: {}", game.act_name(plan.act)))
        .lines(chances(game, plan))
        .paragraph([format!("One more use: {}", brief(game, &more))])
        .when(plan.payment.source == Source::Standard, |it| {
            it.line(secrecy)
        })
        .paragraph([format!(
            "It would cost {uses}; you have {}.",
            allies::purses(&game.purses(plan.actor, plan.sphere))
        )])
}
