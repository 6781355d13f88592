#include "common/games/near_miss.h"

#include "common/view/table_of.h"

namespace periapsis::near_miss {

const Schema& schema() {
    static const Schema tables{table_of<RoundRow>("round"), table_of<AimRow>("aim"),
                               table_of<BallRow>("balls"), table_of<SeatRow>("seats")};
    return tables;
}

}  // namespace periapsis::near_miss
