//! The characters, and each one's file.

use itertools::Itertools;

use super::moves::{self, MoveLine};
use super::sheet;
use crate::intent::{Desk, Door, Form, Intent, Own, Picker, SlipsFor};
use crate::rules::desk::Task;
use crate::rules::facts::Filter;
use crate::rules::model::{Character, CharacterId, Game, Standing};
use crate::rules::views::Dossier;
use crate::words::message::{Choice, Message, Tone, Weight};
use crate::words::player::{home, talk, waiting};
use crate::words::text::{count, label, person, rich_quote};

/// How many of a character's moves their file reads out. Its menu has more.
const MOVES_READ_OUT: usize = 5;

/// Everyone, by name, with the retired last.
pub fn characters(game: &Game) -> Message {
    let cast = game
        .characters
        .all()
        .sorted_by_key(|character| (character.is_retired(), &character.name));
    let groups = game.characters.all().counts_by(standing);
    let groups = groups
        .into_iter()
        .sorted()
        .map(|(standing, size)| format!("{standing}: {size}"));
    let choice = |character: &Character| {
        Choice::new(
            character.name.as_str(),
            standing(character),
            Desk::file_of(character.id),
        )
    };
    Message::new(Tone::Plain, count(game.characters.count(), "character"))
        .line(groups.format(" · ").to_string())
        .line("`/chronicle import` brings in a whole roster.")
        .menu("Open a file…", cast.map(choice))
        .over_rows(4)
        .main_button("Add a character", Form::sheet_of(None))
}

fn standing(character: &Character) -> String {
    match character.standing {
        Standing::Played if character.player.is_none() => "Unclaimed".into(),
        Standing::Hidden => "Hidden NPC".into(),
        other => other.to_string(),
    }
}

/// `mail` is the newest page of their inbox.
pub fn file(
    game: &Game,
    dossier: &Dossier,
    moves: &[MoveLine],
    mail: &str,
    page: usize,
) -> Message {
    let id = dossier.character();
    let character = game.character(id);
    let player = match (character.player, &character.hint) {
        (Some(player), _) => format!(" · {}", person(player)),
        (None, Some(hint)) => format!(" · {hint}"),
        (None, None) => String::new(),
    };
    let file = Message::new(Tone::Plain, character.name.to_string())
        .line(standing(character) + &player)
        .section("Notes", game.notes_on(id).map(rich_quote))
        .section(
            "Sheet",
            [sheet::values(
                &game.sheet(id).values,
                game.system(),
                game.names(),
            )],
        );
    let audit = Desk::audit(Filter {
        character: Some(id),
        ..Filter::default()
    });
    let tell = Form::Tell {
        character: id,
        scene: None,
        lead: None,
    };
    let held = game.held_passages().filter(|words| words.character == id);
    let held = held.map(|words| talk::captioned("Written", &words.caption));
    waiting::list(home::affairs(file, dossier), &dossier.requests())
        .section(
            "Held for game night, unknown to them",
            held.take(MOVES_READ_OUT),
        )
        .section(
            "Recent moves",
            moves.iter().take(MOVES_READ_OUT).map(MoveLine::words),
        )
        .section("Newest in their inbox", [mail])
        .paged(page, |page| Desk::Character {
            character: id,
            page,
        })
        .menu(
            "Open a move…",
            moves
                .iter()
                .map(|line| moves::choice(line, label(&line.words()))),
        )
        .over_rows(2)
        .main_button("Edit", Form::sheet_of(Some(id)))
        .button("Tell", tell)
        .when(!character.is_retired(), |file| {
            file.button("Act for them", Own::HOME.of(id))
        })
        .button("What they know", Own::KNOWN.of(id))
        .button("Audit", audit)
        .button("Print a slip", Desk::slips(SlipsFor::One(id)))
        .button("Hand over", Desk::Choose(Picker::Player(id)))
        .button("Standing", Desk::Standing(id))
        .when(!character.is_retired(), |file| {
            file.button("Retire", preview(stand(id, Standing::Retired)))
        })
        .button("Characters", Door::Characters)
}

fn stand(character: CharacterId, standing: Standing) -> Task {
    Task::Stand {
        character,
        standing,
    }
}

fn preview(task: Task) -> Intent {
    Intent::Preview(task.into())
}

/// The other Standings that a character could have.
pub fn standings(character: &Character) -> Message {
    let all = [
        (Standing::Played, "A player's, on Discord"),
        (Standing::OnPaper, "A player's, whose orders you enter"),
        (Standing::Npc, "Yours, and listed for players to aim at"),
        (Standing::Hidden, "Yours, and unknown to players"),
        (Standing::Retired, "Out of play"),
    ];
    let others = all
        .into_iter()
        .filter(|(other, _)| *other != character.standing);
    let mut choices = others
        .map(|(other, note)| {
            Choice::new(other.to_string(), note, preview(stand(character.id, other)))
        })
        .collect_vec();
    if character.is_known() && !character.is_retired() {
        let note = "Out of play, with the name left in players' lists";
        choices.push(Choice::new(
            "Retired in secret",
            note,
            preview(Task::RetireSecretly(character.id)),
        ));
    }
    Message::new(
        Tone::Plain,
        format!("{}: {}", character.name, standing(character)),
    )
    .line("Each change is previewed first.")
    .menu("Make them…", choices)
    .button("Back", Desk::file_of(character.id))
}

/// Adds to the reply that made or changed a character the ways on from there.
pub(super) fn with_file(reply: Message, game: &Game, id: CharacterId) -> Message {
    let is_blank = game.holdings_of(id).next().is_none()
        && game.scores.all().all(|score| score.character != id);
    reply
        .when(is_blank, |reply| {
            reply.weighted(Weight::Main, "Enter the sheet", Form::sheet_of(Some(id)))
        })
        .when(game.character(id).player.is_none(), |reply| {
            reply.button("Hand over", Desk::Choose(Picker::Player(id)))
        })
        .button("Open the file", Desk::file_of(id))
}
