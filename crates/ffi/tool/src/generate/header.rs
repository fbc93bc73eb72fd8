//! The codes, rows and functions of `hitmask.h`, which `cbindgen` writes in a regular form.

use anyhow::{Context, Result, bail};

pub struct Header {
    pub enums: Vec<Enum>,
    pub rows: Vec<Row>,
    pub functions: Vec<Function>,
}

/// Names lack their prefix: `EventKind`, and `HIT` in it.
pub struct Enum {
    pub name: String,
    pub docs: Vec<String>,
    pub codes: Vec<Code>,
}

pub struct Code {
    pub name: String,
    pub docs: Vec<String>,
    pub value: u64,
}

pub struct Row {
    pub name: String,
    pub docs: Vec<String>,
    pub size: usize,
    pub fields: Vec<Field>,
}

pub struct Field {
    pub name: String,
    pub docs: Vec<String>,
    pub scalar: Scalar,
    /// The length, if it is an array.
    pub count: Option<usize>,
    pub offset: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scalar {
    U8,
    U32,
    U64,
    F32,
    F64,
}

pub struct Function {
    /// With its prefix, as it is linked.
    pub name: String,
    /// Types are as C spells them, without `struct` and `enum`: `const HitmaskCast *`.
    pub returns: String,
    /// The type and the name of each.
    pub parameters: Vec<(String, String)>,
}

impl Scalar {
    pub fn size(self) -> usize {
        match self {
            Self::U8 => 1,
            Self::U32 | Self::F32 => 4,
            Self::U64 | Self::F64 => 8,
        }
    }
}

impl Header {
    pub fn parse(text: &str) -> Result<Self> {
        let mut header = Self { enums: Vec::new(), rows: Vec::new(), functions: Vec::new() };
        let declarations = text.split("DECLARATIONS").nth(1).context("it has no declarations")?;
        for item in declarations.split("\n\n").skip(1) {
            let mut statements = statements(item).into_iter();
            let Some((docs, first)) = statements.next() else { continue };
            let name = |rest: &str| rest.strip_suffix(" {").map(str::to_owned);
            if let Some(name) = first.strip_prefix("typedef enum Hitmask").and_then(name) {
                let codes = statements.map_while(|(docs, line)| code(&name, docs, &line)).collect();
                header.enums.push(Enum { name, docs, codes });
            } else if let Some(name) = first.strip_prefix("typedef struct Hitmask").and_then(name) {
                let mut row = Row { name, docs, size: 0, fields: Vec::new() };
                for (docs, line) in statements.take_while(|(_, line)| !line.starts_with('}')) {
                    row.add_field(docs, &line).context(line)?;
                }
                header.rows.push(row);
            } else if !first.starts_with("typedef") {
                header.functions.push(function(&first).context(first)?);
            }
        }
        Ok(header)
    }
}

impl Row {
    /// Rows have no padding, so each field starts where the last has ended.
    fn add_field(&mut self, docs: Vec<String>, line: &str) -> Result<()> {
        let (scalar, name) =
            line.trim_end_matches([';', ']']).split_once(' ').context("no type")?;
        let scalar = match scalar {
            "uint8_t" => Scalar::U8,
            "uint32_t" => Scalar::U32,
            "uint64_t" => Scalar::U64,
            "float" => Scalar::F32,
            "double" => Scalar::F64,
            _ => bail!("unknown type"),
        };
        let (name, count) = match name.split_once('[') {
            Some((name, count)) => (name, Some(count.parse()?)),
            None => (name, None),
        };
        self.fields.push(Field { name: name.into(), docs, scalar, count, offset: self.size });
        self.size += scalar.size() * count.unwrap_or(1);
        Ok(())
    }
}

/// Each line of code with the comment above it. The lines of a function become one.
fn statements(item: &str) -> Vec<(Vec<String>, String)> {
    let mut statements: Vec<(_, String)> = Vec::new();
    let mut docs = Vec::new();
    for line in item.lines().map(str::trim) {
        let open = statements.last_mut().filter(|it| it.1.contains('(') && !it.1.ends_with(';'));
        match (line.strip_prefix("//"), open) {
            (Some(comment), _) => docs.push(comment.trim().to_owned()),
            (None, Some((_, start))) => *start = format!("{start} {line}"),
            (None, None) => statements.push((std::mem::take(&mut docs), line.to_owned())),
        }
    }
    statements
}

fn code(owner: &str, docs: Vec<String>, line: &str) -> Option<Code> {
    let (name, value) = line.trim_end_matches(',').split_once(" = ")?;
    let words_of_prefix = 1 + owner.matches(char::is_uppercase).count();
    let name = name.splitn(words_of_prefix + 1, '_').last()?.to_owned();
    Some(Code { name, docs, value: value.parse().ok()? })
}

fn function(line: &str) -> Option<Function> {
    let split = |declaration: &str| {
        let declaration = declaration.replace("struct ", "").replace("enum ", "");
        let (kind, name) = declaration.split_at(declaration.rfind([' ', '*'])? + 1);
        Some((kind.trim().to_owned(), name.to_owned()))
    };
    let (start, parameters) = line.strip_suffix(");")?.split_once('(')?;
    let (returns, name) = split(start)?;
    let parameters = parameters.split(", ").filter(|&it| it != "void").map(split);
    Some(Function { name, returns, parameters: parameters.collect::<Option<_>>()? })
}
