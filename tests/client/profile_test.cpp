#include "client/profile/profile.h"

#include <doctest/doctest.h>

#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

namespace fs = std::filesystem;

constexpr const char* version_1 = R"(device = '0102'
name = 'Zoë'
version = 1

[[servers]]
address = 'play.example.org:7800'
identity = '6b6579'
password = 'open sesame'
)";

KnownServer friends_server() {
    return {{"play.example.org", 7800}, "key", "open sesame"};
}

void rename_to_ann(Profile& profile) {
    profile.name = "Ann";
}

struct Home {
    ScratchFolder folder;
    fs::path path = folder.path() / "profile.toml";

    ProfileFile open(const std::string& text) const {
        return ProfileFile(folder.write("profile.toml", text));
    }

    std::string set_aside() const {
        for (const fs::directory_entry& entry : fs::directory_iterator(folder.path())) {
            if (entry.path() != path) return contents_of(entry.path());
        }
        return "";
    }
};

TEST_CASE_FIXTURE(Home, "a profile is private, and is the same at the next start") {
    ProfileFile file(path);
    file.update([](Profile& profile) {
        profile.name = "O'Neil \"李\"";
        profile.remember(friends_server());
    });
    CHECK(file.take_warning().empty());
    CHECK(file.get().device.size() == token_bytes);
#ifndef _WIN32
    CHECK(is_private(path));
#endif
    CHECK(ProfileFile(path).get() == file.get());
}

TEST_CASE_FIXTURE(Home, "best scores are the same at the next start, beside the servers") {
    const std::map<std::string, int> scores{{"wave-defence/waves/easy", 0},
                                            {"wave-defence/waves/hard", 123'450}};
    open(version_1).update([&scores](Profile& profile) { profile.best_scores = scores; });
    CHECK(ProfileFile(path).get() == Profile{"Zoë", "\x01\x02", {friends_server()}, scores});
}

TEST_CASE_FIXTURE(Home, "a version 1 profile opens, and is not rewritten for nothing") {
    CHECK(open(version_1).get() == Profile{"Zoë", "\x01\x02", {friends_server()}});
    CHECK(contents_of(path) == version_1);
}

TEST_CASE("a slip costs only its own value, the file is copied, and the player is told once") {
    for (const char* slip :
         {"[settings]\nmusic = 150", "[settings]\nmusic = 'loud'", "[settings]\nmusic = 5o",
          "[settings]\nmusik = 5", "[settings]\nlight_theme = 1", "[settings\nmusic = 5",
          "[bindings]\nmute = 7", "[bindings]\nmute = 'Zo\xEB'", "[best_scores]\nnormal = 'high'",
          "[best_scores]\nnormal = 99999999999", "[best_scores]\nnormal = 'cut sho",
          "[[servers]]\naddress = 'host'\npassword = 'without its pin'",
          "[[servers]]\naddress = 'two words'\nidentity = '6b'"}) {
        CAPTURE(slip);
        const Home home;
        const std::string text = version_1 + std::string(slip);
        ProfileFile file = home.open(text);
        CHECK(file.get() == Profile{"Zoë", "\x01\x02", {friends_server()}});
        const std::string warning = file.take_warning();
        CHECK(warning.find("line ") != std::string::npos);
        CHECK(warning.find("profile.toml.damaged-") != std::string::npos);
        CHECK(file.take_warning().empty());
        CHECK(home.set_aside() == text);
        ProfileFile again(home.path);
        CHECK(again.get() == file.get());
        CHECK(again.take_warning().empty());
    }
}

TEST_CASE_FIXTURE(Home, "a value of the wrong type at the top leaves the rest alone") {
    for (const std::string slip :
         {"name = 7", "device = 'not hex'", "best_scores = 7", "servers = 7", "bindings = 7"}) {
        ProfileFile file = open(slip + "\n[settings]\nmusic = 5");
        CHECK(file.get().preferences.music_percent == 5);
        CHECK(file.take_warning().find("line 1: " + slip.substr(0, slip.find(' '))) != std::string::npos);
    }
}

TEST_CASE_FIXTURE(Home, "a broken heading does not give one server another's password") {
    for (const std::string heading : {"[[servers]", ""}) {
        const ProfileFile file = open("[[servers]]\naddress = 'a'\nidentity = '6b'\n" + heading +
                                      "\naddress = 'b'\nidentity = '6c'\npassword = 'for b'");
        CHECK(file.get().servers == std::vector<KnownServer>{{{"a"}, "k"}});
    }
}

TEST_CASE_FIXTURE(Home, "a file that is no profile at all is copied, and a new one begun") {
    std::string text;
    for (int line = 0; line < 50; ++line) text += "not this\n";
    ProfileFile file = open(text);
    CHECK(file.take_warning().find("could not be read") != std::string::npos);
    CHECK(set_aside() == text);
    CHECK(ProfileFile(path).get() == file.get());
}

TEST_CASE_FIXTURE(Home, "a profile that cannot be opened is not taken for a damaged one") {
    fs::create_directory(path);
    CHECK(ProfileFile(path).take_warning().find("left as they are") != std::string::npos);
    CHECK(fs::is_directory(path));
}

#ifndef _WIN32
TEST_CASE_FIXTURE(Home, "a profile that is a link stays one") {
    const fs::path real = folder.write("real.toml", version_1 + std::string("[settings]\nmusic = 150"));
    fs::create_symlink(real, path);
    ProfileFile(path).update(rename_to_ann);
    CHECK(fs::is_symlink(path));
    CHECK(ProfileFile(real).get() == Profile{"Ann", "\x01\x02", {friends_server()}});
}
#endif

TEST_CASE_FIXTURE(Home, "a profile from a later release is used, but never changed") {
    const std::string text = "version = 2\nname = 'Zoë'\nhat = 'red'\n";
    ProfileFile file = open(text);
    CHECK(file.get().name == "Zoë");
    CHECK(file.take_warning().find("later release") != std::string::npos);

    file.update(rename_to_ann);
    CHECK(file.get().name == "Ann");
    CHECK(contents_of(path) == text);
}

TEST_CASE_FIXTURE(Home, "two running clients do not undo each other") {
    ProfileFile first(path);
    ProfileFile second(path);
    first.update([](Profile& profile) { profile.remember(friends_server()); });
    second.update(rename_to_ann);
    CHECK(ProfileFile(path).get() == Profile{"Ann", first.get().device, {friends_server()}});

    first.update([](Profile& profile) { profile.preferences.music_percent = 10; });
    second.update([](Profile& profile) { profile.preferences.bindings["mute"] = "Tab"; });
    CHECK(ProfileFile(path).get().preferences ==
          Preferences{.music_percent = 10, .bindings = {{"mute", "Tab"}}});
}

TEST_CASE_FIXTURE(Home, "a profile that cannot be saved still serves this run") {
    ProfileFile file(folder.write("not-a-folder", "") / "profile.toml");
    file.update(rename_to_ann);
    CHECK(file.get().name == "Ann");
    CHECK(file.take_warning().find("will not be kept") != std::string::npos);
}

TEST_CASE("a full profile forgets the server that was visited longest ago") {
    Profile profile;
    for (std::size_t port = 1; port <= max_known_servers; ++port) {
        profile.remember({{"host", static_cast<std::uint16_t>(port)}, "key"});
    }
    profile.remember({{"host", 1}, "new key"});
    CHECK(profile.server_at({"host", 2}).identity_key == "key");

    profile.remember(friends_server());
    CHECK(profile.server_at({"host", 1}).identity_key == "new key");
    CHECK(profile.server_at({"host", 2}).identity_key.empty());
}

}  // namespace
}  // namespace periapsis
