// A zone's recent past.
#pragma once

#include "results.hpp"

namespace hitmask {

/// A copy of what a zone has recorded. It needs the zone no longer, so another thread can encode
/// it.
class Recording : public detail::Owner<HitmaskRecording, hitmask_recording_free> {
public:
    /// A file for `hitmask run --recording`.
    [[nodiscard]] std::vector<std::uint8_t> bytes() const {
        Results results;
        const auto lent =
            detail::borrow<std::uint8_t>(hitmask_recording_bytes, get(), results.get());
        return {lent.begin(), lent.end()};
    }

private:
    friend class Zone;
    explicit Recording(const HitmaskZone* zone) : Owner(hitmask_zone_recording, zone) {}
};

} // namespace hitmask
