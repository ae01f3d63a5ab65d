// Pools whose shaders are the same share their pipelines, since building one can take a driver longer than a frame.
#pragma once

#include "core/services.h"
#include "vulkan/handle.h"

namespace rparticle::runtime {

struct ShelvedPipeline {
    /// All that it was built from: for each part, its length and its words.
    Array<uint32_t> recipe;
    Handle<VkPipeline> pipeline;
    uint32_t users = 0;
};

/// The last of these to go destroys the pipeline.
class SharedPipeline {
public:
    SharedPipeline() = default;
    SharedPipeline(SharedPipeline&& other) noexcept : shelved_(std::exchange(other.shelved_, nullptr)) {}
    SharedPipeline& operator=(SharedPipeline&&) = delete;
    ~SharedPipeline();

    const VkPipeline& operator*() const { return *shelved_->pipeline; }

private:
    friend class PipelineShelf;

    ShelvedPipeline* shelved_ = nullptr;
};

class PipelineShelf {
public:
    using Recipe = std::initializer_list<std::span<const uint32_t>>;

    /// Gives `shared`, which is empty, the pipeline for a recipe. If none is in use, `build(handle)` makes it.
    template <class Build>
    rp_result share(Services& services, Recipe recipe, SharedPipeline& shared, Build build) {
        ShelvedPipeline* place = find(recipe);
        if (place == nullptr) {
            place = make_place(services.allocator, recipe);
            if (place == nullptr) return services.errors.out_of_memory();
            RP_TRY(build(place->pipeline));
        }
        ++place->users;
        shared.shelved_ = place;
        return RP_OK;
    }

private:
    [[nodiscard]] ShelvedPipeline* find(Recipe recipe) const;
    ShelvedPipeline* make_place(const Allocator& allocator, Recipe recipe);

    Array<Owned<ShelvedPipeline>> places_;
};

}  // namespace rparticle::runtime
