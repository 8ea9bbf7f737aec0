//! Conversations. Talk is not play: it is never held, cannot be undone, and stands in the way of
//! no undo.

use super::outcome::Doing;
use crate::rules::facts::{
    Audience, Event, Notice, QueueNotice, Refusal, Refused, Requester, Said, StoryHeadline,
    StoryRefusal, Utterance, ensure,
};
use crate::rules::ledger::Ledger;
use crate::rules::limits;
use crate::rules::model::{
    Caption, CharacterId, Concern, Conversation, DAY, EntryId, Game, HOUR, Kind, Matter, Outsider,
    PersonId, Request, RequestId, Row, Scene, Speaker, Speech, Writing,
};

/// How many of its newest messages a conversation's card keeps.
const KEPT: usize = limits::MESSAGES_AN_HOUR;
/// How long a card waits for its player. A later reply opens a new one.
const PATIENCE: i64 = 30 * DAY;

/// A player asks or replies, as one of their characters or, with none, in their own name.
pub fn ask_storytellers(
    ledger: &mut Ledger,
    person: PersonId,
    character: Option<CharacterId>,
    concern: &Concern,
    text: &str,
) -> Refused {
    let with = match character {
        Some(character) => ledger.whose(ledger.caller, Some(character))?.into(),
        None => person.into(),
    };
    check_pace(ledger, with, concern)?;
    ledger.room_to_write(with)?;
    converse(ledger, with, concern, Speaker::Player, text)?;

    let card = concern.card.and_then(|card| ledger.open_request(card).ok());
    if let (Some(remit), Some(card)) = (ledger.remit(concern.narrator), card)
        && remit.covers(card)
    {
        ledger.tell(remit.narrator.person, Notice::Team(QueueNotice::Replied));
    }
    Ok(())
}

/// G10: what a person has said stays with them, and does not pass on with their character.
pub fn leave_with(ledger: &mut Ledger, character: CharacterId, person: PersonId) {
    for (request, _) in ledger.before.conversations() {
        if request.character == Some(character) && ledger.characters.get(&character).is_some() {
            ledger.put(Request {
                character: None,
                person: Some(person),
                ..request.clone()
            });
        }
    }
}

/// Only messages that no storyteller has answered count, so a lively exchange is never stopped.
fn check_pace(ledger: &Ledger, with: Audience, concern: &Concern) -> Refused {
    let mut recent = 0;
    let mut other_questions = 0;
    for (request, conversation) in ledger.conversations() {
        if request.audience() != with || conversation.waits_for_player() {
            continue;
        }
        let unanswered = conversation.unanswered();
        recent += unanswered
            .filter(|speech| ledger.now < speech.at + HOUR)
            .count();
        other_questions += usize::from(conversation.concern != *concern);
    }
    ensure(
        recent < limits::MESSAGES_AN_HOUR,
        StoryRefusal::TooFast.into(),
    )?;
    ensure(
        other_questions < limits::QUESTIONS,
        StoryRefusal::TooManyQuestions.into(),
    )
}

/// A storyteller asks about anything in the journal.
pub(super) fn ask_character(
    ledger: &mut Ledger,
    character: CharacterId,
    concern: &Concern,
    text: &str,
) -> Refused {
    ledger.check_character(character)?;
    converse(
        ledger,
        character.into(),
        concern,
        Speaker::Storyteller,
        text,
    )
}

/// A storyteller replies to a question's card, or asks about any other card.
pub fn say_on_card(ledger: &mut Ledger, id: RequestId, text: &str) -> Refused {
    let card = open_card(ledger.before, id)?;
    // G9: a narrator's exchange is their own, so they never read a reply to anyone else.
    let narrator = ledger
        .caller
        .person
        .filter(|_| !ledger.caller.is_storyteller());
    let concern = match card.conversation() {
        Some(conversation) => Concern {
            narrator,
            ..conversation.concern.clone()
        },
        None => Concern {
            caption: Doing::of_card(card, ledger.names())
                .map_or(Caption::Request, |doing| doing.caption),
            entry: card.scene().and_then(Scene::deed),
            card: Some(card.id),
            narrator,
        },
    };
    if let Some(sphere) = card.matter.sphere() {
        ledger.within(sphere);
    }
    converse(
        ledger,
        card.audience(),
        &concern,
        Speaker::Storyteller,
        text,
    )
}

/// A storyteller ends an exchange. The player is told nothing, and may always write again.
pub fn end(ledger: &mut Ledger, id: RequestId) -> Refused {
    let card = open_card(ledger.before, id)?;
    ensure(card.conversation().is_some(), Refusal::WrongAnswer)?;
    ledger.remove(card.clone());
    if let Some(character) = card.character {
        ledger.concerns(character);
    }
    let with = party(ledger, card.audience());
    ledger.keep_off_record();
    ledger.file_under(Kind::Talk);
    ledger.title(StoryHeadline::TalkEnded(with));
    Ok(())
}

/// A conversation that has ended leaves no request behind.
fn open_card(game: &Game, id: RequestId) -> Refused<&Request> {
    game.requests.get(&id).ok_or(StoryRefusal::TalkEnded)?;
    game.open_request(id)
}

/// An explanation asks nothing, so it makes a card only if a reader replies.
pub(super) fn explain(
    ledger: &mut Ledger,
    entry: EntryId,
    readers: &[CharacterId],
    text: &str,
) -> Refused {
    let concern = Concern::about(Caption::Ruling, entry);
    for &reader in readers {
        ledger.check_character(reader)?;
        say(ledger, reader.into(), &concern, Speaker::Storyteller, text)?;
    }
    ledger.keep_off_record();
    ledger.file_under(Kind::Talk);
    ledger.title(StoryHeadline::Explained(entry));
    Ok(())
}

fn open_conversation<'a>(
    game: &'a Game,
    with: Audience,
    concern: &Concern,
) -> Option<(&'a Request, &'a Conversation)> {
    game.conversations()
        .find(|(request, open)| request.audience() == with && open.concern == *concern)
}

/// Says something, and keeps it on the conversation's card, which is made if there is none.
fn converse(
    ledger: &mut Ledger,
    with: Audience,
    concern: &Concern,
    speaker: Speaker,
    text: &str,
) -> Refused {
    let speech = say(ledger, with, concern, speaker, text)?;
    let open = open_conversation(ledger.before, with, concern);
    let mut speeches = open.map_or_else(Vec::new, |(_, open)| open.speeches.clone());
    speeches.push(speech);
    speeches.drain(..speeches.len().saturating_sub(KEPT));
    let matter = Matter::Question(Conversation {
        concern: concern.clone(),
        speeches,
    });
    match (open, with) {
        (Some((request, _)), _) => ledger.put(Request {
            matter,
            ..request.clone()
        }),
        (None, Audience::Character(character)) => {
            ledger.enqueue(Some(character), None, matter);
        }
        (None, Audience::Person(person)) => {
            ledger.enqueue(None, Some(person), matter);
        }
    }
    let headline = StoryHeadline::Spoke {
        speaker,
        with: party(ledger, with),
        caption: concern.caption.clone(),
        entry: concern.entry,
    };
    ledger.keep_off_record();
    ledger.file_under(Kind::Talk);
    ledger.title(headline);
    Ok(())
}

/// Both sides' messages go into the player's inbox, so that it shows the whole exchange.
fn say(
    ledger: &mut Ledger,
    with: Audience,
    concern: &Concern,
    speaker: Speaker,
    typed: &str,
) -> Refused<Speech> {
    let most = match speaker {
        Speaker::Player => limits::DETAILS,
        Speaker::Storyteller => limits::NARRATION,
    };
    let speech = Speech {
        speaker,
        author: ledger.caller.person,
        at: ledger.now,
        text: limits::required(typed, most)?,
    };
    let asked = match speaker {
        Speaker::Player => Vec::new(),
        Speaker::Storyteller => unanswered(ledger.before, with, concern),
    };
    let notice = Notice::Said(Said {
        asked,
        speaker,
        caption: concern.caption.clone(),
        text: speech.text.clone(),
        with_narrator: Writing::Question(concern.narrator).reaches(Outsider::Narrator),
    });
    match speaker {
        Speaker::Player => ledger.reply(with, notice),
        Speaker::Storyteller => ledger.tell(with, notice),
    }
    ledger.note(Event::Said(Utterance {
        with,
        concern: concern.clone(),
        speech: speech.clone(),
    }));
    Ok(speech)
}

/// What a reader has written and had no answer to, oldest first. It is only ever their own words,
/// since the answer that repeats them is erased with its reader.
fn unanswered(game: &Game, with: Audience, concern: &Concern) -> Vec<String> {
    let Some((_, open)) = open_conversation(game, with, concern) else {
        return Vec::new();
    };
    let reader = match with {
        Audience::Character(character) => game.character(character).player,
        Audience::Person(person) => Some(person),
    };
    let own = open.unanswered().filter(|speech| speech.author == reader);
    let mut texts = Vec::from_iter(own.map(|speech| speech.text.clone()));
    texts.reverse();
    texts
}

fn party(game: &Game, with: Audience) -> Requester {
    match with {
        Audience::Character(character) => Requester::Character(game.names().character(character)),
        Audience::Person(person) => Requester::Person(person),
    }
}

/// Ends the conversations that a ruling has left with no point: those about a card that it settled
/// or with a character that it removed, those of a player whom it erased, and those whose player
/// has long been silent.
pub(super) fn end_overtaken(ledger: &mut Ledger) {
    let mut settled = Vec::new();
    for change in ledger.changes() {
        if let Some(Row::Request(was)) = &change.before
            && ledger.open_request(was.id).is_err()
        {
            settled.push(was.id);
        }
    }
    let erased = ledger
        .caller
        .person
        .filter(|_| ledger.kind() == Kind::Erasure);
    let is_erased = |speech: &Speech| {
        speech.speaker == Speaker::Player && erased.is_some() && speech.author == erased
    };
    let mut overtaken = Vec::new();
    for (request, conversation) in ledger.conversations() {
        let card = conversation.concern.card;
        let is_moot = card.is_some_and(|card| settled.contains(&card));
        let is_orphan = request
            .character
            .is_some_and(|character| ledger.characters.get(&character).is_none());
        let last = conversation.speeches.last();
        let is_stale = conversation.waits_for_player()
            && last.is_some_and(|last| last.at + PATIENCE <= ledger.now);
        if is_moot || is_orphan || is_stale || conversation.speeches.iter().any(is_erased) {
            overtaken.push(request.clone());
        }
    }
    for request in overtaken {
        ledger.remove(request);
    }
}
