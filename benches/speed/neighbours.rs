//! What a quiet server notices of the worst that others can do to the same bot.

use std::pin::pin;
use std::time::{Duration, Instant};

use futures_util::future::{join_all, maybe_done};
use itertools::Itertools;
use tokio::time::sleep;

use crate::games::Game;
use crate::harness::{LOG, Seen, until};
use crate::live::Live;
use crate::report;

pub const QUIET: &str = "quiet";
const NOISY: &str = "noisy";
const MONTHS: usize = 100;
const PLAYERS_EACH: usize = 20;
const FEWEST_PROBES: usize = 8;
/// Discord allows five posts in five seconds in the quiet server's own log.
const PROBE_PAUSE: Duration = Duration::from_millis(1_100);

pub fn founding(server: &str, system: &str) -> [String; 2] {
    let setup = format!("st> /chronicle setup system:{system} role:@Storyteller log:#storytellers");
    [format!("@server {server}"), setup]
}

/// A month that closes by itself, with a report for each player.
fn closing_month(server: &str) -> Vec<String> {
    let mut lines = founding(server, "influence").to_vec();
    lines.push("st> /chronicle rule name:close value:automatic".into());
    for who in 0..PLAYERS_EACH {
        lines.extend([
            format!("st> /st add name:Holder{who} player:@{server}.{who}"),
            format!("st> /st set character:Holder{who} field:\"Influence (Health)\" value:1"),
            format!("{server}.{who}> /influence grow category:Health actions:1"),
        ]);
    }
    lines
}

/// `home` has a crowded month to close. The other months are overdue, and suspended until wanted.
async fn start() -> Live {
    let mut game = Game::blank();
    let towns = (0..MONTHS).map(|town| format!("t{town}")).collect_vec();
    let mut lines = game.influence_month(600, 1);
    lines.extend(founding(QUIET, "allies"));
    lines.extend(founding(NOISY, "allies"));
    lines.push("@at 2025-03-03T12:00:00Z".into());
    lines.extend(towns.iter().flat_map(|town| closing_month(town)));
    game.servers = [towns, vec![QUIET.into(), NOISY.into()]].concat();
    let game = game.played(lines);

    let database = game.connect();
    let sql = "
        UPDATE chronicles SET suspended = name GLOB 't[0-9]*';
        UPDATE people SET dm_channel = NULL WHERE name GLOB 't[0-9]*'";
    sqlx::query(sql).execute(&database).await.unwrap();
    database.close().await;
    Live::direct(game).await
}

/// The quiet server, and how many guests it has given a character.
pub struct Quiet<'a> {
    bot: &'a Live,
    guests: usize,
}

impl<'a> Quiet<'a> {
    pub fn of(bot: &'a Live) -> Self {
        Self { bot, guests: 0 }
    }

    /// Times a reply, and then its post and its DM. The DM is a first one, which is the slowest.
    async fn probe(&mut self) -> (Duration, Duration) {
        self.guests += 1;
        let guest = format!("guest{}", self.guests);
        let venue = &self.bot.venue;
        let line = format!("st> /st add name:Quiet-{guest} player:@{guest}");
        let command = venue.prepare_in(QUIET, &line);
        let began = Instant::now();
        assert!(venue.send(&command).await.is_done());
        let reply = began.elapsed();
        venue.wait_for(&guest, "You play").await;
        venue.wait_for(LOG, &format!("Quiet-{guest}")).await;
        (reply, began.elapsed())
    }

    /// Probes for as long as the load lasts, and reports the slowest.
    pub async fn endure(&mut self, what: &str, load: impl Future<Output = ()>) {
        let mut load = pin!(maybe_done(load));
        let mut probes = Vec::new();
        while probes.len() < FEWEST_PROBES || load.as_mut().output_mut().is_none() {
            let probe = async {
                sleep(PROBE_PAUSE / 10).await;
                let times = self.probe().await;
                sleep(PROBE_PAUSE).await;
                times
            };
            let keep_loading = async {
                load.as_mut().await;
                std::future::pending().await
            };
            probes.push(tokio::select! { times = probe => times, never = keep_loading => never });
        }
        let reply = probes.iter().map(|times| times.0).max().unwrap();
        let mail = probes.iter().map(|times| times.1).max().unwrap();
        let figures = format!(
            "reply {} ms, mail {} ms",
            reply.as_millis(),
            mail.as_millis()
        );
        report::note(what, &figures);
    }
}

pub async fn measure() {
    report::heading("A quiet server's slowest reply and mail, while others do their worst");
    let bot = start().await;
    let mut quiet = Quiet::of(&bot);
    quiet.endure("Nothing", async {}).await;
    quiet
        .endure("Names of 6,000 characters", long_names(&bot))
        .await;
    quiet
        .endure("A close of 600 in one city", crowded_close(&bot))
        .await;
    note_peak(&bot);
    quiet
        .endure("Erasing that chronicle", erase_home(&bot))
        .await;
    quiet
        .endure("Ten rosters of 1,500 at once", uploads(&bot))
        .await;
    note_peak(&bot);
    quiet.endure("300 first DMs", first_dms(&bot)).await;
    quiet
        .endure("100 months closing at once", closing_months(&bot))
        .await;
}

pub fn note_peak(bot: &Live) {
    report::note("  peak memory so far", &bot.peak());
}

/// Discord's own client would not send these, so they are written into the event.
async fn long_names(bot: &Live) {
    for _ in 0..20 {
        let mut command = bot
            .venue
            .prepare_in(NOISY, "st> /st retire character:Nobody");
        command.json["data"]["options"][0]["options"][0]["value"] = "a".repeat(6_000).into();
        assert!(!bot.venue.send(&command).await.is_done());
        sleep(Duration::from_millis(100)).await;
    }
}

async fn crowded_close(bot: &Live) {
    bot.send("st> /st close").await;
    bot.send("st> press Confirm").await;
}

async fn count(bot: &Live, sql: &'static str) -> usize {
    let query = sqlx::query_scalar::<_, u32>(sql);
    query.fetch_one(&bot.database).await.unwrap() as usize
}

async fn erase_home(bot: &Live) {
    let sql = "SELECT CAST(server AS TEXT) FROM chronicles WHERE name = 'home'";
    let server: String = sqlx::query_scalar(sql)
        .fetch_one(&bot.database)
        .await
        .unwrap();
    bot.venue.run(&["erase", &server, "--yes"]).await;
    let left = "SELECT count(*) FROM chronicles WHERE server < 0";
    until("the erasure", async || {
        (count(bot, left).await == 0).then_some(())
    })
    .await;
}

async fn uploads(bot: &Live) {
    let file = bot.venue.folder.path().join("roster.csv");
    let rows = (0..1_500).map(|who| format!("Holder {who},3,1")).join("\n");
    std::fs::write(&file, format!("Name,Manipulation,Allies (Media)\n{rows}")).unwrap();
    let line = format!("st> /chronicle import file:\"{}\"", file.display());
    let commands = [(); 10].map(|()| bot.venue.prepare_in(NOISY, &line));
    let previews = join_all(commands.iter().map(|command| bot.venue.send(command))).await;
    assert!(previews.iter().all(Seen::is_done));
}

async fn first_dms(bot: &Live) {
    for who in 0..300 {
        let line = format!("st> /st add name:Newcomer{who} player:@new{who}");
        assert!(
            bot.venue
                .send(&bot.venue.prepare_in(NOISY, &line))
                .await
                .is_done()
        );
    }
}

async fn closing_months(bot: &Live) {
    let resume = sqlx::query("UPDATE chronicles SET suspended = 0");
    resume.execute(&bot.database).await.unwrap();
    let closes = "SELECT count(DISTINCT chronicle) FROM entries WHERE kind = 'Close'";
    until("the closes", async || {
        (count(bot, closes).await == MONTHS).then_some(())
    })
    .await;
    // Their reports are still going out.
    sleep(Duration::from_secs(5)).await;
}
