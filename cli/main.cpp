#include <fmt/core.h>

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <thread>

#include "arguments.h"
#include "commands.h"
#include "stage/stage.h"

using namespace rparticle::cli;

namespace {

constexpr uint32_t max_threads = 256;

/// An option of `count` numbers from `lowest` to `highest`, which are handed to `take`.
struct Numbers {
    std::string form;
    size_t count = 1;
    double lowest = -1e18;
    double highest = 1e18;
    bool whole = false;
    char separator = ',';

    CLI::Option* add(CLI::App& command, const std::string& name, const std::string& help,
                     const std::function<void(const double*)>& take) const {
        const auto read = [*this, name, take](const std::string& text) {
            const std::vector<double> numbers = parse_numbers(text, separator).value_or(std::vector<double>());
            if (numbers.size() != count)
                throw CLI::ValidationError(
                    name, fmt::format("expected {}, not \"{}\"", count == 1 ? "a number" : form, text));
            for (const double number : numbers) {
                if (number >= lowest && number <= highest && (!whole || number == std::floor(number))) continue;
                throw CLI::ValidationError(name, fmt::format("{} is not a {}number from {} to {}", number,
                                                             whole ? "whole " : "", lowest, highest));
            }
            take(numbers.data());
        };
        return command.add_option_function<std::string>(name, read, help)->type_name(form);
    }
};

std::array<float, 3> as_point(const double* n) {
    return {static_cast<float>(n[0]), static_cast<float>(n[1]), static_cast<float>(n[2])};
}

std::array<uint32_t, 2> as_pair(const double* n) {
    return {static_cast<uint32_t>(n[0]), static_cast<uint32_t>(n[1])};
}

void add_thread_count(CLI::App& command, const std::string& name, const std::string& help, uint32_t& count) {
    count = std::clamp(std::thread::hardware_concurrency(), 1U, max_threads);
    Numbers{"N", 1, 1, max_threads, true}.add(command, name, help + " (default: one for each core)",
                                              [&](const double* n) { count = static_cast<uint32_t>(*n); });
}

void add_fragment_folders(CLI::App& command, FragmentFolders& folders) {
    command.add_option("-I,--fragments", folders, "A folder with fragments of your own; repeatable")
        ->type_name("FOLDER")
        ->allow_extra_args(false)
        ->check(CLI::ExistingDirectory.description(""));
}

void add_byte_count(CLI::App& command, const std::string& name, const std::string& help,
                    std::optional<uint64_t>& bytes) {
    const auto read = [name, &bytes](const std::string& text) {
        bytes = parse_byte_count(text);
        if (!bytes)
            throw CLI::ValidationError(name, fmt::format("expected a size such as 64K or 2M, not \"{}\"", text));
    };
    command.add_option_function<std::string>(name, read, help)->type_name("SIZE");
}

void add_batch_options(CLI::App& command, BatchOptions& options) {
    command.add_option("IN", options.inputs, ".rparticle files, or folders of them")->required();
    add_thread_count(command, "-j,--jobs", "Effects to compile at once", options.jobs);
    add_fragment_folders(command, options.fragments);
    command.add_flag("--warnings-as-errors", options.warnings_as_errors, "An effect with a warning fails");
    Numbers{"N", 1, 0, 1e15, true}.add(command, "--max-particles", "An effect whose capacities add up to more fails",
                                       [&](const double* n) { options.budget.particles = static_cast<uint64_t>(*n); });
    add_byte_count(command, "--max-asset-bytes", "An effect whose asset is larger fails", options.budget.asset_bytes);
    add_byte_count(command, "--max-memory-bytes", "An effect whose buffers for one instance are larger fails",
                   options.budget.memory_bytes);
    const Numbers place{"X,Y,Z", 3, -1e9, 1e9};
    CLI::Option* eye = place.add(command, "--eye", "Measures peak overdraw from a camera here",
                                 [&](const double* n) { options.view.eye = as_point(n); });
    place
        .add(command, "--target", "What that camera looks at (default: 0,0,0)",
             [&](const double* n) { options.view.target = as_point(n); })
        ->needs(eye);
    Numbers{"DEGREES", 1, 0.01, 179}
        .add(command, "--fov", "Its vertical field of view (default: 40)",
             [&](const double* n) { options.view.fov_degrees = static_cast<float>(*n); })
        ->needs(eye);
    Numbers{"SCREENS", 1, 0}
        .add(command, "--max-overdraw", "An effect that shades more in one frame fails",
             [&](const double* n) { options.budget.overdraw = *n; })
        ->needs(eye);
    command.add_flag("--json", options.json, "Prints the diagnostics, and how each effect fared, as JSON");
    command.add_flag("-v,--verbose", options.verbose, "Names each effect that is compiled, and sums up");
}

void add_push_options(CLI::App& command, PushOptions& options) {
    command.add_option("IN", options.input, "A .rparticle or .rpfx file")->required();
    command.add_option("--to", options.addresses, "PORT or HOST:PORT; repeatable (default: 127.0.0.1:7730)")
        ->type_name("ADDRESS")
        ->allow_extra_args(false);
    command
        .add_option("--as", options.name, "What the game calls the effect (default: the file's name, less its ending)")
        ->type_name("NAME");
    Numbers{"S", 1, 0, 86'400}.add(command, "--wait", "Keeps calling for this long if a game does not answer",
                                   [&](const double* n) { options.wait_seconds = *n; });
    add_fragment_folders(command, options.fragments);
    command.footer("Any address but loopback needs a shared token in RPARTICLE_LINK_TOKEN.");
}

CLI::App* add_library_command(CLI::App& app, const std::string& name, const std::string& help,
                              LibraryOptions& options) {
    CLI::App* command = app.add_subcommand(name, help);
    command->add_option("-o,--output", options.output, "A file to write instead");
    add_fragment_folders(*command, options.fragments);
    return command;
}

/// Returns the option --time.
CLI::Option* add_play_options(CLI::App& command, PlayOptions& options) {
    command.add_option("IN", options.input, "A .rparticle or .rpfx file")->required();
    CLI::Option* time = Numbers{"S", 1, 0}.add(command, "--time", "Seconds to simulate",
                                               [&](const double* n) { options.seconds = *n; });
    Numbers{"N", 1, 0, UINT32_MAX, true}.add(command, "--seed", "What the random numbers hang on (default: 0)",
                                             [&](const double* n) { options.seed = static_cast<uint32_t>(*n); });
    command
        .add_option_function<std::string>(
            "--backend", [&](const std::string& name) { options.on_vulkan = name == "vulkan"; },
            "Where to simulate (default: cpu)")
        ->transform(CLI::IsMember({"cpu", "vulkan"}, CLI::ignore_case));
    add_thread_count(command, "--threads", "Threads for the CPU back end", options.threads);
    command.add_option("--set", options.settings, "Sets a parameter; repeatable")
        ->type_name("ID=VALUE")
        ->allow_extra_args(false);
    command.add_option("--anchor", options.anchors, "Puts a named anchor at a place in the world; repeatable")
        ->type_name("NAME=X,Y,Z")
        ->allow_extra_args(false);
    command.add_option("--send", options.messages, "Sends the effect's script a message at a time; repeatable")
        ->type_name("S=NAME")
        ->allow_extra_args(false);
    Numbers{"S", 1, 0}.add(command, "--stop", "Stops the effect at this time, which starts its outro",
                           [&](const double* n) { options.stop_seconds = *n; });
    add_fragment_folders(command, options.fragments);
    Numbers{"X,Y,Z", 3}.add(command, "--move", "The effect travels from the origin at this velocity",
                            [&](const double* n) { options.velocity = {n[0], n[1], n[2]}; });
    Numbers{"S", 1, 1e-6}.add(command, "--frame-time", "Time reaches the runtime in frames of this length",
                              [&](const double* n) { options.frame_seconds = *n; });
    command.add_flag("-v,--verbose", options.verbose, "Says what ran where, and how many particles live");
    return time;
}

void add_frame_options(CLI::App& command, RenderOptions& options) {
    command.option_defaults()->group("Frames");
    command.add_option("-o,--output", options.play.output, "fx.png, fx.webp, fx.gif, or fx_####.png for a sequence")
        ->required();
    Numbers{"WxH", 2, 1, rparticle::Stage::max_side, true, 'x'}.add(
        command, "--size", "In pixels (default: 1280x720, or 256x256 for a sheet's cell)",
        [&](const double* n) { options.size = as_pair(n); });
    Numbers{"S", 1, 0.001, 3600}.add(command, "--duration", "Draws this many of the effect's seconds, from --time on",
                                     [&](const double* n) { options.duration_seconds = *n; });
    Numbers{"N", 1, 0.1, 1000}.add(command, "--fps", "Frames a second (default: 30)",
                                   [&](const double* n) { options.fps = *n; });
    Numbers{"FACTOR", 1, 0.001, 1000}.add(command, "--speed", "Below 1 for slow motion (default: 1)",
                                          [&](const double* n) { options.speed = *n; });
    Numbers{"CxR", 2, 1, rparticle::Stage::max_side, true, 'x'}.add(
        command, "--sheet", "A flipbook of columns x rows frames over the duration, with alpha",
        [&](const double* n) { options.sheet = as_pair(n); });
    Numbers{"N", 1, 1, 100, true}.add(command, "--quality", "Of a WebP file; 100 is lossless (default: 92)",
                                      [&](const double* n) { options.quality = static_cast<uint32_t>(*n); });
}

void add_camera_options(CLI::App& command, RenderOptions& options) {
    command.option_defaults()->group("Camera");
    const Numbers place{"X,Y,Z", 3, -1e9, 1e9};
    place.add(command, "--eye", "Where the camera is (default: as in the effect's view, or else it frames the effect)",
              [&](const double* n) { options.eye = as_point(n); });
    place.add(command, "--target", "What it looks at (default: the effect's middle)",
              [&](const double* n) { options.target = as_point(n); });
    command.add_flag("--fit", options.fits, "Frames the effect, even if it has a view of its own");
    CLI::Option* fov =
        Numbers{"DEGREES", 1, 0.01, 179}.add(command, "--fov", "Its vertical field of view (default: 40)",
                                             [&](const double* n) { options.fov_degrees = static_cast<float>(*n); });
    Numbers{"HEIGHT", 1, 1e-4, 1e9}
        .add(command, "--ortho", "An orthographic view, this many metres high",
             [&](const double* n) { options.orthographic_height = static_cast<float>(*n); })
        ->excludes(fov);
}

void add_scenery_options(CLI::App& command, RenderOptions& options) {
    command.option_defaults()->group("Scenery");
    command
        .add_option_function<std::string>(
            "--background", [&](const std::string& name) { options.background = name; },
            "night, dusk, day, studio, checker or #rrggbb (default: as in the effect's view, or night)")
        ->type_name("NAME");
    command.add_flag("--transparent", options.transparent, "No background: the picture gets the effect's alpha");
    command.add_flag("--plain", options.plain, "On black, with no ground, bloom or tone mapping");
    command.add_flag("--no-grid", options.no_grid, "Leaves out the grid");
    command.add_flag("--no-colliders", options.no_colliders, "Leaves out the solids that show the colliders");
    Numbers{"STOPS", 1, -20, 20}.add(command, "--exposure", "Each stop doubles the light (default: 0)",
                                     [&](const double* n) { options.exposure_stops = static_cast<float>(*n); });
    Numbers{"AMOUNT", 1, 0, rparticle::Scenery::max_bloom}.add(
        command, "--bloom", "How much bright light glows (default: 1, or 0 for a sheet)",
        [&](const double* n) { options.bloom = static_cast<float>(*n); });
    Numbers{"DENSITY", 1, 0, 1e6}.add(command, "--fog", "Per metre (default: 0)",
                                      [&](const double* n) { options.fog_density = static_cast<float>(*n); });
}

void add_render_options(CLI::App& command, RenderOptions& options) {
    add_play_options(command, options.play)->each([&](const std::string&) { options.has_time = true; });
    add_frame_options(command, options);
    add_camera_options(command, options);
    add_scenery_options(command, options);
}

/// Returns the option --time.
CLI::Option* add_board_options(CLI::App& command, RenderOptions& options) {
    Numbers{"WxH", 2, 16, rparticle::Stage::max_side, true, 'x'}.add(
        command, "--size", "Of each cell, in pixels (default: 320x240)",
        [&](const double* n) { options.size = as_pair(n); });
    CLI::Option* time =
        add_play_options(command, options.play)->each([&](const std::string&) { options.has_time = true; });
    add_camera_options(command, options);
    add_scenery_options(command, options);
    return time;
}

void add_contact_options(CLI::App& command, ContactOptions& options) {
    command.add_option("-o,--output", options.play.output, "A .png file")->required();
    Numbers{"CxR", 2, 1, 16, true, 'x'}.add(command, "--grid", "Columns and rows (default: 4x3)",
                                            [&](const double* n) { options.grid = as_pair(n); });
    command.add_option("--vary", options.varied, "Goes through a parameter's range, rather than through seeds")
        ->type_name("ID[=FROM:TO]");
    add_board_options(command, options)->required();
}

void add_diff_options(CLI::App& command, DiffOptions& options) {
    command.add_option("BEFORE", options.before, "The earlier .rparticle file; an empty one for a new effect")
        ->required();
    command.add_option("-o,--output", options.play.output, "Also draws both, one above the other, in this .png file");
    command.add_flag("--beside", options.is_beside, "BEFORE finds its textures and models where IN does");
    Numbers{"N", 1, 1, 64, true}.add(command, "--frames", "Of each (default: 6)",
                                     [&](const double* n) { options.frames = static_cast<uint32_t>(*n); });
    Numbers{"S", 1, 0.001, 3600}.add(command, "--duration", "The seconds that they span (default: the effect's, or 2)",
                                     [&](const double* n) { options.duration_seconds = *n; });
    add_board_options(command, options)->description("That of the first frame (default: soon after the start)");
    command.get_option("IN")->description("The later .rparticle file");
}

void add_import_options(CLI::App& command, ImportOptions& options) {
    command.add_option("SCENE", options.scene, "A Maya ASCII (.ma) file")->required();
    command.add_option("-o,--output", options.output, "The .rparticle file to write (default: beside the scene)");
    Numbers{"METRES", 1, 1e-6, 1e6}.add(command, "--scale",
                                        "How long one of the scene's units is (default: as it says)",
                                        [&](const double* n) { options.metres_per_unit = *n; });
    command
        .add_option_function<std::string>(
            "--up", [&](const std::string& axis) { options.is_z_up = axis == "z"; },
            "The scene's up axis (default: as its top camera shows)")
        ->transform(CLI::IsMember({"y", "z"}, CLI::ignore_case));
}

int run(int argc, char** argv) {
    CLI::App app("Compiles and plays real-time visual effects.", "rparticle");
    app.set_version_flag("--version", "rparticle " RPARTICLE_VERSION);
    app.require_subcommand(0, 1);

    BatchOptions validating;
    CLI::App* validate_command = app.add_subcommand("validate", "Checks effects, and writes nothing");
    add_batch_options(*validate_command, validating);

    CompileOptions compiling;
    CLI::App* compile_command = app.add_subcommand("compile", "Compiles effects to .rpfx assets");
    compile_command->add_option("-o,--output", compiling.output, "A .rpfx file, or a folder")->required();
    compile_command->add_option("--depfile", compiling.depfile,
                                "Lists the files that each asset was made from, for Make or Ninja");
    compile_command->add_option("--shaders", compiling.shader_languages, "Also writes its shaders, for other engines")
        ->type_name("LANGUAGE,...")
        ->delimiter(',')
        ->allow_extra_args(false)
        ->transform(CLI::IsMember({"hlsl", "msl", "glsl", "essl"}, CLI::ignore_case));
    compile_command->add_flag("--kernels", compiling.kernels,
                              "Also writes its CPU programs as C++, for a game to compile in");
    compile_command->add_flag("--force", compiling.force, "Also compiles the effects that are up to date");
    add_batch_options(*compile_command, compiling);

    InspectOptions inspecting;
    CLI::App* inspect_command = app.add_subcommand("inspect", "Shows what an effect compiles to");
    inspect_command->add_option("IN", inspecting.input, "A .rparticle or .rpfx file")->required();
    inspect_command->add_flag("--json", inspecting.json, "As JSON");
    inspect_command->add_flag("--source", inspecting.source, "With the generated GLSL");
    inspect_command->add_flag("--spirv", inspecting.spirv, "With the optimised SPIR-V");
    inspect_command->add_flag("--program", inspecting.program, "With the CPU's vector programs");
    inspect_command->add_flag("--preview", inspecting.preview, "The preview build, rather than the shipping one");
    add_fragment_folders(*inspect_command, inspecting.fragments);

    SimulateOptions simulating;
    CLI::App* simulate_command = app.add_subcommand("simulate", "Prints an effect's living particles as CSV or PLY");
    add_play_options(*simulate_command, simulating.play)->required();
    simulate_command->add_option("-o,--output", simulating.play.output, "A file to write instead");
    simulate_command->add_option("--format", simulating.format, "Default: ply for a .ply file, or else csv")
        ->transform(CLI::IsMember({"csv", "ply"}, CLI::ignore_case));

    RenderOptions rendering;
    CLI::App* render_command =
        app.add_subcommand("render", "Draws an effect as a picture, a sequence, an animation or a flipbook sheet");
    add_render_options(*render_command, rendering);

    ContactOptions contacting;
    CLI::App* contact_command =
        app.add_subcommand("contact", "Draws an effect over seeds or a parameter's range, side by side");
    add_contact_options(*contact_command, contacting);

    DiffOptions comparing;
    CLI::App* diff_command = app.add_subcommand("diff", "Says how two versions of an effect differ, and can draw both");
    add_diff_options(*diff_command, comparing);

    ImportOptions importing;
    CLI::App* import_command = app.add_subcommand("import", "Makes an effect of the particles in a Maya scene");
    add_import_options(*import_command, importing);

    PushOptions pushing;
    CLI::App* push_command = app.add_subcommand("push", "Replaces an effect in running games or viewers");
    add_push_options(*push_command, pushing);

    LibraryOptions describing;
    CLI::App* schema_command =
        add_library_command(app, "schema", "Prints the JSON Schema of .rparticle files", describing);
    CLI::App* reference_command =
        add_library_command(app, "reference", "Prints every node and its properties, as Markdown", describing);

    std::string texture_folder;
    CLI::App* textures_command = app.add_subcommand("textures", "Makes a starter set of textures");
    textures_command->add_option("-o,--output", texture_folder, "The folder to write them in")->required();

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? 0 : exit_wrong_call;
    }
    if (validate_command->parsed()) return validate(validating);
    if (compile_command->parsed()) return compile(compiling);
    if (inspect_command->parsed()) return inspect(inspecting);
    if (simulate_command->parsed()) return simulate(simulating);
    if (render_command->parsed()) return render(rendering);
    if (contact_command->parsed()) return contact(contacting);
    if (diff_command->parsed()) return diff(comparing);
    if (import_command->parsed()) return import_scene(importing);
    if (push_command->parsed()) return push(pushing);
    if (schema_command->parsed()) return schema(describing);
    if (reference_command->parsed()) return reference(describing);
    if (textures_command->parsed()) return textures(texture_folder);
    std::fputs(app.help().c_str(), stderr);
    return exit_wrong_call;
}

}  // namespace

int main(int argc, char** argv) {
    try {
        return run(argc, argv);
    } catch (const std::exception& error) {
        const bool memory = dynamic_cast<const std::bad_alloc*>(&error) != nullptr;
        std::fprintf(stderr, "rparticle: error: %s\n", memory ? "out of memory" : error.what());
        return dynamic_cast<const WrongCall*>(&error) != nullptr ? exit_wrong_call : exit_failure;
    }
}
