#include "server/games/wave_defence/upgrades.h"

namespace periapsis::wave_defence {

int max_level(Upgrade upgrade) {
    switch (upgrade) {
        case Upgrade::twin_barrel:
        case Upgrade::ricochet: return 2;
        case Upgrade::piercing: return max_piercing;
        case Upgrade::magnet: return 3;
        case Upgrade::thrusters: return 4;
        // The rest have no limit that a run could reach, so there are always three to offer.
        default: return 1'000'000;
    }
}

int max_health(const Run& run, const Record& record) {
    return static_cast<int>(run.dials->health[static_cast<std::size_t>(run.difficulty)]) +
           record.level(Upgrade::armour);
}

Offer make_offer(Run& run, const Record& record) {
    std::vector<Upgrade> useful;
    for (std::size_t index = 0; index < upgrade_count; ++index) {
        const auto upgrade = static_cast<Upgrade>(index);
        // The fallen have no drone to repair.
        const bool is_damaged = record.health > 0 && record.health < max_health(run, record);
        if (record.level(upgrade) < max_level(upgrade) && (upgrade != Upgrade::repair || is_damaged))
            useful.push_back(upgrade);
    }
    Offer offer{};
    for (Upgrade& upgrade : offer) {
        const auto drawn = useful.begin() + run.random.below(static_cast<int>(useful.size()));
        upgrade = *drawn;
        useful.erase(drawn);
    }
    return offer;
}

void apply_upgrade(const Run& run, Record& record, Upgrade upgrade) {
    ++record.upgrades[static_cast<std::size_t>(upgrade)];
    if (upgrade == Upgrade::armour && record.health > 0) ++record.health;
    if (upgrade == Upgrade::repair) record.health = max_health(run, record);
}

}  // namespace periapsis::wave_defence
