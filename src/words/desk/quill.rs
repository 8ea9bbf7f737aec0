//! The forms that storytellers write in, and the menus that lead to them.

use crate::intent::{SceneUse, StoryForm, StoryIntent};
use crate::rules::limits::{NARRATION, NEWS};
use crate::rules::model::{CharacterId, EntryId, Name, Named, Scene};
use crate::words::message::{Choice, MENU, Message, Tone};
use crate::words::player::forms::{self, Input, Questions};
use crate::words::player::talk;
use crate::words::text::label;

const AS_WRITTEN: &str = "The player reads this as you write it";

/// A form of the story, with `typed` in its boxes.
pub fn questions(form: &StoryForm, typed: &[String]) -> Questions {
    let one = |title, input| Questions {
        title,
        inputs: vec![input],
    };
    let words = |label, hint| Input::required(label, NARRATION).hint(hint);
    let questions = match form {
        StoryForm::Question { .. } => talk::question_form(),
        StoryForm::Ask(_) => forms::say("Ask"),
        StoryForm::Narrate(_) => forms::narration(),
        StoryForm::Tell { .. } => one("Tell", words("What do they learn?", AS_WRITTEN)),
        StoryForm::Answer { .. } => one(
            "One answer for all",
            words("What comes of it?", "Everyone who succeeds reads this"),
        ),
        StoryForm::Rumour { .. } => one(
            "A rumour",
            words("What is being said?", "Nobody learns who else hears it"),
        ),
        StoryForm::Explain { .. } => one("Explain", words("Why was it done?", AS_WRITTEN)),
        StoryForm::News => one(
            "News",
            Input::required("What does the city hear?", NEWS).hint("You see a preview first"),
        ),
        StoryForm::Gazette(_) => one(
            "The gazette",
            Input::optional("This issue", NEWS).hint("Leave it empty to discard these lines"),
        ),
    };
    questions.holding(typed)
}

/// One page of a menu that may be longer than Discord allows.
fn paged_menu(
    message: Message,
    prompt: &str,
    choices: Vec<Choice>,
    page: usize,
    turn_to: impl Fn(usize) -> StoryIntent,
) -> Message {
    let pages = choices.len().div_ceil(MENU).max(1);
    let page = page.min(pages - 1);
    message
        .menu(prompt, choices.into_iter().skip(page * MENU))
        .turning(page, pages, turn_to)
}

/// One of the orders that an entry holds.
pub struct OrderChoice {
    pub scene: Scene,
    pub actor: Name,
    /// In markdown.
    pub order: String,
}

/// The orders of an entry that holds several.
pub fn choose_order(
    entry: EntryId,
    purpose: SceneUse,
    orders: &[OrderChoice],
    page: usize,
) -> Message {
    let choices = orders.iter().map(|choice| {
        let text = format!("{} · {}", choice.actor.as_str(), label(&choice.order));
        Choice::new(text, "", purpose.form(choice.scene))
    });
    let message = Message::new(Tone::Plain, "Which order?").line(format!(
        "Entry {} holds {} of them.",
        entry.0,
        orders.len()
    ));
    paged_menu(
        message,
        "Choose an order…",
        choices.collect(),
        page,
        |page| StoryIntent::Choose {
            entry,
            purpose,
            page,
        },
    )
}

/// Someone who might be told of a scene.
pub struct Listener {
    pub character: Named<CharacterId>,
    pub part: Involvement,
}

/// What someone had to do with a scene, the closest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Involvement {
    Target,
    Witness,
    Bystander,
}

/// Whom else to tell, with those who had a part in it first.
pub fn also_tell(scene: Scene, listeners: &[Listener], page: usize) -> Message {
    let choices = listeners.iter().map(|listener| {
        let character = listener.character.id;
        let note = match listener.part {
            Involvement::Target => "It was aimed at them",
            Involvement::Witness => "They noticed it, or had a hand in it",
            Involvement::Bystander => "",
        };
        let name = listener.character.name.as_str();
        match scene.deed() {
            Some(deed) => Choice::new(name, note, StoryIntent::OfferLead { character, deed }),
            None => Choice::new(name, note, tell(character, scene, None)),
        }
    });
    let message = Message::new(Tone::Plain, "Also tell…")
        .line("They read only what you write for them, and nothing of the outcome.");
    paged_menu(
        message,
        "Choose a character…",
        choices.collect(),
        page,
        |page| StoryIntent::AlsoTell { scene, page },
    )
}

fn tell(character: CharacterId, scene: Scene, lead: Option<EntryId>) -> StoryForm {
    StoryForm::Tell {
        character,
        scene: Some(scene),
        lead,
    }
}

/// Whether a lead goes with the words.
pub fn offer_lead(reader: &Named<CharacterId>, deed: EntryId) -> Message {
    let scene = Scene::Deed(deed);
    Message::new(Tone::Plain, format!("Also tell {}", reader.name))
        .line("A lead says what was done and in which Type, and lets them Trace who did it.")
        .main_button("Words only", tell(reader.id, scene, None))
        .button("Words and a lead", tell(reader.id, scene, Some(deed)))
}

/// Whom to explain a ruling to, where it touched several.
pub fn choose_reader(entry: EntryId, readers: &[Named<CharacterId>], page: usize) -> Message {
    let everyone: Vec<CharacterId> = readers.iter().map(|reader| reader.id).collect();
    let explain = |readers| StoryForm::Explain { entry, readers };
    let choices = readers
        .iter()
        .map(|reader| Choice::new(reader.name.as_str(), "", explain(vec![reader.id])));
    let message = Message::new(Tone::Plain, format!("Explain entry {}", entry.0))
        .line("It touched several characters, who may not know of each other.")
        .button("The same words to all", explain(everyone.clone()));
    paged_menu(
        message,
        "Choose a character…",
        choices.collect(),
        page,
        |page| StoryIntent::Explain {
            entry,
            readers: everyone.clone(),
            page,
        },
    )
}
