#include <osg/FrameStamp>
#include <osg/Group>
#include <osg/Version>
#include <osgParticle/AccelOperator>
#include <osgParticle/BounceOperator>
#include <osgParticle/ConstantRateCounter>
#include <osgParticle/DampingOperator>
#include <osgParticle/ModularEmitter>
#include <osgParticle/ModularProgram>
#include <osgParticle/ParticleSystemUpdater>

#include "engines/engine.h"

namespace rparticle::bench {
namespace {

/// osgParticle has no vortex. This is written as its own operators are.
class VortexOperator final : public osgParticle::Operator {
public:
    VortexOperator() = default;
    VortexOperator(const VortexOperator& other, const osg::CopyOp& how) : Operator(other, how) {}
    META_Object(rparticle, VortexOperator)  // NOLINT(modernize-use-override)

        void operate(osgParticle::Particle* particle, double seconds) override {
        osg::Vec3 around = osg::Z_AXIS ^ particle->getPosition();
        around.normalize();
        particle->addVelocity(around * static_cast<float>(Storm::vortex * seconds));
    }
};

Vector with_y_up(const osg::Vec3& vector) {
    return {vector.y(), vector.z(), vector.x()};
}

/// Its up is +Z. Its shooter is even in angle rather than over the cap, which raises the mean speed upwards by 1%.
class OsgEngine final : public Engine {
public:
    explicit OsgEngine(const Workload& workload) {
        osgParticle::Particle& model = system_->getDefaultParticleTemplate();
        model.setLifeTime(Fountain::lifetime);
        model.setSizeRange({Fountain::first_size, Fountain::last_size});
        model.setAlphaRange({1, 0});
        model.setColorRange({{1, 1, 1, 1}, {0, 0.3F, 1, 1}});
        // Children are visited in order.
        scene_->addChild(make_emitter(workload));
        scene_->addChild(make_program(workload));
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
        bounds_ = system_->getBoundingBox();
    }

    [[nodiscard]] Population population(uint32_t /*instance*/) const override {
        Population found{.lowest = with_y_up(bounds_._min), .highest = with_y_up(bounds_._max)};
        for (int i = 0; i < system_->numParticles(); ++i) {
            const osgParticle::Particle& particle = *system_->getParticle(i);
            if (!particle.isAlive()) continue;
            found.positions.push_back(with_y_up(particle.getPosition()));
            found.velocities.push_back(with_y_up(particle.getVelocity()));
        }
        return found;
    }

private:
    [[nodiscard]] osg::ref_ptr<osg::Node> make_emitter(const Workload& workload) const {
        const osg::ref_ptr<osgParticle::ConstantRateCounter> counter = new osgParticle::ConstantRateCounter;
        counter->setNumberOfParticlesPerSecondToCreate(workload.rate());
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

    [[nodiscard]] osg::ref_ptr<osg::Node> make_program(const Workload& workload) const {
        const osg::ref_ptr<osgParticle::AccelOperator> gravity = new osgParticle::AccelOperator;
        gravity->setAcceleration({0, 0, -Fountain::gravity});
        const osg::ref_ptr<osgParticle::DampingOperator> drag = new osgParticle::DampingOperator;
        drag->setDamping(1 - Fountain::drag);
        const osg::ref_ptr<osgParticle::ModularProgram> program = new osgParticle::ModularProgram;
        program->setParticleSystem(system_);
        program->setReferenceFrame(osgParticle::ParticleProcessor::ABSOLUTE_RF);
        program->addOperator(gravity);
        program->addOperator(drag);
        if (!workload.is_storm()) return program;

        // Its friction takes a fixed share of the speed along the floor.
        const osg::ref_ptr<osgParticle::BounceOperator> floor = new osgParticle::BounceOperator;
        floor->addPlaneDomain({osg::Z_AXIS, 0});
        floor->setResilience(Storm::restitution);
        floor->setFriction(Storm::friction);
        program->addOperator(new VortexOperator);
        program->addOperator(floor);
        return program;
    }

    osg::BoundingBox bounds_;
    osg::ref_ptr<osgParticle::ParticleSystem> system_ = new osgParticle::ParticleSystem;
    osg::ref_ptr<osg::Group> scene_ = new osg::Group;
    osg::ref_ptr<osg::FrameStamp> stamp_ = new osg::FrameStamp;
    osg::ref_ptr<osg::NodeVisitor> visitor_ =
        new osg::NodeVisitor(osg::NodeVisitor::CULL_VISITOR, osg::NodeVisitor::TRAVERSE_ALL_CHILDREN);
};

}  // namespace

std::unique_ptr<Engine> make_osg_particle(const Workload& workload) {
    return std::make_unique<OsgEngine>(workload);
}

}  // namespace rparticle::bench
