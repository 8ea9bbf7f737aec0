//! Who may use a command, and in which system. Each declares its own, as its `custom_data`.

use crate::discord::Command;
use crate::rules::model::{Authority, System};

/// What a command takes. The referee checks it before any option is read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Access {
    pub authority: Authority,
    /// `None` is either.
    pub system: Option<System>,
}

pub const ANYONE: Access = Access {
    authority: Authority::Anyone,
    system: None,
};
pub const ALLIES: Access = ANYONE.only(System::Allies);
pub const INFLUENCE: Access = ANYONE.only(System::Influence);
pub const NARRATOR: Access = Access {
    authority: Authority::Narrator,
    system: None,
};
pub const ST: Access = Access {
    authority: Authority::Storyteller,
    system: None,
};
pub const ST_ALLIES: Access = ST.only(System::Allies);
pub const ST_INFLUENCE: Access = ST.only(System::Influence);
pub const MANAGER: Access = Access {
    authority: Authority::Manager,
    system: None,
};

impl Access {
    const fn only(self, system: System) -> Self {
        Self {
            system: Some(system),
            ..self
        }
    }

    /// There is no default: with a command that declares nothing, the bot does not start.
    pub fn of(command: &Command) -> Self {
        match command.custom_data.downcast_ref() {
            Some(access) => *access,
            None => panic!("/{} does not say who may use it", command.qualified_name),
        }
    }
}
