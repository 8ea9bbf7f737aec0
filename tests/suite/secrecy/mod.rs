//! Nothing that a player is shown varies with what they have not earned.
