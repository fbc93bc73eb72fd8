//! The formats, and how the command behaves in a shell.

use crate::support::{Run, assert_has, hitmask, table, text};
use std::fs::File;
use std::process::Stdio;

#[test]
fn the_table_is_aligned_even_with_wide_characters() {
    let run = Run::new().crowd("id,x,y\n哥布林,1,1\nimp,3,0");
    let expected = "\
cast  skill  id      time_ms  event  distance
1     s      哥布林      0.0  hit       1.414
1     s      imp         0.0  hit       3.000
";
    assert_eq!(run.output("table"), expected);
    assert_eq!(run.crowd("x,y").output("table"), "Nobody was hit.\n");
}

#[test]
fn json_is_an_object_whose_ids_keep_every_digit() {
    let run = Run::new()
        .circle("max_targets = 1; hops = 1; hop_range = 9")
        .crowd("id,x,y\n9007199254740993,1,1\n2,6,8");
    let parse = |run: &Run| serde_json::from_str::<serde_json::Value>(&run.output("json")).unwrap();
    let expected = serde_json::json!({"events": [
        {"cast": "1", "skill": "s", "id": "9007199254740993", "time_ms": 0, "event": "hit",
         "distance": 2f64.sqrt()},
        {"cast": "1", "skill": "s", "id": "2", "time_ms": 0, "event": "hit", "distance": 10, "hop": 1},
    ]});
    assert_eq!(parse(&run), expected);
    assert_eq!(parse(&run.crowd("x,y")), serde_json::json!({"events": []}));
}

#[test]
fn numbers_read_back_unchanged() {
    let run = Run::new().crowd("x,y\n0.1,0").casts("skill,x,y,time_ms\ns,0,0,1234567.000125");
    let row = &run.rows()[0];
    assert_eq!((&*row[2], row[4].parse()), ("1234567.000125", Ok(f64::from(0.1f32))));
}

#[test]
fn csv_starts_no_formula() {
    let run = Run::new()
        .crowd("id,x,y\n=1+1,1,0\n-7,2,0\n-7+1,3,0\n\"@a,\"\"b\"\"\",4,0\nx;=y,5,0")
        .casts("cast,skill,x,y\n+x,s,0,0");
    let expected = "cast,id,time_ms,event,distance,skill,copy,hop\n\
        '+x,'=1+1,0,hit,1,s,,\n'+x,-7,0,hit,2,s,,\n'+x,'-7+1,0,hit,3,s,,\n\
        '+x,\"'@a,\"\"b\"\"\",0,hit,4,s,,\n'+x,\"x;'=y\",0,hit,5,s,,\n";
    assert_eq!(run.output("csv"), expected);
}

#[test]
fn csv_starts_no_formula_where_a_spreadsheet_may_split_a_cell() {
    for (id, written) in [
        ("a;=1+1;b", "a;'=1+1;b"),
        ("a; @b;c-d", "a;' @b;c-d"),
        ("a\t+1\n=2", "a\t'+1\n'=2"),
        ("a;\"\"=1", "a;'\"\"=1"),
    ] {
        let output = Run::new().crowd(format!("id,x,y\n\"{id}\",1,0")).output("csv");
        assert!(output.ends_with(&format!("\n1,\"{written}\",0,hit,1,s,,\n")), "{output}");
    }
}

#[test]
fn names_cannot_steer_the_terminal() {
    let name = "a\u{1B}[2J\u{9B}\u{202E}b";
    let run = Run::new().crowd(format!("id,x,y\n{name},1,0"));
    assert_has(&run.output("table"), &[r"a\u{1b}[2J\u{9b}\u{202e}b"]);
    let json = run.output("json");
    assert!(json.is_ascii());
    assert_eq!(serde_json::from_str::<serde_json::Value>(&json).unwrap()["events"][0]["id"], name);
    run.casts(format!("skill,x,y\n{name},0,0")).is_refused(&[r"`a\u{1b}[2J\u{9b}\u{202e}b`"]);
}

#[test]
fn one_file_may_come_from_standard_input() {
    let run = Run::new();
    let pipe = |file: &str, [crowd, skills]: [&str; 2]| {
        let mut command = hitmask();
        command.current_dir(run.folder.path()).args([
            "run",
            "--format",
            "csv",
            "--casts",
            "casts.csv",
        ]);
        command.args(["--crowd", crowd, "--skills", skills]);
        command.stdin(File::open(run.folder.path().join(file)).unwrap()).output().unwrap()
    };
    assert_eq!(text(&pipe("crowd.csv", ["-", "skills.toml"]).stdout), run.output("csv"));
    assert_eq!(text(&pipe("skills.toml", ["crowd.csv", "-"]).stdout), run.output("csv"));
    let twice = pipe("crowd.csv", ["-", "-"]);
    assert_eq!(twice.status.code(), Some(2));
    assert_has(&text(&twice.stderr), &["only one", "standard input"]);
}

#[test]
fn a_closed_pipe_is_no_error() {
    // More than a pipe holds, so the command is still writing when the reader leaves.
    let run = Run::new().crowd(table("x,y", 20_000, |_| "1,1".into()));
    for format in ["table", "csv", "json"] {
        let mut command = run.command(format);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        drop(child.stdout.take());
        let output = child.wait_with_output().unwrap();
        assert_eq!((output.status.code(), &*text(&output.stderr)), (Some(0), ""));
    }
}

#[test]
fn help_has_examples_and_heeds_no_color() {
    for args in [&["--help"][..], &["run", "--help"]] {
        let output = hitmask().args(args).env("NO_COLOR", "1").env("CLICOLOR_FORCE", "1").output();
        let help = text(&output.unwrap().stdout);
        assert_has(&help, &["Examples:", "hitmask run --crowd"]);
        assert!(!help.contains('\u{1B}'));
    }
}

#[test]
fn backends_are_listed_with_the_default_first() {
    let listed = text(&hitmask().arg("backends").output().unwrap().stdout);
    assert_eq!(listed.lines().next(), Some(hitmask::Backend::default().name()));
    assert!(listed.ends_with("wide\nscalar\nreference\n"));
    for name in listed.lines() {
        assert_eq!(Run::new().flags(&format!("--backend {name}")).ids(), "1");
    }
}

#[test]
fn completions_know_the_flags() {
    for shell in ["bash", "zsh", "fish", "powershell"] {
        let script = text(&hitmask().args(["completions", shell]).output().unwrap().stdout);
        assert_has(&script, &["tick-ms", "explain", "backends"]);
    }
}
