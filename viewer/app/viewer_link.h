#pragma once

#include <QTimer>

#include "scene/circle.h"
#include "tuning/receiver.h"
#include "viewport/viewport.h"

namespace rparticle {

/// A viewer on the link: editors push effects to it, and other viewers share a scene and a camera with it.
class ViewerLink : public QObject, private link::Target {
    Q_OBJECT

public:
    /// It listens there, or else on any free port that the one it joins can reach. Throws if an address will not do.
    ViewerLink(Preview& preview, Viewport& viewport, const std::optional<link::Address>& listening,
               const std::optional<link::Address>& joined);

    [[nodiscard]] const link::Address& address() const { return address_; }
    /// Of its scene, with itself.
    [[nodiscard]] size_t viewers() const { return circle_.size(); }

Q_SIGNALS:
    void said(const QString& sentence);
    /// An asset that the runtime has accepted. The name is only a label.
    void pushed(const std::string& effect, const std::string& asset);

private:
    rplink::VerdictT replace(const std::string& effect, const std::string& asset) override;
    rplink::ReportT report(const std::string& effect) override;
    Times times(const std::string& effect) override;
    std::optional<rplink::SampleT> sample(const std::string& effect, Subject& subject) override;

    void poll();
    void take(const link::Letter& letter);
    void send(const link::Letter& letter);
    void take_view(const rplink::ViewT& view, uint64_t member);
    void share_view();

    Preview& preview_;
    Viewport& viewport_;
    link::Node node_;
    link::Address address_;
    link::Receiver receiver_;
    link::Circle circle_{node_};
    QTimer timer_;
    /// Of the last asset that was pushed.
    uint64_t structure_ = 0;
    /// The scene's view, whose count is 0 until one that has joined is told it, and who set it.
    rplink::ViewT view_;
    uint64_t view_setter_ = 0;
    Camera camera_;
};

}  // namespace rparticle
