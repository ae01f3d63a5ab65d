// Bullet as its own examples set it up, with its default solvers.
#include <BulletSoftBody/btSoftBodyHelpers.h>
#include <BulletSoftBody/btSoftBodyRigidBodyCollisionConfiguration.h>
#include <BulletSoftBody/btSoftRigidDynamicsWorld.h>
#include <btBulletDynamicsCommon.h>

#include <cmath>
#include <deque>

#include "physics/scenes.h"

namespace rparticle::bench {
namespace {

constexpr float gravity = -9.81F;

Point point_of(const btVector3& v) {
    return {v.x(), v.y(), v.z()};
}

template <class Configuration, class World>
struct Physics {
    Physics() { world.setGravity({0, gravity, 0}); }

    Configuration configuration;
    btCollisionDispatcher dispatcher{&configuration};
    btDbvtBroadphase broadphase;
    btSequentialImpulseConstraintSolver solver;
    World world{&dispatcher, &broadphase, &solver, &configuration};
};

class BulletCloth final : public Scene {
public:
    explicit BulletCloth(const Cloth& cloth) : substeps_(cloth.substeps) {
        constexpr float half = Cloth::side / 2;
        constexpr int points = Cloth::side_points;
        physics_.world.getWorldInfo().m_gravity = {0, gravity, 0};
        body_.reset(btSoftBodyHelpers::CreatePatch(physics_.world.getWorldInfo(), {-half, 0, -half}, {half, 0, -half},
                                                   {-half, 0, half}, {half, 0, half}, points, points, 0, true));
        body_->setTotalMass(1);
        for (int i = 0; i < points; ++i) body_->setMass(i, 0);
        body_->m_cfg.piterations = cloth.iterations;
        body_->m_cfg.kDP = 1 - std::exp(-Cloth::drag * substep());
        body_->m_cfg.collisions = 0;
        // This order lets the processor overlap links, which is several times as fast.
        btSoftBodyHelpers::ReoptimizeLinkOrder(body_.get());
        physics_.world.addSoftBody(body_.get());
    }
    ~BulletCloth() override { physics_.world.removeSoftBody(body_.get()); }

    void step() override {
        for (int i = 0; i < substeps_; ++i) physics_.world.stepSimulation(substep(), 0);
    }

    [[nodiscard]] std::vector<Point> positions() const override {
        std::vector<Point> points(body_->m_nodes.size());
        for (int i = 0; i < body_->m_nodes.size(); ++i) points[i] = point_of(body_->m_nodes[i].m_x);
        return points;
    }

private:
    [[nodiscard]] float substep() const { return static_cast<float>(scene_step / substeps_); }

    int substeps_;
    Physics<btSoftBodyRigidBodyCollisionConfiguration, btSoftRigidDynamicsWorld> physics_;
    std::unique_ptr<btSoftBody> body_;
};

class BulletBoxes final : public Scene {
public:
    explicit BulletBoxes(const Boxes& boxes) : substeps_(boxes.substeps) {
        for (const btVector3& normal : {btVector3(0, 1, 0), {1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}})
            add(0, walls_.emplace_back(normal, normal.y() > 0 ? 0 : -boxes.pit_half_width()),
                btTransform::getIdentity());
        btQuaternion turn;
        turn.setEulerZYX(btRadians(Boxes::rotation[2]), btRadians(Boxes::rotation[1]), btRadians(Boxes::rotation[0]));
        for (const auto& [x, y, z] : boxes.positions) add(1, box_, btTransform(turn, {x, y, z}));
    }
    ~BulletBoxes() override {
        for (; !bodies_.empty(); bodies_.pop_back()) physics_.world.removeRigidBody(&bodies_.back());
    }

    void step() override {
        for (int i = 0; i < substeps_; ++i)
            physics_.world.stepSimulation(static_cast<float>(scene_step / substeps_), 0);
    }

    [[nodiscard]] std::vector<Point> positions() const override {
        std::vector<Point> points;
        for (size_t i = walls_.size(); i < bodies_.size(); ++i)
            points.push_back(point_of(bodies_[i].getCenterOfMassPosition()));
        return points;
    }

private:
    void add(float mass, btCollisionShape& shape, const btTransform& place) {
        btVector3 inertia(0, 0, 0);
        shape.calculateLocalInertia(mass, inertia);
        btRigidBody::btRigidBodyConstructionInfo info(mass, nullptr, &shape, inertia);
        info.m_startWorldTransform = place;
        // Bullet multiplies those of the two sides.
        info.m_friction = std::sqrt(Boxes::friction);
        physics_.world.addRigidBody(&bodies_.emplace_back(info));
    }

    int substeps_;
    Physics<btDefaultCollisionConfiguration, btDiscreteDynamicsWorld> physics_;
    btBoxShape box_{btVector3(1, 1, 1) * (Boxes::size / 2)};
    std::deque<btStaticPlaneShape> walls_;
    std::deque<btRigidBody> bodies_;
};

}  // namespace

std::unique_ptr<Scene> bullet_scene(const Cloth& cloth) {
    return std::make_unique<BulletCloth>(cloth);
}

std::unique_ptr<Scene> bullet_scene(const Boxes& boxes) {
    return std::make_unique<BulletBoxes>(boxes);
}

}  // namespace rparticle::bench
