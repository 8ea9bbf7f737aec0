//! A2 to A7: the uses that a character has, and which of them pay.

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use strum::{Display, EnumIter};

use crate::rules::facts::{Refusal, Refused};
use crate::rules::ledger::Ledger;
use crate::rules::model::{Act, CharacterId, Game, Gift, Measure, Spend, SphereId};

#[derive(Clone, Copy, Debug, Display, EnumIter, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Source {
    Standard,
    Ascendant,
    Domain,
    Retainer,
    /// As a choice, several sources at once; in a payment, a gift.
    Combine,
}

impl Source {
    /// In the order that ties are broken (A4, A5).
    pub const OWN: [Self; 4] = [
        Self::Standard,
        Self::Ascendant,
        Self::Domain,
        Self::Retainer,
    ];

    /// Its level and what is spent of it, as roster fields, and its uses per level (A2).
    fn terms(self) -> Option<(Measure, Measure, u32)> {
        match self {
            Self::Standard => Some((Measure::Level, Measure::LevelSpent, 2)),
            Self::Ascendant => Some((Measure::Ascendant, Measure::AscendantSpent, 2)),
            Self::Domain => Some((Measure::Domain, Measure::DomainSpent, 1)),
            Self::Retainer => Some((Measure::Retainer, Measure::RetainerSpent, 1)),
            Self::Combine => None,
        }
    }

    pub fn spent(self) -> Option<Measure> {
        self.terms().map(|(_, spent, _)| spent)
    }

    pub fn spent_as(measure: Measure) -> Option<Self> {
        Self::OWN
            .into_iter()
            .find(|source| source.spent() == Some(measure))
    }
}

/// One source of one character in one Type.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Purse {
    pub source: Source,
    pub level: u32,
    pub allowance: u32,
    pub left: u32,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Draw {
    pub source: Source,
    pub uses: u32,
    pub gift: Option<Gift>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Payment {
    pub source: Source,
    pub acting_level: u32,
    pub draws: Vec<Draw>,
}

impl Payment {
    pub fn by_source(&self) -> Vec<(Source, u32)> {
        let total = |source| {
            self.draws
                .iter()
                .filter(|draw| draw.source == source)
                .map(|draw| draw.uses)
                .sum()
        };
        self.draws
            .iter()
            .map(|draw| draw.source)
            .unique()
            .map(|source| (source, total(source)))
            .collect()
    }

    pub fn donors(&self) -> Vec<CharacterId> {
        self.draws
            .iter()
            .filter_map(|draw| Some(draw.gift.as_ref()?.donor))
            .unique()
            .collect()
    }
}

/// The highest purse, the earliest among equals.
fn highest<'a>(purses: impl Iterator<Item = &'a Purse>) -> Option<&'a Purse> {
    purses.min_by_key(|purse| std::cmp::Reverse(purse.level))
}

impl Game {
    fn net_spent(&self, character: CharacterId, counts: impl Fn(&Spend) -> bool) -> i32 {
        let period = self.period().number;
        self.spends
            .of(character)
            .filter(|spend| spend.period == period && counts(spend))
            .map(|spend| spend.uses)
            .sum()
    }

    pub fn spent(&self, character: CharacterId, sphere: SphereId, source: Source) -> u32 {
        self.net_spent(character, |spend| {
            spend.sphere == sphere && spend.source == source
        })
        .max(0)
        .unsigned_abs()
    }

    /// The sources that the character holds in a Type.
    pub fn purses(&self, character: CharacterId, sphere: SphereId) -> Vec<Purse> {
        let purse = |source: Source| {
            let (measure, _, rate) = source.terms()?;
            let level = Some(self.held(character, self.home(sphere), measure))
                .filter(|level| *level > 0)?;
            let left = (level * rate).saturating_sub(self.spent(character, sphere, source));
            Some(Purse {
                source,
                level,
                allowance: level * rate,
                left,
            })
        };
        Source::OWN.into_iter().filter_map(purse).collect()
    }

    pub fn standard_left(&self, character: CharacterId, sphere: SphereId) -> u32 {
        self.purses(character, sphere)
            .iter()
            .find(|it| it.source == Source::Standard)
            .map_or(0, |it| it.left)
    }

    /// This period's gifts that are not used up, oldest first, each with what is left of it.
    pub fn gifts_left(&self, recipient: CharacterId) -> impl Iterator<Item = (&Gift, u32)> {
        let gifts = self
            .gifts
            .of(recipient)
            .filter(|gift| gift.period == self.period().number);
        let drawn = move |gift: &Gift| {
            self.net_spent(recipient, |spend| spend.gift == Some(gift.id))
                .unsigned_abs()
        };
        gifts
            .map(move |gift| (gift, gift.uses.saturating_sub(drawn(gift))))
            .filter(|(_, left)| *left > 0)
    }

    /// A5: all that `source:combine` could draw on, in order, and the acting level that it gives.
    fn combined(&self, character: CharacterId, sphere: SphereId, act: Act) -> (u32, Vec<Draw>) {
        let purses = self.purses(character, sphere);
        let first = highest(purses.iter().filter(|purse| purse.left > 0));
        let own = |purse: &Purse, uses| Draw {
            source: purse.source,
            uses,
            gift: None,
        };
        let gifts = self
            .gifts_left(character)
            .filter(|(gift, _)| gift.sphere == sphere && gift.act == act);
        let gifts = gifts.map(|(gift, uses)| Draw {
            source: Source::Combine,
            uses,
            gift: Some(gift.clone()),
        });
        let rest = purses
            .iter()
            .rev()
            .map(|purse| own(purse, purse.left - u32::from(first == Some(purse))));
        let draws = first
            .map(|purse| own(purse, 1))
            .into_iter()
            .chain(gifts)
            .chain(rest);
        (
            first.map_or(0, |purse| purse.level),
            draws.filter(|draw| draw.uses > 0).collect(),
        )
    }

    /// A4 and A5: how `uses` would be paid.
    pub fn payment(
        &self,
        character: CharacterId,
        sphere: SphereId,
        act: Act,
        source: Option<Source>,
        uses: u32,
    ) -> Refused<Payment> {
        let (combined_level, combined) = self.combined(character, sphere, act);
        let in_all: u32 = combined.iter().map(|draw| draw.uses).sum();
        let purses = self.purses(character, sphere);
        let (source, acting_level, on_hand) = if source == Some(Source::Combine) {
            (Source::Combine, combined_level, combined)
        } else {
            let named = |wanted| purses.iter().find(|purse| purse.source == wanted);
            let purse = source.map_or_else(
                || named(Source::Standard).or_else(|| highest(purses.iter())),
                named,
            );
            let gifts = combined.iter().any(|draw| draw.gift.is_some());
            let purse = purse.ok_or_else(|| Refusal::NoSource {
                sphere: self.sphere_name(sphere),
                source,
                gifts,
            })?;
            (
                purse.source,
                purse.level,
                vec![Draw {
                    source: purse.source,
                    uses: purse.left,
                    gift: None,
                }],
            )
        };
        let left = on_hand.iter().map(|draw| draw.uses).sum();
        if left < uses {
            let (sphere, returns, could_combine) = (
                self.sphere_name(sphere),
                self.period().returns(),
                in_all >= uses,
            );
            return Err(Refusal::NotEnoughUses {
                sphere,
                source,
                needed: uses,
                left,
                returns,
                could_combine,
            });
        }
        let mut owed = uses;
        let draws = on_hand.into_iter().map_while(|draw| {
            let uses = draw.uses.min(owed);
            owed -= uses;
            (uses > 0).then_some(Draw { uses, ..draw })
        });
        Ok(Payment {
            source,
            acting_level,
            draws: draws.collect(),
        })
    }
}

impl Ledger<'_> {
    fn add_spend(
        &mut self,
        character: CharacterId,
        sphere: SphereId,
        source: Source,
        uses: i32,
        gift: Option<u32>,
    ) {
        let (id, period) = (self.new_id(), self.period().number);
        self.put(Spend {
            character,
            id,
            period,
            sphere,
            source,
            uses,
            gift,
        });
    }

    pub(super) fn spend(&mut self, character: CharacterId, sphere: SphereId, draw: &Draw) {
        if let Some((measure, ..)) = draw.source.terms() {
            self.rely_on_level(character, self.home(sphere), measure);
        }
        self.add_spend(
            character,
            sphere,
            draw.source,
            draw.uses.cast_signed(),
            draw.gift.as_ref().map(|gift| gift.id),
        );
    }

    /// Makes up the difference, leaving each action's own spend as it was.
    pub(in crate::rules) fn set_spent(
        &mut self,
        character: CharacterId,
        sphere: SphereId,
        source: Source,
        uses: u32,
    ) {
        if self.spent(character, sphere, source) != uses {
            let net = self.net_spent(character, |spend| {
                spend.sphere == sphere && spend.source == source
            });
            self.add_spend(character, sphere, source, uses.cast_signed() - net, None);
        }
    }
}
