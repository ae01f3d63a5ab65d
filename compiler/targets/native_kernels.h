// An asset's CPU programs as one C++ file, which needs only Highway.
#pragma once

#include <optional>
#include <string>

#include "fragments/library.h"
#include "rpfx_generated.h"

namespace rparticle {

/// The file includes itself, once for each instruction set. Empty if no #include can hold its name.
std::optional<std::string> native_kernels(const rpfx::AssetT& asset, const std::string& file_name);

/// What goes into each such file: native.h, arithmetic-inl.h and native_support-inl.h.
std::span<const EmbeddedFile> native_support_files();

}  // namespace rparticle
