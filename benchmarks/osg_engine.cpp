#include <osg/FrameStamp>
#include <osg/Group>
#include <osg/Version>
#include <osgParticle/AccelOperator>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/DampingOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>

#include "engine.h"

namespace rparticle::bench {
namespace {

/// Its up is +Z. Its shooter is even in angle rather than over the cap, which raises the mean speed upwards by 1%.
class OsgEngine final : public Engine {
public:
    explicit OsgEngine(const Fountain& fountain) {
        osgParticle::Particle& model = system_->getDefaultParticleTemplate();
        model.setLifeTime(Fountain::lifetime);
        model.setSizeRange({0.05F, 0.2F});
        model.setAlphaRange({1, 0});
        model.setColorRange({{1, 1, 1, 1}, {0, 0.3F, 1, 1}});
        // Children are visited in order.
        scene_->addChild(make_emitter(fountain));
        scene_->addChild(make_program());
        const osg::ref_ptr<osgParticle::ParticleSystemUpdater> updater = new osgParticle::ParticleSystemUpdater;
        updater->addParticleSystem(system_);
        scene_->addChild(updater);
        visitor_->setFrameStamp(stamp_);
    }

    [[nodiscard]] std::string name() const override { return std::string("osgParticle ") + osgGetVersion(); }
    [[nodiscard]] size_t bytes_per_particle() const override { return sizeof(osgParticle::Particle); }

    /// It updates only under a cull visitor, and only when both the frame number and the time have moved on.
    void step() override {
        stamp_->setFrameNumber(stamp_->getFrameNumber() + 1);
        stamp_->setSimulationTime(stamp_->getFrameNumber() * Fountain::step);
        scene_->accept(*visitor_);
    }

    [[nodiscard]] Census census() const override {
        Census found;
        for (int i = 0; i < system_->numParticles(); ++i) {
            if (!system_->getParticle(i)->isAlive()) continue;
            ++found.living;
            found.mean_height += system_->getParticle(i)->getPosition().z();
        }
        found.mean_height /= found.living;
        return found;
    }

private:
    [[nodiscard]] osg::ref_ptr<osg::Node> make_emitter(const Fountain& fountain) const {
        const osg::ref_ptr<osgParticle::ConstantRateCounter> counter = new osgParticle::ConstantRateCounter;
        counter->setNumberOfParticlesPerSecondToCreate(fountain.rate());
        const osg::ref_ptr<osgParticle::RadialShooter> shooter = new osgParticle::RadialShooter;
        shooter->setThetaRange(0, osg::DegreesToRadians(Fountain::spread_degrees));
        shooter->setInitialSpeedRange(Fountain::least_speed, Fountain::most_speed);
        const osg::ref_ptr<osgParticle::ModularEmitter> emitter = new osgParticle::ModularEmitter;
        emitter->setParticleSystem(system_);
        emitter->setReferenceFrame(osgParticle::ParticleProcessor::ABSOLUTE_RF);
        emitter->setCounter(counter);
        emitter->setShooter(shooter);
        return emitter;
    }

    [[nodiscard]] osg::ref_ptr<osg::Node> make_program() const {
        const osg::ref_ptr<osgParticle::AccelOperator> gravity = new osgParticle::AccelOperator;
        gravity->setAcceleration({0, 0, -Fountain::gravity});
        const osg::ref_ptr<osgParticle::DampingOperator> drag = new osgParticle::DampingOperator;
        drag->setDamping(1 - Fountain::drag);
        const osg::ref_ptr<osgParticle::ModularProgram> program = new osgParticle::ModularProgram;
        program->setParticleSystem(system_);
        program->setReferenceFrame(osgParticle::ParticleProcessor::ABSOLUTE_RF);
        program->addOperator(gravity);
        program->addOperator(drag);
        return program;
    }

    osg::ref_ptr<osgParticle::ParticleSystem> system_ = new osgParticle::ParticleSystem;
    osg::ref_ptr<osg::Group> scene_ = new osg::Group;
    osg::ref_ptr<osg::FrameStamp> stamp_ = new osg::FrameStamp;
    osg::ref_ptr<osg::NodeVisitor> visitor_ =
        new osg::NodeVisitor(osg::NodeVisitor::CULL_VISITOR, osg::NodeVisitor::TRAVERSE_ALL_CHILDREN);
};

}  // namespace

std::unique_ptr<Engine> make_osg_particle(const Fountain& fountain) {
    return std::make_unique<OsgEngine>(fountain);
}

}  // namespace rparticle::bench
