// One match of any game, as a room or the simulator runs it.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "common/base/input.h"
#include "server/games/advice.h"

namespace periapsis {

// Every key that the game declares, with a value that it allows.
using Options = std::map<std::string, std::string, std::less<>>;

// A bit for each seat.
using SeatSet = std::uint32_t;
// A flag in a viewer's SeatSet: they have asked for the bots' insight overlay, and are allowed it.
constexpr SeatSet with_insight = 1U << 31;

struct SeatSetup {
    // A held seat belongs to a person who has dropped, and `bot` flies it until they return.
    enum class Use { off, bot, person, held };

    Use use = Use::off;
    std::string bot;
    // Tells one person from the next in the same seat; 0 for none.
    std::uint32_t occupant = 0;
    Options options;

    bool is_persons() const { return use == Use::person || use == Use::held; }
    bool operator==(const SeatSetup&) const = default;
};

// Identifies the computer that an occupant plays on.
constexpr std::uint32_t computer_of(std::uint32_t occupant) {
    return occupant / max_seats;
}

// The few named numbers that a match needs in order to resume after a restart.
using Checkpoint = std::map<std::string, std::vector<std::int64_t>, std::less<>>;

// Throws unless the checkpoint has `count` numbers under the key, all in the range.
std::vector<int> saved_numbers(const Checkpoint& checkpoint, const std::string& key, std::size_t count,
                               int low, int high);

struct MatchSetup {
    std::uint64_t seed = 0;
    Options options;
    // As many as the game's maximum.
    std::vector<SeatSetup> seats;
    // The tick before the first step. Ticks in views and events count on from it.
    Tick start_tick = 0;
    // How many matches this room has played, for a game that rotates who goes first.
    std::uint32_t matches_before = 0;
};

struct Standing {
    int seat = 0;
    int side = 0;
    int score = 0;
    bool won = false;
    // A bot earned this result, though a person may have taken the seat since.
    bool is_bots = false;
};

// A statistic for periapsis-sim: one value, or one for each seat.
struct Figure {
    std::string name;
    std::vector<std::int64_t> values;
    bool by_seat = false;
    enum class Over { total, median, mean };
    Over over_matches = Over::total;
};

// The same build, setup, inputs and commands give the same match.
class Match {
public:
    virtual ~Match() = default;

    // Takes an input for each seat, and ignores those that a bot flies. Appends what happened.
    virtual void step(std::span<const Input> inputs, std::vector<Event>& events) = 0;
    // A person came, went, dropped or returned. The game decides when that takes effect.
    virtual void change_seat(int seat, const SeatSetup& setup) = 0;
    // The owner changed an option that may change in mid-match.
    virtual void change_options(const Options& /*options*/) {}
    // Returns the reason if the command is refused.
    virtual std::optional<std::string> command(int seat, const Command& command) = 0;

    // For a game with an advised choice among its options. take_question() returns each question only once.
    virtual bool has_question() const { return false; }
    virtual std::optional<Question> take_question() { return std::nullopt; }
    // Call offer_advice() rather than this.
    virtual Verdict take_advice(const Advice& /*advice*/) { return Verdict::other_run; }

    // Viewers with the same viewpoint get the same view, which is then built once.
    virtual SeatSet viewpoint(SeatSet viewers_seats) const = 0;
    // Fills an empty view.
    virtual void view(SeatSet viewpoint, View& view) const = 0;

    // Prefetches the state, just before a step.
    virtual void prefetch() const {}

    virtual bool is_over() const = 0;
    virtual std::vector<Standing> standings() const = 0;

    // Must not be empty. Every change is written to disk, so leave out whatever changes during a round.
    virtual Checkpoint save() const = 0;
    // Begins the saved round again. Throws if the checkpoint does not fit this match.
    virtual void restore(const Checkpoint& checkpoint) = 0;

    virtual std::vector<Figure> figures() const = 0;
    virtual std::uint64_t state_hash() const = 0;
};

}  // namespace periapsis
