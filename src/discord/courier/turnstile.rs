//! Sharing one kind of request among the chronicles: at Discord's pace, in turn, and with live
//! results ahead of bulk mail.

use std::collections::{HashMap, VecDeque};
use std::sync::atomic::{AtomicU32, Ordering};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use tokio::sync::{Notify, Semaphore, oneshot};
use tokio::time::{Instant, sleep_until, timeout};

use crate::discord::api::GlobalLimit;
use crate::referee::lock;
use crate::store::ChronicleId;
use crate::store::outbox::{Lane, Ticket, Urgency};

/// Bulk mail gets one turn in this many, so that live mail cannot starve it.
const BULK_SHARE: u32 = 4;
const FIRST_COOL_DOWN: Duration = Duration::from_secs(1);
const LONGEST_COOL_DOWN: Duration = Duration::from_secs(30);

/// How fast a turnstile lets requests through.
#[derive(Clone, Copy)]
pub struct Pace {
    pub interval: Duration,
    pub at_once: usize,
    /// A request that takes longer, as one that is waiting out a 429 does, gives up its place.
    pub lease: Duration,
}

pub struct Turnstile {
    pace: Pace,
    queue: Mutex<TurnQueue>,
    cool_down: Mutex<Option<CoolDown>>,
    /// Signalled when a lane arrives, or the cool-down eases.
    changed: Notify,
    /// The requests that were made beyond one for each turn, and have yet to be waited for.
    extra: AtomicU32,
}

/// The right to make one request. It is dropped when the request is done.
pub type Pass = oneshot::Sender<()>;

/// While Discord is refusing the whole bot, one request is let through after each `wait`.
#[derive(Clone, Copy)]
struct CoolDown {
    wait: Duration,
    refused: Instant,
}

#[derive(Default)]
struct TurnQueue {
    waiting: HashMap<Lane, oneshot::Sender<Pass>>,
    /// These may name a lane that is no longer waiting.
    live: Rotation,
    bulk: Rotation,
    turns: u32,
}

/// Lanes in the order of their coming, with their chronicles taking turns.
#[derive(Default)]
struct Rotation {
    order: VecDeque<ChronicleId>,
    lanes: HashMap<ChronicleId, VecDeque<Lane>>,
}

impl Rotation {
    fn push(&mut self, ticket: Ticket) {
        let lanes = self.lanes.entry(ticket.chronicle).or_default();
        if lanes.is_empty() {
            self.order.push_back(ticket.chronicle);
        }
        lanes.push_back(ticket.lane);
    }

    fn pop(&mut self) -> Option<Lane> {
        let chronicle = self.order.pop_front()?;
        let lanes = self.lanes.get_mut(&chronicle)?;
        let lane = lanes.pop_front();
        if lanes.is_empty() {
            self.lanes.remove(&chronicle);
        } else {
            self.order.push_back(chronicle);
        }
        lane
    }
}

impl TurnQueue {
    fn push(&mut self, ticket: Ticket) {
        match ticket.urgency {
            Urgency::Live => self.live.push(ticket),
            Urgency::Bulk => self.bulk.push(ticket),
        }
    }

    fn pop(&mut self) -> Option<oneshot::Sender<Pass>> {
        loop {
            let lane = if self.turns == BULK_SHARE - 1 {
                self.bulk.pop().or_else(|| self.live.pop())?
            } else {
                self.live.pop().or_else(|| self.bulk.pop())?
            };
            if let Some(waiter) = self.waiting.remove(&lane) {
                self.turns = (self.turns + 1) % BULK_SHARE;
                return Some(waiter);
            }
        }
    }
}

impl Turnstile {
    pub fn new(pace: Pace) -> Self {
        Self {
            pace,
            queue: Mutex::default(),
            cool_down: Mutex::default(),
            changed: Notify::new(),
            extra: AtomicU32::new(0),
        }
    }

    /// Waits for a lane's turn, which comes only while `run` is running.
    pub async fn wait(&self, ticket: Ticket) -> Option<Pass> {
        let (grant, granted) = oneshot::channel();
        {
            let mut queue = lock(&self.queue);
            queue.waiting.insert(ticket.lane, grant);
            queue.push(ticket);
        }
        self.changed.notify_one();
        granted.await.ok()
    }

    /// Gives a lane that is already waiting this ticket's place as well.
    pub fn promote(&self, ticket: Ticket) {
        let mut queue = lock(&self.queue);
        if queue.waiting.contains_key(&ticket.lane) {
            queue.push(ticket);
        }
    }

    /// A turn is being used for two requests, so a later one comes that much later.
    pub fn count_extra_request(&self) {
        self.extra.fetch_add(1, Ordering::Relaxed);
    }

    /// Discord has refused the bot, and not just one message.
    pub fn cool_down(&self) {
        let mut cool_down = lock(&self.cool_down);
        let wait = match *cool_down {
            None => FIRST_COOL_DOWN,
            // Requests that were under way together count as one.
            Some(last) if last.refused.elapsed() < last.wait / 2 => return,
            Some(last) => (last.wait * 2).min(LONGEST_COOL_DOWN),
        };
        *cool_down = Some(CoolDown {
            wait,
            refused: Instant::now(),
        });
    }

    pub fn is_cooling_down(&self) -> bool {
        lock(&self.cool_down).is_some()
    }

    /// A request was taken, so the cool-down is over.
    pub fn recover(&self) {
        if lock(&self.cool_down).take().is_some() {
            self.changed.notify_one();
        }
    }

    /// A request was taken, but the next at full speed might not be.
    pub fn ease(&self) {
        let mut cool_down = lock(&self.cool_down);
        if let Some(eased) = &mut *cool_down {
            eased.wait /= 2;
        }
        cool_down.take_if(|eased| eased.wait < FIRST_COOL_DOWN / 2);
        self.changed.notify_one();
    }

    /// Hands out turns for ever.
    pub async fn run(&self, global: &GlobalLimit) {
        let places = Arc::new(Semaphore::new(self.pace.at_once));
        let mut last_turn = None;
        while let Ok(place) = places.clone().acquire_owned().await {
            let waiter = self.next_waiter(last_turn, global).await;
            last_turn =
                Some(Instant::now() + self.pace.interval * self.extra.swap(0, Ordering::Relaxed));
            let (pass, done) = oneshot::channel();
            waiter.send(pass).ok();
            let lease = self.pace.lease;
            tokio::spawn(async move {
                timeout(lease, done).await.ok();
                drop(place);
            });
        }
    }

    async fn next_waiter(
        &self,
        last_turn: Option<Instant>,
        global: &GlobalLimit,
    ) -> oneshot::Sender<Pass> {
        loop {
            let opens = self.opens(last_turn).max(global.until());
            if let Some(opens) = opens.filter(|opens| *opens > Instant::now()) {
                tokio::select! {
                    () = sleep_until(opens) => continue,
                    () = self.changed.notified() => continue,
                }
            }
            if let Some(waiter) = lock(&self.queue).pop() {
                return waiter;
            }
            self.changed.notified().await;
        }
    }

    fn opens(&self, last_turn: Option<Instant>) -> Option<Instant> {
        let last_turn = last_turn?;
        Some(match *lock(&self.cool_down) {
            Some(cool_down) => last_turn.max(cool_down.refused) + cool_down.wait,
            None => last_turn + self.pace.interval,
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::model::PersonId;

    /// The order in which people are served, each given with their chronicle.
    fn served(arrivals: &[(u32, i64, Urgency)]) -> Vec<u32> {
        let mut queue = TurnQueue::default();
        let mut people = HashMap::new();
        for &(person, chronicle, urgency) in arrivals {
            let lane = Lane::Person(PersonId(person));
            let (grant, granted) = oneshot::channel();
            queue.waiting.insert(lane, grant);
            queue.push(Ticket {
                lane,
                chronicle: serde_json::from_value(chronicle.into()).unwrap(),
                urgency,
            });
            people.insert(person, granted);
        }
        let mut order = Vec::new();
        while let Some(waiter) = queue.pop() {
            waiter.send(oneshot::channel().0).unwrap();
            order.extend(
                people
                    .iter_mut()
                    .find_map(|(person, granted)| granted.try_recv().ok().map(|_| *person)),
            );
        }
        order
    }

    #[test]
    fn chronicles_take_turns() {
        let arrivals = [(1, 1), (2, 1), (3, 1), (4, 2), (5, 3), (6, 2)];
        let arrivals = arrivals.map(|(person, chronicle)| (person, chronicle, Urgency::Bulk));
        assert_eq!(served(&arrivals), [1, 4, 5, 2, 6, 3]);
    }

    #[test]
    fn live_mail_goes_first_and_does_not_starve_bulk_mail() {
        let bulk = [1, 2].map(|person| (person, 1, Urgency::Bulk));
        let live = [3, 4, 5, 6].map(|person| (person, 2, Urgency::Live));
        assert_eq!(served(&[&bulk[..], &live].concat()), [3, 4, 5, 1, 6, 2]);
    }

    #[test]
    fn a_live_result_takes_its_lane_out_of_the_bulk() {
        let bulk = [1, 2, 3].map(|person| (person, 1, Urgency::Bulk));
        assert_eq!(
            served(&[&bulk[..], &[(3, 1, Urgency::Live)]].concat()),
            [3, 1, 2]
        );
    }
}
