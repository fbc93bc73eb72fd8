// The calls beyond a tick. crates/ffi/tool/README.md describes each job.
#pragma once

#include "server.hpp"
#include "timing.hpp"

#include <cstdio>

class JobServer : public BulkServer {
public:
    using BulkServer::BulkServer;

    void time_jobs(const Tick& last) {
        const auto walkers = gather(last.walkers);
        const auto queries = casts_of(last.casts);
        std::vector<hitmask::Body> copies(walkers.size());
        time_job("holders", [&] {
            const auto holders = zone_.areas_holding(walkers, results).flat();
            for (const hitmask::Holder& holder : holders) tally_.add(holder.caster_id);
        });
        time_job("bodies", [&] {
            zone_.get_bodies(walkers, copies);
            for (const hitmask::Body& body : copies) tally_.add(body.id);
        });
        time_job("flights", [&] {
            for (const hitmask::Flight& it : zone_.list_flights(results)) tally_.add(it.skill);
        });
        time_job("masks", [&] {
            for (const hitmask::Cast& cast : queries) tally_.add(zone_.mask(cast, results).size());
        });
        time_job("explain", [&] {
            for (const hitmask::Cast& cast : queries)
                tally_.add(hitmask::to_string(zone_.explain(cast, walkers[0])).size());
        });
        time_job("snapshot", [&] { (void)hitmask::Zone::restore(skills_, zone_.save(results)); });
        time_sight(last.positions);
    }

private:
    static constexpr int REPEATS = 21;

    void time_sight(std::span<const hitmask::Point> points) {
        for (std::size_t row = 0; row < points.size(); row += 10) {
            const auto [x, y] = points[row];
            zone_.add_door({.id = row, .x1 = x + 1, .y1 = y - 3, .x2 = x + 1, .y2 = y + 3});
        }
        std::vector<hitmask::Line> lines;
        std::vector<std::uint8_t> seen(points.size());
        time_job("sight", [&] {
            lines.clear();
            for (const auto [x, y] : points)
                lines.push_back({.x1 = x, .y1 = y, .x2 = x + 10, .y2 = y + 5});
            zone_.sees(lines, seen, results);
        });
    }

    template <class Job> static void time_job(const char* name, Job job) {
        Micros micros;
        for (int repeat = 0; repeat < REPEATS; repeat++) micros.push_back(micros_of(job));
        std::printf("%s %.2f us\n", name, median(micros));
    }

    Tally tally_;
};
