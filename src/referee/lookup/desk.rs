//! What only storytellers type: house rules, continents, the audit's filter, a card's answers.

use strum::IntoEnumIterator;

use super::Lookup;
use super::dates::read_since;
use super::typed::{find, spellings, spellings_or_label, unknown, unquoted};
use crate::intent::Press;
use crate::roster::{CONTINENTS, read_number};
use crate::rules::desk::{Answer, Offered};
use crate::rules::facts::{Needed, Noun, Refusal, Refused, ensure};
use crate::rules::model::{Kind, Level, Matter, Name, RequestId, SphereId, Time, fold};
use crate::rules::rulebook::{HouseRule, Setting};
use crate::words::player::forms::unnamed_favour;

impl Lookup<'_> {
    /// A house rule of the system in play.
    pub fn house_rule(&self, typed: &str) -> Refused<HouseRule> {
        let system = self.public.system();
        let readings = spellings_or_label(typed);
        let Some(rule) = readings.iter().copied().find_map(HouseRule::named) else {
            let rules = HouseRule::of(system);
            let names: Vec<Name> = rules.map(|rule| Name::new(&rule.to_string())).collect();
            return Err(unknown(Noun::HouseRule, &readings, &names));
        };
        ensure(rule.system() == system, Refusal::OtherDesk(system))?;
        Ok(rule)
    }

    /// A house rule, with its new value.
    pub fn setting(&self, rule: &str, value: &str) -> Refused<Setting> {
        let rule = self.house_rule(rule)?;
        rule.read(unquoted(value))
            .ok_or(Refusal::HouseRuleValue(rule))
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

    /// A past day, or a span back from now, in the chronicle's zone.
    pub fn since(&self, typed: &str) -> Refused<Time> {
        read_since(unquoted(typed), self.public.now(), &self.public.zone())
    }

    /// What a card's button means, with whatever was typed into its form.
    pub fn card_answer(
        &self,
        request: RequestId,
        press: Press,
        typed: &[String],
    ) -> Refused<Answer> {
        let text = |input: usize| typed.get(input).cloned().unwrap_or_default();
        Ok(match press {
            Press::Approve => Answer::Approve,
            Press::Routine => Answer::Routine,
            Press::Narrate => Answer::Narrate(text(0)),
            Press::Decline => Answer::Decline(text(0)),
            Press::Offer => Answer::Offer(self.offered(request, &text(0), &text(1))?),
        })
    }

    /// `amounts_to` is a level, or the list action that the request comes to.
    fn offered(&self, request: RequestId, amounts_to: &str, name: &str) -> Refused<Offered> {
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
