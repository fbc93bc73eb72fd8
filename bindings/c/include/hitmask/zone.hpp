// The zone.
#pragma once

#include "map.hpp"
#include "recording.hpp"
#include "skills.hpp"

#include <concepts>
#include <exception>
#include <type_traits>

namespace hitmask {

struct RestoreOptions {
    /// The map that the saved zone was on, if any.
    const Map* map = nullptr;
    /// Shifts all times, so that the last tick was at this time of a new clock.
    std::optional<std::chrono::nanoseconds> new_clock = std::nullopt;
    /// Cancels the casts whose skills have changed or are missing, in place of refusing them.
    bool cancel_changed_skills = false;
    bool allow_other_map = false;
};

/// Bodies, doors, history and casts in flight.
///
/// Most calls come twice: for spans of equal length, and for one row.
class Zone : public detail::Owner<HitmaskZone, hitmask_zone_free> {
public:
    explicit Zone(const Skills& skills) : Owner(hitmask_zone_new, skills.get()) {}

    [[nodiscard]] ZoneInfo info() const {
        ZoneInfo info{};
        detail::check(hitmask_zone_info(get(), &info));
        return info;
    }

    [[nodiscard]] Counters counters() const {
        Counters counters{};
        detail::check(hitmask_zone_counters(get(), &counters));
        return counters;
    }

    // Bodies

    void insert(std::span<const Body> bodies, std::span<Handle> handles) {
        detail::check_room("handles", handles.size(), bodies.size());
        detail::check(hitmask_insert(get(), bodies.data(), bodies.size(), handles.data()));
    }
    Handle insert(const Body& body) {
        Handle handle = 0;
        detail::check_one(hitmask_insert(get(), &body, 1, &handle));
        return handle;
    }

    void remove(std::span<const Handle> bodies) {
        detail::check(hitmask_remove(get(), bodies.data(), bodies.size()));
    }
    void remove(Handle body) { detail::check_one(hitmask_remove(get(), &body, 1)); }

    void walk(std::span<const Handle> bodies, std::span<const Point> to) {
        detail::check(hitmask_walk(get(), bodies.data(), bodies.size(), to.data(), to.size()));
    }
    void walk(Handle body, Point to) { detail::check_one(hitmask_walk(get(), &body, 1, &to, 1)); }

    void teleport(std::span<const Handle> bodies, std::span<const Point> to) {
        detail::check(hitmask_teleport(get(), bodies.data(), bodies.size(), to.data(), to.size()));
    }
    void teleport(Handle body, Point to) {
        detail::check_one(hitmask_teleport(get(), &body, 1, &to, 1));
    }

    void set_layers(std::span<const Handle> bodies, std::span<const std::uint64_t> layers) {
        detail::check(
            hitmask_set_layers(get(), bodies.data(), bodies.size(), layers.data(), layers.size()));
    }
    void set_layers(Handle body, std::uint64_t layers) {
        detail::check_one(hitmask_set_layers(get(), &body, 1, &layers, 1));
    }

    /// Changes the radius, elevation, height or facing.
    void set(HitmaskField field, std::span<const Handle> bodies, std::span<const float> numbers) {
        detail::check(hitmask_set_numbers(get(), field, bodies.data(), bodies.size(),
                                          numbers.data(), numbers.size()));
    }
    void set(HitmaskField field, Handle body, float number) {
        detail::check_one(hitmask_set_numbers(get(), field, &body, 1, &number, 1));
    }

    void set_facing_deg(Handle body, float degrees) {
        set(HITMASK_FIELD_FACING_DEG, body, degrees);
    }

    void set_value(std::uint32_t kind, std::span<const Handle> bodies,
                   std::span<const float> values) {
        detail::check(hitmask_set_values(get(), kind, bodies.data(), bodies.size(), values.data(),
                                         values.size()));
    }
    void set_value(std::uint32_t kind, Handle body, float value) {
        detail::check_one(hitmask_set_values(get(), kind, &body, 1, &value, 1));
    }

    void set_group(std::uint32_t kind, std::span<const Handle> bodies,
                   std::span<const std::uint32_t> groups) {
        detail::check(hitmask_set_groups(get(), kind, bodies.data(), bodies.size(), groups.data(),
                                         groups.size()));
    }
    void set_group(std::uint32_t kind, Handle body, std::uint32_t group) {
        detail::check_one(hitmask_set_groups(get(), kind, &body, 1, &group, 1));
    }

    void set_parts(Handle body, std::span<const BodyPart> parts) {
        detail::check(hitmask_set_parts(get(), body, parts.data(), parts.size()));
    }

    /// Copies bodies, as a cast that is rewound by so much sees them.
    void get_bodies(std::span<const Handle> bodies, std::span<Body> copies,
                    std::chrono::nanoseconds rewind = {}) const {
        detail::check_room("copies", copies.size(), bodies.size());
        detail::check(hitmask_get_bodies(get(), bodies.data(), bodies.size(),
                                         detail::nanoseconds(rewind), copies.data()));
    }
    [[nodiscard]] Body get_body(Handle body, std::chrono::nanoseconds rewind = {}) const {
        Body copy{};
        detail::check_one(hitmask_get_bodies(get(), &body, 1, detail::nanoseconds(rewind), &copy));
        return copy;
    }

    [[nodiscard]] Answer<Hit> list_bodies(Results& results) const {
        return results.bodies_.assign(
            detail::borrow<Hit>(hitmask_list_bodies, get(), results.get()));
    }

    // Instant skills. A cast's `first_extra` and `extra_count` are a range of `extras`.

    Lists<Hit> query(std::span<const Cast> casts, Results& results,
                     std::span<const Extra> extras = {}) const {
        detail::check(run_query(casts, results, extras));
        return results.hits_;
    }
    Answer<Hit> query(const Cast& cast, Results& results,
                      std::span<const Extra> extras = {}) const {
        detail::check_one(run_query({&cast, 1}, results, extras));
        return results.hits_.flat();
    }

    /// The hits as bits: bit `slot(body) % 64` of word `slot(body) / 64`.
    [[nodiscard]] Answer<std::uint64_t> mask(const Cast& cast, Results& results,
                                             std::span<const Extra> extras = {}) const {
        const HitmaskCast row = to_c(cast);
        return results.mask_.assign(detail::borrow<std::uint64_t>(
            hitmask_mask, get(), &row, extras.data(), extras.size(), results.get()));
    }

    void explain(const Cast& cast, std::span<const Handle> bodies, std::span<Verdict> verdicts,
                 std::span<const Extra> extras = {}) const {
        const HitmaskCast row = to_c(cast);
        detail::check_room("verdicts", verdicts.size(), bodies.size());
        detail::check(hitmask_explain(get(), &row, extras.data(), extras.size(), bodies.data(),
                                      bodies.size(), verdicts.data()));
    }
    [[nodiscard]] Verdict explain(const Cast& cast, Handle body,
                                  std::span<const Extra> extras = {}) const {
        const HitmaskCast row = to_c(cast);
        Verdict verdict{};
        detail::check_one(
            hitmask_explain(get(), &row, extras.data(), extras.size(), &body, 1, &verdict));
        return verdict;
    }

    /// The edge of any skill's shape, as closed rings.
    [[nodiscard]] Lists<Point> outline(const Cast& cast, float tolerance, Results& results) const {
        const HitmaskCast row = to_c(cast);
        return trace(hitmask_outline, &row, tolerance, results);
    }

    // Casts over time

    void start(std::span<const Cast> casts, std::span<Handle> handles,
               std::span<const Extra> extras = {}) {
        detail::check_room("handles", handles.size(), casts.size());
        detail::check(hitmask_start(get(), detail::c_rows(casts), casts.size(), extras.data(),
                                    extras.size(), handles.data()));
    }
    Handle start(const Cast& cast, std::span<const Extra> extras = {}) {
        const HitmaskCast row = to_c(cast);
        Handle handle = 0;
        detail::check_one(hitmask_start(get(), &row, 1, extras.data(), extras.size(), &handle));
        return handle;
    }

    /// Works off all that is due up to `now`, a time of your own clock.
    Answer<Event> tick(std::chrono::nanoseconds now, Results& results) {
        detail::check(run_tick(hitmask_tick, now, results));
        return results.events();
    }

    /// The same, with a say on each hit. If `judge` throws, the tick is finished as if it had no
    /// judge, and the exception is then thrown on.
    template <std::invocable<const Event&> Judge>
    Answer<Event> tick(std::chrono::nanoseconds now, Results& results, Judge&& judge) {
        static_assert(std::same_as<std::invoke_result_t<Judge&, const Event&>, HitmaskAnswer>,
                      "a judge returns a HitmaskAnswer");
        std::exception_ptr thrown;
        auto ask = [&](const Event& hit) noexcept {
            try {
                if (!thrown) return judge(hit);
            } catch (...) {
                thrown = std::current_exception();
            }
            return HITMASK_ANSWER_HIT;
        };
        const HitmaskJudge relay = [](void* context, const Event* hit) -> std::uint32_t {
            return (*static_cast<decltype(ask)*>(context))(*hit);
        };
        const HitmaskStatus status = run_tick(hitmask_tick_with, now, results, relay, &ask);
        if (thrown) std::rethrow_exception(thrown);
        detail::check(status);
        return results.events();
    }

    void cancel(std::span<const Handle> casts) {
        detail::check(hitmask_cancel(get(), casts.data(), casts.size()));
    }
    void cancel(Handle cast) { detail::check_one(hitmask_cancel(get(), &cast, 1)); }

    /// Cancels the casts of one caster, but for those of passive skills, and returns their number.
    std::size_t cancel_by(Handle caster) {
        std::size_t count = 0;
        detail::check(hitmask_cancel_by(get(), caster, &count));
        return count;
    }

    void steer(std::span<const Handle> casts, std::span<const Point> directions) {
        detail::check(
            hitmask_steer(get(), casts.data(), casts.size(), directions.data(), directions.size()));
    }
    void steer(Handle cast, Point direction) {
        detail::check_one(hitmask_steer(get(), &cast, 1, &direction, 1));
    }

    void attach(Handle cast, Handle body) { detail::check(hitmask_attach(get(), cast, body)); }

    /// Returns whether the body was inside.
    bool put_out(Handle cast, Handle body) {
        std::uint32_t was_inside = 0;
        detail::check(hitmask_put_out(get(), cast, body, &was_inside));
        return was_inside != 0;
    }

    /// The bodies inside a cast with `rehit = "reentry"`, in no order.
    [[nodiscard]] Answer<Hit> inside(Handle cast, Results& results) const {
        return results.inside_.assign(
            detail::borrow<Hit>(hitmask_inside, get(), cast, results.get()));
    }

    /// The casts that have each body inside, in no order. With views, that is who sees it.
    Lists<Holder> areas_holding(std::span<const Handle> bodies, Results& results) const {
        detail::check(find_holders(bodies, results));
        return results.holders_;
    }
    Answer<Holder> areas_holding(Handle body, Results& results) const {
        detail::check_one(find_holders({&body, 1}, results));
        return results.holders_.flat();
    }

    void watch(Handle cast, std::span<const Handle> bodies) {
        detail::check(hitmask_watch(get(), cast, bodies.data(), bodies.size()));
    }

    void get_flights(std::span<const Handle> casts, std::span<Flight> flights) const {
        detail::check_room("flights", flights.size(), casts.size());
        detail::check(hitmask_get_flights(get(), casts.data(), casts.size(), flights.data()));
    }
    [[nodiscard]] Flight get_flight(Handle cast) const {
        Flight flight{};
        detail::check_one(hitmask_get_flights(get(), &cast, 1, &flight));
        return flight;
    }

    [[nodiscard]] Answer<Flight> list_flights(Results& results) const {
        return results.flights_.assign(
            detail::borrow<Flight>(hitmask_list_flights, get(), results.get()));
    }

    [[nodiscard]] Lists<Point> outline_flight(Handle cast, float tolerance,
                                              Results& results) const {
        return trace(hitmask_outline_flight, cast, tolerance, results);
    }

    // Walls

    void set_map(const Map& map) { detail::check(hitmask_zone_set_map(get(), present(&map))); }

    void add_doors(std::span<const Wall> doors) {
        detail::check(hitmask_add_doors(get(), detail::c_rows(doors), doors.size()));
    }
    void add_door(const Wall& door) {
        const HitmaskWall row = to_c(door);
        detail::check_one(hitmask_add_doors(get(), &row, 1));
    }

    void remove_doors(std::span<const std::uint64_t> ids) {
        detail::check(hitmask_remove_doors(get(), ids.data(), ids.size()));
    }
    void remove_door(std::uint64_t id) { detail::check_one(hitmask_remove_doors(get(), &id, 1)); }

    [[nodiscard]] Answer<Wall> list_doors(Results& results) const {
        return results.keep(
            detail::from_c(detail::borrow<HitmaskWall>(hitmask_list_doors, get(), results.get())));
    }

    /// Writes 1 for each line that nothing blocks, and else 0.
    void sees(std::span<const Line> lines, std::span<std::uint8_t> seen, Results& results) const {
        detail::check_room("seen", seen.size(), lines.size());
        detail::check(
            hitmask_sees(get(), detail::c_rows(lines), lines.size(), results.get(), seen.data()));
    }
    [[nodiscard]] bool sees(const Line& line, Results& results) const {
        const HitmaskLine row = to_c(line);
        std::uint8_t seen = 0;
        detail::check_one(hitmask_sees(get(), &row, 1, results.get(), &seen));
        return seen != 0;
    }

    void first_walls(std::span<const Line> lines, std::span<WallHit> walls) const {
        detail::check_room("walls", walls.size(), lines.size());
        detail::check(
            hitmask_first_walls(get(), detail::c_rows(lines), lines.size(), walls.data()));
    }
    [[nodiscard]] std::optional<WallHit> first_wall(const Line& line) const {
        const HitmaskLine row = to_c(line);
        WallHit wall{};
        detail::check_one(hitmask_first_walls(get(), &row, 1, &wall));
        return wall.is_met != 0 ? std::optional(wall) : std::nullopt;
    }

    void grounds(std::span<const Point3> points, std::span<Ground> found) const {
        detail::check_room("found", found.size(), points.size());
        detail::check(hitmask_grounds(get(), points.data(), points.size(), found.data()));
    }
    [[nodiscard]] std::optional<Ground> ground(const Point3& point) const {
        Ground found{};
        detail::check_one(hitmask_grounds(get(), &point, 1, &found));
        return found.is_found != 0 ? std::optional(found) : std::nullopt;
    }

    // History, recordings and snapshots

    void keep_history(std::chrono::nanoseconds length) {
        detail::check(hitmask_zone_keep_history(get(), detail::nanoseconds(length)));
    }

    /// Keeps at least so much of the zone's past for `recording`, or with 0 none.
    void record(std::chrono::nanoseconds length) {
        detail::check(hitmask_zone_record(get(), detail::nanoseconds(length)));
    }

    /// Only copies. The slow part is the recording's `bytes`.
    [[nodiscard]] Recording recording() const { return Recording(get()); }

    /// Becomes a copy of `source` with the same handles, as for a rollback.
    void copy_from(const Zone& source) { detail::check(hitmask_zone_copy(get(), source.get())); }

    [[nodiscard]] Answer<std::uint8_t> save(Results& results) const {
        return results.snapshot_.assign(
            detail::borrow<std::uint8_t>(hitmask_zone_save, get(), results.get()));
    }

    /// All handles are new: find them with `list_bodies` and `list_flights`.
    [[nodiscard]] static Zone restore(const Skills& skills, std::span<const std::uint8_t> snapshot,
                                      const RestoreOptions& options = {}) {
        std::uint32_t flags = 0;
        if (options.new_clock) flags |= HITMASK_RESTORE_NEW_CLOCK;
        if (options.cancel_changed_skills) flags |= HITMASK_RESTORE_CANCEL_CHANGED_SKILLS;
        if (options.allow_other_map) flags |= HITMASK_RESTORE_ALLOW_OTHER_MAP;
        const std::uint64_t now = options.new_clock ? detail::nanoseconds(*options.new_clock) : 0;
        return {skills, options.map ? present(options.map) : nullptr, snapshot, flags, now};
    }

private:
    Zone(const Skills& skills, const HitmaskMap* map, std::span<const std::uint8_t> snapshot,
         std::uint32_t flags, std::uint64_t now_ns)
        : Owner(hitmask_zone_restore, skills.get(), map, snapshot.data(), snapshot.size(), flags,
                now_ns) {}

    /// To the C calls, a map that was moved from would mean no map.
    static const HitmaskMap* present(const Map* map) {
        if (!map->get()) throw Error(HITMASK_STATUS_BAD_ARGUMENT, "map is null");
        return map->get();
    }

    HitmaskStatus run_query(std::span<const Cast> casts, Results& results,
                            std::span<const Extra> extras) const {
        const Hit* hits = nullptr;
        const std::uint32_t* offsets = nullptr;
        const HitmaskStatus status =
            hitmask_query(get(), detail::c_rows(casts), casts.size(), extras.data(), extras.size(),
                          results.get(), &hits, &offsets);
        results.hits_.assign(hits, offsets, casts.size());
        return status;
    }

    HitmaskStatus find_holders(std::span<const Handle> bodies, Results& results) const {
        const Holder* holders = nullptr;
        const std::uint32_t* offsets = nullptr;
        const HitmaskStatus status = hitmask_areas_holding(get(), bodies.data(), bodies.size(),
                                                           results.get(), &holders, &offsets);
        results.holders_.assign(holders, offsets, bodies.size());
        return status;
    }

    template <class Call, class Subject>
    Lists<Point> trace(Call call, Subject cast, float tolerance, Results& results) const {
        const Point* points = nullptr;
        const std::uint32_t* offsets = nullptr;
        std::size_t count = 0;
        detail::check(call(get(), cast, tolerance, results.get(), &points, &offsets, &count));
        results.rings_.assign(points, offsets, count);
        return results.rings_;
    }

    template <class Call, class... Judge>
    HitmaskStatus run_tick(Call call, std::chrono::nanoseconds now, Results& results,
                           Judge... judge) {
        // A refused tick must not leave the last one's events to be read twice.
        results.events_.assign({});
        const Event* first = nullptr;
        std::size_t count = 0;
        const HitmaskStatus status =
            call(get(), detail::nanoseconds(now), judge..., results.get(), &first, &count);
        results.events_.assign({first, count});
        return status;
    }
};

} // namespace hitmask
