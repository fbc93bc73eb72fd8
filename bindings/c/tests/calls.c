// What a C caller gets wrong: null pointers, stale handles, NaN and unequal columns.

#include <hitmask.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int failures;

static void expect(int holds, int line, const char* claim) {
    if (holds) return;
    printf("line %d: %s; the last message is \"%s\"\n", line, claim, hitmask_message());
    failures++;
}

static int is_refusal(HitmaskStatus found, HitmaskStatus expected, const char* words) {
    return found == expected && strstr(hitmask_message(), words);
}

// Whether just this row was skipped, for this reason.
static int is_bad_row(HitmaskStatus found, uint32_t index, HitmaskStatus expected) {
    const HitmaskBadRow* rows = NULL;
    size_t count = 0;
    return found == HITMASK_STATUS_BAD_ROWS && !hitmask_bad_rows(&rows, &count) && count == 1 &&
           rows[0].index == index && rows[0].status == expected && *hitmask_message();
}

#define EXPECT(claim) expect(claim, __LINE__, #claim)
#define OK(call) EXPECT((call) == HITMASK_STATUS_OK)
#define REFUSED(call, status, words) EXPECT(is_refusal(call, HITMASK_STATUS_##status, words))
#define BAD_ROW(call, index, status) EXPECT(is_bad_row(call, index, HITMASK_STATUS_##status))

enum { NOVA = 1, ARROW = 2 };
static const char SKILLS[] =
    "nova = { shape = 'circle', radius = 5 }\n"
    "arrow = { shape = 'circle', radius = 1, motion = 'straight', speed = 10, range = 20 }";

static HitmaskSkills* skills;
static HitmaskMap* map;
static HitmaskZone* zone;
static HitmaskResults* results;
// They stand at x = 2 and x = 4.
static uint64_t bodies[2];
static uint64_t arrow;

static const HitmaskCast nova = {.skill = NOVA};
static const HitmaskCast shot = {.skill = ARROW};
static const HitmaskExtra extra = {.kind = HITMASK_EXTRA_KIND_GROUP, .value = 1};
static const HitmaskWall wall = {.id = 9, .x1 = 50, .x2 = 50, .y2 = 1};
static const HitmaskLine line = {.x2 = 1};
static const HitmaskPoint points[2] = {{2, 0}, {4, 0}};
static const float numbers[2] = {0, 0};
static const uint32_t groups[2] = {0, 0};
static const uint64_t layers[2] = {0, 0};

// Places for answers.
static const HitmaskHit* hits;
static const uint32_t* offsets;
static const HitmaskEvent* events;
static const HitmaskHolder* holders;
static const HitmaskPoint* edge;
static const uint64_t* words;
static uint64_t handle;
static uint32_t number;
static size_t count;
static uint8_t seen;
static HitmaskBody copy;
static HitmaskFlight flight;
static HitmaskVerdict verdict;
static HitmaskWallHit met;

static void set_up(void) {
    const HitmaskBody rows[2] = {{.id = 1, .x = 2}, {.id = 2, .x = 4}};
    OK(hitmask_skills_new(&skills));
    OK(hitmask_skills_load(skills, SKILLS, strlen(SKILLS), 0));
    OK(hitmask_map_new(&wall, 1, &map));
    OK(hitmask_zone_new(skills, &zone));
    OK(hitmask_results_new(&results));
    OK(hitmask_insert(zone, rows, 2, bodies));
    OK(hitmask_start(zone, &shot, 1, NULL, 0, &arrow));
}

// No refusal has changed what a query finds.
static void tear_down(void) {
    OK(hitmask_query(zone, &nova, 1, NULL, 0, results, &hits, &offsets));
    EXPECT(offsets && offsets[1] == 2 && hits[0].id + hits[1].id == 3);
    OK(hitmask_skills_free(skills));
    OK(hitmask_map_free(map));
    OK(hitmask_zone_free(zone));
    OK(hitmask_results_free(results));
}

static uint32_t let_pass(void* context, const HitmaskEvent* hit) {
    (void)context, (void)hit;
    return HITMASK_ANSWER_PASS;
}

// Makes a call once for each of its pointers P(...), with that one null.
static int nulled, pointers;
static int is_nulled(void) { return pointers++ == nulled; }
#define P(pointer) (is_nulled() ? NULL : (pointer))
#define EACH_NULL(call)                                                                            \
    nulled = 0;                                                                                    \
    do {                                                                                           \
        pointers = 0;                                                                              \
        REFUSED(call, BAD_ARGUMENT, "is null");                                                    \
    } while (++nulled < pointers)

static void null_pointers_of_objects(void) {
    const HitmaskShapePart part = {.kind = HITMASK_SHAPE_CIRCLE, .radius = 1};
    const HitmaskBadRow* rows = NULL;
    const char* name = NULL;
    const uint8_t* bytes = NULL;
    HitmaskZone* new_zone = NULL;
    HitmaskMap* new_map = NULL;
    HitmaskZoneInfo info;
    EACH_NULL(hitmask_skills_new(NULL));
    EACH_NULL(hitmask_results_new(NULL));
    EACH_NULL(hitmask_bad_rows(P(&rows), P(&count)));
    EACH_NULL(hitmask_skills_define(P(skills), HITMASK_NAME_LAYER, P("a"), 1, 1));
    EACH_NULL(hitmask_skills_load(P(skills), P(SKILLS), strlen(SKILLS), 0));
    EACH_NULL(hitmask_skills_add_shape(P(skills), P("a"), 1, P(&part), 1, P(points), 2, NULL,
                                       P(&number)));
    EACH_NULL(hitmask_skills_find(P(skills), P("nova"), 4, P(&number)));
    EACH_NULL(hitmask_skills_describe(P(skills), NOVA, P(&name), P(&number)));
    EACH_NULL(hitmask_map_new(P(&wall), 1, P(&new_map)));
    EACH_NULL(hitmask_zone_new(P(skills), P(&new_zone)));
    EACH_NULL(hitmask_zone_info(P(zone), P(&info)));
    EACH_NULL(hitmask_zone_keep_history(P(zone), 1));
    EACH_NULL(hitmask_zone_set_map(P(zone), P(map)));
    EACH_NULL(hitmask_zone_save(P(zone), P(results), P(&bytes), P(&count)));
    OK(hitmask_zone_save(zone, results, &bytes, &count));
    EACH_NULL(hitmask_zone_restore(P(skills), NULL, P(bytes), count, 0, 0, P(&new_zone)));
    EXPECT(!new_zone && !new_map);
    OK(hitmask_skills_free(NULL));
    OK(hitmask_map_free(NULL));
    OK(hitmask_zone_free(NULL));
    OK(hitmask_results_free(NULL));
}

static void null_pointers_of_bodies_and_walls(void) {
    const HitmaskBodyPart part = {.radius = 1};
    const HitmaskWall* walls = NULL;
    EACH_NULL(hitmask_insert(P(zone), P(&copy), 1, P(&handle)));
    EACH_NULL(hitmask_remove(P(zone), P(bodies), 1));
    EACH_NULL(hitmask_walk(P(zone), P(bodies), 2, P(points), 2));
    EACH_NULL(hitmask_teleport(P(zone), P(bodies), 2, P(points), 2));
    EACH_NULL(hitmask_set_layers(P(zone), P(bodies), 2, P(layers), 2));
    EACH_NULL(hitmask_set_numbers(P(zone), HITMASK_FIELD_RADIUS, P(bodies), 2, P(numbers), 2));
    EACH_NULL(hitmask_set_values(P(zone), 0, P(bodies), 2, P(numbers), 2));
    EACH_NULL(hitmask_set_groups(P(zone), 0, P(bodies), 2, P(groups), 2));
    EACH_NULL(hitmask_set_parts(P(zone), bodies[0], P(&part), 1));
    EACH_NULL(hitmask_get_bodies(P(zone), P(bodies), 1, 0, P(&copy)));
    EACH_NULL(hitmask_list_bodies(P(zone), P(results), P(&hits), P(&count)));
    EACH_NULL(
        hitmask_walls_around_tiles(P(&seen), 1, 1, 1, 0, 0, P(results), P(&walls), P(&count)));
    EACH_NULL(hitmask_add_doors(P(zone), P(&wall), 1));
    EACH_NULL(hitmask_remove_doors(P(zone), P(&wall.id), 1));
    EACH_NULL(hitmask_list_doors(P(zone), P(results), P(&walls), P(&count)));
    EACH_NULL(hitmask_sees(P(zone), P(&line), 1, P(results), P(&seen)));
    EACH_NULL(hitmask_first_walls(P(zone), P(&line), 1, P(&met)));
    OK(hitmask_walk(zone, NULL, 0, NULL, 0));
}

static void null_pointers_of_casts(void) {
    const HitmaskFlight* flights = NULL;
    EACH_NULL(hitmask_query(P(zone), P(&nova), 1, P(&extra), 1, P(results), P(&hits), P(&offsets)));
    EACH_NULL(hitmask_mask(P(zone), P(&nova), P(&extra), 1, P(results), P(&words), P(&count)));
    EACH_NULL(hitmask_explain(P(zone), P(&nova), P(&extra), 1, P(bodies), 1, P(&verdict)));
    EACH_NULL(hitmask_outline(P(zone), P(&nova), 1, P(results), P(&edge), P(&offsets), P(&count)));
    EACH_NULL(
        hitmask_outline_flight(P(zone), arrow, 1, P(results), P(&edge), P(&offsets), P(&count)));
    EACH_NULL(hitmask_start(P(zone), P(&shot), 1, P(&extra), 1, P(&handle)));
    EACH_NULL(hitmask_tick(P(zone), 0, P(results), P(&events), P(&count)));
    EACH_NULL(hitmask_tick_with(P(zone), 0, P(let_pass), NULL, P(results), P(&events), P(&count)));
    EACH_NULL(hitmask_cancel(P(zone), P(&arrow), 1));
    EACH_NULL(hitmask_cancel_by(P(zone), bodies[0], P(&count)));
    EACH_NULL(hitmask_steer(P(zone), P(&arrow), 1, P(points), 1));
    EACH_NULL(hitmask_attach(P(zone), arrow, 0));
    EACH_NULL(hitmask_put_out(P(zone), arrow, bodies[0], P(&number)));
    EACH_NULL(hitmask_inside(P(zone), arrow, P(results), P(&hits), P(&count)));
    EACH_NULL(hitmask_areas_holding(P(zone), P(bodies), 2, P(results), P(&holders), P(&offsets)));
    EACH_NULL(hitmask_watch(P(zone), arrow, P(bodies), 2));
    EACH_NULL(hitmask_get_flights(P(zone), P(&arrow), 1, P(&flight)));
    EACH_NULL(hitmask_list_flights(P(zone), P(results), P(&flights), P(&count)));
}

static void refuse_body(uint64_t body) {
    const HitmaskCast cast = {.skill = NOVA, .caster = body};
    BAD_ROW(hitmask_remove(zone, &body, 1), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_walk(zone, &body, 1, points, 1), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_teleport(zone, &body, 1, points, 1), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_set_layers(zone, &body, 1, layers, 1), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_set_numbers(zone, HITMASK_FIELD_HEIGHT, &body, 1, numbers, 1), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_set_values(zone, 0, &body, 1, numbers, 1), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_set_groups(zone, 0, &body, 1, groups, 1), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_get_bodies(zone, &body, 1, 0, &copy), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_query(zone, &cast, 1, NULL, 0, results, &hits, &offsets), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_start(zone, &cast, 1, NULL, 0, &handle), 0, NO_SUCH_BODY);
    BAD_ROW(hitmask_areas_holding(zone, &body, 1, results, &holders, &offsets), 0, NO_SUCH_BODY);
    REFUSED(hitmask_set_parts(zone, body, NULL, 0), NO_SUCH_BODY, "body");
    REFUSED(hitmask_cancel_by(zone, body, &count), NO_SUCH_BODY, "body");
}

static void refuse_cast(uint64_t cast) {
    BAD_ROW(hitmask_cancel(zone, &cast, 1), 0, NO_SUCH_CAST);
    BAD_ROW(hitmask_steer(zone, &cast, 1, points, 1), 0, NO_SUCH_CAST);
    BAD_ROW(hitmask_get_flights(zone, &cast, 1, &flight), 0, NO_SUCH_CAST);
    REFUSED(hitmask_attach(zone, cast, bodies[0]), NO_SUCH_CAST, "cast");
    REFUSED(hitmask_put_out(zone, cast, bodies[0], &number), NO_SUCH_CAST, "cast");
    REFUSED(hitmask_inside(zone, cast, results, &hits, &count), NO_SUCH_CAST, "cast");
    REFUSED(hitmask_watch(zone, cast, bodies, 2), NO_SUCH_CAST, "cast");
    REFUSED(hitmask_outline_flight(zone, cast, 1, results, &edge, &offsets, &count), NO_SUCH_CAST,
            "cast");
}

static void stale_handles(void) {
    // Successors take the slots of both.
    const uint64_t removed = bodies[0], ended = arrow;
    const HitmaskBody successor = {.id = 1, .x = 2};
    OK(hitmask_remove(zone, bodies, 1));
    OK(hitmask_tick(zone, 9000000000, results, &events, &count));
    OK(hitmask_insert(zone, &successor, 1, bodies));
    OK(hitmask_start(zone, &shot, 1, NULL, 0, &arrow));
    refuse_body(removed);
    refuse_cast(ended);
    refuse_body(UINT64_MAX);
    refuse_cast(UINT64_MAX);
}

static void handles_of_another_zone(void) {
    const HitmaskBody body = {.id = 1};
    HitmaskZone* other = NULL;
    uint64_t stranger = 0, foreign_shot = 0;
    OK(hitmask_zone_new(skills, &other));
    OK(hitmask_insert(other, &body, 1, &stranger));
    OK(hitmask_start(other, &shot, 1, NULL, 0, &foreign_shot));
    refuse_body(stranger);
    refuse_cast(foreign_shot);
    OK(hitmask_zone_free(other));
}

static void refuse_number(float bad) {
    const HitmaskBody body = {.id = 3, .y = bad};
    const HitmaskPoint to[2] = {{2, 0}, {bad, 0}};
    const HitmaskBodyPart part = {.radius = bad};
    const HitmaskCast casts[2] = {{.skill = NOVA}, {.skill = NOVA, .facing_deg = bad}};
    const HitmaskWall door = {.x1 = bad};
    const HitmaskLine sight = {.y2 = bad};
    HitmaskMap* new_map = NULL;
    BAD_ROW(hitmask_insert(zone, &body, 1, &handle), 0, BAD_VALUE);
    BAD_ROW(hitmask_walk(zone, bodies, 2, to, 2), 1, BAD_VALUE);
    BAD_ROW(hitmask_teleport(zone, bodies, 2, to, 2), 1, BAD_VALUE);
    BAD_ROW(hitmask_set_numbers(zone, HITMASK_FIELD_RADIUS, bodies, 1, &bad, 1), 0, BAD_VALUE);
    BAD_ROW(hitmask_set_values(zone, 0, bodies, 1, &bad, 1), 0, BAD_VALUE);
    BAD_ROW(hitmask_start(zone, &casts[1], 1, NULL, 0, &handle), 0, BAD_VALUE);
    BAD_ROW(hitmask_steer(zone, &arrow, 1, &to[1], 1), 0, BAD_VALUE);
    BAD_ROW(hitmask_add_doors(zone, &door, 1), 0, BAD_VALUE);
    BAD_ROW(hitmask_sees(zone, &sight, 1, results, &seen), 0, BAD_VALUE);
    BAD_ROW(hitmask_first_walls(zone, &sight, 1, &met), 0, BAD_VALUE);
    BAD_ROW(hitmask_query(zone, casts, 2, NULL, 0, results, &hits, &offsets), 1, BAD_VALUE);
    EXPECT(offsets && offsets[1] == 2 && offsets[2] == 2);
    REFUSED(hitmask_set_parts(zone, bodies[0], &part, 1), BAD_VALUE, "radius");
    REFUSED(hitmask_map_new(&door, 1, &new_map), BAD_VALUE, "x1");
    REFUSED(hitmask_mask(zone, &casts[1], NULL, 0, results, &words, &count), BAD_VALUE, "facing");
    REFUSED(hitmask_explain(zone, &casts[1], NULL, 0, bodies, 1, &verdict), BAD_VALUE, "facing");
    REFUSED(hitmask_outline(zone, &casts[1], 1, results, &edge, &offsets, &count), BAD_VALUE,
            "facing");
}

static void numbers_that_are_not_finite(void) {
    refuse_number(NAN);
    refuse_number(INFINITY);
    REFUSED(hitmask_outline(zone, &nova, NAN, results, &edge, &offsets, &count), BAD_VALUE,
            "tolerance");
}

#define UNEQUAL(call) REFUSED(call, UNEQUAL_LENGTHS, "has 1")

static void unequal_columns(void) {
    // On the heap, where valgrind sees a read past the end.
    void* one_row = calloc(1, 8);
    UNEQUAL(hitmask_walk(zone, bodies, 2, one_row, 1));
    UNEQUAL(hitmask_walk(zone, one_row, 1, points, 2));
    UNEQUAL(hitmask_teleport(zone, bodies, 2, one_row, 1));
    UNEQUAL(hitmask_set_layers(zone, bodies, 2, one_row, 1));
    UNEQUAL(hitmask_set_numbers(zone, HITMASK_FIELD_RADIUS, bodies, 2, one_row, 1));
    UNEQUAL(hitmask_set_values(zone, 0, bodies, 2, one_row, 1));
    UNEQUAL(hitmask_set_groups(zone, 0, bodies, 2, one_row, 1));
    UNEQUAL(hitmask_steer(zone, one_row, 1, points, 2));
    free(one_row);
}

int main(void) {
    void (*const tests[])(void) = {
        null_pointers_of_objects, null_pointers_of_bodies_and_walls,
        null_pointers_of_casts,   stale_handles,
        handles_of_another_zone,  numbers_that_are_not_finite,
        unequal_columns,
    };
    EXPECT(hitmask_version() == HITMASK_INTERFACE_VERSION);
    for (size_t test = 0; test < sizeof tests / sizeof *tests; test++) {
        set_up();
        tests[test]();
        tear_down();
    }
    return failures != 0;
}
