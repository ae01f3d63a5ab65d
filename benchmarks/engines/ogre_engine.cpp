#include <OgreControllerManager.h>
#include <OgreDefaultHardwareBufferManager.h>
#include <OgreLogManager.h>
#include <OgreMaterialManager.h>
#include <OgreParticle.h>
#include <OgreParticleAffector.h>
#include <OgreParticleAffectorFactory.h>
#include <OgreParticleEmitter.h>
#include <OgreParticleSystem.h>
#include <OgreParticleSystemManager.h>
#include <OgreRoot.h>
#include <OgreSceneManager.h>
#include <OgreSceneNode.h>
#include <fmt/core.h>

#include "engines/engine.h"

namespace rparticle::bench {
namespace {

// OGRE has no drag and no vortex. These two are written as its own affectors are.

class DragAffector final : public Ogre::ParticleAffector {
public:
    static constexpr const char* type = "Drag";
    explicit DragAffector(Ogre::ParticleSystem* system) : ParticleAffector(system) { mType = type; }

    void _affectParticles(Ogre::ParticleSystem* system, Ogre::Real seconds) override {
        const Ogre::Real kept = 1 - Fountain::drag * seconds;
        for (Ogre::Particle* particle : system->_getActiveParticles()) particle->mDirection *= kept;
    }
};

class VortexAffector final : public Ogre::ParticleAffector {
public:
    static constexpr const char* type = "Vortex";
    explicit VortexAffector(Ogre::ParticleSystem* system) : ParticleAffector(system) { mType = type; }

    void _affectParticles(Ogre::ParticleSystem* system, Ogre::Real seconds) override {
        for (Ogre::Particle* particle : system->_getActiveParticles()) {
            const Ogre::Vector3 around(particle->mPosition.z, 0, -particle->mPosition.x);
            particle->mDirection += around.normalisedCopy() * (Storm::vortex * seconds);
        }
    }
};

template <class Affector>
class AffectorFactory final : public Ogre::ParticleAffectorFactory {
public:
    [[nodiscard]] Ogre::String getName() const override { return Affector::type; }
    Ogre::ParticleAffector* createAffector(Ogre::ParticleSystem* system) override {
        return mAffectors.emplace_back(new Affector(system));
    }
};

/// As much of OGRE as particles need, without a window or a render system. There can be only one at a time.
class HeadlessOgre {
public:
    HeadlessOgre() {
        logs_.createLog("", true, false, true);
        root_ = std::make_unique<Ogre::Root>("", "", "");
        controllers_ = std::make_unique<Ogre::ControllerManager>();
        root_->loadPlugin(RPARTICLE_OGRE_PLUGINS "/Plugin_ParticleFX");
        // Loading a technique would ask the render system what it can do.
        Ogre::MaterialManager& materials = Ogre::MaterialManager::getSingleton();
        materials.initialise();
        materials.getDefaultSettings()->removeAllTechniques();
        for (const bool is_lit : {false, true}) materials.getDefaultMaterial(is_lit)->removeAllTechniques();
        Ogre::ParticleSystemManager& particles = Ogre::ParticleSystemManager::getSingleton();
        particles._initialise();
        particles.addAffectorFactory(&drag_);
        particles.addAffectorFactory(&vortex_);
    }

    [[nodiscard]] Ogre::ParticleSystem* add_system(size_t quota) const {
        Ogre::SceneManager* scene = root_->createSceneManager();
        Ogre::ParticleSystem* system = scene->createParticleSystem(quota);
        scene->getRootSceneNode()->attachObject(system);
        return system;
    }

private:
    Ogre::LogManager logs_;
    Ogre::DefaultHardwareBufferManager buffers_;
    std::unique_ptr<Ogre::ControllerManager> controllers_;
    AffectorFactory<DragAffector> drag_;
    AffectorFactory<VortexAffector> vortex_;
    std::unique_ptr<Ogre::Root> root_;
};

Vector to_vector(const Ogre::Vector3& vector) {
    return {vector.x, vector.y, vector.z};
}

/// Its emitter is even in angle rather than over the cap, as osgParticle's is.
class OgreEngine final : public Engine {
public:
    explicit OgreEngine(const Workload& workload)
        : system_(ogre_.add_system(workload.particles + workload.particles / 50)) {
        system_->setDefaultDimensions(Fountain::first_size, Fountain::first_size);
        Ogre::ParticleEmitter* emitter = system_->addEmitter("Point");
        emitter->setEmissionRate(static_cast<Ogre::Real>(workload.rate()));
        emitter->setDirection(Ogre::Vector3::UNIT_Y);
        emitter->setAngle(Ogre::Degree(Fountain::spread_degrees));
        emitter->setParticleVelocity(Fountain::least_speed, Fountain::most_speed);
        emitter->setTimeToLive(Fountain::lifetime);

        add_affector("ColourInterpolator",
                     {{"time0", "0"}, {"colour0", "1 1 1 1"}, {"time1", "1"}, {"colour1", "0 0.3 1 0"}});
        add_affector("Scaler",
                     {{"rate", std::to_string((Fountain::last_size - Fountain::first_size) / Fountain::lifetime)}});
        add_affector("LinearForce", {{"force_vector", fmt::format("0 {} 0", -Fountain::gravity)}});
        add_affector(DragAffector::type, {});
        if (!workload.is_storm()) return;
        add_affector(VortexAffector::type, {});
        // It has no friction, but scales the whole velocity by its bounce.
        add_affector("DeflectorPlane", {{"plane_normal", "0 1 0"}, {"bounce", std::to_string(Storm::restitution)}});
    }

    [[nodiscard]] std::string name() const override {
        return fmt::format("OGRE {}.{}.{} ParticleFX", OGRE_VERSION_MAJOR, OGRE_VERSION_MINOR, OGRE_VERSION_PATCH);
    }
    /// With its node in a list, and its entry in the pool.
    [[nodiscard]] size_t bytes_per_particle() const override { return sizeof(Ogre::Particle) + 4 * sizeof(void*); }
    void step() override { system_->_update(static_cast<Ogre::Real>(Fountain::step)); }

    [[nodiscard]] Population population(uint32_t /*instance*/) const override {
        const Ogre::AxisAlignedBox& bounds = system_->getBoundingBox();
        Population found{.lowest = to_vector(bounds.getMinimum()), .highest = to_vector(bounds.getMaximum())};
        for (const Ogre::Particle* particle : system_->_getActiveParticles()) {
            found.positions.push_back(to_vector(particle->mPosition));
            found.velocities.push_back(to_vector(particle->mDirection));
        }
        return found;
    }

private:
    void add_affector(const char* type, const Ogre::NameValuePairList& parameters) {
        Ogre::ParticleAffector* affector = system_->addAffector(type);
        for (const auto& [name, value] : parameters) {
            if (!affector->setParameter(name, value))
                throw std::runtime_error(fmt::format("OGRE's {} has no {}", type, name));
        }
    }

    HeadlessOgre ogre_;
    Ogre::ParticleSystem* system_;
};

}  // namespace

std::unique_ptr<Engine> make_ogre(const Workload& workload) {
    return std::make_unique<OgreEngine>(workload);
}

}  // namespace rparticle::bench
