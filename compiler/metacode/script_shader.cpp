#include "metacode/script_shader.h"

#include <fmt/format.h>

#include <functional>

namespace rparticle {
namespace {

constexpr std::string_view main_function = R"(void main() {
    Group group = load_group(GROUP_INDEX);
    uint lane = gl_LocalInvocationID.x;
    if (!in_use(group, lane)) return;
    select_instance(group.element + lane);
    if ((record_uint(RECORD_FLAGS) & INSTANCE_STEPPING) == 0u) return;
    run_script();
}
)";

class ScriptGlue {
public:
    ScriptGlue(const Script& script, const SystemCode& code, const Library& library)
        : script_(script), linker_(code, library, ShaderStage::Compute) {
        for (const NodeCode& node : code.nodes()) codes_[node.node] = &node;
    }

    /// It defines what script.glsl declares.
    Source link() {
        linker_.include("script.glsl");
        std::string setting;
        std::string beginning;
        std::string ending;
        for (const auto& [word, starts_off] : script_.switches) {
            if (starts_off) setting += fmt::format("    SCRIPT({}u) = SWITCH_OFF | SWITCH_DEAF;\n", word);
            beginning += fmt::format("    rest_switch({}u);\n", word);
            ending += fmt::format("    time_switch({}u);\n", word);
        }
        for (const auto& [name, word] : script_.ears) ending += fmt::format("    SCRIPT({}u) = 0u;\n", word);
        add("void set_switches()", setting);
        add("void begin_turn()", beginning + calls(script_.states, "begin"));
        add("void end_turn()", calls(script_.states, "finish") + ending);
        for (const char* hook : {"enter", "stay", "leave"})
            add(fmt::format("void {}_state(uint state)", hook),
                by_state([&](const Node& state) { return calls(state.parts, hook); }));
        add("uint choose_state(uint state)", "    uint next = 0u;\n" + by_state([&](const Node& state) {
                                                 return choosing(state);
                                             }) + "    return next;\n");
        linker_.add(std::string(main_function));
        return linker_.finish();
    }

private:
    void add(const std::string& signature, const std::string& body) {
        linker_.add(
            fmt::format("{} {{\n    Particle p = visitor();\n    float time = record_float(RECORD_TIME_START);\n{}}}\n",
                        signature, body));
    }

    std::string calls(const std::vector<Node>& nodes, std::string_view hook) {
        std::string statements;
        for (const Node& node : nodes) {
            const auto code = codes_.find(&node);
            if (code != codes_.end() && code->second->has_hook(hook) && node.type->is_built_in())
                statements += fmt::format("    {}{}({});\n", code->second->prefix, hook, linker_.self(*code->second));
            statements += calls(node.parts, hook);
        }
        return statements;
    }

    std::string by_state(const std::function<std::string(const Node&)>& statements_of) const {
        std::string branches;
        for (size_t i = 0; i < script_.states.size(); ++i) {
            const std::string statements = statements_of(script_.states[i]);
            if (!statements.empty()) branches += fmt::format("    if (state == {}u) {{\n{}    }}\n", i + 1, statements);
        }
        return branches;
    }

    std::string choosing(const Node& state) {
        std::string statements;
        for (const Node& transition : state.parts) {
            if (transition.type->kind != NodeKind::Transition) continue;
            std::string test = "next == 0u";
            for (const Node& condition : transition.parts) {
                const NodeCode& code = *codes_.at(&condition);
                test += fmt::format(" && {}holds({}, p.age)", code.prefix, linker_.self(code));
            }
            statements += fmt::format("    if ({}) {{\n    next = {}u;\n{}    }}\n", test,
                                      transition.property("to").choice, calls(transition.parts, "take"));
        }
        return statements;
    }

    const Script& script_;
    Linker linker_;
    std::map<const Node*, const NodeCode*> codes_;
};

}  // namespace

Source link_script(const Script& script, const SystemCode& code, const Library& library) {
    return ScriptGlue(script, code, library).link();
}

}  // namespace rparticle
