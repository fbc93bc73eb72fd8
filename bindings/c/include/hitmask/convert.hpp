// Between rows with optional fields and C's rows with flags.
#pragma once

#include "rows.hpp"

#include <span>
#include <vector>

namespace hitmask {

namespace detail {

template <class T>
void give(T& field, const std::optional<T>& value, std::uint32_t& given, HitmaskGiven flag) {
    if (!value) return;
    field = *value;
    given |= static_cast<std::uint32_t>(flag);
}

} // namespace detail

// C's row, for calls of hitmask.h.

[[nodiscard]] inline HitmaskCast to_c(const Cast& from) {
    HitmaskCast row{};
    row.skill = from.skill;
    row.caster = from.caster;
    row.all_of = from.all_of;
    row.none_of = from.none_of;
    row.first_extra = from.first_extra;
    row.extra_count = from.extra_count;
    row.rewind_ns = from.rewind_ns;
    row.tag = from.tag;
    row.target = from.target;
    row.attached_to = from.attached_to;
    detail::give(row.x, from.x, row.given, HITMASK_GIVEN_POSITION);
    detail::give(row.y, from.y, row.given, HITMASK_GIVEN_POSITION);
    detail::give(row.elevation, from.elevation, row.given, HITMASK_GIVEN_ELEVATION);
    detail::give(row.facing_deg, from.facing_deg, row.given, HITMASK_GIVEN_FACING_DEG);
    detail::give(row.direction_x, from.direction_x, row.given, HITMASK_GIVEN_DIRECTION);
    detail::give(row.direction_y, from.direction_y, row.given, HITMASK_GIVEN_DIRECTION);
    detail::give(row.any_of, from.any_of, row.given, HITMASK_GIVEN_ANY_OF);
    detail::give(row.aim_x, from.aim_x, row.given, HITMASK_GIVEN_AIM);
    detail::give(row.aim_y, from.aim_y, row.given, HITMASK_GIVEN_AIM);
    detail::give(row.aim_elevation, from.aim_elevation, row.given, HITMASK_GIVEN_AIM_ELEVATION);
    detail::give(row.scale, from.scale, row.given, HITMASK_GIVEN_SCALE);
    detail::give(row.max_targets, from.max_targets, row.given, HITMASK_GIVEN_MAX_TARGETS);
    detail::give(row.range, from.range, row.given, HITMASK_GIVEN_RANGE);
    detail::give(row.seed, from.seed, row.given, HITMASK_GIVEN_SEED);
    detail::give(row.time_ns, from.time_ns, row.given, HITMASK_GIVEN_TIME_NS);
    detail::give(row.speed, from.speed, row.given, HITMASK_GIVEN_SPEED);
    detail::give(row.seen_at_ns, from.seen_at_ns, row.given, HITMASK_GIVEN_SEEN_AT_NS);
    return row;
}

[[nodiscard]] inline HitmaskTargeting to_c(const Targeting& from) {
    HitmaskTargeting row{};
    row.rules = from.rules;
    row.order = from.order;
    row.order_by = from.order_by;
    row.same_group = from.same_group;
    row.other_group = from.other_group;
    detail::give(row.wall_layers, from.wall_layers, row.given, HITMASK_GIVEN_WALL_LAYERS);
    detail::give(row.max_targets, from.max_targets, row.given, HITMASK_GIVEN_MAX_TARGETS);
    detail::give(row.above, from.above, row.given, HITMASK_GIVEN_ABOVE);
    detail::give(row.below, from.below, row.given, HITMASK_GIVEN_BELOW);
    detail::give(row.eye_height, from.eye_height, row.given, HITMASK_GIVEN_EYE_HEIGHT);
    return row;
}

[[nodiscard]] inline HitmaskWall to_c(const Wall& from) {
    HitmaskWall row{};
    row.id = from.id;
    row.layers = from.layers;
    row.x1 = from.x1;
    row.y1 = from.y1;
    row.x2 = from.x2;
    row.y2 = from.y2;
    detail::give(row.bottom, from.bottom, row.given, HITMASK_GIVEN_BOTTOM);
    detail::give(row.top, from.top, row.given, HITMASK_GIVEN_TOP);
    return row;
}

[[nodiscard]] inline HitmaskLine to_c(const Line& from) {
    HitmaskLine row{};
    row.x1 = from.x1;
    row.y1 = from.y1;
    row.x2 = from.x2;
    row.y2 = from.y2;
    row.elevation1 = from.elevation1;
    row.elevation2 = from.elevation2;
    detail::give(row.wall_layers, from.wall_layers, row.given, HITMASK_GIVEN_WALL_LAYERS);
    return row;
}

namespace detail {

/// Valid until this thread next converts rows of the same type.
template <class Row> const auto* c_rows(std::span<const Row> rows) {
    thread_local std::vector<decltype(to_c(Row()))> converted;
    converted.clear();
    for (const Row& row : rows) converted.push_back(to_c(row));
    return converted.data();
}

inline std::vector<Wall> from_c(std::span<const HitmaskWall> rows) {
    std::vector<Wall> walls;
    for (const HitmaskWall& row : rows) {
        Wall& wall = walls.emplace_back(Wall{row.id, row.layers, row.x1, row.y1, row.x2, row.y2});
        if (row.given & HITMASK_GIVEN_BOTTOM) wall.bottom = row.bottom;
        if (row.given & HITMASK_GIVEN_TOP) wall.top = row.top;
    }
    return walls;
}

} // namespace detail

} // namespace hitmask
