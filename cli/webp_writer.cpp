#include <webp/encode.h>
#include <webp/mux.h>

#include <cmath>

#include "frame_writers.h"
#include "stage/gpu.h"

namespace rparticle::cli {
namespace {

class WebpWriter final : public FrameWriter {
public:
    explicit WebpWriter(const RenderPlan& plan) : plan_(plan) {
        WebPAnimEncoderOptions options;
        if (WebPAnimEncoderOptionsInit(&options) == 0 || WebPConfigInit(&config_) == 0)
            throw std::runtime_error("libwebp is not the version that this program was built for");
        const bool lossless = plan.quality == 100;
        config_.lossless = lossless ? 1 : 0;
        // Without loss, it is how hard the encoder tries.
        config_.quality = lossless ? 30 : static_cast<float>(plan.quality);
        // Keeps thin sparks their colour.
        config_.use_sharp_yuv = 1;
        // Whole frames: lossy patches over the last one leave blocks and trails in a faint glow.
        if (!lossless) options.kmax = 1;
        encoder_.reset(WebPAnimEncoderNew(static_cast<int>(plan.width), static_cast<int>(plan.height), &options));
        if (!encoder_) throw std::bad_alloc();
    }

    std::optional<std::string> add(const Picture& frame, uint32_t index) override {
        WebPPicture picture;
        WebPData file{};
        check(WebPPictureInit(&picture));
        Cleanups cleanups;
        cleanups.add([&] {
            WebPPictureFree(&picture);
            WebPDataClear(&file);
        });
        picture.use_argb = 1;
        picture.width = static_cast<int>(frame.width);
        picture.height = static_cast<int>(frame.height);
        if (WebPPictureImportRGBA(&picture, frame.pixels.data(), 4 * picture.width) == 0) throw std::bad_alloc();
        check(WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds(index), &config_));
        if (index + 1 < plan_.frames) return std::nullopt;
        check(WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds(plan_.frames), nullptr));
        check(WebPAnimEncoderAssemble(encoder_.get(), &file));
        return std::string(reinterpret_cast<const char*>(file.bytes), file.size);
    }

private:
    [[nodiscard]] int milliseconds(uint32_t frames) const {
        return static_cast<int>(std::lround(1000 * frames / plan_.fps));
    }

    void check(int succeeded) const {
        if (succeeded == 0)
            throw std::runtime_error(std::string("cannot encode the WebP file: ") +
                                     WebPAnimEncoderGetError(encoder_.get()));
    }

    const RenderPlan& plan_;
    WebPConfig config_{};
    std::unique_ptr<WebPAnimEncoder, void (*)(WebPAnimEncoder*)> encoder_{nullptr, WebPAnimEncoderDelete};
};

}  // namespace

std::unique_ptr<FrameWriter> make_webp_writer(const RenderPlan& plan) {
    return std::make_unique<WebpWriter>(plan);
}

}  // namespace rparticle::cli
