// The body of a .rpfx file, under a header that is right. What loads is played, drawn and read on the CPU.
#include <rparticle/rparticle_draws.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <memory>

#include "rpfx/container.h"
#include "rpfx/instruction.h"
#include "rpfx_generated.h"
#include "target.h"

namespace {

/// A game's allocator may refuse too. This keeps each run short.
constexpr size_t memory_bytes = size_t{8} << 20;

std::string with_header(std::string_view body) {
    const rpfx::Header header{rpfx::magic, rpfx::format_version, static_cast<uint32_t>(body.size()),
                              rpfx::checksum({reinterpret_cast<const uint8_t*>(body.data()), body.size()})};
    return std::string(reinterpret_cast<const char*>(&header), sizeof header).append(body);
}

/// The loader does not promise that loops end, so each is made to go round once.
void end_loops(rpfx::KernelT* kernel) {
    if (kernel == nullptr) return;
    std::vector<uint32_t>& words = kernel->program;
    words.insert(words.begin(), 4, 0);
    // A program that the CPU has no use for has not been checked.
    for (size_t at = 4; at + 4 <= words.size() && words[at] < rpfx::op_count; at += 4) {
        const auto op = static_cast<rpfx::Op>(words[at]);
        for (size_t i = 1; i <= rpfx::info(op).operands; ++i)
            words[at + i] = op == rpfx::Op::EndLoop ? 0 : words[at + i] + 1;
    }
}

/// The same asset, less what may rightly take long.
std::string made_brief(std::string_view body) {
    rpfx::AssetT asset;
    rpfx::GetAsset(std::string(body).data())->UnPackTo(&asset);
    asset.prewarm_steps = std::min(asset.prewarm_steps, 2U);
    for (const auto& pass : asset.passes) {
        pass->repeat = std::min(pass->repeat, 2U);
        end_loops(pass->kernel.get());
        end_loops(pass->shortcut.get());
        if (pass->reach) end_loops(pass->reach->kernel.get());
    }
    if (asset.script) end_loops(asset.script->pass->kernel.get());
    flatbuffers::FlatBufferBuilder packed;
    packed.Finish(rpfx::Asset::Pack(packed, &asset));
    return with_header({reinterpret_cast<const char*>(packed.GetBufferPointer()), packed.GetSize()});
}

void describe(rp_context* context, rp_asset asset, const rp_asset_info& about) {
    for (uint32_t i = 0; i < about.parameter_count; ++i) {
        rp_parameter_info info{sizeof info};
        require(rp_asset_get_parameter(context, asset, i, &info) == RP_OK && info.components <= 4,
                "it has its parameters");
    }
    for (uint32_t i = 0; i < about.anchor_count; ++i) {
        rp_anchor_info info{sizeof info};
        require(rp_asset_get_anchor(context, asset, i, &info) == RP_OK, "it has its anchors");
    }
    rp_renderer_info renderer{sizeof renderer};
    for (uint32_t i = 0; rp_asset_get_renderer(context, asset, i, &renderer) == RP_OK;) ++i;
    rp_texture_info texture{sizeof texture};
    for (uint32_t i = 0; rp_asset_get_texture(context, asset, i, &texture) == RP_OK;) ++i;
    rp_sound_info sound{sizeof sound};
    for (uint32_t i = 0; rp_asset_get_sound(context, asset, i, &sound) == RP_OK;) ++i;
}

void supply_inputs(rp_context* context, rp_asset asset, rp_instance instance) {
    const rp_shape ball{.struct_size = sizeof ball, .kind = RP_SHAPE_SPHERE, .radius = 1};
    rp_context_set_shapes(context, &ball, 1);
    const std::array<float, 9> corners = {0, 0, 0, 1, 0, 0, 0, 0, 1};
    const rp_mesh triangle{.struct_size = sizeof triangle, .vertex_count = 3, .positions = corners.data()};
    rp_input_info input{sizeof input};
    for (uint32_t i = 0; rp_asset_get_input(context, asset, i, &input) == RP_OK; ++i)
        rp_instance_set_mesh(context, instance, input.name, &triangle);
    const char* message = nullptr;
    for (uint32_t i = 0; rp_asset_get_message(context, asset, i, &message) == RP_OK; ++i)
        rp_instance_send(context, instance, message);
}

void draw(rp_context* context, rp_stream_form form) {
    const rp_view view{.struct_size = sizeof view,
                       .view = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1},
                       .projection = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, -1, -1, 0, 0, -0.2F, 0},
                       .viewport = {0, 0, 64, 64},
                       .land_cells = 5};
    rp_streams streams{sizeof streams};
    rp_draws_prepare(context, form, &view, 1, &streams);
    uint32_t count = 0;
    std::array<rp_light, 4> lights{};
    rp_context_get_lights(context, lights.data(), lights.size(), &count);
    std::array<rp_event, 4> events{{{sizeof(rp_event)}}};
    rp_context_take_events(context, events.data(), events.size(), &count);
}

void read(rp_context* context, rp_asset asset, rp_instance instance, uint32_t system) {
    rp_system_info info{sizeof info};
    rp_population population{sizeof population};
    require(rp_asset_get_system(context, asset, system, &info) == RP_OK &&
                rp_instance_get_population(context, instance, system, &population) == RP_OK &&
                population.living <= info.capacity,
            "a system holds no more than its capacity");
    std::vector<uint32_t> values(size_t{4} * population.living);
    rp_attribute_info attribute{sizeof attribute};
    for (uint32_t i = 0; rp_asset_get_attribute(context, asset, system, i, &attribute) == RP_OK; ++i)
        rp_instance_read(context, instance, system, attribute.name, values.data(), values.size() * sizeof(uint32_t));
}

void play(rp_context* context, rp_asset asset) {
    rp_asset_info about{sizeof about};
    require(rp_asset_get_info(context, asset, &about) == RP_OK, "what has loaded can be described");
    describe(context, asset, about);
    const rp_pool_desc storage{sizeof storage, 2, asset};
    rp_instance_desc start{sizeof start};
    if (rp_pool_create(context, &storage, &start.pool) != RP_OK) return;
    rp_instance first{};
    rp_instance second{};
    require(
        rp_instance_create(context, &start, &first) == RP_OK && rp_instance_create(context, &start, &second) == RP_OK,
        "a pool has room for its instances");
    supply_inputs(context, asset, first);
    for (const rp_stream_form form : {RP_STREAMS_BUFFERS, RP_STREAMS_ATTRIBUTES}) {
        require(rp_advance(context, 2.5 * about.step_seconds) == RP_OK, "it plays", rp_context_error(context));
        rp_bounds bounds{sizeof bounds};
        rp_instance_get_bounds(context, first, &bounds);
        rp_script_status script{sizeof script};
        rp_instance_get_script(context, first, &script);
        draw(context, form);
        // Far enough for its origin to follow.
        const rp_transform afar{{5000, 0, 0}};
        rp_instance_move(context, first, &afar);
        rp_instance_stop(context, second);
    }
    for (uint32_t system = 0; system < about.system_count; ++system) read(context, asset, first, system);
    size_t size = 0;
    rp_instance_snapshot(context, first, nullptr, 0, &size);
    std::vector<uint8_t> snapshot(size);
    if (rp_instance_snapshot(context, first, snapshot.data(), size, &size) == RP_OK)
        rp_instance_restore(context, second, snapshot.data(), size);
}

}  // namespace

void fuzz(std::string_view bytes) {
    size_t taken = 0;
    const rp_context_desc desc{
        .struct_size = sizeof desc,
        .allocate = [](void* user, size_t size, size_t alignment) -> void* {
            void* memory = nullptr;
            size_t& sum = *static_cast<size_t*>(user);
            if (size > memory_bytes - sum) return nullptr;
            sum += size;
            return posix_memalign(&memory, std::max(alignment, sizeof memory), size) == 0 ? memory : nullptr;
        },
        .release = [](void*, void* memory) { std::free(memory); },
        .allocator_user = &taken};
    rp_context* context = nullptr;
    require(rp_context_create(&desc, &context) == RP_OK, "there is a context");
    const std::unique_ptr<rp_context, void (*)(rp_context*)> owner(context, rp_context_destroy);
    rp_asset asset{};
    const std::string file = with_header(bytes);
    if (rp_asset_load(context, file.data(), file.size(), &asset) != RP_OK) return;
    const std::string brief = made_brief(bytes);
    if (rp_asset_load(context, brief.data(), brief.size(), &asset) == RP_OK) play(context, asset);
}
