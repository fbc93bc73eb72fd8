// Plays a file of ticks through hitmask.hpp and through the quickest of many uses of Boost's rtree,
// checks the hits of each tick, and prints the median times.

#include "rtree.hpp"
#include "ticks.hpp"

#include <cstdio>
#include <functional>
#include <limits>

namespace {

using hitmask::Handle;
using Micros = std::vector<double>;
using Ids = std::vector<std::uint64_t>;

constexpr int ROUNDS = 9;
constexpr std::size_t TUNING_TICKS = 80;

class OurZone {
public:
    hitmask::Results results;

    explicit OurZone(const Recording& recording) : handles_(recording.bodies.size()) {
        skills_.load(recording.skills);
        zone_.insert(recording.bodies, handles_);
    }

    Tally play(const Tick& tick) {
        zone_.walk(gather(tick.walkers), tick.positions);
        zone_.set_layers(gather(tick.flagged), tick.layers);
        zone_.remove(gather(tick.fallen));
        zone_.insert(tick.successors, column_);
        for (std::size_t row = 0; row < column_.size(); row++) {
            handles_[tick.fallen[row]] = column_[row];
        }
        casts_ = tick.casts;
        for (auto& cast : casts_) cast.caster = cast.caster == 0 ? 0 : handles_[cast.caster - 1];
        const auto hits = zone_.query(casts_, results);
        Tally tally;
        for (std::size_t cast = 0; cast < hits.size(); cast++) {
            for (const hitmask::Hit& hit : hits[cast]) tally.add(hit.id);
        }
        return tally;
    }

private:
    std::span<const Handle> gather(std::span<const std::uint32_t> numbers) {
        column_.resize(numbers.size());
        for (std::size_t row = 0; row < numbers.size(); row++)
            column_[row] = handles_[numbers[row]];
        return column_;
    }

    hitmask::Skills skills_;
    hitmask::Zone zone_{skills_};
    std::vector<Handle> handles_, column_;
    std::vector<hitmask::Cast> casts_;
};

/// Times ticks. One whose hits are not the file's goes to `on_difference`, untimed.
template <class Zone, class Handler>
void time_ticks(Zone& zone, std::span<const Tick> ticks, Micros& micros, Handler on_difference) {
    for (std::size_t number = 0; number < ticks.size(); number++) {
        const auto start = std::chrono::steady_clock::now();
        const Tally tally = zone.play(ticks[number]);
        const auto elapsed = std::chrono::steady_clock::now() - start;
        micros.push_back(std::chrono::duration<double, std::micro>(elapsed).count());
        if (tally != ticks[number].expected) on_difference(number);
    }
}

[[noreturn]] void fail(std::size_t tick) {
    throw std::runtime_error("the hits of tick " + std::to_string(tick) + " differ");
}

/// Only a body within the accuracy band of an edge excuses a difference from hitmask's hits.
template <class Zone> void check_band(Zone& rival, const Recording& recording, std::size_t number) {
    OurZone ours(recording);
    for (const Tick& tick : std::span(recording.ticks).first(number + 1)) ours.play(tick);
    const auto& casts = recording.ticks[number].casts;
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

double median(Micros micros) {
    std::sort(micros.begin(), micros.end());
    return micros.at(micros.size() / 2);
}

struct Rival {
    std::string name;
    std::function<void(std::span<const Tick>, Micros&)> time;
    double trial = std::numeric_limits<double>::infinity();
};

/// The quickest so far that is told every move, and the quickest with a skin.
using Leaders = std::array<Rival, 2>;

template <class Parameters>
void try_out(const std::string& tree, const Recording& recording, Leaders& leaders) {
    const auto first_ticks =
        std::span(recording.ticks).first(std::min(TUNING_TICKS, recording.ticks.size()));
    for (const bool apart : {false, true}) {
        for (const Tuning tuning :
             {Tuning{apart, true, 0}, Tuning{apart, false, 0}, Tuning{apart, false, 2},
              Tuning{apart, false, 4}, Tuning{apart, false, 8}}) {
            Rival rival{tree + (apart ? " per faction" : "")};
            rival.name += tuning.repacks ? ", packed anew" : ", updated";
            if (tuning.skin > 0) rival.name += ", skin " + std::to_string(std::lround(tuning.skin));
            rival.time = [&recording, tuning](std::span<const Tick> ticks, Micros& micros) {
                RtreeZone<Parameters> zone(recording, tuning);
                time_ticks(zone, ticks, micros,
                           [&](std::size_t number) { check_band(zone, recording, number); });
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
    const Recording recording = read_recording(argv[1]);
    Leaders leaders;
    try_out<index::quadratic<8>>("quadratic<8>", recording, leaders);
    try_out<index::quadratic<16>>("quadratic<16>", recording, leaders);
    try_out<index::quadratic<32>>("quadratic<32>", recording, leaders);
    try_out<index::linear<64>>("linear<64>", recording, leaders);

    // They take turns, so that a busy machine slows all alike.
    Micros ours;
    std::array<Micros, 2> theirs;
    for (int round = 0; round < ROUNDS; round++) {
        OurZone zone(recording);
        time_ticks(zone, recording.ticks, ours, fail);
        for (const std::size_t at : {0, 1}) leaders[at].time(recording.ticks, theirs[at]);
    }
    std::printf("c++ %.1f us a tick\n", median(ours));
    for (const std::size_t at : {0, 1}) {
        std::printf("%s %.1f us a tick  %5.2f x c++  %s\n", at == 0 ? "rtree" : "rtree+skin",
                    median(theirs[at]), median(theirs[at]) / median(ours),
                    leaders[at].name.c_str());
    }
} catch (const std::exception& error) {
    (void)std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
