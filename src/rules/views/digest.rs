//! The state of the secret war, in as much as a phone can show.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use super::{Annals, Encounter, EntryMove, StrokeKind};
use crate::rules::facts::Entry;
use crate::rules::model::{CharacterId, Game, Measure, OrderAim, Place, SphereId, Time};

/// What a storyteller should know of a stretch of play.
pub struct WarDigest {
    /// The fiercest first. Each is the Attacks and Blocks between two, the gravest first.
    pub feuds: Vec<Vec<Encounter>>,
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

/// What a digest keeps of the entries, as they are read.
pub struct WarTally {
    only: Option<SphereId>,
    since: Time,
    encounters: Vec<Encounter>,
    /// Who each unsolved lead or contact really is, by its holder and its number.
    trails: BTreeMap<(CharacterId, u32), CharacterId>,
    active: BTreeSet<CharacterId>,
}

impl WarTally {
    pub fn new(only: Option<SphereId>, since: Time) -> Self {
        Self {
            only,
            since,
            encounters: Vec::new(),
            trails: BTreeMap::new(),
            active: BTreeSet::new(),
        }
    }

    fn wants(&self, sphere: SphereId) -> bool {
        self.only.is_none_or(|only| only == sphere)
    }

    /// Takes in the next older entries.
    pub fn add(&mut self, annals: &Annals, entries: &[Entry]) {
        let mut encounters = annals.encounters(entries);
        encounters.retain(|encounter| self.wants(encounter.sphere));
        self.encounters.extend(encounters);
        self.add_leads(annals.game);
        for entry in entries.iter().filter(|entry| entry.stands()) {
            self.active
                .extend(annals.moves(entry).into_iter().map(EntryMove::actor));
            let Some(closed) = entry.reckoning() else {
                continue;
            };
            self.active
                .extend(closed.judged.iter().map(|judged| judged.order.character));
            for made in &closed.contacts {
                let today = annals.game.contacts.get(&(made.holder, made.number));
                if self.wants(made.sphere)
                    && today.is_some_and(|contact| contact.can_be_traced(annals.game.book()))
                {
                    self.trails.insert((made.holder, made.number), made.other);
                }
            }
        }
    }

    /// The game holds a deed only if the entries speak of it, and then every lead to it.
    fn add_leads(&mut self, game: &Game) {
        let mut solved = BTreeSet::new();
        for lead in game.leads.all().filter(|lead| lead.is_solved()) {
            solved.insert((lead.holder, lead.deed));
        }
        for lead in game.leads.all() {
            if lead.clue.at >= self.since
                && self.wants(lead.sphere)
                && !solved.contains(&(lead.holder, lead.deed))
                && let Some(deed) = game.deeds.get(&lead.deed)
            {
                self.trails.insert((lead.holder, lead.number), deed.actor);
            }
        }
    }

    pub fn digest(&self, game: &Game, now: Time) -> WarDigest {
        let annals = Annals::of(game, &[]);
        let mut attacks = open_attacks(&annals, now);
        attacks.retain(|attack| self.wants(attack.place.sphere));
        let mut contests = contests(game);
        contests.retain(|contest| self.wants(contest.place.sphere));
        WarDigest {
            feuds: feuds(&self.encounters),
            attacks,
            hunts: self.hunts(&annals),
            contests,
            idle: self.idle(game),
        }
    }

    fn hunts(&self, annals: &Annals) -> Vec<Hunt> {
        let failed_traces = self
            .encounters
            .iter()
            .filter(|encounter| {
                encounter.kind == StrokeKind::Traced && encounter.worked == Some(false)
            })
            .counts_by(|encounter| (encounter.from, encounter.to));
        let trails = self
            .trails
            .iter()
            .counts_by(|((hunter, _), quarry)| (*hunter, *quarry));

        let mut hunts = Vec::new();
        for ((hunter, quarry), trails) in trails {
            let filed = annals.game.orders_of(hunter).filter(|order| {
                matches!(order.aim, OrderAim::Trace(_))
                    && annals.target(EntryMove::Order(order)) == Some(quarry)
            });
            let failed = failed_traces.get(&(hunter, quarry)).unwrap_or(&0);
            hunts.push(Hunt {
                hunter,
                quarry,
                trails,
                traces: failed + filed.count(),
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

    fn idle(&self, game: &Game) -> Vec<CharacterId> {
        let ladder = game.ladder().into_iter();
        let holders = ladder
            .filter(|((place, _), _)| self.wants(place.sphere))
            .flat_map(|(_, holders)| holders);
        holders
            .filter(|holder| game.character(*holder).standing.is_played())
            .filter(|holder| {
                !self.active.contains(holder) && game.orders_of(*holder).next().is_none()
            })
            .unique()
            .sorted_by_key(|holder| game.name(*holder))
            .collect()
    }
}

fn feuds(encounters: &[Encounter]) -> Vec<Vec<Encounter>> {
    let mut pairs = BTreeMap::<_, Vec<Encounter>>::new();
    for encounter in encounters {
        if encounter.kind <= StrokeKind::Blocked && encounter.worked.is_some() {
            let pair = (
                encounter.from.min(encounter.to),
                encounter.from.max(encounter.to),
            );
            pairs.entry(pair).or_default().push(*encounter);
        }
    }
    let mut feuds = pairs.into_values().collect_vec();
    for feud in &mut feuds {
        feud.sort_by_key(|encounter| (encounter.kind, Reverse(encounter.worked)));
    }
    feuds.sort_by_key(|feud| (feud[0].kind, Reverse(feud[0].worked), Reverse(feud.len())));
    feuds
}

/// Declared Attacks, and those among this period's orders.
fn open_attacks(annals: &Annals, now: Time) -> Vec<OpenAttack> {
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
        if let (OrderAim::Attack(_), Some(to)) =
            (&order.aim, annals.target(EntryMove::Order(order)))
        {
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
