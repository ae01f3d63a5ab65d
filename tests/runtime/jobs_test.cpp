// The host's jobs: on real threads, or held back.
#include <thread>

#include "game.h"

namespace rparticle::test {
namespace {

class Deferred : public GameTest {
protected:
    /// Held jobs run only once they are waited for.
    void use_jobs(bool are_held) {
        are_held_ = are_held;
        describe_context({.jobs_user = this,
                          .start_jobs =
                              [](void* user, rp_job job, void* data, uint32_t count) {
                                  auto& self = *static_cast<Deferred*>(user);
                                  for (uint32_t i = 0; i < count; ++i) self.held_.emplace_back([=] { job(data, i); });
                                  if (!self.are_held_) self.release();
                              },
                          .wait_for_jobs =
                              [](void* user) {
                                  auto& self = *static_cast<Deferred*>(user);
                                  ++self.waits;
                                  self.release();
                                  self.threads_.clear();
                              }});
    }
    void TearDown() override { host.reset(); }

    rp_instance start_deferred(const std::string& text, const rp_instance_desc& desc = {}) {
        make_pool(text, {.deferred = 1});
        return add(desc);
    }

    int waits = 0;

private:
    void release() {
        for (std::function<void()>& job : std::exchange(held_, {})) threads_.emplace_back(std::move(job));
    }

    bool are_held_ = false;
    std::vector<std::function<void()>> held_;
    std::vector<std::jthread> threads_;
};
INSTANTIATE_TEST_SUITE_P(, Deferred, testing::Values(best_cpu), testing::PrintToStringParamName());

TEST_P(Deferred, its_first_frame_is_immediate_and_then_it_is_drawn_a_frame_behind) {
    use_jobs(true);
    const rp_instance instance =
        start_deferred(Sketch{.emitter = burst(1) + ", 'speed': 10", .system = "'size': 1, " + solid()});
    for (const int top : {70, 70, 50, 30}) {
        advance(0.1);
        EXPECT_THAT(box_of(look()), IsBox(90, top, 110, top + 20, 0.5));
        check(rp_deferred_begin(context()));
    }
    // It was begun before drawing this time.
    EXPECT_THAT(box_of(look()), IsBox(90, 10, 110, 30, 0.5));
    EXPECT_NEAR(status(instance).seconds, 0.4, 1e-9);

    check(rp_instance_kill(context(), instance));
    check(rp_instance_retrigger(context(), instance));
    advance(0.1);
    EXPECT_THAT(box_of(look()), IsBox(90, 70, 110, 90, 0.5));
}

TEST_P(Deferred, steering_does_not_wait_and_anything_else_does) {
    use_jobs(true);
    const rp_instance deferred = start_deferred(sparks());
    const rp_instance immediate = start(sparks());
    advance(0.1, 2);
    check(rp_deferred_begin(context()));
    const rp_transform there{{1, 0, 0}};
    const float power = 2;
    check(rp_instance_move(context(), deferred, &there));
    check(rp_instance_set_parameter(context(), deferred, "power", &power, 1));
    check(rp_instance_stop(context(), immediate));
    std::ignore = add();
    std::ignore = take_events();
    EXPECT_EQ(waits, 0);
    EXPECT_EQ(particles(deferred).count, 12U);
    EXPECT_EQ(waits, 1);
    check(rp_deferred_end(context()));
    EXPECT_EQ(waits, 1);
}

TEST_P(Deferred, on_threads_or_without_them_it_comes_to_the_same_as_an_immediate_one) {
    for (const bool has_threads : {true, false}) {
        has_threads ? use_jobs(false) : describe_context({});
        const std::array instances = {start_deferred(sparks()), start_deferred(sparks()), start(sparks())};
        std::map<uint64_t, int> events;
        const rp_camera eye{
            sizeof eye, 0, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, -5, 1}, {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, -1}};
        for (int frame = 0; frame < 100; ++frame) {
            check(rp_advance(context(), 0.013));
            // Some frames never begin the jobs, and some never end them.
            if (frame % 7 != 0) check(rp_deferred_begin(context()));
            const rp_transform there{{0.1 * frame, 0, 0}};
            const auto power = static_cast<float>(frame % 4);
            for (const rp_instance instance : instances) {
                check(rp_instance_move(context(), instance, &there));
                check(rp_instance_set_parameter(context(), instance, "power", &power, 1));
            }
            check(rp_context_set_cameras(context(), &eye, 1));
            check(rp_instance_destroy(context(), add()));
            if (frame == 50) make_pool(fountain());
            std::array<rp_event, 50> taken{{{sizeof(rp_event)}}};
            uint32_t count = 0;
            if (frame % 3 == 0) check(rp_deferred_end(context()));
            check(rp_context_take_events(context(), taken.data(), taken.size(), &count));
            for (uint32_t i = 0; i < count; ++i) ++events[taken[i].instance.id];
        }
        for (size_t i = 0; i < 2; ++i) {
            EXPECT_TRUE(identical(particles(instances[i], 0), particles(instances[2], 0)));
            EXPECT_TRUE(identical(particles(instances[i], 1), particles(instances[2], 1)));
            EXPECT_EQ(events.at(instances[i].id), events.at(instances[2].id));
        }
        // The context is destroyed while they run.
        check(rp_advance(context(), 0.1));
        check(rp_deferred_begin(context()));
        host.reset();
    }
}

class Jobs : public GameTest {};
INSTANTIATE_TEST_SUITE_P(, Jobs, testing::Values(best_cpu), testing::PrintToStringParamName());

TEST_P(Jobs, share_steps_events_and_bounds_without_changing_them) {
    const auto play = [&](uint32_t threads) {
        host = std::make_unique<Host>(&gpu(), threads);
        const rp_instance instance =
            start(replaced(replaced(sparks(), ": 60,", ": 20000,"), "[0, 2, 0]", "[0, 0.1, 0]"));
        advance(0.7);
        rp_bounds box{sizeof box};
        check(rp_instance_get_bounds(context(), instance, &box));
        return std::tuple(particles(instance, 1), std::to_array(box.highest), take_events().at(63).particle);
    };
    const auto [alone, alone_box, alone_event] = play(1);
    const auto [shared, shared_box, shared_event] = play(3);
    EXPECT_GT(alone.count, 10000U);
    EXPECT_TRUE(identical(shared, alone));
    EXPECT_EQ(shared_box, alone_box);
    EXPECT_EQ(shared_event, alone_event);
}

}  // namespace
}  // namespace rparticle::test
