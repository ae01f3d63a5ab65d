#include <fmt/format.h>

#include "commands.h"
#include "effect_files.h"
#include "rpfx/container.h"
#include "targets/asset_writer.h"
#include "targets/spirv.h"

namespace rparticle::cli {
namespace {

template <class Number>
Json number(Number value) {
    return Json::from_number(static_cast<double>(value));
}

/// Written with a float's digits rather than a double's.
Json floats(const float* values, uint32_t count) {
    Json list = Json::array();
    for (uint32_t i = 0; i < count; ++i)
        list.items.push_back({.kind = Json::Kind::Number, .number = values[i], .text = fmt::format("{}", values[i])});
    return count == 1 ? list.items[0] : list;
}

Json strings(const std::vector<std::string>& texts) {
    Json list = Json::array();
    for (const std::string& text : texts) list.items.push_back(Json::string(text));
    return list;
}

std::string sort_name(rpfx::SortKind kind) {
    return std::array{"birth", "depth", "depth, incrementally", "strip"}[static_cast<size_t>(kind)];
}

void add_passes(const rpfx::AssetT& asset, uint32_t system, const InspectOptions& options, Json& about) {
    Json passes = Json::array();
    Json spirv = Json::object();
    Json programs = Json::object();
    for (const auto& pass : asset.passes) {
        if (pass->system != system) continue;
        const auto add = [&](const std::string& name, rpfx::Domain domain, const rpfx::KernelT& kernel) {
            const VectorProgram program = program_of(kernel);
            passes.items.push_back(Json::object({{"name", Json::string(name)},
                                                 {"domain", Json::string(lower_case(rpfx::EnumNameDomain(domain)))},
                                                 {"instructions", number(program.instructions.size())}}));
            if (options.program) programs.set(name, Json::string(disassemble(program)));
        };
        add(pass->name, pass->domain, *pass->kernel);
        if (pass->shortcut) add(pass->name + "'s shortcut on the CPU", pass->domain, *pass->shortcut);
        if (pass->reach) add(pass->name + " on the CPU", rpfx::Domain::Instance, *pass->reach->kernel);
        if (options.spirv && !pass->kernel->spirv.empty())
            spirv.set(pass->name, Json::string(disassemble_spirv(pass->kernel->spirv)));
    }
    for (const auto& sort : asset.systems[system]->sorts) {
        passes.items.push_back(Json::object(
            {{"name", Json::string("sort by " + sort_name(sort->kind))}, {"domain", Json::string("view")}}));
    }
    const auto& renderers = asset.systems[system]->renderers;
    for (size_t i = 0; i < renderers.size() && options.spirv; ++i) {
        spirv.set(fmt::format("render {}, vertices", i + 1),
                  Json::string(disassemble_spirv(renderers[i]->vertex_spirv)));
        spirv.set(fmt::format("render {}, pixels", i + 1), Json::string(disassemble_spirv(renderers[i]->pixel_spirv)));
    }
    about.set("passes", passes);
    if (options.spirv) about.set("spirv", spirv);
    if (options.program) about.set("programs", programs);
}

void add_report(const SystemReport& report, const InspectOptions& options, Json& about) {
    about.set("recomputed", strings(report.recomputed));
    Json& lists = about.set("lists", Json::object());
    for (const auto& [title, calls] : report.lists) lists.set(title, strings(calls));
    if (!options.source) return;
    Json& sources = about.set("sources", Json::object());
    for (const auto& [title, text] : report.sources) sources.set(title, Json::string(text));
}

Json describe_system(const Host& host, rp_asset asset, uint32_t system) {
    const rp_system_info info = host.info(asset, system);
    Json names = Json::array();
    Json layout = Json::object();
    for (const rp_attribute_info& attribute : host.attributes(asset, system)) {
        names.items.push_back(Json::string(attribute.name));
        layout.set(attribute.name, Json::object({{"offset", number(attribute.offset_bytes)},
                                                 {"bytes", number(attribute.stored_bytes)},
                                                 {"components", number(attribute.components)}}));
    }
    return Json::object({{"capacity", number(info.capacity)},
                         {"bytes_per_particle", number(info.bytes_per_particle)},
                         {"total_bytes", number(std::max(info.cpu_bytes, info.vulkan_bytes))},
                         {"cpu_bytes", number(info.cpu_bytes)},
                         {"vulkan_bytes", number(info.vulkan_bytes)},
                         {"attributes", names},
                         {"layout", layout}});
}

Json describe_script(const rpfx::AssetT& asset) {
    std::set<std::string> hears;
    std::array<std::set<std::string>, 2> gives;
    for (const auto& ear : asset.script->ears) {
        if (ear->queue < 0) hears.insert(ear->name);
    }
    for (const auto& signal : asset.script->signals)
        gives.at(signal->kind == rpfx::SignalKind::Cue ? 1 : 0).insert(signal->name);
    const auto list = [](const std::set<std::string>& names) { return strings({names.begin(), names.end()}); };
    return Json::object({{"states", strings(asset.script->states)},
                         {"hears", list(hears)},
                         {"sends", list(gives[0])},
                         {"cues", list(gives[1])}});
}

Json describe(const Host& host, const LoadedEffect& effect, const InspectOptions& options) {
    const rp_asset_info info = host.info(effect.asset);
    Json about = Json::object({{"name", Json::string(info.name)},
                               {"asset_bytes", number(effect.bytes.size())},
                               {"step", number(info.step_seconds)}});
    if (info.duration_seconds > 0) about.set("duration", number(info.duration_seconds));
    about.set("loop", Json::boolean(info.loops != 0));
    if (info.intro_seconds > 0) about.set("intro", number(info.intro_seconds));
    if (info.prewarm_seconds > 0) about.set("prewarm", number(info.prewarm_seconds));
    Json& anchors = about.set("anchors", Json::array());
    for (const rp_anchor_info& anchor : host.anchors(effect.asset)) anchors.items.push_back(Json::string(anchor.name));
    Json& parameters = about.set("parameters", Json::object());
    for (const rp_parameter_info& parameter : host.parameters(effect.asset)) {
        const char* type = rpfx::EnumNameParameterType(static_cast<rpfx::ParameterType>(parameter.type));
        parameters.set(parameter.name, Json::object({{"type", Json::string(lower_case(type))},
                                                     {"default", floats(parameter.initial, parameter.components)}}));
    }
    rpfx::AssetT stored;
    rpfx::GetAsset(&effect.bytes[sizeof(rpfx::Header)])->UnPackTo(&stored);
    if (stored.script) about.set("script", describe_script(stored));
    Json& systems = about.set("systems", Json::object());
    for (uint32_t index = 0; index < info.system_count; ++index) {
        Json& system = systems.set(stored.systems[index]->name, describe_system(host, effect.asset, index));
        if (!effect.reports.empty()) add_report(effect.reports[index], options, system);
        add_passes(stored, index, options, system);
    }
    return about;
}

const std::vector<Json>& items_of(const Json& object, std::string_view name) {
    static const std::vector<Json> none;
    return object.find(name) == nullptr ? none : object.find(name)->items;
}

std::string system_text(const Json& system) {
    const auto field = [](const Json& object, const char* name) { return object.find(name)->text; };
    std::string text = fmt::format(
        "\nsystem {}: room for {} particles of {} bytes; {} bytes in all on the CPU, {} on Vulkan\n  layout\n",
        in_quotes(system.key), field(system, "capacity"), field(system, "bytes_per_particle"),
        field(system, "cpu_bytes"), field(system, "vulkan_bytes"));
    for (const Json& attribute : items_of(system, "layout")) {
        text += fmt::format("    {:<20} {:>2} bytes at {}\n", attribute.key, field(attribute, "bytes"),
                            field(attribute, "offset"));
    }
    for (const Json& attribute : items_of(system, "recomputed"))
        text += fmt::format("    {:<20} not stored: worked out again\n", attribute.text);
    for (const Json& list : items_of(system, "lists")) {
        text += fmt::format("  {}\n", list.key);
        for (const Json& call : list.items) text += fmt::format("    {}\n", call.text);
    }
    text += "  passes\n";
    for (const Json& pass : items_of(system, "passes")) {
        const std::string domain = field(pass, "domain");
        text += fmt::format("    {}: for each {}", field(pass, "name"),
                            domain == "solve" ? "particle, by the solver" : domain);
        text += pass.find("instructions") == nullptr ? "\n"
                                                     : fmt::format(", {} instructions\n", field(pass, "instructions"));
    }
    for (const auto& [name, language] :
         {std::pair("sources", "GLSL"), {"spirv", "SPIR-V"}, {"programs", "vector program"}}) {
        for (const Json& code : items_of(system, name))
            text += fmt::format("\n==== {}: {} ({})\n{}", in_quotes(system.key), code.key, language, code.text);
    }
    return text;
}

std::string as_text(const Json& about) {
    std::string text = fmt::format("effect {}: {} bytes, steps of {:.4g} s", in_quotes(about.find("name")->text),
                                   about.find("asset_bytes")->text, about.find("step")->number);
    if (const Json* duration = about.find("duration"))
        text += fmt::format(", {} {} s", about.find("loop")->number != 0 ? "loops every" : "emits for", duration->text);
    for (const char* name : {"intro", "prewarm"}) {
        if (const Json* seconds = about.find(name)) text += fmt::format(", {} of {:.4g} s", name, seconds->number);
    }
    text += '\n';
    for (const Json& anchor : items_of(about, "anchors")) text += fmt::format("anchor {}\n", in_quotes(anchor.text));
    for (const Json& parameter : items_of(about, "parameters")) {
        const Json& initial = *parameter.find("default");
        std::string value = initial.text;
        for (const Json& component : initial.items) value += (value.empty() ? "" : ",") + component.text;
        text += fmt::format("parameter {}: {}, by default {}\n", in_quotes(parameter.key), parameter.find("type")->text,
                            value);
    }
    for (const Json& list : items_of(about, "script")) {
        std::string names;
        for (const Json& name : list.items) names += (names.empty() ? "" : ", ") + in_quotes(name.text);
        if (!names.empty()) text += fmt::format("script {}: {}\n", list.key, names);
    }
    for (const Json& system : items_of(about, "systems")) text += system_text(system);
    return text;
}

}  // namespace

int inspect(const InspectOptions& options) {
    if ((options.source || options.preview) && has_extension(options.input, ".rpfx")) {
        throw WrongCall("--source and --preview need the .rparticle file: an asset holds no source");
    }
    const Host host(nullptr, 1);
    const std::optional<LoadedEffect> effect =
        load_effect(host, options.input, options.fragments, {.preview = options.preview});
    if (!effect) return exit_failure;
    const Json about = describe(host, *effect, options);
    return write_output("", options.json ? write_json(about) : as_text(about)) ? 0 : exit_failure;
}

}  // namespace rparticle::cli
