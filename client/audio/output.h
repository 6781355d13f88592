// The audio device. A thread of its own opens it, keeps it fed from the mixer, and copes with its loss.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "client/audio/orders.h"

namespace periapsis::audio {

class Mixer;

class Speaker {
public:
    Speaker();
    ~Speaker();
    Speaker(const Speaker&) = delete;
    Speaker& operator=(const Speaker&) = delete;

    // Never waits for the device or the mixer.
    void send(Orders orders);

private:
    class Stream;
    enum class Ending { not_needed, lost, never_played };

    void run();
    Ending play(Mixer& mixer);
    Orders take_orders();
    bool is_muted() const { return orders_.music_volume <= 0 && orders_.effects_volume <= 0; }

    std::mutex mutex_;
    std::condition_variable woken_;
    Orders orders_;
    bool is_closing_ = false;
    std::thread thread_;
};

}  // namespace periapsis::audio
