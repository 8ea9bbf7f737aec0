//! Every number and choice that a chronicle plays by.

mod house;

pub use house::*;
