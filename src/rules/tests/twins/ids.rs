//! Ids count everyone's records, and are never shown. So they are compared only by which is which.

/// Renumbers ids in the order that they first appear. All kinds of id come from one count.
#[derive(Clone)]
pub struct Renumbering {
    /// Ids up to this one were given before the games parted, and stay as they are.
    common: u32,
    met: Vec<u32>,
}

impl Renumbering {
    pub fn after(common: u32) -> Self {
        Self {
            common,
            met: Vec::new(),
        }
    }

    pub fn has_met(&self, id: u32) -> bool {
        id <= self.common || self.met.contains(&id)
    }

    /// The `Debug` text of a value, with its ids renumbered. An entry's number is left as it is,
    /// since a player could be shown one.
    pub fn apply(&mut self, text: &str) -> String {
        let mut pieces = text.split("Id(");
        let mut renumbered = String::from(pieces.next().unwrap_or_default());
        for piece in pieces {
            let is_kept = renumbered.ends_with("Entry") || renumbered.ends_with("Person");
            renumbered += "Id(";
            match piece.split_once(')') {
                Some((id, rest)) if !is_kept => {
                    let place = self.place_of(id.parse().expect("an id is a number"));
                    renumbered += &format!("#{place}){rest}");
                }
                _ => renumbered += piece,
            }
        }
        renumbered
    }

    fn place_of(&mut self, id: u32) -> usize {
        if !self.has_met(id) {
            self.met.push(id);
        }
        match self.met.iter().position(|met| *met == id) {
            Some(place) => self.common as usize + 1 + place,
            None => id as usize,
        }
    }
}

#[test]
fn ids_are_alike_if_they_recur_alike() {
    let renumbered = |text| Renumbering::after(5).apply(text);
    let first = renumbered("RequestId(7) ActionId(9) RequestId(7)");
    assert_eq!(
        first,
        renumbered("RequestId(30) ActionId(12) RequestId(30)")
    );
    assert_ne!(
        first,
        renumbered("RequestId(30) ActionId(12) RequestId(31)")
    );
    assert_ne!(renumbered("ActionId(4)"), renumbered("ActionId(5)"));
    assert_ne!(renumbered("EntryId(7)"), renumbered("EntryId(8)"));
}
