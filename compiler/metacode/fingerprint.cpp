#include "metacode/fingerprint.h"

#include <ranges>

#include "metacode/events.h"

namespace rparticle {
namespace {

/// Lengths go before all texts and lists, so that no two can run into each other.
class Fingerprint {
public:
    template <class... Parts>
    void add(const Parts&... parts) {
        (add_one(parts), ...);
    }

    std::string bytes;

private:
    template <class Part>
    void add_one(const Part& part) {
        if constexpr (std::is_convertible_v<Part, std::string_view>) {
            add_one(std::string_view(part).size());
            bytes += part;
        } else if constexpr (std::ranges::range<Part>) {
            add_one(std::ranges::size(part));
            for (const auto& item : part) add_one(item);
        } else {
            static_assert(std::is_arithmetic_v<Part> || std::is_enum_v<Part>);
            bytes.append(reinterpret_cast<const char*>(&part), sizeof part);
        }
    }

    template <class Part>
    void add_one(const std::optional<Part>& part) {
        add(part.has_value(), part.value_or(Part()));
    }

    template <class First, class Second>
    void add_one(const std::pair<First, Second>& pair) {
        add(pair.first, pair.second);
    }

    void add_one(const NodeCode* node) { add_one(node == nullptr ? std::string() : node->prefix); }
    void add_one(const Code& code) { add(code.text, code.includes); }
    void add_one(const Call& call) { add(call.node, call.hook); }
    void add_one(const AttributeSpec& spec) { add(spec.name, spec.type); }
    void add_one(const Attribute& attribute) { add(attribute.spec); }
    void add_one(const BoundTexture& texture) { add(texture.binding, texture.settings); }
    void add_one(const Varying& varying) { add(varying.source, varying.value, varying.node); }
    void add_one(const Inlet& inlet) {
        add(inlet.emitter, inlet.link.has_value(), inlet.state_word, inlet.salt, inlet.brood);
    }

    void add_one(const NodeCode& code) {
        const Node& node = *code.node;
        add(node.type->kind, node.type->name, node.label, code.prefix, code.names, code.declarations, code.constants,
            code.holding, code.textures);
    }

    void add_one(const RendererCode& code) {
        add(code.nodes, code.images, code.textures, code.varyings.all(), code.draws_back_first, code.vertices,
            code.order, code.node().property("blend").choice);
    }
};

}  // namespace

std::string fingerprint_of(const SystemCode& system, const Library& library, const BuildOptions& options) {
    Fingerprint print;
    print.add(library.digest(), options.preview, options.keep_state, options.attribute_shaders, options.keeps_bounds);
    print.add(system.nodes(), system.attributes, system.inlets, system.renderers, system.lights, system.pinned,
              system.step_seconds, system.constants, system.is_local, system.survives_hits, system.sweeps_again,
              system.newborns_may_expire, system.record_words, system.state_words, system.outbox_words);
    print.add(system.initialization(std::nullopt), system.simulation(), system.appearing(), system.raises.size());
    for (const uint32_t link : system.raises) print.add(first_outbox_row(system.effect, link));
    for (const Inlet& inlet : system.inlets) {
        if (inlet.link) print.add(receiving(system.effect.links[*inlet.link]));
    }
    return std::move(print.bytes);
}

}  // namespace rparticle
