//! The menus that lead a storyteller to a form: which order, and for whom.

use crate::intent::{Desk, Form, SceneUse};
use crate::rules::model::{CharacterId, EntryId, Name, Named, Scene};
use crate::words::message::{Choice, Message, Tone};
use crate::words::text::label;

/// One of the orders that an entry holds.
pub struct OrderChoice {
    pub scene: Scene,
    pub actor: Name,
    /// In markdown.
    pub order: String,
}

/// The orders of an entry that holds several.
pub fn choose_order(entry: EntryId, purpose: SceneUse, orders: &[OrderChoice]) -> Message {
    let choice = |choice: &OrderChoice| {
        let text = format!("{} · {}", choice.actor.as_str(), label(&choice.order));
        Choice::new(text, "", purpose.form(choice.scene))
    };
    let message = Message::new(Tone::Plain, "Which order?").line(format!(
        "Entry {} holds {} of them.",
        entry.0,
        orders.len()
    ));
    message.menu("Choose an order…", orders.iter().map(choice))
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
pub fn also_tell(scene: Scene, what: &str, listeners: &[Listener]) -> Message {
    let choice = |listener: &Listener| {
        let character = listener.character.id;
        let note = match listener.part {
            Involvement::Target => "It was aimed at them",
            Involvement::Witness => "They noticed it, or had a hand in it",
            Involvement::Bystander => "",
        };
        let name = listener.character.name.as_str();
        match scene.deed() {
            Some(deed) => Choice::new(name, note, Desk::OfferLead { character, deed }),
            None => Choice::new(name, note, tell(character, scene, None)),
        }
    };
    let message = Message::new(Tone::Plain, format!("Also tell of {what}"))
        .line("They read only what you write for them, and nothing of the outcome.");
    message.menu("Choose a character…", listeners.iter().map(choice))
}

fn tell(character: CharacterId, scene: Scene, lead: Option<EntryId>) -> Form {
    Form::Tell {
        character,
        scene: Some(scene),
        lead,
    }
}

/// Whether a lead goes with the words.
pub fn offer_lead(reader: &Named<CharacterId>, deed: EntryId, what: &str) -> Message {
    let scene = Scene::Deed(deed);
    Message::new(Tone::Plain, format!("Also tell {} of {what}", reader.name))
        .line("A lead says what was done and in which Type, and lets them Trace who did it.")
        .main_button("Words only", tell(reader.id, scene, None))
        .button("Words and a lead", tell(reader.id, scene, Some(deed)))
}

/// Whom to explain a ruling to, where it touched several.
pub fn choose_reader(entry: EntryId, readers: &[Named<CharacterId>]) -> Message {
    let everyone: Vec<CharacterId> = readers.iter().map(|reader| reader.id).collect();
    let explain = |readers| Form::Explain { entry, readers };
    let choice = |reader: &Named<CharacterId>| {
        Choice::new(reader.name.as_str(), "", explain(vec![reader.id]))
    };
    let message = Message::new(Tone::Plain, format!("Explain entry {}", entry.0))
        .line("It touched several characters, who may not know of each other.")
        .button("The same words to all", explain(everyone));
    message.menu("Choose a character…", readers.iter().map(choice))
}
