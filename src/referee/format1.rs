//! Honouring a button that format 1 made. Its names are looked up when it is pressed, as they
//! were then, so one that names something since renamed is refused with that name.

use serde::Deserialize;
use serde_json::Value;

use super::Lookup;
use crate::intent::form::Form;
use crate::intent::format1::{
    OldCommand, OldCondition, OldDesk, OldDraft, OldFiling, OldForm, OldGuide, OldIntent, OldMove,
    OldOrderVerb, OldOwn, OldPersonal, OldPlay, OldTask, OldVerb, OldWho,
};
use crate::intent::{Desk, Draft, Guide, Intent, Own, Tap, Who};
use crate::rules::allies::plan::{Effort, Move, Verb};
use crate::rules::command::{Command, Condition, Personal, Play};
use crate::rules::desk::Task;
use crate::rules::facts::{Refusal, Refused, ensure};
use crate::rules::influence::filing::{Filing, OrderVerb};
use crate::rules::model::{
    Act, ActionId, Actions, Basic, Level, Place, RequestId, SphereId, System, Uses,
};
use crate::rules::views::Dossier;

/// What a stored format 1 intent means today.
pub fn upgrade(stored: &Value, lookup: &Lookup) -> Refused<Intent> {
    let old = OldIntent::deserialize(stored).or(Err(Refusal::OldButton))?;
    let works_anywhere = matches!(
        old,
        OldIntent::Cancel
            | OldIntent::Privacy(_)
            | OldIntent::Guide(OldGuide::Help { .. } | OldGuide::Commands { .. })
    );
    ensure(
        works_anywhere || lookup.public.is_set_up(),
        Refusal::NoChronicle,
    )?;
    Ok(match old {
        OldIntent::Do(old) => Intent::Do(command(old, lookup)?),
        OldIntent::Preview(old) => Intent::Preview(command(old, lookup)?),
        OldIntent::Confirm {
            command: old,
            shown,
        } => Intent::Confirm {
            command: command(old, lookup)?,
            shown,
        },
        OldIntent::Cancel => Intent::Cancel,
        OldIntent::Own(whose, screen) => {
            let whose = who(whose, lookup)?;
            Intent::Own(whose, own(screen, whose, lookup)?)
        }
        OldIntent::Desk(screen) => desk(screen).into(),
        OldIntent::Guide(page) => guide(page, lookup)?.into(),
        OldIntent::Form(old) => form(old, lookup)?.into(),
        OldIntent::Card(press, pile) => Intent::Card(press, pile.map(Into::into)),
        OldIntent::Privacy(wish) => wish.into(),
    })
}

fn who(old: OldWho, lookup: &Lookup) -> Refused<Who> {
    match old {
        OldWho::Active => Ok(Who::Active),
        OldWho::Named(name) => lookup.character(&name).map(Who::Id),
        OldWho::Id(character) => Ok(Who::Id(character)),
    }
}

fn own(old: OldOwn, who: Who, lookup: &Lookup) -> Refused<Own> {
    Ok(match old {
        OldOwn::Home { page } => Own::Home { page },
        OldOwn::Sheet { page } => Own::Sheet { page },
        OldOwn::Inbox { skip } => Own::Inbox {
            skip,
            part: 0,
            trail: Vec::new(),
        },
        OldOwn::Orders { page } => Own::Orders { page },
        OldOwn::Leads { page } => Own::Leads { page },
        OldOwn::Tap(draft) => Own::Tap(Box::new(Actor::of(who, lookup)?.draft(*draft)?)),
    })
}

fn desk(old: OldDesk) -> Desk {
    match old {
        OldDesk::Queue { pile, after } => Desk::Queue {
            tray: pile.into(),
            after,
        },
        OldDesk::Audit { filter, trail } => Desk::Audit { filter, trail },
        OldDesk::Entry { number, page } => Desk::Entry { number, page },
        OldDesk::ExportAudit(filter) => Desk::ExportAudit(filter),
    }
}

fn guide(old: OldGuide, lookup: &Lookup) -> Refused<Guide> {
    Ok(match old {
        OldGuide::Help { command } => Guide::Help { command },
        OldGuide::Commands { storytellers, page } => Guide::Commands { storytellers, page },
        OldGuide::Claim { page } => Guide::Claim { page },
        OldGuide::Rules(topic) => Guide::Rules(lookup.optional(topic, Lookup::topic)?),
        OldGuide::List { sphere, page } => Guide::List {
            sphere: lookup.optional(sphere, Lookup::sphere)?,
            page,
        },
    })
}

fn form(old: OldForm, lookup: &Lookup) -> Refused<Form> {
    Ok(match old {
        OldForm::Create { typed } => Form::Create { typed },
        OldForm::Change { who: whose, typed } => Form::Change {
            who: who(whose, lookup)?,
            typed,
        },
        OldForm::Details { character, draft } => {
            let draft = Actor::of(Who::Id(character), lookup)?.draft(*draft)?;
            Form::Details {
                character,
                draft: Box::new(draft),
            }
        }
    })
}

fn command(old: OldCommand, lookup: &Lookup) -> Refused<Command> {
    Ok(match old {
        OldCommand::Desk { task: old, reason } => Command::Desk {
            task: task(old),
            reason,
        },
        OldCommand::Play { who: whose, play } => {
            let actor = Actor::of(who(whose, lookup)?, lookup)?;
            actor.play(play, None)?.by(actor.dossier.character())
        }
        OldCommand::Personal(OldPersonal::Claim(name)) => {
            Command::Personal(Personal::Claim(lookup.target(&name)?))
        }
    })
}

fn task(old: OldTask) -> Task {
    match old {
        OldTask::ImportList { rows, replace } => Task::ImportList { rows, replace },
        OldTask::ImportRoster(sheets) => Task::ImportRoster(sheets),
        OldTask::Close => Task::Close,
        OldTask::ApproveClaims => Task::ApproveClaims,
        OldTask::Undo { entry } => Task::Undo { entry },
    }
}

/// The character whose button it is.
struct Actor<'a> {
    lookup: &'a Lookup<'a>,
    dossier: Dossier<'a>,
}

impl<'a> Actor<'a> {
    fn of(who: Who, lookup: &'a Lookup<'a>) -> Refused<Self> {
        Ok(Self {
            lookup,
            dossier: lookup.public.dossier(who.id())?,
        })
    }

    /// An offer is taken up by its id, since two may have one name.
    fn attempt(&self, sphere: SphereId, name: &str, offer: Option<RequestId>) -> Refused<ActionId> {
        match offer {
            Some(offer) => Ok(self.dossier.offered_action(offer)?.id),
            None => self.lookup.attempt(&self.dossier, sphere, name),
        }
    }

    fn play(&self, old: OldPlay, offer: Option<RequestId>) -> Refused<Play> {
        let lookup = self.lookup;
        Ok(match old {
            OldPlay::Move(old) => Play::Move(self.allies_move(old, offer)?),
            OldPlay::Brace { sphere, uses } => Play::Brace {
                source: None,
                sphere: lookup.sphere(&sphere)?,
                uses: Uses::new(uses)?,
            },
            OldPlay::BuyAllies { sphere } => Play::BuyAllies {
                sphere: lookup.sphere(&sphere)?,
            },
            OldPlay::Order(old) => Play::Order(self.filing(old, offer)?),
            OldPlay::Withdraw { order } => Play::Withdraw { order },
            OldPlay::RepeatOrders => Play::RepeatOrders,
            OldPlay::GrowTheRest => Play::GrowTheRest,
            OldPlay::BuyInfluence { sphere, city } => Play::BuyInfluence {
                place: lookup.place(&sphere, city)?,
            },
            OldPlay::OffList {
                system,
                sphere,
                details,
            } => Play::OffList {
                route: Default::default(),
                system,
                sphere: lookup.sphere(&sphere)?,
                details,
            },
            OldPlay::DropOffer(offer) => Play::DropOffer(offer),
            OldPlay::While(OldCondition::Month(month), play) => {
                self.play(*play, offer)?.only_while(Condition::Month(month))
            }
            OldPlay::While(OldCondition::Offered { offer, quoted }, play) => {
                let quoted = quoted.map(Level::new).transpose()?;
                self.play(*play, Some(offer))?
                    .only_while(Condition::Offered { offer, quoted })
            }
        })
    }

    fn allies_move(&self, old: OldMove, offer: Option<RequestId>) -> Refused<Move> {
        let lookup = self.lookup;
        let sphere = match old.verb {
            // A Trace takes its lead's Type.
            OldVerb::Trace { .. } => SphereId::default(),
            _ => lookup.sphere(&old.sphere)?,
        };
        let act = |name: String| lookup.act(sphere, &name);
        let other = |name: String| lookup.target(&name);
        let verb = match old.verb {
            OldVerb::Use { action, details } => Verb::Use {
                action: self.attempt(sphere, &action, offer)?,
                details,
            },
            OldVerb::Block { action } => Verb::Block {
                action: act(action)?,
            },
            OldVerb::Attack { target, details } => Verb::Attack {
                target: other(target)?,
                details,
            },
            OldVerb::Defend => Verb::Defend,
            OldVerb::Grow { padding } => Verb::Grow {
                padding: Uses::new(padding)?,
            },
            OldVerb::Combine { to, action } => Verb::Combine {
                to: other(to)?,
                action: act(action)?,
            },
            OldVerb::CheckHold { target } => Verb::CheckHold {
                target: other(target)?,
            },
            OldVerb::CheckType { level } => Verb::CheckType {
                level: Level::new(level)?,
            },
            OldVerb::Follow { target } => Verb::Follow {
                target: other(target)?,
            },
            OldVerb::ReadBlock { action } => Verb::ReadBlock {
                action: act(action)?,
            },
            OldVerb::Trace { lead } => Verb::Trace { lead },
            OldVerb::Watch { action } => Verb::Watch {
                action: act(action)?,
            },
        };
        let effort = Effort {
            uses: old.effort.uses.map(Uses::new).transpose()?,
            secret: old.effort.secret,
            source: old.effort.source,
        };
        Ok(Move {
            sphere,
            verb,
            effort,
        })
    }

    fn filing(&self, old: OldFiling, offer: Option<RequestId>) -> Refused<Filing> {
        let lookup = self.lookup;
        let place = match old.verb {
            // An order on a contact takes the contact's place.
            OldOrderVerb::Trace { .. } | OldOrderVerb::Attack { .. } => Place::default(),
            _ => lookup.place(&old.sphere, old.city)?,
        };
        let listed = |name: String| lookup.listed(place.sphere, &name);
        let verb = match old.verb {
            OldOrderVerb::Act {
                endeavor,
                details,
                boost,
                conceal,
            } => OrderVerb::Act {
                endeavor: self.attempt(place.sphere, &endeavor, offer)?,
                details,
                boost: Actions::new(boost)?,
                conceal: Actions::new(conceal)?,
            },
            OldOrderVerb::Block { endeavor } => OrderVerb::Block {
                endeavor: listed(endeavor)?,
            },
            OldOrderVerb::Guard { target } => OrderVerb::Guard {
                target: lookup.optional(target, Lookup::target)?,
            },
            OldOrderVerb::Watch { endeavor } => OrderVerb::Watch {
                endeavor: listed(endeavor)?,
            },
            OldOrderVerb::Trace { contact } => OrderVerb::Trace { contact },
            OldOrderVerb::Attack { contact } => OrderVerb::Attack { contact },
            OldOrderVerb::Conceal => OrderVerb::Conceal,
            OldOrderVerb::Grow => OrderVerb::Grow,
            OldOrderVerb::Combine { to } => OrderVerb::Combine {
                to: lookup.target(&to)?,
            },
            OldOrderVerb::Assist { to } => OrderVerb::Assist {
                to: lookup.sphere(&to)?,
            },
        };
        Ok(Filing {
            place,
            venue: lookup.optional(old.venue, Lookup::city)?,
            verb,
            actions: Actions::new(old.actions)?,
            aid: Actions::new(old.aid)?,
        })
    }

    /// Format 1 gave four of a draft's fields two meanings each.
    fn draft(&self, old: OldDraft) -> Refused<Draft> {
        let lookup = self.lookup;
        let mut draft = Draft {
            sphere: lookup.optional(old.sphere, Lookup::sphere)?,
            city: lookup.optional(old.city, Lookup::city)?,
            tap: old.tap,
            details: old.details,
            conceal: Actions::new(old.conceal)?,
            aid: Actions::new(old.aid)?,
            secret: old.secret,
            source: old.source,
            venue: lookup.optional(old.venue, Lookup::city)?,
            offer: old.offer,
            asking: old.asking,
            page: old.page,
            ..Draft::default()
        };
        if let (Some(sphere), Some(name)) = (draft.sphere, old.action) {
            draft.action = Some(match old.tap {
                Some(Tap::Use) => Act::Basic(Basic::List(self.attempt(sphere, &name, old.offer)?)),
                _ => lookup.act(sphere, &name)?,
            });
        }
        match old.tap {
            Some(Tap::Assist) => draft.category = lookup.optional(old.target, Lookup::sphere)?,
            _ => draft.target = lookup.optional(old.target, Lookup::target)?,
        }
        match old.tap {
            Some(Tap::CheckType) => draft.level = old.number.map(Level::new).transpose()?,
            _ => draft.number = old.number,
        }
        match lookup.public.system() {
            System::Allies => {
                draft.uses = old.amount.map(Uses::new).transpose()?;
                draft.padding = Uses::new(old.extra)?;
            }
            System::Influence => {
                draft.actions = old.amount.map(Actions::new).transpose()?;
                draft.boost = Actions::new(old.extra)?;
            }
        }
        Ok(draft)
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::intent::Privacy;
    use crate::rules::model::{Caller, Game, Time};

    fn with_no_chronicle(stored: &Value) -> Refused<Intent> {
        upgrade(
            stored,
            &Lookup::new(&Game::default(), Caller::default(), Time(0)),
        )
    }

    #[test]
    fn a_button_that_cannot_be_read_says_so() {
        assert_eq!(
            with_no_chronicle(&json!({ "Desk": "Unheard of" })),
            Err(Refusal::OldButton)
        );
    }

    #[test]
    fn a_persons_own_buttons_outlast_their_chronicle() {
        assert_eq!(
            with_no_chronicle(&json!({ "Privacy": "Copy" })),
            Ok(Privacy::Copy.into())
        );
        let rules = json!({ "Guide": { "Rules": "Block" } });
        assert_eq!(with_no_chronicle(&rules), Err(Refusal::NoChronicle));
    }
}
