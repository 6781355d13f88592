#include "client/audio/output.h"

#include <SFML/Audio/SoundStream.hpp>
#include <array>
#include <atomic>
#include <cmath>

#include "client/audio/device.h"
#include "client/audio/mixer.h"
#include "common/base/clock.h"

namespace periapsis::audio {
namespace {

// SFML queues three chunks, 52 ms in all, and OpenAL takes 1024 samples at a time.
constexpr std::size_t chunk_samples = 768;
constexpr int queued_chunks = 3;
// While the device takes none, more than these are dropped.
constexpr std::size_t max_waiting_cues = 32;
constexpr Duration look_period = 50ms;
constexpr int muted_looks_until_closed = 40;
// Time for the system to choose another device.
constexpr Duration reopen_delay = 2s;

}  // namespace

class Speaker::Stream : public sf::SoundStream {
public:
    Stream(Speaker& speaker, Mixer& mixer) : speaker_(speaker), mixer_(mixer) {
        initialize(2, sample_rate_hz);
    }
    // SFML's thread must end before the members that it uses do.
    ~Stream() override { sf::SoundStream::stop(); }

    bool has_played() const { return chunks_ > queued_chunks; }

private:
    bool onGetData(Chunk& chunk) override {
        mixer_.obey(speaker_.take_orders());
        mixer_.render(samples_);
        for (std::size_t i = 0; i < chunk_samples; ++i) {
            encoded_[2 * i] = static_cast<sf::Int16>(std::lrint(samples_[i].left * INT16_MAX));
            encoded_[2 * i + 1] = static_cast<sf::Int16>(std::lrint(samples_[i].right * INT16_MAX));
        }
        chunk = {encoded_.data(), encoded_.size()};
        ++chunks_;
        return true;
    }
    void onSeek(sf::Time /*offset*/) override {}

    Speaker& speaker_;
    Mixer& mixer_;
    std::array<Stereo, chunk_samples> samples_{};
    std::array<sf::Int16, 2 * chunk_samples> encoded_{};
    std::atomic<std::int64_t> chunks_ = 0;
};

Speaker::Speaker() : thread_([this] { run(); }) {}

Speaker::~Speaker() {
    {
        const std::lock_guard lock(mutex_);
        is_closing_ = true;
    }
    woken_.notify_one();
    thread_.join();
}

void Speaker::send(Orders orders) {
    const std::lock_guard lock(mutex_);
    const bool was_muted = is_muted();
    orders.cues.insert(orders.cues.end(), orders_.cues.begin(), orders_.cues.end());
    orders_ = std::move(orders);
    orders_.cues.resize(is_muted() ? 0 : std::min(orders_.cues.size(), max_waiting_cues));
    if (was_muted && !is_muted()) woken_.notify_one();
}

Orders Speaker::take_orders() {
    const std::lock_guard lock(mutex_);
    Orders taken = orders_;
    orders_.cues.clear();
    return taken;
}

void Speaker::run() {
    Mixer mixer;
    std::unique_lock lock(mutex_);
    while (true) {
        woken_.wait(lock, [this] { return is_closing_ || !is_muted(); });
        if (is_closing_) return;
        lock.unlock();
        const Ending ending = play(mixer);
        lock.lock();
        // Each failed attempt writes to stderr, so there is no second one.
        if (ending == Ending::never_played) return;
        if (ending == Ending::lost) woken_.wait_for(lock, reopen_delay, [this] { return is_closing_; });
        orders_.cues.clear();
    }
}

Speaker::Ending Speaker::play(Mixer& mixer) {
    const Device device;
    if (!device.is_connected()) return Ending::never_played;
    Stream stream(*this, mixer);
    stream.play();
    for (int muted_looks = 0; device.is_connected();) {
        std::unique_lock lock(mutex_);
        muted_looks = is_muted() ? muted_looks + 1 : 0;
        if (muted_looks == muted_looks_until_closed ||
            woken_.wait_for(lock, look_period, [this] { return is_closing_; }))
            return Ending::not_needed;
    }
    return stream.has_played() ? Ending::lost : Ending::never_played;
}

}  // namespace periapsis::audio
