#pragma once

#include "app/effect_file.h"

class QWidget;

namespace rparticle {
class Preview;
struct Camera;
}  // namespace rparticle

namespace rparticle::editor {

enum class ExportKind : uint8_t { Asset, Picture, Animation, Flipbook };

/// Asks how and where, and has the rparticle program make it from the effect as it is now, saved or not. Pictures have
/// the viewport's camera, seed and parameters.
void export_effect(QWidget& parent, ExportKind kind, Session& session, const EffectFile& file, const Preview& preview,
                   const Camera& camera);

}  // namespace rparticle::editor
