//! The generated layer of `bindings/erlang`: a record for each row, and an atom for each code.

use super::header::{Code, Field, Header, Row, Scalar};
use super::{File, NOTICE, snake_case};

pub fn files(header: &Header) -> Vec<File> {
    let hint = "A row's macros RECORD and SEGMENTS share a variable for each field.";
    let records = String::from_iter(header.rows.iter().map(record));
    let records = format!("%% {NOTICE}\n%% {hint}\n{records}");
    vec![
        ("erlang/src/hitmask_rows.hrl".into(), records + &macros(header)),
        ("erlang/src/hitmask_rows.erl".into(), module(header)),
    ]
}

fn used(row: &Row) -> impl Iterator<Item = &Field> {
    row.fields.iter().filter(|field| field.name != "reserved")
}

fn record(row: &Row) -> String {
    let field = |field: &Field| {
        let (zero, kind) = match (field.count, field.scalar) {
            (Some(_), _) => (format!("<<0:{}>>", bits(field)), "binary()"),
            (None, Scalar::F32 | Scalar::F64) => ("0.0".into(), "number()"),
            (None, _) => ("0".into(), "non_neg_integer()"),
        };
        format!("    {} = {zero} :: {kind}", field.name)
    };
    let (name, fields) = (snake_case(&row.name), Vec::from_iter(used(row).map(field)).join(",\n"));
    let upper = name.to_uppercase();
    format!(
        "
-define({upper}_SIZE, {}).
-record({name}, {{
{fields}
}}).
-define({upper}_RECORD,
    {}).
-define({upper}_SEGMENTS(Reserved),
    {}).
",
        row.size,
        record_of_variables(row),
        segments(row)
    )
}

fn macros(header: &Header) -> String {
    let define = |(owner, code): (String, &Code)| {
        format!("\n-define({}_{}, {}).", owner.to_uppercase(), code.name, code.value)
    };
    String::from_iter(codes(header).map(define)) + "\n"
}

/// Each code, with the name of its enum.
fn codes(header: &Header) -> impl Iterator<Item = (String, &Code)> {
    header.enums.iter().flat_map(|it| it.codes.iter().map(|code| (snake_case(&it.name), code)))
}

fn module(header: &Header) -> String {
    let clauses = |clause: fn(String, String, u64) -> String| {
        let each = codes(header).map(|(owner, code)| {
            clause(owner, format!("'{}'", code.name.to_lowercase()), code.value)
        });
        Vec::from_iter(each).join(";\n")
    };
    let codes = clauses(|owner, word, value| format!("code({owner}, {word}) -> {value}"));
    let words = clauses(|owner, word, value| format!("word({owner}, {value}) -> {word}"));
    let packs = Vec::from_iter(header.rows.iter().map(pack)).join(";\n");
    let unpacks = Vec::from_iter(header.rows.iter().map(unpack)).join(";\n");
    format!(
        "%% {NOTICE}
%% @private Codes as atoms, and rows as records.
-module(hitmask_rows).

-export([code/2, word/2, pack/1, unpack/3]).

-include(\"hitmask_rows.hrl\").

-spec code(Enum :: atom(), Word :: term()) -> non_neg_integer() | unknown.
{codes};
code(_, _) -> unknown.

-spec word(Enum :: atom(), non_neg_integer()) -> atom().
{words}.

-spec pack(Record :: tuple()) -> binary().
{packs}.

%% Each row of a binary, as `Convert' makes it of its record.
-spec unpack(RecordName :: atom(), binary(), Convert :: fun((tuple()) -> Value)) -> [Value].
{unpacks};
unpack(_, <<>>, _) ->
    [].
"
    )
}

fn pack(row: &Row) -> String {
    let upper = snake_case(&row.name).to_uppercase();
    format!("pack(?{upper}_RECORD) -> <<?{upper}_SEGMENTS(0)>>")
}

fn unpack(row: &Row) -> String {
    let (name, upper) = (snake_case(&row.name), snake_case(&row.name).to_uppercase());
    format!(
        "unpack({name}, <<?{upper}_SEGMENTS(_), Rest/binary>>, Convert) ->
    [Convert(?{upper}_RECORD) | unpack({name}, Rest, Convert)]"
    )
}

fn record_of_variables(row: &Row) -> String {
    let fields = used(row).map(|field| format!("{} = {}", field.name, variable(field)));
    format!("#{}{{{}}}", snake_case(&row.name), wrapped(fields))
}

fn segments(row: &Row) -> String {
    let segment = |field: &Field| match (field.count, field.scalar) {
        _ if field.name == "reserved" => format!("Reserved:{}", bits(field)),
        (Some(_), _) => format!("{}:{}/binary", variable(field), bits(field) / 8),
        (None, Scalar::F32 | Scalar::F64) => {
            format!("{}:{}/float-native", variable(field), bits(field))
        }
        (None, _) => format!("{}:{}/native", variable(field), bits(field)),
    };
    wrapped(row.fields.iter().map(segment))
}

fn wrapped(items: impl Iterator<Item = String>) -> String {
    let items = Vec::from_iter(items);
    Vec::from_iter(items.chunks(3).map(|line| line.join(", "))).join(",\n        ")
}

fn variable(field: &Field) -> String {
    super::pascal_case(&field.name)
}

fn bits(field: &Field) -> usize {
    8 * field.scalar.size() * field.count.unwrap_or(1)
}
