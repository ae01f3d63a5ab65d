// What the tests of scripts share.
#pragma once

#include <fmt/core.h>

#include "runtime/game.h"

namespace rparticle::test {

/// The sketch with these members for "states", and more for the top.
inline std::string scripted(const std::string& states, Sketch sketch = {}) {
    sketch.top += (sketch.top.empty() ? "" : ", ") + ("'states': {" + states + "}");
    if (sketch.system.find("capacity") == std::string::npos)
        sketch.system += sketch.system.empty() ? "'capacity': 2000" : ", 'capacity': 2000";
    return sketch;
}

inline std::string after(double seconds, const std::string& state) {
    return fmt::format("{{'to': '{}', 'when': {{'type': 'timer', 'seconds': {}}}}}", state, seconds);
}

inline std::string on(const std::string& message, const std::string& state) {
    return fmt::format("{{'to': '{}', 'when': {{'type': 'message', 'name': '{}'}}}}", state, message);
}

inline std::string tell(const std::string& message, const std::string& whom = "game") {
    return fmt::format("{{'type': 'send', 'name': '{}', 'to': '{}'}}", message, whom);
}

inline std::string state(const std::string& id, const std::string& actions, const std::string& transitions = "") {
    return fmt::format("'{}': {{'actions': [{}], 'transitions': [{}]}}", id, actions, transitions);
}

/// A WAV file of 16-bit samples, with the channels of each frame in turn.
inline std::string wave_file(const std::vector<int16_t>& samples, uint32_t rate, uint32_t channels = 1) {
    const auto bytes = static_cast<uint32_t>(2 * samples.size());
    const std::array<uint32_t, 11> header = {0x46464952,
                                             36 + bytes,
                                             0x45564157,
                                             0x20746d66,
                                             16,
                                             1 | channels << 16,
                                             rate,
                                             2 * rate * channels,
                                             2 * channels | 16 << 16,
                                             0x61746164,
                                             bytes};
    return std::string(reinterpret_cast<const char*>(header.data()), sizeof header) +
           std::string(reinterpret_cast<const char*>(samples.data()), bytes);
}

class ScriptTest : public GameTest {
protected:
    [[nodiscard]] rp_script_status script(rp_instance instance) const {
        rp_script_status found{sizeof found};
        check(rp_instance_get_script(context(), instance, &found));
        return found;
    }
    [[nodiscard]] std::string state_of(rp_instance instance) const { return script(instance).state; }
    void send(rp_instance instance, const char* message) const {
        check(rp_instance_send(context(), instance, message));
    }
    void seek(rp_instance instance, double seconds) const {
        in_frame([&] { return rp_instance_seek(context(), instance, seconds); });
    }
    [[nodiscard]] std::vector<float> parameter(rp_instance instance, const char* name, uint32_t count = 1) const {
        std::vector<float> values(count);
        check(rp_instance_get_parameter(context(), instance, name, values.data(), count));
        return values;
    }
    /// Such as "boom 30": each event's name, and the steps before it.
    [[nodiscard]] std::vector<std::string> timeline() const {
        std::vector<std::string> lines;
        for (const rp_event& event : take_events())
            lines.push_back(fmt::format("{} {:.0f}", event.name, event.seconds / step));
        return lines;
    }
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is a class's name.
#define WITH_A_SCRIPT(Suite)            \
    class Suite : public ScriptTest {}; \
    INSTANTIATE_TEST_SUITE_P(, Suite, testing::Values(best_cpu, vulkan), testing::PrintToStringParamName())
// NOLINTEND(bugprone-macro-parentheses)

}  // namespace rparticle::test
