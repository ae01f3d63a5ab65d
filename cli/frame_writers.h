// Turning the frames that `render` draws into files.
#pragma once

#include <memory>

#include "render_plan.h"
#include "stage/picture.h"

namespace rparticle::cli {

class FrameWriter {
public:
    virtual ~FrameWriter() = default;

    /// Takes the plan's frames in order. Returns the bytes of the plan's next file, if this frame completes it.
    virtual std::optional<std::string> add(const Picture& frame, uint32_t index) = 0;
};

/// The plan must outlive the writer.
std::unique_ptr<FrameWriter> make_png_writer();
std::unique_ptr<FrameWriter> make_sheet_writer(const RenderPlan& plan);
std::unique_ptr<FrameWriter> make_webp_writer(const RenderPlan& plan);
std::unique_ptr<FrameWriter> make_gif_writer(const RenderPlan& plan);

}  // namespace rparticle::cli
