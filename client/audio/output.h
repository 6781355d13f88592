// Plays the mixer's samples. Its own thread opens the audio device, feeds it, and reopens it if it is lost.
#pragma once

#include <condition_variable>
#include <mutex>
#include <thread>

#include "client/audio/mixer.h"

namespace periapsis::audio {

class AudioOutput {
public:
    AudioOutput();
    ~AudioOutput();
    AudioOutput(const AudioOutput&) = delete;
    AudioOutput& operator=(const AudioOutput&) = delete;

    // Never waits for the device or the mixer.
    void send(MixerInput input);

private:
    class Stream;
    enum class Outcome { not_needed, lost, never_played };

    void run();
    Outcome play(Mixer& mixer);
    MixerInput take_input();
    bool is_muted() const { return input_.music_volume <= 0 && input_.effects_volume <= 0; }

    std::mutex mutex_;
    std::condition_variable woken_;
    MixerInput input_;
    bool is_closing_ = false;
    std::thread thread_;
};

}  // namespace periapsis::audio
