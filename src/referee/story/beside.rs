//! The story beside the rest of the game: on cards, in replies, in the log and in the audit.

use super::scenes::scenes_of;
use super::written;
use crate::intent::{CardPress, Desk, Intent, Press, SceneUse, StoryForm, StoryIntent};
use crate::referee::{Answered, Referee, Response, Unanswered, Visit};
use crate::rules::command::Command;
use crate::rules::desk::{Answer, Task};
use crate::rules::facts::{Audience, Change, Delivery, Entry, Refusal, StoryRefusal};
use crate::rules::ledger::Ruling;
use crate::rules::model::{
    CharacterId, Concern, EntryId, Game, Kind, Need, Outcome, PassageKind, Request, Row, Scene,
};
use crate::rules::story::{Prose, StoryTask};
use crate::rules::views::Queue;
use crate::store::journal::Depth;
use crate::store::{ChronicleId, Stored};
use crate::words::desk::{audit, news, talk, writing};
use crate::words::message::{Choice, Message, Post};
use crate::words::player::forms;
use crate::words::text::pages;

/// How much of an entry's story stands beside a question about it.
const BESIDE: usize = 900;

/// Adds what a storyteller might do next to the reply that they get for a ruling.
pub(in crate::referee) fn with_next_steps(
    mut reply: Message,
    ruling: &Ruling,
    task: &Task,
) -> Message {
    if let Some((request, _)) = talk::continued(ruling) {
        if ruling.caller.is_storyteller() {
            reply
                .buttons
                .push(talk::button(request, None, "Done", Press::Done));
        }
        return reply;
    }
    if let Some(scene) = narrated(ruling, task) {
        if ruling.caller.is_storyteller() {
            reply = reply.button("Also tell…", StoryIntent::AlsoTell { scene, page: 0 });
        }
        if let Task::Answer { request, .. } = task
            && let Some(card) = ruling.game.requests.get(request)
        {
            reply
                .buttons
                .push(talk::button(card, None, "Edit", Press::Edit));
            return reply;
        }
        let is_outcome = matches!(task, Task::Story(StoryTask::Narrate { .. }));
        return reply.when(is_outcome, |reply| {
            reply.button("Edit", StoryForm::Narrate(scene))
        });
    }
    let readers = touched(ruling);
    if readers.is_empty() || !is_override(ruling, task) {
        return reply;
    }
    let entry = ruling.game.newest;
    let explain: Intent = match readers.len() {
        1 => StoryForm::Explain { entry, readers }.into(),
        _ => StoryIntent::Explain {
            entry,
            readers,
            page: 0,
        }
        .into(),
    };
    reply.button("Explain", explain)
}

/// The scene that a task wrote about, if it wrote about just one.
fn narrated(ruling: &Ruling, task: &Task) -> Option<Scene> {
    match task {
        Task::Story(StoryTask::Narrate { scene, .. }) => Some(*scene),
        Task::Story(StoryTask::Tell { scene, .. }) => *scene,
        Task::Answer { request, .. } => {
            let card = ruling.game.requests.get(request)?;
            let scene = card.scene()?;
            ruling.game.outcome_of(scene).map(|_| scene)
        }
        _ => None,
    }
}

fn is_override(ruling: &Ruling, task: &Task) -> bool {
    matches!(ruling.kind, Kind::Override | Kind::Undo | Kind::Redo)
        || matches!(
            task,
            Task::Set { .. } | Task::Stand { .. } | Task::EndWindow(_)
        )
}

/// Those who were told of a ruling or, if nobody was, whom it concerns. Only a player reads.
fn touched(ruling: &Ruling) -> Vec<CharacterId> {
    let mut readers = Vec::new();
    for dispatch in &ruling.dispatches {
        if let (Audience::Character(reader), Delivery::Mail) = (dispatch.to, dispatch.delivery) {
            readers.push(reader);
        }
    }
    if readers.is_empty() {
        readers.clone_from(&ruling.characters);
    }
    readers.sort();
    readers.dedup();
    readers.retain(|reader| {
        let character = ruling.game.characters.get(reader);
        character.is_some_and(|character| character.player.is_some())
    });
    readers
}

impl Referee {
    /// All that a ruling posts. A player's message is posted as its conversation's card, in place
    /// of the `usual` posts.
    pub(in crate::referee) async fn with_story_posts(
        &self,
        id: ChronicleId,
        ruling: &Ruling,
        story: &Message,
        usual: Vec<Post>,
    ) -> Stored<Vec<Post>> {
        let mut posts = usual;
        if let Some((request, conversation)) = talk::continued(ruling)
            && !conversation.waits_for_player()
        {
            let card = Message {
                buttons: talk::buttons(request, conversation, None),
                ..talk::card(request, conversation, ruling.game.names()).footer(&story.footer)
            };
            let card = self
                .with_entry_beside(id, &ruling.game, request, card)
                .await?;
            posts = vec![Post::Card(request.id, card)];
        }
        posts.extend(talk::stamps(ruling));
        posts.extend(news::posts(ruling).into_iter().map(Post::News));
        Ok(posts)
    }

    async fn entry_of(&self, id: ChronicleId, concern: &Concern) -> Stored<Option<EntryId>> {
        match (concern.entry, concern.card) {
            (None, Some(card)) => self.store.origin(id, Scene::Card(card)).await,
            (entry, _) => Ok(entry),
        }
    }

    /// The same as `with_entry_beside`, for the card that a queue is open at.
    pub(in crate::referee) async fn with_entry_of_open_card(
        &self,
        id: ChronicleId,
        game: &Game,
        queue: &Queue,
        screen: Message,
    ) -> Stored<Message> {
        match &queue.card {
            Some(card) => {
                self.with_entry_beside(id, game, &card.request, screen)
                    .await
            }
            None => Ok(screen),
        }
    }

    /// Adds to a question's card the start of the entry that it is about.
    pub(in crate::referee) async fn with_entry_beside(
        &self,
        id: ChronicleId,
        game: &Game,
        request: &Request,
        card: Message,
    ) -> Stored<Message> {
        let Some(conversation) = request.conversation() else {
            return Ok(card);
        };
        let Some(number) = self.entry_of(id, &conversation.concern).await? else {
            return Ok(card);
        };
        let Some(entry) = self.store.entry(id, number, Depth::Whole).await? else {
            return Ok(card);
        };
        let worded = audit::worded(&entry, game.names_at(number));
        let mut heading = format!("**Entry {}** · {}", number.0, worded.title);
        if entry.undone_by.is_some() {
            heading += " · **undone**";
        }
        // A close is long, and mostly about other people.
        if entry.kind == Kind::Close {
            return Ok(card.paragraph([heading]));
        }
        let start = pages(worded.story.lines(), BESIDE).swap_remove(0);
        Ok(card.paragraph([heading, start]))
    }

    /// The presses that settle no card: Open the entry, and Edit.
    pub(in crate::referee) async fn press_story_card(
        &self,
        visit: &Visit,
        card: CardPress,
        typed: Option<&[String]>,
    ) -> Answered<Response> {
        let (id, game) = self.storytelling(visit).await?;
        if card.press == Press::Entry {
            let request = game.requests.get(&card.request);
            let conversation = request.and_then(Request::conversation);
            let conversation = conversation.ok_or(Refusal::from(StoryRefusal::TalkEnded))?;
            let number = self.entry_of(id, &conversation.concern).await?;
            let number = number.ok_or(Refusal::Gone)?;
            let screen = Desk::Entry { number, page: 0 };
            return Ok(Response::Message(self.desk(visit, &screen).await?));
        }

        let edit = |text, news| {
            Command::from(Task::Answer {
                request: card.request,
                answer: Answer::Edit(Prose { text, news }),
            })
        };
        if let Some(typed) = typed {
            let text = typed.first().cloned().unwrap_or_default();
            let reply = match self.submit(visit, &edit(text, typed.get(1).cloned())).await {
                Err(Unanswered::Refused(why)) => {
                    self.check_not_repeated(visit).await?;
                    forms::card_refused(&why, typed, game.rulebook())
                }
                other => other?,
            };
            return Ok(Response::Message(reply));
        }
        // The form shows the outcome, so it opens only for someone who may edit it. That is
        // settled before any text is looked at.
        match self.rehearse(visit, &edit(String::new(), None)).await {
            Ok(_) | Err(Unanswered::Refused(Refusal::Blank)) => {}
            Err(why) => return Err(why),
        }
        let need = Some(Need::Request(card.request));
        let game = self.game_with(id, &game, need).await?;
        let request = game.requests.get(&card.request);
        let scene = request
            .and_then(Request::scene)
            .ok_or(Refusal::RequestGone)?;
        let form = forms::narration().holding(&written(&game, scene));
        Ok(Response::Form(form))
    }

    /// What has since been written and said about an entry, to follow its story in the audit.
    pub(in crate::referee) async fn sequel(
        &self,
        id: ChronicleId,
        game: &Game,
        entry: &Entry,
    ) -> Stored<Sequel> {
        let names = game.names();
        let scenes = scenes_of(&self.store, id, entry).await?;
        let mut passages = self.store.passages(id, &scenes).await?;
        let has_outcome = passages
            .iter()
            .any(|passage| passage.kind == PassageKind::Outcome);
        // Its own story has what it wrote, if that still stands.
        let changes = self.store.changes(id, entry.number).await?;
        passages.retain(|passage| {
            let own = |change: &Change| matches!(&change.after, Some(Row::Passage(own)) if own == passage);
            !changes.iter().any(own)
        });
        let passages: Vec<_> = passages.iter().collect();
        let mut said = Vec::new();
        for stored in self.store.talk_of(id, entry.number).await? {
            said.push(talk::speech(
                &stored.speech,
                &talk::party(stored.with, names),
            ));
        }
        let mut text = Message::default()
            .section("What came of it", writing::passages(&passages, names))
            .section("Conversation", said)
            .body;
        self.name_all(vec![&mut text]).await?;
        Ok(Sequel {
            text,
            entry: entry.number,
            scenes,
            has_outcome,
        })
    }
}

/// What followed an entry in the story.
pub(in crate::referee) struct Sequel {
    pub text: String,
    entry: EntryId,
    scenes: Vec<Scene>,
    has_outcome: bool,
}

impl Sequel {
    /// Adds the ways to narrate the entry, to ask about it and to overrule it.
    pub fn with_buttons(&self, mut screen: Message) -> Message {
        if self.scenes.is_empty() {
            return screen;
        }
        let is_edit = self.has_outcome && self.scenes.len() == 1;
        let label = if is_edit { "Edit" } else { "Narrate" };
        screen = screen
            .button(label, SceneUse::Narrate.of(self.entry))
            .button("Ask", SceneUse::Ask.of(self.entry));
        let [scene] = self.scenes[..] else {
            return screen;
        };
        screen = screen.button("Also tell…", StoryIntent::AlsoTell { scene, page: 0 });
        let Scene::Deed(entry) = scene else {
            return screen;
        };
        let results = [
            ("Success", Outcome::Success),
            ("Exceptional success", Outcome::Exceptional),
            ("Failure", Outcome::Failure),
            ("Blocked", Outcome::Blocked),
        ];
        let choices = results.map(|(label, outcome)| {
            let overrule = Task::Result { entry, outcome };
            Choice::new(label, "After a preview", Intent::Preview(overrule.into()))
        });
        screen.menu("Change the result…", choices)
    }
}
