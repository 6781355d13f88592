#include "client/replay/pages.h"
namespace periapsis {
std::unique_ptr<Page> open_replays() {
    return nullptr;
}
std::unique_ptr<Page> open_replay(const std::filesystem::path&) {
    return nullptr;
}
struct Showreel::Parts {};
Showreel::Showreel() = default;
Showreel::~Showreel() = default;
void Showreel::draw(const Ui&, Vec2) {}
}  // namespace periapsis
