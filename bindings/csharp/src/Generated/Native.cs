// Generated from hitmask.h by `cargo run -p hitmask-ffi-tool -- generate`. DO NOT EDIT.
namespace Hitmask;

internal static unsafe class Native
{
    private const string Library = "hitmask_ffi";

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_insert(ZoneObject zone, Body* bodies, nuint count, void* handles);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_remove(ZoneObject zone, void* bodies, nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_walk(ZoneObject zone, void* bodies, nuint bodyCount, Vector2* positions, nuint positionCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_teleport(ZoneObject zone, void* bodies, nuint bodyCount, Vector2* positions, nuint positionCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_set_layers(ZoneObject zone, void* bodies, nuint bodyCount, void* layers, nuint layerCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_set_numbers(ZoneObject zone, uint field, void* bodies, nuint bodyCount, void* numbers, nuint numberCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_set_values(ZoneObject zone, uint kind, void* bodies, nuint bodyCount, void* values, nuint valueCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_set_groups(ZoneObject zone, uint kind, void* bodies, nuint bodyCount, void* groups, nuint groupCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_set_parts(ZoneObject zone, ulong body, BodyPart* parts, nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_get_bodies(ZoneObject zone, void* bodies, nuint count, ulong rewindNs, Body* copies);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_list_bodies(ZoneObject zone, ResultsObject results, out Hit* bodies, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_start(ZoneObject zone, Cast* casts, nuint count, Extra* extras, nuint extraCount, void* handles);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_tick(ZoneObject zone, ulong nowNs, ResultsObject results, out CastEvent* events, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_tick_with(ZoneObject zone, ulong nowNs, NativeJudge judge, void* context, ResultsObject results, out CastEvent* events, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_cancel(ZoneObject zone, void* casts, nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_cancel_by(ZoneObject zone, ulong caster, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_steer(ZoneObject zone, void* casts, nuint castCount, Vector2* directions, nuint directionCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_attach(ZoneObject zone, ulong cast, ulong body);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_put_out(ZoneObject zone, ulong cast, ulong body, out uint wasInside);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_inside(ZoneObject zone, ulong cast, ResultsObject results, out Hit* bodies, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_areas_holding(ZoneObject zone, void* bodies, nuint count, ResultsObject results, out Holder* holders, out uint* offsets);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_watch(ZoneObject zone, ulong cast, void* bodies, nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_get_flights(ZoneObject zone, void* casts, nuint count, Flight* flights);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_list_flights(ZoneObject zone, ResultsObject results, out Flight* flights, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern uint hitmask_version();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern IntPtr hitmask_message();

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_bad_rows(out BadRow* rows, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_query(ZoneObject zone, Cast* casts, nuint count, Extra* extras, nuint extraCount, ResultsObject results, out Hit* hits, out uint* offsets);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_mask(ZoneObject zone, Cast* cast, Extra* extras, nuint extraCount, ResultsObject results, out ulong* words, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_explain(ZoneObject zone, Cast* cast, Extra* extras, nuint extraCount, void* bodies, nuint count, Verdict* verdicts);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_outline(ZoneObject zone, Cast* cast, float tolerance, ResultsObject results, out Vector2* points, out uint* offsets, out nuint ringCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_outline_flight(ZoneObject zone, ulong cast, float tolerance, ResultsObject results, out Vector2* points, out uint* offsets, out nuint ringCount);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_record(ZoneObject zone, ulong lengthNs);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_recording(ZoneObject zone, out RecordingObject recording);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_recording_bytes(RecordingObject recording, ResultsObject results, out byte* bytes, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_recording_free(IntPtr recording);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_skills_new(out SkillsObject skills);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_skills_free(IntPtr skills);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_skills_define(SkillsObject skills, uint kind, byte[] name, nuint nameLen, ulong meaning);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_skills_load(SkillsObject skills, byte[] text, nuint textLen, uint flags);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_skills_add_shape(SkillsObject skills, byte[] name, nuint nameLen, ShapePart* parts, nuint partCount, Vector2* points, nuint pointCount, Targeting* targeting, out uint number);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_skills_find(SkillsObject skills, byte[] name, nuint nameLen, out uint number);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_skills_describe(SkillsObject skills, uint number, out byte* name, out uint flags);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_map_new(Wall* walls, nuint count, out MapObject map);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_map_with_mesh(Wall* walls, nuint wallCount, void* vertices, nuint coordinateCount, void* indices, nuint indexCount, ulong firstId, void* ids, nuint idCount, void* layers, nuint layerCount, float clearance, out MapObject map);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_map_free(IntPtr map);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_walls_around_tiles(void* tiles, nuint tileCount, nuint columns, float tileSize, float originX, float originY, ResultsObject results, out Wall* walls, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_set_map(ZoneObject zone, MapObject map);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_add_doors(ZoneObject zone, Wall* doors, nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_remove_doors(ZoneObject zone, void* ids, nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_list_doors(ZoneObject zone, ResultsObject results, out Wall* doors, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_sees(ZoneObject zone, Line* lines, nuint count, ResultsObject results, void* seen);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_first_walls(ZoneObject zone, Line* lines, nuint count, WallHit* walls);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_grounds(ZoneObject zone, Point3* points, nuint count, Ground* grounds);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_results_new(out ResultsObject results);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_results_free(IntPtr results);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_new(SkillsObject skills, out ZoneObject zone);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_free(IntPtr zone);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_info(ZoneObject zone, ZoneInfo* info);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_counters(ZoneObject zone, Counters* counters);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_copy(ZoneObject zone, ZoneObject source);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_keep_history(ZoneObject zone, ulong lengthNs);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_save(ZoneObject zone, ResultsObject results, out byte* bytes, out nuint count);

    [DllImport(Library, CallingConvention = CallingConvention.Cdecl)]
    internal static extern Status hitmask_zone_restore(SkillsObject skills, MapObject map, void* bytes, nuint count, uint flags, ulong nowNs, out ZoneObject zone);
}
