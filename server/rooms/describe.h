// Builds the summaries and notices that describe rooms and games to the directory and to clients.
#pragma once

#include <google/protobuf/repeated_field.h>

#include <span>

#include "server/games/catalog.h"
#include "server/rooms/room.h"
#include "server/rooms/summary.h"

namespace periapsis {

namespace pb {
class Notice;
class Setting;
}  // namespace pb

RoomSummary summary_of(const Room& room);

void write_options(const Options& options, google::protobuf::RepeatedPtrField<pb::Setting>& messages);

pb::Notice welcome_notice(const Catalog& catalog, const std::string& public_address, bool has_advisor);
pb::Notice advice_notice(const AdviceTally& tally);
pb::Notice room_notice(const Room& room, TimePoint now);
pb::Notice match_notice(const Room& room);
pb::Notice news_notice(const News& news);
pb::Notice list_notice(std::span<const RoomSummary> rooms, int page, int pages);

}  // namespace periapsis
