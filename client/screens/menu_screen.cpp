#include "client/screens/menu_screen.h"

#include <fmt/format.h>

#include "client/gfx/art.h"
#include "client/net/background.h"
#include "client/net/lobby.h"
#include "common/base/errors.h"
#include "common/base/text.h"

namespace periapsis {
namespace {

constexpr double left = 90;
constexpr double width = 500;
constexpr double gap = 12;
constexpr double half = (width - gap) / 2;
constexpr double third = (width - 2 * gap) / 3;
constexpr std::size_t shown_servers = 3;

void label(const Ui& ui, Vec2 place, const std::string& words) {
    ui.text(place, words, {Font::small, palette::quiet});
}

}  // namespace

MenuScreen::MenuScreen(ProfileFile& profile, std::string server)
    : profile_(profile), name_(profile.get().name), server_(std::move(server)) {}

void MenuScreen::save_name() {
    name_ = clean_name(name_);
    if (name_ != profile_.get().name) profile_.update([this](Profile& profile) { profile.name = name_; });
}

std::optional<JoinIntent> MenuScreen::show(const Ui& ui) {
    const ClientGame& game = client_games()[game_];
    draw_stars(ui.canvas(), ui.time_s());
    showreel_.draw(ui, {950, 330});
    ui.canvas().glow({left + 250, 80}, 330, light(palette::accent, 0.07));
    ui.text({left - 6, 76}, "PERIAPSIS", {.font = Font::huge, .max_width = width + 12});
    ui.text({950, 40}, game.motto, {.colour = palette::accent, .align = Align::centre});
    const double pitch = (width + gap) / static_cast<double>(client_games().size());
    for (std::size_t index = 0; index < client_games().size(); ++index) {
        const Box tab{left + pitch * static_cast<double>(index), 146, pitch - gap, 50};
        if (ui.button(tab, client_games()[index].title, index == game_ ? Button::chosen : Button::plain))
            game_ = index;
    }
    show_recent_servers(ui);
    ui.paragraph({left, 668}, width + 120, error_, palette::ember, Font::small);
    show_best_scores(ui, game);
    try {
        std::optional<JoinIntent> intent = show_form(ui);
        if (intent) {
            error_.clear();
            save_name();
        }
        return intent;
    } catch (const UsageError& error) {
        error_ = as_sentence(error.what());
        return std::nullopt;
    }
}

bool MenuScreen::show_other_buttons(const Ui& ui, std::unique_ptr<Page>& page) {
    if (ui.button({left, 612, third, 44}, "How to play")) page = open_how_to(client_games()[game_]);
    if (ui.button({left + third + gap, 612, third, 44}, "Replays")) page = open_replays();
    if (ui.button({left + 2 * (third + gap), 612, third, 44}, "Settings")) page = open_settings(profile_);
    return ui.button({1176, 20, 84, 40}, "Quit");
}

void MenuScreen::show_best_scores(const Ui& ui, const ClientGame& game) const {
    std::string bests;
    for (const auto& [key, score] : profile_.get().best_scores) {
        if (!key.starts_with(game.id) || score <= 0) continue;
        bests += fmt::format("{}{}: {}", bests.empty() ? "Your best" : " ·", game.describe_best(key), score);
    }
    ui.text({950, 68}, bests, {Font::small, palette::quiet, Align::centre, 560});
}

std::optional<JoinIntent> MenuScreen::show_form(const Ui& ui) {
    const std::string game(client_games()[game_].id);
    label(ui, {left, 226}, "Your name");
    ui.field({left, 242, half, 46}, "##name", name_, {.hint = "Pilot", .max_bytes = 120});
    label(ui, {left + half + gap, 226}, "Server");
    ui.field({left + half + gap, 242, half, 46}, "##server", server_, {.hint = "host or host:port"});

    const bool has_server = !server_.empty();
    const bool quick =
        ui.button({left, 322, half, 58}, "Quick match", has_server ? Button::primary : Button::plain);
    const bool practice = ui.button({left + half + gap, 322, half, 58}, "Practice offline",
                                    has_server ? Button::plain : Button::primary);

    label(ui, {left, 420}, "Play with friends");
    const bool make_private = ui.button({left, 436, third, 48}, "Private room");
    const bool make_public = ui.button({left + third + gap, 436, third, 48}, "Public room");
    const bool browse = ui.button({left + 2 * (third + gap), 436, third, 48}, "Browse rooms");

    label(ui, {left, 524}, "Got a code or an invite?");
    const bool entered = ui.field({left, 540, width - 2 * (100 + gap), 46}, "##code", code_,
                                  {.hint = "Type or paste it here", .max_bytes = 1000});
    const bool join = ui.button({left + width - 200 - gap, 540, 100, 46}, "Join") || entered;
    const bool watch = ui.button({left + width - 100, 540, 100, 46}, "Watch");

    // An invite pasted in either field says which server it is for.
    const bool goes_online = join || watch || quick || make_private || make_public || browse;
    const bool is_invited = (join || watch) && has_invite(code_);
    if (is_invited || (goes_online && has_invite(server_))) {
        const Invite invite = parse_invite(is_invited ? code_ : server_);
        set_server(invite.address);
        code_ = invite.code;
    }
    if (join || watch) return intent_for(to_join(parse_code(code_), watch));
    if (practice) return JoinIntent{.enter = to_create(game), .is_practice = true};
    if (quick) return intent_for(to_quick_match(game));
    if (make_private || make_public) return intent_for(to_create(game, make_public));
    if (browse) return intent_for(std::nullopt);
    return std::nullopt;
}

JoinIntent MenuScreen::intent_for(std::optional<pb::Enter> enter) {
    if (lower_trimmed(server_).empty())
        throw UsageError("type a server's address first, or practise offline");
    const bool browses = !enter;
    return {.server = profile_.get().server_at(parse_address(server_)),
            .enter = std::move(enter),
            .came_from_list = browses,
            .game = std::string(client_games()[game_].id)};
}

void MenuScreen::show_recent_servers(const Ui& ui) {
    const std::vector<KnownServer>& servers = profile_.get().servers;
    const std::size_t count = std::min(servers.size(), shown_servers);
    double y = 690 - 48 * static_cast<double>(count);
    if (count > 0) label(ui, {740, y - 16}, "Recent servers");
    for (const KnownServer& server : std::span(servers).first(count)) {
        const Box row{740, y, 450, 42};
        const std::string address = to_string(server.address);
        if (ui.button(row, "##" + address)) server_ = address;
        ui.text(row.from_left(14), address,
                {.colour = address == server_ ? palette::accent : palette::text, .max_width = 250});
        ui.text(row.from_right(14), status_of(server.address, ui.now()),
                {Font::small, palette::quiet, Align::right, 165});
        y += 48;
    }
}

std::string MenuScreen::status_of(const Address& address, TimePoint now) {
    Probe& state = probes_[to_string(address)];
    if (is_ready(state.running)) {
        state = {.has_run = true, .result = state.running.get(), .next_at = now + 3s};
    } else if (!state.running.valid() && now >= state.next_at) {
        state.running = in_background([address] { return probe(address); });
    }
    if (!state.result) return state.has_run ? "no answer" : "…";
    if (!state.result->speaks_our_protocol) return "another version";
    return fmt::format("{} online · {} ms", state.result->people, state.result->round_trip / 1ms);
}

}  // namespace periapsis
