#include "front_end.h"

#include "metacode/capacity.h"
#include "metacode/draw_shaders.h"
#include "metacode/fingerprint.h"
#include "rpfx/container.h"
#include "target.h"

using namespace rparticle;

Diagnostics run_front_end(const Json& document, Library library) {
    const std::string file = (scratch_folder() / "fx.rparticle").string();
    Diagnostics diagnostics;
    FragmentSearch fragments(library, {scratch_folder()}, diagnostics);
    const Effect effect = check_effect(document, file, fragments, diagnostics);
    const Reporter reporter(file, diagnostics);
    rpfx::AssetT asset;
    BakeCache bakes;
    Resources resources(asset, scratch_folder(), bakes);
    require(outro_seconds(effect) >= 0 && emission_seconds(effect) >= 0, "its times are not negative");
    for (size_t system = 0; system < effect.systems.size(); ++system) {
        require(find_capacity(
                    effect, system, [](const Node&) { return 1U; }, reporter) <= rpfx::max_capacity,
                "a capacity is within the limit");
        resources.gather(effect.systems[system], reporter);
    }
    if (diagnostics.error_count() > 0) return diagnostics;
    const BuildOptions options{.preview = document.end % 2 == 1};
    for (const size_t system : effect.step_order) {
        const SystemCode code(effect, system, resources, options);
        require(!fingerprint_of(code, library, options).empty(), "a system has a fingerprint");
        require(link_probe(code, library).text.starts_with("#version"), "a system links");
    }
    return diagnostics;
}

const Library& built_in_library() {
    static const Library library;
    return library;
}
