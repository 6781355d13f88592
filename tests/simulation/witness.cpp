#include "tests/simulation/witness.h"

#include <algorithm>
#include <boost/container_hash/hash.hpp>

namespace periapsis::simulation {
namespace {

constexpr const char* lineage_key = "lineage";

// A maze is stocked afresh, with at least as many robots as it had, so their number is no part of the score.
Checkpoint score_in(Checkpoint checkpoint) {
    checkpoint.erase("robots_and_sentinel");
    return checkpoint;
}

class WitnessedMatch final : public Match {
public:
    WitnessedMatch(std::unique_ptr<Match> real, Evidence& evidence)
        : real_(std::move(real)),
          evidence_(evidence),
          serial_(static_cast<Cell>(evidence.events.size())),
          lineage_(serial_) {
        evidence_.events.emplace_back();
        note_progress();
    }
    ~WitnessedMatch() override { evidence_.lineages[lineage_].is_running = false; }
    WitnessedMatch(const WitnessedMatch&) = delete;
    WitnessedMatch& operator=(const WitnessedMatch&) = delete;

    void step(std::span<const Input> inputs, std::vector<Event>& events) override {
        const auto before = std::ssize(events);
        real_->step(inputs, events);
        std::vector<Event>& record = evidence_.events[serial_];
        record.insert(record.end(), events.begin() + before, events.end());
        if (++steps_ % 10 == 0) note_progress();
    }

    std::optional<std::string> command(int seat, const Command& command) override {
        Command bare = command;
        bare.arguments.pop_back();
        auto refusal = bare.kind == idle_command ? std::nullopt : real_->command(seat, bare);
        if (!refusal && !evidence_.commands_carried_out.insert(command.arguments.back()).second)
            evidence_.broken = "a command acts once";
        return refusal;
    }

    void view(SeatSet viewpoint, View& view) const override {
        real_->view(viewpoint, view);
        view.tables.back().cells = {0, serial_, digest_of(view)};
    }

    Checkpoint save() const override {
        note_progress();
        Checkpoint checkpoint = real_->save();
        checkpoint[lineage_key] = {lineage_};
        return checkpoint;
    }

    void restore(const Checkpoint& checkpoint) override {
        evidence_.lineages.erase(lineage_);
        lineage_ = static_cast<Cell>(checkpoint.at(lineage_key).front());
        Checkpoint bare = checkpoint;
        bare.erase(lineage_key);
        real_->restore(bare);
        bare = score_in(bare);

        auto& stages = evidence_.lineages[lineage_].stages;
        const auto stage = std::find_if(stages.rbegin(), stages.rend(),
                                        [&bare](const auto& one) { return one.first == bare; });
        if (stage == stages.rend() || (stage != stages.rbegin() && stage->second < evidence_.safe_until))
            evidence_.broken = "a restart loses no score that was on the disk";
        if (score_in(real_->save()) != bare) evidence_.broken = "a match resumes with all that it saved";
        note_progress();
    }

    void change_seat(int seat, const SeatSetup& setup) override { real_->change_seat(seat, setup); }
    void change_options(const Options& options) override { real_->change_options(options); }
    SeatSet viewpoint(SeatSet seats) const override { return real_->viewpoint(seats); }
    bool is_over() const override { return real_->is_over(); }
    std::vector<Standing> standings() const override { return real_->standings(); }
    std::vector<Figure> figures() const override { return real_->figures(); }
    std::uint64_t state_hash() const override { return real_->state_hash(); }

private:
    void note_progress() const {
        Evidence::Lineage& lineage = evidence_.lineages[lineage_];
        lineage.is_running = true;
        Checkpoint progress = score_in(real_->save());
        if (!lineage.stages.empty()) lineage.stages.back().second = evidence_.now;
        if (lineage.stages.empty() || lineage.stages.back().first != progress)
            lineage.stages.emplace_back(std::move(progress), evidence_.now);
    }

    std::unique_ptr<Match> real_;
    Evidence& evidence_;
    Cell serial_;
    Cell lineage_;
    int steps_ = 0;
};

class WitnessedGame final : public Game {
public:
    WitnessedGame(std::unique_ptr<Game> real, Evidence& evidence)
        : real_(std::move(real)), evidence_(evidence), info_(real_->info()) {
        info_.schema.push_back({"stamp", {{"match"}, {"digest"}}});
    }

    const GameInfo& info() const override { return info_; }
    const std::vector<Dial>& dials() const override { return real_->dials(); }
    std::unique_ptr<Match> start(const MatchSetup& setup) const override {
        return std::make_unique<WitnessedMatch>(real_->start(setup), evidence_);
    }

private:
    std::unique_ptr<Game> real_;
    Evidence& evidence_;
    GameInfo info_;
};

}  // namespace

Stamp stamp_of(const View& view) {
    const std::vector<Cell>& cells = view.tables.back().cells;
    insist(cells.size() == 3, "a whole view has every row");
    return {cells[1], cells[2]};
}

Cell digest_of(const View& view) {
    std::size_t digest = 0;
    for (const Table& table : std::span(view.tables).first(view.tables.size() - 1)) {
        const std::string_view bytes(reinterpret_cast<const char*>(table.cells.data()),
                                     table.cells.size() * sizeof(Cell));
        boost::hash_combine(digest, std::hash<std::string_view>{}(bytes));
    }
    return static_cast<Cell>(digest);
}

void add_witnesses(Catalog& catalog, Evidence& evidence) {
    for (auto& game : catalog) game = std::make_unique<WitnessedGame>(std::move(game), evidence);
}

}  // namespace periapsis::simulation
