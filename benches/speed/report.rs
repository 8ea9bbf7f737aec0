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
    println!("  {what:<36}{figures}");
}

/// Figures beside the budget that they are meant to keep.
pub fn judge(what: &str, figures: &str, budget: &str, is_kept: bool) {
    note(
        what,
        &format!(
            "{figures:<40}{budget}: {}",
            if is_kept { "yes" } else { "NO" }
        ),
    );
}

/// Two medians, of which the first may be at `most` so many times the second.
pub fn compare(what: &str, (measured, base): (f64, f64), most: f64) {
    let ratio = measured / base;
    judge(
        what,
        &format!("{measured:.2} ms / {base:.2} ms = {ratio:.2}x"),
        &format!("at most {most}x"),
        ratio <= most,
    );
}
