#include "core/asset.h"

#include <cstring>

#include "core/asset_check.h"
#include "rpfx/container.h"

namespace rparticle::runtime {
namespace {

rp_result check_container(std::span<const uint8_t> file, Errors& errors) {
    rpfx::Header header{};
    if (file.size() >= sizeof header) std::memcpy(&header, file.data(), sizeof header);
    if (header.magic != rpfx::magic) return errors.fail(RP_ERROR_DAMAGED_ASSET, "this is not a .rpfx asset");
    if (header.version != rpfx::format_version) {
        return errors.fail(RP_ERROR_ASSET_VERSION, "the asset has format version %u, and this runtime reads version %u",
                           header.version, rpfx::format_version);
    }
    const std::span<const uint8_t> body = file.subspan(sizeof header);
    if (body.size() != header.body_size || body.size() > rpfx::max_asset_bytes) {
        return errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: it has %zu bytes after its header, not %u",
                           body.size(), header.body_size);
    }
    if (rpfx::checksum(body) != header.body_checksum) {
        return errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: its checksum does not match");
    }
    return RP_OK;
}

}  // namespace

rp_result Asset::load(std::span<const uint8_t> file, Services& services) {
    RP_TRY(check_container(file, services.errors));
    const std::span<const uint8_t> body = file.subspan(sizeof(rpfx::Header));
    if (!body_.grow(services.allocator, body.size())) return services.errors.out_of_memory();
    std::ranges::copy(body, body_.data());

    flatbuffers::Verifier verifier(body_.data(), body_.size());
    if (!rpfx::VerifyAssetBuffer(verifier)) {
        return services.errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: its tables are malformed");
    }
    root_ = rpfx::GetAsset(body_.data());
    RP_TRY(check_asset(*root_, services.errors));

    std::memcpy(&checksum_, &file[offsetof(rpfx::Header, body_checksum)], sizeof checksum_);
    for (uint32_t i = 0; i < pass_count(); ++i) {
        for (uint32_t nth = 1; nth <= pass(i).followers(); ++nth) {
            if (i + nth >= pass_count() || !solve_together(i, i + nth) || pass(i + nth).repeat() != 1)
                return services.errors.fail(RP_ERROR_DAMAGED_ASSET, "the asset is damaged: a run of passes is invalid");
        }
    }
    if (!make_indices(services.allocator) || !plans_.grow(services.allocator, pass_count()))
        return services.errors.out_of_memory();
    for (uint32_t i = 0; i < pass_count(); ++i) {
        RP_TRY(plans_[i].build(pass(i), services));
        if (!services.workers.make_room_for(plans_[i], services.allocator)) return services.errors.out_of_memory();
    }
    if (script() != nullptr) {
        RP_TRY(script_plans_.build(*script()->pass(), services));
        if (!services.workers.make_room_for(script_plans_, services.allocator)) return services.errors.out_of_memory();
    }
    for (const native::Kernels& kernels : services.kernels) each_plan([&](Plan& plan) { plan.adopt(kernels); });
    return RP_OK;
}

bool Asset::make_indices(const Allocator& allocator) {
    if (!parameter_ids_.grow(allocator, parameter_count()) || !parameter_words_.grow(allocator, parameter_count()) ||
        !anchor_ids_.grow(allocator, anchor_count()) || !extent_passes_.grow(allocator, system_count()))
        return false;
    anchors_at_ = rpfx::words_of<rpfx::InstanceHeader>;
    for (uint32_t i = 0; i < parameter_count(); ++i) {
        parameter_ids_[i] = id_of(text_of(parameter(i).name()));
        parameter_words_[i] = anchors_at_;
        anchors_at_ += size_of(parameter(i).initial());
    }
    for (uint32_t i = 0; i < anchor_count(); ++i) anchor_ids_[i] = id_of(text_of(anchor(i).name()));
    for (uint32_t i = 0; i < pass_count(); ++i) {
        if (pass(i).domain() == rpfx::Domain::Extent) extent_passes_[pass(i).system()] = i;
    }
    for (uint32_t i = 0; i < system_count(); ++i)
        has_bounds_ = has_bounds_ && (extent_passes_[i] || size_of(system(i).renderers()) == 0);
    return true;
}

uint64_t Asset::event_words(uint32_t system) const {
    uint64_t words = uint64_t{max_groups(system)} * rpfx::page_lanes * outbox_rows(system);
    for (uint32_t i = 0; i < pass_count(); ++i) {
        if (pass(i).system() == system && pass(i).inbox() >= 0) words += queue_words(queue(pass(i).inbox()));
    }
    return words;
}

}  // namespace rparticle::runtime
