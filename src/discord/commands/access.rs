//! Who may use a command, and in which system. Each declares its own, as its `custom_data`.

use crate::discord::SlashCommand;
use crate::referee::Access;
use crate::rules::model::{Authority, System};

pub const ANYONE: Access = Access {
    authority: Authority::Anyone,
    system: None,
};
pub const ALLIES: Access = only(ANYONE, System::Allies);
pub const INFLUENCE: Access = only(ANYONE, System::Influence);
pub const NARRATOR: Access = Access {
    authority: Authority::Narrator,
    system: None,
};
pub const ST: Access = Access {
    authority: Authority::Storyteller,
    system: None,
};
pub const ST_ALLIES: Access = only(ST, System::Allies);
pub const ST_INFLUENCE: Access = only(ST, System::Influence);
pub const MANAGER: Access = Access {
    authority: Authority::Manager,
    system: None,
};

const fn only(access: Access, system: System) -> Access {
    Access {
        system: Some(system),
        ..access
    }
}

/// There is no default: with a command that declares nothing, the bot does not start.
pub fn access_of(command: &SlashCommand) -> Access {
    match command.custom_data.downcast_ref() {
        Some(access) => *access,
        None => panic!("/{} does not say who may use it", command.qualified_name),
    }
}
