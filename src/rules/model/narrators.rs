//! Who shares the storytellers' work, and what of it a narrator may be given (G9).

use serde::{Deserialize, Serialize};

use super::{
    Caller, CharacterId, Game, Matter, Name, PersonId, Request, RequestId, SphereId, Standing,
    fold, unaccented,
};

/// The words of a name that say nothing of whose it is.
const PARTICLES: [&str; 7] = ["the", "and", "van", "von", "der", "del", "mrs"];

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

/// What may be shown to one narrator.
pub struct Remit<'a> {
    game: &'a Game,
    pub narrator: &'a Narrator,
    /// The spheres in which a character of theirs holds anything.
    own_spheres: Vec<SphereId>,
    /// What would name a character of theirs or a hidden NPC, as `spaced` words.
    telltales: Vec<String>,
}

impl Game {
    /// The remit of someone who is a narrator.
    pub fn remit(&self, person: Option<PersonId>) -> Option<Remit<'_>> {
        let mut remit = Remit {
            game: self,
            narrator: self.narrators.get(&person?)?,
            own_spheres: Vec::new(),
            telltales: Vec::new(),
        };
        for character in self.characters.all() {
            let is_own = character.is_played_by(person);
            if is_own {
                let places = self.places_of(character.id).into_iter();
                remit.own_spheres.extend(places.map(|place| place.sphere));
            }
            if is_own || character.standing == Standing::Hidden {
                remit.telltales.extend(telltales(&character.name));
            }
        }
        Some(remit)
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
    /// G9: a narrator is given only a list action that succeeded, in a sphere of theirs. They are
    /// never given one that is secret or has Conceal, is by their own character or a hidden NPC, is
    /// in a sphere where a character of theirs holds anything, or whose details name either.
    pub fn covers(&self, card: &Request) -> bool {
        let Matter::Outcome {
            place,
            action,
            details,
            overt,
            ..
        } = &card.matter
        else {
            return false;
        };
        let Some(actor) = card.character.and_then(|id| self.game.characters.get(&id)) else {
            return false;
        };
        let spheres = self.narrator.spheres.as_ref();
        let is_assigned = spheres.is_none_or(|spheres| spheres.contains(&place.sphere));
        let is_listed = self
            .game
            .actions
            .get(action)
            .is_some_and(|action| action.listed);
        is_assigned
            && is_listed
            && *overt
            && actor.is_known()
            && !actor.is_played_by(Some(self.narrator.person))
            && !self.own_spheres.contains(&place.sphere)
            && self.may_read(details)
    }

    /// Whether words name neither a character of theirs nor a hidden NPC.
    pub fn may_read(&self, words: &str) -> bool {
        let words = spaced(words);
        !self.telltales.iter().any(|name| words.contains(name))
    }

    /// The waiting cards that they are given, oldest first.
    pub fn cards(&self) -> impl Iterator<Item = &Request> {
        self.game.queue().filter(|card| self.covers(card))
    }
}

/// A name whole, and each word of it that could stand for it: "Marlowe" names Dee Marlowe.
fn telltales(name: &Name) -> Vec<String> {
    let whole = spaced(name.as_str());
    let is_telling = |word: &&str| word.chars().count() > 2 && !PARTICLES.contains(word);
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

/// Text as bare words, with one space before and after each.
fn spaced(text: &str) -> String {
    let mut words = String::from(" ");
    for word in unaccented(&fold(text)).split(|letter: char| !letter.is_alphanumeric()) {
        if !word.is_empty() {
            words.push_str(word);
            words.push(' ');
        }
    }
    words
}
