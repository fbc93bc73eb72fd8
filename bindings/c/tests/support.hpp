// What the C++ tests share.
#pragma once

#include <hitmask.hpp>

#include <cstdio>
#include <initializer_list>

using Ids = std::vector<std::uint64_t>;

inline int failures = 0;

inline void expect(bool holds, int line, const char* claim) {
    if (holds) return;
    std::printf("line %d: %s\n", line, claim);
    failures++;
}

template <class Call> hitmask::Error error_of(Call call) {
    try {
        call();
    } catch (const hitmask::Error& error) {
        return error;
    }
    return {HITMASK_STATUS_OK, ""};
}

#define EXPECT(...) expect(__VA_ARGS__, __LINE__, #__VA_ARGS__)
#define ERROR_OF(...) error_of([&] { (void)__VA_ARGS__; })
#define THROWS(code, ...) EXPECT(ERROR_OF(__VA_ARGS__).status() == HITMASK_STATUS_##code)

template <class Row> Ids ids(std::span<const Row> rows) {
    Ids found;
    for (const Row& row : rows) found.push_back(row.id);
    return found;
}

/// Gives each test a new world, and returns the program's exit code.
template <class World> int run(std::initializer_list<void (*)(World&)> tests) try {
    for (const auto test : tests) {
        World world;
        test(world);
    }
    return failures != 0;
} catch (const std::exception& error) {
    std::puts(error.what());
    return 1;
}
