//! The whole city, as only storytellers see it: who holds what, and what is running.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::rules::facts::{AimView, EffectView, OrderView};
use crate::rules::model::{
    CharacterId, Game, Measure, Name, Place, SphereId, Standing, System, Time,
};
use crate::rules::rulebook::InfluenceNumbers;

/// Every place in play, or one sphere in detail.
#[derive(Clone, Debug)]
pub struct BoardView {
    pub system: System,
    pub city: Name,
    pub at: Time,
    pub zone: TimeZone,
    /// By name.
    pub places: Vec<BoardPlace>,
}

/// One sphere in one city.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardPlace {
    pub name: Name,
    /// Highest first: those that are held, or have seats.
    pub levels: Vec<BoardLevel>,
    pub activities: Vec<BoardActivity>,
}

/// Who holds one level.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardLevel {
    pub level: u32,
    /// `None` seats any number.
    pub seats: Option<u32>,
    pub holders: Vec<BoardHolder>,
}

/// A character, in one place.
#[derive(Clone, Debug, PartialEq)]
pub struct BoardHolder {
    pub name: Name,
    pub standing: Standing,
    /// Their other sources and Growth, where the board is in detail.
    pub extras: Vec<(Measure, u32)>,
}

/// What is going on in a place, besides its levels.
#[derive(Clone, Debug, PartialEq)]
pub enum BoardActivity {
    /// An Allies Attack whose window is open.
    Attack {
        owner: Name,
        target: Name,
        due: Option<Date>,
    },
    Effect {
        owner: Name,
        effect: EffectView,
        ends: Date,
    },
    Order {
        owner: Name,
        order: OrderView,
    },
    /// Someone with other sources or Growth, but no level to be seen on.
    Unranked(BoardHolder),
}

impl BoardActivity {
    /// Whether it is an Attack, in either system.
    pub fn is_attack(&self) -> bool {
        match self {
            Self::Attack { .. } => true,
            Self::Order { order, .. } => matches!(order.aim, AimView::Attack { .. }),
            Self::Effect { .. } | Self::Unranked(_) => false,
        }
    }

    /// Whether it is a Block, in either system.
    pub fn is_block(&self) -> bool {
        match self {
            Self::Effect { effect, .. } => matches!(effect, EffectView::Block { .. }),
            Self::Order { order, .. } => matches!(order.aim, AimView::Block(_)),
            Self::Attack { .. } | Self::Unranked(_) => false,
        }
    }

    /// Whether it is a Watch, in either system.
    pub fn is_watch(&self) -> bool {
        match self {
            Self::Effect { effect, .. } => matches!(effect, EffectView::Watch { .. }),
            Self::Order { order, .. } => matches!(order.aim, AimView::Watch(_)),
            Self::Attack { .. } | Self::Unranked(_) => false,
        }
    }
}

impl BoardView {
    /// With `only`, that sphere in detail: other sources, Growth and all that is running.
    /// Otherwise every sphere, with only its Attacks, Blocks and Watches.
    pub fn of(game: &Game, only: Option<SphereId>, now: Time) -> Self {
        let in_detail = only.is_some();
        let ladder = game.ladder();
        let mut activities = BTreeMap::<Place, Vec<BoardActivity>>::new();
        for (place, activity) in all_activities(game, now) {
            if in_detail || activity.is_attack() || activity.is_block() || activity.is_watch() {
                activities.entry(place).or_default().push(activity);
            }
        }

        let mut shown = BTreeSet::new();
        shown.extend(
            game.spheres_in_play()
                .iter()
                .map(|sphere| game.home(sphere.id)),
        );
        shown.extend(ladder.keys().map(|(place, _)| *place));
        shown.extend(activities.keys().copied());
        shown.retain(|place| only.is_none_or(|sphere| sphere == place.sphere));

        let places = shown.into_iter().map(|place| BoardPlace {
            name: game.place_name(place),
            levels: levels(game, &ladder, place, in_detail),
            activities: activities.remove(&place).unwrap_or_default(),
        });
        Self {
            system: game.system(),
            city: game.city_name(game.settings().home),
            at: now,
            zone: game.zone(),
            places: places.sorted_by(|a, b| a.name.cmp(&b.name)).collect(),
        }
    }
}

fn levels(
    game: &Game,
    ladder: &BTreeMap<(Place, u32), Vec<CharacterId>>,
    place: Place,
    in_detail: bool,
) -> Vec<BoardLevel> {
    let mut levels = Vec::new();
    // Influence has the taller ladder, and a level with neither seats nor holders is left out.
    for level in (1..=InfluenceNumbers::TOP_LEVEL).rev() {
        // Whoever takes no seat brings one of their own, so that the count of free ones is true.
        let on_level = ladder.get(&(place, level)).into_iter().flatten();
        let unseated = on_level
            .filter(|holder| !game.takes_a_seat(**holder))
            .count() as u32;
        let seats = game.seats(level).map(|seats| seats + unseated);
        // A level that seats nobody is no part of this chronicle's ladder.
        let seats = seats.filter(|seats| *seats > 0 || ladder.contains_key(&(place, level)));
        let mut holders = Vec::new();
        for character in ladder.get(&(place, level)).into_iter().flatten() {
            holders.push(holder(game, *character, place, in_detail));
        }
        holders.sort_by(|a, b| a.name.as_str().cmp(b.name.as_str()));
        if seats.is_some() || !holders.is_empty() {
            levels.push(BoardLevel {
                level,
                seats,
                holders,
            });
        }
    }
    levels
}

fn holder(game: &Game, id: CharacterId, place: Place, in_detail: bool) -> BoardHolder {
    const EXTRAS: [Measure; 4] = [
        Measure::Ascendant,
        Measure::Domain,
        Measure::Retainer,
        Measure::Growth,
    ];
    let mut extras = Vec::new();
    if in_detail {
        extras.extend(EXTRAS.map(|measure| (measure, game.held(id, place, measure))));
        extras.retain(|(_, value)| *value > 0);
    }
    let character = game.character(id);
    BoardHolder {
        name: character.name.clone(),
        standing: character.standing,
        extras,
    }
}

fn all_activities(game: &Game, now: Time) -> Vec<(Place, BoardActivity)> {
    let zone = game.zone();
    let mut activities = Vec::new();
    for attack in game.attacks.all() {
        let activity = BoardActivity::Attack {
            owner: game.name(attack.deed.actor),
            target: game.name(attack.target()),
            due: attack.due.map(|due| game.real_time(due, now).date(&zone)),
        };
        activities.push((game.home(attack.deed.sphere), activity));
    }
    for placed in game
        .placements
        .all()
        .filter(|placed| placed.ends > game.game_time(now))
    {
        let activity = BoardActivity::Effect {
            owner: game.name(placed.owner),
            effect: game
                .names()
                .effect(placed.sphere, placed.effect, game.rulebook())
                .effect,
            ends: game.real_time(placed.ends, now).date(&zone),
        };
        activities.push((game.home(placed.sphere), activity));
    }
    for character in game.characters.all() {
        for order in game.orders_of(character.id) {
            let venue = Place {
                sphere: order.sphere,
                city: order.venue,
            };
            let owner = character.name.clone();
            activities.push((
                venue,
                BoardActivity::Order {
                    owner,
                    order: game.order_view(order),
                },
            ));
        }
    }
    for character in game
        .characters
        .all()
        .filter(|character| !character.is_retired())
    {
        for place in game.places_of(character.id) {
            let holder = holder(game, character.id, place, true);
            if game.level(character.id, place) == 0 && !holder.extras.is_empty() {
                activities.push((place, BoardActivity::Unranked(holder)));
            }
        }
    }
    // A crowded picture keeps the first few.
    activities.sort_by_key(|(_, activity)| !activity.is_attack());
    activities
}
