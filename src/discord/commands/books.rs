//! Where the two Influence books have different commands. The bot answers those of both, and each
//! server is told only of its own.

use super::SlashCommand;
use crate::rules::rulebook::Book;

/// Those of one book, with the options that it has, in its words.
pub fn commands_of(book: Book) -> Vec<SlashCommand> {
    let (other_commands, other_option) = match book {
        Book::Walker => (
            &["influence defend", "influence follow", "influence share"][..],
            "stealth",
        ),
        Book::DarkEpics => (&["influence guard"][..], "conceal"),
    };
    let mut commands = super::all();
    for root in &mut commands {
        root.subcommands
            .retain(|command| !other_commands.contains(&&*command.qualified_name));
        for command in &mut root.subcommands {
            command
                .parameters
                .retain(|option| option.name != other_option);
            if book == Book::DarkEpics {
                reword(command);
            }
        }
    }
    commands
}

fn reword(command: &mut SlashCommand) {
    let (option, meaning) = match &*command.qualified_name {
        "influence watch" => {
            command.description = Some(
                "Notice one endeavor, or one kind of order, that has less Stealth than this".into(),
            );
            (
                "endeavor",
                "One from the action list, or Attack, Block, Grow, Watch or Follow",
            )
        }
        "influence attack" => ("contact", "A contact that you Traced"),
        _ => return,
    };
    for own in command
        .parameters
        .iter_mut()
        .filter(|own| own.name == option)
    {
        own.description = Some(meaning.into());
    }
}
