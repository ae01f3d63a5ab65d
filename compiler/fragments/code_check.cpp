#include "fragments/code_check.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "document/text.h"

namespace rparticle {
namespace {

using Tokens = std::span<const std::string_view>;

struct Hook {
    /// The qualifiers and types of its arguments after Self.
    std::string_view arguments;
    /// The attributes that it cannot change, besides those that none can.
    std::vector<std::string_view> overwritten;
};

std::map<std::string_view, Hook> hooks_of(NodeKind kind) {
    const Hook birth{"inout Particle, Birth", {"mass", "radius"}};
    if (kind == NodeKind::Emitter)
        return {{"shape", {"inout Particle, inout Launch", {"position", "velocity", "mass", "radius"}}}};
    if (kind == NodeKind::Condition) return {{"holds", {"float"}}};
    if (kind == NodeKind::Shading || kind == NodeKind::Renderer) {
        std::map<std::string_view, Hook> hooks = {{"birth", birth},
                                                  {"stepped", {"inout Particle, inout Step"}},
                                                  {"adjust", {"inout Particle, Look, View, inout Vertex"}},
                                                  {"extend", {"Particle, Look, inout float"}},
                                                  {"warp", {"Particle, inout Pixel"}}};
        if (kind == NodeKind::Shading) hooks["shade"] = {"Particle, inout Pixel"};
        if (kind == NodeKind::Renderer)
            hooks.insert(
                {{"locate", {"inout Particle, uint"}}, {"vertex", {"Particle, Look, View, uint, inout Vertex"}}});
        return hooks;
    }
    std::map<std::string_view, Hook> hooks = {
        {"birth", birth}, {"refresh", {"inout Particle"}}, {"dress", {"Particle, inout Look"}}};
    for (const char* name : {"begin_step", "force", "constrain", "collided"})
        hooks[name] = {"inout Particle, inout Step", {"position"}};
    for (const char* name : {"move", "collide", "broke", "end_step", "stepped", "died", "relocate"})
        hooks[name] = {"inout Particle, inout Step"};
    if (kind == NodeKind::Field)
        hooks.insert({{"apply", {"Frame, inout Particle, inout Step", {"position"}}},
                      {"want", {"Frame, inout Particle", {"position"}}}});
    if (kind == NodeKind::Collider)
        hooks.insert({{"sweep", {"Particle, Path, out Contact"}},
                      {"may_touch", {"Particle, Path"}},
                      {"distance_to", {"vec3, out vec3"}},
                      {"outline", {"uint, inout Vertex"}}});
    return hooks;
}

struct Function {
    std::string_view name;
    /// As in "inout Particle", and the names that go with them.
    std::vector<std::string> types;
    std::vector<std::string_view> arguments;
    Tokens body;

    [[nodiscard]] std::string_view argument_of(std::string_view type) const {
        const size_t index = std::ranges::find(types, type) - types.begin();
        return index < arguments.size() ? arguments[index] : "";
    }
};

size_t find_closing(Tokens tokens, size_t opening, std::string_view closing) {
    size_t at = opening + 1;
    for (int depth = 1; at < tokens.size(); ++at) {
        depth += tokens[at] == tokens[opening] ? 1 : 0;
        if (tokens[at] == closing && --depth == 0) break;
    }
    return at;
}

void read_arguments(Tokens list, Function& function) {
    std::string type;
    for (size_t i = 0; i < list.size(); ++i) {
        if (i + 1 == list.size() || list[i + 1] == ",") {
            function.types.push_back(std::exchange(type, {}));
            function.arguments.push_back(list[i++]);
        } else if (list[i] != "const" && list[i] != "in") {
            type.append(type.empty() ? "" : " ").append(list[i]);
        }
    }
}

std::vector<Function> functions_in(Tokens tokens) {
    std::vector<Function> functions;
    for (size_t at = 1; at < tokens.size(); ++at) {
        if (tokens[at] != "(") continue;
        const size_t body = find_closing(tokens, at, ")") + 1;
        if (body >= tokens.size() || tokens[body] != "{") continue;
        const size_t end = find_closing(tokens, body, "}");
        read_arguments(
            tokens.subspan(at + 1, body - at - 2),
            functions.emplace_back(Function{.name = tokens[at - 1], .body = tokens.subspan(body, end - body)}));
        at = end;
    }
    return functions;
}

/// Whether what follows a name assigns to it, or to its components.
bool assigns(Tokens rest) {
    if (rest.size() > 2 && rest[0] == ".") rest = rest.subspan(2);
    if (rest.size() < 2) return false;
    return rest[0] == "=" ? rest[1] != "="
                          : std::string_view("+-*/").find(rest[0]) != std::string_view::npos && rest[1] == "=";
}

class HookChecker {
public:
    HookChecker(const Fragment& own, const NodeType& type, const Reporter& reporter)
        : own_(own), type_(type), reporter_(reporter), hooks_(hooks_of(type.kind)), tokens_(tokenize(own.text)) {
        std::erase(tokens_, "\n");
    }

    void check() const {
        const std::vector<Function> functions = functions_in(tokens_);
        for (const Function& function : functions) {
            if (!function.types.empty() && function.types[0] == "Self") check_properties(function);
            const auto call = std::ranges::search(function.body, std::array<std::string_view, 2>{function.name, "("});
            if (!call.empty() && std::ranges::count(functions, function.name, &Function::name) == 1)
                reporter_.error(place_of(call.front()), "a function cannot call itself in GLSL; use a loop");
            if (const auto hook = hooks_.find(function.name); hook != hooks_.end()) {
                check_hook(function, hook->second);
            } else if (std::ranges::count(function.types, "Self") > 0 &&
                       std::ranges::count(tokens_, function.name) == 1) {
                std::vector<std::string> names;
                names.reserve(hooks_.size());
                for (const auto& [name, other] : hooks_) names.emplace_back(name);
                reporter_.warning(
                    place_of(function.name),
                    fmt::format("nothing calls {}, which is not a hook of this {}{}", in_quotes(function.name),
                                kind_name(type_.kind), suggestion(function.name, names)));
            }
        }
    }

private:
    [[nodiscard]] Location place_of(std::string_view token) const {
        return Locator(own_.text).at(token.data() - own_.text.data());
    }

    void check_properties(const Function& function) const {
        std::vector<std::string> names = {"seed", "index"};
        for (const PropertySpec& spec : type_.properties) names.push_back(spec.name);
        const Tokens body = function.body;
        for (size_t i = 2; i < body.size(); ++i) {
            if (body[i - 2] == function.arguments[0] && body[i - 1] == "." && std::ranges::count(names, body[i]) == 0)
                reporter_.unknown(place_of(body[i]), "property", std::string(body[i]), names);
        }
    }

    void check_hook(const Function& function, const Hook& hook) const {
        const std::string wanted = fmt::format("Self, {}", hook.arguments);
        if (fmt::format("{}", fmt::join(function.types, ", ")) != wanted) {
            reporter_.error(place_of(function.name), fmt::format("{}() must take ({})", function.name, wanted));
            return;
        }
        if (function.types.back().starts_with("out ") &&
            std::ranges::count(function.body, function.arguments.back()) == 0)
            reporter_.error(place_of(function.arguments.back()),
                            in_quotes(function.arguments.back()) + " is never set");
        const Tokens body = function.body;
        for (size_t i = 2; i < body.size(); ++i) {
            if (body[i - 2] != function.argument_of("inout Particle") || body[i - 1] != "." ||
                !assigns(body.subspan(i + 1)))
                continue;
            if (body[i] == "age" || body[i] == "life" || std::ranges::count(hook.overwritten, body[i]) > 0)
                reporter_.warning(place_of(body[i]),
                                  fmt::format("what {}() makes of {} does not last, as it is worked out afterwards",
                                              function.name, in_quotes(body[i])));
        }
    }

    const Fragment& own_;
    const NodeType& type_;
    const Reporter& reporter_;
    std::map<std::string_view, Hook> hooks_;
    std::vector<std::string_view> tokens_;
};

void check_conditionals(const GlslFile& code, Diagnostics& diagnostics) {
    std::vector<const char*> open;
    std::string_view previous;
    for (const std::string_view token : tokenize(code.text)) {
        if (std::exchange(previous, token) != "#") continue;
        if (token.starts_with("if")) open.push_back(token.data());
        if (token == "endif" && !open.empty()) open.pop_back();
    }
    if (!open.empty())
        diagnostics.error(code.file, Locator(code.text).at(open.back() - code.text.data()), "this has no #endif");
}

void check_needs(const NodeType& type, const Reporter& reporter) {
    for (const auto& fragment : type.fragments) {
        for (const std::string& function : fragment->needs) {
            const auto supplies = [&](const auto& other) {
                return other != fragment && other->defined.contains(function);
            };
            if (std::ranges::none_of(type.fragments, supplies))
                reporter.error({1, 1},
                               fmt::format("this {} must define the function {}()", kind_name(type.kind), function));
        }
    }
}

void check_built_in_keys(const Fragment& own, const Reporter& reporter) {
    const auto any_property = [&](auto test) {
        return std::ranges::any_of(own.properties, [&](const PropertySpec& spec) {
            return test(spec) || std::ranges::any_of(spec.item, test);
        });
    };
    for (const auto& [key, is_there] :
         {std::pair("game_input", own.game_input != GameInput::None),
          {"body", own.body != Body::None},
          {"land", own.land != Landform::None},
          {"borrows", !own.borrows.empty()},
          {"memory", own.memory > 0},
          {"solver", !own.solver.empty() || !own.stages.empty() || !own.substep.empty()},
          {"baked", any_property([](const PropertySpec& spec) { return spec.is_constant; })},
          {"enables",
           !own.enables.empty() || any_property([](const PropertySpec& spec) { return !spec.enables.empty(); })}}) {
        if (is_there) reporter.error({2, 1}, "only a built-in fragment can have a " + in_quotes(key));
    }
    if (any_property([](const PropertySpec& spec) {
            return spec.type == PropertyType::Sound || spec.type == PropertyType::ColorMap;
        }))
        reporter.error({2, 1}, R"(only a built-in fragment can have a "sound" or a "color_map")");
}

/// A second definition would be blamed on the built-in fragment that comes later.
void check_clashes(const Fragment& own, const NodeType& type, const Reporter& reporter) {
    for (const auto& other : type.fragments) {
        for (const std::string& name : own.defined) {
            if (other.get() == &own || !other->defined.contains(name) || std::ranges::count(other->needs, name) > 0)
                continue;
            const std::vector<std::string_view> tokens = tokenize(own.text);
            reporter.error(Locator(own.text).at(std::ranges::find(tokens, name)->data() - own.text.data()),
                           fmt::format("{} is defined already, by {}", in_quotes(name), other->file));
        }
    }
}

}  // namespace

void check_user_code(const GlslFile& code, Diagnostics& diagnostics) {
    static const Names forbidden = {"buffer",
                                    "layout",
                                    "shared",
                                    "uniform",
                                    "group_words",
                                    "inbox_words",
                                    "instance_words",
                                    "mark_words",
                                    "outbox_address",
                                    "outbox_words",
                                    "particle_words",
                                    "ring_words",
                                    "shared_words",
                                    "state_words",
                                    "table_words",
                                    "load_group",
                                    "particle_address",
                                    "ring_word",
                                    "select_instance",
                                    "selected_instance",
                                    "instance_record",
                                    "GROUP_INDEX",
                                    "IN_BIRTH_PASS",
                                    "MARK_DEAD",
                                    "STORE_EMISSION",
                                    "SCRIPT",
                                    "order_words",
                                    "ORDER_WORD",
                                    "game_depth_image",
                                    "WORK",
                                    "KEPT",
                                    "SOLVING",
                                    "particle_after"};
    Locator locator(code.text);
    std::string_view previous;
    std::vector<const char*> open_braces;
    for (const std::string_view token : tokenize(code.text)) {
        if (token == "{") open_braces.push_back(token.data());
        if (token == "}" && !open_braces.empty()) open_braces.pop_back();
        const bool is_directive = std::exchange(previous, token) == "#" &&
                                  (token == "extension" || token == "line" || token == "version" || token == "#");
        if (!is_directive && !token.starts_with("gl_") && !forbidden.contains(token)) continue;
        diagnostics.error(
            code.file, locator.at(token.data() - code.text.data()),
            fmt::format("a fragment cannot use {}{}: it sees one particle, and runs alike on the CPU and the GPU",
                        is_directive ? "#" : "", token));
    }
    check_conditionals(code, diagnostics);
    // Branches of an #if may each open the same brace.
    if (open_braces.empty() || code.text.find("#if") != std::string::npos) return;
    diagnostics.error(code.file, Locator(code.text).at(open_braces.back() - code.text.data()),
                      "this brace is never closed");
}

void check_fragment(const Fragment& own, const NodeType& type, Diagnostics& diagnostics) {
    const Reporter reporter(own.file, diagnostics);
    const size_t errors = diagnostics.error_count();
    if (!own.is_built_in) check_user_code(own, diagnostics);
    if (!own.is_built_in) check_built_in_keys(own, reporter);
    check_needs(type, reporter);
    check_clashes(own, type, reporter);
    if (!own.is_built_in && diagnostics.error_count() == errors) HookChecker(own, type, reporter).check();
}

}  // namespace rparticle
