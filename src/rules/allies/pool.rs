//! A10: building a pool.

use serde::{Deserialize, Serialize};

use crate::rules::ledger::Ledger;
use crate::rules::model::{CharacterId, Game, Measure, Modifier, Roll, SphereId, Trait};
use crate::rules::rulebook::Humanity;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Term {
    Trait(Trait),
    Level,
    Status,
    /// What a Humanity of this much cut from the sum.
    Cap(u32),
    Bought,
    Defend,
    Secret,
    AboveLevel,
    Investigation,
    Unskilled(Trait),
    Modifier,
}

/// A sum that can be shown as well as rolled.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pool(pub Vec<(Term, i32)>);

impl Pool {
    pub fn total(&self) -> i32 {
        self.0.iter().map(|(_, dice)| dice).sum()
    }

    /// 0 is the chance die.
    pub fn dice(&self) -> u32 {
        self.total().max(0).unsigned_abs()
    }

    fn add(&mut self, term: Term, dice: i32) {
        if dice != 0 {
            self.0.push((term, dice));
        }
    }
}

/// All that goes into a pool besides the character's own sheet.
#[derive(Clone, Copy, Debug, Default)]
pub struct Circumstances {
    /// A19, A21: an Attack or a Defense, which takes the best of several Traits.
    pub contested: bool,
    pub acting_level: u32,
    pub bought: u32,
    pub defend: u32,
    pub secret: bool,
    pub above_level: u32,
    pub investigation: u32,
}

impl Game {
    pub fn pool(&self, character: CharacterId, sphere: SphereId, given: Circumstances) -> Pool {
        let with = |(attribute, skill)| self.pool_with(character, sphere, given, attribute, skill);
        if !given.contested {
            return with((Trait::Manipulation, Trait::Persuasion));
        }
        let skills = self.sphere(sphere).skills.iter().copied();
        let pools = itertools::iproduct!([Trait::Manipulation, Trait::Presence], skills).map(with);
        pools.min_by_key(|pool| -pool.total()).unwrap_or_default()
    }

    fn pool_with(
        &self,
        who: CharacterId,
        sphere: SphereId,
        given: Circumstances,
        attribute: Trait,
        skill: Trait,
    ) -> Pool {
        let dots = |name| self.score(who, name).unwrap_or(0).cast_signed();
        let rule = self.house_rules().humanity;
        let social = matches!(skill, Trait::Persuasion | Trait::Socialize);
        let humanity = self
            .score(who, Trait::Humanity)
            .filter(|_| social && rule != Humanity::Off);
        let cap = |pool: &mut Pool| {
            if let Some(humanity) = humanity {
                pool.add(
                    Term::Cap(humanity),
                    (humanity.cast_signed() - pool.total()).min(0),
                );
            }
        };

        let mut pool = Pool(vec![
            (Term::Trait(attribute), dots(attribute)),
            (Term::Trait(skill), dots(skill)),
        ]);
        pool.add(Term::Level, given.acting_level.cast_signed());
        pool.add(
            Term::Status,
            self.held(who, self.home(sphere), Measure::Status)
                .cast_signed(),
        );
        if rule == Humanity::Cap {
            cap(&mut pool);
        }
        pool.add(Term::Defend, given.defend.cast_signed());
        pool.add(Term::Bought, given.bought.cast_signed());
        if rule == Humanity::Strict {
            cap(&mut pool);
        }

        pool.add(Term::Secret, if given.secret { -2 } else { 0 });
        pool.add(Term::AboveLevel, -given.above_level.cast_signed());
        pool.add(Term::Investigation, -given.investigation.cast_signed());
        if dots(skill) == 0 {
            pool.add(
                Term::Unskilled(skill),
                if social || skill == Trait::Streetwise {
                    -1
                } else {
                    -3
                },
            );
        }
        pool.add(
            Term::Modifier,
            self.modifiers_on(who, sphere)
                .map(|modifier| modifier.dice)
                .sum(),
        );
        pool
    }

    fn modifiers_on(
        &self,
        character: CharacterId,
        sphere: SphereId,
    ) -> impl Iterator<Item = &Modifier> {
        self.modifiers
            .of(character)
            .filter(move |modifier| modifier.sphere.is_none_or(|only| only == sphere))
    }
}

impl Ledger<'_> {
    /// Rolls, using up any one-off modifier.
    pub(super) fn roll(
        &mut self,
        character: CharacterId,
        sphere: SphereId,
        given: Circumstances,
    ) -> Roll {
        let pool = self.pool(character, sphere, given);
        for modifier in self
            .modifiers_on(character, sphere)
            .cloned()
            .collect::<Vec<_>>()
        {
            self.remove(modifier);
        }
        Roll::make(pool, self.dice)
    }
}
