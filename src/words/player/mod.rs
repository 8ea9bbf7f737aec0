//! What players read.

pub mod allies;
pub mod forms;
pub mod home;
pub mod inbox;
pub mod influence;
pub mod lists;
pub mod notice;
pub mod odds;
pub mod privacy;
pub mod tap;
