//! What approving a request would break, or let slip. G7: sheets are the storytellers', so each of
//! these is theirs to weigh, and none is a refusal that would tell a player anything.

use itertools::Itertools;

use super::cast;
use crate::rules::facts::{Breach, Doubt};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Bar, Blanks, Caller, Character, CharacterId, Field, Game, Matter, Measure, Name, Place,
    Request, Sheet, Standing, System, Trait, fold, unaccented,
};
use crate::rules::sheets;

impl Game {
    /// Every reason to look twice at a request, as the game now stands.
    pub fn doubts(&self, request: &Request) -> Vec<Doubt> {
        match (&request.matter, request.character) {
            (Matter::Creation(sheet), _) => self.doubts_of_creation(request, sheet),
            (Matter::SheetChange { sheet, .. }, Some(character)) => {
                self.doubts_of_change(request, character, sheet)
            }
            (Matter::Purchase { place, level }, Some(buyer)) => {
                self.doubts_of_purchase(request, buyer, *place, *level)
            }
            (Matter::Claim, Some(claimed)) => self.doubts_of_claim(request, claimed),
            _ => Vec::new(),
        }
    }

    fn doubts_of_creation(&self, request: &Request, sheet: &Sheet) -> Vec<Doubt> {
        let mut doubts = self.doubts_of_name(request, &Name::new(&sheet.name));
        let is_given = |field: &Field| {
            let mut values = sheet.values.iter();
            values.any(|(given, value)| given == field && value.is_some())
        };
        let blank = self.needed_traits().filter(|field| !is_given(field));
        doubts.extend(self.blank_traits(blank));
        if sheets::check_starting(self, sheet).is_err() {
            doubts.push(Doubt::PastCreationLimit);
        }

        let mut unlimited = Vec::new();
        for &(field, value) in &sheet.values {
            let is_extra = field
                .measure()
                .is_some_and(|measure| measure != Measure::Level);
            if is_extra && value.is_some_and(|value| value > 0) {
                unlimited.push(self.names().field(self.system(), field));
            }
        }
        if !unlimited.is_empty() {
            doubts.push(Doubt::Unlimited(unlimited));
        }
        doubts.extend(self.broken_by(request, sheet));
        doubts.extend(self.other_characters(request));
        doubts
    }

    fn doubts_of_name(&self, request: &Request, name: &Name) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        for other in self.characters.all() {
            if other.name.is_same(name) {
                doubts.push(Doubt::NameTaken {
                    name: other.name.clone(),
                    standing: other.standing,
                });
            } else if other.name.looks_like(name) {
                doubts.push(Doubt::LooksLike(other.name.clone()));
            }
        }
        let is_asked_for = self.queue().any(|other| match &other.matter {
            Matter::Creation(sheet) => {
                other.id != request.id && Name::new(&sheet.name).looks_like(name)
            }
            _ => false,
        });
        if is_asked_for {
            doubts.push(Doubt::NameAskedFor);
        }
        doubts
    }

    fn doubts_of_change(
        &self,
        request: &Request,
        character: CharacterId,
        sheet: &Sheet,
    ) -> Vec<Doubt> {
        let ends_blank = |field: &Field| match sheet.values.iter().find(|(given, _)| given == field)
        {
            Some((_, wanted)) => wanted.is_none(),
            None => self.value(character, *field).is_none(),
        };
        let mut doubts = Vec::from_iter(self.blank_traits(self.needed_traits().filter(ends_blank)));
        for &(field, wanted) in &sheet.values {
            if let Some(place) = field.place()
                && field.measure() == Some(Measure::Level)
            {
                doubts.extend(self.doubts_of_rise(character, place, wanted.unwrap_or(0)));
            }
        }
        doubts.extend(self.broken_by(request, sheet));
        doubts
    }

    /// A change of sheet can ask for a level that play would have made its owner earn.
    fn doubts_of_rise(&self, character: CharacterId, place: Place, to: u32) -> Vec<Doubt> {
        let from = self.level(character, place);
        let mut doubts = Vec::new();
        if to <= from {
            return doubts;
        }
        let without_growth = match self.system() {
            System::Allies => 1,
            System::Influence => self.rulebook().influence.buy_cap,
        };
        if to > without_growth {
            if self.system() == System::Influence {
                doubts.push(Doubt::AboveBuyCap {
                    place,
                    level: to,
                    most: without_growth,
                });
            }
            doubts.push(Doubt::SkipsGrowth { place, from, to });
        }
        let mut limits = self.limits.of(character);
        if from == 0
            && limits.any(|limit| limit.sphere == place.sphere && limit.bar == Bar::LockOut)
        {
            doubts.push(Doubt::LockedOut(place));
        }
        doubts
    }

    fn doubts_of_purchase(
        &self,
        request: &Request,
        buyer: CharacterId,
        place: Place,
        level: u32,
    ) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        if self.system() == System::Influence {
            let blank = self
                .needed_traits()
                .filter(|field| self.value(buyer, *field).is_none());
            doubts.extend(self.blank_traits(blank));
        }
        if self.purchasable(buyer, place, request.made) != Ok(level) {
            doubts.push(Doubt::NoLongerForSale);
        }
        let field = Field::held(place.sphere, place.city, Measure::Level);
        let bought = Sheet {
            values: vec![(field, Some(level))],
            ..Sheet::default()
        };
        doubts.extend(self.broken_by(request, &bought));
        doubts
    }

    /// A claim needs no second look if the roster names its claimant or, where the roster names
    /// nobody, if the claimant has asked for no other character and plays none.
    fn doubts_of_claim(&self, request: &Request, claimed: CharacterId) -> Vec<Doubt> {
        let mut doubts = Vec::new();
        if let Some(hint) = &self.character(claimed).hint {
            let handle = request
                .person
                .and_then(|person| self.claimants.get(&person));
            if handle.is_some_and(|handle| names_person(hint, handle)) {
                return doubts;
            }
            doubts.push(Doubt::RosterNamesAnother);
        }
        doubts.extend(self.other_characters(request));
        let others = self.queue().filter(|other| {
            other.matter == Matter::Claim
                && other.person == request.person
                && other.id != request.id
        });
        match others.count() {
            0 => {}
            others => doubts.push(Doubt::OtherClaims(others)),
        }
        doubts
    }

    fn other_characters(&self, request: &Request) -> Option<Doubt> {
        let played = self
            .played_by(request.person)
            .filter(|character| !character.is_retired());
        let names = played.map(|character| character.name.clone()).collect_vec();
        (!names.is_empty()).then_some(Doubt::AlreadyPlays(names))
    }

    /// The Traits that every character has, and that a limit or a pool rests on.
    fn needed_traits(&self) -> impl Iterator<Item = Field> {
        let needed = match self.system() {
            System::Allies => vec![
                Trait::Manipulation,
                Trait::Presence,
                Trait::Resolve,
                Trait::Humanity,
            ],
            System::Influence => vec![Trait::Physical, Trait::Social, Trait::Mental],
        };
        needed.into_iter().map(Field::Trait)
    }

    fn blank_traits(&self, blank: impl Iterator<Item = Field>) -> Option<Doubt> {
        let names = blank
            .map(|field| self.names().field(self.system(), field))
            .collect_vec();
        (!names.is_empty()).then_some(Doubt::BlankTraits(names))
    }

    /// The limits that writing a sheet's numbers would break, found by trying it on a copy.
    fn broken_by(&self, request: &Request, sheet: &Sheet) -> Vec<Doubt> {
        let mut dice = Blanks;
        let mut trial = Ledger::open(self, Caller::default(), request.made, &mut dice);
        let character = request.character.unwrap_or_else(|| {
            let id = CharacterId(trial.new_id());
            trial.put(Character {
                id,
                name: Name::new(&sheet.name),
                player: None,
                standing: Standing::Played,
                hint: None,
                lingers: false,
                hidden_since: None,
            });
            id
        });
        if cast::fill(&mut trial, character, sheet).is_err() {
            return Vec::new();
        }
        trial
            .breaches_since(self)
            .into_iter()
            .filter_map(as_doubt)
            .collect()
    }
}

fn as_doubt(breach: Breach) -> Option<Doubt> {
    Some(match breach {
        Breach::Overfilled {
            place,
            level,
            seats,
            ..
        } => Doubt::NoSeat {
            place,
            level,
            seats,
        },
        Breach::OverCap { total, cap, .. } => Doubt::OverCap { total, cap },
        Breach::Overspent { place, .. } | Breach::OverGrown { place, .. } => {
            Doubt::NoLongerFits(place)
        }
        // Only a change of house rule does this.
        Breach::Unfit { .. } => return None,
    })
}

/// Whether the roster's Player column means this name on Discord: `Toby Marsh` is `toby` and
/// `toby.marsh`.
fn names_person(hint: &Name, handle: &Name) -> bool {
    let letters = |text: &str| -> String {
        unaccented(&fold(text))
            .chars()
            .filter(|c| c.is_alphanumeric())
            .collect()
    };
    let handle = letters(handle.as_str());
    let mut words = hint.as_str().split(' ');
    letters(hint.as_str()) == handle || words.any(|word| letters(word) == handle)
}
