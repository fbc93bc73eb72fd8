// What a row means by the fields that it leaves out.

#include "support.hpp"

#include <array>
#include <set>

namespace {

using namespace hitmask;
using namespace std::chrono_literals;

constexpr std::uint32_t NOVA = 1, BEAM = 2, PICK = 3, HEAL = 4, BURST = 6;

/// Bodies 1 and 2 stand east and north of the origin, and 3 and 4 upstairs, west and south. All
/// face north.
struct World {
    Skills skills;
    Zone zone{skills};
    Results results;
    Handle east = zone.insert({.id = 1, .x = 2, .facing_deg = 90});
    Handle north = zone.insert({.id = 2, .y = 2, .facing_deg = 90});
    Handle upstairs = zone.insert({.id = 3, .x = -2, .elevation = 10, .facing_deg = 90});

    World() {
        zone.insert({.id = 4, .y = -2, .elevation = 10, .facing_deg = 90});
        skills.define(HITMASK_NAME_GROUP_KIND, "party", 0);
        skills.load(R"(
nova = { shape = 'circle', radius = 5, order = 'id', above = 1, below = 1 }
beam = { shape = 'rect', length = 5, width = 1 }
pick = { shape = 'circle', radius = 5, order = 'random', max_targets = 1 }
heal = { shape = 'circle', radius = 5, same_group = ['party'] }
spark = { shape = 'circle', radius = 1, copies = 1024 }
[burst]
shape = 'circle'
radius = 5
copies = 40
then = [{ skill = 'spark', on = 'hit', delay_ms = 9000 }])");
    }

    Cast circle(Targeting targeting) {
        targeting.order = HITMASK_ORDER_ID;
        const ShapePart part{.kind = HITMASK_SHAPE_CIRCLE, .radius = 5};
        return {.skill = skills.add_shape("circle", part, targeting)};
    }

    std::span<const Event> play(const Cast& cast) {
        zone.start(cast);
        return zone.tick(std::chrono::nanoseconds(zone.info().last_tick_ns), results);
    }

    /// Both as a query and when it is started.
    bool hits(const Cast& cast, const Ids& ids) {
        Ids queried, started;
        for (const Hit& hit : zone.query(cast, results)) queried.push_back(hit.id);
        for (const Event& event : play(cast))
            if (event.kind == HITMASK_EVENT_KIND_HIT) started.push_back(event.id);
        return queried == ids && started == ids;
    }

    bool refuses(const Cast& cast, HitmaskStatus status) {
        return ERROR_OF(zone.query(cast, results)).status() == status &&
               ERROR_OF(zone.start(cast)).status() == status;
    }
};

void walls_block(World& w) {
    w.zone.add_door({.x1 = 1, .y1 = -1, .x2 = 1, .y2 = 1, .top = 1});
    const Wall door = w.zone.list_doors(w.results)[0];
    EXPECT(door.top == 1.F && !door.bottom);
    EXPECT(w.hits(w.circle({}), {2, 3, 4}));
    EXPECT(w.hits(w.circle({.rules = HITMASK_RULE_IGNORES_WALLS}), {1, 2, 3, 4}));
    EXPECT(w.hits(w.circle({.eye_height = 4}), {1, 2, 3, 4}));
}

void a_pose_is_completed_from_the_caster_and_the_target(World& w) {
    EXPECT(w.hits({.skill = NOVA, .x = 0, .y = 0, .caster = w.upstairs}, {4}));
    EXPECT(w.refuses({.skill = NOVA, .caster = w.upstairs}, HITMASK_STATUS_NO_POSITION));
    EXPECT(w.hits({.skill = NOVA, .x = 0, .elevation = 0, .caster = w.upstairs}, {1, 2}));
    EXPECT(w.hits({.skill = BEAM, .target = w.north}, {2}));
    EXPECT(w.hits({.skill = BEAM, .facing_deg = 0, .target = w.north}, {1}));
    EXPECT(w.hits({.skill = BEAM, .x = 0, .caster = w.upstairs, .aim_x = 0, .aim_y = 0}, {2}));
}

void a_field_needs_no_flag(World& w) {
    w.zone.set_layers(w.north, 2);
    EXPECT(w.hits({.skill = NOVA, .any_of = 2}, {2}));
    EXPECT(w.hits({.skill = NOVA, .any_of = 0}, {}));
    EXPECT(w.hits({.skill = NOVA, .max_targets = 1}, {1}));
    EXPECT(w.zone.query({.skill = NOVA, .max_targets = 0}, w.results).empty());
}

void a_random_order_differs_unless_it_has_a_seed(World& w) {
    std::set<std::uint64_t> unseeded, seeded;
    for (int round = 0; round < 50; round++) {
        unseeded.insert(w.play({.skill = PICK})[0].id);
        seeded.insert(w.play({.skill = PICK, .seed = 0})[0].id);
    }
    EXPECT(unseeded.size() == 4 && seeded.size() == 1);
}

void a_cast_starts_at_the_last_tick(World& w) {
    w.zone.tick(60s, w.results);
    EXPECT(std::chrono::nanoseconds(w.play({.skill = NOVA})[0].time_ns) == 60s);
    EXPECT(w.play({.skill = NOVA, .time_ns = 0})[0].time_ns == 0);
}

void what_cannot_be_answered_is_refused(World& w) {
    EXPECT(w.refuses({.skill = HEAL}, HITMASK_STATUS_NO_CASTER));
    EXPECT(w.refuses({.skill = NOVA, .rewind_ns = 1}, HITMASK_STATUS_NO_HISTORY));
    EXPECT(w.refuses({.skill = NOVA, .scale = 0}, HITMASK_STATUS_BAD_VALUE));
}

void a_cast_may_name_the_time_that_the_player_saw(World& w) {
    w.zone.keep_history(5s);
    w.zone.tick(0s, w.results);
    w.zone.walk(w.east, {50, 0});
    w.zone.tick(1s, w.results);
    EXPECT(w.hits({.skill = NOVA}, {2}));
    EXPECT(w.hits({.skill = NOVA, .seen_at_ns = 1000}, {1, 2}));
}

void a_limit_ends_a_family_and_not_the_tick(World& w) {
    w.zone.start({.skill = BURST});
    EXPECT(w.zone.tick(1s, w.results).back().reason == HITMASK_ENDING_LIMIT);
    THROWS(TICK_RUNS_BACKWARDS, w.zone.tick(0s, w.results));
    EXPECT(w.results.events().empty());
}

void a_zone_is_saved_right_after_its_casts_were_cancelled(World& w) {
    w.zone.start({.skill = NOVA, .time_ns = 5000});
    w.skills.load("nova = { shape = 'circle', radius = 1 }");
    w.zone = Zone::restore(w.skills, w.zone.save(w.results), {.cancel_changed_skills = true});
    w.zone = Zone::restore(w.skills, w.zone.save(w.results));
    const auto events = w.zone.tick(1s, w.results);
    EXPECT(events.size() == 1 && events[0].reason == HITMASK_ENDING_CANCELLED);
}

} // namespace

int main() {
    return run<World>(
        {walls_block, a_pose_is_completed_from_the_caster_and_the_target,
         a_random_order_differs_unless_it_has_a_seed, a_cast_starts_at_the_last_tick,
         what_cannot_be_answered_is_refused, a_cast_may_name_the_time_that_the_player_saw,
         a_limit_ends_a_family_and_not_the_tick,
         a_zone_is_saved_right_after_its_casts_were_cancelled, a_field_needs_no_flag});
}
