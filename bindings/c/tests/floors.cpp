// A floor hides the body below it, and is the ground of those on it.

#include "support.hpp"

#include <array>
#include <cmath>

using namespace hitmask;

int main() try {
    // On the heap, where valgrind sees a read past the end.
    const std::vector<float> vertices{-9, -9, 3, 9, -9, 3, 9, 9, 3, -9, 9, 3};
    const std::vector<std::uint32_t> indices{0, 1, 2, 0, 2, 3};
    Skills skills;
    skills.load("nova = { shape = 'circle', radius = 5 }");
    Zone zone(skills);
    zone.set_map(
        Map({}, {.vertices = vertices, .indices = indices, .first_id = 40, .clearance = 0.5F}));
    const Handle below = zone.insert({.id = 7, .y = 2});
    zone.insert({.id = 8, .y = 2, .elevation = 3});
    const Cast nova{.skill = skills.find("nova"), .elevation = 3};
    Results results;
    const auto hits = zone.query(nova, results);
    EXPECT(hits.size() == 1 && hits[0].id == 8);
    EXPECT(to_string(zone.explain(nova, below)) == "hidden by wall 41");

    const std::array<Point3, 2> points{{{2, 0, 2.75F}, {2, 0, 0}}};
    std::array<Ground, 2> grounds{};
    zone.grounds(points, grounds);
    EXPECT(grounds[0].triangle == 40 && grounds[0].elevation == 3 && grounds[1].is_found == 0);
    EXPECT(zone.ground(points[0]).has_value() && !zone.ground(points[1]));
    const WallHit met = zone.first_wall({.x2 = 4, .elevation1 = 6}).value_or(WallHit{});
    EXPECT(std::abs(met.elevation - 3) < 0.01F);

    const auto three_vertices = std::span(vertices).first(9);
    THROWS(OK, Map({}, {.vertices = three_vertices}));
    THROWS(BAD_VALUE, Map({}, {.vertices = three_vertices, .indices = indices}));
    HitmaskMap* map = nullptr;
    EXPECT(hitmask_map_with_mesh(nullptr, 0, nullptr, 9, nullptr, 0, 0, nullptr, 0, nullptr, 0, 0,
                                 &map) == HITMASK_STATUS_BAD_ARGUMENT);
    EXPECT(hitmask_grounds(zone.get(), nullptr, 1, grounds.data()) == HITMASK_STATUS_BAD_ARGUMENT);
    return failures != 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
