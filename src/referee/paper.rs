//! A sheet's orders, each meaning what the `/influence` command with the same options would.

use itertools::Itertools;

use super::lookup::{Lookup, typed};
use super::{Answered, Call, Unanswered};
use crate::roster::{
    self, Ambiguity, Findings, Heading, OrderWord, Problem, Resolution, SheetRow, Wanted,
};
use crate::rules::facts::{Caution, Needed, Refusal, Refused};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    Actions, Caller, CharacterId, Game, MAX_NAME, Need, Order, OrderAim, OrderState, Place, Route,
    System,
};
use crate::rules::play::{Condition, Play, SealedOrder};
use crate::rules::views::Dossier;
use crate::words::player::influence;
use crate::words::{refusal, text};

/// The rows that can be filed.
#[derive(Default)]
pub(super) struct Paper<'a> {
    pub rows: Vec<Wanted<'a>>,
    pub orders: Vec<(CharacterId, Play)>,
    /// What each typed order would have been warned of.
    pub cautions: Vec<(CharacterId, Vec<Caution>)>,
}

/// Why a row is not filed.
enum Stop {
    Problem(Problem),
    Unanswered(Unanswered),
    /// The storyteller has left it out, or is yet to say.
    LeftOut,
}

impl<Why: Into<Unanswered>> From<Why> for Stop {
    fn from(why: Why) -> Self {
        Self::Unanswered(why.into())
    }
}

impl Call<'_> {
    /// Tries each row after those above it, so that a refusal can name its row.
    pub(super) async fn check_paper<'a>(
        &self,
        rows: &[Wanted<'a>],
        findings: &mut Findings,
    ) -> Answered<Paper<'a>> {
        let mut paper = Paper::default();
        let mut game = self.game.clone();
        for row in rows {
            let problem = match self.add_row(&mut paper, &mut game, *row, findings).await {
                Ok(()) | Err(Stop::LeftOut) => continue,
                Err(Stop::Problem(problem)) => problem,
                Err(Stop::Unanswered(Unanswered::Refused(why))) => {
                    let words = refusal::of_a_cell(&why, game.rulebook());
                    let whose = text::clip(row.record.text(Heading::Character), MAX_NAME);
                    row.record.problem(format!(
                        "For {whose}: {}",
                        text::plain(&words, &game.zone())
                    ))
                }
                Err(Stop::Unanswered(fault)) => return Err(fault),
            };
            findings.accept::<()>(row.record, Err(problem));
        }
        Ok(paper)
    }

    async fn add_row<'a>(
        &self,
        paper: &mut Paper<'a>,
        game: &mut Game,
        row: Wanted<'a>,
        findings: &mut Findings,
    ) -> Result<(), Stop> {
        let (record, caller) = (row.record, self.visit.caller);
        let word = roster::order_word(record, game.book(), findings).map_err(Stop::Problem)?;
        let desk = Lookup::new(game, caller, self.now);
        let dossier = desk.dossier(Some(record.text(Heading::Character).to_owned()))?;
        let actor = dossier.character();
        let lookup = desk.as_seen_by(&dossier);

        let (known, contact) = if word.is_on_a_contact() {
            self.contact_meant(game, &lookup, actor, word, record)
                .await?
        } else {
            (game.clone(), 0)
        };
        let mut play = play(&lookup, &dossier, word, record, contact)?;
        if let Some(filing) = play.unplaced_endeavor()
            && dossier.is_visiting(filing.place)
        {
            let why = "A visitor's endeavor needs the city where it lands.";
            return Err(Stop::Problem(record.problem_in(Heading::In, why)));
        }
        // The words are the player's, and their receipt must not confirm a guess at a hidden name.
        if let Some(other) = whom_it_helps(&play)
            && !game.character(actor).is_npc()
            && game
                .check_target_of(Caller::default(), Some(actor), other)
                .is_err()
        {
            let why = "This character has no way to know of them.";
            return Err(Stop::Problem(record.problem_in(Heading::Target, why)));
        }
        if let Play::Order(filing) = &mut play {
            let drafted = known.draft_order(caller, actor, filing, self.now);
            if let (Ok(order), OrderWord::Act) = (&drafted, word) {
                spend_surplus(filing, order, record, findings)?;
            }
            if let Some(old) = replaced(&self.game, &known, actor, filing, row, findings)? {
                play = play.only_while(Condition::Replacing(old));
            }
        }
        if let Some(note) = record.get(Heading::Note) {
            play = Play::Noted(note.to_owned(), Box::new(play));
        }
        let ruled = self
            .rule_on(&known, &play.clone().by(actor), self.now)
            .await?;
        let cautions = Dossier::of(&ruled.before, caller, actor, self.now)?.cautions(&play);
        *game = ruled.ruling.game;
        paper.cautions.push((actor, cautions));
        paper.orders.push((actor, play));
        paper.rows.push(row);
        Ok(())
    }

    /// The contact that a row names, in a game that holds it. A rival's name stands only for a
    /// contact whom the character knows by it, or their receipt would say who a nameless one is.
    async fn contact_meant(
        &self,
        game: &Game,
        lookup: &Lookup<'_>,
        actor: CharacterId,
        word: OrderWord,
        record: &SheetRow,
    ) -> Result<(Game, u32), Stop> {
        // A share's Target is who receives it.
        let target = record
            .get(Heading::Target)
            .filter(|_| word != OrderWord::Share);
        let cells = [record.get(Heading::Contact), target];
        let number = cells
            .iter()
            .flatten()
            .find_map(|cell| typed::number("contact", cell));
        let name = cells
            .into_iter()
            .flatten()
            .find(|cell| typed::number("contact", cell).is_none());
        let rival = name.map(|name| lookup.character(name)).transpose()?;
        let sphere = record
            .get(Heading::Category)
            .map(|typed| lookup.sphere(typed))
            .transpose()?;
        let city = record
            .get(Heading::City)
            .map(|typed| lookup.city(typed))
            .transpose()?;
        let need = match (number, rival) {
            (Some(number), _) => Need::Contact(actor, number),
            (None, Some(rival)) => Need::NamedContacts(actor, rival),
            (None, None) => return Err(Refusal::Missing(Needed::Target).into()),
        };
        let known = self.referee.game_with(self.id, game, Some(need)).await?;
        let fitting = known.contacts.of(actor).rev().filter(|contact| {
            number.is_none_or(|number| contact.number == number)
                && rival.is_none_or(|rival| contact.named && contact.other == rival)
                && sphere.is_none_or(|sphere| contact.sphere == sphere)
                && city.is_none_or(|city| contact.city == city)
        });
        let fitting =
            fitting.unique_by(|contact| (contact.place(), contact.venue, contact.other_city));
        let why = match fitting.map(|contact| contact.number).collect_vec()[..] {
            [only] => return Ok((known, only)),
            [] => {
                "has no such contact. A rival's name stands only for a contact whom they know by it"
            }
            _ => "has several such contacts. Give the category, or the contact's number",
        };
        Err(Stop::Problem(
            record.problem(format!("{} {why}.", game.name(actor).as_str())),
        ))
    }
}

fn whom_it_helps(play: &Play) -> Option<CharacterId> {
    match play {
        Play::ShareContact { to, .. }
        | Play::Order(Filing {
            verb: OrderVerb::Combine { to } | OrderVerb::Guard { target: Some(to) },
            ..
        }) => Some(*to),
        _ => None,
    }
}

fn play(
    lookup: &Lookup,
    actor: &Dossier,
    word: OrderWord,
    record: &SheetRow,
    contact: u32,
) -> Refused<Play> {
    use Heading::*;
    let owned = |heading| record.get(heading).map(String::from);
    let amount = |heading| crate::rules::model::Actions::new(record.amount(heading));
    // A sheet may name the category that is helped, as the command does, or the one that helps.
    let (category, helped) = match record.get(From).filter(|_| word == OrderWord::Assist) {
        Some(from) => (from, record.get(Category)),
        None => (record.text(Category), record.get(Target)),
    };
    let place = match word {
        _ if word.is_on_a_contact() => Place::default(),
        _ => lookup.place(category, owned(City))?,
    };
    let venue = lookup.optional(owned(In), Lookup::city)?;
    let verb = match word {
        OrderWord::Buy => return Ok(Play::BuyInfluence { place }),
        OrderWord::Request => {
            return Ok(Play::OffList {
                system: System::Influence,
                sphere: place.sphere,
                details: [Endeavor, Details].into_iter().filter_map(owned).join(": "),
                route: Route {
                    city: Some(place.city),
                    venue,
                },
            });
        }
        OrderWord::Act => OrderVerb::Act {
            endeavor: lookup.attempt(actor, place.sphere, record.text(Endeavor))?,
            details: record.text(Details).to_owned(),
            boost: amount(Boost)?,
        },
        OrderWord::Block => OrderVerb::Block {
            endeavor: lookup.listed(place.sphere, record.text(Endeavor))?,
        },
        OrderWord::Watch => OrderVerb::Watch(lookup.quarry(place.sphere, record.text(Endeavor))?),
        OrderWord::Follow => OrderVerb::Follow { contact },
        OrderWord::Share => {
            return Ok(Play::ShareContact {
                contact,
                to: lookup.target(record.text(Target))?,
            });
        }
        OrderWord::Guard | OrderWord::Defend => OrderVerb::Guard {
            target: lookup.optional(owned(Target), Lookup::target)?,
        },
        OrderWord::Trace => OrderVerb::Trace { contact },
        OrderWord::Attack => OrderVerb::Attack { contact },
        OrderWord::Conceal => OrderVerb::Conceal,
        OrderWord::Grow => OrderVerb::Grow,
        OrderWord::Combine => OrderVerb::Combine {
            to: lookup.target(record.text(Target))?,
        },
        OrderWord::Assist => OrderVerb::Assist {
            to: lookup.sphere(helped.ok_or(Refusal::Missing(Needed::Target))?)?,
        },
    };
    Ok(Play::Order(Filing {
        place,
        venue,
        verb,
        // An endeavor's price follows from its level.
        actions: if word == OrderWord::Act {
            Default::default()
        } else {
            amount(Actions)?
        },
        stealth: amount(Conceal)?,
        aid: amount(Aid)?,
    }))
}

/// A row may give an endeavor's level or its whole price. Any more may be meant as Boost.
fn spend_surplus(
    filing: &mut Filing,
    order: &Order,
    record: &SheetRow,
    findings: &mut Findings,
) -> Result<(), Stop> {
    let given = record.amount(Heading::Actions);
    let OrderVerb::Act { boost, .. } = &mut filing.verb else {
        return Ok(());
    };
    if [0, order.needs, order.effect, order.price].contains(&given) {
        return Ok(());
    }
    let about = format!(
        "It gives {}, and the endeavor costs {}.",
        text::count(given, "action"),
        order.price
    );
    let rate = order.price / order.effect;
    if given < order.price || !given.is_multiple_of(rate) {
        return Err(Stop::Problem(record.problem(about)));
    }
    if findings.ask(Ambiguity::Surplus, record.problem(about)) == Resolution::Take {
        *boost = Actions::new(boost.get() + (given - order.price) / rate).map_err(Refusal::from)?;
    }
    Ok(())
}

/// The order that a row takes the place of, if it is on the subject of one that stood `before` the file.
fn replaced(
    before: &Game,
    known: &Game,
    actor: CharacterId,
    filing: &Filing,
    row: Wanted,
    findings: &mut Findings,
) -> Result<Option<SealedOrder>, Stop> {
    let is_standing = |order: &&Order| {
        matches!(order.state, OrderState::Sealed | OrderState::Given)
            && is_on_subject(filing, order)
            && known
                .orders_of(actor)
                .any(|still| still.number == order.number)
    };
    let Some(old) = before.orders_of(actor).rfind(is_standing) else {
        return Ok(None);
    };
    let is_same = filing.stealth.get() == old.cover()
        && match (&filing.verb, &old.aim) {
            (
                OrderVerb::Act { details, boost, .. },
                OrderAim::Act {
                    details: said,
                    boost: boosted,
                    ..
                },
            ) => (details.trim(), boost.get()) == (said, *boosted),
            _ => filing.actions.get() == old.effect,
        };
    let resolution = row.beside_earlier.unwrap_or_else(|| {
        let filed = text::label(&influence::order(&known.order_view(old)));
        let about = row.record.problem(format!(
            "{} has already filed {filed}.",
            known.name(actor).as_str()
        ));
        findings.ask(
            if is_same {
                Ambiguity::AlreadyIn
            } else {
                Ambiguity::Addition
            },
            about,
        )
    });
    match resolution {
        Resolution::Take => Ok(None),
        Resolution::Leave => Err(Stop::LeftOut),
        Resolution::Replace => Ok(Some(SealedOrder {
            month: old.period,
            number: old.number,
        })),
    }
}

fn is_on_subject(filing: &Filing, order: &Order) -> bool {
    let aim = match (&filing.verb, &order.aim) {
        (OrderVerb::Trace { contact }, aim) => return *aim == OrderAim::Trace(*contact),
        (OrderVerb::Attack { contact }, aim) => return *aim == OrderAim::Attack(*contact),
        (OrderVerb::Act { endeavor, .. }, OrderAim::Act { action, .. }) if endeavor == action => {
            order.aim.clone()
        }
        (OrderVerb::Act { .. }, _) => return false,
        (OrderVerb::Block { endeavor }, _) => OrderAim::Block(*endeavor),
        (OrderVerb::Follow { contact }, aim) => return *aim == OrderAim::Follow(*contact),
        (OrderVerb::Watch(quarry), _) => OrderAim::Watch(*quarry),
        (OrderVerb::Guard { target }, _) => OrderAim::Guard(target.unwrap_or(order.character)),
        (OrderVerb::Conceal, _) => OrderAim::Conceal,
        (OrderVerb::Grow, _) => OrderAim::Grow,
        (OrderVerb::Combine { to }, _) => OrderAim::Gift(*to),
        (OrderVerb::Assist { to }, _) => OrderAim::Assist(*to),
    };
    aim == order.aim
        && filing.place == order.place()
        && filing.venue.unwrap_or(order.city) == order.venue
}
