// A torch circles over the game's blocks. Its sparks are simulated on the GPU, and bounce off the game's depth buffer.
// Where one lands hard, the game fires a puff of steam, which a job simulates on the CPU.
//
// Run it in its build folder. Build again while it runs, and it reloads the effects that have changed.
// With `--link 7730`, the editor and `rparticle push` can change them as it plays.
#include <rparticle/rparticle_link.h>
#include <rparticle/rparticle_vulkan.h>

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <future>
#include <glm/gtc/matrix_transform.hpp>
#include <sstream>
#include <utility>

#include "scene.h"

namespace {

/// Stands in for the game's job system.
using Jobs = std::vector<std::future<void>>;

class Effects {
public:
    explicit Effects(const Window& window) : window_(window) {
        rp_context_desc desc{.struct_size = sizeof desc, .jobs_user = &jobs_, .max_frame_seconds = 0.1};
        desc.start_jobs = [](void* jobs, rp_job job, void* data, uint32_t count) {
            for (uint32_t i = 0; i < count; ++i)
                static_cast<Jobs*>(jobs)->push_back(std::async(std::launch::async, job, data, i));
        };
        desc.wait_for_jobs = [](void* jobs) { static_cast<Jobs*>(jobs)->clear(); };
        check(rp_context_create(&desc, &context_));

        const rp_vk_desc device{.struct_size = sizeof device,
                                .frames_in_flight = Window::frames_in_flight,
                                .get_instance_proc_addr = vkGetInstanceProcAddr,
                                .instance = window.instance,
                                .physical_device = window.physical_device,
                                .device = window.device,
                                .color_format = Window::color_format,
                                .depth_format = Window::depth_format,
                                .render_pass = window.render_pass,
                                .timings = 1};
        check(rp_vk_attach(context_, &device));

        const rp_instance_desc torch{.struct_size = sizeof torch,
                                     .pool = load("effects/torch.rpfx", {.backend = RP_BACKEND_VULKAN}),
                                     .transform = torch_at(0)};
        check(rp_instance_create(context_, &torch, &torch_));
        check(rp_asset_find_parameter(context_, files_[0].asset, "power", &power_));
        puffs_ = load("effects/puff.rpfx", {.max_instances = 64, .deferred = 1});
    }
    Effects(const Effects&) = delete;
    Effects& operator=(const Effects&) = delete;
    ~Effects() {
        vkDeviceWaitIdle(window_.device);
        rp_link_destroy(link_);
        rp_context_destroy(context_);
    }

    void open_link(const char* address) {
        rp_link_desc desc{.struct_size = sizeof desc,
                          .context = context_,
                          .name = "Torch sample",
                          .address = address,
                          .token = std::getenv("RPARTICLE_LINK_TOKEN")};
        desc.log = [](void*, const char* text) { std::printf("link: %s\n", text); };
        check(rp_link_create(&desc, &link_));
        for (const File& file : files_) check(rp_link_offer(link_, file.path.stem().string().c_str(), file.asset));
        std::printf("link: listening on %s\n", rp_link_address(link_));
    }

    /// Outside the render pass.
    void update(VkCommandBuffer commands, double seconds, const glm::mat4& view, const glm::mat4& projection) {
        check(rp_deferred_end(context_));
        reload_what_has_changed();
        if (link_ != nullptr) check(rp_link_poll(link_));
        check(rp_vk_begin_frame(context_, commands));
        fire_puffs();

        time_ += std::min(seconds, 0.1);
        const rp_transform place = torch_at(time_);
        check(rp_instance_move(context_, torch_, &place));
        // An edit may have removed the parameter, which is no reason to stop the game.
        rp_instance_set_float(context_, torch_, power_, static_cast<float>(0.8 + 0.2 * std::sin(5 * time_)));

        // The depth buffer still holds the last frame, so it goes with that frame's view.
        if (last_view_.struct_size != 0) check(rp_vk_set_collision_depth(context_, &last_view_));
        rp_camera camera{.struct_size = sizeof camera};
        std::memcpy(camera.view, &view, sizeof view);
        std::memcpy(camera.projection, &projection, sizeof projection);
        check(rp_context_set_cameras(context_, &camera, 1));
        check(rp_advance(context_, seconds));

        last_view_ = {.struct_size = sizeof last_view_, .viewport = window_.viewport};
        std::memcpy(last_view_.view, &view, sizeof view);
        std::memcpy(last_view_.projection, &projection, sizeof projection);
        check(rp_vk_prepare_draw(context_, &last_view_, 1));
        last_view_.scene_depth = {window_.depth, Window::depth_layout};
        // The puffs are stepped while the game does its own work.
        check(rp_deferred_begin(context_));
    }

    /// Inside the render pass, and after it.
    void draw() const { check(rp_vk_draw(context_, 0, RP_PHASE_ALL)); }
    void end_frame() const { check(rp_vk_end_frame(context_)); }

private:
    struct File {
        std::filesystem::path path;
        std::filesystem::file_time_type changed;
        rp_asset asset;
    };

    static rp_transform torch_at(double time) {
        return {{-1.6 * std::cos(0.8 * time), 2.6, 0.6 * std::sin(0.8 * time)}};
    }

    static std::string read(const std::filesystem::path& path) {
        return (std::ostringstream() << std::ifstream(path, std::ios::binary).rdbuf()).str();
    }

    void check(rp_result result) const {
        if (result != RP_OK) throw std::runtime_error(rp_context_error(context_));
    }

    rp_pool load(const std::filesystem::path& path, rp_pool_desc desc) {
        const auto changed = std::filesystem::last_write_time(path);
        const std::string bytes = read(path);
        rp_pool pool{};
        desc.struct_size = sizeof desc;
        check(rp_asset_load(context_, bytes.data(), bytes.size(), &desc.asset));
        check(rp_pool_create(context_, &desc, &pool));
        check(rp_vk_build_ahead(context_, pool, 1));
        files_.push_back({path, changed, desc.asset});
        return pool;
    }

    void reload_what_has_changed() {
        for (File& file : files_) {
            const auto changed = std::filesystem::last_write_time(file.path);
            if (std::exchange(file.changed, changed) == changed) continue;
            const std::string bytes = read(file.path);
            const rp_result result = rp_asset_reload(context_, file.asset, bytes.data(), bytes.size());
            std::printf("%s: %s\n", file.path.string().c_str(),
                        result == RP_OK ? "reloaded" : rp_context_error(context_));
        }
    }

    void fire_puffs() {
        std::array<rp_event, 64> events{{{.struct_size = sizeof(rp_event)}}};
        uint32_t count = 0;
        check(rp_context_take_events(context_, events.data(), events.size(), &count));
        for (uint32_t i = 0; i < count; ++i) {
            const double* at = events[i].position;
            std::printf("%s at %.2f %.2f %.2f\n", events[i].name, at[0], at[1], at[2]);
            const rp_instance_desc puff{.struct_size = sizeof puff,
                                        .seed = events[i].particle,
                                        .pool = puffs_,
                                        .transform = {{at[0], at[1], at[2]}},
                                        .fire_and_forget = 1};
            rp_instance made{};
            // With the pool full, there is steam enough.
            if (const rp_result result = rp_instance_create(context_, &puff, &made); result != RP_ERROR_LIMIT)
                check(result);
        }
        std::fflush(stdout);
    }

    const Window& window_;
    Jobs jobs_;
    rp_context* context_ = nullptr;
    rp_link* link_ = nullptr;
    std::vector<File> files_;
    rp_instance torch_{};
    rp_parameter power_{};
    rp_pool puffs_{};
    rp_vk_view last_view_{};
    double time_ = 0;
};

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 1 && (argc != 3 || std::strcmp(argv[1], "--link") != 0))
        throw std::runtime_error("usage: vulkan_sample [--link ADDRESS]");
    Window window;
    const Scene scene(window);
    Effects effects(window);
    if (argc == 3) effects.open_link(argv[2]);
    const glm::mat4 view = glm::lookAt(glm::vec3(1.5F, 3.2F, 6), {0, 1, 0}, {0, 1, 0});
    glm::mat4 projection = glm::perspective(0.7F, window.viewport.width / window.viewport.height, 0.5F, 50.0F);
    projection[1][1] *= -1;

    for (auto last = std::chrono::steady_clock::now(); window.is_open();) {
        const auto now = std::chrono::steady_clock::now();
        VkCommandBuffer commands = window.begin_frame();
        effects.update(commands, std::chrono::duration<double>(now - std::exchange(last, now)).count(), view,
                       projection);
        window.begin_pass();
        scene.draw(commands, projection * view);
        effects.draw();
        vkCmdEndRenderPass(commands);
        effects.end_frame();
        window.end_frame();
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return 1;
}
