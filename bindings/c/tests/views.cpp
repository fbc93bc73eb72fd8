// A view: who is inside, who sees whom, and why a body is let go.

#include "support.hpp"

#include <array>
#include <map>
#include <set>

namespace {

using namespace hitmask;
using namespace std::chrono_literals;
using Exits = std::map<std::uint64_t, std::uint32_t>;

Exits exits_of(std::span<const Event> events) {
    Exits exits;
    for (const Event& event : events) {
        EXPECT(event.has_caster_id == 1 && event.caster_id == 1);
        if (event.kind == HITMASK_EVENT_KIND_EXIT) exits[event.id] = event.reason;
    }
    return exits;
}

} // namespace

int main() try {
    Skills skills;
    skills.load(R"(
channel = { shape = 'circle', radius = 1, duration_ms = 9000 }
[view]
shape = 'circle'
radius = 5
until_cancelled = true
rehit = 'reentry'
exit_margin = 2
passive = true)");
    Zone zone(skills);
    Results results;
    const Handle player = zone.insert({.id = 1});
    const Handle wolf = zone.insert({.id = 2, .x = 3});
    const Handle bear = zone.insert({.id = 3, .x = 3});
    const Handle boar = zone.insert({.id = 4, .x = 3});
    const Handle rogue = zone.insert({.id = 5, .x = 3});
    const Handle view = zone.start({.skill = skills.find("view"), .caster = player, .none_of = 1});
    EXPECT(exits_of(zone.tick(0s, results)).empty());

    std::set<std::uint64_t> inside;
    for (const Hit& hit : zone.inside(view, results)) inside.insert(hit.id);
    EXPECT(inside == std::set<std::uint64_t>{2, 3, 4, 5});
    const Lists<Holder> holders = zone.areas_holding(std::array{player, wolf}, results);
    EXPECT(holders.size() == 2 && holders[0].empty() && holders[1].size() == 1);
    EXPECT(holders[1][0].cast == view && holders[1][0].caster_id == 1);

    // The view outlasts a stun, and keeps a body that is within its margin.
    zone.start({.skill = skills.find("channel"), .caster = player});
    EXPECT(zone.cancel_by(player) == 1);
    zone.walk(wolf, {6, 0});
    EXPECT(exits_of(zone.tick(1s, results)).empty());
    EXPECT(zone.areas_holding(wolf, results).size() == 1);

    zone.walk(wolf, {8, 0});
    zone.remove(bear);
    zone.put_out(view, boar);
    zone.set_layers(rogue, 1);
    EXPECT(exits_of(zone.tick(2s, results)) == Exits{{2, HITMASK_EXIT_REASON_LEFT},
                                                     {3, HITMASK_EXIT_REASON_GONE},
                                                     {4, HITMASK_EXIT_REASON_PUT_OUT},
                                                     {5, HITMASK_EXIT_REASON_FILTERED}});
    zone.tick(3s, results);
    std::size_t bad_rows = 0;
    try {
        zone.areas_holding(std::array{bear, boar}, results);
    } catch (const Error& error) {
        bad_rows = error.bad_rows().size();
    }
    EXPECT(bad_rows == 1 && results.holders()[0].empty() && results.holders()[1].size() == 1);

    zone.cancel(view);
    zone.remove(player);
    EXPECT(exits_of(zone.tick(4s, results)) == Exits{{4, HITMASK_EXIT_REASON_ENDED}});
    return failures != 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
