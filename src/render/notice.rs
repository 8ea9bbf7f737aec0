//! What players are told, in words. No game is at hand here, so only what a notice holds can be said.

use super::intent::Own;
use super::message::{Message, Tone};
use super::tap::{Draft, Tap};
use super::text::{count, dots, escape, moment, month, quote, relative};
use super::{allies, influence};
use crate::rules::command::Play;
use crate::rules::field::System;
use crate::rules::ids::CharacterId;
use crate::rules::influence::records::State;
use crate::rules::notice::{Alteration, Audience, Notice, Override, Subject};

pub fn subject(subject: &Subject) -> String {
    match subject {
        Subject::Action { sphere, action } => format!("{action} ({sphere})"),
        Subject::Purchase { place, level } => format!("buying {place} {level}"),
        Subject::Assist { place, from, actions } => {
            format!("moving {} to {place}", count(*actions, &format!("{from} action")))
        }
        Subject::OffList { sphere } => format!("something off the {sphere} list"),
        Subject::Claim(name) => format!("playing {name}"),
        Subject::Creation(name) => format!("a new character, {name}"),
        Subject::SheetChange => "a change of sheet".into(),
    }
}

const DMS_WILL_COME: &str =
    "Results and secret reports will come by DM, and are kept in `/inbox`. `/privacy` turns DMs down or off.";

pub fn notice(notice: &Notice, to: Audience) -> Message {
    let character = if let Audience::Character(character) = to { character } else { CharacterId::default() };
    let plain = |title: String| Message::new(Tone::Plain, title);
    let alert = |title: String| Message::new(Tone::Alert, title);
    match notice {
        Notice::Acted(acted) => allies::acted(acted, character),
        Notice::Lead { number, clue } => allies::lead(*number, clue, character),
        Notice::UnderAttack { sphere, due, braced } => allies::under_attack(sphere, *due, *braced, character),
        Notice::AttackEnded { sphere, target, won } => allies::attack_ended(sphere, target, *won),
        Notice::Defended(defended) => allies::defended(defended, character),
        Notice::Gifted { donor, sphere, action, uses, lapses } => alert(format!("A gift from {donor}"))
            .line(format!("{donor} gives you {} for “{action}”.", count(*uses, &format!("{sphere} use"))))
            .line("Spend the gift by choosing `source:combine` on that action, or from `/me`.")
            .line(format!("It lapses {}.", lapses.map_or("when uses next return".into(), relative))),
        Notice::Braced { sphere, uses: 0, .. } => plain(format!("No longer braced in {sphere}")).line("Your Defenses there spend nothing."),
        Notice::Braced { sphere, uses, left } => plain(format!("Braced in {sphere}")).line(format!(
            "Each Defense will spend up to {}, for a die each, until you change this. Nothing is spent yet; you have {left} left.",
            count(*uses, "Standard use")
        )),

        Notice::Filed { order, added, budget, locks } => {
            let given = order.state == State::Given;
            let title = if given { "Given" } else if *added { "Added to your order" } else { "Order sealed" };
            let after = match given {
                true => "They have been told. A gift cannot be taken back.".into(),
                false => format!("{} Until then `/influence withdraw` takes it back.", influence::locks(*locks)),
            };
            plain(title.into())
                .lines([influence::numbered(order), quote(influence::details(order))])
                .paragraph([influence::budget(budget), after])
        }
        Notice::Withdrawn { order, budget } => {
            plain("Order withdrawn".into()).line(influence::numbered(order)).paragraph([influence::budget(budget)])
        }
        Notice::FiledMany { orders, skipped, budgets } => plain(format!("{} sealed", count(orders.len(), "order")))
            .lines(orders.iter().map(influence::numbered))
            .section("Not repeated, as they no longer fit", skipped.iter().map(influence::order))
            .paragraph(budgets.iter().map(influence::budget)),
        Notice::Aided { donor, place, aid } => alert(format!("Aid in {place}"))
            .line(format!("{} you {} of aid in {place}.", donor.as_ref().map_or("Your connections lend".into(), |it| format!("{it} gives")), count(*aid, "action")))
            .line("Spend it this month with the `aid` option of an order. It pays for actions, and never adds level."),
        Notice::Reminder { month: closing, locks, budgets } => alert(format!("{} locks soon", month(*closing)))
            .line(format!("Orders lock {}, and actions that you have not spent are lost.", relative(*locks)))
            .paragraph(budgets.iter().map(influence::budget))
            .main_button("Orders", Own::Orders { page: 0 }.of(character)),
        Notice::Report(report) => influence::report(report, character),
        Notice::ResolvedEarly { order, succeeded } => {
            let (tone, word) = if *succeeded { (Tone::Success, "Success") } else { (Tone::Blocked, "Blocked") };
            Message::new(tone, format!("{word}: {}", influence::order(order)))
                .lines(["A storyteller resolved this ahead of the month's close.".into(), quote(influence::details(order))])
        }
        Notice::Contact(contact) => {
            let message = alert("A new contact".into()).line(influence::contact_line(contact));
            influence::pursue(message, std::slice::from_ref(contact), character)
        }

        Notice::Asked(asked) => plain("Sent to the storytellers".into())
            .line(format!("You have asked about {}. You will be told their answer.", subject(asked)))
            .line(if matches!(asked, Subject::Claim(_) | Subject::Creation(_)) { DMS_WILL_COME } else { "" }),
        Notice::Approved(asked) => Message::new(Tone::Success, format!("Approved: {}", subject(asked))).line(match asked {
            Subject::Purchase { place, level } => format!("{place} is now {level} {}.", dots(*level)),
            Subject::Assist { place, actions, .. } => format!("You have {} of aid in {place}. Spend it with the `aid` option.", actions / 2),
            _ => "`/character sheet` shows it.".into(),
        }),
        Notice::Declined { subject: asked, reason } => Message::new(Tone::Failure, format!("Declined: {}", subject(asked)))
            .lines(["A storyteller has said no.".into(), quote(reason)]),
        Notice::Narrated { subject: action, details, text } => plain(format!("What came of it: {}", subject(action)))
            .line(text.as_deref().map_or("It went as you intended, with nothing more to tell.".into(), escape))
            .section("You had asked", [quote(details)]),
        Notice::Offered { request, sphere, action, level, details, system } => {
            let draft = Draft {
                sphere: Some(sphere.as_str().into()),
                action: Some(action.as_str().into()),
                details: Some(details.clone()),
                ..Draft::of(Tap::Use)
            };
            let (unit, adjust) = if *system == System::Allies { ("use", "spend more, or act secretly") } else { ("action", "add Boost or Conceal") };
            alert(format!("Your {sphere} request has a level"))
                .line(format!("A storyteller counts it as **{action}**, at level {level}."))
                .line(quote(details))
                .line(format!("**Confirm** to try it for {}, or **Adjust** to {adjust}. Nothing is spent yet.", count(*level, unit)))
                .main_button("Confirm", draft.play(*system).by(character))
                .button("Adjust", draft.open(character))
                .button("Drop it", Play::DropOffer(*request).by(character))
        }
        Notice::OfferDropped => plain("Request dropped".into()).line("Nothing was spent."),

        Notice::Welcome(name) => Message::new(Tone::Success, format!("You play {name}"))
            .lines(["Start with `/me` in the server: it shows what you hold and what you can do.", DMS_WILL_COME]),
        Notice::Parted(name) => alert(format!("You no longer play {name}")).line("A storyteller has taken the character back."),
        Notice::Retired(name) => alert(format!("{name} is retired")).line("They take no more actions. Their inbox is still yours to read."),
        Notice::Switched(name) => plain(format!("Now playing {name}")).line("Your commands are theirs, unless you name another `character`."),
        Notice::Erased => plain("You have been erased".into())
            .line("Catspaw no longer knows your Discord account. Your characters stay with their chronicles, with no player."),
        Notice::SheetChanged(alterations) => alert("A storyteller changed your sheet".into()).lines(alterations.iter().map(alteration)),
        Notice::Overridden(what) => alert("A storyteller has stepped in".into()).line(overridden(what)),
        Notice::TakenBack(titles) => alert("A storyteller has undone something".into())
            .line("This no longer holds, and whatever it cost you is given back:")
            .lines(titles.iter().map(|title| format!("- {title}"))),
    }
}

fn alteration(Alteration { heading, from, to }: &Alteration) -> String {
    let shown = |value: &Option<String>| value.as_deref().map_or("none".into(), escape);
    format!("{heading}: {} → **{}**", shown(from), shown(to))
}

fn overridden(what: &Override) -> String {
    match what {
        Override::Placed { what, until } => {
            format!("You now have a {what}, until {}. It cost you nothing.", moment(*until))
        }
        Override::Ended { what } => format!("Your {what} has ended."),
        Override::Ordered(order) => format!("Added to your orders, at no cost: {}.", influence::order(order)),
        Override::Struck(order) => {
            format!("Struck from your orders, and its actions given back: {}.", influence::order(order))
        }
        Override::Lifted { sphere } => format!("Your waits in {sphere} are over: you can Attack or buy there again."),
        Override::Modifier { dice, sphere } => {
            format!(
                "Your next {}roll gets {dice:+} dice.",
                sphere.as_ref().map_or_else(String::new, |it| format!("{it} "))
            )
        }
    }
}
