//! Counting work in progress, so that a stop can wait for it.

use tokio::sync::watch;

#[derive(Default)]
pub struct Activity(watch::Sender<usize>);

pub struct Working(watch::Sender<usize>);

impl Activity {
    pub fn begin(&self) -> Working {
        self.0.send_modify(|count| *count += 1);
        Working(self.0.clone())
    }

    pub async fn idle(&self) {
        self.0.subscribe().wait_for(|count| *count == 0).await.ok();
    }
}

impl Drop for Working {
    fn drop(&mut self) {
        self.0.send_modify(|count| *count -= 1);
    }
}
