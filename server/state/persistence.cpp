#include "server/state/persistence.h"

#include <fmt/format.h>

#include <utility>

#include "common/base/text.h"
#include "server/state/ban_file.h"

namespace periapsis {

Persistence::Persistence(StateFolder folder, bool keeps_rooms, LogWriter log)
    : folder_(std::move(folder)), log_(std::move(log)) {
    if (keeps_rooms && !folder_.path.empty()) store_.emplace(folder_.path / "rooms");
}

std::vector<std::string> Persistence::load_rooms(const ResumeRoom& resume) {
    if (store_) loaded_ = store_->load(resume);
    return loaded_.reserved_codes;
}

void Persistence::log_loading(int seat_hold_s) const {
    for (const std::string& warning : loaded_.warnings)
        log_({.level = LogLine::Level::warning, .text = warning});
    if (loaded_.rooms > 0)
        log_({.text = fmt::format("resumed {}, whose players have {} s to return",
                                  counted(loaded_.rooms, "room"), seat_hold_s)});
}

void Persistence::save_room(const std::string& code, std::optional<std::string>&& bytes) {
    if (store_) store_->keep(code, std::move(bytes));
}

void Persistence::save_bans(const Bans& bans) {
    if (folder_.path.empty()) return Storage::save_bans(bans);
    folder_.bans = bans;
    has_unsaved_bans_ = true;
    periapsis::save_bans(folder_.path, bans);
    has_unsaved_bans_ = false;
}

std::string Persistence::retry_bans() {
    try {
        if (has_unsaved_bans_) save_bans(folder_.bans);
        return "";
    } catch (const std::system_error& error) {
        return error.what();
    }
}

void Persistence::poll() {
    std::string trouble = retry_bans();
    if (trouble.empty() && store_) trouble = store_->health().trouble;
    // An idle server writes nothing, and would otherwise learn of a full disk too late.
    if (std::error_code error; trouble.empty() && !folder_.path.empty() &&
                               std::filesystem::space(folder_.path, error).available == 0)
        trouble = fmt::format("the disk that holds {} is full", folder_.path.string());
    if (std::exchange(trouble_, trouble).empty() == trouble.empty()) return;
    if (trouble.empty()) return log_({.text = "the state folder is being written again"});
    log_({.level = LogLine::Level::warning,
          .text = trouble + ". Play goes on, but a restart now would lose progress and new bans"});
}

void Persistence::finish() {
    const std::size_t unsaved = store_ ? store_->finish() : 0;
    if (const std::string failure = retry_bans(); !failure.empty())
        throw std::runtime_error("the latest bans could not be saved: " + failure);
    if (store_ && unsaved > 0) {
        throw std::runtime_error(
            fmt::format("{} could not be saved, and will resume from an earlier point or not at all: {}",
                        counted(unsaved, "room"), store_->health().trouble));
    }
}

}  // namespace periapsis
