#include "server/advisor/budget.h"

#include <doctest/doctest.h>

#include "server/advisor/ledger_file.h"
#include "tests/common/scratch_folder.h"

namespace periapsis {
namespace {

constexpr Nanodollars one_dollar = 1'000'000'000;
constexpr TimePoint noon = TimePoint() + 100h;
constexpr std::int64_t date_s = 1'800'000'000;

TEST_CASE("spending is capped over a rolling hour and a rolling day") {
    Budget budget(1, 2);
    CHECK_FALSE(budget.refusal(loopback_ip, one_dollar, noon));
    CHECK(budget.refusal(loopback_ip, one_dollar + 1, noon) == Outcome::hourly_cap);
    budget.charge(loopback_ip, one_dollar, noon);
    CHECK(budget.refusal(loopback_ip, 1, noon + 1h - 1s) == Outcome::hourly_cap);
    CHECK_FALSE(budget.refusal(loopback_ip, one_dollar, noon + 1h));
    budget.charge(loopback_ip, one_dollar, noon + 1h);
    CHECK(budget.refusal(loopback_ip, 1, noon + 24h - 1s) == Outcome::daily_cap);
    CHECK_FALSE(budget.refusal(loopback_ip, one_dollar, noon + 24h));
}

TEST_CASE("across a restart, only time that both clocks vouch for has passed") {
    Budget before(1, 2);
    before.charge(loopback_ip, one_dollar, noon);
    const auto is_free = [&](TimePoint now, Duration date_step) {
        Budget after(1, 2);
        after.restore(before.ledger(noon, date_s), now, date_s + date_step / 1s);
        CHECK(after.spent(24h, now) == one_dollar);
        return after.spent(1h, now) == 0;
    };
    CHECK(is_free(noon + 62min, 62min));
    CHECK_FALSE(is_free(noon + 58min, 58min));
    CHECK_FALSE(is_free(noon + 1min, 1000h));
    CHECK_FALSE(is_free(noon + 62min, -1000h));
    // The machine has started again.
    CHECK(is_free(TimePoint() + 62min, 2h));
    CHECK_FALSE(is_free(TimePoint() + 1min, 1000h));
}

TEST_CASE("a ledger of version 1 loads, one is saved whole, and a damaged or later one is refused") {
    const ScratchFolder folder;
    CHECK(load_ledger(folder.path()).lines.empty());
    const auto write = [&](const std::string& text) { folder.write("advisor-ledger.toml", text); };
    const std::string clocks = "unix_time_s = 1800000000\nuptime_s = 360000\n";
    write("version = 1\n" + clocks + "age_s_and_nanodollars = [[7200, 5], [-20, 42]]\n");
    save_ledger(folder.path(), load_ledger(folder.path()));
    Budget budget(1, 2);
    budget.restore(load_ledger(folder.path()), noon, date_s);
    CHECK(budget.spent(1h, noon) == 42);
    CHECK(budget.spent(24h, noon) == 47);

    for (const std::string& text :
         {std::string(), "version = 1\n" + clocks, "version = 2\n" + clocks + "age_s_and_nanodollars = []",
          "version = 1\n" + clocks + "age_s_and_nanodollars = [[1, -5]]",
          "version = 1\n" + clocks + "age_s_and_nanodollars = [[1, 5"}) {
        write(text);
        CHECK_THROWS(load_ledger(folder.path()));
    }
}

}  // namespace
}  // namespace periapsis
