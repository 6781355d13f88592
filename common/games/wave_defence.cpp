#include "common/games/wave_defence.h"

#include "common/view/table_of.h"

namespace periapsis::wave_defence {

const Schema& schema() {
    static const Schema tables{
        table_of<DroneRow>("drones"),
        table_of<RunRow>("run"),
        table_of<SeatRow>("seats", {"rapid_fire_until", "spread_shot_until", "speed_until", "shield_until",
                                    "offer_1", "offer_2", "offer_3", "fire_rate", "damage", "twin_barrel",
                                    "armour", "repair", "piercing", "ricochet", "thrusters", "magnet"}),
        table_of<WallRow>("walls"),
        table_of<RobotRow>("robots"),
        table_of<BoltRow>("bolts"),
        table_of<BulletRow>("bullets"),
        table_of<PickupRow>("pickups"),
        table_of<PadRow>("pads"),
        table_of<BlipRow>("blips"),
        table_of<BeaconRow>("beacons"),
        table_of<WreckRow>("wreckage"),
        table_of<MindRow>("minds"),
        table_of<CandidateRow>("candidates"),
        table_of<WaypointRow>("waypoints")};
    return tables;
}

}  // namespace periapsis::wave_defence
