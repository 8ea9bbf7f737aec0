//! Notices on their way: into inboxes as facts, and out to their readers as words.

use itertools::Itertools;

use super::Referee;
use crate::intent::Door;
use crate::rules::desk::bulletin;
use crate::rules::facts::{Audience, Bulletin, Delivery, Notice};
use crate::rules::ledger::Ruling;
use crate::rules::model::{Caller, EntryId, Game, Kind, Matter, Request, Time};
use crate::store::bulletins::Gathering;
use crate::store::commit::Kept;
use crate::store::outbox::{Content, Outgoing, Ticket};
use crate::store::{ChronicleId, Stored};
use crate::words::message::{Message, Post};
use crate::words::player::notice::{self, notice};
use crate::words::player::{inbox, talk};

/// What a ruling puts into inboxes, and sends by DM.
pub(super) fn for_inboxes(ruling: &Ruling) -> Vec<Kept<'_>> {
    let mut kept = Vec::new();
    for dispatch in &ruling.dispatches {
        if dispatch.delivery == Delivery::Reply {
            continue;
        }
        let reader = match dispatch.to {
            Audience::Character(character) => ruling.game.character(character).player,
            Audience::Person(person) => Some(person),
        };
        let is_own_reply = reader.is_none() || reader == ruling.caller.person;
        let is_record = dispatch.delivery == Delivery::Inbox;
        kept.push(Kept {
            to: dispatch.to,
            notice: &dispatch.notice,
            read: is_record || (dispatch.delivery == Delivery::ReplyAndMail && is_own_reply),
            reader: reader.filter(|_| !is_record),
            bundle: Vec::new(),
        });
    }
    if matches!(
        ruling.kind,
        Kind::Override | Kind::Undo | Kind::Redo | Kind::Decision
    ) {
        bundle(&mut kept);
    }
    kept
}

/// All that a storyteller's ruling tells one character goes as one DM.
fn bundle(kept: &mut [Kept]) {
    let sent = kept
        .iter()
        .enumerate()
        .filter(|(_, notice)| notice.reader.is_some());
    let bundles = sent
        .map(|(place, notice)| (notice.to, place))
        .into_group_map();
    for places in bundles.into_values().filter(|places| places.len() > 1) {
        for &place in &places {
            kept[place].bundle.clone_from(&places);
        }
    }
}

/// How long after the last change of rule or deadline players hear of them all.
const GATHERING: i64 = 10 * 60;

/// With no news channel, such changes wait to be told together.
pub(super) fn gathering(before: &Game, ruling: &Ruling) -> Option<Gathering> {
    let is_news = bulletin::of(ruling).iter().any(Bulletin::is_gathered);
    (is_news && ruling.game.news_channel().is_none()).then(|| Gathering {
        due: ruling.at + GATHERING,
        rulebook: *before.rulebook(),
        period: before.period(),
    })
}

/// The open offers that were made while nothing could be filed, if this ruling ends that.
pub(super) fn offers_opened(before: &Game, ruling: &Ruling) -> Vec<Request> {
    let shut_since = |game: &Game| {
        if !game.is_set_up() {
            return None;
        }
        let locked = game.period().ends.filter(|_| game.is_locked(ruling.at));
        game.pause()
            .since
            .or(locked)
            .or(game.recess().map(|_| Time(0)))
    };
    let (Some(since), None) = (shut_since(before), shut_since(&ruling.game)) else {
        return Vec::new();
    };
    let is_waiting = |request: &&Request| {
        request.verdict.is_none()
            && request.made >= since
            && matches!(request.matter, Matter::Offer { .. })
    };
    ruling
        .game
        .requests
        .all()
        .filter(is_waiting)
        .cloned()
        .collect()
}

/// A notice in words, under the name of the character that it is for.
pub(super) fn worded(what: &Notice, to: Audience, game: &Game, entry: EntryId) -> Message {
    let names = game.names_at(entry);
    let message = talk::with_ask(notice(what, to), what, to, entry);
    match to {
        Audience::Character(character) if message.about.is_empty() => {
            message.about(&names.character(character))
        }
        _ => message,
    }
}

impl Referee {
    /// Tells players of the changes of rule and deadline that have waited long enough.
    pub(super) async fn send_gathered(&self, now: Time) -> Stored {
        for (id, heard) in self.store.gatherings_due(now).await? {
            let game = self.glance(Some(id)).await?;
            let news = bulletin::since(&game, &heard.rulebook, heard.period);
            let post =
                news.map(|news| Post::from(notice::bulletin(&news).button("Home", Door::Home)));
            let readers = bulletin::readers(&game);
            self.store
                .send_gathered(id, heard.due, post.as_ref(), &readers)
                .await?;
            for reader in readers {
                self.wake(Ticket::dm(id, reader).bulk());
            }
        }
        Ok(())
    }

    /// A notice with only the moves that its character's player could make as it is sent.
    pub(super) async fn for_reader(
        &self,
        id: ChronicleId,
        game: &Game,
        to: Audience,
        message: Message,
    ) -> Stored<Message> {
        let player = match to {
            Audience::Character(character) => game
                .characters
                .get(&character)
                .and_then(|character| character.player),
            Audience::Person(_) => None,
        };
        let Some(player) = player else {
            return Ok(message);
        };
        let pruned = self
            .prune(id, game, Caller::member(player), message)
            .await?;
        Ok(pruned.explained(game))
    }

    /// Whether it is a reminder of uses, for a player who has asked for none.
    async fn is_turned_down(&self, game: &Game, to: Audience, notice: &Notice) -> Stored<bool> {
        if let (Notice::Uses(_), Audience::Character(character)) = (notice, to)
            && let Some(player) = game
                .characters
                .get(&character)
                .and_then(|character| character.player)
        {
            return Ok(!self.store.wants_reminders(player).await?);
        }
        Ok(false)
    }

    /// The DMs that a letter makes: one, or several if it is long.
    pub async fn dms_of(&self, letter: &Outgoing) -> Stored<Vec<Message>> {
        Ok(match &letter.content {
            Content::Notice(to, notice) => {
                let game = self.glance(Some(letter.chronicle)).await?;
                if self.is_turned_down(&game, *to, notice).await? {
                    return Ok(Vec::new());
                }
                let mut parts = Vec::new();
                for notice in letter
                    .lapse
                    .is_none()
                    .then_some(notice)
                    .into_iter()
                    .chain(&letter.bundled)
                {
                    let mut notice = notice.clone();
                    game.attach_open_offer(&mut notice);
                    parts.push(worded(&notice, *to, &game, letter.entry));
                }
                let Some(message) = parts.into_iter().reduce(Message::followed_by) else {
                    // One that has not gone yet need not go at all.
                    let about = worded(notice, *to, &game, letter.entry).about;
                    let lapse = letter.lapse.filter(|_| letter.edits.is_some());
                    return Ok(Vec::from_iter(lapse.map(|lapse| Message {
                        about,
                        ..inbox::lapsed(lapse)
                    })));
                };
                self.for_reader(letter.chronicle, &game, *to, message)
                    .await?
                    .with_menu_page(0)
                    .split()
            }
            Content::Post(Post::Message(message)) => vec![message.clone()],
            Content::Post(_) => Vec::new(),
        })
    }
}
