//! A10: building a pool.

use crate::rules::facts::Change;
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    CharacterId, Game, Measure, Modifier, Pool, Roll, Row, SphereId, Term, Trait,
};
use crate::rules::rulebook::{AlliesNumbers, Humanity};

/// All that goes into a pool besides the character's own sheet.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct PoolFactors {
    /// Whether it is an Attack or a Defense, which takes the best of several Traits.
    pub contested: bool,
    pub acting_level: u32,
    pub bought: u32,
    pub defend: u32,
    pub secret: bool,
    pub above_level: u32,
    pub investigation: u32,
}

impl PoolFactors {
    /// A19: an Attack has no acting level, and no penalty for being above it.
    pub fn of_attack(bought: u32, secret: bool) -> Self {
        Self {
            contested: true,
            bought,
            secret,
            ..Self::default()
        }
    }

    /// A21: a Defense is built like an Attack. Its bought dice are the Defend dice, and one for
    /// each extra use.
    pub fn of_defense(extra_uses: u32, defend_dice: u32) -> Self {
        Self {
            contested: true,
            bought: extra_uses,
            defend: defend_dice,
            ..Self::default()
        }
    }
}

/// The two Traits that a pool starts from.
#[derive(Clone, Copy)]
struct Approach {
    attribute: Trait,
    skill: Trait,
}

impl Pool {
    fn add(&mut self, term: Term, dice: u32) {
        self.adjust(term, dice.cast_signed());
    }

    fn subtract(&mut self, term: Term, dice: u32) {
        self.adjust(term, -dice.cast_signed());
    }

    fn adjust(&mut self, term: Term, dice: i32) {
        if dice != 0 {
            self.0.push((term, dice));
        }
    }

    fn cap_at(&mut self, humanity: u32) {
        let excess = self.dice().saturating_sub(humanity);
        self.subtract(Term::Cap(humanity), excess);
    }
}

impl Game {
    /// A10: an action rolls Manipulation and Persuasion.
    ///
    /// A19, A21: an Attack or a Defense rolls the best that Manipulation or Presence and one of
    /// the Type's Skills give.
    pub(super) fn pool(
        &self,
        character: CharacterId,
        sphere: SphereId,
        given: PoolFactors,
    ) -> Pool {
        if !given.contested {
            let approach = Approach {
                attribute: Trait::Manipulation,
                skill: Trait::Persuasion,
            };
            return self.pool_with(character, sphere, approach, given);
        }
        let mut best: Option<Pool> = None;
        for attribute in [Trait::Manipulation, Trait::Presence] {
            for &skill in &self.sphere(sphere).skills {
                let pool = self.pool_with(character, sphere, Approach { attribute, skill }, given);
                if best.as_ref().is_none_or(|best| pool.total() > best.total()) {
                    best = Some(pool);
                }
            }
        }
        best.unwrap_or_default()
    }

    /// A10: the pool is built in three steps.
    fn pool_with(
        &self,
        character: CharacterId,
        sphere: SphereId,
        approach: Approach,
        given: PoolFactors,
    ) -> Pool {
        let rulebook = self.rulebook();
        let Approach { attribute, skill } = approach;
        let attribute_dots = self.score(character, attribute).unwrap_or(0);
        let skill_dots = self.score(character, skill).unwrap_or(0);
        let status = self.held(character, self.home(sphere), Measure::Status);
        let humanity = self.humanity_cap(character, skill);

        // 1. The Attribute, the Skill, the acting level and Status, capped at Humanity. The two
        // Traits are shown even at 0.
        let mut pool = Pool(vec![
            (Term::Trait(attribute), attribute_dots.cast_signed()),
            (Term::Trait(skill), skill_dots.cast_signed()),
        ]);
        pool.add(Term::Level, given.acting_level);
        // Fame stands in for Status wherever it is higher.
        let fame = self.score(character, Trait::Fame).unwrap_or(0);
        if fame > status {
            pool.add(Term::Fame, fame);
        } else {
            pool.add(Term::Status, status);
        }
        if let Some(humanity) = humanity
            && rulebook.humanity == Humanity::Cap
        {
            pool.cap_at(humanity);
        }

        // 2. The dice bought with uses. Only the strict house rule caps these too.
        pool.add(Term::Defend, given.defend);
        pool.add(Term::Bought, given.bought);
        if let Some(humanity) = humanity
            && rulebook.humanity == Humanity::Strict
        {
            pool.cap_at(humanity);
        }

        // 3. The penalties.
        if given.secret {
            pool.subtract(Term::Secret, rulebook.allies.secrecy_penalty);
        }
        pool.subtract(Term::AboveLevel, given.above_level);
        pool.subtract(Term::Investigation, given.investigation);
        if skill_dots == 0 {
            pool.subtract(Term::Unskilled(skill), unskilled_penalty(skill));
        }

        let modifiers = self.modifiers_on(character, sphere);
        pool.adjust(
            Term::Modifier,
            modifiers.map(|modifier| modifier.dice).sum(),
        );
        pool
    }

    /// A10: Humanity caps a pool of Persuasion or Socialize, if the character has a Humanity.
    fn humanity_cap(&self, character: CharacterId, skill: Trait) -> Option<u32> {
        match skill {
            Trait::Persuasion | Trait::Socialize => self.score(character, Trait::Humanity),
            _ => None,
        }
    }

    /// What storytellers have put on the character's next roll in this Type, or in any.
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

/// A10: having no dots costs more in a Mental Skill than in any other.
fn unskilled_penalty(skill: Trait) -> u32 {
    match skill {
        Trait::Academics
        | Trait::Computers
        | Trait::Medicine
        | Trait::Occult
        | Trait::Politics
        | Trait::Science => AlliesNumbers::UNSKILLED_MENTAL,
        Trait::Own(own) if matches!(own.as_str(), "Crafts" | "Investigation") => {
            AlliesNumbers::UNSKILLED_MENTAL
        }
        _ => AlliesNumbers::UNSKILLED_OTHER,
    }
}

impl Ledger<'_> {
    /// Rolls, using up any one-off modifier.
    pub(super) fn roll(
        &mut self,
        character: CharacterId,
        sphere: SphereId,
        given: PoolFactors,
    ) -> Roll {
        let pool = self.pool(character, sphere, given);
        let used_up: Vec<Modifier> = self.modifiers_on(character, sphere).cloned().collect();
        for modifier in used_up {
            self.remove(modifier);
        }
        let numbers = self.rulebook().allies;
        Roll::make(pool, &numbers, self.dice)
    }

    /// C5: rolls with the modifiers that these changes used up, and leaves today's for the next roll.
    pub(super) fn roll_as_then(
        &mut self,
        character: CharacterId,
        sphere: SphereId,
        given: PoolFactors,
        then: &[Change],
    ) -> Roll {
        let mut pool = self.pool(character, sphere, given);
        pool.0.retain(|(term, _)| *term != Term::Modifier);
        let used_up = then.iter().filter_map(|change| match &change.before {
            Some(Row::Modifier(modifier)) if modifier.character == character => Some(modifier.dice),
            _ => None,
        });
        pool.adjust(Term::Modifier, used_up.sum());
        let numbers = self.rulebook().allies;
        Roll::make(pool, &numbers, self.dice)
    }
}
