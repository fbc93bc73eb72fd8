// The rows that calls take and give.
#pragma once

#include <hitmask.h>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string>

namespace hitmask {

/// Names a body or a cast within its zone. 0 is none.
using Handle = std::uint64_t;

// Rows. Make them with braces, as in `Body{.id = 7, .x = 3}`, so that all other fields are 0.
using BadRow = HitmaskBadRow;
using Body = HitmaskBody;
using BodyPart = HitmaskBodyPart;
using Counters = HitmaskCounters;
using Event = HitmaskEvent;
using Extra = HitmaskExtra;
using Flight = HitmaskFlight;
using Ground = HitmaskGround;
using Hit = HitmaskHit;
using Holder = HitmaskHolder;
using Point = HitmaskPoint;
using Point3 = HitmaskPoint3;
using ShapePart = HitmaskShapePart;
using Verdict = HitmaskVerdict;
using WallHit = HitmaskWallHit;
using ZoneInfo = HitmaskZoneInfo;

// These rows have the fields of C's, which hitmask.h describes. An empty optional has its default,
// and 0 means 0.

struct Cast {
    std::uint32_t skill = 0;
    std::optional<float> x{}, y{}, elevation{}, facing_deg{}, direction_x{}, direction_y{};
    Handle caster = 0;
    std::optional<std::uint64_t> any_of{};
    std::uint64_t all_of = 0, none_of = 0;
    std::optional<float> aim_x{}, aim_y{}, aim_elevation{}, scale{};
    std::optional<std::uint32_t> max_targets{};
    std::uint32_t first_extra = 0, extra_count = 0;
    std::optional<float> range{};
    std::optional<std::uint64_t> seed{};
    std::uint64_t rewind_ns = 0;
    std::optional<std::uint64_t> time_ns{};
    std::uint64_t tag = 0;
    Handle target = 0, attached_to = 0;
    std::optional<float> speed{};
    std::optional<std::uint64_t> seen_at_ns{};
};

struct Targeting {
    std::optional<std::uint64_t> wall_layers{};
    std::uint32_t rules = 0;
    std::optional<std::uint32_t> max_targets{};
    std::uint32_t order = 0, order_by = 0, same_group = 0, other_group = 0;
    std::optional<float> above{}, below{}, eye_height{};
};

struct Wall {
    std::uint64_t id = 0, layers = 0;
    float x1 = 0, y1 = 0, x2 = 0, y2 = 0;
    std::optional<float> bottom{}, top{};
};

struct Line {
    std::optional<std::uint64_t> wall_layers{};
    float x1 = 0, y1 = 0, x2 = 0, y2 = 0, elevation1 = 0, elevation2 = 0;
};

/// A body's bit in a mask. Slots count from 0 and are used again, so they can index your arrays.
[[nodiscard]] constexpr std::size_t slot(Handle body) noexcept {
    return static_cast<std::size_t>(body & HITMASK_INTERFACE_SLOT_MASK);
}

/// A verdict in a few words, such as "outside by 0.25".
[[nodiscard]] inline std::string to_string(const Verdict& verdict) {
    return {std::begin(verdict.text),
            std::find(std::begin(verdict.text), std::end(verdict.text), 0)};
}

} // namespace hitmask
