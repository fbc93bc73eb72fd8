using System.Globalization;

namespace Hitmask.Tests;

/// <summary>Makes the calls of a script, and holds the answers against it.</summary>
internal sealed class Replay : IDisposable
{
    private readonly Skills skills = new();
    private readonly Results results = new();
    private readonly List<string> text = [];
    private readonly List<Wall> walls = [];
    private readonly List<Cast> asked = [];
    private readonly Dictionary<ulong, BodyHandle> handles = new() { [0] = default };
    private Zone zone;
    private WallMap? map;
    private string[] words = [];
    private int events;

    private Replay() => zone = new Zone(skills);

    internal static void Run(IEnumerable<string> script)
    {
        using var replay = new Replay();
        foreach (string line in script) replay.Play(line);
        Console.WriteLine($"{replay.events} events");
    }

    public void Dispose()
    {
        zone.Dispose();
        map?.Dispose();
        skills.Dispose();
    }

    private void Play(string line)
    {
        words = line.Split(' ');
        switch (words[0])
        {
            case "define": skills.Define((NameKind)Whole(1), words[2], Whole(3)); break;
            case "text": text.Add(line[5..]); break;
            case "load": skills.Load(string.Join('\n', text)); text.Clear(); break;
            case "cone":
                ShapePart sector = new() { Kind = ShapeKind.Sector, Radius = Real(2), AngleDeg = Real(3) };
                skills.AddShape(words[1], [sector], new() { Order = Order.Nearest, MaxTargets = Small(4) });
                break;
            case "wall": walls.Add(ReadWall()); break;
            case "map": map?.Dispose(); zone.SetMap(map = new WallMap(walls.ToArray())); break;
            case "door": zone.AddDoors([ReadWall()]); break;
            case "open": zone.RemoveDoors([Whole(1)]); break;
            case "history": zone.KeepHistory(Whole(1)); break;
            case "insert": handles[Whole(1)] = zone.Insert(ReadBody()); break;
            case "parts": zone.SetParts(Handle(1), MemoryMarshal.Cast<float, BodyPart>(Rest().Select(Real).ToArray())); break;
            case "remove": zone.Remove(Handle(1)); break;
            case "walk": zone.Walk(Handle(1), Point(2)); break;
            case "teleport": zone.Teleport(Handle(1), Point(2)); break;
            case "set": zone.SetNumbers((BodyField)Whole(1), [Handle(2)], [Real(3)]); break;
            case "layers": zone.SetLayers([Handle(1)], [Whole(2)]); break;
            case "start": zone.Start(ReadCast()); break;
            case "tick": Equal((int)Whole(2), zone.Tick(Whole(1), results).Length, line); break;
            case "event": CheckEvent(results.Events[(int)Whole(1)], line); break;
            case "ask": asked.Add(ReadCast()); break;
            case "query": zone.Query(asked.ToArray(), results); asked.Clear(); break;
            case "hits": Equal(string.Join(' ', words.Skip(2)), Ids(results.HitsOf((int)Whole(1))), line); break;
            case "restore":
                using (Zone saved = zone) zone = Zone.Restore(skills, saved.Save(), map);
                foreach (Hit body in zone.ListBodies(results)) handles[body.Id] = body.Body;
                break;
            default: throw new FormatException($"unknown: {line}");
        }
    }

    private void CheckEvent(CastEvent e, string line)
    {
        Equal(((EventKind)Whole(2), words[3], Whole(4)), (e.Kind, skills.NameOf(e.Skill), e.Tag), line);
        Equal((Whole(5), Whole(6), Whole(7), Whole(8)), (e.TimeNs, e.RewindNs, e.Id, e.Wall), line);
        Equal((Small(9), Small(10), Small(11)), (e.Copy, e.Hop, (uint?)e.Ending ?? (uint?)e.ExitReason ?? (uint?)e.Reason ?? 0), line);
        Equal((Exact(12), Point(13), Point(15)), (e.Distance, e.Position, e.At), line);
        events++;
    }

    private Wall ReadWall() => new() { Id = Whole(1), Start = Point(2), End = Point(4) };

    private Body ReadBody() => new()
    {
        Id = Whole(1),
        Layers = Whole(2),
        Position = Point(3),
        Radius = Real(5),
        Elevation = Real(6),
        Height = Real(7),
        FacingDeg = Real(8),
        Group0 = Small(9),
        Group1 = Small(10),
        Group2 = Small(11),
        Group3 = Small(12),
        Value0 = Real(13),
        Value1 = Real(14),
        Value2 = Real(15),
        Value3 = Real(16),
    };

    private Cast ReadCast() => new()
    {
        Skill = skills.Find(words[1]),
        Tag = Whole(2),
        Seed = Whole(2),
        TimeNs = Whole(3),
        RewindNs = Whole(4),
        Position = Point(6),
        FacingDeg = (Whole(5) & 4096) != 0 ? Real(8) : null,
        Aim = (Whole(5) & 8) != 0 ? Point(9) : null,
        Caster = Handle(11),
        Target = Handle(12),
        AnyOf = (Whole(5) & 1) != 0 ? Whole(13) : null,
        AllOf = Whole(14),
        NoneOf = Whole(15),
    };

    private IEnumerable<int> Rest() => Enumerable.Range(2, words.Length - 2);

    private ulong Whole(int at) => ulong.Parse(words[at], CultureInfo.InvariantCulture);

    private uint Small(int at) => (uint)Whole(at);

    private double Exact(int at) => double.Parse(words[at], CultureInfo.InvariantCulture);

    private float Real(int at) => (float)Exact(at);

    private Vector2 Point(int at) => new(Real(at), Real(at + 1));

    private BodyHandle Handle(int at) => handles[Whole(at)];
}
