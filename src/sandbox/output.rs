//! Where the sandbox's output goes: standard output in one of two views, and attachments to a
//! folder.

use std::fs::{self, File as DiskFile};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::markdown::Reader;
use super::script::Directive;
use super::session::Stop;
use super::stand_in::{Audience, Body, Content, File, Shown};
use super::{json, terminal};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum View {
    Json,
    Terminal,
    /// The terminal view, with comments as narration.
    Narrated,
}

pub struct Output {
    /// Hides the terminal view. JSON is never hidden.
    pub quiet: bool,
    view: View,
    /// Whether to print each line. One that was typed is on the screen already.
    echo: bool,
    files: Option<PathBuf>,
    /// Comments that will be printed as one paragraph.
    narration: Vec<String>,
    /// The reply that was last drawn, so that a DM which repeats it takes one line.
    reply: Option<Shown>,
}

impl Output {
    pub fn new(view: View, echo: bool, files: Option<PathBuf>) -> Self {
        Self {
            quiet: false,
            view,
            echo,
            files,
            narration: Vec::new(),
            reply: None,
        }
    }

    /// Adds a comment to the paragraph, which an empty one ends. A scenario's `#>` is not
    /// narration.
    pub fn narrate(&mut self, comment: &str) -> Result<(), Stop> {
        if comment.trim().is_empty() {
            return self.end_paragraph();
        }
        if self.view == View::Narrated && !self.quiet && !comment.starts_with('>') {
            self.narration.push(comment.trim().to_owned());
        }
        Ok(())
    }

    fn end_paragraph(&mut self) -> Result<(), Stop> {
        let paragraph = std::mem::take(&mut self.narration).join(" ");
        if paragraph.is_empty() {
            Ok(())
        } else {
            print(&terminal::narration(&paragraph))
        }
    }

    pub fn echo_act(&mut self, line: &str) -> Result<(), Stop> {
        self.end_paragraph()?;
        if self.echo && self.draws() {
            print(&terminal::act(line))
        } else {
            Ok(())
        }
    }

    pub fn echo_directive(&mut self, line: &str, directive: &Directive) -> Result<(), Stop> {
        self.end_paragraph()?;
        let backstage = match directive {
            Directive::Quiet(_) => true,
            Directive::Dice(_) | Directive::ClearDice => self.view == View::Narrated,
            _ => false,
        };
        if self.echo && self.draws() && !backstage {
            print(&terminal::directive(line))
        } else {
            Ok(())
        }
    }

    pub fn show(&mut self, line: usize, shown: &Shown, reader: &Reader<'_>) -> Result<(), Stop> {
        let files = match &shown.content {
            Content::Message(body) => body
                .files
                .iter()
                .map(|file| self.keep(file))
                .collect::<Result<_, _>>()?,
            Content::Form(_) | Content::Suggestions(_) => Vec::new(),
        };
        if self.view == View::Json {
            return write_line(io::stdout(), &json::line(line, shown, &files));
        }
        if self.quiet {
            return Ok(());
        }
        if self
            .reply
            .as_ref()
            .is_some_and(|reply| repeats(shown, reply))
        {
            return print(&terminal::copy(shown));
        }
        if matches!(shown.audience, Audience::Reply { .. }) {
            self.reply = Some(shown.clone());
        }
        print(&terminal::shown(shown, &files, reader))
    }

    fn draws(&self) -> bool {
        self.view != View::Json && !self.quiet
    }

    /// Returns where the file was saved, or only its name if files are not being saved.
    fn keep(&self, file: &File) -> Result<String, Stop> {
        let Some(folder) = &self.files else {
            return Ok(file.name.clone());
        };
        match save(folder, file) {
            Ok(path) => Ok(path.display().to_string()),
            Err(error) => Err(Stop::Fault(format!(
                "cannot save {} in {}: {error}",
                file.name,
                folder.display()
            ))),
        }
    }
}

fn repeats(dm: &Shown, reply: &Shown) -> bool {
    let words = |body: &Body| {
        body.embeds
            .first()
            .map(|embed| (embed.title.clone(), embed.description.clone()))
    };
    let (Audience::Dm { member: to }, Audience::Reply { member, .. }) =
        (&dm.audience, &reply.audience)
    else {
        return false;
    };
    let (Content::Message(dm), Content::Message(reply)) = (&dm.content, &reply.content) else {
        return false;
    };
    to == member && words(dm) == words(reply)
}

/// Never overwrites: a second `roster.csv` becomes `roster-2.csv`.
fn save(folder: &Path, file: &File) -> io::Result<PathBuf> {
    fs::create_dir_all(folder)?;
    let name = file
        .name
        .replace(|c: char| !c.is_alphanumeric() && !"-_.".contains(c), "_");
    let (stem, extension) = name.split_at(name.rfind('.').unwrap_or(name.len()));
    let mut path = folder.join(&name);
    let mut copy = 1;
    loop {
        match DiskFile::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => copy += 1,
            created => return created?.write_all(&file.bytes).map(|()| path),
        }
        path = folder.join(format!("{stem}-{copy}{extension}"));
    }
}

/// Prints in colour if the terminal takes it.
pub fn print(text: &str) -> Result<(), Stop> {
    write_line(anstream::stdout(), text)
}

fn write_line(mut to: impl Write, text: &str) -> Result<(), Stop> {
    writeln!(to, "{text}").map_err(|error| match error.kind() {
        io::ErrorKind::BrokenPipe => Stop::NoReader,
        _ => Stop::Fault(format!("cannot print: {error}")),
    })
}
