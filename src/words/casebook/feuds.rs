//! Who is fighting whom: the feuds in sentences, and the lines that the script draws.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use itertools::Itertools;

use super::book::Leaf;
use super::pen::Pen;
use crate::rules::model::{CharacterId, SphereId, System};
use crate::rules::views::{Awareness, Encounter, StrokeKind};
use crate::words::text::{and, count};

/// How many feuds lead the page, and how many more are folded under them.
const LEADING: usize = 8;
const FOLDED: usize = 200;

/// Some encounters, summed up. What was once learned stays known, whatever went unnoticed since.
#[derive(Clone, Copy)]
struct Sum {
    times: u32,
    worked: u32,
    awareness: Awareness,
}

fn sum_by<K: Ord>(encounters: impl Iterator<Item = (K, Encounter)>) -> BTreeMap<K, Sum> {
    let mut sums = BTreeMap::new();
    for (key, made) in encounters {
        let sum = sums.entry(key).or_insert(Sum {
            times: 0,
            worked: 0,
            awareness: Awareness::Unaware,
        });
        sum.times += 1;
        sum.worked += u32::from(made.worked == Some(true));
        sum.awareness = sum.awareness.max(made.awareness);
    }
    sums
}

/// What one side of a feud has done to the other.
type Side = BTreeMap<StrokeKind, Sum>;

fn times(number: u32) -> String {
    match number {
        1 => "once".into(),
        2 => "twice".into(),
        _ => format!("{number} times"),
    }
}

fn weight(side: &Side) -> u32 {
    let of_kind = |(kind, sum): (&StrokeKind, &Sum)| match kind {
        StrokeKind::Attacked => 6 * sum.times + 6 * sum.worked,
        StrokeKind::Blocked => sum.times + 2 * sum.worked,
        StrokeKind::Traced => sum.times + sum.worked,
        StrokeKind::Watched | StrokeKind::Helped => 0,
    };
    side.iter().map(of_kind).sum()
}

impl Pen<'_> {
    /// The feuds, the gravest first.
    pub(super) fn feuds(&self, leaves: &[Leaf]) -> String {
        let encounters = leaves.iter().flat_map(|leaf| &leaf.encounters);
        let hostile = encounters.filter(|made| made.kind <= StrokeKind::Traced);
        let mut feuds = BTreeMap::<(CharacterId, CharacterId), [Side; 2]>::new();
        for ((from, to, kind), sum) in
            sum_by(hostile.map(|made| ((made.from, made.to, made.kind), *made)))
        {
            feuds.entry((from.min(to), from.max(to))).or_default()[usize::from(from > to)]
                .insert(kind, sum);
        }
        if feuds.is_empty() {
            return "<p>No feuds: nobody has attacked, blocked or traced anybody.".into();
        }
        let ranked = feuds
            .iter()
            .sorted_by_key(|(_, sides)| Reverse(sides.iter().map(weight).sum::<u32>()));
        let mut items = ranked
            .take(LEADING + FOLDED)
            .map(|(&(one, other), [first, second])| {
                let mut sides = [(one, other, first), (other, one, second)];
                sides.sort_by_key(|(.., side)| Reverse(weight(side)));
                let acting = sides.into_iter().filter(|(.., side)| !side.is_empty());
                let told = acting
                    .map(|(from, to, side)| self.side(from, to, side))
                    .join(" ");
                format!(
                    "<li><p>{told}</p><a class=go href=\"#c{}&c{}\">Open</a>",
                    one.0, other.0
                )
            });
        let mut html = format!("<ol>{}</ol>", items.by_ref().take(LEADING).join(""));
        if feuds.len() > LEADING {
            let more = count((feuds.len() - LEADING).min(FOLDED), "lesser feud");
            html += &format!(
                "<details><summary>{more}</summary><ol start={}>{}</ol></details>",
                LEADING + 1,
                items.join("")
            );
        }
        html
    }

    /// `Watts attacked Kyle twice (took 1 dot) and blocked them once; they know who.`
    fn side(&self, from: CharacterId, to: CharacterId, side: &Side) -> String {
        let prize = match self.game.system() {
            System::Allies => "dot",
            System::Influence => "level",
        };
        let target = self.marked(to);
        let deed = |(at, (kind, sum)): (usize, (&StrokeKind, &Sum))| {
            let whom = if at == 0 { &target } else { "them" };
            let (tried, won) = (times(sum.times), times(sum.worked));
            match (kind, sum.worked) {
                (StrokeKind::Attacked, 0) => format!("attacked {whom} {tried}"),
                (StrokeKind::Attacked, won) => format!(
                    "attacked {whom} {tried} <b>(took {})</b>",
                    count(won, prize)
                ),
                (StrokeKind::Blocked, 0) => format!("failed to block {whom} {tried}"),
                (StrokeKind::Blocked, _) => format!("blocked {whom} {won}"),
                (_, 0) => format!("tried to trace {whom} {tried}"),
                _ => format!("traced {whom} {won}"),
            }
        };
        let knows = match side.values().map(|sum| sum.awareness).max() {
            Some(Awareness::Knows) => "know who",
            Some(Awareness::Noticed) => "do not know who",
            _ => "have not noticed",
        };
        format!(
            "{} {}; they {knows}.",
            self.marked(from),
            and(side.iter().enumerate().map(deed))
        )
    }
}

/// For the script: from, to, kind, sphere, period, times, times that it worked, and awareness.
pub(super) fn lines(leaves: &[Leaf]) -> String {
    type Key = (CharacterId, CharacterId, u8, SphereId, u32);
    let keyed = leaves.iter().flat_map(|leaf| {
        let key = |made: &Encounter| -> Key {
            (
                made.from,
                made.to,
                made.kind as u8,
                made.sphere,
                leaf.period,
            )
        };
        leaf.encounters.iter().map(move |made| (key(made), *made))
    });
    let line = |((from, to, kind, sphere, period), sum): (Key, Sum)| {
        format!(
            "[{},{},{kind},{},{period},{},{},{}]",
            from.0, to.0, sphere.0, sum.times, sum.worked, sum.awareness as u8
        )
    };
    format!("[{}]", sum_by(keyed).into_iter().map(line).join(","))
}
