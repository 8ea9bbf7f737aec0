//! What a member does, made into the interaction that Discord would send: here, presses and forms.

use itertools::Itertools;
use serde_json::{Value, json};

use super::errors::Unsendable;
use super::ids::Id;
use super::limits::{FILE_SIZE, INPUT_LENGTH};
use super::messages::Message;
use super::payloads::{Body, Component, Form};
use super::server::{ORDINARY, Server};
use super::world::BOT_NAME;
use super::{StandIn, State};

/// A member, and the server that they are looking at. With no server they are in their DMs with the
/// bot.
#[derive(Clone, Copy, Debug)]
pub struct Actor<'a> {
    pub member: &'a str,
    pub server: Option<&'a str>,
}

/// An interaction that is ready for [`StandIn::send`].
#[derive(Clone, Debug)]
pub struct Interaction {
    pub(super) id: Id,
    pub(super) origin: Origin,
    /// The event as the bot will get it.
    pub json: Value,
}

#[derive(Clone, Copy, Debug)]
pub struct Origin {
    pub kind: Kind,
    pub member: Id,
    pub channel: Id,
    /// The message that was pressed, or whose button opened the form.
    pub message: Option<Id>,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Command,
    Press,
    Autocomplete { textual: bool },
    Submit,
}

pub struct OpenForm {
    pub form: Form,
    pub origin: Origin,
}

/// A button or a menu entry that can be pressed.
struct Control<'a> {
    label: &'a str,
    data: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Match {
    Exact,
    AnyCase,
    Prefix,
}

#[derive(Clone, Copy)]
enum Version {
    Current,
    /// What a slow phone still shows after the bot has updated the message.
    Stale,
}

/// A whole label that has gone is likelier to be meant than the start of another one.
const SEARCHES: [(Match, Version); 6] = [
    (Match::Exact, Version::Current),
    (Match::AnyCase, Version::Current),
    (Match::Exact, Version::Stale),
    (Match::AnyCase, Version::Stale),
    (Match::Prefix, Version::Current),
    (Match::Prefix, Version::Stale),
];

impl StandIn {
    /// Presses a button, or picks a menu entry, on the newest message that has it and that the
    /// member can see.
    pub fn press(&self, actor: Actor<'_>, label: &str) -> Result<Interaction, Unsendable> {
        let mut state = self.shared.state();
        let member = state.world.meet(actor.member);
        let server = actor
            .server
            .map(|name| state.world.server(name))
            .transpose()?;
        let visible = |message: &&Message| {
            message.only_for.is_none_or(|owner| owner == member)
                && state.world.can_read(member, server, message.channel)
        };
        let messages = state.messages.newest_first().filter(visible).collect_vec();
        let picked = server.and_then(|server| pick(&messages, server, label));
        let Some((message, data)) = (match find(&messages, label)? {
            None => picked.transpose()?,
            found => found,
        }) else {
            return Err(nothing_to_press(actor.member, label, &messages));
        };
        let (id, channel) = (message.id, message.channel);
        if let Some(values) = data.get("values")
            && !state.messages.pick(id, member, values)
        {
            return Err(Unsendable(format!(
                "\"{label}\" is still picked, and Discord sends nothing for picking it again"
            )));
        }
        state.interaction(
            Origin {
                kind: Kind::Press,
                member,
                channel,
                message: Some(id),
            },
            data,
        )
    }

    /// Submits the member's open form. An input that is given no answer keeps what it held.
    pub fn fill(&self, member: &str, answers: &[String]) -> Result<Interaction, Unsendable> {
        let mut state = self.shared.state();
        let id = state.world.meet(member);
        let OpenForm { form, origin } = state
            .forms
            .get(&id)
            .ok_or_else(|| Unsendable(format!("{member} has no form open")))?;
        let inputs = form.inputs().count();
        if answers.len() > inputs {
            return Err(Unsendable(format!(
                "{} answers were given, and the form takes {inputs}",
                answers.len()
            )));
        }
        let rows: Vec<_> = form
            .inputs()
            .enumerate()
            .map(|(n, input)| answer(input, answers.get(n)))
            .try_collect()?;
        let data = json!({ "custom_id": form.custom_id, "components": rows });
        let interaction = state.interaction(
            Origin {
                kind: Kind::Submit,
                ..*origin
            },
            data,
        )?;
        state.forms.remove(&id);
        Ok(interaction)
    }
}

impl State {
    pub fn interaction(&self, origin: Origin, data: Value) -> Result<Interaction, Unsendable> {
        let id = Id::fresh().shifted(self.faults.clock_lead);
        let kind = match origin.kind {
            Kind::Command => 2,
            Kind::Press => 3,
            Kind::Autocomplete { .. } => 4,
            Kind::Submit => 5,
        };
        let mut json = json!({
            "id": id, "application_id": Id::BOT, "type": kind, "version": 1,
            "token": format!("token-{id}"), "channel_id": origin.channel, "locale": "en-US",
            "entitlements": [], "attachment_size_limit": FILE_SIZE,
            "app_permissions": ORDINARY.to_string(),
        });
        json["data"] = data;
        if let Some(message) = origin.message.and_then(|id| self.messages.get(id).ok()) {
            json["message"] = message.json();
        }
        let user = self.world.user_json(origin.member);
        if origin.channel.dm_member().is_some() {
            json["context"] = json!(1);
            json["user"] = user;
        } else {
            let (server, channel) = self
                .world
                .channel(origin.channel)
                .ok_or_else(|| Unsendable("that channel was deleted".into()))?;
            if !server.has_bot {
                return Err(Unsendable(format!(
                    "the bot is not in the server {}",
                    server.name
                )));
            }
            json["context"] = json!(0);
            json["guild_id"] = json!(server.id);
            json["channel"] = server.channel_json(channel);
            json["member"] = server.member_json(origin.member);
            json["member"]["user"] = user;
        }
        Ok(Interaction { id, origin, json })
    }
}

/// Names some of the labels that the member could have meant.
fn nothing_to_press(member: &str, label: &str, messages: &[&Message]) -> Unsendable {
    let current = messages
        .iter()
        .filter_map(|message| message.versions.last());
    let labels = current.flat_map(controls).map(|control| control.label);
    let labels = labels.unique().take(12).join(", ");
    let mut reason = format!("{member} sees no button or menu entry \"{label}\"");
    if !labels.is_empty() {
        reason += &format!("; they can press {labels}");
    }
    Unsendable(reason)
}

fn find<'a>(
    messages: &[&'a Message],
    typed: &str,
) -> Result<Option<(&'a Message, Value)>, Unsendable> {
    let lower = typed.to_lowercase();
    for ((how, version), message) in SEARCHES.into_iter().cartesian_product(messages) {
        let Some((current, earlier)) = message.versions.split_last() else {
            continue;
        };
        let bodies = match version {
            Version::Current => std::slice::from_ref(current),
            Version::Stale => earlier,
        };
        let matches = |control: &Control<'_>| match how {
            Match::Exact => control.label == typed,
            Match::AnyCase => control.label.to_lowercase() == lower,
            Match::Prefix => control.label.to_lowercase().starts_with(&lower),
        };
        let found = bodies
            .iter()
            .rev()
            .flat_map(controls)
            .filter(matches)
            .unique_by(|control| control.label)
            .collect_vec();
        if how == Match::Prefix && found.len() > 1 {
            let labels = found.iter().map(|control| control.label).join(" or ");
            return Err(Unsendable(format!("\"{typed}\" could be {labels}")));
        }
        if let Some(control) = found.into_iter().next() {
            return Ok(Some((message, control.data)));
        }
    }
    Ok(None)
}

/// `@name` or `#name`, in the newest menu of members, roles or channels that takes it.
fn pick<'a>(
    messages: &[&'a Message],
    server: &Server,
    typed: &str,
) -> Option<Result<(&'a Message, Value), Unsendable>> {
    let (sigil, name) = typed.split_at_checked(1)?;
    for message in messages {
        for menu in message
            .versions
            .last()
            .into_iter()
            .flat_map(Body::components)
        {
            let id = match (sigil, menu.kind) {
                ("@", Component::MEMBER_MENU) if name.eq_ignore_ascii_case(BOT_NAME) => Ok(Id::BOT),
                ("@", Component::MEMBER_MENU) => Ok(Id::member(name)),
                ("@", Component::ROLE_MENU) => server.role(name).map(|role| role.id),
                ("#", Component::CHANNEL_MENU) => server.channel(name).map(|channel| channel.id),
                _ => continue,
            };
            let data = |id| json!({ "component_type": menu.kind, "custom_id": menu.custom_id, "values": [id] });
            return Some(id.map(|id| (*message, data(id))));
        }
    }
    None
}

fn controls(body: &Body) -> Vec<Control<'_>> {
    let mut controls = Vec::new();
    for component in body.components().filter(|component| !component.disabled) {
        let Some(id) = &component.custom_id else {
            continue;
        };
        if let Some(label) = &component.label {
            controls.push(Control {
                label,
                data: json!({ "component_type": Component::BUTTON, "custom_id": id }),
            });
        }
        for entry in &component.options {
            let mut data = json!({ "component_type": Component::MENU, "custom_id": id });
            data["values"] = json!([entry.value]);
            controls.push(Control {
                label: &entry.label,
                data,
            });
        }
    }
    controls
}

fn answer(input: &Component, typed: Option<&String>) -> Result<Value, Unsendable> {
    let value = typed.or(input.value.as_ref()).map_or("", String::as_str);
    let label = input.label.as_deref().unwrap_or_default();
    let length = value.chars().count();
    let least = input.min_length.unwrap_or(0);
    let most = input.max_length.unwrap_or(INPUT_LENGTH);
    if length == 0 && input.required != Some(false) {
        return Err(Unsendable(format!(
            "the form's \"{label}\" needs an answer"
        )));
    }
    if length > 0 && !(least..=most).contains(&length) {
        return Err(Unsendable(format!(
            "the form's \"{label}\" takes {least} to {most} characters, not {length}"
        )));
    }
    let input =
        json!({ "type": Component::TEXT_INPUT, "custom_id": input.custom_id, "value": value });
    Ok(json!({ "type": 1, "components": [input] }))
}
