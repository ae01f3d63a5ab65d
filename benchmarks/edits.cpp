// Times what an edit costs the live preview, and whose time that is.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>

#include "document/files.h"
#include "live/painter.h"
#include "live/take.h"

using namespace rparticle;

namespace {

/// Milliseconds of processor time.
struct Cost {
    double compiler = 0;
    double runtime = 0;
    double glslang = 0;
    double optimizer = 0;
    double driver = 0;
    size_t shaders = 0;

    [[nodiscard]] double ours() const { return compiler + runtime; }
};

double milliseconds_on(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return 1e3 * static_cast<double>(time.tv_sec) + 1e-6 * static_cast<double>(time.tv_nsec);
}

double time_of(const std::function<void()>& work, clockid_t clock = CLOCK_THREAD_CPUTIME_ID) {
    const double start = milliseconds_on(clock);
    work();
    return milliseconds_on(clock) - start;
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
    const size_t at = text.find(from);
    if (at == std::string::npos) throw std::runtime_error("the example no longer has " + from);
    return text.replace(at, from.size(), to);
}

/// Does what the preview's two threads do, one after the other.
class Desk {
public:
    explicit Desk(std::filesystem::path file) : file_(std::move(file)) {
        host_.check(rp_context_set_interpolation(host_.context(), 1));
        compiler_.shaders.on_tool = [this](Tool tool, bool begins) {
            (tool == Tool::Glslang ? cost_.glslang : cost_.optimizer) +=
                (begins ? -1 : 1) * milliseconds_on(CLOCK_THREAD_CPUTIME_ID);
        };
        draw();
    }

    Cost change_values(const std::string& text) {
        const Plan plan = build(text);
        cost_.runtime += time_of([&] {
            if (!shown_->retune(plan)) throw std::runtime_error("a value edit needed a new pool");
        });
        return cost_;
    }

    /// The driver's share is what the first take and picture cost more than the second, which shares its pipelines.
    Cost change_structure(const std::string& text) {
        const Plan plan = build(text);
        std::unique_ptr<Take> next;
        const bool is_first = shown_ == nullptr;
        double making = 0;
        const auto show = [&] {
            making =
                time_of([&] { next = std::make_unique<Take>(gpu_, host_, plan, is_first ? nullptr : shown_.get()); });
            next->play_until(0.5, Clock::time_point::max());
            next->set_hidden(false);
            shown_ = std::move(next);
            draw();
        };
        cost_.driver = time_of(show, CLOCK_PROCESS_CPUTIME_ID);
        cost_.driver -= time_of(show, CLOCK_PROCESS_CPUTIME_ID);
        cost_.runtime += making;
        return cost_;
    }

private:
    void draw() { painter_.paint(host_, {{}, {64, 64}, "night"}); }

    Plan build(const std::string& text) {
        cost_ = {};
        const size_t earlier = compiler_.shaders.compilations();
        Diagnostics diagnostics;
        std::optional<Build> made;
        const double whole = time_of(
            [&] { made = compiler_.build(text, file_, {.preview = true, .shows_colliders = true}, diagnostics); });
        if (!made) throw std::runtime_error(diagnostics.text());
        cost_.compiler = whole - cost_.glslang - cost_.optimizer;
        cost_.shaders = compiler_.shaders.compilations() - earlier;
        const Playable effect = std::make_shared<Build>(std::move(*made));
        Plan plan;
        cost_.runtime =
            time_of([&] { plan.program = std::make_shared<Program>(host_, effect, Program::Look::WithColliders); });
        return plan;
    }

    std::filesystem::path file_;
    Compiler compiler_;
    Gpu gpu_;
    Host host_{&gpu_, 1};
    Painter painter_{gpu_};
    std::unique_ptr<Take> shown_;
    Cost cost_;
};

/// The edit whose own time is the median, and the longest own time.
void print_row(const std::string& effect, const char* edit, std::vector<Cost> costs) {
    std::ranges::sort(costs, {}, &Cost::ours);
    const Cost& cost = costs[costs.size() / 2];
    fmt::print("| {} | {} | {} | {:.1f} | {:.1f} | {:.1f} + {:.1f} | {:.0f} | {:.0f} | {:.0f} |\n", effect, edit,
               cost.shaders, cost.ours(), costs.back().ours(), cost.compiler, cost.runtime, cost.glslang,
               cost.optimizer, cost.driver);
    std::fflush(stdout);
}

std::filesystem::path example_file(const std::string& name) {
    return std::filesystem::path(RPARTICLE_EXAMPLES) / (name + ".rparticle");
}

std::string text_of(const std::filesystem::path& file) {
    std::string problem;
    std::optional<std::string> text = read_file(file, size_t{1} << 20, problem);
    if (!text) throw std::runtime_error(problem);
    return std::move(*text);
}

/// `terrain` is the start of a terrain of 131,072 triangles.
void time_painting(const std::string& name, const std::string& terrain) {
    const std::string text = text_of(example_file(name));
    std::string dabs = "0.2 0.5";
    const auto painted = [&] {
        return replaced(text, terrain, terrain + R"("strokes": [{"dabs": ")" + dabs + R"("}],)");
    };
    Desk desk(example_file(name));
    desk.change_structure(painted());
    std::vector<Cost> costs;
    for (int dab = 1; dab <= 51; ++dab) {
        dabs += fmt::format(" {} 0.5", 0.2 + 0.01 * dab);
        costs.push_back(desk.change_values(painted()));
    }
    print_row(name, "paint a dab", costs);
}

/// `wires` is the start of the list of fields of the system that is edited.
void time_edits(const std::string& name, const std::string& wires) {
    const std::string text = text_of(example_file(name));
    const auto with_field = [&](const std::string& members) {
        return replaced(replaced(text, R"("fields": {)", R"("fields": {"added": {)" + members + "},"), wires,
                        wires + R"(, "added")");
    };

    Desk desk(example_file(name));
    print_row(name, "open", {desk.change_structure(text)});
    std::vector<Cost> costs;
    for (const std::string type : {"attractor", "radial", "turbulence", "uniform", "vortex"})
        costs.push_back(desk.change_structure(with_field(R"("type": ")" + type + '"')));
    print_row(name, "add a field", std::exchange(costs, {}));
    for (int strength = 1; strength <= 51; ++strength)
        costs.push_back(desk.change_values(with_field(fmt::format(R"("type": "vortex", "strength": {})", strength))));
    print_row(name, "change a number", costs);
}

}  // namespace

int main() {
    // Or the driver would remember its shaders from the last run.
    setenv("MESA_SHADER_CACHE_DISABLE", "true", 0);
    try {
        fmt::print(
            "| Effect | Edit | Shaders | Ours, ms | At most | Compiler + runtime | glslang | Optimiser | Driver |\n");
        fmt::print("| --- | --- | --- | --- | --- | --- | --- | --- | --- |\n");
        time_edits("sparks", R"("fields": ["gravity", "air")");
        time_edits("campfire", R"("fields": ["lift", "breeze", "eddies")");
        time_edits("explosion", R"("fields": ["brake", "lift", "eddies")");
        time_painting("flock", R"("hills": {)");
        time_painting("shoreline", R"("island": {)");
        return 0;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
