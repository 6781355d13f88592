#include "server/games/wave_defence/planner.h"

#include <functional>

#include "server/games/wave_defence/places.h"

namespace periapsis::wave_defence {
namespace {

// Scores are preferences, of about 0 to 100.
constexpr double points_per_unit = 0.008;
// A bonus for the current plan, so that a robot finishes what it starts.
constexpr double commitment = 12;
// A drone that is slower than this has no track worth crossing.
constexpr double moving_speed = 60;
constexpr double spotting_distance = 230;
// A landed Stomper leaves little room in a corridor up to this wide.
constexpr double blockable_width = 320;

class Planner {
public:
    explicit Planner(const Situation& situation)
        : situation_(situation),
          self_(situation.self),
          mind_(situation.mind),
          plan_inputs_(mind_.plan_inputs) {}

    std::vector<Candidate> list() && {
        offer(Manoeuvre::hold, Route({self_.position}), 5);
        switch (plan_inputs_.alert) {
            case Alert::attacking: self_.flies() ? offer_air_attack() : offer_ground_attack(); break;
            case Alert::withdrawing: offer_withdrawal(90); break;
            case Alert::investigating:
                offer(Manoeuvre::investigate, plan_inputs_.sound, 105);
                [[fallthrough]];
            default: plan_inputs_.quarry ? offer_search() : offer_duties();
        }
        offer_current();
        std::ranges::stable_sort(list_, std::greater(), &Candidate::score);
        if (list_.size() > max_candidates) list_.resize(max_candidates);
        return std::move(list_);
    }

private:
    void offer(Manoeuvre kind, Route route, double score) {
        if (route.is_empty()) return;
        const Facts facts = situation_.facts_of(route);
        // The travel cost is capped, so that a distant goal still beats doing nothing.
        const double travel_cost = std::min(facts.travel * points_per_unit, score / 3);
        list_.push_back({kind, std::move(route), facts, score - travel_cost});
    }

    void offer(Manoeuvre kind, Vec2 goal, double score) { offer(kind, situation_.route_to(goal), score); }

    void offer_each(Manoeuvre kind, const std::vector<Vec2>& goals, double score) {
        for (std::size_t rank = 0; rank < goals.size(); ++rank)
            offer(kind, goals[rank], score - 10 * static_cast<double>(rank));
    }

    bool uses_tactics() const { return !is_simple(self_.kind) && self_.kind != RobotKind::sentinel; }
    bool is_rested() const { return situation_.now >= mind_.tactics_ready_at; }

    // Allies that are going straight at the quarry, and are nearer to it than this robot.
    int attackers_ahead() const {
        const double own_gap = distance(self_.position, situation_.believed);
        return static_cast<int>(std::ranges::count_if(situation_.allies, [&](const Ally& ally) {
            return (ally.doing == Manoeuvre::pursue || ally.doing == Manoeuvre::strike) &&
                   distance(ally.position, situation_.believed) < own_gap;
        }));
    }

    void offer_ground_attack() {
        const bool strikes = plan_inputs_.sees && !is_simple(self_.kind);
        offer(strikes ? Manoeuvre::strike : Manoeuvre::pursue, situation_.believed, strikes ? 80 : 70);
        if (!uses_tactics()) return;
        const Contact& quarry = *plan_inputs_.quarry;
        const bool is_moving = length(quarry.velocity) > moving_speed;
        if (const auto place = crossing(situation_, 0); place && is_moving)
            offer(Manoeuvre::intercept, *place, 72);

        const bool is_held = is_rested() && attackers_ahead() > 0;
        for (const Route& route : flanking_routes(situation_))
            offer(Manoeuvre::flank, route,
                  (is_held ? 90 : 50) - 14 * situation_.claims_on(route.goal(), Manoeuvre::flank));
        const bool is_coming =
            is_moving && dot(unit(quarry.velocity), unit(self_.position - quarry.position)) > 0.6;
        offer_each(Manoeuvre::ambush, hiding_places(situation_, 1),
                   is_rested() && is_coming && !plan_inputs_.sees ? 82 : 40);
        offer_withdrawal(25);
    }

    void offer_air_attack() {
        const Dials& dials = situation_.dials;
        if (mind_.role == Role::none || mind_.role == Role::lead) {
            offer(Manoeuvre::pursue, situation_.believed, 65);
            if (const auto place = crossing(situation_, dials.fold_s + dials.drop_s))
                offer(mind_.role == Role::lead ? Manoeuvre::strike : Manoeuvre::intercept, *place, 90);
        } else if (mind_.role == Role::spotter) {
            const Vec2 away = unit(self_.position - situation_.believed);
            for (const Vec2 way : {perpendicular(away), -perpendicular(away)})
                offer(Manoeuvre::flank, situation_.believed + unit(away + way) * spotting_distance, 80);
        } else {
            offer_cover();
        }
        offer_withdrawal(25);
    }

    // Each supporting Stomper covers its own exit. If there are too few exits, it hovers near the quarry.
    void offer_cover() {
        const std::vector<Vec2> places = exits(situation_);
        const bool has_exit = mind_.slot < std::ssize(places);
        const Vec2 place = has_exit
                               ? places[mind_.slot]
                               : situation_.believed + heading(2.4 * mind_.slot) * 1.5 * spotting_distance;
        offer(Manoeuvre::flank, place, 75);
        const Vec2 across = perpendicular(unit(place - situation_.believed));
        const auto room = [&](Vec2 way) { return situation_.map.cast(place, way, blockable_width).distance; };
        if (has_exit && is_rested() && room(across) + room(-across) < blockable_width)
            offer(Manoeuvre::block, place, 85);
    }

    void offer_withdrawal(double score) {
        const bool must = plan_inputs_.alert == Alert::withdrawing;
        offer_each(Manoeuvre::retreat, refuges(situation_, must ? 2 : 1), score);
        if (must) offer_each(Manoeuvre::ambush, hiding_places(situation_, 1), score - 25);

        const Ally* nearest = nullptr;
        const auto gap = [](const Ally& ally, Vec2 place) { return distance(ally.position, place); };
        const double own_gap = distance(self_.position, situation_.believed);
        for (const Ally& ally : situation_.allies) {
            const bool is_behind = gap(ally, situation_.believed) > own_gap + 2 * tile_units &&
                                   gap(ally, self_.position) < gap(ally, situation_.believed);
            if (is_behind &&
                (nearest == nullptr || gap(ally, self_.position) < gap(*nearest, self_.position)))
                nearest = &ally;
        }
        if (nearest != nullptr) offer(Manoeuvre::regroup, nearest->position, score + 1);
    }

    void offer_search() {
        if (!mind_.has_checked_track) {
            const Vec2 end = along_track(*plan_inputs_.quarry, situation_.map, situation_.dials,
                                         situation_.now, situation_.dials.search_lead_s);
            offer(Manoeuvre::search_track, end,
                  std::max(30, 95 - 18 * situation_.claims_on(end, Manoeuvre::search_track)));
        }
        offer_each(Manoeuvre::search_branch, branches_to_search(situation_, 4), 70);
        if (uses_tactics() && !self_.flies()) offer_each(Manoeuvre::ambush, hiding_places(situation_, 1), 14);
        offer_each(Manoeuvre::patrol, patrol_places(situation_, 1), 24);
    }

    void offer_duties() {
        if (self_.station) offer(Manoeuvre::escort, *self_.station, 80);
        offer_each(Manoeuvre::patrol, patrol_places(situation_, 3), 40);
    }

    // The current plan replaces the best new candidate of its kind, as long as the reason for it still holds.
    void offer_current() {
        const Plan& plan = mind_.plan;
        if (plan.is_done) return;
        auto rival = list_.end();
        for (auto candidate = list_.begin(); candidate != list_.end(); ++candidate) {
            if (candidate->kind == plan.kind && (rival == list_.end() || candidate->score > rival->score))
                rival = candidate;
        }
        if (rival == list_.end() || !still_holds(*rival)) return;
        *rival = {plan.kind, plan.route, situation_.facts_of(plan.route), rival->score + commitment, true};
    }

    bool still_holds(const Candidate& rival) const {
        const Plan& plan = mind_.plan;
        const double shift = situation_.dials.quarry_shift;
        switch (plan.kind) {
            case Manoeuvre::hold: return false;
            case Manoeuvre::patrol: return true;
            case Manoeuvre::flank:
                if (self_.flies()) break;
                [[fallthrough]];
            case Manoeuvre::ambush:
            case Manoeuvre::retreat:
            case Manoeuvre::search_branch:
                return distance(plan.aimed_at, plan_inputs_.quarry->position) < 2 * shift;
            case Manoeuvre::investigate: return distance(plan.route.goal(), rival.route.goal()) < 2 * shift;
            default: break;
        }
        // A Stomper's goal must be more exact.
        return distance(plan.route.goal(), rival.route.goal()) < (self_.flies() ? 0.2 : 0.5) * shift;
    }

    const Situation& situation_;
    const Self& self_;
    const Mind& mind_;
    const PlanInputs& plan_inputs_;
    std::vector<Candidate> list_;
};

}  // namespace

std::vector<Candidate> list_candidates(const Situation& situation) {
    return Planner(situation).list();
}

bool is_withdrawal(Manoeuvre kind) {
    return kind == Manoeuvre::retreat || kind == Manoeuvre::regroup || kind == Manoeuvre::ambush;
}

}  // namespace periapsis::wave_defence
