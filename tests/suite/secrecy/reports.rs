//! A printed report does not vary with anything that its character has not learned.

use std::path::Path;

use crate::support::type_in;

/// Kyle's report and Nadia's, in a game where Kyle is Blocked and Attacked by someone unknown.
fn reports(rival: &str, secret: &str) -> [String; 2] {
    let script = format!(
        r#"st> /chronicle setup system:allies role:@Storyteller log:#storytellers
st> /chronicle import file:cast.csv
st> press Confirm
st> /chronicle rule name:outcomes value:held
st> /allies block type:Media action:"Plant a small story" uses:3 character:{rival}
st> /allies use type:Media action:"Plant a small story" details:Mine character:Kyle
st> /allies attack type:Media target:Kyle uses:1 character:{rival}
st> /story tell character:Nadia text:{secret}
st> /story tell character:Kyle text:Patience
st> /chronicle export what:reports
"#
    );
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/scenarios/casebook");
    let run = type_in(&script, &folder);
    let file = run.shown.iter().flat_map(|shown| &shown.files).next_back();
    let html = std::fs::read_to_string(file.expect("the reports are attached")).unwrap();
    ["<h1>Kyle</h1>", "<h1>Nadia</h1>"].map(|heading| {
        let pages = html.lines().filter(|page| page.contains(heading));
        pages.collect::<String>()
    })
}

#[test]
fn a_report_holds_only_what_its_character_knows() {
    let [kyle, nadia] = reports("Nadia", "Midnight");
    let [twin_kyle, twin_nadia] = reports("Watts", "Daybreak");
    assert_eq!(kyle, twin_kyle);
    for known in ["Blocked", "under attack", "Patience"] {
        assert!(kyle.contains(known), "{known} is not in {kyle}");
    }
    assert!(nadia.contains("Midnight") && twin_nadia.contains("Daybreak"));
}
