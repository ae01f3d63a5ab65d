#include "starter/starter.h"

#include <future>
#include <utility>

namespace rparticle::starter {

std::vector<File> make_all() {
    // The smoke takes about as long as all of the rest.
    std::future<Smoke> coming = std::async(make_smoke);
    std::vector<File> files = {{"glow.png", make_glow()},   {"spark.png", make_spark()},
                               {"ring.png", make_ring()},   {"flame.png", make_flame()},
                               {"noise.png", make_noise()}, {"normals.png", make_ripples()},
                               {"sky.png", make_sky()}};
    Smoke smoke = coming.get();
    files.push_back({"smoke.png", std::move(smoke.color)});
    files.push_back({"smoke_normals.png", std::move(smoke.normals)});
    return files;
}

}  // namespace rparticle::starter
