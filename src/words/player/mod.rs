//! What players read.

pub mod allies;
pub mod builder;
pub mod caution;
pub mod filled;
pub mod home;
pub mod inbox;
pub mod influence;
pub mod known;
pub mod lists;
pub mod narrator;
pub mod notice;
pub mod odds;
pub mod privacy;
pub mod standing;
pub mod talk;
pub mod tap;
pub mod unread;
pub mod waiting;
