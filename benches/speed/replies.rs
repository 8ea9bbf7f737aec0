//! Median times to reply. Two bots take turns, each idle when it is asked, so that whatever else the machine is doing
//! falls on both alike.

use std::time::Duration;

use crate::games::{self, Game, WATCHERS};
use crate::harness::Seen;
use crate::live::Live;
use crate::report::{self, median};
use crate::stand_in::Audience;
use crate::years;

const CAST: usize = 60;
/// Each of the 48 who do not Watch spends 7 of their 8 uses, well inside a player's rate limit.
const ROUNDS: usize = 7 * (CAST - WATCHERS);
/// Left out of each median, as they load the game and prepare statements.
const WARM_UP: usize = 12;
const REST: Duration = Duration::from_millis(2);
const ENTRIES: u32 = 500_000;

/// What is sent in each round.
type Line = fn(usize) -> String;

async fn medians(
    rounds: usize,
    first: impl AsyncFn(usize) -> Option<Duration>,
    second: impl AsyncFn(usize) -> Option<Duration>,
) -> (f64, f64) {
    let mut times = Vec::new();
    for round in 0..rounds {
        let one = first(round).await;
        tokio::time::sleep(REST).await;
        times.push((one, second(round).await));
        tokio::time::sleep(REST).await;
    }
    let (first, second) = times
        .into_iter()
        .skip(WARM_UP)
        .filter_map(|(first, second)| first.zip(second))
        .unzip();
    (median(first), median(second))
}

fn actor(round: usize) -> usize {
    WATCHERS + round % (CAST - WATCHERS)
}

/// A live bot's dice are real, so the one roll in 150 that fails is not counted.
async fn ruling(bot: &Live, round: usize) -> Option<Duration> {
    let (Seen { title, .. }, took) = bot.send(&games::action(actor(round))).await;
    let watcher = Audience::Dm {
        member: format!("p{}", actor(round) % WATCHERS),
    };
    assert!(
        bot.settle()
            .await
            .iter()
            .any(|shown| shown.audience == watcher),
        "no Watch was tripped: {title}"
    );
    (title.starts_with("Success") || title.starts_with("Exceptional success")).then_some(took)
}

async fn plain(bot: &Live, line: &str) -> Option<Duration> {
    Some(bot.send(line).await.1)
}

pub async fn against_a_bare_command() {
    report::heading("Median time to reply: Catspaw / a bare command that commits one row");
    let (ruling, row) = beside_a_ruling("/row text:\"The warehouse fire\"").await;
    report::compare("A ruling that trips a Watch", (ruling, row));
    let (_, pages) = beside_a_ruling("/pages").await;
    report::compare("A bare command with as many pages", (pages, row));
}

/// A bare command is slower just after another program's work, so both of them are timed there.
async fn beside_a_ruling(command: &str) -> (f64, f64) {
    let (catspaw, bare) = (Live::catspaw(Game::allies(CAST)).await, Live::bare().await);
    let typed = async |round| plain(&bare, &format!("p{}> {command}", actor(round))).await;
    medians(ROUNDS, async |round| ruling(&catspaw, round).await, typed).await
}

pub async fn against_a_long_history() {
    report::heading(
        "Median time to reply: 600 characters and 500,000 entries / 60 characters, newly set up",
    );
    let (old, new) = (Game::allies(10 * CAST), Game::allies(CAST));
    old.lengthen(ENTRIES).await;
    let size = std::fs::metadata(old.database()).unwrap().len();
    report::note("The long game's database", &format!("{} MiB", size >> 20));

    let (old, new) = (Live::catspaw(old).await, Live::catspaw(new).await);
    let rulings = medians(
        ROUNDS,
        async |round| ruling(&old, round).await,
        async |round| ruling(&new, round).await,
    )
    .await;
    report::compare("A ruling that trips a Watch", rulings);

    // By now each watcher of the new game has enough leads, and each actor enough entries, to fill a page.
    let screens: [(&str, Line); 8] = [
        ("Suggestions of actions", |round| {
            format!(
                "p{}> suggest /allies use type:\"{}\" action:e",
                actor(round),
                games::main_type(actor(round))
            )
        }),
        ("Suggestions of characters", |round| {
            format!("p{}> suggest /allies attack target:ma", actor(round))
        }),
        ("Suggestions of leads", |round| {
            format!("p{}> suggest /trace lead:\"\"", round % WATCHERS)
        }),
        ("Suggestions of leads, by a word", |round| {
            format!("p{}> suggest /trace lead:vane", round % WATCHERS)
        }),
        ("/home", |round| format!("p{}> /home", round % CAST)),
        ("A page of audit", |_| "st> /st audit".into()),
        ("A page of one character's audit", |round| {
            format!("st> /st audit character:\"{}\"", games::name(actor(round)))
        }),
        ("An audit that finds nothing", |_| {
            "st> /st audit since:2100-01-01".into()
        }),
    ];
    for (what, line) in screens {
        let on = async |bot, round| plain(bot, &line(round)).await;
        report::compare(
            what,
            medians(
                ROUNDS,
                async |round| on(&old, round).await,
                async |round| on(&new, round).await,
            )
            .await,
        );
    }
}

/// What shows one period should not slow down as the periods before it pile up.
pub async fn against_more_periods() {
    const ROUNDS: usize = 2 * WARM_UP + 1;
    const SCREENS: [(&str, Line); 11] = [
        ("The desk", |_| "st> /desk".into()),
        ("The queue", |_| "st> /st queue".into()),
        ("/st orders", |_| "st> /st orders".into()),
        ("The digest", |_| "st> /story digest".into()),
        ("The board", |_| "st> /st board".into()),
        ("The slips", |_| "st> /chronicle export what:reports".into()),
        ("A character's file", |round| {
            format!("st> /st view character:\"{}\"", games::name(round))
        }),
        ("A page of audit", |_| "st> /st audit".into()),
        ("/home, for the first time", |round| {
            format!("p{round}> /home")
        }),
        ("/home, with its news seen", |round| {
            format!("p{round}> /home")
        }),
        ("/inbox", |round| format!("p{round}> /inbox")),
    ];
    for system in years::SYSTEMS {
        report::heading(&format!(
            "{system}: median time to reply, after 20 played months / after 2"
        ));
        let old = Live::catspaw(years::played(system, 20, &[])).await;
        let new = Live::catspaw(years::played(system, 2, &[])).await;
        for (what, line) in SCREENS {
            let on = async |bot, round| plain(bot, &line(round)).await;
            let times = medians(
                ROUNDS,
                async |round| on(&old, round).await,
                async |round| on(&new, round).await,
            );
            report::compare(what, times.await);
        }
    }
}
