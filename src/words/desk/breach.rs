//! Game limits that stand broken.

use crate::rules::facts::Breach;
use crate::rules::model::{Names, System};
use crate::rules::rulebook::Rulebook;
use crate::words::text::{count, some_of};

/// Marks a line that needs a second look.
pub fn warning(line: impl AsRef<str>) -> String {
    format!("⚠️ {}", line.as_ref())
}

/// Which limit is broken, and by whom.
pub fn breach(breach: &Breach, system: System, rulebook: &Rulebook, names: Names) -> String {
    match breach {
        Breach::Overfilled {
            place,
            level,
            seats,
            holders,
        } => format!(
            "{} {level} is overfilled: it has {} and is held by {}.",
            names.place(*place),
            count(*seats, "seat"),
            some_of(holders.iter().map(|holder| names.character(*holder)), 12),
        ),
        Breach::OverCap {
            character,
            total,
            cap,
        } => {
            let name = names.character(*character);
            match system {
                System::Allies => format!(
                    "{name} holds {total} Standard dots, over their limit of {cap} (Resolve × {}).",
                    rulebook.allies.dots_per_resolve
                ),
                System::Influence => {
                    format!("{name} holds {total} levels, over their limit of {cap}.")
                }
            }
        }
        Breach::Overspent { character, place } => {
            let then = match system {
                System::Allies => "",
                System::Influence => " What does not fit is void at the close.",
            };
            format!(
                "{} has now spent more in {} than their level allows.{then}",
                names.character(*character),
                names.place(*place)
            )
        }
        Breach::Unfit {
            character,
            place,
            order,
        } => format!(
            "{}'s order {order}, in {}, no longer fits. It is void at the close.",
            names.character(*character),
            names.place(*place)
        ),
        Breach::OverGrown {
            character,
            place,
            banked,
            most,
        } => format!(
            "{} has {banked} Growth in {}, over the limit of {most}.",
            names.character(*character),
            names.place(*place)
        ),
    }
}
