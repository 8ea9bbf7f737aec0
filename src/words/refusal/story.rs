//! Refusals of words.

use crate::rules::facts::StoryRefusal;
use crate::rules::limits::{CLIPPINGS, MESSAGES_AN_HOUR, PASSAGES, QUESTIONS};

pub fn words(why: StoryRefusal) -> String {
    match why {
        StoryRefusal::TooFast => format!(
            "You have sent {MESSAGES_AN_HOUR} messages in an hour that have no answer yet. Wait \
             for one, or try again later."
        ),
        StoryRefusal::TooManyQuestions => format!(
            "You have {QUESTIONS} questions waiting already. Wait until a storyteller has \
             answered one."
        ),
        StoryRefusal::SentBack => {
            "That was sent back, so it has no result and no outcome. Undo the sending back first."
                .into()
        }
        StoryRefusal::WrittenSince => "That move has been given another outcome since. **Edit**, in its file, changes it.".into(),
StoryRefusal::SetAside => "That is set aside while a close is reopened. **Close** it again first, from the desk: whatever is unchanged comes back as it was.".into(),
        StoryRefusal::ClosedAgain => "A close has been made again since, and has taken that into account. Mend it in the move's file, or the character's.".into(),
        StoryRefusal::NoLongerHeld => "Those words are no longer held. **Release**, on the desk, shows what is.".into(),
        StoryRefusal::ClosedUnderOtherBook => "That close resolved orders that only the other book has, and closing it again would void them. Set `rulebook` back first.".into(),
        StoryRefusal::NotTheLastClose => "That is no longer the last close. `/st undo` can reopen it, together with those since.".into(),
        StoryRefusal::Unheard => {
            "Nobody holds that much, so nobody would hear it. Choose a lower level.".into()
        }
        StoryRefusal::ChangedHands => "That character has changed hands since the form opened, so nothing was sent.".into(),
        StoryRefusal::CardTaken => "Someone else has taken that card, and is writing it.".into(),
        StoryRefusal::TalkEnded => {
            "That is no longer there. **Tell**, in the character's file, can still reach the player.".into()
        }
        StoryRefusal::AlreadySaid => {
            "Messages and news cannot be undone: they may have been read. Send a correction.".into()
        }
        StoryRefusal::NothingToNarrate(entry) => format!(
            "Entry {} is not an action or an order that still stands. `/st audit` lists them.",
            entry.0
        ),
        StoryRefusal::NothingHeld => "Nothing is being held. What you write waits for this command \
                                      for as long as the house rule `outcomes` is `held`."
            .into(),
        StoryRefusal::TooMuchHeld => format!(
            "At most {PASSAGES} texts can be held or sent together, counting one for each reader. \
             Use `/story release`, or send fewer."
        ),
        StoryRefusal::NoNewsChannel => {
            "There is no news channel yet. Choose a public one.".into()
        }
        StoryRefusal::GazetteChanged => "The gazette has been edited or published since you \
                                         opened it. Open `/story gazette` again."
            .into(),
        StoryRefusal::GazetteFull => format!(
            "The gazette holds {CLIPPINGS} lines already. Publish or discard some with \
             `/story gazette`."
        ),
    }
}
