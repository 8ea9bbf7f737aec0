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
    // Ten times the watchers see ten times the attempts, so here the rules themselves are not linear.
    report::judge(
        "600 in one city",
        &figures(crowded),
        "under 1 s",
        crowded.0 < 1e3,
    );
}
