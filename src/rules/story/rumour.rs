//! Rumours, by sphere and level.

use super::Rumour;
use super::sending::{self, send_or_hold};
use crate::rules::facts::{Counted, Refusal, Refused, StoryHeadline, ensure};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{Caption, CharacterId, Game, Kind, PassageKind, Source};
use crate::rules::story::StoryRefusal;

/// A rumour is heard by each character in play who holds at least its level, from any one source,
/// in the home city.
pub fn hearers(game: &Game, rumour: &Rumour) -> Vec<CharacterId> {
    let place = game.home(rumour.sphere);
    let holds_enough = |character: CharacterId| {
        let mut levels = Source::OWN.into_iter().filter_map(Source::level);
        levels.any(|level| game.held(character, place, level) >= rumour.level.get())
    };
    game.characters
        .all()
        .filter(|character| !character.is_retired() && holds_enough(character.id))
        .map(|character| character.id)
        .collect()
}

/// Each hearer gets one message. It says neither a rumour's level nor who else heard it.
pub(super) fn spread(ledger: &mut Ledger, rumours: &[Rumour]) -> Refused {
    ensure(!rumours.is_empty(), Refusal::NothingToChange)?;
    let mut passages = Vec::new();
    let mut unheard = 0;
    let mut bytes = 0;
    for rumour in rumours {
        ledger.check_sphere(rumour.sphere)?;
        let text = limits::required(&rumour.text, limits::NARRATION)?;
        let caption = Caption::Rumour(ledger.sphere_name(rumour.sphere));
        let hearers = hearers(ledger, rumour);
        unheard += usize::from(hearers.is_empty());
        bytes += text.len() * hearers.len();
        limits::room(bytes >> 20, limits::RUMOUR_MIB, Counted::RumourMib)?;
        for hearer in hearers {
            let mut passage =
                sending::passage(ledger, hearer, PassageKind::Rumour, caption.clone());
            passage.text = Some(text.clone());
            passages.push(passage);
        }
        sending::check_batch(passages.len())?;
    }
    // C7: the refusal gives the words back.
    ensure(!passages.is_empty(), StoryRefusal::Unheard.into())?;
    send_or_hold(ledger, passages);
    sending::check_room(ledger)?;

    let headline = match rumours {
        [only] => {
            ledger.within(only.sphere);
            StoryHeadline::Rumour {
                sphere: ledger.sphere_name(only.sphere),
                level: only.level.get(),
            }
        }
        _ => StoryHeadline::Rumours {
            count: rumours.len(),
            unheard,
        },
    };
    ledger.file_under(Kind::Story);
    ledger.title(headline);
    Ok(())
}
