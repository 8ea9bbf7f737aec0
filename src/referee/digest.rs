//! The digest: who is fighting whom.

use super::{Answered, Call};
use crate::rules::facts::Filter;
use crate::rules::model::{SphereId, Time};
use crate::rules::views::WarTally;
use crate::words::desk::digest;
use crate::words::message::Message;

/// How far back "lately" goes, in seconds: five weeks, so as to take in a month's close.
const LATELY: i64 = 35 * 24 * 60 * 60;
/// The most entries that one digest reads.
const MOST_ENTRIES: usize = 20_000;

impl Call<'_> {
    fn lately(&self) -> Time {
        Time(self.now.0 - LATELY).max(self.game.settings().founded)
    }

    pub(super) async fn digest(
        &self,
        sphere: Option<SphereId>,
        since: Option<Time>,
    ) -> Answered<Message> {
        if let Some(sphere) = sphere {
            self.game.check_sphere(sphere)?;
        }
        let mut since = since.unwrap_or(self.lately());
        let filter = Filter {
            since: Some(since),
            from: Some(self.game.newest),
            ..Filter::default()
        };
        let mut lookback = self.store.look_back(self.id, &self.game, filter).await?;
        let mut tally = WarTally::new(sphere, since);
        let mut read = 0;
        while let Some(stretch) = lookback.next().await? {
            tally.add(&stretch.annals(), &stretch.entries);
            read += stretch.entries.len();
            if let Some(oldest) = stretch.entries.last().filter(|_| read >= MOST_ENTRIES) {
                since = oldest.at;
                break;
            }
        }
        let war = tally.digest(&self.game, self.now);
        Ok(digest::screen(
            &war,
            sphere,
            since,
            self.game.system(),
            self.game.names(),
        ))
    }
}
