using System.Collections.Generic;
using System.Text;
using static Hitmask.Native;

namespace Hitmask;

/// <summary>A skill in one <see cref="Skills"/>.</summary>
[StructLayout(LayoutKind.Sequential)]
public readonly record struct SkillId
{
    /// <summary>The skill with this number.</summary>
    public SkillId(uint value) => Value = value;

    /// <summary>Its number. Skills count from 1 without gaps, in the order in which they were added.</summary>
    public uint Value { get; }
}

/// <summary>Skills, and the names that their files may use. Any thread may use it at any time.</summary>
public sealed unsafe class Skills : IDisposable
{
    private static readonly UTF8Encoding Utf8 = new(encoderShouldEmitUTF8Identifier: false, throwOnInvalidBytes: true);
    private readonly SkillsObject native;

    /// <summary>Makes an empty table.</summary>
    public Skills() => hitmask_skills_new(out native).Check();

    internal SkillsObject Live => native.Live<SkillsObject>();

    /// <summary>Says for good what a name in the files stands for.</summary>
    public void Define(NameKind kind, string name, ulong meaning)
    {
        byte[] bytes = Encode(name, nameof(name));
        hitmask_skills_define(Live, (uint)kind, bytes, (nuint)bytes.Length, meaning).Check();
    }

    /// <summary>
    /// Loads all skills of a file's text, or none. A skill with a known name replaces that
    /// one in all zones, and keeps its id. Shots in flight keep the old, and lasting areas take the new one at their
    /// zone's next tick.
    /// </summary>
    public void Load(string text, LoadOptions options = LoadOptions.None)
    {
        byte[] bytes = Encode(text, nameof(text));
        hitmask_skills_load(Live, bytes, (nuint)bytes.Length, (uint)options).Check();
    }

    /// <summary>Adds or replaces an instant skill whose shape is the union of the parts.</summary>
    public SkillId AddShape(
        string name, ReadOnlySpan<ShapePart> parts, Targeting targeting = default, ReadOnlySpan<Vector2> corners = default)
    {
        byte[] bytes = Encode(name, nameof(name));
        fixed (ShapePart* first = parts)
        fixed (Vector2* points = corners)
        {
            hitmask_skills_add_shape(
                Live, bytes, (nuint)bytes.Length, first, parts.Count(), points, corners.Count(), &targeting,
                out uint skill).Check();
            return new(skill);
        }
    }

    /// <summary>The skill with this name. Look it up once, and keep it.</summary>
    public SkillId Find(string name)
    {
        byte[] bytes = Encode(name, nameof(name));
        hitmask_skills_find(Live, bytes, (nuint)bytes.Length, out uint skill).Check();
        return new(skill);
    }

    /// <summary>A skill's name.</summary>
    public string NameOf(SkillId skill)
    {
        // The name goes with the table, which another thread may dispose of meanwhile.
        bool isHeld = false;
        try
        {
            Live.DangerousAddRef(ref isHeld);
            hitmask_skills_describe(native, skill.Value, out byte* name, out _).Check();
            return Marshal.PtrToStringUTF8((IntPtr)name);
        }
        finally
        {
            if (isHeld) native.DangerousRelease();
        }
    }

    /// <summary>The names of all skills, in the order of their numbers.</summary>
    public string[] ListNames()
    {
        List<string> names = [];
        for (uint number = 1; hitmask_skills_describe(Live, number, out _, out _) != Status.NoSuchSkill; number++)
            names.Add(NameOf(new(number)));
        return [.. names];
    }

    /// <summary>Whether a skill can be queried, and what its casts need.</summary>
    public SkillTraits TraitsOf(SkillId skill)
    {
        hitmask_skills_describe(Live, skill.Value, out _, out uint traits).Check();
        return (SkillTraits)traits;
    }

    /// <summary>Frees it. Zones that use it keep their skills.</summary>
    public void Dispose() => native.Dispose();

    private static byte[] Encode(string text, string name) => Utf8.GetBytes(text ?? throw new ArgumentNullException(name));
}
