#include <thread>

#include "live/threads.h"
#include "rpfx/container.h"

namespace rparticle {
namespace {

bool is_asset(const BuildOrder& order) {
    return rpfx::starts_as_asset(order.bytes) || lower_case(order.file.extension().string()) == ".rpfx";
}

Playable build(Compiler& compiler, BuildOrder order, BuildReport& report) {
    Diagnostics diagnostics;
    Playable effect;
    const size_t earlier_compilations = compiler.shaders.compilations();
    try {
        if (is_asset(order)) {
            effect = read_asset(order.bytes);
        } else {
            const BuildOptions options{.preview = true, .shows_colliders = true};
            if (std::optional<Build> made = compiler.build(order.bytes, order.file, options, diagnostics))
                report.build = effect = std::make_shared<Build>(std::move(*made));
            report.inputs = compiler.inputs;
        }
    } catch (const std::bad_alloc&) {
        diagnostics.error(order.file.string(), {}, "there is not enough memory to build it");
    } catch (const std::exception& error) {
        diagnostics.error(order.file.string(), {}, error.what());
    }
    report.bytes = std::move(order.bytes);
    report.file = std::move(order.file);
    report.succeeded = effect != nullptr;
    report.diagnostics = diagnostics.all();
    report.compilations = compiler.shaders.compilations() - earlier_compilations;
    return effect;
}

}  // namespace

void run_builds(const std::stop_token& stop, Exchange& exchange, std::vector<std::filesystem::path> fragment_folders) {
    Compiler compiler;
    compiler.fragment_folders = std::move(fragment_folders);
    compiler.shaders.threads = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
    compiler.shaders.stop = stop;
    while (std::optional<BuildOrder> order = exchange.await_order(stop)) {
        Built built{order->serial};
        const Playable effect = build(compiler, std::move(*order), built.report);
        const uint64_t serial = built.serial;
        // The report goes first, so that no frame arrives before the news of its effect.
        exchange.tell([&](News& news) {
            news.failure.reset();
            (effect ? news.success : news.failure) = std::move(built);
            if (effect) news.effect = effect;
        });
        if (!effect) continue;
        exchange.wish([&](Wishes& wishes) {
            if (serial <= wishes.effect_serial) return;
            wishes.effect = effect;
            wishes.effect_serial = serial;
        });
    }
}

}  // namespace rparticle
