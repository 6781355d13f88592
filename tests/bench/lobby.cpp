// Times listing and joining on a running server, with many public rooms open.
#include "client/net/lobby.h"

#include <fmt/format.h>

#include <algorithm>
#include <list>
#include <thread>

#include "client/net/session.h"
#include "common/os/program.h"

namespace periapsis {
namespace {

class Sessions {
public:
    explicit Sessions(const Address& address) : config_{address} {}

    Session& connect() { return sessions_.emplace_back(config_, Clock::now()); }

    // Gives the milliseconds until `is_done`. The others only get enough turns to stay connected.
    double wait(Session& session, const std::function<bool()>& is_done) {
        const TimePoint start = Clock::now();
        while (!is_done()) {
            if (Clock::now() - start > 10s) throw std::runtime_error("the server refused, or did not answer");
            std::this_thread::sleep_for(100us);
            session.update(Clock::now());
            for (int turn = 0; turn < 4; ++turn) {
                sessions_.splice(sessions_.end(), sessions_, sessions_.begin());
                sessions_.back().update(Clock::now());
            }
        }
        return to_seconds(Clock::now() - start) * 1000;
    }

    double enter(Session& session, const pb::Enter& way) {
        session.enter(way);
        return wait(session, [&] { return session.state().room.has_value(); });
    }

    void leave(Session& session) {
        session.leave(Clock::now());
        wait(session, [&] { return session.state().ending.has_value(); });
    }

private:
    SessionConfig config_;
    std::list<Session> sessions_;
};

void report(const char* what, std::vector<double> ms) {
    std::ranges::sort(ms);
    fmt::print("{}: median {:.1f} ms, worst {:.1f} ms, of {}\n", what, ms[ms.size() / 2], ms.back(),
               ms.size());
}

void run(const Address& address, std::int64_t rooms) {
    Sessions sessions(address);
    std::vector<Session*> owners;
    while (std::ssize(owners) < rooms)
        sessions.enter(*owners.emplace_back(&sessions.connect()), to_create("black-hole", true));

    std::vector<double> lists;
    std::vector<double> joins;
    for (int visit = 0; visit < 200; ++visit) {
        Session& browser = sessions.connect();
        sessions.wait(browser, [&] { return browser.state().welcome.has_value(); });
        browser.request(list_request(visit));
        std::vector<pb::Notice> notices;
        lists.push_back(sessions.wait(browser, [&] { return !(notices = browser.take_notices()).empty(); }));
        sessions.leave(browser);

        Session& joiner = sessions.connect();
        joins.push_back(sessions.enter(joiner, to_join(notices.front().room_list().rooms(0).code())));
        sessions.leave(joiner);
    }
    report("a page of the list", lists);
    report("from the first hello to a seat", joins);
    for (Session* owner : owners) sessions.leave(*owner);
}

}  // namespace
}  // namespace periapsis

int main(int argc, char** argv) {
    periapsis::Program program("lobby_bench", "Times listing and joining.",
                               "  lobby_bench 127.0.0.1:7777 1000");
    std::string server;
    std::int64_t rooms = 0;
    program.add({"server", "HOST:PORT", "Your own server", true}, server);
    program.add({"rooms", "N", "Public rooms to open first", true}, rooms, 1, 4000);
    return program.run(argc, argv, [&] { periapsis::run(periapsis::parse_address(server), rooms); });
}
