#include "server/state/persistence.h"

#include <fmt/format.h>

#include <set>

#include "common/base/text.h"
#include "server/rooms/checkpoint.h"
#include "server/state/ban_file.h"

namespace periapsis {

Persistence::Persistence(const Settings& settings, std::filesystem::path folder, Directory& directory,
                         Log& log)
    : limits_(settings.limits), folder_(std::move(folder)), directory_(directory), log_(log) {
    // A pod's rooms end with it: the next has another address, and other codes.
    if (!folder_.empty() && !is_in_fleet(settings)) store_.emplace(folder_ / "rooms");
}

std::vector<Room> Persistence::load_rooms(const Catalog& catalog) {
    std::vector<Room> rooms;
    if (!store_) return rooms;
    std::set<std::string> codes;
    loaded_ = store_->load([&](const std::string& code, std::string_view bytes) {
        Room room = restore_room(bytes, catalog, limits_, Clock::now());
        if (room.code != code || !codes.insert(code).second) throw std::runtime_error("it is another room's");
        rooms.push_back(std::move(room));
    });
    for (const std::string& code : loaded_.reserved_codes) directory_.reserve_code(code);
    return rooms;
}

void Persistence::log_loading() const {
    for (const std::string& warning : loaded_.warnings) log_.warn(warning);
    if (loaded_.rooms > 0)
        log_.write({.text = fmt::format("resumed {}, whose players have {} s to return",
                                        counted(loaded_.rooms, "room"), limits_.seat_hold_s)});
}

void Persistence::keep(const std::string& code, std::optional<std::string> bytes) {
    if (store_) store_->keep(code, std::move(bytes));
}

void Persistence::save_the_bans() {
    if (folder_.empty()) throw std::runtime_error("state_dir is off");
    has_unsaved_bans_ = true;
    save_bans(folder_, directory_.bans());
    has_unsaved_bans_ = false;
}

std::string Persistence::retry_bans() {
    try {
        if (has_unsaved_bans_) save_the_bans();
        return "";
    } catch (const std::system_error& error) {
        return error.what();
    }
}

void Persistence::poll(Count& failures) {
    std::string trouble = retry_bans();
    if (store_) {
        const CheckpointStore::Health health = store_->health();
        failures.add(health.failures - failures.value());
        if (trouble.empty()) trouble = health.trouble;
    }
    // An idle server writes nothing, and would learn of a full disk only when it mattered.
    if (std::error_code error;
        trouble.empty() && !folder_.empty() && std::filesystem::space(folder_, error).available == 0)
        trouble = fmt::format("the disk that holds {} is full", folder_.string());
    if (std::exchange(trouble_, trouble).empty() == trouble.empty()) return;
    if (trouble.empty()) return log_.write({.text = "the state folder is being written again"});
    log_.warn(trouble + ". Play goes on, but a restart now would lose progress and new bans");
}

void Persistence::finish() {
    const std::size_t unsaved = store_ ? store_->finish() : 0;
    if (const std::string failure = retry_bans(); !failure.empty())
        throw std::runtime_error("the latest bans could not be saved: " + failure);
    if (!store_) return;
    if (unsaved > 0) {
        throw std::runtime_error(
            fmt::format("{} could not be saved, and will resume from an earlier point or not at all: {}",
                        counted(unsaved, "room"), store_->health().trouble));
    }
    log_.write(
        {.text = fmt::format("kept {} for the next start", counted(directory_.rooms().size(), "room"))});
}

}  // namespace periapsis
