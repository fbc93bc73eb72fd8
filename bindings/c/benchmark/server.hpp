// A server on hitmask.hpp, written in two ways.
#pragma once

#include "ticks.hpp"

class Server {
public:
    hitmask::Results results;
    bool is_judged = false;

    explicit Server(const Scene& scene) : handles_(scene.bodies.size()) {
        skills_.load(scene.skills);
        zone_.insert(scene.bodies, handles_);
        if (scene.ticks.at(0).now.count() != 0) zone_.tick({}, results);
    }

protected:
    /// Has the fields that the scenes use.
    [[nodiscard]] hitmask::Cast cast_of(const HitmaskCast& row) const {
        const auto body = [this](std::uint64_t number) {
            return number ? handles_[number - 1] : 0;
        };
        hitmask::Cast cast{.skill = row.skill,
                           .x = row.x,
                           .y = row.y,
                           .caster = body(row.caster),
                           .none_of = row.none_of,
                           .attached_to = body(row.attached_to)};
        if (row.given & HITMASK_GIVEN_ELEVATION) cast.elevation = row.elevation;
        if (row.given & HITMASK_GIVEN_ANY_OF) cast.any_of = row.any_of;
        if (row.given & HITMASK_GIVEN_DIRECTION) {
            cast.direction_x = row.direction_x;
            cast.direction_y = row.direction_y;
        }
        if (row.time_ns != 0) cast.time_ns = row.time_ns;
        return cast;
    }

    Tally read_events(const Tick& tick) {
        Tally tally;
        if (tick.now.count() == 0) return tally;
        const auto judge = [](const hitmask::Event&) { return HITMASK_ANSWER_HIT; };
        const auto events =
            is_judged ? zone_.tick(tick.now, results, judge) : zone_.tick(tick.now, results);
        for (const hitmask::Event& event : events) {
            if (event.kind == HITMASK_EVENT_KIND_HIT || event.kind == HITMASK_EVENT_KIND_EXIT) {
                tally.add(event.id);
            }
        }
        return tally;
    }

    hitmask::Skills skills_;
    hitmask::Zone zone_{skills_};
    std::vector<hitmask::Handle> handles_;
};

class BulkServer : public Server {
public:
    using Server::Server;

    Tally play(const Tick& tick) {
        zone_.walk(gather(tick.walkers), tick.positions);
        zone_.set_layers(gather(tick.flagged), tick.layers);
        zone_.remove(gather(tick.fallen));
        zone_.insert(tick.successors, column_);
        for (std::size_t row = 0; row < column_.size(); row++) {
            handles_[tick.fallen[row]] = column_[row];
        }
        column_.resize(tick.starts.size());
        zone_.start(casts_of(tick.starts), column_);
        Tally tally = read_events(tick);
        for (const hitmask::Hit& hit : zone_.query(casts_of(tick.casts), results).flat()) {
            tally.add(hit.id);
        }
        return tally;
    }

protected:
    std::span<const hitmask::Handle> gather(std::span<const std::uint32_t> numbers) {
        column_.resize(numbers.size());
        for (std::size_t row = 0; row < numbers.size(); row++)
            column_[row] = handles_[numbers[row]];
        return column_;
    }

    std::span<const hitmask::Cast> casts_of(std::span<const HitmaskCast> rows) {
        casts_.clear();
        for (const HitmaskCast& row : rows) casts_.push_back(cast_of(row));
        return casts_;
    }

    std::vector<hitmask::Handle> column_;
    std::vector<hitmask::Cast> casts_;
};

/// One call for each entity.
class NaturalServer : public Server {
public:
    using Server::Server;

    Tally play(const Tick& tick) {
        for (std::size_t row = 0; row < tick.walkers.size(); row++) {
            zone_.walk(handles_[tick.walkers[row]], tick.positions[row]);
        }
        for (std::size_t row = 0; row < tick.flagged.size(); row++) {
            zone_.set_layers(handles_[tick.flagged[row]], tick.layers[row]);
        }
        for (const std::uint32_t number : tick.fallen) zone_.remove(handles_[number]);
        for (std::size_t row = 0; row < tick.fallen.size(); row++) {
            handles_[tick.fallen[row]] = zone_.insert(tick.successors[row]);
        }
        for (const HitmaskCast& row : tick.starts) zone_.start(cast_of(row));
        Tally tally = read_events(tick);
        for (const HitmaskCast& row : tick.casts) {
            for (const hitmask::Hit& hit : zone_.query(cast_of(row), results)) tally.add(hit.id);
        }
        return tally;
    }
};
