// Reads a replay file, which is untrusted input, with one chunk in memory at a time.
#pragma once

#include <filesystem>
#include <istream>
#include <memory>
#include <optional>

#include "common/replay/format.h"

namespace periapsis {

namespace pb {
class ReplayChunk;
}

// A moment counts ticks of playing time from the first frame. It differs from the match's own tick, which
// starts anywhere and jumps at a reconnect.
class ReplayReader {
public:
    // These check the header and the size of every block, and throw a ReplayError.
    explicit ReplayReader(std::unique_ptr<std::istream> bytes);
    explicit ReplayReader(const std::filesystem::path& file);
    ReplayReader(ReplayReader&&) noexcept;
    ~ReplayReader();

    const ReplayHeader& header() const { return header_; }
    // The moment of the last frame in the last complete chunk.
    Tick last_moment() const { return chunks_.back().start + chunks_.back().ticks - 1; }

    // Seeks to the last keyframe at or before `moment`.
    void rewind_to(Tick moment);
    // Returns the frame's moment, or nothing at the end. After a ReplayError, call rewind_to() before reading
    // again.
    std::optional<Tick> read(ReplayFrame& frame);

private:
    struct Block {
        std::size_t offset = 0;
        std::size_t size = 0;
        Tick ticks = 0;
        Tick start = 0;
    };

    std::optional<Block> block_at(std::size_t offset);
    std::string bytes_at(std::size_t offset, std::size_t count);
    std::string decompress(const Block& block, std::size_t max_bytes);
    void read_header(const Block& block);
    void load(const Block& block);

    std::unique_ptr<std::istream> bytes_;
    std::size_t size_ = 0;
    ReplayHeader header_;
    std::vector<Block> chunks_;

    std::size_t next_chunk_ = 0;
    std::unique_ptr<pb::ReplayChunk> chunk_;
    int next_view_ = 0;
    std::span<const Cell> changes_;
    std::span<const Cell> events_;
    ReplayFrame last_;
};

}  // namespace periapsis
