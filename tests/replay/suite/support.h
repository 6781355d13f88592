// Made-up matches, as frames and as bytes.
#pragma once

#include <sstream>

#include "common/replay/reader.h"
#include "common/replay/writer.h"

namespace periapsis::replay_test {

// tests/replay/version-1.replay holds this header and the frames of ticks 1 to 400, so neither may change.
inline ReplayHeader made_up_header() {
    return {{7, "made-up", {{"things", {{"x", true}, {"kind"}}}}, {{"width", 800}}},
            1'700'000'000,
            {{{"Ada", true, false, 2}, {"Bot"}}, {0}}};
}

inline ReplayFrame made_up_frame(Tick tick) {
    const auto number = static_cast<Cell>(tick);
    ReplayFrame frame{
        tick, {{{3, {0, 10 * number, 1, 1 + number / 50, -number, 2}}}}, {}, made_up_header().roster};
    if (tick % 100 == 0) frame.events.push_back({tick, 1, 2, 3, 4, 5});
    return frame;
}

inline std::vector<ReplayFrame> made_up_frames(Tick first, Tick last) {
    std::vector<ReplayFrame> frames;
    for (Tick tick = first; tick <= last; ++tick) frames.push_back(made_up_frame(tick));
    return frames;
}

inline std::string bytes_of(const std::vector<ReplayFrame>& frames,
                            const ReplayHeader& header = made_up_header()) {
    ReplayWriter writer(header);
    for (const ReplayFrame& frame : frames) writer.add(frame);
    writer.flush();
    return writer.take_bytes();
}

inline ReplayReader reader_of(const std::string& bytes) {
    return ReplayReader(std::make_unique<std::istringstream>(bytes));
}

inline std::vector<ReplayFrame> frames_in(ReplayReader reader) {
    std::vector<ReplayFrame> frames;
    for (ReplayFrame frame; reader.read(frame);) frames.push_back(frame);
    return frames;
}

}  // namespace periapsis::replay_test
