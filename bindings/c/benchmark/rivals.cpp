// Plays a file of ticks through hitmask.hpp and through the quickest of many uses of Boost's rtree,
// checks the hits of each tick, and prints the median times.

#include "rtree.hpp"
#include "server.hpp"
#include "timing.hpp"

#include <cstdio>
#include <functional>
#include <limits>

namespace {

using Ids = std::vector<std::uint64_t>;

constexpr int ROUNDS = 5;
constexpr std::size_t TUNING_TICKS = 80;

/// Only a body within the accuracy band of an edge excuses a difference from hitmask's hits.
template <class Zone> void check_band(Zone& rival, const Scene& scene, std::size_t number) {
    BulkServer ours(scene);
    for (const Tick& tick : std::span(scene.ticks).first(number + 1)) ours.play(tick);
    const auto& casts = scene.ticks[number].casts;
    for (std::size_t cast = 0; cast < casts.size(); cast++) {
        Ids expected;
        for (const hitmask::Hit& hit : ours.results.hits()[cast]) expected.push_back(hit.id);
        const auto agrees = [&](float bands) {
            const Ids found = rival.ids(casts[cast], bands);
            return std::is_permutation(found.begin(), found.end(), expected.begin(),
                                       expected.end());
        };
        if (!agrees(0) && !agrees(1) && !agrees(-1)) fail(number);
    }
}

struct Rival {
    std::string name;
    std::function<void(std::span<const Tick>, Micros&)> time;
    double trial = std::numeric_limits<double>::infinity();
};

/// The quickest so far that is told every move, and the quickest with a skin.
using Leaders = std::array<Rival, 2>;

template <class Parameters>
void try_out(const std::string& tree, const Scene& scene, Leaders& leaders) {
    const auto first_ticks =
        std::span(scene.ticks).first(std::min(TUNING_TICKS, scene.ticks.size()));
    for (const bool apart : {false, true}) {
        for (const Tuning tuning :
             {Tuning{apart, true, 0}, Tuning{apart, false, 0}, Tuning{apart, false, 2},
              Tuning{apart, false, 4}, Tuning{apart, false, 8}}) {
            Rival rival{tree + (apart ? " per faction" : "")};
            rival.name += tuning.repacks ? ", packed anew" : ", updated";
            if (tuning.skin > 0) rival.name += ", skin " + std::to_string(std::lround(tuning.skin));
            rival.time = [&scene, tuning](std::span<const Tick> ticks, Micros& micros) {
                RtreeZone<Parameters> zone(scene, tuning);
                time_ticks(zone, ticks, micros,
                           [&](std::size_t number) { check_band(zone, scene, number); });
            };
            Micros micros;
            rival.time(first_ticks, micros);
            rival.trial = median(micros);
            Rival& leader = leaders[tuning.skin > 0 ? 1 : 0];
            if (rival.trial < leader.trial) leader = rival;
        }
    }
}

} // namespace

int main(int argc, char** argv) try {
    namespace index = boost::geometry::index;
    if (argc != 2) throw std::runtime_error("usage: benchmark FILE_OF_TICKS");
    const Scene scene = read_scene(argv[1]);
    Leaders leaders;
    try_out<index::quadratic<8>>("quadratic<8>", scene, leaders);
    try_out<index::quadratic<16>>("quadratic<16>", scene, leaders);
    try_out<index::quadratic<32>>("quadratic<32>", scene, leaders);
    try_out<index::linear<64>>("linear<64>", scene, leaders);

    // They take turns, so that a busy machine slows all alike.
    Micros ours;
    std::array<Micros, 2> theirs;
    for (int round = 0; round < ROUNDS; round++) {
        BulkServer zone(scene);
        time_ticks(zone, scene.ticks, ours, fail);
        for (const std::size_t at : {0, 1}) leaders[at].time(scene.ticks, theirs[at]);
    }
    std::printf("c++ %.1f us\n", median(ours));
    for (const std::size_t at : {0, 1}) {
        std::printf("%s %.1f us  %5.2f x c++  %s\n", at == 0 ? "rtree" : "rtree+skin",
                    median(theirs[at]), median(theirs[at]) / median(ours),
                    leaders[at].name.c_str());
    }
} catch (const std::exception& error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
