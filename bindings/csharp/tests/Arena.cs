namespace Hitmask.Tests;

/// <summary>A zone with the bodies 1 and 2, at 2 and 4 along the first axis.</summary>
internal abstract class Arena : IDisposable
{
    protected const ulong Second = 1_000_000_000;
    protected readonly Skills skills = new();
    protected readonly Results results = new();
    protected readonly Zone zone;
    protected readonly BodyHandle near, far;
    protected readonly Cast nova, arrow, aura;

    protected Arena()
    {
        skills.Define(NameKind.GroupKind, "party", 1);
        skills.Load("""
            nova = { shape = 'circle', radius = 5, order = 'nearest' }
            arrow = { shape = 'circle', radius = 0.5, motion = 'straight', speed = 10, range = 20 }
            aura = { shape = 'circle', radius = 3, duration_ms = 5000, rehit = 'reentry' }
            heal = { shape = 'circle', radius = 5, same_group = ['party'] }
            """);
        (nova, arrow, aura) = (CastOf("nova"), CastOf("arrow"), CastOf("aura"));
        zone = new Zone(skills);
        near = zone.Insert(new Body { Id = 1, Layers = 1, Position = new(2, 0), Radius = 0.5f });
        far = zone.Insert(new Body { Id = 2, Layers = 2, Position = new(4, 0), Radius = 0.5f });
    }

    public void Dispose()
    {
        skills.Dispose();
        zone.Dispose();
    }

    protected Cast CastOf(string skill) => new() { Skill = skills.Find(skill), Position = new(0, 0) };

    protected string Hits(Cast cast, params Extra[] extras) => Ids(zone.Query(cast, results, extras));

    protected static string Story(ReadOnlySpan<CastEvent> events) =>
        string.Join(", ", events.ToArray().Select(e => e.Ending?.ToString() ?? $"{e.Kind} {e.Id} {e.Reason}".Trim()));
}
