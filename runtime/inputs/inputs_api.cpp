// The C API: the shapes and meshes that the game supplies.
#include <cmath>

#include "core/context.h"

using namespace rparticle::runtime;

namespace {

const char* find_fault(const rp_shape& shape) {
    if (raw_value(shape.kind) > RP_SHAPE_CAPSULE) return "is of no known kind";
    if (!checked_transform(shape.transform)) return "has a transform that is not finite, or a negative scale";
    const auto is_length = [](float length) { return length >= 0 && std::isfinite(length); };
    if (!std::ranges::all_of(shape.size, is_length) || !is_length(shape.radius) || !is_length(shape.height))
        return "has a size, radius or height that is negative or not finite";
    return nullptr;
}

rp_result check_shapes(const rp_shape* shapes, uint32_t count, Errors& errors) {
    std::array<uint64_t, RP_MAX_SHAPES> ids{};
    for (uint32_t i = 0; i < count; ++i) {
        const rp_shape shape = read_nth_sized(shapes, i);
        if (const char* fault = find_fault(shape)) return errors.fail(RP_ERROR_ARGUMENT, "shape %u %s", i, fault);
        ids[i] = shape.id;
        const auto first = static_cast<uint32_t>(std::ranges::find(ids, shape.id) - ids.begin());
        if (shape.id != 0 && first < i)
            return errors.fail(RP_ERROR_ARGUMENT, "shapes %u and %u have the same id", first, i);
    }
    return RP_OK;
}

rpfx::ShapeHeader form_of(const rp_shape& shape, const HostSpace& space) {
    rpfx::ShapeHeader form{.layers = shape.layers == 0 ? ~0U : shape.layers,
                           .is_plane = shape.kind == RP_SHAPE_PLANE ? 1U : 0U};
    if (shape.kind == RP_SHAPE_SPHERE || shape.kind == RP_SHAPE_CAPSULE) form.radius = space.length_in(shape.radius);
    if (shape.kind == RP_SHAPE_CAPSULE) form.core[1] = space.length_in(shape.height);
    if (shape.kind == RP_SHAPE_BOX) form.core = space.vector_in(shape.size);
    for (float& extent : form.core) extent = std::abs(extent) / 2;
    return form;
}

}  // namespace

rp_result rp_asset_get_input(rp_context* context, rp_asset asset, uint32_t input, rp_input_info* info) {
    Asset* found = nullptr;
    RP_TRY(find(context, asset, found));
    const auto* inputs = found->root().inputs();
    RP_TRY(check_index(context, "input", input, size_of(inputs)));
    const rpfx::Input& stored = *inputs->Get(input);
    return write_sized(context,
                       rp_input_info{.kind = static_cast<rp_input_kind>(stored.kind()),
                                     .name = text_of(stored.name()),
                                     .max_vertices = stored.max_vertices(),
                                     .max_triangles = stored.max_triangles(),
                                     .layers = stored.layers(),
                                     .is_cube = stored.shape() == rpfx::TextureShape::Cube ? 1U : 0U},
                       info);
}

rp_result rp_context_set_shapes(rp_context* context, const rp_shape* shapes, uint32_t count) {
    RP_TRY(require_idle(context));
    Services& services = context->services;
    if (count > RP_MAX_SHAPES)
        return services.errors.fail(RP_ERROR_LIMIT, "a list has %d shapes at most, not %u", RP_MAX_SHAPES, count);
    if (count > 0) RP_TRY(require_sized(context, shapes, "shapes"));
    RP_TRY(check_shapes(shapes, count, services.errors));
    if (!services.shapes) services.shapes = make_owned<ShapeList>(services.allocator);
    if (!services.shapes) return services.errors.out_of_memory();
    services.shapes->begin();
    for (uint32_t i = 0; i < count; ++i) {
        const rp_shape shape = read_nth_sized(shapes, i);
        services.shapes->add(shape.id, form_of(shape, services.space),
                             services.space.transform_in(checked_transform(shape.transform).value_or(rp_transform{})));
    }
    return RP_OK;
}

rp_result rp_instance_set_mesh(rp_context* context, rp_instance instance, const char* name, const rp_mesh* mesh) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    RP_TRY(require(context, name, "name"));
    if (mesh != nullptr) RP_TRY(require_sized(context, mesh, "mesh"));
    MeshFeed* feed = found.pool->inputs ? found.pool->inputs->find_mesh(name) : nullptr;
    Services& services = context->services;
    if (feed == nullptr)
        return services.errors.fail(RP_ERROR_NOT_FOUND, "the effect has no game_mesh emitter '%s'", name);
    if (mesh == nullptr) {
        feed->clear(found.slot);
        return RP_OK;
    }
    const MeshView view(read_sized(mesh), services.space);
    if (view.vertex_count() > feed->max_vertices() || view.triangle_count() > feed->max_triangles()) {
        return services.errors.fail(RP_ERROR_LIMIT,
                                    "mesh '%s' has %u vertices and %u triangles, and its emitter's max_vertices and "
                                    "max_triangles leave room for %u and %u",
                                    name, view.vertex_count(), view.triangle_count(), feed->max_vertices(),
                                    feed->max_triangles());
    }
    RP_TRY(view.check(name, services.errors));
    feed->set(found.slot, found.pool->instance(found.slot).generation, view, found.pool->inputs->words);
    return RP_OK;
}
