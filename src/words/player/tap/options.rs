//! What a draft may become. An answer is offered only if the rules would accept some way of finishing it, and since
//! a refusal turns only on what the player knows (G1), so does every list here.

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{Ask, Draft, Tap, listings};
use crate::rules::allies::uses::Source;
use crate::rules::command::{Play, Who};
use crate::rules::facts::{Refusal, Refused};
use crate::rules::influence::filing::MOST_ACTIONS;
use crate::rules::model::{Name, Place, System};
use crate::words::View;
use crate::words::player::{allies, influence};
use crate::words::text::{count, dots, plain};

pub struct Answer {
    pub label: String,
    pub note: String,
    pub draft: Draft,
}

/// How many ways of finishing are tried at each step. The cheapest come first, so a few are enough.
fn tries(ask: Ask) -> usize {
    match ask {
        Ask::Action => 3,
        Ask::Amount => 4,
        _ => 15,
    }
}

impl View<'_> {
    pub(super) fn place(&self, draft: &Draft) -> Option<Place> {
        self.game
            .find_place(draft.sphere.as_deref()?, draft.city.as_deref())
            .ok()
    }

    /// The finished draft, paid from the first source that can pay, or from as little aid as will do.
    pub(super) fn settle(&self, draft: &Draft) -> Refused<Draft> {
        self.game.actor(self.caller, &Who::Id(self.character))?;
        let refusal = match self.check(draft) {
            Ok(()) => return Ok(draft.clone()),
            Err(refusal) => refusal,
        };
        let others: Vec<Draft> = match refusal {
            Refusal::NotEnoughUses {
                could_combine: true,
                ..
            }
            | Refusal::NoSource { gifts: true, .. }
                if draft.source.is_none() =>
            {
                Source::iter()
                    .map(|source| Draft {
                        source: Some(source),
                        ..draft.clone()
                    })
                    .collect()
            }
            Refusal::NotEnoughActions { needed, left, .. }
                if !matches!(draft.tap, Some(Tap::Combine | Tap::Assist)) =>
            {
                vec![Draft {
                    aid: draft.aid + needed - left,
                    ..draft.clone()
                }]
            }
            _ => Vec::new(),
        };
        others
            .into_iter()
            .find(|other| self.check(other).is_ok())
            .ok_or(refusal)
    }

    fn check(&self, draft: &Draft) -> Refused {
        let View {
            game,
            caller,
            character,
            now,
        } = *self;
        match draft.with_some_details().play(game.system()) {
            Play::Move(chosen) => game.plan(caller, character, &chosen, now).map(drop),
            Play::Order(filing) => game.draft_order(caller, character, &filing, now).map(drop),
            // The rest roll no dice, and a ruling that is dropped changes nothing.
            other => crate::rules::would_accept(game, caller, &other.by(character), now),
        }
    }

    fn can_finish(&self, draft: &Draft) -> bool {
        match draft.missing(self.game.system()) {
            None => self.settle(draft).is_ok(),
            Some(ask) => self
                .candidates(draft, ask)
                .take(tries(ask))
                .any(|answer| self.can_finish(&answer.draft)),
        }
    }

    pub(super) fn answers(&self, draft: &Draft, ask: Ask) -> impl Iterator<Item = Answer> {
        // A sphere is listed even with nothing left in it, as that is worth seeing.
        self.candidates(draft, ask)
            .filter(move |answer| ask == Ask::Place || self.can_finish(&answer.draft))
    }

    fn candidates<'a>(&'a self, draft: &Draft, ask: Ask) -> Box<dyn Iterator<Item = Answer> + 'a> {
        let (game, me, place, tap) = (self.game, self.character, self.place(draft), draft.tap);
        let is_allies = game.system() == System::Allies;
        let draft = Draft {
            asking: None,
            page: 0,
            ..draft.clone()
        };
        let named = |names: Vec<(Name, String)>,
                     set: fn(&mut Draft, String)|
         -> Box<dyn Iterator<Item = Answer>> {
            let draft = draft.clone();
            Box::new(names.into_iter().map(move |(name, note)| {
                answer(&draft, name.as_str(), note, |it| {
                    set(it, name.clone().into())
                })
            }))
        };
        let numbers = |from: u32,
                       to: u32,
                       unit: &'static str,
                       set: fn(&mut Draft, u32)|
         -> Box<dyn Iterator<Item = Answer>> {
            let draft = draft.clone();
            Box::new((from..=to).map(move |number| {
                answer(&draft, &count(number, unit), String::new(), |it| {
                    set(it, number)
                })
            }))
        };
        let unit = if is_allies { "use" } else { "action" };
        match (ask, place) {
            (Ask::Place, _) => Box::new(self.places().into_iter()),
            (Ask::Move, Some(place)) => {
                let (holds, has_left) = self.means(place);
                let open = move |tap| {
                    tap == Tap::Buy
                        || has_left
                        || (holds && matches!(tap, Tap::Brace | Tap::OffList))
                };
                let moves = listings(game.system())
                    .iter()
                    .filter(move |listing| open(listing.tap));
                Box::new(moves.map(move |listing| {
                    answer(&draft, listing.label, listing.blurb.into(), |it| {
                        it.tap = Some(listing.tap)
                    })
                }))
            }
            (Ask::Action, Some(place)) => {
                let actions: Vec<(Name, u32)> = match tap {
                    Some(Tap::Use) => game
                        .attemptable(me, place.sphere)
                        .iter()
                        .map(|it| (it.name.clone(), it.level))
                        .sorted_by_key(|it| it.1)
                        .collect(),
                    _ if is_allies => game
                        .acts(place.sphere)
                        .into_iter()
                        .map(|it| (game.act_name(it), game.act_level(it)))
                        .collect(),
                    _ => game
                        .list(place.sphere)
                        .iter()
                        .map(|it| (it.name.clone(), it.level))
                        .collect(),
                };
                let note = |level: u32| {
                    if tap == Some(Tap::Use) {
                        format!("Level {level} · {}", count(level, unit))
                    } else {
                        format!("Level {level}")
                    }
                };
                named(
                    actions
                        .into_iter()
                        .map(|(name, level)| (name, note(level)))
                        .collect(),
                    |it, name| it.action = Some(name),
                )
            }
            (Ask::Target, Some(place)) if tap == Some(Tap::Assist) => {
                let own = game
                    .places_of(me)
                    .into_iter()
                    .filter(|it| it.city == place.city);
                named(
                    own.map(|it| (game.sphere_name(it.sphere), String::new()))
                        .collect(),
                    |it, name| it.target = Some(name),
                )
            }
            (Ask::Target, _) => {
                let targets = game
                    .targets(self.caller)
                    .sorted_by_key(|it| (it.id != me, &it.name));
                let note = |id| {
                    if id == me {
                        "Yourself".into()
                    } else {
                        String::new()
                    }
                };
                named(
                    targets.map(|it| (it.name.clone(), note(it.id))).collect(),
                    |it, name| it.target = Some(name),
                )
            }
            (Ask::Number, _) if tap == Some(Tap::CheckType) => {
                Box::new((1..=5).map(move |level| {
                    answer(
                        &draft,
                        &format!("Level {level}"),
                        format!("−{level} dice"),
                        |it| it.number = Some(level),
                    )
                }))
            }
            (Ask::Number, _) => Box::new(self.trails(draft, place)),
            (Ask::Amount, _) if tap == Some(Tap::Brace) => {
                numbers(0, 10, unit, |it, uses| it.amount = Some(uses))
            }
            (Ask::Amount, _) => {
                numbers(1, MOST_ACTIONS, unit, |it, amount| it.amount = Some(amount))
            }
            (Ask::Extra, _) => numbers(0, MOST_ACTIONS, unit, |it, extra| it.extra = extra),
            (Ask::Conceal, _) => numbers(0, MOST_ACTIONS, unit, |it, conceal| it.conceal = conceal),
            (Ask::Aid, _) => numbers(0, MOST_ACTIONS, unit, |it, aid| it.aid = aid),
            (Ask::Source, _) => Box::new(Source::iter().map(move |source| {
                let label = if source == Source::Combine {
                    "All together".into()
                } else {
                    source.to_string()
                };
                answer(&draft, &label, String::new(), |it| it.source = Some(source))
            })),
            (Ask::Venue, Some(place)) => {
                let cities = game.cities.all().map(|it| {
                    (
                        it.name.clone(),
                        format!("{} for each action", game.distance(place.city, it.id).0),
                    )
                });
                named(cities.sorted().collect(), |it, name| it.venue = Some(name))
            }
            (Ask::Move | Ask::Action | Ask::Venue, None) => Box::new(std::iter::empty()),
        }
    }

    /// Whether the character holds anything in a place, and whether they have anything left to spend there.
    fn means(&self, place: Place) -> (bool, bool) {
        let (game, me) = (self.game, self.character);
        if game.system() == System::Influence {
            let budget = game.budget(me, place);
            return (
                budget.level > 0,
                budget.level > 0 && budget.left + budget.aid_left > 0,
            );
        }
        let (purses, gifted) = (
            game.purses(me, place.sphere),
            game.gifts_left(me)
                .any(|(gift, _)| gift.sphere == place.sphere),
        );
        (
            gifted || !purses.is_empty(),
            gifted || purses.iter().any(|purse| purse.left > 0),
        )
    }

    /// What is held first, and then the rest, where a first level can be bought.
    fn places(&self) -> Vec<Answer> {
        let (game, me) = (self.game, self.character);
        let at_home = game
            .spheres_in_play()
            .into_iter()
            .map(|sphere| game.home(sphere.id));
        let places = game
            .places_of(me)
            .into_iter()
            .chain(at_home)
            .unique()
            .map(|place| (place, self.means(place).0));
        let answers = places
            .sorted_by_key(|(_, holds)| !holds)
            .map(|(place, holds)| {
                let left = match game.system() {
                    System::Allies => allies::purses(&game.purses(me, place.sphere)),
                    System::Influence => {
                        format!("{} left", count(game.budget(me, place).left, "action"))
                    }
                };
                let note = if holds {
                    format!("{} · {left}", dots(game.level(me, place)))
                } else {
                    "You hold none yet".into()
                };
                answer(
                    &Draft::default(),
                    game.place_name(place).as_str(),
                    note,
                    |it| {
                        it.sphere = Some(game.sphere_name(place.sphere).into());
                        it.city = (place.city != game.settings().home)
                            .then(|| game.city_name(place.city).into());
                    },
                )
            });
        answers.collect()
    }

    /// Leads or contacts, newest first.
    fn trails(&self, draft: Draft, place: Option<Place>) -> impl Iterator<Item = Answer> {
        let (game, zone, tap) = (self.game, self.game.zone(), draft.tap);
        let leads = game
            .leads
            .of(self.character)
            .rev()
            .filter(move |it| place.is_none_or(|place| place.sphere == it.sphere));
        let contacts = game.contacts.of(self.character).rev().filter(move |it| {
            place.is_none_or(|place| (place.sphere, place.city) == (it.sphere, it.city))
                && it.can_be_attacked() == (tap == Some(Tap::Attack))
        });
        let leads = leads.map(|it| ("Lead", it.number, allies::clue(&it.clue)));
        let trails = leads.chain(contacts.map(|it| {
            (
                "Contact",
                it.number,
                influence::contact(&game.contact_view(it)),
            )
        }));
        trails.map(move |(word, number, note)| {
            answer(
                &draft,
                &format!("{word} {number}"),
                plain(&note, &zone),
                |it| it.number = Some(number),
            )
        })
    }
}

impl Draft {
    /// Details are written last, and the rest can be checked without them.
    pub(super) fn with_some_details(&self) -> Self {
        Self {
            details: self
                .details
                .clone()
                .or_else(|| self.needs_details().then(|| "…".into())),
            ..self.clone()
        }
    }
}

fn answer(draft: &Draft, label: &str, note: String, set: impl FnOnce(&mut Draft)) -> Answer {
    let mut draft = draft.clone();
    set(&mut draft);
    Answer {
        label: label.into(),
        note,
        draft,
    }
}
