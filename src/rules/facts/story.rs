//! The facts of the story: words that were written, said or published.

use serde::{Deserialize, Serialize};

use super::{Audience, Headline, Notice, QueueHeadline, Requester};
use crate::rules::model::{
    Caption, Concern, EntryId, Name, Passage, PassageId, PassageKind, Speaker, Speech,
};

/// A storyteller's words, as their reader has them. It says nothing of who wrote them, nor of who
/// else was told.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SentPassage {
    pub passage: PassageId,
    pub kind: PassageKind,
    pub caption: Caption,
    pub details: String,
    /// `None` is an outcome that was closed as routine.
    pub text: Option<String>,
    pub version: Edition,
    /// The number of a lead that came with it.
    pub lead: Option<u32>,
}

/// How a telling stands to other versions of its words.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Edition {
    First,
    Revised,
    /// A later version has been sent. This is worked out as an inbox is read.
    Replaced,
    /// It has been taken back. This too is worked out as an inbox is read.
    Withdrawn,
}

impl From<&Passage> for SentPassage {
    fn from(passage: &Passage) -> Self {
        Self {
            passage: passage.id,
            kind: passage.kind,
            caption: passage.caption.clone(),
            details: passage.details.clone(),
            text: passage.text.clone(),
            version: match passage.sent {
                Some(_) => Edition::Revised,
                None => Edition::First,
            },
            lead: None,
        }
    }
}

/// One message of a conversation, as its player has it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Said {
    pub speaker: Speaker,
    pub caption: Caption,
    pub text: String,
    #[serde(default)]
    pub with_narrator: bool,
    /// What the player had written that it answers, oldest first.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub asked: Vec<String>,
}

/// One message of a conversation, as the storytellers keep it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Utterance {
    pub with: Audience,
    pub concern: Concern,
    pub speech: Speech,
}

/// Words for the public channel, exactly as a storyteller saw them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Article {
    pub is_gazette: bool,
    pub text: String,
}

/// What an entry adds to the story, beyond the records that it changed.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StoryStep {
    /// The entry's passages say it all.
    Wrote,
    Said(Speaker, String),
    /// The words of someone who has since been erased.
    Erased,
    Noted(String),
    Published(String),
}

/// An entry of the story, in a line.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum StoryHeadline {
    Spoke {
        speaker: Speaker,
        with: Requester,
        caption: Caption,
        entry: Option<EntryId>,
    },
    Explained(EntryId),
    TalkEnded(Requester),
    Narrated {
        character: Name,
        caption: Caption,
        is_edit: bool,
    },
    Told(Name),
    Rumour {
        sphere: Name,
        level: u32,
    },
    /// With how many of them nobody hears.
    Rumours {
        count: usize,
        unheard: usize,
    },
    Answered {
        sphere: Name,
        action: Name,
        waiting: usize,
        /// Whether it also answers the successes to come.
        stands: bool,
    },
    /// To this many characters.
    Released(usize),
    HeldEdited,
    HeldDropped,
    NewsChannel(u64),
    GazetteEdited,
    Team(Box<QueueHeadline>),
    Published {
        is_gazette: bool,
    },
}

/// Why words were not taken.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StoryRefusal {
    TooFast,
    TooManyQuestions,
    TalkEnded,
    /// Talk and news cannot be undone.
    AlreadySaid,
    NothingToNarrate(EntryId),
    NothingHeld,
    TooMuchHeld,
    NoNewsChannel,
    GazetteChanged,
    GazetteFull,
    /// Someone else has taken the card that a narrator wants.
    CardTaken,
    /// G10: the character has another player than the form named.
    ChangedHands,
    /// The move is void, and has no result to change.
    SentBack,
    /// A redo would give a move a second outcome.
    WrittenSince,
    /// C3: it waits for a reopened cycle to be closed again.
    SetAside,
    /// C3: a second close stands on it.
    ClosedAgain,
    /// What a button named has been sent or dropped meanwhile.
    NoLongerHeld,
    /// Only the last close can be reopened for a late order.
    NotTheLastClose,
    /// C3: a close resolved orders that the chronicle's present book lacks.
    ClosedUnderOtherBook,
    /// No character holds enough to hear a rumour.
    Unheard,
}

impl From<StoryHeadline> for Headline {
    fn from(headline: StoryHeadline) -> Self {
        Self::Story(headline)
    }
}

impl From<QueueHeadline> for Headline {
    fn from(headline: QueueHeadline) -> Self {
        StoryHeadline::Team(Box::new(headline)).into()
    }
}

impl Notice {
    /// The storytellers' words that it carries.
    pub fn tellings_mut(&mut self) -> &mut [SentPassage] {
        match self {
            Self::Narrated(only) => std::slice::from_mut(only),
            Self::Tidings(all) => all,
            _ => &mut [],
        }
    }
}
