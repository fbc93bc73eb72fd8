use crate::{assert_refused, bounds};
use hitmask::maps::TileGrid;

fn solid_bounds(text: &str) -> [f32; 4] {
    let grid = TileGrid::read(text.as_bytes()).unwrap();
    bounds(&grid.walls(|kind| kind != grid.free(), 1.0, [0.0; 2]).unwrap())
}

#[test]
fn empty_cells_are_free_and_keep_their_place() {
    for text in [
        ",,\n,,\n,1,",
        "\t\t\n\t\t\n\t1\t",
        ";;\r\n0;;0\r\n;1;",
        "0,0,\n\n,\n0,1",
        "-1 -1\n-1 -1\n-1 0",
    ] {
        assert_eq!(solid_bounds(text), [1.0, 2.0, 2.0, 3.0], "{text:?}");
    }
    assert_eq!(solid_bounds("0\n\n1\n"), [0.0, 2.0, 1.0, 3.0]);
}

#[test]
fn rows_of_other_lengths_are_refused() {
    assert_refused(TileGrid::read(b"0,0\n0"), &["line 2", "equally long"]);
    assert_refused(TileGrid::read(b"0,0\n0,0,1"), &["line 2", "equally long"]);
    assert_refused(TileGrid::read(b",,\n,,"), &["empty"]);
}
