//! The `--json` view: one object for each thing shown.

use itertools::Itertools;
use serde::Serialize;

use super::stand_in::{Audience, Body, Choice, Content, Embed, FIRST_SERVER, Form, Shown};

#[derive(Default, Serialize)]
struct JsonLine<'a> {
    line: usize,
    to: String,
    via: &'a str,
    public: bool,
    title: &'a str,
    text: String,
    content: &'a str,
    buttons: Vec<&'a str>,
    files: &'a [String],
    ids: Vec<&'a str>,
    values: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    server: Option<&'a str>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    silent: bool,
}

pub fn line(line: usize, shown: &Shown, files: &[String]) -> String {
    let mut record = JsonLine {
        line,
        files,
        ..JsonLine::default()
    };
    record.address(&shown.audience);
    match &shown.content {
        Content::Message(body) => record.message(body),
        Content::Form(form) => record.form(form),
        Content::Suggestions(choices) => {
            record.via = "suggestions";
            record.text = choices.iter().map(|choice| &choice.name).join("\n");
            record.values = choices.iter().map(Choice::typed).collect();
        }
    }
    serde_json::to_string(&record).expect("a record holds only text and numbers")
}

impl<'a> JsonLine<'a> {
    fn address(&mut self, audience: &'a Audience) {
        match audience {
            Audience::Reply { member, public } => {
                self.to = member.clone();
                self.via = "reply";
                self.public = *public;
            }
            Audience::Dm { member } => {
                self.to = member.clone();
                self.via = "dm";
            }
            Audience::Channel {
                server,
                name,
                public,
            } => {
                self.to = format!("#{name}");
                self.via = "channel";
                self.public = *public;
                self.server = (server != FIRST_SERVER).then_some(server);
            }
        }
    }

    fn message(&mut self, body: &'a Body) {
        self.silent = body.silent;
        self.content = &body.content;
        self.title = body
            .embeds
            .iter()
            .find_map(|embed| embed.title.as_deref())
            .unwrap_or_default();
        let mut texts = Vec::from_iter(body.own_content());
        texts.extend(body.embeds.iter().flat_map(Embed::texts));
        for component in body.components() {
            self.buttons.extend(component.label.as_deref());
            self.ids.extend(component.custom_id.as_deref());
            texts.extend(component.placeholder.as_deref());
            for entry in &component.options {
                self.buttons.push(&entry.label);
                self.ids.push(&entry.value);
                texts.extend(entry.description.as_deref());
            }
        }
        self.text = texts.iter().filter(|text| !text.is_empty()).join("\n");
    }

    fn form(&mut self, form: &'a Form) {
        self.title = &form.title;
        let texts = form
            .inputs()
            .flat_map(|input| [&input.label, &input.placeholder, &input.value])
            .flatten();
        self.text = std::iter::once(&form.title).chain(texts).join("\n");
        self.ids.push(&form.custom_id);
        self.ids
            .extend(form.inputs().filter_map(|input| input.custom_id.as_deref()));
    }
}
