//! Under a limit on memory, the command answers or refuses. It never aborts.

use crate::support::{Run, assert_has, table, text};
use std::fs;
use std::io::Write;
use std::process::{Command, Output, Stdio};

fn within_400_mb(command: &Command) -> Output {
    let mut shell = Command::new("sh");
    shell.args(["-c", "ulimit -v 400000 && exec \"$@\"", "sh"]).arg(command.get_program());
    shell.args(command.get_args()).current_dir(command.get_current_dir().unwrap()).output().unwrap()
}

#[track_caller]
fn assert_does_not_fit(command: &Command) -> String {
    let output = within_400_mb(command);
    assert_eq!(
        (output.status.code(), output.stdout.len()),
        (Some(2), 0),
        "{}",
        text(&output.stderr)
    );
    assert_has(&text(&output.stderr), &["would not fit in memory"]);
    text(&output.stderr)
}

#[test]
fn a_replay_within_the_limits_may_still_not_fit() {
    for keys in [
        "",
        "duration_ms = 100; rehit = 'reentry'",
        "windup_ms = 100; duration_ms = 100",
        "motion = 'expand'; speed = 1",
    ] {
        let run = Run::new().circle(keys).crowd(table("x,y", 3000, |_| "1,1".into())).casts(table(
            "skill,x,y",
            3000,
            |_| "s,0,0".into(),
        ));
        assert_does_not_fit(&run.flags("--threads 1").command("csv"));
    }
}

#[test]
fn a_large_crowd_is_run_saved_and_resumed_or_else_refused() {
    let mut refusals = 0;
    for bodies in [300_000, 1_000_000, 1_500_000, 2_500_000, 5_000_000] {
        let mut answers = |run: &Run| {
            let output = within_400_mb(&run.command("csv"));
            let message = text(&output.stderr);
            if !output.status.success() {
                assert_eq!((output.status.code(), output.stdout.len()), (Some(2), 0), "{message}");
                assert_has(&message, &["would not fit in memory"]);
                assert!(bodies > 300_000, "{message}");
                refusals += 1;
            }
        };
        let run = large_crowd(bodies);
        answers(&run);
        let run = run.flags("--save zone");
        answers(&run);
        run.output("csv");
        answers(&run.without("crowd").flags("--resume zone"));
    }
    assert!(refusals >= 3);
}

#[test]
fn a_long_table_of_any_kind_is_refused_before_memory_runs_out() {
    const ROWS: usize = 3_000_000;
    for run in [
        Run::new().crowd(table("id,x,y", ROWS, |row| format!("orc_{row},1,1"))),
        Run::new().casts(table("skill,x,y", ROWS, |_| "s,90,0".into())),
        Run::new().moves(table("time_ms,id,x", ROWS, |_| "0,1,9".into())),
    ] {
        assert_has(&assert_does_not_fit(&run.command("csv")), &[".csv: "]);
    }
}

fn large_crowd(bodies: usize) -> Run {
    Run::new().crowd(table("x,y", bodies, |row| format!("{},{}", row % 2000, row / 2000)))
}

#[test]
fn an_interrupted_save_leaves_no_temporary_file() {
    let run = large_crowd(1_000_000).flags("--save zone");
    let has_draft = || {
        let mut files = fs::read_dir(&run.folder).unwrap().flatten();
        files.any(|file| file.file_name().to_string_lossy().starts_with(".hitmask-"))
    };
    // The draft lasts for milliseconds, so the signal may come too late.
    let was_interrupted = (0..20).any(|_| {
        let mut child = run.command("csv").stdout(Stdio::null()).spawn().unwrap();
        let mut shell = Command::new("sh");
        shell.args(["-c", &format!("read go && kill -INT {}", child.id())]).stdin(Stdio::piped());
        let mut shell = shell.spawn().unwrap();
        let mut trigger = shell.stdin.take().unwrap();
        while child.try_wait().unwrap().is_none() {
            if has_draft() {
                writeln!(trigger).unwrap();
                break;
            }
        }
        drop(trigger);
        shell.wait().unwrap();
        child.wait().unwrap();
        assert!(!has_draft());
        fs::remove_file(run.folder.path().join("zone")).is_err()
    });
    assert!(was_interrupted);
}

#[test]
fn an_endless_row_is_refused() {
    let run = Run::new().crowd(format!("x,y\n3,0{}\n4,0", ",".repeat(30_000_000)));
    run.is_refused(&["crowd.csv: line 2", "16 MiB"]);
}

#[test]
fn a_plan_heeds_the_limit() {
    let mut plan = crate::support::hitmask();
    plan.current_dir(".").args([
        "plan",
        "--keep-density",
        "--bodies",
        "3000000",
        "--max-seconds",
        "3600",
    ]);
    assert_does_not_fit(&plan);
}
