// What the compiler says of scripts, and what they cost.
#include "scripts/scripted.h"

namespace rparticle::test {
namespace {

using testing::HasSubstr;

/// For a file in the scratch folder.
std::string said_of(const std::string& text) {
    Diagnostics diagnostics;
    shared_compiler().build(text, scratch_folder() / "fx", {}, diagnostics);
    return diagnostics.text();
}

TEST(ScriptChecks, faults_are_named_with_their_place) {
    save("states.rparticle", scripted(state("a", "")));
    save("noise.wav", "RIFF and nothing more");
    save("empty.wav", wave_file({}, 8000));
    const std::string more = "'parameters': {'tint': {'type': 'color'}}";
    for (const auto& [states, message] : std::vector<std::pair<std::string, std::string>>{
             {state("idle", "", after(1, "idel")),
              R"(error: state "idle", transition: unknown state "idel"; did you mean "idle"?)"},
             {state("a", "{'type': 'start', 'emitter': 'x'}"), R"(state "a", action: unknown emitter "x")"},
             {state("a", "{'type': 'create', 'subeffect': 'x'}"), R"(unknown subeffect "x")"},
             {state("a", "{'type': 'set', 'parameter': 'tint'}"),
              R"(parameter "tint" needs an action of type "set_color")"},
             {state("a", "{'type': 'cue', 'file': 'noise.wav'}"), R"(cannot read "noise.wav": it is not a WAV)"},
             {state("a", "{'type': 'cue', 'file': 'empty.wav'}"), R"(cannot read "empty.wav")"},
             {state("a", "{'type': 'stop'}"), R"(warning: state "a", action: it does nothing without its "emitter")"},
             {state("a", tell("x", "self")), R"(warning: state "a", action: no transition listens for "x")"},
             {state("a", "") + ", " + state("b", ""), R"(warning: state "b": no transition leads here)"},
             {state("a", "", "{'to': 'a', 'when': {'type': 'event', 'system': 's'}}"), "it never holds"}})
        EXPECT_THAT(said_of(scripted(states, {.top = more})), HasSubstr(message));
    EXPECT_THAT(said_of(Sketch{.top = "'subeffects': {'x': {'file': 'states.rparticle'}}"}),
                HasSubstr("a subeffect cannot have states"));
}

TEST(ScriptChecks, the_most_states_compile_and_one_more_is_refused) {
    std::string states;
    for (int i = 0; i < 64; ++i)
        states +=
            (i == 0 ? "" : ", ") + state(std::to_string(i), tell("x"), after(0, std::to_string(std::min(i + 1, 63))));
    const auto host = best_cpu.make_host();
    Player player(*host, load_effect(*host, scripted(states)), RP_BACKEND_CPU, 0);
    player.play(step);
    rp_script_status status{sizeof status};
    host->check(rp_instance_get_script(host->context(), player.instance, &status));
    EXPECT_STREQ(status.state, "63");
    EXPECT_EQ(status.loops, 1);
    EXPECT_THAT(diagnostics_of(scripted(states + ", " + state("64", ""))),
                HasSubstr("there are 65, and the limit is 64"));
}

TEST(ScriptChecks, what_is_switched_off_is_left_out_with_the_ways_to_it) {
    const Build built = build(scripted("'a': {'enabled': false}, " + state("b", "", after(0, "a"))));
    EXPECT_THAT(built.asset.script->states, testing::ElementsAre("b"));
    EXPECT_EQ(build(scripted("'a': {'enabled': false}")).asset.script, nullptr);
}

TEST(ScriptChecks, a_system_that_the_script_does_not_name_has_the_same_kernels) {
    const auto sizes = [](const Build& built) {
        std::vector<size_t> words;
        words.reserve(built.asset.passes.size());
        for (const auto& pass : built.asset.passes) words.push_back(pass->kernel->program.size());
        return words;
    };
    Sketch plain = fountain();
    plain.system += ", 'capacity': 2000";
    EXPECT_EQ(sizes(build(scripted(state("a", tell("x")), plain))), sizes(build(plain)));
}

TEST(ScriptChecks, a_preview_takes_other_numbers_without_a_new_shader) {
    const auto with = [](double seconds) {
        return build(scripted(state("a", "", after(seconds, "a"))), {.preview = true});
    };
    const Build first = with(1);
    const size_t compilations = shared_compiler().shaders.compilations();
    EXPECT_EQ(with(2).asset.structure_hash, first.asset.structure_hash);
    EXPECT_EQ(shared_compiler().shaders.compilations(), compilations);
}

}  // namespace
}  // namespace rparticle::test
