#include "server/keeper.h"

#include <fmt/core.h>

#include "common/text.h"
#include "server/state/ban_file.h"

namespace periapsis {

Keeper::Keeper(const Settings& settings, std::filesystem::path folder, Directory& directory, Log& log)
    : limits_(settings.limits), folder_(std::move(folder)), directory_(directory), log_(log) {
    // A pod's rooms end with it: the next has another address, and other codes.
    if (!folder_.empty() && !is_in_fleet(settings)) store_.emplace(folder_ / "rooms");
}

void Keeper::resume_rooms(
    const std::function<void(const std::string& code, std::string_view bytes)>& resume) {
    if (!store_) return;
    const auto loaded = store_->load(resume);
    for (const std::string& code : loaded.reserved_codes) directory_.reserve_code(code);
    for (const std::string& warning : loaded.warnings) log_.warn(warning);
    if (loaded.rooms > 0)
        log_.write({.text = fmt::format("resumed {}, whose players have {} s to return",
                                        counted(loaded.rooms, "room"), limits_.seat_hold_s)});
}

void Keeper::keep(const std::string& code, std::optional<std::string> bytes) {
    if (store_) store_->keep(code, std::move(bytes));
}

void Keeper::save_the_bans() {
    if (folder_.empty()) throw std::runtime_error("the state folder cannot be written");
    has_unsaved_bans_ = true;
    save_bans(folder_, directory_.bans());
    has_unsaved_bans_ = false;
}

std::string Keeper::retry_bans() {
    try {
        if (has_unsaved_bans_) save_the_bans();
        return "";
    } catch (const std::system_error& error) {
        return error.what();
    }
}

void Keeper::tend(Count& failures) {
    retry_bans();
    if (!store_) return;
    const CheckpointStore::Health health = store_->health();
    failures.add(health.failures - failures.value());
    const bool is_failing = !health.trouble.empty();
    if (std::exchange(was_failing_, is_failing) == is_failing) return;
    if (is_failing) log_.warn(health.trouble + ". Play goes on, but a restart now would lose progress");
    if (!is_failing) log_.write({.text = "checkpoints are being written again"});
}

void Keeper::finish() {
    if (const std::string failure = retry_bans(); !failure.empty())
        log_.warn("the latest bans could not be saved: " + failure);
    if (!store_) return;
    if (const std::size_t unsaved = store_->finish(); unsaved > 0) {
        return log_.warn(
            fmt::format("{} could not be saved, and will resume from an earlier point or not at all: {}",
                        counted(unsaved, "room"), store_->health().trouble));
    }
    log_.write(
        {.text = fmt::format("kept {} for the next start", counted(directory_.rooms().size(), "room"))});
}

}  // namespace periapsis
