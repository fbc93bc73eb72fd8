// From statuses to exceptions.
#pragma once

#include "rows.hpp"

#include <chrono>
#include <memory>
#include <span>
#include <stdexcept>
#include <vector>

namespace hitmask {

/// A refused call.
class Error : public std::runtime_error {
public:
    Error(HitmaskStatus status, const std::string& message, std::span<const BadRow> rows = {})
        : runtime_error(message), status_(status),
          rows_(std::make_shared<const std::vector<BadRow>>(rows.begin(), rows.end())) {}

    [[nodiscard]] HitmaskStatus status() const noexcept { return status_; }

    /// After BAD_ROWS, the rows that were skipped. All others were done.
    [[nodiscard]] std::span<const BadRow> bad_rows() const noexcept {
        return rows_ ? *rows_ : std::span<const BadRow>();
    }

private:
    HitmaskStatus status_;
    // Shared, since copying an exception must not throw.
    std::shared_ptr<const std::vector<BadRow>> rows_;
};

namespace detail {

inline std::span<const BadRow> bad_rows() {
    const BadRow* first = nullptr;
    std::size_t count = 0;
    hitmask_bad_rows(&first, &count);
    return {first, count};
}

inline void check(HitmaskStatus status) {
    if (status != HITMASK_STATUS_OK) throw Error(status, hitmask_message(), bad_rows());
}

/// For a call with one row, whose own status says more than BAD_ROWS.
inline void check_one(HitmaskStatus status) {
    if (status != HITMASK_STATUS_BAD_ROWS) return check(status);
    throw Error(static_cast<HitmaskStatus>(bad_rows().front().status), hitmask_message());
}

/// The C calls take an output's length on trust.
inline void check_room(const char* name, std::size_t room, std::size_t needed) {
    if (room == needed) return;
    const std::string lengths = std::to_string(room) + " rows, not " + std::to_string(needed);
    throw Error(HITMASK_STATUS_UNEQUAL_LENGTHS, name + (" has " + lengths));
}

inline std::uint64_t nanoseconds(std::chrono::nanoseconds time) {
    if (time.count() < 0) throw Error(HITMASK_STATUS_BAD_VALUE, "a time is negative");
    return static_cast<std::uint64_t>(time.count());
}

} // namespace detail

} // namespace hitmask
