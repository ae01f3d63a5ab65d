#include <stb/stb_image_write.h>

#include "frame_writers.h"

namespace rparticle::cli {
namespace {

std::string encode_png(const Picture& picture) {
    std::string file;
    const auto append = [](void* to, void* bytes, int size) {
        static_cast<std::string*>(to)->append(static_cast<char*>(bytes), size);
    };
    const auto width = static_cast<int>(picture.width);
    if (stbi_write_png_to_func(append, &file, width, static_cast<int>(picture.height), 4, picture.pixels.data(),
                               4 * width) == 0) {
        throw std::bad_alloc();
    }
    return file;
}

class PngWriter final : public FrameWriter {
public:
    std::optional<std::string> add(const Picture& frame, uint32_t /*index*/) override { return encode_png(frame); }
};

class SheetWriter final : public FrameWriter {
public:
    explicit SheetWriter(const RenderPlan& plan)
        : plan_(plan), sheet_{plan.width * plan.sheet_columns, plan.height * (plan.frames / plan.sheet_columns)} {
        sheet_.pixels.resize(size_t{4} * sheet_.width * sheet_.height);
    }

    std::optional<std::string> add(const Picture& frame, uint32_t index) override {
        paste(frame, index % plan_.sheet_columns * frame.width, index / plan_.sheet_columns * frame.height, sheet_);
        if (index + 1 < plan_.frames) return std::nullopt;
        // An empty cell has no colours of its own, yet a game may blend it with the next.
        bleed_colors(sheet_);
        return encode_png(sheet_);
    }

private:
    const RenderPlan& plan_;
    Picture sheet_;
};

}  // namespace

std::unique_ptr<FrameWriter> make_png_writer() {
    return std::make_unique<PngWriter>();
}

std::unique_ptr<FrameWriter> make_sheet_writer(const RenderPlan& plan) {
    return std::make_unique<SheetWriter>(plan);
}

}  // namespace rparticle::cli
