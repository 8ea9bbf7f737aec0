//! Random house rules. Every rule is drawn from its own declaration, so none can be left out.

use itertools::Itertools;

use super::Luck;
use crate::rules::model::System;
use crate::rules::rulebook::{HouseRule, Rulebook, Setting};

/// A value for about half of a system's rules, none of which contradicts another.
pub fn settings(luck: &mut Luck, system: System) -> Vec<Setting> {
    let mut rulebook = Rulebook::default();
    let mut settings = Vec::new();
    for rule in HouseRule::of(system) {
        let setting = setting(luck, rule);
        if luck.one_in(2) && rulebook.with(setting).contradiction().is_none() {
            rulebook = rulebook.with(setting);
            settings.push(setting);
        }
    }
    settings
}

/// One of a rule's words, or numbers near enough to the book's that moves still meet.
pub fn setting(luck: &mut Luck, rule: HouseRule) -> Setting {
    let shape = rule.shape();
    let typed = match rule.bounds() {
        _ if rule == HouseRule::DefenseWindow => luck.pick(["0", "0", "72"]).unwrap().into(),
        Some(bounds) if shape.words.is_empty() || !luck.one_in(4) => {
            let standard = rule.standard().to_string();
            let mut vary = |number: &str| match number.parse::<u32>() {
                Ok(number) => {
                    let near = luck.number(number / 2..=number + 2);
                    near.clamp(*bounds.start(), *bounds.end()).to_string()
                }
                Err(_) if shape.wildcard.is_some() && !luck.one_in(6) => number.into(),
                Err(_) => luck.number(3..=20).to_string(),
            };
            standard.split(',').map(&mut vary).join(",")
        }
        _ => luck.pick(shape.words).unwrap(),
    };
    rule.read(&typed).unwrap()
}
