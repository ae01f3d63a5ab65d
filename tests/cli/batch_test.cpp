// What a build engineer relies on: reruns, budgets, reports and interruptions.
#include <csignal>
#include <set>

#include "cli/program.h"

namespace rparticle::test {
namespace {

namespace fs = std::filesystem;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;

/// It compiles in no time.
const std::string blank = json("{'rparticle': 1}");
const std::string with_warning = json("{'rparticle': 1,\n'loop': true}");

std::string field_fragment(const std::string& code, const std::string& includes = "") {
    return "/* rparticle fragment 1\n{\"kind\": \"field\"}\n*/\n" + includes +
           "void apply(Self self, Frame frame, inout Particle p, inout Step step) { " + code + " }\n";
}

std::string undrawn(const std::string& field) {
    return Sketch{.emitter = burst(1), .fields = {field}, .system = "'render': []"};
}

Json json_of(const Outcome& outcome) {
    Diagnostics diagnostics;
    const std::optional<Json> report = read_json(outcome.out, "", diagnostics);
    if (!report) throw std::runtime_error(diagnostics.text() + outcome.err);
    return *report;
}

/// The names of the effects that a call really compiled.
std::vector<std::string> compiled_by(const std::string& arguments, const std::string& program = RPARTICLE_PROGRAM) {
    const Outcome outcome = shell(fmt::format("'{}' compile --json {}", program, arguments));
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    std::vector<std::string> names;
    const Json report = json_of(outcome);
    for (const Json& effect : report.find("effects")->items) {
        if (effect.find("status")->text == "compiled") names.push_back(fs::path(effect.find("source")->text).stem());
    }
    return names;
}

std::set<std::string> names_in(const std::string& folder) {
    std::set<std::string> names;
    for (const fs::path& path : fs::directory_iterator(scratch_folder() / folder)) names.insert(path.filename());
    return names;
}

class Batch : public testing::Test {
    void SetUp() override {
        for (const fs::path& path : fs::directory_iterator(scratch_folder())) fs::remove_all(path);
    }
};

TEST_F(Batch, one_bad_file_gives_status_1_and_is_named_and_the_rest_are_built) {
    for (const char* name : {"a", "c", "deep/d"}) save(fmt::format("fx/{}.rparticle", name), blank);
    save("fx/b.rparticle", "{");
    // A failure must not pass for done the second time.
    for (const char* jobs : {"1", "4"}) {
        const Outcome outcome = run(fmt::format("compile fx -o out -j {}", jobs));
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, testing::StartsWith("fx/b.rparticle:1:2: error: "));
        EXPECT_THAT(names_in("out"), ElementsAre(".rparticle-cache", "a.rpfx", "c.rpfx", "deep"));
    }
    save("fx/b.rparticle", blank);
    fs::create_directories(scratch_folder() / "out/b.rpfx");
    const Outcome unwritable = run("compile fx -o out");
    EXPECT_EQ(unwritable.status, 1);
    EXPECT_THAT(unwritable.err, HasSubstr("out/b.rpfx: error: cannot write it"));
}

TEST_F(Batch, a_rerun_goes_by_content_and_not_by_date) {
    const fs::path texture = save("fx/dot.tga", image_file(1, 1, {255, 0, 0, 255}));
    save("fx/dotted.rparticle", std::string(Sketch{.emitter = burst(1), .system = "'render': {'texture': 'dot.tga'}"}));
    save("fx/blank.rparticle", blank);
    EXPECT_THAT(compiled_by("fx -o out"), ElementsAre("blank", "dotted"));

    const fs::file_time_type built = fs::last_write_time(scratch_folder() / "out/dotted.rpfx");
    save("fx/dot.tga", load("fx/dot.tga"));
    save("fx/blank.rparticle", blank);
    EXPECT_THAT(compiled_by("fx -o out"), IsEmpty());
    EXPECT_EQ(fs::last_write_time(scratch_folder() / "out/dotted.rpfx"), built);

    const fs::file_time_type date = fs::last_write_time(texture);
    save("fx/dot.tga", image_file(1, 1, {0, 255, 0, 255}));
    fs::last_write_time(texture, date);
    EXPECT_THAT(compiled_by("fx -o out"), ElementsAre("dotted"));
    ASSERT_EQ(run("compile fx/dotted.rparticle -o fresh.rpfx").status, 0);
    EXPECT_TRUE(load("out/dotted.rpfx") == load("fresh.rpfx"));

    fs::remove(texture);
    EXPECT_THAT(run("compile fx -o out").err, HasSubstr("cannot read \"dot.tga\""));
}

TEST_F(Batch, a_missing_or_damaged_asset_or_record_is_made_again) {
    for (const char* name : {"a", "b", "c"}) save(fmt::format("fx/{}.rparticle", name), blank);
    compiled_by("fx -o out");
    fs::remove(scratch_folder() / "out/a.rpfx");
    save("out/b.rpfx", std::string(load("out/b.rpfx").size(), '\0'));
    EXPECT_THAT(compiled_by("fx -o out"), ElementsAre("a", "b"));
    EXPECT_EQ(load("out/b.rpfx"), load("out/c.rpfx"));

    for (const fs::path& record : fs::directory_iterator(scratch_folder() / "out/.rparticle-cache"))
        fs::resize_file(record, fs::file_size(record) - 1);
    EXPECT_THAT(compiled_by("fx -o out"), ElementsAre("a", "b", "c"));
    EXPECT_THAT(compiled_by("fx/b.rparticle -o out"), IsEmpty());
    EXPECT_THAT(compiled_by("fx -o out --force"), ElementsAre("a", "b", "c"));
}

TEST_F(Batch, another_compiler_or_search_path_rebuilds_but_other_checks_do_not) {
    save("fx/a.rparticle", blank);
    compiled_by("fx -o out");
    EXPECT_THAT(compiled_by("fx -o out -j 3 --max-particles 5 --warnings-as-errors"), IsEmpty());
    ASSERT_EQ(shell("cp '" RPARTICLE_PROGRAM "' other").status, 0);
    EXPECT_THAT(compiled_by("fx -o out", "./other"), IsEmpty());
    ASSERT_EQ(shell("echo newer >>other").status, 0);
    EXPECT_THAT(compiled_by("fx -o out", "./other"), ElementsAre("a"));
    EXPECT_THAT(compiled_by("fx -o out -I .", "./other"), ElementsAre("a"));
}

TEST_F(Batch, kernels_are_written_when_asked_for_and_again_when_lost) {
    save("fx/a.rparticle", undrawn(gravity));
    EXPECT_THAT(compiled_by("fx -o out"), ElementsAre("a"));
    EXPECT_THAT(compiled_by("fx -o out --kernels"), ElementsAre("a"));
    const std::string code = load(scratch_folder() / "out/a.kernels.cpp");
    EXPECT_THAT(code, HasSubstr("rp_kernels_a"));
    EXPECT_THAT(compiled_by("fx -o out --kernels"), IsEmpty());
    fs::remove(scratch_folder() / "out/a.kernels.cpp");
    EXPECT_THAT(compiled_by("fx -o out --kernels"), ElementsAre("a"));
    EXPECT_EQ(load(scratch_folder() / "out/a.kernels.cpp"), code);

    const Outcome quoted = shell(RPARTICLE_PROGRAM " compile fx/a.rparticle -o 'odd/a\"b.rpfx' --kernels");
    EXPECT_EQ(quoted.status, 1);
    EXPECT_THAT(quoted.err, HasSubstr("cannot hold a quote"));
    EXPECT_FALSE(fs::exists(scratch_folder() / "odd"));
}

TEST_F(Batch, a_file_that_newly_shadows_a_fragment_or_an_include_rebuilds_its_users) {
    save("fx/falling.rparticle", undrawn(gravity));
    save("fx/pushed.rparticle", undrawn("'type': 'push'"));
    save("studio/push.glsl", field_fragment("step.acceleration.x += amount();", "#include \"amount.glsl\"\n"));
    save("common/amount.glsl", "float amount() { return 2.0; }\n");
    const std::string call = "fx -o out -I studio -I common";
    const auto place_of = [](const std::string& name) { return run("simulate --time 1 out/" + name + ".rpfx").out; };
    compiled_by(call);

    save("fx/unrelated.glsl", field_fragment(""));
    EXPECT_THAT(compiled_by(call), IsEmpty());

    const std::string with_gravity = place_of("falling");
    save("studio/fields/gravity.glsl", field_fragment(""));
    EXPECT_THAT(compiled_by(call), ElementsAre("falling"));
    EXPECT_NE(place_of("falling"), with_gravity);

    save("studio/amount.glsl", "float amount() { return 4.0; }\n");
    EXPECT_THAT(compiled_by(call), ElementsAre("pushed"));
    save("fx/Push.GLSL", field_fragment(""));
    EXPECT_THAT(compiled_by(call), ElementsAre("pushed"));
    EXPECT_EQ(place_of("pushed"), place_of("falling"));

    fs::remove(scratch_folder() / "studio/fields/gravity.glsl");
    EXPECT_THAT(compiled_by(call), ElementsAre("falling"));
    EXPECT_EQ(place_of("falling"), with_gravity);
}

TEST_F(Batch, what_one_effect_finds_beside_it_does_not_reach_the_next) {
    for (const char* name : {"a", "b"}) save(fmt::format("fx/{0}/{0}.rparticle", name), undrawn(gravity));
    save("fx/a/gravity.glsl", field_fragment(""));
    compiled_by("fx -o out -j 1");
    ASSERT_EQ(run("compile fx/b/b.rparticle -o alone.rpfx").status, 0);
    EXPECT_TRUE(load("out/b/b.rpfx") == load("alone.rpfx"));
    EXPECT_FALSE(load("out/a/a.rpfx") == load("alone.rpfx"));
}

TEST_F(Batch, warnings_are_repeated_when_up_to_date_and_can_be_errors) {
    save("fx/a.rparticle", with_warning);
    const Outcome strict = run("compile fx -o out --warnings-as-errors");
    EXPECT_EQ(strict.status, 1);
    EXPECT_THAT(strict.err, HasSubstr("a.rparticle:2:9: error: "));
    EXPECT_FALSE(fs::exists(scratch_folder() / "out/a.rpfx"));

    const Outcome first = run("compile fx -o out");
    EXPECT_EQ(first.status, 0);
    EXPECT_THAT(first.err, HasSubstr("a.rparticle:2:9: warning: "));
    EXPECT_EQ(run("compile fx -o out -v").err, first.err + "0 compiled, 1 up to date, 0 failed.\n");
    for (const char* call : {"compile fx -o out --warnings-as-errors", "validate fx --warnings-as-errors"}) {
        const Outcome again = run(call);
        EXPECT_EQ(again.status, 1);
        EXPECT_EQ(again.err, strict.err);
    }
}

TEST_F(Batch, each_budget_allows_what_inspect_shows_and_no_more) {
    save("fx/a.rparticle", with_children(Sketch{.emitter = burst(1), .system = "'capacity': 700, 'render': []"},
                                         burst(1), "'capacity': 300, 'render': []"));
    const Json about = json_of(run("inspect --json fx/a.rparticle"));
    double memory = 0;
    for (const Json& system : about.find("systems")->items) memory += system.find("total_bytes")->number;

    const Outcome refused = run("compile fx -o out --max-particles 999");
    EXPECT_EQ(refused.err, "fx/a.rparticle: error: it takes 1000 particles, and --max-particles is 999\n");
    EXPECT_FALSE(fs::exists(scratch_folder() / "out/a.rpfx"));
    for (const auto& [option, cost] : {std::pair("--max-particles", 1000.0),
                                       {"--max-asset-bytes", about.find("asset_bytes")->number},
                                       {"--max-memory-bytes", memory}}) {
        EXPECT_EQ(run(fmt::format("compile fx -o out {} {}", option, cost)).status, 0) << option;
        const Outcome over = run(fmt::format("compile fx -o out {} {}", option, cost - 1));
        EXPECT_EQ(over.status, 1) << option;
        EXPECT_THAT(over.err, HasSubstr(option));
    }
    EXPECT_THAT(run("compile fx -o out --max-asset-bytes 0.5KiB").err, HasSubstr("is 512\n"));
    for (const char* size : {"-1", "1x", "M", "nan", "1e30"})
        EXPECT_EQ(run(fmt::format("validate fx --max-asset-bytes={}", size)).status, 2) << size;
}

TEST_F(Batch, json_holds_every_diagnostic_and_effect_whatever_their_names) {
    save("fx/a \"ü\"\xFF.rparticle", with_warning);
    save("fx/b.rparticle", "{");
    const Outcome outcome = run("compile fx gone.rparticle -o out --json");
    EXPECT_EQ(outcome.status, 1);
    Diagnostics ignored;
    const Json wanted = read_json(json(R"([
        {'severity': 'warning', 'file': 'fx/a \'ü\'\ufffd.rparticle', 'line': 2, 'column': 9,
         'message': '\'loop\' does nothing without a \'duration\'', 'effect': 'fx/a \'ü\'\ufffd.rparticle'},
        {'severity': 'error', 'file': 'fx/b.rparticle', 'line': 1, 'column': 2,
         'message': 'the file ends before its brackets are closed', 'effect': 'fx/b.rparticle'},
        {'severity': 'error', 'file': 'gone.rparticle', 'message': 'cannot read it: No such file or directory',
         'effect': 'gone.rparticle'}])"),
                                  "", ignored)
                            .value_or(Json());
    const Json report = json_of(outcome);
    EXPECT_TRUE(same_value(*report.find("diagnostics"), wanted)) << outcome.out;
    const std::vector<Json>& effects = report.find("effects")->items;
    ASSERT_EQ(effects.size(), 3U);
    EXPECT_EQ(effects[0].find("asset_bytes")->number, load("out/a \"ü\"\xFF.rpfx").size());
    EXPECT_EQ(effects[1].find("status")->text, "failed");
    EXPECT_EQ(effects[1].find("asset")->text, "out/b.rpfx");
}

TEST_F(Batch, progress_shows_on_a_terminal_only) {
    for (const char* name : {"a", "b"}) save(fmt::format("fx/{}.rparticle", name), blank);
    EXPECT_THAT(shell("script -qec \"'" RPARTICLE_PROGRAM "' compile fx -o out\" /dev/null </dev/null").out,
                HasSubstr("Compiling [##########..........]  50%  1 of 2"));
    EXPECT_EQ(run("compile fx -o out --force").err, "");
}

TEST_F(Batch, an_interrupted_run_keeps_what_it_finished_and_the_next_does_the_rest) {
    for (const char* name : {"a", "c"}) save(fmt::format("fx/{}.rparticle", name), blank);
    // Opening the pipe waits until the compiler has come to it.
    const Outcome outcome = shell("mkfifo fx/b.rparticle; '" RPARTICLE_PROGRAM
                                  "' compile fx -o out -j 1 & "
                                  "exec 3>fx/b.rparticle; kill -TERM $!; wait $!");
    EXPECT_EQ(outcome.status, 128 + SIGTERM);
    EXPECT_THAT(names_in("out"), ElementsAre(".rparticle-cache", "a.rpfx"));
    fs::remove(scratch_folder() / "fx/b.rparticle");
    EXPECT_THAT(compiled_by("fx -o out"), ElementsAre("c"));
}

TEST_F(Batch, an_interruption_waits_for_the_file_that_is_being_written) {
    save("large.tga", image_file(256, 256, std::vector<uint8_t>(size_t{256} * 256 * 4, 255)));
    save("a.rparticle", std::string(Sketch{.emitter = burst(1), .system = "'render': {'texture': 'large.tga'}"}));
    // The asset is more than a pipe holds, so the signal comes in the middle of it.
    const Outcome outcome = shell("mkfifo pipe.rpfx; '" RPARTICLE_PROGRAM
                                  "' compile a.rparticle -o pipe.rpfx & "
                                  "exec 3<pipe.rpfx; kill -TERM $!; cat <&3 >a.rpfx; wait $!");
    EXPECT_EQ(outcome.status, 128 + SIGTERM);
    EXPECT_EQ(run("inspect a.rpfx").status, 0);
}

TEST_F(Batch, a_run_that_is_killed_while_it_writes_leaves_the_old_asset) {
    save("fx/a.rparticle", blank);
    compiled_by("fx -o out");
    const std::string old = load("out/a.rpfx");
    save("fx/a.rparticle", undrawn(gravity));
    // The system kills it once a file passes 1 KiB.
    EXPECT_EQ(shell("ulimit -c 0; ulimit -f 2; '" RPARTICLE_PROGRAM "' compile fx -o out & wait $!").status,
              128 + SIGXFSZ);
    EXPECT_EQ(load("out/a.rpfx"), old);
    EXPECT_THAT(compiled_by("fx -o out"), ElementsAre("a"));
}

TEST_F(Batch, an_input_that_changes_during_a_run_is_not_taken_for_compiled) {
    save("fx/b.rparticle", blank);
    // The pipe holds the run while the second effect is saved again.
    ASSERT_EQ(shell("mkfifo fx/a.rparticle; '" RPARTICLE_PROGRAM "' compile fx -o out -j 1 & "
                    "exec 3>fx/a.rparticle; cat fx/b.rparticle >&3; echo >>fx/b.rparticle; exec 3>&-; wait $!")
                  .status,
              0);
    EXPECT_THAT(compiled_by("fx/b.rparticle -o out"), ElementsAre("b"));
}

TEST_F(Batch, the_declared_inputs_are_all_that_one_asset_needs_and_it_is_all_that_is_written) {
    save("art/dot.tga", image_file(1, 1, {255, 0, 0, 255}));
    save("art/unused.tga", "");
    save("studio/push.glsl", field_fragment("", "#include \"deep/amount.glsl\"\n"));
    save("studio/deep/amount.glsl", "float amount() { return 2.0; }\n");
    save("fx/a.rparticle",
         std::string(Sketch{
             .emitter = burst(1), .fields = {"'type': 'push'"}, .system = "'render': {'texture': '../art/dot.tga'}"}));
    const std::string call = "compile fx/a.rparticle -I studio -o out/a.rpfx --depfile out/a.d";
    ASSERT_EQ(run(call).status, 0);
    const Outcome outcome = shell(
        "mkdir farm && cp --parents $(cut -d: -f2 out/a.d) farm && cd farm && "
        "env -i VK_ICD_FILENAMES=none.json '" RPARTICLE_PROGRAM "' " +
        call);
    ASSERT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_TRUE(load("farm/out/a.rpfx") == load("out/a.rpfx"));
    EXPECT_THAT(names_in("farm/art"), ElementsAre("dot.tga"));
    EXPECT_THAT(names_in("farm/out"), ElementsAre("a.d", "a.rpfx"));
}

TEST_F(Batch, the_depfile_keeps_make_right_after_a_touch_or_a_failure) {
    const fs::path texture = save("fx/dot.tga", image_file(1, 1, {255, 0, 0, 255}));
    save("fx/a.rparticle", std::string(Sketch{.emitter = burst(1), .system = "'render': {'texture': 'dot.tga'}"}));
    const std::string call = "fx -o out --depfile all.d";
    const std::string rule = "out/a.rpfx: fx/a.rparticle fx/dot.tga\n";
    compiled_by(call);
    const fs::path asset = scratch_folder() / "out/a.rpfx";
    fs::last_write_time(asset, fs::last_write_time(texture) - std::chrono::hours(1));
    EXPECT_THAT(compiled_by(call), IsEmpty());
    EXPECT_EQ(load("all.d"), rule);
    EXPECT_GE(fs::last_write_time(asset), fs::last_write_time(texture));

    EXPECT_EQ(run("compile fx -o out --depfile fx/dot.tga").status, 2);
    fs::remove(texture);
    EXPECT_EQ(run("compile " + call).status, 1);
    EXPECT_EQ(load("all.d"), rule + "fx/dot.tga:\n");
}

TEST(Ply, holds_the_columns_that_are_stored) {
    save("thrown.rparticle",
         replaced(Sketch{.emitter = burst(2) + ", 'speed': 8", .system = "'render': []", .top = "'step': 0.25"},
                  json("'s':"), json("'é\\nend_header':")));
    ASSERT_EQ(run("simulate thrown.rparticle --time 0.5 -o points.PLY").status, 0);
    const std::string header =
        "ply\nformat binary_little_endian 1.0\ncomment rparticle: metres and seconds, +Y up\n"
        "comment system 0 %C3%A9%0Aend%5Fheader\nelement vertex 2\n"
        "property float x\nproperty float y\nproperty float z\nproperty float vx\nproperty float vy\nproperty float "
        "vz\n"
        "property float age\nproperty uint id\nproperty int system\nend_header\n";
    struct Vertex {
        std::array<float, 7> numbers = {0, 4, 0, 0, 8, 0, 0.5};
        uint32_t id = 0;
        int32_t system = 0;
    };
    const std::array<Vertex, 2> vertices = {{{.id = 0}, {.id = 1}}};
    EXPECT_EQ(load("points.PLY"),
              header + std::string(reinterpret_cast<const char*>(vertices.data()), sizeof vertices));

    ASSERT_EQ(run("compile thrown.rparticle -o thrown.rpfx").status, 0);
    EXPECT_THAT(run("simulate thrown.rpfx --time 0.5 --format ply").out,
                AllOf(HasSubstr("vertex 2\n"), Not(HasSubstr("uint id"))));
}

}  // namespace
}  // namespace rparticle::test
