//! `hitmask playground`, through the file that it writes. The page is tested in `web/tests/playground`.

use std::fs;
use std::process::{Command, Output};
use tempfile::TempDir;

fn playground(files: &[(&str, &str)], flags: &str) -> (TempDir, Output) {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitmask"));
    command.current_dir(&folder).arg("playground").args(flags.split_whitespace());
    let output = command.output().unwrap();
    (folder, output)
}

fn scene((folder, output): (TempDir, Output)) -> serde_json::Value {
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    let page = fs::read_to_string(folder.path().join("playground.html")).unwrap();
    let (_, element) = page.split_once(r#"id="opening""#).unwrap();
    let (_, json) = element.split_once("</script>").unwrap().0.split_once('>').unwrap();
    serde_json::from_str::<serde_json::Value>(json).unwrap()["scene"].take()
}

#[test]
fn without_inputs_the_page_has_the_cookbook() {
    let scene = scene(playground(&[], ""));
    assert!(scene["files"]["skills"]["text"].as_str().unwrap().contains("[chain_heal]"));
    assert_eq!(scene["walks"], true);
}

#[test]
fn the_page_holds_the_inputs_as_they_are_with_their_flags() {
    let files = [("level.csv", "Keep\r\nX1;y1;x2;y2\r\n0,50;5;1;5"), ("grid.csv", "0,0\n0,1")];
    let scene = scene(playground(&files, "--walls level.csv --tiles grid.csv --tile-size 2"));
    for (kind, (name, text)) in ["walls", "tiles"].into_iter().zip(files) {
        assert_eq!(scene["files"][kind], serde_json::json!({ "name": name, "text": text }));
    }
    assert_eq!(scene["flags"], serde_json::json!({ "tile-size": ["2"] }));
}

#[test]
fn the_page_holds_a_mesh_and_of_a_maps_links_only_the_tile_sets() {
    let map = r#"<map version="1.10" orientation="orthogonal" width="1" height="1" tilewidth="2" tileheight="2">
        <tileset firstgid="1" source="set.tsx"/><tileset firstgid="9" source="diary.txt"/>
        <layer name="rock" width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    let set =
        r#"<tileset name="set" tilewidth="2" tileheight="2" tilecount="1" columns="1"></tileset>"#;
    let mesh = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3";
    let files = [("map.tmx", map), ("set.tsx", set), ("diary.txt", "private"), ("a.obj", mesh)];
    let flags =
        "--tiles map.tmx --solid rock --tile-origin=-1,2.5 --mesh a.obj --clearance 1 --plane xy";
    let scene = scene(playground(&files, flags));
    assert_eq!(
        scene["files"]["tiles"]["linked"],
        serde_json::json!([{ "name": "set.tsx", "text": set }])
    );
    assert_eq!(scene["files"]["mesh"]["text"], mesh);
    assert_eq!(scene["flags"]["tile-origin"][0], "-1,2.5");
}

#[test]
fn bad_input_writes_no_page() {
    let files = [("mobs.html", "x,y,radius\n\n1,2,-3")];
    let cases = [
        ("--crowd mobs.html", "mobs.html: line 3"),
        ("--crowd mobs.html --out mobs.html", "would overwrite"),
        ("--out page.svg", "must end in .html"),
    ];
    for (flags, cause) in cases {
        let (folder, output) = playground(&files, flags);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(message.contains(cause), "{message}");
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0));
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}
