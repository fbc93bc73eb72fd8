using System.Globalization;
using System.Reflection;
using System.Text.RegularExpressions;

namespace Hitmask.Tests;

/// <summary>Holds the package's structs, constants and imports against hitmask.h.</summary>
internal sealed class HeaderTests(string source)
{
    private const BindingFlags Members = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance;
    private const BindingFlags Statics = BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static;

    private static readonly Dictionary<string, string> Renamed = new()
    {
        ["Event"] = "CastEvent",
        ["Field"] = "BodyField",
        ["Load"] = "LoadOptions",
        ["Name"] = "NameKind",
        ["Restore"] = "RestoreOptions",
        ["Rule"] = "TargetingRules",
        ["Shape"] = "ShapeKind",
        ["Skill"] = "SkillTraits",
    };

    private readonly string header = Regex.Replace(source, "//.*", "");

    public void StructsHaveTheHeadersLayout()
    {
        foreach (string[] row in Find(@"typedef struct Hitmask(\w+) \{([^}]*)\}", header))
        {
            List<(string Name, string Type, int Offset)> fields = [];
            int size = 0; // Rows have no padding.
            foreach (string[] field in Find(@"(\w+) (\w+)(?:\[(\d+)\])?;", row[2]))
            {
                int count = field[3] == "" ? 1 : Number(field[3]);
                int width = field[1] switch { "uint8_t" => 1, "uint32_t" or "float" => 4, _ => 8 };
                for (int i = 0; i < count; i++, size += width)
                    fields.Add((count == 1 ? Plain(field[2]) : $"{field[2].TrimEnd('s')}{i}", field[1], size));
            }
            Type type = TypeOf(row[1]);
            Equal(size, Marshal.SizeOf(type), $"the size of {row[1]}");
            Equal(Describe(fields), Describe(Leaves(type, "", 0)), row[1]);
        }
    }

    public void ConstantsHaveTheHeadersValues()
    {
        foreach (string[] codes in Find(@"typedef enum Hitmask(?!Interface)(\w+) \{([^}]*)\}", header))
        {
            Type type = TypeOf(codes[1]);
            var expected = Find(@"(\w+) = (\d+)", codes[2]).Select(code => $"{Plain(code[1])}={code[2]}");
            var fields = type.GetFields(Statics).Where(field => field.Name != "None");
            if (type == typeof(RestoreOptions)) fields = fields.Prepend(typeof(Zone).GetField("NewClock", Statics)!);
            var found = fields.Select(field => Plain($"hitmask{codes[1]}{field.Name}={field.GetRawConstantValue()}"));
            Equal(string.Join(' ', expected), string.Join(' ', found));
        }
        ulong slotMask = (ulong)Number(Find(@"SLOT_MASK = (\d+)", header)[0][1]);
        Equal(slotMask, typeof(BodyHandle).GetField("SlotMask", Statics)!.GetRawConstantValue());
    }

    public void EveryFunctionIsImportedWithItsParameters()
    {
        // The package brings its own library, so it need not ask for the version.
        foreach (string[] function in Find(@"(hitmask_(?!version)\w+)\(([^)]*)\);", header))
        {
            var expected = Regex.Matches(function[2], @"(\w+) (\**)(\w+)(?:,|$)").Select(match => match.Groups).Select(
                p => $"{(p[2].Length > 0 || p[1].Value == "HitmaskJudge" ? "pointer" : p[1].Value)} {Plain(p[3].Value)}");
            ParameterInfo[]? parameters = TypeOf("Native").GetMethod(function[1], Statics)?.GetParameters();
            var found = parameters?.Select(p => $"{InC(p.ParameterType)} {Plain(p.Name!)}") ?? ["no import"];
            Equal(string.Join(", ", expected), string.Join(", ", found), function[1]);
        }
    }

    private static List<string[]> Find(string pattern, string text)
    {
        var found = Regex.Matches(text, pattern).Select(match => match.Groups.Cast<Group>().Select(g => g.Value).ToArray());
        return found.Any() ? [.. found] : throw new InvalidOperationException($"the header has no {pattern}");
    }

    private static Type TypeOf(string name) => name == "Point"
        ? typeof(Vector2)
        : typeof(Zone).Assembly.GetType($"Hitmask.{Renamed.GetValueOrDefault(name, name)}", throwOnError: true)!;

    private static IEnumerable<(string Name, string Type, int Offset)> Leaves(Type type, string path, int offset)
    {
        if (type.IsPrimitive || type.IsEnum) return [(path, InC(type), offset)];
        FieldInfo[] fields = type.GetFields(Members);
        return fields.SelectMany(field => Leaves(
            field.FieldType,
            fields.Length == 1 ? path : AsInHeader(path + Plain(Regex.Match(field.Name, @"\w+").Value)),
            offset + (int)Marshal.OffsetOf(type, field.Name)));
    }

    private static string AsInHeader(string path) => path switch
    {
        "position" => "",
        "startx" or "starty" or "startelevation" => path[5..] + "1",
        "endx" or "endy" or "endelevation" => path[3..] + "2",
        _ => path,
    };

    /// <summary>Reserved bytes and a verdict's text may be cut into any fields.</summary>
    private static string Describe(IEnumerable<(string Name, string Type, int Offset)> fields) =>
        string.Join(' ', fields.Where(f => !Regex.IsMatch(f.Name, "^(reserved|text(?!0))")).OrderBy(f => f.Offset)
            .Select(f => f.Name == "text0" ? f with { Type = "bytes" } : f));

    private static string InC(Type type) => type switch
    {
        _ when !type.IsValueType || type == typeof(IntPtr) => "pointer",
        _ when type == typeof(UIntPtr) => "size_t",
        _ when type == typeof(uint) || type == typeof(int) => "uint32_t",
        _ when type == typeof(ulong) => "uint64_t",
        _ when type == typeof(float) => "float",
        _ when type == typeof(double) => "double",
        { IsPrimitive: true } => type.Name,
        _ => InC(type.GetFields(Members).Single().FieldType),
    };

    private static string Plain(string name) => name.Replace("_", "").ToLowerInvariant();

    private static int Number(string digits) => int.Parse(digits, CultureInfo.InvariantCulture);
}
