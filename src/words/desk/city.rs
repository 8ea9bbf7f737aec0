//! `/st board`: who holds what, as a picture and as the same facts in text.

use std::collections::BTreeMap;

use itertools::Itertools;

use crate::rules::model as allies;
use crate::rules::model::{CharacterId, Game, Measure, OrderAim, Place, SphereId, Standing, Time};
use crate::words::board::{Board, Effect, EffectKind, Holder, Panel, Rung};
use crate::words::message::{Message, Tone};
use crate::words::player::influence;
use crate::words::text::{clock, escape, plain};

/// With `only`, that sphere in detail: other sources, Growth and every running effect.
pub fn board(game: &Game, only: Option<SphereId>, now: Time) -> Board {
    let ladder = game.ladder();
    let mut effects = effects(game, only.is_some(), now);
    let at_home = game
        .spheres_in_play()
        .into_iter()
        .map(|sphere| game.home(sphere.id));
    let places = at_home
        .chain(ladder.keys().map(|(place, _)| *place))
        .chain(effects.keys().copied().collect_vec())
        .unique();
    let places = places
        .filter(|place| only.is_none_or(|only| only == place.sphere))
        .sorted_by_key(|place| game.place_name(*place));
    let panel = |place: Place| {
        let rung = |level: u32| {
            let holders = ladder.get(&(place, level)).map_or(&[][..], Vec::as_slice);
            let holders = holders
                .iter()
                .map(|it| holder(game, *it, place, only.is_some()))
                .sorted_by(|a, b| a.name.cmp(&b.name));
            let rung = Rung {
                level: level as u8,
                seats: game.seats(level).map(|seats| seats as u8),
                holders: holders.collect(),
            };
            (rung.seats.is_some() || !rung.holders.is_empty()).then_some(rung)
        };
        Panel {
            name: game.place_name(place).into(),
            rungs: (1..=10).rev().filter_map(rung).collect(),
            effects: effects.remove(&place).unwrap_or_default(),
        }
    };
    let subtitle = format!(
        "{} · {} · storytellers only",
        game.system(),
        clock(now, &game.zone())
    );
    Board {
        title: game.city_name(game.settings().home).into(),
        subtitle,
        spheres: places.map(panel).collect(),
    }
}

fn holder(game: &Game, id: CharacterId, place: Place, in_detail: bool) -> Holder {
    let extras = [
        Measure::Ascendant,
        Measure::Domain,
        Measure::Retainer,
        Measure::Growth,
    ]
    .into_iter()
    .filter(|_| in_detail);
    let extras = extras
        .map(|it| (it.word(game.system()), game.held(id, place, it)))
        .filter(|(_, value)| *value > 0);
    let character = game.character(id);
    let note = extras
        .map(|(word, value)| format!("{word} {value}"))
        .join(", ");
    Holder {
        name: character.name.clone().into(),
        npc: character.standing != Standing::Played,
        note,
    }
}

fn effects(game: &Game, in_detail: bool, now: Time) -> BTreeMap<Place, Vec<Effect>> {
    let zone = game.zone();
    let running = game
        .placements
        .all()
        .filter(|it| it.ends > game.game_time(now))
        .map(|it| {
            let kind = match it.effect {
                allies::Effect::Block { .. } => EffectKind::Block,
                allies::Effect::Watch { .. } => EffectKind::Watch,
                _ => EffectKind::Other,
            };
            let ends = game
                .real_time(it.ends, now)
                .date(&zone)
                .strftime("%-d\u{a0}%b")
                .to_string();
            let text = format!(
                "{}: {}, to {ends}",
                game.name(it.owner).as_str(),
                game.effect_words(it.effect)
            );
            (game.home(it.sphere), Effect { kind, text })
        });
    let orders = game
        .characters
        .all()
        .flat_map(|it| game.orders_of(it.id))
        .map(|it| {
            let kind = match it.aim {
                OrderAim::Block(_) => EffectKind::Block,
                OrderAim::Watch(_) => EffectKind::Watch,
                _ => EffectKind::Other,
            };
            let text = format!(
                "{}: {}",
                game.name(it.character).as_str(),
                plain(&influence::aim(&game.order_view(it)), &zone)
            );
            (
                Place {
                    sphere: it.sphere,
                    city: it.venue,
                },
                Effect { kind, text },
            )
        });
    // Someone with no Standard dots has no rung, and would not be seen at all.
    let unranked = game
        .holdings
        .all()
        .map(|it| {
            (
                it.character,
                Place {
                    sphere: it.sphere,
                    city: it.city,
                },
            )
        })
        .dedup();
    let unranked = unranked
        .filter(|(who, place)| game.level(*who, *place) == 0 && !game.character(*who).is_retired());
    let unranked = unranked
        .map(|(who, place)| (place, holder(game, who, place, true)))
        .filter(|(_, it)| !it.note.is_empty());
    let unranked = unranked.map(|(place, it)| {
        (
            place,
            Effect {
                kind: EffectKind::Other,
                text: format!("{}: {}", it.name, it.note),
            },
        )
    });
    let mut effects = BTreeMap::<_, Vec<_>>::new();
    for (place, effect) in running
        .chain(orders)
        .chain(unranked)
        .filter(|(_, it)| in_detail || !matches!(it.kind, EffectKind::Other))
    {
        effects.entry(place).or_default().push(effect);
    }
    effects
}

pub fn in_words(board: &Board) -> Message {
    let rung = |rung: &Rung| {
        let holders = rung.holders.iter().map(|it| {
            // Rosters often write it into the name.
            let notes = [
                if it.npc && !it.name.ends_with("(NPC)") {
                    "NPC"
                } else {
                    ""
                },
                &it.note,
            ]
            .into_iter()
            .filter(|note| !note.is_empty())
            .join(", ");
            if notes.is_empty() {
                escape(&it.name)
            } else {
                format!("{} ({notes})", escape(&it.name))
            }
        });
        let seats = rung.seats.map_or_else(String::new, |seats| {
            match usize::from(seats).checked_sub(rung.holders.len()) {
                None => " · overfilled".into(),
                Some(0) => " · full".into(),
                Some(left) => format!(" · {left} free"),
            }
        });
        format!("Level {}: {}{seats}", rung.level, holders.format(", "))
    };
    let (busy, empty): (Vec<_>, Vec<_>) = board.spheres.iter().partition(|it| {
        !it.effects.is_empty() || it.rungs.iter().any(|rung| !rung.holders.is_empty())
    });
    let message = Message::new(Tone::Plain, format!("The board: {}", escape(&board.title)));
    let message = busy.into_iter().fold(message, |message, panel| {
        let rungs = panel
            .rungs
            .iter()
            .filter(|it| !it.holders.is_empty())
            .map(rung);
        message.section(
            &escape(&panel.name),
            rungs.chain(panel.effects.iter().map(|it| escape(&it.text))),
        )
    });
    message
        .section(
            "Nobody holds",
            [empty.iter().map(|it| escape(&it.name)).join(", ")],
        )
        .footer("Nobody holds a level that is not listed.")
}
