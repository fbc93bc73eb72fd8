// What a server on an rtree writes itself: the shapes of `front`, their tight bounding boxes, and
// tests without branches.
#pragma once

#include <hitmask.hpp>

#include <cmath>
#include <numbers>
#include <sstream>

struct Skill {
    enum class Shape { circle, sector, rect } shape = Shape::circle;
    float radius = 0, half_length = 0, half_width = 0;
    /// Of half a sector's angle.
    float cos = 0, sin = 0;
    /// 0 is none.
    std::size_t cap = 0;

    [[nodiscard]] float reach() const { return radius + std::hypot(2 * half_length, half_width); }
};

/// Reads the plain TOML of a file of ticks.
inline std::vector<Skill> read_skills(const std::string& text) {
    std::vector<Skill> skills;
    std::istringstream words(text);
    for (std::string key, equals, value; words >> key;) {
        if (key.starts_with('[')) {
            skills.emplace_back();
            continue;
        }
        words >> equals >> value;
        Skill& skill = skills.at(skills.size() - 1);
        if (key == "radius") {
            skill.radius = std::stof(value);
        } else if (key == "angle_deg") {
            const double half = std::stod(value) * std::numbers::pi / 360;
            skill.cos = static_cast<float>(std::cos(half));
            skill.sin = static_cast<float>(std::sin(half));
        } else if (key == "length") {
            skill.half_length = std::stof(value) / 2;
        } else if (key == "width") {
            skill.half_width = std::stof(value) / 2;
        } else if (key == "max_targets") {
            skill.cap = std::stoul(value);
        } else if (value == "\"sector\"") {
            skill.shape = Skill::Shape::sector;
        } else if (value == "\"rect\"") {
            skill.shape = Skill::Shape::rect;
        } else if (value != "\"circle\"") {
            throw std::runtime_error("the rtree has no test for this " + key);
        }
    }
    return skills;
}

/// Compilers turn `std::max` of floats into a branch.
inline float positive_part(float number) { return (number + std::abs(number)) / 2; }

// Each area is symmetric about its facing, so it takes a vector as `ahead` and `aside`, the latter
// not negative. `extent` is how far it gets along such a unit vector.

struct Circle {
    Skill skill;

    [[nodiscard]] float extent(float, float) const { return skill.radius; }
    [[nodiscard]] bool touches(float, float, float squared_distance, float radius) const {
        return squared_distance <= (skill.radius + radius) * (skill.radius + radius);
    }
};

struct Sector {
    Skill skill;

    [[nodiscard]] float extent(float ahead, float aside) const {
        const float corner = ahead * skill.cos + aside * skill.sin;
        return skill.radius * (ahead >= skill.cos ? 1 : std::max(corner, 0.F));
    }
    [[nodiscard]] bool touches(float ahead, float aside, float squared_distance,
                               float radius) const {
        const float along = ahead * skill.cos + aside * skill.sin;
        const float across = aside * skill.cos - ahead * skill.sin;
        const float half = skill.radius / 2;
        const float past = positive_part(std::abs(along - half) - half);
        const bool on_edge = across * across + past * past <= radius * radius;
        return Circle{skill}.touches(0, 0, squared_distance, radius) & ((across <= 0) | on_edge);
    }
};

struct Rect {
    Skill skill;

    [[nodiscard]] float extent(float ahead, float aside) const {
        return 2 * skill.half_length * positive_part(ahead) + skill.half_width * aside;
    }
    [[nodiscard]] bool touches(float ahead, float aside, float, float radius) const {
        const float past = positive_part(std::abs(ahead - skill.half_length) - skill.half_length);
        const float beside = positive_part(aside - skill.half_width);
        return past * past + beside * beside <= radius * radius;
    }
};
