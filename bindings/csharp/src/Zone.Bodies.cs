using static Hitmask.Native;

namespace Hitmask;

public sealed unsafe partial class Zone
{
    /// <summary>Adds a body.</summary>
    public BodyHandle Insert(Body body)
    {
        BodyHandle handle;
        hitmask_insert(Live, &body, 1, &handle).CheckOne();
        return handle;
    }

    /// <summary>Adds bodies, and writes a handle for each.</summary>
    public void Insert(ReadOnlySpan<Body> bodies, Span<BodyHandle> handles)
    {
        Refusals.NeedRoom(handles.Length, bodies.Length, nameof(handles));
        fixed (Body* rows = bodies)
        fixed (BodyHandle* answers = handles)
            hitmask_insert(Live, rows, bodies.Count(), answers).Check();
    }

    /// <summary>Takes a body out.</summary>
    public void Remove(BodyHandle body) => hitmask_remove(Live, &body, 1).CheckOne();

    /// <summary>Takes bodies out.</summary>
    public void Remove(ReadOnlySpan<BodyHandle> bodies)
    {
        fixed (BodyHandle* handles = bodies) hitmask_remove(Live, handles, bodies.Count()).Check();
    }

    /// <summary>Moves a body. Moving shapes see it walk straight from where it stood at the last tick.</summary>
    public void Walk(BodyHandle body, Vector2 position) => hitmask_walk(Live, &body, 1, &position, 1).CheckOne();

    /// <summary>Walks many bodies, quickest in the order of their slots.</summary>
    public void Walk(ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<Vector2> positions)
    {
        fixed (BodyHandle* handles = bodies)
        fixed (Vector2* column = positions)
            hitmask_walk(Live, handles, bodies.Count(), column, positions.Count()).Check();
    }

    /// <summary>Moves a body without crossing the ground between.</summary>
    public void Teleport(BodyHandle body, Vector2 position) => hitmask_teleport(Live, &body, 1, &position, 1).CheckOne();

    /// <summary>Teleports many bodies.</summary>
    public void Teleport(ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<Vector2> positions)
    {
        fixed (BodyHandle* handles = bodies)
        fixed (Vector2* column = positions)
            hitmask_teleport(Live, handles, bodies.Count(), column, positions.Count()).Check();
    }

    /// <summary>Replaces a body's layers.</summary>
    public void SetLayers(BodyHandle body, ulong layers) => hitmask_set_layers(Live, &body, 1, &layers, 1).CheckOne();

    /// <summary>Replaces the layers of bodies.</summary>
    public void SetLayers(ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<ulong> layers)
    {
        fixed (BodyHandle* handles = bodies)
        fixed (ulong* column = layers)
            hitmask_set_layers(Live, handles, bodies.Count(), column, layers.Count()).Check();
    }

    /// <summary>Turns a body to an angle from the first axis toward the second.</summary>
    public void Face(BodyHandle body, float degrees) => SetNumber(BodyField.FacingDeg, body, degrees);

    /// <summary>Changes a body's radius, elevation, height or facing.</summary>
    public void SetNumber(BodyField field, BodyHandle body, float number) =>
        hitmask_set_numbers(Live, (uint)field, &body, 1, &number, 1).CheckOne();

    /// <summary>Changes the radius, elevation, height or facing of bodies.</summary>
    public void SetNumbers(BodyField field, ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<float> numbers)
    {
        fixed (BodyHandle* handles = bodies)
        fixed (float* column = numbers)
            hitmask_set_numbers(Live, (uint)field, handles, bodies.Count(), column, numbers.Count()).Check();
    }

    /// <summary>Changes one of a body's values, from 0 to 3.</summary>
    public void SetValue(int kind, BodyHandle body, float value) =>
        hitmask_set_values(Live, (uint)kind, &body, 1, &value, 1).CheckOne();

    /// <summary>Changes one of the values, from 0 to 3, of bodies.</summary>
    public void SetValues(int kind, ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<float> values)
    {
        fixed (BodyHandle* handles = bodies)
        fixed (float* column = values)
            hitmask_set_values(Live, (uint)kind, handles, bodies.Count(), column, values.Count()).Check();
    }

    /// <summary>Puts a body into a group of a kind from 0 to 3. The group 0 is none.</summary>
    public void SetGroup(int kind, BodyHandle body, uint group) =>
        hitmask_set_groups(Live, (uint)kind, &body, 1, &group, 1).CheckOne();

    /// <summary>Puts bodies into groups of one kind, from 0 to 3. The group 0 is none.</summary>
    public void SetGroups(int kind, ReadOnlySpan<BodyHandle> bodies, ReadOnlySpan<uint> groups)
    {
        fixed (BodyHandle* handles = bodies)
        fixed (uint* column = groups)
            hitmask_set_groups(Live, (uint)kind, handles, bodies.Count(), column, groups.Count()).Check();
    }

    /// <summary>Replaces a body's further discs: up to 32, or none. It is hit once if any disc is.</summary>
    public void SetParts(BodyHandle body, ReadOnlySpan<BodyPart> parts)
    {
        fixed (BodyPart* rows = parts) hitmask_set_parts(Live, body.Value, rows, parts.Count()).Check();
    }

    /// <summary>A copy of a body: as it is, or as a cast that is rewound so far sees it.</summary>
    public Body GetBody(BodyHandle body, ulong rewindNs = 0)
    {
        Body copy;
        hitmask_get_bodies(Live, &body, 1, rewindNs, &copy).CheckOne();
        return copy;
    }

    /// <summary>Writes a copy of each body.</summary>
    public void GetBodies(ReadOnlySpan<BodyHandle> bodies, Span<Body> copies, ulong rewindNs = 0)
    {
        Refusals.NeedRoom(copies.Length, bodies.Length, nameof(copies));
        fixed (BodyHandle* handles = bodies)
        fixed (Body* answers = copies)
            hitmask_get_bodies(Live, handles, bodies.Count(), rewindNs, answers).Check();
    }

    /// <summary>The handle and id of every body, by slot.</summary>
    public ReadOnlySpan<Hit> ListBodies(Results results)
    {
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        hitmask_list_bodies(Live, loan.Object, out Hit* bodies, out nuint count).Check();
        return Required(results, nameof(results)).Bodies.Add(bodies, count);
    }
}
