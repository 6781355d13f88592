#include "common/games/black_hole.h"

#include "common/view/table_of.h"

namespace periapsis::black_hole {

const Schema& schema() {
    static const Schema tables{table_of<ShipRow>("ships"),  table_of<BulletRow>("bullets"),
                               table_of<ArenaRow>("arena"), table_of<MeteorRow>("meteors"),
                               table_of<BombRow>("bombs"),  table_of<SeatRow>("seats")};
    return tables;
}

}  // namespace periapsis::black_hole
