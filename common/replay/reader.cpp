#include "common/replay/reader.h"

#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <fstream>
#include <numeric>

#include "common/base/input.h"
#include "common/base/text.h"
#include "common/view/delta.h"
#include "proto/replay.pb.h"

namespace periapsis {
namespace {

constexpr std::size_t u32_bytes = 4;
// The last second of the year 9999.
constexpr std::int64_t latest_date_s = 253'402'300'799;

void require_intact(bool condition) {
    if (!condition) throw ReplayError("this replay is damaged");
}

std::uint32_t read_u32(std::string_view bytes) {
    std::uint32_t number = 0;
    for (std::size_t i = 0; i < u32_bytes; ++i)
        number |= std::uint32_t{static_cast<unsigned char>(bytes[i])} << 8 * i;
    return number;
}

std::unique_ptr<std::istream> open_file(const std::filesystem::path& file) {
    // Opening a pipe would wait for ever.
    if (std::error_code ignored; std::filesystem::is_regular_file(file, ignored)) {
        auto stream = std::make_unique<std::ifstream>(file, std::ios::binary);
        if (*stream) return stream;
    }
    throw ReplayError(fmt::format("{} is not a file that can be read", file.string()));
}

Roster roster_of(const pb::ReplayRoster& message) {
    require_intact(message.seats_size() <= max_seats && message.my_seats_size() <= message.seats_size());
    Roster roster;
    for (const pb::ReplayRoster::Seat& seat : message.seats()) {
        roster.seats.push_back({clean_text(seat.name(), max_roster_name_characters), seat.is_person(),
                                seat.is_away(), static_cast<int>(std::min(seat.losses(), 1'000'000U))});
    }
    for (const std::uint32_t seat : message.my_seats()) {
        require_intact(seat < roster.seats.size());
        roster.my_seats.push_back(static_cast<int>(seat));
    }
    return roster;
}

std::int64_t sum_of(const google::protobuf::RepeatedField<std::uint32_t>& numbers) {
    return std::accumulate(numbers.begin(), numbers.end(), std::int64_t{0});
}

std::span<const Cell> take_words(std::span<const Cell>& words, std::size_t count) {
    return std::exchange(words, words.subspan(count)).first(count);
}

}  // namespace

ReplayReader::ReplayReader(const std::filesystem::path& file) : ReplayReader(open_file(file)) {}

ReplayReader::ReplayReader(std::unique_ptr<std::istream> bytes)
    : bytes_(std::move(bytes)), chunk_(std::make_unique<pb::ReplayChunk>()) {
    size_ = std::max<std::streamoff>(0, bytes_->seekg(0, std::ios::end).tellg());
    const std::size_t opening = replay_magic.size() + u32_bytes;
    if (size_ < opening || bytes_at(0, replay_magic.size()) != replay_magic)
        throw ReplayError("this is not a Periapsis replay");
    const std::uint32_t version = read_u32(bytes_at(replay_magic.size(), u32_bytes));
    if (version > replay_version) throw ReplayError("this replay is from a later release; update to play it");
    require_intact(version == replay_version);
    if (size_ > max_replay_bytes) throw ReplayError("this file is too large to be a replay");

    std::optional<Block> block = block_at(opening);
    if (block) read_header(*block);
    for (Tick start = 0; block && (block = block_at(block->offset + block->size)); start += block->ticks) {
        require_intact(block->ticks >= 1 && block->ticks <= max_chunk_ticks &&
                       chunks_.size() < max_replay_chunks);
        block->start = start;
        chunks_.push_back(*block);
    }
    if (chunks_.empty()) throw ReplayError("this replay was cut off before its first picture");
}

ReplayReader::ReplayReader(ReplayReader&&) noexcept = default;
ReplayReader::~ReplayReader() = default;

std::string ReplayReader::bytes_at(std::size_t offset, std::size_t count) {
    std::string bytes(count, '\0');
    bytes_->clear();
    if (!bytes_->seekg(static_cast<std::streamoff>(offset)).read(bytes.data(), std::ssize(bytes)))
        throw ReplayError("this replay could not be read");
    return bytes;
}

// Returns nothing if the file is truncated here, or holds the zeros that a power cut can leave.
std::optional<ReplayReader::Block> ReplayReader::block_at(std::size_t offset) {
    if (offset + 2 * u32_bytes > size_) return std::nullopt;
    const std::string prefix = bytes_at(offset, 2 * u32_bytes);
    const Block block{offset + prefix.size(), read_u32(prefix), read_u32(prefix.substr(u32_bytes))};
    require_intact(block.size <= max_chunk_bytes);
    if (block.size == 0 || block.offset + block.size > size_) return std::nullopt;
    return block;
}

std::string ReplayReader::decompress(const Block& block, std::size_t max_bytes) {
    const std::string packed = bytes_at(block.offset, block.size);
    // zstd reports "unknown" and "error" as the largest values, so this check refuses those too.
    const auto size = ZSTD_getFrameContentSize(packed.data(), packed.size());
    require_intact(size <= max_bytes);
    std::string message(size, '\0');
    require_intact(ZSTD_decompress(message.data(), message.size(), packed.data(), packed.size()) == size);
    return message;
}

void ReplayReader::read_header(const Block& block) {
    pb::ReplayHeader message;
    require_intact(message.ParseFromString(decompress(block, max_header_bytes)));
    std::optional<MatchInfo> match = read_match_info(message.match());
    require_intact(match && message.began_at_s() >= 0 && message.began_at_s() <= latest_date_s);
    header_ = {std::move(*match), message.began_at_s(), roster_of(message.roster())};
}

void ReplayReader::load(const Block& block) {
    pb::ReplayChunk& chunk = *chunk_;
    pb::ReplayRoster roster;
    require_intact(chunk.ParseFromString(decompress(block, max_chunk_bytes)) &&
                   chunk.roster().size() <= max_roster_bytes && roster.ParseFromString(chunk.roster()));
    const auto& gaps = chunk.gaps();
    require_intact(!gaps.empty() && gaps[0] == 0 && std::count(gaps.begin(), gaps.end(), 0U) == 1 &&
                   sum_of(gaps) + 1 == block.ticks && chunk.first_tick() + block.ticks > chunk.first_tick());
    require_intact(chunk.change_counts_size() == gaps.size() && chunk.event_counts_size() == gaps.size() &&
                   sum_of(chunk.change_counts()) == chunk.changes_size() &&
                   sum_of(chunk.event_counts()) == chunk.events_size());

    next_view_ = 0;
    changes_ = std::span(chunk.changes().data(), chunk.changes_size());
    events_ = std::span(chunk.events().data(), chunk.events_size());
    last_.tick = chunk.first_tick();
    last_.view.reset(header_.match.schema);
    last_.roster = roster_of(roster);
}

void ReplayReader::rewind_to(Tick moment) {
    next_chunk_ = std::ranges::upper_bound(chunks_, moment, {}, &Block::start) - chunks_.begin() - 1;
    chunk_->Clear();
    next_view_ = 0;
}

std::optional<Tick> ReplayReader::read(ReplayFrame& frame) {
    if (next_view_ == chunk_->gaps_size()) {
        if (next_chunk_ == chunks_.size()) return std::nullopt;
        // A chunk that fails its checks must not be read from.
        try {
            load(chunks_[next_chunk_]);
        } catch (const ReplayError&) {
            rewind_to(chunks_[next_chunk_].start);
            throw;
        }
        ++next_chunk_;
    }
    const int index = next_view_++;
    frame.tick = last_.tick += chunk_->gaps(index);
    frame.roster = last_.roster;
    frame.events.clear();
    const std::span<const Cell> changes = take_words(changes_, chunk_->change_counts(index));
    const std::span<const Cell> events = take_words(events_, chunk_->event_counts(index));
    // The limits are checked only after a view is built, and each word can add a whole row, so bound the
    // words first.
    require_intact(changes.size() <= 3 * max_view_cells && apply_delta(last_.view, changes, frame.view) &&
                   is_within_limits(frame.view) && read_events(events, frame.tick, 0, frame.events) &&
                   frame.events.size() <= max_view_events);
    last_.view = frame.view;
    return chunks_[next_chunk_ - 1].start + (frame.tick - chunk_->first_tick());
}

}  // namespace periapsis
