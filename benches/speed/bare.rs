//! The yardstick: a poise bot whose command commits one row, with Catspaw's SQLite settings, and replies.

use poise::CreateReply;
use serenity::all::{ClientBuilder, GatewayIntents, HttpBuilder};
use sqlx::SqlitePool;
use sqlx::sqlite::{SqliteConnectOptions, SqliteJournalMode, SqlitePoolOptions, SqliteSynchronous};

/// Makes the benchmark's own program run as this bot.
pub const FLAG: &str = "--bare-bot";

/// Counted from its writes to the log.
const PAGES_OF_A_RULING: u32 = 37;

type Error = Box<dyn std::error::Error + Send + Sync>;

/// Commit one row
#[poise::command(slash_command)]
async fn row(
    ctx: poise::Context<'_, SqlitePool, Error>,
    #[description = "Its text"] text: String,
) -> Result<(), Error> {
    sqlx::query("INSERT INTO rows (text) VALUES ($1)")
        .bind(text)
        .execute(ctx.data())
        .await?;
    ctx.send(CreateReply::default().content("Stored.").ephemeral(true))
        .await?;
    Ok(())
}

/// Commit as many pages as a ruling does
#[poise::command(slash_command)]
async fn pages(ctx: poise::Context<'_, SqlitePool, Error>) -> Result<(), Error> {
    sqlx::query("UPDATE pages SET version = version + 1")
        .execute(ctx.data())
        .await?;
    ctx.send(CreateReply::default().content("Stored.").ephemeral(true))
        .await?;
    Ok(())
}

#[tokio::main]
pub async fn run() {
    let [api, database] =
        ["CATSPAW_DISCORD_API", "CATSPAW_DATABASE"].map(|name| std::env::var(name).unwrap());
    let options = SqliteConnectOptions::new()
        .filename(database)
        .create_if_missing(true);
    let durable = options
        .journal_mode(SqliteJournalMode::Wal)
        .synchronous(SqliteSynchronous::Full);
    let pool = SqlitePoolOptions::new()
        .max_connections(1)
        .test_before_acquire(false);
    let pool = pool.connect_with(durable).await.unwrap();
    let tables = "
        CREATE TABLE rows (id INTEGER PRIMARY KEY, text TEXT NOT NULL) STRICT;
        CREATE TABLE pages AS
            WITH RECURSIVE counted (n) AS (SELECT 1 UNION SELECT n + 1 FROM counted WHERE n < $1)
            SELECT 1000 AS version, zeroblob(3000) AS filling FROM counted";
    sqlx::query(tables)
        .bind(PAGES_OF_A_RULING)
        .execute(&pool)
        .await
        .unwrap();

    let web = reqwest::Client::builder().no_proxy().build().unwrap();
    let http = HttpBuilder::new("bench")
        .client(web)
        .proxy(api)
        .ratelimiter_disabled(true)
        .build();
    let gateway = http.get_gateway().await.unwrap().url;
    let framework = poise::Framework::builder()
        .options(poise::FrameworkOptions {
            commands: vec![row(), pages()],
            ..Default::default()
        })
        .setup(|discord, ready, framework| {
            Box::pin(async move {
                poise::builtins::register_globally(discord, &framework.options().commands).await?;
                // The stand-in waits to hear of each server's own.
                for server in &ready.guilds {
                    server.id.set_commands(discord, Vec::new()).await?;
                }
                Ok(pool)
            })
        });
    let client =
        ClientBuilder::new_with_http(http, GatewayIntents::GUILDS).framework(framework.build());
    let mut client = client.await.unwrap();
    // serenity falls back to Discord's own gateway if its second asking fails.
    *client.ws_url.lock().await = gateway;
    client.start().await.unwrap();
}
