#include "vulkan/pipeline_shelf.h"

#include <bit>

namespace rparticle::runtime {
namespace {

bool matches(std::span<const uint32_t> words, PipelineShelf::Recipe recipe) {
    for (const std::span<const uint32_t> part : recipe) {
        if (words.empty() || words[0] != part.size() || !std::ranges::equal(words.subspan(1, part.size()), part))
            return false;
        words = words.subspan(1 + part.size());
    }
    return words.empty();
}

}  // namespace

SharedPipeline::~SharedPipeline() {
    if (shelved_ == nullptr || --shelved_->users > 0) return;
    shelved_->pipeline.reset();
    shelved_->recipe = {};
}

ShelvedPipeline* PipelineShelf::find(Recipe recipe) const {
    for (const Owned<ShelvedPipeline>& place : places_) {
        if (place && place->users > 0 && matches(place->recipe, recipe)) return place.get();
    }
    return nullptr;
}

ShelvedPipeline* PipelineShelf::make_place(const Allocator& allocator, Recipe recipe) {
    size_t index = 0;
    while (index < places_.size() && places_[index] && places_[index]->users > 0) ++index;
    size_t words = 0;
    for (const std::span<const uint32_t> part : recipe) words += 1 + part.size();
    Owned<ShelvedPipeline> place = make_owned<ShelvedPipeline>(allocator);
    if (!place || !place->recipe.grow(allocator, words) || !places_.grow(allocator, std::bit_ceil(index + 1)))
        return nullptr;
    uint32_t* end = place->recipe.data();
    for (const std::span<const uint32_t> part : recipe) {
        *end++ = static_cast<uint32_t>(part.size());
        end = std::ranges::copy(part, end).out;
    }
    places_[index] = std::move(place);
    return places_[index].get();
}

}  // namespace rparticle::runtime
