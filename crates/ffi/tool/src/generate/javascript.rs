//! The generated layer of `bindings/javascript`: codes by their words, and where each row has its fields.

use super::header::{Enum, Field, Header, Row};
use super::{File, NOTICE, camel_case};

pub fn files(header: &Header) -> Vec<File> {
    let mut text = format!("// {NOTICE}\n");
    text.extend(header.enums.iter().map(codes));
    text.extend(header.rows.iter().map(row));
    let names = header.functions.iter().map(|function| format!("\n  | \"{}\"", function.name));
    text += &format!("\nexport type FunctionName ={};\n", String::from_iter(names));
    vec![("javascript/src/header.ts".into(), text)]
}

fn codes(Enum { name, codes, .. }: &Enum) -> String {
    // These codes are named after fields, which are keys. All others are words of skill files.
    let word: fn(&str) -> String =
        if name == "Given" || name == "Field" { camel_case } else { str::to_lowercase };
    let lines = codes.iter().map(|code| format!("  {}: {},\n", word(&code.name), code.value));
    format!("\nexport const {name} = {{\n{}}} as const;\n", String::from_iter(lines))
}

fn row(Row { name, size, fields, .. }: &Row) -> String {
    let table = |value: fn(&Field) -> String| {
        let used = fields.iter().filter(|field| field.name != "reserved");
        let line = |field: &Field| format!("    {}: {},\n", camel_case(&field.name), value(field));
        String::from_iter(used.map(line))
    };
    let offsets = table(|field| field.offset.to_string());
    let types = table(|field| format!("\"{:?}\"", field.scalar));
    format!(
        "\nexport const {name} = {{\n  size: {size},\n  at: {{\n{offsets}  }},\n  \
         types: {{\n{types}  }},\n}} as const;\n"
    )
}
