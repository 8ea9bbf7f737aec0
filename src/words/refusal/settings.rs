//! Refusals of a change to the calendar, the rules or the spheres.

use crate::rules::facts::SettingRefusal;
use crate::rules::rulebook::Contradiction;
use crate::words::text::{moment, or, person, some_of};

pub fn words(why: &SettingRefusal) -> String {
    match why {
        SettingRefusal::Contradiction(rules) => contradiction(*rules),
        SettingRefusal::AmbiguousZone(zones) => format!(
            "That could be {}. Give the one that you mean.",
            or(zones.iter().map(|zone| format!("`{zone}`")))
        ),
        SettingRefusal::PastDeadline(at) => format!(
            "{} has passed. Give a time that is still to come, with its year if that is the next.",
            moment(*at)
        ),
        SettingRefusal::DistantDeadline => "That is more than a year away. Check the year.".into(),
        SettingRefusal::InRecess => "Its close was undone, so players cannot file. Press **Reopen for players** under the undo first, or close it again.".into(),
        SettingRefusal::HiddenAndPlayed => "A player's character cannot be hidden. Leave out `player` or `hidden`.".into(),
        SettingRefusal::BreaksLimit => "Approving that would break a limit of the game, as its card warns. It is still in the queue.".into(),
        SettingRefusal::JustDone(by) => format!(
            "{} has only just done that, so it was not done twice. If you do mean it again, ask them to repeat it, or wait a little.",
            person(*by)
        ),
        SettingRefusal::NotASkill(name) => format!(
            "“{name}” cannot be a Skill. Give a word or two, such as `Intimidation`, that is not \
             already another field of the sheet."
        ),
        SettingRefusal::SkillCount => {
            "A Type has one or two Skills, such as `Intimidation, Streetwise`.".into()
        }
        SettingRefusal::SphereHeld { sphere, holders } => format!(
            "{sphere} is still on the sheet of {}. Clear it in their files first, or use \
             `/chronicle rename`.",
            some_of(holders, 12)
        ),
        SettingRefusal::SphereBusy(sphere) => format!(
            "Something in {sphere} is still running or waiting. `/st board` and `/st queue` show \
             what; end or answer it first."
        ),
        SettingRefusal::LastSphere(system) => format!(
            "A chronicle needs at least one {}. Add another first.",
            system.sphere_word()
        ),
    }
}

fn contradiction(contradiction: Contradiction) -> String {
    match contradiction {
        Contradiction::AttackOverCap {
            attack_min,
            order_cap,
        } => format!(
            "`attack_min` {attack_min} contradicts `order_cap` {order_cap}: no Attack could be \
             filed. Keep `attack_min` at or below `order_cap`."
        ),
        Contradiction::SeatlessSale { buy_cap, level } => format!(
            "`buy_cap` {buy_cap} contradicts `seats`: level {level} would be for sale, and seat \
             nobody. Keep `buy_cap` below {level}, or give that level seats."
        ),
        Contradiction::SeatlessStart { starting_types } => format!(
            "`starting_types` {starting_types} contradicts `seats`: new characters start at level \
             1, which would seat nobody. Give level 1 seats."
        ),
    }
}
