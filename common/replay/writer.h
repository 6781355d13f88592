// Turns a match's views into the bytes of a replay file.
#pragma once

#include <memory>

#include "common/replay/format.h"

namespace periapsis {

namespace pb {
class ReplayChunk;
}

class ReplayWriter {
public:
    explicit ReplayWriter(const ReplayHeader& header);
    ~ReplayWriter();

    // Ticks may skip or go back, as they do after a reconnect. Anything over the format's limits is dropped.
    void add(const ReplayFrame& frame);
    // Ends the current chunk early.
    void flush();
    // Returns the bytes to append to the file. Empty until a chunk is complete.
    std::string take_bytes();

private:
    Schema schema_;
    std::string bytes_;
    std::size_t taken_bytes_ = 0;
    std::size_t chunks_ = 0;
    bool is_full_ = false;
    std::unique_ptr<pb::ReplayChunk> chunk_;
    ReplayFrame last_;
    std::vector<Cell> words_;
};

}  // namespace periapsis
