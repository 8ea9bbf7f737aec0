//! What only storytellers type: house rules, continents, the audit's filter, a card's answers.

use strum::IntoEnumIterator;

use super::Lookup;
use super::typed::{find, spellings, spellings_or_label, unknown, unquoted};
use crate::roster::{CONTINENTS, Column, read_number};
use crate::rules::desk::{Offered, Task};
use crate::rules::facts::{Needed, Noun, Refusal, Refused, SettingRefusal};
use crate::rules::model::{
    Field, Kind, Level, MAX_NAME, Matter, Name, Narrator, PersonId, RequestId, SphereId, Trait,
    fold,
};
use crate::rules::rulebook::{HouseRule, Setting};
use crate::words::forms::unnamed_favour;
use crate::words::text::clip;

impl Lookup<'_> {
    /// A house rule of the system in play.
    pub fn house_rule(&self, typed: &str) -> Refused<HouseRule> {
        let system = self.public.system();
        let readings = spellings_or_label(typed);
        let named: Vec<_> = readings
            .iter()
            .copied()
            .flat_map(HouseRule::named)
            .collect();
        if named.is_empty() {
            let rules = HouseRule::of(system);
            let names: Vec<Name> = rules.map(|rule| Name::new(&rule.to_string())).collect();
            return Err(unknown(Noun::HouseRule, &readings, &names));
        }
        if let Some(rule) = named.iter().find(|rule| rule.applies(system)) {
            return Ok(*rule);
        }
        // Each system has its own name for how often a period ends.
        let counterpart = match named[0] {
            HouseRule::Cycle => HouseRule::Refresh,
            HouseRule::Refresh => HouseRule::Cycle,
            _ => return Err(Refusal::OtherDesk(system)),
        };
        Err(Refusal::unknown(
            Noun::HouseRule,
            &named[0].to_string(),
            Some(Name::new(&counterpart.to_string())),
        ))
    }

    /// Where a member is to narrate: in some spheres, in `all` or in `none`.
    pub fn appointment(&self, person: PersonId, typed: &str) -> Refused<Task> {
        let typed = unquoted(typed);
        let spheres = match fold(typed).as_str() {
            "none" => return Ok(Task::Dismiss(person)),
            "all" => None,
            _ => Some(self.sphere_list(typed)?),
        };
        Ok(Task::Appoint(Narrator { person, spheres }))
    }

    /// A house rule, with its new value.
    pub fn setting(&self, rule: &str, value: &str) -> Refused<Setting> {
        let rule = self.house_rule(rule)?;
        rule.read(unquoted(value))
            .ok_or(Refusal::HouseRuleValue(rule))
    }

    /// The name of a sphere to add, or of one that is there already.
    pub fn sphere_name(&self, typed: &str) -> String {
        match self.sphere(typed) {
            Ok(sphere) => self.public.sphere_name(sphere).into(),
            Err(_) => unquoted(typed).to_owned(),
        }
    }

    /// `Intimidation, Streetwise`, or the same with `or`, `and` or a slash.
    pub fn skills(&self, typed: &str) -> Refused<Vec<Trait>> {
        let listed = fold(unquoted(typed))
            .replace(" or ", ",")
            .replace(" and ", ",");
        let names = listed.split([',', '/', ';', '+']).map(str::trim);
        names
            .filter(|name| !name.is_empty())
            .map(|name| self.skill(name))
            .collect()
    }

    /// A Skill may share its name with a Type, as Occult does, but with no other heading.
    fn skill(&self, name: &str) -> Refused<Trait> {
        let words = self.vocabulary();
        let is_other_heading = match words.column(name) {
            Ok(Column::Number(Field::Trait(_))) | Err(_) => false,
            Ok(_) => words.sphere(name).is_none(),
        };
        let skill = Trait::skill(name).filter(|_| !is_other_heading);
        Ok(skill.ok_or_else(|| SettingRefusal::NotASkill(Name::new(&clip(name, MAX_NAME))))?)
    }

    pub fn continent(&self, typed: &str) -> Refused<Name> {
        let readings = match fold(unquoted(typed)).as_str() {
            "australia" => vec!["Oceania"],
            _ => spellings(typed),
        };
        let continents = CONTINENTS.map(Name::new);
        find(
            Noun::Continent,
            &readings,
            continents.iter().map(|name| (name, name.clone())),
        )
    }

    /// The name of a city to add, or of one that is there already.
    pub fn city_name(&self, typed: &str) -> String {
        match self.city(typed).and_then(|city| self.public.city(city)) {
            Ok(city) => city.name.as_str().to_owned(),
            Err(_) => unquoted(typed).to_owned(),
        }
    }

    /// The name of an action to add, or of one that the list has already.
    pub fn action_name(&self, sphere: SphereId, typed: &str) -> String {
        let wanted = fold(typed);
        let is_listed = self
            .public
            .list(sphere)
            .iter()
            .any(|action| action.name.folded() == wanted);
        let name = if is_listed { typed } else { unquoted(typed) };
        name.to_owned()
    }

    /// A kind of entry.
    pub fn kind(&self, typed: &str) -> Refused<Kind> {
        let typed = unquoted(typed);
        let spaced = typed.replace(['-', '_'], " ");
        let names: Vec<Name> = Kind::iter()
            .map(|kind| Name::new(&kind.to_string()))
            .collect();
        find(
            Noun::Kind,
            &[&spaced, typed],
            names.iter().zip(Kind::iter()),
        )
    }

    /// `amounts_to` is a level, or the list action that the request comes to.
    pub fn offered(&self, request: RequestId, amounts_to: &str, name: &str) -> Refused<Offered> {
        let game = self.desk.ok_or(Refusal::StorytellersOnly)?;
        let Matter::OffList { sphere, .. } = game.open_request(request)?.matter else {
            return Err(Refusal::WrongAnswer);
        };
        let as_level = unquoted(amounts_to).to_lowercase();
        let Some(number) = read_number(as_level.trim_start_matches("level")) else {
            return Ok(Offered::Listed(self.listed(sphere, amounts_to)?));
        };
        let level = Level::new(number.ok_or(Refusal::Missing(Needed::Level))?)?;
        let name = match name.trim() {
            "" => unnamed_favour(level),
            given => self.action_name(sphere, given),
        };
        Ok(Offered::New { name, level })
    }
}
