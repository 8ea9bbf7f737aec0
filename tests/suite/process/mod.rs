//! The built program, as a separate process.
