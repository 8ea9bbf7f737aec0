//! Opening a player's form, and reading what comes back in it.

use super::lookup::BoxOf;
use super::lookup::typed::unquoted;
use super::{Answered, Lookup, Referee, Unanswered, Visit};
use crate::intent::form::Form;
use crate::intent::{Draft, Intent};
use crate::rules::command::{Command, Personal, Play};
use crate::rules::facts::{Refusal, Refused, ensure};
use crate::rules::limits::{self, DETAILS};
use crate::rules::model::{Sheet, nearest};
use crate::rules::views::Public;
use crate::words::message::Message;
use crate::words::player::builder;
use crate::words::player::forms::{self, Questions};

impl Referee {
    /// A form cannot be deferred, so this waits for no one else's turn.
    pub(super) async fn open_form(&self, visit: &Visit, form: &Form) -> Answered<Questions> {
        let game = self.glance(visit.chronicle).await?;
        let public = Public::of(&game, visit.caller, self.clock.time());
        ensure(public.is_set_up(), Refusal::NoChronicle)?;
        if let Some(who) = form.who() {
            public.whose(who.id())?;
        }
        Ok(forms::questions(form, public.system(), public.rulebook()))
    }

    /// Carries out a form that has been filled in. A refusal leads back to what was typed.
    pub(super) async fn take_form(
        &self,
        visit: &Visit,
        form: &Form,
        typed: &[String],
    ) -> Answered<Message> {
        let (_, game) = self.playing(visit).await?;
        let meant = meaning(
            form,
            typed,
            &Lookup::new(&game, visit.caller, self.clock.time()),
        );
        let answered = match meant {
            Ok(intent) => self.answer(visit, &intent).await,
            Err(why) => Err(why.into()),
        };
        match answered {
            Err(Unanswered::Refused(why)) => {
                super::answer::note_refusal(&why);
                let refused = forms::refused(form, &why, typed, game.rulebook());
                if matches!(
                    (form, &why),
                    (Form::Create { .. }, Refusal::Unreadable { .. })
                ) {
                    let public = Public::of(&game, visit.caller, self.clock.time());
                    return Ok(builder::vocabulary(refused, &public));
                }
                Ok(refused)
            }
            other => other,
        }
    }
}

/// In the box for what a character holds, a near miss is a sphere and never a Skill.
fn nearest_sphere(why: Refusal, public: &Public) -> Refusal {
    match why {
        Refusal::Unreadable { typed, .. } if !typed.as_str().contains('(') => {
            let heading = typed
                .as_str()
                .trim_end_matches(|c: char| !c.is_alphabetic());
            let spheres = public.spheres().into_iter().map(|sphere| &sphere.name);
            Refusal::Unreadable {
                nearest: nearest(heading, spheres),
                typed,
            }
        }
        other => other,
    }
}

fn meaning(form: &Form, typed: &[String], lookup: &Lookup) -> Refused<Intent> {
    let text = |input: usize| typed.get(input).map_or("", String::as_str);
    match form {
        Form::Create { .. } => {
            let questions =
                forms::questions(form, lookup.public.system(), lookup.public.rulebook());
            let last = questions.inputs.len() - 1;
            let mut values = Vec::new();
            for input in 1..last {
                values.extend(lookup.values(text(input), BoxOf::Fields)?);
            }
            let held = lookup.values(text(last), BoxOf::Holdings);
            values.extend(held.map_err(|why| nearest_sphere(why, &lookup.public))?);
            let sheet = Sheet {
                name: unquoted(text(0)).to_owned(),
                values,
                ..Sheet::default()
            };
            Ok(Command::Personal(Personal::Create(sheet)).into())
        }
        Form::Change { who, .. } => {
            let sheet = Sheet {
                values: lookup.values(text(0), BoxOf::Fields)?,
                ..Sheet::default()
            };
            let change = Play::ChangeSheet {
                sheet,
                why: text(1).to_owned(),
            };
            Ok(change.by(lookup.public.whose(who.id())?).into())
        }
        Form::Details { character, draft } => {
            let details = Some(limits::required(text(0), DETAILS)?);
            Ok(Draft {
                details,
                ..(**draft).clone()
            }
            .open(*character))
        }
    }
}
