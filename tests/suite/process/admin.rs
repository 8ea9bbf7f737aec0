//! What keeps a host from losing a database, and the host's commands for its chronicles.

use std::fs;

use super::games::{ALLIES, GROW, LONG_AGO};
use super::harness::{Bot, LOG, PROGRAM, Venue, until};
use super::hosting::complaint;
use super::stand_in::{Change, FIRST_SERVER};

pub const ELSEWHERE: &str = "
    @server elsewhere
    st> /chronicle setup system:influence role:@Storyteller log:#storytellers
    st> /st add name:Mara player:@mara";

impl Venue {
    pub async fn home_server(&self) -> String {
        let sql = "SELECT CAST(server AS TEXT) FROM chronicles WHERE name = 'home'";
        self.sql::<String>(sql).await.remove(0)
    }

    /// Whether the database or its write-ahead log has these words anywhere in it.
    pub fn files_hold(&self, words: &str) -> bool {
        ["game.db", "game.db-wal"].iter().any(|name| {
            let bytes = fs::read(self.folder.path().join(name)).unwrap_or_default();
            bytes
                .windows(words.len())
                .any(|part| part == words.as_bytes())
        })
    }
}

#[tokio::test]
async fn a_lost_database_is_not_replaced_by_a_new_one_until_the_host_says_so() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    let bot = venue.start().await;
    let backup = venue.daily_backup().await;
    bot.stop("TERM").await;
    assert!(
        complaint(venue.command(PROGRAM).arg("new"))
            .await
            .contains("already exists")
    );

    let refuses = async || {
        let said = complaint(&mut venue.command(PROGRAM)).await;
        let way_back = format!("`catspaw restore {}`", backup.display());
        assert!(
            said.contains(&way_back) && said.contains("`catspaw new`"),
            "{said}"
        );
    };
    fs::write(&venue.database, "").unwrap();
    refuses().await;
    fs::remove_file(&venue.database).unwrap();
    fs::remove_file(venue.database.with_extension("db.lock")).unwrap();
    refuses().await;
    assert!(!venue.database.exists());

    assert!(venue.run(&["new"]).await.contains("earlier-1"));
    let _bot = venue.start().await;
    assert_eq!(venue.count("chronicles").await, 0);
    let kept = backup
        .with_file_name("earlier-1")
        .join(backup.file_name().unwrap());
    assert!(kept.exists());
}

#[tokio::test]
async fn a_damaged_database_is_named_with_what_to_do() {
    let venue = Venue::new().await;
    venue.rehearse(ALLIES);
    let sound = fs::read(&venue.database).unwrap();
    let spoil = |range: std::ops::Range<usize>| {
        let mut bytes = sound.clone();
        bytes[range].fill(0xa5);
        fs::write(&venue.database, bytes).unwrap();
    };
    let is_named = |said: &str| said.contains("game.db is damaged") && said.contains("restore");
    for range in [0..100, 100..4096, 4096..sound.len()] {
        spoil(range);
        let said = complaint(&mut venue.command(PROGRAM)).await;
        assert!(is_named(&said), "{said}");
    }
    spoil(sound.len() - 4096..sound.len());
    let said = complaint(venue.command(PROGRAM).args(["backup", "copy.db"])).await;
    assert!(is_named(&said), "{said}");
}

#[tokio::test]
async fn a_compressed_backup_is_small_and_restores_unless_it_is_cut_short() {
    let venue = Venue::new().await;
    venue.rehearse(&format!("{ALLIES}{GROW}"));
    venue.run(&["backup", "copy.db.gz"]).await;
    let packed = fs::read(venue.folder.path().join("copy.db.gz")).unwrap();
    assert!(packed.len() * 5 < fs::read(&venue.database).unwrap().len());

    fs::write(
        venue.folder.path().join("cut.gz"),
        &packed[..packed.len() / 2],
    )
    .unwrap();
    let said = complaint(venue.command(PROGRAM).args(["restore", "cut.gz"])).await;
    assert!(said.starts_with("cut.gz is damaged"), "{said}");

    fs::remove_file(&venue.database).unwrap();
    venue.run(&["restore", "copy.db.gz"]).await;
    assert_eq!(venue.count("entries").await, 6);
}

#[tokio::test]
async fn another_applications_token_is_refused_until_the_host_adopts_it() {
    let (venue, bot) = Venue::playing(ALLIES).await;
    assert!(
        complaint(venue.command(PROGRAM).arg("adopt"))
            .await
            .contains("stop it first")
    );
    bot.stop("TERM").await;
    venue.discord.change_application("another");
    let said = complaint(&mut venue.command(PROGRAM)).await;
    assert!(
        said.contains("another application") && said.contains("catspaw adopt"),
        "{said}"
    );

    venue.run(&["adopt"]).await;
    let _bot = venue.start().await;
    venue.play(GROW).await;
}

#[tokio::test]
async fn so_is_one_that_is_in_none_of_the_servers_of_a_database_that_records_no_application() {
    let venue = Venue::new().await;
    venue.rehearse(&format!("{LONG_AGO}{ALLIES}"));
    venue
        .alter("INSERT INTO outbox (chronicle, entry, person, place) VALUES (1, 2, 2, 0)")
        .await;
    venue.discord.change(FIRST_SERVER, &Change::Kick).unwrap();
    let (status, log) = Bot::spawn(&mut venue.command(PROGRAM)).exit().await;
    assert!(!status.success() && log.contains("catspaw adopt"), "{log}");
    assert_eq!(venue.count("chronicles WHERE abandoned").await, 0);
    assert_eq!(venue.count("outbox").await, 1);
}

#[tokio::test]
async fn a_suspended_chronicle_stands_still_and_others_play_on() {
    let venue = Venue::new().await;
    venue.rehearse(&format!("{LONG_AGO}{ALLIES}{GROW}{ELSEWHERE}"));
    venue.discord.open_server("elsewhere");
    let home = venue.home_server().await;
    venue.run(&["suspend", &home]).await;
    let _bot = venue.start().await;

    assert!(venue.say(GROW).await.text.contains("suspended"));
    venue.play("kyle> /privacy").await;
    let other = venue
        .send(&venue.prepare_in("elsewhere", "mara> /home"))
        .await;
    assert!(other.is_done(), "{other:?}");
    assert_eq!(venue.count("entries WHERE chronicle = 1").await, 6);
    let list = venue.run(&["chronicles"]).await;
    let line = list.lines().find(|line| line.starts_with(&home)).unwrap();
    let columns: Vec<_> = line.split_whitespace().collect();
    assert!(columns[1].parse::<u32>().unwrap() > 1, "{list}");
    assert_eq!(columns[2..], ["2", "6", "suspended", "home"]);

    venue.run(&["resume", &home]).await;
    venue.wait_for(LOG, "Refresh").await;
    assert_eq!(venue.uses_left("kyle").await, 8);
}

#[tokio::test]
async fn the_host_erases_one_chronicle_while_the_bot_runs() {
    let venue = Venue::new().await;
    venue.rehearse(&format!("{ALLIES}{ELSEWHERE}"));
    venue.discord.open_server("elsewhere");
    let home = venue.home_server().await;
    let _bot = venue.start().await;
    venue.play(GROW).await;
    assert!(
        complaint(venue.command(PROGRAM).args(["erase", &home]))
            .await
            .contains("--yes")
    );
    let said = complaint(venue.command(PROGRAM).args(["erase", "7", "--yes"])).await;
    assert!(said.starts_with("No chronicle"), "{said}");
    assert!(venue.files_hold("Watts"));

    venue.run(&["erase", &home, "--yes"]).await;
    until("the erasure", async || {
        let is_gone = venue.count("chronicles").await == 1 && !venue.files_hold("Watts");
        is_gone.then_some(())
    })
    .await;
    assert!(!venue.say(GROW).await.is_done());
    assert_eq!(
        venue.sql::<String>("SELECT name FROM characters").await,
        ["Mara"]
    );
    venue.play(ALLIES).await;
    venue.assert_whole().await;
}

#[tokio::test]
async fn an_erased_name_is_left_in_no_file() {
    let (venue, _bot) = Venue::playing(ALLIES).await;
    venue
        .play("st> /st assign character:Kyle player:@quentin")
        .await;
    venue.drain().await;
    assert!(venue.files_hold("quentin"));
    venue
        .play("quentin> /privacy\nquentin> press Erase\nquentin> press Confirm")
        .await;
    until("the name to go", async || {
        (!venue.files_hold("quentin")).then_some(())
    })
    .await;
}
