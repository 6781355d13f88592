#include "common/link/match_info.h"

#include <cmath>

#include "proto/lobby.pb.h"

namespace periapsis {

void write_match_info(const MatchInfo& info, pb::MatchInfo& message) {
    message.set_number(info.number);
    message.set_game(info.game);
    message.set_track(info.track);
    for (const TableSchema& table : info.schema) {
        pb::MatchInfo::Table& table_message = *message.add_tables();
        table_message.set_name(table.name);
        for (const Column& column : table.columns) {
            pb::MatchInfo::Column& column_message = *table_message.add_columns();
            column_message.set_name(column.name);
            column_message.set_blends(column.blends);
            column_message.set_period(column.period);
        }
    }
    for (const auto& [name, value] : info.dials) {
        pb::MatchInfo::Dial& dial = *message.add_dials();
        dial.set_name(name);
        dial.set_value(value);
    }
}

std::optional<MatchInfo> read_match_info(const pb::MatchInfo& message) {
    constexpr double max_dial = 1e6;
    // A newer server may know more tracks.
    MatchInfo info{
        .number = message.number(), .game = message.game(), .track = message.track() % match_track_count};
    for (const pb::MatchInfo::Table& table : message.tables()) {
        TableSchema& schema = info.schema.emplace_back(TableSchema{.name = table.name()});
        for (const pb::MatchInfo::Column& column : table.columns()) {
            schema.columns.push_back({column.name(), column.blends(), static_cast<Cell>(column.period())});
            if (schema.columns.back().period < 0) return std::nullopt;
        }
        if (schema.columns.size() > max_columns || info.schema.size() > max_tables) return std::nullopt;
    }
    for (const pb::MatchInfo::Dial& dial : message.dials()) {
        if (!std::isfinite(dial.value()) || std::abs(dial.value()) > max_dial) return std::nullopt;
        info.dials[dial.name()] = dial.value();
    }
    return info;
}

}  // namespace periapsis
