//! Twin games for a menu's later pages, and for a button that an older release sent.

use super::cast::{self, set};
use super::twins::Twins;

#[test]
fn neither_a_long_menu_nor_an_old_button_shows_what_is_hidden() {
    let mut twins = Twins::new("allies", 0);
    cast::assemble(&mut twins);
    twins.both(&set("Pia", "Media", 2));
    // The list ends at a page's edge, where one more name would make another page.
    for extra in 0..45 {
        twins.both(&format!("st> /st add name:Extra{extra} hidden:false"));
    }
    for _ in 0..20 {
        twins.behind_her_back(|luck| {
            let name = format!("Shade{}", luck.number(1..=99_999));
            let hide =
                format!("st> /st add name:{name}\nst> /st npc character:{name} hidden:true\n");
            hide + &set(&name, "Media", luck.number(1..=5))
        });
    }
    for _ in 0..4 {
        for step in [
            "/home",
            "press Media",
            "press Attack",
            "press Next page",
            "press Previous page",
        ] {
            twins.play(step);
        }
    }
    twins.outdate_buttons();
    twins.play("press Next page");
    twins.print_slip();
    twins.finish(&["Page 2 of 2", "from an older Catspaw"]);
}
