//! The built program as a separate process, and the stand-in that it takes for Discord.
//! It needs only `super::stand_in` and `super::tls`, so a benchmark can include it by path.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use axum::Router;
use itertools::Itertools;
use tempfile::TempDir;

use super::stand_in::{
    Actor, Audience, Content, FIRST_SERVER, Interaction, Invocation, Shown, StandIn,
    with_plain_commands,
};
use super::tls::TlsProxy;

pub const PROGRAM: &str = env!("CARGO_BIN_EXE_catspaw");
pub const TOKEN: &str = "stand-in.bot.token";
pub const LOG: &str = "#storytellers";
/// Only a test that is about to fail waits this long.
const PATIENCE: Duration = Duration::from_secs(40);

/// A stand-in and a folder. Both outlive any number of bots.
pub struct Venue {
    pub discord: StandIn,
    pub database: PathBuf,
    pub folder: TempDir,
    /// With one, the bot takes the path that it takes to the real Discord.
    proxy: Option<TlsProxy>,
    /// Each DM and post, with the member or the `#channel` that got it.
    mail: Mutex<Vec<(String, Seen)>>,
}

/// A message or a form, as words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Seen {
    pub title: String,
    /// Every word, without bold or escapes.
    pub text: String,
    pub buttons: Vec<String>,
    /// The entries of its menu.
    pub choices: Vec<String>,
    pub edited: bool,
}

/// A running program. Dropping it is a SIGKILL.
pub struct Bot {
    pub process: Child,
    log: Arc<Mutex<String>>,
    reader: JoinHandle<()>,
}

/// Polls until there is something, and panics with `what` if there never is.
pub async fn until<T>(what: &str, mut look: impl AsyncFnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = look().await {
            return found;
        }
        assert!(began.elapsed() < PATIENCE, "gave up waiting for {what}");
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
}

impl Venue {
    pub async fn new() -> Self {
        Self::wrapped(|router| router).await
    }

    pub async fn wrapped(wrap: impl FnOnce(Router) -> Router) -> Self {
        let discord = StandIn::start(wrap).await.unwrap();
        let folder = TempDir::new().unwrap();
        Self {
            discord,
            database: folder.path().join("game.db"),
            folder,
            proxy: None,
            mail: Mutex::default(),
        }
    }

    /// From now on, bots use TLS and serenity's rate limiter, as a real host's do.
    pub async fn use_tls(&mut self) {
        self.proxy = Some(TlsProxy::start(self.discord.address(), self.folder.path()).await);
    }

    /// A command whose every setting points here, whatever the developer's own are.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(&self.folder)
            .env_clear()
            .env("DISCORD_TOKEN", TOKEN)
            .env("CATSPAW_DATABASE", &self.database);
        match &self.proxy {
            Some(proxy) => command
                .env("HTTPS_PROXY", &proxy.url)
                .env("SSL_CERT_FILE", &proxy.certificate),
            None => command.env("CATSPAW_DISCORD_API", self.discord.api()),
        };
        command
    }

    /// Runs one of the program's other commands, which must succeed, and gives its output.
    pub async fn run(&self, arguments: &[&str]) -> String {
        let (status, said) = Bot::spawn(self.command(PROGRAM).args(arguments))
            .exit()
            .await;
        assert!(status.success(), "{said}");
        said
    }

    /// Returns once the bot is listening to the gateway.
    pub async fn start(&self) -> Bot {
        self.start_with(&mut self.command(PROGRAM)).await
    }

    pub async fn start_with(&self, command: &mut Command) -> Bot {
        let bot = Bot::spawn(command);
        self.discord.catch_up().await.unwrap();
        bot
    }

    /// Reads `kyle> /allies use type:Media details:"The fire"`, or `st> press Approve`.
    pub fn prepare(&self, line: &str) -> Interaction {
        self.prepare_in(FIRST_SERVER, line)
    }

    pub fn prepare_in(&self, server: &str, line: &str) -> Interaction {
        let (member, act) = line
            .trim()
            .split_once("> ")
            .expect("a line starts with who does it");
        let actor = Actor {
            member,
            server: Some(server),
        };
        let prepared = match act.split_once(' ') {
            Some(("press", label)) => self.discord.press(actor, label),
            Some(("fill", text)) => self.discord.fill(member, &[text.trim_matches('"').into()]),
            _ => self.discord.command(actor, &invocation(act), Path::new("")),
        };
        prepared.unwrap_or_else(|why| panic!("{line}: {why}"))
    }

    /// The reply, which must be private and begun within Discord's 3 seconds.
    pub async fn send(&self, interaction: &Interaction) -> Seen {
        let reply = self.discord.send(interaction).await;
        let reply =
            reply.unwrap_or_else(|why| panic!("{why}: {:?}", self.discord.take_violations()));
        assert!(
            matches!(reply.audience, Audience::Reply { public: false, .. }),
            "{reply:?}"
        );
        Seen::from(reply)
    }

    pub async fn say(&self, line: &str) -> Seen {
        self.send(&self.prepare(line)).await
    }

    /// Says each line in turn. None may be refused.
    pub async fn play(&self, lines: &str) {
        for line in lines.lines().filter(|line| !line.trim().is_empty()) {
            let reply = self.say(line).await;
            assert!(reply.is_done(), "{line}: {}", reply.text);
        }
    }

    /// Every DM to a member, or post in a `#channel`, so far and in order.
    pub fn mail(&self, to: &str) -> Vec<Seen> {
        let mut mail = self.mail.lock().unwrap();
        mail.extend(self.discord.take_shown().into_iter().filter_map(
            |shown| match &shown.audience {
                Audience::Reply { .. } => None,
                Audience::Dm { member } => Some((member.clone(), shown.into())),
                Audience::Channel { name, .. } => Some((format!("#{name}"), shown.into())),
            },
        ));
        mail.iter()
            .filter(|(reader, _)| reader == to)
            .map(|(_, seen)| seen.clone())
            .collect()
    }

    pub async fn wait_for(&self, to: &str, words: &str) -> Seen {
        let look = async || {
            self.mail(to)
                .into_iter()
                .find(|seen| seen.text.contains(words))
        };
        until(&format!("{to} to be sent {words:?}"), look).await
    }
}

/// Reads `/name option:word option:"several words"`.
pub fn invocation(typed: &str) -> Invocation {
    let mut quoted = false;
    let words = typed.trim_start_matches('/').split(|letter| {
        quoted ^= letter == '"';
        letter == ' ' && !quoted
    });
    let (options, name): (Vec<_>, Vec<_>) = words.partition(|word| word.contains(':'));
    let options = options.iter().filter_map(|option| option.split_once(':'));
    let options = options
        .map(|(name, value)| (name.to_owned(), value.trim_matches('"').to_owned()))
        .collect();
    Invocation {
        name: name.join(" "),
        options,
    }
}

impl Seen {
    pub fn is_done(&self) -> bool {
        !["Not done", "Something went wrong"].contains(&self.title.as_str())
    }
}

impl From<Shown> for Seen {
    fn from(
        Shown {
            content, edited, ..
        }: Shown,
    ) -> Self {
        match content {
            Content::Message(body) => {
                let mut texts = body
                    .embeds
                    .iter()
                    .flat_map(|embed| embed.texts())
                    .chain(body.own_content());
                Self {
                    title: body
                        .embeds
                        .first()
                        .and_then(|embed| embed.title.clone())
                        .unwrap_or_default(),
                    text: with_plain_commands(&texts.join("\n"))
                        .replace("**", "")
                        .replace('\\', ""),
                    buttons: body
                        .components()
                        .filter_map(|button| button.label.clone())
                        .collect(),
                    choices: body
                        .components()
                        .flat_map(|menu| &menu.options)
                        .map(|entry| entry.label.clone())
                        .collect(),
                    edited,
                }
            }
            Content::Form(form) => Self {
                title: form.title,
                ..Self::default()
            },
            Content::Suggestions(all) => Self {
                text: all.iter().map(|choice| &choice.name).join("\n"),
                ..Self::default()
            },
        }
    }
}

impl Bot {
    pub fn spawn(command: &mut Command) -> Self {
        let (output, input) = std::io::pipe().unwrap();
        let process = command
            .stdin(Stdio::null())
            .stdout(input.try_clone().unwrap())
            .stderr(input)
            .spawn()
            .unwrap();
        // The command holds the pipe open too, and the reader would never see its end.
        command.stdout(Stdio::null()).stderr(Stdio::null());
        let log = Arc::<Mutex<String>>::default();
        let kept = log.clone();
        let reader = std::thread::spawn(move || {
            for line in BufReader::new(output).lines().map_while(Result::ok) {
                kept.lock().unwrap().extend([&line, "\n"]);
            }
        });
        Self {
            process,
            log,
            reader,
        }
    }

    /// All that it has printed, on either stream.
    pub fn log(&self) -> String {
        self.log.lock().unwrap().clone()
    }

    pub async fn wait_for_log(&self, words: &str) {
        let look = async || self.log().contains(words).then_some(());
        until(&format!("the log to say {words:?}"), look).await;
    }

    /// Waits for it to end by itself.
    pub async fn exit(mut self) -> (ExitStatus, String) {
        let ended = async || {
            self.process
                .try_wait()
                .unwrap()
                .filter(|_| self.reader.is_finished())
        };
        (until("the program to end", ended).await, self.log())
    }

    /// Sends a signal, such as `TERM`, and waits for the end.
    pub async fn stop(self, signal: &str) -> (ExitStatus, String) {
        let kill = format!("kill -s {signal} {}", self.process.id());
        assert!(
            Command::new("sh")
                .args(["-c", &kill])
                .status()
                .unwrap()
                .success()
        );
        self.exit().await
    }
}

impl Drop for Bot {
    fn drop(&mut self) {
        self.process.kill().and_then(|()| self.process.wait()).ok();
        if std::thread::panicking() {
            eprintln!("The program printed:\n{}", self.log());
        }
    }
}
