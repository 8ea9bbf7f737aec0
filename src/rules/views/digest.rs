//! The state of the secret war, in as much as a phone can show.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Annals, Doing, Stroke, StrokeKind};
use crate::rules::facts::Entry;
use crate::rules::model::{CharacterId, Game, Measure, OrderAim, Place, SphereId, Standing, Time};

/// What a storyteller should know of a stretch of play.
pub struct WarDigest {
    /// The fiercest first. Each is the Attacks and Blocks between two, the gravest first.
    pub feuds: Vec<Vec<Stroke>>,
    pub attacks: Vec<OpenAttack>,
    /// The most advanced first.
    pub hunts: Vec<Hunt>,
    pub contests: Vec<SeatContest>,
    /// Players' characters who hold something, and have made no move.
    pub idle: Vec<CharacterId>,
}

/// An Attack that is still to be decided.
pub struct OpenAttack {
    pub from: CharacterId,
    pub to: CharacterId,
    pub place: Place,
    pub due: Option<Time>,
}

/// One character's unsolved leads or contacts that are all, in truth, one other.
pub struct Hunt {
    pub hunter: CharacterId,
    pub quarry: CharacterId,
    pub trails: usize,
    /// Traces that failed, or are filed and not yet judged.
    pub traces: usize,
}

/// A level with fewer free seats than there are characters growing towards it.
pub struct SeatContest {
    pub place: Place,
    pub level: u32,
    pub free: usize,
    pub climbers: Vec<CharacterId>,
}

impl WarDigest {
    /// `entries` are those of the stretch, newest first.
    pub fn of(annals: &Annals, entries: &[Entry], only: Option<SphereId>, now: Time) -> Self {
        let is_wanted = |sphere: SphereId| only.is_none_or(|only| only == sphere);
        let mut strokes = annals.strokes(entries);
        strokes.retain(|stroke| is_wanted(stroke.sphere));
        let mut attacks = open_attacks(annals, now);
        attacks.retain(|attack| is_wanted(attack.place.sphere));
        let mut contests = contests(annals.game);
        contests.retain(|contest| is_wanted(contest.place.sphere));
        Self {
            feuds: feuds(&strokes),
            attacks,
            hunts: hunts(annals, entries, &strokes, is_wanted),
            contests,
            idle: idle(annals, entries, is_wanted),
        }
    }
}

fn feuds(strokes: &[Stroke]) -> Vec<Vec<Stroke>> {
    let mut pairs = BTreeMap::<_, Vec<Stroke>>::new();
    for stroke in strokes {
        if stroke.kind <= StrokeKind::Blocked && stroke.worked.is_some() {
            let pair = (stroke.from.min(stroke.to), stroke.from.max(stroke.to));
            pairs.entry(pair).or_default().push(*stroke);
        }
    }
    let mut feuds = pairs.into_values().collect_vec();
    for feud in &mut feuds {
        feud.sort_by_key(|stroke| (stroke.kind, Reverse(stroke.worked)));
    }
    feuds.sort_by_key(|feud| (feud[0].kind, Reverse(feud[0].worked), Reverse(feud.len())));
    feuds
}

/// Declared Attacks, and those among this period's orders.
pub fn open_attacks(annals: &Annals, now: Time) -> Vec<OpenAttack> {
    let game = annals.game;
    let mut attacks = Vec::new();
    for attack in game.attacks.all() {
        attacks.push(OpenAttack {
            from: attack.deed.actor,
            to: attack.target(),
            place: game.home(attack.deed.sphere),
            due: attack.due.map(|due| game.real_time(due, now)),
        });
    }
    for order in game
        .characters
        .all()
        .flat_map(|character| game.orders_of(character.id))
    {
        if let (OrderAim::Attack(_), Some(to)) = (&order.aim, annals.target(Doing::Order(order))) {
            attacks.push(OpenAttack {
                from: order.character,
                to,
                place: Place {
                    sphere: order.sphere,
                    city: order.venue,
                },
                due: game.period().ends,
            });
        }
    }
    attacks
}

fn hunts(
    annals: &Annals,
    entries: &[Entry],
    strokes: &[Stroke],
    is_wanted: impl Fn(SphereId) -> bool,
) -> Vec<Hunt> {
    let game = annals.game;
    let began = entries.last().map(|entry| entry.at);
    let mut trails = Vec::new();
    let mut solved = BTreeSet::new();
    for lead in game.leads.all().filter(|lead| lead.is_solved()) {
        solved.insert((lead.holder, lead.deed));
    }
    for lead in game.leads.all() {
        let is_fresh = began.is_some_and(|began| lead.clue.at >= began);
        if is_fresh && is_wanted(lead.sphere) && !solved.contains(&(lead.holder, lead.deed)) {
            trails.extend(
                game.deeds
                    .get(&lead.deed)
                    .map(|deed| (lead.holder, deed.actor)),
            );
        }
    }
    for made in entries
        .iter()
        .filter_map(Entry::reckoning)
        .flat_map(|closed| &closed.contacts)
    {
        let today = game.contacts.get(&(made.holder, made.number));
        if is_wanted(made.sphere) && today.is_some_and(|contact| contact.can_be_traced()) {
            trails.push((made.holder, made.other));
        }
    }

    let mut hunts = Vec::new();
    for ((hunter, quarry), trails) in trails.into_iter().counts() {
        let failed = strokes.iter().filter(|stroke| {
            stroke.kind == StrokeKind::Traced
                && stroke.from == hunter
                && stroke.to == quarry
                && stroke.worked == Some(false)
        });
        let filed = game.orders_of(hunter).filter(|order| {
            matches!(order.aim, OrderAim::Trace(_))
                && annals.target(Doing::Order(order)) == Some(quarry)
        });
        let traces = failed.count() + filed.count();
        hunts.push(Hunt {
            hunter,
            quarry,
            trails,
            traces,
        });
    }
    hunts.retain(|hunt| hunt.hunter != hunt.quarry);
    hunts.sort_by_key(|hunt| {
        (
            Reverse((hunt.traces, hunt.trails)),
            hunt.hunter,
            hunt.quarry,
        )
    });
    hunts
}

fn contests(game: &Game) -> Vec<SeatContest> {
    let mut contests = Vec::new();
    for ((place, below), holders) in game.ladder() {
        let level = below + 1;
        let Some(seats) = game.seats(level).filter(|seats| *seats > 0) else {
            continue;
        };
        let is_climbing = |holder: &CharacterId| {
            let has_ordered = game
                .orders_of(*holder)
                .any(|order| order.aim == OrderAim::Grow && order.place() == place);
            game.takes_a_seat(*holder)
                && (has_ordered || game.held(*holder, place, Measure::Growth) > 0)
        };
        let climbers = holders.into_iter().filter(is_climbing).collect_vec();
        let free = (seats as usize).saturating_sub(game.seated(place, level).count());
        if climbers.len() > free {
            contests.push(SeatContest {
                place,
                level,
                free,
                climbers,
            });
        }
    }
    contests
}

fn idle(
    annals: &Annals,
    entries: &[Entry],
    is_wanted: impl Fn(SphereId) -> bool,
) -> Vec<CharacterId> {
    let game = annals.game;
    let mut active = BTreeSet::new();
    for entry in entries.iter().filter(|entry| entry.stands()) {
        active.extend(annals.doing(entry).map(Doing::actor));
        let judged = entry
            .reckoning()
            .into_iter()
            .flat_map(|closed| &closed.judged);
        active.extend(judged.map(|judged| judged.order.character));
    }
    let ladder = game.ladder().into_iter();
    let holders = ladder
        .filter(|((place, _), _)| is_wanted(place.sphere))
        .flat_map(|(_, holders)| holders);
    holders
        .filter(|holder| game.character(*holder).standing == Standing::Played)
        .filter(|holder| !active.contains(holder) && game.orders_of(*holder).next().is_none())
        .unique()
        .sorted_by_key(|holder| game.name(*holder))
        .collect()
}
