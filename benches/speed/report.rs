//! The printed table.

use std::time::Duration;

/// In milliseconds.
pub fn median(mut times: Vec<Duration>) -> f64 {
    times.sort();
    times[times.len() / 2].as_secs_f64() * 1e3
}

pub fn heading(words: &str) {
    println!("\n{words}");
}

pub fn note(what: &str, figures: &str) {
    println!("  {what:<40}{figures}");
}

/// Two medians, and their ratio.
pub fn compare(what: &str, (measured, base): (f64, f64)) {
    let ratio = measured / base;
    note(
        what,
        &format!("{measured:.2} ms / {base:.2} ms = {ratio:.2}x"),
    );
}
