//! Twin games for the questions that come before a screen: which chronicle, and which city.

use super::cast::{self, HIDDEN, set};
use super::twins::{Luck, Twins};

/// A hidden character, who holds Media in one city or the other.
fn lurker(luck: &mut Luck) -> String {
    let name = format!("{}{}", luck.pick(&HIDDEN), luck.number(1..=99_999));
    let field = luck.pick(&["Media", "Influence (Media, London)"]);
    format!("st> /st add name:{name}\n") + &set(&name, field, luck.number(1..=5))
}

#[test]
fn neither_the_choice_of_a_chronicle_nor_of_a_city_shows_what_is_hidden() {
    let mut twins = Twins::new("influence", 0);
    cast::assemble(&mut twins);
    twins.both("st> /chronicle city name:London continent:Europe");
    twins.both(&set("Pia", "Influence (Media, London)", 5));
    twins.both(
        "@server away
        st> /chronicle setup system:influence role:@Storyteller log:#storytellers
        st> /st add name:Vane player:@pia
        @server home",
    );
    // A chronicle in which she has no character is no business of hers.
    twins.apart(|luck| {
        format!(
            "@server third{}
            st> /chronicle setup system:allies role:@Storyteller log:#storytellers
            st> /st add name:Pia player:@zoe
            @server home",
            luck.number(1..=99)
        )
    });
    for _ in 0..8 {
        twins.behind_her_back(lurker);
        twins.play("/influence act category:Media city:London endeavor:? details:Mine");
        twins.behind_her_back(lurker);
        twins.play("dm /home");
        let chronicle = twins.luck.pick(&["home", "away"]);
        twins.play(&format!("dm press {chronicle}"));
    }
    twins.print_slip();
    twins.finish(&["Which chronicle?", "Where does it land?", "Vane"]);
}
