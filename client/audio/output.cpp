#include "client/audio/output.h"

#include <alc.h>

#include <SFML/Audio/AlResource.hpp>
#include <SFML/Audio/SoundStream.hpp>
#include <array>
#include <atomic>

#include "common/base/clock.h"

namespace periapsis::audio {
namespace {

// SFML queues three chunks, 52 ms in all, and OpenAL takes 1024 samples at a time.
constexpr std::size_t chunk_samples = 768;
constexpr int queued_chunks = 3;
// If the device stalls, cues beyond this many are dropped.
constexpr std::size_t max_waiting_cues = 32;
constexpr Duration poll_period = 50ms;
constexpr int muted_polls_until_closed = 40;
// Time for the system to choose another device.
constexpr Duration reopen_delay = 2s;

// Holds the audio device open, and tells whether there is one. SFML would spin and print errors instead.
class Device : sf::AlResource {
public:
    Device() = default;
    Device(const Device&) = delete;
    Device& operator=(const Device&) = delete;

    bool is_connected() const {
        // ALC_CONNECTED, of the extension ALC_EXT_disconnect.
        constexpr ALCenum connected_query = 0x313;
        ALCcontext* context = alcGetCurrentContext();
        if (context == nullptr) return false;
        // An OpenAL without the extension leaves this as it is.
        ALCint connected = 1;
        alcGetIntegerv(alcGetContextsDevice(context), connected_query, 1, &connected);
        return connected != 0;
    }
};

}  // namespace

class AudioOutput::Stream : public sf::SoundStream {
public:
    Stream(AudioOutput& output, Mixer& mixer) : output_(output), mixer_(mixer) {
        initialize(2, sample_rate_hz);
    }
    // SFML's thread must end before the members that it uses do.
    ~Stream() override { sf::SoundStream::stop(); }

    bool has_played() const { return chunks_ > queued_chunks; }

private:
    bool onGetData(Chunk& chunk) override {
        mixer_.apply(output_.take_input());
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

    AudioOutput& output_;
    Mixer& mixer_;
    std::array<Stereo, chunk_samples> samples_{};
    std::array<sf::Int16, 2 * chunk_samples> encoded_{};
    std::atomic<std::int64_t> chunks_ = 0;
};

AudioOutput::AudioOutput() : thread_([this] { run(); }) {}

AudioOutput::~AudioOutput() {
    {
        const std::lock_guard lock(mutex_);
        is_closing_ = true;
    }
    woken_.notify_one();
    thread_.join();
}

void AudioOutput::send(MixerInput input) {
    const std::lock_guard lock(mutex_);
    const bool was_muted = is_muted();
    input.cues.insert(input.cues.end(), input_.cues.begin(), input_.cues.end());
    input_ = std::move(input);
    input_.cues.resize(is_muted() ? 0 : std::min(input_.cues.size(), max_waiting_cues));
    if (was_muted && !is_muted()) woken_.notify_one();
}

MixerInput AudioOutput::take_input() {
    const std::lock_guard lock(mutex_);
    MixerInput taken = input_;
    input_.cues.clear();
    return taken;
}

void AudioOutput::run() {
    Mixer mixer;
    std::unique_lock lock(mutex_);
    while (true) {
        woken_.wait(lock, [this] { return is_closing_ || !is_muted(); });
        if (is_closing_) return;
        lock.unlock();
        const Outcome outcome = play(mixer);
        lock.lock();
        // Each failed attempt to open a device prints to stderr, so do not retry.
        if (outcome == Outcome::never_played) return;
        if (outcome == Outcome::lost) woken_.wait_for(lock, reopen_delay, [this] { return is_closing_; });
        input_.cues.clear();
    }
}

AudioOutput::Outcome AudioOutput::play(Mixer& mixer) {
    const Device device;
    if (!device.is_connected()) return Outcome::never_played;
    Stream stream(*this, mixer);
    stream.play();
    for (int muted_polls = 0; device.is_connected();) {
        std::unique_lock lock(mutex_);
        muted_polls = is_muted() ? muted_polls + 1 : 0;
        if (muted_polls == muted_polls_until_closed ||
            woken_.wait_for(lock, poll_period, [this] { return is_closing_; }))
            return Outcome::not_needed;
    }
    return stream.has_played() ? Outcome::lost : Outcome::never_played;
}

}  // namespace periapsis::audio
