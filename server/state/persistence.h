// Storage in the state folder. It tells the operator when the folder cannot be written.
#pragma once

#include "server/state/checkpoint_store.h"
#include "server/state/folder.h"
#include "server/state/storage.h"
#include "server/telemetry/log_line.h"

namespace periapsis {

class Persistence final : public Storage {
public:
    // With an empty path, the folder keeps nothing.
    Persistence(StateFolder folder, bool keeps_rooms, LogWriter log);

    const StateFolder& folder() const { return folder_; }
    bool keeps_rooms() const override { return store_.has_value(); }
    std::vector<std::string> load_rooms(const ResumeRoom& resume) override;
    void save_room(const std::string& code, std::optional<std::string>&& bytes) override;
    Bans bans() const override { return folder_.bans; }
    // After a failure, poll() tries again.
    void save_bans(const Bans& bans) override;
    std::string trouble() const override { return trouble_; }
    std::uint64_t failed_writes() const override { return store_ ? store_->health().failures : 0; }

    // Logs what came of load_rooms().
    void log_loading(int seat_hold_s) const;
    // Call it a few times a second.
    void poll();
    // Writes what is waiting. Throws if something could not be saved.
    void finish();

private:
    // Returns the failure, if the bans are still unsaved.
    std::string retry_bans();

    // Declared first, so that its lock is held until the store has finished writing.
    StateFolder folder_;
    LogWriter log_;
    std::optional<CheckpointStore> store_;
    CheckpointStore::Loaded loaded_;
    std::string trouble_;
    bool has_unsaved_bans_ = false;
};

}  // namespace periapsis
