namespace Hitmask;

/// <summary>The functions of hitmask.h. The tests hold them against it.</summary>
internal static unsafe class Native
{
    private const string Library = "hitmask_ffi";
    private const CallingConvention Cdecl = CallingConvention.Cdecl;

    [UnmanagedFunctionPointer(Cdecl)]
    internal delegate Answer NativeJudge(IntPtr context, CastEvent* hit);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_insert(ZoneObject zone, Body* bodies, nuint count, BodyHandle* handles);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_remove(ZoneObject zone, BodyHandle* bodies, nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_walk(
        ZoneObject zone, BodyHandle* bodies, nuint bodyCount, Vector2* positions, nuint positionCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_teleport(
        ZoneObject zone, BodyHandle* bodies, nuint bodyCount, Vector2* positions, nuint positionCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_set_layers(
        ZoneObject zone, BodyHandle* bodies, nuint bodyCount, ulong* layers, nuint layerCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_set_numbers(
        ZoneObject zone, BodyField field, BodyHandle* bodies, nuint bodyCount, float* numbers, nuint numberCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_set_values(
        ZoneObject zone, int kind, BodyHandle* bodies, nuint bodyCount, float* values, nuint valueCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_set_groups(
        ZoneObject zone, int kind, BodyHandle* bodies, nuint bodyCount, uint* groups, nuint groupCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_set_parts(ZoneObject zone, BodyHandle body, BodyPart* parts, nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_get_bodies(
        ZoneObject zone, BodyHandle* bodies, nuint count, ulong rewindNs, Body* copies);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_list_bodies(
        ZoneObject zone, Scratch results, out Hit* bodies, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_start(
        ZoneObject zone, Cast* casts, nuint count, Extra* extras, nuint extraCount, CastHandle* handles);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_tick(
        ZoneObject zone, ulong nowNs, Scratch results, out CastEvent* events, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_tick_with(
        ZoneObject zone, ulong nowNs, NativeJudge judge, IntPtr context, Scratch results, out CastEvent* events,
        out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_cancel(ZoneObject zone, CastHandle* casts, nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_cancel_by(ZoneObject zone, BodyHandle caster, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_steer(
        ZoneObject zone, CastHandle* casts, nuint castCount, Vector2* directions, nuint directionCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_attach(ZoneObject zone, CastHandle cast, BodyHandle body);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_put_out(
        ZoneObject zone, CastHandle cast, BodyHandle body, out uint wasInside);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_inside(
        ZoneObject zone, CastHandle cast, Scratch results, out Hit* bodies, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_areas_holding(
        ZoneObject zone, BodyHandle* bodies, nuint count, Scratch results, out Holder* holders, out uint* offsets);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_watch(ZoneObject zone, CastHandle cast, BodyHandle* bodies, nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_get_flights(
        ZoneObject zone, CastHandle* casts, nuint count, Flight* flights);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_list_flights(
        ZoneObject zone, Scratch results, out Flight* flights, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_query(
        ZoneObject zone, Cast* casts, nuint count, Extra* extras, nuint extraCount, Scratch results, out Hit* hits,
        out uint* offsets);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_mask(
        ZoneObject zone, Cast* cast, Extra* extras, nuint extraCount, Scratch results, out ulong* words,
        out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_explain(
        ZoneObject zone, Cast* cast, Extra* extras, nuint extraCount, BodyHandle* bodies, nuint count,
        Verdict* verdicts);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_outline(
        ZoneObject zone, Cast* cast, float tolerance, Scratch results, out Vector2* points, out uint* offsets,
        out nuint ringCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_outline_flight(
        ZoneObject zone, CastHandle cast, float tolerance, Scratch results, out Vector2* points, out uint* offsets,
        out nuint ringCount);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern IntPtr hitmask_message();

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_bad_rows(out BadRow* rows, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_skills_new(out SkillsObject skills);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_skills_free(IntPtr skills);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_skills_define(
        SkillsObject skills, NameKind kind, byte[] name, nuint nameLen, ulong meaning);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_skills_load(
        SkillsObject skills, byte[] text, nuint textLen, LoadOptions flags);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_skills_add_shape(
        SkillsObject skills, byte[] name, nuint nameLen, ShapePart* parts, nuint partCount, Vector2* points,
        nuint pointCount, Targeting* targeting, out SkillId number);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_skills_find(
        SkillsObject skills, byte[] name, nuint nameLen, out SkillId number);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_skills_describe(
        SkillsObject skills, SkillId number, out IntPtr name, out SkillTraits flags);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_map_new(Wall* walls, nuint count, out MapObject map);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_map_with_mesh(
        Wall* walls, nuint wallCount, float* vertices, nuint coordinateCount, int* indices, nuint indexCount,
        ulong firstId, ulong* ids, nuint idCount, ulong* layers, nuint layerCount, float clearance, out MapObject map);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_map_free(IntPtr map);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_walls_around_tiles(
        byte* tiles, nuint tileCount, nuint columns, float tileSize, float originX, float originY, Scratch results,
        out Wall* walls, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_zone_set_map(ZoneObject zone, MapObject map);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_add_doors(ZoneObject zone, Wall* doors, nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_remove_doors(ZoneObject zone, ulong* ids, nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_list_doors(
        ZoneObject zone, Scratch results, out Wall* doors, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_sees(ZoneObject zone, Line* lines, nuint count, Scratch results, bool* seen);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_first_walls(ZoneObject zone, Line* lines, nuint count, WallHit* walls);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_grounds(ZoneObject zone, Point3* points, nuint count, Ground* grounds);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_results_new(out Scratch results);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_results_free(IntPtr results);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_zone_new(SkillsObject skills, out ZoneObject zone);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_zone_free(IntPtr zone);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_zone_info(ZoneObject zone, out ZoneInfo info);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_zone_keep_history(ZoneObject zone, ulong lengthNs);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_zone_save(
        ZoneObject zone, Scratch results, out byte* bytes, out nuint count);

    [DllImport(Library, CallingConvention = Cdecl)]
    internal static extern Status hitmask_zone_restore(
        SkillsObject skills, MapObject map, byte* bytes, nuint count, RestoreOptions flags, ulong nowNs,
        out ZoneObject zone);
}
