#include "client/profile/saved_seat.h"

#include <fmt/format.h>

#include "client/net/server_link.h"
#include "common/os/files.h"
#include "common/os/toml_file.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;

constexpr int seat_version = 1;

}  // namespace

std::optional<SavedSeat> SavedSeat::open(const fs::path& path) {
    SavedSeat seat;
    seat.path_ = path;
    seat.lock_ = try_lock(path);
    if (!seat.lock_) return std::nullopt;

    std::error_code error;
    if (fs::last_write_time(path, error) + reconnect_limit < fs::file_time_type::clock::now()) {
        seat.discard();
        return std::nullopt;
    }
    try {
        const toml::table file = read_toml(path);
        seat.room_ = parse_invite(file["room"].value_or(""));
        seat.token_ = from_hex(file["token"].value_or(""));
        if (file["version"].value_or(0) == seat_version && seat.token_.size() == token_bytes) return seat;
    } catch (const UsageError&) {
        // A damaged file is deleted later, once it is old.
    }
    return std::nullopt;
}

std::optional<SavedSeat> SavedSeat::save(const fs::path& folder, const Invite& room,
                                         const std::string& token) {
    const fs::path path = folder / (to_hex(secret_bytes(8)) + ".toml");
    try {
        write_private_file(path, fmt::format("version = {}\nroom = \"{}\"\ntoken = \"{}\"\n", seat_version,
                                             to_string(room), to_hex(token)));
    } catch (const std::system_error&) {
        return std::nullopt;
    }
    return open(path);
}

std::optional<SavedSeat> SavedSeat::find_orphan(const fs::path& folder) {
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
        if (auto seat = entry.path().extension() == ".toml" ? open(entry.path()) : std::nullopt) return seat;
    }
    return std::nullopt;
}

void SavedSeat::keep_fresh() const {
    std::error_code ignored;
    fs::last_write_time(path_, fs::file_time_type::clock::now(), ignored);
}

void SavedSeat::discard() {
    std::error_code ignored;
    fs::remove(path_, ignored);
    // On Windows the file stays for as long as it is locked.
    lock_.reset();
}

}  // namespace periapsis
