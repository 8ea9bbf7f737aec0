//! The one integration-test binary, because linking is slow.

mod scenarios;
mod support;
