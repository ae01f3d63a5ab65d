#pragma once

#include <QTimer>

#include "live/preview.h"

namespace rparticle {

/// Says what a preview is busy with, once that has taken long enough to notice.
class BusyNote : public QObject {
public:
    /// The widget is repainted when the text may have changed.
    BusyNote(const Preview& preview, QWidget& shown_in);

    [[nodiscard]] QString text() const;

private:
    void follow_state();

    const Preview& preview_;
    QTimer patience_;
    PreviewSettings settings_;
    double seconds_ = 0;
    bool is_busy_ = false;
    /// A build has ended, or the time or the settings have jumped. Otherwise only a build can be keeping it busy.
    bool is_catching_up_ = false;
};

}  // namespace rparticle
