// Carries messages from one thread to one other, with no lock.
#pragma once

#include <atomic>
#include <memory>
#include <utility>
#include <vector>

namespace periapsis {

template <typename Message>
class Mailbox {
public:
    // With this many messages waiting, the sender refuses work that would add more.
    static constexpr std::size_t max_waiting = 16384;

    Mailbox() = default;
    ~Mailbox() { take(); }
    Mailbox(const Mailbox&) = delete;
    Mailbox& operator=(const Mailbox&) = delete;

    // The thread that has swapped the batch out owns it, so neither thread ever waits for the other.
    void send(Message message) {
        Batch batch(batch_.exchange(nullptr));
        if (!batch) batch = std::make_unique<std::vector<Message>>();
        batch->push_back(std::move(message));
        waiting_ = batch->size();
        batch_ = batch.release();
        needs_wake_ = true;
    }

    // Only the sender calls these two. A take() during a send finds nothing, so each send needs a later wake.
    bool is_backed_up() const { return waiting_ >= max_waiting && batch_ != nullptr; }
    bool needs_wake() { return std::exchange(needs_wake_, false); }

    std::vector<Message> take() {
        const Batch batch(batch_.exchange(nullptr));
        return batch ? std::move(*batch) : std::vector<Message>();
    }

private:
    using Batch = std::unique_ptr<std::vector<Message>>;

    std::atomic<std::vector<Message>*> batch_ = nullptr;
    std::size_t waiting_ = 0;
    bool needs_wake_ = false;
};

}  // namespace periapsis
