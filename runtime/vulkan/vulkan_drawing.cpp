#include "vulkan/vulkan_drawing.h"

#include "drawing/draw_order.h"
#include "rpfx/container.h"
#include "vulkan/draw_pipeline.h"

namespace rparticle::runtime {

VulkanDrawing::VulkanDrawing(const Pool& pool, const Device& device)
    : game_textures(pool, device),
      pool_(pool),
      device_(device),
      simulation_(pool.backend() == RP_BACKEND_VULKAN ? static_cast<VulkanSimulation*>(pool.simulation.get())
                                                      : nullptr),
      upload_(pool, device) {}

VulkanDrawing::~VulkanDrawing() {
    if (textures_ != nullptr && --textures_->users == 0) Release{&device_.services.allocator}(textures_);
}

rp_result VulkanDrawing::take_textures(const VulkanDrawing* lender) {
    Services& services = pool_.services();
    const auto* stored = pool_.asset().root().textures();
    textures_ = lender != nullptr ? lender->textures_ : make_owned<SharedTextures>(services.allocator).release();
    if (textures_ == nullptr) return services.errors.out_of_memory();
    ++textures_->users;
    if (lender != nullptr) {
        if (textures_->all.size() == size_of(stored)) return RP_OK;
        return services.errors.fail(RP_ERROR_INCOMPATIBLE, "the two pools have different numbers of textures");
    }
    if (!textures_->all.grow(services.allocator, size_of(stored))) return services.errors.out_of_memory();
    for (uint32_t i = 0; i < size_of(stored); ++i) RP_TRY(textures_->all[i].create(device_, *stored->Get(i)));
    return RP_OK;
}

rp_result VulkanDrawing::create(const Views& views, const VulkanDrawing* lender) {
    const Asset& asset = pool_.asset();
    Services& services = pool_.services();
    uint32_t count = 0;
    for (uint32_t system = 0; system < asset.system_count(); ++system)
        count += size_of(asset.system(system).renderers());
    if (!renderers_.grow(services.allocator, count)) return services.errors.out_of_memory();
    if (simulation_ == nullptr) RP_TRY(upload_.create());
    RP_TRY(take_textures(lender));
    RP_TRY(game_textures.create(views));
    RP_TRY(device_.create_descriptor_pool({.textures = count}, descriptors_));

    uint32_t renderer = 0;
    for (uint32_t system = 0; system < asset.system_count(); ++system) {
        for (uint32_t index = 0; index < size_of(asset.system(system).renderers()); ++index, ++renderer) {
            renderers_[renderer].system = system;
            renderers_[renderer].index = index;
            for (uint32_t target = 0; target < device_.target_count; ++target) {
                if ((phases_of(device_.targets[target]) & phase_of(stored(renderer))) != 0)
                    RP_TRY(create_draw_pipeline(device_, target, stored(renderer),
                                                renderers_[renderer].pipelines[target]));
            }
            RP_TRY(bind_textures(renderer, views));
        }
    }
    return RP_OK;
}

rp_result VulkanDrawing::bind_textures(uint32_t renderer, const Views& views) const {
    const std::span<const uint32_t> textures = span_of(stored(renderer).textures());
    if (textures.empty()) return RP_OK;
    VkDescriptorSet& set = renderers_[renderer].authored;
    RP_TRY(device_.allocate_set(*descriptors_, *device_.textures_layout, set));
    // Some drivers read every binding of a set, used or not.
    for (uint32_t binding = 0; binding < rpfx::max_renderer_textures; ++binding) {
        const size_t nth = binding % textures.size();
        device_.write_binding(set, binding,
                              {views.sampler(span_of(stored(renderer).wraps())[nth]),
                               textures_->all[textures[nth]].view(), VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL});
    }
    return RP_OK;
}

rp_result VulkanDrawing::make_room_for(uint32_t view_count) {
    for (uint32_t view = 0; view < view_count; ++view) {
        if (lists_[view]) continue;
        Owned<ViewLists> made = make_owned<ViewLists>(pool_.services().allocator, pool_, device_);
        if (!made) return pool_.services().errors.out_of_memory();
        RP_TRY(made->create(scratch_));
        lists_[view] = std::move(made);
    }
    return RP_OK;
}

void VulkanDrawing::prepare() {
    for (Texture& texture : textures_->all) texture.prepare(device_);
    if (pool_.used_slots() == 0 || pool_.hidden) return;
    for (uint32_t i = 0; i < renderer_count(); ++i)
        renderers_[i].textures = game_textures.prepare(i, stored(i), renderers_[i].authored);
    pool_.describe_drawing();
    centre_ = centre_of(pool_);
    if (simulation_ != nullptr) simulation_->prepare_draw();
    prepared_frame_ = device_.frame;
}

void VulkanDrawing::sort(std::span<const View> views, const Primitives& primitives) {
    if (prepared_frame_ != device_.frame) return;
    if (simulation_ == nullptr) {
        sort_on_cpu(views);
    } else {
        sort_on_device(views, primitives);
    }
}

void VulkanDrawing::sort_on_cpu(std::span<const View> views) {
    for (uint32_t system = 0; system < pool_.asset().system_count(); ++system) {
        const std::optional<Crowd> crowd = upload_.upload(system);
        for (size_t view = 0; crowd && view < views.size(); ++view)
            lists_[view]->sort(system, views[view], *crowd, scratch_);
    }
}

/// All systems and views go in step, and share their barriers. One system's sorts share a binding, so they take turns.
void VulkanDrawing::sort_on_device(std::span<const View> views, const Primitives& primitives) {
    for (size_t view = 0; view < views.size(); ++view) lists_[view]->clear(*simulation_);
    uint32_t most_sorts = 0;
    for (uint32_t system = 0; system < pool_.asset().system_count(); ++system)
        most_sorts = std::max(most_sorts, size_of(pool_.asset().system(system).sorts()));
    for (uint32_t sort = 0; sort < most_sorts; ++sort) {
        for (uint32_t nth = 0; record_round(sort, nth, views, primitives);) ++nth;
    }
    simulation_->access_for_drawing();
}

/// The nth run of that sort of each system, for each view that needs it. False if there is none.
bool VulkanDrawing::record_round(uint32_t sort, uint32_t nth, std::span<const View> views,
                                 const Primitives& primitives) {
    bool has_begun = false;
    for (uint32_t system = 0; system < pool_.asset().system_count(); ++system) {
        const rpfx::System& stored = pool_.asset().system(system);
        for (size_t view = 0; view < views.size(); ++view) {
            if (sort >= lists_[view]->list_count(system) || !is_needed(stored, sort, views[view].phases)) continue;
            const std::optional<SortRun> run = nth_run(*stored.sorts()->Get(sort), nth, pool_.used_slots(), primitives);
            if (!run) break;
            if (!std::exchange(has_begun, true)) simulation_->access_for_sorting();
            lists_[view]->record(system, sort, *run, views[view], *simulation_);
        }
    }
    return has_begun;
}

void VulkanDrawing::draw(uint32_t renderer, uint32_t view, const View& prepared) const {
    constexpr VkPipelineBindPoint graphics = VK_PIPELINE_BIND_POINT_GRAPHICS;
    const auto& [system, index, pipelines, authored, textures] = renderers_[renderer];
    const int32_t order = stored(renderer).order();
    const int32_t strips = stored(renderer).strips();
    const ViewLists& lists = *lists_[view];
    device_.vkCmdBindPipeline(device_.commands, graphics, *pipelines[prepared.target]);
    device_.bind_set(graphics, 0, simulation_ != nullptr ? simulation_->set(system) : upload_.buffers(system));
    if (textures != VK_NULL_HANDLE) device_.bind_set(graphics, rpfx::texture_set, textures);
    device_.bind_set(graphics, rpfx::order_set, lists.set(system));
    device_.push(rpfx::DrawConstants{order < 0 ? 0 : lists.list(system, order).at,
                                     strips < 0 ? 0 : lists.list(system, strips).at});
    const uint32_t vertices = vertices_drawn(stored(renderer), prepared.land_cells);
    if (simulation_ == nullptr) {
        const uint32_t batch = rpfx::draw_batch(stored(renderer).vertices_per_particle());
        const uint32_t batches =
            order < 0 ? upload_.groups(system) : (lists.list(system, order).count + batch - 1) / batch;
        device_.vkCmdDraw(device_.commands, vertices * batch, batches, 0, 0);
    } else if (order < 0) {
        simulation_->draw(system, index);
    } else if (vertices < stored(renderer).vertices_per_particle()) {
        // The list's own draw is of the whole land. The shader passes over what is not in the list.
        device_.vkCmdDraw(device_.commands, vertices, pool_.used_slots() * pool_.capacity(system), 0, 0);
    } else {
        device_.vkCmdDrawIndirect(device_.commands, lists.buffer(),
                                  lists.offset(system, order) + (header_draws + 4 * index) * sizeof(uint32_t), 1, 0);
    }
}

}  // namespace rparticle::runtime
