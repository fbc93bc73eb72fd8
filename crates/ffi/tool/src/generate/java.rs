//! The generated layer of `bindings/java`: the header's numbers, its functions on both sides of JNI,
//! the public enums, and the getters of answers.

use super::header::{Field, Function, Header, Row, Scalar};
use super::{File, NOTICE, camel_case, pascal_case};
use std::path::Path;

const CLASSES: &str = "java/src/main/java/hitmask";

/// Enums within a class that is written by hand: the class, their name there, and in the header.
const NESTED_ENUMS: [(&str, &str, &str); 8] = [
    ("Body", "Field", "Field"),
    ("Event", "Kind", "EventKind"),
    ("Event", "Ending", "Ending"),
    ("Event", "ExitReason", "ExitReason"),
    ("Judge", "Answer", "Answer"),
    ("Skills", "LoadOption", "Load"),
    ("Targeting", "Order", "Order"),
    ("Zone", "RestoreOption", "Restore"),
];

/// Answers, and the fields whose getters are written by hand. Without any, the whole class is
/// generated.
const ANSWERS: [(&str, &[&str]); 7] = [
    ("Counters", &[]),
    ("Event", &["kind", "reason"]),
    ("Flight", &[]),
    ("Ground", &[]),
    ("Verdict", &["reason"]),
    ("WallHit", &[]),
    ("ZoneInfo", &["next_due_ns", "bodies", "casts"]),
];

/// Codes that Java says in other ways: by no exception, and by `restoreAt`.
const HIDDEN_CODES: [&str; 2] = ["OK", "NEW_CLOCK"];

pub fn files(header: &Header) -> Vec<File> {
    // The one function with a callback is written by hand.
    let is_plain = |it: &&Function| it.parameters.iter().all(|(kind, _)| kind != "HitmaskJudge");
    let functions = Vec::from_iter(header.functions.iter().filter(is_plain));
    let mut files = vec![
        exports(&functions),
        natives(&functions),
        numbers(header),
        class("Reason", &enumeration(header, "Reason", "Reason")),
        class("Status", &enumeration(header, "Status", "Status")),
    ];
    let mut regions = std::collections::BTreeMap::<_, Vec<_>>::new();
    for (owner, name, source) in NESTED_ENUMS {
        regions.entry(owner).or_default().push(enumeration(header, name, source));
    }
    for (name, by_hand) in ANSWERS {
        let row = header.rows.iter().find(|row| row.name == name).expect("the header has the row");
        let members = getters(row, by_hand);
        if by_hand.is_empty() {
            let (docs, members) = (javadoc(&row.docs), indent(&members));
            let import = format!("import static hitmask.Header.{name}Row.*;");
            let text = format!(
                "{import}\n\n{docs}public final class {name} extends Row {{\n{members}}}\n"
            );
            files.push(class(name, &text));
        } else {
            regions.entry(name).or_default().push(members);
        }
    }
    files.extend(regions.into_iter().map(|(owner, parts)| with_region(owner, &parts.join("\n"))));
    files
}

fn class(name: &str, text: &str) -> File {
    (format!("{CLASSES}/{name}.java"), format!("// {NOTICE}\npackage hitmask;\n\n{text}"))
}

/// A class that is written by hand, with new members between its two marks.
fn with_region(name: &str, members: &str) -> File {
    let path = format!("{CLASSES}/{name}.java");
    let stored = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../../bindings").join(&path);
    let text = std::fs::read_to_string(stored).expect("the class exists").replace('\r', "");
    let marks = text.find("    // BEGIN GENERATED").zip(text.find("    // END GENERATED"));
    let (begin, end) = marks.unwrap_or_else(|| panic!("{path} lacks its marks"));
    let region = indent(&format!("// BEGIN GENERATED\n// {NOTICE}\n\n{members}\n"));
    (path, format!("{}{region}{}", &text[..begin], &text[end..]))
}

fn numbers(header: &Header) -> File {
    let group = |name: String, numbers: Vec<(String, u64)>| {
        let line = |(name, value)| format!("    static final int {name} = {value};\n");
        format!(
            "\nstatic final class {name} {{\n{}}}\n",
            String::from_iter(numbers.into_iter().map(line))
        )
    };
    let is_public = |name: &str| {
        ["Reason", "Status"].contains(&name)
            || name != "Restore" && NESTED_ENUMS.iter().any(|nested| nested.2 == name)
    };
    let codes = header.enums.iter().filter(|it| !is_public(&it.name)).map(|it| {
        group(
            it.name.clone(),
            it.codes.iter().map(|code| (code.name.clone(), code.value)).collect(),
        )
    });
    let rows = header.rows.iter().map(|row| {
        let mut numbers = vec![("SIZE".to_owned(), row.size as u64)];
        for field in row.fields.iter().filter(|field| field.name != "reserved") {
            let name = field.name.to_uppercase();
            numbers.push((name.clone(), field.offset as u64));
            numbers.extend(field.count.map(|count| (name + "_COUNT", count as u64)));
        }
        group(format!("{}Row", row.name), numbers)
    });
    let groups = indent(&String::from_iter(codes.chain(rows)));
    let docs = "/** The codes that users do not see, and the size of each row and the offsets of its fields. */";
    class(
        "Header",
        &format!("{docs}\nfinal class Header {{\n    private Header() {{ }}\n{groups}}}\n"),
    )
}

fn enumeration(header: &Header, name: &str, source: &str) -> String {
    let source = header.enums.iter().find(|it| it.name == source).expect("the header has the enum");
    let codes =
        Vec::from_iter(source.codes.iter().filter(|code| !HIDDEN_CODES.contains(&&*code.name)));
    let constants =
        codes.iter().map(|code| format!("{}{}({})", javadoc(&code.docs), code.name, code.value));
    let mut members = Vec::from_iter(constants).join(",\n");
    members += &format!(";\n\nfinal int code;\n\n{name}(int code) {{\n    this.code = code;\n}}\n");
    if ["Status", "Reason", "Kind", "Ending", "ExitReason"].contains(&name) {
        assert!(codes.iter().zip(1..).all(|(code, value)| code.value == value), "{name} has gaps");
        members += &format!("\nprivate static final {name}[] ALL = values();\n\n");
        members += &format!("static {name} of(int code) {{\n    return ALL[code - 1];\n}}\n");
    }
    // All that an interface has is public.
    let public = if name == "Answer" { "" } else { "public " };
    format!("{}{public}enum {name} {{\n{}}}\n", javadoc(&source.docs), indent(&members))
}

fn getters(row: &Row, by_hand: &[&str]) -> String {
    let getter = |field: &Field| {
        let is_flag = field.name.starts_with("is_") || field.name.starts_with("has_");
        let kind = java_type(field.scalar);
        let value = format!("get{}({})", pascal_case(kind), field.name.to_uppercase());
        let (kind, value) = if is_flag { ("boolean", value + " != 0") } else { (kind, value) };
        let (docs, name) = (javadoc(&field.docs), member(&field.name));
        format!("\n{docs}public {kind} {name}() {{\n    return {value};\n}}\n")
    };
    let fields = row.fields.iter().filter(|it| it.count.is_none() && it.name != "reserved");
    let getters = String::from_iter(fields.filter(|it| !by_hand.contains(&&*it.name)).map(getter));
    format!(
        "/** A blank one, to be filled. */\npublic {}() {{\n    super(SIZE);\n}}\n{getters}",
        row.name
    )
}

fn java_type(scalar: Scalar) -> &'static str {
    match scalar {
        Scalar::U8 | Scalar::U32 => "int",
        Scalar::U64 => "long",
        Scalar::F32 => "float",
        Scalar::F64 => "double",
    }
}

fn member(name: &str) -> String {
    camel_case(&name.replace("_ns", "_nanos"))
}

/// A value of this C type in Java and in Rust. Pointers are longs.
fn jni_types(kind: &str) -> (&'static str, &'static str) {
    match kind {
        "float" => ("float", "f32"),
        "uint32_t" | "size_t" | "HitmaskStatus" => ("int", "i32"),
        _ => ("long", "i64"),
    }
}

/// The word of `Call.out` that takes the place of this parameter.
fn out_word((kind, name): &(String, String)) -> Option<usize> {
    match (kind.as_str(), name.as_str()) {
        (_, "offsets") => Some(2),
        ("size_t *", _) | ("uint32_t *", "flags") => Some(1),
        _ => (kind.ends_with("**") || kind == "uint32_t *").then_some(0),
    }
}

/// What Java passes: each parameter's C type and name.
fn passed(function: &Function) -> Vec<(&str, &str)> {
    let (outs, others): (Vec<_>, _) =
        function.parameters.iter().partition(|it| out_word(it).is_some());
    let others = others.into_iter().map(|(kind, name)| (kind.as_str(), name.as_str()));
    others.chain(outs.first().map(|_| ("void *", "out"))).collect()
}

fn method(function: &Function) -> String {
    camel_case(function.name.trim_start_matches("hitmask_"))
}

fn natives(functions: &[&Function]) -> File {
    let declare = |function: &&Function| {
        let parameter = |(kind, name)| format!("{} {}", jni_types(kind).0, member(name));
        let parameters = Vec::from_iter(passed(function).into_iter().map(parameter)).join(", ");
        let line = format!(
            "static native {} {}({parameters});",
            jni_types(&function.returns).0,
            method(function)
        );
        wrap(&line).join("\n        ") + "\n"
    };
    let methods = indent(&String::from_iter(functions.iter().map(declare)));
    let docs = "/** The functions of hitmask.h, with addresses as longs. {@code out} is {@link Call#out}. */";
    let start = "    static {\n        Loader.load();\n    }\n\n    private Native() { }\n";
    class("Native", &format!("{docs}\nfinal class Native {{\n{start}\n{methods}}}\n"))
}

fn exports(functions: &[&Function]) -> File {
    let export = |function: &&Function| {
        let parameter = |(kind, name)| format!(", {name}: {}", jni_types(kind).1);
        let parameters = String::from_iter(passed(function).into_iter().map(parameter));
        let argument = |it: &(String, String)| match out_word(it) {
            Some(word) => format!("word(out, {word})"),
            None => format!("{} as _", it.1),
        };
        let arguments = Vec::from_iter(function.parameters.iter().map(argument)).join(", ");
        let (method, returns) = (method(function), jni_types(&function.returns).1);
        format!(
            "\n#[unsafe(no_mangle)]\nunsafe extern \"system\" fn Java_hitmask_Native_{method}\
             (_: *mut JNIEnv, _: jclass{parameters}) -> {returns} {{\n    \
             unsafe {{ {}({arguments}) as _ }}\n}}\n",
            function.name
        )
    };
    let start = "//! The methods of `hitmask.Native`.\n\
        #![allow(unused_unsafe, reason = \"a few of the functions are safe\")]\n\n\
        use crate::word;\nuse hitmask_ffi::c::*;\nuse jni_sys::{JNIEnv, jclass};\n";
    let exports = String::from_iter(functions.iter().map(export));
    ("java/native/src/exports.rs".into(), format!("// {NOTICE}\n{start}{exports}"))
}

/// The header's comment, with Java's names for what it quotes.
fn javadoc(docs: &[String]) -> String {
    let text = docs.join(" ");
    let sentences = text.split_inclusive(". ").filter(|it| !it.ends_with(" bytes."));
    let text = String::from_iter(sentences).replace("1 if ", "Whether ");
    let piece = |(index, piece): (usize, &str)| match piece.strip_prefix("hitmask_") {
        _ if index % 2 == 0 => piece.to_owned(),
        Some("bad_rows") => "{@link HitmaskException#badRows}".into(),
        Some("skills_load") => "{@link Skills#load}".into(),
        Some("set_numbers") => "{@link Zone#set}".into(),
        Some(name) => {
            let name = name.trim_start_matches("zone_").trim_end_matches("_with");
            format!("{{@link Zone#{}}}", camel_case(name))
        }
        None if ["at_x", "from_x", "direction_x", "caster_id", "order_by"].contains(&piece) => {
            format!("{{@code {}}}", member(piece))
        }
        None => format!("{{@code {piece}}}"),
    };
    match &wrap(&String::from_iter(text.split('`').enumerate().map(piece)))[..] {
        [line] => format!("/** {line} */\n"),
        lines => format!("/**\n * {}\n */\n", lines.join("\n * ")),
    }
}

fn wrap(text: &str) -> Vec<String> {
    let mut lines: Vec<String> = Vec::new();
    for word in text.split_whitespace() {
        match lines.last_mut().filter(|line| line.len() + word.len() < 104) {
            Some(line) => *line = format!("{line} {word}"),
            None => lines.push(word.into()),
        }
    }
    lines
}

fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned() + "\n").collect()
}
