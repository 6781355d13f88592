// AdviceReply rooms, from the lobby to the ledger.
#include <doctest/doctest.h>

#include <boost/json/parse.hpp>
#include <set>

#include "common/games/wave_defence.h"
#include "common/os/report.h"
#include "tests/world/world.h"

namespace periapsis {
namespace {

// Arena rooms whose rounds never end, so that their three bots always have something to ask.
struct Advising {
    explicit Advising(AdvisorSettings settings = {}) : world({.advisor = with_key(std::move(settings))}) {
        world.set_dial("black-hole", "hole_strength", 0);
        world.set_dial("black-hole", "hole_radius", 10);
        world.set_dial("black-hole", "hole_growth", 0);
        world.set_dial("black-hole", "advice_period_s", 1);
        for (const char* shove : {"pulse_strength", "level1_bomb_chance"})
            world.set_dial("black-hole", shove, 0);
        world.set_dial("black-hole", "wins", 99);
    }

    static AdvisorSettings with_key(AdvisorSettings settings) {
        settings.key = FakeAdvisor::key;
        return settings;
    }

    Client& open_room(Ip ip = 0) {
        Client& owner = world.enter(to_create("black-hole"), "Ada Lovelace", ip);
        owner.session->request(option_request("bots", "advised"));
        owner.session->request(start_request());
        return owner;
    }

    void await_requests(std::size_t count) {
        REQUIRE(world.run_until(90s, [&] { return service.sent.size() >= count; }));
    }
    Duration gap_before(std::size_t request) const {
        return service.sent.at(request).at - service.sent.at(request - 1).at;
    }
    double questions(const std::string& outcome) {
        return world.metric("advisor_questions_total{outcome=\"" + outcome);
    }
    double spent_usd() { return world.metric("advisor_spent_dollars{window=\"day"); }

    World world;
    FakeAdvisor& service = world.advisor;
};

TEST_CASE("with no key, the lobby shows advice as unavailable, and refuses it") {
    World world;
    Client& owner = *world.gather("wave-defence", 0)[0];
    const pb::Choice& advised = find_game(*owner.state().welcome, "wave-defence")->options(1).choices(2);
    CHECK(advised.is_advised());
    CHECK(advised.is_unavailable());
    CHECK(world.ask(owner, option_request("robots", "advised")) == "not_allowed");
    pb::Enter request = to_create("black-hole");
    *request.mutable_create()->add_options() = option_request("bots", "advised").set_option();
    CHECK(world.enter(request).trouble() == "not_allowed");
    CHECK(world.command("advisor-check").status == 400);
    CHECK(world.metric("advisor_") == 0);
}

TEST_CASE_FIXTURE(Advising,
                  "players see who chose, the requests, their rate and their cost, and a spectator who comes "
                  "late does too") {
    Client& owner = open_room();
    await_requests(30);
    world.run_for(600ms);
    const pb::AdviceTally& tally = owner.state().advice;
    CHECK(tally.requests() >= 30);
    CHECK(tally.accepted() > 20);
    CHECK(tally.requests_per_s() > 1);
    CHECK(tally.latest().starts_with("Rookie"));
    CHECK(tally.trouble().empty());

    REQUIRE(world.ask(owner, option_request("bots", "local")) == "");
    world.run_for(12s);
    CHECK(tally.requests() == service.sent.size());
    CHECK(tally.requests_per_s() == 0);
    CHECK(tally.cost_usd() == doctest::Approx(spent_usd()));
    Client& late = world.enter(to_join(owner.code(), true));
    world.run_for(100ms);
    CHECK(late.state().advice.requests() == tally.requests());

    const boost::json::array answers = world.report("advisor").at("answers").as_array();
    CHECK(answers.size() == 12);
    CHECK(answers[5].at("latency_ms").to_number<int>() >= 100);
    CHECK(
        std::ranges::any_of(answers, [](const auto& answer) { return answer.at("verdict") == "accepted"; }));
}

TEST_CASE_FIXTURE(Advising, "in a match the owner can switch the advisor, but not the kind of robot") {
    const std::vector<Client*> party = world.gather("wave-defence", 1);
    REQUIRE(world.ask(*party[0], option_request("robots", "tactical")) == "");
    world.start_playing(*party[0]);
    CHECK(world.ask(*party[1], option_request("robots", "advised")) == "not_allowed");
    CHECK(world.ask(*party[0], option_request("robots", "advised")) == "");
    CHECK(world.ask(*party[0], option_request("robots", "classic")) == "not_allowed");
    CHECK(world.ask(*party[0], option_request("robots", "tactical")) == "");
}

TEST_CASE_FIXTURE(Advising, "no request holds a player's name, address or room") {
    Client& arena = open_room(household_ip);
    Client& raid = world.enter(to_create("wave-defence"), "Ada Lovelace", household_ip);
    for (const auto& [key, value] : {std::pair("robots", "advised"), {"start_wave", "6"}})
        raid.session->request(option_request(key, value));
    world.start_playing(raid);
    raid.session->inputs().give(0, {wave_defence::autoplay_command, {1}});
    world.run_for(30s);
    std::set<std::string> instructions;
    for (const FakeAdvisor::Sent& request : service.sent) {
        for (const std::string& secret :
             {std::string("Lovelace"), to_string(household_ip), arena.code(), raid.code()})
            REQUIRE(request.body.find(secret) == std::string::npos);
        instructions.emplace(
            boost::json::parse(request.body).at_pointer("/questions/manoeuvre/instructions").as_string());
    }
    CHECK(instructions.size() == 3);
    CHECK(questions("request_refused") == 0);
}

TEST_CASE_FIXTURE(Advising, "a room's requests are at least 650 ms apart, however it pauses and resumes") {
    Client& owner = open_room();
    await_requests(10);
    for (int pause = 0; pause < 40; ++pause) world.ask(owner, pause_request(pause % 2 == 0));
    await_requests(service.sent.size() + 3);
    for (std::size_t request = 1; request < service.sent.size(); ++request)
        CHECK(gap_before(request) >= 650ms);
}

TEST_CASE_FIXTURE(Advising,
                  "of 20 rooms every one is served alike, with never more than four requests in flight") {
    // A room in which a bot flies into the hole has nothing to ask for a while.
    world.set_dial("black-hole", "thrust", 0);
    service.latency = 430ms;
    std::vector<Client*> owners(20);
    std::ranges::generate(owners, [this] { return &open_room(); });
    world.run_for(30s);
    CHECK(service.most_in_flight == 4);
    const auto requests = [](const Client* owner) { return owner->state().advice.requests(); };
    const auto [fewest, most] = std::ranges::minmax(owners, {}, requests);
    CHECK(requests(fewest) >= 8);
    CHECK(requests(most) <= requests(fewest) + 3);
}

TEST_CASE_FIXTURE(Advising,
                  "a pause cancels a room's requests, which stay paid for, and it asks nothing meanwhile") {
    service.latency = 2s;
    Client& owner = open_room();
    await_requests(2);
    REQUIRE(service.in_flight() == 2);
    const double reserved = spent_usd();
    world.ask(owner, pause_request(true));
    CHECK(service.in_flight() == 0);
    world.run_for(10s);
    CHECK(service.sent.size() == 2);
    CHECK(questions("cancelled") == 2);
    CHECK(spent_usd() == reserved);
    CHECK(owner.state().advice.is_estimate());
    world.ask(owner, pause_request(false));
    await_requests(3);
}

TEST_CASE_FIXTURE(Advising, "an answer that crosses with the advisor being switched off is not followed") {
    Client& owner = open_room();
    await_requests(1);
    world.is_stalled = true;
    owner.session->request(option_request("bots", "local"));
    owner.session->request(option_request("bots", "advised"));
    world.run_for(150ms);
    world.is_stalled = false;
    world.run_for(100ms);
    CHECK(world.metric("advisor_answers_total{verdict=\"other_run") == 1);
    CHECK(world.metric("advisor_answers_total") == 1);
}

TEST_CASE("each bad reply is counted, players are told why, and the match goes on") {
    for (const auto& [manner, outcome] :
         std::map<std::string, Outcome>{{"garbage", Outcome::malformed},
                                        {"unknown", Outcome::unknown_candidate},
                                        {"overconfident", Outcome::bad_confidence},
                                        {"307", Outcome::redirected},
                                        {"401", Outcome::key_refused},
                                        {"422", Outcome::request_refused},
                                        {"429", Outcome::rate_limited},
                                        {"529", Outcome::overloaded}}) {
        Advising advising;
        World& world = advising.world;
        advising.service.manner = manner;
        Client& owner = advising.open_room();
        advising.await_requests(1);
        const double tick = owner.picture.tick;
        world.run_for(3s);
        const OutcomeInfo& info = info_of(outcome);
        INFO(std::string(info.name));
        CHECK(advising.questions(std::string(info.name)) >= 1);
        CHECK(world.metric("advisor_answers_total") == 0);
        CHECK(owner.state().advice.trouble() == info.words);
        CHECK(owner.picture.tick > tick + 170);
        CHECK(world.has_logged(std::string(info.words)));
        CHECK_FALSE(world.has_logged(FakeAdvisor::key));
        CHECK(to_json(world.report("advisor")).find(FakeAdvisor::key) == std::string::npos);
    }
}

TEST_CASE("after timeouts the service rests 0.5 s, 1 s and then 60 s; an answer starts that afresh") {
    TimePoint now = TimePoint() + 24h;
    FakeAdvisor fake(now);
    Service service(Advising::with_key({}), fake.system_io());
    const auto rest_after = [&](int questions) {
        now = std::max(now, service.backoff_until());
        for (int count = 0; count < questions; ++count) {
            service.ask({.instructions = "Choose", .state = "{}", .options = {{"a", "{}"}, {"b", "{}"}}},
                        loopback_ip,
                        {[](Service::CallId, Nanodollars) {}, [](Service::CallId, const Reply&) {}});
        }
        fake.run();
        now += advisor_timeout;
        while (service.in_flight() > 0) fake.run();
        return service.backoff_reason() ? service.backoff_until() - now : Duration();
    };
    fake.latency = 1h;
    // Four that fail together count once.
    CHECK(rest_after(4) == 500ms);
    CHECK(rest_after(1) == 1s);
    CHECK(rest_after(1) == 60s);
    CHECK(rest_after(1) == 60s);
    fake.latency = 1s;
    CHECK(rest_after(1) == 0s);
    fake.manner = "529";
    CHECK(rest_after(1) == 500ms);
    fake.manner = "429";
    for (int count = 0; count < 3; ++count) CHECK(rest_after(1) == 7s);
    fake.manner = "401";
    CHECK(rest_after(1) == 10min);
}

TEST_CASE_FIXTURE(Advising,
                  "rooms wait out Retry-After, but the operator's check does not, and ends the trouble") {
    service.manner = "429";
    Client& owner = open_room();
    await_requests(2);
    CHECK(gap_before(1) >= 7s);
    service.manner = "401";
    await_requests(3);
    world.run_for(30s);
    CHECK(service.sent.size() == 3);

    service.manner = "first";
    CHECK(world.command("advisor-check").status == 200);
    world.run_for(2s);
    CHECK(world.report("advisor").at_pointer("/check/outcome") == "answered");
    CHECK(owner.state().advice.accepted() > 0);
    CHECK(owner.state().advice.trouble().empty());
}

TEST_CASE_FIXTURE(
    Advising,
    "the estimate is on disk before a request leaves, and is settled from the usage if there is any") {
    service.manner = "no_usage";
    open_room();
    await_requests(1);
    const auto estimate = static_cast<Nanodollars>(42 * (2 * service.sent[0].body.size() + 4096));
    CHECK(std::abs(service.sent[0].on_disk - estimate) <= 1);
    service.manner = "unknown";
    await_requests(2);
    world.run_for(300ms);
    const auto billed = static_cast<Nanodollars>(42 * (service.sent[1].body.size() / 3));
    CHECK(std::abs(service.disk.lines.at(0).amount - estimate - billed) <= 2);
}

TEST_CASE("nothing is sent if the ledger cannot be read or written") {
    for (const auto fault :
         {&FakeAdvisor::is_ledger_damaged, &FakeAdvisor::is_disk_full, &FakeAdvisor::is_disk_stalled}) {
        Advising advising;
        advising.service.*fault = true;
        advising.world.restart_server();
        const Client& owner = advising.open_room();
        advising.world.run_for(20s);
        CHECK(advising.service.sent.empty());
        CHECK(advising.spent_usd() == 0);
        CHECK(owner.state().advice.trouble() == info_of(Outcome::ledger).words);
    }
}

TEST_CASE("the caps hold across crashes, and across steps of the date") {
    Advising advising({.hourly_usd = 0.003});
    advising.service.manner = "no_usage";
    const Client& owner = advising.open_room(loopback_ip);
    for (const Duration step : {0h, 30h, -30h, 0h, 2h, 400h}) {
        advising.world.run_for(11s);
        advising.service.date_step += step;
        advising.world.restart_server();
    }
    advising.world.run_for(15s);
    double estimates_usd = 0;
    for (const FakeAdvisor::Sent& request : advising.service.sent)
        estimates_usd += 42e-9 * static_cast<double>(estimate_tokens(request.body));
    CHECK(estimates_usd <= 0.003);
    CHECK(estimates_usd > 0.0024);
    CHECK(owner.state().advice.trouble() == info_of(Outcome::hourly_cap).words);
}

TEST_CASE("a stranger with many rooms gets half of the budget, and leaves the rest") {
    Advising advising({.daily_usd = 0.01});
    advising.service.manner = "no_usage";
    const Client& stranger = advising.open_room(household_ip);
    for (int room = 0; room < 5; ++room) advising.open_room(household_ip);
    advising.world.run_for(20s);
    CHECK(advising.spent_usd() <= 0.005);
    CHECK(advising.spent_usd() > 0.004);
    CHECK(stranger.state().advice.trouble() == info_of(Outcome::address_share).words);
    const Client& other = advising.open_room();
    advising.world.run_for(12s);
    CHECK(other.state().advice.accepted() >= 3);
}

}  // namespace
}  // namespace periapsis
