//! A21: bracing, and how a Defense stands before it is rolled.

use super::pool::PoolFactors;
use super::uses::{Payment, all_sources, single_source};
use crate::rules::facts::{Notice, Purse, Readiness, Refusal, Refused};
use crate::rules::ledger::Ledger;
use crate::rules::model::{
    Attack, Brace, CharacterId, Effect, Game, Kind, Source, SphereId, Time, Uses,
};

impl Brace {
    /// A21: braced uses come from Standard, or from the source that the brace names.
    pub(super) fn payer(&self) -> Source {
        self.source.unwrap_or(Source::Standard)
    }

    /// A21: as many of its uses as there are in these sources.
    pub(super) fn payment(&self, purses: &[Purse]) -> Option<Payment> {
        let on_hand = match self.payer() {
            Source::Combine => all_sources(purses, &[]),
            own => single_source(purses, Some(own))?,
        };
        Some(on_hand.cut_to(self.uses))
    }

    /// How many uses it would spend from these sources.
    pub(super) fn spends(&self, purses: &[Purse]) -> u32 {
        self.payment(purses).map_or(0, |payment| payment.total())
    }
}

impl Game {
    /// A21: the extra uses that the character means to spend on each Defense of a Type.
    pub fn braced(&self, character: CharacterId, sphere: SphereId) -> u32 {
        self.braces
            .get(&(character, sphere))
            .map_or(0, |brace| brace.uses)
    }

    /// The first open Attack on a character's Type that they were warned of.
    pub(super) fn attack_on(&self, defender: CharacterId, sphere: SphereId) -> Option<&Attack> {
        self.attacks.all().find(|attack| {
            attack.told && attack.target() == defender && attack.deed.sphere == sphere
        })
    }

    /// When an open Attack is rolled. One that waits for a storyteller may be rolled at any time.
    pub(super) fn rolled_at(&self, attack: &Attack, now: Time) -> Time {
        attack.due.map_or(now, |due| self.real_time(due, now))
    }

    /// A3, A21: a refresh that comes first gives the uses back in time for a Defense.
    pub(super) fn refreshes_by(&self, then: Time) -> bool {
        self.period()
            .returns()
            .is_some_and(|returns| returns <= then)
    }

    /// The character's sources as they will stand for a Defense, if nothing more is spent.
    pub(super) fn purses_at(
        &self,
        character: CharacterId,
        sphere: SphereId,
        then: Time,
    ) -> Vec<Purse> {
        let mut purses = self.purses(character, sphere);
        if self.refreshes_by(then) {
            for purse in &mut purses {
                purse.left = purse.allowance;
            }
        }
        purses
    }

    /// A18: the dice of the character's own Defends that are running.
    pub(super) fn defend_dice(&self, defender: CharacterId, sphere: SphereId, now: Time) -> u32 {
        let mut dice = 0;
        for placement in self.running(sphere, self.game_time(now)) {
            if let Effect::Defend { uses } = placement.effect
                && placement.owner == defender
            {
                dice += uses * self.rulebook().allies.defend_dice;
            }
        }
        dice
    }

    /// A21: the Defense that will be rolled when an Attack is due, if nothing changes.
    pub(super) fn readiness(
        &self,
        defender: CharacterId,
        sphere: SphereId,
        defend_dice: u32,
        due: Time,
    ) -> Readiness {
        let purses = self.purses_at(defender, sphere, due);
        let brace = self.braces.get(&(defender, sphere));
        let spent = brace.map_or(0, |brace| brace.spends(&purses));
        Readiness {
            pool: self.pool(
                defender,
                sphere,
                PoolFactors::of_defense(spent, defend_dice),
            ),
            spent,
            on_hand: purses.iter().map(|purse| purse.left).sum(),
        }
    }

    /// The Defense that a brace would give: against the Attack on its way, or else against one
    /// declared now.
    pub fn readiness_with(&self, brace: &Brace, now: Time) -> Readiness {
        let &Brace {
            character, sphere, ..
        } = brace;
        let braced = self.with(&[brace.clone().into()]);
        match self.attack_on(character, sphere) {
            Some(attack) => {
                let due = self.rolled_at(attack, now);
                braced.readiness(character, sphere, attack.defend_dice, due)
            }
            None => {
                let defend_dice = self.defend_dice(character, sphere, now);
                braced.readiness(character, sphere, defend_dice, now)
            }
        }
    }

    /// A22: only Standard dots are attacked, so only they are worth bracing for. Any source that
    /// the character holds may pay.
    fn check_brace(&self, brace: &Brace) -> Refused {
        let sphere = self.sphere_name(brace.sphere);
        if self.level(brace.character, self.home(brace.sphere)) == 0 {
            return Err(Refusal::NothingToBrace(sphere));
        }
        if brace
            .payment(&self.purses(brace.character, brace.sphere))
            .is_none()
        {
            return Err(Refusal::NoSource {
                sphere,
                source: brace.source,
                gifts: false,
            });
        }
        Ok(())
    }
}

/// A21: a brace sets, until it is changed, how many extra uses to spend on each Defense of a Type.
/// It is not an action, and costs nothing now.
pub fn set(
    ledger: &mut Ledger,
    character: CharacterId,
    sphere: SphereId,
    uses: Uses,
    source: Option<Source>,
) -> Refused {
    ledger.check_sphere(sphere)?;
    let brace = Brace {
        character,
        sphere,
        uses: uses.get(),
        source,
    };
    if brace.uses == 0 {
        ledger.remove(brace.clone());
    } else {
        ledger.check_brace(&brace)?;
        ledger.put(brace.clone());
    }
    ledger.file_under(Kind::Defend);
    ledger.within(sphere);

    let payer = brace.payer();
    let purses = ledger.purses(character, sphere).into_iter();
    let paying = purses.filter(|purse| payer == Source::Combine || purse.source == payer);
    let notice = Notice::Braced {
        sphere: ledger.sphere_name(sphere),
        uses: brace.uses,
        source: payer,
        left: paying.map(|purse| purse.left).sum(),
    };
    ledger.acknowledge(character, notice);
    Ok(())
}

/// A21: the Defense is free. Braced uses are taken from those left when it is rolled, as many as
/// there are. Returns how many.
pub(super) fn spend(ledger: &mut Ledger, defender: CharacterId, sphere: SphereId) -> u32 {
    let purses = ledger.purses(defender, sphere);
    let brace = ledger.braces.get(&(defender, sphere));
    let Some(payment) = brace.and_then(|brace| brace.payment(&purses)) else {
        return 0;
    };
    for draw in &payment.draws {
        ledger.spend(defender, sphere, draw);
    }
    payment.total()
}
