#include "live/recorded_take.h"

#include <algorithm>
#include <glm/gtc/quaternion.hpp>

#include "wire/transforms.h"

namespace rparticle {
namespace {

/// An instance that was younger than this was recorded from its start.
constexpr double new_seconds = 0.5;
constexpr double rounding_seconds = 1e-7;

rp_transform between(const rplink::Transform& from, const rplink::Transform& to, double share) {
    const auto turn_of = [](const rplink::Transform& at) {
        return glm::normalize(glm::quat(at.qw(), at.qx(), at.qy(), at.qz()));
    };
    const glm::quat turn = glm::slerp(turn_of(from), turn_of(to), static_cast<float>(share));
    return {
        {std::lerp(from.x(), to.x(), share), std::lerp(from.y(), to.y(), share), std::lerp(from.z(), to.z(), share)},
        {turn.x, turn.y, turn.z, turn.w},
        std::lerp(from.scale(), to.scale(), static_cast<float>(share))};
}

template <class Item>
const Item* named(const std::vector<std::shared_ptr<Item>>& items, const std::string& name) {
    const auto found = std::ranges::find(items, name, &Item::name);
    return found == items.end() ? nullptr : found->get();
}

}  // namespace

RecordedTake::RecordedTake(rplink::TakeT recording) : recording_(std::move(recording)) {
    if (const double first = recording_.samples.at(0)->seconds; first > new_seconds) start_seconds_ = first;
}

double RecordedTake::length_seconds() const {
    return std::clamp(recording_.samples.back()->seconds - start_seconds_, 0.1, 1e6);
}

std::vector<SentMessage> RecordedTake::messages() const {
    std::vector<SentMessage> all;
    for (const auto& sample : recording_.samples) {
        for (const auto& message : sample->messages) {
            if (message->seconds >= start_seconds_)
                all.push_back({std::min(message->seconds - start_seconds_, length_seconds()), message->name});
        }
    }
    std::ranges::stable_sort(all, {}, &SentMessage::seconds);
    return all;
}

size_t RecordedTake::index_at(double seconds) const {
    const auto& samples = recording_.samples;
    const auto found =
        std::ranges::lower_bound(samples, seconds + start_seconds_ - rounding_seconds, {}, &rplink::SampleT::seconds);
    return std::min<size_t>(found - samples.begin(), samples.size() - 1);
}

RecordedTake::Stance RecordedTake::stance_at(double seconds) const {
    const size_t index = index_at(seconds);
    const rplink::SampleT& to = *recording_.samples[index];
    const bool jumps = index == 0 || recording_.samples[index - 1]->teleports != to.teleports;
    const rplink::SampleT& from = jumps ? to : *recording_.samples[index - 1];
    const double share =
        jumps ? 1 : std::clamp((seconds + start_seconds_ - from.seconds) / (to.seconds - from.seconds), 0.0, 1.0);
    Stance stance{between(from.transform, to.transform, share), to.teleports};
    for (const auto& anchor : to.anchors) {
        const rplink::AnchorT* earlier = named(from.anchors, anchor->name);
        stance.anchors[anchor->name] =
            between((earlier == nullptr ? *anchor : *earlier).transform, anchor->transform, share);
    }
    return stance;
}

rp_transform RecordedTake::landing_before(double seconds) const {
    size_t index = index_at(seconds);
    while (index > 0 && recording_.samples[index - 1]->teleports == recording_.samples[index]->teleports) --index;
    return link::from_wire(recording_.samples[index]->transform);
}

const std::vector<float>* RecordedTake::parameter_at(const std::string& name, double seconds) const {
    const rplink::ParameterT* found = named(recording_.samples[index_at(seconds)]->parameters, name);
    return found == nullptr ? nullptr : &found->values;
}

}  // namespace rparticle
