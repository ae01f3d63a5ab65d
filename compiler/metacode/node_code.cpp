#include "metacode/node_code.h"

#include <fmt/format.h>

#include <algorithm>

#include "document/land_check.h"

namespace rparticle {
namespace {

/// A struct, and the arguments that construct it.
struct Record {
    std::vector<std::string> members;
    std::vector<std::string> values;

    void add(const std::string& type, const std::string& name, std::string value) {
        members.push_back(fmt::format("    {} {};\n", type, name));
        values.push_back(std::move(value));
    }
};

/// Halves the range at each branch, so that a long list costs little.
std::string choose_item(const std::vector<std::string>& items, size_t first, size_t end) {
    if (end - first == 1) return fmt::format("item = {};\n", items[first]);
    const size_t middle = (first + end) / 2;
    return fmt::format("if (i < {}) {{\n    {}    }} else {{\n    {}    }}\n", middle,
                       choose_item(items, first, middle), choose_item(items, middle, end));
}

class NodeCoder {
public:
    NodeCoder(NodeCode& code, const NodeContext& context)
        : code_(code), coder_(context.coder), resources_(context.resources), attributes_(context.attributes) {}

    void write(size_t index) {
        add_constant("uint", "index", fmt::format("{}u", index));
        self_.add("uint", "seed", coder_.integer(code_.node->salt));
        if (code_.node->type->game_input != GameInput::None)
            self_.add("uint", "game_input", coder_.integer(resources_.input_word_of(*code_.node)));
        if (code_.node->type->body != Body::None)
            self_.add("uint", "body", coder_.integer(resources_.body_of(*code_.node)));
        add_words();
        for (const Property& property : code_.node->properties) {
            const bool is_only_in_body = property.spec->type == PropertyType::List || is_baked(property.spec->type);
            if (property.spec->is_constant && is_only_in_body) continue;
            switch (property.spec->type) {
                case PropertyType::Choice: add_choice(property); break;
                case PropertyType::Bool:
                    add_constant("bool", property.spec->name, property.choice != 0 ? "true" : "false");
                    break;
                case PropertyType::Image: add_image(property); break;
                case PropertyType::Cube: add_cube(property); break;
                case PropertyType::List: add_list(property); break;
                case PropertyType::Anchor: add_anchor(property); break;
                case PropertyType::Id:
                    self_.add("uint", property.spec->name, fmt::format("{}u", property.choice));
                    break;
                case PropertyType::Name:
                    if (is_of_script()) add_constant("uint", property.spec->name, fmt::format("{}u", property.choice));
                    break;
                case PropertyType::Sound: break;
                case PropertyType::Integer: add_integer(property); break;
                default: is_baked(property.spec->type) ? add_table(property) : add_value(property);
            }
        }
        const std::string type = declare("Self");
        code_.declarations.text += fmt::format(
            "struct {0} {{\n{1}}};\n{0} {2}(Particle p, float time) {{\n    return {0}(\n        {3});\n}}\n", type,
            fmt::join(self_.members, ""), declare("self_at"), fmt::join(self_.values, ",\n        "));
    }

private:
    std::string declare(const std::string& name) {
        code_.names.insert(name);
        return code_.prefix + name;
    }

    void add_constant(const std::string& type, const std::string& name, const std::string& value) {
        self_.add(type, name, value);
        code_.constants[name] = value;
    }

    [[nodiscard]] bool is_of_script() const {
        return code_.node->type->kind == NodeKind::Condition || code_.node->type->kind == NodeKind::Action;
    }

    /// Where its script's words and its land's tables are.
    void add_words() {
        const Node& node = *code_.node;
        if (node.type->mentions("script_word"))
            add_constant("uint", "script_word", fmt::format("{}u", node.script_word));
        for (const auto& [form, name] : {std::pair(Landform::Terrain, "terrain_map"), {Landform::Water, "wave_map"}}) {
            if (const Node* land = land_under(node, form))
                self_.add("uint", name, coder_.integer(resources_.map_of(*land)));
        }
    }

    void add_anchor(const Property& property) {
        const bool is_in_games_world = property.text == "world" && code_.node->type->game_input != GameInput::None;
        code_.declarations.includes.insert("frame.glsl");
        add_constant("uint", property.spec->name, is_in_games_world ? "ANCHOR_GAME_WORLD" : coder_.anchor(property));
    }

    void add_given(const Property& property) {
        code_.declarations.text +=
            fmt::format("const bool {} = {};\n", declare(property.spec->name + "_given"), !property.text.empty());
    }

    void add_integer(const Property& property) {
        if (property.spec->is_fixed) {
            add_constant("int", property.spec->name, fmt::format("({})", property.integer()));
        } else {
            self_.add("int", property.spec->name,
                      "int(" + coder_.integer(static_cast<uint32_t>(property.integer())) + ")");
        }
    }

    void add_table(const Property& property) {
        const bool is_missing = is_path(property.spec->type) && property.text.empty();
        if (property.spec->type == PropertyType::Model) add_given(property);
        self_.add("uint", property.spec->name, coder_.integer(is_missing ? 0 : resources_.place_of(property)));
    }

    void add_value(const Property& property) {
        const std::string& name = property.spec->name;
        if (code_.node->type->mentions(name + "_is_steady")) {
            const bool is_held = property.sampling == Sampling::Birth && code_.node->type->kind != NodeKind::Emitter;
            code_.declarations.text += fmt::format("const bool {} = {};\n", declare(name + "_is_steady"),
                                                   is_held || is_static(property.value));
        }
        const int width = value_width(property.spec->type);
        if (property.value.form == Value::Form::Constant && !coder_.is_preview()) {
            add_constant(float_type(width), name, "(" + coder_.property(property, code_.declarations.includes) + ")");
            return;
        }
        // An emitter has nothing to do with a particle after its birth.
        if (property.sampling != Sampling::Birth || code_.node->type->kind == NodeKind::Emitter) {
            self_.add(float_type(width), name, coder_.property(property, code_.declarations.includes));
            return;
        }
        const std::string held = code_.prefix + "held_" + name;
        const std::string label = code_.node->type->kind == NodeKind::System ? name : code_.node->id + "." + name;
        attributes_.push_back({{held, static_cast<AttributeType>(width - 1)}, label});
        code_.holding.text += fmt::format("    p.{} = {};\n", held, coder_.property(property, code_.holding.includes));
        self_.add(float_type(width), name, "p." + held);
    }

    void add_choice(const Property& property) {
        const PropertySpec& spec = *property.spec;
        for (size_t i = 0; i < spec.choices.size(); ++i) {
            code_.declarations.text +=
                fmt::format("const int {} = {};\n", declare(spec.name + "_" + spec.choices[i]), i);
        }
        add_constant("int", spec.name, code_.prefix + spec.name + "_" + spec.choices.at(property.choice));
    }

    [[nodiscard]] const BoundTexture* texture_of(const Property& property) const {
        const auto found = std::ranges::find(code_.textures, &property, &BoundTexture::property);
        return found == code_.textures.end() ? nullptr : &*found;
    }

    void add_image(const Property& property) {
        const BoundTexture* texture = texture_of(property);
        add_given(property);
        code_.declarations.text +=
            fmt::format("vec4 {}(vec2 uv) {{ return {}; }}\n", declare(property.spec->name + "_sample"),
                        texture == nullptr ? "vec4(1.0)" : texture->settings->prefix + "read(uv)");
    }

    void add_cube(const Property& property) {
        const BoundTexture* texture = texture_of(property);
        const std::string cube = declare(property.spec->name + "_cube");
        std::string& text = code_.declarations.text;
        add_given(property);
        if (texture != nullptr)
            text += fmt::format("layout(set = 1, binding = {}) uniform samplerCube {};\n", texture->binding, cube);
        text +=
            fmt::format("vec4 {}(vec3 way, float blur) {{ return {}; }}\n", declare(property.spec->name + "_sample"),
                        texture == nullptr ? "vec4(0.0)" : "SAMPLE_CUBE(" + cube + ", way, blur)");
    }

    void add_list(const Property& property) {
        const PropertySpec& spec = *property.spec;
        const std::string type = declare(spec.name + "_Item");
        Record shape;
        for (const PropertySpec& field : spec.item) shape.add(float_type(value_width(field.type)), field.name, "");
        std::vector<std::string> items;
        for (const std::vector<Property>& item : property.items) {
            std::vector<std::string> values;
            values.reserve(item.size());
            for (const Property& field : item) values.push_back(coder_.property(field, code_.declarations.includes));
            items.push_back(fmt::format("{}({})", type, fmt::join(values, ", ")));
        }
        code_.declarations.text += fmt::format(
            "struct {0} {{\n{1}}};\nconst int {2} = {3};\n{0} {4}(int i, float time) {{\n    {0} "
            "item;\n    {5}    return item;\n}}\n",
            type, fmt::join(shape.members, ""), declare(spec.name + "_count"), items.size(),
            declare(spec.name + "_item"), items.empty() ? "\n" : choose_item(items, 0, items.size()));
    }

    NodeCode& code_;
    ValueCoder& coder_;
    const Resources& resources_;
    std::vector<Attribute>& attributes_;
    Record self_;
};

}  // namespace

NodeCode::NodeCode(const Node& node, size_t number, size_t index, std::vector<BoundTexture> textures,
                   const NodeContext& context)
    : node(&node), prefix(fmt::format("n{}_", number)), textures(std::move(textures)) {
    for (const auto& fragment : node.type->fragments) names.insert(fragment->defined.begin(), fragment->defined.end());
    for (const AttributeSpec& spec : node.type->attributes) {
        Attribute attribute{spec, spec.name};
        if (attribute.spec.type == AttributeType::Tick && node.type->kind == NodeKind::System) attribute.label = "age";
        if (attribute.label.starts_with(own_attribute_prefix)) {
            attribute.spec.name.insert(0, prefix);
            attribute.label = node.id + "." + attribute.label.substr(own_attribute_prefix.size());
        }
        const auto same = [&](const Attribute& other) { return other.spec.name == attribute.spec.name; };
        if (std::ranges::none_of(context.attributes, same)) context.attributes.push_back(attribute);
    }
    NodeCoder(*this, context).write(index);
}

}  // namespace rparticle
