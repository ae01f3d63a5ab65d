#pragma once

#include <optional>
#include <span>

#include "core/services.h"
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

inline bool is_for_game(const rpfx::Queue& queue) {
    return *text_of(queue.name()) != '\0';
}

/// Whether the host's axes matter to it.
inline bool is_spatial(const rpfx::Parameter& parameter) {
    return size_of(parameter.initial()) == 3 &&
           (parameter.type() == rpfx::ParameterType::Position || parameter.type() == rpfx::ParameterType::Direction);
}

/// What a parameter's or an anchor's handle holds: the FNV-1a hash of its name.
inline uint64_t id_of(const char* name) {
    uint64_t hash = 0xCBF29CE484222325;
    for (; *name != '\0'; ++name) hash = (hash ^ static_cast<uint8_t>(*name)) * 0x100000001B3;
    return hash;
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
    [[nodiscard]] const PassPlans& plans(uint32_t pass) const { return plans_[pass]; }
    /// Null without one.
    [[nodiscard]] const rpfx::Script* script() const { return root_->script(); }
    [[nodiscard]] const Plan& script_plan() const { return script_plans_.whole; }
    template <class Visit>
    void each_plan(Visit visit) const {
        for (PassPlans& plans : plans_) {
            for (Plan* plan : {&plans.whole, &plans.packed, &plans.masked, &plans.reach}) {
                if (plan->is_built()) visit(*plan);
            }
        }
    }

    [[nodiscard]] uint32_t checksum() const { return checksum_; }

    [[nodiscard]] uint64_t parameter_id(uint32_t index) const { return parameter_ids_[index]; }
    [[nodiscard]] uint64_t anchor_id(uint32_t index) const { return anchor_ids_[index]; }
    [[nodiscard]] std::optional<uint32_t> find_parameter(uint64_t id) const { return find_id(parameter_ids_, id); }
    [[nodiscard]] std::optional<uint32_t> find_anchor(uint64_t id) const { return find_id(anchor_ids_, id); }

    /// The pass that measures how far a system's particles are drawn, and whether each that is drawn has one.
    [[nodiscard]] std::optional<uint32_t> extent_pass(uint32_t system) const { return extent_passes_[system]; }
    [[nodiscard]] bool has_bounds() const { return has_bounds_; }
    [[nodiscard]] uint32_t outbox_rows(uint32_t system) const {
        return std::max(this->system(system).outbox_words(), extent_pass(system) ? 1U : 0U);
    }

    /// The length of an instance's record.
    [[nodiscard]] uint32_t record_words() const {
        return script_word() + (script() != nullptr ? script()->words() : 0);
    }
    /// Where in it the script's words start, and where a parameter is, and an anchor's poses.
    [[nodiscard]] uint32_t script_word() const { return anchor_word(anchor_count()); }
    [[nodiscard]] uint32_t parameter_word(uint32_t index) const { return parameter_words_[index]; }
    [[nodiscard]] uint32_t anchor_word(uint32_t anchor) const {
        return anchors_at_ + anchor * 2 * rpfx::words_of<rpfx::Pose>;
    }
    /// The most work groups that one instance can need in a pass of this system.
    [[nodiscard]] uint32_t max_groups(uint32_t system) const {
        return rpfx::ring_pages(this->system(system).reserved());
    }

    /// Words of the outbox, and of the queues that its passes empty, for one instance of a system.
    [[nodiscard]] uint64_t event_words(uint32_t system) const;

    /// Calls `run(pass, is_again)` for each dispatch that a back end makes in one step, in order. With `is_again`,
    /// the page table of the one before still holds.
    template <class Run>
    void each_dispatch(Run run) const {
        for (uint32_t first = 0; first < pass_count(); first += 1 + pass(first).followers()) {
            const rpfx::Pass& leader = pass(first);
            if (leader.domain() == rpfx::Domain::Instance || leader.domain() == rpfx::Domain::Extent) continue;
            for (uint32_t turn = 0; turn < leader.repeat(); ++turn) {
                for (uint32_t i = first; i <= first + leader.followers(); ++i)
                    run(i, turn > 0 ? leader.domain() == rpfx::Domain::Solve : i > 0 && solve_together(i - 1, i));
            }
        }
    }
    [[nodiscard]] bool solve_together(uint32_t a, uint32_t b) const {
        return pass(a).system() == pass(b).system() && pass(a).domain() == rpfx::Domain::Solve &&
               pass(b).domain() == rpfx::Domain::Solve;
    }

    /// Pools that play it.
    uint32_t users = 0;

private:
    [[nodiscard]] bool make_indices(const Allocator& allocator);
    static std::optional<uint32_t> find_id(const Array<uint64_t>& ids, uint64_t id) {
        const uint64_t* found = std::ranges::find(ids, id);
        return found == ids.end() ? std::nullopt : std::optional(static_cast<uint32_t>(found - ids.begin()));
    }

    Array<uint8_t> body_;
    const rpfx::Asset* root_ = nullptr;
    Array<PassPlans> plans_;
    PassPlans script_plans_;
    Array<uint64_t> parameter_ids_;
    Array<uint32_t> parameter_words_;
    Array<uint64_t> anchor_ids_;
    Array<std::optional<uint32_t>> extent_passes_;
    uint32_t anchors_at_ = 0;
    uint32_t checksum_ = 0;
    bool has_bounds_ = true;
};

}  // namespace rparticle::runtime
