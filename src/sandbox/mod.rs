//! `catspaw play`: the real bot, against a stand-in for Discord, with a clock that moves only when
//! told.

mod json;
mod markdown;
mod output;
mod script;
mod session;
pub mod stand_in;
mod terminal;

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use self::output::{Output, View};
use self::session::{Session, Stop};

const GREETING: &str = "\
This is Catspaw's sandbox: the real bot, in a pretend server.
Any name is a member, and st is a storyteller.
Try these, one line at a time. Ctrl-D leaves.

  st> /chronicle setup system:allies role:@Storyteller log:#storytellers
  st> /st add name:Kyle player:@kyle
  st> /st set character:Kyle field:\"Allies (Media)\" value:4
  kyle> /home
  kyle> /help
";

#[derive(Debug, Default, clap::Args)]
pub struct PlayOptions {
    /// The script. With none, the sandbox prompts.
    #[arg(value_name = "FILE")]
    pub script: Option<PathBuf>,
    /// Keep the game in this database, instead of a temporary one.
    #[arg(long = "db", value_name = "PATH")]
    pub database: Option<PathBuf>,
    /// Print one JSON object for each message.
    #[arg(long)]
    pub json: bool,
    /// Save attachments here.
    #[arg(long, value_name = "DIR")]
    pub files: Option<PathBuf>,
    /// Make unscripted dice repeatable.
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
}

/// Runs a script, or prompts for lines.
pub async fn play(options: PlayOptions) -> ExitCode {
    let mut script = None;
    if let Some(path) = &options.script {
        match std::fs::read_to_string(path) {
            Ok(text) => script = Some(text),
            Err(error) => {
                let reason = format!("cannot read {}: {error}", path.display());
                return report(None, &Stop::Unsendable(reason));
            }
        }
    }
    let view = if options.json {
        View::Json
    } else {
        View::Terminal
    };
    run(script.as_deref(), &options, view).await
}

/// Plays a built-in script, with its comments as narration.
pub async fn demo(script: &str) -> ExitCode {
    run(Some(script), &PlayOptions::default(), View::Narrated).await
}

/// Plays an invented chronicle, and saves its casebook in a folder.
pub async fn demo_casebook(folder: PathBuf) -> ExitCode {
    let options = PlayOptions {
        files: Some(folder),
        seed: Some(1),
        ..PlayOptions::default()
    };
    run(
        Some(include_str!("../../data/casebook.play")),
        &options,
        View::Narrated,
    )
    .await
}

async fn run(script: Option<&str>, options: &PlayOptions, view: View) -> ExitCode {
    let typing = script.is_none() && io::stdin().is_terminal();
    let output = Output::new(view, !typing, options.files.clone());
    let folder = options
        .script
        .as_deref()
        .and_then(Path::parent)
        .unwrap_or(Path::new(""));
    let mut session =
        match Session::start(options.database.as_deref(), options.seed, folder, output).await {
            Ok(session) => session,
            Err(stop) => return report(None, &stop),
        };
    let status = match script {
        Some(script) => run_script(&mut session, script).await,
        None => prompt(&mut session, typing, view)
            .await
            .unwrap_or_else(|stop| report(None, &stop)),
    };
    session.stop_bot().await;
    status
}

async fn run_script(session: &mut Session, script: &str) -> ExitCode {
    // A last blank line ends any narration.
    for (number, line) in (1..).zip(script.lines().chain([""])) {
        if let Err(stop) = session.play(number, line).await {
            return report(Some(number), &stop);
        }
    }
    ExitCode::SUCCESS
}

/// Goes on after a line that fails. A fault of the bot's still shows in the exit status.
async fn prompt(session: &mut Session, typing: bool, view: View) -> Result<ExitCode, Stop> {
    let unreadable =
        |error: &dyn std::error::Error| Stop::Fault(format!("cannot read a line: {error}"));
    let mut editor = DefaultEditor::new().map_err(|error| unreadable(&error))?;
    if view != View::Json {
        output::print(GREETING)?;
    }
    let mut status = ExitCode::SUCCESS;
    for number in 1.. {
        let reading = tokio::task::spawn_blocking(move || {
            (editor.readline(if typing { "» " } else { "" }), editor)
        });
        let read;
        (read, editor) = reading.await.map_err(|error| unreadable(&error))?;
        let line = match read {
            Ok(line) => line,
            Err(ReadlineError::Eof | ReadlineError::Interrupted) => break,
            Err(error) => return Err(unreadable(&error)),
        };
        editor
            .add_history_entry(&line)
            .map_err(|error| unreadable(&error))?;
        let place = (!typing).then_some(number);
        match session.play(number, &line).await {
            Ok(()) => {}
            Err(Stop::NoReader) => break,
            Err(stop @ Stop::Unsendable(_)) => _ = report(place, &stop),
            Err(stop @ Stop::Fault(_)) => status = report(place, &stop),
        }
    }
    Ok(status)
}

fn report(line: Option<usize>, stop: &Stop) -> ExitCode {
    let (reason, status) = match stop {
        Stop::Unsendable(reason) => (reason, ExitCode::from(2)),
        Stop::Fault(reason) => (reason, ExitCode::FAILURE),
        Stop::NoReader => return ExitCode::SUCCESS,
    };
    let place = line
        .map(|line| format!("line {line}: "))
        .unwrap_or_default();
    anstream::eprintln!("{}", terminal::error(&format!("{place}{reason}")));
    status
}
