// The table of skills.
#pragma once

#include "convert.hpp"
#include "owner.hpp"

#include <string_view>

namespace hitmask {

struct SkillInfo {
    std::uint32_t number = 0;
    /// Valid as long as the `Skills`.
    std::string_view name;
    /// `HitmaskSkill` flags.
    std::uint32_t flags = 0;
};

/// Skills by number, and the names that their files may use. Zones keep the table alive.
class Skills : public detail::Owner<HitmaskSkills, hitmask_skills_free> {
public:
    Skills() : Owner(hitmask_skills_new) {}

    void define(HitmaskName kind, std::string_view name, std::uint64_t meaning) {
        detail::check(hitmask_skills_define(get(), kind, name.data(), name.size(), meaning));
    }

    /// Loads all skills of a file's text, or none. `flags` are `HitmaskLoad`.
    void load(std::string_view text, std::uint32_t flags = 0) {
        detail::check(hitmask_skills_load(get(), text.data(), text.size(), flags));
    }

    /// Adds or replaces an instant skill, and returns its number.
    std::uint32_t add_shape(std::string_view name, std::span<const ShapePart> parts,
                            const Targeting& targeting = {}, std::span<const Point> corners = {}) {
        const HitmaskTargeting row = to_c(targeting);
        std::uint32_t number = 0;
        detail::check(hitmask_skills_add_shape(get(), name.data(), name.size(), parts.data(),
                                               parts.size(), corners.data(), corners.size(), &row,
                                               &number));
        return number;
    }
    std::uint32_t add_shape(std::string_view name, const ShapePart& part,
                            const Targeting& targeting = {}, std::span<const Point> corners = {}) {
        return add_shape(name, std::span(&part, 1), targeting, corners);
    }

    [[nodiscard]] std::uint32_t find(std::string_view name) const {
        std::uint32_t number = 0;
        detail::check(hitmask_skills_find(get(), name.data(), name.size(), &number));
        return number;
    }

    [[nodiscard]] SkillInfo describe(std::uint32_t number) const {
        const char* name = nullptr;
        std::uint32_t flags = 0;
        detail::check(hitmask_skills_describe(get(), number, &name, &flags));
        return {number, name, flags};
    }
};

} // namespace hitmask
