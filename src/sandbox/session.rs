//! A running sandbox: the stand-in, the bot, and the playing of one line.

use std::fs::File;
use std::path::{Path, PathBuf};
use std::time::Duration;

use jiff::Timestamp;
use tempfile::TempDir;

use super::markdown::Reader;
use super::output::Output;
use super::script::{Directive, Line, ScriptAction, Typed};
use super::stand_in::{
    Actor, Audience, Choice, Content, FIRST_SERVER, Interaction, Invocation, Shown, Silence,
    StandIn, Unsendable,
};
use super::{script, stand_in};
use crate::bot;
use crate::bot::{Bot, Clock, DiceCup, Rehearsal};

/// 2027-03-01T12:00:00Z.
const START: Timestamp = Timestamp::constant(1_803_902_400, 0);

/// A bot with a hung handler must not keep the sandbox from exiting.
const TIME_TO_STOP: Duration = Duration::from_secs(30);

/// Why a line was not played to its end.
#[derive(Debug)]
pub enum Stop {
    /// The line is at fault.
    Unsendable(String),
    /// The bot or the machine is at fault.
    Fault(String),
    /// Whatever was reading the output has closed it.
    NoReader,
}

impl From<Unsendable> for Stop {
    fn from(Unsendable(reason): Unsendable) -> Self {
        Self::Unsendable(reason)
    }
}

impl From<Silence> for Stop {
    fn from(silence: Silence) -> Self {
        Self::Fault(silence.to_string())
    }
}

pub struct Session {
    discord: StandIn,
    bot: Option<Bot>,
    clock: Clock,
    dice: DiceCup,

    database: PathBuf,
    /// Where the paths of attachments start.
    folder: PathBuf,
    /// The server that lines are typed in.
    server: String,
    output: Output,
    _scratch: Option<TempDir>,
}

impl Session {
    pub async fn start(
        database: Option<&Path>,
        seed: Option<u64>,
        folder: &Path,
        output: Output,
    ) -> Result<Self, Stop> {
        let cannot =
            |what: &'static str| move |error| Stop::Fault(format!("cannot {what}: {error}"));
        let (database, scratch) = match database {
            Some(database) => (database.to_owned(), None),
            None => {
                let scratch = TempDir::new().map_err(cannot("make a temporary database"))?;
                (scratch.path().join("sandbox.db"), Some(scratch))
            }
        };
        let mut record = None;
        if let Some(path) = std::env::var_os("CATSPAW_RECORD") {
            let file = File::options().create(true).append(true).open(path);
            record = Some(file.map_err(cannot("open the file that CATSPAW_RECORD names"))?);
        }
        let last_entry = bot::last_entry_time(&database).await.unwrap_or(START);
        let discord = StandIn::start(|router| match record {
            Some(file) => stand_in::record(router, file),
            None => router,
        });
        let mut session = Self {
            discord: discord.await.map_err(cannot("listen on loopback"))?,
            bot: None,
            clock: Clock::movable(last_entry.max(START)),
            dice: DiceCup::loaded(seed),

            database,
            folder: folder.to_owned(),
            server: FIRST_SERVER.to_owned(),
            output,
            _scratch: scratch,
        };
        let started = session.start_bot().await;
        // What a used database still had to deliver is shown as line 0.
        if let Err(stop) = session.finish(0, started).await {
            session.stop_bot().await;
            return Err(stop);
        }
        Ok(session)
    }

    /// Plays a line, waits for everything that it caused, and prints what was shown.
    pub async fn play(&mut self, number: usize, text: &str) -> Result<(), Stop> {
        let played = match script::parse(text)? {
            Line::Blank => return self.output.narrate(""),
            Line::Comment(comment) => return self.output.narrate(&comment),
            Line::Directive(directive) => {
                self.output.echo_directive(text, &directive)?;
                self.direct(directive).await
            }
            Line::Act { member, act } => {
                self.output.echo_act(text)?;
                let server = self.server.clone();
                self.act(
                    number,
                    Actor {
                        member: &member,
                        server: Some(&server),
                    },
                    act,
                )
                .await
            }
            Line::ActInDm { member, act } => {
                self.output.echo_act(text)?;
                self.act(
                    number,
                    Actor {
                        member: &member,
                        server: None,
                    },
                    act,
                )
                .await
            }
        };
        self.finish(number, played).await
    }

    async fn finish(&mut self, number: usize, played: Result<(), Stop>) -> Result<(), Stop> {
        // A bot that failed to answer may be hung, and would never settle.
        if let (Ok(()), Some(bot)) = (&played, &self.bot) {
            bot.settle().await;
        }
        for shown in self.discord.take_shown() {
            self.show(number, &shown)?;
        }
        match self.discord.take_violations().as_slice() {
            [] => played,
            violations => Err(Stop::Fault(format!(
                "the bot broke a limit of Discord's: {}",
                violations.join("; ")
            ))),
        }
    }

    fn show(&mut self, number: usize, shown: &Shown) -> Result<(), Stop> {
        self.output.show(
            number,
            shown,
            &Reader {
                now: self.clock.now(),
                name_of: &|id| self.discord.name_of(id),
            },
        )
    }

    async fn direct(&mut self, directive: Directive) -> Result<(), Stop> {
        match directive {
            Directive::At(time) => self.clock.set(time),
            Directive::Wait(duration) => {
                let time = self.clock.now().checked_add(duration);
                self.clock.set(time.map_err(|_| {
                    Stop::Unsendable("that is past the end of the calendar".into())
                })?);
            }
            Directive::Dice(faces) => self.dice.script(faces),
            Directive::ClearDice => self.dice.clear_script(),
            Directive::Quiet(quiet) => self.output.quiet = quiet,
            Directive::Restart => {
                self.stop_bot().await;
                self.start_bot().await?;
            }
            Directive::Server(name) => {
                self.discord.open_server(&name);
                self.server = name;
                self.discord.catch_up().await?;
            }
            Directive::Change(change) => {
                self.discord.change(&self.server, &change)?;
                self.discord.catch_up().await?;
            }
            Directive::Drop => {
                self.discord.drop_gateway(true);
                self.discord.catch_up().await?;
            }
        }
        Ok(())
    }

    async fn act(
        &mut self,
        number: usize,
        actor: Actor<'_>,
        act: ScriptAction,
    ) -> Result<(), Stop> {
        let member = actor.member;
        let interaction: Interaction = match act {
            ScriptAction::Command(typed) => {
                self.discord
                    .command(actor, &self.look_up(actor, typed).await?, &self.folder)?
            }
            ScriptAction::Press(label) => self.discord.press(actor, &label)?,
            ScriptAction::Fill(answers) => self.discord.fill(member, &answers)?,
            ScriptAction::Suggest(mut typed) => {
                typed
                    .lookups
                    .retain(|lookup| lookup.option + 1 < typed.invocation.options.len());
                let choices = self
                    .suggestions(actor, &self.look_up(actor, typed).await?)
                    .await?;
                let audience = Audience::Reply {
                    member: member.to_owned(),
                    public: false,
                };
                return self.show(
                    number,
                    &Shown {
                        audience,
                        content: Content::Suggestions(choices),
                        edited: false,
                    },
                );
            }
        };
        self.discord.send(&interaction).await?;
        Ok(())
    }

    /// Fills in each `option:?text`, from left to right, with the first suggestion.
    async fn look_up(
        &self,
        actor: Actor<'_>,
        Typed {
            mut invocation,
            lookups,
        }: Typed,
    ) -> Result<Invocation, Stop> {
        for (done, lookup) in lookups.iter().enumerate() {
            let (name, text) = invocation.options[lookup.option].clone();
            let known = |index: &usize| {
                lookups[done..]
                    .iter()
                    .all(|waiting| waiting.option != *index)
            };
            let order = (0..invocation.options.len())
                .filter(known)
                .chain([lookup.option]);
            let options = order
                .map(|index| invocation.options[index].clone())
                .collect();
            let offered = self
                .suggestions(
                    actor,
                    &Invocation {
                        name: invocation.name.clone(),
                        options,
                    },
                )
                .await;
            invocation.options[lookup.option].1 =
                match offered.map(|choices| choices.into_iter().next()) {
                    Ok(Some(first)) => first.typed(),
                    Ok(None) | Err(Stop::Unsendable(_)) if lookup.quoted => format!("?{text}"),
                    Ok(None) => {
                        return Err(Stop::Unsendable(format!(
                            "nothing is suggested for {name}:?{text}"
                        )));
                    }
                    Err(stop) => return Err(stop),
                };
        }
        Ok(invocation)
    }

    async fn suggestions(
        &self,
        actor: Actor<'_>,
        invocation: &Invocation,
    ) -> Result<Vec<Choice>, Stop> {
        if invocation.name.is_empty() {
            let offered = self.discord.offered(actor)?.into_iter();
            return Ok(offered
                .map(|name| Choice {
                    name: format!("/{name}"),
                    value: name.into(),
                })
                .collect());
        }
        if let Some(choices) = self.discord.choices(actor, invocation)? {
            return Ok(choices);
        }
        match self
            .discord
            .send(&self.discord.autocomplete(actor, invocation)?)
            .await?
            .content
        {
            Content::Suggestions(choices) => Ok(choices),
            Content::Message(_) | Content::Form(_) => Err(Silence::Rejected.into()),
        }
    }

    async fn start_bot(&mut self) -> Result<(), Stop> {
        let rehearsal = Rehearsal {
            api: self.discord.api(),
            database: self.database.clone(),
            clock: self.clock.clone(),
            dice: self.dice.clone(),
        };
        self.bot = Some(
            bot::rehearse(rehearsal)
                .await
                .map_err(|error| Stop::Fault(error.to_string()))?,
        );
        Ok(self.discord.catch_up().await?)
    }

    pub async fn stop_bot(&mut self) {
        let Some(bot) = self.bot.take() else { return };
        // A shard looks for the order to stop only between reads, which otherwise take half a
        // second.
        let wake_the_shard = async {
            loop {
                tokio::time::sleep(Duration::from_millis(5)).await;
                self.discord.request_heartbeat();
            }
        };
        tokio::select! {
            _ = tokio::time::timeout(TIME_TO_STOP, bot.stop()) => {}
            () = wake_the_shard => {}
        }
    }
}
