// The C API: reading particles.
#include <bit>
#include <cmath>

#include "core/context.h"
#include "core/ring.h"

using namespace rparticle::runtime;

namespace {

struct Population {
    const Pool* pool = nullptr;
    rpfx::InstanceHeader header{};
    rpfx::Ring ring{};
    const uint32_t* words = nullptr;
};

rp_result find_population(rp_context* context, rp_instance instance, uint32_t system, Population& population) {
    InstanceRef found;
    RP_TRY(find(context, instance, found));
    Errors& errors = context->services.errors;
    if (system >= found.pool->asset().system_count())
        return errors.fail(RP_ERROR_ARGUMENT, "there is no system %u", system);
    const std::optional<ParticleView> view = found.pool->simulation->view(system);
    if (!view) return errors.fail(RP_ERROR_STATE, "a Vulkan pool can be read only after rp_vk_read_back()");
    population = {found.pool, found.pool->header(found.slot), view->rings[found.slot], view->words};
    if (population.ring.epoch != population.header.epoch) population.ring = {};
    return RP_OK;
}

float half_to_float(uint32_t half) {
    const int exponent = static_cast<int>(half >> 10 & 31);
    const auto mantissa = static_cast<float>(half & 1023);
    const float magnitude = exponent == 0 ? std::ldexp(mantissa, -24) : std::ldexp(mantissa + 1024, exponent - 25);
    return (half & 0x8000) != 0 ? -magnitude : magnitude;
}

std::array<float, 3> three_floats(const uint32_t* first) {
    std::array<float, 3> floats{};
    for (size_t i = 0; i < floats.size(); ++i) floats[i] = std::bit_cast<float>(first[i * rpfx::page_lanes]);
    return floats;
}

/// In the world, so with the motion of the instance that carries it.
float carried_velocity(const Population& population, const uint32_t* particle, const uint32_t* velocity,
                       uint32_t axis) {
    const rpfx::InstanceHeader& header = population.header;
    const std::array<float, 3> position = three_floats(particle);
    const float carried = point_from(header.pose_end, position)[axis] - point_from(header.pose_start, position)[axis];
    return vector_from(header.pose_end, three_floats(velocity))[axis] +
           static_cast<float>(carried / population.pool->asset().root().step());
}

/// The bits of one component, as the host gets them. `particle` points at the particle's first word.
uint32_t decode(const Population& population, const rpfx::Attribute& attribute, const uint32_t* particle,
                uint32_t component) {
    const size_t half = attribute.offset() + component * (attribute.encoding() == rpfx::Encoding::Half ? 1 : 2);
    const uint32_t word = particle[half / 2 * rpfx::page_lanes];
    const uint32_t* first = particle + size_t{attribute.offset()} / 2 * rpfx::page_lanes;
    switch (attribute.encoding()) {
        case rpfx::Encoding::LocalPosition:
            return std::bit_cast<uint32_t>(point_from(population.header.pose_end, three_floats(first))[component] +
                                           population.header.origin[component]);
        case rpfx::Encoding::LocalVelocity:
            return std::bit_cast<uint32_t>(carried_velocity(population, particle, first, component));
        case rpfx::Encoding::Position:
            return std::bit_cast<uint32_t>(std::bit_cast<float>(word) + population.header.origin[component]);
        case rpfx::Encoding::Half: return std::bit_cast<uint32_t>(half_to_float(word >> (half % 2 * 16) & 0xFFFF));
        case rpfx::Encoding::BirthTick: {
            const uint32_t ticks = population.header.steps * rpfx::ticks_per_step - word;
            const double seconds = ticks * population.pool->asset().root().step() / rpfx::ticks_per_step;
            return std::bit_cast<uint32_t>(static_cast<float>(seconds));
        }
        default: return word;
    }
}

const rpfx::Attribute* find_attribute(const rpfx::System& system, const char* name) {
    for (uint32_t i = 0; i < size_of(system.attributes()); ++i) {
        if (std::strcmp(text_of(system.attributes()->Get(i)->name()), name) == 0) return system.attributes()->Get(i);
    }
    return nullptr;
}

}  // namespace

rp_result rp_instance_read(rp_context* context, rp_instance instance, uint32_t system, const char* attribute,
                           void* values, size_t size) {
    Population found;
    RP_TRY(find_population(context, instance, system, found));
    RP_TRY(require(context, attribute, "attribute"));
    Errors& errors = context->services.errors;
    const rpfx::System& stored = found.pool->asset().system(system);
    const rpfx::Attribute* wanted = find_attribute(stored, attribute);
    if (wanted == nullptr) {
        return errors.fail(RP_ERROR_NOT_FOUND, "system '%s' does not store '%s'", text_of(stored.name()), attribute);
    }
    const size_t needed = size_t{found.ring.count} * wanted->components() * sizeof(uint32_t);
    if (size < needed) return errors.fail(RP_ERROR_ARGUMENT, "'%s' needs %zu bytes, not %zu", attribute, needed, size);
    if (needed > 0) RP_TRY(require(context, values, "values"));

    const bool is_spatial = wanted->components() == 3 && (wanted->encoding() == rpfx::Encoding::Position ||
                                                          wanted->encoding() == rpfx::Encoding::LocalPosition ||
                                                          std::strcmp(attribute, "velocity") == 0);
    const size_t each = wanted->components() * sizeof(uint32_t);
    for (uint32_t index = 0; index < found.ring.count; ++index) {
        const uint32_t* particle =
            found.words + address_of(found.ring, slot_of(found.ring, index), stored.particle_words());
        std::array<uint32_t, 4> bits{};
        for (uint32_t i = 0; i < wanted->components(); ++i) bits[i] = decode(found, *wanted, particle, i);
        if (is_spatial) {
            const auto own = std::bit_cast<std::array<float, 4>>(bits);
            std::memcpy(bits.data(), context->services.space.vector_out(own.data()).data(), each);
        }
        std::memcpy(static_cast<uint8_t*>(values) + index * each, bits.data(), each);
    }
    return RP_OK;
}
