//! Chronicles to start from, and ways to look into their databases.

use std::path::{Path, PathBuf};

use sqlx::sqlite::SqliteConnectOptions;
use sqlx::{AssertSqlSafe, ConnectOptions, Connection, SqliteConnection};

use super::harness::{Bot, LOG, Venue, until};
use crate::support;

/// Kyle and Watts have 8 Media uses each.
pub const ALLIES: &str = r#"
    st> /chronicle setup system:allies role:@Storyteller log:#storytellers
    st> /st add name:Kyle player:@kyle
    st> /st add name:Watts player:@watts
    st> /st set character:Kyle field:"Allies (Media)" value:4
    st> /st set character:Watts field:"Allies (Media)" value:4
"#;

/// Mara's order will succeed, and Silas's will earn him a level.
pub const INFLUENCE: &str = r#"
    st> /chronicle setup system:influence role:@Storyteller log:#storytellers
    st> /st add name:Mara player:@mara
    st> /st add name:Silas player:@silas
    st> /st set character:Mara field:"Influence (Health)" value:4
    st> /st set character:Silas field:"Influence (Health)" value:3
    st> /st set character:Silas field:"Growth (Health)" value:3
    mara> /influence act category:Health endeavor:"Acquire a body" details:"About my height"
    silas> /influence grow category:Health actions:6
"#;

/// Starts a game so early that its timers are overdue.
pub const LONG_AGO: &str = "@at 2025-03-03T12:00:00Z";

/// Spends one use, and rolls no dice.
pub const GROW: &str = "kyle> /allies grow type:Media uses:1";

pub async fn connect(database: &Path) -> SqliteConnection {
    SqliteConnectOptions::new()
        .filename(database)
        .foreign_keys(false)
        .connect()
        .await
        .unwrap()
}

impl Venue {
    /// A running bot that has been played this script.
    pub async fn playing(script: &str) -> (Self, Bot) {
        let venue = Self::new().await;
        let bot = venue.start().await;
        venue.play(script).await;
        (venue, bot)
    }

    /// Plays a script into the database with the sandbox, which can set its own clock.
    pub fn rehearse(&self, script: &str) -> Vec<support::Shown> {
        let file = self.folder.path().join("before.play");
        std::fs::write(&file, script).unwrap();
        let run = support::play(&file, &["--db".as_ref(), self.database.as_ref()]);
        assert_eq!(run.status, Some(0), "{}", run.stderr);
        run.shown
    }

    /// Runs SQL as another program would, and gives the first column.
    pub async fn sql<T>(&self, sql: &str) -> Vec<T>
    where
        T: for<'r> sqlx::Decode<'r, sqlx::Sqlite> + sqlx::Type<sqlx::Sqlite> + Send + Unpin,
    {
        let mut connection = connect(&self.database).await;
        let rows = sqlx::query_scalar(AssertSqlSafe(sql))
            .fetch_all(&mut connection)
            .await
            .unwrap();
        connection.close().await.unwrap();
        rows
    }

    pub async fn alter(&self, sql: &str) {
        self.sql::<i64>(sql).await;
    }

    pub async fn count(&self, from: &str) -> i64 {
        self.sql(&format!("SELECT count(*) FROM {from}")).await[0]
    }

    /// Waits until the bot has nothing left to send, so that what has not arrived never will.
    pub async fn drain(&self) {
        until("the outbox to empty", async || {
            (self.count("outbox").await == 0).then_some(())
        })
        .await;
        assert_eq!(self.discord.take_violations(), [""; 0]);
    }

    pub async fn daily_backup(&self) -> PathBuf {
        until("the daily backup", async || {
            let files = std::fs::read_dir(self.folder.path().join("game.backups")).ok()?;
            files
                .map(|file| file.unwrap().path())
                .find(|file| file.extension().is_some_and(|kind| kind == "gz"))
        })
        .await
    }

    pub async fn assert_whole(&self) {
        assert_eq!(self.sql::<String>("PRAGMA integrity_check").await, ["ok"]);
        assert_eq!(
            self.sql::<String>("PRAGMA foreign_key_check").await,
            [""; 0]
        );
    }

    /// What `/home` says is left of a member's 8 uses.
    pub async fn uses_left(&self, member: &str) -> u32 {
        let home = self.say(&format!("{member}> /home")).await.text;
        let left = home
            .split_once("Uses: ")
            .and_then(|(_, rest)| rest.split_once(" of 8 left"));
        left.unwrap_or_else(|| panic!("{home}")).0.parse().unwrap()
    }

    /// How many messages with these words have been sent to a member or a channel.
    pub fn times_told(&self, to: &str, words: &str) -> usize {
        self.mail(to)
            .iter()
            .filter(|seen| !seen.edited && seen.text.contains(words))
            .count()
    }

    /// The log must hold every entry of the journal, once and in order, but for sealed orders, which it sums up.
    pub async fn assert_log_is_the_journal(&self) {
        self.drain().await;
        let number = |text: &str| {
            text.rsplit_once("\nEntry ")?
                .1
                .split_once(" · by ")?
                .0
                .parse::<i64>()
                .ok()
        };
        let posts = self.mail(LOG).into_iter().filter(|post| !post.edited);
        let logged: Vec<_> = posts.filter_map(|post| number(&post.text)).collect();
        assert_eq!(
            logged,
            self.sql::<i64>("SELECT number FROM entries WHERE kind = 'Close'
                 OR number NOT IN (SELECT entry FROM marks WHERE changed AND mark LIKE 'orders:%') ORDER BY number")
                .await
        );
    }
}
