// What each command is asked to do. main.cpp fills these in; each function returns the exit status.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <set>
#include <stdexcept>
#include <string>
#include <vector>

namespace rparticle::cli {

inline constexpr int exit_failure = 1;
inline constexpr int exit_wrong_call = 2;

/// The arguments make no sense, whatever the files hold.
class WrongCall : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Where else to look for users' fragments.
using FragmentFolders = std::vector<std::string>;

/// The most that one effect may take.
struct Budget {
    std::optional<uint64_t> particles;
    std::optional<uint64_t> asset_bytes;
    std::optional<uint64_t> memory_bytes;
    std::optional<double> overdraw;
};

/// Where overdraw is measured from. Without an eye, it is not.
struct OverdrawView {
    std::optional<std::array<float, 3>> eye;
    std::array<float, 3> target{};
    float fov_degrees = 40;
};

/// What `validate` and `compile` share.
struct BatchOptions {
    FragmentFolders fragments;
    std::vector<std::string> inputs;
    uint32_t jobs = 1;
    Budget budget;
    OverdrawView view;
    bool warnings_as_errors = false;
    bool json = false;
    bool verbose = false;
};

struct CompileOptions : BatchOptions {
    std::string output;
    std::string depfile;
    bool force = false;
    bool kernels = false;
    std::set<std::string> shader_languages;
};

struct InspectOptions {
    FragmentFolders fragments;
    std::string input;
    bool json = false;
    bool preview = false;
    bool source = false;
    bool spirv = false;
    bool program = false;
};

struct PlayOptions {
    FragmentFolders fragments;
    std::string input;
    std::string output;
    double seconds = 0;
    uint32_t seed = 0;
    bool on_vulkan = false;
    uint32_t threads = 1;
    std::vector<std::string> settings;
    std::vector<std::string> anchors;
    std::vector<std::string> messages;
    std::optional<double> stop_seconds;
    std::array<double, 3> velocity{};
    std::optional<double> frame_seconds;
    bool verbose = false;
};

struct SimulateOptions {
    PlayOptions play;
    /// "csv" or "ply". If it is empty, the output's extension decides.
    std::string format;
};

struct RenderOptions {
    PlayOptions play;
    bool has_time = false;
    std::optional<double> duration_seconds;
    std::optional<double> fps;
    std::optional<double> speed;
    /// Columns and rows.
    std::optional<std::array<uint32_t, 2>> sheet;
    std::optional<std::array<uint32_t, 2>> size;
    std::optional<uint32_t> quality;

    std::optional<std::array<float, 3>> eye;
    std::optional<std::array<float, 3>> target;
    /// Frames the effect, even if it has a view of its own.
    bool fits = false;
    float fov_degrees = 40;
    std::optional<float> orthographic_height;

    bool plain = false;
    bool transparent = false;
    std::optional<std::string> background;
    bool no_grid = false;
    bool no_colliders = false;
    float exposure_stops = 0;
    std::optional<float> bloom;
    float fog_density = 0;
};

struct ContactOptions : RenderOptions {
    std::array<uint32_t, 2> grid{4, 3};
    /// "ID" or "ID=FROM:TO". If it is empty, the seed varies.
    std::string varied;
};

/// The input is the later version.
struct DiffOptions : RenderOptions {
    std::string before;
    bool is_beside = false;
    uint32_t frames = 6;
};

struct LibraryOptions {
    FragmentFolders fragments;
    std::string output;
};

struct ImportOptions {
    std::string scene;
    std::string output;
    std::optional<double> metres_per_unit;
    std::optional<bool> is_z_up;
};

struct PushOptions {
    FragmentFolders fragments;
    std::string input;
    std::vector<std::string> addresses;
    /// By default, the input's, without its folder and ending.
    std::string name;
    double wait_seconds = 0;
};

int validate(const BatchOptions& options);
int compile(const CompileOptions& options);
int inspect(const InspectOptions& options);
int simulate(const SimulateOptions& options);
int render(const RenderOptions& options);
int contact(const ContactOptions& options);
int diff(const DiffOptions& options);
int push(const PushOptions& options);
int schema(const LibraryOptions& options);
int reference(const LibraryOptions& options);
int import_scene(const ImportOptions& options);
int textures(const std::string& folder);

}  // namespace rparticle::cli
