//! Files that worked once work for good.

use crate::support::{hitmask, text};

#[test]
fn the_frozen_samples_give_the_frozen_rows() {
    let expected = include_str!("../frozen/expected.csv");
    for skills in ["skills.toml", "skills.csv"] {
        let output = hitmask()
            .current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frozen"))
            .args(["run", "--crowd", "crowd.csv", "--casts", "casts.csv", "--moves", "moves.csv"])
            .args(["--skills", skills, "--plane", "xz", "--seed", "7", "--format", "csv"])
            .output()
            .unwrap();
        assert_eq!((output.status.code(), &*text(&output.stderr)), (Some(0), ""));
        let rows = text(&output.stdout);
        assert_eq!(rows.lines().count(), expected.lines().count(), "{rows}");
        for (row, expected) in rows.lines().zip(expected.lines()) {
            let [mut row, mut expected] = [row, expected].map(|r| r.split(',').collect::<Vec<_>>());
            // The times of contacts are only promised to within the accuracy band.
            if let (Ok(time), Ok(exact)) = (row[2].parse::<f64>(), expected[2].parse::<f64>()) {
                assert!((time - exact).abs() < 0.02, "{row:?} is not {expected:?}");
                (row[2], expected[2]) = ("", "");
            }
            assert_eq!(row, expected);
        }
    }
}
