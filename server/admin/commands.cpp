#include "server/admin/commands.h"

#include <fmt/format.h>

#include "common/base/text.h"
#include "server/admin/reports.h"

namespace periapsis {
namespace {

[[noreturn]] void refuse_unknown(const char* what, std::string_view typed, const char* lister) {
    throw Refusal(Reason::wrong_code, fmt::format("There is no {} \"{}\". \"periapsis-ctl {}\" lists them.",
                                                  what, clean_text(typed, 40), lister));
}

std::pair<const RoomSummary*, const Person*> find_player(const RoomRegistry& registry,
                                                         std::string_view typed) {
    const std::string id = upper_trimmed(typed);
    const auto room = registry.rooms().find(id.substr(0, id.rfind('-')));
    if (room != registry.rooms().end()) {
        for (const Person& person : room->second.summary.members) {
            if (id_of(room->second.summary, person) == id) return {&room->second.summary, &person};
        }
    }
    refuse_unknown("player with the id", typed, "players");
}

void save_bans(const ServerView& server, const std::string& done) {
    try {
        server.storage.save_bans(server.directory.admission.bans);
    } catch (const std::exception& error) {
        const std::string sentence = fmt::format(
            "{} That holds only until a restart, unless it can be saved by then: {}.", done, error.what());
        server.log({.level = LogLine::Level::warning, .text = "operator: " + sentence});
        throw std::runtime_error(sentence);
    }
}

std::string kick(const ServerView& server, const std::string& id) {
    const auto [room, person] = find_player(server.directory.registry, id);
    server.directory.send(AdminCommand{AdminCommand::Kind::kick, room->code, person->member});
    return fmt::format("Removed \"{}\" from room {}.", person->name, room->code);
}

std::string ban(const ServerView& server, const std::string& target) {
    Ban ban{.ip = parse_ip(target)};
    require(ban.ip != Ip{0}, Reason::bad_request, "0.0.0.0 is no one's address.");
    if (!ban.ip) {
        require(target.find_first_of(".:") == std::string::npos, Reason::bad_request,
                "That is not an IPv4 address, such as 203.0.113.9.");
        const Person& person = *find_player(server.directory.registry, target).second;
        require(!person.device.empty(), Reason::not_allowed,
                "That client does not say which computer it is on. Kick it, or ban its address.");
        ban = {.device = padded_device(person.device), .name = person.name};
    }
    Bans& bans = server.directory.admission.bans;
    if (std::ranges::count(bans, ban) == 0) {
        require(bans.size() < max_bans, Reason::not_allowed,
                fmt::format("There are {} bans already. Lift some first.", max_bans).c_str());
        bans.push_back(ban);
    }
    int removed = 0;
    for (const auto& [code, entry] : server.directory.registry.rooms()) {
        for (const Person& person : entry.summary.members) {
            if (!ban.covers(person.device, person.ip)) continue;
            server.directory.send(AdminCommand{AdminCommand::Kind::ban, code, person.member});
            ++removed;
        }
    }
    std::string done =
        fmt::format("Banned {}, which removed {}. \"periapsis-ctl unban {}\" lifts it.",
                    ban.ip ? "the address " + id_of(ban) : fmt::format("the computer of \"{}\"", ban.name),
                    counted(removed, "player"), id_of(ban));
    save_bans(server, done);
    return done;
}

std::string unban(const ServerView& server, const std::string& typed) {
    const std::optional<Ip> ip = parse_ip(typed);
    const std::string id = ip ? to_string(*ip) : lower_trimmed(typed);
    if (std::erase_if(server.directory.admission.bans, [&id](const Ban& ban) { return id_of(ban) == id; }) ==
        0)
        refuse_unknown("ban with the id", typed, "bans");
    std::string done = fmt::format("Lifted the ban {}.", id);
    save_bans(server, done);
    return done;
}

std::string say(const ServerView& server, const std::string& typed) {
    const std::string text = clean_text(typed, max_announcement_characters);
    require(!text.empty() && text == clean_text(typed, max_announcement_characters + 2), Reason::bad_request,
            fmt::format("An announcement has 1 to {} characters.", max_announcement_characters).c_str());
    server.directory.send(AdminCommand{.kind = AdminCommand::Kind::announce, .text = text});
    return fmt::format("Announced \"{}\".", text);
}

std::string close(const ServerView& server, const std::string& typed) {
    const std::string& code = find_room(server.directory.registry, typed).summary.code;
    server.directory.send(AdminCommand{AdminCommand::Kind::close, code});
    return fmt::format("Closed room {}.", code);
}

std::string drain(const ServerView& server, TimePoint now) {
    if (server.directory.is_draining()) return "The server is draining already.";
    server.directory.drain(now);
    return fmt::format(
        "Draining: no new room or match will start, and the server exits when the last match ends, or after "
        "{} s.",
        server.limits.drain_s);
}

std::string check_advisor(const ServerView& server) {
    require(server.advisor != nullptr, Reason::not_allowed,
            "The advisor is off. Start the server with TYPESAFE_API_KEY or advisor_key_file set.");
    server.advisor->begin_check();
    return "Asking the advisor one question.";
}

std::string dispatch(const ServerView& server, std::string_view command, const std::string& argument,
                     TimePoint now) {
    require(!server.directory.is_a_shard_backed_up(), Reason::too_fast,
            "The game loop is not taking orders.");
    if (command == "kick") return kick(server, argument);
    if (command == "ban") return ban(server, argument);
    if (command == "unban") return unban(server, argument);
    if (command == "say") return say(server, argument);
    if (command == "close") return close(server, argument);
    // Someone who sends "cancel" does not mean to start a drain.
    require(command != "drain" || argument.empty(), Reason::bad_request, "A drain takes no argument.");
    if (command == "drain") return drain(server, now);
    if (command == "advisor-check") return check_advisor(server);
    throw Refusal(Reason::wrong_code, "There is no such command.");
}

}  // namespace

const RoomRegistry::Entry& find_room(const RoomRegistry& registry, std::string_view typed_code) {
    const auto found = registry.rooms().find(upper_trimmed(typed_code));
    if (found == registry.rooms().end()) refuse_unknown("room", typed_code, "rooms");
    return found->second;
}

std::string run_command(const ServerView& server, std::string_view command, const std::string& argument,
                        TimePoint now) {
    std::string done = dispatch(server, command, argument, now);
    server.log({.text = "operator: " + done});
    return done;
}

}  // namespace periapsis
