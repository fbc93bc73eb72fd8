// The scene `front` on Boost's rtree.
#pragma once

#include "areas.hpp"
#include "ticks.hpp"

#define BOOST_ALLOW_DEPRECATED_HEADERS
#include <boost/geometry/algorithms/covered_by.hpp>
#include <boost/geometry/geometries/box.hpp>
#include <boost/geometry/geometries/point.hpp>
#include <boost/geometry/index/rtree.hpp>
#include <boost/geometry/strategies/strategies.hpp>
#include <boost/iterator/function_output_iterator.hpp>

#include <array>
#include <bit>

struct Tuning {
    bool tree_per_faction = false;
    /// Packs the trees anew in each tick, in place of moving their entries.
    bool repacks = false;
    /// How far a body strays before its entry is moved. Queries are wider by so much.
    float skin = 0;
};

template <class Parameters> class RtreeZone {
public:
    RtreeZone(const Scene& scene, Tuning tuning)
        : tuning_(tuning), skills_(read_skills(scene.skills)), bodies_(scene.bodies.size()),
          entries_(bodies_.size()), found_(bodies_.size() + 1) {
        for (std::uint32_t number = 0; number < bodies_.size(); number++) {
            spawn(number, scene.bodies[number]);
        }
        pack();
    }

    Tally play(const Tick& tick) {
        update(tick);
        Tally tally;
        for (const HitmaskCast& cast : tick.casts) {
            for (const std::uint64_t key : answer(cast, 0)) tally.add(id(key));
        }
        return tally;
    }

    /// The ids that a cast hits if each body is grown by so many times hitmask's accuracy band.
    std::vector<std::uint64_t> ids(const HitmaskCast& cast, float bands) {
        std::vector<std::uint64_t> found;
        const float growth = bands * 1e-5F * skills_[cast.skill - 1].reach();
        for (const std::uint64_t key : answer(cast, growth)) found.push_back(id(key));
        return found;
    }

private:
    using Point = boost::geometry::model::point<float, 2, boost::geometry::cs::cartesian>;
    using Entry = std::pair<Point, std::uint32_t>;
    struct SameNumber {
        bool operator()(const Entry& a, const Entry& b) const { return a.second == b.second; }
    };
    using Tree =
        boost::geometry::index::rtree<Entry, Parameters, boost::geometry::index::indexable<Entry>,
                                      SameNumber>;
    struct Body {
        float x, y, radius;
        std::uint64_t layers, id;
    };

    static constexpr std::uint64_t FACTION_LAYERS = 0b111;
    /// The few larger bodies are in a list of their own, so that they do not widen every query.
    static constexpr float SMALL_RADIUS = 1.5F;
    /// It covers the rounding of a box's corners.
    static constexpr float PADDING = 0.001F;

    [[nodiscard]] std::uint64_t id(std::uint64_t key) const {
        return bodies_[static_cast<std::uint32_t>(key)].id;
    }
    [[nodiscard]] bool is_small(std::uint32_t number) const {
        return bodies_[number].radius <= SMALL_RADIUS;
    }
    [[nodiscard]] std::size_t shelf(std::uint32_t number) const {
        return tuning_.tree_per_faction ? std::countr_zero(bodies_[number].layers) : 0;
    }
    Entry fresh_entry(std::uint32_t number) {
        entries_[number] = {bodies_[number].x, bodies_[number].y};
        return {entries_[number], number};
    }
    void leave_tree(std::uint32_t number) {
        if (tuning_.repacks || !is_small(number)) return;
        trees_[shelf(number)].remove(Entry(entries_[number], number));
    }
    void enter_tree(std::uint32_t number) {
        if (!tuning_.repacks && is_small(number)) trees_[shelf(number)].insert(fresh_entry(number));
    }

    void spawn(std::uint32_t number, const hitmask::Body& row) {
        if (!is_small(number)) std::erase(large_, number);
        bodies_[number] = {row.x, row.y, row.radius, row.layers, row.id};
        if (!is_small(number)) large_.push_back(number);
    }

    void pack() {
        for (auto& entries : packing_) entries.clear();
        for (std::uint32_t number = 0; number < bodies_.size(); number++) {
            if (is_small(number)) packing_[shelf(number)].push_back(fresh_entry(number));
        }
        for (std::size_t at = 0; at < trees_.size(); at++) trees_[at] = Tree(packing_[at]);
    }

    void update(const Tick& tick) {
        for (std::size_t row = 0; row < tick.walkers.size(); row++) {
            const std::uint32_t number = tick.walkers[row];
            const auto [x, y] = tick.positions[row];
            bodies_[number].x = x;
            bodies_[number].y = y;
            if (tuning_.repacks) continue;
            const Point& entry = entries_[number];
            if (std::max(std::abs(x - entry.get<0>()), std::abs(y - entry.get<1>())) >
                tuning_.skin) {
                leave_tree(number);
                enter_tree(number);
            }
        }
        for (std::size_t row = 0; row < tick.flagged.size(); row++) {
            bodies_[tick.flagged[row]].layers = tick.layers[row];
        }
        for (std::size_t row = 0; row < tick.fallen.size(); row++) {
            leave_tree(tick.fallen[row]);
            spawn(tick.fallen[row], tick.successors[row]);
            enter_tree(tick.fallen[row]);
        }
        if (tuning_.repacks) pack();
    }

    /// Keys, each a squared distance above a body's number.
    std::span<const std::uint64_t> answer(const HitmaskCast& cast, float growth) {
        const Skill& skill = skills_[cast.skill - 1];
        const auto first = found_.begin();
        auto last =
            first + (skill.shape == Skill::Shape::circle   ? find(Circle{skill}, cast, growth)
                     : skill.shape == Skill::Shape::sector ? find(Sector{skill}, cast, growth)
                                                           : find(Rect{skill}, cast, growth));
        if (skill.cap == 0) return {first, last};
        if (const auto cap = static_cast<std::ptrdiff_t>(skill.cap); last - first > cap) {
            std::nth_element(first, first + cap - 1, last);
            last = first + cap;
        }
        std::sort(first, last);
        return {first, last};
    }

    template <class Area> std::ptrdiff_t find(Area area, const HitmaskCast& cast, float growth) {
        const float x = cast.x, y = cast.y, cos = cast.direction_x, sin = cast.direction_y;
        const std::uint64_t any_of = cast.any_of, none_of = cast.none_of, caster = cast.caster - 1;
        std::uint64_t* end = found_.data();
        const auto test = [=, &end, bodies = bodies_.data()](std::uint32_t number) {
            const Body& body = bodies[number];
            const float dx = body.x - x, dy = body.y - y, squared_distance = dx * dx + dy * dy;
            const bool touches = area.touches(dx * cos + dy * sin, std::abs(dy * cos - dx * sin),
                                              squared_distance, body.radius + growth);
            const bool fits = ((body.layers & any_of) != 0) & ((body.layers & none_of) == 0);
            *end = std::uint64_t{std::bit_cast<std::uint32_t>(squared_distance)} << 32U | number;
            end += touches & fits & (number != caster);
        };
        const auto extent = [&](float ahead, float aside) {
            return area.extent(ahead, std::abs(aside)) + SMALL_RADIUS + tuning_.skin + PADDING;
        };
        const boost::geometry::model::box<Point> box({x - extent(-cos, sin), y - extent(-sin, cos)},
                                                     {x + extent(cos, sin), y + extent(sin, cos)});
        const auto sink =
            boost::make_function_output_iterator([&](const Entry& entry) { test(entry.second); });
        for (std::uint64_t shelves = shelves_for(cast); shelves != 0; shelves &= shelves - 1) {
            trees_[std::countr_zero(shelves)].query(boost::geometry::index::intersects(box), sink);
        }
        for (const std::uint32_t number : large_) test(number);
        return end - found_.data();
    }

    [[nodiscard]] std::uint64_t shelves_for(const HitmaskCast& cast) const {
        if (!tuning_.tree_per_faction) return 1;
        if (const std::uint64_t factions = cast.any_of & FACTION_LAYERS) return factions;
        // It asks for the caster's guild, which lies within the caster's faction.
        return bodies_[cast.caster - 1].layers & FACTION_LAYERS;
    }

    Tuning tuning_;
    std::vector<Skill> skills_;
    std::vector<Body> bodies_;
    /// Where its tree has each body.
    std::vector<Point> entries_;
    std::vector<std::uint32_t> large_;
    std::array<Tree, 3> trees_;
    std::array<std::vector<Entry>, 3> packing_;
    std::vector<std::uint64_t> found_;
};
