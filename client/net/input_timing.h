// Moves the moment at which a client sends its input, until that reaches the server just before the tick.
#pragma once

#include <complex>

#include "common/base/clock.h"

namespace periapsis {

class InputTiming {
public:
    // For each snapshot. Gives how much later to send from now on, which is usually nothing.
    Duration adjust(std::uint32_t applied_input, Duration waited, std::uint32_t last_sent);

private:
    // Only inputs after this one say anything new.
    std::uint32_t heeded_ = 0;
    // A wait is a point on a circle, since one that is a little late waits for most of the next tick.
    std::complex<double> sum_;
    int samples_ = 0;
};

}  // namespace periapsis
