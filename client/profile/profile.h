// What the client remembers between runs: the player's name and best scores, and the servers that they have
// met.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "client/profile/preferences.h"
#include "common/os/address.h"

namespace periapsis {

constexpr std::size_t max_known_servers = 1000;

struct KnownServer {
    // As the player typed it.
    Address address;
    // Pinned at the first visit.
    std::string identity_key;
    std::string password;

    bool operator==(const KnownServer&) const = default;
};

struct Profile {
    std::string name;
    // A secret, from which each server gets a different mark to know this computer by.
    std::string device;
    // The most recent first.
    std::vector<KnownServer> servers;

    // By game, mode and difficulty.
    std::map<std::string, int> best_scores;

    Preferences preferences;

    // A blank entry if the server is new.
    KnownServer server_at(const Address& address) const;
    void remember(const KnownServer& server);

    bool operator==(const Profile&) const = default;
};

// Nothing here throws: a game that cannot save is still worth playing.
class ProfileFile {
public:
    explicit ProfileFile(std::filesystem::path path);

    const Profile& get() const { return profile_; }
    // Reads the file again first, so that two running clients do not undo each other.
    void update(const std::function<void(Profile&)>& change);

    // Something that the player should be told, once.
    std::string take_warning() { return std::exchange(warning_, {}); }

private:
    // Says whether the file has slips, which writing it again would mend.
    bool read();
    void keep_copy(const std::string& text, const std::string& trouble);

    std::filesystem::path path_;
    Profile profile_;
    bool may_write_ = true;
    std::string warning_;
};

}  // namespace periapsis
