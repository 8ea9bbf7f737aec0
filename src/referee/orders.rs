//! A period's orders as storytellers gather them: the turnout, and paper sheets.

use std::collections::BTreeMap;

use super::{Answered, Call, Lookup, Unanswered};
use crate::roster::{OrderWord, PaperOrder, Problem};
use crate::rules::allies::uses::hours_of_downtime;
use crate::rules::command::{Command, Play};
use crate::rules::facts::Refused;
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{Actions, CharacterId, Place, System};
use crate::store::Stored;
use crate::words::desk::orders;
use crate::words::message::Message;
use crate::words::{refusal, text};

/// A sheet's orders, or all that is wrong with them.
pub(super) type Checked = Result<Vec<(CharacterId, Filing)>, Vec<Problem>>;

impl Call<'_> {
    pub(super) async fn turnout(&self, page: usize) -> Stored<Message> {
        let hours = match self.game.system() {
            System::Allies => hours_of_downtime(&self.store.deeds_this_period(self.id).await?),
            System::Influence => BTreeMap::new(),
        };
        Ok(orders::screen(
            &self.game.turnout(),
            &hours,
            self.game.system(),
            self.game.names(),
            page,
        ))
    }

    /// Tries each row after those above it, so that a refusal can name its row.
    pub(super) async fn check_paper(&self, rows: &[PaperOrder]) -> Answered<Checked> {
        let mut game = self.game.clone();
        game.plays(System::Influence)?;
        let now = self.now;
        let mut orders = Vec::new();
        let mut problems = Vec::new();
        for row in rows {
            let read = filing(&Lookup::new(&game, self.visit.caller, now), row);
            let why = match read {
                Ok((actor, filing)) => {
                    let play = Play::Order(filing.clone());
                    let command = Command::Play { actor, play };
                    match self.rule_on(&game, &command, now).await {
                        Ok(ruled) => {
                            game = ruled.ruling.game;
                            orders.push((actor, filing));
                            continue;
                        }
                        Err(Unanswered::Refused(why)) => why,
                        Err(other) => return Err(other),
                    }
                }
                Err(why) => why,
            };
            let words = refusal::words(&why, game.rulebook());
            problems.push(row.problem(text::plain(&words, &game.zone())));
        }
        Ok(if problems.is_empty() {
            Ok(orders)
        } else {
            Err(problems)
        })
    }
}

/// A row means what the `/influence` command with the same options would.
fn filing(desk: &Lookup, row: &PaperOrder) -> Refused<(CharacterId, Filing)> {
    let actor = desk.dossier(Some(row.character.clone()))?;
    let lookup = desk.as_seen_by(&actor);
    let place = match row.word {
        OrderWord::Trace | OrderWord::Attack => Place::default(),
        _ => lookup.place(&row.category, row.city.clone())?,
    };
    let verb = match row.word {
        OrderWord::Act => OrderVerb::Act {
            endeavor: lookup.attempt(&actor, place.sphere, &row.endeavor)?,
            details: row.details.clone(),
            boost: Actions::new(row.boost)?,
            conceal: Actions::new(row.conceal)?,
        },
        OrderWord::Block => OrderVerb::Block {
            endeavor: lookup.listed(place.sphere, &row.endeavor)?,
        },
        OrderWord::Watch => OrderVerb::Watch {
            endeavor: lookup.listed(place.sphere, &row.endeavor)?,
        },
        OrderWord::Guard if row.target.is_empty() => OrderVerb::Guard { target: None },
        OrderWord::Guard => OrderVerb::Guard {
            target: Some(lookup.target(&row.target)?),
        },
        OrderWord::Trace => OrderVerb::Trace {
            contact: row.contact,
        },
        OrderWord::Attack => OrderVerb::Attack {
            contact: row.contact,
        },
        OrderWord::Conceal => OrderVerb::Conceal,
        OrderWord::Grow => OrderVerb::Grow,
        OrderWord::Combine => OrderVerb::Combine {
            to: lookup.target(&row.target)?,
        },
        OrderWord::Assist => OrderVerb::Assist {
            to: lookup.sphere(&row.target)?,
        },
    };
    let filing = Filing {
        place,
        venue: lookup.optional(row.venue.clone(), Lookup::city)?,
        verb,
        actions: Actions::new(row.actions)?,
        aid: Actions::new(row.aid)?,
    };
    Ok((actor.character(), filing))
}
