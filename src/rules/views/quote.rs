//! Trying a move without making it. G1: all of this turns on the character's own sheet alone.

use serde::{Deserialize, Serialize};

use super::Dossier;
use crate::rules::allies::plan::{Effort, Move, Plan};
use crate::rules::facts::{Budget, Caution, OrderView, Purse, Refused};
use crate::rules::influence::filing::Filing;
use crate::rules::model::{
    Act, ActName, AimName, Level, MoveKind, Name, Place, Pool, Source, SphereId, System,
};
use crate::rules::play::{Condition, Play};
use crate::rules::{History, would_accept};

/// An Allies action as it would be taken.
#[derive(Clone, Debug, PartialEq)]
pub struct MoveView {
    pub sphere: Name,
    pub kind: MoveKind,
    pub action: ActName,
    pub aim: Option<AimName>,
    pub secret: bool,
    pub level: u32,
    pub uses: u32,
    pub paid: Vec<(Source, u32)>,
    /// What would be left in each source.
    pub purses: Vec<Purse>,
    /// A12: the pool as far as the actor can work it out. `None` if it is not rolled.
    pub pool: Option<Pool>,
    /// A25: how many more uses it would take to get past the actor's own Block.
    pub short: u32,
}

/// A roll, beside the same roll made a little differently. Nothing is paid for it.
#[derive(Clone, Debug, PartialEq)]
pub struct OddsView {
    pub planned: MoveView,
    pub pool: Pool,
    pub cautions: Vec<Caution>,
    pub with_one_more_use: Pool,
    /// Secretly if it is open, and openly if it is secret. `None` where there is no choice (A7).
    pub with_other_secrecy: Option<Pool>,
}

/// An Influence order as it would stand on the sheet.
#[derive(Clone, Debug, PartialEq)]
pub struct FilingView {
    pub order: OrderView,
    /// The least Influence that can file it.
    pub level: u32,
    /// I5: whether it counts in an earlier order on the same subject.
    pub adds: bool,
    /// What would be left.
    pub budget: Budget,
}

/// The terms that a summary shows. Its Confirm holds only while they are the same.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Quote {
    Move {
        level: u32,
        paid: Vec<(Source, u32)>,
        pool: Option<Pool>,
    },
    Order {
        level: u32,
        effect: u32,
        price: u32,
        aid: u32,
    },
    Purchase {
        level: u32,
    },
    /// Nothing is spent.
    Free,
}

impl Dossier<'_> {
    pub fn plan(&self, chosen: &Move) -> Refused<MoveView> {
        Ok(self.move_view(&self.try_move(chosen)?))
    }

    /// The pool of an action that has no target yet. The uses need not be on hand.
    pub fn odds(
        &self,
        sphere: SphereId,
        act: Act,
        effort: Effort,
        level: Option<Level>,
    ) -> Refused<OddsView> {
        let game = self.game();
        self.public.plays(System::Allies)?;
        self.public.sphere(sphere)?;
        let plan = game.plan_roll(self.character, sphere, act, effort, level, self.public.now)?;
        let one_more = Plan {
            uses: plan.uses + 1,
            ..plan.clone()
        };
        let other_secrecy = Plan {
            secret: !plan.secret,
            ..plan.clone()
        };
        let can_be_secret = plan.payment.source == Source::Standard;
        Ok(OddsView {
            planned: self.move_view(&plan),
            pool: plan.own_side(game),
            cautions: game.cautions_for_move(&plan, self.public.now),
            with_one_more_use: one_more.own_side(game),
            with_other_secrecy: can_be_secret.then(|| other_secrecy.own_side(game)),
        })
    }

    pub fn draft_order(&self, filing: &Filing) -> Refused<FilingView> {
        let game = self.game();
        self.public.plays(System::Influence)?;
        self.may_act()?;
        let order =
            game.draft_order(self.public.caller, self.character, filing, self.public.now)?;
        let mut filed = game.orders_of(self.character);
        let earlier = filed.find(|earlier| earlier.number == order.number);

        let mut budget = self.budget(order.place());
        if let Some(earlier) = earlier {
            budget.left += earlier.own();
            budget.aid_left += earlier.aid;
        }
        budget.left -= order.own();
        budget.aid_left -= order.aid;
        Ok(FilingView {
            order: game.order_view(&order),
            level: order.needs,
            adds: earlier.is_some(),
            budget,
        })
    }

    /// Whether the rules would refuse a play, and why.
    pub fn accepts(&self, play: &Play) -> Refused {
        match play {
            Play::Move(chosen) => self.try_move(chosen).map(drop),
            Play::Order(filing) => self.draft_order(filing).map(drop),
            // Without the lead's deed, which a menu of leads does not fetch.
            Play::Share { lead, to } => {
                self.may_act()?;
                let caller = self.public.caller;
                self.game()
                    .check_share(caller, self.character, *lead, *to)
                    .map(drop)
            }
            // A ruling that is dropped changes nothing, and nothing of it is seen.
            other => {
                let command = other.clone().by(self.character);
                would_accept(
                    self.game(),
                    &History::default(),
                    self.public.caller,
                    &command,
                    self.public.now,
                )
            }
        }
    }

    /// The terms on which a play would be made now.
    pub fn quote(&self, play: &Play) -> Refused<Quote> {
        self.accepts(play)?;
        let next_level = |place: Place| Quote::Purchase {
            level: self.level(place) + 1,
        };
        Ok(match play {
            Play::While(Condition::Replacing(old), play) => {
                self.without(Some(*old), |dossier| dossier.quote(play))?
            }
            Play::While(_, play) | Play::Noted(_, play) => self.quote(play)?,
            Play::Move(chosen) => {
                let planned = self.plan(chosen)?;
                Quote::Move {
                    level: planned.level,
                    paid: planned.paid,
                    pool: planned.pool,
                }
            }
            Play::Order(filing) => {
                let FilingView { order, level, .. } = self.draft_order(filing)?;
                Quote::Order {
                    level,
                    effect: order.effect,
                    price: order.price,
                    aid: order.aid,
                }
            }
            Play::BuyAllies { sphere } => next_level(self.public.home(*sphere)),
            Play::BuyInfluence { place } => next_level(*place),
            _ => Quote::Free,
        })
    }

    /// A `Plan` stays in here: that of a Trace holds the number of someone else's entry.
    pub(super) fn try_move(&self, chosen: &Move) -> Refused<Plan> {
        self.public.plays(System::Allies)?;
        self.may_act()?;
        let game = self.game();
        game.plan(self.public.caller, self.character, chosen, self.public.now)
    }

    fn move_view(&self, plan: &Plan) -> MoveView {
        let names = self.game().names_for(self.character());
        let paid = plan.payment.by_source();
        let purses = plan.payment.leaves(&self.purses(plan.sphere));
        MoveView {
            sphere: names.sphere(plan.sphere),
            kind: plan.act.kind(),
            action: names.act(plan.act),
            aim: names.aim(plan.act, plan.aim),
            secret: plan.secret,
            level: plan.cost,
            uses: plan.uses,
            paid,
            purses,
            pool: plan.act.is_rolled().then(|| plan.own_side(self.game())),
            short: plan.short_of_own_block(),
        }
    }
}
