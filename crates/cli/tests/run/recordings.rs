//! `--record`, and its recordings in place of the files.

use crate::manual::root;
use crate::support::{Run, assert_has, hitmask, text};
use std::fs;
use std::path::Path;
use std::process::Output;

/// Runs any subcommand in a folder.
pub fn call(folder: &Path, line: &str) -> Output {
    hitmask().current_dir(folder).args(line.split_whitespace()).output().unwrap()
}

#[track_caller]
pub fn printed(folder: &Path, line: &str) -> String {
    let output = call(folder, line);
    assert!(output.status.success(), "{line}: {}", text(&output.stderr));
    text(&output.stdout)
}

#[track_caller]
pub fn assert_refused(folder: &Path, line: &str, words: &[&str]) {
    let output = call(folder, line);
    assert_eq!((output.status.code(), &*text(&output.stdout)), (Some(2), ""), "{line}");
    assert_has(&text(&output.stderr), words);
}

/// Changes a recording's bytes before its checksum, and makes that fit again.
fn resealed(mut bytes: Vec<u8>, change: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let (sealed, checksum) = bytes.split_last_chunk_mut().unwrap();
    change(sealed);
    *checksum = xxhash_rust::xxh3::xxh3_64(sealed).to_le_bytes();
    bytes
}

fn replace(bytes: &mut [u8], old: &str, new: &str) {
    let at = bytes.windows(old.len()).position(|it| it == old.as_bytes()).unwrap();
    bytes[at..][..old.len()].copy_from_slice(new.as_bytes());
}

/// Groups, parts, composed skills, walls, doors, tiles and a rewind.
fn keep() -> (Run, &'static str) {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/frozen/keep");
    let names = ["crowd.csv", "skills.toml", "casts.csv", "moves.csv", "walls.csv", "tiles.csv"];
    let add = |run: Run, name| run.file(name, fs::read(folder.join(name)).unwrap());
    (names.into_iter().fold(Run::new(), add), "--tile-size 2 --plane xy --seed 7 --history-ms 200")
}

#[track_caller]
fn assert_replays(run: Run, flags: &str) -> Run {
    let run = run.flags(flags);
    let plain = ["table", "csv", "json"].map(|format| (format, run.output(format)));
    let run = run.flags(&format!("{flags} --record it"));
    for (format, rows) in plain {
        assert_eq!(run.output(format), rows);
        let again = call(
            run.folder.path(),
            &format!("run --recording it --backend scalar --format {format}"),
        );
        assert_eq!((text(&again.stdout), text(&again.stderr)), (rows, String::new()));
    }
    run
}

#[test]
fn a_recording_gives_the_rows_of_its_run_in_every_format() {
    let (run, flags) = keep();
    assert_replays(run, flags);
}

#[test]
fn so_does_one_of_each_half_of_a_run() {
    let (run, flags) = keep();
    let first = assert_replays(run, &format!("{flags} --until-ms 520 --save half"));
    assert_replays(first.without("crowd"), &format!("{flags} --resume half"));
}

#[test]
fn rows_that_the_tick_after_the_end_gives_are_kept() {
    let run = Run::new()
        .skill("shape = 'circle'; radius = 2; motion = 'straight'; speed = 1; range = 9")
        .crowd("id,x,y\n1,90,0")
        .moves("time_ms,id,x,y\n150,2,0,0");
    let first = assert_replays(run, "--until-ms 100 --save half");
    assert_eq!(first.timeline(), "2@100");
    assert_eq!(assert_replays(first.without("crowd"), "--resume half").timeline(), "");
}

#[test]
fn a_recording_is_explained_and_drawn_as_its_files_are() {
    let folder = tempfile::tempdir().unwrap();
    let folder = folder.path();
    for name in ["crowd.csv", "skills.toml", "casts.csv", "moves.csv"] {
        fs::copy(root().join("examples/battle").join(name), folder.join(name)).unwrap();
    }
    let files = "--crowd crowd.csv --skills skills.toml --casts casts.csv --moves moves.csv";
    let verdicts =
        printed(folder, &format!("run {files} --record it --explain squire --format csv"));
    // A recording has every tick of a flight, so a moving shape is judged more often.
    let reasons = |rows: &str| {
        let reason = |row: &str| row.split(',').skip(6).collect::<String>();
        rows.lines().map(reason).collect::<Vec<_>>()
    };
    let again = printed(folder, "run --recording it --explain squire --format csv");
    assert_eq!(reasons(&again), reasons(&verdicts));

    printed(folder, &format!("draw {files} --out files.svg"));
    printed(folder, "draw --recording it --out recorded.svg");
    let read = |name| fs::read_to_string(folder.join(name)).unwrap();
    assert!(read("files.svg") == read("recorded.svg"));
}

#[test]
fn names_stay_text() {
    let run = Run::new()
        .crowd("id,x,y\n=1+1,3,0\n</script>\x1b[2J,4,0")
        .casts("cast,skill,x,y\n@A1,s,0,0");
    let run = assert_replays(run, "");
    let folder = run.folder.path();
    assert_has(&printed(folder, "run --recording it --format csv"), &["'@A1,'=1+1,"]);
    assert!(!printed(folder, "run --recording it").contains('\x1b'));
    for (command, name) in [("draw", "a.html"), ("draw", "a.svg"), ("playground", "b.html")] {
        printed(folder, &format!("{command} --recording it --out {name}"));
        assert!(!fs::read_to_string(folder.join(name)).unwrap().contains("</script>\x1b"));
    }
    assert_has(&fs::read_to_string(folder.join("b.html")).unwrap(), &["'=1+1", "'@A1"]);
}

#[test]
fn a_replay_that_differs_says_from_which_tick_on() {
    let run = Run::new().casts("skill,x,y,time_ms\ns,0,0,0\ns,0,0,70").flags("--record it");
    let (rows, folder) = (run.output("csv"), run.folder.path());
    // The hash of the last tick's events comes last.
    let other_hash = |sealed: &mut [u8]| sealed[sealed.len() - 2] ^= 1;
    fs::write(folder.join("it"), resealed(fs::read(folder.join("it")).unwrap(), other_hash))
        .unwrap();
    let output = call(folder, "run --recording it --format csv");
    assert_eq!((output.status.code(), text(&output.stdout)), (Some(0), rows));
    assert_has(&text(&output.stderr), &["warning: it: ", "differs", "tick 2 on", "100 ms"]);
}

#[test]
fn a_bad_recording_is_refused_by_every_subcommand() {
    let run = Run::new().flags("--record good --save snapshot");
    run.output("csv");
    let folder = run.folder.path();
    let good = fs::read(folder.join("good")).unwrap();
    let mut damaged = good.clone();
    damaged[good.len() / 2] ^= 1;
    let with = |old, new| resealed(good.clone(), |bytes| replace(bytes, old, new));
    for (bytes, cause) in [
        (Vec::new(), "cut short"),
        (good[..good.len() - 9].to_vec(), "cut short"),
        (damaged, "damaged"),
        (b"id,x,y\n1,2,3\n".to_vec(), "not a recording"),
        (fs::read(folder.join("snapshot")).unwrap(), "a snapshot, and not a recording"),
        (resealed(good.clone(), |bytes| bytes[8] = 99), "format version 99"),
        (with("_run\":1", "_run\":2"), "note has format version 2"),
        (with("\"tick_ns\":50000000", "\"tick_ns\":       0"), "note is inconsistent"),
        (with("[[\"1\",0,0]]", "[         ]"), "lacks a cast"),
    ] {
        fs::write(folder.join("bad"), bytes).unwrap();
        for command in ["run", "draw --out a.svg", "playground", "plan"] {
            assert_refused(folder, &format!("{command} --recording bad"), &["bad: ", cause]);
        }
    }
}

#[test]
fn flags_that_do_not_go_with_a_recording_are_refused() {
    let run = Run::new().flags("--record it");
    run.output("csv");
    let files = "--skills skills.toml --casts casts.csv";
    for (line, words) in [
        ("run --recording it --crowd crowd.csv", "cannot be used with"),
        ("run --recording it --seed 1", "cannot be used with"),
        ("run --recording it --record other", "cannot be used with"),
        ("draw --recording it --plane xy --out a.svg", "cannot be used with"),
        ("playground --recording it --skills skills.toml", "cannot be used with"),
        ("plan --recording it --scene zone", "cannot be used with"),
        (&format!("run --resume it {files}"), "it: this is a recording, and not a snapshot"),
        (&format!("run --crowd it {files}"), "give it to --recording"),
        (&format!("run --crowd crowd.csv {files} --by 1"), "needs --recording"),
        (&format!("run --crowd crowd.csv {files} --record crowd.csv"), "would overwrite"),
        (&format!("run --crowd crowd.csv {files} --record a --save a"), "a file each"),
        ("run --recording it --by 2", "--by: "),
        ("run --recording it --of t", "no skill `t`"),
        ("run --recording it --from-ms 9", "runs from 0 to 0 ms"),
    ] {
        assert_refused(run.folder.path(), line, &[words]);
    }
}
