//! The generated layer of `bindings/go`: codes, rows with C's layout, and calls that return errors.
//!
//! A blank line stands between all fields and constants, so that `gofmt` has nothing to align.

use super::header::{Enum, Field, Function, Header, Row, Scalar};
use super::{File, NOTICE, camel_case, pascal_case};

const OBJECTS: [&str; 5] = ["Map", "Recording", "Results", "Skills", "Zone"];
/// The names that a `uint64_t` has when it is a handle.
const HANDLES: [&str; 9] =
    ["attached_to", "bodies", "body", "cast", "caster", "casts", "handles", "root", "target"];

pub fn files(header: &Header) -> Vec<File> {
    let file = |name: &str, imports: &str, items: String| {
        let text = format!("// Code {}\n\npackage hitmask\n\n{imports}\n{items}", notice());
        (format!("go/{name}.go"), text)
    };
    let codes = header.enums.iter().map(codes);
    let rows = header.rows.iter().map(|it| row(it, header));
    let sizes = header.rows.iter().map(|Row { name, .. }| {
        format!("\nvar _ [unsafe.Sizeof({name}{{}})]byte = [C.sizeof_Hitmask{name}]byte{{}}\n")
    });
    let is_call = |it: &&Function| {
        it.returns == "HitmaskStatus"
            && !it.name.ends_with("_bad_rows")
            && !it.name.ends_with("_free")
    };
    let calls = header.functions.iter().filter(is_call).map(call);
    let cgo = "// #include \"hitmask.h\"\nimport \"C\"\n\nimport (\n\t\"runtime\"\n\t\"unsafe\"\n)";
    vec![
        file("codes", "import \"strconv\"", codes.collect()),
        file("rows", "import \"time\"", rows.collect()),
        file("calls", cgo, sizes.chain(calls).collect()),
    ]
}

/// Go's tools know a generated file by "Code generated … DO NOT EDIT."
fn notice() -> String {
    NOTICE.replacen('G', "g", 1)
}

fn exported(name: &str) -> String {
    let words = name.trim_end_matches("_ns").split('_').map(pascal_case);
    words
        .map(|it| if it == "Id" || it == "Ok" || it == "Csv" { it.to_uppercase() } else { it })
        .collect()
}

fn comment(docs: &[String], indent: &str) -> String {
    docs.iter().map(|line| format!("{indent}// {line}").trim_end().to_owned() + "\n").collect()
}

fn codes(Enum { name, docs, codes }: &Enum) -> String {
    let (prefix, kind) = match name.as_str() {
        "Given" | "Interface" => (name.to_lowercase(), None),
        "Skill" => (name.clone(), Some("SkillFlags")),
        _ => (name.clone(), Some(name.as_str())),
    };
    let typed = kind.map_or(String::new(), |kind| format!(" {kind}"));
    let constants = Vec::from_iter(codes.iter().map(|code| {
        let (docs, name) = (comment(&code.docs, "\t"), exported(&code.name.to_lowercase()));
        format!("{docs}\t{prefix}{name}{typed} = {}\n", code.value)
    }));
    let constants = format!("\nconst (\n{})\n", constants.join("\n"));
    let Some(kind) = kind else { return constants };
    let cases = String::from_iter(codes.iter().map(|code| {
        let words = code.name.to_lowercase().replace('_', " ");
        format!("\tcase {}:\n\t\treturn \"{words}\"\n", code.value)
    }));
    format!(
        "\n{}type {kind} uint32\n{constants}\nfunc (code {kind}) String() string {{\n\
         \tswitch code {{\n{cases}\t}}\n\treturn strconv.Itoa(int(code))\n}}\n",
        comment(docs, "")
    )
}

fn field_type(row: &str, field: &Field) -> String {
    let scalar = match (row, field.name.as_str(), field.scalar) {
        (_, name, Scalar::U64) if HANDLES.contains(&name) => "Handle",
        (_, name, Scalar::U64) if name.ends_with("_ns") => "time.Duration",
        (_, "skill", _) => "Skill",
        ("BadRow", "status", _) => "Status",
        ("Event", "kind", _) => "EventKind",
        ("Extra", "kind", _) => "ExtraKind",
        ("ShapePart", "kind", _) => "Shape",
        ("Targeting", "order", _) => "Order",
        ("Targeting", "rules", _) => "Rule",
        ("Verdict", "reason", _) => "Reason",
        (.., Scalar::U8) => "byte",
        (.., Scalar::U32) => "uint32",
        (.., Scalar::U64) => "uint64",
        (.., Scalar::F32) => "float32",
        (.., Scalar::F64) => "float64",
    };
    field.count.map_or(scalar.into(), |count| format!("[{count}]{scalar}"))
}

/// A field with a flag in `given` is private, and has a method that sets both.
fn row(Row { name: row, docs, fields, .. }: &Row, header: &Header) -> String {
    let flags = header.enums.iter().filter(|it| it.name == "Given").flat_map(|it| &it.codes);
    let has_flags = fields.iter().any(|it| it.name == "given");
    let stem = |field: &Field| match field.name.as_str() {
        "x" | "y" => "position".to_owned(),
        name => name.trim_end_matches("_x").trim_end_matches("_y").to_owned(),
    };
    let is_optional =
        |field: &Field| has_flags && flags.clone().any(|it| it.name.to_lowercase() == stem(field));

    let declarations = Vec::from_iter(fields.iter().map(|field| {
        let (name, kind) = (field.name.as_str(), field_type(row, field));
        let docs = comment(&field.docs, "\t");
        if is_optional(field)
            || ["given", "reserved", "text"].contains(&name)
            || (row == "Event" && name == "reason")
        {
            format!("\t{} {kind}\n", private(name))
        } else if name.starts_with("is_") || name.starts_with("has_") {
            format!(
                "{}\t{} bool\n\n\t_ [3]byte\n",
                docs.replace("// 1 if", "// Whether"),
                exported(name)
            )
        } else {
            format!("{docs}\t{} {kind}\n", exported(name))
        }
    }));
    let is_second = |field: &Field| field.name == "y" || field.name.ends_with("_y");
    let setters = fields.iter().filter(|it| is_optional(it) && !is_second(it)).map(|field| {
        let (name, kind, stem) = (private(&field.name), field_type(row, field), stem(field));
        let (parameters, targets) = match name.strip_suffix('X') {
            Some(point) => ("x, y", format!("row.{point}X, row.{point}Y")),
            None if name == "x" => ("x, y", "row.x, row.y".into()),
            None => ("value", format!("row.{name}")),
        };
        let docs = comment(&field.docs, "").replace(", along the plane's first axis", "");
        let name = exported(&stem);
        format!(
            "\n// With{name} returns a copy with `{stem}` given.\n{docs}\
             func (row {row}) With{name}({parameters} {kind}) {row} {{\n\
             \t{targets} = {parameters}\n\trow.given |= given{name}\n\treturn row\n}}\n"
        )
    });
    let (docs, declarations) = (comment(docs, ""), declarations.join("\n"));
    format!("\n{docs}type {row} struct {{\n{declarations}}}\n{}", String::from_iter(setters))
}

fn private(name: &str) -> String {
    camel_case(name) + if ["map", "range"].contains(&name) { "_" } else { "" }
}

/// A pointer and the count after it become a slice. The message of a failure is kept per thread,
/// so the goroutine stays on its own until that is read.
fn call(Function { name, parameters, .. }: &Function) -> String {
    let (mut inputs, mut arguments, mut holds) = (Vec::new(), Vec::new(), String::new());
    let mut parameters = parameters.iter().peekable();
    while let Some((spelt, c_name)) = parameters.next() {
        let name = private(c_name);
        let base = spelt.trim_start_matches("const ").trim_end_matches([' ', '*']);
        let stars = "*".repeat(spelt.matches('*').count());
        let kind = match base.trim_start_matches("Hitmask") {
            "uint64_t" if HANDLES.contains(&c_name.as_str()) => "Handle",
            "size_t" => "int",
            "float" => "float32",
            "char" => "byte",
            "Judge" => "C.HitmaskJudge",
            other => other.trim_end_matches("_t"),
        };
        let cast = |pointer: &str| format!("({stars}C.{base})(unsafe.Pointer({pointer}))");
        let (kind, argument) = if OBJECTS.contains(&kind) && stars == "**" {
            ("*object".into(), cast(&format!("&{name}.pointer")))
        } else if OBJECTS.contains(&kind) {
            holds += &format!(
                "\tif !{name}.hold() {{\n\t\treturn ErrClosed\n\t}}\n\tdefer {name}.release()\n"
            );
            ("*object".into(), format!("(*C.{base})({name}.raw())"))
        } else if kind == "void" {
            ("unsafe.Pointer".into(), name.clone())
        } else if stars.is_empty() {
            (kind.into(), format!("C.{base}({name})"))
        } else if parameters.next_if(|(next, _)| next == "size_t").is_some() {
            (
                format!("[]{kind}"),
                cast(&format!("first({name})")) + &format!(", C.size_t(len({name}))"),
            )
        } else {
            (format!("{stars}{kind}"), cast(&name))
        };
        inputs.push(format!("{name} {kind}"));
        arguments.push(argument);
    }
    format!(
        "\nfunc c{}({}) error {{\n{holds}\truntime.LockOSThread()\n\tdefer runtime.UnlockOSThread()\n\
         \treturn failure(C.{name}({}))\n}}\n",
        pascal_case(name.trim_start_matches("hitmask_")),
        inputs.join(", "),
        arguments.join(", ")
    )
}
