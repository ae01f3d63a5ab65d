#include "particle_tables.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>

namespace rparticle::cli {
namespace {

std::string csv_field(std::string_view text) {
    if (text.find_first_of(",\"\r\n") == std::string_view::npos) return std::string(text);
    std::string field = "\"";
    for (const char c : text) field.append(c == '"' ? 2 : 1, c);
    return field + '"';
}

void append_rows(const PlayedSystem& system, std::string& csv) {
    const std::string name = csv_field(system.info.name);
    const Particles& particles = system.particles;
    const auto out = std::back_inserter(csv);
    for (size_t i = 0; i < particles.count; ++i) {
        csv += name + ',';
        if (!particles.ids.empty()) fmt::format_to(out, "{}", particles.ids[i]);
        csv += ',';
        if (!particles.ages.empty()) fmt::format_to(out, "{}", particles.ages[i]);
        for (const auto* vectors : {&particles.positions, &particles.velocities}) {
            for (size_t axis = 0; axis < 3; ++axis) {
                csv += ',';
                // Adding zero turns -0 into 0.
                if (!vectors->empty()) fmt::format_to(out, "{}", (*vectors)[i][axis] + 0.0F);
            }
        }
        csv += "\r\n";
    }
}

void append_little_endian(uint32_t word, std::string& bytes) {
    for (int shift = 0; shift < 32; shift += 8) bytes += static_cast<char>(word >> shift);
}

void append_floats(std::span<const float> numbers, std::string& bytes) {
    for (const float number : numbers) append_little_endian(std::bit_cast<uint32_t>(number), bytes);
}

template <class Column>
bool all_store(std::span<const PlayedSystem> systems, Column Particles::* column) {
    return std::ranges::all_of(systems, [&](const PlayedSystem& system) {
        return (system.particles.*column).size() == system.particles.count;
    });
}

/// A header is ASCII, and some readers end it at the first "end_header" anywhere.
std::string ply_comment(std::string_view text) {
    constexpr size_t max_bytes = 64;
    std::string comment;
    for (const char c : text.substr(0, max_bytes)) {
        const auto byte = static_cast<uint8_t>(c);
        const bool is_plain = byte >= ' ' && byte <= '~' && c != '%' && (c != '_' || !comment.ends_with("end"));
        comment += is_plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
    }
    return comment;
}

}  // namespace

std::string csv_table(std::span<const PlayedSystem> systems) {
    std::string csv = "system,id,age,px,py,pz,vx,vy,vz\r\n";
    for (const PlayedSystem& system : systems) append_rows(system, csv);
    return csv;
}

std::string ply_table(std::span<const PlayedSystem> systems) {
    const bool has_velocity = all_store(systems, &Particles::velocities);
    const bool has_age = all_store(systems, &Particles::ages);
    const bool has_id = all_store(systems, &Particles::ids);
    std::string ply = "ply\nformat binary_little_endian 1.0\ncomment rparticle: metres and seconds, +Y up\n";
    size_t count = 0;
    for (size_t index = 0; index < systems.size(); ++index) {
        ply += fmt::format("comment system {} {}\n", index, ply_comment(systems[index].info.name));
        count += systems[index].particles.positions.size();
    }
    ply += fmt::format("element vertex {}\nproperty float x\nproperty float y\nproperty float z\n", count);
    if (has_velocity) ply += "property float vx\nproperty float vy\nproperty float vz\n";
    if (has_age) ply += "property float age\n";
    if (has_id) ply += "property uint id\n";
    ply += "property int system\nend_header\n";
    for (uint32_t index = 0; index < systems.size(); ++index) {
        const Particles& particles = systems[index].particles;
        for (size_t i = 0; i < particles.positions.size(); ++i) {
            append_floats(particles.positions[i], ply);
            if (has_velocity) append_floats(particles.velocities[i], ply);
            if (has_age) append_floats({&particles.ages[i], 1}, ply);
            if (has_id) append_little_endian(particles.ids[i], ply);
            append_little_endian(index, ply);
        }
    }
    return ply;
}

}  // namespace rparticle::cli
