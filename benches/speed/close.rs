//! Closing an Influence month, from the press of Confirm to its reply.

use crate::games::{Game, ORDERS_EACH};
use crate::live::Live;
use crate::report::{self, median};

const RUNS: usize = 5;

/// The median time, each run on a fresh copy of the month, and how many contacts the close made.
async fn close(characters: usize, cities: usize) -> (f64, u32) {
    let month = Game::blank();
    let lines = month.influence_month(characters, cities);
    let month = month.played(lines);
    let (mut times, mut contacts) = (Vec::new(), 0);
    for _ in 0..RUNS {
        let bot = Live::catspaw(month.copy()).await;
        bot.send("st> /st close").await;
        times.push(bot.send("st> press Confirm").await.1);
        let sql = "SELECT (SELECT count(*) FROM orders), (SELECT count(*) FROM periods), count(*) FROM contacts";
        let (orders, months, made): (u32, u32, u32) =
            sqlx::query_as(sql).fetch_one(&bot.database).await.unwrap();
        assert_eq!((orders as usize, months), (characters * ORDERS_EACH, 2));
        contacts = made;
    }
    (median(times), contacts)
}

/// The time, and the bot's peak memory in MiB, of a close in which everyone Watches everyone.
async fn close_crowd(characters: usize) -> (f64, Option<f64>) {
    let month = Game::blank();
    let lines = month.crowded_month(characters);
    let bot = Live::catspaw(month.played(lines)).await;
    bot.send("st> /st close").await;
    let (_, time) = bot.send("st> press Confirm").await;
    (time.as_secs_f64() * 1e3, bot.memory("VmHWM"))
}

async fn measure_crowds() {
    let (time, _) = close_crowd(600).await;
    report::judge(
        "600 who all Watch one another",
        &format!("{time:.0} ms"),
        "under 1 s",
        time < 1e3,
    );
    let title = "1,000 who all Watch one another";
    match close_crowd(1_000).await {
        (_, Some(peak)) => report::judge(
            title,
            &format!("{peak:.0} MiB"),
            "under 200 MiB",
            peak < 200.0,
        ),
        (_, None) => report::note(title, "not measured: it needs Linux's /proc"),
    }
}

pub async fn measure() {
    report::heading("Closing an Influence month, with ten orders from each character");
    let figures = |(time, contacts): (f64, u32)| format!("{time:.0} ms, {contacts} contacts");
    let (small, spread, crowded) = (
        close(60, 1).await,
        close(600, 10).await,
        close(600, 1).await,
    );
    report::note("60 characters in one city", &figures(small));
    report::judge(
        "600 in ten cities",
        &figures(spread),
        "under 1 s",
        spread.0 < 1e3,
    );
    report::compare("  against 60", (spread.0, small.0), 15.0);
    report::judge(
        "600 in one city",
        &figures(crowded),
        "under 1 s",
        crowded.0 < 1e3,
    );
    measure_crowds().await;
}
