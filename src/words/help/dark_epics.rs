//! The pages of `/rules` on which Dark Epics differs from the other Influence rules.

use super::influence::losses;
use crate::intent::Topic;
use crate::rules::rulebook::Rulebook;
use crate::words::text::count;

/// `None` where the two books agree.
pub(super) fn explain(topic: Topic, rulebook: &Rulebook) -> Option<String> {
    let cycle = rulebook.cycle_word();
    Some(match topic {
        Topic::Secrecy => format!(
            "Nobody learns your name without a Trace.\n\
             **Stealth** is extra actions on an endeavor, Attack, Block, Follow, Grow or Watch. It hides that \
             order from any Watch or Follow of that size or less. It does not stop the contacts that an Attack \
             or a Block makes.\n\
             A Trace must exceed both your standing **Conceal** and your highest Stealth in that Influence, that {cycle}."
        ),
        Topic::Watch => format!(
            "A **Watch** names one endeavor, whose level you need, or a kind of order: Attack, Block, Grow, Watch, \
             or Follows aimed at you. It notices each that has less Stealth than the Watch. You learn how many and on \
             which days, and what a Block or a Watch named, and get a nameless contact from each.\n\
             A **Follow** needs a contact that you have Traced. It lists that Influence's orders of the {cycle} that \
             have less Stealth than the Follow: never an amount, a target, details or a result."
        ),
        Topic::Trace => format!(
            "A **contact** is someone else's Influence that yours has brushed against. It has no name, and never expires.\n\
             A **Trace** that exceeds both their standing Conceal and their highest Stealth names them, and says whether \
             their level is higher than yours. From the next {cycle} you can Attack or Follow them.\n\
             You can **Share** a Traced contact for nothing, once with each character of another player. They get it \
             with no name, and can Trace it from the next {cycle}."
        ),
        Topic::Attack => format!(
            "You can Attack only a contact that you have Traced, even if it Attacked you first. It takes at least {}, \
             and succeeds if it exceeds their level plus their highest Defend.\n\
             {} They also lose all their Growth there, this {cycle}'s included. Win or lose, they get a contact with you.",
            count(rulebook.influence.attack_min, "action"),
            losses(rulebook)
        ),
        Topic::Defend => format!(
            "A **Defend** adds to what an Attack must exceed, for your own Influence, all {cycle}. It makes no contacts."
        ),
        _ => return None,
    })
}
