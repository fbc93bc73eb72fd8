// Times ticks, and checks their hits.
#pragma once

#include "ticks.hpp"

using Micros = std::vector<double>;

template <class Job> double micros_of(Job job) {
    const auto start = std::chrono::steady_clock::now();
    job();
    const auto elapsed = std::chrono::steady_clock::now() - start;
    return std::chrono::duration<double, std::micro>(elapsed).count();
}

/// Times ticks. One whose hits are not the file's goes to `on_difference`, untimed.
template <class Zone, class Handler>
void time_ticks(Zone& zone, std::span<const Tick> ticks, Micros& micros, Handler on_difference) {
    for (std::size_t number = 0; number < ticks.size(); number++) {
        Tally tally;
        const double elapsed = micros_of([&] { tally = zone.play(ticks[number]); });
        // The first tick starts every area.
        if (number > 0) micros.push_back(elapsed);
        if (tally != ticks[number].expected) on_difference(number);
    }
}

[[noreturn]] inline void fail(std::size_t tick) {
    throw std::runtime_error("the hits of tick " + std::to_string(tick) + " differ");
}

inline double median(Micros micros) {
    std::sort(micros.begin(), micros.end());
    return micros.at(micros.size() / 2);
}
