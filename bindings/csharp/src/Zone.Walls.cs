using static Hitmask.Native;

namespace Hitmask;

public sealed unsafe partial class Zone
{
    /// <summary>Puts the zone on a map, in place of any before. The doors stay.</summary>
    public void SetMap(WallMap map) => hitmask_zone_set_map(Live, Required(map, nameof(map)).Live).Check();

    /// <summary>Adds a wall to this zone alone, such as a gate that shuts.</summary>
    public void AddDoor(Wall door) => hitmask_add_doors(Live, &door, 1).CheckOne();

    /// <summary>Adds walls to this zone alone. For a shot, they have been there since the last tick.</summary>
    public void AddDoors(ReadOnlySpan<Wall> doors)
    {
        fixed (Wall* rows = doors) hitmask_add_doors(Live, rows, doors.Count()).Check();
    }

    /// <summary>Removes every door with this id.</summary>
    public void RemoveDoor(ulong id) => hitmask_remove_doors(Live, &id, 1).CheckOne();

    /// <summary>Removes every door with one of these ids.</summary>
    public void RemoveDoors(ReadOnlySpan<ulong> ids)
    {
        fixed (ulong* rows = ids) hitmask_remove_doors(Live, rows, ids.Count()).Check();
    }

    /// <summary>The doors, in no order.</summary>
    public Wall[] ListDoors()
    {
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        hitmask_list_doors(Live, loan.Object, out Wall* doors, out nuint count).Check();
        return Spans.Of(doors, count).ToArray();
    }

    /// <summary>Whether no wall or door blocks a line.</summary>
    public bool Sees(Line line)
    {
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        bool isSeen;
        hitmask_sees(Live, &line, 1, loan.Object, &isSeen).CheckOne();
        return isSeen;
    }

    /// <summary>Writes for each line whether it is free. Neighbouring lines from one point are judged faster.</summary>
    public void Sees(ReadOnlySpan<Line> lines, Span<bool> seen)
    {
        Refusals.NeedRoom(seen.Length, lines.Length, nameof(seen));
        using ResultsObject.Loan loan = ResultsObject.Borrow();
        fixed (Line* rows = lines)
        fixed (bool* answers = seen)
            hitmask_sees(Live, rows, lines.Count(), loan.Object, answers).Check();
    }

    /// <summary>Where a line first meets a wall or a door, as for a blink.</summary>
    public WallHit? FirstWall(Line line)
    {
        WallHit wall;
        hitmask_first_walls(Live, &line, 1, &wall).CheckOne();
        return wall.IsMet ? wall : null;
    }

    /// <summary>Writes where each line first meets a wall or a door.</summary>
    public void FirstWalls(ReadOnlySpan<Line> lines, Span<WallHit> walls)
    {
        Refusals.NeedRoom(walls.Length, lines.Length, nameof(walls));
        fixed (Line* rows = lines)
        fixed (WallHit* answers = walls)
            hitmask_first_walls(Live, rows, lines.Count(), answers).Check();
    }

    /// <summary>The highest triangle at a position that is at most the map's clearance above an elevation.</summary>
    public Ground? GroundAt(Vector2 position, float elevation)
    {
        var point = new Point3(position, elevation);
        Ground ground;
        hitmask_grounds(Live, &point, 1, &ground).CheckOne();
        return ground.IsFound ? ground : null;
    }

    /// <summary>Writes the ground at each point, as <see cref="GroundAt"/> finds it.</summary>
    public void Grounds(ReadOnlySpan<Point3> points, Span<Ground> grounds)
    {
        Refusals.NeedRoom(grounds.Length, points.Length, nameof(grounds));
        fixed (Point3* rows = points)
        fixed (Ground* answers = grounds)
            hitmask_grounds(Live, rows, points.Count(), answers).Check();
    }
}
