#pragma once

#include <span>

#include "core/services.h"
#include "cpu/plan.h"
#include "rpfx_generated.h"

namespace rparticle::runtime {

/// FlatBuffers leaves an empty vector out, and then hands back null.
template <class T>
uint32_t size_of(const flatbuffers::Vector<T>* vector) {
    return vector == nullptr ? 0 : vector->size();
}

template <class T>
std::span<const T> span_of(const flatbuffers::Vector<T>* vector) {
    return vector == nullptr ? std::span<const T>() : std::span<const T>(vector->data(), vector->size());
}

inline const char* text_of(const flatbuffers::String* text) {
    return text == nullptr ? "" : text->c_str();
}

/// The length of one instance's queue.
inline uint64_t queue_words(const rpfx::Queue& queue) {
    return rpfx::words_of<rpfx::QueueHeader> + uint64_t{queue.capacity()} * queue.words();
}

/// A checked copy of a .rpfx file, with its programs planned for this processor.
class Asset {
public:
    rp_result load(std::span<const uint8_t> file, Services& services);

    [[nodiscard]] const rpfx::Asset& root() const { return *root_; }
    [[nodiscard]] uint32_t system_count() const { return size_of(root_->systems()); }
    [[nodiscard]] uint32_t pass_count() const { return size_of(root_->passes()); }
    [[nodiscard]] uint32_t parameter_count() const { return size_of(root_->parameters()); }
    [[nodiscard]] uint32_t anchor_count() const { return size_of(root_->anchors()); }
    [[nodiscard]] uint32_t queue_count() const { return size_of(root_->queues()); }
    [[nodiscard]] const rpfx::System& system(uint32_t index) const { return *root_->systems()->Get(index); }
    [[nodiscard]] const rpfx::Pass& pass(uint32_t index) const { return *root_->passes()->Get(index); }
    [[nodiscard]] const rpfx::Parameter& parameter(uint32_t index) const { return *root_->parameters()->Get(index); }
    [[nodiscard]] const rpfx::Anchor& anchor(uint32_t index) const { return *root_->anchors()->Get(index); }
    [[nodiscard]] const rpfx::Queue& queue(uint32_t index) const { return *root_->queues()->Get(index); }
    [[nodiscard]] const Plan& plan(uint32_t pass) const { return plans_[pass]; }

    /// The length of an instance's record.
    [[nodiscard]] uint32_t record_words() const { return anchor_word(anchor_count()); }
    /// Where in it an anchor's poses are.
    [[nodiscard]] uint32_t anchor_word(uint32_t anchor) const {
        return anchors_at_ + anchor * 2 * rpfx::words_of<rpfx::Pose>;
    }
    /// The most work groups that one instance can need in a pass of this system.
    [[nodiscard]] uint32_t max_groups(uint32_t system) const;

    /// Words of the outbox, and of the queues that its passes empty, for one instance of a system.
    [[nodiscard]] uint64_t event_words(uint32_t system) const;

    /// Calls `run(pass, first_element, elements)` for each dispatch that a back end makes in one step, in order.
    /// The last two are 0 outside the element domain.
    template <class Run>
    void each_dispatch(Run run) const {
        for (uint32_t i = 0; i < pass_count(); ++i) {
            const rpfx::Domain domain = pass(i).domain();
            for (uint32_t turn = 0; turn < pass(i).repeat() && domain != rpfx::Domain::Instance; ++turn) {
                if (domain != rpfx::Domain::Element) {
                    run(i, 0, 0);
                    continue;
                }
                uint32_t first = 0;
                for (const uint32_t size : span_of(pass(i).batches())) {
                    run(i, first, size);
                    first += size;
                }
            }
        }
    }

    /// Pools that play it.
    uint32_t users = 0;

private:
    Array<uint8_t> body_;
    const rpfx::Asset* root_ = nullptr;
    Array<Plan> plans_;
    uint32_t anchors_at_ = 0;
};

}  // namespace rparticle::runtime
