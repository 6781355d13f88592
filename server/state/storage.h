// Where a server keeps its rooms and bans between runs. This base class keeps nothing.
#pragma once

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "server/directory/bans.h"

namespace periapsis {

class Storage {
public:
    virtual ~Storage() = default;

    using ResumeRoom = std::function<void(const std::string& code, std::string_view bytes)>;
    virtual bool keeps_rooms() const { return false; }
    // Returns the codes of rooms that stay stored without being resumed, which no new room may take.
    virtual std::vector<std::string> load_rooms(const ResumeRoom& /*resume*/) { return {}; }
    // No bytes means that the room has closed.
    virtual void save_room(const std::string& /*code*/, std::optional<std::string>&& /*bytes*/) {}

    virtual Bans bans() const { return {}; }
    // Throws if they will not outlive this run.
    virtual void save_bans(const Bans& /*bans*/) { throw std::runtime_error("state_dir is off"); }

    // Why nothing can be written just now, or empty.
    virtual std::string trouble() const { return ""; }
    virtual std::uint64_t failed_writes() const { return 0; }
};

}  // namespace periapsis
