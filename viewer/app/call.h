// The viewer's command line.
#pragma once

#include <QRect>
#include <filesystem>
#include <vector>

#include "stage/camera.h"
#include "wire/address.h"

namespace rparticle {

struct ViewerCall {
    std::optional<std::filesystem::path> input;
    std::vector<std::filesystem::path> fragment_folders;
    std::optional<link::Address> listening;
    std::optional<link::Address> joined;
    std::optional<Slice> slice;
    std::optional<QRect> window;
    Point place{};
    /// Printed in place of opening a window.
    std::string answer;
};

/// Throws std::invalid_argument.
ViewerCall read_call(const std::vector<std::string>& words);

}  // namespace rparticle
