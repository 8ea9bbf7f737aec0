//! How to play, in one screen: where `/rules` opens.

use crate::rules::model::System;
use crate::rules::rulebook::Book;
use crate::rules::views::Public;
use crate::words::house::how_often;
use crate::words::message::{Message, Tone};
use crate::words::text::count;

pub(super) fn primer(public: &Public) -> Message {
    let system = public.system();
    let message = Message::new(
        Tone::Plain,
        format!("{} rules: How to play", public.rulebook().title(system)),
    );
    let message = match system {
        System::Allies => allies(message, public),
        System::Influence => influence(message, public),
    };
    message.paragraph([
        "Start from `/home`. It offers only what you can afford, and spends nothing \
                        until you press **Confirm**.",
    ])
}

fn allies(message: Message, public: &Public) -> Message {
    let [per_dot, ..] = public.rulebook().allies.uses_per_dot;
    message
        .line(format!(
            "You hold dots of Allies in **Types**. Each dot gives {}, and what you spend comes \
             back {}. Nobody sees what you do unless they find it out.",
            count(per_dot, "use"),
            how_often(public.rulebook().refresh, public.rulebook())
        ))
        .paragraph([
            "**Act.** Pick an action from a Type's list. It costs its level in uses, and each \
             extra use adds a die. If it works, a storyteller writes what comes of it.",
            "**Find out.** Watch an action or Follow a rival to get leads, then Trace a lead to \
             put a name to it.",
            "**Get in the way.** Block an action to make it cost everyone more, or Attack a rival \
             to take a dot.",
            "**Protect yourself.** Defend before an Attack comes. Once you are warned of one, \
             Brace.",
            "**Rise.** Put uses into Growth, then Buy the next dot.",
        ])
}

fn influence(message: Message, public: &Public) -> Message {
    let rulebook = public.rulebook();
    let cycle = rulebook.cycle_word();
    let can_grow = rulebook.influence.growth_from(1).is_some();
    message
        .line(format!(
            "You hold levels of Influence in **categories**. Each {cycle} they give you \
             **actions**, which you spend on sealed orders. There are no dice: all orders resolve \
             together when the {cycle} closes, and you get a report."
        ))
        .paragraph([
            "**Act.** Pick an endeavor from a category's list. It costs its level in actions. If \
             it works, a storyteller writes what comes of it.",
            "**Get in the way.** A Block stops an endeavor, unless it has as much Boost.",
            "**Find out.** A Watch or a Block gives you nameless contacts. Trace one to learn who \
             it is, and after that you can Attack it to take a level.",
            match rulebook.book() {
                Book::Walker => "**Protect yourself.** Guard against Attacks, and Conceal against Traces.",
                Book::DarkEpics => "**Keep an eye on them.** Follow a contact that you have Traced, to see its orders.\n\
                    **Protect yourself.** Defend against Attacks, Conceal against Traces, and add Stealth to an order to hide it.",
            },
        ])
        .lines(can_grow.then_some("**Rise.** Grow banks actions towards your next level."))
}
