#include "client/audio/soundtrack.h"
namespace periapsis {
struct Soundtrack::Parts {};
Soundtrack::Soundtrack() = default;
Soundtrack::~Soundtrack() = default;
void Soundtrack::preroll(int) {}
void Soundtrack::match(const Picture&, std::span<const int>, bool) {}
void Soundtrack::results(bool) {}
void Soundtrack::click() {}
void Soundtrack::chime() {}
void Soundtrack::end_frame(TimePoint, Volumes) {}
}  // namespace periapsis
