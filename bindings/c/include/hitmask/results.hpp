// Answers, and the memory that they are written into.
#pragma once

#include "owner.hpp"

#include <atomic>
#include <utility>

namespace hitmask {

/// A span that keeps its rows alive and unchanged, whatever is asked next.
template <class Row> class Answer : public std::span<const Row> {
public:
    Answer() = default;
    Answer(std::span<const Row> rows, std::shared_ptr<const void> owner) noexcept
        : std::span<const Row>(rows), owner_(std::move(owner)) {}
    // There is no move, which would leave a span without its owner.
    Answer(const Answer&) = default;
    Answer& operator=(const Answer&) = default;

private:
    std::shared_ptr<const void> owner_;
};

/// Lists that lie end to end: each cast's hits, body's areas or ring's points. As an `Answer`
/// does, they keep their rows alive and unchanged.
template <class Row> class Lists {
public:
    [[nodiscard]] std::size_t size() const noexcept {
        return data_ && !data_->offsets.empty() ? data_->offsets.size() - 1 : 0;
    }

    /// One list. `index` is below `size()`.
    [[nodiscard]] Answer<Row> operator[](std::size_t index) const noexcept {
        const Row* rows = data_->rows.data();
        return {{rows + data_->offsets[index], rows + data_->offsets[index + 1]}, data_};
    }

    /// The rows of all lists.
    [[nodiscard]] Answer<Row> flat() const noexcept {
        return data_ ? Answer<Row>(data_->rows, data_) : Answer<Row>();
    }

private:
    friend class Zone;
    struct Data {
        std::vector<Row> rows;
        std::vector<std::uint32_t> offsets;
    };

    /// Copies an answer of the library, into the last one's memory unless someone still holds that.
    Answer<Row> assign(std::span<const Row> rows, std::span<const std::uint32_t> offsets = {}) {
        if (data_.use_count() != 1) data_ = std::make_shared<Data>();
        // The last holder may have let go on another thread.
        std::atomic_thread_fence(std::memory_order_acquire);
        data_->rows.assign(rows.begin(), rows.end());
        data_->offsets.assign(offsets.begin(), offsets.end());
        return flat();
    }

    /// A call that was refused as a whole has no offsets.
    void assign(const Row* rows, const std::uint32_t* offsets, std::size_t count) {
        if (!offsets)
            assign({});
        else
            assign({rows, offsets[count]}, {offsets, count + 1});
    }

    std::shared_ptr<Data> data_;
};

/// Memory for answers. Keep one for each thread. A steady tick then allocates nothing, if it lets
/// go of each answer before it asks for the next of that kind.
class Results : public detail::Owner<HitmaskResults, hitmask_results_free> {
public:
    Results() : Owner(hitmask_results_new) {}

    /// The answer to the last query, even if that threw BAD_ROWS.
    [[nodiscard]] Lists<Hit> hits() const noexcept { return hits_; }

    /// The answer to the last `areas_holding`, even if that threw BAD_ROWS.
    [[nodiscard]] Lists<Holder> holders() const noexcept { return holders_; }

    /// The events of the last tick, even if that threw after it had run.
    [[nodiscard]] Answer<Event> events() const noexcept { return events_.flat(); }

private:
    friend class Zone;
    friend Answer<Wall> walls_around_tiles(std::span<const std::uint8_t>, std::size_t, float, Point,
                                           Results&);

    Answer<Wall> keep(std::vector<Wall> walls) {
        walls_ = std::make_shared<const std::vector<Wall>>(std::move(walls));
        return {*walls_, walls_};
    }

    Lists<Hit> hits_, bodies_, inside_;
    Lists<Holder> holders_;
    Lists<Event> events_;
    Lists<Flight> flights_;
    Lists<Point> rings_;
    Lists<std::uint64_t> mask_;
    Lists<std::uint8_t> snapshot_;
    std::shared_ptr<const std::vector<Wall>> walls_;
};

namespace detail {

/// The answer that a call lends through its last two arguments.
template <class Row, class Call, class... Arguments>
std::span<const Row> borrow(Call call, Arguments... arguments) {
    const Row* first = nullptr;
    std::size_t count = 0;
    check(call(arguments..., &first, &count));
    return {first, count};
}

} // namespace detail

} // namespace hitmask
