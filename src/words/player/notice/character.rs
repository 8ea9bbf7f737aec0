//! Notices about who plays a character, and what is on their sheet.

use super::{DMS_WILL_COME, alert, plain};
use crate::intent::Own;
use crate::rules::facts::Alteration;
use crate::rules::model::{CharacterId, Name};
use crate::words::message::{Message, Tone};
use crate::words::text::{escape, some_of};

pub fn welcome(name: &Name, to: CharacterId) -> Message {
    Message::new(Tone::Success, format!("You play {name}"))
        .line("Start with `/home`, here or in the server: it shows what you hold and what you can do.")
        .line(DMS_WILL_COME)
        .main_button("Home", Own::HOME.of(to))
}

pub fn parted(name: &Name) -> Message {
    alert(format!("You no longer play {name}"))
        .line("A storyteller has taken the character off your account.")
}

pub fn retired(name: &Name) -> Message {
    alert(format!("{name} is retired"))
        .line("They take no more actions. Their inbox is still yours to read.")
}

pub fn switched(name: &Name, to: CharacterId) -> Message {
    plain(format!("Now playing {name}"))
        .line("Your commands are theirs, unless you name another `character`.")
        .main_button("Home", Own::HOME.of(to))
}

pub fn erased() -> Message {
    plain("You have been erased").line(
        "Catspaw no longer knows your Discord account. Your characters stay with their \
         chronicles, with no player.",
    )
}

pub fn sheet_changed(alterations: &[Alteration], by_undo: bool) -> Message {
    let what = some_of(alterations.iter().map(|changed| &changed.what), 2);
    let how = if by_undo {
        "Your sheet is back as it was"
    } else {
        "A storyteller changed your sheet"
    };
    alert(format!("{how}: {what}")).lines(alterations.iter().map(alteration))
}

fn alteration(Alteration { what, from, to }: &Alteration) -> String {
    let shown = |value: &Option<String>| value.as_deref().map_or("none".into(), escape);
    format!("{what}: {} → **{}**", shown(from), shown(to))
}
