//! The command, as a user runs it.

use std::fs;
use std::path::Path;
use std::process::{Command, Output};

const FOLDER: &str = env!("CARGO_TARGET_TMPDIR");
const HEADER: &str = "scene,engine,p50_us,p99_us,hits";

fn run(args: &str) -> Output {
    let mut command = Command::new(env!("CARGO_BIN_EXE_hitmask-peers"));
    command.current_dir(FOLDER).args(args.split(' ')).output().unwrap()
}

fn stdout(args: &str) -> String {
    let output = run(args);
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

fn write_run(name: &str, rows: &str) {
    fs::write(Path::new(FOLDER).join(name), format!("{HEADER}\n{rows}")).unwrap();
}

#[test]
fn csv_has_a_row_for_each_engine_with_the_same_hits() {
    let text = stdout("tiny --engines naive,kiddo --ticks 8 --format csv");
    let rows: Vec<Vec<&str>> = text.lines().map(|line| line.split(',').collect()).collect();
    assert_eq!(rows[0].join(","), HEADER);
    assert_eq!((rows.len(), rows[1][1], rows[2][1]), (3, "kiddo", "naive"));
    assert_eq!(rows[1][4], rows[2][4]);
}

#[test]
fn bad_input_is_named() {
    write_run("zero.csv", "raid,kiddo,0,1,1");
    write_run("alone.csv", "raid,hitmask,1,1,1");
    for (args, cause) in [
        ("seige", "seige"),
        ("--engines kido", "kido"),
        ("--ticks 0", "--ticks"),
        ("horde --engines naive", "none of these engines"),
        ("chart absent.csv --out absent.svg", "absent.csv"),
        ("chart alone.csv --out alone.svg", "nothing to draw"),
        ("chart zero.csv --out zero.svg", "above 0"),
    ] {
        let output = run(args);
        assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{args}");
        assert!(String::from_utf8_lossy(&output.stderr).contains(cause), "{output:?}");
    }
}

#[test]
fn the_chart_has_the_real_zones_first_and_the_grid_beside_the_fastest_true_peer() {
    let times =
        [("hitmask", 2), ("scalar_grid", 5), ("peer_with_skin", 6), ("kiddo", 20), ("parry", 30)];
    let raid = times.map(|(engine, time)| format!("raid,{engine},{time},99,1\n")).concat();
    write_run("chart.csv", &(raid + "keep,hitmask,10,99,1\nkeep,packed,8,99,1"));
    stdout("chart chart.csv --out chart.svg");
    let chart = fs::read_to_string(Path::new(FOLDER).join("chart.svg")).unwrap();
    let labels = ["keep", "0.8× packed", "raid", "10.0× kiddo", "2.5×"];
    assert_eq!(Vec::from_iter(chart.lines().filter(|line| labels.contains(line))), labels);
}

#[test]
fn a_change_is_between_the_medians_of_runs() {
    for (name, time) in [("a.csv", 10), ("b.csv", 90), ("c.csv", 8), ("new.csv", 5)] {
        write_run(name, &format!("raid,hitmask,{time},100,1\nraid,scalar_grid,20,30,1"));
    }
    let text = stdout("change --before a.csv b.csv c.csv --after new.csv");
    let row: Vec<_> = text.lines().nth(1).unwrap().split_whitespace().collect();
    assert_eq!(row, ["raid", "hitmask", "10.00", "5.00", "-50.0%", "+0.0%", "+0.0%"]);
}
