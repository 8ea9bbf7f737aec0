//! What a chronicle remembers of its storytellers' corrections.

use serde::{Deserialize, Serialize};

use super::{CharacterId, EntryId, Game, Source, SphereId};

/// Uses that a storyteller gave back. They come on top of one period's allowance, and lapse with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Refund {
    pub character: CharacterId,
    pub id: u32,
    pub period: u32,
    pub sphere: SphereId,
    pub source: Source,
    pub uses: u32,
    /// The entry that had spent them.
    pub entry: EntryId,
}

/// I5: a month whose close was undone is open to storytellers alone.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recess {
    pub period: u32,
    /// Who had read their report, and so knows how the month would go.
    pub readers: Vec<CharacterId>,
}

impl Game {
    /// The recess that the month in play is in, if any.
    pub fn recess(&self) -> Option<&Recess> {
        self.recesses.get(&self.periods.last()?.number)
    }

    /// The uses given back to one source in this period.
    pub fn refunded(&self, character: CharacterId, sphere: SphereId, source: Source) -> u32 {
        let period = self.period().number;
        self.refunds
            .of(character)
            .filter(|refund| {
                refund.period == period && refund.sphere == sphere && refund.source == source
            })
            .map(|refund| refund.uses)
            .sum()
    }
}
