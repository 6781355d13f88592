#include "client/profile.h"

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

TEST_CASE_FIXTURE(Home, "a damaged profile is set aside whole, and the player is told once") {
    std::string text;
    SUBCASE("cut short") {
        text = "name = 'Zo";
    }
    SUBCASE("a name that is no text") {
        text = "name = 7";
    }
    SUBCASE("a password without its pin") {
        text = "[[servers]]\naddress = 'host'\npassword = 'secret'";
    }
    SUBCASE("best scores that are no table") {
        text = "best_scores = 7";
    }
    SUBCASE("a best score that is no whole number") {
        text = "[best_scores]\nnormal = 'high'";
    }
    SUBCASE("a best score that is too large") {
        text = "[best_scores]\nnormal = 99999999999";
    }
    SUBCASE("servers that are no list") {
        text = "[servers]\naddress = 'host'\nidentity = '6b'";
    }

    ProfileFile file = open(text);
    CHECK(file.take_warning().find("profile.toml.damaged-") != std::string::npos);
    CHECK(file.take_warning().empty());
    CHECK(set_aside() == text);
    CHECK(file.get().servers.empty());
    CHECK(ProfileFile(path).get() == file.get());
}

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

TEST_CASE_FIXTURE(Home, "a setting that makes no sense sets the file aside") {
    for (const char* line : {"music = 101", "music = 'loud'", "light_theme = 1"})
        CHECK(open(std::string("version = 1\n[settings]\n") + line).take_warning().find("is kept as") !=
              std::string::npos);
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
