// Keeps the directory's rooms and bans in the state folder, and tells the operator when it cannot.
#pragma once

#include "server/config/settings.h"
#include "server/directory/directory.h"
#include "server/games/catalog.h"
#include "server/rooms/room.h"
#include "server/state/checkpoint_store.h"
#include "server/telemetry/log.h"
#include "server/telemetry/stats.h"

namespace periapsis {

class Persistence {
public:
    // With an empty `folder`, nothing is kept.
    Persistence(const Settings& settings, std::filesystem::path folder, Directory& directory, Log& log);

    bool keeps_rooms() const { return store_.has_value(); }
    // Those of the last run. Throws if they cannot all be tried.
    std::vector<Room> load_rooms(const Catalog& catalog);
    // What came of that, once the server has introduced itself.
    void log_loading() const;
    // Nothing means that the room has gone.
    void keep(const std::string& code, std::optional<std::string> bytes);
    // Throws if it cannot, and tries again later.
    void save_the_bans();

    // Call it a few times a second.
    void poll(Count& failures);
    // Why the folder cannot be written just now, or empty.
    const std::string& trouble() const { return trouble_; }
    // Throws if something could not be saved.
    void finish();

private:
    // Gives the failure, if they are still unsaved.
    std::string retry_bans();

    const Limits& limits_;
    std::filesystem::path folder_;
    Directory& directory_;
    Log& log_;
    std::optional<CheckpointStore> store_;
    CheckpointStore::Loaded loaded_;
    std::string trouble_;
    bool has_unsaved_bans_ = false;
};

}  // namespace periapsis
