use resvg::usvg::{Group, Node, Rect};

use super::*;

fn rung(level: u32, seats: Option<u32>, names: &[&str]) -> Rung {
    let holder = |name: &&str| Occupant {
        name: name.to_string(),
        npc: false,
        note: None,
    };
    Rung {
        level,
        seats,
        holders: names.iter().map(holder).collect(),
    }
}

fn sphere(rungs: Vec<Rung>) -> Ladder {
    Ladder {
        name: "Media".into(),
        rungs,
        captions: Vec::new(),
    }
}

fn board(spheres: Vec<Ladder>) -> Board {
    Board {
        title: "Atlanta".into(),
        subtitle: "March".into(),
        spheres,
    }
}

/// Each line of text and its box, as resvg itself lays them out.
fn lines(band: &Piece) -> Vec<(String, Rect)> {
    fn within(group: &Group) -> Vec<(String, Rect)> {
        let of = |node: &Node| match node {
            Node::Group(group) => within(group),
            Node::Text(text) => vec![(text.chunks()[0].text().into(), text.abs_bounding_box())],
            _ => Vec::new(),
        };
        group.children().iter().flat_map(of).collect()
    }
    within(raster::parse(band).unwrap().root())
}

/// The text under the banner.
fn words(board: &Board) -> Vec<String> {
    bands(board)[1..]
        .iter()
        .flat_map(lines)
        .map(|(text, _)| text)
        .collect()
}

#[test]
fn a_sphere_shows_its_holders_seats_and_effects() {
    let mut media = sphere(vec![
        rung(5, Some(1), &["Ana", "Bo"]),
        rung(4, Some(2), &["Cy"]),
        rung(3, Some(1), &["Di"]),
        rung(2, Some(4), &[]),
        rung(1, None, &[]),
    ]);
    media.rungs[1].holders[0] = Occupant {
        name: "Cy".into(),
        npc: true,
        note: Some("Growth 2".into()),
    };
    media.captions.push(Footnote {
        kind: CaptionKind::Block,
        text: "Block 3: Growth".into(),
    });
    assert_eq!(
        words(&board(vec![media])).join("|"),
        "Media|5|Ana|Bo|overfilled by 1|4|Cy|NPC|Growth 2|1 seat free|3|Di|full|\
         2|4 seats free|Block 3: Growth"
    );
}

#[test]
fn names_stay_text() {
    let names = [
        "</text><b>",
        "A &amp; B ]]>",
        "Zoe\u{308}\0\u{ffff}\u{202e}",
        "two\nlines",
    ];
    let shown = words(&board(vec![sphere(vec![rung(1, None, &names)])]));
    assert_eq!(
        shown[2..],
        ["</text><b>", "A &amp; B ]]>", "Zoë", "two lines"]
    );
}

#[test]
fn long_names_keep_inside_their_panel_and_off_each_other() {
    let wide = "W".repeat(200);
    let names = [
        "Éléonore de Châteauneuf-du-Pape, Dowager of Buckhead",
        &wide,
        "Иван",
        "李小龍",
    ];
    let city = board(vec![
        sphere(vec![rung(10, Some(1), &names)]),
        sphere(Vec::new()),
    ]);
    let mut left = lines(&bands(&city)[1]);
    left.retain(|(_, at)| at.left() < WIDTH / 2.0);
    assert!(left.iter().any(|(text, _)| text.ends_with("Buckhead")));
    assert!(left.iter().any(|(text, _)| text.ends_with("W…")));
    for (index, (text, at)) in left.iter().enumerate() {
        assert!(at.right() < WIDTH / 2.0 - MARGIN, "{text} overflows");
        for (other, there) in &left[..index] {
            assert!(at.intersect(there).is_none(), "{text} overlaps {other}");
        }
    }
}

#[test]
fn a_crowd_is_counted_once_there_is_no_room_to_name_it() {
    let crowd = || sphere(vec![rung(1, None, &["Kyle"; 2000])]);
    let city = board((0..40).map(|_| crowd()).collect());
    let bands = bands(&city);
    assert!(bands.iter().map(|band| band.height).sum::<f32>() < ROOM + 1000.0);

    let first_row: Vec<String> = lines(&bands[1]).into_iter().map(|(text, _)| text).collect();
    let named = first_row.iter().filter(|text| *text == "Kyle").count() / 3;
    assert!(named > 0 && first_row.contains(&format!("and {} more", 2000 - named)));
    assert_eq!(lines(bands.last().unwrap())[0].0, "and 10 more");
}

#[test]
fn the_picture_is_an_opaque_png_as_wide_as_a_phone() {
    for spheres in [Vec::new(), vec![sphere(vec![rung(1, None, &["Kyle"])])]] {
        let picture = resvg::tiny_skia::Pixmap::decode_png(&picture(&board(spheres))).unwrap();
        assert_eq!(picture.width(), 1080);
        assert!(picture.pixels().iter().all(|pixel| pixel.is_opaque()));
    }
}
