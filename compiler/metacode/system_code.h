#pragma once

#include "metacode/node_code.h"
#include "metacode/options.h"

namespace rparticle {

/// One entry of a list: a function that a node's fragments define.
struct Call {
    const NodeCode* node;
    std::string_view hook;
};

using Calls = std::vector<Call>;

/// What all of a system's shaders are linked from. It refers to the effect, which must outlive it.
class SystemCode {
public:
    SystemCode(const Effect& effect, const System& system, const BuildOptions& options);
    SystemCode(const SystemCode&) = delete;
    SystemCode& operator=(const SystemCode&) = delete;

    /// Without an emitter: what every birth has in common.
    [[nodiscard]] Calls initialization(std::optional<size_t> emitter) const;
    [[nodiscard]] Calls simulation() const;
    [[nodiscard]] Calls rendering(size_t renderer) const;

    [[nodiscard]] std::span<const NodeCode> nodes() const { return nodes_; }
    [[nodiscard]] std::span<const NodeCode> emitters() const {
        return nodes().subspan(emitters_at_, renderers_at_ - emitters_at_);
    }
    [[nodiscard]] std::span<const NodeCode> renderers() const { return nodes().subspan(renderers_at_); }
    [[nodiscard]] size_t attribute_index(std::string_view name) const;

    std::vector<Attribute> attributes;
    Code step_seconds;
    /// For each emitter, an expression for the salt of its particles' keys.
    std::vector<std::string> birth_salts;
    bool newborns_may_expire = true;
    uint32_t record_words = 0;
    std::vector<uint32_t> table;

private:
    /// The system, its fields, its colliders, its emitters, its renderers.
    std::vector<NodeCode> nodes_;
    size_t emitters_at_ = 0;
    size_t renderers_at_ = 0;
};

}  // namespace rparticle
