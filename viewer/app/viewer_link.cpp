#include "app/viewer_link.h"

#include <QAction>
#include <utility>

#include "live/program.h"
#include "stage/scenery.h"

namespace rparticle {
namespace {

using link::Letter;

constexpr int poll_ms = 5;
/// The view of one that has joined nobody outranks that of one which is still waiting to.
constexpr uint64_t founders_count = 2;
constexpr uint64_t stand_in_count = 1;

rplink::Point to_wire(const Point& at) {
    return {at[0], at[1], at[2]};
}

Point from_wire(const rplink::Point& at) {
    return {at.x(), at.y(), at.z()};
}

link::Address reachable_from(const link::Address& other) {
    if (other.host.find(':') != std::string::npos) return {other.is_loopback() ? "::1" : "::", 0};
    return {other.is_loopback() ? "127.0.0.1" : "0.0.0.0", 0};
}

}  // namespace

ViewerLink::ViewerLink(Preview& preview, Viewport& viewport, const std::optional<link::Address>& listening,
                       const std::optional<link::Address>& joined)
    : preview_(preview),
      viewport_(viewport),
      node_({"viewer", rplink::Role::Viewer, link::token_from_environment()}),
      receiver_(node_, *this, [this](const std::string& sentence) { Q_EMIT said(QString::fromStdString(sentence)); }),
      view_{.count = joined ? 0 : founders_count} {
    if (joined) node_.dial(*joined);
    address_ = node_.listen(listening.value_or(reachable_from(joined.value_or(link::Address()))));
    connect(&timer_, &QTimer::timeout, this, &ViewerLink::poll);
    timer_.start(poll_ms);
}

void ViewerLink::poll() {
    for (link::Event& event : node_.poll()) {
        const std::string sentence = event.sentence();
        if (event.peer.role != rplink::Role::Viewer) {
            receiver_.take(event);
        } else {
            // Whom another has joined must give it a view, even if it has not been given one.
            if (event.kind == link::Event::Kind::Joined && !event.peer.was_dialled && view_.count == 0)
                view_.count = stand_in_count;
            share_view();
            for (const Letter& letter : circle_.take(std::move(event))) take(letter);
        }
        if (!sentence.empty()) Q_EMIT said(QString::fromStdString(sentence));
    }
    receiver_.serve();
    share_view();
    for (const Letter& letter : preview_.take_letters()) send(letter);
}

void ViewerLink::take(const Letter& letter) {
    if (letter.kind == Letter::Kind::Arrived) {
        PreviewSettings settings = preview_.settings();
        settings.member = node_.member();
        // The others' effects would not be counted in it.
        settings.shows_overdraw = false;
        if (auto* overdraw = viewport_.findChild<QAction*>("overdraw")) overdraw->setEnabled(false);
        preview_.set_settings(settings);
        if (view_.count > 0) circle_.send(letter.member, rplink::ViewT(view_));
    }
    const rplink::BodyUnion* body = letter.message ? &letter.message->body : nullptr;
    if (body == nullptr || body->AsCue() != nullptr) return preview_.deliver(letter);
    body->AsView() != nullptr ? take_view(*body->AsView(), letter.member)
                              : circle_.drop(letter.member, "it sent a message that is not a viewer's");
}

void ViewerLink::send(const Letter& letter) {
    if (letter.kind == Letter::Kind::Left) return circle_.drop(letter.member, letter.message->body.AsBye()->reason);
    try {
        letter.member == 0 ? circle_.send_to_all(*letter.message) : circle_.send(letter.member, *letter.message);
    } catch (const std::length_error& error) {
        Q_EMIT said(QString("the effect cannot be shared: ") + error.what());
    }
}

void ViewerLink::take_view(const rplink::ViewT& view, uint64_t member) {
    if (std::pair(view.count, member) <= std::pair(view_.count, view_setter_)) return;
    const Camera camera{from_wire(view.eye), from_wire(view.target), view.fov_degrees,
                        view.orthographic_height > 0 ? std::optional(view.orthographic_height) : std::nullopt};
    if (camera.eye == camera.target || view.fov_degrees <= 0 || view.fov_degrees >= 180 ||
        !named_scenery(view.background))
        return circle_.drop(member, "it sent a camera that sees nothing");
    view_ = view;
    view_setter_ = member;
    viewport_.set_camera(camera_ = camera);
    PreviewSettings settings = preview_.settings();
    settings.background = view.background;
    settings.shows_grid = view.shows_grid;
    preview_.set_settings(settings);
}

void ViewerLink::share_view() {
    const PreviewSettings& settings = preview_.settings();
    if (view_.count == 0 || (viewport_.camera() == camera_ && settings.background == view_.background &&
                             settings.shows_grid == view_.shows_grid))
        return;
    camera_ = viewport_.camera();
    view_ = {.count = view_.count + 1,
             .eye = to_wire(camera_.eye),
             .target = to_wire(camera_.target),
             .fov_degrees = camera_.vertical_fov_degrees,
             .orthographic_height = camera_.orthographic_height.value_or(0),
             .background = settings.background,
             .shows_grid = settings.shows_grid};
    view_setter_ = node_.member();
    circle_.send_to_all(rplink::ViewT(view_));
}

rplink::VerdictT ViewerLink::replace(const std::string& effect, const std::string& asset) {
    try {
        const uint64_t structure = read_asset(asset)->asset.structure_hash;
        const bool is_alike = std::exchange(structure_, structure) == structure && preview_.settings().label == effect;
        Q_EMIT pushed(effect, asset);
        return {.kept_particles = is_alike};
    } catch (const std::exception& error) {
        return {.problem = error.what()};
    }
}

rplink::ReportT ViewerLink::report(const std::string& effect) {
    const PreviewFrame& frame = viewport_.frame();
    rplink::ReportT report;
    report.frame_seconds = static_cast<float>(frame.draw_milliseconds / 1000);
    if (effect != preview_.settings().label) return report;
    report.instances = frame.systems.empty() ? 0 : 1;
    for (const SystemStatus& system : frame.systems) {
        report.systems.push_back(
            std::make_shared<rplink::SystemCountT>(rplink::SystemCountT{.name = link::printable(system.name),
                                                                        .living = system.living,
                                                                        .capacity = system.capacity,
                                                                        .dropped = system.dropped}));
    }
    return report;
}

link::Target::Times ViewerLink::times(const std::string& effect) {
    Times sum;
    if (effect != preview_.settings().label) return sum;
    for (const SystemStatus& system : viewport_.frame().systems)
        (preview_.settings().on_gpu ? sum.gpu_seconds : sum.cpu_seconds) += system.milliseconds / 1000;
    return sum;
}

std::optional<rplink::SampleT> ViewerLink::sample(const std::string& effect, Subject& subject) {
    const PreviewFrame& frame = viewport_.frame();
    const PreviewSettings& settings = preview_.settings();
    if (effect != settings.label || frame.systems.empty()) return std::nullopt;
    const auto [x, y, z] = frame.effect_position;
    rplink::SampleT sample;
    sample.seed = settings.seed;
    sample.seconds = frame.seconds;
    sample.transform = {x, y, z, 0, 0, 0, 1, 1};
    for (const EffectInfo::Parameter& parameter : preview_.effect().parameters) {
        if (const auto set = settings.parameters.find(parameter.name); set != settings.parameters.end()) {
            sample.parameters.push_back(std::make_shared<rplink::ParameterT>(rplink::ParameterT{
                .name = parameter.name, .values = {set->second.begin(), set->second.begin() + parameter.components}}));
        }
    }
    for (const auto& [seconds, name] : settings.messages) {
        if (seconds >= subject.seconds.value_or(0) && seconds < frame.seconds)
            sample.messages.push_back(
                std::make_shared<rplink::ScriptMessageT>(rplink::ScriptMessageT{.name = name, .seconds = seconds}));
    }
    return sample;
}

}  // namespace rparticle
