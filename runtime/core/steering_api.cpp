// The C API: an instance's transform, anchors and parameters.
#include "core/context.h"

using namespace rparticle::runtime;
using rpfx::ParameterType;

namespace {

/// `name` is null for a handle.
rp_result set_anchor(rp_context* context, rp_instance instance, uint64_t id, const char* name,
                     const rp_transform* transform, bool teleports) {
    InstanceRef found;
    rp_transform checked{};
    RP_TRY(find(context, instance, found));
    RP_TRY(take_transform(context, transform, checked));
    const std::optional<uint32_t> index = found.pool->asset().find_anchor(id);
    if (!index) return not_found(context, "anchor", name);
    found.pool->set_anchor(found.slot, *index, checked, teleports);
    found.pool->bounds_are_stale = true;
    return RP_OK;
}

rp_result check_count(Services& services, const rpfx::Parameter& parameter, size_t count) {
    const uint32_t components = size_of(parameter.initial());
    if (count == components) return RP_OK;
    return services.errors.fail(RP_ERROR_ARGUMENT, "parameter '%s' takes %u %s, not %zu", text_of(parameter.name()),
                                components, components == 1 ? "number" : "numbers", count);
}

rp_result set_parameter(rp_context* context, rp_instance instance, uint64_t id, const char* name,
                        std::optional<ParameterType> type, std::span<const float> values) {
    InstanceRef found;
    RP_TRY(find_without_waiting(context, instance, found));
    Services& services = context->services;
    const std::optional<uint32_t> index = found.pool->asset().find_parameter(id);
    if (!index) return not_found(context, "parameter", name);
    const rpfx::Parameter& parameter = found.pool->asset().parameter(*index);
    name = text_of(parameter.name());
    if (type && type != parameter.type()) {
        return services.errors.fail(RP_ERROR_ARGUMENT, "parameter '%s' is of type %s, not %s", name,
                                    EnumNameParameterType(parameter.type()), EnumNameParameterType(*type));
    }
    RP_TRY(check_count(services, parameter, values.size()));
    if (!all_finite(values))
        return services.errors.fail(RP_ERROR_ARGUMENT, "parameter '%s' was given a number that is not finite", name);
    std::array<float, 3> converted{};
    if (is_spatial(parameter)) {
        converted = parameter.type() == ParameterType::Position ? services.space.vector_in(values.data())
                                                                : services.space.direction_in(values.data());
        values = converted;
    }
    found.pool->set_parameter(found.slot, *index, values);
    return RP_OK;
}

rp_result set_typed(rp_context* context, rp_instance instance, rp_parameter parameter, ParameterType type,
                    const float* values, size_t count) {
    RP_TRY(require(context, values, "values"));
    return set_parameter(context, instance, parameter.id, nullptr, type, {values, count});
}

}  // namespace

rp_result rp_instance_move(rp_context* context, rp_instance instance, const rp_transform* transform) {
    InstanceRef found;
    rp_transform checked{};
    RP_TRY(take_transform(context, transform, checked));
    RP_TRY(find_without_waiting(context, instance, found));
    found.pool->move(found.slot, checked);
    return RP_OK;
}

rp_result rp_instance_teleport(rp_context* context, rp_instance instance, const rp_transform* transform) {
    rp_transform checked{};
    RP_TRY(take_transform(context, transform, checked));
    return change(context, instance, [&](Pool& pool, uint32_t slot) { pool.teleport(slot, checked); });
}

rp_result rp_instance_move_anchor(rp_context* context, rp_instance instance, const char* name,
                                  const rp_transform* transform) {
    RP_TRY(require(context, name, "name"));
    return set_anchor(context, instance, id_of(name), name, transform, false);
}

rp_result rp_instance_teleport_anchor(rp_context* context, rp_instance instance, const char* name,
                                      const rp_transform* transform) {
    RP_TRY(require(context, name, "name"));
    return set_anchor(context, instance, id_of(name), name, transform, true);
}

rp_result rp_instance_set_anchor(rp_context* context, rp_instance instance, rp_anchor anchor,
                                 const rp_transform* transform, int teleports) {
    return set_anchor(context, instance, anchor.id, nullptr, transform, teleports != 0);
}

rp_result rp_instance_set_parameter(rp_context* context, rp_instance instance, const char* name, const float* values,
                                    uint32_t count) {
    RP_TRY(require(context, name, "name"));
    RP_TRY(require(context, values, "values"));
    return set_parameter(context, instance, id_of(name), name, std::nullopt, {values, count});
}

rp_result rp_instance_set_float(rp_context* context, rp_instance instance, rp_parameter parameter, float value) {
    return set_typed(context, instance, parameter, ParameterType::Float, &value, 1);
}

rp_result rp_instance_set_int(rp_context* context, rp_instance instance, rp_parameter parameter, int32_t value) {
    const auto number = static_cast<float>(value);
    return set_typed(context, instance, parameter, ParameterType::Int, &number, 1);
}

rp_result rp_instance_set_bool(rp_context* context, rp_instance instance, rp_parameter parameter, int value) {
    const float number = value != 0 ? 1 : 0;
    return set_typed(context, instance, parameter, ParameterType::Bool, &number, 1);
}

rp_result rp_instance_set_position(rp_context* context, rp_instance instance, rp_parameter parameter,
                                   const float xyz[3]) {
    return set_typed(context, instance, parameter, ParameterType::Position, xyz, 3);
}

rp_result rp_instance_set_direction(rp_context* context, rp_instance instance, rp_parameter parameter,
                                    const float xyz[3]) {
    return set_typed(context, instance, parameter, ParameterType::Direction, xyz, 3);
}

rp_result rp_instance_set_color(rp_context* context, rp_instance instance, rp_parameter parameter,
                                const float rgba[4]) {
    return set_typed(context, instance, parameter, ParameterType::Color, rgba, 4);
}

rp_result rp_instance_get_parameter(rp_context* context, rp_instance instance, const char* name, float* values,
                                    uint32_t count) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    RP_TRY(require(context, name, "name"));
    RP_TRY(require(context, values, "values"));
    const Asset& asset = found.pool->asset();
    const std::optional<uint32_t> index = asset.find_parameter(id_of(name));
    if (!index) return not_found(context, "parameter", name);
    const rpfx::Parameter& parameter = asset.parameter(*index);
    RP_TRY(check_count(context->services, parameter, count));
    std::array<float, 4> own{};
    std::memcpy(own.data(), found.pool->record(found.slot) + asset.parameter_word(*index), count * sizeof(float));
    std::copy_n(own.begin(), count, values);
    const HostSpace& space = context->services.space;
    if (parameter.type() == ParameterType::Position) std::ranges::copy(space.vector_out(own.data()), values);
    if (parameter.type() == ParameterType::Direction) std::ranges::copy(space.direction_out(own.data()), values);
    return RP_OK;
}
