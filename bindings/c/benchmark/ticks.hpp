// A file of ticks, whose format is in crates/ffi/tool/README.md.
#pragma once

#include <hitmask.hpp>

#include <fstream>

/// The number of hits, and the sum of their ids modulo 2^32.
struct Tally {
    std::uint32_t hits = 0;
    std::uint32_t id_sum = 0;

    void add(std::uint64_t id) {
        hits++;
        id_sum += static_cast<std::uint32_t>(id);
    }
    bool operator==(const Tally&) const = default;
};

/// Bodies go by their numbers, and a cast's caster and carrier by that plus 1.
struct Tick {
    std::vector<std::uint32_t> walkers;
    std::vector<hitmask::Point> positions;
    std::vector<std::uint32_t> flagged;
    std::vector<std::uint64_t> layers;
    std::vector<std::uint32_t> fallen;
    std::vector<hitmask::Body> successors;
    std::vector<HitmaskCast> starts, casts;
    /// 0 if the scene needs no tick.
    std::chrono::milliseconds now;
    Tally expected;
};

struct Scene {
    std::string skills;
    std::vector<hitmask::Body> bodies;
    std::vector<Tick> ticks;
};

template <class Row> std::vector<Row> take(std::istream& file, std::size_t count) {
    std::vector<Row> rows(count);
    const auto bytes = static_cast<std::streamsize>(count * sizeof(Row));
    if (!file.read(reinterpret_cast<char*>(rows.data()), bytes)) {
        throw std::runtime_error("the file of ticks is missing or cut short");
    }
    file.seekg((8 - bytes % 8) % 8, std::ios::cur);
    return rows;
}

inline Scene read_scene(const char* path) {
    using std::uint32_t;
    std::ifstream file(path, std::ios::binary);
    if (std::string_view(take<char>(file, 8).data(), 8) != "HMTICKS2") {
        throw std::runtime_error("this is no file of ticks");
    }
    const auto head = take<uint32_t>(file, 4);
    const auto text = take<char>(file, head[0]);
    Scene scene{{text.begin(), text.end()}, take<hitmask::Body>(file, head[1]), {}};
    while (scene.ticks.size() < head[2]) {
        const auto counts = take<uint32_t>(file, 8);
        scene.ticks.push_back({
            .walkers = take<uint32_t>(file, counts[0]),
            .positions = take<hitmask::Point>(file, counts[0]),
            .flagged = take<uint32_t>(file, counts[1]),
            .layers = take<std::uint64_t>(file, counts[1]),
            .fallen = take<uint32_t>(file, counts[2]),
            .successors = take<hitmask::Body>(file, counts[2]),
            .starts = take<HitmaskCast>(file, counts[3]),
            .casts = take<HitmaskCast>(file, counts[4]),
            .now = std::chrono::milliseconds((scene.ticks.size() + 1) * head[3]),
            .expected = {counts[5], counts[6]},
        });
    }
    return scene;
}
