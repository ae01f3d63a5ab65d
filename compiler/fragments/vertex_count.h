// A header's "vertices": a number, or a list of factors. A factor is a number, the name of a fixed integer property, or
// a list of such terms to add up.
#pragma once

#include <functional>

#include "document/reporter.h"
#include "fragments/fragment.h"

namespace rparticle {

void check_vertex_count(const Json& vertices, const std::vector<PropertySpec>& properties, bool is_of_bodies,
                        const Reporter& reporter);

/// For one that has passed the check.
double count_vertices(const Json& vertices, const std::function<double(const std::string&)>& property);

}  // namespace rparticle
