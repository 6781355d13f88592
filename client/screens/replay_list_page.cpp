// The page that lists the saved replays, and opens the chosen one.
#include <fmt/format.h>

#include <ctime>

#include "client/games/catalog.h"
#include "client/gfx/art.h"
#include "client/replay/library.h"
#include "client/screens/page.h"
#include "common/base/text.h"
#include "common/replay/reader.h"

namespace periapsis {
namespace {

constexpr int replays_per_page = 8;

struct ListColumn {
    double x;
    double width;
    const char* heading;
};
constexpr std::array<ListColumn, 4> list_columns{
    {{20, 196, "Game"}, {230, 186, "When"}, {430, 76, "Length"}, {520, 356, "Players"}}};

struct ListedReplay {
    std::filesystem::path file;
    std::array<std::string, list_columns.size()> cells;
    // Why it cannot be played, if it cannot.
    std::string problem;
};

std::string local_date(std::time_t time) {
    const std::tm* local = time != 0 ? std::localtime(&time) : nullptr;
    if (local == nullptr) return "Simulated";
    std::array<char, 64> words{};
    std::strftime(words.data(), words.size(), "%b %Y, %H:%M", local);
    return fmt::format("{} {}", local->tm_mday, words.data());
}

// People come before bots, since a long line is truncated.
std::string players_of(Roster roster) {
    std::stable_partition(roster.seats.begin(), roster.seats.end(),
                          [](const Roster::Seat& seat) { return seat.is_person; });
    std::string names;
    for (const Roster::Seat& seat : roster.seats) {
        if (!seat.name.empty()) names += (names.empty() ? "" : ", ") + seat.name;
    }
    return names;
}

ListedReplay describe_replay(const std::filesystem::path& file) {
    try {
        const ReplayReader reader(file);
        const ReplayHeader& header = reader.header();
        const ClientGame* game = find_client_game(header.match.game);
        return {file,
                {game != nullptr ? game->title : clean_text(header.match.game, max_name_characters),
                 local_date(header.began_at_s), minutes_and_seconds(reader.last_moment()),
                 players_of(header.roster)}};
    } catch (const ReplayError& error) {
        return {.file = file, .problem = as_sentence(error.what())};
    }
}

class ReplayListPage final : public Page {
public:
    ReplayListPage() { turn_to(0); }

    std::string title() const override { return player_ ? player_->title() : "replays"; }
    bool is_playing() const override { return player_ && player_->is_playing(); }

    bool show(const Ui& ui) override {
        if (player_) {
            if (player_->show(ui)) player_.reset();
            return false;
        }
        draw_quiet_backdrop(ui.canvas(), ui.time_s());
        ui.text({80, 62}, "Replays", {Font::heading});
        if (problem_.empty()) {
            ui.text({80, 98},
                    fmt::format("Your last {} matches are kept, and any that you star.", kept_replays),
                    {.colour = palette::quiet});
        } else {
            ui.text({80, 98}, problem_, {.colour = palette::danger, .max_width = 1120});
        }

        if (rows_.empty()) {
            ui.text({page_centre.x, 330}, "There are no replays yet.", {.align = Align::centre});
            ui.text({page_centre.x, 364}, "Play or watch a match, and it will be here.",
                    {.colour = palette::quiet, .align = Align::centre});
        } else {
            for (const ListColumn& column : list_columns)
                ui.text({80 + column.x, 146}, column.heading, {Font::small, palette::quiet});
        }
        const auto newest = std::ranges::find(rows_, "", &ListedReplay::problem) - rows_.begin();
        for (int index = 0; index < std::ssize(rows_); ++index) show_row(ui, index, index == newest);
        const bool goes_back =
            ui.button({80, 640, 130, 48}, "Back", rows_.empty() ? Button::primary : Button::plain);
        if (const auto page = ui.paging(page_, pages_, "Newer", "Older")) turn_to(*page);
        return goes_back || ui.wants_back();
    }

private:
    void turn_to(int page) {
        const std::vector<std::filesystem::path> files = ReplayLibrary().list();
        const auto count = static_cast<int>(files.size());
        pages_ = std::max(1, (count + replays_per_page - 1) / replays_per_page);
        page_ = std::min(page, pages_ - 1);
        rows_.clear();
        for (int i = page_ * replays_per_page; i < std::min(count, (page_ + 1) * replays_per_page); ++i)
            rows_.push_back(describe_replay(files[i]));
        problem_.clear();
    }

    void show_row(const Ui& ui, int index, bool is_newest) {
        ListedReplay& replay = rows_[index];
        const Box row{80, 164.0 + 57 * index, 1120, 52};
        ui.rect(row, palette::panel.faded(0.92), palette::edge.faded(0.6));
        for (std::size_t i = 0; i < list_columns.size(); ++i) {
            ui.text(row.from_left(list_columns[i].x), replay.cells[i],
                    {.colour = i == 0 ? palette::accent : palette::text, .max_width = list_columns[i].width});
        }
        ui.text(row.from_left(20), replay.problem, {.colour = palette::quiet, .max_width = 856});

        const bool starred = is_starred(replay.file);
        // "###" keeps the keyboard's focus on the button when its label changes.
        const bool stars = ui.button({row.x + 890, row.y + 6, 110, 40},
                                     fmt::format("{}###star{}", starred ? "Starred" : "Star", index),
                                     starred ? Button::chosen : Button::plain);
        const bool plays = ui.button({row.x + 1010, row.y + 6, 100, 40}, fmt::format("Play##{}", index),
                                     !replay.problem.empty() ? Button::disabled
                                     : is_newest             ? Button::primary
                                                             : Button::plain);
        if (stars || plays) problem_.clear();
        try {
            if (stars) replay.file = set_starred(replay.file, !starred);
            if (plays) player_ = open_replay(replay.file);
        } catch (const std::exception& error) {
            // Another client may have starred or deleted it.
            problem_ = stars
                           ? "The star could not be changed: the file has moved, or its folder is read-only."
                           : as_sentence(error.what());
        }
    }

    int page_ = 0;
    int pages_ = 1;
    std::vector<ListedReplay> rows_;
    std::string problem_;
    std::unique_ptr<Page> player_;
};

}  // namespace

std::unique_ptr<Page> open_replays() {
    return std::make_unique<ReplayListPage>();
}

}  // namespace periapsis
