// Runs something that may block, such as a name look-up, on a thread that nobody has to wait for.
#pragma once

#include <future>
#include <thread>

namespace periapsis {

// Unlike std::async's future, this one does not block when it is destroyed. `work` must own all that it uses.
template <typename Work>
auto in_background(Work work) {
    std::packaged_task<decltype(work())()> task(std::move(work));
    auto result = task.get_future();
    std::thread(std::move(task)).detach();
    return result;
}

template <typename Result>
bool is_ready(const std::future<Result>& future) {
    return future.valid() && future.wait_for(std::chrono::seconds(0)) == std::future_status::ready;
}

}  // namespace periapsis
