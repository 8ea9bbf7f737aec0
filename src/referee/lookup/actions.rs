//! Finding an action: on a sphere's list, on offer to a character, or among the system's moves.

use super::Lookup;
use super::typed::{find, spellings_or_label};
use crate::rules::facts::{Noun, Refusal, Refused};
use crate::rules::model::{
    Act, ActName, ActionId, Basic, ListAction, Name, OrderKind, Probe, Quarry, SphereId, System,
    fold,
};
use crate::rules::rulebook::Book;
use crate::rules::views::Dossier;

impl Lookup<'_> {
    /// An action on a sphere's list.
    pub fn listed(&self, sphere: SphereId, typed: &str) -> Refused<ActionId> {
        self.one_of(self.public.list(sphere), sphere, typed)
    }

    /// What a Watch looks for: an endeavor or, by D3, a kind of order. An endeavor's name wins.
    pub fn quarry(&self, sphere: SphereId, typed: &str) -> Refused<Quarry> {
        let listed = self.listed(sphere, typed).map(Quarry::Endeavor);
        if listed.is_ok() || self.public.book() != Book::DarkEpics {
            return listed;
        }
        let is_typed = |kind: &OrderKind| {
            let name = fold(&kind.to_string());
            spellings_or_label(typed).into_iter().any(|reading| {
                let folded = fold(reading);
                folded
                    .strip_prefix(&name)
                    .is_some_and(|ending| ["", "s", "es", "ing", "th"].contains(&ending))
            })
        };
        OrderKind::WATCHABLE
            .into_iter()
            .find(is_typed)
            .map(Quarry::Kind)
            .map_or(listed, Ok)
    }

    /// What a character may attempt: something that a storyteller has offered them, or the list.
    pub fn attempt(&self, actor: &Dossier, sphere: SphereId, typed: &str) -> Refused<ActionId> {
        let found = self.one_of(actor.attemptable(sphere), sphere, typed);
        if found.is_err()
            && self.public.system() == System::Allies
            && let Ok(own_move) = self.act(sphere, typed)
        {
            return Err(Refusal::OwnCommand(own_move.kind()));
        }
        found
    }

    /// A9: any action that has a name, such as `Growth` or `Trace: Growth`. In Influence, only
    /// the list has names.
    pub fn act(&self, sphere: SphereId, typed: &str) -> Refused<Act> {
        if self.public.system() == System::Influence {
            return Ok(Act::Basic(Basic::List(self.listed(sphere, typed)?)));
        }
        let readings = spellings_or_label(typed);
        for reading in &readings {
            if let Some(act) = self.act_called(sphere, &fold(reading))? {
                return Ok(act);
            }
        }
        let acts = self.public.acts(sphere);
        let named: Vec<_> = acts
            .map(|view| (Name::new(&view.name.plain()), view.act))
            .collect();
        find(
            self.noun(sphere),
            &readings,
            named.iter().map(|(name, act)| (name, *act)),
        )
    }

    /// What `/odds` is asked about. What a Trace or a Read Block is aimed at does not change its
    /// dice, so those may be left bare.
    pub fn rolled(&self, actor: &Dossier, sphere: SphereId, typed: &str) -> Refused<Act> {
        if let Ok(action) = self.one_of(actor.attemptable(sphere), sphere, typed) {
            return Ok(Act::Basic(Basic::List(action)));
        }
        for reading in spellings_or_label(typed) {
            if let Some((probe @ (Probe::Trace | Probe::ReadBlock), "")) =
                Probe::split(&fold(reading))
            {
                return Ok(Act::Nameless(probe));
            }
        }
        self.act(sphere, typed)
    }

    fn act_called(&self, sphere: SphereId, folded: &str) -> Refused<Option<Act>> {
        if let Some(basic) = self.basic_called(sphere, folded) {
            return Ok(Some(Act::Basic(basic)));
        }
        let Some((probe, rest)) = Probe::split(folded) else {
            return Ok(None);
        };
        // The source writes the Type in too: "Trace: Atlanta Society Growth".
        let bare = match rest.strip_prefix(self.public.sphere_name(sphere).folded()) {
            Some(after_type) => after_type.trim_matches([':', ' ']),
            None => rest,
        };
        let probed = self
            .basic_called(sphere, rest)
            .or_else(|| self.basic_called(sphere, bare));
        if probed.is_none() && bare.is_empty() {
            return Err(Refusal::TooVague(ActName::Own(probe.kind())));
        }
        Ok(probed.map(|basic| Act::Probe(probe, basic)))
    }

    fn basic_called(&self, sphere: SphereId, folded: &str) -> Option<Basic> {
        let list = self.public.list(sphere);
        if let Some(listed) = list.iter().find(|action| action.name.folded() == folded) {
            return Some(Basic::List(listed.id));
        }
        Basic::FIXED
            .into_iter()
            .find(|basic| fold(&basic.kind().to_string()) == folded)
    }

    fn one_of(
        &self,
        actions: Vec<&ListAction>,
        sphere: SphereId,
        typed: &str,
    ) -> Refused<ActionId> {
        let names = actions.into_iter().map(|action| (&action.name, action.id));
        find(self.noun(sphere), &spellings_or_label(typed), names)
    }

    fn noun(&self, sphere: SphereId) -> Noun {
        Noun::Action(self.public.sphere_name(sphere))
    }
}
