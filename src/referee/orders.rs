//! A period's orders as storytellers gather them: the turnout, and paper sheets.

use std::collections::BTreeMap;

use super::{Answered, Lookup, Referee, Unanswered, Visit};
use crate::roster::{OrderWord, PaperOrder, Problem};
use crate::rules::command::{Command, Play};
use crate::rules::facts::Refused;
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{Actions, CharacterId, Game, Place, System};
use crate::store::{ChronicleId, Stored};
use crate::words::desk::orders;
use crate::words::message::Message;
use crate::words::{refusal, text};

/// A sheet's orders, or all that is wrong with them.
pub(super) type Checked = Result<Vec<(CharacterId, Filing)>, Vec<Problem>>;

impl Referee {
    pub(super) async fn turnout(
        &self,
        id: ChronicleId,
        game: &Game,
        page: usize,
    ) -> Stored<Message> {
        let hours = match game.system() {
            System::Allies => self.downtime(id).await?,
            System::Influence => BTreeMap::new(),
        };
        Ok(orders::screen(
            &game.turnout(),
            &hours,
            game.system(),
            game.names(),
            page,
        ))
    }

    /// A8: each rolled action since the last refresh is an hour.
    async fn downtime(&self, id: ChronicleId) -> Stored<BTreeMap<CharacterId, u32>> {
        let mut hours = BTreeMap::new();
        for (actor, act, times) in self.store.deeds_this_period(id).await? {
            if act.is_rolled() {
                *hours.entry(actor).or_insert(0) += times;
            }
        }
        Ok(hours)
    }

    /// Tries each row after those above it, so that a refusal can name its row.
    pub(super) async fn check_paper(
        &self,
        visit: &Visit,
        rows: &[PaperOrder],
    ) -> Answered<Checked> {
        let (id, mut game) = self.storytelling(visit).await?;
        game.plays(System::Influence)?;
        let now = self.clock.time();
        let mut orders = Vec::new();
        let mut problems = Vec::new();
        for row in rows {
            let read = filing(&Lookup::new(&game, visit.caller, now), row);
            let why = match read {
                Ok((actor, filing)) => {
                    let play = Play::Order(filing.clone());
                    let command = Command::Play { actor, play };
                    match self.rule(id, &game, visit, &command, now).await {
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
