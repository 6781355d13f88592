#include "server/admin/routes.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/json/parse.hpp>

#include "common/base/text.h"
#include "server/admin/commands.h"
#include "server/admin/dashboard.h"
#include "server/admin/reports.h"

namespace periapsis {
namespace {

namespace json = boost::json;

constexpr std::string_view api_prefix = "/api/";

HttpReply needs_token() {
    return failure(401, "Send the state folder's admin-token as \"Authorization: Bearer TOKEN\".");
}

HttpReply not_for_us() {
    return failure(403, "Open this by an IP address or as localhost, and not from another site's page.");
}

// Doubled slashes come from joining an address that ends in a slash to a path that starts with one.
std::string without_stray_slashes(std::string path) {
    path.erase(std::unique(path.begin(), path.end(), [](char a, char b) { return a == '/' && b == '/'; }),
               path.end());
    if (path.size() > 1 && path.ends_with('/')) path.pop_back();
    return path;
}

bool only_reads(const HttpRequest& request) {
    return request.method == "GET" || request.method == "HEAD";
}

std::string argument_of(const HttpRequest& request) {
    // Unknown fields are refused, since ignoring one, such as a duration, could make a command do more than
    // was meant.
    require(!request.has_query, Reason::bad_request, "A command takes nothing after a \"?\" in its address.");
    if (request.body.empty()) return "";
    boost::system::error_code error;
    const json::value body = json::parse(request.body, error);
    const json::value* argument = body.is_object() ? body.get_object().if_contains("argument") : nullptr;
    require(argument != nullptr && argument->is_string(), Reason::bad_request,
            "The body must be JSON in UTF-8, such as {\"argument\": \"K7XF\"}.");
    for (const auto& field : body.get_object()) {
        if (field.key() == "argument") continue;
        throw Refusal(Reason::bad_request,
                      fmt::format("There is no field \"{}\". The only one is \"argument\".",
                                  clean_text(field.key(), 40)));
    }
    return std::string(argument->get_string());
}

}  // namespace

HttpReply Routes::answer(HttpRequest request, TimePoint now) {
    request.path = without_stray_slashes(request.path);
    if (!request.path.starts_with(api_prefix)) return answer_page(request, now);
    if (!access_.is_for_us(request)) return not_for_us();
    try {
        return answer_api(request, std::string_view(request.path).substr(api_prefix.size()), now);
    } catch (const Refusal& refusal) {
        return failure(refusal.reason() == Reason::wrong_code ? 404 : 400, refusal.what());
    } catch (const std::runtime_error& error) {
        return failure(500, error.what());
    }
}

HttpReply Routes::answer_page(const HttpRequest& request, TimePoint now) const {
    if (!only_reads(request)) return {405, "Only GET is served here.\n"};
    if (request.path == "/healthz")
        return server_.is_healthy(now) ? HttpReply{200, "ok\n"}
                                       : HttpReply{503, "The game loop has stalled.\n"};
    if (request.path == "/metrics")
        return {200, render_metrics(server_), "text/plain; version=0.0.4; charset=utf-8"};
    if (request.path == "/lobbies") {
        const bool is_allowed =
            !server_.directory.admission.has_password() || access_.is_authorised(request, now);
        return is_allowed ? as_json(lobbies_report(server_.directory.registry)) : needs_token();
    }
    if (auto file = dashboard_file(request.path))
        return access_.is_for_us(request) ? std::move(*file) : not_for_us();
    return {404, "There is no such page. Try /, /healthz, /metrics or /lobbies.\n"};
}

HttpReply Routes::answer_api(const HttpRequest& request, std::string_view name, TimePoint now) {
    if (request.method == "POST" && name == "sign-in") {
        const auto token = access_.sign_in(argument_of(request), now);
        return token ? as_json(json::object{{"token", *token}})
                     : failure(401, "That link has been used, or is too old.");
    }
    if (!access_.is_authorised(request, now)) return needs_token();
    if (only_reads(request)) return report(name, now);
    if (request.method != "POST") return failure(405, "Only GET and POST are served here.");
    const std::string argument = argument_of(request);
    if (name == "link") {
        // Only the admin token may make a link, or a browser session could renew itself for ever.
        if (!access_.has_token(request)) return failure(403, "Only the admin token can make a sign-in link.");
        return as_json(json::object{{"code", access_.make_link_code(now)}});
    }
    if (name == "sign-out") {
        if (access_.has_token(request)) return failure(400, "The admin token has no session to end.");
        access_.sign_out(request);
        return as_json(json::object{{"message", "Signed out."}});
    }
    return as_json(json::object{{"message", run_command(server_, name, argument, now)}});
}

HttpReply Routes::report(std::string_view name, TimePoint now) const {
    const RoomRegistry& registry = server_.directory.registry;
    if (name == "status") return as_json(status_report(server_, history_, now));
    if (name == "history") return as_json(history_report(history_, now));
    if (name == "rooms") return as_json(rooms_report(registry));
    if (name == "players") return as_json(players_report(registry));
    if (name == "bans") return as_json(bans_report(server_.directory.admission.bans));
    if (name == "advisor") return as_json(advisor_report(server_.advisor, now));
    constexpr std::string_view picture = "picture/";
    if (!name.starts_with(picture)) return failure(404, "There is no such report.");

    // Nothing waits for the shard: each request gets the picture that the one before asked for.
    const RoomRegistry::Entry& room = find_room(registry, name.substr(picture.size()));
    server_.directory.ask_for_preview(room.summary.code, now);
    return as_json(picture_report(room));
}

}  // namespace periapsis
