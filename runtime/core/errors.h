#pragma once

#include <rparticle/rparticle.h>

#include <array>
#include <cstdio>

/// Returns from the enclosing function unless the call gives RP_OK.
#define RP_TRY(call)                                                               \
    do {                                                                           \
        if (const rp_result rp_tried = (call); rp_tried != RP_OK) return rp_tried; \
    } while (false)

namespace rparticle::runtime {

/// Keeps the sentence that goes with the last failure.
class Errors {
public:
    rp_result fail(rp_result result, const char* message) { return fail(result, "%s", message); }

    template <class... Arguments>
    rp_result fail(rp_result result, const char* format, Arguments... arguments) {
        std::snprintf(message_.data(), message_.size(), format, arguments...);
        return result;
    }

    rp_result out_of_memory() { return fail(RP_ERROR_OUT_OF_MEMORY, "out of memory"); }

    [[nodiscard]] const char* message() const { return message_.data(); }

private:
    std::array<char, 256> message_{};
};

}  // namespace rparticle::runtime
