//! What a character's own sheet and knowledge say against a play that the rules would accept.

use itertools::Itertools;

use super::Dossier;
use crate::rules::allies::plan::{Move, Verb};
use crate::rules::facts::{Caution, History, Readiness};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{ActionId, Blanks, Brace, Place, Row, Source, SphereId, Uses};
use crate::rules::play::Play;
use crate::rules::rule;

impl Dossier<'_> {
    /// Each reason why a play may not do what its player expects. One that is refused has none.
    pub fn cautions(&self, play: &Play) -> Vec<Caution> {
        let game = self.game();
        let now = self.public.now;
        let mut cautions = Vec::from_iter(self.reworded(play));
        match play {
            Play::While(_, play) | Play::Noted(_, play) => return self.cautions(play),
            Play::Move(chosen) => {
                if let Ok(plan) = self.try_move(chosen) {
                    cautions.extend(game.cautions_for_move(&plan, now));
                }
            }
            Play::Order(filing) => {
                if let Ok(order) = game.draft_order(self.public.caller, self.character, filing, now)
                {
                    cautions.extend(game.cautions_for_order(&order));
                }
            }
            &Play::Brace {
                sphere,
                uses,
                source,
            } if self.accepts(play).is_ok() => {
                cautions.extend(game.cautions_for_brace(&self.brace(sphere, uses, source), now));
            }
            Play::RepeatOrders | Play::GrowTheRest => cautions.extend(self.of_each_order(play)),
            Play::BuyInfluence { .. } if self.public.is_locked() => {
                cautions.push(Caution::CountsNextMonth);
            }
            Play::OffList { sphere, .. } if !self.holds_any(*sphere) => {
                cautions.push(Caution::NothingToActWith(self.public.sphere_name(*sphere)));
            }
            _ => {}
        }
        cautions
    }

    /// I6: whether it is in doubt where an endeavor from this Influence is meant to land. A visitor
    /// holds the category only abroad, and may mean either city.
    pub fn is_visiting(&self, from: Place) -> bool {
        let home = self.public.home(from.sphere);
        from != home && self.level(home) == 0
    }

    /// A21: the Defense that the character would roll, braced like this.
    pub fn readiness(&self, sphere: SphereId, uses: Uses, source: Option<Source>) -> Readiness {
        self.game()
            .readiness_with(&self.brace(sphere, uses, source), self.public.now)
    }

    fn brace(&self, sphere: SphereId, uses: Uses, source: Option<Source>) -> Brace {
        Brace {
            character: self.character,
            sphere,
            uses: uses.get(),
            source,
        }
    }

    fn holds_any(&self, sphere: SphereId) -> bool {
        let mut places = self.places().into_iter();
        places.any(|place| place.sphere == sphere && self.means(place).holds)
    }

    fn reworded(&self, play: &Play) -> Option<Caution> {
        let (action, typed) = attempted(play)?;
        let priced = self.game().priced_words(self.character, action)?;
        (priced != typed.trim()).then(|| Caution::Reworded(priced.to_owned()))
    }

    /// The cautions of each order that a play would file, beside the others that it files.
    fn of_each_order(&self, play: &Play) -> Vec<Caution> {
        let command = play.clone().by(self.character);
        let history = History::default();
        let caller = self.public.caller;
        let Ok(ruling) = rule(
            self.game(),
            &history,
            caller,
            &command,
            self.public.now,
            &mut Blanks,
        ) else {
            return Vec::new();
        };
        let mut cautions = Vec::new();
        for change in &ruling.changes {
            if let Some(Row::Order(order)) = &change.after {
                let others = ruling.changes.iter().filter(|other| *other != change);
                let others = others.filter_map(|other| other.after.clone()).collect_vec();
                for caution in self.game().with(&others).cautions_for_order(order) {
                    if !cautions.contains(&caution) {
                        cautions.push(caution);
                    }
                }
            }
        }
        cautions
    }
}

/// The list action that a play attempts, with its details.
fn attempted(play: &Play) -> Option<(ActionId, &str)> {
    match play {
        Play::Move(Move {
            verb: Verb::Use { action, details },
            ..
        }) => Some((*action, details)),
        Play::Order(Filing {
            verb: OrderVerb::Act {
                endeavor, details, ..
            },
            ..
        }) => Some((*endeavor, details)),
        _ => None,
    }
}
