// Every call of hitmask.hpp, and what it adds to the C interface.

#include "support.hpp"

#include <array>
#include <limits>
#include <thread>
#include <utility>

namespace {

using namespace hitmask;
using namespace std::chrono_literals;

constexpr float NOT_A_NUMBER = std::numeric_limits<float>::quiet_NaN();
constexpr Cast NOVA{.skill = 1}, HEAL{.skill = 2}, ARROW{.skill = 3}, AURA{.skill = 4};

Skills load_skills() {
    Skills skills;
    skills.define(HITMASK_NAME_GROUP_KIND, "party", 1);
    skills.define(HITMASK_NAME_VALUE, "hp", 0);
    skills.load(R"(
nova = { shape = "circle", radius = 5, order = "id" }
heal = { shape = "circle", radius = 50, same_group = ["party"], order = "lowest", order_by = "hp" }
arrow = { shape = "circle", radius = 0.5, motion = "straight", speed = 10, range = 20 }
aura = { shape = "circle", radius = 3, duration_ms = 9000, rehit = "reentry" })");
    return skills;
}

/// The bodies 1 to 3 stand at x = 2, 4 and 6.
struct World {
    Skills skills = load_skills();
    Zone zone{skills};
    Results results;
    std::array<Handle, 3> bodies{};

    World() { zone.insert({{{.id = 1, .x = 2}, {.id = 2, .x = 4}, {.id = 3, .x = 6}}}, bodies); }
};

void skills_are_described_and_built(World& w) {
    const SkillInfo nova = w.skills.describe(w.skills.find("nova"));
    EXPECT(nova.number == 1 && nova.name == "nova" && nova.flags == HITMASK_SKILL_IS_INSTANT);
    THROWS(NO_SUCH_SKILL, w.skills.find({}));
    const Error error = ERROR_OF(w.skills.load("x = { shape = 'blob' }"));
    EXPECT(error.status() == HITMASK_STATUS_BAD_SKILL && error.bad_rows().empty());
    EXPECT(std::string_view(error.what()).find("blob") != std::string_view::npos);
    w.skills.load("skill,shape,radius\nzap,circle,3\n", HITMASK_LOAD_CSV);
    EXPECT(ids(w.zone.query({.skill = w.skills.find("zap")}, w.results)) == Ids{1});

    const ShapePart parts[] = {{.kind = HITMASK_SHAPE_POLYGON, .corners = 4},
                               {.kind = HITMASK_SHAPE_HOLE, .corners = 3}};
    const Point corners[] = {{-9, -9}, {9, -9}, {9, 9}, {-9, 9}, {3, 0}, {-1, 1}, {-1, -1}};
    const Cast moat{w.skills.add_shape("moat", parts, {.order = HITMASK_ORDER_FARTHEST}, corners)};
    EXPECT(ids(w.zone.query(moat, w.results)) == Ids{3, 2});
    const Lists<Point> rings = w.zone.outline(moat, 0.1F, w.results);
    EXPECT(rings.size() == 2 && rings[0].size() == 4 && rings[1].size() == 3);
}

void bodies_are_written_in_bulk(World& w) {
    w.zone.teleport(w.bodies, {{{9, 0}, {9, 0}, {1, 0}}});
    EXPECT(ids(w.zone.query(NOVA, w.results)) == Ids{3});
    w.zone.walk(w.bodies, {{{1, 0}, {2, 0}, {3, 7}}});
    w.zone.set_layers(w.bodies, Ids{1, 2, 4});
    w.zone.set(HITMASK_FIELD_HEIGHT, w.bodies, std::array{5.F, 6.F, 7.F});
    w.zone.set_value(0, w.bodies, std::array{30.F, 20.F, 10.F});
    w.zone.set_group(1, w.bodies, std::array{8U, 8U, 8U});
    std::array<Body, 3> copies{};
    w.zone.get_bodies(w.bodies, copies);
    EXPECT(copies[2].y == 7 && copies[2].layers == 4 && copies[2].height == 7);
    EXPECT(ids(w.zone.query({.skill = HEAL.skill, .x = 0, .caster = w.bodies[0]}, w.results)) ==
           Ids{3, 2});
    w.zone.remove(std::span(w.bodies).first(2));
    EXPECT(ids(w.zone.list_bodies(w.results)) == Ids{3} && w.zone.info().bodies == 1);
}

void one_body_is_written(World& w) {
    const Handle dragon = w.zone.insert({.id = 4});
    w.zone.teleport(dragon, {30, 1});
    EXPECT(w.zone.get_body(dragon).x == 30);
    w.zone.walk(dragon, {20, 0});
    w.zone.set_layers(dragon, 6);
    w.zone.set(HITMASK_FIELD_RADIUS, dragon, 2);
    w.zone.set_facing_deg(dragon, 0);
    w.zone.set_value(3, dragon, 9);
    w.zone.set_group(2, dragon, 5);
    const Body copy = w.zone.get_body(dragon);
    EXPECT(copy.x == 20 && copy.layers == 6 && copy.radius == 2);
    EXPECT(copy.values[3] == 9 && copy.groups[2] == 5);
    w.zone.set_parts(dragon, std::array{BodyPart{.forward = -16, .radius = 1}});
    EXPECT(ids(w.zone.query(NOVA, w.results)) == Ids{1, 2, 4});
}

void queries_take_extras(World& w) {
    const Extra extras[] = {{.kind = HITMASK_EXTRA_KIND_EXCEPT, .value = w.bodies[0]}};
    const Cast sparing{.skill = NOVA.skill, .extra_count = 1};
    const Lists<Hit> hits = w.zone.query(std::array{NOVA, sparing}, w.results, extras);
    EXPECT(hits.size() == 2 && ids(hits[1]) == Ids{2} && ids(hits.flat()) == Ids{1, 2, 2});
    EXPECT(w.zone.query(std::vector<Cast>(), w.results).flat().empty());
    EXPECT(w.zone.mask(sparing, w.results, extras)[0] == 1U << slot(w.bodies[1]));
    EXPECT(w.zone.explain(sparing, w.bodies[0], extras).reason == HITMASK_REASON_LEFT_OUT);
    std::array<Verdict, 3> verdicts{};
    w.zone.explain(NOVA, w.bodies, verdicts);
    EXPECT(to_string(verdicts[2]) == "outside by 1");
    w.zone.start(sparing, extras);
    EXPECT(ids(w.zone.tick(0s, w.results)) == Ids{2, 0});
}

void one_bad_row_gives_its_own_status(World& w) {
    w.zone.remove(w.bodies[0]);
    THROWS(NO_SUCH_BODY, w.zone.remove(w.bodies[0]));
    THROWS(NO_SUCH_BODY, w.zone.get_body(w.bodies[0]));
    THROWS(NO_SUCH_BODY, w.zone.query({.skill = NOVA.skill, .caster = w.bodies[0]}, w.results));
    THROWS(NO_SUCH_CAST, w.zone.cancel(Handle{0}));
    THROWS(BAD_VALUE, w.zone.walk(w.bodies[1], {NOT_A_NUMBER, 0}));
    THROWS(BAD_VALUE, w.zone.insert({.radius = NOT_A_NUMBER}));
    THROWS(BAD_VALUE, Map(std::array{Wall{.x1 = NOT_A_NUMBER}}));
}

void a_batch_keeps_the_answers_of_its_good_rows(World& w) {
    const Cast casts[] = {NOVA, {.skill = NOVA.skill, .x = NOT_A_NUMBER}, NOVA};
    const Error error = ERROR_OF(w.zone.query(casts, w.results));
    THROWS(NO_SUCH_SKILL, w.skills.find("a later failure leaves the error as it is"));
    EXPECT(error.status() == HITMASK_STATUS_BAD_ROWS && error.bad_rows().size() == 1);
    EXPECT(error.bad_rows()[0].index == 1 &&
           error.bad_rows()[0].status == HITMASK_STATUS_BAD_VALUE);
    EXPECT(w.results.hits()[1].empty() && ids(w.results.hits()[2]) == Ids{1, 2});
}

void unequal_spans_are_refused(World& w) {
    std::vector<Handle> handles(2);
    std::vector<Body> rows(1);
    std::vector<Verdict> verdicts(1);
    std::vector<Flight> flights(1);
    std::vector<std::uint8_t> seen(1);
    std::vector<WallHit> met(1);
    THROWS(UNEQUAL_LENGTHS, w.zone.walk(w.bodies, std::vector<Point>(2)));
    THROWS(UNEQUAL_LENGTHS, w.zone.insert(rows, handles));
    THROWS(UNEQUAL_LENGTHS, w.zone.get_bodies(w.bodies, rows));
    THROWS(UNEQUAL_LENGTHS, w.zone.explain(NOVA, w.bodies, verdicts));
    THROWS(UNEQUAL_LENGTHS, w.zone.start(std::vector(3, ARROW), handles));
    THROWS(UNEQUAL_LENGTHS, w.zone.get_flights(handles, flights));
    THROWS(UNEQUAL_LENGTHS, w.zone.sees(std::vector<Line>(2), seen, w.results));
    THROWS(UNEQUAL_LENGTHS, w.zone.first_walls(std::vector<Line>(2), met));
    EXPECT(w.zone.info().bodies == 3 && w.zone.info().casts == 0);
}

void use_after_a_move_is_an_error(World& w) {
    const auto close = [](auto& object) { const auto taken = std::move(object); };
    w.zone.start(NOVA);
    w.zone.tick(0s, w.results);
    const auto saved = w.zone.save(w.results);
    Map map({});
    close(map);
    THROWS(BAD_ARGUMENT, w.zone.set_map(map));
    THROWS(BAD_ARGUMENT, Zone::restore(w.skills, saved, {.map = &map}));
    close(w.skills);
    THROWS(BAD_ARGUMENT, Zone(w.skills));
    EXPECT(ids(w.zone.query(NOVA, w.results)) == Ids{1, 2});
    close(w.results);
    EXPECT(w.results.hits().size() == 0 && w.results.events().empty());
    THROWS(BAD_ARGUMENT, w.zone.query(NOVA, w.results));
    close(w.zone);
    THROWS(BAD_ARGUMENT, w.zone.remove(w.bodies));
}

void casts_are_managed(World& w) {
    std::array<Handle, 2> casts{};
    w.zone.start(std::array{Cast{.skill = ARROW.skill, .x = 0, .caster = w.bodies[2]}, AURA},
                 casts);
    const auto [arrow, aura] = casts;
    w.zone.watch(aura, std::array{w.bodies[1]});
    EXPECT(ids(w.zone.tick(0s, w.results)) == Ids{1, 2});
    EXPECT(w.results.events()[1].kind == HITMASK_EVENT_KIND_MISS);
    EXPECT(w.zone.put_out(aura, w.bodies[0]) && !w.zone.put_out(aura, w.bodies[2]));
    w.zone.attach(aura, w.bodies[2]);
    w.zone.steer(arrow, {0, 1});
    w.zone.tick(500ms, w.results);
    w.zone.steer(std::array{arrow}, std::array{Point{-1, 0}});
    w.zone.tick(1s, w.results);
    std::array<Flight, 2> flights{};
    w.zone.get_flights(casts, flights);
    EXPECT(flights[0].x == -5 && flights[0].y == 5 && w.zone.get_flight(aura).x == 6);
    EXPECT(w.zone.list_flights(w.results).size() == 2);
    EXPECT(w.zone.outline_flight(arrow, 0.1F, w.results).size() == 1);
    EXPECT(w.zone.cancel_by(w.bodies[2]) == 1);
    w.zone.cancel(std::array{aura});
    EXPECT(w.zone.tick(2s, w.results).back().reason == HITMASK_ENDING_CANCELLED);
    THROWS(BAD_VALUE, w.zone.tick(-1s, w.results));
    EXPECT(w.results.events().empty());
    THROWS(TICK_RUNS_BACKWARDS, w.zone.tick(1s, w.results));
}

void a_judge_has_its_say(World& w) {
    w.zone.start(ARROW);
    const auto events = w.zone.tick(1s, w.results, [&](const Event& hit) {
        THROWS(BUSY, w.zone.remove(hit.body));
        return w.zone.get_body(hit.body).x == 2 ? HITMASK_ANSWER_PASS : HITMASK_ANSWER_HIT_AND_STOP;
    });
    EXPECT(ids(events) == Ids{2, 0} && events[1].reason == HITMASK_ENDING_STOPPED);
}

void a_judge_may_throw(World& w) {
    w.zone.start(ARROW);
    int calls = 0;
    const auto judge = [&](const Event&) -> HitmaskAnswer {
        calls++;
        throw Error(HITMASK_STATUS_CONFLICT, "the judge's own");
    };
    THROWS(CONFLICT, w.zone.tick(1s, w.results, judge));
    EXPECT(calls == 1 && ids(w.results.events()) == Ids{1, 2, 3});
    EXPECT(w.zone.tick(3s, w.results).size() == 1);
}

void walls_and_doors_block(World& w) {
    const std::uint8_t tiles[] = {1};
    w.zone.set_map(Map(walls_around_tiles(tiles, 1, 1, {2.5F, -0.5F}, w.results)));
    EXPECT(ids(w.zone.query(NOVA, w.results)) == Ids{1});
    const Line lines[] = {{.x2 = 2}, {.x2 = -2}};
    w.zone.add_doors(std::array{Wall{.id = 9, .x1 = 1, .y1 = -1, .x2 = 1, .y2 = 1}});
    EXPECT(ids(w.zone.list_doors(w.results)) == Ids{9});
    std::array<std::uint8_t, 2> seen{};
    std::array<WallHit, 2> met{};
    w.zone.sees(lines, seen, w.results);
    w.zone.first_walls(lines, met);
    EXPECT(seen[0] == 0 && seen[1] == 1 && met[0].wall == 9);
    EXPECT(w.zone.first_wall(lines[0]).value().distance == 1 && !w.zone.first_wall(lines[1]));
    w.zone.remove_doors(Ids{9});
    EXPECT(w.zone.sees(lines[0], w.results));
    THROWS(NO_SUCH_DOOR, w.zone.remove_door(9));
}

void history_is_kept(World& w) {
    w.zone.keep_history(1s);
    w.zone.tick(0s, w.results);
    w.zone.walk(w.bodies[0], {12, 0});
    w.zone.tick(100ms, w.results);
    EXPECT(w.zone.get_body(w.bodies[0], 50ms).x == 7);
}

void snapshots_take_options(World& w) {
    const Map map(std::array{Wall{.x1 = -9, .x2 = -9, .y2 = 1}});
    w.zone.set_map(map);
    w.zone.start(ARROW);
    const auto saved = w.zone.save(w.results);
    THROWS(BAD_SNAPSHOT, Zone::restore(w.skills, saved.first(9)));
    THROWS(SNAPSHOT_MISMATCH, Zone::restore(w.skills, saved));
    THROWS(OK, Zone::restore(w.skills, saved, {.allow_other_map = true}));
    THROWS(SNAPSHOT_MISMATCH, Zone::restore(Skills(), saved, {.map = &map}));
    THROWS(OK, Zone::restore(Skills(), saved, {.map = &map, .cancel_changed_skills = true}));
    w.zone = Zone::restore(w.skills, saved, {.map = &map, .new_clock = 1h});
    EXPECT(ids(w.zone.tick(1h + 500ms, w.results)) == Ids{1, 2});
}

void threads_query_at_once(World& w) {
    std::array<std::size_t, 2> totals{};
    const auto ask = [&zone = std::as_const(w.zone)](std::size_t* total) {
        Results results;
        for (int round = 0; round < 100; round++) *total += zone.query(NOVA, results).size();
    };
    std::thread first(ask, &totals[0]), second(ask, &totals[1]);
    first.join();
    second.join();
    EXPECT(totals[0] == 200 && totals[1] == 200);
}

void answers_outlive_later_calls(World& w) {
    Ids outer;
    for (const Hit& hit : w.zone.query(NOVA, w.results)) {
        // The inner answer is longer, so it would move the outer one's memory.
        const auto splash =
            w.zone.query(std::vector(99, Cast{.skill = NOVA.skill, .x = 10}), w.results);
        EXPECT(ids(splash[98]) == Ids{3});
        outer.push_back(hit.id);
    }
    EXPECT(outer == Ids{1, 2});
    w.zone.start(ARROW);
    const auto events = w.zone.tick(300ms, w.results);
    w.zone.tick(1s, w.results);
    w.results = Results();
    EXPECT(ids(events) == Ids{1});
}

void a_span_lasts_until_the_next_answer_of_its_kind(World& w) {
    const std::span<const Hit> hits = w.zone.query(NOVA, w.results);
    EXPECT(w.zone.list_bodies(w.results).size() == 3 && ids(hits) == Ids{1, 2});
    EXPECT(w.zone.query(NOVA, w.results).data() == hits.data());
}

void a_zone_is_rolled_back_with_its_handles(World& w) {
    Zone spare(w.skills);
    spare.copy_from(w.zone);
    w.zone.remove(w.bodies[0]);
    w.zone.copy_from(spare);
    EXPECT(w.zone.get_body(w.bodies[0]).id == 1 && w.zone.counters().bodies == 3);
}

void a_recording_is_encoded_on_another_thread(World& w) {
    THROWS(CONFLICT, w.zone.recording());
    w.zone.record(1s);
    w.zone.tick(0s, w.results);
    const std::vector<std::uint8_t> whole = w.zone.recording().bytes();
    std::vector<std::uint8_t> later;
    std::thread encoder([&later, recording = w.zone.recording()] { later = recording.bytes(); });
    w.zone = Zone(w.skills);
    encoder.join();
    EXPECT(!whole.empty() && later == whole);
}

void a_reload_reaches_a_lasting_area(World& w) {
    w.zone.start(AURA);
    w.zone.tick(0s, w.results);
    w.skills.load("aura = { shape = 'circle', radius = 5, duration_ms = 9000, rehit = 'reentry' }");
    EXPECT(ids(w.zone.tick(1s, w.results)) == Ids{2});
}

void a_query_stands_at_its_caster(World& w) {
    w.skills.load("stomp = { shape = 'circle', radius = 3, at = 'caster' }");
    const Cast stomp{.skill = w.skills.find("stomp"), .caster = w.bodies[2]};
    EXPECT(ids(w.zone.query(stomp, w.results)) == Ids{2});
}

} // namespace

int main() {
    return run<World>({skills_are_described_and_built,
                       bodies_are_written_in_bulk,
                       one_body_is_written,
                       queries_take_extras,
                       one_bad_row_gives_its_own_status,
                       a_batch_keeps_the_answers_of_its_good_rows,
                       unequal_spans_are_refused,
                       use_after_a_move_is_an_error,
                       casts_are_managed,
                       a_judge_has_its_say,
                       a_judge_may_throw,
                       walls_and_doors_block,
                       history_is_kept,
                       snapshots_take_options,
                       threads_query_at_once,
                       answers_outlive_later_calls,
                       a_span_lasts_until_the_next_answer_of_its_kind,
                       a_zone_is_rolled_back_with_its_handles,
                       a_recording_is_encoded_on_another_thread,
                       a_reload_reaches_a_lasting_area,
                       a_query_stands_at_its_caster});
}
