// The native methods of hitmask.Native. They only pass addresses on: hitmask.Call owns the memory.

#include "hitmask_Native.h"

#include <hitmask.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(sizeof(void *) == sizeof(jlong) && __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__,
               "Java reads pointers, sizes and rows as little-endian longs");

#define METHOD(type, name, ...)                                                                   \
    JNIEXPORT type JNICALL Java_hitmask_Native_##name(JNIEnv *env __attribute__((unused)),        \
                                                      jclass class __attribute__((unused))        \
                                                      __VA_OPT__(,) __VA_ARGS__)
#define CALL(name, ...) METHOD(jint, name, __VA_ARGS__)

static void *at(jlong address) { return (void *)(intptr_t)address; }

// The words of Call.out.
#define FIRST at(out)
#define COUNT at(out + 8)
#define OFFSETS at(out + 16)

// Memory

METHOD(jlong, allocate, jlong bytes) { return (intptr_t)calloc(bytes, 1); }
METHOD(void, free, jlong address) { free(at(address)); }
METHOD(jlong, peek, jlong address) { return *(jlong *)at(address); }
METHOD(void, poke, jlong address, jlong word) { *(jlong *)at(address) = word; }
METHOD(jint, textLength, jlong address) { return strnlen(at(address), INT32_MAX); }

#define COPIES(Name, type)                                                                        \
    METHOD(void, read##Name##s, jlong address, type##Array array, jint count) {                   \
        if (count > 0) (*env)->Set##Name##ArrayRegion(env, array, 0, count, at(address));         \
    }                                                                                             \
    METHOD(void, write##Name##s, jlong address, type##Array array, jint count) {                  \
        if (count > 0) (*env)->Get##Name##ArrayRegion(env, array, 0, count, at(address));         \
    }
COPIES(Byte, jbyte)
COPIES(Int, jint)
COPIES(Long, jlong)
COPIES(Float, jfloat)

// Reports and results

METHOD(jlong, message) { return (intptr_t)hitmask_message(); }
CALL(badRows, jlong out) { return hitmask_bad_rows(FIRST, COUNT); }
CALL(resultsNew, jlong out) { return hitmask_results_new(FIRST); }
CALL(resultsFree, jlong results) { return hitmask_results_free(at(results)); }

// Skills

CALL(skillsNew, jlong out) { return hitmask_skills_new(FIRST); }
CALL(skillsFree, jlong skills) { return hitmask_skills_free(at(skills)); }
CALL(skillsDefine, jlong skills, jint kind, jlong name, jint length, jlong meaning) {
    return hitmask_skills_define(at(skills), kind, at(name), length, meaning);
}
CALL(skillsLoad, jlong skills, jlong text, jint length, jint flags) {
    return hitmask_skills_load(at(skills), at(text), length, flags);
}
CALL(skillsAddShape, jlong skills, jlong name, jint length, jlong parts, jint part_count, jlong points,
     jint point_count, jlong targeting, jlong out) {
    return hitmask_skills_add_shape(at(skills), at(name), length, at(parts), part_count, at(points), point_count,
                                    at(targeting), FIRST);
}
CALL(skillsFind, jlong skills, jlong name, jint length, jlong out) {
    return hitmask_skills_find(at(skills), at(name), length, FIRST);
}
CALL(skillsDescribe, jlong skills, jint number, jlong out) {
    // The flags fill only half of their word.
    *(jlong *)COUNT = 0;
    return hitmask_skills_describe(at(skills), number, FIRST, COUNT);
}

// Zones

CALL(zoneNew, jlong skills, jlong out) { return hitmask_zone_new(at(skills), FIRST); }
CALL(zoneFree, jlong zone) { return hitmask_zone_free(at(zone)); }
CALL(zoneInfo, jlong zone, jlong info) { return hitmask_zone_info(at(zone), at(info)); }
CALL(zoneKeepHistory, jlong zone, jlong nanos) { return hitmask_zone_keep_history(at(zone), nanos); }
CALL(zoneSave, jlong zone, jlong results, jlong out) { return hitmask_zone_save(at(zone), at(results), FIRST, COUNT); }
CALL(zoneRestore, jlong skills, jlong map, jlong bytes, jint count, jint flags, jlong now, jlong out) {
    return hitmask_zone_restore(at(skills), at(map), at(bytes), count, flags, now, FIRST);
}

// Bodies

CALL(insert, jlong zone, jlong bodies, jint count, jlong handles) {
    return hitmask_insert(at(zone), at(bodies), count, at(handles));
}
CALL(remove, jlong zone, jlong bodies, jint count) { return hitmask_remove(at(zone), at(bodies), count); }
CALL(walk, jlong zone, jlong bodies, jlong positions, jint count) {
    return hitmask_walk(at(zone), at(bodies), count, at(positions), count);
}
CALL(teleport, jlong zone, jlong bodies, jlong positions, jint count) {
    return hitmask_teleport(at(zone), at(bodies), count, at(positions), count);
}
CALL(setLayers, jlong zone, jlong bodies, jlong layers, jint count) {
    return hitmask_set_layers(at(zone), at(bodies), count, at(layers), count);
}
CALL(setNumbers, jlong zone, jint field, jlong bodies, jlong numbers, jint count) {
    return hitmask_set_numbers(at(zone), field, at(bodies), count, at(numbers), count);
}
CALL(setValues, jlong zone, jint kind, jlong bodies, jlong values, jint count) {
    return hitmask_set_values(at(zone), kind, at(bodies), count, at(values), count);
}
CALL(setGroups, jlong zone, jint kind, jlong bodies, jlong groups, jint count) {
    return hitmask_set_groups(at(zone), kind, at(bodies), count, at(groups), count);
}
CALL(setParts, jlong zone, jlong body, jlong parts, jint count) {
    return hitmask_set_parts(at(zone), body, at(parts), count);
}
CALL(getBodies, jlong zone, jlong bodies, jint count, jlong rewind, jlong copies) {
    return hitmask_get_bodies(at(zone), at(bodies), count, rewind, at(copies));
}
CALL(listBodies, jlong zone, jlong results, jlong out) {
    return hitmask_list_bodies(at(zone), at(results), FIRST, COUNT);
}

// Instant skills

CALL(query, jlong zone, jlong casts, jint count, jlong extras, jint extra_count, jlong results, jlong out) {
    return hitmask_query(at(zone), at(casts), count, at(extras), extra_count, at(results), FIRST, OFFSETS);
}
CALL(mask, jlong zone, jlong cast, jlong extras, jint extra_count, jlong results, jlong out) {
    return hitmask_mask(at(zone), at(cast), at(extras), extra_count, at(results), FIRST, COUNT);
}
CALL(explain, jlong zone, jlong cast, jlong extras, jint extra_count, jlong body, jlong verdict) {
    return hitmask_explain(at(zone), at(cast), at(extras), extra_count, &(uint64_t){body}, 1, at(verdict));
}
CALL(outline, jlong zone, jlong cast, jfloat tolerance, jlong results, jlong out) {
    return hitmask_outline(at(zone), at(cast), tolerance, at(results), FIRST, OFFSETS, COUNT);
}
CALL(outlineFlight, jlong zone, jlong cast, jfloat tolerance, jlong results, jlong out) {
    return hitmask_outline_flight(at(zone), cast, tolerance, at(results), FIRST, OFFSETS, COUNT);
}

// Casts over time

typedef struct {
    JNIEnv *env;
    jobject call;
    jmethodID ask;
} Judge;

// An exception stays pending until the tick has finished, and Java is not asked again.
static uint32_t ask(void *context, const HitmaskEvent *hit) {
    const Judge *judge = context;
    JNIEnv *env = judge->env;
    if ((*env)->ExceptionCheck(env)) return HITMASK_ANSWER_HIT;
    jint answer = (*env)->CallIntMethod(env, judge->call, judge->ask, (jlong)(intptr_t)hit);
    return (*env)->ExceptionCheck(env) ? HITMASK_ANSWER_HIT : answer;
}

CALL(tickWith, jlong zone, jlong now, jobject call, jlong results, jlong out) {
    Judge judge = {env, call, (*env)->GetMethodID(env, (*env)->GetObjectClass(env, call), "ask", "(J)I")};
    return hitmask_tick_with(at(zone), now, ask, &judge, at(results), FIRST, COUNT);
}
CALL(tick, jlong zone, jlong now, jlong results, jlong out) {
    return hitmask_tick(at(zone), now, at(results), FIRST, COUNT);
}
CALL(start, jlong zone, jlong casts, jint count, jlong extras, jint extra_count, jlong handles) {
    return hitmask_start(at(zone), at(casts), count, at(extras), extra_count, at(handles));
}
CALL(cancel, jlong zone, jlong casts, jint count) { return hitmask_cancel(at(zone), at(casts), count); }
CALL(cancelBy, jlong zone, jlong caster, jlong out) { return hitmask_cancel_by(at(zone), caster, FIRST); }
CALL(steer, jlong zone, jlong casts, jlong directions, jint count) {
    return hitmask_steer(at(zone), at(casts), count, at(directions), count);
}
CALL(attach, jlong zone, jlong cast, jlong body) { return hitmask_attach(at(zone), cast, body); }
CALL(putOut, jlong zone, jlong cast, jlong body, jlong out) { return hitmask_put_out(at(zone), cast, body, FIRST); }
CALL(inside, jlong zone, jlong cast, jlong results, jlong out) {
    return hitmask_inside(at(zone), cast, at(results), FIRST, COUNT);
}
CALL(areasHolding, jlong zone, jlong bodies, jint count, jlong results, jlong out) {
    return hitmask_areas_holding(at(zone), at(bodies), count, at(results), FIRST, OFFSETS);
}
CALL(watch, jlong zone, jlong cast, jlong bodies, jint count) {
    return hitmask_watch(at(zone), cast, at(bodies), count);
}
CALL(getFlights, jlong zone, jlong casts, jint count, jlong flights) {
    return hitmask_get_flights(at(zone), at(casts), count, at(flights));
}
CALL(listFlights, jlong zone, jlong results, jlong out) {
    return hitmask_list_flights(at(zone), at(results), FIRST, COUNT);
}

// Walls

CALL(mapNew, jlong walls, jint count, jlong out) { return hitmask_map_new(at(walls), count, FIRST); }
CALL(mapWithMesh, jlong walls, jint wall_count, jlong vertices, jint coordinate_count, jlong indices, jint index_count,
     jlong first_id, jlong ids, jint id_count, jlong layers, jint layer_count, jfloat clearance, jlong out) {
    return hitmask_map_with_mesh(at(walls), wall_count, at(vertices), coordinate_count, at(indices), index_count,
                                 first_id, at(ids), id_count, at(layers), layer_count, clearance, FIRST);
}
CALL(mapFree, jlong map) { return hitmask_map_free(at(map)); }
CALL(wallsAroundTiles, jlong tiles, jint count, jint columns, jfloat size, jfloat x, jfloat y, jlong results,
     jlong out) {
    return hitmask_walls_around_tiles(at(tiles), count, columns, size, x, y, at(results), FIRST, COUNT);
}
CALL(zoneSetMap, jlong zone, jlong map) { return hitmask_zone_set_map(at(zone), at(map)); }
CALL(addDoors, jlong zone, jlong doors, jint count) { return hitmask_add_doors(at(zone), at(doors), count); }
CALL(removeDoors, jlong zone, jlong ids, jint count) { return hitmask_remove_doors(at(zone), at(ids), count); }
CALL(listDoors, jlong zone, jlong results, jlong out) {
    return hitmask_list_doors(at(zone), at(results), FIRST, COUNT);
}
CALL(sees, jlong zone, jlong lines, jint count, jlong results, jlong seen) {
    return hitmask_sees(at(zone), at(lines), count, at(results), at(seen));
}
CALL(firstWalls, jlong zone, jlong lines, jint count, jlong walls) {
    return hitmask_first_walls(at(zone), at(lines), count, at(walls));
}
CALL(grounds, jlong zone, jlong points, jint count, jlong grounds) {
    return hitmask_grounds(at(zone), at(points), count, at(grounds));
}
