// The profile and the saved seat in tests/released.
#include "tests/released/released_files.h"

#include <doctest/doctest.h>

#include "client/input/bindings.h"
#include "client/profile/profile.h"
#include "client/profile/saved_seat.h"

namespace periapsis {
namespace {

void check_released_profile(const Profile& profile) {
    CHECK(profile.name == "Ada");
    CHECK(to_hex(profile.device) == "9abb7d8ec6fbcc712c991f51ad304163474404f06051fd91662207560cbb8f3b");
    CHECK(
        profile.servers ==
        std::vector<KnownServer>{
            {.address = {"127.0.0.1", 27800},
             .identity_key = from_hex("a2f68b3f16d566b6fa7daae1c731d064775b218b1026b9b2f123b94bc987f483"),
             .password = "café au lait"},
            {.address = {"localhost", 27801},
             .identity_key = from_hex("9842e9aeed8ba4facf8b1d03c6f243f88cefd3fb744d60fc9a32337927c41ca9")}});
    CHECK(profile.best_scores == std::map<std::string, int>{{"wave-defence/beacons/hard/tactical", 960},
                                                            {"wave-defence/waves/normal", 4210}});

    const Preferences& preferences = profile.preferences;
    CHECK(preferences.is_light);
    CHECK_FALSE(preferences.is_fullscreen);
    CHECK_FALSE(preferences.is_muted);
    CHECK(preferences.has_on_screen_controls);
    CHECK(preferences.is_left_handed);
    CHECK(preferences.shows_overlay);
    CHECK(preferences.music_percent == 35);
    CHECK(preferences.effects_percent == 65);
    CHECK(preferences.shake_percent == 20);
    CHECK(preferences.flash_percent == 0);

    const Bindings bindings(preferences);
    CHECK(bindings.key(0, PlayerKey::up) == sf::Keyboard::Z);
    CHECK(bindings.key(0, PlayerKey::first) == sf::Keyboard::LControl);
    CHECK(bindings.key(mute_shortcut) == sf::Keyboard::F2);
    CHECK(bindings.pad(PadControl::first) == 2);
    CHECK(bindings.pad(PadControl::aim_down) == -3);
}

TEST_CASE("release 0.1.0's profile opens whole, and loses nothing when it is saved again") {
    const ReleasedFiles files("0.1.0");
    ProfileFile file(files.path("profile.toml"));
    CHECK(file.take_warning().empty());
    check_released_profile(file.get());

    file.update([](Profile& profile) { profile.name = "Bo"; });
    Profile saved = ProfileFile(files.path("profile.toml")).get();
    CHECK(std::exchange(saved.name, "Ada") == "Bo");
    check_released_profile(saved);
}

TEST_CASE("release 0.1.0's saved seat is found") {
    const ReleasedFiles files("0.1.0");
    // A seat expires by its file's date, which a copy keeps on some systems.
    std::filesystem::last_write_time(files.path("seats/a43be9c9576a1f62.toml"),
                                     std::filesystem::file_time_type::clock::now());
    const std::optional<SavedSeat> seat = SavedSeat::find_orphan(files.path("seats"));
    REQUIRE(seat);
    if (!seat) return;
    CHECK(seat->room() == Invite{{"127.0.0.1", 27800}, "GPYE"});
    CHECK(to_hex(seat->token()) == "cc91dde747439f839b1a8fb25dabd1d230afb8f558b3d7dfadc68bd9928f4836");
}

}  // namespace
}  // namespace periapsis
