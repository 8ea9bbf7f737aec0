//! What players are told, in words. No game is at hand here, so only what a notice holds can be said.

use super::tap::{Draft, Tap};
use super::{allies, influence};
use crate::intent::Own;
use crate::rules::command::{Condition, Play};
use crate::rules::facts::{Alteration, Audience, Notice, Override, Subject};
use crate::rules::model::{CharacterId, OrderState, System};
use crate::words::message::{Message, Tone};
use crate::words::text::{count, dots, escape, moment, month, quote, relative, some_of};

pub fn subject(subject: &Subject) -> String {
    match subject {
        Subject::Action { sphere, action } => format!("{action} ({sphere})"),
        Subject::Purchase { place, level } => format!("buying {place} {level}"),
        Subject::Assist {
            place,
            from,
            actions,
        } => {
            format!(
                "moving {} to {place}",
                count(*actions, &format!("{from} action"))
            )
        }
        Subject::OffList { sphere } => format!("something off the {sphere} list"),
        Subject::Claim(name) => format!("playing {name}"),
        Subject::Creation(name) => format!("a new character, {name}"),
        Subject::SheetChange => "a change of sheet".into(),
    }
}

const WHERE_YOU_STAND: &str = "`/me` shows where you stand now.";
const DMS_WILL_COME: &str = "Results and secret reports will come by DM, and are kept in `/inbox`. `/privacy` turns DMs down or off.";

pub fn notice(notice: &Notice, to: Audience) -> Message {
    let character = if let Audience::Character(character) = to {
        character
    } else {
        CharacterId::default()
    };
    let order_sheet = Own::Orders { page: 0 }.of(character);
    let plain = |title: String| Message::new(Tone::Plain, title);
    let alert = |title: String| Message::new(Tone::Alert, title);
    match notice {
        Notice::Acted(acted) => allies::acted(acted, character),
        Notice::Lead { number, clue } => allies::lead(*number, clue, character),
        Notice::UnderAttack { sphere, due, braced } => allies::under_attack(sphere, *due, *braced, character),
        Notice::AttackEnded { sphere, target, won, overruled } => {
            allies::attack_ended(sphere, target, *won).line(if *overruled { allies::OVERRULED } else { "" })
        }
        Notice::Defended(defended) => allies::defended(defended, character),
        Notice::Gifted { donor, sphere, action, uses, lapses } => alert(format!("A gift from {donor}"))
            .line(format!("{donor} gives you {} for “{action}”.", count(*uses, &format!("{sphere} use"))))
            .line("To spend it, make that move from `/me`, or add `source:combine` to its command.")
            .line(format!("It lapses {}.", lapses.map_or("when uses next return".into(), relative)))
            .main_button(
                "Make a move",
                Draft { sphere: Some(sphere.as_str().into()), ..Draft::default() }.open(character),
            ),
        Notice::Braced { sphere, uses: 0, .. } => {
            plain(format!("No longer braced in {sphere}")).line("Your Defenses there spend nothing.")
        }
        Notice::Braced { sphere, uses, left } => plain(format!("Braced in {sphere}")).line(format!(
            "Each Defense will spend up to {}, for a die each, until you change this. Nothing is spent yet; you have \
             {left} left.",
            count(*uses, "Standard use")
        )),

        Notice::Filed { order, added, budget, locks } => {
            let given = order.state == OrderState::Given;
            let title = if given {
                "Given"
            } else if *added {
                "Added to your order"
            } else {
                "Order sealed"
            };
            let after = match given {
                true => "They have been told. A gift cannot be taken back.".into(),
                false => format!("{} Until then `/influence withdraw` takes it back.", influence::locks(*locks)),
            };
            plain(title.into())
                .lines([influence::numbered(order), quote(influence::details(order))])
                .paragraph([influence::budget(budget), after])
                .main_button("Orders", order_sheet)
        }
        Notice::Withdrawn { order, budget } => plain("Order withdrawn".into())
            .line(influence::numbered(order))
            .paragraph([influence::budget(budget)])
            .main_button("Orders", order_sheet),
        Notice::FiledMany { orders, skipped, budgets } => plain(format!("{} sealed", count(orders.len(), "order")))
            .lines(orders.iter().map(influence::numbered))
            .section("Not repeated, as they no longer fit or are off the list", skipped.iter().map(influence::order))
            .paragraph(budgets.iter().map(influence::budget))
            .main_button("Orders", order_sheet),
        Notice::Aided { donor, place, aid, usable } => alert(format!("Aid in {place}"))
            .line(format!(
                "{} you {} of aid in {place}.",
                donor.as_ref().map_or("Your connections lend".into(), |it| format!("{it} gives")),
                count(*aid, "action")
            ))
            .line(match usable {
                true => {
                    "Spend it this month with the `aid` option of an order. It pays for actions, and never adds level."
                }
                false => "You hold no Influence there, so you can spend it only if you gain a level this month.",
            }),
        Notice::Reminder { month: closing, locks, budgets } => alert(format!("{} locks soon", month(*closing)))
            .line(format!("Orders lock {}, and actions that you have not spent are lost.", relative(*locks)))
            .paragraph(budgets.iter().map(influence::budget))
            .main_button("Orders", order_sheet),
        Notice::Report(report) => influence::report(report, character),
        Notice::ResolvedEarly { order, succeeded } => {
            let (tone, word) = if *succeeded { (Tone::Success, "Success") } else { (Tone::Blocked, "Blocked") };
            Message::new(tone, format!("{word}: {}", influence::order(order))).lines([
                "A storyteller resolved this ahead of the month's close.".into(),
                quote(influence::details(order)),
            ])
        }
        Notice::Contact(contact) => {
            let message = alert("A new contact".into()).line(influence::contact_line(contact));
            influence::pursue(message, std::slice::from_ref(contact), character)
        }

        Notice::Asked(asked) => plain("Sent to the storytellers".into())
            .line(format!("Your request is waiting: {}. You will be told their answer.", subject(asked)))
            .line(if matches!(asked, Subject::Claim(_) | Subject::Creation(_)) { DMS_WILL_COME } else { "" }),
        Notice::Approved(asked) => {
            Message::new(Tone::Success, format!("Approved: {}", subject(asked))).line(match asked {
                Subject::Purchase { place, level } => format!("{place} is now {level} {}.", dots(*level)),
                Subject::Assist { place, actions, .. } => {
                    format!("You have {} of aid in {place}. Spend it with the `aid` option.", actions / 2)
                }
                _ => "`/character sheet` shows it.".into(),
            })
        }
        Notice::Declined { subject: asked, reason } => {
            Message::new(Tone::Failure, format!("Declined: {}", subject(asked)))
                .lines(["A storyteller has said no.".into(), quote(reason)])
        }
        Notice::Narrated { subject: action, details, text } => plain(format!("What came of it: {}", subject(action)))
            .line(text.as_deref().map_or("It went as you intended, with nothing more to tell.".into(), escape))
            .section("You had asked", [quote(details)]),
        Notice::Offered { request, sphere, action, level, listed, details, system } => {
            let draft = Draft {
                sphere: Some(sphere.as_str().into()),
                action: Some(action.as_str().into()),
                details: Some(details.clone()),
                offer: Some(*request),
                ..Draft::of(Tap::Use)
            };
            let as_quoted = Condition::Offered { offer: *request, quoted: Some(*level) };
            let (unit, adjust) = match (system, listed) {
                (System::Allies, _) => ("use", "spend more, or act secretly"),
                (_, true) => ("action", "add Boost or Conceal"),
                (_, false) => ("action", "pay with aid, or aim it at another city"),
            };
            alert(format!("Your {sphere} request has a level: {action}"))
                .line(format!("A storyteller counts it as **{action}**, at level {level}."))
                .line(quote(details))
                .line(format!(
                    "**Confirm** to try it for {}, or **Adjust** to {adjust}. Nothing is spent yet.",
                    count(*level, unit)
                ))
                .main_button("Confirm", draft.play(*system).only_while(as_quoted).by(character))
                .button("Adjust", draft.open(character))
                .button("Drop it", Play::DropOffer(*request).by(character))
        }
        Notice::OfferDropped => plain("Request dropped".into()).line("Nothing was spent."),

        Notice::Welcome(name) => Message::new(Tone::Success, format!("You play {name}"))
            .lines(["Start with `/me` in the server: it shows what you hold and what you can do.", DMS_WILL_COME]),
        Notice::Parted(name) => {
            alert(format!("You no longer play {name}")).line("A storyteller has taken the character back.")
        }
        Notice::Retired(name) => {
            alert(format!("{name} is retired")).line("They take no more actions. Their inbox is still yours to read.")
        }
        Notice::Switched(name) => {
            plain(format!("Now playing {name}")).line("Your commands are theirs, unless you name another `character`.")
        }
        Notice::Erased => plain("You have been erased".into()).line(
            "Catspaw no longer knows your Discord account. Your characters stay with their chronicles, with no player.",
        ),
        Notice::Rescheduled { system: System::Allies, ends, .. } => alert("Uses return later".into())
            .line(format!("A storyteller has moved the end of this period to {}.", moment(*ends))),
        Notice::Rescheduled { month: open, ends, .. } => alert("More time for orders".into())
            .line(format!(
                "Orders for {} now lock on {}. Those that you have filed stand.",
                month(*open),
                moment(*ends)
            ))
            .main_button("Orders", order_sheet),
        Notice::SheetChanged { alterations, by_undo } => {
            let what = some_of(alterations.iter().map(|it| &it.heading), 2);
            let how = if *by_undo { "Your sheet is back as it was" } else { "A storyteller changed your sheet" };
            alert(format!("{how}: {what}")).lines(alterations.iter().map(alteration))
        }
        Notice::Overridden(what) => {
            let (title, line) = overridden(what);
            alert(title).line(line)
        }
        Notice::TakenBack(titles) => alert("A storyteller has undone something".into())
            .line("This no longer holds:")
            .lines(titles.iter().map(|title| format!("- {title}")))
            .line(WHERE_YOU_STAND),
        Notice::PutBack => alert("What was undone holds again".into()).line(WHERE_YOU_STAND),
        Notice::Reordered { gone, back } => alert("A storyteller changed your orders".into())
            .section("Taken off your sheet", gone.iter().map(influence::order))
            .section("Now on your sheet", back.iter().map(influence::numbered)),
    }
}

fn alteration(Alteration { heading, from, to }: &Alteration) -> String {
    let shown = |value: &Option<String>| value.as_deref().map_or("none".into(), escape);
    format!("{heading}: {} → **{}**", shown(from), shown(to))
}

fn overridden(what: &Override) -> (String, String) {
    match what {
        Override::Placed { what, until } => (
            format!("Granted: {what}"),
            format!(
                "A storyteller placed it for you, free. It ends {}.",
                moment(*until)
            ),
        ),
        Override::Ended { what } => (
            format!("Ended: {what}"),
            "A storyteller has ended it.".into(),
        ),
        Override::Ordered(order) => (
            format!("Granted: {}", influence::order(order)),
            "A storyteller added it to your orders, free.".into(),
        ),
        Override::Struck(order) => (
            format!("Struck: {}", influence::order(order)),
            "A storyteller took it off your orders, and its actions are yours again.".into(),
        ),
        Override::Reversed {
            sphere,
            lost,
            locked_until,
        } => {
            let result = if *lost {
                "got through, and you lose a dot"
            } else {
                "failed, and you have your dot back"
            };
            let wait = locked_until.map_or_else(String::new, |until| {
                format!(" You can buy back in {}.", relative(until))
            });
            (
                format!("Changed: Defense of {sphere}"),
                format!("A storyteller has ruled that the Attack {result}.{wait}"),
            )
        }
        Override::Lifted { sphere } => (
            format!("Your waits in {sphere} are over"),
            "A storyteller lets you Attack or buy there again.".into(),
        ),
        Override::Modifier { dice, sphere } => (
            allies::modifier(*dice, "your", sphere.as_ref()),
            "From a storyteller, for one roll.".into(),
        ),
    }
}
