#include "common/replay/writer.h"

#include <zstd.h>

#include <limits>
#include <utility>

#include "common/view/delta.h"
#include "proto/replay.pb.h"

namespace periapsis {
namespace {

constexpr int compression_level = 9;
// At five bytes a word, this leaves room in a chunk for the largest view.
constexpr int full_chunk_words = 400'000;

void append_u32(std::string& bytes, std::size_t number) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(number >> shift & 0xFF);
}

std::string compressed_block(const std::string& message, Tick ticks) {
    const std::unique_ptr<ZSTD_CCtx, decltype(&ZSTD_freeCCtx)> context(ZSTD_createCCtx(), ZSTD_freeCCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_compressionLevel, compression_level);
    ZSTD_CCtx_setParameter(context.get(), ZSTD_c_checksumFlag, 1);
    std::string packed(ZSTD_compressBound(message.size()), '\0');
    const std::size_t size =
        ZSTD_compress2(context.get(), packed.data(), packed.size(), message.data(), message.size());
    if (ZSTD_isError(size) != 0) throw ReplayError("the replay could not be compressed");

    std::string block;
    append_u32(block, size);
    append_u32(block, ticks);
    return block.append(packed, 0, size);
}

pb::ReplayRoster message_of(const Roster& roster) {
    pb::ReplayRoster message;
    for (const Roster::Seat& seat : roster.seats) {
        pb::ReplayRoster::Seat& added = *message.add_seats();
        added.set_name(seat.name);
        added.set_is_person(seat.is_person);
        added.set_is_away(seat.is_away);
        added.set_losses(seat.losses);
    }
    for (const int seat : roster.my_seats) message.add_my_seats(seat);
    return message;
}

}  // namespace

ReplayWriter::ReplayWriter(const ReplayHeader& header)
    : schema_(header.match.schema), bytes_(replay_magic), chunk_(std::make_unique<pb::ReplayChunk>()) {
    pb::ReplayHeader message;
    write_match_info(header.match, *message.mutable_match());
    message.set_began_at_s(header.began_at_s);
    *message.mutable_roster() = message_of(header.roster);
    append_u32(bytes_, replay_version);
    bytes_ += compressed_block(message.SerializeAsString(), 0);
}

ReplayWriter::~ReplayWriter() = default;

void ReplayWriter::add(const ReplayFrame& frame) {
    if (is_full_ || !is_within_limits(frame.view)) return;
    if (frame.tick <= last_.tick || frame.tick - last_.tick > max_replay_gap ||
        frame.tick - chunk_->first_tick() >= max_chunk_ticks || frame.roster != last_.roster ||
        chunk_->changes_size() + chunk_->events_size() > full_chunk_words) {
        flush();
    }
    if (chunk_->gaps().empty()) {
        chunk_->set_roster(message_of(frame.roster).SerializeAsString());
        chunk_->set_first_tick(frame.tick);
        last_.tick = frame.tick;
        last_.view.reset(schema_);
    }
    chunk_->add_gaps(frame.tick - last_.tick);

    write_delta(last_.view, frame.view, {}, frame.tick, std::numeric_limits<std::size_t>::max(), words_);
    chunk_->add_change_counts(static_cast<std::uint32_t>(words_.size()));
    chunk_->mutable_changes()->Add(words_.begin(), words_.end());

    write_events(std::span(frame.events).first(std::min(frame.events.size(), max_view_events)), frame.tick,
                 words_);
    chunk_->add_event_counts(static_cast<std::uint32_t>(words_.size()));
    chunk_->mutable_events()->Add(words_.begin(), words_.end());
    last_ = frame;
}

void ReplayWriter::flush() {
    if (chunk_->gaps().empty()) return;
    const std::string block =
        compressed_block(chunk_->SerializeAsString(), last_.tick - chunk_->first_tick() + 1);
    chunk_->Clear();
    is_full_ = is_full_ || ++chunks_ > max_replay_chunks ||
               taken_bytes_ + bytes_.size() + block.size() > max_replay_bytes;
    if (!is_full_) bytes_ += block;
}

std::string ReplayWriter::take_bytes() {
    if (chunks_ == 0) return {};
    taken_bytes_ += bytes_.size();
    return std::exchange(bytes_, {});
}

}  // namespace periapsis
