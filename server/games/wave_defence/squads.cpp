#include "server/games/wave_defence/squads.h"

namespace periapsis::wave_defence {
namespace {

struct Member {
    const Flyer* flyer = nullptr;
    double gap = 0;
    bool can_lead = false;
};

std::vector<Member> squad_for(Cell seat, std::span<const Flyer> flyers, const Dials& dials, Tick now) {
    std::vector<Member> squad;
    for (const Flyer& flyer : flyers) {
        if (flyer.dropping_on != nobody) {
            if (flyer.dropping_on == seat) squad.push_back({&flyer, 0, true});
            continue;
        }
        const Knowledge& knowledge = flyer.mind->knowledge;
        const Contact* quarry = quarry_of(knowledge, dials, flyer.position, now);
        if (quarry == nullptr || quarry->seat != seat || flyer.mind->is_withdrawing(now)) continue;
        const double gap = distance(flyer.position, quarry->position);
        squad.push_back({&flyer, gap, flyer.is_ready && knowledge.sees(*quarry) && gap <= dials.lead_reach});
    }
    return squad;
}

const Member* renew(Lease& lease, std::span<const Member> squad, const Dials& dials, Tick now) {
    const Member* holder = nullptr;
    const Member* nearest_other = nullptr;
    for (const Member& member : squad) {
        if (!member.can_lead) continue;
        if (member.flyer->mind->id == lease.lead) {
            holder = &member;
        } else if (nearest_other == nullptr || member.gap < nearest_other->gap) {
            nearest_other = &member;
        }
    }
    const bool has_gained = holder != nullptr && (holder->gap <= lease.gap - dials.lease_progress ||
                                                  holder->flyer->dropping_on != nobody);
    if (holder != nullptr && !has_gained && now < lease.until) return holder;
    const Member* lead = has_gained || nearest_other == nullptr ? holder : nearest_other;
    lease =
        lead == nullptr ? Lease{} : Lease{lead->flyer->mind->id, now + to_ticks(dials.lease_s), lead->gap};
    return lead;
}

}  // namespace

bool is_lead(const Leases& leases, Cell robot) {
    return std::ranges::count(leases, robot, &Lease::lead) > 0;
}

void assign_roles(Leases& leases, std::span<const Flyer> flyers, const Dials& dials, Tick now) {
    for (const Flyer& flyer : flyers) flyer.mind->role = Role::none;
    for (Cell seat = 0; seat < seat_count; ++seat) {
        const std::vector<Member> squad = squad_for(seat, flyers, dials, now);
        const Member* lead = renew(leases[seat], squad, dials, now);
        if (lead == nullptr) continue;
        lead->flyer->mind->role = Role::lead;
        int recruits = 0;
        for (const Member& member : squad) {
            if (&member == lead ||
                distance(member.flyer->position, lead->flyer->position) > dials.radio_radius)
                continue;
            member.flyer->mind->role = recruits == 0 ? Role::spotter : Role::support;
            member.flyer->mind->slot = std::max(0, recruits++ - 1);
        }
    }
}

}  // namespace periapsis::wave_defence
