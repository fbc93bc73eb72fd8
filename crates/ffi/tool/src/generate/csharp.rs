//! The generated layer of `bindings/csharp`: enums, structs and imports.

use super::header::{Enum, Field, Function, Header, Row, Scalar};
use super::{File, NOTICE, camel_case, pascal_case};

const FLAGS: [&str; 5] = ["Load", "Skill", "Rule", "Given", "Restore"];
const INTERNAL: [&str; 3] = ["Interface", "Given", "ExtraKind"];

pub fn files(header: &Header) -> Vec<File> {
    let file = |name: &str, items: Vec<String>| {
        let text = format!("// {NOTICE}\nnamespace Hitmask;\n\n{}", items.join("\n"));
        (format!("csharp/src/Generated/{name}.cs"), text)
    };
    let rows = header.rows.iter().filter(|row| row.name != "Point");
    let imports = String::from_iter(header.functions.iter().map(import));
    let native = format!(
        "internal static unsafe class Native\n{{\n    private const string Library = \"hitmask_ffi\";\n{imports}}}\n"
    );
    vec![
        file("Codes", header.enums.iter().map(enumeration).collect()),
        file("Rows", rows.map(|row| structure(header, row)).collect()),
        file("Native", vec![native]),
    ]
}

/// C#'s name for a type of the header.
fn type_name(name: &str) -> &str {
    match name {
        "Name" => "NameKind",
        "Load" => "LoadOptions",
        "Skill" => "SkillTraits",
        "Shape" => "ShapeKind",
        "Rule" => "TargetingRules",
        "Field" => "BodyField",
        "Restore" => "RestoreOptions",
        "Event" => "CastEvent",
        "Point" => "Vector2",
        _ => name,
    }
}

fn enumeration(source: &Enum) -> String {
    let mut text = summary("", &source.docs, &[]);
    let is_flags = FLAGS.contains(&&*source.name);
    let access = if INTERNAL.contains(&&*source.name) { "internal" } else { "public" };
    text += if is_flags { "[Flags]\n" } else { "" };
    text += &format!("{access} enum {}\n{{\n", type_name(&source.name));
    text +=
        if is_flags { "    /// <summary>None of these.</summary>\n    None = 0,\n" } else { "" };
    for code in &source.codes {
        text += &summary("    ", &code.docs, &[]);
        text += &format!("    {} = {},\n", pascal_case(&code.name), code.value);
    }
    text + "}\n"
}

/// A field as C# has it: a pair of coordinates is one, and an array is several.
struct Member {
    name: String,
    kind: String,
    docs: Vec<String>,
}

fn members(row: &Row) -> Vec<Member> {
    let mut members = Vec::new();
    let mut fields = row.fields.iter();
    while let Some(field) = fields.next() {
        let member =
            |name: &str, kind: String| Member { name: name.into(), kind, docs: field.docs.clone() };
        let point = match field.name.as_str() {
            "x" => Some("position"),
            "x1" => Some("start"),
            "x2" => Some("end"),
            name => name.strip_suffix("_x"),
        };
        match (point, field.count, field.name.as_str()) {
            (Some(name), ..) => {
                fields.next();
                members.push(member(name, "Vector2".into()));
            }
            (_, Some(count), name) => {
                // Bytes go as whole words, since a record has no fixed buffers.
                let is_bytes = field.scalar == Scalar::U8;
                let (kind, count) =
                    if is_bytes { ("ulong".into(), count / 8) } else { (field_type(field), count) };
                let name = name.trim_end_matches('s');
                members.extend(
                    (0..count).map(|index| member(&format!("{name}{index}"), kind.clone())),
                );
            }
            (.., "elevation1") => members.push(member("start_elevation", field_type(field))),
            (.., "elevation2") => members.push(member("end_elevation", field_type(field))),
            (.., name) => members.push(member(name, field_type(field))),
        }
    }
    members
}

fn field_type(field: &Field) -> String {
    let docs = field.docs.join(" ");
    let code = docs.trim_start_matches("A ").strip_prefix("`Hitmask");
    match (field.name.as_str(), field.scalar, code.and_then(|rest| rest.split_once('`'))) {
        (.., Some((code, _))) => type_name(code),
        ("body" | "caster" | "target" | "attached_to", ..) => "BodyHandle",
        ("cast" | "root", ..) => "CastHandle",
        ("skill", ..) => "SkillId",
        ("index" | "order_by" | "bodies" | "casts", Scalar::U32, _) => "int",
        (_, Scalar::U8, _) => "byte",
        (_, Scalar::U32, _) => "uint",
        (_, Scalar::U64, _) => "ulong",
        (_, Scalar::F32, _) => "float",
        (_, Scalar::F64, _) => "double",
    }
    .into()
}

/// Fields that no user sees, or that code written by hand gives a better form.
fn is_private(row: &str, field: &str) -> bool {
    ["reserved", "has_", "text"].iter().any(|start| field.starts_with(start))
        || matches!((row, field), ("Extra", _) | ("Event", "reason") | ("ZoneInfo", "next_due_ns"))
}

fn structure(header: &Header, row: &Row) -> String {
    let pointer = format!("const Hitmask{} *", row.name);
    let mut parameters = header.functions.iter().flat_map(|function| &function.parameters);
    let is_passed = parameters.any(|(kind, _)| *kind == pointer) && row.name != "Extra";
    let has = |name: &str| row.fields.iter().any(|field| field.name == name);
    let flags = header.enums.iter().filter(|it| it.name == "Given" && has("given"));
    let optional = Vec::from_iter(flags.flat_map(|it| &it.codes).map(|it| it.name.to_lowercase()));

    let readonly = if is_passed { "" } else { "readonly " };
    let mut text = summary("", &row.docs, &row.fields) + "[StructLayout(LayoutKind.Sequential)]\n";
    text += &format!("public {readonly}partial record struct {}\n{{\n", type_name(&row.name));
    for Member { name, kind, docs } in members(row) {
        let (field, property, docs) =
            (camel_case(&name), pascal_case(&name), summary("    ", &docs, &row.fields));
        let hidden = format!("    private readonly {kind} {field};\n");
        text += &if name == "given" {
            "    private Given given;\n".into()
        } else if is_private(&row.name, &name) {
            hidden
        } else if optional.contains(&name) && name == "position" {
            // Programs compute with a position, so it is not nullable.
            format!(
                "    private {kind} {field};\n{docs}    public {kind} {property}\n    {{\n        \
                 readonly get => {field};\n        \
                 set => {field} = given.Write<{kind}>(Given.{property}, value);\n    }}\n"
            )
        } else if optional.contains(&name) {
            format!(
                "    private {kind} {field};\n{docs}    public {kind}? {property}\n    {{\n        \
                 readonly get => given.Read(Given.{property}, {field});\n        \
                 set => {field} = given.Write(Given.{property}, value);\n    }}\n"
            )
        } else if has(&format!("has_{name}")) {
            format!(
                "{hidden}{docs}    public {kind}? {property} => has{property} != 0 ? {field} : null;\n"
            )
        } else if name.starts_with("is_") {
            format!("{hidden}{docs}    public bool {property} => {field} != 0;\n")
        } else {
            let set = if is_passed { " set;" } else { "" };
            format!("{docs}    public {kind} {property} {{ get;{set} }}\n")
        };
    }
    text + "}\n"
}

fn import(function: &Function) -> String {
    let frees = function.name.ends_with("_free");
    let parameter = |(kind, name): &(String, String)| {
        let kind = if frees { "IntPtr".into() } else { parameter_type(kind) };
        format!("{kind} {}", camel_case(name))
    };
    let parameters = Vec::from_iter(function.parameters.iter().map(parameter)).join(", ");
    let returns = if function.returns.ends_with('*') {
        "IntPtr".into()
    } else {
        parameter_type(&function.returns)
    };
    format!(
        "\n    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]\n    \
         internal static extern {returns} {}({parameters});\n",
        function.name
    )
}

fn parameter_type(kind: &str) -> String {
    let base = kind.trim_start_matches("const ").trim_end_matches([' ', '*']);
    let name = match base {
        "uint8_t" | "char" => "byte",
        "uint32_t" => "uint",
        "uint64_t" => "ulong",
        "size_t" => "nuint",
        "HitmaskJudge" => "NativeJudge",
        _ => type_name(base.trim_start_matches("Hitmask")),
    };
    let is_object = ["Skills", "Map", "Zone", "Results", "Recording"].contains(&name);
    match (kind, kind.matches('*').count()) {
        (_, 0) => name.into(),
        (_, 1) if is_object => format!("{name}Object"),
        (_, 2) if is_object => format!("out {name}Object"),
        ("const char *", _) => "byte[]".into(),
        ("size_t *" | "uint32_t *", _) => format!("out {name}"),
        (_, 1) if base.starts_with("Hitmask") => format!("{name}*"),
        // C# has its own types for these numbers, such as handles.
        (_, 1) => "void*".into(),
        _ => format!("out {name}*"),
    }
}

/// The header's comment, with C#'s names for what it quotes, and without what only C must know.
fn summary(indent: &str, docs: &[String], fields: &[Field]) -> String {
    let text = docs.join(" ").replace("  ", " ").replace('&', "&amp;").replace("1 if ", "Whether ");
    let text = text.replace(", along the plane's first axis", "");
    let text = text.replace("Along the first axis of", "In");
    let is_for_c = |it: &&str| {
        it.ends_with(" bytes.") || it.starts_with("Zero it") || it.contains("its flag is")
    };
    let text = String::from_iter(text.split_inclusive(". ").filter(|it| !is_for_c(it)));
    let piece = |(index, piece): (usize, &str)| {
        if index % 2 == 0 {
            return piece.to_owned();
        }
        let name = match piece.strip_prefix("hitmask_") {
            Some("bad_rows") => "HitmaskException.BadRows".into(),
            Some("skills_load") => "Skills.Load".into(),
            Some(name) => format!(
                "Zone.{}",
                pascal_case(name.trim_start_matches("zone_").trim_end_matches("_with"))
            ),
            None if fields.iter().any(|field| field.name == piece) => pascal_case(piece),
            None => type_name(piece.trim_start_matches("Hitmask")).to_owned(),
        };
        format!("<c>{name}</c>")
    };
    let text = String::from_iter(text.trim().split('`').enumerate().map(piece));
    format!("{indent}/// <summary>{text}</summary>\n")
}
