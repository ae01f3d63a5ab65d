// Each frame has a palette of its own, and holds only the pixels that changed, so what stands still does not shimmer.
#include <gif_lib.h>

#include <algorithm>
#include <cmath>

#include "frame_writers.h"
#include "palette.h"

namespace rparticle::cli {
namespace {

/// The index that lets the frame before show through.
constexpr uint8_t unchanged = 255;
/// In levels. A pixel is left as it is until it has drifted further than this.
constexpr int tolerance = 1;
/// Of a pixel's error. Passing on all of it would let a colour that the palette lacks smear across the picture.
constexpr float diffused_share = 0.9F;

/// Floyd and Steinberg's error diffusion, to and fro, over the pixels that changed.
std::vector<uint8_t> dither(const std::vector<Rgb>& pixels, const std::vector<bool>& changed, size_t width,
                            Palette& palette) {
    std::vector<uint8_t> indices(pixels.size(), unchanged);
    std::vector<std::array<float, 3>> errors(width + 2);
    std::vector<std::array<float, 3>> below(width + 2);
    for (size_t row = 0; row < pixels.size() / width; ++row) {
        const ptrdiff_t onwards = row % 2 == 0 ? 1 : -1;
        for (size_t i = 0; i < width; ++i) {
            const size_t x = onwards > 0 ? i : width - 1 - i;
            const size_t at = row * width + x;
            if (!changed[at]) continue;
            Rgb wanted{};
            for (size_t c = 0; c < 3; ++c)
                wanted[c] = static_cast<uint8_t>(std::clamp(pixels[at][c] + errors[x + 1][c] + 0.5F, 0.0F, 255.0F));
            indices[at] = palette.nearest(wanted);
            for (size_t c = 0; c < 3; ++c) {
                const float part =
                    diffused_share / 16 * static_cast<float>(wanted[c] - palette.colors()[indices[at]][c]);
                errors[x + 1 + onwards][c] += 7 * part;
                below[x + 1 - onwards][c] += 3 * part;
                below[x + 1][c] += 5 * part;
                below[x + 1 + onwards][c] += part;
            }
        }
        errors.swap(below);
        std::ranges::fill(below, std::array<float, 3>{});
    }
    return indices;
}

class GifWriter final : public FrameWriter {
public:
    explicit GifWriter(const RenderPlan& plan) : plan_(plan), shown_(size_t{plan.width} * plan.height) {
        gif_.reset(EGifOpen(&file_, append, nullptr));
        if (!gif_) throw std::bad_alloc();
        EGifSetGifVersion(gif_.get(), true);
        check(
            EGifPutScreenDesc(gif_.get(), static_cast<int>(plan.width), static_cast<int>(plan.height), 8, 0, nullptr));
        const std::string_view application = "NETSCAPE2.0";
        const std::array<uint8_t, 3> loop_for_ever = {1, 0, 0};
        check(EGifPutExtensionLeader(gif_.get(), APPLICATION_EXT_FUNC_CODE));
        check(EGifPutExtensionBlock(gif_.get(), static_cast<int>(application.size()), application.data()));
        check(EGifPutExtensionBlock(gif_.get(), loop_for_ever.size(), loop_for_ever.data()));
        check(EGifPutExtensionTrailer(gif_.get()));
    }

    std::optional<std::string> add(const Picture& frame, uint32_t index) override {
        std::vector<bool> changed(shown_.size());
        std::vector<Rgb> fresh;
        for (size_t at = 0; at < shown_.size(); ++at) {
            const Rgb color{frame.pixels[4 * at], frame.pixels[4 * at + 1], frame.pixels[4 * at + 2]};
            changed[at] = index == 0 || !std::ranges::equal(color, shown_[at],
                                                            [](int a, int b) { return std::abs(a - b) <= tolerance; });
            if (changed[at]) fresh.push_back(shown_[at] = color);
        }
        Palette palette(fresh, unchanged);
        std::vector<uint8_t> indices = dither(shown_, changed, frame.width, palette);
        put_frame(indices, palette, index);
        if (index + 1 < plan_.frames) return std::nullopt;
        gif_.reset();
        return std::move(file_);
    }

private:
    static int append(GifFileType* gif, const GifByteType* bytes, int size) {
        try {
            static_cast<std::string*>(gif->UserData)->append(reinterpret_cast<const char*>(bytes), size);
            return size;
        } catch (const std::bad_alloc&) {
            return 0;
        }
    }

    static void close(GifFileType* gif) { EGifCloseFile(gif, nullptr); }

    static void check(int result) {
        if (result != GIF_OK) throw std::runtime_error("cannot encode the GIF file");
    }

    [[nodiscard]] int hundredths(uint32_t frames) const {
        return static_cast<int>(std::lround(100 * frames / plan_.fps));
    }

    void put_frame(std::vector<uint8_t>& indices, const Palette& palette, uint32_t index) {
        const GraphicsControlBlock control{DISPOSE_DO_NOT, false, hundredths(index + 1) - hundredths(index),
                                           index == 0 ? NO_TRANSPARENT_COLOR : unchanged};
        std::array<GifByteType, 4> block{};
        EGifGCBToExtension(&control, block.data());
        check(EGifPutExtension(gif_.get(), GRAPHICS_EXT_FUNC_CODE, block.size(), block.data()));
        std::array<GifColorType, 256> colors{};
        std::ranges::transform(palette.colors(), colors.begin(),
                               [](Rgb color) { return GifColorType{color[0], color[1], color[2]}; });
        const ColorMapObject map{colors.size(), 8, false, colors.data()};
        check(EGifPutImageDesc(gif_.get(), 0, 0, static_cast<int>(plan_.width), static_cast<int>(plan_.height), false,
                               &map));
        check(EGifPutLine(gif_.get(), indices.data(), static_cast<int>(indices.size())));
    }

    const RenderPlan& plan_;
    /// What each pixel was meant to be when it was last written.
    std::vector<Rgb> shown_;
    std::string file_;
    std::unique_ptr<GifFileType, void (*)(GifFileType*)> gif_{nullptr, close};
};

}  // namespace

std::unique_ptr<FrameWriter> make_gif_writer(const RenderPlan& plan) {
    return std::make_unique<GifWriter>(plan);
}

}  // namespace rparticle::cli
