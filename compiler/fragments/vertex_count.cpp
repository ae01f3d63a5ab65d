#include "fragments/vertex_count.h"

#include <algorithm>
#include <cmath>
#include <span>

#include "rpfx/container.h"

namespace rparticle {
namespace {

std::span<const Json> one_or_more(const Json& json) {
    return json.is(Json::Kind::Array) ? std::span(json.items) : std::span(&json, 1);
}

}  // namespace

void check_vertex_count(const Json& vertices, const std::vector<PropertySpec>& properties, bool is_of_bodies,
                        const Reporter& reporter) {
    std::vector<std::string> names;
    if (is_of_bodies) names = {"body_faces", "body_lines"};
    for (const PropertySpec& spec : properties) {
        if (spec.type == PropertyType::Integer && spec.is_fixed) names.push_back(spec.name);
    }
    const std::span<const Json> factors = one_or_more(vertices);
    if (factors.empty() || !factors[0].is(Json::Kind::Number) || std::fmod(factors[0].number, 3) != 0)
        reporter.expected(factors.empty() ? vertices : factors[0], "a multiple of 3, as each three make a triangle");
    for (const Json& factor : factors) {
        for (const Json& term : one_or_more(factor)) {
            if (!term.is(Json::Kind::String)) {
                (void)reporter.whole_number(term, 1, rpfx::max_particle_vertices);
            } else if (std::ranges::count(names, term.text) == 0) {
                reporter.unknown(term.location, "fixed integer", term.text, names);
            }
        }
    }
}

double count_vertices(const Json& vertices, const std::function<double(const std::string&)>& property) {
    double product = 1;
    for (const Json& factor : one_or_more(vertices)) {
        double sum = 0;
        for (const Json& term : one_or_more(factor))
            sum += term.is(Json::Kind::String) ? property(term.text) : term.number;
        product *= sum;
    }
    return product;
}

}  // namespace rparticle
