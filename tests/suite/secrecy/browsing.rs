//! Pia looks at everything that a player can look at.

use super::table::{is_form, reply};
use super::twins::Twins;

fn screens(twins: &Twins) -> Vec<&'static str> {
    let has_orders = twins
        .commands
        .iter()
        .any(|command| command.name == "influence orders");
    let mut screens = vec![
        "/home",
        "dm /home",
        "dm /inbox",
        "/inbox",
        "/character sheet",
    ];
    screens.extend(has_orders.then_some("/influence orders"));
    screens.extend(["/rules", "/help", "/privacy"]);
    screens
}

/// Moves that teach Pia nothing, whatever she chooses. She confirms no other, as she might earn a difference.
const HARMLESS: [&str; 5] = [
    "· Defend",
    "· Brace",
    "· Buy",
    "Street · Combine",
    "Police · Conceal",
];
const UNPLANNED: [&str; 4] = [
    "Confirm",
    "Repeat last month",
    "Grow with the rest",
    "Withdraw order",
];

/// Opens a screen, and taps on at random.
pub fn wander(twins: &mut Twins) {
    let start = if twins.luck.coin() {
        "/home"
    } else {
        let screens = screens(twins);
        twins.luck.pick(&screens)
    };
    tap_on(twins, start, 5);
}

fn tap_on(twins: &mut Twins, start: &str, steps: usize) {
    let mut shown = twins.look(start);
    for _ in 0..steps {
        let screen = reply(&shown);
        let harmless = HARMLESS.iter().any(|title| screen.title.ends_with(title));
        let labels = screen.buttons.iter().map(String::as_str);
        // Most spheres hold nothing of hers, and Home leads nowhere new.
        let dull = |label: &str| label == "Home" || (screen.title == "Pia" && !is_hers(label));
        let labels: Vec<_> = labels
            .filter(|label| {
                !dull(label)
                    && (harmless || !UNPLANNED.iter().any(|start| label.starts_with(start)))
            })
            .collect();
        let next = match labels.is_empty() {
            true if is_form(screen) => "fill \"Resolve 4\"".into(),
            true => return,
            false => format!("press {}", twins.luck.pick(&labels)),
        };
        shown = twins.look(&next);
    }
}

fn is_hers(label: &str) -> bool {
    matches!(
        label,
        "Media" | "Health" | "Street" | "Police" | "Leads" | "Contacts" | "Orders" | "What I know"
    )
}

/// Every screen and each of its buttons, the first step of every move, and the suggestions for every option.
pub fn everything(twins: &mut Twins) {
    for screen in screens(twins) {
        twins.look(screen);
    }
    twins.look("press Copy of my data");
    twins.look("/home");
    twins.look("press What I know");
    twins.look("/rules sphere:Media");
    twins.look("/home");
    let moves = twins.look("press Media");
    for label in &reply(&moves).buttons {
        // The message has moved on, and this is the stale press of a slow phone.
        tap_on(twins, &format!("press {label}"), 2);
    }
    for command in twins.commands.clone() {
        for option in command.options.iter().filter(|option| option.autocomplete) {
            let character = twins.luck.pick(&["Pia", "Pia", "Pia", "Kyle"]);
            let text = twins.luck.pick(&["", "", "", "i"]);
            twins.look(&format!(
                "suggest {}",
                command.half_typed(character, option, text)
            ));
        }
    }
}
