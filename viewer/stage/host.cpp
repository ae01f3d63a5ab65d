#include "stage/host.h"

#include <rparticle/rparticle_vulkan.h>

namespace rparticle {

Host::Host(const Gpu* gpu, uint32_t threads, rp_context_desc desc) : gpu_(gpu), threads_(threads) {
    desc.struct_size = sizeof desc;
    if (desc.jobs_user == nullptr) threads_.serve(desc);
    rp_context* made = nullptr;
    if (rp_context_create(&desc, &made) != RP_OK) throw std::bad_alloc();
    context_.reset(made);
    check(rp_context_set_interpolation(made, 0));
    if (gpu == nullptr) return;
    const rp_vk_desc device{sizeof device,        1,           vkGetInstanceProcAddr, gpu->instance,
                            gpu->physical_device, gpu->device, scene_format,          depth_format};
    check(rp_vk_attach(context(), &device));
    const rp_vk_target shadows{.struct_size = sizeof shadows, .depth_format = depth_format};
    check(rp_vk_add_target(context(), &shadows, &shadow_target_));
}

void Host::check(rp_result result) const {
    if (result != RP_OK) throw std::runtime_error(rp_context_error(context()));
}

void Host::frame(const std::function<void(VkCommandBuffer)>& work) const {
    if (gpu_ == nullptr) {
        work(VK_NULL_HANDLE);
        return;
    }
    gpu_->run([&](VkCommandBuffer commands) {
        check(rp_vk_begin_frame(context(), commands));
        Cleanups ending;
        ending.add([this] { rp_vk_end_frame(context()); });
        work(commands);
    });
}

rp_asset Host::load(std::string_view bytes) const {
    rp_asset asset{};
    check(rp_asset_load(context(), bytes.data(), bytes.size(), &asset));
    return asset;
}

rp_asset_info Host::info(rp_asset asset) const {
    rp_asset_info about{sizeof about};
    check(rp_asset_get_info(context(), asset, &about));
    return about;
}

rp_system_info Host::info(rp_asset asset, uint32_t system) const {
    rp_system_info about{sizeof about};
    check(rp_asset_get_system(context(), asset, system, &about));
    return about;
}

std::vector<rp_attribute_info> Host::attributes(rp_asset asset, uint32_t system) const {
    std::vector<rp_attribute_info> all(info(asset, system).attribute_count, {sizeof(rp_attribute_info)});
    for (uint32_t i = 0; i < all.size(); ++i) check(rp_asset_get_attribute(context(), asset, system, i, &all[i]));
    return all;
}

std::vector<rp_parameter_info> Host::parameters(rp_asset asset) const {
    std::vector<rp_parameter_info> all(info(asset).parameter_count, {sizeof(rp_parameter_info)});
    for (uint32_t i = 0; i < all.size(); ++i) check(rp_asset_get_parameter(context(), asset, i, &all[i]));
    return all;
}

std::vector<rp_anchor_info> Host::anchors(rp_asset asset) const {
    std::vector<rp_anchor_info> all(info(asset).anchor_count, {sizeof(rp_anchor_info)});
    for (uint32_t i = 0; i < all.size(); ++i) check(rp_asset_get_anchor(context(), asset, i, &all[i]));
    return all;
}

}  // namespace rparticle
