// Refusing a model, and the limits that it must meet before assimp reads it.
#pragma once

#include <stdexcept>
#include <string_view>

namespace rparticle {

/// Its message is the problem.
struct ModelRefusal : std::runtime_error {
    using std::runtime_error::runtime_error;
};

[[noreturn]] void refuse_as_damaged(std::string_view detail);

/// Throws ModelRefusal if the nodes are too many, too deep or in a loop. assimp recurses over nodes and copies the
/// shared ones, so they have to be measured before it gets there. `extension` is in lower case, with its dot.
void check_model_hierarchy(std::string_view bytes, std::string_view extension);

}  // namespace rparticle
