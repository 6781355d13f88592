// What the client remembers between runs: the player's name, settings, best scores and known servers.
#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <utility>
#include <vector>

#include "common/os/address.h"

namespace periapsis {

constexpr std::size_t max_known_servers = 1000;

struct KnownServer {
    // As the player typed it.
    Address address;
    // Pinned on first use.
    std::string identity_key;
    std::string password;

    bool operator==(const KnownServer&) const = default;
};

// What the player chose on the settings page.
struct Preferences {
    bool is_light = false;
    bool is_fullscreen = false;
    bool is_muted = false;
    bool has_on_screen_controls = false;
    bool is_left_handed = false;
    bool shows_overlay = false;
    int music_percent = 50;
    int effects_percent = 80;
    int shake_percent = 100;
    int flash_percent = 100;
    // The bindings that the player changed, from a control's id to the name of a key, button or axis.
    std::map<std::string, std::string> bindings;

    bool operator==(const Preferences&) const = default;
};

struct Profile {
    std::string name;
    // A secret, from which a different device id is derived for each server.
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

    // Returns a warning for the player, once.
    std::string take_warning() { return std::exchange(warning_, {}); }

private:
    // Returns whether the file has errors that rewriting it would remove.
    bool read();
    void keep_copy(const std::string& text, const std::string& trouble);

    std::filesystem::path path_;
    Profile profile_;
    bool may_write_ = true;
    std::string warning_;
};

}  // namespace periapsis
