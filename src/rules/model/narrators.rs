//! Who shares the storytellers' work, and what of it a narrator may be given (G9).

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{
    Caller, CharacterId, Game, Matter, Name, PersonId, Request, RequestId, SphereId, fold,
    unaccented,
};
use crate::rules::model::{Conversation, EntryId};

/// The words of a name that say nothing of whose it is.
const PARTICLES: &[&str] = &[
    "a", "an", "the", "and", "of", "van", "von", "der", "de", "del", "la", "le", "mr", "dr", "s",
];

/// G9: someone who writes outcomes, and stays a player in everything else.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Narrator {
    pub person: PersonId,
    /// `None` is every sphere, those to come included.
    pub spheres: Option<Vec<SphereId>>,
}

/// A waiting card that someone has said they are writing.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Take {
    pub request: RequestId,
    pub person: PersonId,
}

/// G9: a waiting card that was once withheld from a narrator, and so stays withheld.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Withholding {
    pub request: RequestId,
    pub person: PersonId,
}

/// What may be shown to one narrator.
pub struct Remit<'a> {
    game: &'a Game,
    pub narrator: &'a Narrator,
    /// The spheres in which a character of theirs holds anything.
    pub own_spheres: BTreeSet<SphereId>,
    /// What would name a character of theirs or a hidden NPC, as `spaced` words.
    telltales: Vec<String>,
}

impl Game {
    /// The remit of someone who is a narrator.
    pub fn remit(&self, person: Option<PersonId>) -> Option<Remit<'_>> {
        let mut remit = Remit {
            game: self,
            narrator: self.narrators.get(&person?)?,
            own_spheres: BTreeSet::new(),
            telltales: Vec::new(),
        };
        for character in self.characters.all() {
            let is_own = character.is_played_by(person);
            if is_own {
                remit.own_spheres.extend(self.stakes_of(character.id));
            }
            if is_own || character.is_hidden() {
                let former = self
                    .former_names
                    .range((character.id.0, EntryId(0))..=(character.id.0, self.newest));
                for name in former.map(|(_, name)| name).chain([&character.name]) {
                    remit.telltales.extend(telltales(name));
                }
            }
        }
        Some(remit)
    }

    /// G9: a gift, a running effect, or an open Attack that they know of, counts as holding its sphere.
    fn stakes_of(&self, character: CharacterId) -> Vec<SphereId> {
        let mut spheres =
            Vec::from_iter(self.places_of(character).iter().map(|place| place.sphere));
        spheres.extend(self.gifts.of(character).map(|gift| gift.sphere));
        for placed in self
            .placements
            .all()
            .filter(|placed| placed.owner == character)
        {
            spheres.push(placed.sphere);
        }
        for attack in self.attacks.all() {
            if attack.deed.actor == character || (attack.told && attack.target() == character) {
                spheres.push(attack.deed.sphere);
            }
        }
        spheres
    }

    /// Who has said that they are writing a card.
    pub fn taker(&self, card: RequestId) -> Option<PersonId> {
        self.takes.get(&card).map(|take| take.person)
    }

    /// A storyteller who acts for their own character counts as a player.
    pub fn caller_for(&self, caller: Caller, actor: CharacterId) -> Caller {
        match self.characters.get(&actor) {
            Some(character) if character.is_played_by(caller.person) => caller.as_player(),
            _ => caller,
        }
    }
}

impl Remit<'_> {
    /// G9: a narrator is given only a list action that succeeded, in a sphere of theirs, and never one
    /// that is secret or has Conceal, or that was ever withheld from them.
    pub fn covers(&self, card: &Request) -> bool {
        let Matter::Outcome {
            place,
            action,
            overt,
            ..
        } = &card.matter
        else {
            return false;
        };
        let spheres = self.narrator.spheres.as_ref();
        let is_assigned = spheres.is_none_or(|spheres| spheres.contains(&place.sphere));
        let is_listed = self
            .game
            .actions
            .get(action)
            .is_some_and(|action| action.listed);
        let was_withheld = self
            .game
            .withholdings
            .get(&(card.id, self.narrator.person))
            .is_some();
        is_assigned && is_listed && *overt && !was_withheld && !self.withholds(card)
    }

    /// G9: they are never given one that is by their own character or a hidden NPC, is in a sphere
    /// where a character of theirs holds anything, or whose details or replies name either.
    pub fn withholds(&self, card: &Request) -> bool {
        let Matter::Outcome { place, details, .. } = &card.matter else {
            return false;
        };
        let person = Some(self.narrator.person);
        let actor = card.character.and_then(|id| self.game.characters.get(&id));
        let speeches = self
            .game
            .exchange_on(card.id, person)
            .map(Conversation::replies);
        let mut words = speeches.into_iter().flatten().chain([details.as_str()]);
        actor.is_none_or(|actor| !actor.is_known() || actor.is_played_by(person))
            || self.own_spheres.contains(&place.sphere)
            || words.any(|words| !self.may_read(words))
    }

    /// Whether words name neither a character of theirs nor a hidden NPC. A mention could be of them.
    fn may_read(&self, words: &str) -> bool {
        let bare = spaced(words);
        !words.contains('@') && !self.telltales.iter().any(|name| bare.contains(name))
    }

    /// Whether it withholds the same words and spheres as another.
    pub fn is_like(&self, other: &Self) -> bool {
        self.own_spheres == other.own_spheres && self.telltales == other.telltales
    }

    /// The waiting cards that they are given, oldest first.
    pub fn cards(&self) -> impl Iterator<Item = &Request> {
        self.game.queue().filter(|card| self.covers(card))
    }
}

/// A name whole, and each word of it that could stand for it: "Marlowe" names Dee Marlowe.
fn telltales(name: &Name) -> Vec<String> {
    let whole = spaced(name.as_str());
    let is_telling = |word: &&str| !PARTICLES.contains(word);
    let mut found: Vec<_> = whole.split(' ').filter(is_telling).map(spaced).collect();
    found.push(whole);
    // Scripts that put no space between words hold a name anywhere.
    if unaccented(name.folded())
        .chars()
        .all(|letter| !letter.is_ascii())
    {
        found.push(spaced(name.as_str()).trim().to_owned());
    }
    found.retain(|words| !words.trim().is_empty());
    found
}

/// Text as bare words with no final s, and one space before and after each.
fn spaced(text: &str) -> String {
    let mut words = String::from(" ");
    for word in unaccented(&fold(text)).split(|letter: char| !letter.is_alphanumeric()) {
        if !word.is_empty() {
            words.push_str(
                word.strip_suffix('s')
                    .filter(|stem| !stem.is_empty())
                    .unwrap_or(word),
            );
            words.push(' ');
        }
    }
    words
}
