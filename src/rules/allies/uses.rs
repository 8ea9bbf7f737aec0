//! A2 to A6: the uses that a character has, and which of them pay.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use crate::rules::facts::{Draw, Purse, Refusal, Refused};
use crate::rules::ledger::Ledger;
use crate::rules::model::{Act, CharacterId, Game, Gift, Source, Spend, SphereId};

/// Uses from one or more sources, in the order that they are drawn.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Payment {
    pub source: Source,
    pub acting_level: u32,
    pub draws: Vec<Draw>,
}

impl Payment {
    /// What each source pays, in the order that they are first drawn on.
    pub fn by_source(&self) -> Vec<(Source, u32)> {
        let mut totals: Vec<(Source, u32)> = Vec::new();
        for draw in &self.draws {
            match totals.iter_mut().find(|(source, _)| *source == draw.source) {
                Some((_, total)) => *total += draw.uses,
                None => totals.push((draw.source, draw.uses)),
            }
        }
        totals
    }

    /// What would be left in each of these sources.
    pub fn leaves(&self, purses: &[Purse]) -> Vec<Purse> {
        let mut purses = purses.to_vec();
        for purse in &mut purses {
            let draws = self.draws.iter().filter(|draw| draw.source == purse.source);
            purse.left -= draws.map(|draw| draw.uses).sum::<u32>();
        }
        purses
    }

    /// Those whose gifts are drawn on.
    pub fn donors(&self) -> Vec<CharacterId> {
        let gifts = self.draws.iter().filter_map(|draw| draw.gift.as_ref());
        gifts.map(|gift| gift.donor).unique().collect()
    }

    pub(super) fn total(&self) -> u32 {
        self.draws.iter().map(|draw| draw.uses).sum()
    }

    fn take(&mut self, source: Source, uses: u32) {
        if uses > 0 {
            self.draws.push(Draw {
                source,
                uses,
                gift: None,
            });
        }
    }

    fn take_gift(&mut self, gift: &Gift, uses: u32) {
        self.draws.push(Draw {
            source: Source::Combine,
            uses,
            gift: Some(gift.clone()),
        });
    }

    /// Keeps only the first so many uses.
    pub(super) fn cut_to(mut self, mut owed: u32) -> Self {
        for draw in &mut self.draws {
            draw.uses = draw.uses.min(owed);
            owed -= draw.uses;
        }
        self.draws.retain(|draw| draw.uses > 0);
        self
    }
}

/// A4, A5: the highest source. Ties go in the order Standard, Ascendant, Domain, Retainer.
fn highest<'a>(purses: impl Iterator<Item = &'a Purse>) -> Option<&'a Purse> {
    purses.min_by_key(|purse| Reverse(purse.level))
}

fn purse_of(purses: &[Purse], source: Source) -> Option<&Purse> {
    purses.iter().find(|purse| purse.source == source)
}

/// A4: one source pays, and its level is the acting level. Unless one is named, it is Standard if
/// the character has that, and otherwise their highest.
pub(super) fn single_source(purses: &[Purse], named: Option<Source>) -> Option<Payment> {
    let purse = match named {
        Some(source) => purse_of(purses, source)?,
        None => purse_of(purses, Source::Standard).or_else(|| highest(purses.iter()))?,
    };
    let mut payment = Payment {
        source: purse.source,
        acting_level: purse.level,
        draws: Vec::new(),
    };
    payment.take(purse.source, purse.left);
    Some(payment)
}

/// A5: one use from the highest source that has any left sets the acting level; then come gifts,
/// oldest first; then the rest, Standard last. Gifts alone pay at acting level 0.
pub(super) fn all_sources(purses: &[Purse], gifts: &[(&Gift, u32)]) -> Payment {
    let mut payment = Payment {
        source: Source::Combine,
        acting_level: 0,
        draws: Vec::new(),
    };
    let first = highest(purses.iter().filter(|purse| purse.left > 0));
    if let Some(first) = first {
        payment.acting_level = first.level;
        payment.take(first.source, 1);
    }
    for (gift, left) in gifts {
        payment.take_gift(gift, *left);
    }
    for source in [
        Source::Retainer,
        Source::Domain,
        Source::Ascendant,
        Source::Standard,
    ] {
        if let Some(purse) = purse_of(purses, source) {
            let already_taken = if first == Some(purse) { 1 } else { 0 };
            payment.take(source, purse.left - already_taken);
        }
    }
    payment
}

impl Game {
    /// The sources that the character holds in a Type.
    pub fn purses(&self, character: CharacterId, sphere: SphereId) -> Vec<Purse> {
        Source::OWN
            .into_iter()
            .filter_map(|source| self.purse(character, sphere, source))
            .collect()
    }

    /// A2: the uses left are the allowance at the current level, less what was spent this period,
    /// and never below 0.
    fn purse(&self, character: CharacterId, sphere: SphereId, source: Source) -> Option<Purse> {
        let level = self.held(character, self.home(sphere), source.level()?);
        if level == 0 {
            return None;
        }
        let allowance = level * source.uses_per_dot(&self.rulebook().allies)
            + self.refunded(character, sphere, source);
        let left = allowance.saturating_sub(self.spent(character, sphere, source));
        Some(Purse {
            source,
            level,
            allowance,
            left,
        })
    }

    /// A6: the gifts that are not used up, oldest first, each with what is left of it. What is not
    /// drawn lapses with the period.
    pub fn gifts_left(&self, recipient: CharacterId) -> impl Iterator<Item = (&Gift, u32)> {
        let period = self.period().number;
        self.gifts
            .of(recipient)
            .filter(move |gift| gift.period == period)
            .map(|gift| (gift, self.left_of_gift(gift)))
            .filter(|(_, left)| *left > 0)
    }

    fn left_of_gift(&self, gift: &Gift) -> u32 {
        let drawn: i32 = self
            .spends_of(gift.recipient)
            .filter(|spend| spend.gift == Some(gift.id))
            .map(|spend| spend.uses)
            .sum();
        gift.uses.saturating_sub(drawn.unsigned_abs())
    }

    /// A4, A5, A8: how an action's uses would be paid. More than are left is refused.
    pub fn payment(
        &self,
        character: CharacterId,
        sphere: SphereId,
        act: Act,
        source: Option<Source>,
        uses: u32,
    ) -> Refused<Payment> {
        let purses = self.purses(character, sphere);
        let gifts: Vec<(&Gift, u32)> = self
            .gifts_left(character)
            .filter(|(gift, _)| gift.sphere == sphere && gift.act == act)
            .collect();

        let on_hand = match source {
            Some(Source::Combine) => Some(all_sources(&purses, &gifts)),
            _ => single_source(&purses, source),
        };
        let Some(on_hand) = on_hand else {
            return Err(Refusal::NoSource {
                sphere: self.sphere_name(sphere),
                source,
                gifts: !gifts.is_empty(),
            });
        };
        if on_hand.total() < uses {
            return Err(Refusal::NotEnoughUses {
                sphere: self.sphere_name(sphere),
                source: on_hand.source,
                needed: uses,
                left: on_hand.total(),
                returns: self.period().returns(),
                could_combine: all_sources(&purses, &gifts).total() >= uses,
            });
        }
        Ok(on_hand.cut_to(uses))
    }
}

impl Ledger<'_> {
    /// Records one draw against this period.
    pub(super) fn spend(&mut self, character: CharacterId, sphere: SphereId, draw: &Draw) {
        if let Some(level) = draw.source.level() {
            self.rely_on_level(character, self.home(sphere), level);
        }
        let id = self.new_id();
        self.put(Spend {
            character,
            id,
            period: self.period().number,
            sphere,
            source: draw.source,
            uses: draw.uses.cast_signed(),
            gift: draw.gift.as_ref().map(|gift| gift.id),
        });
    }

    /// Makes up the difference, leaving each action's own spend as it was.
    pub(in crate::rules) fn set_spent(
        &mut self,
        character: CharacterId,
        sphere: SphereId,
        source: Source,
        uses: u32,
    ) {
        if self.spent(character, sphere, source) == uses {
            return;
        }
        let difference = uses.cast_signed() - self.net_spent(character, sphere, source);
        let id = self.new_id();
        self.put(Spend {
            character,
            id,
            period: self.period().number,
            sphere,
            source,
            uses: difference,
            gift: None,
        });
    }
}

/// A8: each rolled action takes an hour of downtime. `taken` says how often each was taken.
pub fn hours_of_downtime(taken: &[(CharacterId, Act, u32)]) -> BTreeMap<CharacterId, u32> {
    let mut hours = BTreeMap::new();
    for &(actor, act, times) in taken {
        if act.is_rolled() {
            *hours.entry(actor).or_insert(0) += times;
        }
    }
    hours
}
