//! Names and ids stay text.

use crate::{Desk, recording, words};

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
    assert!(words(&svg).contains(&format!("{SHOWN} · {SHOWN} ({SHOWN}): hit").as_str()));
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
    let data = recording(&html);
    for place in ["/bodies/0/id", "/casts/0/label", "/skills/0/name", "/layers/0"] {
        assert_eq!(data.pointer(place).unwrap(), SHOWN);
    }
    assert_eq!((html.matches("<script").count(), html.matches("</script").count()), (2, 2));
    assert!(!html.contains("<!--") && !html.contains(['\u{1}', '\u{1b}', '\u{202e}']));
}
