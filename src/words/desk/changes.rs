//! For storytellers: each changed record as a line. This is what an override's entry and an undo's preview say.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::card;
use crate::rules::ledger::Change;
use crate::rules::model::{
    Bar, Character, CharacterId, Field, Game, GameTime, HOUR, Matter, Name, Pause, Period, Place,
    Row, Stage, Standing, System, Time, Verdict,
};
use crate::rules::rulebook::{Close, HouseRule};
use crate::words::player::{allies, influence};
use crate::words::text::{count, moment, month, quote};
use crate::words::{refusal, text};

pub struct Describer<'a> {
    before: &'a Game,
    /// The game that follows, with whatever was removed put back, so that everything has a name.
    game: Game,
    now: Time,
}

impl<'a> Describer<'a> {
    pub fn new(before: &'a Game, after: &Game, changes: &[Change], now: Time) -> Self {
        let mut game = after.clone();
        for removed in changes
            .iter()
            .filter(|change| change.after.is_none())
            .map(Change::row)
        {
            if matches!(
                removed,
                Row::Character(_) | Row::Sphere(_) | Row::City(_) | Row::ListAction(_)
            ) {
                game.insert(removed.clone());
            }
        }
        Self { before, game, now }
    }

    pub fn game(&self) -> &Game {
        &self.game
    }

    pub fn lines(&self, changes: &[Change]) -> Vec<String> {
        // Set-up brings a whole starter list, which nobody needs read out.
        let founding = changes
            .iter()
            .any(|change| matches!(change.row(), Row::Settings(_)));
        let told = changes.iter().filter(|it| {
            !(founding && it.before.is_none())
                || matches!(it.row(), Row::Settings(_) | Row::Period(_))
        });
        // A changed result is the most of an entry's news, and what became of a request the least.
        let told = told.sorted_by_key(|it| {
            (
                matches!(it.row(), Row::Request(_)),
                !matches!(it.row(), Row::Deed(_)),
            )
        });
        let mut sheets = self.sheets(changes);
        let mut lines: Vec<_> = told
            .filter_map(|change| {
                let numbers = if let Row::Character(it) = change.row() {
                    sheets.remove(&it.id)
                } else {
                    None
                };
                Some(
                    self.line(change)?
                        + &numbers.map_or_else(String::new, |numbers| format!(" · {numbers}")),
                )
            })
            .collect();
        lines.extend(
            sheets
                .into_iter()
                .map(|(character, numbers)| format!("{} · {numbers}", self.game.name(character))),
        );
        lines
    }

    /// The numbers that changed, for each character.
    fn sheets(&self, changes: &[Change]) -> BTreeMap<CharacterId, String> {
        let home = self.game.settings().home;
        let mut fields = BTreeMap::<CharacterId, Vec<Field>>::new();
        for change in changes {
            let (character, field) = match change.row() {
                Row::Score(it) => (it.character, Some(Field::Trait(it.name))),
                Row::Holding(it) => (
                    it.character,
                    Some(Field::Held {
                        sphere: it.sphere,
                        city: it.city,
                        measure: it.measure,
                    }),
                ),
                Row::Spend(it) => (
                    it.character,
                    it.source.spent().map(|measure| Field::Held {
                        sphere: it.sphere,
                        city: home,
                        measure,
                    }),
                ),
                _ => continue,
            };
            fields.entry(character).or_default().extend(field);
        }
        let words = (!fields.is_empty()).then(|| crate::roster::Vocabulary::of(&self.game));
        let line = |(character, fields): (CharacterId, Vec<Field>)| {
            let new = self.before.characters.get(&character).is_none();
            let shown = |game: &Game, field| match (game.value(character, field), field) {
                (None, Field::Trait(_)) => "none".into(),
                (value, _) => value.unwrap_or(0).to_string(),
            };
            let moved = fields.into_iter().sorted().dedup().filter_map(|field| {
                let (heading, is) = (
                    Name::new(&words.as_ref()?.heading(field)),
                    shown(&self.game, field),
                );
                let was = if new {
                    String::new()
                } else {
                    format!("{} → ", shown(self.before, field))
                };
                (was != format!("{is} → ")).then(|| format!("{heading} {was}{is}"))
            });
            Some(moved.format(", ").to_string())
                .filter(|it| !it.is_empty())
                .map(|numbers| (character, numbers))
        };
        fields.into_iter().filter_map(line).collect()
    }

    fn line(&self, Change { before, after }: &Change) -> Option<String> {
        let game = &self.game;
        Some(match (before, after) {
            (Some(Row::HouseRules(was)), Some(Row::HouseRules(is))) => {
                let changed =
                    HouseRule::of(game.system()).filter(|rule| was.value(*rule) != is.value(*rule));
                changed
                    .map(|rule| {
                        format!(
                            "House rule `{rule}`: {} → {}",
                            was.value(rule),
                            is.value(rule)
                        )
                    })
                    .join("\n")
            }
            (Some(Row::Character(was)), Some(Row::Character(is))) => {
                match (
                    was.name == is.name,
                    was.player == is.player && was.hint == is.hint,
                ) {
                    (false, _) => format!("{} is now called {}", was.name, is.name),
                    (_, true) if is.is_retired() => format!("{} is out of play", is.name),
                    _ => format!("{} · {} (was {})", is.name, standing(is), standing(was)),
                }
            }
            (Some(Row::Sphere(was)), Some(Row::Sphere(is))) => {
                format!("{} is now called {}", was.name, is.name)
            }
            (Some(Row::ListAction(was)), Some(Row::ListAction(is))) if was.listed && is.listed => {
                format!(
                    "{}: “{}” (level {}) → “{}” (level {})",
                    game.sphere_name(is.sphere),
                    was.name,
                    was.level,
                    is.name,
                    is.level
                )
            }
            (Some(Row::Deed(was)), Some(Row::Deed(is))) => {
                let word = |outcome: Option<_>| {
                    outcome.map_or("open", |outcome| allies::outcome(outcome).1)
                };
                format!(
                    "{}'s {} (entry {}): {} → {}",
                    game.name(is.actor),
                    game.act_name(is.act),
                    is.entry.0,
                    word(was.outcome),
                    word(is.outcome)
                )
            }
            (Some(Row::Request(was)), Some(Row::Request(is)))
                if was.verdict.is_some() && is.verdict.is_none() =>
            {
                format!(
                    "{}: {}",
                    if is.is_queued() {
                        "Back in the queue"
                    } else {
                        "Offered again"
                    },
                    card::headline(game, is)
                )
            }
            (Some(Row::Pause(_)), None) => "Play goes on".into(),
            (Some(Row::Period(_)), None) if game.system() == System::Allies => {
                format!(
                    "What was spent in period {} counts again",
                    game.period().number
                )
            }
            (Some(Row::Period(_)), None) => {
                format!(
                    "{} is the month again, with its orders",
                    month(game.period().month)
                )
            }
            // Bookkeeping, which the entry's other lines already account for.
            (_, Some(Row::Purchase(_))) => return None,
            (_, Some(Row::Request(is)))
                if is.matter == Matter::Claim && is.verdict == Some(Verdict::Approved) =>
            {
                return None;
            }
            (_, Some(Row::Request(is))) if matches!(is.matter, Matter::Offer { .. }) => {
                match is.verdict {
                    None => format!("Offered to {}", card::headline(game, is)),
                    Some(_) => format!("Offer closed: {}", card::headline(game, is)),
                }
            }
            (_, Some(row)) => self.record(row)?,
            (Some(Row::Request(was)), None) if was.is_queued() => {
                format!("Off the queue: {}", card::headline(game, was))
            }
            (Some(row), None) => format!("Removed: {}", self.record(row)?),
            (None, None) => return None,
        })
    }

    fn until(&self, ends: GameTime) -> String {
        let left = ends.0 - self.game.game_time(self.now).0;
        match (self.game.is_paused(), left > 0) {
            // A date would move with the clock, and no preview that held one could be confirmed.
            (true, true) => {
                format!(
                    "for {} after play resumes",
                    count(left.unsigned_abs().div_ceil(HOUR as u64), "hour")
                )
            }
            (true, false) => "ended".into(),
            (false, true) => format!("until {}", moment(self.game.real_time(ends, self.now))),
            (false, false) => format!("ended {}", moment(self.game.real_time(ends, self.now))),
        }
    }

    /// A record as it stands. Numbers on a sheet are left to `sheets`.
    fn record(&self, row: &Row) -> Option<String> {
        let game = &self.game;
        let (name, sphere) = (|id| game.name(id), |id| game.sphere_name(id));
        Some(match row {
            Row::Settings(it) => {
                let zone = text::escape(&it.zone);
                format!(
                    "{} chronicle, in the {zone} time zone\nStorytellers: <@&{}>. Log: <#{}>.",
                    it.system, it.role, it.log
                )
            }
            Row::Pause(Pause { since: Some(_), .. }) => {
                let then = "If the period's end passes meanwhile, it ends on resuming, unless you `/st extend` first.";
                format!("Paused: no timer runs, and players' actions are refused\n{then}")
            }
            Row::Pause(_) if game.period().returns().is_some_and(|ends| ends <= self.now) => {
                let (period, house) = (game.period(), game.house_rules());
                let then = match (game.system(), house.close) {
                    (System::Allies, _) => {
                        "The period ended during the pause, so uses return now.".into()
                    }
                    (_, Close::Automatic) => format!(
                        "{} ended during the pause, and closes now.",
                        month(period.month)
                    ),
                    _ => format!(
                        "{} ended during the pause, and locks now. `/st extend` reopens it.",
                        month(period.month)
                    ),
                };
                format!("Resumed: timers run on from where they stopped\n⚠️ {then}")
            }
            Row::Pause(_) => "Resumed: timers run on from where they stopped".into(),
            Row::Period(period) => self.period(period),
            Row::Sphere(it) => format!("New category: {}", it.name),
            Row::City(it) => format!("City: {}, in {}", it.name, it.continent),
            Row::ListAction(it) => {
                format!(
                    "{} the {} list: “{}” (level {})",
                    if it.listed { "On" } else { "Off" },
                    sphere(it.sphere),
                    it.name,
                    it.level
                )
            }
            Row::Character(it) => format!("{} ({})", it.name, standing(it)),
            Row::Favourite(it) => format!(
                "{} now plays as {}",
                text::person(it.person),
                name(it.character)
            ),
            Row::Request(it) => match it.verdict {
                None => card::headline(game, it),
                Some(verdict) => format!(
                    "{}: {}",
                    refusal::verdict_word(verdict),
                    card::headline(game, it)
                ),
            },
            Row::Gift(it) => {
                format!(
                    "{}'s gift of {} to {}",
                    name(it.donor),
                    count(it.uses, "use"),
                    name(it.recipient)
                )
            }
            Row::Brace(it) => {
                format!(
                    "{} braces {} with {}",
                    name(it.character),
                    sphere(it.sphere),
                    count(it.uses, "use")
                )
            }
            Row::Lead(it) => format!(
                "{}'s lead {}, to entry {}",
                name(it.holder),
                it.number,
                it.deed.0
            ),
            Row::Placement(it) => {
                format!(
                    "{}'s {}, {}",
                    name(it.owner),
                    game.effect_name(it.sphere, it.effect),
                    self.until(it.ends)
                )
            }
            Row::Attack(it) => {
                let due = it
                    .due
                    .map_or("waiting for `/st window` or `/st result`".into(), |due| {
                        format!("open {}", self.until(due))
                    });
                format!(
                    "{}'s Attack on {}'s {}, {due}",
                    name(it.deed.actor),
                    name(it.target()),
                    sphere(it.deed.sphere)
                )
            }
            Row::Limit(it) => {
                let bar = match it.bar {
                    Bar::LockOut => "lock-out".into(),
                    Bar::Week { target, .. } => format!("week's wait to Attack {}", name(target)),
                };
                format!(
                    "{}'s {bar} in {}, {}",
                    name(it.character),
                    sphere(it.sphere),
                    self.until(it.ends)
                )
            }
            Row::Modifier(it) => allies::modifier(
                it.dice,
                &format!("{}'s", name(it.character)),
                it.sphere.map(sphere).as_ref(),
            ),
            Row::Purchase(it) => format!(
                "{}'s one {} purchase of the period",
                name(it.character),
                sphere(it.sphere)
            ),
            Row::Order(it) => {
                let view = game.order_view(it);
                let line = format!(
                    "{} · {} · {}\n{}",
                    name(it.character),
                    influence::order(&view),
                    influence::price(&view),
                    quote(influence::details(&view))
                );
                line.trim_end().into()
            }
            Row::Aid(it) => format!(
                "{} of aid for {} in {}",
                it.actions,
                name(it.character),
                game.place_name(Place {
                    sphere: it.sphere,
                    city: it.city
                })
            ),
            Row::Contact(it) => {
                format!(
                    "{}'s contact {}, with {}{}",
                    name(it.holder),
                    it.number,
                    name(it.other),
                    if it.named { " (named)" } else { "" }
                )
            }
            Row::HouseRules(_) | Row::Score(_) | Row::Holding(_) | Row::Spend(_) | Row::Deed(_) => {
                return None;
            }
        })
    }

    fn period(&self, period: &Period) -> String {
        match (self.game.system(), period.ends, period.stage) {
            (System::Influence, _, Stage::Waiting) => {
                format!(
                    "{} is locked, and waits for `/st close`",
                    month(period.month)
                )
            }
            (System::Influence, Some(ends), _) => {
                format!(
                    "{} takes orders until {}",
                    month(period.month),
                    moment(ends)
                )
            }
            (_, Some(ends), Stage::Open | Stage::Reminded) => {
                format!(
                    "Period {} runs until {}, when uses return",
                    period.number,
                    moment(ends)
                )
            }
            _ => format!("Period {} runs until `/st refresh`", period.number),
        }
    }
}

fn standing(character: &Character) -> String {
    let player = match (character.player, &character.hint) {
        (Some(player), _) => Some(format!("played by {}", text::person(player))),
        (None, Some(hint)) => Some(format!("unclaimed, meant for {hint}")),
        (None, None) => (character.standing == Standing::Played).then(|| "unclaimed".into()),
    };
    let standing = match character.standing {
        Standing::Played => None,
        Standing::Npc => Some("an NPC"),
        Standing::Hidden => Some("a hidden NPC"),
        Standing::Retired => Some("retired"),
    };
    standing
        .map(String::from)
        .into_iter()
        .chain(player)
        .join(", ")
}
