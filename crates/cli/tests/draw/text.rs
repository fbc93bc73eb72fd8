//! Names and ids stay text.

use crate::{Desk, page_data, words};

const NAME: &str = "</script><!--<script>]]>'\"&lt\u{1}\u{1b}[2J\u{202e}\u{ffff}火球";
const SHOWN: &str = r#"</script><!--<script>]]>'"&lt\u{1}\u{1b}[2J\u{202e}\u{ffff}火球"#;

fn skills() -> String {
    let key = serde_json::to_string(NAME).unwrap();
    format!("[{key}]\nshape = \"circle\"\nradius = 2\nany_of = [{key}]\n")
}

fn battle() -> Desk {
    let cell = format!("\"{}\"", NAME.replace('"', "\"\""));
    let crowd = format!("id,x,y,layers\n{cell},1,0,{cell}\n");
    let casts = format!("cast,skill,x,y,target\n{cell},{cell},0,0,{cell}\n");
    Desk::new(&[("skills", &skills()), ("crowd", &crowd), ("casts", &casts)])
}

#[test]
fn in_a_picture() {
    let svg = battle().draw("it.svg", &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    assert!(words(&svg).contains(&format!("{SHOWN} · {SHOWN} ({SHOWN}): hit · {SHOWN}").as_str()));
    assert!(!svg.descendants().any(|node| node.is_comment() || node.has_tag_name("script")));
}

#[test]
fn on_a_sheet() {
    let desk = Desk::new(&[("skills", &skills())]);
    let svg = desk.draw("it.svg", &[]);
    assert!(words(&roxmltree::Document::parse(&svg).unwrap()).contains(&SHOWN));
    assert!(!desk.draw("it.html", &[]).contains("script>"));
}

#[test]
fn in_a_page() {
    let html = battle().draw("it.html", &[]);
    let data = page_data(&html);
    for place in ["/bodies/0/id", "/casts/0/label", "/skills/0/name", "/traits/0"] {
        assert_eq!(data.pointer(place).unwrap(), SHOWN);
    }
    assert_eq!((html.matches("<script").count(), html.matches("</script").count()), (3, 3));
    assert!(!html.contains("<!--") && !html.contains(['\u{1}', '\u{1b}', '\u{202e}']));
}

#[test]
fn of_walls_and_groups() {
    let cell = format!("\"{}\"", NAME.replace('"', "\"\""));
    let desk = Desk::new(&[
        (
            "skills",
            "nova = { shape = 'circle', radius = 9, walls = 'block', other_group = ['side'] }",
        ),
        ("crowd", &format!("id,x,y,side\nhero,0,0,\nogre,4,0,{cell}\n")),
        ("casts", "skill,x,y,caster\nnova,0,0,hero\n"),
        ("walls", &format!("id,x1,y1,x2,y2\n{cell},2,-1,2,1\n")),
    ]);
    let svg = desk.draw("it.svg", &[]);
    let svg = roxmltree::Document::parse(&svg).unwrap();
    let title = format!("ogre · nova (1): hidden by wall {SHOWN} · side {SHOWN}");
    assert!(words(&svg).contains(&&*title) && words(&svg).contains(&&*format!("wall {SHOWN}")));
    let html = desk.draw("it.html", &[]);
    assert_eq!(page_data(&html)["walls"][0]["facts"], format!("wall {SHOWN}"));
    assert!(!html.contains("<!--") && !html.contains(['\u{1}', '\u{1b}', '\u{202e}']));
}
