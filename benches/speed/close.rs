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

/// A close in which everyone Watches everyone.
async fn close_crowd(characters: usize) {
    let month = Game::blank();
    let lines = month.crowded_month(characters);
    let bot = Live::catspaw(month.played(lines)).await;
    bot.send("st> /st close").await;
    let (_, time) = bot.send("st> press Confirm").await;
    report::note(
        &format!("{characters} who all Watch one another"),
        &format!("{} ms, peak {}", time.as_millis(), bot.peak()),
    );
}

pub async fn measure() {
    report::heading("Closing an Influence month, with ten orders from each character");
    for (what, characters, cities) in [
        ("60 characters in one city", 60, 1),
        ("600 in ten cities", 600, 10),
        ("600 in one city", 600, 1),
    ] {
        let (time, contacts) = close(characters, cities).await;
        report::note(what, &format!("{time:.0} ms, {contacts} contacts"));
    }
    close_crowd(600).await;
    close_crowd(1_000).await;
}
