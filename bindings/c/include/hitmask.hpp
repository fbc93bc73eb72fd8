// hitmask for C++20: owners, spans and exceptions over hitmask.h, which documents the rows, the
// codes and what each call does.
//
// - A call that fails throws `Error`, and has changed nothing unless its status is BAD_ROWS.
// - A call that takes `Results` returns a view into them, valid until their next answer of that
// kind.
// - Calls on one zone may run at once if all are const, each thread with its own `Results`.

#ifndef HITMASK_HPP
#define HITMASK_HPP

#if __cplusplus < 202002L && (!defined(_MSVC_LANG) || _MSVC_LANG < 202002L)
#error "hitmask.hpp needs C++20; hitmask.h works with earlier standards"
#endif

#include "hitmask.h"

#include <algorithm>
#include <chrono>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace hitmask {

/// Names a body or a cast within its zone. 0 is none.
using Handle = std::uint64_t;

// Rows. Make them with braces, as in `Body{.id = 7, .x = 3}`, so that all other fields are 0.
using BadRow = HitmaskBadRow;
using Body = HitmaskBody;
using BodyPart = HitmaskBodyPart;
using Cast = HitmaskCast;
using Event = HitmaskEvent;
using Extra = HitmaskExtra;
using Flight = HitmaskFlight;
using Ground = HitmaskGround;
using Hit = HitmaskHit;
using Holder = HitmaskHolder;
using Line = HitmaskLine;
using Point = HitmaskPoint;
using Point3 = HitmaskPoint3;
using ShapePart = HitmaskShapePart;
using Targeting = HitmaskTargeting;
using Verdict = HitmaskVerdict;
using Wall = HitmaskWall;
using WallHit = HitmaskWallHit;
using ZoneInfo = HitmaskZoneInfo;

/// A refused call.
class Error : public std::runtime_error {
public:
    Error(HitmaskStatus status, const std::string& message, std::span<const BadRow> rows = {})
        : runtime_error(message), status_(status),
          rows_(std::make_shared<const std::vector<BadRow>>(rows.begin(), rows.end())) {}

    [[nodiscard]] HitmaskStatus status() const noexcept { return status_; }

    /// After BAD_ROWS, the rows that were skipped. All others were done.
    [[nodiscard]] std::span<const BadRow> bad_rows() const noexcept {
        return rows_ ? *rows_ : std::span<const BadRow>();
    }

private:
    HitmaskStatus status_;
    // Shared, since copying an exception must not throw.
    std::shared_ptr<const std::vector<BadRow>> rows_;
};

namespace detail {

inline std::span<const BadRow> bad_rows() {
    const BadRow* first = nullptr;
    std::size_t count = 0;
    hitmask_bad_rows(&first, &count);
    return {first, count};
}

inline void check(HitmaskStatus status) {
    if (status != HITMASK_STATUS_OK) throw Error(status, hitmask_message(), bad_rows());
}

/// For a call with one row, whose own status says more than BAD_ROWS.
inline void check_one(HitmaskStatus status) {
    if (status != HITMASK_STATUS_BAD_ROWS) return check(status);
    throw Error(static_cast<HitmaskStatus>(bad_rows().front().status), hitmask_message());
}

/// The C calls take an output's length on trust.
inline void check_room(const char* name, std::size_t room, std::size_t needed) {
    if (room == needed) return;
    const std::string lengths = std::to_string(room) + " rows, not " + std::to_string(needed);
    throw Error(HITMASK_STATUS_UNEQUAL_LENGTHS, name + (" has " + lengths));
}

inline std::uint64_t nanoseconds(std::chrono::nanoseconds time) {
    if (time.count() < 0) throw Error(HITMASK_STATUS_BAD_VALUE, "a time is negative");
    return static_cast<std::uint64_t>(time.count());
}

/// The answer that a call lends through its last two arguments.
template <class Row, class Call, class... Arguments>
std::span<const Row> borrow(Call call, Arguments... arguments) {
    const Row* first = nullptr;
    std::size_t count = 0;
    check(call(arguments..., &first, &count));
    return {first, count};
}

template <class Object, HitmaskStatus (*Free)(Object*)> class Owner {
public:
    /// The object, for calls of hitmask.h. After a move it is null, which they all refuse.
    [[nodiscard]] Object* get() noexcept { return object_.get(); }
    [[nodiscard]] const Object* get() const noexcept { return object_.get(); }

protected:
    template <class Make, class... Arguments> explicit Owner(Make make, Arguments... arguments) {
        Object* made = nullptr;
        check(make(arguments..., &made));
        object_.reset(made);
    }

private:
    struct Deleter {
        void operator()(Object* object) const noexcept { Free(object); }
    };
    std::unique_ptr<Object, Deleter> object_;
};

} // namespace detail

/// A body's bit in a mask. Slots count from 0 and are used again, so they can index your arrays.
[[nodiscard]] constexpr std::size_t slot(Handle body) noexcept {
    return static_cast<std::size_t>(body & HITMASK_INTERFACE_SLOT_MASK);
}

/// A verdict in a few words, such as "outside by 0.25".
[[nodiscard]] inline std::string to_string(const Verdict& verdict) {
    return {std::begin(verdict.text),
            std::find(std::begin(verdict.text), std::end(verdict.text), 0)};
}

/// A view of lists that lie end to end: each cast's hits, body's areas or ring's points.
template <class Row> class Lists {
public:
    Lists() = default;

    [[nodiscard]] std::size_t size() const noexcept { return size_; }

    /// One list. `index` is below `size()`.
    [[nodiscard]] std::span<const Row> operator[](std::size_t index) const noexcept {
        return {rows_ + offsets_[index], rows_ + offsets_[index + 1]};
    }

    /// The rows of all lists.
    [[nodiscard]] std::span<const Row> flat() const noexcept {
        return {rows_, size_ == 0 ? 0 : offsets_[size_]};
    }

private:
    friend class Zone;
    const Row* rows_ = nullptr;
    const std::uint32_t* offsets_ = nullptr;
    std::size_t size_ = 0;
};

/// Owns answers. Keep one for each thread, and a steady tick allocates nothing.
class Results : public detail::Owner<HitmaskResults, hitmask_results_free> {
public:
    Results() : Owner(hitmask_results_new) {}

    /// The answer to the last query, even if that threw BAD_ROWS.
    [[nodiscard]] Lists<Hit> hits() const noexcept { return get() ? hits_ : Lists<Hit>(); }

    /// The answer to the last `areas_holding`, even if that threw BAD_ROWS.
    [[nodiscard]] Lists<Holder> holders() const noexcept {
        return get() ? holders_ : Lists<Holder>();
    }

    /// The events of the last tick, even if that threw after it had run.
    [[nodiscard]] std::span<const Event> events() const noexcept {
        return get() ? events_ : std::span<const Event>();
    }

private:
    friend class Zone;
    Lists<Hit> hits_;
    Lists<Holder> holders_;
    std::span<const Event> events_;
};

struct SkillInfo {
    std::uint32_t number = 0;
    /// Valid as long as the `Skills`.
    std::string_view name;
    /// `HitmaskSkill` flags.
    std::uint32_t flags = 0;
};

/// Skills by number, and the names that their files may use. Zones keep the table alive.
class Skills : public detail::Owner<HitmaskSkills, hitmask_skills_free> {
public:
    Skills() : Owner(hitmask_skills_new) {}

    void define(HitmaskName kind, std::string_view name, std::uint64_t meaning) {
        detail::check(hitmask_skills_define(get(), kind, name.data(), name.size(), meaning));
    }

    /// Loads all skills of a file's text, or none. `flags` are `HitmaskLoad`.
    void load(std::string_view text, std::uint32_t flags = 0) {
        detail::check(hitmask_skills_load(get(), text.data(), text.size(), flags));
    }

    /// Adds or replaces an instant skill, and returns its number.
    std::uint32_t add_shape(std::string_view name, std::span<const ShapePart> parts,
                            const Targeting& targeting = {}, std::span<const Point> corners = {}) {
        std::uint32_t number = 0;
        detail::check(hitmask_skills_add_shape(get(), name.data(), name.size(), parts.data(),
                                               parts.size(), corners.data(), corners.size(),
                                               &targeting, &number));
        return number;
    }
    std::uint32_t add_shape(std::string_view name, const ShapePart& part,
                            const Targeting& targeting = {}, std::span<const Point> corners = {}) {
        return add_shape(name, std::span(&part, 1), targeting, corners);
    }

    [[nodiscard]] std::uint32_t find(std::string_view name) const {
        std::uint32_t number = 0;
        detail::check(hitmask_skills_find(get(), name.data(), name.size(), &number));
        return number;
    }

    [[nodiscard]] SkillInfo describe(std::uint32_t number) const {
        const char* name = nullptr;
        std::uint32_t flags = 0;
        detail::check(hitmask_skills_describe(get(), number, &name, &flags));
        return {number, name, flags};
    }
};

/// A map's triangles, as `hitmask_map_with_mesh` takes them. An empty span is left out.
struct Mesh {
    /// Three for each vertex: the two of the plane, and then the elevation.
    std::span<const float> vertices;
    /// Three vertices for each triangle. Without them, every three vertices are a triangle.
    std::span<const std::uint32_t> indices;
    /// The triangles' ids count from this, unless `ids` has one for each.
    std::uint64_t first_id = 0;
    std::span<const std::uint64_t> ids;
    /// Wall layers for each triangle.
    std::span<const std::uint64_t> layers;
    /// How far above their feet an eye and the points looked at are, at least.
    float clearance = 0;
};

/// Fixed walls and triangles, which any number of zones and threads may share. Zones keep their map
/// alive.
class Map : public detail::Owner<HitmaskMap, hitmask_map_free> {
public:
    explicit Map(std::span<const Wall> walls)
        : Owner(hitmask_map_new, walls.data(), walls.size()) {}
    Map(std::span<const Wall> walls, const Mesh& mesh)
        : Owner(hitmask_map_with_mesh, walls.data(), walls.size(), mesh.vertices.data(),
                mesh.vertices.size(), mesh.indices.data(), mesh.indices.size(), mesh.first_id,
                mesh.ids.data(), mesh.ids.size(), mesh.layers.data(), mesh.layers.size(),
                mesh.clearance) {}
};

/// The edges between the solid and the free (0) tiles of a grid, as walls for a map.
[[nodiscard]] inline std::span<const Wall> walls_around_tiles(std::span<const std::uint8_t> tiles,
                                                              std::size_t columns, float tile_size,
                                                              Point origin, Results& results) {
    return detail::borrow<Wall>(hitmask_walls_around_tiles, tiles.data(), tiles.size(), columns,
                                tile_size, origin.x, origin.y, results.get());
}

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

    [[nodiscard]] std::span<const Hit> list_bodies(Results& results) const {
        return detail::borrow<Hit>(hitmask_list_bodies, get(), results.get());
    }

    // Instant skills. A cast's `first_extra` and `extra_count` are a range of `extras`.

    Lists<Hit> query(std::span<const Cast> casts, Results& results,
                     std::span<const Extra> extras = {}) const {
        detail::check(run_query(casts, results, extras));
        return results.hits_;
    }
    std::span<const Hit> query(const Cast& cast, Results& results,
                               std::span<const Extra> extras = {}) const {
        detail::check_one(run_query({&cast, 1}, results, extras));
        return results.hits_.flat();
    }

    /// The hits as bits: bit `slot(body) % 64` of word `slot(body) / 64`.
    [[nodiscard]] std::span<const std::uint64_t> mask(const Cast& cast, Results& results,
                                                      std::span<const Extra> extras = {}) const {
        return detail::borrow<std::uint64_t>(hitmask_mask, get(), &cast, extras.data(),
                                             extras.size(), results.get());
    }

    void explain(const Cast& cast, std::span<const Handle> bodies, std::span<Verdict> verdicts,
                 std::span<const Extra> extras = {}) const {
        detail::check_room("verdicts", verdicts.size(), bodies.size());
        detail::check(hitmask_explain(get(), &cast, extras.data(), extras.size(), bodies.data(),
                                      bodies.size(), verdicts.data()));
    }
    [[nodiscard]] Verdict explain(const Cast& cast, Handle body,
                                  std::span<const Extra> extras = {}) const {
        Verdict verdict{};
        detail::check_one(
            hitmask_explain(get(), &cast, extras.data(), extras.size(), &body, 1, &verdict));
        return verdict;
    }

    /// The edge of any skill's shape, as closed rings.
    [[nodiscard]] Lists<Point> outline(const Cast& cast, float tolerance, Results& results) const {
        Lists<Point> rings;
        detail::check(hitmask_outline(get(), &cast, tolerance, results.get(), &rings.rows_,
                                      &rings.offsets_, &rings.size_));
        return rings;
    }

    // Casts over time

    void start(std::span<const Cast> casts, std::span<Handle> handles,
               std::span<const Extra> extras = {}) {
        detail::check_room("handles", handles.size(), casts.size());
        detail::check(hitmask_start(get(), casts.data(), casts.size(), extras.data(), extras.size(),
                                    handles.data()));
    }
    Handle start(const Cast& cast, std::span<const Extra> extras = {}) {
        Handle handle = 0;
        detail::check_one(hitmask_start(get(), &cast, 1, extras.data(), extras.size(), &handle));
        return handle;
    }

    /// Works off all that is due up to `now`, a time of your own clock.
    std::span<const Event> tick(std::chrono::nanoseconds now, Results& results) {
        detail::check(run_tick(hitmask_tick, now, results));
        return results.events_;
    }

    /// The same, with a say on each hit. If `judge` throws, the tick is finished as if it had no
    /// judge, and the exception is then thrown on.
    template <std::invocable<const Event&> Judge>
    std::span<const Event> tick(std::chrono::nanoseconds now, Results& results, Judge&& judge) {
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
        return results.events_;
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
    [[nodiscard]] std::span<const Hit> inside(Handle cast, Results& results) const {
        return detail::borrow<Hit>(hitmask_inside, get(), cast, results.get());
    }

    /// The casts that have each body inside, in no order. With views, that is who sees it.
    Lists<Holder> areas_holding(std::span<const Handle> bodies, Results& results) const {
        detail::check(find_holders(bodies, results));
        return results.holders_;
    }
    std::span<const Holder> areas_holding(Handle body, Results& results) const {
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

    [[nodiscard]] std::span<const Flight> list_flights(Results& results) const {
        return detail::borrow<Flight>(hitmask_list_flights, get(), results.get());
    }

    [[nodiscard]] Lists<Point> outline_flight(Handle cast, float tolerance,
                                              Results& results) const {
        Lists<Point> rings;
        detail::check(hitmask_outline_flight(get(), cast, tolerance, results.get(), &rings.rows_,
                                             &rings.offsets_, &rings.size_));
        return rings;
    }

    // Walls

    void set_map(const Map& map) { detail::check(hitmask_zone_set_map(get(), present(&map))); }

    void add_doors(std::span<const Wall> doors) {
        detail::check(hitmask_add_doors(get(), doors.data(), doors.size()));
    }
    void add_door(const Wall& door) { detail::check_one(hitmask_add_doors(get(), &door, 1)); }

    void remove_doors(std::span<const std::uint64_t> ids) {
        detail::check(hitmask_remove_doors(get(), ids.data(), ids.size()));
    }
    void remove_door(std::uint64_t id) { detail::check_one(hitmask_remove_doors(get(), &id, 1)); }

    [[nodiscard]] std::span<const Wall> list_doors(Results& results) const {
        return detail::borrow<Wall>(hitmask_list_doors, get(), results.get());
    }

    /// Writes 1 for each line that nothing blocks, and else 0.
    void sees(std::span<const Line> lines, std::span<std::uint8_t> seen, Results& results) const {
        detail::check_room("seen", seen.size(), lines.size());
        detail::check(hitmask_sees(get(), lines.data(), lines.size(), results.get(), seen.data()));
    }
    [[nodiscard]] bool sees(const Line& line, Results& results) const {
        std::uint8_t seen = 0;
        detail::check_one(hitmask_sees(get(), &line, 1, results.get(), &seen));
        return seen != 0;
    }

    void first_walls(std::span<const Line> lines, std::span<WallHit> walls) const {
        detail::check_room("walls", walls.size(), lines.size());
        detail::check(hitmask_first_walls(get(), lines.data(), lines.size(), walls.data()));
    }
    [[nodiscard]] std::optional<WallHit> first_wall(const Line& line) const {
        WallHit wall{};
        detail::check_one(hitmask_first_walls(get(), &line, 1, &wall));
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

    // History and snapshots

    void keep_history(std::chrono::nanoseconds length) {
        detail::check(hitmask_zone_keep_history(get(), detail::nanoseconds(length)));
    }

    [[nodiscard]] std::span<const std::uint8_t> save(Results& results) const {
        return detail::borrow<std::uint8_t>(hitmask_zone_save, get(), results.get());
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
        Lists<Hit>& hits = results.hits_;
        const HitmaskStatus status =
            hitmask_query(get(), casts.data(), casts.size(), extras.data(), extras.size(),
                          results.get(), &hits.rows_, &hits.offsets_);
        hits.size_ = hits.offsets_ ? casts.size() : 0;
        return status;
    }

    HitmaskStatus find_holders(std::span<const Handle> bodies, Results& results) const {
        Lists<Holder>& holders = results.holders_;
        const HitmaskStatus status = hitmask_areas_holding(
            get(), bodies.data(), bodies.size(), results.get(), &holders.rows_, &holders.offsets_);
        holders.size_ = holders.offsets_ ? bodies.size() : 0;
        return status;
    }

    template <class Call, class... Judge>
    HitmaskStatus run_tick(Call call, std::chrono::nanoseconds now, Results& results,
                           Judge... judge) {
        // A refused tick must not leave the last one's events to be read twice.
        results.events_ = {};
        const Event* first = nullptr;
        std::size_t count = 0;
        const HitmaskStatus status =
            call(get(), detail::nanoseconds(now), judge..., results.get(), &first, &count);
        results.events_ = {first, count};
        return status;
    }
};

} // namespace hitmask

#endif
