mod rules;
fn main() {}
