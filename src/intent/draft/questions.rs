//! What a draft may become. An answer is offered only if the rules would accept some way of
//! finishing it, and since a refusal turns only on what the player knows (G1), so does every list.

use std::cell::OnceCell;
use std::collections::BTreeMap;

use itertools::Itertools;
use strum::IntoEnumIterator;

use super::{Ask, Draft, Tap};
use crate::rules::facts::{Refusal, Refused};
use crate::rules::model::{
    Act, ActName, Actions, Basic, CharacterId, CityId, Level, ListAction, OrderKind, Place, Source,
    SphereId, System, Uses,
};
use crate::rules::rulebook::{AlliesNumbers, Book, InfluenceNumbers};
use crate::rules::views::{ActView, Dossier};

/// One answer to one question.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Place(Place),
    Move(Tap),
    Action(Act),
    Kind(OrderKind),
    Target(CharacterId),
    Category(SphereId),
    Level(Level),
    Lead(u32),
    Contact(u32),
    Uses(Uses),
    Actions(Actions),
    Padding(Uses),
    Boost(Actions),
    Stealth(Actions),
    Aid(Actions),
    Source(Source),
    Venue(CityId),
}

impl Draft {
    /// The draft with one more answer.
    pub fn with(&self, pick: Pick) -> Self {
        let mut draft = Self {
            asking: None,
            group: 0,
            ..self.clone()
        };
        match pick {
            Pick::Place(place) => {
                draft = Self {
                    sphere: Some(place.sphere),
                    city: Some(place.city),
                    ..Self::default()
                };
            }
            Pick::Move(tap) => draft.tap = Some(tap),
            Pick::Action(act) => draft.action = Some(act),
            Pick::Target(target) => draft.target = Some(target),
            Pick::Category(category) => draft.category = Some(category),
            Pick::Level(level) => draft.level = Some(level),
            Pick::Lead(number) | Pick::Contact(number) => draft.number = Some(number),
            Pick::Uses(uses) => draft.uses = Some(uses),
            Pick::Actions(actions) => draft.actions = Some(actions),
            Pick::Padding(padding) => draft.padding = padding,
            Pick::Boost(boost) => draft.boost = boost,
            Pick::Stealth(stealth) => draft.stealth = stealth,
            Pick::Kind(kind) => draft.kind = Some(kind),
            Pick::Aid(aid) => draft.aid = aid,
            Pick::Source(source) => draft.source = Some(source),
            Pick::Venue(venue) => draft.venue = Some(venue),
        }
        draft
    }
}

type Picks<'a> = Box<dyn Iterator<Item = Pick> + 'a>;

/// Works out one screen of one draft. The long lists are made at most once.
pub struct Questioner<'a> {
    dossier: Dossier<'a>,
    system: System,
    draft: Draft,
    attemptable: OnceCell<Vec<ActView>>,
    aimable: OnceCell<Vec<ActView>>,
    targets: OnceCell<Vec<CharacterId>>,
}

impl<'a> Questioner<'a> {
    pub fn new(dossier: &Dossier<'a>, draft: &Draft) -> Self {
        let mut draft = draft.clone();
        if draft.sphere.is_some() && draft.city.is_none() {
            draft.city = Some(dossier.public.home_city());
        }
        Self {
            dossier: *dossier,
            system: dossier.public.system(),
            draft,
            attemptable: OnceCell::new(),
            aimable: OnceCell::new(),
            targets: OnceCell::new(),
        }
    }

    /// The draft, with its city filled in.
    pub fn draft(&self) -> &Draft {
        &self.draft
    }

    /// What to ask next. `None` when it is time for the summary.
    pub fn question(&self) -> Option<Ask> {
        let draft = &self.draft;
        let is_unplaced =
            draft.tap == Some(Tap::Use) && draft.venue.is_none() && draft.replaces.is_none();
        let is_in_doubt = is_unplaced
            && draft
                .place()
                .is_some_and(|place| self.dossier.is_visiting(place));
        draft
            .question(self.system)
            .or(is_in_doubt.then_some(Ask::Venue))
    }

    /// Refuses a draft that can go no further, whatever is answered.
    pub fn check_open(&self) -> Refused {
        self.dossier.may_act()?;
        self.dossier.public.month_is_open()?;
        if let Some(offer) = self.draft.offer {
            self.dossier.check_offer(offer)?;
        }
        if let Some(place) = self.draft.place() {
            self.dossier.public.check_place(place)?;
        }
        Ok(())
    }

    /// Whether there is any way to finish the draft.
    pub fn is_possible(&self) -> bool {
        self.check_open().is_ok() && self.can_finish(&self.draft)
    }

    /// The answers from which the draft could be finished.
    pub fn answers(&self, ask: Ask) -> Box<dyn Iterator<Item = Pick> + '_> {
        let leads_on = |pick: &Pick| self.can_finish(&self.draft.with(*pick));
        match ask {
            // A sphere is listed even with nothing left in it, as that is worth seeing.
            Ask::Place => self.candidates(&self.draft, ask),
            Ask::Action => Box::new(
                self.kinds(&self.draft)
                    .filter(leads_on)
                    .chain(self.possible_actions()),
            ),
            _ => Box::new(self.candidates(&self.draft, ask).filter(leads_on)),
        }
    }

    /// Why a question has no answers, where the least that could be asked for gives a reason.
    pub fn explain_no_answers(&self, ask: Ask) -> Refused {
        let attack_min = self.dossier.public.rulebook().influence.attack_min;
        let least = match (ask, self.system) {
            (Ask::Amount, System::Allies) => Pick::Uses(Uses::new(AlliesNumbers::BASIC_COST)?),
            (Ask::Amount, System::Influence) => Pick::Actions(Actions::new(attack_min)?),
            (Ask::Move, _) => Pick::Move(Tap::Buy),
            _ => return Ok(()),
        };
        self.settle(&self.draft.with(least))?;
        Ok(())
    }

    /// The finished draft, paid from the first source that can, or with as little aid as will do.
    pub fn settled(&self) -> Refused<Draft> {
        self.settle(&self.draft)
    }

    /// The same move made secretly, or openly, if that is allowed.
    pub fn with_other_secrecy(&self) -> Option<Draft> {
        let is_action = !self.draft.adjustable(self.system).is_empty();
        if self.system != System::Allies || !is_action || self.draft.tap == Some(Tap::Brace) {
            return None;
        }
        let other = Draft {
            secret: !self.draft.secret,
            ..self.draft.clone()
        };
        self.settle(&other).is_ok().then_some(other)
    }

    /// What could be changed from the summary: each question that has more than one answer.
    pub fn adjustments(&self) -> impl Iterator<Item = Ask> {
        let adjustable = self.draft.adjustable(self.system).iter().copied();
        adjustable.filter(|ask| match ask {
            // Combine is always an answer, but worth offering only beside two sources or a gift.
            Ask::Source => self.answers(*ask).nth(2).is_some() || self.has_gift(),
            _ => self.answers(*ask).nth(1).is_some(),
        })
    }

    fn has_gift(&self) -> bool {
        if self.draft.tap == Some(Tap::Brace) {
            return false;
        }
        let is_here = |sphere| self.draft.sphere.is_none_or(|here| here == sphere);
        let gifts = self.dossier.gifts();
        gifts.iter().any(|gift| is_here(gift.sphere.id))
    }

    fn settle(&self, draft: &Draft) -> Refused<Draft> {
        let Err(refusal) = self.check(draft) else {
            return Ok(draft.clone());
        };
        let other_ways = other_ways_to_pay(draft, &refusal).into_iter();
        let mut others = other_ways.map(|pick| draft.with(pick));
        others
            .find(|other| self.check(other).is_ok())
            .ok_or(refusal)
    }

    fn check(&self, draft: &Draft) -> Refused {
        self.dossier.accepts(&draft.trial(self.system)?)
    }

    fn can_finish(&self, draft: &Draft) -> bool {
        let Some(ask) = draft.missing(self.system) else {
            return self.settle(draft).is_ok();
        };
        let mut ways = self.candidates(draft, ask).take(self.tries(ask));
        if ways.any(|pick| self.can_finish(&draft.with(pick))) {
            return true;
        }
        // A gift can pay for its own action where nothing cheaper can be afforded.
        let is_given_for = |act| {
            self.dossier
                .gifts()
                .into_iter()
                .any(|gift| Draft::taking(gift.sphere.id, gift.act).action == Some(act))
        };
        ask == Ask::Action
            && self.has_gift()
            && self.actions(draft).iter().any(|action| {
                is_given_for(action.act) && self.can_finish(&draft.with(Pick::Action(action.act)))
            })
    }

    /// Refuses a move that cannot be finished, with the reason that its cheapest form would give.
    pub fn check_can_finish(&self) -> Refused {
        if self.draft.tap.is_none() || self.can_finish(&self.draft) {
            return Ok(());
        }
        let mut cheapest = self.draft.clone();
        while let Some(ask) = cheapest.missing(self.system) {
            let own = Pick::Target(self.dossier.character());
            let pick = self.candidates(&cheapest, ask).find(|pick| *pick != own);
            cheapest = cheapest.with(pick.ok_or(Refusal::Gone)?);
        }
        if self.system == System::Influence && cheapest.tap == Some(Tap::Attack) {
            let least = self.dossier.public.rulebook().influence.attack_min;
            cheapest.actions = cheapest.actions.max(Actions::new(least).ok());
        }
        self.settle(&cheapest).map(drop)
    }

    /// How many ways of finishing are tried at each step. The cheapest come first, so few will do.
    fn tries(&self, ask: Ask) -> usize {
        let attack_min = self.dossier.public.rulebook().influence.attack_min;
        match ask {
            Ask::Action => 3,
            Ask::Amount => attack_min.max(InfluenceNumbers::AID_RATE) as usize,
            _ => 15,
        }
    }

    /// A list can hold thousands of actions. The rules tell them apart only by level, unless a
    /// gift or an order names one, so one of each level is tried for all.
    fn possible_actions(&self) -> Picks<'_> {
        let in_hand = self.dossier.actions_in_hand();
        let mut verdicts = BTreeMap::new();
        let possible = self.actions(&self.draft).iter().filter(move |action| {
            let try_it = || self.can_finish(&self.draft.with(Pick::Action(action.act)));
            match action.act.list_action() {
                Some(id) if !in_hand.contains(&id) => {
                    let likeness = (action.act.kind(), action.level);
                    *verdicts.entry(likeness).or_insert_with(try_it)
                }
                _ => try_it(),
            }
        });
        Box::new(possible.map(|action| Pick::Action(action.act)))
    }

    /// Every answer that is worth trying, the cheapest first.
    fn candidates(&self, draft: &Draft, ask: Ask) -> Picks<'_> {
        match ask {
            Ask::Place => Box::new(self.places().map(Pick::Place)),
            Ask::Move => self.moves(),
            Ask::Action => {
                let actions = self.actions(draft).iter();
                Box::new(
                    self.kinds(draft)
                        .chain(actions.map(|action| Pick::Action(action.act))),
                )
            }
            Ask::Target => Box::new(self.targets().iter().copied().map(Pick::Target)),
            Ask::Category => {
                let places = self.dossier.places().into_iter();
                let here = places.filter(|place| Some(place.city) == self.draft.city);
                Box::new(here.map(|place| Pick::Category(place.sphere)))
            }
            Ask::Level => {
                let levels = (1..=AlliesNumbers::TOP_LEVEL).flat_map(Level::new);
                Box::new(levels.map(Pick::Level))
            }
            Ask::Number => self.trails(draft.tap),
            Ask::Amount | Ask::Extra | Ask::Stealth | Ask::Aid => self.amounts(draft.tap, ask),
            Ask::Source => Box::new(Source::iter().map(Pick::Source)),
            Ask::Venue => {
                let cities = self
                    .dossier
                    .public
                    .cities()
                    .sorted_by_key(|city| &city.name);
                Box::new(cities.map(|city| Pick::Venue(city.id)))
            }
        }
    }

    /// Where nothing is held, and a first level can be bought. The home screen lists the rest.
    fn places(&self) -> impl Iterator<Item = Place> + use<> {
        let public = self.dossier.public;
        let all = public
            .spheres()
            .into_iter()
            .map(|sphere| public.home(sphere.id));
        all.filter(|place| !self.dossier.means(*place).holds)
            .collect_vec()
            .into_iter()
    }

    fn moves(&self) -> Picks<'_> {
        let Some(place) = self.draft.place() else {
            return Box::new(std::iter::empty());
        };
        let means = self.dossier.means(place);
        let open = Tap::of(self.system).filter(move |tap| match tap {
            Tap::Buy => true,
            // It is offered beside the leads, or the contacts.
            Tap::Share => false,
            Tap::Guard if self.is_dark_epics() => false,
            Tap::Defend if self.system == System::Influence && !self.is_dark_epics() => false,
            Tap::Brace | Tap::OffList => means.holds,
            _ => means.has_left,
        });
        Box::new(open.map(Pick::Move))
    }

    fn is_dark_epics(&self) -> bool {
        self.dossier.public.book() == Book::DarkEpics
    }

    /// D3: what a Watch could look for, besides an endeavor.
    fn kinds(&self, draft: &Draft) -> impl Iterator<Item = Pick> + use<> {
        let is_offered = draft.tap == Some(Tap::Watch) && self.is_dark_epics();
        OrderKind::WATCHABLE
            .into_iter()
            .filter(move |_| is_offered)
            .map(Pick::Kind)
    }

    /// What a move could attempt, or be aimed at.
    fn actions(&self, draft: &Draft) -> &[ActView] {
        let Some(sphere) = self.draft.sphere else {
            return &[];
        };
        let public = self.dossier.public;
        if draft.tap == Some(Tap::Use) {
            return self.attemptable.get_or_init(|| {
                let attemptable = self.dossier.attemptable(sphere).into_iter().map(list_act);
                attemptable.sorted_by_key(|action| action.level).collect()
            });
        }
        self.aimable.get_or_init(|| match self.system {
            System::Allies => public.acts(sphere).collect(),
            System::Influence => public.list(sphere).into_iter().map(list_act).collect(),
        })
    }

    /// The character first, and then the rest by name.
    fn targets(&self) -> &[CharacterId] {
        self.targets.get_or_init(|| {
            let own = self.dossier.character();
            let mut targets = self.dossier.public.targets().collect_vec();
            targets.sort_by(|a, b| (a.id != own, &a.name).cmp(&(b.id != own, &b.name)));
            targets.into_iter().map(|target| target.id).collect()
        })
    }

    /// Leads or contacts, newest first.
    fn trails(&self, tap: Option<Tap>) -> Picks<'_> {
        if self.system == System::Allies {
            let is_here = |sphere| self.draft.sphere.is_none_or(|here| here == sphere);
            let leads = self
                .dossier
                .leads()
                .filter(move |lead| is_here(lead.sphere))
                .filter(move |lead| lead.found.is_none() || tap == Some(Tap::Share));
            return Box::new(leads.map(|lead| Pick::Lead(lead.number)));
        }
        let contacts: Box<dyn Iterator<Item = _>> = match self.draft.place() {
            Some(place) => Box::new(self.dossier.contacts_of(place)),
            None => Box::new(self.dossier.contacts()),
        };
        let suited = contacts.filter(move |contact| match tap {
            Some(Tap::Attack) => contact.attackable,
            Some(Tap::Follow | Tap::Share) => contact.is_followable(),
            _ => !contact.attackable && !contact.is_too_new,
        });
        Box::new(suited.map(|contact| Pick::Contact(contact.number)))
    }

    /// Up to all that full sources would give, or all that one order can take.
    fn amounts(&self, tap: Option<Tap>, ask: Ask) -> Picks<'_> {
        let rulebook = self.dossier.public.rulebook();
        let [standard, ..] = rulebook.allies.uses_per_dot;
        let most_braced = standard * AlliesNumbers::TOP_LEVEL;
        let most_uses = rulebook.allies.uses_per_dot.iter().sum::<u32>() * AlliesNumbers::TOP_LEVEL;
        let uses = |least: u32, most: u32| (least..=most).flat_map(Uses::new);
        let actions = |least: u32| (least..=rulebook.influence.order_cap).flat_map(Actions::new);
        match (self.system, ask) {
            (System::Allies, Ask::Amount) if tap == Some(Tap::Brace) => {
                Box::new(uses(0, most_braced).map(Pick::Uses))
            }
            (System::Allies, Ask::Amount) => Box::new(uses(1, most_uses).map(Pick::Uses)),
            (System::Allies, _) => Box::new(uses(0, most_uses).map(Pick::Padding)),
            (System::Influence, Ask::Amount) => Box::new(actions(1).map(Pick::Actions)),
            (System::Influence, Ask::Extra) => Box::new(actions(0).map(Pick::Boost)),
            (System::Influence, Ask::Stealth) => Box::new(actions(0).map(Pick::Stealth)),
            (System::Influence, _) => Box::new(actions(0).map(Pick::Aid)),
        }
    }
}

fn list_act(action: &ListAction) -> ActView {
    ActView {
        act: Act::Basic(Basic::List(action.id)),
        name: ActName::Listed(action.name.clone()),
        level: action.level,
    }
}

/// What might mend a refusal that is only about the payment.
fn other_ways_to_pay(draft: &Draft, refusal: &Refusal) -> Vec<Pick> {
    let is_gift = matches!(draft.tap, Some(Tap::Combine | Tap::Assist));
    match refusal {
        Refusal::NotEnoughUses {
            could_combine: true,
            ..
        }
        | Refusal::NoSource { gifts: true, .. }
            if draft.source.is_none() =>
        {
            Source::iter().map(Pick::Source).collect()
        }
        Refusal::NotEnoughActions { needed, left, .. } if !is_gift => {
            match Actions::new(draft.aid.get() + needed - left) {
                Ok(aid) => vec![Pick::Aid(aid)],
                Err(_) => Vec::new(),
            }
        }
        _ => Vec::new(),
    }
}
